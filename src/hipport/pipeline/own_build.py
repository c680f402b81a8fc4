"""`simulate`: runs a command under with-rocm, with a ROCm that makes programs for the simulator."""

import os
import re
import shutil
import signal
import stat
import sys
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from tempfile import gettempdir
from typing import NamedTuple

from hipport.buildsys.glue.child import run_child
from hipport.buildsys.glue.rocm import FOUND_ROCM
from hipport.model import Finding, HipportError
from hipport.pipeline.compile_commands import CommandMaker
from hipport.pipeline.verify.stale_guards import stale_guards
from hipport.project.lock import locked
from hipport.project.project import Project, open_project
from hipport.simulator.build import RUNTIME
from hipport.simulator.driver import Toolchain
from hipport.simulator.execute import RunOptions
from hipport.simulator.journal import Journal, read_journal
from hipport.simulator.project_copy import update_copy
from hipport.simulator.python_layer import python_layer
from hipport.simulator.stand_in_rocm import make_compilers, make_libraries
from hipport.simulator.support import require_supported_host, require_supported_llvm, runs_on_this_system
from hipport.simulator.system_headers import copy_headers, search_folders
from hipport.toolchain.commands import CompilerOptions
from hipport.toolchain.compiler_runs import Compiler, open_hipcc, require_known_gpus
from hipport.toolchain.dependencies import digest, fingerprint

_NAMED_GPU = "HIPPORT_SIMULATE_ARCH"


class Simulated(NamedTuple):
    arch: str
    code: int
    journal: Journal
    folder: Path
    """Where the command ran."""


@dataclass(frozen=True)
class OwnBuild:
    project: Project
    hipcc: Compiler
    cxx: str
    use_cache: bool
    stale_guards: Sequence[Finding]

    def simulate(
        self, command: Sequence[str], arch: str, options: RunOptions, in_place: bool, fresh: bool
    ) -> Simulated:
        root = self.project.root
        # Makefiles do not quote their paths.
        name = re.sub(r"[^\w.-]", "_", root.name) or "root"
        gpu = re.sub(r"\W", "_", arch)
        state = _own_folder() / f"{name}-{digest(root)[:8]}" / (f"{gpu}-in-place" if in_place else gpu)
        state.mkdir(parents=True, exist_ok=True)
        with locked(state):
            tree = root if in_place else state / "copy" / name
            self._prepare(state, tree, arch, fresh)
            if not in_place:
                update_copy(root, tree, state / "copied.json")
            journal = state / "journal"
            journal.write_bytes(b"")
            environment = _environment(state, arch) | options.variables()
            environment["HIPPORT_SIMULATE_JOURNAL"] = str(journal)
            folder = tree / Path.cwd().relative_to(root)
            folder.mkdir(parents=True, exist_ok=True)
            with_rocm = [sys.executable, str(tree / self.project.settings.folder / "with-rocm")]
            code = _run([*with_rocm, *command], folder, environment)
            return Simulated(arch, code, read_journal(journal), folder)

    def _prepare(self, state: Path, tree: Path, arch: str, fresh: bool) -> None:
        folders = [] if runs_on_this_system(self.hipcc) else search_folders(self.cxx)
        headers = _own_folder() / f"headers-{digest(folders)[:8]}"
        if folders:
            copy_headers(folders, headers)
        toolchain = Toolchain(
            *(self.hipcc.path, self.hipcc.version, arch, self.use_cache, self.cxx, str(state / "rocm")),
            *(str(tree), str(self.project.settings.folder), folders, str(headers)),
        )
        # No build knows that its objects depend on these.
        sources = sorted(each for each in RUNTIME.parent.rglob("*") if each.suffix in (".py", ".h", ".cpp"))
        stamp, expected = state / "stamp", digest(self.hipcc, self.cxx, folders, [*map(fingerprint, sources)])
        if fresh or not stamp.is_file() or stamp.read_text() != expected:
            stamp.unlink(missing_ok=True)
            for each in state.iterdir():
                shutil.rmtree(each) if each.is_dir() else each.unlink()
            make_libraries(toolchain)
            stamp.write_text(expected)
        make_compilers(toolchain)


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
    cxx = shutil.which("c++") or shutil.which("g++")
    if not cxx or not shutil.which("ld"):
        raise HipportError("`simulate` links with this system's `c++` and `ld`; install g++")
    maker = CommandMaker(project, hipcc, CompilerOptions())
    return OwnBuild(project, hipcc, cxx, use_cache, list(stale_guards(maker, maker.workspace.roles)))


def _own_folder() -> Path:
    """In the temporary folder, which a compiler's container shares. Programs run from it."""
    folder = Path(gettempdir(), f"hipport-simulate-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid() or status.st_mode & 0o022:
        raise HipportError(f"{folder} is not a folder of yours alone; remove it, or set TMPDIR")
    return folder.resolve()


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
