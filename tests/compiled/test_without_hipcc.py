"""A ROCm that has only amdclang++, as AMD's will. Debian's clang is the same compiler under another name."""

import pytest
from compilers import in_rocm, run

PROGRAM = """
    #include <cstdio>
    __global__ void show() { printf("%d\\n", __shfl_sync(~0u, threadIdx.x + 7, 0)); }
    int main() { show<<<1, 1>>>(); return cudaDeviceSynchronize(); }
    """


@pytest.fixture
def rocm(project, tmp_path_factory):
    """The folder, and a converted project as the working one."""
    folder = tmp_path_factory.mktemp("rocm")
    clang = run(project.root, *in_rocm("hipconfig", "hipcc72"), "--hipclangpath").stdout.strip()
    program = folder / "lib/llvm/bin/amdclang++"
    program.parent.mkdir(parents=True)
    program.write_text(f'#!/bin/sh\necho >>"{folder}/calls"\nexec {clang}/clang++ "$@"\n')
    program.chmod(0o755)
    project.write(
        {
            "show.cu": PROGRAM,
            "Makefile": "show: show.cu\n\tnvcc -arch=sm_80 show.cu -o show\n",
            "CMakeLists.txt": """
                cmake_minimum_required(VERSION 3.24)
                project(p CUDA)
                add_executable(p show.cu)
                """,
        }
    )
    project.run("convert")
    return folder


@pytest.mark.parametrize(
    ("command", "program"),
    [
        ("hip_compat/with-rocm make", "show"),
        ("cmake -B build -DUSE_HIP=ON && cmake --build build", "build/p"),
    ],
)
def test_a_build_uses_amdclang(project, rocm, command, program):
    settings = [f"ROCM_HOME={rocm}", "HIPPORT_ARCH=gfx942", f"XDG_CACHE_HOME={rocm}"]
    run(project.root, *in_rocm("env", "hipcc72"), *settings, "sh", "-c", command)
    assert b"amdgcn-amd-amdhsa--gfx942" in (project.root / program).read_bytes()
    assert (rocm / "calls").exists()


def test_verify_uses_amdclang(project, rocm):
    outside = rocm / "amdclang++"
    wrapper = " ".join(in_rocm(f"{rocm}/lib/llvm/bin/amdclang++", "hipcc72"))
    outside.write_text(f'#!/bin/sh\nexec {wrapper} "$@"\n')
    outside.chmod(0o755)
    said = project.run("verify", "--no-nvcc", "--hipcc", outside).stderr
    assert "1 of 1 GPU file compiled for gfx90a, gfx942 and gfx1100 with clang" in said
