"""The types that C++ and CUDA have without any header of the project's, on 64-bit Linux."""

from collections import Counter
from functools import lru_cache

from hipport.syntax.regex import Regex

INTEGERS = {"bool": 1, "char": 1, "signed char": 1, "short": 2, "int": 4, "long": 8, "long long": 8}
INTEGERS |= {f"unsigned {name}": INTEGERS[name] for name in ("char", "short", "int", "long", "long long")}
FLOATS = {"float": 4, "double": 8, "long double": 16}
VARIABLES = {
    "threadIdx": "uint3",
    "blockIdx": "uint3",
    "blockDim": "dim3",
    "gridDim": "dim3",
    "warpSize": "int",
}
_ALIASES = {
    **{f"u{name}": f"unsigned {name}" for name in ("char", "short", "int", "long")},
    "longlong": "long long",
    "ulonglong": "unsigned long long",
    "int8_t": "signed char",
    "int16_t": "short",
    "int32_t": "int",
    "uint8_t": "unsigned char",
    "uint16_t": "unsigned short",
    "uint32_t": "unsigned int",
    "dim": "unsigned int",
    **dict.fromkeys(["int64_t", "ssize_t", "ptrdiff_t", "intptr_t"], "long"),
    **dict.fromkeys(["uint64_t", "size_t", "uintptr_t"], "unsigned long"),
}
_OTHER_SIZES = {"half": 2, "__half": 2, "half2": 4, "__half2": 4, "__nv_bfloat16": 2, "__nv_bfloat162": 4}
_VECTOR = Regex(r"(u?(?:char|short|int|long|longlong)|float|double|dim(?=3))([1-4])(?:_(?:16|32)a)?")


_MATH = Regex(
    r"(?:f?(?:min|max|abs)|r?sqrt|a?(?:sin|cos|tan)h?|atan2|(?:exp|log)(?:2|10)?|pow|floor|ceil|round|fmod|fma)f?"
)


def is_math(name: str) -> bool:
    """One of the common functions whose result has the type of their arguments, or is a float."""
    return bool(_MATH.fullmatch(name))


@lru_cache(maxsize=1024)
def canonical(spelling: str) -> str:
    """One name for each arithmetic type: `long unsigned` and `std::size_t` give `unsigned long`."""
    name = spelling.removeprefix("cuda::").removeprefix("std::")
    if name in _ALIASES and name not in ("dim", "longlong", "ulonglong"):
        return _ALIASES[name]
    words = Counter(spelling.split())
    if words.keys().isdisjoint(("signed", "unsigned", "short", "long")) or words["double"]:
        return " ".join(spelling.split())
    size = (
        "char"
        if words["char"]
        else "short"
        if words["short"]
        else " ".join(["long"] * words["long"]) or "int"
    )
    return "unsigned " * words["unsigned"] + "signed " * (words["signed"] * words["char"]) + size


def vector_parts(name: str) -> tuple[str, int] | None:
    """The type and number of the members of `float4` and the like."""
    match = _VECTOR.fullmatch(name)
    return match and (_ALIASES.get(match[1], match[1]), int(match[2]))


def size_of_builtin(name: str) -> int | None:
    element, count = vector_parts(name) or (name, 1)
    size = INTEGERS.get(element) or FLOATS.get(element) or _OTHER_SIZES.get(element)
    return size and size * count


def arithmetic_result(left: str, right: str) -> str:
    """After the usual arithmetic conversions."""
    if floats := [name for name in (left, right) if name in FLOATS]:
        return max(floats, key=FLOATS.__getitem__)
    promoted = [name if INTEGERS.get(name, 0) >= INTEGERS["int"] else "int" for name in (left, right)]
    return max(promoted, key=lambda name: (INTEGERS[name], name.startswith("unsigned"), len(name)))


def literal_type(spelling: str) -> str:
    """Empty for a literal with a suffix of its own."""
    text = spelling.lower().replace("'", "").lstrip("+-")
    if "_" in text:
        return ""
    if (value := integer_value(text)) is None:
        return "float" if text.endswith("f") else "long double" if text.endswith("l") else "double"
    is_decimal = not text.startswith("0")
    is_long = "l" in text or value >= 2 ** (31 if is_decimal and "u" not in text else 32)
    is_unsigned = "u" in text or value >= 2 ** (63 if is_long else 31)
    return "unsigned " * is_unsigned + ("long long" if "ll" in text else "long" if is_long else "int")


def integer_value(spelling: str) -> int | None:
    digits = spelling.lower().replace("'", "").rstrip("ulz")
    try:
        return int(digits, 8 if digits.isdigit() and digits.startswith("0") else 0)
    except ValueError:
        return None
