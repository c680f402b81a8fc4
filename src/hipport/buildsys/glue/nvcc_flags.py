"""Translates nvcc's command line for hipcc."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .tables import Library, Row, Tables

# nvcc splits at a comma that is neither quoted nor escaped.
_LIST_ITEM = re.compile(r'(?:\\.|"(?:\\.|[^"\\])*"|[^,])+')
_MOST_OPTION_FILES = 100


class FlagError(Exception):
    """The command line cannot be translated."""


@dataclass(frozen=True)
class Translation:
    arguments: list[str] = field(default_factory=list)
    """For hipcc, in their order, input files included."""
    notes: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """Flags that no row names. They are among `arguments` as they were given."""
    libraries: list[Library] = field(default_factory=list)


def translate(arguments: Sequence[str], tables: Tables, fast_math: bool = False) -> Translation:
    result, pending = Translation(), list(arguments)
    forwards_unknown, files_read = False, 0
    while pending:
        name, value = _take_flag(pending, tables)
        if name not in tables.nvcc:
            _add_other(name, tables, result)
            continue
        for item in _items(tables.nvcc[name], value):
            row = tables.nvcc.get(f"{name}={item}", tables.nvcc[name])
            if row.becomes == ["@fast-math"]:
                row = tables.nvcc[f"@fast-math={str(fast_math).lower()}"]
            if row.note:
                result.notes.append(f"{name}{item and '='}{item} {row.note}")
            if row.becomes == ["@host"]:
                result.arguments.extend(for_clang(_words(item), tables))
            elif row.becomes == ["@library"]:
                result.arguments.extend(link_flags(item, tables, result.libraries))
            elif row.becomes == ["@file"]:
                files_read += 1
                pending[:0] = options_in(item, files_read)
            elif row.becomes == ["@forward-unknown"]:
                forwards_unknown = True
            else:
                result.arguments.extend(word.replace("{}", item) for word in row.becomes)
    if forwards_unknown:
        result.unknown.clear()
    return result


def _take_flag(pending: list[str], tables: Tables) -> tuple[str, str]:
    """Remove one flag from `pending`, and return its name in the table and its argument."""
    word = pending.pop(0)
    name, equals, value = word.partition("=")
    row = tables.nvcc.get(name) if word.startswith("-") else None
    if row and row.argument == "none":
        return word, ""
    if row and equals:
        return name, value
    # A host compiler's -Werror and -O take no argument, and builds do pass them on.
    if name in ("-Werror", "-O") and (not pending or pending[0].startswith("-")):
        return name, "1"
    if row and not pending:
        raise FlagError(f"{word} needs an argument")
    if row:
        return name, pending.pop(0)
    if joined := re.fullmatch(r"(-[IDULl]|-isystem|-[Otm](?=\d+$))(.+)", word, re.DOTALL):
        return joined[1], joined[2]
    return word, ""


def _items(row: Row, value: str) -> list[str]:
    if row.argument != "list":
        return [value]
    return [re.sub(r'\\([,"])', r"\1", item) for item in _LIST_ITEM.findall(value)]


def _words(text: str) -> list[str]:
    """nvcc hands host flags to a shell. Builds rely on that for several in one string, and for quotes."""
    try:
        words = shlex.split(text.replace("\\", "\\\\") if re.search(r"\w:\\", text) else text)
    except ValueError:
        return [word.strip("\"'") for word in text.split()]
    is_one_quoted_list = len(words) == 1 and text[:1] in "\"'" and re.search(r"[ ,][-/]", words[0])
    return re.split(r"[ ,]+(?=[-/])", words[0]) if is_one_quoted_list else words


def options_in(file: str, files_read: int = 0) -> list[str]:
    if files_read > _MOST_OPTION_FILES:
        raise FlagError(f"{file}: options files include each other")
    try:
        return shlex.split(Path(file).read_text("utf-8"))
    except (OSError, ValueError) as error:
        raise FlagError(f"{file}: cannot read this options file: {error}") from error


def _add_other(word: str, tables: Tables, result: Translation) -> None:
    if word == "-" or not word.startswith("-"):
        result.arguments.append(word)
        return
    result.arguments.extend(for_clang([word], tables))
    if not _host_row(word, tables):
        result.unknown.append(word)


def _host_row(word: str, tables: Tables) -> tuple[str, Row] | None:
    if word in tables.host:
        return word, tables.host[word]
    rows = tables.host.items()
    return next(
        ((name, row) for name, row in rows if row.argument == "joined" and word.startswith(name)), None
    )


def for_clang(host_flags: Sequence[str], tables: Tables) -> Iterator[str]:
    """A host compiler's flags, as hipcc takes them."""
    for word in host_flags:
        # Any other word that starts with a slash is MSVC's.
        is_path = re.match(r"/[a-z][^:=]*/", word) or (word.startswith("/") and Path(word).exists())
        found = None if is_path else _host_row(word, tables)
        if found:
            name, row = found
            yield from (each.replace("{rest}", word[len(name) :]).replace("{}", word) for each in row.becomes)
        else:
            yield word


def link_flags(name: str, tables: Tables, linked: list[Library]) -> list[str]:
    """What `-lNAME` becomes. A ROCm library is also added to `linked`."""
    library = tables.libraries.get(name) or tables.libraries.get(re.sub("_static$", "", name))
    if library is None:
        return [f"-l{name}"]
    linked.append(library)
    return [f"-l{library.name}"] if library.name else []
