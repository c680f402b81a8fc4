"""The edits that wire the glue into build files, and what a run says about them."""

import ast
import json
import os
import subprocess
import sys

import pytest
from support import SHUFFLE

INCLUDE = 'include("${CMAKE_CURRENT_LIST_DIR}/hip_compat/hipport.cmake")'
LISTS = "cmake_minimum_required(VERSION 3.20)\nproject(p CUDA)\nadd_library(p src/a.cu)\n"
LANGUAGE_TEST = "get_property(${name} GLOBAL PROPERTY ENABLED_LANGUAGES)\n"
INLINE = """\
from torch.utils.cpp_extension import load_inline

source = f'''
__global__ void k(float* v) {{
  v[{1}] = __shfl_down_sync(~0u, v[0], 16);
}}'''
load_inline("p", "", cuda_sources=[source])
"""
SETUP = """\
from setuptools import setup
from torch.utils.cpp_extension import CUDAExtension

setup(ext_modules=[CUDAExtension("p", ["src/a.cu"])])
"""


def converted_and_back(project, files):
    """Returns the converted files. A second run must change nothing, and revert must restore them."""
    project.write({"src/a.cu": SHUFFLE, "hipport.toml": "", **files})
    before = project.snapshot()
    project.run("convert", project.root)
    after = project.snapshot()
    project.run("convert", project.root)
    assert project.snapshot() == after
    project.run("check", project.root)
    project.run("revert", project.root)
    assert project.snapshot() == before
    return after


@pytest.mark.parametrize(
    ("above", "below"),
    [
        (b"cmake_minimum_required(VERSION 3.20)\n", b"project(p CUDA)"),
        (b"# project(x)\r\nCMAKE_MINIMUM_REQUIRED (\r\n VERSION 3.20) # why\r\n", b"\r\nPROJECT (p)\r\n"),
        (b"\xef\xbb\xbf#[=[\nproject(x)\n]=]\n", b"if(NOT PROJECT_NAME)\n  project(p)\nendif()\n"),
        (b"# caf\xe9\n", b"cmake_minimum_required(VERSION 3.20) project(p)\n"),
        (b"", b'#[[ a\nb ]] set(a "project(x)")\nproject(p)\n'),
    ],
)
def test_cmake_gets_one_line_before_project(project, above, below):
    after = converted_and_back(project, {"CMakeLists.txt": above + below, "src/CMakeLists.txt": LISTS})
    added = after["CMakeLists.txt"].removeprefix(above).removesuffix(below)
    assert added.startswith(INCLUDE.encode())
    assert added.count(b"\n") == 1
    assert added.endswith(b"\r\n") == (b"\r\n" in above)
    assert after["src/CMakeLists.txt"] == LISTS.encode()


def test_each_outermost_cuda_project_is_wired(project):
    files = {
        "src/CMakeLists.txt": LISTS,
        "docs/CMakeLists.txt": "project(docs)\n",
        "third_party/CMakeLists.txt": LISTS,
    }
    after = converted_and_back(project, files)
    assert [name for name in files if b"/../hip_compat/hipport.cmake" in after[name]] == [
        "src/CMakeLists.txt"
    ]


def test_naming_an_inner_project_agrees_with_a_full_run(project):
    project.write({"src/a.cu": SHUFFLE, "CMakeLists.txt": LISTS, "src/CMakeLists.txt": LISTS})
    project.run("convert")
    assert project.findings("src/CMakeLists.txt") == []


def test_a_fragment_of_another_build_gets_no_cmake_glue(project):
    after = converted_and_back(project, {"CMakeLists.txt": "add_library(p src/a.cu)\n"})
    assert [name for name in after if name.endswith(".cmake")] == []


def test_a_setup_script_that_runs_nvcc_is_built_with_the_stand_in(project):
    project.write({"a.cu": SHUFFLE, "setup.py": "import shutil\nshutil.which('nvcc')\n"})
    assert "hip_compat/with-rocm pip install ." in project.run("convert").output


def test_an_option_that_the_settings_name_and_the_project_has_is_left_alone(project):
    project.write({"a.cu": SHUFFLE, "CMakeLists.txt": LISTS + 'option(USE_HIP "" OFF)\n'})
    project.write({"hipport.toml": 'cmake-option = "USE_HIP"'})
    assert "build-has-hip" in project.run("convert", project.root).output
    assert "hipport" not in project.read("CMakeLists.txt")
    project.write({"hipport.toml": 'cmake-option = "PORTED"'})
    assert "-DPORTED=ON" in project.run("convert", project.root).output
    assert "option(PORTED " in project.read("hip_compat/hipport.cmake")


