"""A project that has a USE_HIP of its own."""

import shutil

import pytest
from support import SHUFFLE

TOP = "project(a CUDA)\nadd_library(a k.cu)\n"


def rules(project):
    return [rule for _, _, rule in project.findings()]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("CMakeLists.txt", TOP + 'option(USE_HIP "" OFF)\n'),
        ("options.cmake", 'cmake_dependent_option(USE_HIP "" ON X OFF)\n'),
        ("src/CMakeLists.txt", "add_compile_definitions($<$<BOOL:${USE_HIP}>:AMD>)\n"),
        ("third_party/b/CMakeLists.txt", 'option(USE_HIP "" ON)\n'),
        ("config.h.in", "#cmakedefine01 USE_HIP\n"),
        ("Makefile", "all:\n\tcmake -DUSE_HIP=$(AMD) .\n"),
        ("CMakePresets.json", '{"cacheVariables": {"USE_HIP": "ON"}}'),
    ],
)
def test_the_port_takes_another_option(project, path, text):
    project.write({"CMakeLists.txt": TOP, "k.cu": SHUFFLE, path: text})
    before = project.snapshot()
    assert "-DUSE_HIPPORT=ON" in project.run("convert").output
    assert "-DUSE_HIPPORT=ON" in project.read("CMakeLists.txt")
    assert "USE_HIP " not in project.read("hip_compat/hipport.cmake")
    assert rules(project) == ["build-has-hip-switch"]
    project.run("revert")
    assert project.snapshot() == before


def test_a_comment_or_a_longer_name_is_no_clash(project):
    project.write({"CMakeLists.txt": TOP + "# USE_HIP\nset(MY_USE_HIP USE_HIPBLAS)\n", "k.cu": SHUFFLE})
    assert "-DUSE_HIP=ON" in project.run("convert").output
    assert rules(project) == []


def test_a_port_keeps_its_option(project):
    project.write({"CMakeLists.txt": TOP, "k.cu": SHUFFLE})
    project.run("convert")
    project.write(
        {"amd.sh": "cmake -DUSE_HIP=ON", "own.cmake": 'option(USE_HIP "" OFF)\nif(USE_HIP)\nendif()\n'}
    )
    assert rules(project) == []
    shutil.rmtree(project.root / "hip_compat")
    assert "-DUSE_HIP=ON" in project.run("convert").output
    project.edit("own.cmake", "OFF", "ON")
    assert rules(project) == ["build-option-overruled"]


def test_a_make_variable_or_a_macro_is_named_and_left_off(project):
    make = "USE_HIP ?= 0\nifeq ($(USE_HIP),1)\nGPU = hipcc\nelse\nGPU = nvcc\nendif\n"
    make += "k.o: k.cu\n\t$(GPU) -c k.cu\n"
    project.write({"Makefile": make, "k.cu": f"#ifndef USE_HIP\n{SHUFFLE}#endif\n"})
    assert project.run("convert").output.endswith("with-rocm make\n")
    assert "hipport::shfl" in project.read("k.cu")
    assert project.findings() == [("Makefile", 1, "build-has-hip-switch")]
    project.write({"Makefile": "k.o: k.cu\n\tnvcc -c k.cu\n"})
    assert project.findings() == [("k.cu", 1, "build-has-hip-switch")]


def test_an_own_option_that_replaces_cuda_by_default_is_switched_off(project):
    choice = (
        'option(USE_HIP "" ON)\nif(USE_HIP)\n add_library(a own.cpp)\nelse()\n add_library(a k.cu)\nendif()\n'
    )
    project.write({"CMakeLists.txt": "project(a CUDA)\n" + choice, "k.cu": SHUFFLE, "own.cpp": ""})
    assert " -DUSE_HIP=OFF" in project.run("convert").output
