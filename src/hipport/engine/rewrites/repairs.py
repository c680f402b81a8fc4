"""Turns a compiler's error into the edit that a rule has for it."""

import re
from collections.abc import Iterator

from hipport.engine.context import Context, Site, groups_of
from hipport.engine.predicates import Place, Search
from hipport.engine.rewrite import site_of
from hipport.engine.rewrites.dependent_names import is_template
from hipport.engine.rewrites.execution_spaces import is_host_only
from hipport.model import Span
from hipport.rules.matchers import Diagnostic
from hipport.syntax.document import Document


def repair_for(document: Document, offset: int, message: str, context: Context) -> Site | None:
    search = Search(document, context)
    for rule, matcher in context.rules.rewrites_with(Diagnostic):
        if matcher.diagnostic.search(message):
            matches = [
                match
                for match in _candidates(document, offset, matcher)
                if _fits(document, match, context)
                if search.accepts(rule, Place(Span(*match.span()), groups_of(match)))
            ]
            if matches:
                match = min(matches, key=lambda each: max(each.start() - offset, offset - each.end(), 0))
                return site_of(search, rule, match)
    return None


def _candidates(document: Document, offset: int, matcher: Diagnostic) -> Iterator[re.Match[str]]:
    if matcher.at_error:
        yield from filter(None, [matcher.find.match(document.code, offset)])
    else:
        yield from matcher.find.finditer(document.code, *document.logical_lines(Span(offset, offset)))


def _fits(document: Document, match: re.Match[str], context: Context) -> bool:
    """A group called HOST_ONLY must name a host function of the project's.

    One called TEMPLATE must name a template of the project's, or the `<` after it is a comparison.
    A macro may not see the template, but there the edit has a guard.
    """
    if name := match.groupdict().get("HOST_ONLY"):
        return is_host_only(context.unit(document), name)
    name = match.groupdict().get("TEMPLATE")
    return not name or bool(document.macro_at(match.start())) or is_template(context.unit(document), name)
