"""Regular expressions that are compiled on first use, since a run on a few files needs few of them."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any

_Finder = Callable[..., re.Match[str] | None]


class Regex:
    """Once fetched, each method is the compiled pattern's own, so a call costs nothing extra."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self.flags = pattern, int(flags)

    def __reduce__(self) -> tuple[type["Regex"], tuple[str, int]]:
        return Regex, (self.pattern, self.flags)

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern, self.flags)

    @cached_property
    def match(self) -> _Finder:
        return self.compiled.match

    @cached_property
    def fullmatch(self) -> _Finder:
        return self.compiled.fullmatch

    @cached_property
    def search(self) -> _Finder:
        return self.compiled.search

    @cached_property
    def finditer(self) -> Callable[..., Iterator[re.Match[str]]]:
        return self.compiled.finditer

    @cached_property
    def findall(self) -> Callable[..., list[Any]]:
        return self.compiled.findall

    @cached_property
    def sub(self) -> Callable[[str | Callable[[re.Match[str]], str], str], str]:
        return self.compiled.sub
