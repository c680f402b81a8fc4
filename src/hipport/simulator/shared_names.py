"""How a report names a shared variable. Line tables lack declarations, so the source is searched."""

import re
from pathlib import Path

from hipport.simulator.ir import NAME, Frame, Metadata, functions
from hipport.simulator.sites import ShownPath

_LENGTH = re.compile(r"(?=([1-9]\d*)([A-Za-z_]\w*))")
# It may define a struct or a union, and one in that.
_DECLARATION = rb"__shared__(?:[^;{}]|\{(?:[^{}]|\{[^{}]*\})*\})*?\b%s\b"
_VARIABLE = re.compile(rf"addrspace\(3\) @({NAME})")
_POINTER = re.compile(rf"addrspace\(3\) ([@%]{NAME})")
_RESULT = re.compile(rf"  (%{NAME}) = ")


def first_uses(text: str, metadata: Metadata) -> dict[str, tuple[Frame, ...]]:
    """By variable. An address that the optimiser has moved has no line, so its own uses count too."""
    found: dict[str, tuple[Frame, ...]] = {}
    for function in functions(text):
        wanted = {name.strip('"') for name in _VARIABLE.findall(function.body)} - found.keys()
        addresses: dict[str, str] = {}
        for line in function.body.split("\n") if wanted else ():
            for pointer in _POINTER.findall(line):
                name = pointer[1:].strip('"') if pointer[0] == "@" else addresses.get(pointer, "")
                if name not in wanted or name in found:
                    continue
                if any(frame.line for frame in metadata.frames(line)):
                    found[name] = metadata.frames(line)
                elif result := _RESULT.match(line):
                    addresses[result[1]] = name
    return found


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
