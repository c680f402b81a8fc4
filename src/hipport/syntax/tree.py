"""Parses a part of a file with tree-sitter-cpp, and carries the offsets over to the document."""

from bisect import bisect_right
from collections.abc import Collection, Iterator
from enum import Enum
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from hipport.model import Span
from hipport.syntax.dialect import as_plain_cpp
from hipport.syntax.document import Document, memoized
from hipport.syntax.lexer import NAME
from hipport.syntax.preprocessor.directives import Branch
from hipport.syntax.preprocessor.readings import Reading

if TYPE_CHECKING:
    import tree_sitter

    from hipport.syntax.unit import Unit


class Form(Enum):
    """What a span holds, as the text that must stand around it for it to parse."""

    STATEMENTS = ("void f(){", ";}")
    EXPRESSION = ("auto v=", ";")
    DECLARATIONS = ("", ";")
    MEMBERS = ("struct S{", ";};")
    TYPE = ("", " v;")
    PARAMETERS = ("void f", ";")
    TEMPLATE_HEAD = ("", " void f();")
    BASES = ("struct S", "{};")
    INITIALIZERS = ("S::S()", "{}")


class Piece(NamedTuple):
    """A stretch of the parsed text."""

    text: str
    start: int
    """Where the document has it. Negative if a macro's body has it instead."""
    call: Span | None = None
    """The macro call that it comes from, as an argument or otherwise."""


