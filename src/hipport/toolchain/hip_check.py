"""Compiles one file for AMD GPUs, all the way to machine code."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from hipport.model import HipportError
from hipport.toolchain.commands import Command
from hipport.toolchain.compiler_runs import Compiler, Job, Outcome, run_job
from hipport.toolchain.diagnostics import Diagnostic, errors_from
from hipport.toolchain.kernels import Kernel, amd_kernels

_RELOCATABLE = "-fgpu-rdc"
# -fgpu-rdc would put off code generation, and its errors, until the link. These allow as much without it.
_ALLOW_UNDEFINED = ("-fvisibility=default", "-Xoffload-linker", "--unresolved-symbols=ignore-all")
_ELF_OR_COFF = (b"\x7fELF", b"\x64\x86", b"\0\0\xff\xff")
_FIXED_FLAGS = (
    "-O3",
    "-g0",
    "--offload-host-device",
    "-fno-lto",
    "-fno-gpu-rdc",
    "--no-offload-compress",
    "-w",
    "-fno-caret-diagnostics",
)


class HipResult(NamedTuple):
    errors: list[Diagnostic]
    kernels: dict[str, list[Kernel]]
    """By architecture."""
    undefined: list[str]
    """What the device code uses and the file does not define, unless it is compiled to allow that."""
    timed_out: bool
    cached: bool
    headers: Sequence[str]

    @property
    def compiled(self) -> bool:
        return not self.errors and not self.timed_out


def compile_for_amd(
    hipcc: Compiler, command: Command, architectures: Sequence[str], use_cache: bool, seconds: float | None
) -> HipResult:
    def attempt(extra: Sequence[str]) -> tuple[Outcome, list[Diagnostic]]:
        targets = (f"--offload-arch={arch}" for arch in architectures)
        arguments = (
            *targets,
            *command.compile_flags,
            *_FIXED_FLAGS,
            *extra,
            "-c",
            "-x",
            "hip",
            str(command.file),
        )
        outcome = run_job(
            Job(hipcc, arguments, command.folder, command.file), use_cache, seconds, _kernel_list
        )
        failed = outcome.output is None and not outcome.timed_out
        return outcome, errors_from(outcome.messages, command.folder) if failed else []

    outcome, errors = attempt(_ALLOW_UNDEFINED if _RELOCATABLE in command.flags else ())
    undefined = [name for error in errors if (name := error.undefined_symbol)]
    if undefined:
        outcome, errors = attempt(_ALLOW_UNDEFINED)
    listed = json.loads(outcome.output or "{}")
    if listed is None:
        raise HipportError(f"{hipcc.path} made no object file from {command.file}; look at its flags")
    kernels = {arch: [Kernel(*each) for each in found] for arch, found in listed.items()}
    return HipResult(errors, kernels, undefined, outcome.timed_out, outcome.cached, outcome.headers)


def _kernel_list(host_object: bytes) -> bytes:
    """All that is kept of an object file."""
    return json.dumps(amd_kernels(host_object) if host_object.startswith(_ELF_OR_COFF) else None).encode()
