"""Plain IR for the inline assembly in AMD's own libraries: optimiser barriers, and loads and stores."""

import re

from hipport.simulator.ir import leading_type, without_attributes

_WAIT = r"(?:s_wait\w*|s_nop)(?:[ (),]|0x0|\d|[a-z]+cnt)*"
_NOTHING = re.compile(rf"(?:{_WAIT})*")
_COMMENT = re.compile(r"/\*.*?\*/|(?:;|//).*?(?=\\0A|$)")
_ACCESS = re.compile(
    r"(?:flat|global|ds)_(?P<action>load|read|store|write)_(?P<width>\w+) \$0, \$1"
    rf"(?: (?:off|glc|slc|dlc|nt|sc[01]|th:\w+|scope:\w+))*(?: {_WAIT}(?:\$2\))?)?"
)
_BITS = {
    "byte": 8,
    "short": 16,
    "dword": 32,
    "dwordx2": 64,
    "dwordx4": 128,
    "b32": 32,
    "b64": 64,
    "b128": 128,
}


def readable(text: str) -> str:
    return " ".join(re.sub(r"\\[0-9A-F]{2}", " ", _COMMENT.sub("", text)).split())


def as_instructions(
    result: str, kind: str, text: str, constraints: str, arguments: list[str], temporary: str
) -> list[str] | None:
    """None for assembly that does anything else. `result` is as in "%5 = ", or empty."""
    operands = list(map(without_attributes, arguments))
    if _NOTHING.fullmatch(readable(text)):
        if not result:
            return []
        is_copy = len(operands) == 1 and re.search(r",0(,|$)", constraints)
        return [f"{result}freeze {operands[0]}"] if is_copy else None
    access = _ACCESS.fullmatch(readable(text))
    bits = _BITS.get(re.sub("^[su](?=byte|short)", "", access["width"])) if access else None
    if not access or not bits or not operands[0].startswith("ptr"):
        return None
    is_load = access["action"] in ("load", "read")
    register = kind if is_load else leading_type(operands[1])
    if register == f"i{bits}":
        return [
            f"{result}load {kind}, {operands[0]}, align 1" if is_load else _store(operands[1], operands[0])
        ]
    if register not in ("i16", "i32") or bits > 16:
        return None
    if is_load:
        extension = "sext" if access["width"] in ("sbyte", "sshort") else "zext"
        return [
            f"{temporary} = load i{bits}, {operands[0]}, align 1",
            f"{result}{extension} i{bits} {temporary} to {kind}",
        ]
    return [f"{temporary} = trunc {operands[1]} to i{bits}", _store(f"i{bits} {temporary}", operands[0])]


def _store(value: str, pointer: str) -> str:
    return f"store {value}, {pointer}, align 1"
