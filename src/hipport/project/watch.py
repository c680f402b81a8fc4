"""Notes what a run reads from outside, so that a later run can tell whether any of it has changed.

Python reports each file that is opened and each folder that is listed, so no reader has to remember to.
Only a function that runs a program, or asks after a file in a folder that is not listed, must be `@watched`.
"""

import os
import stat
import sys
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, TypeVar

_Argument = TypeVar("_Argument", bound=Hashable)
_Answer = TypeVar("_Answer")
Stamp = tuple[int, ...]
_SETTLED_SECONDS = 0.05
"""Longer than one step of the clock by which a system dates its files."""
_SETTLED_WHOLE_SECONDS = 2
"""The same, on a file system that keeps no fractions of a second."""
_MISSING: Stamp = ()
_UNLISTED_FOLDER: Stamp = (0,)
_WRITING = os.O_WRONLY | os.O_RDWR


def settled_stamp(file: str) -> Stamp | None:
    """What any change to the file will alter: no program can set its time of last status change.

    None for a file so new that a change might leave that time as it is, and on Windows, which lacks it.
    """
    noted = _inputs.stamps.get(file) if _inputs else None
    return noted or _state(file, is_listed=True) or None


def _state(file: str, is_listed: bool) -> Stamp | None:
    try:
        status = os.stat(file)  # noqa: PTH116 - Path is slow.
    except (OSError, ValueError):
        return _MISSING
    if stat.S_ISDIR(status.st_mode) and not is_listed:
        return _UNLISTED_FOLDER
    changed, written = status.st_ctime_ns, status.st_mtime_ns
    wait = _SETTLED_SECONDS if changed % 1_000_000_000 else _SETTLED_WHOLE_SECONDS
    if sys.platform == "win32" or max(changed, written) > (time.time() - wait) * 1e9:
        return None
    return status.st_ino, status.st_size, written, changed


class Inputs:
    """Each file's stamp is taken before the file is read, so an edit during the run counts as a change."""

    def __init__(self) -> None:
        self.stamps: dict[str, Stamp | None] = {}
        self._answers: dict[tuple[Callable[[Any], object], Hashable], object] = {}
        self._is_pure = True

    @property
    def are_known(self) -> bool:
        """False if the run wrote a file, ran a program, or read a file that had only just been written."""
        return self._is_pure and None not in self.stamps.values()

    def are_unchanged(self) -> bool:
        stamps, answers = self.stamps.items(), self._answers.items()
        return all(_state(file, stamp != _UNLISTED_FOLDER) == stamp for file, stamp in stamps) and all(
            function(argument) == answer for (function, argument), answer in answers
        )

    def note_answer(self, function: Callable[[Any], object], argument: Hashable, answer: object) -> None:
        self._is_pure &= self._answers.setdefault((function, argument), answer) == answer

    def note_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "subprocess.Popen":
            self._is_pure = False
            return
        if isinstance(arguments[0], int):  # It is open already.
            return
        path = os.fsdecode(arguments[0] or ".")
        if event == "open" and ".pyc" not in path.rpartition("/")[2]:  # Python writes its bytecode.
            self._is_pure &= not arguments[2] & _WRITING
            self._note(path, is_listed=False)
        elif event != "open":
            self._note(path, is_listed=True)
        if event == "os.scandir":
            with suppress(OSError):
                for name in os.listdir(path):  # noqa: PTH208
                    self._note(f"{path}/{name}", is_listed=False)

    def _note(self, file: str, is_listed: bool) -> None:
        if self.stamps.get(file, _UNLISTED_FOLDER) == _UNLISTED_FOLDER:
            self.stamps[file] = _state(file, is_listed)


_EVENTS = frozenset({"open", "os.scandir", "os.listdir", "subprocess.Popen"})
_inputs: Inputs | None = None


def start_watching() -> Inputs:
    """Only for a process of our own, since Python cannot remove a hook."""
    global _inputs
    _inputs = Inputs()
    sys.addaudithook(_hear)
    return _inputs


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _EVENTS and (inputs := _inputs):
        with unwatched():
            inputs.note_event(event, arguments)


@contextmanager
def unwatched() -> Iterator[None]:
    global _inputs
    inputs, _inputs = _inputs, None
    try:
        yield
    finally:
        _inputs = inputs


def watched(function: Callable[[_Argument], _Answer]) -> Callable[[_Argument], _Answer]:
    """A later run calls it again, and compares the answers."""

    @wraps(function)
    def noted(argument: _Argument) -> _Answer:
        with unwatched():
            answer = function(argument)
        if _inputs:
            _inputs.note_answer(noted, argument, answer)
        return answer

    return noted


@watched
def followed(path: str) -> str:
    """Without links. A file that is opened by this name tells nothing of the links that led to it."""
    return os.path.realpath(path)
