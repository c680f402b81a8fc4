"""Finds hipcc and reads its complaints."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hipport.buildsys.glue.rocm import find_compiler
from hipport.model import HipportError
from hipport.toolchain.processes import call

_ERROR = re.compile(r"^(.+?):(\d+):(\d+): (?:fatal )?(error|note): (.*)$", re.MULTILINE)
_TIME_LIMIT_SECONDS = 600


class CompilerError(NamedTuple):
    file: Path
    line: int
    column: int
    """In bytes, from 1."""
    message: str
    notes: tuple["CompilerError", ...] = ()


def find_hipcc(needed_by: str = "--semantic", otherwise: str = "convert without --semantic") -> str:
    if found := find_compiler(path_first=True):
        return found
    raise HipportError(
        f"{needed_by} needs hipcc or amdclang++, and none is named by HIPCC, on PATH or under ROCM_PATH; "
        f"install ROCm's HIP compiler (no AMD GPU is needed), or {otherwise}"
    )


def errors_in(hipcc: str, folder: Path, file: str, flags: Sequence[str]) -> list[CompilerError]:
    """Check `file`, from within `folder`. Errors that show only in code generation are not found."""
    # Left to itself, hipcc stops after the first pass that fails.
    passes = ("--cuda-host-only", "--cuda-device-only")
    return list(
        dict.fromkeys(
            error for each in passes for error in _errors_of_pass(hipcc, folder, file, [each, *flags])
        )
    )


def _errors_of_pass(hipcc: str, folder: Path, file: str, flags: Sequence[str]) -> list[CompilerError]:
    checking = ["--offload-arch=gfx90a", "-fsyntax-only", "-w", "-ferror-limit=0", "-fno-caret-diagnostics"]
    code, messages = call([hipcc, *checking, *flags, "-x", "hip", file], folder, _TIME_LIMIT_SECONDS)
    if code is None:
        return [CompilerError(folder / file, 1, 1, f"hipcc took over {_TIME_LIMIT_SECONDS} seconds")]
    errors: list[CompilerError] = []
    for name, line, column, level, message in _ERROR.findall(messages):
        found = CompilerError(Path(os.path.realpath(folder / name)), int(line), int(column), message)
        if level == "error":
            errors.append(found)
        elif errors:
            errors[-1] = errors[-1]._replace(notes=(*errors[-1].notes, found))
    if code and not errors:
        raise HipportError(f"{hipcc} failed without naming a place: {messages.strip()[-300:]}")
    return errors
