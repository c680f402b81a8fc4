"""Matches paths against patterns as `.gitignore` has them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_WILDCARDS = re.compile(r"\[.*\]|\\.|[*?\s]")


class Patterns:
    """Only the patterns whose plain text occurs in a path are tried on it, and few do."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = [
            (max(_WILDCARDS.split(line.removeprefix("!")), key=len), line)
            for line in lines
            if line.strip() and not line.startswith("#")
        ]

    def match(self, path: str) -> bool | None:
        """False if a `!` pattern has the last word, and None if no pattern applies."""
        enclosed = f"/{path}/"
        candidates = tuple([line for plain, line in self._lines if plain in enclosed])
        return _spec(candidates).check_file(path).include if candidates else None


def check_patterns(lines: Iterable[str]) -> None:
    """Raises ValueError for a line that is no pattern."""
    try:
        _compiled(lines)
    except re.error as error:
        raise ValueError(f"not a pattern: {error}") from error


@cache
def _spec(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    valid = []
    for line in lines:
        with suppress(ValueError):  # Git skips a line that is no pattern.
            check_patterns([line])
            valid.append(line)
    return _compiled(valid)


def _compiled(lines: Iterable[str]) -> "GitIgnoreSpec":
    # Imported here because it is slow to load.
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(lines)
