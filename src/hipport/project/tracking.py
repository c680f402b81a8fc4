"""Asks git which files a commit would leave out."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from hipport.model import HipportError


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
