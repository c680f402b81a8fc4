"""Applies the predicates under a rule's `where` to what its matcher has found."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

from hipport.engine.conditionals.stand_ins import lacks_stand_in
from hipport.engine.context import Context
from hipport.engine.rewrites.candidates import spellings
from hipport.engine.rewrites.overloads import overloads_with
from hipport.engine.rewrites.shared_objects import is_constructed
from hipport.model import Span
from hipport.rules.kinds import Lint, Rewrite
from hipport.rules.matchers import Lists, Typed
from hipport.rules.where import Audience, Where, first_words
from hipport.sema.builtins import canonical
from hipport.sema.own_names import declares, is_own_here
from hipport.sema.types import named_type, type_of
from hipport.syntax.dialect import QUALIFIERS
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import Entry, Kind
from hipport.syntax.lexer import NAME, Token, split_tokens
from hipport.syntax.names import is_member, namespace_aliases, qualifiers
from hipport.syntax.patterns import Choices, Match, Template, exact_node, find_matches, match_at
from hipport.syntax.preprocessor.passes import Build, is_rocm_only
from hipport.syntax.regex import Regex
from hipport.syntax.significant import is_spelled, plain_text
from hipport.syntax.tree import Form
from hipport.syntax.unit import Unit

ANY_NUMBER = "ANY_NUMBER"
"""Stands in a rule's types for a value that is not plainly of the enum in question."""
_GPU_WORDS = ("__device__", "__global__")
_NEARBY = 200
_UNQUALIFIED = Regex(r"\b[A-Za-z_]\w*+(?!\s*::)")
_Value = TypeVar("_Value")
_TypedRule = TypeVar("_TypedRule", bound=tuple[Lint | Rewrite, Typed | Lists])


class Place(NamedTuple):
    """What the predicates are asked about."""

    span: Span
    captures: Mapping[str, str | Span] = {}
    judged: tuple[str, ...] = ()
    """The fields of `Where` that the matcher has applied itself."""


