"""Runs compilers side by side, and leaves none behind after a time limit or an interrupt."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from hipport.model import HipportError, Progress
from hipport.project.cores import most_jobs

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_running: set[subprocess.Popen[bytes]] = set()


class Finished(NamedTuple):
    code: int | None
    """None if it ran out of time."""
    messages: str


def call(
    command: Sequence[str], folder: Path, seconds: float | None, variables: Mapping[str, str] | None = None
) -> Finished:
    try:
        # In a session of its own, since a compiler driver does not pass a signal on to what it has started.
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, "LC_ALL": "C", **(variables or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise HipportError(f"cannot run {command[0]} in {folder}: {error.strerror}") from error
    _running.add(process)
    try:
        messages = process.communicate(timeout=seconds)[0]
        return Finished(process.returncode, messages.decode("utf-8", "surrogateescape"))
    except subprocess.TimeoutExpired:
        return Finished(None, "")
    finally:
        _end(process)
        _running.discard(process)
        with process:
            pass


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is None:
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)


def in_parallel(
    work: Callable[[_Item], _Result],
    items: Sequence[_Item],
    jobs: int | None,
    progress: Progress | None = None,
) -> list[_Result]:
    """`jobs` defaults to the number of cores."""
    with ThreadPoolExecutor(jobs or most_jobs()) as pool:
        futures = [pool.submit(work, item) for item in items]
        try:
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                if progress:
                    progress(done, len(futures))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for process in list(_running):
                _end(process)
            raise
    return [future.result() for future in futures]
