"""Kernels that a program compiles or loads while it runs."""

import shutil

import pytest
from compilers import ARCHITECTURES, HIP_COMPILERS, in_rocm, run, simulate
from support import FIXTURES


@pytest.mark.parametrize(("hipcc", "arch"), list(zip(HIP_COMPILERS, ARCHITECTURES[::-1], strict=True)))
def test_the_real_hiprtc_compiles_them_and_the_simulator_runs_them(project, hipcc, arch):
    shutil.copytree(FIXTURES / "run-time", project.root, dirs_exist_ok=True)
    assert "No errors or warnings" in project.run("convert").stdout
    run(project.root, *in_rocm("env", hipcc), "HIPPORT_ARCH=gfx942", "hip_compat/with-rocm", "make")
    assert project.read("spread.ptx").isascii()
    assert simulate("main.cpp", "spread.cu", arch=arch, hipcc=hipcc).stdout == "PASS\n"
    shutil.rmtree(project.root / "hip_compat")
    # Debian's ROCm 6.4 otherwise puts /usr/include before the C++ library.
    compiled = run(project.root, *in_rocm("env", hipcc), "ROCM_PATH=/nowhere", "./program", "gfx942")
    assert compiled.stdout == "COMPILED\n"
