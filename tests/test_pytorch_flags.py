"""The flags that hipcc gets from a PyTorch script."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

BUILDER = """
    COMMON_NVCC_FLAGS = [
        "-D__CUDA_NO_HALF_OPERATORS__",
        "-D__CUDA_NO_HALF_CONVERSIONS__",
        "-D__CUDA_NO_HALF2_OPERATORS__",
        "--expt-relaxed-constexpr",
    ]

    def load(name, sources, **options):
        print(*options["extra_cuda_cflags"])
"""
SCRIPT = """
    import torch.utils.cpp_extension as builder
    from torch.utils.cpp_extension import load

    {change}
    load("k", ["k.cu"])
"""
OPERATORS, CONVERSIONS = "-U__HIP_NO_HALF_OPERATORS__", "-U__HIP_NO_HALF_CONVERSIONS__"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("pass", set()),
        ("builder.COMMON_NVCC_FLAGS.remove('-D__CUDA_NO_HALF_CONVERSIONS__')", {CONVERSIONS}),
        ("builder.COMMON_NVCC_FLAGS = ['--expt-relaxed-constexpr']", {OPERATORS, CONVERSIONS}),
        ("builder.COMMON_NVCC_FLAGS += ['--define-macro', 'TILE=8']", {"-DTILE=8"}),
    ],
)
def test_changes_to_the_common_flags_are_translated(project, change, expected):
    assert set(flags_after(project, change)) & {OPERATORS, CONVERSIONS, "-DTILE=8"} == expected


def flags_after(project, change, kernel=""):
    project.write({"build.py": SCRIPT.format(change=change), "k.cu": f"__global__ void k() {{ {kernel} }}\n"})
    project.run("convert")
    torch = "class version:\n    hip = '7.2'\n"
    project.write({"torch/__init__.py": torch, "torch/utils/cpp_extension.py": BUILDER})
    built = subprocess.run([sys.executable, "build.py"], cwd=project.root, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    return shlex.split(built.stdout)


@pytest.mark.parametrize("named", ["", "gfx942"])
def test_named_gpus_win_over_native(project, monkeypatch, named):
    monkeypatch.setenv("PYTORCH_ROCM_ARCH", named)
    flags = flags_after(project, "builder.COMMON_NVCC_FLAGS += ['--offload-arch=native']")
    assert ("--offload-arch=native" in flags) == (not named)


def test_half_from_pytorch_s_headers_gets_the_port_s_additions(project):
    flags = flags_after(project, "pass", "__half* sum; atomicAdd(sum, *sum);")
    assert [Path(flag).name for flag in flags if flag.endswith("16.h")] == ["cuda_fp16.h"]
    assert "atomicAdd(__half* address" in project.read("hip_compat/cuda_fp16.h")
