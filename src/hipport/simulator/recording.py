"""Keeps a copy of what child processes print, and still shows it as it comes."""

import os
import select
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread

_MOST_BYTES = 16 << 20


@contextmanager
def recording(descriptor: int, kept: bytearray, has_begun: Callable[[], bool]) -> Iterator[None]:
    """Adds to `kept` what is written to the descriptor once `has_begun` holds."""
    shown, (source, sink), (ended, end) = os.dup(descriptor), os.pipe(), os.pipe()

    def pass_on() -> None:
        # A process that is left running may hold the pipe open, so its end is not waited for.
        with (
            suppress(OSError),
            os.fdopen(source, "rb", 0) as pipe,
            os.fdopen(shown, "wb", closefd=False) as screen,
        ):
            while source in select.select([source, ended], [], [])[0] and (chunk := pipe.read(1 << 16)):
                if len(kept) < _MOST_BYTES and has_begun():
                    kept.extend(chunk)
                screen.write(chunk)
                screen.flush()

    reader = Thread(target=pass_on, daemon=True)
    reader.start()
    os.dup2(sink, descriptor)
    try:
        yield
    finally:
        os.dup2(shown, descriptor)
        os.close(sink)
        os.close(end)
        reader.join()
        os.close(ended)
        os.close(shown)
