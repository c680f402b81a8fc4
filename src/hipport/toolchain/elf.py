"""Reads the symbols of 64-bit little-endian ELF files: host objects, and the GPU code inside them."""

import re
import struct
from collections.abc import Iterator
from typing import NamedTuple

_SECTION = struct.Struct("<4xI16xQQI20x")
_SYMBOL = struct.Struct("<IBxHQQ")
_SYMBOL_TABLE = 2
_BUNDLE = re.compile(b"__CLANG_OFFLOAD_BUNDLE__")
_BUNDLE_ENTRY = struct.Struct("<QQQ")


class Symbol(NamedTuple):
    name: str
    size: int
    is_defined: bool
    is_local: bool
    address: int


def symbols(content: bytes) -> Iterator[Symbol]:
    (table,) = struct.unpack_from("<Q", content, 0x28)
    (count,) = struct.unpack_from("<H", content, 0x3C)
    # A count that does not fit is kept as the size of the first section.
    count = count or _SECTION.unpack_from(content, table)[2]
    sections = list(_SECTION.iter_unpack(content[table : table + count * _SECTION.size]))
    for kind, offset, length, link in sections:
        if kind != _SYMBOL_TABLE:
            continue
        names = sections[link][1]
        for name, info, section, address, size in _SYMBOL.iter_unpack(content[offset : offset + length]):
            spelling = content[names + name : content.index(0, names + name)]
            yield Symbol(spelling.decode("utf-8", "replace"), size, section != 0, info >> 4 == 0, address)


def global_names(content: bytes, defined: bool) -> frozenset[str]:
    return frozenset(
        each.name for each in symbols(content) if each.is_defined == defined and not each.is_local
    )


def code_objects(host_object: bytes) -> Iterator[tuple[str, bytes]]:
    """The GPU code that hipcc has bundled into an object file, each with its architecture."""
    for bundle in _BUNDLE.finditer(host_object):
        (count,) = struct.unpack_from("<Q", host_object, bundle.end())
        position = bundle.end() + 8
        # The program itself may hold that text.
        for _ in range(count if count < 256 else 0):
            offset, size, length = _BUNDLE_ENTRY.unpack_from(host_object, position)
            position += _BUNDLE_ENTRY.size + length
            _, found, arch = host_object[position - length : position].partition(b"amdhsa--")
            content = host_object[bundle.start() + offset :][:size]
            if found and content.startswith(b"\x7fELF"):
                yield arch.decode(), content
