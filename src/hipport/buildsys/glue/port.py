"""What `hipport convert` recorded about this project."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

from .tables import Tables, read_tables

GLUE = Path(__file__).resolve().parent


class Port(NamedTuple):
    root: Path
    folder: Path
    header: Path
    tables: Tables
    hip_flags: list[str]
    """Besides those that name the folder and the header."""
    clang_host_flags: list[str]
    """For a C or C++ file that hipcc compiles where nvcc would have."""
    fast_math: bool
    cuda_version: str
    host_as_hip: set[Path]
    cuda_only: set[Path]
    native_warp: set[Path]
    jit_packages: list[str]
    has_gpu_files: bool
    stops_if_untried: bool


def read_port() -> Port:
    """The one whose folder holds this file."""
    return port_of(GLUE.parent, (GLUE / "project.jsonc").read_text("utf-8"), GLUE)


def port_of(folder: Path, record: str, tables: Path) -> Port:
    recorded = json.loads("\n".join(line for line in record.splitlines() if not line.startswith("//")))
    root = (folder / recorded["root"]).resolve()

    def files(key: str) -> set[Path]:
        return {root / path for path in recorded[key]}

    return Port(
        root=root,
        folder=folder,
        header=folder / recorded["header"],
        tables=read_tables(tables),
        hip_flags=recorded["hip-flags"],
        clang_host_flags=recorded["clang-host-flags"],
        fast_math=recorded["fast-math"],
        cuda_version=recorded["cuda-version"],
        host_as_hip=files("host-as-hip"),
        cuda_only=files("cuda-only"),
        native_warp=files("native-warp"),
        jit_packages=recorded["jit-packages"],
        has_gpu_files=recorded["has-gpu-files"],
        stops_if_untried=recorded.get("stops-if-untried", False),
    )


def host_flags(port: Port) -> list[str]:
    return ["-DUSE_ROCM=1", "-D__HIP_PLATFORM_AMD__=1", f"-I{port.folder}"]


def hip_flags(port: Port) -> list[str]:
    return [*host_flags(port), "-include", str(port.header), *port.hip_flags]


def is_toolkit_folder(folder: str) -> bool:
    """It holds NVIDIA's headers, which must not be found before ROCm's."""
    is_generated = Path(folder, "with-rocm").is_file()
    return not is_generated and any(
        Path(folder, name).is_file() for name in ("crt/host_config.h", "cub/cub.cuh")
    )
