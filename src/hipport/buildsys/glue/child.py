"""Runs a command so that, to its caller, with-rocm looks like the command itself."""

from __future__ import annotations

import os
import resource
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

_FROM_THE_KEYBOARD = (signal.SIGINT, signal.SIGQUIT)
_PASSED_ON = (*_FROM_THE_KEYBOARD, signal.SIGHUP, signal.SIGTERM, signal.SIGUSR1, signal.SIGUSR2)


def run_child(command: list[str], environment: dict[str, str]) -> int:
    """Returns its exit code, or minus the signal that ended it."""
    children: list[subprocess.Popen[bytes]] = []
    early: list[int] = []

    def pass_on(number: int, _: object) -> None:
        if not children:
            early.append(number)
        elif number not in _FROM_THE_KEYBOARD or not _is_in_foreground():  # There the child gets its own.
            children[0].send_signal(number)

    for number in _PASSED_ON:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, pass_on)
    # Open files stay open, since make's job server is among them.
    children.append(subprocess.Popen(command, env=environment, close_fds=False))
    for missed in early:
        children[0].send_signal(missed)
    return children[0].wait()


def _is_in_foreground() -> bool:
    with suppress(OSError), Path(os.ctermid()).open("rb", buffering=0) as terminal:
        return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    return False


def end_by_signal(number: int) -> int:
    """Returns a shell's code for it, should the signal not end this process."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(OSError):  # SIGKILL has no handler to reset.
        signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    return 128 + number
