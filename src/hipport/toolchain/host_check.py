"""Compiles one host file, with the compiler that the build would use where that can be done."""

import re
import shutil
from functools import cache
from pathlib import Path

from hipport.buildsys.glue.toolkit import MARKER, real_path
from hipport.toolchain.commands import Command
from hipport.toolchain.compiler_runs import SECONDS_TO_ANSWER, Compiler, Job, run_job
from hipport.toolchain.hip_check import HipResult, errors_of
from hipport.toolchain.processes import call

HOST_COMPILER = re.compile(
    r"(\w+-\w+-\w+-)?(cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(-[\d.]+)?|mpi(cc|cxx|c\+\+|CC)"
)
_ROCM_HEADER = re.compile(r"(hip|roc|rccl|thrust/|miopen|amd_|hsa/).*")
# Without optimisation, C's inline functions and C++'s constant members can be missing from a link.
_DEFAULT_LEVEL = "-O2"
_FIXED_FLAGS = ("-g0", "-fPIC", "-fno-lto", "-c")


def compile_for_host(
    hipcc: Compiler, command: Command, root: Path, use_cache: bool, seconds: float | None
) -> HipResult:
    """hipcc takes over where only it sees ROCm's headers, as it does under with-rocm."""

    def attempt(compiler: Compiler, flags: list[str]) -> HipResult:
        arguments = (_DEFAULT_LEVEL, *flags, *_FIXED_FLAGS, "-x", command.language.value, str(command.file))
        outcome = run_job(Job(compiler, arguments, command.folder, command.file), use_cache, seconds)
        return HipResult(
            *(errors_of(outcome, command), {}, [], outcome.timed_out, outcome.cached, outcome.headers),
            *(compiler, outcome.output or b""),
        )

    if own := _open_host_compiler(command.host_compiler, root):
        result = attempt(own, command.host_compile_flags)
        if not any(_ROCM_HEADER.fullmatch(error.missing_header or "") for error in result.errors):
            return result
    # clang's warnings are not those that the build's -Werror was meant for.
    return attempt(hipcc, [*command.compile_flags, "-w", "--offload-arch=gfx90a", "-fno-caret-diagnostics"])


@cache
def _open_host_compiler(program: str | None, root: Path) -> Compiler | None:
    """A compile database is only data, so a program in the project is not run on its word."""
    file = Path(program or "")
    if not HOST_COMPILER.fullmatch(file.name):
        return None
    is_installed = (
        file.is_absolute() and not file.is_relative_to(root) and not (file.parent / MARKER).exists()
    )
    found = (is_installed and shutil.which(file)) or shutil.which(file.name, path=real_path())
    if not found:
        return None
    code, version = call([str(found), "--version"], root, SECONDS_TO_ANSWER)
    return Compiler(str(found), version, is_host=True) if code == 0 else None
