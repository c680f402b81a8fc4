"""The order in which a wavefront passes a function's basic blocks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple


class Stop(NamedTuple):
    block: str
    ends_loop: bool = False
    """This is not the block itself, but the end of the loop that the block heads."""


def wave_order(successors: Mapping[str, Sequence[str]], entry: str) -> list[Stop]:
    """A topological order in which each loop is contiguous, and followed by its end."""
    return list(_ordered(successors, set(successors), entry))


def _ordered(successors: Mapping[str, Sequence[str]], blocks: set[str], head: str) -> Iterator[Stop]:
    """Without its edges back to `head`, a loop falls apart into blocks and inner loops."""

    def edges(block: str) -> list[str]:
        return [each for each in successors[block] if each in blocks and each != head]

    finished = _post_order(head, edges, set())
    predecessors: dict[str, list[str]] = {block: [] for block in finished}
    for block in finished:
        for each in edges(block):
            predecessors[each].append(block)
    placed: set[str] = set()
    for block in reversed(finished):
        if block in placed:
            continue
        component = _post_order(block, predecessors.__getitem__, placed)
        if len(component) > 1 or block in edges(block):
            yield from _ordered(successors, set(component), block)
            yield Stop(block, ends_loop=True)
        else:
            yield Stop(block)


def _post_order(start: str, edges: Callable[[str], Iterable[str]], seen: set[str]) -> list[str]:
    seen.add(start)
    finished, stack = [], [(start, iter(edges(start)))]
    while stack:
        following = next((each for each in stack[-1][1] if each not in seen), None)
        if following is None:
            finished.append(stack.pop()[0])
        else:
            seen.add(following)
            stack.append((following, iter(edges(following))))
    return finished
