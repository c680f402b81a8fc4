"""CuPy's RawKernel and RawModule, with the port's header on ROCm. On CUDA they are CuPy's own."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import Any, Sequence

import cupy

_FOLDER = Path(__file__).resolve().parent
# They tune NVIDIA's code. As in the rest of the port, fast math is dropped.
_DROPPED = re.compile(
    r"--?(use_fast_math|lineinfo|generate-line-info|G|device-debug|restrict|maxrregcount|arch"
    r"|gpu-architecture|Xptxas|prec-div|prec-sqrt|ftz|fmad(?==true)|extra-device-vectorization"
    r"|expt-relaxed-constexpr)([= ].*)?"
)


def _ported(code: str, options: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    lines = (_FOLDER / "glue/project.jsonc").read_text("utf-8").splitlines()
    port = json.loads("\n".join(line for line in lines if not line.startswith("//")))
    # The kernels are compiled as hipcc would compile them, with ROCm's headers in place of hipRTC's few.
    flags = ["--hiprtc-no-builtin-header", "-U__HIPCC_RTC__", "-DUSE_ROCM", "-std=c++17", f"-I{_FOLDER}"]
    flags += [
        "-include__clang_hip_runtime_wrapper.h",
        f"-include{_FOLDER / port['header']}",
        *port["hip-flags"],
    ]
    flags.append(f"-idirafter{os.environ.get('ROCM_PATH', '/opt/rocm')}/include")
    # The port's headers come before the macros, since a -DN=8 would break them and HIP's.
    included = re.findall(r'#\s*include\s*["<]([\w./]+)', code)
    macros = [f"#include <{name}>" for name in included if (_FOLDER / name).is_file()]
    macros.append("#define __CUDACC_RTC__ 1")
    for option in options:
        if option.startswith("-D"):
            name, sign, value = option[2:].strip().partition("=")
            macros.append(f"#define {name} {value if sign else 1}")
        elif option.lstrip("-") == "fmad=false":
            flags.append("-ffp-contract=off")
        elif not _DROPPED.fullmatch(option) and not re.fullmatch(r"--?std=c\+\+(03|11|14)", option):
            flags.append(option)
    return "\n".join([*macros, "#line 1", code]), tuple(flags)


def _raw_kernel(code: str, name: str, options: Sequence[str] = (), *rest: Any, **named: Any) -> Any:
    code, flags = _ported(code, options)
    return cupy.RawKernel(code, name, flags, *rest, **named)


def _raw_module(*, code: str | None = None, options: Sequence[str] = (), **named: Any) -> Any:
    if code is not None:
        code, options = _ported(code, options)
    return cupy.RawModule(code=code, options=tuple(options), **named)


RawKernel = _raw_kernel if cupy.cuda.runtime.is_hip else cupy.RawKernel
RawModule = _raw_module if cupy.cuda.runtime.is_hip else cupy.RawModule
