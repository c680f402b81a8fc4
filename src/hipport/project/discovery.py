"""Lists the files under the root, and tells which are the project's own."""

import os
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hipport.project.encoding import decode, read_bytes
from hipport.project.generated import SIGNS, root_served_by
from hipport.project.globs import Patterns
from hipport.project.ownership import GPU_SUFFIXES, bundled_files, holds_packages
from hipport.project.settings import Settings, has_settings
from hipport.project.tracking import Tracked, tracked

_SOURCE_SUFFIXES = (
    *(".cu", ".cuh", ".cuhpp", ".cuinc", ".cuinl", ".hcu", ".c", ".cc", ".cpp", ".cxx", ".c++"),
    *(".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp", ".txx"),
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


class LeftOut(NamedTuple):
    """What hipport leaves alone, less that on which the settings have the last word."""

    files: Mapping[str, Skip] = {}
    folders: Sequence[Skip] = ()
    """Those whose files are not listed: links, and submodules that are not checked out."""
    is_ignored: Callable[[str], bool] = lambda _: False
    """Git ignores a file that is no source. The roles do not say so, since few such files are read."""
    roots: Sequence[str] = ()
    """The outermost folders that are projects of their own, with settings or a generated folder."""
    roots_to_visit: Sequence[str] = ()
    """Those of them that are neither bundled nor excluded."""
    old_folders: Sequence[str] = ()
    """Those that were generated for this root under another name."""
    thrust_copies: Sequence[str] = ()
    """The folders of bundled copies of NVIDIA's Thrust. Their sources are not listed."""


class Listing(NamedTuple):
    roles: dict[str, Role]
    unreadable_folders: dict[str, str]
    """Each with the reason."""
    left_out: LeftOut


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
    walk = _Walk(root, settings.folder)
    skips = dict(walk.files())
    copies = bundled_files((path for path in skips if not skips[path]), lambda path: _text(root / path))
    skips.update({path: Skip(package, Reason.BUNDLED) for path, package in copies.items()})
    # No ROCm build can use these, and CCCL has thousands of files that would all be read.
    thrust = frozenset(folder for folder, sign in _thrust_copies(skips) if not include.match(sign))
    if thrust:
        skips = {
            path: skip for path, skip in skips.items() if not is_source(path) or not lies_in(path, thrust)
        }

    def is_chosen(path: str) -> bool:
        return bool(exclude.match(path) or cuda_only.match(path))

    inner = frozenset(walk.roots)
    roots = frozenset(path for path in inner if inner.intersection(with_its_folders(path)) == {path})
    roles, files, to_visit = {}, {}, set[str]()
    for path, skip in skips.items():
        role = _ROLES[skip.reason] if skip else Role.OWN
        may_be_included = role is Role.BUNDLED or (role is Role.IGNORED and is_source(path))
        role = Role.OWN if may_be_included and include.match(path) else role
        if skip and role is not Role.OWN and is_source(path) and not is_chosen(path):
            files[path] = skip
        if is_source(path) and role is not Role.LINK:
            role = Role.BUNDLED if role is Role.OWN and exclude.match(path) else role
            role = Role.CUDA_ONLY if cuda_only.match(path) else role
        if roots and role is Role.OWN and (around := roots.intersection(with_its_folders(path))):
            role = Role.BUNDLED
            to_visit.update(around if is_source(path) else ())
        roles[path] = role
    visited = frozenset(to_visit)
    files = {path: skip for path, skip in files.items() if not lies_in(path, visited)} if visited else files
    folders = [
        each
        for each in walk.unlisted
        if not is_chosen(each.folder + "/") and not lies_in(each.folder, visited)
    ]
    unchosen = sorted(folder for folder in thrust if not is_chosen(folder + "/"))
    left_out = LeftOut(
        files, folders, walk.is_ignored, sorted(roots), sorted(visited), sorted(walk.old_folders), unchosen
    )
    return Listing(roles, walk.unreadable, left_out)


def _thrust_copies(skips: Mapping[str, Skip | None]) -> Iterator[tuple[str, str]]:
    """The folder of each, with the file that shows it. rocThrust has that file too, and a HIP back end."""
    for path, skip in skips.items():
        if path.endswith("/thrust/version.h") and skip and _ROLES[skip.reason] is Role.BUNDLED:
            headers = posixpath.dirname(path)
            if f"{headers}/system/hip/execution_policy.h" not in skips:
                is_whole_package = posixpath.basename(skip.folder).lower().startswith(("thrust", "cccl"))
                yield skip.folder if is_whole_package else headers, path


class _Walk:
    """Goes through the root once, and notes what git and CMake say of each file."""

    def __init__(self, root: Path, generated: str) -> None:
        self._root, self._generated = root, generated
        self._folders: dict[str, _Folder] = {}
        self.unreadable: dict[str, str] = {}
        self.unlisted: list[Skip] = []
        self.roots: list[str] = []
        self.old_folders: list[str] = []

    @cached_property
    def _tracked(self) -> Tracked:
        """Git is asked only where .gitignore or .gitmodules would hide a source."""
        return tracked(self._root)

    def is_ignored(self, path: str) -> bool:
        return _is_ignored(self._folders[posixpath.dirname(path)], path) and path not in self._tracked.files

    def files(self) -> Iterator[tuple[str, Skip | None]]:
        pending = [_Folder("", None, (), frozenset())]
        while pending:
            folder = pending.pop()
            try:
                entries = {entry.name: entry for entry in os.scandir(self._root / folder.path)}
            except OSError as error:
                self.unreadable[folder.path or "."] = str(error.strerror)
                continue
            if folder.path and not _ENVIRONMENT_MARKERS.isdisjoint(entries):
                continue
            if folder.path and self._note_other_port(folder, entries.keys()):
                continue
            folder = self._folders[folder.path] = self._entered(folder, set(entries))
            for name, entry in entries.items():
                path = f"{folder.path}/{name}" if folder.path else name
                if name in _UNRELATED_FOLDERS or path == self._generated:
                    continue
                if entry.is_dir(follow_symlinks=False):
                    pending.append(folder._replace(path=path, skip=_subfolder_skip(folder, name, path)))
                elif entry.is_symlink():
                    # Unlike DirEntry's tests, these survive a loop of links.
                    if os.path.isfile(entry):  # noqa: PTH113
                        yield path, Skip(folder.path or ".", Reason.LINKED)
                    elif os.path.isdir(entry) and not folder.skip and not _is_ignored(folder, path):  # noqa: PTH112
                        self.unlisted.append(Skip(path, Reason.LINKED))
                elif entry.is_file():
                    yield path, self._file_skip(folder, path) if is_source(name) else folder.skip

    def _note_other_port(self, folder: _Folder, names: Set[str]) -> bool:
        """Notes a nested root or a generated folder. True for the latter, whose files are not listed."""
        place = self._root / folder.path
        if not names.isdisjoint(("hipport.toml", "pyproject.toml")) and has_settings(place):
            self.roots.append(folder.path)
        served = None if SIGNS.isdisjoint(names) else root_served_by(place)
        if served is None:
            return False
        if self._root in served.parents:
            if place == served / Settings.folder:  # Under any other name, settings say so.
                self.roots.append(served.relative_to(self._root).as_posix())
        elif not folder.skip:
            self.old_folders.append(folder.path)
        return True

    def _file_skip(self, folder: _Folder, path: str) -> Skip | None:
        if not _is_output(folder) and _is_ignored(folder, path):
            return folder.skip if path in self._tracked.files else Skip(folder.path or ".", Reason.IGNORED)
        is_in_ignored_folder = folder.skip and folder.skip.reason is Reason.IGNORED
        return None if is_in_ignored_folder and path in self._tracked.files else folder.skip

    def _entered(self, folder: _Folder, names: set[str]) -> _Folder:
        """`folder`, with what its own entries say of it."""
        prefix = folder.path and folder.path + "/"
        if folder.path and "CMakeCache.txt" in names and "CMakeLists.txt" not in names:
            folder = folder._replace(skip=Skip(folder.path, Reason.BUILD_OUTPUT))
        if not folder.skip and self._is_other_repository(folder, names):
            folder = folder._replace(skip=Skip(folder.path, Reason.SUBMODULE))
        if ".gitignore" in names:
            patterns = Patterns(_text(self._root / prefix / ".gitignore").splitlines())
            folder = folder._replace(ignore_files=((prefix, patterns), *folder.ignore_files))
        if ".gitmodules" in names:
            listed = _SUBMODULE_PATH.findall(_text(self._root / prefix / ".gitmodules"))
            paths = [posixpath.normpath(prefix + path.strip('"')) for path in listed]
            folder = folder._replace(submodules=folder.submodules.union(paths))
            missing = (path for path in paths if not folder.skip and self._is_missing(path, prefix))
            self.unlisted += [Skip(path, Reason.NOT_CHECKED_OUT) for path in missing]
        return folder

    def _is_other_repository(self, folder: _Folder, names: set[str]) -> bool:
        if folder.path not in folder.submodules:
            return ".git" in names and any(map(holds_packages, folder.path.split("/")))
        # A project that takes a submodule's files into its own history often leaves the entry in .gitmodules.
        return ".git" in names or not any(is_within(path, folder.path) for path in self._tracked.files)

    def _is_missing(self, submodule: str, prefix: str) -> bool:
        if submodule.startswith(("..", "/")):
            return False
        try:
            return set(os.listdir(self._root / submodule)) <= {".git"}  # noqa: PTH208
        except (OSError, ValueError):
            # An entry may outlive its submodule, too.
            return submodule in self._tracked.submodules or prefix + ".gitmodules" not in self._tracked.files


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
        return decode(file.name, read_bytes(str(file))).text
    except (OSError, ValueError):
        return ""


def is_small(file: Path, most_bytes: int) -> bool:
    try:
        return file.stat().st_size <= most_bytes
    except OSError:
        return False
