"""The project's files as they were at a git revision."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from hipport.model import HipportError


@dataclass(frozen=True)
class Revision:
    root: Path
    commit: str
    files: frozenset[str]
    changed: frozenset[str]
    """Those of `files` that the working tree has altered or deleted."""

    def read(self, path: str) -> bytes:
        return _git(self.root, "cat-file", "blob", f"{self.commit}:./{path}")


def open_revision(root: Path, name: str) -> Revision:
    try:
        commit = (
            _git(root, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}").decode().strip()
        )
    except HipportError as error:
        raise HipportError(
            f"--base {name} is not a revision of a git repository at {root} ({error})"
        ) from error
    files = _names(_git(root, "ls-tree", "-r", "-z", "--name-only", commit))
    changed = _names(_git(root, "diff", "-z", "--name-only", "--no-renames", "--relative", commit, "--"))
    return Revision(root, commit, files, changed & files)


def _names(listing: bytes) -> frozenset[str]:
    return frozenset(map(os.fsdecode, listing.split(b"\0")[:-1]))


def _git(root: Path, *arguments: str) -> bytes:
    try:
        result = subprocess.run(["git", *arguments], cwd=root, capture_output=True, stdin=subprocess.DEVNULL)
    except OSError as error:
        raise HipportError(f"cannot run git: {error.strerror}") from error
    if result.returncode:
        raise HipportError(f"git: {result.stderr.decode(errors='replace').strip().partition(chr(10))[0]}")
    return result.stdout