class Tree:
    def __init__(
        self,
        unit: "Unit",
        document: Document,
        span: Span,
        form: Form,
        reading: Reading,
        pieces: list[Piece],
        outer: "Node | None" = None,
    ) -> None:
        self.unit, self.document, self.span, self.form, self.reading = unit, document, span, form, reading
        self.outer = outer
        """For the expansion of a macro, the place where it is used."""
        self.depth: int = outer.tree.depth + 1 if outer else 0
        self.memo: dict[Any, Any] = {}
        before, after = form.value
        self._pieces, self._starts = pieces, [len(before)]
        for piece in pieces:
            self._starts.append(self._starts[-1] + len(piece.text))
        self.code = "".join([before, *(piece.text for piece in pieces), after])
        """The masked text that was parsed."""
        self._top = parse_text(self.code)
        self._nodes: dict[tree_sitter.Node, Node] = {}

    def node(self, raw: "tree_sitter.Node") -> "Node":
        """One for each of tree-sitter's, so that they compare quickly and remember their neighbours."""
        return self._nodes.get(raw) or self._nodes.setdefault(raw, Node(raw, self))

    @property
    def is_complete(self) -> bool:
        """All of it parsed. Otherwise there are `ERROR` nodes, and the nodes near them may be wrong."""
        return not self._top.has_error

    @property
    def root(self) -> "Node":
        """The smallest node that holds the whole span. For a type, that is a declaration of that type."""
        if self.form is Form.TYPE and self._top.named_child_count:
            return self.statements[0]
        inside = self.code[self._starts[0] : self._starts[-1]]
        start, end = self._starts[-1] - len(inside.lstrip()), self._starts[0] + len(inside.rstrip())
        return self.node_in_code(min(start, end), end)

    @property
    def statements(self) -> list["Node"]:
        """The statements, declarations or members that stand directly in the span."""
        holder = self.node(self._top)
        if self.form in (Form.STATEMENTS, Form.MEMBERS):
            holder = next(iter(holder.children), holder).field("body") or holder
        return holder.children

    @cached_property
    def alternatives(self) -> list[Branch]:
        """The `#if` branches in the span that were not read, though the build may take them."""
        unread = [] if self.outer else self.reading.unread(self.document, self.span)
        return [each for each in unread if self.reading.allows(self.document, each.body.start)]

    def node_at(self, offset: int, end: int | None = None) -> "Node | None":
        """The smallest named node that holds a place in the document. None if no token there was parsed."""
        for piece, start in zip(self._pieces, self._starts, strict=False):
            if piece.start >= 0 and 0 <= (shift := offset - piece.start) < len(piece.text):
                first, length = start + shift, (end or offset + 1) - offset
                raw = self._top.named_descendant_for_byte_range(first, first + length)
                return self.node(raw) if raw and not piece.text[shift].isspace() else None
        return None

    def node_in_code(self, start: int, end: int) -> "Node":
        """Like `node_at`, for a range of `code`."""
        return self.node(self._top.named_descendant_for_byte_range(start, end) or self._top)

    @memoized
    def named(self, name: str) -> list["Node"]:
        """Each identifier or keyword with this text, in source order."""
        found, start = [], self._starts[0] - 1
        while (start := self.code.find(name, start + 1)) >= 0:
            if (word := NAME.match(self.code, start)) and word[0] == name:
                found.append(self._top.descendant_for_byte_range(start, start + 1))
        nodes = (
            self.node(raw.parent if raw.parent and raw.type == "mutable" else raw) for raw in found if raw
        )
        return [each for each in nodes if each.text == name]

    def made_by(self, macro: str) -> list["Node"]:
        """For each expanded use of a macro, the node where that begins."""
        uses = {
            piece.call: start for piece, start in zip(self._pieces, self._starts, strict=False) if piece.call
        }
        own = (start for call, start in uses.items() if self.document.after(call.start) == macro)
        return [self.node(raw) for at in own if (raw := self._top.descendant_for_byte_range(at, at + 1))]

    def give_up(self, reason: str) -> None:
        """Have it reported that a rule did not understand this code. A header speaks for itself."""
        if self.document is self.unit.document:
            self.unit.gaps.setdefault(self.span, reason)

    def query(self, source: str) -> Iterator[dict[str, list["Node"]]]:
        """The captures of each match of a tree-sitter query. Far quicker than a walk."""
        import tree_sitter

        for _, captures in tree_sitter.QueryCursor(_query(source)).matches(self._top):
            yield {name: [self.node(raw) for raw in nodes] for name, nodes in captures.items()}

    def place(self, start: int, end: int) -> tuple[Span, bool]:
        """Where the document has a range of `code`, and whether that is written there, not by a macro."""
        start, end = (min(max(at, self._starts[0]), self._starts[-1]) for at in (start, end))
        i, j = (
            min(bisect_right(self._starts, at), len(self._pieces)) - 1 for at in (start, max(start, end - 1))
        )
        first, last = self._pieces[i], self._pieces[j]
        span = Span(first.start + start - self._starts[i], last.start + end - self._starts[j])
        if not first.call and not last.call:
            return span, True
        written = self.document.code[slice(*span)] if min(first.start, last.start) >= 0 else ""
        if written and "".join(written.split()) == "".join(self.code[start:end].split()):
            return span, True
        return Span((first.call or span).start, (last.call or span).end), False


