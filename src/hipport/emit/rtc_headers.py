"""Writes the port's headers and flags as C++ strings, for kernels that are compiled at run time."""

import json
from collections.abc import Mapping, Sequence

RTC_HEADERS = "nvrtc_headers.inc"
_FOR_THE_HOST = ("nvrtc", "cublas", "cufft", "cusolver", "cusparse", "nvToolsExt", "nvtx", "nccl")
_FENCE = "hipport"


def render_rtc_headers(
    headers: Mapping[str, str], main: str, flags: Sequence[str], fast_math_flags: Sequence[str]
) -> dict[str, str]:
    """Nothing unless one of `headers` includes the file. A program then runs without the generated folder."""
    if not any(f'#include "{RTC_HEADERS}"' in text for text in headers.values()):
        return {}
    names = [main, *sorted(name for name in headers if name != main and not name.startswith(_FOR_THE_HOST))]
    rows = [f"{{{json.dumps(name)}, {_raw_string(headers[name])}}}" for name in names]
    parts = [
        "// For nvrtc.h: the port's flags, and a copy of this folder's headers, the main one first.",
        _list("const char*", "port_flags", list(map(json.dumps, flags))),
        _list("const char*", "fast_math_flags", list(map(json.dumps, fast_math_flags))),
        _list("Header", "port_headers", rows),
    ]
    return {RTC_HEADERS: "\n\n".join(parts) + "\n"}


def _raw_string(text: str) -> str:
    """A user's own rule may hold the closing fence."""
    return f'R"{_FENCE}(' + text.replace(f'){_FENCE}"', f')){_FENCE}" R"{_FENCE}({_FENCE}"') + f'){_FENCE}"'


def _list(kind: str, name: str, items: Sequence[str]) -> str:
    body = "".join(f"      {item},\n" for item in items)
    return (
        f"inline const std::vector<{kind}>& {name}() {{\n"
        f"  static const std::vector<{kind}> all = {{\n{body}  }};\n  return all;\n}}"
    )
