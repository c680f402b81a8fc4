"""Finds ROCm and its compiler, whether from AMD's packages, a distribution's or pip."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FOUND_ROCM = "HIPPORT_FOUND_ROCM"
"""Passes the folder on to the stand-in compilers, so that each need not ask for it again."""
# AMD is retiring hipcc. It is a wrapper around amdclang++, which takes the same arguments.
_COMPILERS = ("hipcc", "amdclang++")
_PROGRAM_FOLDERS = ("bin", "lib/llvm/bin", "llvm/bin")
_QUESTIONS = (("rocm-sdk", "path", "--root"), ("hipconfig", "--rocmpath"))


def find_compiler(*, path_first: bool = False) -> str | None:
    """HIPCC if that is set. With `path_first`, a compiler on PATH wins over ROCM_PATH's."""
    if named := os.environ.get("HIPCC"):
        return shutil.which(named)
    on_path = os.environ.get("PATH", os.defpath)
    named_folders = list(map(_program_folders, _named_folders()))
    first = [on_path, *named_folders] if path_first else [*named_folders, on_path]
    return _first_compiler(iter(first)) or _first_compiler(map(_program_folders, _installed_folders(on_path)))


def rocm_of(compiler: str | None) -> Path | None:
    """The folder with ROCm's headers. None if only the compiler sees it, as a container's wrapper does."""
    return next((each for each in _candidates(compiler) if (each / "include/hip").is_dir()), None)


def _candidates(compiler: str | None) -> Iterator[Path]:
    if found := os.environ.get(FOUND_ROCM):
        yield Path(found)
    programs = [os.environ.get("PATH", os.defpath)]
    if compiler:
        folder = Path(compiler).resolve().parent
        yield from (folder.parents[each.count("/")] for each in _PROGRAM_FOLDERS if folder.match(each))
        # pip puts small launchers on PATH, and ROCm itself in site-packages.
        programs.insert(0, str(Path(compiler).parent))
    yield from _named_folders()
    yield from _installed_folders(os.pathsep.join(programs))


def _named_folders() -> list[Path]:
    return [Path(os.environ[name]).absolute() for name in ("ROCM_PATH", "ROCM_HOME") if os.environ.get(name)]


def _installed_folders(programs: str) -> Iterator[Path]:
    """A generator, since each question takes a while and the first answer is mostly enough."""
    # This Python's environment need not be the active one.
    programs += os.pathsep + str(Path(sys.executable).parent)
    for name, *arguments in _QUESTIONS:
        if program := shutil.which(name, path=programs):
            answer = subprocess.run([program, *arguments], capture_output=True, stdin=subprocess.DEVNULL)
            if answer.returncode == 0 and answer.stdout.strip():
                yield Path(os.fsdecode(answer.stdout.strip().splitlines()[-1]))
    yield Path("/opt/rocm")


def _program_folders(rocm: Path) -> str:
    return os.pathsep.join(str(rocm / each) for each in _PROGRAM_FOLDERS)


def _first_compiler(search_paths: Iterator[str]) -> str | None:
    found = (shutil.which(name, path=folders) for folders in search_paths for name in _COMPILERS)
    return next(filter(None, found), None)
