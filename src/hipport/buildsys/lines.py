"""Line edits to build files, in the line ends that each file has."""

import re


def newline_of(text: str) -> str:
    found = re.search(r"\r\n|\n", text)
    return found[0] if found else "\n"


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def with_last_line(text: str, line: str) -> str:
    """A file with no final line end still has none, so that `without_lines` restores it."""
    newline = newline_of(text)
    return text + line + newline if not text or text.endswith("\n") else text + newline + line


def without_lines(text: str, line: str) -> str:
    """`line` is a regular expression for a whole line."""
    return re.sub(rf"(?m)^{line}\r?\n|(?:\A|\r?\n){line}\Z", "", text)
