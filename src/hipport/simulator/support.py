"""Which hosts, compilers and GPUs the simulator works with."""

import platform
import re
from contextlib import suppress
from pathlib import Path

from hipport.model import HipportError
from hipport.toolchain.compiler_runs import Compiler

DEFAULT_ARCHITECTURES = ("gfx90a", "gfx1100")
"""One with 64 lanes and one with 32."""
LLVM_VERSIONS = range(19, 25)
_X86_64_V3 = frozenset({"avx2", "bmi1", "bmi2", "f16c", "fma", "movbe"})


def require_supported_host() -> None:
    if platform.system() != "Linux" or platform.machine() != "x86_64":
        raise HipportError(
            f"the simulator needs x86-64 Linux, and this is {platform.machine()} {platform.system()}"
        )
    with suppress(OSError):
        if missing := _X86_64_V3.difference(Path("/proc/cpuinfo").read_text().split()):
            raise HipportError(
                f"the simulator needs an x86-64-v3 processor, and this one lacks {', '.join(sorted(missing))}"
            )


def require_supported_llvm(hipcc: Compiler) -> None:
    """The simulator rewrites IR as text, whose form changes between versions."""
    found = re.search(r"clang version (\d+)", hipcc.version)
    if not found or int(found[1]) not in LLVM_VERSIONS:
        raise HipportError(
            f"the simulator works with LLVM {LLVM_VERSIONS[0]} to {LLVM_VERSIONS[-1]}, and {hipcc.path} has "
            f"{'LLVM ' + found[1] if found else 'another'}; name another with --hipcc"
        )


def runs_on_this_system(hipcc: Compiler) -> bool:
    """False for a wrapper around a container, whose shared libraries a program would not find here."""
    found = re.search(r"(?m)^InstalledDir: (.+)$", hipcc.version)
    return bool(found and Path(found[1].strip(), "clang++").exists()) and not _is_script(hipcc)


def _is_script(hipcc: Compiler) -> bool:
    with Path(hipcc.path).open("rb") as file:
        first_line = file.readline(200)
    # Some distributions' hipcc is written in Perl, and pip's is started from Python.
    return first_line.startswith(b"#!") and not re.search(rb"perl|python", first_line)


def usual_wave_size(arch: str) -> int:
    return 32 if re.match(r"gfx1\d\d\w|gfx1\d-", arch) else 64
