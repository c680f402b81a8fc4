"""Finds the places that rewrite rules port under a guard."""

import re
from collections.abc import Iterator, Mapping

from hipport.engine.constructors import is_constructed
from hipport.engine.context import Context, Site
from hipport.engine.predicates import ANY_NUMBER, Names, captures_hold, with_types_in_sight
from hipport.engine.rewrites.constant_references import static_accesses
from hipport.engine.rewrites.dependent_names import dependent_sites
from hipport.engine.rewrites.execution_spaces import space_sites
from hipport.engine.rewrites.overloads import declaration_sites, is_overloaded_for
from hipport.engine.rewrites.ptx import ptx_sites
from hipport.model import Span
from hipport.rules.kinds import Audience, Rewrite
from hipport.syntax.declarations import Declared, declared_as
from hipport.syntax.document import Document
from hipport.syntax.lexer import Token
from hipport.syntax.patterns import PLACEHOLDER, find_matches
from hipport.syntax.preprocessor.passes import Build, is_shared


def find_sites(document: Document, context: Context) -> list[Site]:
    """The sites in code that both builds compile, outer ones first. Other code is its author's business."""
    anchored = list(_anchored(document, context))
    ends = {site.span.end for site in anchored}
    sites = [
        # A list that an anchored rule has found is that rule's.
        *(site for site in _typed(document, context) if not (site.rule.lists and site.span.end in ends)),
        *_numbers_as_enums(document, context),
        *_renamed(document, context),
        *_matched(document, context),
        *anchored,
        *ptx_sites(document, context),
        *declaration_sites(document, context),
        *_implied(document, context),
    ]
    wanted = (site for site in sites if _is_seen(document, site) and context.applies(site.rule))
    return sorted(wanted, key=lambda site: (site.span.start, -site.span.end))


def _is_seen(document: Document, site: Site) -> bool:
    seen_by = document.seen_by(site.span.start)
    on_device = site.rule.where.seen_by is Audience.DEVICE
    return is_shared(seen_by) and (not on_device or bool(seen_by & Build.HIP_DEVICE))


def _renamed(document: Document, context: Context) -> Iterator[Site]:
    names = Names(document, context)
    for token in document.occurrences(context.rules.renames):
        rule = context.rules.renames[token.text]
        if not document.is_code(token.start) or not (span := names.toolkit_span(token, rule.where)):
            continue
        if not declared_as(document, token) and _can_be_respelled(document, context, rule, token):
            yield Site(rule, span, token.text, (rule.names[token.text],), not rule.always_guard)


def _can_be_respelled(document: Document, context: Context, rule: Rewrite, token: Token) -> bool:
    if rule.always_guard:
        return not rule.warp_model or not _is_also_own(context, token)
    if not document.text.startswith(token.text, token.start):  # A line splice runs through it.
        return False
    # A bare name in plain code may be a macro's argument, to be pasted onto something.
    if document.after(token.end) not in ("(", "<") and not document.directive_at(token.start):
        return False
    # With an overload of the project's own, only the compiler can tell which function a call means.
    return bool(rule.where.namespace) or not _is_also_own(context, token)


def _is_also_own(context: Context, token: Token) -> bool:
    return any(
        declaration.kind in (Declared.MACRO, Declared.FUNCTION) and is_shared(declaration.seen_by)
        for declaration in context.declarations_of(token.text)
    )


def _matched(document: Document, context: Context) -> Iterator[Site]:
    for rule in context.rules.rewrites_with("pattern"):
        for span, captures in find_matches(document, rule.pattern):
            if captures_hold(document, rule.where, captures):
                pieces = _filled(rule.replace, captures)
                yield Site(rule, span, document.text[span.start : span.end], pieces, header_can_serve=False)


