"""Finds the places that lint rules report."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from hipport.engine.context import Context, Hit
from hipport.engine.missing_returns import without_return
from hipport.engine.pattern_search import Part, pattern_parts, typed_parts
from hipport.engine.predicates import Place, Search, with_types_in_sight
from hipport.engine.rewrites.ptx import asm_hits
from hipport.model import Span
from hipport.rules.kinds import Lint
from hipport.rules.languages import word
from hipport.rules.matchers import (
    Asm,
    Globals,
    Includes,
    LintMatcher,
    MissingReturns,
    Names,
    Pattern,
    Query,
    Symbol,
    Typed,
)
from hipport.rules.ruleset import RuleSet
from hipport.rules.where import ANYWHERE, Audience
from hipport.sema.own_names import Declared, declared_as, declares, global_objects
from hipport.syntax.document import Document
from hipport.syntax.lexer import split_tokens
from hipport.syntax.preprocessor.includes import includes
from hipport.syntax.preprocessor.passes import Build

_Matcher = TypeVar("_Matcher", bound=LintMatcher)
Rules = Sequence[tuple[Lint, _Matcher]]
Found = Iterator[tuple[Hit, Place]]
_Finder = Callable[[Search, Rules[_Matcher]], Found]
_FINDERS: dict[Any, _Finder[Any]] = {}


def finds(matcher: type[_Matcher]) -> Callable[[_Finder[_Matcher]], _Finder[_Matcher]]:
    """Register the function that finds the hits of all rules with this matcher. It need not apply `where`."""
    return lambda finder: _FINDERS.setdefault(matcher, finder)


def find_hits(document: Document, context: Context) -> list[Hit]:
    hits: dict[tuple[Lint, str, int], Hit] = {}  # A name that stands twice in a line is reported once.
    for hit in (*_hits(document, context, _FINDERS), *_in_strings(document, context.rules)):
        builds = Build.HIP_DEVICE if hit.rule.matcher(Asm) else Build.HIP
        is_seen = hit.rule.where.seen_by is not Audience.ROCM or document.seen_by(hit.span.start) & builds
        if is_seen and context.applies(hit.rule):
            hits.setdefault((hit.rule, hit.name, document.position(hit.span.start)[0]), hit)
    return [hit for hit in hits.values() if not _is_own_name(document, context, hit)]


def all_hits(document: Document, context: Context) -> Iterator[Hit]:
    """Every match that needs no types and no query, whether the ROCm build sees it or not."""
    return _hits(
        document,
        context,
        [matcher for matcher in _FINDERS if matcher not in (Typed, Query, MissingReturns, Globals)],
    )


def where_they_apply(document: Document, context: Context, hits: Iterable[Hit]) -> list[Hit]:
    """Those of an analysis's hits for which their rule's `where` holds."""
    search = Search(document, context)
    return [hit for hit in hits if search.holds(hit.rule.where, Place(hit.span))]


def _hits(document: Document, context: Context, matchers: Iterable[Any]) -> Iterator[Hit]:
    search = Search(document, context)
    for matcher in matchers:
        for hit, place in _FINDERS[matcher](search, context.rules.lints_with(matcher)):
            if search.holds(hit.rule.where, place):
                yield hit


def _is_own_name(document: Document, context: Context, hit: Hit) -> bool:
    is_missing_name = _reports_missing_name(hit.rule) and hit.name in document.names and not hit.captures
    return is_missing_name and (
        _is_own_tag(document, hit) or declares(context.unit(document), hit.name, with_functions=False)
    )


def _is_own_tag(document: Document, hit: Hit) -> bool:
    """`struct Name*` declares the struct too."""
    return (document.before(hit.span.start), document.after(hit.span.end)) == ("struct", "*")


def _reports_missing_name(rule: Lint) -> bool:
    """A lint with predicates is about how a name is used, not about whether it exists."""
    return rule.where == ANYWHERE


def _standing(lints: list[Lint], name: str, rules: RuleSet) -> list[Lint]:
    # A rule that ports a name, such as a user's own, ends the complaint that nothing does.
    return [rule for rule in lints if not (_reports_missing_name(rule) and rules.is_ported(name))]


@finds(Names)
def _named(search: Search, _: Rules[Names]) -> Found:
    """The rule set's index of names also has those of `name-pattern` and of the name tables."""
    document, context = search.document, search.context
    every = context.rules.lints_for(document.names)
    lints = {name: found for name in every if (found := _standing(every[name], name, context.rules))}
    for token in document.occurrences(lints):
        for rule in lints[token.text]:
            if not document.is_code(token.start) or not (span := search.toolkit_span(token, rule.where)):
                continue
            if _reports_missing_name(rule):
                is_own = any(each.seen_by & Build.ROCM for each in context.declarations_of(token.text))
            else:
                is_own = declared_as(document, token) in (Declared.MACRO, Declared.VARIABLE)
            if not is_own or rule.where.without_stand_in:
                yield Hit(rule, span, token.text), Place(Span(token.start, token.end))


