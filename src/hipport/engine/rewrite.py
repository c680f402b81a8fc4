"""Finds the places that rewrite rules port under a guard."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from hipport.engine.context import Context, Site, groups_of
from hipport.engine.pattern_search import Part, pattern_parts, typed_parts
from hipport.engine.predicates import ANY_NUMBER, Place, Search, with_types_in_sight
from hipport.engine.rewrites.constant_references import static_accesses
from hipport.engine.rewrites.dependent_names import inherited_calls, member_templates
from hipport.engine.rewrites.execution_spaces import Lacking, host_deduction_guides, lacking_qualifiers
from hipport.engine.rewrites.overloads import clashing_names
from hipport.engine.rewrites.ptx import ptx_sites
from hipport.engine.rewrites.shared_objects import shared_objects
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.rules.matchers import (
    Anchored,
    Declarations,
    DeductionGuides,
    InheritedCalls,
    Lists,
    MemberTemplates,
    Pattern,
    Ptx,
    Qualifiers,
    Rename,
    RewriteMatcher,
    SharedObjects,
    Typed,
)
from hipport.sema.own_names import Declared, declared_as
from hipport.syntax.document import Document
from hipport.syntax.index import Kind
from hipport.syntax.lexer import Token
from hipport.syntax.names import BEFORE_EXPRESSIONS
from hipport.syntax.patterns import PLACEHOLDER
from hipport.syntax.preprocessor.passes import Build, is_shared
from hipport.syntax.regex import Regex
from hipport.syntax.replacements import filled

_SPACES = frozenset({"__host__", "__device__", "__global__", "__shared__"})
_GUIDE = Regex(r"\)\s*->[\w:#\s]+<")
_Matcher = TypeVar("_Matcher", bound=RewriteMatcher)
Rules = Sequence[tuple[Rewrite, _Matcher]]
Found = Iterator[tuple[Site, Place]]
_Finder = Callable[[Search, Rules[_Matcher]], Found]
_FINDERS: list[tuple[Any, _Finder[Any]]] = []


def finds(matcher: type[_Matcher]) -> Callable[[_Finder[_Matcher]], _Finder[_Matcher]]:
    """Register a function that finds the sites of all rules with this matcher. It need not apply `where`."""

    def register(finder: _Finder[_Matcher]) -> _Finder[_Matcher]:
        _FINDERS.append((matcher, finder))
        return finder

    return register


def find_sites(document: Document, context: Context, only: frozenset[str] | None = None) -> list[Site]:
    """The sites in code that both builds compile, outer ones first. Other code is its author's business."""
    search = Search(document, context)
    found = [
        (site, place)
        for matcher, finder in _FINDERS
        if (
            rules := [
                each for each in context.rules.rewrites_with(matcher) if only is None or each[0].id in only
            ]
        )
        for site, place in finder(search, rules)
        if is_shared(document.seen_by(site.span.start)) and search.accepts(site.rule, place)
    ]
    if context.has_c_suffix and not document.names_among(_SPACES):
        found = [each for each in found if not _is_for_cpp(each[0])]
    # A list that a rule for its own spelling has found is that rule's.
    ends = {place.span.end for site, place in found if isinstance(site.rule.matcher, Pattern)}
    wanted = (
        site for site, _ in found if not (isinstance(site.rule.matcher, Lists) and site.span.end in ends)
    )
    return sorted(wanted, key=lambda site: (site.span.start, -site.span.end))


def _is_for_cpp(site: Site) -> bool:
    """C cannot call the header's C++ helpers, and has plain vectors that take any list."""
    is_list = isinstance(site.rule.matcher, Lists)
    return is_list or any(isinstance(each, str) and "hipport::" in each for each in site.pieces)


def _placed(sites: Iterable[Site]) -> Found:
    return ((site, Place(site.span)) for site in sites)


def _site(
    search: Search, rule: Rewrite, span: Span, template: str, captures: Mapping[str, str | Span]
) -> Site:
    for name, part in captures.items() if (macro := search.document.macro_at(span.start)) else ():
        if macro and search.text(part) in macro.parameters:  # `$NAME_bytes` must use the argument.
            template = re.sub(rf"{re.escape(name)}(?=_[a-z])", f"{name}##", template)
    pieces = tuple(captures.get(part, part) for part in re.split(f"({PLACEHOLDER.pattern})", template))
    return Site(rule, span, search.text(span).strip(), pieces, header_can_serve=False)


