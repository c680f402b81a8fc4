"""The single CMake file gives the commands that the general glue gives, and stops at what it lacks."""

import json
import re
import shlex
import shutil
import subprocess

from compilers import in_rocm, run
from earlier_ports import files_of
from support import FIXTURES, SHUFFLE, Project

ROCM = ["-DUSE_HIP=ON", "-DCMAKE_HIP_ARCHITECTURES=gfx942", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
# The general glue has a stand-in toolkit, and CMake finds that the linker writes depfiles only at first.
NOT_COMPARED = r"-L\S*/cuda/search|(-Xlinker |-Wl,)--dependency-file=\S+"
BUSY_LISTS = """\
cmake_minimum_required(VERSION 3.20)
project(p DESCRIPTION "" LANGUAGES C CXX)
include(CheckLanguage)
check_language(CUDA)
if(CMAKE_CUDA_COMPILER)
  enable_language(CUDA)
endif()
find_package(CUDAToolkit REQUIRED)
find_package(Thrust REQUIRED)
find_package(Threads REQUIRED)
thrust_create_target(Thrust)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
find_package(cub 1.13 REQUIRED MODULE)
if(NOT CUB_FOUND)
  message(FATAL_ERROR "no CUB")
endif()
set(CMAKE_CUDA_STANDARD 14)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_FLAGS "-ffast-math -Wall -Werror")
set(gpu 80)
string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_${gpu},code=sm_80 -std=c++14 -t0 --use_fast_math")
string(APPEND CMAKE_CUDA_FLAGS_RELEASE " -Xcompiler '-fPIC -Ofast' -Xptxas -O1 -U__CUDA_NO_HALF_OPERATORS__")
add_compile_definitions($<$<COMPILE_LANGUAGE:CUDA>:FROM_DIRECTORY>)
add_compile_options(-Wall -Werror -Wextra $<$<COMPILE_LANGUAGE:CXX>:-ansi>)
configure_file(a.cu made.cu COPYONLY)
add_library(p STATIC $<$<BOOL:1>:a.cu> made.cu tagged.cpp pair.cpp wide.cu)
set_source_files_properties(tagged.cpp PROPERTIES LANGUAGE CUDA COMPILE_OPTIONS "-maxrregcount=32;-DOWN")
set_target_properties(p PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_compile_features(p PUBLIC cuda_std_20)
target_compile_options(p PUBLIC
  $<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--default-stream per-thread $<$<CONFIG:Release>:-G> -rdc=true>
  "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-Werror all-warnings --fmad false>" -DCONFIGURATION=$<CONFIG>)
target_include_directories(p SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(p PRIVATE CUDA::cublas Thrust own::cub Threads::Threads PUBLIC cudart_static CUDA::nvml)
add_subdirectory(app)
"""
OWN_FIND_MODULE = """\
message(FATAL_ERROR "NVIDIA's headers are missing")
add_library(own::cub INTERFACE IMPORTED)
"""
OLD_LISTS = """\
find_package(CUDA REQUIRED)
set(CMAKE_CXX_FLAGS "-std=c++0x -ffast-math")
list(APPEND CUDA_NVCC_FLAGS "-gencode arch=compute_80,code=sm_80" --compiler-options -fPIC "-DTEXT=a b")
cuda_include_directories(include)
cuda_add_executable(app main.cpp EXCLUDE_FROM_ALL old.cu OPTIONS -DOWN RELEASE -lineinfo DEBUG -G)
target_link_libraries(app p ${CUDA_CUFFT_LIBRARIES})
"""


def commands(root):
    listed = {
        each["output"]: each["command"] for each in json.loads((root / "b/compile_commands.json").read_text())
    }
    listed |= {str(file): file.read_text() for file in root.glob("b/**/link.txt")}
    return {name: shlex.split(re.sub(NOT_COMPARED, "", text)) for name, text in listed.items()}


def test_both_kinds_of_glue_give_the_same_commands(project):
    sources = dict.fromkeys(("a.cu", "wide.cu", "tagged.cpp", "app/main.cpp", "app/old.cu"), "")
    project.write({**sources, "pair.cpp": "#include <thrust/pair.h>\n", "CMakeLists.txt": BUSY_LISTS})
    project.write({"app/CMakeLists.txt": OLD_LISTS, "cmake/Findcub.cmake": OWN_FIND_MODULE})
    found = []
    for glue in ("needed", "whole"):
        project.write({"hipport.toml": f'glue = "{glue}"\nnative-warp = ["wide.cu"]'})
        project.run("convert")
        assert (project.root / "hip_compat/glue").exists() == (glue == "whole")
        run(project.root, *in_rocm("cmake"), "-B", "b", *ROCM, "-DCMAKE_BUILD_TYPE=Release", "-Werror=dev")
        found.append(commands(project.root))
    assert len(found[0]) == 9
    for name, command in found[1].items():
        assert found[0][name] == command


def test_a_library_builds_and_installs_and_what_the_glue_lacks_stops_it(project):
    root, cmake = project.root, in_rocm("cmake", "hipcc72")
    shutil.copytree(FIXTURES / "builds/modern", root, dirs_exist_ok=True)
    project.run("convert")
    run(root, *cmake, "-B", "b", *ROCM, "-Werror=dev")
    run(root, *cmake, "--build", "b")
    assert b"amdgcn-amd-amdhsa--gfx942" in (root / "b/tests/test_norms").read_bytes()
    run(root, *cmake, "--install", "b", "--prefix", root / "installed")
    assert (root / "installed/include/norms/hip_compat/cuda_to_hip.h").is_file()
    assert "CUDA::" not in project.read("installed/lib/cmake/norms/norms-targets.cmake")
    assert "if(COMMAND hipport_start)" in project.read("installed/lib/cmake/norms/norms-config.cmake")

    def refusal(code):
        project.write({"before.cmake": code})
        command = [*cmake, "b", f"-DCMAKE_PROJECT_INCLUDE={root}/before.cmake"]
        result = subprocess.run(command, cwd=root, capture_output=True, text=True)
        assert result.returncode
        return " ".join(result.stderr.split())

    assert "lacks a translation of nvcc's flag -use_fast_math" in refusal(
        "set(CMAKE_CUDA_FLAGS -use_fast_math)"
    )
    assert "lacks the link flags" in refusal("set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)")
    assert "lacks find_package(cuda)" in refusal("find_package(CUDA QUIET)")


def test_an_untried_cmake_and_a_second_wrapper_stop_the_configure(project, monkeypatch):
    project.write({"CMakeLists.txt": "project(p CUDA)\n", "a.cu": SHUFFLE})
    project.run("convert")

    def said(code):
        project.write({"try.cmake": f"set(USE_HIP ON)\n{code}\ninclude(hip_compat/hipport.cmake)\n"})
        return subprocess.run([*in_rocm("cmake"), "-P", "try.cmake"], capture_output=True, text=True).stderr

    wrapper = "set(CMAKE_VERSION 9.0)\nmacro(project)\nendmacro()"
    assert "HIPPORT_UNTRIED=1" in said(wrapper)
    assert "wrapped already" in said(f"set(ENV{{HIPPORT_UNTRIED}} 1)\n{wrapper}")


def test_ports_with_either_kind_of_glue_build_side_by_side(project):
    kinds = {"first": ("needed", "--fmad=false"), "second": ("needed", "-lineinfo")}
    kinds |= {"third": ("whole", "--ftz=true"), "fourth": ("needed", "-rdc=true")}
    for name, (glue, flag) in kinds.items():
        lists = (
            f"project({name} CUDA)\nadd_library({name} a.cu)\ntarget_compile_options({name} PRIVATE {flag})\n"
        )
        inner = Project(project.root / name)
        inner.write({"CMakeLists.txt": lists, "a.cu": SHUFFLE, "hipport.toml": f'glue = "{glue}"'})
        inner.run("convert", inner.root)
    outer = "cmake_minimum_required(VERSION 3.24)\nproject(all CXX)\n"
    project.write({"CMakeLists.txt": outer + "".join(f"add_subdirectory({name})\n" for name in kinds)})
    run(project.root, *in_rocm("cmake"), "-B", "b", *ROCM)
    listed = json.loads(project.read("b/compile_commands.json"))
    flags = ["-ffp-contract=off", "-gline-tables-only", "-fgpu-flush-denormals-to-zero", "-fgpu-rdc"]
    for name, flag, entry in zip(kinds, flags, listed, strict=True):
        assert [each for each in flags if each in entry["command"]] == [flag]
        assert set(re.findall(r"(\w+)/hip_compat", entry["command"])) == {name}


def test_a_new_port_after_a_released_one_installs_a_folder_of_its_own(project):
    Project(project.root / "old").write(files_of("0.1-cmake-guards", "after"))
    new = Project(project.root / "new")
    lists = "project(new CUDA)\nadd_library(new INTERFACE)\ninstall(TARGETS new)\n"
    new.write({"CMakeLists.txt": lists, "a.cu": SHUFFLE, "hipport.toml": ""})
    new.run("convert", new.root)
    outer = "cmake_minimum_required(VERSION 3.24)\nproject(all CXX)\n"
    project.write({"CMakeLists.txt": f"{outer}add_subdirectory(old)\nadd_subdirectory(new)\n"})
    run(project.root, *in_rocm("cmake"), "-B", "b", *ROCM)
    run(project.root, *in_rocm("cmake"), "--install", "b/new", "--prefix", project.root / "i")
    assert project.read("i/include/new/hip_compat/cuda_to_hip.h") == new.header
    assert "new/hip_compat/glue" not in project.read("b/cmake_install.cmake")


def test_a_released_port_still_configures_after_one_that_was_upgraded(project):
    upgraded = Project(project.root / "upgraded")
    upgraded.write({**files_of("0.1-cmake-guards", "after"), "hipport.toml": ""})
    upgraded.write({"CMakeLists.txt": "project(upgraded CUDA)\n"})
    upgraded.run("convert", upgraded.root)
    Project(project.root / "old").write(files_of("0.1-cmake-guards", "after"))
    outer = "cmake_minimum_required(VERSION 3.24)\nproject(all CXX)\n"
    project.write({"CMakeLists.txt": f"{outer}add_subdirectory(upgraded)\nadd_subdirectory(old)\n"})
    assert "earlier release" not in run(project.root, *in_rocm("cmake"), "-B", "b", *ROCM).stderr
    assert "old/hip_compat/cuda_to_hip.h" in project.read("b/compile_commands.json")
