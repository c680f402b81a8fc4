"""What ROCm lacks is only a note under a macro that is off by default."""

import pytest

import hipport

KERNEL = "__global__ void k() {}\n"
IFDEF = "#ifdef WITH_DNN\n#include <cudnn.h>\n#endif\n" + KERNEL
IF = IFDEF.replace("#ifdef", "#if")
CMAKE = "cmake_minimum_required(VERSION 3.24)\nproject(p CUDA)\nadd_library(a a.cu)\n"
MAKE = "all:\n\tnvcc $(FLAGS) -c a.cu\n"
SETUP = """import os
from torch.utils.cpp_extension import CUDAExtension
macros = []
if os.getenv("WITH_DNN", "{}") == "1":
    macros.append(("WITH_DNN", None))
CUDAExtension("a", ["a.cu"], define_macros=macros)
"""
MESON = """project('p', 'cuda')
if get_option('dnn')
  add_project_arguments('-DWITH_DNN')
endif
library('a', 'a.cu')
"""
ADDED_IF_DNN = "if(DNN)\nadd_definitions(-DWITH_DNN)\nendif()"


def severities(*paths):
    return [
        each.severity for each in hipport.plan(paths or ".").remaining if each.rule == "nvidia-only-library"
    ]


def cmake(lines):
    return {"CMakeLists.txt": f"{CMAKE}{lines}\n"}


# Each has the source, the other files with @@ for the default, and the defaults that are off and on.
@pytest.mark.parametrize(
    ("source", "files", "off", "on"),
    [
        (IFDEF, {"config.h": "@@ WITH_DNN"}, "// #define", "#define"),
        (IF, {"config.h": "#ifndef WITH_DNN\n#define WITH_DNN @@\n#endif"}, "0", "1"),
        (IFDEF, {"config.h": "#@@ EVERYTHING\n#define WITH_DNN\n#endif"}, "ifdef", "ifndef"),
        (IFDEF, cmake(f'option(DNN "" @@)\n{ADDED_IF_DNN}'), "OFF", "ON"),
        (
            IFDEF,
            cmake('option(WITH_DNN "" @@)\nadd_compile_definitions($<$<BOOL:${WITH_DNN}>:WITH_DNN>)'),
            "OFF",
            "ON",
        ),
        (
            IF,
            cmake('set(DNN @@ CACHE BOOL "")\ntarget_compile_definitions(a PUBLIC WITH_DNN=${DNN})'),
            "0",
            "1",
        ),
        (IFDEF, {**cmake('option(WITH_DNN "" @@)'), "config.h.in": "#cmakedefine WITH_DNN"}, "OFF", "ON"),
        (IF, {**cmake('option(WITH_DNN "" @@)'), "config.h.in": "#cmakedefine01 WITH_DNN"}, "OFF", "ON"),
        (
            IFDEF,
            {**cmake("@@"), "config.h.in": "#cmakedefine WITH_DNN"},
            "",
            "check_include_file(a.h WITH_DNN)",
        ),
        (IFDEF, cmake("foreach(part @@)\nadd_definitions(-DWITH_${part})\nendforeach()"), "FFT", "FFT DNN"),
        (IFDEF, {"Makefile": f"DNN ?= @@\nifeq ($(DNN),1)\nFLAGS += -DWITH_DNN\nendif\n{MAKE}"}, "0", "1"),
        (IFDEF, {"Makefile": f"{MAKE}@@all: FLAGS += -DWITH_DNN\n"}, "# ", ""),
        (IFDEF, {"setup.py": SETUP.format("@@")}, "0", "1"),
        (
            IFDEF,
            {"meson.build": MESON, "meson.options": "option('dnn', type: 'boolean', value: @@)"},
            "false",
            "true",
        ),
        (IFDEF, {"build.sh": "@@nvcc -DWITH_DNN a.cu"}, "# ", ""),
    ],
)
def test_the_default_decides(project, source, files, off, on):
    for default, expected in ((off, "note"), (on, "error")):
        project.write(
            {"a.cu": source, **{name: text.replace("@@", default) + "\n" for name, text in files.items()}}
        )
        assert severities() == severities("a.cu") == [expected]


@pytest.mark.parametrize(
    "test", ["ifndef NO_DNN", "ifdef WITH_CUDA", "if CUDNN_MAJOR > 7", "ifdef __linux__", "if A || __GNUC__"]
)
def test_other_conditions_stay_errors(project, test):
    project.write({"a.cu": IFDEF.replace("ifdef WITH_DNN", test)})
    assert severities() == ["error"]


@pytest.mark.parametrize(
    ("test", "rest", "expected"),
    [
        ("__has_include(<cudnn.h>)", "", "warning"),
        ("__has_include(<cudnn.h>)", "#else\n#define PLAIN\n", "note"),
        ("!__has_include(<cudnn.h>)", "", "error"),
        ("__has_include(<vector>)", "", "error"),
    ],
)
def test_an_include_that_asks_for_its_header_first(project, test, rest, expected):
    project.write({"a.cu": f"#if {test}\n#include <cudnn.h>\n{rest}#endif\n"})
    assert severities() == [expected]


def test_the_switch_of_the_printed_command_is_on(project):
    makefile = "ifeq ($(GPU),1)\nall:\n\tnvcc -DWITH_DNN -c a.cu\nendif\n"
    project.write({"a.cu": IFDEF, "Makefile": makefile})
    assert severities() == severities("a.cu") == ["error"]


def test_a_header_is_as_optional_as_all_its_includes(project):
    project.write({"dnn.h": "#include <cudnn.h>\n", "a.cu": IFDEF.replace("<cudnn.h>", '"dnn.h"')})
    assert severities() == severities("dnn.h") == ["note"]
    project.write({"b.cu": '#include "dnn.h"\n'})
    assert severities() == ["error"]


def test_the_note_names_the_macro_and_fails_nothing(project):
    project.write(
        {"a.cu": "#if defined(D3D) && !defined(GL)\nvoid f() { cudaD3D9SetDirect3DDevice(0); }\n#endif\n"}
    )
    output = project.run("convert").stdout
    assert "compiled only with `D3D`, which is off by default" in output
    assert "No errors or warnings." in output
    assert "Nothing needs a person" not in output
    project.run("check", "--strict")


def test_a_call_that_cannot_compile_is_optional_too(project):
    project.write({"a.cu": "#ifdef NESTED\n__global__ void k() { cudaDeviceSynchronize(); }\n#endif\n"})
    assert [(each.rule, each.severity) for each in hipport.plan(".").remaining] == [
        ("runtime-call-on-device", "note")
    ]
