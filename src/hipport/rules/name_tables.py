"""The text of the derived tables in `rules/tables/`.

A row is `NAME EQUIVALENT`, or `NAME OLD until 6.4 then NEW`. A name with dots is a member of a struct.
"""

import re
from collections.abc import Iterable, Mapping

from hipport.rules.kinds import Change, Row

_NONE = "-"
_TARGET = r"(\w+|-|\(\(\w+\)\d+\))"
_ROW = rf"(\w+(?:\.\w+)*) {_TARGET}(?: until (\d+)\.(\d+) then {_TARGET})?"
_ORIGIN = "# Derived from the vendors' headers by `hipport audit --write-tables`."


def equivalent(row: Row) -> str:
    """The equivalent in the newest ROCm that has one."""
    return row.new or row.old if isinstance(row, Change) else row


def listed_lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line and line[0] != "#"]


def parse_table(text: str) -> dict[str, Row]:
    """Raises ValueError with the first line that is not a row."""
    table: dict[str, Row] = {}
    pattern = re.compile(_ROW)
    for line in listed_lines(text):
        if not (match := pattern.fullmatch(line)):
            raise ValueError(line)
        name, old, major, minor, new = (each if each != _NONE else "" for each in match.groups())
        table[name] = Change(old, (int(major), int(minor)), new) if major else old
    return table


def render_row(row: Row) -> str:
    if isinstance(row, Change):
        return f"{row.old or _NONE} until {row.last_old[0]}.{row.last_old[1]} then {row.new or _NONE}"
    return row or _NONE


def render_table(table: Mapping[str, Row]) -> str:
    rows = "".join(f"{name} {render_row(table[name])}\n" for name in sorted(table))
    return f"{_ORIGIN} `{_NONE}` means no HIP equivalent.\n{rows}"


def render_inventory(headers: Iterable[str]) -> str:
    return "\n".join([_ORIGIN, *sorted(headers), ""])
