"""A progress bar on stderr, for runs that turn out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from hipport.model import Progress

_QUIET_SECONDS = 0.5
_FRAME_SECONDS = 0.1


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Yields a function to call with (done, total). A pipe gets nothing, and a terminal keeps nothing."""
    started = drawn = time.monotonic()
    bar = None

    def advance(done: int, total: int) -> None:
        nonlocal bar, drawn
        if bar is None:
            if time.monotonic() - started < _QUIET_SECONDS or not sys.stderr.isatty():
                return
            # Imported here because it is slow to load, and most runs are over before it would show.
            from rich import console, progress

            bar = progress.Progress(
                progress.TextColumn(label, markup=False),
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeRemainingColumn(),
                console=console.Console(stderr=True),
                transient=True,
                auto_refresh=False,  # Its thread would keep a run from forking.
                redirect_stdout=False,
            )
            bar.add_task(label, completed=done, total=total)
            bar.start()
        if time.monotonic() - drawn >= _FRAME_SECONDS:
            bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)
            drawn = time.monotonic()

    try:
        yield advance
    finally:
        if bar is not None:
            bar.stop()
