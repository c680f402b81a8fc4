"""The project's files as they were at a git revision."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from hipport.model import HipportError
from hipport.project.watch import watched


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


def branching_point(root: Path, name: str) -> Revision:
    """Where the current branch left that one, which is what a pull request is compared with."""
    named = open_revision(root, name)
    common = _answer(root, "merge-base", named.commit, "HEAD")
    return named if common in ("", named.commit) else open_revision(root, common)


def before_it_was_added(root: Path, path: str) -> Revision | None:
    """The last commit without the file. None if the history has none, as in a shallow clone."""
    commit = _answer(root, "rev-parse", "--verify", "HEAD")
    if commit and _answer(root, "rev-parse", "--verify", f"HEAD:./{path}"):
        added = _answer(
            root, "log", "-1", "--no-show-signature", "--format=%H", "--diff-filter=A", "--", path
        )
        commit = added and _answer(root, "rev-parse", "--verify", f"{added}^")
    return open_revision(root, commit) if commit else None


@watched
def repository_top(root: Path) -> Path:
    """`root` itself, if it lies in no repository."""
    return next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)


def remote_addresses(root: Path) -> str:
    return _answer(root, "remote", "-v")


def _answer(root: Path, *arguments: str) -> str:
    """Empty if git has none."""
    try:
        return _git(root, *arguments).decode(errors="replace").strip()
    except HipportError:
        return ""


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
