"""CUDA that is used from outside the C++ sources is named."""

import json

import pytest
from support import SHUFFLE

import hipport
from hipport.rules.languages import languages, uses_in

KERNEL = "__global__ void k(float* v) { cudaStream_t s; }\n"
USES = {use.find.pattern: use for language in languages() for use in uses_in(language)}
CGO = """
    package main

    // Not the preamble: cublasCreate

    // #cgo LDFLAGS: -lcuda
    /*
    #include <cuda.h>
    static void wait() { cudaDeviceSynchronize(); }
    */
    import "C"

    // C.cufftDestroy
    func main() {
        var properties C.struct_cudaDeviceProp
        C.cuInit(0)
        C.cudaD3D9SetDirect3DDevice(nil)
    }
"""


def reported(*paths):
    return [(each.path, each.line, each.rule, each.severity) for each in hipport.plan(paths or ".").remaining]


@pytest.mark.parametrize("use", USES.values(), ids=lambda use: f"{use.rule} in {use.languages[0]}")
def test_examples(project, use):
    name = languages()[use.languages[0]].example
    matching = {f"match{number}/{name}": code + "\n" for number, code in enumerate(use.matching)}
    ignored = {f"ignore{number}/{name}": code + "\n" for number, code in enumerate(use.ignored)}
    assert matching
    assert ignored
    project.write({**matching, **ignored, "a.h": ""})
    assert {(path, rule) for path, _, rule, _ in reported()} == {(path, use.rule) for path in matching}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_a_project_with_no_cpp_is_told_the_line(project, encoding):
    project.write({"a.py": "# caf\xe9\r\nimport os\r\nimport pycuda.driver\r\n".encode(encoding)})
    assert reported() == reported("a.py") == [("a.py", 3, "nvidia-only-package", "warning")]
    output = project.run("convert").stdout
    assert "CUDA in other languages: a.py" in output
    assert "Nothing needs a person" not in output


def test_an_import_whose_failure_is_handled_is_a_note(project):
    project.write({"a.py": "try:\n    import pynvml\nexcept ImportError:\n    pynvml = None\n"})
    assert reported() == [("a.py", 2, "nvidia-only-package", "note")]


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": "import pycuda  # hipport: ignore[nvidia-only-package] optional\n"},
        {"a.py": "# hipport: ignore[nvidia-only-package]\nimport pycuda\n"},
        {"a.jl": "using CUDA\n# hipport: ignore-file\n"},
        {"a.py": "import pycuda\n", "hipport.toml": "exclude = ['a.py']"},
        {"a.py": "import pycuda\n", "k.ptx": "", ".gitignore": "a.py\n*.ptx"},
        {"a.py": "import cutlass\n", "cutlass.py": ""},
        {"requirements-cuda.txt": "pycuda\n", "README.md": KERNEL},
        {"pyproject.toml": "[project]\nkeywords = ['pycuda']\n[project.optional-dependencies]\nx=['pycuda']"},
        {"setup.py": "setup(keywords=['pycuda'], extras_require={'nvidia': ['pycuda']})\n"},
        {"a.go": 'package a\n// #include <stdlib.h>\nimport "C"\nfunc f() { C.free(nil); C.max(1, 2) }\n'},
    ],
)
def test_quiet(project, files):
    project.write({"a.h": "", **files})
    assert reported() == []
    assert not hipport.plan(".").changes


