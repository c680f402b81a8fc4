"""Reads what the simulated programs of one command have written through runtime/journal.cpp."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Journal(NamedTuple):
    kernel_names: frozenset[str]
    launches: int
    library_calls: int
    errors: list[str]
    warnings: list[str]

    @property
    def kernels(self) -> int:
        return len(self.kernel_names)


def read_journal(file: Path) -> Journal:
    texts: dict[str, Counter[str]] = defaultdict(Counter)
    with file.open(encoding="utf-8", errors="surrogateescape", newline="\n") as lines:
        for line in lines:
            kind, _, text = line.removesuffix("\n").partition(" ")
            texts[kind][text] += 1
    # A program names a kernel only at its first launch.
    kernels = texts["launch"].keys() - {""}
    return Journal(
        frozenset(kernels),
        texts["launch"].total(),
        texts["library"].total(),
        list(texts["error"]),
        _distinct(texts["warning"]),
    )


def _distinct(reports: Iterable[str]) -> list[str]:
    """Several programs may find one race, each between other threads."""
    first: dict[str, str] = {}
    for report in reports:
        first.setdefault(re.sub(r"thread \([\d,]+\)", "", report), report)
    return list(first.values())
