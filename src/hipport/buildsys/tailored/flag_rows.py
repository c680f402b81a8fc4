"""Turns the rows of nvcc-flags.txt that a project uses into patterns for CMake."""

import re
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from hipport.buildsys.glue.tables import Row, Tables

_WIDTH = 90
_KEPT = r"\0"
# One word each, so that a path with spaces needs no quoting.
_JOINED = {"-isystem {}": "-isystem{}", "-include {}": "--include={}"}
# These may come from outside the build files, and clang would take them without a word and mean otherwise.
_ALWAYS = ("-D=CUDA_API_PER_THREAD_DEFAULT_STREAM", "-isystem")
# Packages and environments often add these, and they become nothing.
_FROM_OUTSIDE = frozenset(
    {"--extended-lambda", "--expt-extended-lambda", "--expt-relaxed-constexpr", "-allow-unsupported-compiler"}
)
_FROM_PACKAGERS = ("-Werror", "-flto", "-ffat-lto-objects")
_PLAIN = ("-[DUI][^,=][^,]*", "-L.+", "-w", "-stdlib=.*", "[^-].*")


class Pattern(NamedTuple):
    regex: str
    becomes: str
    """Its flags are joined by ` + `."""
    note: str = ""


def flags_with_argument(flags: Collection[str], tables: Tables) -> list[str]:
    names = {flag.partition("=")[0] for flag in flags} | {"-isystem"}
    return sorted(n for n in names - {"-O"} if n in tables.nvcc and tables.nvcc[n].argument != "none")


def render_rows(flags: Collection[str], tables: Tables, fast_math: bool) -> list[str]:
    """`flags` are the words of the build files that look like flags."""
    patterns = [*_nvcc_patterns(flags, tables, fast_math), *_host_patterns(flags, tables)]
    patterns += [Pattern(each, _KEPT) for each in _PLAIN]
    # What the table does not know is some other compiler's, and goes to clang as it is.
    known = re.compile("|".join(each.regex for each in patterns))
    unknown = {
        flag.partition("=")[0]
        for flag in flags
        if not known.fullmatch(flag) and flag.partition("=")[0] not in tables.nvcc
    }
    patterns += [Pattern(f"{_literal(each)}(=.*)?", _KEPT) for each in sorted(unknown)]
    return [_line(each) for each in _merged(patterns)]


def _nvcc_patterns(flags: Collection[str], tables: Tables, fast_math: bool) -> Iterator[Pattern]:
    names = {re.sub(r"^(-[tm])\d+$", r"\1", flag.partition("=")[0]) for flag in flags}
    found = []
    for spelling, row in tables.nvcc.items():
        name, _, value = spelling.partition("=")
        is_used = name in names | _FROM_OUTSIDE or (len(name) == 2 and value and name + value in flags)
        # The host compiler's rows serve -O and -std, and know more standards.
        is_for_host = spelling in ("-O", "-std") or row.becomes == ["@host"]
        if is_for_host or not (is_used or spelling.startswith(_ALWAYS)):
            continue
        if row.becomes == ["@fast-math"]:
            row = tables.nvcc[f"@fast-math={str(fast_math).lower()}"]
        note = f"{spelling} {row.note}" if row.note else ""
        if value:
            regex = _literal(name) + ("=?" if len(name) == 2 else "=") + _literal(value)
            found.append((0, Pattern(regex, _becomes(row, value), note)))
        elif row.argument == "none":
            found.append((1, Pattern(_literal(name), _becomes(row, ""), note)))
        elif "{}" in "".join(row.becomes):
            argument = "[^,]*" if row.argument == "list" else ".*"
            found.append((1, Pattern(f"{_literal(name)}=({argument})", _becomes(row, r"\1"), note)))
        else:
            digits = f"|{name}[0-9]+" if name in ("-t", "-m") else ""
            found.append((1, Pattern(f"{_literal(name)}=.*{digits}", _becomes(row, ""), note)))
    # A spelling with a value wins over the plain one. Those with the same result then share a line.
    return (pattern for _, pattern in sorted(found, key=lambda each: (each[0], each[1].becomes)))


def _host_patterns(flags: Collection[str], tables: Tables) -> Iterator[Pattern]:
    for spelling, row in tables.host.items():
        regex = _literal(spelling)
        if row.argument == "joined":
            rest = "[^/]*" if spelling == "/" else ".*"
            regex += f"({rest})" if "{rest}" in "".join(row.becomes) else rest
        is_general = row.becomes in (["{}"], ["-Xarch_host", "{}"]) or spelling in _FROM_PACKAGERS
        if is_general or any(re.fullmatch(regex, flag) for flag in flags):
            yield Pattern(regex, _becomes(row, _KEPT).replace("{rest}", r"\1"))


def _becomes(row: Row, argument: str) -> str:
    text = " ".join(word for word in row.becomes if not word.startswith("@"))
    # CMake drops a repeated option, so a flag and its argument become one.
    words = re.findall(r"(?:-X[a-z_]+|-x) \S+|\S+", _JOINED.get(text, text))
    return " + ".join(f"SHELL:{word}" if " " in word else word for word in words).replace("{}", argument)


def _merged(patterns: list[Pattern]) -> Iterator[Pattern]:
    for (becomes, note), group in groupby(patterns, lambda each: (each.becomes, each.note)):
        lines: list[list[str]] = []
        for each in group:
            if not lines or r"\1" in becomes or len("|".join([*lines[-1], each.regex])) > _WIDTH:
                lines.append([])
            lines[-1].append(each.regex)
        for line in lines:
            regex = "|".join(line)
            yield Pattern(f"({regex})" if "|" in regex else regex, becomes, note)


def _literal(text: str) -> str:
    return re.sub(r"[+.]", r"[\g<0>]", text)


def _line(pattern: Pattern) -> str:
    cells = " ".join('"' + cell.replace("\\", "\\\\") + '"' for cell in pattern[:2])
    return f"{cells}  # {pattern.note}" if pattern.note else cells
