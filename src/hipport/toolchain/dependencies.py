"""The files and folders on which a compiler's result depends."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hipport.project.discovery import is_source

SCRATCH_PREFIX = "hipport-"

_SEARCH_FLAG = re.compile(r"(?:-I|-isystem=?|-iquote|-idirafter|--include-directory=?)(.*)", re.DOTALL)
_SEARCH_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH")
_COMPILER_VARIABLE = re.compile(r"HIP_|HIPCC_|ROCM_|NVCC_|CUDA_|CCC_|DEVICE_LIB_PATH")
_ASKED_FOR = re.compile(rb'__has_include(?:_next)?\s*\(\s*[<"]([^>"\n]+)')


class Dependencies(NamedTuple):
    fingerprints: dict[str, str]
    names: list[str]
    """The parts of the paths that the compiler looked for."""

    def are_unchanged(self) -> bool:
        names = frozenset(self.names)
        return all(fingerprint(Path(path), names) == known for path, known in self.fingerprints.items())


def dependencies(read: Collection[Path], arguments: Sequence[str], folder: Path | None) -> Dependencies:
    """Besides what was read: files that flags name, and folders where a new header would be found first."""
    words = [*arguments, *(word for _, value in compiler_variables() for word in value.split())]
    names = {part for file in read for path in (file, *_asked_for(file)) for part in path.parts}
    searched = {file.parent for file in read}
    named = set()
    if folder:
        searched |= {folder / each for each in _search_folders(words)}
        named = {folder / word.rpartition("=")[2].removeprefix("@") for word in words}
    watched = {*read, *filter(os.path.isfile, named), *_with_subfolders(searched, names)}
    return Dependencies({str(path): fingerprint(path, names) for path in watched}, sorted(names))


def compiler_variables() -> list[tuple[str, str]]:
    return sorted(
        item
        for item in os.environ.items()
        if _COMPILER_VARIABLE.match(item[0]) or item[0] in _SEARCH_VARIABLES
    )


def fingerprint(path: Path, names: Collection[str] = ()) -> str:
    """Of a file's contents, or of the names in a folder that an `#include` could reach."""
    try:
        status = path.stat()
        if path.is_dir():
            listed = (each.name for each in os.scandir(path) if each.name in names or _may_be_included(each))
            return digest(sorted(listed))
        return _content_digest(path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    except OSError:
        # A compiler in a container reads headers that are not here. Its version stands for them.
        return ""


def _may_be_included(entry: os.DirEntry[str]) -> bool:
    return not entry.name.startswith((".", SCRATCH_PREFIX)) and (is_source(entry.name) or entry.is_dir())


@cache
def _content_digest(path: Path, *status: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:32]


def _asked_for(file: Path) -> list[Path]:
    with suppress(OSError):
        return [Path(os.fsdecode(name)) for name in _ASKED_FOR.findall(file.read_bytes())]
    return []


def _search_folders(words: Sequence[str]) -> Iterator[str]:
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if match := _SEARCH_FLAG.fullmatch(word):
            yield match[1] or following
    for variable in os.environ.keys() & _SEARCH_VARIABLES:
        yield from os.environ[variable].split(os.pathsep)


def _with_subfolders(folders: Iterable[Path], names: Collection[str]) -> Iterator[Path]:
    """`#include <a/b.h>` looks into the folder `a` of each."""
    pending, entered = list(folders), set()
    for folder in pending:
        yield folder
        with suppress(OSError):
            if (real := os.path.realpath(folder)) not in entered:
                entered.add(real)
                pending += [Path(each) for each in os.scandir(folder) if each.name in names and each.is_dir()]


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
