"""A file with the project's headers that it includes. Its parts are parsed when they are asked for."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from hipport.model import Edit, Span, apply_edits
from hipport.syntax.dialect import ATTRIBUTE, PARENTHESES, QUALIFIERS
from hipport.syntax.document import Document, memoized
from hipport.syntax.headers_in_sight import InSight
from hipport.syntax.index import ATTRIBUTES, Entry, Index, Kind, index_of
from hipport.syntax.lexer import NAME, names_in, split_tokens, tokenize
from hipport.syntax.preprocessor.macro_table import MADE, Definition, MacroTable, expand
from hipport.syntax.preprocessor.macros import Macro
from hipport.syntax.preprocessor.readings import Reading, reading_at
from hipport.syntax.recovery import has_loop_macro, names_near_errors, patched
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Form, Node, Piece, Tree

SPECIFIERS = QUALIFIERS | {
    "static",
    "extern",
    "inline",
    "constexpr",
    "const",
    "volatile",
    "virtual",
    "friend",
}
_DECORATIONS = SPECIFIERS | {"__restrict__", "__restrict", "__forceinline", "__inline", "noexcept"}
_ARGUMENTS = Regex(rf"\s*{PARENTHESES}")
_STRUCTURE = frozenset({";", "{", "}", "for", "while", "if", "else"})
_DEEPEST_EXPANSION = 8
_MACRO_FORMS = (Form.STATEMENTS, Form.EXPRESSION, Form.DECLARATIONS, Form.MEMBERS)


class Unit:
    def __init__(self, document: Document, included: Callable[[], Sequence[Document]] = tuple) -> None:
        self.document, self._included = document, included
        self.memo: dict[Any, Any] = {}
        self.gaps: dict[Span, str] = {}
        """The places in the file that a rule needed and that were not understood, each with the reason."""

    @cached_property
    def documents(self) -> list[Document]:
        return [self.document, *self._included()]

    @cached_property
    def in_sight(self) -> InSight:
        """The `documents`, for questions whose answers files with the same headers can share."""
        included = self._included()
        if isinstance(included, InSight):
            return InSight([self.document, *included.first], included.headers, included.last)
        return InSight([self.document, *included])

    def mentioning(self, names: frozenset[str]) -> list[Document]:
        """Those of `documents` that have one of the names."""
        return self.in_sight.mentioning(names)

    def names_among(self, names: frozenset[str]) -> frozenset[str]:
        return self.in_sight.names_among(names)

    @cached_property
    def macros(self) -> MacroTable:
        return MacroTable(self.in_sight)

    @cached_property
    def index(self) -> Index:
        return index_of(self.document)

    @memoized
    def holding(self, name: str) -> list[Document]:
        return self.mentioning(frozenset([name]))

    @memoized
    def entries(self, name: str) -> list[Entry]:
        """Those that may declare `name`, in any scope and any `#if` branch."""
        word = NAME.search(name)
        holders = self.holding(word[0] if word else name)
        if name.startswith("~"):  # Many headers use a class, and few need an index to find its destructor.
            holders = [each for each in holders if _has_destructor(each, name[1:])]
        return [entry for each in holders for entry in index_of(each).declaring(name)]

    def functions(self, name: str) -> list[Entry]:
        return [entry for entry in self.entries(name) if entry.kind is Kind.FUNCTION]

    @memoized
    def qualifiers(self, function: Entry) -> frozenset[str]:
        """Such as `__device__` and `static`, written out or through macros, in any `#if` branch."""
        return frozenset().union(*map(self.meaning, names_in(self.head_text(function))))

    def head_text(self, function: Entry, span: Span | None = None) -> str:
        """The code in its head, or in another span of its file, without directives."""
        return _read(function.document, span or function.head, None)

    def meaning(self, word: str) -> frozenset[str]:
        """The qualifiers that a word in a function's head stands for."""
        words = self.macros.words(word) if word not in SPECIFIERS else frozenset([word])
        return words & SPECIFIERS if words.isdisjoint(";{") else frozenset()

    def body(self, function: Entry, reading: Reading | None = None, *, expanded: bool = False) -> Tree:
        """Its root is the function's `compound_statement`."""
        assert function.body
        return self.parse(
            function.body, Form.STATEMENTS, reading, document=function.document, expanded=expanded
        )

    def macro_body(self, macro: Macro, document: Document | None = None) -> Tree:
        """In the first form in which it parses."""
        trees = (self.parse(macro.body, form, document=document) for form in _MACRO_FORMS)
        return next((tree for tree in trees if tree.is_complete), None) or self.parse(
            macro.body, document=document
        )

    def declaration(self, entry: Entry, reading: Reading | None = None) -> Tree:
        """An entry that is no function. The members of a class are left out, being entries themselves."""
        form = Form.MEMBERS if entry.parent and entry.parent.kind is Kind.CLASS else Form.DECLARATIONS
        reading = reading or reading_at(entry.document, entry.span.start)
        body = entry.body if entry.kind in (Kind.CLASS, Kind.NAMESPACE) else None
        hole = body and Span(body.start + 1, body.end - 1)
        return self._parse(entry.document, entry.span, form, reading, entry.kind is Kind.MACRO_CALL, hole)

    def tree_at(self, offset: int) -> Tree | None:
        """The body, parameter list, declaration or macro body that holds `offset`."""
        document = self.document
        if document.directive_at(offset):
            macro = document.macro_at(offset)
            return macro and self.macro_body(macro)
        entry, reading = self.index.at(offset), reading_at(document, offset)
        if entry is None or entry.kind is not Kind.FUNCTION:
            return self.declaration(entry, reading) if entry else None
        parts = [(entry.body, Form.STATEMENTS), (entry.parameters, Form.PARAMETERS), (entry.head, Form.TYPE)]
        parts += [(entry.after_colon, Form.INITIALIZERS), (entry.trailing_type, Form.TYPE)]
        parts += [(span, Form.TEMPLATE_HEAD) for span in entry.templates]
        return next(
            (self.parse(span, form, reading) for span, form in parts if span and span.holds(offset)), None
        )

    def node_at(self, offset: int, end: int | None = None) -> Node | None:
        """The smallest node there. If its statement did not parse there is none, and `gaps` says so."""
        tree = self.tree_at(offset)
        node = tree.node_at(offset, end) if tree else None
        if tree and node and not tree.is_complete and _is_near_error(node):
            # A macro's body need not be whole C++, and no rule needs the types in a head.
            if not self.document.directive_at(offset) and self._holds_values(offset):
                self.gaps.setdefault(
                    Span(tree.span.start, tree.span.start + 1), "the code that starts here cannot be parsed"
                )
            return None
        return node

    def _holds_values(self, offset: int) -> bool:
        entry = self.index.at(offset)
        return bool(self.index.function_at(offset) or (entry and entry.kind is Kind.DECLARATION))

    def parse(
        self,
        span: Span,
        form: Form = Form.STATEMENTS,
        reading: Reading | None = None,
        *,
        document: Document | None = None,
        expanded: bool = False,
    ) -> Tree:
        """Unless all are `expanded`, macros stay as written where they can: not those for qualifiers."""
        document = document or self.document
        return self._parse(document, span, form, reading or reading_at(document, span.start), expanded, None)

    @memoized
    def _parse(
        self, document: Document, span: Span, form: Form, reading: Reading, expanded: bool, hole: Span | None
    ) -> Tree:
        code = _read(document, span, reading, hole)
        used = names_in(code) & self.macros.names

        def attempt(names: Iterable[str], is_last: bool = False) -> Tree:
            pieces = list(self._expanded(code, span.start, frozenset(names), reading))
            pieces = [part for piece in pieces for part in patched(piece, form)] if is_last else pieces
            return Tree(self, document, span, form, reading, pieces)

        first = attempt(used if expanded else filter(self._decorates, used))
        if first.is_complete and not has_loop_macro(first):
            return first
        near = used if expanded else names_near_errors(first)
        names = [
            each
            for each in used
            if each in near or self._decorates(each) or self.macros.words(each) & _STRUCTURE
        ]
        second = attempt(names)
        if second.is_complete and not has_loop_macro(second):
            return second
        return next((each for each in (attempt(names, is_last=True), second) if each.is_complete), first)

    def expansion(self, node: Node, definition: Definition | None = None) -> Tree:
        """What a macro's use, or a statement with one, expands to. Its names are looked up at `node`."""
        return self._expansion(node, definition)

    def expansions(self, node: Node) -> list[Node]:
        """What a macro's name or call stands for, by each definition. None does if one does not parse."""
        name = node.field_text("function") or node.text
        trees = [self._expansion(node, each) for each in self.definitions(name, node.tree.reading)]
        return [each.root for each in trees] if all(each.is_complete for each in trees) else []

    @memoized
    def _expansion(self, node: Node, definition: Definition | None) -> Tree:
        tree, span = node.tree, node.span

        def chosen(name: str) -> Definition | None:
            return (
                definition
                if definition and name == definition.macro.name
                else self._definition(name, tree.reading)
            )

        tokens = expand(tokenize(node.text), chosen) if tree.depth < _DEEPEST_EXPANSION else None
        pieces = [Piece(" ".join(token.text for token in tokens or ()) + " ", MADE, span)]
        is_type, is_statement = (
            node.type in ("type_identifier", "primitive_type"),
            node.type.endswith("statement"),
        )
        form = Form.TYPE if is_type else Form.STATEMENTS if is_statement else Form.EXPRESSION
        return Tree(self, tree.document, span, form, tree.reading, pieces, outer=node)

    def definitions(self, name: str, reading: Reading) -> list[Definition]:
        """Those of a macro that are possible in a reading."""
        return [d for d in self.macros.definitions(name) if reading.allows(d.document, d.macro.name_start)]

    @memoized
    def _definition(self, name: str, reading: Reading) -> Definition | None:
        """The one to expand. A value or a type that an `#if` chooses stays a name."""
        found = [] if name in _DECORATIONS or name in ATTRIBUTES else self.definitions(name, reading)
        if len({tuple(each.text.split()) for each in found}) > 1 and not found[0].takes_arguments:
            return max(found, key=lambda each: len(each.text.split())) if self._decorates(name) else None
        return found[0] if found else None

    @memoized
    def _decorates(self, name: str) -> bool:
        """The macro stands for qualifiers and attributes, or for nothing."""
        definitions = self.macros.definitions(name)
        if any(each.takes_arguments and not each.text.strip() for each in definitions):
            return False  # As for a disabled assertion, which reads well as a call.
        words = {word for each in definitions for word in split_tokens(ATTRIBUTE.sub("", each.text))[0]}
        inner = words & self.macros.names - _DECORATIONS
        return words - inner <= _DECORATIONS and all(
            name not in self.macros.words(word) and self._decorates(word) for word in inner
        )

    def _expanded(self, code: str, start: int, names: frozenset[str], reading: Reading) -> Iterator[Piece]:
        position = 0
        for use in re.finditer(rf"\b(?:{'|'.join(sorted(names))})\b", code) if names else ():
            if use.start() < position or not (definition := self._definition(use[0], reading)):
                continue
            arguments = _ARGUMENTS.match(code, use.end()) if definition.takes_arguments else use
            tokens = arguments and expand(
                tokenize(code, use.start(), arguments.end()), lambda name: self._definition(name, reading)
            )
            if arguments and tokens is not None:
                yield Piece(code[position : use.start()], start + position)
                position = arguments.end()
                call = Span(start + use.start(), start + position)
                yield Piece(" ", MADE, call)
                for token in tokens:
                    yield Piece(token.text + " ", MADE if token.start == MADE else start + token.start, call)
        yield Piece(code[position:], start + position)


@memoized
def _has_destructor(document: Document, name: str) -> bool:
    return "~" in document.code and any(
        document.before(each.start) in ("~", "") for each in document.occurrences([name])
    )


def _read(document: Document, span: Span, reading: Reading | None, hole: Span | None = None) -> str:
    """The code in `span`, with blanks for directives and for the branches that are not read."""
    hidden = [Span(each.start, each.end) for each in document.directives_in(span)]
    hidden += [branch.body for branch in reading.unread(document, span)] if hidden and reading else []
    blanks, position = [], span.start
    for start, end in sorted([*hidden, hole] if hole else hidden):
        start, end = max(start, position), min(end, span.end)
        if start < end:
            blanks.append(Edit(start, position := end, " " * (end - start)))
    return apply_edits(document.code, blanks, span)


def _is_near_error(node: Node) -> bool:
    around = [node, *node.ancestors()]
    statement = next(
        (each for each in around if each.type.endswith(("statement", "declaration"))), around[-1]
    )
    parts = [
        each for each in statement.all_children if each.holds(node) or not each.type.endswith("statement")
    ]
    return any(each.type == "ERROR" for each in around) or any(each.has_error for each in parts)
