"""Gives this process's input to one program after another."""

import os
import select
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Thread

_CHUNK = 1 << 16


@dataclass(frozen=True)
class SharedInput:
    """It is read only while a program runs, since a pipe that nobody writes to may never end."""

    descriptor: int
    _chunks: list[bytes] = field(default_factory=list)

    @contextmanager
    def from_the_start(self) -> Iterator[int]:
        """A descriptor for a program to read."""
        (reading, writing), (ended, running) = os.pipe(), os.pipe()
        feeder = Thread(target=self._feed, args=(writing, ended), daemon=True)
        feeder.start()
        try:
            yield reading
        finally:
            os.close(reading)
            os.close(running)
            feeder.join()
            os.close(ended)

    def _feed(self, writing: int, ended: int) -> None:
        with suppress(OSError), open(writing, "wb") as pipe:
            pipe.writelines(self._chunks)
            pipe.flush()
            while ended not in select.select([self.descriptor, ended], [], [])[0]:
                if not (chunk := os.read(self.descriptor, _CHUNK)):
                    return
                self._chunks.append(chunk)
                pipe.write(chunk)
                pipe.flush()
