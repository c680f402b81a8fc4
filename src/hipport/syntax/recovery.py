"""Helps code to parse that did not at first, mostly because of macros."""

import re
from collections.abc import Iterator

from hipport.model import Span
from hipport.syntax.dialect import PARENTHESES, QUALIFIERS
from hipport.syntax.index import ATTRIBUTES
from hipport.syntax.lexer import names_in
from hipport.syntax.preprocessor.macro_table import MADE
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Form, Piece, Tree

_STATEMENT_WORDS = "if|for|while|switch|catch|else|do|return|case|goto|new|delete|throw|try"
_TYPE_WORDS = "void|bool|char|short|int|long|float|double|unsigned|signed|auto|struct|class|union|enum"
_OTHER_WORDS = "|".join(sorted(QUALIFIERS | ATTRIBUTES)) + (
    "|static|extern|inline|constexpr|const|volatile|virtual|friend|typedef|typename|using|template|register|asm"
)
_UNSEEN_MACRO = Regex(
    rf"""(?:^|(?<=[;{{}})]))\s*+
    (?!(?:{_STATEMENT_WORDS}|{_TYPE_WORDS}|{_OTHER_WORDS})\b) (?P<name>[A-Za-z_]\w*+)
    (?: (?P<arguments>\s*{PARENTHESES}) (?=\s*(?P<next>[{{}}\w])) (?!\s*(?:const|noexcept|override)\b)
      | (?=\s+(?:(?:{_STATEMENT_WORDS}|{_TYPE_WORDS})\b | (?!const\b)\w+\s+\w)) )""",
    re.VERBOSE,
)
_MACRO_ARGUMENTS = Regex(r"\b(?:[A-Z_][A-Z_0-9]++|va_arg)\s*\([^()<>;{}]*+")
_TYPE_ARGUMENT = Regex(rf"(?<=[(,])\s*+(?:const\s+)?(?:{_TYPE_WORDS})\b[\w\s*]*+(?=,|$)")
# The grammar needs more parentheses in `(a = 1, b)` and `decltype(a)(b)`, and a type in `f(T a = {})`.
_NEEDS_PARENTHESES = Regex(
    rf"(?:[=?:(,&|!;]\s*+\(([\w\s.>*\[\]-]++=(?:[^=;(),]|{PARENTHESES})++)(?=,))"
    rf"|[=(,]\s*(decltype\s*{PARENTHESES})(?=\s*\()"
)
_DEFAULT_LIST = Regex(r"=\s*(?=\{)")
_CALL_BEFORE_BLOCK = Regex(rf"[;{{}}]\s*+(?!(?:{_STATEMENT_WORDS})\b)(\w++)\s*+{PARENTHESES}\s*+\{{")


def has_loop_macro(tree: Tree) -> bool:
    """`FOR_EACH(i, n) { ... }` parses as a function's definition, as a local class's constructor does."""
    calls = _CALL_BEFORE_BLOCK.finditer(tree.code) if tree.form is Form.STATEMENTS else ()
    return any(not tree.node_in_code(*each.span(1)).inside("field_declaration_list") for each in calls)


def names_near_errors(tree: Tree) -> frozenset[str]:
    """Those in the statements that did not parse."""
    code, found = tree.code, []
    pending = [tree.root.raw]
    while pending:
        raw = pending.pop()
        if raw.is_error or raw.is_missing:
            found.append(code[code.rfind(";", 0, raw.start_byte) + 1 : code.find(";", raw.end_byte)])
        else:
            pending += (child for child in raw.children if child.has_error)
    return names_in(" ".join(found))


def patched(piece: Piece, form: Form) -> Iterator[Piece]:
    """Make room for macros from outside the project, which are known only by where they stand.

    One before a block is read as a loop's condition, one with arguments as a call, and others as nothing.
    """
    if piece.call:
        yield piece
        return
    text = _MACRO_ARGUMENTS.sub(
        lambda call: _TYPE_ARGUMENT.sub(lambda t: "_".rjust(len(t[0])), call[0]), piece.text
    )
    edits = [
        (each.end(), each.end(), "_") for each in _DEFAULT_LIST.finditer(text) if form is Form.PARAMETERS
    ]
    for each in _NEEDS_PARENTHESES.finditer(text):
        start, end = each.span(1 if each[1] else 2)
        edits += [(start, start, "("), (end, end, ")")]
    for use in _UNSEEN_MACRO.finditer(text):
        start, end = use.start("name"), use.end()
        if not use["arguments"] or form is not Form.STATEMENTS:
            edits.append((start, end, " "))
        else:
            edits += [(start, start, "while("), (end, end, ")")] if use["next"] == "{" else [(end, end, ";")]
    position = 0
    for start, end, made in sorted(edits):
        yield Piece(text[position:start], piece.start + position)
        yield Piece(made, MADE, Span(piece.start + start, piece.start + end))
        position = max(position, end)
    yield Piece(text[position:], piece.start + position)
