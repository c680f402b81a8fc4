"""The names of CUB, Thrust, libcu++ and cooperative groups that ROCm lacks, from a derived table."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from hipport.rules.builtin_folder import BUILTIN_FOLDER

TABLE = BUILTIN_FOLDER / "libraries/cccl-gaps.txt"
_LINTS = {
    "-": "cccl-name-missing",
    "6.4": "cccl-name-removed",
    "7.2": "cccl-name-needs-rocm7",
    "c++20": "cccl-name-needs-cxx20",
}


class Gaps(NamedTuple):
    lints: Mapping[str, str]
    """For each macro and qualified name, the id of the lint that reports it."""
    macros: frozenset[str]
    members: frozenset[str]
    """The last part of each qualified name."""
    namespaces: frozenset[str]
    """The first part of each."""


@cache
def library_gaps() -> Gaps:
    rows = (line.split() for line in TABLE.read_text("utf-8").splitlines() if not line.startswith("#"))
    lints = {name: _LINTS[state] for name, state in rows}
    qualified = [name.split("::") for name in lints if "::" in name]
    return Gaps(
        lints,
        macros=frozenset(name for name in lints if "::" not in name),
        members=frozenset(parts[-1] for parts in qualified),
        namespaces=frozenset(parts[0] for parts in qualified),
    )
