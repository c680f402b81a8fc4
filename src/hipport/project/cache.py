"""Keeps results between runs, in the user's cache folder. Whatever goes wrong here costs only time."""

import hashlib
import os
import pickle
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from hipport.project.watch import settled_stamp, unwatched
from hipport.rules.builtin_folder import BUILTIN_FOLDER

_PACKAGE = Path(__file__).parent.parent
_SUFFIX = ".hipport-cache"
_SEAL_SIZE = hashlib.sha256().digest_size
_INSTALLATION = "installation"
_SWEPT = "last-swept"
_DAY = 24 * 3600
_KEPT_SECONDS = 30 * _DAY
_LIBRARIES = ("tree_sitter", "pathspec", "pyyaml", "click", "rich")


def is_on() -> bool:
    return _cache_folder() is not None


@unwatched()
def load(name: str) -> Any:
    """What `store` was given for `name` by this very version of hipport; else None."""
    content = _read(name, _installation()) if is_on() else None
    return pickle.loads(content) if content else None


@unwatched()
def store(name: str, value: object) -> None:
    if is_on():
        _write(name, _installation(), pickle.dumps(value, pickle.HIGHEST_PROTOCOL))


def _read(name: str, basis: bytes) -> bytes | None:
    if not (file := _file(name)):
        return None
    try:
        with file.open("rb") as stream:
            # Reading a pickle runs code, so no one else may have had the chance to write it.
            if not _is_only_mine(os.fstat(stream.fileno())):
                return None
            seal, content = stream.read(_SEAL_SIZE), stream.read()
    except OSError:
        return None
    if seal != _seal(name, basis, content):
        return None
    with suppress(OSError):
        file.touch()
    return content


def _write(name: str, basis: bytes, content: bytes) -> None:
    if not (file := _file(name)):
        return
    partial = file.with_name(os.urandom(8).hex() + _SUFFIX)
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with os.fdopen(os.open(partial, _CREATE, 0o600), "wb") as stream:
                stream.write(_seal(name, basis, content) + content)
            partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)
        _drop_unused(file.parent)


@cache
def _drop_unused(folder: Path) -> None:
    """Once a day. The first release kept its compiles in a folder of their own."""
    mark = folder / _SWEPT
    if mark.exists() and mark.stat().st_mtime > time.time() - _DAY:
        return
    mark.touch()
    for file in [*folder.glob(f"*{_SUFFIX}"), *folder.glob("compiled-2/*")]:
        if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
            file.unlink()


_CREATE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


def _cache_folder() -> Path | None:
    if os.environ.get("HIPPORT_NO_CACHE"):
        return None
    folder = os.environ.get("HIPPORT_CACHE_DIR")
    if not folder:
        shared = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
        folder = os.path.expanduser(f"{shared}/hipport")  # noqa: PTH111 - Path's raises if there is no home.
        if not Path(folder).is_absolute():  # It would land in the project.
            return None
    return Path(folder)


def _is_only_mine(status: os.stat_result) -> bool:
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)


def _file(name: str) -> Path | None:
    if not (folder := _cache_folder()):
        return None
    return Path(folder, hashlib.sha256(os.fsencode(f"{_PACKAGE}\n{name}")).hexdigest()[:32] + _SUFFIX)


def _seal(name: str, basis: bytes, content: bytes) -> bytes:
    """Differs if the content is damaged, or was made by other code or from other built-in rules."""
    return hashlib.sha256(basis + os.fsencode(name) + content).digest()


@cache
def _installation() -> bytes:
    """A digest of the code and the rules. They are read only if a stamp differs from the last run's."""
    versions = f"{sys.version} {sorted(set(_library_versions()))}".encode()
    files = sorted({*_files_below(str(_PACKAGE)), *_files_below(str(BUILTIN_FOLDER))})
    stamps = list(map(settled_stamp, files))
    basis = hashlib.sha256(versions + ascii((files, stamps)).encode()).digest()
    if all(stamps) and (known := _read(_INSTALLATION, basis)):
        return known
    digest = hashlib.sha256(versions)
    for file in files:
        with suppress(OSError), open(file, "rb", buffering=0) as stream:  # noqa: PTH123 - Path is slow.
            digest.update(os.fsencode(file) + b"\0" + stream.readall() + b"\0")
    if all(stamps):
        _write(_INSTALLATION, basis, digest.digest())
    return digest.digest()


def _library_versions() -> Iterator[str]:
    """The names of their records, such as click-8.2.1.dist-info. importlib.metadata is slow to load."""
    for folder in filter(None, sys.path):
        with suppress(OSError):
            records = (name for name in os.listdir(folder) if name.endswith("-info"))  # noqa: PTH208
            yield from (name for name in records if name.lower().startswith(_LIBRARIES))


def _files_below(folder: str) -> Iterator[str]:
    for entry in os.scandir(folder):
        if not entry.is_dir():
            yield entry.path
        elif entry.name != "__pycache__":
            yield from _files_below(entry.path)
