"""The namespaces, classes, functions and other declarations of a file, found by brackets.

A parser loses its way in heads, which are full of macros, and brackets do not. The index covers every `#if`
branch and needs no other file. What lies inside a function is left to `tree`.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property

from hipport.model import Span
from hipport.syntax.brackets import NONE, Brackets, brackets_in
from hipport.syntax.document import Document, memoized
from hipport.syntax.preprocessor.macros import Macro
from hipport.syntax.skeleton import skeleton

ATTRIBUTES = frozenset(
    {"__attribute__", "__declspec", "alignas", "__align__", "__builtin_align__", "_Pragma", "__pragma"}
    | {"__launch_bounds__", "__maxnreg__", "__cluster_dims__"}
)
"""Each takes arguments in parentheses, and changes no type."""
_NOT_CALLED = ATTRIBUTES | {"decltype", "noexcept", "sizeof", "throw", "explicit", "static_assert", "asm"}
_KEYS = frozenset({"struct", "class", "union", "enum", "namespace"})
_STARTERS = frozenset({"template", "namespace", "typedef", "using", "public", "private", "protected"})
_BEFORE_STARTERS = frozenset({"extern", "inline", "::", ",", ":", "virtual"})
_AFTER_PARAMETERS = frozenset(
    {"const", "volatile", "noexcept", "override", "final", "try", "requires", "throw"}
)
_AFTER_DECLARED = ATTRIBUTES | set(";,=[({:")
_ANGLES = {"<": 1, ">": -1, ">>": -2}
_LONGEST_ARGUMENTS = 2000
_NOWHERE = Span(0, 0)


class Kind(Enum):
    NAMESPACE = "namespace"
    """Also `extern "C" { ... }`, which has no name."""
    CLASS = "class"
    ENUM = "enum"
    FUNCTION = "function"
    """A definition, or a prototype, which has no body."""
    DECLARATION = "declaration"
    """Variables, data members, aliases, and whatever else ends in a semicolon."""
    MACRO_CALL = "macro call"
    """A macro that stands where a declaration should."""


@dataclass(eq=False)
class Entry:
    """Spans of brackets include the brackets. Nothing changes once the index is built."""

    document: Document = field(repr=False)
    parent: "Entry | None" = field(repr=False)
    span: Span
    kind: Kind = Kind.DECLARATION
    name: str = ""
    """As in `f`, `~Row`, `operator+` or `operator int`. Empty for a declaration, which may have several."""
    name_span: Span = _NOWHERE
    """With the qualifier."""
    qualifier: tuple[str, ...] = ()
    """The `a` and `B` of `void a::B<T>::f()`."""
    key: str = ""
    """`struct`, `class`, `union`, `enum` or `namespace`."""
    templates: tuple[Span, ...] = ()
    """Each `template <...>`."""
    parameters: Span | None = None
    trailing_type: Span | None = None
    after_colon: Span | None = None
    """From the colon on: the bases of a class, or the initialisers of a constructor."""
    body: Span | None = None
    names: set[str] = field(default_factory=set)
    """Every name that it may declare, and perhaps others."""
    children: list["Entry"] = field(default_factory=list, repr=False)

    @property
    def head(self) -> Span:
        """What stands before the name, less `template <...>`."""
        return Span(self.templates[-1].end if self.templates else self.span.start, self.name_span.start)

    @property
    def is_definition(self) -> bool:
        """Of a function: it has a body, or is defaulted."""
        return bool(self.body) or self.document.before(self.span.end - 1) == "default"

    @cached_property
    def scope(self) -> tuple[str, ...]:
        """The names of the namespaces and classes that it belongs to, outermost first."""
        return (*(self.parent.path if self.parent else ()), *self.qualifier)

    @property
    def path(self) -> tuple[str, ...]:
        return (*self.scope, self.name) if self.name else self.scope

    def outwards(self) -> Iterator["Entry"]:
        entry: Entry | None = self
        while entry:
            yield entry
            entry = entry.parent


class Index:
    def __init__(self, top: list[Entry]) -> None:
        self.top = top
        self.entries = list(_flattened(top))
        """In source order, so an entry comes before those inside it."""
        self.functions = [each for each in self.entries if each.kind is Kind.FUNCTION]
        self.classes = [each for each in self.entries if each.kind is Kind.CLASS]
        self._by_name: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            for name in entry.names:
                self._by_name[name].append(entry)

    def declaring(self, name: str) -> list[Entry]:
        """The entries that may declare `name`, in any scope."""
        return self._by_name.get(name, [])

    def at(self, offset: int) -> Entry | None:
        """The innermost entry that holds `offset`."""
        position = bisect_right(self.entries, offset, key=lambda entry: entry.span.start)
        around = self.entries[position - 1].outwards() if position else ()
        return next((entry for entry in around if entry.span.holds(offset)), None)

    def within(self, span: Span) -> list[Entry]:
        first, last = (bisect_left(self.entries, at, key=lambda entry: entry.span.start) for at in span)
        return self.entries[first:last]

    def function_at(self, offset: int) -> Entry | None:
        """The function whose body holds `offset`."""
        entry = self.at(offset)
        is_inside = entry and entry.kind is Kind.FUNCTION and entry.body and entry.body.holds(offset)
        return entry if is_inside else None


def _flattened(entries: list[Entry]) -> Iterator[Entry]:
    pending = entries[::-1]
    while pending:
        yield (entry := pending.pop())
        pending += reversed(entry.children)


@memoized
def index_of(document: Document) -> Index:
    brackets = skeleton(document)
    return Index(list(_entries(document, brackets, None, 0, len(brackets.texts))))


@memoized
def macro_index(document: Document, macro: Macro) -> Index:
    """What a macro's body declares, if it is read as part of a file."""
    brackets = brackets_in(document.code, macro.body)
    return Index(list(_entries(document, brackets, None, 0, len(brackets.texts))))


