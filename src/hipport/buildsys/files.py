"""The glue's files, as they go into the generated folder."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from hipport.buildsys.cmake_usage import Usage
from hipport.buildsys.glue.tables import Tables, read_tables
from hipport.buildsys.glue_parts import Parts
from hipport.buildsys.tailored.render import render_body
from hipport.rules.builtin_folder import BUILTIN_FOLDER

TABLES = BUILTIN_FOLDER / "build"
_HERE = Path(__file__).parent
NEWEST_CMAKE = "4.5"
"""The last release with which the CMake glue has been tried."""
_PLACEHOLDERS = ("glue/cuda_only.cpp", "glue/cuda_only_program.cpp")
_PYTHON = (
    *("with-rocm", "glue/__init__.py", "glue/compilers.py", "glue/hipcc.py", "glue/nvcc_flags.py"),
    *("glue/port.py", "glue/tables.py", "glue/toolkit.py", "glue/with_rocm.py", "glue/words.py"),
    *("glue/child.py", "glue/places.py", "glue/tally.py", "glue/rocm.py"),
)
_PYTORCH = ("hipport_torch.py", "glue/hipify.py", "glue/pytorch.py", "glue/versions.py")
_GIT_IGNORE = "# The ROCm build needs every file here, whatever the project ignores.\n!*\n__pycache__/\n"
_GIT_ATTRIBUTES = """\
# Reviews fold these files. The script runs only with LF line ends.
* linguist-generated
with-rocm eol=lf
"""


@dataclass(frozen=True)
class Record:
    """What the glue must know of the project. Paths are relative to `root`, and that to the folder."""

    root: str
    header: str
    cuda_version: str
    hip_flags: list[str]
    clang_host_flags: list[str]
    fast_math: bool
    host_as_hip: list[str]
    cuda_only: list[str]
    native_warp: list[str]
    jit_packages: list[str]
    has_gpu_files: bool
    stops_if_untried: bool
    """Otherwise a CMake or PyTorch that the glue was not tried with gets a warning."""


def render_glue(
    parts: Parts, usage: Usage | None, record: Record, cmake_option: str, folder_name: str
) -> dict[str, str]:
    # The project's file names stay data, whatever characters they have.
    recorded = {key.replace("_", "-"): value for key, value in asdict(record).items()}
    names = [*(_PYTHON if parts.python else ()), *(_PYTORCH if parts.pytorch else ())]
    names += [f"glue/{name}.cmake" for name in parts.cmake]
    names += ["glue/probe.h"] if "probes" in parts.cmake else []
    names += _PLACEHOLDERS if parts.python or record.cuda_only else ()
    files = {"with-rocm": _text("tailored/with-rocm"), ".gitignore": _GIT_IGNORE}
    if usage:
        if parts.tailored:
            body = render_body(usage, recorded, folder_name, tables())
        else:
            body = _text("general.cmake").replace("@PARTS@", " ".join(parts.cmake))
        head = (
            _text("hipport.cmake").replace("@OPTION@", cmake_option).replace("@NEWEST_CMAKE@", NEWEST_CMAKE)
        )
        severity = "FATAL_ERROR" if record.stops_if_untried else "WARNING"
        files["hipport.cmake"] = head.replace("@IF_UNTRIED@", severity) + body
        names += ["glue/install.cmake"] if parts.cmake or "glue/install.cmake" in body else []
    files |= {name: _text(name) for name in names}
    if parts.python or parts.cmake:
        files |= {
            f"glue/{name}": (TABLES / name).read_text("utf-8") for name in ("libraries.txt", "nvcc-flags.txt")
        }
        files |= {
            ".gitattributes": _GIT_ATTRIBUTES,
            "glue/project.jsonc": json.dumps(recorded, indent=2) + "\n",
        }
    return files


def _text(name: str) -> str:
    return (_HERE / name).read_text("utf-8")


@cache
def tables() -> Tables:
    return read_tables(TABLES)


def libraries_without_gpu_code() -> frozenset[str]:
    lines = (TABLES / "without-gpu-code.txt").read_text("utf-8").splitlines()
    return frozenset(name for line in lines if not line.startswith("#") for name in line.split())


def cupy_helper() -> dict[str, str]:
    return {"hipport_cupy.py": _text("hipport_cupy.py")}


def fast_math_flags() -> list[str]:
    """What --use_fast_math becomes where the settings keep it."""
    return tables().nvcc["@fast-math=true"].becomes


def hip_only_headers(enabled: Collection[str]) -> list[str]:
    """Globs of the headers that a host compiler cannot read in the ROCm build."""
    rows = map(str.split, (TABLES / "hip-only-headers.txt").read_text("utf-8").splitlines())
    return [row[0] for row in rows if row and row[0] != "#" and set(row[1:]) <= set(enabled)]
