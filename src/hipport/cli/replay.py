"""Answers `check` with what it printed last time, if nothing that it read has changed.

This runs before click and the engine are imported, which takes longer than all that is done here.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, NamedTuple, TextIO, cast

from hipport.model import HipportError
from hipport.project import cache
from hipport.project.watch import Inputs, start_watching

_TERMINAL_VARIABLES = ("TERM", "COLORTERM", "NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS")
Printed = list[tuple[bool, str]]
"""Each text, and whether it went to stderr."""


class _Run(NamedTuple):
    request: object
    inputs: Inputs
    printed: Printed
    exit_code: int


_inputs: Inputs | None = None


def replay_or_watch() -> None:
    """Ends the process if the last run still holds. Otherwise this run may be `recorded`."""
    global _inputs
    if not (cache.is_on() and sys.stdout and sys.stderr):
        return
    try:
        last: _Run | None = cache.load(_entry())
        still_holds = last and last.request == _request() and last.inputs.are_unchanged()
    except (HipportError, OSError):
        return  # The command itself will report it.
    if not (last and still_holds):
        _inputs = start_watching()
        return
    with suppress(BrokenPipeError):
        for is_error, text in last.printed:
            stream = sys.stderr if is_error else sys.stdout
            stream.write(text)
            stream.flush()
        sys.exit(last.exit_code)
    os._exit(1)  # As click ends when the reader has gone, without another try to flush.


@contextmanager
def recorded(exit_code: int) -> Iterator[None]:
    """What is printed inside must be all that the run prints."""
    if _inputs is None:
        yield
        return
    printed: Printed = []
    out, errors = (cast(TextIO, _Copier(each, printed)) for each in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(errors):
        yield
    if _inputs.are_known:
        cache.store(_entry(), _Run(_request(), _inputs, printed, exit_code))


def _entry() -> str:
    """A hook names other files in each commit, and must not leave an entry for each."""
    return f"check in {os.getcwd()} with {len(sys.argv)} words"  # noqa: PTH109


def _request() -> object:
    variables = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("HIPPORT_") or name in _TERMINAL_VARIABLES
    }
    return sys.argv[1:], variables, [(each.isatty(), each.encoding) for each in (sys.stdout, sys.stderr)]


class _Copier:
    def __init__(self, stream: TextIO, printed: Printed) -> None:
        self._stream, self._printed, self._is_error = stream, printed, stream is sys.stderr

    def write(self, text: str) -> int:
        self._printed.append((self._is_error, text))
        return self._stream.write(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
