"""Parses `asm` statements into their text and operands."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document, memoized
from hipport.syntax.lexer import Token, tokenize
from hipport.syntax.regex import Regex

KEYWORDS = frozenset({"asm", "__asm", "__asm__"})
_OPENING = Regex(r"[\w\s]*+\(")
"""The qualifiers, which may be macros, and the bracket."""
_ONLY_WORDS = Regex(r"\s*(\w+)[\w\s]*")
_BRACKET = Regex(r"[()]")
_ESCAPE = Regex(r"\\\r?\n|\\(.)")
_COMMENT = Regex(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


class Operand(NamedTuple):
    constraint: str
    """As much of it as is written in quotes."""
    expression: Span
    is_output: bool
    constraint_macros: tuple[str, ...]

    @property
    def is_constant(self) -> bool:
        return self.constraint == "n"


class AsmStatement(NamedTuple):
    span: Span
    """From the keyword to the closing bracket."""
    template: tuple[Token, ...]
    text: str
    """The template's string literals, joined."""
    operands: tuple[Operand, ...]
    literal: bool
    """False if a macro supplies part of the template, so that `text` is incomplete."""
    has_plain_operands: bool
    """False if `operands` is incomplete, as when a macro supplies some."""

    @property
    def instructions(self) -> tuple[str, ...]:
        return instructions_in(self.text)


def asm_keywords(documents: Sequence[Document]) -> frozenset[str]:
    """The keywords, and the macros that stand for one, as after `#define ASM asm volatile`."""
    return KEYWORDS.union(*(_aliases(each) for each in documents if each.names_among(KEYWORDS)))


@memoized
def _aliases(document: Document) -> set[str]:
    found: set[str] = set()
    for macro in document.macros:
        words = _ONLY_WORDS.fullmatch(document.code, *macro.body)
        if words and not macro.parameters and (words[1] in KEYWORDS or words[1] in found):
            found.add(macro.name)
    return found


def asm_statements(document: Document, keywords: frozenset[str] = KEYWORDS) -> Iterator[AsmStatement]:
    for keyword in document.occurrences(keywords):
        opening = _opening(document, keyword)
        if opening and document.is_code(keyword.start) and (end := _closing(document.code, opening.end())):
            template, *lists = _sections(tokenize(document.code, opening.end(), end - 1))
            found = [
                _operand(document.text, tokens, is_output=position == 0)
                for position, section in enumerate(lists[:2])
                for tokens in _each_operand(section)
            ]
            yield AsmStatement(
                Span(keyword.start, end),
                tuple(template),
                _strings(document.text, template),
                tuple(filter(None, found)),
                literal=all(token.text[0] == '"' or token.text == "R" for token in template),
                has_plain_operands=all(found),
            )


def _opening(document: Document, keyword: Token) -> re.Match[str] | None:
    if not document.directive_at(keyword.start):
        return _OPENING.match(document.code, keyword.end)
    body = next((macro.body for macro in document.macros if macro.body.holds(keyword.start)), None)
    return _OPENING.match(document.code, keyword.end, body.end) if body else None


def _closing(code: str, start: int) -> int | None:
    depth = 1
    for bracket in _BRACKET.finditer(code, start):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.end()
    return None


def _sections(tokens: Sequence[Token]) -> list[list[Token]]:
    sections: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        if depth == 0 and token.text in (":", "::"):
            sections += [[] for _ in token.text]
        else:
            sections[-1].append(token)
    return sections


def _each_operand(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """Each ends with its closing bracket, since nvcc does not insist on a comma after that."""
    start = 0
    for at, depth in enumerate(accumulate((token.text == "(") - (token.text == ")") for token in tokens)):
        if not depth and (tokens[at].text in (")", ",") or at == len(tokens) - 1):
            if at > start or tokens[at].text != ",":
                yield tokens[start : at + 1]
            start = at + 1


def _operand(text: str, tokens: Sequence[Token], is_output: bool) -> Operand | None:
    """A constraint, and then an expression in brackets."""
    opening = next((at for at, token in enumerate(tokens) if token.text == "("), 0)
    if not opening or opening + 2 >= len(tokens) or tokens[0].text == "[":
        return None
    macros = tuple(token.text for token in tokens[:opening] if token.is_name)
    expression = Span(tokens[opening].end, tokens[-1].start)
    constraint = _strings(text, tokens[:opening])
    # A number would tie this operand to another's register.
    return None if constraint.isdigit() else Operand(constraint, expression, is_output, macros)


def _strings(text: str, tokens: Sequence[Token]) -> str:
    return "".join(string_value(text, token) for token in tokens if token.text[0] == '"')


def string_value(text: str, token: Token) -> str:
    inside = text[token.start + 1 : token.end - 1]
    if text[token.start - 1] == "R":
        return inside[inside.find("(") + 1 : inside.rfind(")")]
    return _ESCAPE.sub(lambda m: {"n": "\n", "t": "\t", "r": "\r", None: ""}.get(m[1], m[1]), inside)


def instructions_in(template: str) -> tuple[str, ...]:
    """A rough split that suits any assembly language."""
    pieces = _COMMENT.sub(" ", template).replace("%%", "%").split(";")
    return tuple(filter(None, (" ".join(piece.lstrip("{} \t\r\n").split()) for piece in pieces)))
