"""How one file is compiled."""

import re
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from hipport.model import HipportError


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


@dataclass(frozen=True)
class CompilerOptions:
    """What `run` and `verify` both take from the user."""

    hipcc: str | None = None
    flags: tuple[str, ...] = ()
    """Added to each compile. Paths in them are absolute."""
    database: Path | None = None
    jobs: int | None = None
    use_cache: bool = True


def checked_architecture(arch: str) -> str:
    if not re.fullmatch(r"gfx\d{2,3}[0-9a-f](:\w+[+-])*", arch):
        raise HipportError(f"{arch!r} is not an AMD GPU architecture, such as gfx90a, gfx942 or gfx1100")
    return arch
