"""Finds the vectors in lists that lack braces or values, by following each list into its type."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from hipport.engine.aggregates import holder_types, members_of, struct_bodies
from hipport.engine.operands import expected_type, operand_start, type_of
from hipport.engine.own_names import declares_itself
from hipport.engine.rewrites.typed_operands import Found, candidates, spellings
from hipport.engine.variables import (
    Scope,
    Variable,
    declared_at,
    is_name,
    items_in,
    span_of,
)
from hipport.model import Span
from hipport.syntax.document import Document
from hipport.syntax.guard_ranges import function_head
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

# A brace that holds values, and no statement.
_LIST = Regex(r"\{(?!\s*\})(?=\s*\{|[^;{}]*+(?:\}|(?<=,)\{|(?<=[,=]\s)\{|(?<=\s\s)\{|(?<==)\{))")
ZEROS = Regex(r"(?:[\s{},]|0(?:\.0*[fF]?|[uUlL]*)(?![\w.])|NULL|nullptr|false)*+")
_NUMBER = Regex(r"(?:[-+(]\s)*\.?\d")
SCALAR = Regex(
    r"bool|char|short|int|long|signed|unsigned|float|double|u(?:int|char|short|long)|(?:std::)?(?:size|u?int\d+)_t"
)
_SHORT_ARGUMENT = Regex(r"\{[^{},;]+(?:,[^{},;]+){0,2}\}\s*[,)]")
_WORD_BEFORE_REVERSED = Regex(r"\s*=?\s*(?:\][^\[]*\[\s*)*(\w+)")
_WORDS_BEFORE_REVERSED = Regex(r"\s*[=)]?\s*(\w+)(?:\s+(\w+))?")
_ARITHMETIC = Regex(r"(?:[-+*/()\s]|\.?\d[\w.]*+)++")
_NEARBY = 200
_DEEPEST = 8
_Items = deque[tuple[int, int]]


class _Shape(NamedTuple):
    type: str
    is_pointer: bool = False
    sizes: tuple[str, ...] = ()


def _shape(variable: Variable) -> _Shape:
    return _Shape(variable.type, variable.pointers > 0, variable.sizes)


def vector_lists(scope: Scope, vectors: frozenset[str]) -> Iterator[tuple[str, Found]]:
    """`vectors` are the types whose last digit counts their members. One with no digit has two."""
    document, position = scope.document, 0
    holders: set[str] = set()
    targets: set[str] = set()
    while match := _LIST.search(document.code, position):
        position = match.end()
        if _is_own_list(document, match.start(), vectors):
            continue
        holders = holders or holder_types(scope, spellings(scope, vectors))
        targets = targets or candidates(scope, frozenset(holders))
        if _may_hold_vector(document, match.start(), holders, targets) and (
            pair := list_at(document, match.start())
        ):
            yield from _Walk(scope, vectors).lists_in(*pair)
            position = document.brackets.starts[pair[1]] if declared_before(scope, pair[0]) else position


def _is_own_list(document: Document, offset: int, vectors: frozenset[str]) -> bool:
    """The commonest kinds, such as `T name = {...}`, need no types: an anchored rule has them."""
    words = _WORDS_BEFORE_REVERSED.match(document.code[max(0, offset - _NEARBY) : offset][::-1])
    return words is not None and any(
        (word[:1].isdigit() and word[::-1] in vectors) or word[::-1] == "struct" for word in words.groups("")
    )


def _may_hold_vector(document: Document, offset: int, holders: set[str], targets: set[str]) -> bool:
    """A glance at the word before a list spares most files the matching of their brackets."""
    before = document.before(offset)
    if before == "return":
        return not holders.isdisjoint(function_head(document, offset).partition("(")[0].split())
    if before in ("(", ","):
        return "__device__" in document.names and bool(_SHORT_ARGUMENT.match(document.code, offset))
    word = _WORD_BEFORE_REVERSED.match(document.code[max(0, offset - _NEARBY) : offset][::-1])
    return bool(word and word[1][::-1] in targets)


def list_at(document: Document, offset: int) -> tuple[int, int] | None:
    """The tokens of its braces, if a list that the ROCm build reads opens at `offset`."""
    if document.directive_at(offset) or not document.seen_by(offset) & Build.HIP:
        return None
    brackets = document.brackets
    opener = brackets.at(offset)
    is_list = opener in brackets.partners and opener not in brackets.blocks
    return (opener, brackets.partners[opener]) if is_list else None


def declared_before(scope: Scope, opener: int) -> Variable | None:
    brackets = scope.document.brackets
    index = opener - 1 - (brackets.text(opener - 1) == "=")
    while brackets.text(index) == "]" and index in brackets.partners:
        index = brackets.partners[index] - 1
    return declared_at(brackets, index)


class _Walk:
    """Hands a list's items to the members of its type, as a compiler does."""

    def __init__(self, scope: Scope, vectors: frozenset[str]) -> None:
        self._scope, self._vectors, self._brackets = scope, vectors, scope.document.brackets
        self._found: list[tuple[str, Found]] = []

    def lists_in(self, opener: int, closer: int) -> list[tuple[str, Found]]:
        if shape := self._target(opener, closer):
            self._braced(shape, opener, 0)
        whole = span_of(self._brackets, opener, closer)
        # An array that is as long as its list must keep the list, and so must a struct with defaults.
        if (
            self._found
            and shape
            and shape.sizes[:1] != ("",)
            and ZEROS.fullmatch(self._scope.document.code, *whole)
        ):
            is_vector = not shape.sizes and self._vector(shape)
            if not is_vector and not self._has_defaults(shape):
                return [("zeros", Found(whole, {}))]
        return self._found

    def _has_defaults(self, shape: _Shape, depth: int = 0) -> bool:
        return any(
            "=" in brackets.texts[brace : brackets.partners.get(brace)]
            for document, brace in struct_bodies(self._scope, shape.type)
            for brackets in [self._scope.brackets_of(document)]
        ) or any(
            depth < _DEEPEST and self._has_defaults(_shape(member), depth + 1)
            for member in members_of(self._scope, shape.type) or ()
            if not member.pointers and not SCALAR.fullmatch(member.type)
        )

    def _target(self, opener: int, closer: int) -> _Shape | None:
        scope, brackets = self._scope, self._brackets
        if variable := declared_before(scope, opener):
            return _shape(variable)
        # `T{...}` or `member{...}`.
        if is_name(brackets, opener - 1) and brackets.texts[opener - 1] != "return":
            if brackets.text(opener - 2) in ("struct", "class", "enum", "union", "namespace"):
                return None
            variable = scope.variable(opener - 1)
            return _shape(variable) if variable else _Shape(brackets.texts[opener - 1])
        expected = expected_type(scope, opener, closer)
        return _Shape(expected.name) if expected and expected.depth == 0 else None

    def _vector(self, shape: _Shape) -> tuple[str, int] | None:
        """Its name and size."""
        meanings = self._scope.meanings(shape.type, self._vectors)
        if shape.is_pointer or not meanings <= self._vectors or len(set(map(_size, meanings))) != 1:
            return None
        name = min(meanings)
        return (
            None
            if struct_bodies(self._scope, name)
            else (name if len(meanings) == 1 else shape.type, _size(name))
        )

    def _is_scalar(self, shape: _Shape) -> bool:
        return shape.is_pointer or all(map(SCALAR.fullmatch, self._scope.meanings(shape.type, frozenset())))

    def _braced(self, shape: _Shape, opener: int, depth: int) -> None:
        brackets = self._brackets
        if not shape.sizes and (vector := self._vector(shape)):
            items = items_in(brackets, opener)
            # Of a vector of one, only `= {x}` is refused.
            fewest = vector[1] if vector[1] > 1 or is_name(brackets, opener - 1) else 2
            if len(items) == 1 and self._is_vector(*items[0]):
                return
            if 0 < len(items) < fewest and brackets.texts[items[0][0]] not in (".", "{"):
                self._note("short", vector[0], span_of(brackets, opener, brackets.partners[opener]), items)
        elif not self._is_scalar(shape):
            self._parts(shape, deque(items_in(brackets, opener)), depth, is_braced=True)

    def _parts(self, shape: _Shape, items: _Items, depth: int, is_braced: bool) -> None:
        """Hand out items to the elements or members. What cannot be followed ends the walk of this list."""
        if shape.sizes and depth < _DEEPEST:
            count = len(items) if is_braced else _constant(self._scope, shape.sizes[0])
            for _ in range(count):
                if items:
                    self._one(shape._replace(sizes=shape.sizes[1:]), items, depth + 1)
            if count:
                return
        elif depth < _DEEPEST and (members := self._members(shape)):
            for member in members:
                if items and self._brackets.texts[items[0][0]] != ".":
                    self._one(_shape(member), items, depth + 1)
            if not items or self._brackets.texts[items[0][0]] != ".":
                return
        items.clear()

    def _members(self, shape: _Shape) -> list[Variable] | None:
        meanings = self._scope.meanings(shape.type, self._vectors)
        return members_of(self._scope, min(meanings)) if len(meanings) == 1 else None

    def _one(self, shape: _Shape, items: _Items, depth: int) -> None:
        first, last = items[0]
        if self._brackets.texts[first] == "{":
            self._braced(shape, items.popleft()[0], depth)
        elif not shape.sizes and (self._is_scalar(shape) or _is_enumeration(self._scope, shape.type)):
            items.popleft()
        elif not self._is_number(first, last):
            self._value(shape, items, depth)
        elif not shape.sizes and (vector := self._vector(shape)):
            taken = [items.popleft() for _ in range(min(vector[1], len(items)))]
            span = span_of(self._brackets, first, taken[-1][1])
            self._note("elided" if len(taken) == vector[1] > 1 else "short", vector[0], span, taken)
        elif shape.sizes or self._members(shape):
            self._parts(shape, items, depth, is_braced=False)
        else:
            items.clear()

    def _value(self, shape: _Shape, items: _Items, depth: int) -> None:
        """A value that is no number fills all of an aggregate, or only its first member."""
        first, last = items[0]
        if not shape.sizes and (not self._members(shape) or self._type_name(first, last) == shape.type):
            items.popleft()
        elif self._is_vector(first, last):
            self._parts(shape, items, depth, is_braced=False)
        elif shape.sizes and self._brackets.texts[first][0] == '"':
            items.popleft()
        else:
            items.clear()

    def _type_name(self, first: int, last: int) -> str:
        """Empty unless the item is one operand, and no pointer."""
        typed = type_of(self._scope, last) if operand_start(self._brackets, last)[0] == first else None
        return typed.name if typed and typed.depth == 0 else ""

    def _is_vector(self, first: int, last: int) -> bool:
        name = self._type_name(first, last)
        return bool(name and self._vector(_Shape(name)))

    def _is_number(self, first: int, last: int) -> bool:
        """A number times a vector is none, so every name in the item must be a number too."""
        brackets = self._brackets
        if first == last and _NUMBER.match(brackets.texts[first]):
            return True
        if operand_start(brackets, last)[0] in (first, first + (brackets.texts[first] == "-")):
            typed = type_of(self._scope, last)
            if typed and typed.depth == 0 and self._is_scalar(_Shape(typed.name)):
                return True
            is_member = brackets.text(last - 1) in (".", "->") and brackets.texts[last] in (
                "x",
                "y",
                "z",
                "w",
            )
            if is_member and not typed:
                return True
        names = [index for index in range(first, last + 1) if is_name(brackets, index)]
        variables = [self._scope.variable(index) for index in names]
        return brackets.texts[first][0] != '"' and all(
            self._is_scalar(_Shape(variable.type))
            if variable
            else _is_named_number(self._scope, brackets.texts[index])
            for index, variable in zip(names, variables, strict=True)
        )

    def _note(self, kind: str, vector: str, span: Span, items: list[tuple[int, int]]) -> None:
        values = span_of(self._brackets, items[0][0], items[-1][1])
        self._found.append((kind, Found(span, {"$TYPE": vector, "$VALUES": values})))


