"""`simulate`: runs a command under with-rocm, with a ROCm that makes programs for the simulator."""

import os
import re
import signal
import sys
from collections.abc import Sequence
from contextlib import ExitStack, chdir
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hipport.buildsys.glue.child import run_child
from hipport.buildsys.glue.rocm import FOUND_ROCM
from hipport.model import Finding, HipportError
from hipport.pipeline.compile_commands import CommandMaker
from hipport.pipeline.verify.stale_guards import stale_guards
from hipport.project.lock import locked
from hipport.project.project import Project, open_project
from hipport.simulator.execute import RunOptions
from hipport.simulator.journal import Journal, read_journal
from hipport.simulator.project_copy import update_copy
from hipport.simulator.python_layer import python_layer
from hipport.simulator.recording import recording
from hipport.simulator.state_folder import plain_name, prepare_toolchain, state_folder, system_linker
from hipport.simulator.support import require_supported_host, require_supported_llvm
from hipport.toolchain.commands import CompilerOptions
from hipport.toolchain.compiler_runs import Compiler, open_hipcc, require_known_gpus

_NAMED_GPU = "HIPPORT_SIMULATE_ARCH"


class Simulated(NamedTuple):
    arch: str
    code: int
    journal: Journal
    folder: Path
    """Where the command ran."""
    tree: Path
    """The project's root, or its copy."""
    printed: tuple[bytes, bytes] = (b"", b"")
    """If it was recorded: stdout and stderr from the first simulated program on, without the GPU's name."""


@dataclass(frozen=True)
class OwnBuild:
    project: Project
    hipcc: Compiler
    cxx: str
    use_cache: bool
    stale_guards: Sequence[Finding]

    def simulate(
        self,
        command: Sequence[str],
        arch: str,
        options: RunOptions,
        in_place: bool,
        fresh: bool,
        records: bool = False,
    ) -> Simulated:
        root = self.project.root
        state = state_folder(root, arch, "-in-place" if in_place else "")
        with locked(state):
            tree = root if in_place else state / "copy" / plain_name(root)
            generated = str(self.project.settings.folder)
            prepare_toolchain(state, self.hipcc, self.cxx, arch, self.use_cache, tree, generated, fresh)
            if not in_place:
                update_copy(root, tree, state / "copied.json")
            journal = state / "journal"
            journal.write_bytes(b"")
            environment = _environment(state, arch) | options.variables()
            environment["HIPPORT_SIMULATE_JOURNAL"] = str(journal)
            folder = tree / Path.cwd().relative_to(root)
            folder.mkdir(parents=True, exist_ok=True)
            with_rocm = [sys.executable, str(tree / self.project.settings.folder / "with-rocm")]
            streams = (bytearray(), bytearray())
            with ExitStack() as stack:
                for descriptor, kept in enumerate(streams if records else (), 1):
                    stack.enter_context(recording(descriptor, kept, lambda: journal.stat().st_size > 0))
                code = _run([*with_rocm, *command], folder, environment)
            naming = re.compile(b"|".join(re.escape(os.fsencode(each)) for each in (state, arch)))
            stdout, stderr = (naming.sub(b"(GPU)", each) for each in streams)
            return Simulated(arch, code, read_journal(journal), folder, tree, (stdout, stderr))


def open_own_build(architectures: Sequence[str], hipcc_name: str | None, use_cache: bool) -> OwnBuild:
    """Of the project that the working folder lies in."""
    require_supported_host()
    if _NAMED_GPU in os.environ:
        raise HipportError("this already runs under `hipport simulate`")
    project = open_project(["."])
    if not (project.root / project.settings.folder / "with-rocm").is_file():
        raise HipportError(f"{project.root} has no port to simulate; run `hipport convert` first")
    hipcc = open_hipcc(hipcc_name, "`simulate`")
    require_supported_llvm(hipcc)
    require_known_gpus(hipcc, architectures)
    cxx = system_linker("`simulate`")
    maker = CommandMaker(project, hipcc, CompilerOptions())
    return OwnBuild(project, hipcc, cxx, use_cache, list(stale_guards(maker, maker.workspace.roles)))


def _environment(state: Path, arch: str) -> dict[str, str]:
    rocm = state / "rocm"
    environment = {
        **os.environ,
        **python_layer(state / "python"),
        "HIPCC": f"{rocm}/bin/hipcc",
        "HIPCXX": f"{rocm}/bin/amdclang++",
        FOUND_ROCM: str(rocm),
        "HIPPORT_ARCH": arch,
        _NAMED_GPU: arch,
        # It would take the stand-in for the compiler whose objects it has kept.
        "CCACHE_DISABLE": "1",
    }
    first = {
        "PATH": [f"{rocm}/bin", f"{state}/python/bin"],
        **dict.fromkeys(("LIBRARY_PATH", "LD_LIBRARY_PATH"), (f"{rocm}/lib",)),
    }
    for name, folders in first.items():
        environment[name] = os.pathsep.join(filter(None, [*folders, os.environ.get(name)]))
    return environment


def _run(command: list[str], folder: Path, environment: dict[str, str]) -> int:
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    try:
        with chdir(folder):
            status = run_child(command, environment | {"PWD": str(folder)})
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)
    return 128 - status if status < 0 else status