def test_no_build_leaves_build_files_alone_and_check_accepts_that(project):
    project.write({"src/a.cu": SHUFFLE, "CMakeLists.txt": LISTS, "setup.py": SETUP})
    project.run("convert", "--no-build", project.root)
    assert (project.read("CMakeLists.txt"), project.read("setup.py")) == (LISTS, SETUP)
    assert {"hip_compat/hipport.cmake", "hip_compat/hipport_torch.py"} <= project.snapshot().keys()
    project.run("check", project.root)
    project.run("convert", project.root)
    assert INCLUDE in project.read("CMakeLists.txt")
    project.write({"CMakeLists.txt": LISTS})
    assert project.findings() == [("CMakeLists.txt", 2, "build-unwired")]
    project.write({"hipport.toml": "build = false"})
    assert project.findings() == []


@pytest.mark.parametrize("first", [".", "src"])
def test_the_hook_leaves_alone_what_no_build_did(project, first):
    project.write({"src/a.cu": SHUFFLE, "CMakeLists.txt": LISTS})
    project.run("convert", "--no-build", first)
    subprocess.run("git init -q && git add .", shell=True, check=True)
    project.run("convert", "--require-tracked", "CMakeLists.txt", "src/a.cu")
    assert project.read("CMakeLists.txt") == LISTS


def test_the_header_serves_inline_sources(project):
    project.write({"k.py": INLINE})
    project.run("convert")
    assert project.findings() == []
    assert "_hipport(load_inline)(" in project.read("k.py")
    assert "#define __shfl_down_sync hipport::shfl_down" in project.header
    project.edit("k.py", "  v[{1}]", "#if __CUDA_ARCH__ >= 700\n  __syncwarp();\n#endif\n  v[{1}]")
    line = project.read("k.py").splitlines().index("#if __CUDA_ARCH__ >= 700") + 1
    assert project.findings() == [("k.py", line, "build-inline-source")]
    project.run("revert")
    assert list(project.snapshot()) == ["k.py"]


def test_a_build_file_outside_the_paths_is_named_and_not_edited(project):
    project.write({"src/a.cu": SHUFFLE, "CMakeLists.txt": LISTS, "hipport.toml": ""})
    assert "hipport convert CMakeLists.txt" in project.run("convert", "src").output
    assert project.read("CMakeLists.txt") == LISTS
    assert "cmake -S . -B build-rocm -DUSE_HIP=ON" in project.run("convert", "CMakeLists.txt").output
    assert "build-still-wired" in project.run("revert", "src").output
    assert "hip_compat/hipport.cmake" in project.snapshot()
    project.run("revert", "CMakeLists.txt")
    assert sorted(project.snapshot()) == ["CMakeLists.txt", "hipport.toml", "src/a.cu"]


def test_a_build_above_the_root_is_named(project):
    project.write({"src/a.cu": SHUFFLE, "CMakeLists.txt": LISTS})
    (project.root / ".git").rmdir()
    assert "hipport revert src && hipport convert ." in project.run("convert", "src").output


def test_the_record_lists_files_as_data(project):
    odd = 'src/we"ird; ${x} ü.cpp'
    files = {
        odd: '#include "pair.h"\n',
        "src/pair.h": "#include <thrust/pair.h>\n",
        "src/plain.cpp": "#ifdef __HIPCC__\n#include <thrust/pair.h>\n#endif\n",
        "src/closed.cu": "#include <npp.h>\n" + SHUFFLE,
        "hipport.toml": 'cuda-only = ["closed.cu"]',
    }
    after = converted_and_back(project, files)
    record = json.loads(after["hip_compat/glue/project.jsonc"].partition(b"\n")[2])
    assert (record["host-as-hip"], record["cuda-only"]) == ([odd], ["src/closed.cu"])
    assert after["src/closed.cu"].decode() == files["src/closed.cu"]


def test_a_run_on_one_file_keeps_what_the_glue_knows(project):
    project.write({"src/a.cu": SHUFFLE, "b.cpp": "#include <thrust/pair.h>\n", "setup.py": SETUP})
    project.run("convert", project.root)
    before = project.snapshot()
    project.run("convert", project.root / "src/a.cu")
    assert project.snapshot() == before


def test_the_script_is_executable_in_a_patch_too(project):
    project.write({"a.cu": SHUFFLE})
    subprocess.run(["git", "apply"], input=project.run("convert", "--diff").stdout_bytes, check=True)
    assert os.access("hip_compat/with-rocm", os.X_OK)
    project.run("check")


BUILDER = "torch.utils.cpp_extension"
# What is to be adapted stands between two @ signs.
SPELLINGS = [
    f"from {BUILDER} import CUDAExtension as Ext\nx = 'é'; e = @Ext@('p', [])\n",
    f"import torch\ndef f():\n\treturn @{BUILDER}.CUDAExtension@('p', [])",
    "from torch.utils import cpp_extension as c\r\n\r\n# why\r\nm = @c.load@('p', ['a.cu'])\r\n",
    f'"""Doc."""\nfrom __future__ import annotations\nfrom {BUILDER} import *\n@CUDAExtension@()\n',
    f"def f(load):\n  from {BUILDER} import CUDA_HOME\n  return @CUDA_HOME@, load\n",
    f"from {BUILDER} import load\ndef f(load): load('a.cu')\n@load@('a.cu')\n",
    f"import {BUILDER} as c\ne = @getattr(c, 'CUDAExtension')@\n",
    f"import importlib\nc = importlib.import_module('{BUILDER}')\n@c.CUDAExtension@()\n",
    f"from {BUILDER} import CUDA_HOME, ROCM_HOME, CUDAExtension\nCUDA_HOME, @CUDAExtension@\n",
]


