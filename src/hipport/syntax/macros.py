"""Reads `#define`s."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.directives import Directive
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex

PASTED_ARGUMENT = r"(\w*)"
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


def paste_patterns(code: str, macros: Iterable[Macro]) -> Iterator[str]:
    """A regular expression for each name that a macro pastes together, with a group for each argument."""
    for macro in macros:
        for paste in _PASTE.findall(code, *macro.body) if code.find("##", *macro.body) >= 0 else ():
            pieces = re.findall(r"\w+", paste)
            if any(piece not in macro.parameters for piece in pieces):
                yield "".join(PASTED_ARGUMENT if piece in macro.parameters else piece for piece in pieces)
