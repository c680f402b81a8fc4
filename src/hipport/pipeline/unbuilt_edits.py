"""Tells whether a command may have tested programs from before the last edit, since it did not build."""

import os
from contextlib import suppress
from pathlib import Path

from hipport.project.discovery import Role, is_source, list_files
from hipport.project.project import Project


def has_unbuilt_edits(project: Project, tree: Path) -> bool:
    """`tree` is the project or its copy. It holds binaries, and a source is newer than all of them."""
    roles = list_files(project.root, project.settings).roles
    sources = (tree / path for path, role in roles.items() if role is Role.OWN and is_source(path))
    edited = max(map(_written, [*sources, tree / project.settings.folder / project.settings.header]))
    files = (Path(folder, name) for folder, _, names in os.walk(tree) for name in names)
    built = [_written(file) for file in files if _is_binary(file)]
    return bool(built) and max(built) < edited


def _written(file: Path) -> int:
    with suppress(OSError):
        return file.stat().st_mtime_ns
    return 0


def _is_binary(file: Path) -> bool:
    with suppress(OSError):
        if file.is_file() and (file.suffix in (".o", ".so") or os.access(file, os.X_OK)):
            with file.open("rb") as stream:
                return stream.read(4) == b"\x7fELF"
    return False
