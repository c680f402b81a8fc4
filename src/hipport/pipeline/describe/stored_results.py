"""Reads the files that `verify` and `simulate` have written. Nothing in them is taken on trust."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from hipport.model import HipportError

_FORMAT = 1
_T = TypeVar("_T")


class Share(NamedTuple):
    good: int
    total: int


@dataclass(frozen=True)
class Verified:
    file: Path
    digest: str
    passed: bool
    architectures: list[str]
    hipcc: str
    nvcc: str
    base: str
    kernels: int
    gpu_files: Share
    host_files: Share
    links: Share
    same_ptx: Share
    compiled: frozenset[str]
    problems: list[tuple[str, str]]
    """The place and the message of each error, and then of each warning."""


class SimulatedRun(NamedTuple):
    arch: str
    lanes: int
    exit_code: int
    kernels: int
    launches: int
    unbuilt_edits: bool
    errors: list[str]
    warnings: list[str]


@dataclass(frozen=True)
class Simulation:
    file: Path
    digest: str
    command: list[str]
    architectures: list[str]
    stale_guards: int
    runs: list[SimulatedRun]

    @property
    def has_failed(self) -> bool:
        return any(run.exit_code or run.errors for run in self.runs)

    @property
    def passed(self) -> bool:
        is_whole = bool(self.runs) and [run.arch for run in self.runs] == self.architectures
        ran_the_port = not self.stale_guards and all(
            run.launches and not run.unbuilt_edits for run in self.runs
        )
        return is_whole and ran_the_port and not self.has_failed


def read_verified(file: Path) -> Verified:
    return _read(file, _verified, "verify --output-format json -o")


def read_simulation(file: Path) -> Simulation:
    return _read(file, _simulation, "simulate --results")


def _read(file: Path, parse: Callable[[Path, Any], _T], writer: str) -> _T:
    try:
        content = json.loads(file.read_bytes())
        if _member(content, "hipport-format", int) > _FORMAT:
            raise HipportError(f"{file}: written by a newer hipport; upgrade to read it")
        return parse(file, content)
    except OSError as error:
        raise HipportError(f"{file}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        cause = "nested too deep" if isinstance(error, RecursionError) else error
        raise HipportError(
            f"{file}: not a whole result of `hipport {writer} FILE` ({cause}); run that again"
        ) from error


def _member(parent: Any, key: str, kind: type[_T]) -> _T:
    value = parent.get(key) if isinstance(parent, dict) else None
    if not isinstance(value, kind) or type(value) is not kind:  # To isinstance, True is a number.
        raise ValueError(f"`{key}` is missing or of the wrong type")
    if isinstance(value, int) and not 0 <= value < 10**18:
        raise ValueError(f"`{key}` is out of range")
    return value


def _texts(parent: Any, key: str) -> list[str]:
    return [_member({key: each}, key, str) for each in _member(parent, key, list)]


def _verified(file: Path, content: Any) -> Verified:
    details = _member(content, "verify", dict)
    counts = _member(details, "counts", dict)

    def share(total: str, good: str) -> Share:
        return Share(_member(counts, f"{total}_{good}", int), _member(counts, total, int))

    findings, files = _member(content, "findings", list), _member(details, "files", list)
    errors, warnings = (
        [
            (f"{_member(each, 'path', str)}:{_member(each, 'line', int)}", _member(each, "message", str))
            for each in findings
            if _member(each, "severity", str) == severity
        ]
        for severity in ("error", "warning")
    )
    statuses = [(_member(each, "path", str), _member(each, "status", str)) for each in files]
    not_compiled = {path for path, status in statuses if status != "compiled"}
    # The settings can hide a finding, and with it the exit code. They cannot hide these.
    has_failure = any(
        _member(each, "status", str) == "failed" or each.get("ptx") == "changed"
        for each in [*files, *_member(details, "links", list)]
    )
    return Verified(
        file=file,
        digest=_member(content, "content_digest", str),
        passed=_member(details, "passed", bool) and not errors and not has_failure,
        architectures=_texts(details, "architectures"),
        hipcc=_member(details, "hipcc", str),
        nvcc=_member(details, "nvcc", str) if details.get("nvcc") else "",
        base=_member(details, "base", str) if details.get("base") else "",
        kernels=_member(counts, "kernels", int),
        gpu_files=share("gpu_files", "compiled"),
        host_files=share("host_files", "compiled"),
        links=share("links", "done"),
        same_ptx=share("ptx_files", "same"),
        compiled=frozenset(path for path, _ in statuses) - not_compiled,
        problems=errors + warnings,
    )


def _simulation(file: Path, content: Any) -> Simulation:
    details = _member(content, "simulation", dict)
    runs = [
        SimulatedRun(
            arch=_member(run, "arch", str),
            lanes=_member(run, "lanes", int),
            exit_code=_member(run, "exit_code", int),
            kernels=_member(run, "kernels", int),
            launches=_member(run, "launches", int),
            unbuilt_edits=_member(run, "unbuilt_edits", bool),
            errors=_texts(run, "errors"),
            warnings=_texts(run, "warnings"),
        )
        for run in _member(details, "runs", list)
    ]
    return Simulation(
        file=file,
        digest=_member(content, "content_digest", str),
        command=_texts(details, "command"),
        architectures=_texts(details, "architectures"),
        stale_guards=_member(details, "stale_guards", int),
        runs=runs,
    )
