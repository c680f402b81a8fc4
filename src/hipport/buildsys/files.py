"""The glue's files, as they go into the generated folder."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass
from pathlib import Path

from hipport.buildsys.glue.tables import read_tables
from hipport.model import BuildKind
from hipport.rules.builtin_folder import BUILTIN_FOLDER

TABLES = BUILTIN_FOLDER / "build"
_HERE = Path(__file__).parent
_COMMON = (
    *("with-rocm", "glue/__init__.py", "glue/compilers.py", "glue/hipcc.py", "glue/nvcc_flags.py"),
    *("glue/port.py", "glue/tables.py", "glue/toolkit.py", "glue/with_rocm.py", "glue/words.py"),
    *(
        "glue/child.py",
        "glue/places.py",
        "glue/tally.py",
        "glue/cuda_only.cpp",
        "glue/cuda_only_program.cpp",
        "glue/rocm.py",
    ),
)
_BY_KIND = {
    BuildKind.CMAKE: (
        *("hipport.cmake", "glue/checks.cmake", "glue/find_cuda.cmake", "glue/flags.cmake"),
        *("glue/language.cmake", "glue/record.cmake", "glue/sources.cmake", "glue/targets.cmake"),
        *("glue/expressions.cmake", "glue/install.cmake", "glue/toolkit.cmake", "glue/torch.cmake"),
        "glue/probe.h",
    ),
    BuildKind.PYTORCH: ("hipport_torch.py", "glue/hipify.py", "glue/pytorch.py"),
}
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


def render_glue(kinds: Collection[BuildKind], record: Record, cmake_option: str) -> dict[str, str]:
    names = [*_COMMON, *(name for kind in kinds for name in _BY_KIND.get(kind, ()))]
    files = {name: (_HERE / name).read_text("utf-8") for name in names}
    files |= {
        f"glue/{name}": (TABLES / name).read_text("utf-8") for name in ("libraries.txt", "nvcc-flags.txt")
    }
    if BuildKind.CMAKE in kinds:
        files["hipport.cmake"] = files["hipport.cmake"].replace("@OPTION@", cmake_option)
    # The project's file names stay data, whatever characters they have.
    recorded = {key.replace("_", "-"): value for key, value in asdict(record).items()}
    files |= {".gitignore": _GIT_IGNORE, ".gitattributes": _GIT_ATTRIBUTES}
    return {**files, "glue/project.jsonc": json.dumps(recorded, indent=2) + "\n"}


def cupy_helper() -> dict[str, str]:
    return {"hipport_cupy.py": (_HERE / "hipport_cupy.py").read_text("utf-8")}


def fast_math_flags() -> list[str]:
    """What --use_fast_math becomes where the settings keep it."""
    return read_tables(TABLES).nvcc["@fast-math=true"].becomes


def hip_only_headers(enabled: Collection[str]) -> list[str]:
    """Globs of the headers that a host compiler cannot read in the ROCm build."""
    rows = map(str.split, (TABLES / "hip-only-headers.txt").read_text("utf-8").splitlines())
    return [row[0] for row in rows if row and row[0] != "#" and set(row[1:]) <= set(enabled)]
