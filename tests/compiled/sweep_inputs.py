"""The types that the sweep passes by value, and the inputs that it tries for each."""

import math
import random
from functools import cache
from itertools import product
from typing import NamedTuple


class Real(NamedTuple):
    exponent_bits: int
    fraction_bits: int

    @property
    def bits(self):
        return 1 + self.exponent_bits + self.fraction_bits

    @property
    def bias(self):
        return 2 ** (self.exponent_bits - 1) - 1

    @property
    def infinity(self):
        return 2**self.exponent_bits - 1 << self.fraction_bits

    def size(self, bits):
        return bits % 2 ** (self.bits - 1)

    def with_one_nan(self, numbers):
        nan, infinity = 2 ** (self.bits - 1) - 1, self.infinity
        return [nan if bits & nan > infinity else bits for bits in numbers]

    def value(self, bits):
        exponent, fraction = divmod(self.size(bits), 2**self.fraction_bits)
        if self.size(bits) >= self.infinity:
            size = math.nan if fraction else math.inf
        else:
            size = math.ldexp(fraction / 2**self.fraction_bits + bool(exponent), max(exponent, 1) - self.bias)
        return -size if bits >> self.bits - 1 else size

    def near(self, size):
        """The bits of a positive number, cut short and held within the normal range."""
        fraction, exponent = math.frexp(size)
        bits = (exponent - 1 + self.bias << self.fraction_bits) + int(
            (2 * fraction - 1) * 2**self.fraction_bits
        )
        return min(max(bits, 2**self.fraction_bits), self.infinity - 1)


class Integer(NamedTuple):
    bits: int
    choices: tuple[int, ...] = ()
    """The values that have a meaning, where not all do."""


HALF, BFLOAT, FLOAT, DOUBLE = Real(5, 10), Real(8, 7), Real(8, 23), Real(11, 52)
INTEGERS = {
    **dict.fromkeys(["signed char", "unsigned char"], 8),
    **dict.fromkeys(["short", "unsigned short"], 16),
    **dict.fromkeys(["int", "unsigned"], 32),
    **dict.fromkeys(["long", "unsigned long", "long long", "unsigned long long"], 64),
}
_BYTE, _SIX_BITS, _FOUR_BITS = Integer(8), Integer(8, tuple(range(64))), Integer(8, tuple(range(16)))
_SMALL_FLOATS = {"fp8": ["_e4m3", "_e5m2", "_e8m0"], "fp6": ["_e2m3", "_e3m2"], "fp4": ["_e2m1"]}
_SMALL_PARTS = {
    **{f"fp8{times}": (_BYTE,) * count for times, count in [("", 1), ("x2", 2), ("x4", 4)]},
    **{f"fp6{times}": (_SIX_BITS,) * count for times, count in [("", 1), ("x2", 2), ("x4", 4)]},
    "fp4": (_FOUR_BITS,),
    "fp4x2": (_BYTE,),
    "fp4x4": (_BYTE, _BYTE),
}
SMALL_FLOATS = [f"__nv_{size}{name}" for size in _SMALL_PARTS for name in _SMALL_FLOATS[size[:3]]]
PARTS = {
    **{name: (Integer(bits),) for name, bits in INTEGERS.items()},
    **dict.fromkeys(("char4", "uchar4"), (_BYTE,) * 4),
    **{name: (Integer(16),) * 2 for name in ("short2", "ushort2")},
    "bool": (Integer(8, (0, 1)),),
    "float": (FLOAT,),
    "float2": (FLOAT,) * 2,
    "float4": (FLOAT,) * 4,
    "double": (DOUBLE,),
    "double2": (DOUBLE,) * 2,
    **{f"__half{two}{raw}": (HALF,) * (1 + len(two)) for two in ("", "2") for raw in ("", "_raw")},
    **{f"__nv_bfloat16{two}{raw}": (BFLOAT,) * (1 + len(two)) for two in ("", "2") for raw in ("", "_raw")},
    **{f"__nv_{size}_storage_t": parts for size, parts in _SMALL_PARTS.items()},
    **{name: _SMALL_PARTS[name.split("_")[3]] for name in SMALL_FLOATS},
    **{
        f"__nv_{name}_t": (Integer(32, (0, 1)),)
        for name in ("saturation", "fp8_interpretation", "fp6_interpretation")
    },
    "__nv_fp4_interpretation_t": (Integer(32, (0,)),),
    "cudaRoundMode": (Integer(32, (0, 1)),),
}
"""The numbers that each type holds."""


