"""Reads the tables of nvcc's flags and of CUDA's libraries."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    argument: str
    becomes: list[str]
    note: str


class Library(NamedTuple):
    name: str
    """Empty if nothing is linked."""
    back_end: str


class Tables(NamedTuple):
    nvcc: dict[str, Row]
    host: dict[str, Row]
    libraries: dict[str, Library]


def read_tables(folder: Path) -> Tables:
    tables = Tables({}, {}, {})
    section = tables.nvcc
    for spellings, argument, becomes, note in _rows(folder / "nvcc-flags.txt"):
        if spellings == "[host]":
            section = tables.host
        else:
            section.update(dict.fromkeys(spellings.split(), Row(argument, becomes.split(), note)))
    for names, name, back_end, _ in _rows(folder / "libraries.txt"):
        tables.libraries.update(dict.fromkeys(names.split(), Library(name, back_end)))
    return tables


def _rows(file: Path) -> list[list[str]]:
    lines = (line for line in file.read_text("utf-8").splitlines() if line and not line.startswith("#"))
    return [[cell.strip() for cell in f"{line}|||".split("|")[:4]] for line in lines]
