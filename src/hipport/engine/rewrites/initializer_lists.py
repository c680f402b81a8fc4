"""Finds the vectors in lists that lack braces or values, by following each list into its type."""

from collections import deque
from collections.abc import Iterator

from hipport.engine.context import Captures
from hipport.engine.rewrites.candidates import carriers, holders
from hipport.model import Span
from hipport.sema.classes import aggregate_members, contains, has_member_defaults
from hipport.sema.constants import value_of
from hipport.sema.expected_types import expected_type
from hipport.sema.types import Type, symbol_type, type_of
from hipport.syntax.document import memoized
from hipport.syntax.lexer import NAME
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

ZEROS = Regex(r"(?:[\s{},]|0(?:\.0*[fF]?|[uUlL]*)(?![\w.])|NULL|nullptr|false)*+")
# A brace that holds values, and no statement.
_LIST = Regex(r"\{(?!\s*\})(?=\s*\{|[^;{}]*+(?:\}|(?<=[,=\s])\{))")
_SHORT_ARGUMENT = Regex(r"\{[^{},;]+(?:,[^{},;]+){0,2}\}[\s}]*[,)]")
_WORDS_BEFORE_REVERSED = Regex(r"\s*[=)]?\s*(?P<sizes>(?:\]+[^\[]*\[+\s*)*)(?:>[^<]*<)?(\w+)(?:\s+(\w+))?")
_INNER_LIST = Regex(r"[\w(>]\s*\{|#")
_NEARBY = 200
_DEEPEST = 16
Found = tuple[str, Span, Captures]
"""The kind of list, as a rule's `lists` names it, with its place and placeholders."""


def vector_lists(unit: Unit, vectors: frozenset[str]) -> Iterator[Found]:
    """`vectors` are the types whose last digit counts their members. One with no digit has two."""
    document, position = unit.document, 0
    found: dict[Span, Found] = {}
    walked: set[Node] = set()
    while match := _LIST.search(document.code, position):
        start, position = match.span()
        if not document.seen_by(start) & Build.HIP or not _may_hold_vector(unit, start, vectors):
            continue
        listed = unit.node_at(start)
        while listed and (parent := listed.parent) and parent.type == "initializer_list":
            listed = parent
        if listed and listed.type == "initializer_list" and listed not in walked and listed.is_written:
            walked.add(listed)
            found |= {each[1]: each for each in _Walk(unit, vectors).lists_in(listed)}
            position = position if _INNER_LIST.search(document.code, *listed.span) else listed.span.end
    yield from found.values()


def _may_hold_vector(unit: Unit, brace: int, vectors: frozenset[str]) -> bool:
    """A glance at the words before a list spares most functions the parser."""
    document, before = unit.document, unit.document.before(brace)
    if before in ("(", ",", "{", ""):  # The last is after a directive.
        return before == "" or (
            "__device__" in document.names and bool(_SHORT_ARGUMENT.match(document.code, brace))
        )
    if before == "return":
        function = unit.index.function_at(brace)
        return bool(function and function.name in _targets(unit, vectors)) or bool(
            function and function.trailing_type
        )
    words = _WORDS_BEFORE_REVERSED.match(document.code[max(0, brace - _NEARBY) : brace][::-1])
    names = [word[::-1] for word in words.groups("")[1:]] if words else []
    # The commonest kind, `float4 name = {...}`, has a rule of its own.
    is_plain = words and not words["sizes"] and any(name in vectors and name[-1].isdigit() for name in names)
    return bool(names) and not is_plain and names[1] != "struct" and names[0] in _targets(unit, vectors)


@memoized
def _targets(unit: Unit, vectors: frozenset[str]) -> frozenset[str]:
    return carriers(unit, holders(unit, vectors))