class Node:
    """A node of tree-sitter-cpp's grammar. Two are equal if they are the same node of the same tree."""

    __slots__ = ("_children", "_parent", "end", "memo", "raw", "start", "tree", "type")

    def __init__(self, raw: "tree_sitter.Node", tree: Tree) -> None:
        self.raw, self.tree, self.type = raw, tree, raw.type
        self.start, self.end = raw.byte_range
        """In the tree's `code`."""
        self.memo = tree.memo
        self._parent: Node | None = None
        self._children: list[Node] | None = None

    def __repr__(self) -> str:
        return f"<{self.type} {self.text[:40]!r}>"

    @property
    def text(self) -> str:
        """As it was parsed: with blanks for comments and the insides of literals."""
        start, end = self._range if self.type == "type_qualifier" else (self.start, self.end)
        return self.tree.code[start:end]

    @property
    def _range(self) -> tuple[int, int]:
        start, end = self.start, self.end
        if self.type == "type_qualifier" and (word := NAME.match(self.tree.code, start)):
            return word.span()  # What stands in for a CUDA keyword is shorter than that.
        return start, end

    @property
    def span(self) -> Span:
        """In the document. What a macro made has the span of the macro's call."""
        return self.tree.place(*self._range)[0]

    @property
    def is_written(self) -> bool:
        """Its span holds this node and no more, so that it can be edited."""
        return self.tree.place(*self._range)[1]

    @property
    def has_error(self) -> bool:
        return self.raw.has_error

    @property
    def parent(self) -> "Node | None":
        if self._parent is None and (raw := self.raw.parent):
            self._parent = self.tree.node(raw)
        return self._parent

    @property
    def children(self) -> list["Node"]:
        """The named ones: no punctuation and no keywords."""
        if self._children is None:
            self._children = [self.tree.node(raw) for raw in self.raw.named_children]
            for each in self._children:
                each._parent = self
        return self._children.copy()

    @property
    def all_children(self) -> list["Node"]:
        return [self.tree.node(raw) for raw in self.raw.children]

    def field(self, name: str) -> "Node | None":
        return (raw := self.raw.child_by_field_name(name)) and self.tree.node(raw)

    def fields(self, name: str) -> list["Node"]:
        return [self.tree.node(raw) for raw in self.raw.children_by_field_name(name)]

    def field_text(self, name: str) -> str:
        return node.text if (node := self.field(name)) else ""

    def ancestors(self) -> Iterator["Node"]:
        """Innermost first."""
        node: Node | None = self
        while node and (node := node.parent):
            yield node

    def inside(self, *types: str) -> "Node | None":
        """The innermost ancestor of one of these types."""
        return next((node for node in self.ancestors() if node.type in types), None)

    def walk(self, types: Collection[str] = ()) -> Iterator["Node"]:
        """This node and the named nodes below it, in source order. With `types`, only those."""
        pending = [self.raw]
        while pending:
            raw = pending.pop()
            if not types or raw.type in types:
                yield self.tree.node(raw)
            pending += reversed(raw.named_children)

    def holds(self, other: "Node") -> bool:
        return self.start <= other.start and other.end <= self.end

    def precedes(self, other: "Node") -> bool:
        """Unlike spans, this also orders the nodes that one macro made."""
        return self.start < other.start

    @property
    def unwrapped(self) -> "Node":
        """Without the parentheses around it."""
        node = self
        while node.type == "parenthesized_expression" and node.raw.named_child_count == 1:
            node = node.children[0]
        return node

    @property
    def launch(self) -> "Launch | None":
        """`k<<<a, b>>>(c)` parses as `k(a, b)(c)`. This is for the outer call."""
        inner = self.field("function") if self.type == "call_expression" else None
        sizes, kernel = (inner.field("arguments"), inner.field("function")) if inner else (None, None)
        arguments = self.field("arguments")
        if kernel and arguments and sizes and sizes.text.startswith("<"):
            return Launch(kernel, sizes.children, arguments.children)
        return None


class Launch(NamedTuple):
    kernel: Node
    configuration: list[Node]
    arguments: list[Node]


@cache
def _language() -> "tree_sitter.Language":
    # Imported here because many runs never need a tree.
    import tree_sitter
    import tree_sitter_cpp

    return tree_sitter.Language(tree_sitter_cpp.language())


@cache
def _query(source: str) -> "tree_sitter.Query":
    import tree_sitter

    return tree_sitter.Query(_language(), source)


def query_problem(source: str) -> str:
    try:
        _query(source)
    except ValueError as error:
        return str(error)
    return ""


@lru_cache(maxsize=512)
def parse_text(code: str) -> "tree_sitter.Node":
    """Parse masked CUDA. The cache serves shared headers, and a converted file's second run."""
    import tree_sitter

    return tree_sitter.Parser(_language()).parse(as_plain_cpp(code)).root_node
