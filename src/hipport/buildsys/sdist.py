"""Lists the generated folder in a MANIFEST.in, and takes it out again."""

import re

from hipport.buildsys.lines import with_last_line, without_lines

_NEW_FILE = "  # hipport, which made this file"
_OUR_LINE = r"graft \S+  # hipport\b[^\r\n]*"


def wired(text: str | None, folder: str) -> str:
    """`text` is None if there is no such file."""
    if text is None:
        return f"graft {folder}{_NEW_FILE}\n"
    if re.search(rf"(?m)^\s*(graft|recursive-include)\s+{re.escape(folder)}/?(\s+\*)?\s*(#.*)?$", text):
        return text
    return with_last_line(without_lines(text, _OUR_LINE), f"graft {folder}  # hipport")


def unwired(text: str) -> str | None:
    rest = without_lines(text, _OUR_LINE)
    return None if _NEW_FILE in text and not rest else rest
