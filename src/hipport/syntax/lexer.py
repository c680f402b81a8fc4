"""Masks comments and literals, so that a regular expression over the result sees only code.

The masked text has the length of the original, so offsets carry over. Only the line ends that the
preprocessor honours stay in it: a "line" of masked text is a logical line.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_SPLICE = r"\\[ \t]*\r?\n"
_HIDDEN = re.compile(
    rf"""
      /(?:{_SPLICE})*/ (?:[^\\\n]+|{_SPLICE}|\\)*+
    | /(?:{_SPLICE})*\* .*? (?:\*(?:{_SPLICE})*/|\Z)
    | "(?:(?<=\bR")|(?<=\b[LuU]R")|(?<=\bu8R")) (?P<fence>[^\s()\\]{{0,16}}) \( .*? \) (?P=fence) "
    | "(?:[^"\\\n]+|{_SPLICE}|\\.)*+"
    | '(?:(?<!\w')|(?<=\b[LuU]')|(?<=\bu8')) (?:[^'\\\n]+|\\.)*+'
    | {_SPLICE}
    """,
    re.VERBOSE | re.DOTALL,
)
_SPLICE_IN_NAME = re.compile(r"\\\r?\n(?=\w)")
_REST_OF_NAME = re.compile(r"(?:\w|\\\r?\n(?=\w))*")
NAME = re.compile(r"(?<![\w$])[^\W\d][\w$]*")
_TOKEN = re.compile(
    r"""(?:[^\W\d]|\$)[\w$]* | \.?\d(?:[eEpP][+-]|[\w.]|'\w)* | "[ ]*" | '[ ]*'
    | :: | -> | \#\# | && | \|\| | <<=? | >>=? | \+\+ | -- | \.\.\. | [-+*/%&|^<>=!]= | \S""",
    re.VERBOSE,
)


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        return self.text[0].isalpha() or self.text[0] in "_$"


def mask(text: str) -> str:
    """Blank out comments, line splices and the insides of literals."""
    return _HIDDEN.sub(_blank, _join_spliced_names(text))


def _blank(match: re.Match[str]) -> str:
    hidden = match[0]
    if hidden[0] in "\"'":
        return hidden[0] + " " * (len(hidden) - 2) + hidden[0]
    return " " * len(hidden)


def _join_spliced_names(text: str) -> str:
    """Move a line splice from the middle of a name to its end."""
    pieces: list[str] = []
    position = 0
    for splice in _SPLICE_IN_NAME.finditer(text):
        start = splice.start()
        if start > position and (text[start - 1].isalnum() or text[start - 1] == "_"):
            rest = _REST_OF_NAME.match(text, start)
            assert rest
            pieces += [text[position:start], _SPLICE_IN_NAME.sub("", rest[0])]
            pieces += _SPLICE_IN_NAME.findall(rest[0])
            position = rest.end()
    return "".join([*pieces, text[position:]])


def tokenize(code: str, start: int = 0, end: int | None = None) -> list[Token]:
    """Split masked text into tokens. A literal's token holds its quotes around blanks."""
    matches = _TOKEN.finditer(code, start, len(code) if end is None else end)
    return [Token(match[0], *match.span()) for match in matches]


def spellings(text: str, code: str, start: int = 0, end: int | None = None) -> Iterator[str]:
    """The tokens of `text`, literals whole. `code` is its masked twin."""
    for match in _TOKEN.finditer(code, start, len(code) if end is None else end):
        token = match[0]
        yield text[match.start() : match.end()].replace("\r", "") if token[0] in "\"'" else token


def blank_out(code: str) -> str:
    """Blanks in place of everything but line ends."""
    return "\n".join(" " * len(line) for line in code.split("\n"))