def _corners(part):
    """Few enough to be tried in every combination, the most telling first."""
    if isinstance(part, Integer):
        top = 2 ** (part.bits - 1)
        return list(part.choices[:12] or (0, 1, 2 * top - 1, top, top - 1, 31, 32, 2 * top - 2, 2, top + 1))
    one, minus = part.near(1), 2 ** (part.bits - 1)
    first = [0, minus, 1, one + 1, minus + part.near(1.5), part.infinity - 1, part.infinity, minus - 1]
    return [*first, one, minus + one, minus + part.infinity, minus + 1, part.near(2), part.near(0.5)]


def _edges(part):
    if isinstance(part, Integer):
        powers = [2**n + step for n in range(part.bits) for step in (-1, 0, 1)]
        return list(part.choices or [*powers, *(-n % 2**part.bits for n in powers)])
    limits = [
        2.0**n
        for n in (
            -133,
            -127,
            -126,
            -25,
            -24,
            -14,
            -10,
            -9,
            7,
            8,
            15,
            16,
            23,
            24,
            31,
            32,
            52,
            63,
            64,
            127,
            128,
        )
    ]
    ties = [
        0.25,
        0.5,
        1.5,
        2.5,
        5,
        7,
        30,
        448,
        464,
        57344,
        61440,
        65504,
        65520,
        1 + 2**-8,
        1 + 2**-11,
        1 + 2**-24,
    ]
    sizes = [2**part.fraction_bits, *map(part.near, [*limits, *ties])]
    return [size + step + sign for size in sizes for step in (-1, 0, 1) for sign in (0, 2 ** (part.bits - 1))]


def _ordinary(part, chance):
    """A number at which an approximation is meant to be used."""
    if isinstance(part, Integer):
        return _any(part, chance)
    exponent = chance.choice([-12, -5, -2, -1, -1, -1, 0, 0, 1, 1, 2, 3, 4, 6])
    return (
        part.near(2.0**exponent)
        + chance.getrandbits(part.fraction_bits)
        + (chance.random() < 0.3) * 2 ** (part.bits - 1)
    )


def _any(part, chance):
    kind, bits = chance.randrange(5), chance.getrandbits(part.bits)
    if isinstance(part, Integer) and part.choices:
        return chance.choice(part.choices)
    if kind < 2:
        return chance.choice(_corners(part)) if kind else bits
    if isinstance(part, Real):
        bits = _ordinary(part, chance)
    elif kind == 2:
        return int.from_bytes(
            bytes(chance.choices([0, 1, 0x7F, 0x80, 0xFE, 0xFF], k=part.bits // 8)), "little"
        )
    elif kind == 3:
        return chance.randrange(-70, 70) % 2**part.bits
    # With few digits, or just beside such a number, rounding meets a tie.
    cut = chance.randrange(part.fraction_bits if isinstance(part, Real) else part.bits)
    return ((bits >> cut << cut) + chance.choice([-1, 0, 0, 1])) % 2**part.bits


@cache
def inputs(parameters, approximate):
    """Rows of bits, with one number for each part of each parameter. They are the same on every run."""
    chance, parts = random.Random(0), [part for parameter in parameters for part in parameter]
    corners = [_corners(parameter[0])[: 14 if len(parameters) < 3 else 8] for parameter in parameters]
    combinations = list(product(*corners))
    if approximate:
        combinations = chance.sample(combinations, 48) if len(parameters) > 2 else combinations
    elif all(isinstance(part, Integer) and part.choices for each in parameters[1:] for part in each):
        combinations += [(edge, *map(chance.choice, corners[1:])) for edge in _edges(parts[0])]
    rows = [
        tuple(
            first if place == 0 else _any(part, chance)
            for first, parameter in zip(combination, parameters, strict=True)
            for place, part in enumerate(parameter)
        )
        for combination in combinations
    ]
    pick, count = (_ordinary, 48) if approximate else (_any, 512)
    return rows + [tuple(pick(part, chance) for part in parts) for _ in range(count)]
