"""Applies the predicates under a rule's `where` to what its matcher has found."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

from hipport.engine.context import Context
from hipport.engine.rewrites.overloads import overloads_with
from hipport.engine.rewrites.shared_objects import is_constructed
from hipport.model import Span
from hipport.rules.kinds import Lint, Rewrite
from hipport.rules.matchers import Lists, Typed
from hipport.rules.where import Audience, Where
from hipport.sema.own_names import declares
from hipport.sema.types import named_type
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import Entry, index_of
from hipport.syntax.lexer import NAME, Token, split_tokens
from hipport.syntax.names import is_member, namespace_aliases, qualifiers
from hipport.syntax.preprocessor.passes import ROCM_MACROS, Build, is_rocm_only
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Form
from hipport.syntax.unit import Unit

ANY_NUMBER = "ANY_NUMBER"
"""Stands in a rule's types for a value that is not plainly of the enum in question."""
_GPU_WORDS = ("__device__", "__global__")
_NEARBY = 200
_Value = TypeVar("_Value")
_TypedRule = TypeVar("_TypedRule", bound=tuple[Lint | Rewrite, Typed | Lists])


class Place(NamedTuple):
    """What the predicates are asked about."""

    span: Span
    captures: Mapping[str, str | Span] = {}
    name: Token | None = None
    """The name by which the match was found, if that is not its first."""
    judged: Collection[str] = ()
    """The fields of `Where` that the matcher has applied itself."""


class Search:
    """One document, as matchers and predicates see it."""

    def __init__(self, document: Document, context: Context) -> None:
        self.document, self.context = document, context
        self._casts: dict[str, dict[int, Token]] = {}

    def holds(self, where: Where, place: Place) -> bool:
        if place.judged:
            where = where._replace(**{field: Where._field_defaults[field] for field in place.judged})
        return all(test(self, place, value) for asked, test in _PREDICATES if (value := asked(where)))

    def accepts(self, rule: Lint | Rewrite, place: Place) -> bool:
        return self.context.applies(rule) and self.holds(rule.where, place)

    def name_at(self, place: Place) -> Token:
        first = NAME.search(self.document.code, *place.span)
        return place.name or (Token(first[0], *first.span()) if first else Token("", *place.span))

    def text(self, part: str | Span) -> str:
        return part if isinstance(part, str) else self.document.text[slice(*part)]

    @cached_property
    def unit(self) -> Unit:
        return self.context.unit(self.document)

    @cached_property
    def _aliases(self) -> set[tuple[str, str]]:
        return {
            pair for each in self.unit.documents for pair in namespace_aliases(each) if ":" not in pair[1]
        }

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
        spellings = self._spellings(where.namespace)
        if scopes:
            return Span(start, token.end) if len(scopes) == 1 and scopes[0] in spellings else None
        if "" not in spellings or document.before(token.start) == "::" or document.after(token.end) != "(":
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


@predicate(lambda where: where.alongside)
def _alongside(search: Search, _: Place, names: frozenset[str]) -> bool:
    return not names.isdisjoint(search.document.names)


@predicate(lambda where: where.gpu_file)
def _gpu_file(search: Search, *_: object) -> bool:
    """A host compiler takes much that clang does not, so some rules leave its files alone."""
    return search.context.has_gpu_suffix or not search.document.names.isdisjoint(_GPU_WORDS)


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
def _captures(search: Search, place: Place, wanted: Mapping[str, Regex]) -> bool:
    captures = place.captures
    return all(name in captures and wanted[name].fullmatch(search.text(captures[name])) for name in wanted)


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


@predicate(lambda where: where.overloaded_for)
def _overloaded_for(search: Search, place: Place, types: Regex) -> bool:
    name = search.name_at(place)
    return overloads_with(search.unit, name.start, types, only_parameter=bool(types.fullmatch(name.text)))


@predicate(lambda where: None if ANY_NUMBER in where.expected else where.constructed)
def _constructed(search: Search, place: Place, known: Regex) -> bool:
    written = place.captures.get("$TYPE")
    tree = search.unit.parse(written, Form.TYPE) if isinstance(written, Span) else None
    return bool(tree and is_constructed(search.unit, named_type(tree.root), known))


@predicate(lambda where: where.without_stand_in)
def _without_stand_in(search: Search, place: Place, stand_in: Regex) -> bool:
    return _lacks_stand_in(search.document, search.name_at(place), stand_in)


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
        if context.applies(each[0]) and (is_gpu_file or not each[0].where.gpu_file)
        if not each[0].where.alongside or not each[0].where.alongside.isdisjoint(document.names)
    ]
    # Most host files have nothing to do with these types, and finding a file's includes takes time.
    looks_far = is_gpu_file or any(each[0].where.alongside for each in wanted)
    documents = (document, *context.included()) if looks_far else (document,)
    names = _type_names(*(each[1].typed for each in wanted))
    present = frozenset().union(*(each.names_among(names) for each in documents))
    return [each for each in wanted if not each[1].typed or present & _type_names(each[1].typed)]


@cache
def _type_names(*types: frozenset[str]) -> frozenset[str]:
    return frozenset(name.rstrip("*") for each in types for name in each)


def _lacks_stand_in(document: Document, token: Token, stand_in: Regex) -> bool:
    """The ROCm build has nothing that matches `stand_in` in this name's place."""

    def holds_stand_in(span: Span, apart_from: Collection[str] = ()) -> bool:
        return any(
            stand_in.search(name) for name in NAME.findall(document.code, *span) if name not in apart_from
        )

    directive = document.directive_at(token.start)
    if directive and not document.code[directive.body_start : token.start].strip():
        return not holds_stand_in(Span(token.end, directive.end))  # A macro of that very name.
    branch = document.branch_at(token.start)
    if branch is None or branch.seen_by & Build.HIP_DEVICE:
        return False
    hidden = [each for each in branch.outwards() if not each.chosen_by & Build.HIP_DEVICE][-1]
    others = [other for other in hidden.chain.branches if other.chosen_by & Build.HIP_DEVICE]
    # A name that both branches have, such as that of the macro which they define, stands in for nothing.
    shared = set(NAME.findall(document.code, *hidden.body)) - {token.text}
    if any(holds_stand_in(other.body, shared) for other in others) or ROCM_MACROS.isdisjoint(
        hidden.chain.tested_names
    ):
        return False
    # A branch that differs in more than this name is another algorithm, and may do without it.
    statements = [document.code.count(";", *each.body) for each in (hidden, *others)]
    missing = statements[0] - sum(statements[1:])
    whole_function = index_of(document).function_at(hidden.chain.start) is None
    differs_by_name = 0 <= missing <= document.code.count(token.text, *hidden.body)
    return differs_by_name and (bool(directive or others) or not whole_function)
