"""How a report names a shared variable. Line tables lack declarations, so the source is searched."""

import re
from pathlib import Path

from hipport.simulator.ir import Frame
from hipport.simulator.sites import ShownPath

_LENGTH = re.compile(r"(?=([1-9]\d*)([A-Za-z_]\w*))")
# It may define a struct or a union, and one in that.
_DECLARATION = rb"__shared__(?:[^;{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?\b%s\b"


def described(symbol: str, first_use: tuple[Frame, ...], shown_path: ShownPath) -> str:
    name = _plain_name(symbol)
    for frame in first_use:
        if (shown := shown_path(frame.file)) and (line := _declaration_above(frame, name)):
            return f"`{name}` (declared at {shown}:{line})"
    uses = (f" (used at {shown}:{each.line})" for each in first_use if (shown := shown_path(each.file)))
    return f"`{name}`{next(uses, '')}"


def _plain_name(symbol: str) -> str:
    """The last name in a mangled one. The optimiser may have added a suffix after a dot."""
    symbol = symbol.partition(".")[0]
    for length, rest in _LENGTH.findall(symbol) if symbol.startswith("_Z") else ():
        if len(rest) >= int(length) and re.fullmatch(r"E|_\d|__\d+_|", rest[int(length) :]):
            return str(rest[: int(length)])
    return symbol


def _declaration_above(use: Frame, name: str) -> int:
    try:
        lines = Path(use.file).read_bytes().split(b"\n")
    except OSError:
        return 0
    above = b"\n".join(lines[: use.line or None])
    declares = re.compile(_DECLARATION % re.escape(name.encode("utf-8", "surrogateescape")))
    return max((above.count(b"\n", 0, each.end()) + 1 for each in declares.finditer(above)), default=0)
