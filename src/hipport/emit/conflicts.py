"""Reads the conflicts that a merge leaves in a file."""

import re
from typing import NamedTuple

from hipport.model import Edit, Span, apply_edits

_MARKER = re.compile(r"(?m)^(?:(<{7}|\|{7}|>{7})(?: [^\n]*|\r)?|(={7})\r?)(?:\n|\Z)")


class Conflict(NamedTuple):
    span: Span
    sides: tuple[str, str]


def find_conflicts(text: str) -> list[Conflict]:
    found = []
    markers: list[re.Match[str]] = []
    for marker in _MARKER.finditer(text) if "<<<<<<<" in text else ():
        markers = [marker] if marker[0][0] == "<" else [*markers[:4], marker]
        if "".join(each[0][0] for each in markers) in ("<=>", "<|=>"):
            sides = text[markers[0].end() : markers[1].start()], text[markers[-2].end() : marker.start()]
            found.append(Conflict(Span(markers[0].start(), marker.end()), sides))
    return found


def both_sides(text: str) -> list[str]:
    """The text as each branch has it. With no conflict, that is one text."""
    conflicts = find_conflicts(text)
    return [
        apply_edits(text, (Edit(*each.span, each.sides[side]) for each in conflicts))
        for side in range(2 if conflicts else 1)
    ]
