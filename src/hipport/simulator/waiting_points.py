"""Finds the accesses before which a lane must wait for the rest of its wavefront.

Between two waits a lane runs alone, ahead of the others. They cannot tell, unless the stretch of code since
its last wait holds an access that conflicts with this one, on whichever branch.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

SHARED, GLOBAL = "shared", "global"
ANY_MEMORY = (SHARED, GLOBAL)


@dataclass
class WaitingPoints:
    """Is told of a function's blocks and accesses in wave order, and numbers the accesses."""

    _count: int = 0
    _waited_at: int = 0
    """Every path to this point has waited since the accesses with lower numbers."""
    _waited_by_end_of: dict[str, int] = field(default_factory=dict)
    _latest: dict[tuple[str, bool], int] = field(default_factory=dict)
    """For each memory, of its reads and of its writes."""
    _last_observable: int = -1
    _open_loops: list[int] = field(default_factory=list)

    def begin_block(self, predecessors: Iterable[str], heads_loop: bool) -> None:
        known = (self._waited_by_end_of.get(each, 0) for each in predecessors)
        self._waited_at = self._count if heads_loop else min(known, default=0)
        if heads_loop:
            self._open_loops.append(self._count)

    def end_block(self, label: str) -> None:
        self._waited_by_end_of[label] = self._waited_at

    def end_loop(self) -> bool:
        """Whether lanes could tell if one of them ran an iteration ahead."""
        start = self._open_loops.pop()
        # A lane that leaves has not seen the others' later iterations.
        self._latest |= {key: self._count for key, number in self._latest.items() if number >= start}
        self._count += 1
        return self._last_observable >= start

    def access(self, memories: Collection[str], writes: bool) -> bool:
        """Whether the lane must wait before it."""
        must_wait = any(
            number >= self._waited_at and memory in memories and (writes or wrote)
            for (memory, wrote), number in self._latest.items()
        )
        if must_wait:
            self._waited_at = self._count
        if must_wait or writes:
            self._last_observable = self._count
        self._latest |= {(memory, writes): self._count for memory in memories}
        self._count += 1
        return must_wait

    def call(self) -> None:
        """Or anything else that waits, and then may touch any memory or wait for another thread."""
        self._waited_at = self._count
        self.access(ANY_MEMORY, writes=True)

    def barrier(self) -> None:
        """A lane that goes round it must not get ahead of it."""
        self.call()
        self._waited_at = self._count

    def exchange(self) -> None:
        self._last_observable = self._count
        self._count += 1
