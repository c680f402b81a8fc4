"""What each file includes, directly or not, worked out once for all files and kept as a bit set."""

import struct
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

_GROUP_SIZE = 64


class FileGroup(NamedTuple):
    """Some of the 64 files in one block of the numbering."""

    block: int
    members: int


class IncludeClosures:
    """A file is numbered after those that it includes, so that similar includes give the same groups."""

    def __init__(self, targets: Callable[[str], Iterable[str]]) -> None:
        self._targets = targets
        self._paths: list[str] = []
        self._numbers: dict[str, int] = {}
        self._reached: dict[str, int] = {}

    def groups(self, paths: Iterable[str], without: str | None = None) -> list[FileGroup]:
        """`paths`, and all that they include."""
        bits = reduce(or_, map(self._closure, paths), 0)
        if without in self._numbers:
            bits &= ~(1 << self._numbers[without])
        blocks = -(-bits.bit_length() // _GROUP_SIZE)
        words = struct.unpack(f"<{blocks}Q", bits.to_bytes(blocks * 8, "little"))
        return [FileGroup(block, members) for block, members in enumerate(words) if members]

    def paths(self, group: FileGroup) -> list[str]:
        block = self._paths[group.block * _GROUP_SIZE : (group.block + 1) * _GROUP_SIZE]
        return [path for place, path in enumerate(block) if group.members >> place & 1]

    def _closure(self, start: str) -> int:
        reached = self._reached
        new = [] if start in reached else self._included_first(start)
        for path in new:
            self._numbers[path], reached[path] = len(self._paths), 1 << len(self._paths)
            self._paths.append(path)
        # One round is enough unless headers include each other.
        while new:
            before = [reached[path] for path in new]
            for path in new:
                reached[path] = reduce(or_, map(reached.__getitem__, self._targets(path)), reached[path])
            new = [] if before == [reached[path] for path in new] else new[::-1]
        return reached[start]

    def _included_first(self, start: str) -> list[str]:
        """The files that `start` reaches and that have no number yet."""
        order, seen, stack = [], {start}, [(start, iter(sorted(self._targets(start))))]
        while stack:
            path, targets = stack[-1]
            target = next((each for each in targets if each not in seen and each not in self._reached), None)
            if target is None:
                order.append(path)
                stack.pop()
            else:
                seen.add(target)
                stack.append((target, iter(sorted(self._targets(target)))))
        return order