@memoized
def local_class(document: Document, offset: int) -> Entry:
    """The class inside a function whose `struct`, `class` or `union` is at `offset`."""
    brackets = document.brackets
    reader = _Reader(document, brackets, index_of(document).at(offset), brackets.at(offset))
    reader.read(len(brackets.texts))
    return reader.entry


def _entries(
    document: Document, brackets: Brackets, parent: Entry | None, first: int, end: int
) -> Iterator[Entry]:
    while first < end:
        if brackets.texts[first] in (";", "}", ":") or (parent and brackets.text(first + 1) == ":"):
            first += 1  # With the second test, a label such as `public:`.
            continue
        reader = _Reader(document, brackets, parent, first)
        first = reader.read(end) + 1
        yield reader.entry


def _unnested(namespace: Entry) -> Entry:
    """Make `namespace a::b` one namespace inside another. Returns the innermost."""
    body = namespace.body or namespace.span
    namespace.name, *inner = (*namespace.qualifier, namespace.name)
    namespace.qualifier, namespace.names = (), {namespace.name} - {""}
    for name in inner:
        child = replace(namespace, parent=namespace, span=body, name=name, names={name}, children=[])
        namespace.children, namespace = [child], child
    return namespace


def closing_angle(brackets: Brackets, opener: int) -> int:
    """The `>` that closes a `<`, or NONE if that is a comparison."""
    depth, index, end = 0, opener, min(len(brackets.texts), opener + _LONGEST_ARGUMENTS)
    while index < end and (text := brackets.texts[index]) not in (";", ")", "}", "]"):
        if text != "<" or brackets.texts[index - 1].isidentifier():
            depth += _ANGLES.get(text, 0)
        if depth <= 0:
            return index if index > opener else NONE
        index = max(brackets.partners.get(index, index), index) + 1
    return NONE


