"""Masks comments and literals, so that a regular expression over the result sees only code.

The masked text has the length of the original, so offsets carry over. Only the line ends that the
preprocessor honours stay in it: a "line" of masked text is a logical line.
"""

import re
from functools import partial
from itertools import accumulate
from operator import add, sub
from typing import NamedTuple

from hipport.syntax.regex import Regex

_SPLICE = r"\\[ \t]*\r?\n"
_ESCAPE = rf"\\(?:{_SPLICE})*+[^\n]"
_HIDDEN = Regex(
    rf"""
      /(?:{_SPLICE})*/ (?:[^\n]*+(?<![\\ \t\r]) | (?:[^\\\n]+|{_SPLICE}|\\)*+)
    | /(?:{_SPLICE})*\* (?:[^*]++|\*(?!(?:{_SPLICE})*/))*+ (?:\*(?:{_SPLICE})*/)?
    | "(?:(?<=\bR")|(?<=\b[LuU]R")|(?<=\bu8R")) (?P<fence>[^\s()\\]{{0,16}}) \( .*? (?:\) (?P=fence) " | \Z)
    | "(?:[^"\\\n]+|{_SPLICE}|{_ESCAPE})*+"?
    | '(?:(?<!\w')|(?<=\b[LuU]')|(?<=\bu8')) (?:[^'\\\n]+|{_SPLICE}|{_ESCAPE})*+'?
    | {_SPLICE}
    """,
    re.VERBOSE | re.DOTALL,
)
_SPLICE_IN_NAME = Regex(r"\\(?<!\n\\)\r?\n(?:\\\r?\n)*+(?=\w)")
_REST_OF_NAME = Regex(r"(?:\w|(?:\\\r?\n)++(?=\w))*")
NAME = Regex(r"(?<![\w$])[^\W\d][\w$]*")
# Taking the blanks along is far quicker than searching past them.
_BLANKS_AND_TOKEN = Regex(
    r"""\s*+ (?: [(),;] | [^\W\d][\w$]*+ | \$[\w$]*+ | \.?\d(?:[eEpP][+-]|[\w.]|'\w)*+ | "[ ]*+" | '[ ]*+'
    | :: | -> | \#\# | && | \|\| | <<=? | >>=? | \+\+ | -- | \.\.\. | [-+*/%&|^<>=!]= | \S )""",
    re.VERBOSE,
)
_FIRST_LETTER = ord("A")
"""Digits and `$` sort before it."""
_ONLY_WORDS = bytes(
    byte if byte < 128 and (chr(byte).isalnum() or chr(byte) in "_$") else ord(" ") for byte in range(256)
)


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        return self.text[0].isalpha() or self.text[0] in "_$"


_TOKEN_FROM_TUPLE = partial(tuple.__new__, Token)
"""Several times as quick as calling the class."""


def mask(text: str) -> str:
    """Blank out comments, line splices and the insides of literals."""
    return _HIDDEN.sub(_blank, _join_spliced_names(text))


def _blank(match: re.Match[str]) -> str:
    hidden = match[0]
    if hidden[0] in "\"'":
        # As for a compiler, a literal that is never closed takes the rest of its line.
        closer = hidden[0] if hidden.endswith(hidden[0], 1) else ""
        return hidden[0].ljust(len(hidden) - len(closer)) + closer
    return " " * len(hidden)


def _join_spliced_names(text: str) -> str:
    """Move a line splice from the middle of a name to its end."""
    if "\\" not in text:
        return text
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


def names_in(code: str) -> frozenset[str]:
    """Each match of `NAME`, once."""
    if not code.isascii():
        return frozenset(NAME.findall(code))
    words = set(code.encode().translate(_ONLY_WORDS).split())
    return frozenset([word.decode() for word in words if word[0] >= _FIRST_LETTER])


def split_tokens(code: str, start: int = 0, end: int | None = None) -> tuple[list[str], list[int]]:
    """The tokens of masked text, and where each starts. A literal's token holds its quotes around blanks."""
    padded = _BLANKS_AND_TOKEN.findall(code[start:end].rstrip())
    texts = list(map(str.lstrip, padded))
    ends = accumulate(map(len, padded), initial=start)
    next(ends)
    return texts, list(map(sub, ends, map(len, texts)))


def tokenize(code: str, start: int = 0, end: int | None = None) -> list[Token]:
    texts, starts = split_tokens(code, start, end)
    return list(map(_TOKEN_FROM_TUPLE, zip(texts, starts, map(add, starts, map(len, texts)), strict=True)))


def spellings(text: str, code: str, start: int = 0, end: int | None = None) -> list[str]:
    """The tokens of `text`, literals whole. `code` is its masked twin."""
    return [
        text[at : at + len(token)].replace("\r", "") if token[0] in "\"'" else token
        for token, at in zip(*split_tokens(code, start, end), strict=True)
    ]


def blank_out(code: str) -> str:
    """Blanks in place of everything but line ends."""
    return "\n".join(" " * len(line) for line in code.split("\n"))