def _size(vector: str) -> int:
    return int(vector[-1]) if vector[-1].isdigit() else 2


def _is_enumeration(scope: Scope, name: str) -> bool:
    head = re.compile(
        rf"enum\s+(?:class\s+)?{re.escape(name)}\b|enum[\w\s]*\{{[^{{}}]*\}}\s*{re.escape(name)}\s*;"
    )
    return any(head.search(each.code) for each in scope.holding(name) if "enum" in each.names)


def _is_named_number(scope: Scope, name: str) -> bool:
    """A macro that is plain arithmetic, or an enumerator."""
    bodies = [
        each.code[slice(*macro.body)]
        for each in scope.holding(name)
        for macro in each.macros
        if macro.name == name
    ]
    return all(map(_ARITHMETIC.fullmatch, bodies)) if bodies else declares_itself(name, scope.holding(name))


def _constant(scope: Scope, text: str) -> int:
    """A whole number, or a macro or constant that is plainly one; else 0."""
    if text.isidentifier():
        definition = re.compile(
            rf"(?:define\s+{text}\s+(\d+)\s*$|const\w*\s[\w\s]*\b{text}\s*=\s*(\d+)\s*;)", re.M
        )
        values = {"".join(pair) for each in scope.holding(text) for pair in definition.findall(each.code)}
        text = values.pop() if len(values) == 1 else ""
    return int(text) if text.isdecimal() and len(text) < 10 else 0