class Search:
    """One document, as matchers and predicates see it."""

    def __init__(self, document: Document, context: Context) -> None:
        self.document, self.context, self.unit = document, context, context.unit(document)
        self._casts: dict[str, dict[int, Token]] = {}

    def holds(self, where: Where, place: Place) -> bool:
        if place.judged:
            return self.holds(where.without(place.judged), Place(place.span, place.captures))
        if where.inside or where.matches:  # These come first, since others may ask about their placeholders.
            rest = where.without(("inside",) if where.inside else ("matches",))
            return self.holds(where.for_file, place) and any(
                self._fits(each, not where.inside, rest, place) for each in where.inside or where.matches
            )
        return all(test(self, place, value) for test, value in _tests(where))

    def _fits(self, template: Template, is_itself: bool, where: Where, place: Place) -> bool:
        """The place is, or else lies in, a match of the template at which `where` holds."""
        unit, items, (start, end) = self.unit, template.items, place.span

        def wanted(match: Match) -> bool:
            is_there = (
                match.span.end >= end
                and match.span.start <= start
                and (match.span.end == end or not is_itself)
            )
            return is_there and self.holds(
                where, place._replace(captures={**place.captures, **match.captures})
            )

        if is_itself:
            return bool(match_at(unit, template, self.choices(where), -1, place.span, wanted))
        if "$IT" in items:
            start = qualifiers(self.document, Token("", start, end))[0]
            return bool(
                match_at(unit, template, self.choices(where), items.index("$IT"), Span(start, end), wanted)
            )
        if len(items) > 1:
            return any(find_matches(unit, template, self.choices(where), wanted))
        return items[0] in _surroundings(unit, start) and self.holds(where, place)

    def choices(self, where: Where) -> Choices:
        choices = dict(where.choices)
        for name, each in where.captures.items():
            if isinstance(each, Where) and each.is_type:
                choices[name] |= spellings(self.unit, choices[name])
        return choices

    def accepts(self, rule: Lint | Rewrite, place: Place) -> bool:
        return self.context.applies(rule) and self.holds(rule.where, place)

    def name_at(self, place: Place) -> Token:
        """The first name there, less its qualifiers."""
        first = _UNQUALIFIED.search(self.document.code, *place.span)
        return Token(first[0], *first.span()) if first else Token("", *place.span)

    def text(self, part: str | Span) -> str:
        return part if isinstance(part, str) else self.document.text[slice(*part)]

    @cached_property
    def _aliases(self) -> set[tuple[str, str]]:
        return {pair for pair in self.unit.in_sight.of_all(namespace_aliases) if ":" not in pair[1]}

    def _spellings(self, namespace: str) -> set[str]:
        """The names that mean `namespace`, with "" if a using-directive makes it optional."""
        found = {namespace}
        while more := {alias for alias, target in self._aliases if target in found} - found:
            found |= more
        return found

    def may_be_own(self, name: Token) -> bool:
        """The file or its includes declare the name, or open a namespace that may."""
        opens_namespace = any(not alias and target != "std" for alias, target in self._aliases)
        return (
            opens_namespace
            or name.text in self.unit.macros.names
            or declares(self.unit, name.text, name.start)
        )

    def _mixed_with_number(self, token: Token, where: Where) -> Span | None:
        """The enumerator if it is used as a number. With `constructed`, a cast of a number to the type."""
        # Imported here because few files name these enums.
        from hipport.engine.rewrites.enum_casts import casts_to, is_used_as_number

        document = self.document
        if not where.constructed:
            return Span(token.start, token.end) if is_used_as_number(document, token) else None
        if token.text not in self._casts:
            casts = casts_to(self.unit, frozenset([token.text]), self.context.rules.aliases)
            found = [
                cast.spelling
                for cast in casts
                if where.constructed.match(f"{cast.type}({document.code[slice(*cast.value)]})")
            ]
            self._casts[token.text] = {each.start: each for each in found}
            # A cast through a typedef lacks the name, so the name's first use speaks for it.
            if aliased := next((each for each in found if each.text != token.text), None):
                self._casts[token.text].setdefault(token.start, aliased)
        spelling = self._casts[token.text].get(token.start)
        return spelling and Span(spelling.start, spelling.end)

    def toolkit_span(self, token: Token, where: Where) -> Span | None:
        """The name with its qualifiers, if it refers to the toolkit's name in `where.namespace`."""
        document = self.document
        if is_member(document, token) and not where.preceded_by:
            return None
        if "##" in (document.before(token.start), document.after(token.end)):
            return None
        if ANY_NUMBER in where.expected:
            return self._mixed_with_number(token, where)
        start, scopes = qualifiers(document, token)
        if not where.namespace:
            return None if scopes else Span(start, token.end)
        names = self._spellings(where.namespace)
        if scopes:
            return Span(start, token.end) if len(scopes) == 1 and scopes[0] in names else None
        if "" not in names or document.before(token.start) == "::" or document.after(token.end) != "(":
            return None
        return None if self.context.declarations_of(token.text) else Span(start, token.end)


_Test = Callable[[Search, Place, _Value], object]
_PREDICATES: list[tuple[Callable[[Where], Any], _Test[Any]]] = []
"""The cheap ones come first."""


def predicate(asked: Callable[[Where], _Value | None]) -> Callable[[_Test[_Value]], _Test[_Value]]:
    """Register the test for one field of `Where`. It runs if the rule sets that field."""

    def register(test: _Test[_Value]) -> _Test[_Value]:
        _PREDICATES.append((asked, test))
        return test

    return register


@memoized
def _tests(where: Where) -> list[tuple[_Test[Any], Any]]:
    return [(test, value) for asked, test in _PREDICATES if (value := asked(where))]


@predicate(lambda where: where.alongside)
def _alongside(search: Search, _: Place, names: frozenset[str]) -> bool:
    return not names.isdisjoint(search.document.names)


@predicate(lambda where: where.gpu_file)
def _gpu_file(search: Search, *_: object) -> bool:
    """A host compiler takes much that clang does not, so some rules leave its files alone."""
    return search.context.has_gpu_suffix or not search.document.names.isdisjoint(_GPU_WORDS)


