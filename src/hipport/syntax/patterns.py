"""Matches C++ patterns with `$X` and `$$$XS` placeholders against a lazily parsed tree."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document
from hipport.syntax.lexer import NAME, Token, blank_out, mask
from hipport.syntax.regex import Regex

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

PLACEHOLDER = Regex(r"\$(?:\$\$)?[A-Z](?:_?[A-Z0-9])*")
_CUDA_SYNTAX = Regex(
    r"\b__(?:host|device|global|shared|constant|managed|forceinline|noinline|restrict|grid_constant)__\b"
    r"|\b__(?:launch_bounds|align)__\s*\([^()]*\)|<<<[^;]*?>>>"
)
_BEFORE_BODY, _AFTER_BODY = "void f() {", ";}"


class Match(NamedTuple):
    span: Span
    captures: dict[str, Span]
    anchor: Token


@cache
def anchor_of(pattern: str) -> str:
    """The name by which a pattern is looked up: its longest. Empty if it has none."""
    return max(NAME.findall(mask(PLACEHOLDER.sub(" ", pattern))), key=len, default="")


def is_valid(pattern: str) -> bool:
    return _pattern_node(pattern) is not None


def find_matches(document: Document, pattern: str) -> Iterator[Match]:
    """Climb from each use of the pattern's anchor, so that the depth of the tree does not matter."""
    for token in document.occurrences([anchor_of(pattern)]):
        wanted = _pattern_node(pattern)
        if wanted is None or not document.is_code(token.start):
            continue
        root, shift = _tree_around(document, token.start)
        node = root.descendant_for_byte_range(token.start - shift, token.end - shift)
        for _ in range(wanted.descendant_count):
            if node is None:
                break
            captures: dict[str, Span] = {}
            if not node.has_error and _Matcher(document, shift, captures).node(wanted, node):
                yield Match(Span(node.start_byte + shift, node.end_byte + shift), captures, token)
                break
            node = node.parent


@cache
def _parser() -> "Parser":
    # Imported here because most runs never need a tree.
    import tree_sitter
    import tree_sitter_cpp

    return tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))


def _parse(code: str) -> "Node":
    """Parse masked text. One character stays one byte, and CUDA's additions to C++ become blanks."""
    plain = _CUDA_SYNTAX.sub(lambda match: blank_out(match[0]), code)
    return _parser().parse(re.sub(r"[^\x00-\x7f]", "_", plain).encode()).root_node


@cache
def _pattern_node(pattern: str) -> "Node | None":
    root = _parse(_BEFORE_BODY + mask(pattern) + _AFTER_BODY)
    start = len(_BEFORE_BODY) + len(pattern) - len(pattern.lstrip())
    end = len(_BEFORE_BODY) + len(pattern.rstrip())
    node = root.descendant_for_byte_range(start, end)
    return None if root.has_error or not node or node.byte_range != (start, end) else node


@lru_cache(maxsize=1)
def _file_tree(document: Document) -> "Node":
    return _parse(document.code)


def _tree_around(document: Document, offset: int) -> tuple["Node", int]:
    """A tree, and what to add to its offsets. A macro's body is parsed as that of a function."""
    if document.directive_at(offset):
        for macro in document.macros:
            if macro.body.holds(offset):
                body = document.code[macro.body.start : macro.body.end]
                return _parse(_BEFORE_BODY + body + _AFTER_BODY), macro.body.start - len(_BEFORE_BODY)
    return _file_tree(document), 0


def _spelling(node: "Node") -> str:
    return (node.text or b"").decode()


class _Matcher(NamedTuple):
    document: Document
    shift: int
    captures: dict[str, Span]

    def node(self, wanted: "Node", found: "Node") -> bool:
        if PLACEHOLDER.fullmatch(_spelling(wanted)):
            return found.is_named and self.capture(_spelling(wanted), found.start_byte, found.end_byte)
        if not wanted.children:
            return _spelling(wanted) == _spelling(found)
        return wanted.type == found.type and self.sequence(wanted.children, found.children)

    def sequence(self, wanted: Sequence["Node"], found: Sequence["Node"]) -> bool:
        if not wanted:
            return not found
        name = _spelling(wanted[0])
        if not (name.startswith("$$$") and PLACEHOLDER.fullmatch(name)):
            return bool(found) and self.node(wanted[0], found[0]) and self.sequence(wanted[1:], found[1:])
        earlier = dict(self.captures)
        for count in range(len(found) + 1):
            span = (found[0].start_byte, found[count - 1].end_byte) if count else (-self.shift, -self.shift)
            if self.capture(name, *span) and self.sequence(wanted[1:], found[count:]):
                return True
            self.captures.clear()
            self.captures.update(earlier)
        return False

    def capture(self, name: str, start: int, end: int) -> bool:
        """A placeholder that appears twice must cover the same text both times."""
        span = Span(start + self.shift, end + self.shift)
        earlier = self.captures.setdefault(name, span)
        return self.document.text[slice(*earlier)].split() == self.document.text[slice(*span)].split()
