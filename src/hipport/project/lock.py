"""Makes runs that write to one project take turns."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_held: ContextVar[frozenset[Path]] = ContextVar("held", default=frozenset())


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """The lock is on the folder itself: it needs no file, and ends with the process however that ends.

    Where there are no such locks, a run still refuses to overwrite what another has changed.
    """
    with ExitStack() as stack:
        if sys.platform != "win32" and root not in _held.get():
            import fcntl

            with suppress(OSError):
                descriptor = os.open(root, os.O_RDONLY)
                stack.callback(os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        stack.callback(_held.reset, _held.set(_held.get() | {root}))
        yield