@finds(Typed)
def _typed(search: Search, rules: Rules[Typed]) -> Found:
    for rule, matcher in with_types_in_sight(search, rules):
        for part in typed_parts(search, rule, matcher):
            plain = _site(search, rule, part.span, rule.replace, part.captures)
            yield _replaced(search, rule, part) if matcher.used_as else plain, part.whole


@finds(Lists)
def _lists(search: Search, rules: Rules[Lists]) -> Found:
    for rule, matcher in with_types_in_sight(search, rules):
        from hipport.engine.rewrites.bare_lists import bare_lists
        from hipport.engine.rewrites.initializer_lists import vector_lists

        found = vector_lists(search.unit, matcher.typed) if matcher.typed else bare_lists(search.unit)
        for kind, span, captures in found:
            if kind in matcher.lists:
                yield _site(search, rule, span, matcher.lists[kind], captures), Place(span, captures)


@finds(Typed)
def _numbers_as_enums(search: Search, rules: Rules[Typed]) -> Found:
    for rule, matcher in rules:
        types, context = rule.where.expected, search.context
        if ANY_NUMBER in matcher.typed and search.unit.names_among(types):
            from hipport.engine.rewrites.enum_casts import casts_to

            for cast in casts_to(search.unit, types, context.rules.aliases):
                captures: dict[str, str | Span] = {"$TYPE": cast.type, "$VALUE": cast.value}
                yield _site(search, rule, cast.value, rule.replace, captures), Place(cast.value, captures)


@finds(Rename)
def _renamed(search: Search, _: Rules[Rename]) -> Found:
    document, context = search.document, search.context
    for token in document.occurrences(context.rules.renames):
        rule = context.rules.renames[token.text]
        if not document.is_code(token.start) or not (span := search.toolkit_span(token, rule.where)):
            continue
        if rule.device_pass_only and not document.seen_by(token.start) & Build.HIP_DEVICE:
            continue
        always_guard = isinstance(rule.matcher, Rename) and rule.matcher.always_guard
        if always_guard:
            can_be_respelled = not rule.warp_model or not _is_also_own(context, token)
        else:
            can_be_respelled = _can_be_respelled(document, context, rule, token)
        if (
            can_be_respelled
            and not declared_as(document, token)
            and not ("::" in rule.names[token.text] and _is_prototype(search, token))
        ):
            site = Site(rule, span, token.text, (rule.names[token.text],), not always_guard)
            yield site, Place(Span(token.start, token.end))


def _is_prototype(search: Search, token: Token) -> bool:
    """A qualified name cannot be declared, so the declaration keeps its own."""
    before = search.document.before(token.start)
    if not before.isidentifier() or before in BEFORE_EXPRESSIONS or search.document.directive_at(token.start):
        return False
    entry = search.unit.index.at(token.start)
    return bool(entry and entry.kind is Kind.FUNCTION and entry.name_span.end == token.end)


def _can_be_respelled(document: Document, context: Context, rule: Rewrite, token: Token) -> bool:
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


@finds(Pattern)
def _matched(search: Search, rules: Rules[Pattern]) -> Found:
    for rule, matcher in rules:
        yield from (
            (_replaced(search, rule, each), each.whole) for each in pattern_parts(search, rule, matcher)
        )


def _replaced(search: Search, rule: Rewrite, part: Part) -> Site:
    start, end = part.span
    while not rule.replace and search.document.text.startswith(" ", end):
        end += 1
    pieces = tuple(filled(search.unit, rule.replace, part.span, part.captures))
    return Site(rule, Span(start, end), search.text(part.whole.span), pieces, header_can_serve=False)


