"""Turns a compiler's error into the edit that a rule has for it."""

import re
from collections.abc import Iterator

from hipport.engine.context import Context, Site
from hipport.engine.sites import site_of
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.syntax.document import Document


def repair_for(document: Document, offset: int, message: str, context: Context) -> Site | None:
    for rule in context.rules.rewrites:
        if rule.diagnostic and rule.diagnostic.search(message):
            matches = [
                match for match in _candidates(document, offset, rule) if _fits(document, match, context)
            ]
            if matches:
                match = min(matches, key=lambda each: max(each.start() - offset, offset - each.end(), 0))
                return site_of(document, rule, match)
    return None


def _candidates(document: Document, offset: int, rule: Rewrite) -> Iterator[re.Match[str]]:
    assert rule.find
    if rule.at_error:
        yield from filter(None, [rule.find.match(document.code, offset)])
    else:
        yield from rule.find.finditer(document.code, *document.logical_lines(Span(offset, offset)))


def _fits(document: Document, match: re.Match[str], context: Context) -> bool:
    """A group called TEMPLATE must name a template of the project's, or the `<` after it is a comparison."""
    if not (name := match.groupdict().get("TEMPLATE")):
        return True
    declaration = re.compile(rf"\btemplate\s*<[^;{{}}]*>[^;{{}}]*?\b{name}\s*[(={{:]")
    return any(
        name in each.names and declaration.search(each.code) for each in (document, *context.included())
    )
