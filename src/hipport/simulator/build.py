"""Builds a program for the simulator. hipcc does every step, so it may be a wrapper around a container."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hipport.model import HipportError, Progress
from hipport.simulator.ir import string_constant
from hipport.simulator.retarget import DEVICE_PREFIX, retarget, wave_size
from hipport.simulator.sites import ShownPath
from hipport.simulator.support import runs_on_this_system, usual_wave_size
from hipport.toolchain.commands import Command, Language
from hipport.toolchain.compiler_runs import SCRATCH, Compiler, Job, Outcome, run_job
from hipport.toolchain.dependencies import digest
from hipport.toolchain.elf import global_names
from hipport.toolchain.processes import in_parallel

RUNTIME = Path(__file__).with_name("runtime")
# Without an architecture hipcc looks for a GPU. The host's code does not depend on which.
HOST_PASS = ("--offload-arch=gfx90a",)
_LONGEST_MESSAGES = 3000
_UNDEFINED = re.compile(r"(?m)undefined (?:reference to [`']|(?:\w+ )?symbol: )(.+?)'?$")
ROCM_FUNCTION = re.compile(r"_*hip[A-Z]\w*|(hip|roc)(blas|fft|rand|rtc|solver|sparse|tx)\w+|nccl[A-Z]\w*")
# The simulator stands in for these libraries, or stops where one is called.
_ROCM_LIBRARY = re.compile(r"-l(amdhip64|rccl|(hip|roc)(blas|blaslt|fft|rand|rtc|solver|sparse|tx64))")


class BuildError(HipportError):
    """hipcc rejects the program."""

    def __init__(self, summary: str, messages: str = "") -> None:
        super().__init__(summary)
        self.messages = re.sub(r"(?m)^failed to execute:.*\n?", "", messages).strip()


class Executable(NamedTuple):
    content: bytes
    wave_size: int
    loader: str = ""
    """The shell command that compiles device code for the running program."""


@dataclass(frozen=True)
class Builder:
    hipcc: Compiler
    use_cache: bool
    shown_path: ShownPath
    jobs: int | None = None
    progress: Progress | None = None

    def build(self, commands: Sequence[Command], libraries: Sequence[Path], arch: str) -> Executable:
        on_device = [command for command in commands if command.language is Language.HIP]
        compiles = [
            self.runtime_job(),
            *(self._device_job(command, arch) for command in on_device),
            *(self._host_job(command) for command in commands),
        ]
        runtime, *outputs = in_parallel(self.output_of, compiles, self.jobs, self.progress)
        modules = [each.decode("utf-8", "surrogateescape") for each in outputs[: len(on_device)]]
        host_objects = outputs[len(on_device) :]
        provided = global_names(runtime, defined=True)
        lanes = next(filter(None, map(wave_size, modules)), usual_wave_size(arch))

        lower = partial(self._device_object, provided)
        objects = [
            runtime,
            *host_objects,
            *in_parallel(lower, list(zip(on_device, modules, strict=True)), self.jobs),
        ]
        own = [runtime, *host_objects]
        defined = {name for content in own for name in global_names(content, defined=True)}
        missing = {name for content in own for name in global_names(content, defined=False)} - defined
        while True:
            program = self.assembled("\n".join(_program_module(arch, lanes, defined, missing)))
            linked = self._link([*objects, program], commands, libraries)
            if linked.output is not None:
                return Executable(linked.output, lanes)
            # Only the linker knows what the libraries call.
            more = set(filter(ROCM_FUNCTION.fullmatch, _UNDEFINED.findall(linked.messages))) - missing
            if not more:
                raise _link_failure(linked.messages)
            missing |= more

    def output_of(self, job: Job) -> bytes:
        outcome = run_job(job, self.use_cache)
        if outcome.output is not None:
            return outcome.output
        if job.source:
            raise BuildError(f"hipcc cannot compile {self.shown_path(str(job.source))}", outcome.messages)
        raise BuildError(
            "the simulator does not work with this program or this hipcc, which is a fault in hipport",
            outcome.messages[:_LONGEST_MESSAGES],
        )

    def runtime_job(self, *more_flags: str) -> Job:
        """As one unit, so that HIP's headers are read once and the scheduler's calls are inlined."""
        files = {file.name: file.read_bytes() for file in sorted(RUNTIME.iterdir()) if file.is_file()}
        whole = "".join(f'#include "{name}"\n' for name in files if name.endswith(".cpp"))
        speed = ("-O2", "-march=x86-64-v3", "-ftls-model=initial-exec")
        flags = ("-std=c++17", *speed, "-w", "--cuda-host-only", *more_flags)
        return Job(
            self.hipcc,
            (*HOST_PASS, *flags, "-c", "-x", "hip", "runtime.cc"),
            inputs=files | {"runtime.cc": whole.encode()},
        )

    def _device_job(self, command: Command, arch: str) -> Job:
        job = self.device_job(_compile_flags(command), str(command.file), arch, {})
        return replace(job, folder=command.folder, source=command.file)

    def device_job(self, flags: Sequence[str], file: str, arch: str, inputs: Mapping[str, bytes]) -> Job:
        prelude = "device_prelude.h"
        arguments = (
            *(f"--offload-arch={arch}", "-O3", *flags),
            *("-include", f"{SCRATCH}/{prelude}", "-mprintf-kind=hostcall", "-gline-tables-only"),
            *("--cuda-device-only", "-S", "-emit-llvm", "-x", "hip", file),
        )
        return Job(
            self.hipcc, arguments, Path.cwd(), None, {**inputs, prelude: (RUNTIME / prelude).read_bytes()}
        )

    def _host_job(self, command: Command) -> Job:
        arguments = (*HOST_PASS, "-O1", "-gline-tables-only", *_compile_flags(command), "-fno-lto", "-c")
        inputs = {}
        if command.language is Language.HIP:
            # The module's id takes the place of the GPU binary.
            inputs = {"id": _module_id(command).encode() + b"\0"}
            arguments += (
                "--cuda-host-only",
                "-Xclang",
                "-fcuda-include-gpubinary",
                "-Xclang",
                f"{SCRATCH}/id",
            )
        arguments += ("-x", command.language, str(command.file))
        return Job(self.hipcc, arguments, command.folder, command.file, inputs)

    def _device_object(self, provided: frozenset[str], unit: tuple[Command, str]) -> bytes:
        command, module = unit
        exported = "-fgpu-rdc" in command.flags
        return self.assembled(retarget(module, _module_id(command), exported, provided, self.shown_path))

    def assembled(self, module: str, pic: bool = False) -> bytes:
        # The optimiser must not get a second go at what it made for the GPU. At -O0 nothing fuses either,
        # so the rounding is the same for every GPU.
        model = "-fPIC" if pic else "-fno-pic"
        flags = ("-O0", "-Xclang", "-disable-llvm-passes", model, "-w", "-c", "-x", "ir", "module.ll")
        inputs = {"module.ll": module.encode("utf-8", "surrogateescape")}
        return self.output_of(Job(self.hipcc, (*HOST_PASS, *flags), inputs=inputs, preprocesses=False))

    def _link(
        self, objects: Sequence[bytes], commands: Sequence[Command], libraries: Sequence[Path]
    ) -> Outcome:
        inputs = {f"{number}.o": content for number, content in enumerate(objects)}
        given = dict.fromkeys(flag for command in commands for flag in command.link_flags)
        flags = [flag for flag in given if not _ROCM_LIBRARY.fullmatch(flag)]
        # Shared variables lie below 4 GiB, since a pointer to one is 32 bits wide on the GPU.
        kind = "-no-pie" if runs_on_this_system(self.hipcc) else "-static"
        files = (*(f"{SCRATCH}/{name}" for name in inputs), *map(str, libraries))
        flags += [f"-Wl,-rpath,{each.parent}" for each in libraries if ".so" in each.suffixes]
        arguments = (*HOST_PASS, "-no-hip-rt", "-w", kind, *files, *flags, "-pthread")
        job = Job(self.hipcc, arguments, Path.cwd(), inputs=inputs, preprocesses=False)
        return run_job(job, use_cache=False)


def _module_id(command: Command) -> str:
    return "m" + digest(command.file)[:12]


def _compile_flags(command: Command) -> list[str]:
    # Both passes must make the same names for a file's static kernels and variables.
    # LLVM 19's driver does not hand its own -cuid to a lone host pass.
    cuid = f"-cuid={_module_id(command)}"
    unit = [cuid, "-Xclang", cuid] if command.language is Language.HIP else []
    return [*command.compile_flags, *unit, "-w"]


def _program_module(arch: str, lanes: int, defined: set[str], missing: set[str]) -> Iterator[str]:
    """Says which GPU this is, and defines each missing ROCm function as one that stops the run."""
    yield string_constant("@__sim_architecture", arch)
    yield f"@__sim_wave_size = constant i32 {lanes}"
    yield "declare void @__sim_not_modelled(ptr)"
    # Under -fgpu-rdc the host code leaves these for the linker to define.
    handles = {name for name in missing if name.startswith("__hip_gpubin_handle")}
    yield from (f"@{name} = global ptr null" for name in sorted(handles))
    for name in sorted(filter(ROCM_FUNCTION.fullmatch, missing)):
        # All streams are alike here, so a function for the per-thread default stream is the plain one.
        if (plain := name.removesuffix("_spt")) in defined:
            yield f'module asm ".globl {name}; {name}: jmp {plain}"'
            continue
        yield string_constant(f"@{name}.name", name)
        yield f"define weak void @{name}() {{ call void @__sim_not_modelled(ptr @{name}.name) unreachable }}"


def _link_failure(messages: str) -> BuildError:
    names = _UNDEFINED.findall(messages)
    if not names:
        return BuildError("hipcc cannot link the program", messages[:_LONGEST_MESSAGES])
    listed = ", ".join(list(dict.fromkeys(name.rpartition(DEVICE_PREFIX)[2] for name in names))[:10])
    if any(f".{DEVICE_PREFIX}" in name for name in names):
        return BuildError(
            f"the device code lacks {listed}; if another file defines it, name that file and add --rdc"
        )
    return BuildError(
        f"the program lacks {listed}; name all its source files, and give libraries as --flag=-lNAME"
    )
