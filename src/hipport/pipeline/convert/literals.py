"""Reads the text that C and C++ string literals stand for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipport.syntax.document import Document
from hipport.syntax.regex import Regex

_ADJACENT = Regex(r'"[ ]*"(?:\s*(?:u8)?R?"[ ]*")*')
_CHARACTER = Regex(r"(?s)\\\r?\n|\\.|.")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "0": " ", "\n": ""}


class Literal(NamedTuple):
    text: str
    origins: list[int]
    """Where each character of `text` stands in the file."""


def string_literals(document: Document) -> Iterator[Literal]:
    """Adjacent ones are joined, as a compiler joins them."""
    for run in _ADJACENT.finditer(document.code):
        parts = re.compile('"[ ]*"').finditer(document.code, *run.span())
        characters = [each for part in parts for each in _characters(document.text, *part.span())]
        yield Literal("".join(value for value, _ in characters), [at for _, at in characters])


def _characters(text: str, start: int, end: int) -> Iterator[tuple[str, int]]:
    if text[start - 1 : start] == "R":
        fence = text.find("(", start, end) + 1 - start
        yield from ((text[at], at) for at in range(start + fence, end - fence))
        return
    for each in _CHARACTER.finditer(text, start + 1, end - 1):
        if value := _ESCAPED.get(each[0][-1], each[0][-1]) if len(each[0]) > 1 else each[0]:
            yield value, each.start()
