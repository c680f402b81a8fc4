"""Runs a build with the stand-in compilers first on PATH."""

from __future__ import annotations

import os
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .compilers import host_compiler, nvcc, nvidia_smi
from .nvcc_flags import FlagError
from .places import TOOLKIT_PATH, TOOLKIT_VARIABLES
from .port import Port, read_port
from .rocm import FOUND_ROCM
from .tally import TALLY, lacks_gpu_code
from .toolkit import BuildError, architectures, find_rocm, real_path, stand_in_toolkit

_USAGE = """\
usage: [HIPPORT_ARCH=gfx90a,gfx1100] with-rocm COMMAND [ARGUMENT]...

Runs COMMAND, such as `make`, with an nvcc that calls hipcc, and with host compilers that use ROCm.

  HIPPORT_ARCH         the GPUs to build for; default: this machine's
  HIPPORT_DROP_FLAGS   nvcc flags to leave out
  HIPPORT_VERBOSE=1    print each translated command
  HIPCC, ROCM_PATH     where hipcc or amdclang++ is, if it is not on PATH"""
_NO_GPU_FILE = """
with-rocm: warning: NO GPU FILE WAS COMPILED, so what this command built has no code for AMD GPUs.
  The build may need a switch or a target, such as GPU=1. `hipport convert` prints those that it finds.
  If objects of a CUDA build are still there, clean them away first.
"""
_MAKEFILE = re.compile(r"(?i)(gnu)?makefile.*|make\..+|.+\.(mk|mak|make|config)")
_ASSIGNMENT = re.compile(r"(?m)^[ \t]*(?:export[ \t]+)?(\w+)[ \t]*([:?+]*)=[ \t]*([^#\r\n]*)")
_COMPILER_PATH = re.compile(
    r"""(?<![^\s;&|(`=])(?:"[^"]*/nvcc"|'[^']*/nvcc'|"[^"]*"[^\s"]*/nvcc|[^\s;&|(`="']*/nvcc"""
    r"""|/usr/bin/(?P<host>cc|c\+\+|gcc|g\+\+|clang|clang\+\+))(?![^\s;&|)`])"""
)


def main(arguments: list[str], port: Port | None = None) -> int:
    if arguments[:1] in ([], ["-h"], ["--help"]):
        print(_USAGE, file=sys.stdout if arguments else sys.stderr)
        return 0 if arguments else 2
    try:
        port = port or read_port()
        if arguments[0] == "--as":
            return _stand_in(arguments[1], arguments[2:], port)
        return _build(arguments, port)
    except (BuildError, FlagError) as error:
        print(f"with-rocm: error: {error}", file=sys.stderr)
    except OSError as error:
        file = error.filename if isinstance(error.filename, str) else arguments[0]
        print(f"with-rocm: error: {file}: {error.strerror}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


def _build(command: list[str], port: Port) -> int:
    environment = _environment(port)
    # Inside another with-rocm, that one keeps the tally.
    if not port.has_gpu_files or TALLY in environment:
        os.execvpe(command[0], command, environment)
    # Imported here because every compile starts this program again, and needs none of it.
    from .child import end_by_signal, run_child

    with tempfile.NamedTemporaryFile(prefix="hipport-tally-") as tally:
        status = run_child(command, {**environment, TALLY: tally.name})
        memory = Path(environment["HIPPORT_TOOLKIT"], "gpu-code.txt")
        if lacks_gpu_code(command, Path(tally.name), memory) and status == 0:
            print(_NO_GPU_FILE, file=sys.stderr)
    return end_by_signal(-status) if status < 0 else status


def _stand_in(name: str, arguments: list[str], port: Port) -> int:
    if name == "nvcc":
        return nvcc(arguments, port)
    if name == "nvidia-smi":
        return nvidia_smi(arguments)
    if name == "__nvcc_device_query":
        print(80)
        return 0
    if name == "hipport-shell":
        shell = os.environ["HIPPORT_SHELL"]
        os.environ["PATH"] = os.pathsep.join([f"{os.environ['HIPPORT_TOOLKIT']}/bin", real_path()])
        os.execvp(
            shell, [shell, *arguments[:-1], *(_COMPILER_PATH.sub(_on_path, each) for each in arguments[-1:])]
        )
    return host_compiler(name, arguments, port)


def _on_path(compiler: re.Match[str]) -> str:
    return shlex.quote(f"{os.environ['HIPPORT_TOOLKIT']}/bin/{compiler['host'] or 'nvcc'}")


def _environment(port: Port) -> dict[str, str]:
    rocm = find_rocm()
    toolkit = stand_in_toolkit(port, with_host_tools=True)
    environment = {
        "CMAKE_POLICY_VERSION_MINIMUM": "3.5",  # CMake 4 refuses a project that asks for less.
        **os.environ,
        **dict.fromkeys(TOOLKIT_VARIABLES, str(toolkit)),
        "HIP_PLATFORM": "amd",  # Or ROCm's tools could take the stand-in for a sign of NVIDIA's.
        "PATH": os.pathsep.join([str(toolkit / "bin"), real_path()]),
        FOUND_ROCM: str(rocm or ""),
        # Meson looks for a library in the compiler's own folders.
        "LIBRARY_PATH": os.pathsep.join(
            filter(None, [os.environ.get("LIBRARY_PATH"), str(toolkit / "lib64")])
        ),
        # Go's cache would otherwise answer with what it compiled for CUDA.
        "CGO_CPPFLAGS": f"{os.environ.get('CGO_CPPFLAGS', '')} -DHIPPORT_CGO".lstrip(),
    }
    with suppress(BuildError):  # `make clean` needs no GPU. The first compile will complain.
        environment["HIPPORT_ARCH"] = ",".join(architectures())
    makefiles = "\n".join(_makefiles(port.root))
    escaped = str(toolkit).replace(" ", "\\ ")
    overrides = [f"{name}={escaped}" for name in _toolkit_variables(makefiles)]
    if re.search(r"/nvcc\b|/usr/bin/(g?cc|[cg]\+\+|clang)|\bPATH\s*[:+]*=.*(?i:cuda)", makefiles):
        # PATH does not reach a compiler that is named by its path, so make's shell replaces those.
        environment["HIPPORT_SHELL"] = "bash" if re.search(r"\bSHELL\b.*bash", makefiles) else "/bin/sh"
        overrides.append("SHELL=hipport-shell")
    if overrides:
        environment["MAKEFLAGS"] = " ".join([os.environ.get("MAKEFLAGS", ""), *overrides])
    return environment


def _toolkit_variables(makefiles: str) -> list[str]:
    """Those that the makefiles set to the toolkit's folder, and never to anything else."""
    fixed, others = set(), set()
    for name, kind, value in _ASSIGNMENT.findall(makefiles):
        if TOOLKIT_PATH.fullmatch(value) and kind != "+":
            fixed.add(name)
        elif name not in TOOLKIT_VARIABLES:
            others.add(name)
    return sorted(fixed - others)


def _makefiles(root: Path) -> Iterator[str]:
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for name in filter(_MAKEFILE.fullmatch, files):
            with suppress(OSError):
                yield Path(folder, name).read_text("latin-1")