class _Walk:
    """Hands a list's items to the members of its type, as a compiler does.

    An item or a member of unknown type leaves in doubt what follows it, and so ends the walk of its list.
    """

    def __init__(self, unit: Unit, vectors: frozenset[str]) -> None:
        self._unit, self._vectors = unit, vectors
        self._found: list[Found] = []

    def lists_in(self, listed: Node) -> list[Found]:
        unit, target = self._unit, expected_type(listed)
        if not contains(unit, target, lambda each: bool(self._size(each))):
            return []
        self._braced(target, listed, 0)
        # An array that is as long as its list must keep the list, and so must a struct with defaults.
        is_sized = not (target.is_array and target.shape[0].size is None) and not self._size(target)
        if self._found and is_sized and ZEROS.fullmatch(unit.document.code, *listed.span):
            has_defaults = contains(unit, target, lambda each: not each or has_member_defaults(unit, each))
            return self._found if has_defaults else [("zeros", listed.span, {})]
        return self._found

    def _size(self, kind: Type) -> int:
        """Of a vector; otherwise 0."""
        sizes = {int(each.name[-1]) if each.name[-1:].isdigit() else 2 for each in kind.options or (kind,)}
        return sizes.pop() if len(sizes) == 1 and kind.is_one_of(self._vectors) else 0

    def _braced(self, kind: Type, listed: Node, depth: int) -> None:
        items = listed.children
        has_branches = bool(listed.tree.document.directives_in(listed.span))
        has_constructor = kind.definition and not kind.shape and not self._members(kind)
        if has_branches or has_constructor or any(each.type == "initializer_pair" for each in items):
            # Only inner lists can then be followed: to an array's elements, or a constructor's parameters.
            for each in (each for each in items if each.type == "initializer_list" and depth < _DEEPEST):
                self._braced(kind.element if kind.is_array else expected_type(each), each, depth + 1)
        elif size := self._size(kind):
            # Of a vector of one, only `= {x}` is refused.
            is_direct = self._unit.document.before(listed.span.start).isidentifier()
            is_short = 0 < len(items) < (size if size > 1 or is_direct else 2)
            if is_short and items[0].type != "initializer_list" and not self._size(type_of(items[0])):
                self._note("short", kind, listed.span, items)
        else:
            self._parts(kind, deque(items), depth, len(items))

    def _members(self, kind: Type) -> list[Type]:
        members = (
            aggregate_members(self._unit, kind.definition) if kind.definition and not kind.shape else None
        )
        return [Type() if each.is_reference else symbol_type(self._unit, each) for each in members or ()]

    def _parts(self, kind: Type, items: deque[Node], depth: int, count: int | None = None) -> None:
        """Hand out items to the elements or members. `count` is for an array that has braces of its own."""
        size = kind.shape[0].size if kind.is_array else None
        count = count or (value_of(size) if size else 0) or 0
        parts = [kind.element] * min(count, len(items)) if kind.is_array else self._members(kind)
        if not parts or depth > _DEEPEST:
            items.clear()
        for part in parts:
            if items:
                self._one(part, items, depth + 1)

    def _one(self, kind: Type, items: deque[Node], depth: int) -> None:
        item = items[0]
        if item.type == "initializer_list":
            self._braced(kind, items.popleft(), depth)
        elif self._may_be_many(item):
            items.clear()
        elif kind.is_pointer or kind.is_arithmetic or (kind.is_array and "string" in item.type):
            items.popleft()
        elif not (given := type_of(item)):
            items.clear()
        elif given == kind:
            items.popleft()
        elif (size := self._size(kind)) and given.is_arithmetic:
            taken = [items.popleft() for _ in range(min(size, len(items)))]
            if any(map(self._may_be_many, taken)):
                items.clear()
            span = Span(item.span.start, taken[-1].span.end)
            self._note("elided" if len(taken) == size > 1 else "short", kind, span, taken)
        elif given.definition and not aggregate_members(self._unit, given.definition):
            items.clear()  # It may convert to the whole.
        else:
            first = len(self._found)
            self._parts(kind, items, depth)
            # A brace before the first value would open this struct or array, and not the vector in it.
            for _, span, captures in self._found[first : first + 1]:
                if span.start == item.span.start:
                    self._found[first] = ("leading", span, captures)

    def _may_be_many(self, item: Node) -> bool:
        first = NAME.match(item.text)
        has_commas = first and "," in self._unit.macros.words(first[0]) and not type_of(item)
        return bool(has_commas) or item.type == "parameter_pack_expansion"

    def _note(self, kind: str, vector: Type, span: Span, items: list[Node]) -> None:
        if all(each.is_written and not self._may_be_many(each) for each in items):
            values = Span(items[0].span.start, items[-1].span.end)
            self._found.append((kind, span, {"$TYPE": vector.spelling, "$VALUES": values}))