@predicate(lambda where: where.in_file_with)
def _in_file_with(search: Search, _: Place, wanted: Regex) -> bool:
    return _has_match(search.document, wanted)


@memoized
def _has_match(document: Document, wanted: Regex) -> bool:
    return bool(wanted.search(document.code))


@predicate(lambda where: where.native_warp)
def _native_warp(search: Search, *_: object) -> bool:
    return search.context.native_warp


@predicate(lambda where: where.unless_disabled)
def _unless_disabled(search: Search, _: Place, fix: str) -> bool:
    return fix not in search.context.disabled


@predicate(lambda where: where.unless_enabled)
def _unless_enabled(search: Search, _: Place, shim: str) -> bool:
    return shim not in search.context.enabled


@predicate(lambda where: None if where.seen_by is Audience.ROCM else where.seen_by)
def _seen_by(search: Search, place: Place, audience: Audience) -> object:
    builds = search.document.seen_by(place.span.start)
    if audience is Audience.ROCM_ONLY:
        return is_rocm_only(builds) and builds & Build.HIP
    if audience is Audience.CUDA_ONLY:
        return builds & Build.CUDA and not builds & Build.HIP_DEVICE
    return builds & Build.HIP_DEVICE


@predicate(lambda where: where.unless_followed_by)
def _unless_followed_by(search: Search, place: Place, following: Regex) -> bool:
    return not following.match(search.document.code, place.span.end)


@predicate(lambda where: where.preceded_by)
def _preceded_by(search: Search, place: Place, preceding: Regex) -> object:
    return preceding.search(search.document.code, max(0, place.span.start - _NEARBY), place.span.start)


@predicate(lambda where: where.captures)
def _captures(search: Search, place: Place, wanted: Mapping[str, Regex | frozenset[str] | Where]) -> bool:
    def fits(code: str | Span, test: Regex | frozenset[str] | Where) -> object:
        if isinstance(test, Where):
            return isinstance(code, Span) and search.holds(test, Place(code, place.captures))
        if isinstance(test, Regex):
            return test.fullmatch(code) if isinstance(code, str) else is_spelled(search.document, code, test)
        plain = code if isinstance(code, str) else plain_text(search.document, code)
        return plain in test or not test.isdisjoint(search.unit.meaning(plain))

    return all(fits(place.captures[name], wanted[name]) for name in wanted if name in place.captures)


@predicate(lambda where: where.not_)
def _not(search: Search, place: Place, where: Where) -> bool:
    return not search.holds(where, place)


@predicate(lambda where: where.any_)
def _any(search: Search, place: Place, options: tuple[Where, ...]) -> bool:
    return any(search.holds(where, place) for where in options)


@predicate(lambda where: where.all_)
def _all(search: Search, place: Place, parts: tuple[Where, ...]) -> bool:
    return all(search.holds(where, place) for where in parts)


@predicate(lambda where: where.in_function)
def _in_function(search: Search, place: Place, words: frozenset[str]) -> bool:
    return any(map(search.unit.holding, words)) and not words.isdisjoint(
        _surroundings(search.unit, place.span.start)
    )


@predicate(lambda where: where.is_name)
def _is_name(search: Search, place: Place, _: bool) -> bool:
    return plain_text(search.document, place.span).isidentifier()


@predicate(lambda where: where.is_type)
def _is_type(search: Search, place: Place, types: frozenset[str]) -> object:
    unit, name = search.unit, search.text(place.span)
    if name in types and not unit.entries(name):
        return True
    if name.isidentifier() and name not in spellings(unit, first_words(types)):
        return False
    return (node := exact_node(unit, place.span)) and named_type(node).is_one_of(
        {*types, *map(canonical, types)}
    )


@predicate(lambda where: where.type_)
def _type(search: Search, place: Place, types: frozenset[str]) -> object:
    return (node := exact_node(search.unit, place.span)) and type_of(node).decayed.is_one_of(types)


@predicate(lambda where: where.in_function_with)
def _in_function_with(search: Search, place: Place, head: Regex) -> object:
    offset = place.span.start
    function = None if search.document.directive_at(offset) else search.unit.index.function_at(offset)
    return function and head.search(_head(search.unit, function))


