"""Runs whole processes, and measures them from outside."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, cast

_SAMPLE_SECONDS = 0.2


class Timing(NamedTuple):
    wall: float
    cpu: float
    """Of the process and all its children."""


def environment(scratch: Path) -> dict[str, str]:
    """Python keeps its bytecode, as it does once a package is installed, and caches stay in `scratch`."""
    dropped = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", "HIPPORT_NO_CACHE")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {"PYTHONPYCACHEPREFIX": f"{scratch}/bytecode", "HIPPORT_CACHE_DIR": f"{scratch}/cache"}


def timed(command: Sequence[str], folder: Path, scratch: Path) -> Timing:
    before, start = _cpu_of_children(), time.perf_counter()
    _finish(_start(command, folder, scratch), scratch)
    return Timing(time.perf_counter() - start, _cpu_of_children() - before)


def with_peak_megabytes(command: Sequence[str], folder: Path, scratch: Path) -> tuple[Timing, float]:
    """Also the most that the process and its children hold together, shared pages counted once."""
    before, start = _cpu_of_children(), time.perf_counter()
    process, peak = _start(command, folder, scratch), 0
    while process.poll() is None:
        peak = max(peak, _kilobytes(process.pid))
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SAMPLE_SECONDS)
    _finish(process, scratch)
    return Timing(time.perf_counter() - start, _cpu_of_children() - before), peak * 1024 / 1e6


def _start(command: Sequence[str], folder: Path, scratch: Path) -> subprocess.Popen[bytes]:
    with (scratch / "output").open("wb") as output:
        return subprocess.Popen(command, cwd=folder, env=environment(scratch), stdout=output, stderr=output)


def _finish(process: subprocess.Popen[bytes], scratch: Path) -> None:
    """A failed run must not pass for a quick one. Exit code 1 is how hipport says that findings remain."""
    code, output = process.wait(), (scratch / "output").read_text(errors="replace")
    expected = (0, 1) if "hipport" in cast(list[str], process.args) else (0,)
    if code not in expected or "Traceback (most recent call last)" in output or "internal-error" in output:
        sys.exit(f"{str(process.args)[:200]} failed with exit code {code}:\n{output[-2000:]}")


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _kilobytes(process: int) -> int:
    with suppress(OSError, IndexError):  # It may just have ended.
        own = int(Path(f"/proc/{process}/smaps_rollup").read_text().split("\nPss:")[1].split()[0])
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        return own + sum(_kilobytes(int(child)) for child in children)
    return 0
