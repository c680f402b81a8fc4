"""`convert` names what keeps the printed command from building the GPU code, and only that."""

import pytest

KERNEL = "__global__ void fill(int* v) { *v = 1; }\n"
PROJECT = "cmake_minimum_required(VERSION 3.24)\nproject(p CXX CUDA)\n"
LIBRARY = "add_library(k k.cu)\n"
STOP = '\nmessage(FATAL_ERROR "Give -DSM=80")\nendif()\n'
FLAG, STOPS, EXCLUDED = "build-flag-untranslated", "build-stops", "build-target-excluded"


def obstacles(project, files):
    project.write({"k.cu": KERNEL, **files})
    return [rule for _, _, rule in project.findings() if rule in (FLAG, STOPS, EXCLUDED)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13.0)" + STOP, [STOPS]),
        ('if(NOT "${CUDAToolkit_VERSION_MAJOR}" EQUAL 11)' + STOP, [STOPS]),
        ("if(NOT DEFINED SM)" + STOP, [STOPS]),
        ('option(LICENSED "")\nif(WIN32)\nelseif(LICENSED)\nelse()' + STOP, [STOPS]),
        ("if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.8)" + STOP, []),
        ("if(NOT Boost_FOUND)" + STOP, []),
        ("find_path(SM sm.h)\nif(NOT SM)" + STOP, []),
        ("if(Boost_FOUND)\nreturn()\nendif()\nif(UNIX)" + STOP, []),
        ("function(never)\nif(UNIX)" + STOP + "endfunction()\n", []),
        ('string(APPEND CMAKE_CUDA_FLAGS " -O3 --optix-ir")\n', [FLAG]),
        ("add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:--ltoir -G>)\n", [FLAG]),
        ("list(APPEND CUDA_NVCC_FLAGS -Xcudafe)\nlist(APPEND CUDA_NVCC_FLAGS --diag_suppress=1)\n", []),
        ('set(CMAKE_CUDA_FLAGS "-Xptxas \\"-v --warn-on-spills\\" --${x}" CACHE STRING "--help me")\n', []),
    ],
)
def test_cmake_conditions_and_flags(project, text, expected):
    assert obstacles(project, {"CMakeLists.txt": PROJECT + LIBRARY + text}) == expected


def test_the_glue_gives_the_architectures_only_from_project_on(project):
    test = "if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)" + STOP
    assert obstacles(project, {"CMakeLists.txt": test + PROJECT + LIBRARY}) == [STOPS]
    assert obstacles(project, {"CMakeLists.txt": PROJECT + test + LIBRARY}) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("add_executable(k EXCLUDE_FROM_ALL k.cu)\nadd_executable(cpu cpu.cpp)\n", [EXCLUDED]),
        ("file(GLOB all *.cu)\nadd_library(k EXCLUDE_FROM_ALL ${all})\n", [EXCLUDED]),
        (LIBRARY + "set_target_properties(k PROPERTIES EXCLUDE_FROM_ALL TRUE)\n", [EXCLUDED]),
        ("add_subdirectory(gpu EXCLUDE_FROM_ALL)\n", [EXCLUDED]),
        (LIBRARY + "set_target_properties(k PROPERTIES EXCLUDE_FROM_ALL OFF)\n", []),
        (LIBRARY + "add_executable(b EXCLUDE_FROM_ALL k.cu)\n", []),
        (
            "add_subdirectory(gpu EXCLUDE_FROM_ALL)\nadd_library(a a.c)\ntarget_link_libraries(a inner)\n",
            [],
        ),
    ],
)
def test_targets_that_the_default_one_leaves_out(project, text, expected):
    inner = {"gpu/CMakeLists.txt": "add_library(inner ../k.cu)\n"} if "gpu" in text else {}
    assert obstacles(project, {"CMakeLists.txt": PROJECT + text, **inner}) == expected


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-O3 \\\n  --optix-ir", [FLAG]),
        ("-O3 -Xcompiler -mavx -gencode $(ARCH) $(shell pkg-config --cflags x) # --optix-ir", []),
    ],
)
def test_a_makefiles_flags(project, flags, expected):
    makefile = f"NVCCFLAGS = {flags}\nall:\n\tnvcc $(NVCCFLAGS) -c k.cu && ls --all\n"
    assert obstacles(project, {"Makefile": makefile.encode()}) == expected


def test_the_summary_names_a_scripts_flag(project):
    script = """
        from setuptools import setup
        from torch.utils.cpp_extension import CUDAExtension
        flags = {"cxx": ["--own"], "nvcc": ["-O3", "--ltoir"]}
        setup(ext_modules=[CUDAExtension("k", ["k.cu"], extra_compile_args=flags)])
        """
    assert obstacles(project, {"setup.py": script}) == [FLAG]
    said = project.run("convert").output
    assert "Nothing needs a person" not in said
    assert "`--ltoir` has no translation" in said