@finds(Anchored)
def _anchored(search: Search, rules: Rules[Anchored]) -> Found:
    document = search.document
    for rule, matcher in rules:
        for token in document.occurrences(matcher.anchors):
            directive = None if document.is_code(token.start) else document.directive_at(token.start)
            if directive and directive.name != "pragma":
                continue
            if not (
                match := matcher.find.match(document.code, directive.start if directive else token.start)
            ):
                continue
            place = Place(Span(token.start, token.end), groups_of(match))
            if rule.where.through_reference:
                for access in static_accesses(search.unit, match):
                    yield site_of(search, rule, access), place
            elif (
                document.before(token.start) not in ("struct", "class", "union")
                and search.toolkit_span(token, rule.where)
                and not declared_as(document, token)
            ):
                yield site_of(search, rule, match), place


def site_of(search: Search, rule: Rewrite, match: re.Match[str]) -> Site:
    """The site for a match of a rule's `find`. A neutral rule's is empty: it only inserts."""
    site = _site(search, rule, Span(*match.span()), rule.replace, groups_of(match))
    if rule.neutral and search.document.macro_at(match.start()):
        # The compiler spoke of one use of the macro, and nvcc may read another otherwise.
        return site._replace(rule=replace(rule, neutral=False), pieces=(f"{rule.replace} ", site.span))
    return site._replace(span=Span(match.start(), match.start())) if rule.neutral else site


@finds(Ptx)
def _translated(search: Search, _: Rules[Ptx]) -> Found:
    return _placed(ptx_sites(search.document, search.context))


@finds(Declarations)
def _declared(search: Search, rules: Rules[Declarations]) -> Found:
    for rule, matcher in rules:
        for span, name in clashing_names(search.unit, matcher):
            yield Site(rule, span, name, (f"{matcher.prefix} ", span), header_can_serve=False), Place(span)


@finds(Qualifiers)
def _unqualified(search: Search, rules: Rules[Qualifiers]) -> Found:
    for rule, matcher in rules if _may_run_on_device(search) else ():
        yield from _qualified(rule, lacking_qualifiers(search.unit, matcher.qualifiers))


@finds(DeductionGuides)
def _guides(search: Search, rules: Rules[DeductionGuides]) -> Found:
    for rule, _ in rules if _GUIDE.search(search.document.code) and _may_run_on_device(search) else ():
        yield from _qualified(rule, host_deduction_guides(search.unit))


def _may_run_on_device(search: Search) -> bool:
    """A definition in a header is inline or a template, and may have no qualifier of its own."""
    is_candidate = search.context.has_gpu_suffix or not search.document.names.isdisjoint(
        (*_SPACES, "inline", "template")
    )
    return is_candidate and bool(search.unit.names_among(_SPACES))


def _qualified(rule: Rewrite, found: Iterable[Lacking]) -> Found:
    return _placed(
        Site(
            rule, each.name_span, each.name, (" ".join([*words, ""]), each.name_span), header_can_serve=False
        )
        for each, words in found
    )


@finds(SharedObjects)
def _shared(search: Search, rules: Rules[SharedObjects]) -> Found:
    for rule, matcher in (
        rules if search.context.has_gpu_suffix or search.document.names_among(_SPACES) else ()
    ):
        for span, variables in shared_objects(search.unit, matcher.shared_objects):
            parts = [_site(search, rule, span, rule.replace.strip(), each) for each in variables]
            pieces = [piece for part in parts for piece in (";\n", *part.pieces)][1:]
            yield parts[0]._replace(pieces=tuple(pieces)), Place(span)


@finds(InheritedCalls)
def _inherited(search: Search, rules: Rules[InheritedCalls]) -> Found:
    for rule, matcher in rules if "template" in search.document.names else ():
        calls = inherited_calls(search.unit)
        yield from _prefixed(search, rule, "this->", calls, matcher.inherited_calls)


@finds(MemberTemplates)
def _member_templates(search: Search, rules: Rules[MemberTemplates]) -> Found:
    for rule, matcher in rules if "template" in search.document.names else ():
        members = member_templates(search.unit)
        yield from _prefixed(search, rule, "template ", members, matcher.member_templates)


def _prefixed(search: Search, rule: Rewrite, prefix: str, names: Iterable[Token], wanted: Regex) -> Found:
    return _placed(
        Site(rule, Span(start, end), name, (prefix + name,), header_can_serve=False)
        for name, start, end in names
        if wanted.fullmatch(name)
    )
