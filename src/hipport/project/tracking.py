"""Asks git which files it tracks."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hipport.model import HipportError
from hipport.project.watch import watched

_SUBMODULE_MODE = "160000"
_HOOK_VARIABLES = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")


def untracked(root: Path, paths: Sequence[str]) -> list[str]:
    """The files under `paths` that git neither tracks nor ignores, relative to the working folder."""
    import subprocess  # Most runs ask git nothing.

    command = ["git", "--literal-pathspecs", "ls-files", "-z", "--others", "--exclude-standard", "--"]
    # A hook's GIT_INDEX_FILE may be relative to the working folder, so git runs there.
    try:
        result = subprocess.run(
            [*command, *(root / path for path in paths)], capture_output=True, check=False
        )
    except OSError as error:
        raise HipportError(f"--require-tracked needs git: {error.strerror}") from error
    if result.returncode:
        raise HipportError(f"--require-tracked: git says: {os.fsdecode(result.stderr).strip()}")
    return [os.fsdecode(name) for name in result.stdout.split(b"\0") if name]


class Tracked(NamedTuple):
    """Paths are relative to the root."""

    files: frozenset[str] = frozenset()
    submodules: frozenset[str] = frozenset()


@watched
def tracked(root: Path) -> Tracked:
    """What git's index holds below `root`. With no git to ask, that is nothing."""
    if not any((each / ".git").exists() for each in (root, *root.parents)):
        return Tracked()
    import subprocess

    # A hook's GIT_DIR and GIT_INDEX_FILE may be relative to the working folder.
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    try:
        result = subprocess.run(
            ["git", "ls-files", "-z", "--stage"], cwd=root, env=environment, capture_output=True, check=False
        )
    except OSError:
        return Tracked()
    entries = [entry.partition("\t") for entry in os.fsdecode(result.stdout).split("\0") if entry]
    submodules = frozenset(path for mode, _, path in entries if mode.startswith(_SUBMODULE_MODE))
    return Tracked(frozenset(path for _, _, path in entries) - submodules, submodules)
