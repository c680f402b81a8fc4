"""Compiles one file for AMD GPUs, all the way to machine code."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hipport.model import HipportError
from hipport.toolchain.commands import Command, Language
from hipport.toolchain.compiler_runs import Compiler, Job, Outcome, run_job
from hipport.toolchain.diagnostics import Diagnostic, errors_from
from hipport.toolchain.kernels import Kernel, amd_kernels, plain_name

_RELOCATABLE = "-fgpu-rdc"
# -fgpu-rdc would put off code generation, and its errors, until the link. These allow as much without it.
_ALLOW_UNDEFINED = ("-fvisibility=default", "-Xoffload-linker", "--unresolved-symbols=ignore-all")
_ELF_OR_COFF = (b"\x7fELF", b"\x64\x86", b"\0\0\xff\xff")
_FIXED_FLAGS = (
    "-O3",
    "-g0",
    "--offload-host-device",
    "-fno-lto",
    "-fPIC",
    "-fno-gpu-rdc",
    "--no-offload-compress",
    "-w",
    "-fno-caret-diagnostics",
)


_OVERSIZED = re.compile(r"local memory \((\d+)\) exceeds limit \((\d+)\) in (?:function )?'(.+)'")


class Oversized(NamedTuple):
    """A kernel with more static shared memory than a GPU has."""

    kernel: str
    arch: str
    size: int
    limit: int


class HipResult(NamedTuple):
    errors: list[Diagnostic]
    kernels: dict[str, list[Kernel]]
    """By architecture."""
    undefined: list[str]
    """What the device code uses and the file does not define, unless it is compiled to allow that."""
    timed_out: bool
    cached: bool
    headers: Sequence[str]
    compiler: Compiler
    content: bytes = b""
    """The object file."""
    oversized: Sequence[Oversized] = ()

    @property
    def compiled(self) -> bool:
        return not (self.errors or self.oversized or self.timed_out)


def compile_for_amd(
    hipcc: Compiler, command: Command, architectures: Sequence[str], use_cache: bool, seconds: float | None
) -> HipResult:
    def attempt(extra: Sequence[str], gpus: Sequence[str]) -> tuple[Outcome, list[Diagnostic]]:
        outcome = run_job(_job(hipcc, command, gpus, extra), use_cache, seconds)
        return outcome, errors_of(outcome, command)

    extra = _ALLOW_UNDEFINED if is_relocatable(command) else ()
    outcome, errors = attempt(extra, architectures)
    undefined = [name for error in errors if (name := error.undefined_symbol)]
    if undefined:
        outcome, errors = attempt(extra := _ALLOW_UNDEFINED, architectures)
    oversized: list[Oversized] = []
    if any(_OVERSIZED.search(error.message) for error in errors):
        # hipcc stops at the first GPU that fails, and their limits differ.
        several = len(architectures) > 1
        by_gpu = {arch: attempt(extra, [arch])[1] if several else errors for arch in architectures}
        errors = []
        for arch, error in ((arch, error) for arch, found in by_gpu.items() for error in found):
            if found := _OVERSIZED.search(error.message):
                oversized.append(Oversized(plain_name(found[3]), arch, int(found[1]), int(found[2])))
            else:
                errors.append(error)
    content = outcome.output or b""
    if outcome.output is not None and not content.startswith(_ELF_OR_COFF):
        raise HipportError(f"{hipcc.path} made no object file from {command.file}; look at its flags")
    return HipResult(
        *(errors, amd_kernels(content), undefined, outcome.timed_out, outcome.cached, outcome.headers),
        *(hipcc, content, oversized),
    )


def is_relocatable(command: Command) -> bool:
    switches = [flag for flag in command.flags if flag in (_RELOCATABLE, "-fno-gpu-rdc")]
    return command.language is Language.HIP and switches[-1:] == [_RELOCATABLE]


def relocatable_object(
    hipcc: Compiler, command: Command, architectures: Sequence[str], use_cache: bool, seconds: float | None
) -> bytes:
    """For a link that joins the device code of several files. Empty if the compile fails."""
    return run_job(_job(hipcc, command, architectures, [_RELOCATABLE]), use_cache, seconds).output or b""


def errors_of(outcome: Outcome, command: Command) -> list[Diagnostic]:
    failed = outcome.output is None and not outcome.timed_out
    return errors_from(outcome.messages, command.folder) if failed else []


def _job(hipcc: Compiler, command: Command, architectures: Sequence[str], extra: Sequence[str]) -> Job:
    targets = (f"--offload-arch={arch}" for arch in architectures)
    arguments = (*targets, *command.compile_flags, *_FIXED_FLAGS, *extra, "-c", "-x", "hip")
    return Job(hipcc, (*arguments, str(command.file)), command.folder, command.file)