@pytest.mark.parametrize("marked", SPELLINGS)
def test_each_use_of_the_builder_is_adapted(project, marked):
    after = converted_and_back(project, {"build.py": marked.replace("@", "").encode()})["build.py"].decode()
    calls = [
        node
        for node in ast.walk(ast.parse(after))
        if getattr(getattr(node, "func", 0), "id", 0) == "_hipport"
    ]
    assert [ast.get_source_segment(after, call.args[0]) for call in calls] == marked.split("@")[1::2]
    compile(after, "build.py", "exec")
    assert after.index("def _hipport") < min(
        after.index(f"_hipport({each})") for each in marked.split("@")[1::2]
    )


def test_a_cuda_build_gets_the_builder_itself_and_needs_no_glue(project):
    script = converted_and_back(project, {"setup.py": SETUP})["setup.py"]
    project.write(
        {
            "setup.py": script + b"assert _hipport(CUDAExtension) is CUDAExtension\n",
            "setuptools.py": "setup = lambda ext_modules: print(ext_modules)",
            "torch/__init__.py": "class version: hip = None",
            "torch/utils/cpp_extension.py": "CUDAExtension = lambda *given, **named: (given, named)",
        }
    )
    printed = subprocess.check_output([sys.executable, "setup.py"], cwd=project.root, text=True)
    assert printed == "[(('p', ['src/a.cu']), {})]\n"


def test_a_formatter_does_not_take_the_adapter_over_but_an_edit_does(project):
    project.write({"src/a.cu": SHUFFLE, "setup.py": SETUP})
    project.run("convert", project.root)
    project.edit("setup.py", '"torch"', "'torch'")
    assert project.findings() == []
    project.edit("setup.py", "return original", "return print(original) or original")
    assert "edit-kept" in project.run("revert", project.root).output
    assert "print(original)" in project.read("setup.py")
    assert "hip_compat/hipport_torch.py" in project.snapshot()


def test_a_new_use_above_the_adapter_moves_it(project):
    project.write({"src/a.cu": SHUFFLE, "setup.py": SETUP})
    project.run("convert", project.root)
    project.edit("setup.py", "import CUDAExtension\n", "import CUDAExtension\nearly = CUDAExtension\n")
    project.run("convert", project.root)
    text = project.read("setup.py")
    assert text.index("def _hipport") < text.index("early = _hipport(CUDAExtension)")
    assert project.findings() == []


@pytest.mark.parametrize("listed", [b"include a\r\n", b"include a", b""])
def test_the_sdist_lists_the_folder(project, listed):
    after = converted_and_back(project, {"setup.py": SETUP, "MANIFEST.in": listed})
    assert after["MANIFEST.in"].splitlines() == [*listed.splitlines(), b"graft hip_compat  # hipport"]


@pytest.mark.parametrize(
    ("path", "text", "rule"),
    [
        (
            "b.py",
            "from torch.utils import cpp_extension\nvars(cpp_extension)['CUDAExtension']",
            "build-too-dynamic",
        ),
        ("b.py", "import torch.utils.cpp_extension\nprint 'CUDAExtension'", "build-too-dynamic"),
        (
            "b.py",
            "from torch.utils.cpp_extension import load_inline\nimport a\nload_inline('p', '', a.x)",
            "build-inline-source",
        ),
        ("CMakeLists.txt", LISTS + LANGUAGE_TEST, "build-language-test"),
        ("CMakeLists.txt", LISTS + "execute_process(COMMAND /opt/cuda/bin/nvcc -V)", "build-fixed-nvcc"),
        ("build.sh", "# /usr/bin/nvcc\nNVCC=/usr/local/cuda/bin/nvcc\n", "build-fixed-nvcc"),
        ("k.cu.in", "#if __CUDA_ARCH__ >= 700\n__device__ int @NAME@;\n#endif\n", "build-source-template"),
        (
            "b.py",
            f"from {BUILDER} import BuildExtension, CppExtension\nCppExtension('p', ['a.cu'])",
            "build-plain-extension",
        ),
        ("b.py", SETUP + "import torch\ntorch.version.cuda.split('.')", "build-asks-for-cuda"),
        (
            "p/__init__.py",
            "from torch.utils.cpp_extension import load\nload('p', 'a.cu')",
            "build-not-packaged",
        ),
    ],
)
def test_what_cannot_be_adapted_is_reported(project, path, text, rule):
    project.write({"src/a.cu": SHUFFLE, path: text})
    project.run(
        "convert", project.root, exit_code=int(rule in ("build-too-dynamic", "build-source-template"))
    )
    assert [(file, found) for file, _, found in project.findings()] == [(path, rule)]