class _Reader:
    """Reads one entry. Tokens are named by their index."""

    def __init__(self, document: Document, brackets: Brackets, parent: Entry | None, first: int) -> None:
        self.entry = Entry(document, parent, Span(brackets.starts[first], brackets.starts[first]))
        self._brackets, self._text, self._first = brackets, brackets.text, first
        self._key = self._name = self._colon = self._arrow = NONE
        self._angles: dict[int, int] = {}
        self._has_value = False

    def read(self, end: int) -> int:
        """Returns the entry's last token."""
        texts, entry, index = self._brackets.texts, self.entry, self._first
        while index < end and (text := texts[index]) != ";":
            if index > self._first and self._follows_macro(index):
                entry.kind, end = Kind.MACRO_CALL, index
                break
            if text == "{" and self._is_body(index):
                index = self._body(index, end)
                if entry.kind in (Kind.FUNCTION, Kind.NAMESPACE) or self._text(index + 1) in _STARTERS:
                    break
            elif text == ",":
                self._has_value = False
            elif not self._has_value:
                index = self._step(index, text)
            index = max(self._brackets.partners.get(index, index), index) + 1
        last = min(index, end - 1)
        entry.span = self._span(self._first, last)
        if entry.kind is Kind.DECLARATION and self._is_macro_call(last):
            entry.kind = Kind.MACRO_CALL
        elif entry.kind is Kind.DECLARATION and entry.parameters and texts[self._first] != "typedef":
            self._finish_function(last)
        if entry.kind is Kind.MACRO_CALL:
            entry.names.update(filter(str.isidentifier, texts[self._first : last + 1]))
        if entry.kind in (Kind.DECLARATION, Kind.MACRO_CALL):
            entry.name, entry.qualifier, entry.parameters = "", (), None
        return last

    def _span(self, first: int, last: int) -> Span:
        starts = self._brackets.starts
        return Span(starts[first], starts[last] + len(self._text(last)))

    def _is_macro_call(self, last: int) -> bool:
        """A name, perhaps with arguments, and no type: unless that is a constructor, it is a macro."""
        first, parent, last = self._first, self.entry.parent, last - (self._text(last) == ";")
        is_bare = last == first or (
            self._text(first + 1) == "(" and self._brackets.partners.get(first + 1) == last
        )
        return is_bare and self._text(first) not in (*_NOT_CALLED, parent and parent.name)

    def _follows_macro(self, index: int) -> bool:
        """All before this token is a macro that needs no semicolon."""
        text, brackets, first = self._text, self._brackets, self._first
        if text(index) in _STARTERS:
            is_bare = self._key == NONE and not self._has_value and not self.entry.templates
            return (
                is_bare and text(index - 1) not in _BEFORE_STARTERS and text(first) not in ("using", "friend")
            )
        if (
            brackets.partners.get(first + 1) != index - 1
            or text(first + 1) != "("
            or text(first) in _NOT_CALLED
        ):
            return False
        if text(index) in _AFTER_PARAMETERS or not (text(index).isidentifier() or text(index) == "~"):
            return False
        gives_type = text(index + 1) == "(" and text(brackets.partners.get(index + 1, NONE) + 1) == "{"
        return (
            not gives_type
            and "\n" in self.entry.document.code[brackets.starts[index - 1] : brackets.starts[index]]
        )

    def _step(self, index: int, text: str) -> int:
        """Take in a token that is not part of a value. Returns the last token that was used."""
        entry, is_open = self.entry, self._colon == self._arrow == NONE
        if text == "<" and (closer := closing_angle(self._brackets, index)) != NONE:
            self._angles[closer] = index
            if self._text(index - 1) == "template":
                entry.templates += (self._span(index - 1, closer),)
            return closer
        if text == "=":
            self._has_value = True
        elif text == ":" and self._colon == NONE:
            self._colon = index
        elif text == "->" and is_open and entry.parameters:
            self._arrow = index
        elif text in _KEYS and self._key == NONE and not entry.parameters:
            self._key = index
        elif text == "operator" and is_open:
            return self._operator(index)
        elif text == "(" and is_open:
            self._parentheses(index)
        elif self._text(index + 1) in _AFTER_DECLARED and text.isidentifier() and not entry.parameters:
            entry.names.add(text)
        return index

    def _operator(self, index: int) -> int:
        opener = index + 2
        while self._text(opener) not in ("(", ";", ""):
            opener += 1
        if self._text(opener) != "(":
            return opener - 1
        words = self._brackets.texts[index + 1 : opener]
        self._set_name(index, opener - 1)
        self.entry.name = "operator" + (" " + " ".join(words) if words[0].isidentifier() else "".join(words))
        self.entry.parameters = self._span(opener, self._brackets.partners.get(opener, opener))
        return opener

    def _parentheses(self, opener: int) -> None:
        text, entry = self._text, self.entry
        closer, name = self._brackets.partners.get(opener, opener), self._before_arguments(opener - 1)
        if text(name) in _NOT_CALLED or name == self._key + 1 != 0 or entry.body:
            return
        is_value = text(opener + 1)[:1] in '0123456789"-' and text(closer + 1) != "{"
        if text(opener + 1) in ("*", "&") or text(name) == ")":  # As in `(*f)(int)` and `NAME(f)(int)`.
            inside = self._brackets.texts[opener:closer] if text(name) != ")" else ()
            entry.names.update(filter(str.isidentifier, inside))
            entry.parameters = self._span(opener, closer) if entry.parameters and not inside else None
        elif text(name).isidentifier() and name >= self._first and not is_value:
            # Macros stand on both sides of a function's name, and only their capitals tell them from it.
            is_macro = text(name).isupper() or text(name).startswith("__")
            if not (entry.parameters and is_macro and not entry.name.isupper()):
                self._set_name(name, name)
                entry.parameters = self._span(opener, closer)

    def _before_arguments(self, index: int) -> int:
        return self._angles[index] - 1 if index in self._angles else index

    def _set_name(self, name: int, last: int) -> None:
        first, qualifier = name - (self._text(name - 1) == "~"), []
        self._name, self.entry.name = name, "".join(self._brackets.texts[first : name + 1])
        while self._text(first - 1) == "::" and self._text(self._before_arguments(first - 2)).isidentifier():
            first = self._before_arguments(first - 2)
            qualifier.append(self._text(first))
        self.entry.name_span, self.entry.qualifier = self._span(first, last), tuple(reversed(qualifier))

    def _is_body(self, brace: int) -> bool:
        before = self._text(brace - 1)
        if self._has_value or self.entry.body:
            return False
        if self.entry.parameters and self._key == NONE:
            return self._colon == NONE or before in (")", "}", "...")
        return self._key != NONE or before.startswith('"')

    def _body(self, brace: int, end: int) -> int:
        entry, brackets, text = self.entry, self._brackets, self._text
        closer = self._closer(brace, end)
        entry.body = self._span(brace, closer)
        head_end = self._colon if self._colon != NONE else brace
        if self._colon != NONE:
            entry.after_colon = self._span(self._colon, brace - 1)
        last = self._before_arguments(head_end - 1 - (text(head_end - 1) == "final"))
        ends_in_name = text(last).isidentifier() and text(last) not in _AFTER_PARAMETERS
        if entry.parameters and (self._key == NONE or self._arrow != NONE or not ends_in_name):
            self._finish_function(brace)
            return closer
        entry.key, entry.parameters, entry.name = text(self._key), None, ""
        if entry.key == "namespace" and not ends_in_name:  # Attributes follow its name.
            last = self._key + 1
        if text(last).isidentifier() and text(last) not in _KEYS and text(self._key - 1) != "inline":
            self._set_name(last, last)
        entry.names = {entry.name} - {""}
        entry.kind = {"enum": Kind.ENUM, "namespace": Kind.NAMESPACE, "": Kind.NAMESPACE}.get(
            entry.key, Kind.CLASS
        )
        if entry.kind is Kind.ENUM:
            entry.names.update(text(at) for at in range(brace + 1, closer) if text(at - 1) in ("{", ","))
        else:
            inner = _unnested(entry) if entry.kind is Kind.NAMESPACE else entry
            inner.children = list(_entries(entry.document, brackets, inner, brace + 1, closer))
        return closer

    def _closer(self, brace: int, end: int) -> int:
        """Where each branch of an `#if` opens the same brace, only the last has a partner."""
        brackets = self._brackets
        for index in range(brace, end):
            is_sibling = brackets.texts[index] == "{" and brackets.parents[index] == brackets.parents[brace]
            if is_sibling and index in brackets.partners:
                return brackets.partners[index]
        return end - 1

    def _finish_function(self, end: int) -> None:
        self.entry.kind, self.entry.names = Kind.FUNCTION, {self.entry.name}
        if self._arrow != NONE:
            stops = (at for at in range(self._arrow, end) if self._text(at) in ("=", "override", "requires"))
            self.entry.trailing_type = self._span(self._arrow + 1, next(stops, end) - 1)
