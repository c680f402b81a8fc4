"""Reads `#define`s."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.lexer import NAME
from hipport.syntax.preprocessor.directives import Directive
from hipport.syntax.regex import Regex

PASTED_ARGUMENT = r"(\w*)"
_JOINER_SIGNS = ("CAT", "PASTE", "JOIN", "GLUE")
"""In the names of macros like `CONCAT(a, b)`, which another file or library may define."""
_HEAD = Regex(r"\s*(\w+)(?:\(([^)]*)\))?")
_PASTE = Regex(r"\b\w+(?:\s*##\s*\w+)+")


class Macro(NamedTuple):
    name: str
    name_start: int
    parameters: tuple[str, ...]
    body: Span


def find_macros(directives: Iterable[Directive]) -> Iterator[Macro]:
    for directive in directives:
        if directive.name == "define" and (head := _HEAD.match(directive.body)):
            at = directive.body_start
            body = Span(at + head.end(), at + len(directive.body))
            yield Macro(head[1], at + head.start(1), tuple(NAME.findall(head[2] or "")), body)


def paste_patterns(code: str, macros: Sequence[Macro], names: Iterable[str]) -> Iterator[str]:
    """A regular expression for each name that is pasted together, with a group for each unknown piece."""
    for macro in macros:
        for paste in _PASTE.findall(code, *macro.body) if code.find("##", *macro.body) >= 0 else ():
            yield from _pattern(re.findall(r"\w+", paste), macro.parameters)
    joiners = {macro.name for macro in macros if _only_joins(code, macro)}
    capitals = " ".join(filter(str.isupper, names))
    for sign in (*(each for each in _JOINER_SIGNS if each in capitals), *joiners):
        for call in re.finditer(rf"{sign}\w*+\s*\(([\w\s,]++)\)", code):
            pieces = re.findall(r"\w+", call[1])
            index = bisect_right(macros, call.start(), key=lambda each: each.name_start)
            around = macros[max(0, index - 1) : index]
            parameters = [
                name for each in around if each.body.holds(call.start()) for name in each.parameters
            ]
            if len(pieces) > 1:  # A piece in capitals may be a macro, which a joiner expands first.
                yield from _pattern(pieces, [*parameters, *filter(str.isupper, pieces)])


def _only_joins(code: str, macro: Macro) -> bool:
    return len(macro.parameters) > 1 and "".join(code[slice(*macro.body)].split()) == "##".join(
        macro.parameters
    )


def _pattern(pieces: Sequence[str], unknown: Sequence[str]) -> Iterator[str]:
    if any(piece not in unknown for piece in pieces):
        yield "".join(PASTED_ARGUMENT if piece in unknown else piece for piece in pieces)
