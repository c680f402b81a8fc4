"""Chooses the GPUs, and makes the folder that stands in for the CUDA toolkit."""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from .port import Port
from .rocm import find_compiler, rocm_of

_HOST_COMPILER = re.compile(r"(\w+-\w+-\w+-)?(cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(-[\d.]+)?")
_ARCHITECTURE = re.compile(r"gfx[0-9a-f]+(-generic)?(:\w+[+-])*|amdgcnspirv|gfx\d+(-\d+)?-generic")
_RUNTIME_ARCHIVES = ("cudart_static", "cudadevrt", "culibos")
_EMPTY_ARCHIVE = "!<arch>\n"
MARKER = ".hipport-stand-ins"


class BuildError(Exception):
    """The build cannot go on. The message says what to do."""


def real_path() -> str:
    """PATH without stand-ins, this project's or another's."""
    folders = os.environ.get("PATH", os.defpath).split(os.pathsep)
    return os.pathsep.join(folder for folder in folders if not Path(folder, MARKER).exists())


def find_hipcc() -> str:
    if found := find_compiler():
        return found
    raise BuildError("found no hipcc or amdclang++: put one on PATH, or set ROCM_PATH or HIPCC")


def find_rocm() -> Path | None:
    return rocm_of(find_hipcc())


def architectures() -> list[str]:
    names = re.split(r"[,;\s]+", os.environ.get("HIPPORT_ARCH", "").strip())
    if names == [""]:
        names = _installed_gpus()
    if not names:
        raise BuildError("no AMD GPU was named or detected: set HIPPORT_ARCH, for example to gfx90a,gfx1100")
    for name in names:
        if not _ARCHITECTURE.fullmatch(name):
            raise BuildError(f"HIPPORT_ARCH lists {name!r}, which is no AMD GPU; they have names like gfx90a")
    return names


def _installed_gpus() -> list[str]:
    places = os.pathsep.join([str(Path(find_hipcc()).parent), real_path()])
    program = shutil.which("rocm_agent_enumerator", path=places)
    listed = subprocess.run([program], capture_output=True, text=True).stdout.split() if program else []
    return sorted({name for name in listed if _ARCHITECTURE.fullmatch(name)} - {"gfx000"})


def stand_in_toolkit(port: Port, *, with_host_tools: bool) -> Path:
    """A folder with `bin/nvcc`. It lies outside the project, and lasts, since configure scripts record it."""
    names = ["nvcc"]
    if with_host_tools:
        names += ["nvidia-smi", "__nvcc_device_query", "hipport-shell", *_host_compilers()]
    key = hashlib.sha256(os.fsencode(f"{port.folder} {sys.executable} {sorted(names)}")).hexdigest()[:12]
    with suppress(OSError, RuntimeError):
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        # Makefiles do not quote $(CUDA_HOME).
        if not (with_host_tools and re.search(r"""[\s'"$#()]""", str(cache))):
            return _filled(cache / "hipport" / f"cuda-{key}", port, names)
    return _filled(Path(tempfile.mkdtemp(prefix="hipport-cuda-")), port, names)


def _host_compilers() -> set[str]:
    names: set[str] = set()
    for folder in real_path().split(os.pathsep):
        with suppress(OSError):
            names.update(file.name for file in Path(folder).iterdir() if _HOST_COMPILER.fullmatch(file.name))
    return names


def _add_libraries(toolkit: Path, port: Port) -> None:
    """Builds test for these files, in each of the places where NVIDIA's toolkit has them."""
    libraries, target = toolkit / "lib64", toolkit / "targets" / f"{platform.machine()}-linux"
    for folder in (libraries, target):
        folder.mkdir(parents=True, exist_ok=True)
    links = {toolkit / "include": port.folder, target / "include": port.folder}
    links.update(dict.fromkeys((toolkit / "lib", target / "lib"), libraries))
    for link, folder in links.items():
        with suppress(OSError):  # It is there already, or this system has no links.
            link.symlink_to(folder, target_is_directory=True)
    files = {toolkit / "version.txt": f"CUDA Version {port.cuda_version}\n"}
    files.update({libraries / f"lib{name}.a": _EMPTY_ARCHIVE for name in _RUNTIME_ARCHIVES})
    for name, library in port.tables.libraries.items():
        if library.name:  # To a linker that is run directly, this names ROCm's library.
            files[libraries / f"lib{name}.so"] = f"INPUT(-l{library.name})\n"
    for file, text in files.items():
        if not file.exists():
            file.write_text(text)


def _filled(toolkit: Path, port: Port, names: list[str]) -> Path:
    programs = toolkit / "bin"
    programs.mkdir(parents=True, exist_ok=True)
    (programs / MARKER).touch()
    _add_libraries(toolkit, port)
    for name in names:
        if not (programs / name).exists():
            command = shlex.join([sys.executable, str(port.folder / "with-rocm"), "--as", name])
            # Another build may be starting too, and must not run half a script.
            partial = programs / f".{name}.{os.getpid()}"
            partial.write_bytes(os.fsencode(f'#!/bin/sh\nexec {command} "$@"\n'))
            partial.chmod(0o755)
            partial.replace(programs / name)
    return toolkit
