"""Lists the files under the root, and tells which are the project's own."""

import os
import posixpath
import re
from collections.abc import Iterator
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from hipport.project.globs import Patterns
from hipport.project.ownership import GPU_SUFFIXES, bundled_files, holds_packages
from hipport.project.settings import Settings
from hipport.project.tracking import tracks_files_in

_SOURCE_SUFFIXES = (
    *(".cu", ".cuh", ".cuinc", ".c", ".cc", ".cpp", ".cxx", ".c++"),
    *(".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp"),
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


class Reason(Enum):
    """Why hipport, unasked, leaves something alone."""

    BUNDLED = "bundled"
    SUBMODULE = "submodule"
    NOT_CHECKED_OUT = "not checked out"
    IGNORED = "ignored"
    BUILD_OUTPUT = "build output"
    LINKED = "linked"


_ROLES = {
    Reason.BUNDLED: Role.BUNDLED,
    Reason.SUBMODULE: Role.BUNDLED,
    Reason.IGNORED: Role.IGNORED,
    Reason.BUILD_OUTPUT: Role.IGNORED,
    Reason.LINKED: Role.LINK,
}


class Skip(NamedTuple):
    folder: str
    """The outermost folder to which the reason applies. For a single file, the one that holds it."""
    reason: Reason


class _Folder(NamedTuple):
    path: str
    skip: Skip | None
    ignore_files: tuple[tuple[str, Patterns], ...]
    submodules: frozenset[str]


class Listing(NamedTuple):
    roles: dict[str, Role]
    unreadable_folders: dict[str, str]
    """Each with the reason."""
    skipped: dict[str, Skip]
    """The files that are not the project's own, less those on which the settings have the last word."""
    unlisted: list[Skip]
    """The folders whose files are not in `roles`: links, and submodules that are not checked out."""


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
    listing = Listing({}, {}, {}, [])
    skips = dict(_walk(root, settings.folder, listing))
    copies = bundled_files(path for path, skip in skips.items() if not skip)
    skips.update({path: Skip(package, Reason.BUNDLED) for path, package in copies.items()})
    for path, skip in skips.items():
        role = _ROLES[skip.reason] if skip else Role.OWN
        is_included = role is Role.BUNDLED or (role is Role.IGNORED and is_source(path))
        role = Role.OWN if is_included and include.match(path) else role
        if is_source(path) and role is not Role.LINK:
            role = Role.BUNDLED if role is Role.OWN and exclude.match(path) else role
            role = Role.CUDA_ONLY if cuda_only.match(path) else role
        listing.roles[path] = role
        if skip and role is not Role.OWN and not (exclude.match(path) or cuda_only.match(path)):
            listing.skipped[path] = skip
    listing.unlisted[:] = sorted(
        (
            skip
            for skip in listing.unlisted
            if not any(p.match(skip.folder + "/") for p in (exclude, cuda_only))
        ),
        key=lambda skip: skip.folder,
    )
    return listing


def _walk(root: Path, generated: str, listing: Listing) -> Iterator[tuple[str, Skip | None]]:
    """Every file, with what git and CMake say of it. Folders that cannot be listed go into `listing`."""
    pending = [_Folder("", None, (), frozenset())]
    while pending:
        folder = pending.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(root / folder.path)}
        except OSError as error:
            listing.unreadable_folders[folder.path or "."] = str(error.strerror)
            continue
        if folder.path and not _ENVIRONMENT_MARKERS.isdisjoint(entries):
            continue
        if not folder.skip and folder.path in folder.submodules and entries.keys() <= {".git"}:
            listing.unlisted.append(Skip(folder.path, Reason.NOT_CHECKED_OUT))
        folder = _entered(root, folder, set(entries))
        for name, entry in entries.items():
            path = f"{folder.path}/{name}" if folder.path else name
            if name in _UNRELATED_FOLDERS or path == generated:
                continue
            if entry.is_dir(follow_symlinks=False):
                pending.append(folder._replace(path=path, skip=_subfolder_skip(folder, name, path)))
            elif entry.is_symlink():
                # Unlike DirEntry's tests, these survive a loop of links.
                if os.path.isfile(entry):  # noqa: PTH113
                    yield path, Skip(folder.path or ".", Reason.LINKED)
                elif os.path.isdir(entry) and not folder.skip and not _is_ignored(folder, path):  # noqa: PTH112
                    listing.unlisted.append(Skip(path, Reason.LINKED))
            elif entry.is_file():
                is_ignored = not _is_output(folder) and is_source(name) and _is_ignored(folder, path)
                yield path, Skip(folder.path or ".", Reason.IGNORED) if is_ignored else folder.skip


def _entered(root: Path, folder: _Folder, names: set[str]) -> _Folder:
    """`folder`, with what its own entries say of it."""
    prefix = folder.path and folder.path + "/"
    if folder.path and "CMakeCache.txt" in names and "CMakeLists.txt" not in names:
        folder = folder._replace(skip=Skip(folder.path, Reason.BUILD_OUTPUT))
    if not folder.skip and _is_other_repository(root, folder, names):
        folder = folder._replace(skip=Skip(folder.path, Reason.SUBMODULE))
    if ".gitignore" in names:
        patterns = Patterns(_text(root / prefix / ".gitignore").splitlines())
        folder = folder._replace(ignore_files=((prefix, patterns), *folder.ignore_files))
    if ".gitmodules" in names:
        paths = _SUBMODULE_PATH.findall(_text(root / prefix / ".gitmodules"))
        paths = [posixpath.normpath(prefix + path.strip('"')) for path in paths]
        folder = folder._replace(submodules=folder.submodules.union(paths))
    return folder


def _is_other_repository(root: Path, folder: _Folder, names: set[str]) -> bool:
    if folder.path in folder.submodules:
        # A project that takes a submodule's files into its own history often leaves the entry in .gitmodules.
        return ".git" in names or not names or not tracks_files_in(root, folder.path)
    return ".git" in names and any(map(holds_packages, folder.path.split("/")))


def _is_output(folder: _Folder) -> bool:
    return folder.skip is not None and _ROLES[folder.skip.reason] is Role.IGNORED


def _subfolder_skip(parent: _Folder, name: str, path: str) -> Skip | None:
    if name == "CMakeFiles":
        return Skip(path, Reason.BUILD_OUTPUT)
    if not _is_output(parent) and _is_ignored(parent, path + "/"):
        return Skip(path, Reason.IGNORED)
    return parent.skip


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
