"""How many jobs may run side by side."""

import os

from hipport.model import HipportError


def most_jobs() -> int:
    wanted = os.environ.get("HIPPORT_JOBS")
    if wanted and not (wanted.isdecimal() and int(wanted)):
        raise HipportError(f"HIPPORT_JOBS is {wanted!r}; it must be a number, 1 or more")
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(wanted or cores or 1)