@memoized
def _head(unit: Unit, function: Entry) -> str:
    """The tokens before its body, with the qualifiers that macros stand for in their place."""
    code = unit.head_text(function, Span(function.span.start, (function.body or function.span).start))
    return " ".join(
        " ".join(sorted(unit.meaning(word), key=lambda each: (each != "__host__", each))) or word
        for word in split_tokens(code)[0]
    )


@predicate(lambda where: where.namespace)
def _namespace(search: Search, place: Place, namespace: str) -> object:
    return search.toolkit_span(search.name_at(place), Where(namespace))


@predicate(lambda where: where.undeclared)
def _undeclared(search: Search, place: Place, _: bool) -> bool:
    return not search.may_be_own(search.name_at(place))


@predicate(lambda where: where.own_name)
def _own_name(search: Search, place: Place, _: bool) -> bool:
    return is_own_here(search.unit, search.name_at(place))


@predicate(lambda where: where.overloaded_for)
def _overloaded_for(search: Search, place: Place, types: Regex) -> bool:
    return overloads_with(search.unit, search.name_at(place).start, types)


@predicate(lambda where: None if ANY_NUMBER in where.expected else where.constructed)
def _constructed(search: Search, place: Place, known: Regex) -> bool:
    written = place.captures.get("$TYPE")
    tree = search.unit.parse(written, Form.TYPE) if isinstance(written, Span) else None
    return bool(tree and is_constructed(search.unit, named_type(tree.root), known))


@predicate(lambda where: where.without_stand_in)
def _without_stand_in(search: Search, place: Place, stand_in: Regex) -> bool:
    return lacks_stand_in(search.document, search.name_at(place), stand_in)


def _surroundings(unit: Unit, offset: int) -> set[str]:
    """Which of `macro`, `class`, `function` and `template` hold the place, with its function's qualifiers."""
    if unit.document.directive_at(offset):
        return {"macro"} if unit.document.macro_at(offset) else set()
    if not (entry := unit.index.at(offset)):
        return set()
    words = {"class" for each in entry.outwards() if each.kind is Kind.CLASS}
    words |= {"template" for each in entry.outwards() if each.templates}
    if entry.kind is Kind.FUNCTION:
        words |= unit.qualifiers(entry) | ({"function"} if entry.body and entry.body.holds(offset) else set())
        if "function" in words and unit.document.code.find("__device__", entry.name_span.end, offset) >= 0:
            around = node.ancestors() if (node := unit.node_at(offset)) else ()
            lambdas = (each.text.partition("{")[0] for each in around if each.type == "lambda_expression")
            words.update(QUALIFIERS.intersection(NAME.findall(" ".join(lambdas))))
    return words


def is_preceded(document: Document, offset: int, where: Where) -> bool:
    return not where.preceded_by or bool(
        where.preceded_by.search(document.code, max(0, offset - _NEARBY), offset)
    )


def with_types_in_sight(search: Search, rules: Sequence[_TypedRule]) -> list[_TypedRule]:
    """The `typed` and `lists` rules that are worth reading any declaration for."""
    document, context, is_gpu_file = (
        search.document,
        search.context,
        _gpu_file(search, Place(Span(0, 0)), True),
    )
    wanted = [
        each
        for each in rules
        if not (names := each[0].where.alongside) or not names.isdisjoint(document.names)
        if context.applies(each[0]) and search.holds(each[0].where.for_file, Place(Span(0, 0)))
    ]
    # Most host files have nothing to do with these types, and finding a file's includes takes time.
    looks_far = is_gpu_file or any(each[0].where.alongside for each in wanted)
    names = _type_names(*(each[1].typed for each in wanted))
    present = (search.unit if looks_far else document).names_among(names)
    return [each for each in wanted if not each[1].typed or present & _type_names(each[1].typed)]


@cache
def _type_names(*types: frozenset[str]) -> frozenset[str]:
    return frozenset(name.rstrip("*") for each in types for name in each)