@pytest.mark.parametrize(
    ("name", "text", "line", "rule"),
    [
        (
            "pyproject.toml",
            '[project]\ndependencies = [\n  "numpy", "pycuda>=2024",\n]\n',
            3,
            "nvidia-only-requirement",
        ),
        ("setup.cfg", "[options]\ninstall_requires =\n    cuda-python\n", 3, "nvidia-only-requirement"),
        (
            "setup.py",
            "REQUIRES = ['tensorrt']\nsetup(install_requires=REQUIRES)\n",
            1,
            "nvidia-only-requirement",
        ),
        ("old.py", "import pycuda\nprint 'hello'\n", 1, "file-not-understood"),
        ("make.py", f'"""{KERNEL}"""\nSOURCE = """{KERNEL}"""\n', 3, "kernels-not-read"),
        ("k.cu.j2", "{% if x %}\n" + KERNEL, 2, "kernels-not-read"),
        ("f.cuh.j2", "__device__ {{ type }} f();\n", 1, "kernels-not-read"),
        ("a.cpp", f'// {KERNEL}const char* source = R"(\n{KERNEL})";\n', 3, "kernels-not-read"),
        ("a.c", '// libcuda.so\nconst char* driver = "libcuda.so.1";\n', 2, "nvidia-library-loaded"),
        ("tool", "#!/usr/bin/env python3\nimport pycuda\n", 2, "nvidia-only-package"),
        ("k.mm", KERNEL, 1, "kernels-not-read"),
        ("K.java", f'class K {{ String s = "{KERNEL.strip()}"; }}', 1, "kernels-not-read"),
        ("k.cubin", "\0", 1, "nvidia-device-code"),
        (
            "a.pyx",
            '# cython\ncdef extern from "cuda_runtime.h":\n    int cudaFree(void*)\n',
            2,
            "embedded-c-calls-cuda",
        ),
    ],
)
def test_other_files(project, name, text, line, rule):
    project.write({name: text})
    assert reported() == [(name, line, rule, "warning")]


def test_a_notebook_is_read_cell_by_cell(project):
    cells = [
        {"cell_type": "markdown", "source": ["import tensorrt"]},
        {"cell_type": "code", "source": ["!pip list\n", "import pycuda\n"]},
        {"cell_type": "code", "source": ["%%writefile k.cu\n", KERNEL]},
    ]
    project.write({"a.ipynb": json.dumps({"cells": cells}, indent=1)})
    lines = project.read("a.ipynb").split("\n")
    found = [(lines[line - 1].strip()[1:11], rule) for _, line, rule, _ in reported()]
    assert found == [("import pyc", "nvidia-only-package"), ("__global__", "kernels-not-read")]


def test_cgo_gets_its_names_and_keeps_them(project):
    project.write({"main.go": CGO, "a.cu": SHUFFLE})
    assert [(line, rule) for _, line, rule, _ in reported()] == [
        (5, "nvidia-library-linked"),
        (7, "embedded-c-calls-cuda"),
        (16, "api-unported"),
    ]
    project.run("convert", exit_code=1)
    project.run("convert", "a.cu")
    assert all(name in project.header for name in ("cudaDeviceSynchronize", "cudaDeviceProp", "cuInit"))
    assert "cublas" not in project.header
    assert "cufft" not in project.header
    assert project.read("hip_compat/cuda.h")


def test_an_included_file_is_cpp_whatever_its_suffix(project):
    project.write({"a.cu": '#include "parts/warp.def"\n', "parts/warp.def": SHUFFLE})
    before = project.snapshot()
    assert hipport.plan("parts/warp.def").files == ("parts/warp.def",)
    assert "Nothing needs a person." in project.run("convert").stdout
    assert "USE_ROCM" in project.read("parts/warp.def")
    project.run("revert")
    assert project.snapshot() == before


@pytest.mark.parametrize(
    "code",
    [
        "if ready and torch.version.cuda is not None:\n    use(torch.version.cuda[:2])",
        "if not torch.version.cuda:\n    pass\nelse:\n    use(torch.version.cuda[:2])",
        "if torch.version.cuda is None or old:\n    raise SystemExit\nuse(torch.version.cuda[:2])",
    ],
)
def test_a_guarded_use_of_the_version_leaves_the_finding_to_its_guard(project, code):
    project.write({"a.py": f"import torch\n{code}\n"})
    assert reported() == [("a.py", 2, "python-cuda-version", "warning")]
