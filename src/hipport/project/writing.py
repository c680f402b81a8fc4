"""Carries out a plan on disk. Each file is whole at every moment, either old or new."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from hipport.model import FileChange, HipportError, Plan


def apply(plan: Plan) -> None:
    """Write the plan's changes. Nothing is written if a file has changed since it was planned."""
    for change in plan.changes:
        _verify(plan.root, change)
    for change in plan.changes:
        file = plan.root / change.path
        try:
            if change.after is None:
                _delete(plan.root, file)
            else:
                _replace(file, change.after)
        except OSError as error:
            raise HipportError(f"{file}: cannot write: {error.strerror}; mend that and run again") from error


def read_if_present(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise HipportError(f"{file}: {error.strerror}") from error


def _verify(root: Path, change: FileChange) -> None:
    file = root / change.path
    if not Path(os.path.realpath(file)).is_relative_to(root):
        raise HipportError(f"{file}: a link leads out of the project, so nothing was written")
    if read_if_present(file) != change.before:
        raise HipportError(f"{file}: changed since it was read, so nothing was written; run again")


def _replace(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".hipport-{os.urandom(6).hex()}.tmp")
    try:
        with partial.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, partial)
            if hasattr(os, "chown"):
                with suppress(PermissionError):
                    os.chown(partial, file.stat().st_uid, file.stat().st_gid)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def _delete(root: Path, file: Path) -> None:
    file.unlink()
    for folder in file.parents:
        if folder == root or folder.is_symlink() or any(folder.iterdir()):
            break
        folder.rmdir()
