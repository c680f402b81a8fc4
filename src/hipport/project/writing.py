"""Carries out a plan on disk. Each file is whole at every moment, either old or new."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from hipport.model import FileChange, HipportError, Plan
from hipport.project.lock import locked

PARTIAL_FILE = re.compile(r"\.hipport-[0-9a-f]{12}\.tmp")
"""The name of a new content until it is whole. Only a run that is killed leaves one behind."""


def apply(plan: Plan) -> None:
    """Write the plan's changes. Nothing is written if a file has changed since it was planned."""
    with locked(plan.root):
        changes = [change for change in plan.changes if _is_still_to_do(plan.root, change)]
        _remove_partial_files(plan)
        refused: list[str] = []
        for change in changes:
            file, is_generated = plan.root / change.path, change.path.startswith(plan.folder + "/")
            if refused and is_generated:
                continue  # A source that keeps its guards still needs the folder.
            try:
                _carry_out(plan.root, change)
            except OSError as error:
                refused.append(f"{file}: cannot write: {error.strerror}")
                if is_generated or not isinstance(error, PermissionError):
                    break
    if refused:
        more = f" (and {len(refused) - 1} more)" if refused[1:] else ""
        raise HipportError(f"{refused[0]}{more}; fix that and run again")


def read_if_present(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise HipportError(f"{file}: {error.strerror}") from error


def _is_still_to_do(root: Path, change: FileChange) -> bool:
    """False if another run has made the same change."""
    file = root / change.path
    if not _is_inside(root, file):
        raise HipportError(f"{file}: a link leads out of the project, so nothing was written")
    content = read_if_present(file)
    if content not in (change.before, change.after):
        raise HipportError(f"{file}: changed since it was read, so nothing was written; run again")
    return content != change.after


def _is_inside(root: Path, path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(root)


def _remove_partial_files(plan: Plan) -> None:
    paths = {*plan.files, *(change.path for change in plan.changes)}
    folders = {plan.root / name for name in {path.rpartition("/")[0] for path in paths}}
    folders.update(Path(folder) for folder, _, _ in os.walk(plan.root / plan.folder))
    for folder in folders:
        with suppress(OSError):
            for entry in list(os.scandir(folder)):
                if PARTIAL_FILE.fullmatch(entry.name) and _is_inside(plan.root, folder):
                    _delete(plan.root, Path(entry))


def _carry_out(root: Path, change: FileChange) -> None:
    file = root / change.path
    if change.after is None:
        _require_unchanged(file, change)
        _delete(root, file)
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".hipport-{os.urandom(6).hex()}.tmp")
    try:
        with partial.open("xb") as stream:
            if change.before is not None:
                _copy_permissions(file.stat(), partial)
            elif change.makes_script:  # Whoever may read it may run it.
                partial.chmod((mode := partial.stat().st_mode) | (mode & 0o444) >> 2)
            stream.write(change.after)
            stream.flush()
            os.fsync(stream.fileno())
        _require_unchanged(file, change)
        _replace(file, partial)
    finally:
        partial.unlink(missing_ok=True)


def _require_unchanged(file: Path, change: FileChange) -> None:
    """A last look, since an editor takes no lock."""
    if read_if_present(file) != change.before:
        raise HipportError(f"{file}: changed since it was read, so it was not written; run again")


def _copy_permissions(original: os.stat_result, partial: Path) -> None:
    if hasattr(os, "chown"):
        for owner in (original.st_uid, -1):  # Anyone may at least be able to keep the group.
            with suppress(OSError):
                os.chown(partial, owner, original.st_gid)
                break
    partial.chmod(stat.S_IMODE(original.st_mode))


def _replace(file: Path, partial: Path) -> None:
    if os.name == "nt" and file.exists():
        file.chmod(stat.S_IWRITE)  # Windows will not replace a read-only file.
    partial.replace(file)


def _delete(root: Path, file: Path) -> None:
    file.unlink()
    for folder in file.parents:
        if folder == root or folder.is_symlink() or any(folder.iterdir()):
            break
        folder.rmdir()
