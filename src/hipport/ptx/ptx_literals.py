"""Spells PTX's literals in C++."""

import math
import struct

from hipport.syntax.regex import Regex

_INTEGER = Regex(r"(0[xX][0-9a-fA-F]{1,16}|0[bB][01]{1,64}|0[0-7]{0,22}|[1-9]\d{0,19})(U?)")
_DECIMAL = Regex(r"(?:\d+\.\d*|\.\d+)(?:[eE][-+]?\d+)?|\d+[eE][-+]?\d+")
_BITS = Regex(r"0[fF]([0-9a-fA-F]{8})|0[dD]([0-9a-fA-F]{16})")


def literal(text: str, wide: bool = False) -> str | None:
    """None if `text` is no literal. PTX computes in 64 bits, and so does C++ with a `wide` integer."""
    if integer := _INTEGER.fullmatch(text):
        digits, unsigned = integer.groups()
        value = int(digits, 8 if digits.isdigit() and digits[0] == "0" else 0)
        if value >= 2**63 or (wide and unsigned):
            return f"{digits}ull" if value < 2**64 else None
        return f"{digits}ll" if wide else text
    if bits := _BITS.fullmatch(text):
        # An instruction on doubles takes the bits of a float as they are.
        return _double(bits[2]) if bits[2] else f"0x{bits[1]}u" if wide else _float(bits[1])
    return text if _DECIMAL.fullmatch(text) else None


def _float(digits: str) -> str:
    bits = bytes.fromhex(digits)
    [value] = struct.unpack(">f", bits)
    if not math.isfinite(value):
        return f"__builtin_bit_cast(float, 0x{digits}u)"
    # Nine digits tell any two floats apart.
    return _bracketed(f"{float(f'{value:.9g}')!r}f")


def _double(digits: str) -> str:
    [value] = struct.unpack(">d", bytes.fromhex(digits))
    return _bracketed(repr(value)) if math.isfinite(value) else f"__builtin_bit_cast(double, 0x{digits}ull)"


def _bracketed(number: str) -> str:
    return f"({number})" if number.startswith("-") else number
