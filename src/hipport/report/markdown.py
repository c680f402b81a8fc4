"""Puts any text into GitHub's or GitLab's Markdown so that it stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from hipport.report.text import listed, printable

_T = TypeVar("_T")
_LONGEST_CODE, _LONGEST_PROSE, _LONGEST_COMMAND = 200, 1000, 1500
_WORD = re.compile(r"(?:`[^`]*`|\S)+")
_WITH_PUNCTUATION = re.compile(r"""([("]*)(.*?)((?:'s)?[.,;:)"?]*)""")
# Not a mention, a reference to an issue, a link or an emoji, of which a backslash stops none.
_HARMLESS = re.compile(r"(?!(?i:gh)-\d)(?:[^\W_]|['/,-]|(?<=\d)\.(?=\d)|(?<=[Cc+])\+)*")


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest // 2]}...{text[-longest // 2 :]}"


def code(text: str) -> str:
    """Inline. It is not for a table, in which a `|` would end it."""
    text = printable(_cut(text, _LONGEST_CODE)) or " "
    fence, gap = _fence(text, 1), " " * (text[0] in "` " or text[-1] in "` ")
    return f"{fence}{gap}{text}{gap}{fence}"


def prose(text: str) -> str:
    """Sentences, whose names may be in backticks. Any word that could be markup becomes code too.

    It must not start a line, where a number or a dash would start a list.
    """
    return " ".join(map(_as_word, _WORD.findall(_cut(" ".join(text.split()), _LONGEST_PROSE))))


def _as_word(word: str) -> str:
    match = _WITH_PUNCTUATION.fullmatch(word)
    assert match
    before, core, after = match.groups()
    if core.count("(") > core.count(")") and after.startswith(")"):
        core, after = core + ")", after[1:]
    if not _HARMLESS.fullmatch(core):
        core = code(core[1:-1] if re.fullmatch("`[^`]+`", core) else core)
    return before + core + after


def shell_block(commands: Iterable[str]) -> list[str]:
    lines = [printable(_cut(each, _LONGEST_COMMAND)) for each in commands]
    fence = _fence("\n".join(lines), 3)
    return [f"{fence}sh", *lines, fence]


def names(texts: Sequence[str], most: int) -> str:
    """As in "`a`, `b` and 3 more"."""
    shown = [code(each) for each in texts[:most]]
    return listed([*shown, f"{len(texts) - most} more"] if texts[most:] else shown)


def bullets(items: Sequence[_T], render: Callable[[_T], str], most: int, indent: str = "") -> Iterator[str]:
    yield from (f"{indent}- {render(each)}" for each in items[:most])
    if items[most:]:
        yield f"{indent}- ... and {len(items) - most} more."