def _anchored(document: Document, context: Context) -> Iterator[Site]:
    for rule in context.rules.rewrites_with("anchors"):
        for token in document.occurrences(rule.anchors):
            directive = None if document.is_code(token.start) else document.directive_at(token.start)
            if directive and directive.name != "pragma":
                continue
            match = rule.find and rule.find.match(
                document.code, directive.start if directive else token.start
            )
            if match and rule.where.through_reference:
                yield from (
                    site_of(document, rule, each) for each in static_accesses(document, context, match)
                )
            elif (
                match
                and document.before(token.start) not in ("struct", "class", "union")
                and _has_type(document, context, rule, match)
                and Names(document, context).toolkit_span(token, rule.where)
                and not declared_as(document, token)
            ):
                yield site_of(document, rule, match)


def _has_type(document: Document, context: Context, rule: Rewrite, match: re.Match[str]) -> bool:
    if rule.where.overloaded_for:
        return is_overloaded_for(document, match.start(), rule.where.overloaded_for)
    known = rule.where.constructed
    return not known or is_constructed(match["TYPE"], [document, *context.included()], known)


def site_of(document: Document, rule: Rewrite, match: re.Match[str]) -> Site:
    """The site for a match of `rule.find`. A neutral rule's is empty: it only inserts."""
    span = Span(match.start(), match.start() if rule.neutral else match.end())
    parts = re.split(f"({PLACEHOLDER.pattern})", rule.replace)
    pieces = tuple(Span(*match.span(part[1:])) if PLACEHOLDER.fullmatch(part) else part for part in parts)
    return Site(rule, span, document.text[slice(*match.span())], pieces, header_can_serve=False)


def _typed(document: Document, context: Context) -> Iterator[Site]:
    rules = list(
        dict.fromkeys([*context.rules.rewrites_with("typed"), *context.rules.rewrites_with("lists")])
    )
    if not (rules := with_types_in_sight(document, context, rules)):
        return
    # Imported here because a run on a few files may need none of them.
    from hipport.engine.rewrites.bare_lists import bare_lists
    from hipport.engine.rewrites.initializer_lists import vector_lists
    from hipport.engine.rewrites.typed_operands import typed_operands
    from hipport.engine.variables import Scope

    scope = Scope(document, context.included())
    for rule in rules:
        if rule.lists:
            kinds = vector_lists(scope, rule.typed) if rule.typed else bare_lists(scope)
            found = [(rule.lists[kind], each) for kind, each in kinds if kind in rule.lists]
        else:
            found = [(rule.replace, each) for each in typed_operands(scope, rule)]
        for replacement, (span, captures) in found:
            pieces = _filled(replacement, captures)
            yield Site(rule, span, document.text[slice(*span)].strip(), pieces, header_can_serve=False)


def _numbers_as_enums(document: Document, context: Context) -> Iterator[Site]:
    for rule in context.rules.rewrites_with("typed"):
        types = rule.where.expected
        if ANY_NUMBER not in rule.typed or not any(
            each.names_among(types) for each in (document, *context.included())
        ):
            continue
        # Imported here because few files name these enums.
        from hipport.engine.rewrites.enum_casts import casts_to
        from hipport.engine.variables import Scope

        for cast in casts_to(Scope(document, context.included()), types, context.rules.aliases):
            pieces = _filled(rule.replace, {"$TYPE": cast.type, "$VALUE": cast.value})
            yield Site(rule, cast.value, document.text[slice(*cast.value)], pieces, header_can_serve=False)


def _filled(replacement: str, captures: Mapping[str, str | Span]) -> tuple[str | Span, ...]:
    return tuple(captures.get(part, part) for part in re.split(f"({PLACEHOLDER.pattern})", replacement))


def _implied(document: Document, context: Context) -> Iterator[Site]:
    """What nvcc works out from other declarations."""
    for rule in context.rules.rewrites_with("qualifiers"):
        yield from space_sites(document, context, rule)
    for rule in context.rules.rewrites_with("dependent"):
        yield from dependent_sites(document, context, rule)
