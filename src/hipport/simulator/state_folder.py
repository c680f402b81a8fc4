"""The folder in which a project's stand-in for ROCm is kept from one call to the next."""

import re
import shutil
from pathlib import Path

from hipport.model import HipportError
from hipport.project.temporary import own_folder
from hipport.simulator.build import RUNTIME
from hipport.simulator.driver import Toolchain
from hipport.simulator.stand_in_rocm import make_compilers, make_libraries
from hipport.simulator.support import runs_on_this_system
from hipport.simulator.system_headers import copy_headers, search_folders
from hipport.toolchain.compiler_runs import Compiler
from hipport.toolchain.dependencies import digest, fingerprint


def plain_name(root: Path) -> str:
    """Makefiles do not quote their paths."""
    return re.sub(r"[^\w.-]", "_", root.name) or "root"


def state_folder(root: Path, arch: str, suffix: str = "") -> Path:
    folder = (
        own_folder("simulate")
        / f"{plain_name(root)}-{digest(root)[:8]}"
        / (re.sub(r"\W", "_", arch) + suffix)
    )
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def system_linker(needed_by: str) -> str:
    cxx = shutil.which("c++") or shutil.which("g++")
    if not cxx or not shutil.which("ld"):
        raise HipportError(f"{needed_by} links with this system's `c++` and `ld`; install g++")
    return cxx


def prepare_toolchain(
    state: Path,
    hipcc: Compiler,
    cxx: str,
    arch: str,
    use_cache: bool,
    tree: Path,
    generated: str,
    fresh: bool,
) -> Toolchain:
    """Empties `state` if it was made with other tools. `generated` is the port's folder in `tree`."""
    folders = [] if runs_on_this_system(hipcc) else search_folders(cxx)
    headers = own_folder("simulate") / f"headers-{digest(folders)[:8]}"
    if folders:
        copy_headers(folders, headers)
    toolchain = Toolchain(
        *(hipcc.path, hipcc.version, arch, use_cache, cxx, str(state / "rocm")),
        *(str(tree), generated, folders, str(headers)),
    )
    # No build knows that its objects depend on these.
    sources = sorted(each for each in RUNTIME.parent.rglob("*") if each.suffix in (".py", ".h", ".cpp"))
    stamp, expected = state / "stamp", digest(hipcc, cxx, folders, [*map(fingerprint, sources)])
    if fresh or not stamp.is_file() or stamp.read_text() != expected:
        stamp.unlink(missing_ok=True)
        for each in state.iterdir():
            shutil.rmtree(each) if each.is_dir() else each.unlink()
        make_libraries(toolchain)
        stamp.write_text(expected)
    make_compilers(toolchain)
    return toolchain