@finds(Includes)
def _included(search: Search, _: Rules[Includes]) -> Found:
    context = search.context
    for include in includes(search.document):
        rule = context.rules.include_lint(include.name)
        if rule and not context.rules.forwarding(include.name) and not context.is_own_header(include):
            yield Hit(rule, include.span, include.name), Place(include.span)


@finds(Pattern)
def _matched(search: Search, rules: Rules[Pattern]) -> Found:
    for rule, matcher in rules:
        yield from (_reported(search, rule, each, "$IT") for each in pattern_parts(search, rule, matcher))


def _reported(search: Search, rule: Lint, part: Part, name: str) -> tuple[Hit, Place]:
    texts = {each: search.text(code) for each, code in part.captures.items()}
    return Hit(rule, part.span, texts[name], tuple(texts.items())), part.whole


@finds(Query)
def _queried(search: Search, rules: Rules[Query]) -> Found:
    for rule, matcher in rules:
        uses = (Span(start, end) for _, start, end in search.document.occurrences(matcher.anchors))
        nodes = (search.unit.node_at(each.start) for each in uses if search.accepts(rule, Place(each)))
        for tree in dict.fromkeys(node.tree for node in nodes if node):
            for span in (
                node.span for captures in tree.query(matcher.query) for node in captures.get("hit", ())
            ):
                yield Hit(rule, span, search.text(span), (("$IT", search.text(span)),)), Place(span)


@finds(Asm)
def _assembly(search: Search, _: Rules[Asm]) -> Found:
    return ((hit, Place(hit.span)) for hit in asm_hits(search))


@finds(MissingReturns)
def _missing_returns(search: Search, rules: Rules[MissingReturns]) -> Found:
    for rule, _ in rules:
        # The whole file is indexed for this, so first see whether the rule is for such a file.
        if search.holds(rule.where, Place(Span(0, 0))):
            for function in without_return(search.unit):
                yield Hit(rule, function.name_span, function.name), Place(function.name_span)


@finds(Globals)
def _globals(search: Search, rules: Rules[Globals]) -> Found:
    document, forwarding = search.document, search.context.rules.forwarding
    for rule, matcher in rules:
        # Only a name that is not called can be one, which spares most files an index.
        uses = () if search.context.has_c_suffix else document.occurrences(matcher.globals)
        names = {each.text for each in uses if document.after(each.end) != "("}
        if names and any(forwarding(each.name) for file in search.unit.documents for each in includes(file)):
            for name, span in global_objects(search.unit, names):
                yield Hit(rule, span, name, (("$IT", name),)), Place(span)


@finds(Symbol)
def _symbols(search: Search, rules: Rules[Symbol]) -> Found:
    for rule, matcher in rules:
        for match in _spelling(matcher.symbol).finditer(search.document.code):
            yield Hit(rule, Span(*match.span()), matcher.symbol), Place(Span(*match.span()))


@cache
def _spelling(symbol: str) -> re.Pattern[str]:
    return re.compile(r"\s*".join(map(re.escape, split_tokens(symbol)[0])))


@finds(Typed)
def _typed(search: Search, rules: Rules[Typed]) -> Found:
    for rule, matcher in with_types_in_sight(search, rules):
        name = "$VALUE" if matcher.used_as else "$IT"
        yield from (_reported(search, rule, each, name) for each in typed_parts(search, rule, matcher))


def _in_strings(document: Document, rules: RuleSet) -> Iterator[Hit]:
    """NVIDIA's libraries by their files' names, and the first kernel unless the file compiles it itself."""
    text, code = document.text, document.code

    def quoted(name: str) -> Iterator[re.Match[str]]:
        for match in word(name).finditer(text):
            line_start = code.rfind("\n", 0, match.start()) + 1
            if code.count('"', line_start, match.start()) % 2:
                yield match

    for library in quoted("library-file") if ".so" in text else ():
        yield Hit(rules.lint("nvidia-library-loaded"), Span(*library.span()), library[0])
    is_hidden = text.count("__global__") > code.count("__global__")
    if is_hidden and not word("run-time-compiler").search(code) and (kernel := next(quoted("kernel"), None)):
        yield Hit(rules.lint("kernels-not-read"), Span(*kernel.span()), "string")
