"""Lists the files under the root, and tells which are the project's own."""

import os
import re
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from hipport.project.globs import Patterns
from hipport.project.settings import Settings

GPU_SUFFIXES = (".cu", ".cu.cc", ".cu.cpp")
_SOURCE_SUFFIXES = (
    *(".cu", ".cuh", ".cuinc", ".c", ".cc", ".cpp", ".cxx", ".c++"),
    *(".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp"),
)
_BUNDLED_FOLDER = re.compile(
    r"(third|3rd)[-_]?party|extern|externals?|vendor(ed)?|_?deps|submodules", re.IGNORECASE
)
_UNRELATED_FOLDERS = frozenset({".git", ".hg", ".svn", "node_modules", "site-packages", "__pycache__"})
_ENVIRONMENT_MARKERS = frozenset({"pyvenv.cfg", "conda-meta"})
_SUBMODULE_PATH = re.compile(r"^\s*path\s*=\s*(.+?)\s*$", re.MULTILINE)


class Role(Enum):
    OWN = "own"
    """Edited."""
    BUNDLED = "bundled or excluded"
    """Not edited, but the header supplies what it needs."""
    IGNORED = "ignored or build output"
    """Read only if something includes it."""
    CUDA_ONLY = "listed as CUDA-only"
    """Left out of the ROCm build, unless something includes it."""
    LINK = "a symbolic link"


class _Folder(NamedTuple):
    path: str
    role: Role
    ignore_files: tuple[tuple[str, Patterns], ...]
    submodules: frozenset[str]


class Listing(NamedTuple):
    roles: dict[str, Role]
    unreadable_folders: dict[str, str]
    """Each with the reason."""


def is_source(path: str) -> bool:
    return path.lower().endswith(_SOURCE_SUFFIXES)


def is_gpu_source(path: str) -> bool:
    return path.lower().endswith(GPU_SUFFIXES)


def is_within(path: str, folder: str) -> bool:
    """Both are relative to the root, which is "."."""
    return folder in (".", path) or path.startswith(folder + "/")


def with_its_folders(path: str) -> Iterator[str]:
    """`path`, and each folder around it up to the root."""
    while path not in ("", "."):
        yield path
        path = path.rpartition("/")[0]
    yield "."


def lies_in(path: str, folders: frozenset[str]) -> bool:
    return not folders.isdisjoint(with_its_folders(path))


def list_files(root: Path, settings: Settings) -> Listing:
    include, exclude = Patterns(settings.include), Patterns(settings.exclude)
    cuda_only = Patterns(settings.cuda_only)
    listing = Listing({}, {})
    pending = [_Folder("", Role.OWN, (), frozenset())]
    while pending:
        folder = pending.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(root / folder.path)}
        except OSError as error:
            listing.unreadable_folders[folder.path or "."] = str(error.strerror)
            continue
        if folder.path and not _ENVIRONMENT_MARKERS.isdisjoint(entries):
            continue
        folder = _entered(root, folder, set(entries))
        for name, entry in entries.items():
            path = f"{folder.path}/{name}" if folder.path else name
            if entry.is_dir(follow_symlinks=False):
                if name not in _UNRELATED_FOLDERS and path != settings.folder:
                    pending.append(folder._replace(path=path, role=_subfolder_role(folder, name, path)))
            elif entry.is_symlink():
                if os.path.isfile(entry):  # noqa: PTH113 - unlike DirEntry's, this one survives a loop of links.
                    listing.roles[path] = Role.LINK
            elif entry.is_file():
                role = folder.role
                if is_source(name):
                    role = Role.IGNORED if _is_ignored(folder, path) else role
                    role = Role.OWN if include.match(path) else role
                    role = Role.BUNDLED if role is Role.OWN and exclude.match(path) else role
                    role = Role.CUDA_ONLY if cuda_only.match(path) else role
                listing.roles[path] = role
    return listing


def _entered(root: Path, folder: _Folder, names: set[str]) -> _Folder:
    """`folder`, with what its own entries say of it."""
    prefix = folder.path and folder.path + "/"
    if folder.path and "CMakeCache.txt" in names and "CMakeLists.txt" not in names:
        folder = folder._replace(role=Role.IGNORED)
    if ".gitignore" in names:
        patterns = Patterns(_text(root / prefix / ".gitignore").splitlines())
        folder = folder._replace(ignore_files=((prefix, patterns), *folder.ignore_files))
    if ".gitmodules" in names:
        paths = _SUBMODULE_PATH.findall(_text(root / prefix / ".gitmodules"))
        folder = folder._replace(submodules=folder.submodules | {prefix + path for path in paths})
    return folder


def _subfolder_role(parent: _Folder, name: str, path: str) -> Role:
    if parent.role is Role.IGNORED or name == "CMakeFiles" or _is_ignored(parent, path + "/"):
        return Role.IGNORED
    return Role.BUNDLED if _BUNDLED_FOLDER.fullmatch(name) or path in parent.submodules else parent.role


def _is_ignored(folder: _Folder, path: str) -> bool:
    for prefix, patterns in folder.ignore_files:
        if (verdict := patterns.match(path.removeprefix(prefix))) is not None:
            return verdict
    return False


def _text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig", "surrogateescape")
    except OSError:
        return ""
