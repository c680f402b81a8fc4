"""Lets a hipcc in a container compile for this system, whose C and C++ libraries may be older."""

import filecmp
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from hipport.model import HipportError
from hipport.project.lock import locked
from hipport.toolchain.compiler_runs import SECONDS_TO_ANSWER
from hipport.toolchain.dependencies import digest
from hipport.toolchain.processes import call

_SEARCH_LIST = re.compile(r"#include <\.\.\.> search starts here:\n(.*?)End of search list", re.DOTALL)
# These belong to one compiler, and clang has its own.
_BUILT_IN = re.compile(r".*/(gcc/[^/]+|clang)/[\d.]+/include(-fixed)?")
_INSTALLED = re.compile(r"/usr/(local/)?share/|/.*/share/cmake[-\d.]*/Modules/")
_INCLUDE_FLAG = re.compile(r"(-I|-isystem|-iquote|-idirafter|)(/.*)", re.DOTALL)


def search_folders(cxx: str) -> list[str]:
    """Where this system's compiler looks for `#include <...>`, in order."""
    listed = _SEARCH_LIST.search(call([cxx, "-E", "-v", "-xc++", os.devnull], Path(), SECONDS_TO_ANSWER)[1])
    if not listed:
        raise HipportError(f"{cxx} does not say where its headers are; install g++")
    folders = (os.path.normpath(line.strip()) for line in listed[1].splitlines())
    return [each for each in folders if not _BUILT_IN.fullmatch(each)]


def copy_headers(folders: Sequence[str], copy: Path) -> None:
    """`copy` is where the container sees them. It is made again when a header has changed."""
    outermost = [each for each in folders if not any(each.startswith(f"{other}/") for other in folders)]
    files = {file: status for folder in outermost for file, status in _files(folder)}
    stamp, expected = copy / "stamp", digest(sorted(files.items()))
    copy.mkdir(exist_ok=True)
    with locked(copy):
        if stamp.is_file() and stamp.read_text() == expected:
            return
        stamp.unlink(missing_ok=True)
        for folder in outermost:
            shutil.rmtree(f"{copy}{folder}", ignore_errors=True)
        for file in files:
            Path(f"{copy}{file}").parent.mkdir(parents=True, exist_ok=True)
            with suppress(PermissionError):
                shutil.copyfile(file, f"{copy}{file}")
        stamp.write_text(expected)


def _files(folder: str, above: tuple[str, ...] = ()) -> Iterator[tuple[str, tuple[int, int]]]:
    if (real := os.path.realpath(folder)) in above:
        return
    with suppress(OSError):
        for entry in os.scandir(folder):
            if entry.is_dir():
                yield from _files(entry.path, (*above, real))
            elif entry.is_file():
                yield entry.path, (entry.stat().st_size, entry.stat().st_mtime_ns)


def visible_source(name: str, copy: str) -> str:
    """An installed source, such as a probe of CMake's, is copied with the headers beside it."""
    file = Path(os.path.normpath(name))
    if not _INSTALLED.match(str(file)) or not file.is_file():
        return name
    folder = Path(f"{copy}{file.parent}")
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder):
        for each in [file, *file.parent.glob("*.h")]:
            target = folder / each.name
            if each.is_file() and not (target.is_file() and filecmp.cmp(each, target)):
                shutil.copy2(each, target)
    return str(folder / file.name)


def with_system_headers(flags: Sequence[str], folders: Sequence[str], copy: str, cxx: bool) -> list[str]:
    """The container's own folders come last, for ROCm's headers. With no `folders`, nothing changes."""
    if not folders:
        return list(flags)
    own = ["-nostdlibinc"]
    for folder in folders:
        if "/c++/" not in folder:
            # After clang's own headers, and before ROCm's folder, which may be /usr/include.
            own += ["-Xclang", "-internal-externc-isystem", "-Xclang", copy + folder]
        elif cxx:
            own += ["-stdlib++-isystem", copy + folder]
    moved = []
    for before, flag in zip(["", *flags], flags, strict=False):
        named = _INCLUDE_FLAG.fullmatch(flag)
        is_folder = named and (named[1] or _INCLUDE_FLAG.fullmatch(f"{before}/"))
        if named and is_folder and any(Path(named[2]).is_relative_to(each) for each in folders):
            flag = named[1] + copy + named[2]
        moved.append(flag)
    return [*moved, *own, "-idirafter", "/usr/local/include", "-idirafter", "/usr/include"]
