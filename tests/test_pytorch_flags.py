"""What a script does to PyTorch's own list of nvcc flags reaches hipcc."""

import subprocess
import sys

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
    project.write({"build.py": SCRIPT.format(change=change), "k.cu": "__global__ void k() {}\n"})
    project.run("convert")
    torch = "class version:\n    hip = '7.2'\n"
    project.write({"torch/__init__.py": torch, "torch/utils/cpp_extension.py": BUILDER})
    built = subprocess.run([sys.executable, "build.py"], cwd=project.root, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    assert set(built.stdout.split()) & {OPERATORS, CONVERSIONS, "-DTILE=8"} == expected
