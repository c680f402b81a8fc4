"""Asks git which files it tracks."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from hipport.model import HipportError

_SUBMODULE_MODE = b"160000"
_HOOK_VARIABLES = ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")


def untracked(root: Path, paths: Sequence[str]) -> list[str]:
    """The files under `paths` that git neither tracks nor ignores, relative to the working folder."""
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


def tracks_files_in(root: Path, folder: str) -> bool:
    """Whether the files in `folder` are in the root's own repository. With no git to ask, they are not."""
    if not any((each / ".git").exists() for each in (root, *root.parents)):
        return False
    command = ["git", "--literal-pathspecs", "ls-files", "-z", "--stage", "--", folder]
    # A hook's GIT_DIR and GIT_INDEX_FILE may be relative to the working folder.
    environment = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    try:
        result = subprocess.run(command, cwd=root, env=environment, capture_output=True, check=False)
    except OSError:
        return False
    return any(entry and not entry.startswith(_SUBMODULE_MODE) for entry in result.stdout.split(b"\0"))
