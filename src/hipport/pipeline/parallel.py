"""Spreads a long job over the processor's cores.

Helpers are forks, so they start with all that this process knows. A process pool would add a fifth
to the time of a short run, and its workers outlive a parent that is killed.
"""

import gc
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, NoReturn, TypeVar

from hipport.model import HipportError, Progress

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_WORTH_A_PROCESS = 0.04
"""In seconds of work."""
_MOST_BATCHES = 256
"""A batch's ticket is one byte."""


def map_on_all_cores(
    function: Callable[[_Item], _Result], items: Sequence[_Item], progress: Progress | None = None
) -> list[_Result]:
    """`function` may run in another process: only what it returns comes back."""
    results: list[_Result] = []
    start, most = time.process_time(), most_processes()
    for done, item in enumerate(items):
        spent, left = time.process_time() - start, len(items) - done
        if done and spent >= _WORTH_A_PROCESS / 2:
            expected = spent / done * left
            if (processes := min(most, left, int(expected / _WORTH_A_PROCESS))) > 1:
                return results + _share(function, items, done, processes, progress)
        if progress:
            progress(done, len(items))
        results.append(function(item))
    return results


def most_processes() -> int:
    wanted = os.environ.get("HIPPORT_JOBS")
    if wanted and not (wanted.isdecimal() and int(wanted)):
        raise HipportError(f"HIPPORT_JOBS is {wanted!r}; it must be a number, 1 or more")
    # A fork has none of the other threads, and would wait for ever on a lock that one of them held.
    threading = sys.modules.get("threading")
    if not hasattr(os, "fork") or (threading and threading.active_count() > 1):
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(wanted or cores or 1)


def _share(
    function: Callable[[_Item], _Result],
    items: Sequence[_Item],
    first: int,
    processes: int,
    progress: Progress | None,
) -> list[_Result]:
    """Each process draws permits from one pipe until that is empty.

    This one works from the front, and the helpers take their tickets from the back: neighbouring items
    need the same headers, and only what this process has worked out lasts until the next job.
    """
    size = -((first - len(items)) // _MOST_BATCHES)
    starts = range(first, len(items), size)

    def work(ticket: int) -> list[_Result]:
        return [function(item) for item in items[starts[ticket] : starts[ticket] + size]]

    permits, from_the_back = _pipe_of(range(len(starts))), _pipe_of(reversed(range(len(starts))))
    tickets = (ticket for _, ticket in zip(_draw(permits), _draw(from_the_back), strict=False))
    batches: dict[int, list[_Result]] = {}
    helpers: dict[int, BinaryIO] = {}
    gc.freeze()  # Or the collector would touch, and so copy, all that a helper inherits.
    try:
        _start_helpers(helpers, processes - 1, tickets, work)
        for ticket, drawn in enumerate(_draw(permits)):
            if progress:
                progress(starts[drawn], len(items))
            batches[ticket] = work(ticket)
        for answers in helpers.values():
            batches.update(_received(answers))
    finally:
        gc.unfreeze()
        os.close(permits)
        os.close(from_the_back)
        for helper, answers in helpers.items():
            answers.close()
            with suppress(OSError):  # Our caller may have the system reap its children.
                if os.waitpid(helper, os.WNOHANG) == (0, 0):
                    os.kill(helper, signal.SIGKILL)
                    os.waitpid(helper, 0)
    # What a helper failed to deliver is done here, where an error can be raised.
    return [result for ticket in range(len(starts)) for result in batches.get(ticket) or work(ticket)]


def _start_helpers(
    helpers: dict[int, BinaryIO], count: int, tickets: Iterator[int], work: Callable[[int], object]
) -> None:
    parent = os.getpid()
    for _ in range(count):
        outlet, inlet = os.pipe()
        try:
            helper = os.fork()
        except OSError:
            os.close(outlet)
            os.close(inlet)
            return
        if not helper:
            _help(parent, tickets, work, inlet, [outlet, *(each.fileno() for each in helpers.values())])
        helpers[helper] = os.fdopen(outlet, "rb")
        os.close(inlet)


def _help(
    parent: int, tickets: Iterator[int], work: Callable[[int], object], inlet: int, unused: list[int]
) -> NoReturn:
    try:
        for descriptor in unused:
            os.close(descriptor)
        answers = []
        for ticket in tickets:
            if os.getppid() != parent:
                break
            answers.append(pickle.dumps((ticket, work(ticket)), pickle.HIGHEST_PROTOCOL))
        with os.fdopen(inlet, "wb") as stream:
            stream.writelines(answers)
    finally:
        os._exit(0)


def _pipe_of(tickets: Iterable[int]) -> int:
    outlet, inlet = os.pipe()
    os.write(inlet, bytes(tickets))
    os.close(inlet)
    return outlet


def _draw(pipe: int) -> Iterator[int]:
    while ticket := os.read(pipe, 1):
        yield ticket[0]


def _received(answers: BinaryIO) -> Iterator[tuple[int, list[_Result]]]:
    try:
        while True:
            yield pickle.load(answers)
    except (EOFError, pickle.UnpicklingError):
        return
