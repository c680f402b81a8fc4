"""The frozen data that every other package passes around."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class HipportError(Exception):
    """The command cannot run. The message names the file and the cause."""


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Style(StrEnum):
    GUARDS = "guards"
    HEADER = "header"


class Means(StrEnum):
    """How something is ported."""

    GUARD = "guard"
    NEUTRAL_EDIT = "neutral edit"
    HEADER = "header"


class Span(NamedTuple):
    """A half-open range of characters."""

    start: int
    end: int

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Iterable[Edit], within: Span | None = None) -> str:
    """Return `text`, or its part `within`, with the edits made. They must not overlap."""
    position, end = within or (0, len(text))
    pieces = []
    for edit in sorted(edits):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join([*pieces, text[position:end]])


class Source(NamedTuple):
    """A file's text, and what it takes to get the same bytes back."""

    path: str
    text: str
    encoding: str = "utf-8"
    bom: bytes = b""
    lone_carriage_returns: bool = False


_LONGEST_IDENTITY = 400
Progress = Callable[[int, int], None]
"""Is told how many steps are done, and how many there are."""


class Fix(NamedTuple):
    """The whole lines that `convert` replaces, from `line` on, and what it puts in their place."""

    line: int
    before: str
    after: str


@dataclass(frozen=True, order=True)
class Finding:
    """Something to tell the user. `path` is relative to the root; lines and columns count from 1."""

    path: str
    line: int
    column: int
    rule: str
    severity: Severity
    message: str
    help: str = ""
    source_line: str = ""
    length: int = 0
    pending: bool = False
    """`convert` deals with it."""
    fix: Fix | None = field(default=None, compare=False)

    @property
    def identity(self) -> tuple[str, str, str]:
        """Path, rule and source text: what stays the same when lines move or are indented anew."""
        start = max(0, self.column - _LONGEST_IDENTITY)
        text = self.source_line[start : start + 2 * _LONGEST_IDENTITY] or self.message
        return self.path, self.rule, " ".join(text.split())


def may_not_recur(findings: Iterable[Finding]) -> bool:
    """A failure may come from the machine, as when memory runs out, so no cache keeps one."""
    return any(each.rule in ("internal-error", "analysis-failed", "unreadable-file") for each in findings)


@dataclass(frozen=True)
class FileChange:
    """`before` is None for a new file and `after` is None for a deleted one."""

    path: str
    before: bytes | None
    after: bytes | None

    @property
    def makes_script(self) -> bool:
        """The file is new, and is to be executable."""
        return self.before is None and (self.after or b"").startswith(b"#!")


@dataclass(frozen=True, order=True)
class Ported:
    """How many places (or, for the header, names) one rule ports by one means."""

    rule: str
    means: Means
    count: int


@dataclass(frozen=True)
class GpuFile:
    """A file to hand to hipcc, and the folders through which it reaches the project's own headers."""

    path: str
    include_folders: tuple[str, ...]


class BuildKind(StrEnum):
    CMAKE = "cmake"
    PYTORCH = "pytorch"
    MAKE = "make"
    SETUPTOOLS = "setuptools"
    PYPROJECT = "pyproject"
    MESON = "meson"
    CARGO = "cargo"
    GO = "go"
    AUTOTOOLS = "autotools"
    SCONS = "scons"
    SCRIPT = "script"


@dataclass(frozen=True)
class Build:
    """A file by which the project is built."""

    kind: BuildKind
    path: str
    is_wired: bool = True
    """It uses the glue, once the plan is applied."""
    arguments: tuple[str, ...] = ()
    """The options, variables and target with which its command compiles the GPU code."""
    environment: tuple[str, ...] = ()
    """The environment variables that its command needs for that, each as NAME=VALUE."""
    first_steps: tuple[str, ...] = ()
    """What comes before the usual command: `autoreconf`, or Go's `generate`."""
    folder: str = ""
    """Where a script is built from, if it is not found by its own name."""
    run_by: str = ""
    """The path of another build, without which this one cannot be run."""

    @property
    def has_command(self) -> bool:
        """A PyTorch script that compiles on first use has none."""
        return not self.run_by and (self.kind is not BuildKind.PYTORCH or bool(self.folder))


@dataclass(frozen=True)
class Plan:
    """All that a command would write and report. Paths are relative to `root`."""

    root: Path
    folder: str
    style: Style
    files: tuple[str, ...] = ()
    changes: tuple[FileChange, ...] = ()
    findings: tuple[Finding, ...] = ()
    ported: tuple[Ported, ...] = ()
    gpu_files: tuple[GpuFile, ...] = ()
    unported_includes: tuple[str, ...] = ()
    """Files outside the given paths that are included from inside them and still need edits."""
    silenced: int = 0
    """How many more findings the settings and the baseline hide."""
    builds: tuple[Build, ...] = ()
    cmake_option: str = ""
    nested: tuple[tuple[str, ...], ...] = ()
    """The given paths that lie in projects with a root of their own, by project. Each needs its own plan."""

    @property
    def remaining(self) -> tuple[Finding, ...]:
        """The findings that need a person."""
        return tuple(finding for finding in self.findings if not finding.pending)
