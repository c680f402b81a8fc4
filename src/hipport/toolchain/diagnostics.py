"""Reads the errors of clang, lld and nvcc, each with the places that led to it."""

import os
import re
from pathlib import Path
from typing import NamedTuple

_PLACED = re.compile(r"(.+?):(\d+)(?::(\d+))?: (?:fatal )?(error|note|warning): (.*)")
_NVCC_PLACED = re.compile(r"(.+?)\((\d+)\)(): (?:catastrophic )?(error)(?: #[\w-]+)?: (.*)")
_INCLUDED = re.compile(r"(?:In file included| +) from (.+?):(\d+)(?::\d+)?[:,]")
_UNPLACED = re.compile(r"(?:[\w.+<>-]+ ?: )?(?:fatal error|error|fatal) *: (.*)")
_FOLLOW_UP = re.compile(r"too many errors emitted|command failed with exit code|cannot compile inline asm")
_MISSING_HEADER = re.compile(r"'(.+)' file not found.*|(.+): No such file or directory")
_UNDEFINED = re.compile(r"undefined (?:\w+ )?symbol: (.+)")


class Place(NamedTuple):
    file: Path
    line: int
    column: int
    """In bytes, from 1."""


class Diagnostic(NamedTuple):
    message: str
    places: list[Place]
    """Its own first, then the instantiations and includes through which it was reached."""

    @property
    def missing_header(self) -> str | None:
        match = _MISSING_HEADER.fullmatch(self.message)
        return match and (match[1] or match[2])

    @property
    def undefined_symbol(self) -> str | None:
        match = _UNDEFINED.fullmatch(self.message)
        return match and match[1]


def errors_from(messages: str, folder: Path) -> list[Diagnostic]:
    """For a compile that failed, so there is always one. Paths in `messages` are relative to `folder`."""
    errors: list[Diagnostic] = []
    notes: list[Place] = []
    includes: list[Place] = []
    chains: list[list[Place]] = []
    included_through: dict[Path, list[Place]] = {}
    for line in messages.splitlines():
        if included := _INCLUDED.fullmatch(line):
            includes.insert(0, _place(folder, included[1], included[2], "1"))
        elif placed := _PLACED.fullmatch(line) or _NVCC_PLACED.fullmatch(line):
            place = _place(folder, *placed.group(1, 2, 3))
            # clang leaves out a chain of includes that it has just shown.
            chain = included_through[place.file] = includes or included_through.get(place.file, [])
            includes = []
            if placed[4] != "note":
                notes = []
            notes.append(place)
            if placed[4] == "error" and not _FOLLOW_UP.search(line):
                errors.append(Diagnostic(placed[5], notes))
                chains.append(chain)
        elif (unplaced := _UNPLACED.fullmatch(line)) and not _FOLLOW_UP.search(line):
            notes = []
            errors.append(Diagnostic(unplaced[1], notes))
            chains.append([])
    for error, chain in zip(errors, chains, strict=True):
        error.places.extend(chain)
    said = [
        line for line in messages.splitlines() if line.strip() and not line.startswith("failed to execute")
    ]
    return errors or [Diagnostic(said[-1] if said else "the compiler failed and said nothing", [])]


def _place(folder: Path, name: str, line: str, column: str) -> Place:
    return Place(Path(os.path.realpath(folder / name)), int(line), int(column or 1))
