"""Parses `asm` statements into instructions and operands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document
from hipport.syntax.lexer import Token, tokenize
from hipport.syntax.regex import Regex

KEYWORDS = frozenset({"asm", "__asm", "__asm__"})
_OPENING = Regex(r"(?:\s*\b(?:volatile|__volatile|__volatile__|inline)\b)*\s*\(")
_BRACKET = Regex(r"[()]")
_ESCAPE = Regex(r"\\\r?\n|\\(.)")
_COMMENT = Regex(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


class Operand(NamedTuple):
    constraint: str
    expression: Span


class AsmStatement(NamedTuple):
    span: Span
    """From the keyword to the closing bracket."""
    instructions: tuple[str, ...]
    operands: tuple[Operand, ...]
    literal: bool
    """False if a macro supplies part of the text, so that `instructions` is incomplete."""


def asm_statements(document: Document) -> Iterator[AsmStatement]:
    for keyword in document.occurrences(KEYWORDS):
        opening = _OPENING.match(document.code, keyword.end)
        if opening and document.is_code(keyword.start) and (end := _closing(document.code, opening.end())):
            template, *operand_lists = _sections(tokenize(document.code, opening.end(), end - 1))
            operands = [
                operand for tokens in operand_lists[:2] for operand in _operands(document.text, tokens)
            ]
            strings = [_string(document.text, token) for token in template if token.text[0] == '"']
            literal = all(token.text[0] == '"' or token.text == "R" for token in template)
            yield AsmStatement(
                Span(keyword.start, end), _instructions("".join(strings)), tuple(operands), literal
            )


def _closing(code: str, start: int) -> int | None:
    depth = 1
    for bracket in _BRACKET.finditer(code, start):
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            return bracket.end()
    return None


def _sections(tokens: list[Token]) -> list[list[Token]]:
    sections: list[list[Token]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        if depth == 0 and token.text in (":", "::"):
            sections += [[] for _ in token.text]
        else:
            sections[-1].append(token)
    return sections


def _operands(text: str, tokens: list[Token]) -> Iterator[Operand]:
    depth, constraint, start = 0, "", 0
    for token in tokens:
        if token.text[0] == '"' and depth == 0:
            constraint = _string(text, token)
        elif token.text == "(":
            start = start if depth else token.end
            depth += 1
        elif token.text == ")" and not (depth := depth - 1):
            yield Operand(constraint, Span(start, token.start))


def _string(text: str, token: Token) -> str:
    inside = text[token.start + 1 : token.end - 1]
    if text[token.start - 1] == "R":
        return inside[inside.find("(") + 1 : inside.rfind(")")]
    return _ESCAPE.sub(lambda m: {"n": "\n", "t": " ", "r": " ", None: ""}.get(m[1], m[1]), inside)


def _instructions(template: str) -> tuple[str, ...]:
    instructions = []
    for piece in _COMMENT.sub(" ", template).replace("%%", "%").split(";"):
        piece = " ".join(piece.lstrip("{} \t\r\n").split())
        if piece:
            instructions.append(piece)
    return tuple(instructions)
