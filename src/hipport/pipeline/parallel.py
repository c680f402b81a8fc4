"""Spreads a long job over the processor's cores."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from hipport.model import Progress
from hipport.project.cores import most_jobs

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_WORTH_A_PROCESS = {"fork": 0.06, "spawn": 1.0}
"""In seconds of work. A fork starts with all that this process knows, and a spawned one with nothing."""
_MOST_BATCHES = 256
_MOST_PROCESSES = 61
"""The limit of a pool on Windows."""
_worker_function: Callable[[Any], Any]


def map_on_all_cores(
    function: Callable[[_Item], _Result], items: Sequence[_Item], progress: Progress | None = None
) -> list[_Result]:
    """`function` may run in another process: it must pickle, and only what it returns comes back."""
    results: list[_Result] = []
    start, most, method = time.process_time(), min(most_jobs(), _MOST_PROCESSES), _start_method()
    for done, item in enumerate(items):
        spent, left = time.process_time() - start, len(items) - done
        if method and done and spent >= _WORTH_A_PROCESS[method] / 2:
            expected = spent / done * left
            if (processes := min(most, left, int(expected / _WORTH_A_PROCESS[method]))) > 1:
                return results + _share(function, items, done, method, processes, progress)
        if progress:
            progress(done, len(items))
        results.append(function(item))
    return results


def _start_method() -> str | None:
    multiprocessing = sys.modules.get("multiprocessing")
    if multiprocessing and multiprocessing.current_process().daemon:
        return None
    # A fork has none of the other threads, and would wait for ever on a lock that one of them held.
    if hasattr(os, "fork") and threading.active_count() == 1:
        return "fork"
    # A spawned process imports the main script again, and a caller's script may not expect that.
    main = sys.modules["__main__"]
    names = getattr(main.__spec__, "name", None), getattr(getattr(main, "run", None), "__module__", None)
    return "spawn" if "hipport.__main__" in names else None


def _share(
    function: Callable[[_Item], _Result],
    items: Sequence[_Item],
    first: int,
    method: str,
    processes: int,
    progress: Progress | None,
) -> list[_Result]:
    """The pool works from the back, and this process takes batches from the front until the two meet.

    Neighbouring items need the same headers, and only what this process works out lasts until the next job.
    """
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
    from multiprocessing import get_context

    size = -((first - len(items)) // _MOST_BATCHES)
    batches = [items[start : start + size] for start in range(first, len(items), size)]
    results: list[_Result] = []
    futures: list[Future[list[_Result]]] = []
    pool = None

    def busy() -> int:
        return sum(not each.done() for each in futures)

    gc.freeze()  # Or the collector would touch, and so copy, all that a fork inherits.
    try:
        # Where a sandbox allows no pool, or a worker is killed, this process does the rest.
        with suppress(OSError, NotImplementedError):
            pool = ProcessPoolExecutor(processes - 1, get_context(method), _start_worker, (function,))
        for number, batch in enumerate(batches):
            if progress:
                progress(first + size * min(number + len(futures), len(batches) - 1), len(items))
            with suppress(OSError, BrokenExecutor):
                while pool and len(futures) < len(batches) - number - 1 and busy() < 2 * processes:
                    futures.append(pool.submit(_work, batches[-1 - len(futures)]))
            from_the_back = len(batches) - 1 - number
            if from_the_back < len(futures) and not futures[from_the_back].exception():
                results += futures[from_the_back].result()
            else:
                results += map(function, batch)
    finally:
        if pool:
            pool.shutdown()
        gc.unfreeze()
    return results


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _worker_function
    _worker_function = function
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would outlive a parent that is killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(batch: Sequence[Any]) -> list[Any]:
    return [_worker_function(item) for item in batch]
