"""Keeps a copy of the project to build in, so that simulated objects and real ones never meet."""

import json
import mmap
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_LARGEST_COPIED = 64 << 20
_PRODUCTS = re.compile(r"CMakeCache\.txt|CMakeFiles|__pycache__|.*\.(o|lo|cubin|fatbin|hsaco)")
_BUILD_FOLDER_MARKS = ("CMakeCache.txt", "meson-private", "CACHEDIR.TAG")
_SOURCE_FOLDER_MARKS = ("CMakeLists.txt", "meson.build")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_BINARY = (b"\x7fELF", b"!<arch>\n", b"!<thin>\n")
_GPU_CODE_OR_CALLS = (
    *(b".nv_fatbin", b"__nv_relfatbin", b".hip_fatbin", b"__CLANG_OFFLOAD_BUNDLE__"),
    *(b"libcudart.so", b"libamdhip64.so", b"libhipport-simulator.so", b"\0cudaMalloc\0", b"\0hipMalloc\0"),
)


def update_copy(root: Path, copy: Path, record: Path) -> None:
    """Brings over what has changed since the last call. What the build made in `copy` stays."""
    earlier: dict[str, list[int]] = json.loads(record.read_text()) if record.is_file() else {}
    now = dict(_entries(root, root, record.parent))
    for path in sorted(earlier.keys() - now.keys(), reverse=True):
        gone = copy / path
        # Never through a link, which may lead back into the project.
        if gone.parent.resolve() == copy.resolve() / Path(path).parent:
            with suppress(OSError):
                gone.rmdir() if _is_folder(gone) else gone.unlink()
    copy.mkdir(parents=True, exist_ok=True)
    for path, stamp in now.items():
        is_there = os.path.lexists(copy / path) if stamp else _is_folder(copy / path)
        if earlier.get(path) != stamp or not is_there:
            _bring_over(root, copy, path, keep_time=not earlier)
    record.write_text(json.dumps(now))


def _entries(root: Path, folder: Path, state: Path) -> Iterator[tuple[str, list[int]]]:
    """Each with a stamp that changes when it does. A folder has an empty one, and comes before its files."""
    if not os.access(folder, os.R_OK | os.X_OK):
        return
    for file in sorted(folder.iterdir()):
        # A `.git` file would let git change the real project's index.
        if _PRODUCTS.fullmatch(file.name) or (file.name == ".git" and file.is_file()):
            continue
        path = str(file.relative_to(root))
        if not _is_folder(file):
            status = file.lstat()
            yield path, [status.st_size, status.st_mtime_ns, status.st_mode]
        elif _holds(file, _ENVIRONMENT_MARKS):
            yield path, [0]
        elif file not in state.parents and not _is_build_folder(file):
            yield path, []
            yield from _entries(root, file, state)


def _is_folder(file: Path) -> bool:
    return file.is_dir() and not file.is_symlink()


def _is_build_folder(folder: Path) -> bool:
    return _holds(folder, _BUILD_FOLDER_MARKS) and not _holds(folder, _SOURCE_FOLDER_MARKS)


def _holds(folder: Path, names: tuple[str, ...]) -> bool:
    return any(os.path.lexists(folder / name) for name in names)


def _bring_over(root: Path, copy: Path, path: str, keep_time: bool) -> None:
    source, target = root / path, copy / path
    if _is_folder(source) and not _holds(source, _ENVIRONMENT_MARKS):
        if not _is_folder(target):
            target.unlink(missing_ok=True)
            target.mkdir()
        return
    if not source.is_symlink() and source.is_file() and _is_left_behind(source):
        return
    shutil.rmtree(target) if _is_folder(target) else target.unlink(missing_ok=True)
    if source.is_symlink():
        named = Path(os.path.normpath(source.parent / source.readlink()))
        is_inside = named.is_relative_to(root)
        target.symlink_to(os.path.relpath(named, source.parent) if is_inside else named)
    elif not source.is_file() or source.stat().st_size > _LARGEST_COPIED:
        target.symlink_to(source)
    elif keep_time:
        shutil.copy2(source, target)
    else:
        # With today's time, since the edit may be older than the objects that the copy's last build made.
        shutil.copy(source, target)


def _is_left_behind(file: Path) -> bool:
    """An unreadable file, or a binary for a real GPU, which the build would take as up to date."""
    if not os.access(file, os.R_OK):
        return True
    with file.open("rb") as stream:
        if not stream.read(8).startswith(_BINARY):
            return False
        with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
            return any(content.find(sign) >= 0 for sign in _GPU_CODE_OR_CALLS)
