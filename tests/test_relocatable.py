"""The static device variables that clang cannot link under -fgpu-rdc."""

import subprocess

import pytest
from compilers import require, run

import hipport

KERNEL = "__global__ void read(float* v) { *v = gain; }\n"
SETTER = "void set(float x) { cudaMemcpyToSymbol(gain, &x, sizeof x); }\n"
STATIC = "static __constant__ float gain;\n"
BUILD = {"Makefile": "a: a.cu\n\tnvcc -rdc=true a.cu -o a\n"}


def reported():
    return [each for each in hipport.plan().findings if each.rule == "static-device-variable"]


@pytest.mark.parametrize(
    ("code", "count"),
    [
        (STATIC + KERNEL + SETTER + SETTER.replace("set", "again"), 1),
        ("namespace {\n__device__ float gain = 1;\n}\n" + KERNEL + SETTER, 1),
        ('#include "gain.h"\n' + KERNEL + SETTER, 1),
        (STATIC + SETTER + KERNEL, 0),
        (STATIC + "template <int> " + KERNEL + SETTER, 0),
        ("namespace own {\n__constant__ float gain;\n" + KERNEL + SETTER + "}\n", 0),
    ],
)
def test_only_a_private_variable_that_a_kernel_uses_first_is_reported(project, code, count):
    project.write({"a.cu": code, "gain.h": STATIC})
    assert reported() == []
    project.write(BUILD)
    assert len(reported()) == count


def test_the_link_fails_until_the_advice_is_taken(project):
    project.write({"a.cu": STATIC + KERNEL + SETTER + "int main() {}\n", **BUILD})
    project.run("convert")
    link = [require("hipcc72"), *hipport.flags(), "-fgpu-rdc", "--offload-arch=gfx942", "a.cu"]
    assert "undefined symbol: gain" in subprocess.run(link, capture_output=True, text=True).stderr
    project.edit("a.cu", STATIC, STATIC + reported()[0].help.split("`")[1] + "\n")
    assert reported() == []
    run(project.root, *link)
