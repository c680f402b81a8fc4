"""How one file is compiled."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

_LINK_FLAG = re.compile(r"-[lL].+|-Wl,.+")
_FLAG_FOR_BOTH = re.compile(r"-fopenmp.*|-pthread|-stdlib=.+")


class Language(StrEnum):
    """As `-x` spells it."""

    HIP = "hip"
    CXX = "c++"
    C = "c"


@dataclass(frozen=True)
class Command:
    file: Path
    folder: Path
    """Where the compiler runs."""
    language: Language
    flags: tuple[str, ...]
    """For hipcc, with no architecture, action, input or output."""
    nvcc_flags: tuple[str, ...] = ()
    cuda_arch: str | None = None
    host_compiler: str | None = None
    """What the build runs on a host file, unless that is a GPU's compiler."""
    host_flags: tuple[str, ...] = ()

    @property
    def compile_flags(self) -> list[str]:
        return [flag for flag in self.flags if not _LINK_FLAG.fullmatch(flag)]

    @property
    def host_compile_flags(self) -> list[str]:
        return [flag for flag in self.host_flags if not _LINK_FLAG.fullmatch(flag)]

    @property
    def link_flags(self) -> list[str]:
        return [flag for flag in self.flags if _LINK_FLAG.fullmatch(flag) or _FLAG_FOR_BOTH.fullmatch(flag)]


@dataclass(frozen=True)
class CompilerOptions:
    """What `run` and `verify` both take from the user."""

    hipcc: str | None = None
    flags: tuple[str, ...] = ()
    """Added to each compile. Paths in them are absolute."""
    database: Path | None = None
    jobs: int | None = None
    use_cache: bool = True
