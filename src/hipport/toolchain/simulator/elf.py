"""Lists the symbols of an x86-64 object file."""

import struct
from typing import NamedTuple

_SECTION = struct.Struct("<4xI16xQQI20x")
_SYMBOL = struct.Struct("<IBxH16x")
_SYMBOL_TABLE = 2


class Symbols(NamedTuple):
    defined: frozenset[str]
    undefined: frozenset[str]


def global_symbols(content: bytes) -> Symbols:
    (table,) = struct.unpack_from("<Q", content, 0x28)
    (count,) = struct.unpack_from("<H", content, 0x3C)
    # A count that does not fit is kept as the size of the first section.
    count = count or _SECTION.unpack_from(content, table)[2]
    sections = list(_SECTION.iter_unpack(content[table : table + count * _SECTION.size]))
    found: dict[bool, set[str]] = {True: set(), False: set()}
    for kind, offset, size, link in sections:
        if kind != _SYMBOL_TABLE:
            continue
        names = sections[link][1]
        for name, info, section in _SYMBOL.iter_unpack(content[offset : offset + size]):
            if info >> 4:
                spelling = content[names + name : content.index(0, names + name)]
                found[section != 0].add(spelling.decode("utf-8", "replace"))
    return Symbols(frozenset(found[True]), frozenset(found[False]))
