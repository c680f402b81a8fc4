"""A project as one run finds it."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from hipport.model import HipportError
from hipport.project.generated import root_served_by
from hipport.project.settings import Settings, find_root, read_settings
from hipport.project.watch import watched

StrPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Project:
    root: Path
    settings: Settings
    paths: tuple[str, ...]
    """What the user named, relative to the root."""

    @cached_property
    def named(self) -> frozenset[str]:
        return frozenset(self.paths)

    def with_folder(self, folder: str) -> "Project":
        return replace(self, settings=replace(self.settings, folder=folder))

    def as_last_converted(self, old_folders: Sequence[str]) -> "Project":
        """With the generated folder under the name that it still has on disk."""
        is_renamed = old_folders and not root_served_by(self.root / self.settings.folder)
        return self.with_folder(old_folders[0]) if is_renamed else self


def open_project(paths: StrPath | Iterable[StrPath]) -> Project:
    given = [paths] if isinstance(paths, str | os.PathLike) else list(paths) or ["."]
    return _opened(tuple(os.fspath(path) for path in given))


@watched
def _opened(paths: tuple[str, ...]) -> Project:
    resolved = []
    for path in paths:
        try:
            resolved.append(Path(os.path.realpath(path, strict=True)))
        except OSError as error:
            raise HipportError(f"{path}: {error.strerror}") from error
    root = find_root(resolved)
    return Project(root, read_settings(root), tuple(path.relative_to(root).as_posix() for path in resolved))
