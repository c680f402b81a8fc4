"""Kernels in strings, for NVRTC and CuPy."""

import runpy
import sys
from types import SimpleNamespace

import pytest

import hipport
from hipport.emit.rtc_headers import RTC_HEADERS
from hipport.rules.ruleset import builtin_rules

COMPILE = "#include <nvrtc.h>\nvoid build(nvrtcProgram p) { nvrtcCompileProgram(p, 0, 0); }\n"
CUPY = 'import cupy\nk = cupy.RawKernel("__global__ void k(int* v) { *v = __ballot_sync(~0u, *v); }", "k")\n'


def remaining():
    return [(each.path, each.line, each.severity.value, each.rule) for each in hipport.plan().remaining]


def said(rule, note):
    """The severity of each finding of `rule`, and whether it has the message of `note`."""
    found = (each for each in hipport.plan().remaining if each.rule == rule)
    return [(each.severity.value, each.message == builtin_rules().lint(note).message) for each in found]


@pytest.mark.parametrize(
    "string",
    [
        'R"cu(__global__ void k(int* v) { *v = __ballot_sync(~0u, *v); })cu"',
        '"__global__ void k(int* v) { *v = __ballot"\n  /* joined */ "_sync(~0u, *v); }\\n"',
        'std::string("  *v = __ballot_sync(~0u, ") + name + ");"',
    ],
)
def test_the_names_in_strings_reach_the_copy_of_the_header(project, string):
    project.write({"build.cpp": COMPILE, "text.cpp": f"auto source = {string};\n"})
    project.run("convert")
    assert "#define __ballot_sync" in project.read(f"hip_compat/{RTC_HEADERS}")
    assert hipport.plan().changes == hipport.plan("text.cpp").changes == ()


def test_a_project_without_nvrtc_has_no_copy_and_its_strings_are_not_code(project):
    project.write({"a.cu": '__global__ void k() { printf("__ballot_sync(m, v);"); }\n'})
    project.run("convert")
    assert not (project.root / "hip_compat" / RTC_HEADERS).exists()
    assert "__ballot_sync" not in project.read("hip_compat/cuda_to_hip.h")


def test_an_edit_that_a_string_needs_is_reported_at_its_line(project):
    lines = [
        '"__global__ void k(int* v) {\\n"',
        '"  *v = 1;\\n"',
        '"  asm(\\"mov.u32 %0, %%laneid;\\" : \\"=r\\"(*v));\\n}"',
    ]
    project.write({"a.cpp": COMPILE + "auto source =\n" + "\n".join(lines) + ";\n"})
    assert ("a.cpp", 6, "error", "kernel-string") in remaining()


@pytest.mark.parametrize(
    ("piece", "is_reported"),
    [
        ("#if __CUDA_ARCH__ >= 700\\n  x += 1;\\n#endif\\n", True),
        ("#ifdef __CUDACC__\\n", True),
        ("#if defined(__CUDACC__) || defined(__HIPCC__)\\n", False),
        ("#ifdef __CUDACC_RTC__\\n", False),
        ("#ifdef __CUDACC_RTC__\\ntypedef long long int64_t;\\n#endif\\n__device__ int n;", False),
        ("if (threadIdx.x) __threadfence_cluster();", True),
        ("if (threadIdx.x < n) { atomicAdd(v, 1);", False),
    ],
)
def test_an_edit_in_a_piece_of_a_kernel_is_reported(project, piece, is_reported):
    project.write({"a.cpp": COMPILE + f'auto piece = "{piece}";\n'})
    assert any(each[:3] == ("a.cpp", 3, "error") for each in remaining()) == is_reported


@pytest.mark.parametrize(
    ("files", "severity"),
    [
        ({"a.cpp": COMPILE}, "note"),
        ({"a.c": COMPILE}, "warning"),
        ({"a.cpp": COMPILE, "hipport.toml": "disable = ['nvrtc-programs']"}, "warning"),
        ({"a.cpp": "#include <jitify.hpp>\n"}, "warning"),
    ],
)
def test_run_time_compilation_is_a_warning_unless_it_is_served(project, files, severity):
    project.write(files)
    assert said("runtime-compilation", "runtime-compilation-served") == [(severity, severity == "note")]


@pytest.mark.parametrize(("flag", "severity"), [("-ptx", "note"), ("-Xptxas -v -c", "warning")])
def test_loading_an_image_is_a_warning_unless_the_build_makes_one(project, flag, severity):
    load = '#include <cuda.h>\nvoid load(CUmodule* m) { cuModuleLoad(m, "k.ptx"); }\n'
    project.write({"a.cpp": load, "Makefile": f"all:\n\tnvcc {flag} k.cu\n"})
    assert said("module-image", "module-image-built") == [(severity, severity == "note")]


@pytest.mark.parametrize("is_hip", [False, True])
def test_the_helper_for_cupy_changes_nothing_on_cuda(project, monkeypatch, is_hip):
    project.write({"a.py": CUPY})
    assert "hipport_cupy" in project.run("convert").stdout + project.run("check").stdout
    assert "#define __ballot_sync" in project.read("hip_compat/cuda_to_hip.h")
    cuda = SimpleNamespace(runtime=SimpleNamespace(is_hip=is_hip))
    monkeypatch.setitem(
        sys.modules, "cupy", SimpleNamespace(cuda=cuda, RawKernel=lambda *given: given, RawModule=dict)
    )
    helper = runpy.run_path(str(project.root / "hip_compat/hipport_cupy.py"))
    code, _, options = helper["RawKernel"]("code", "k", ("-DN=8", "--use_fast_math"))
    if is_hip:
        assert code.endswith("#define N 8\n#line 1\ncode")
        assert f"-include{project.root.resolve()}/hip_compat/cuda_to_hip.h" in options
        assert {"-DN=8", "--use_fast_math"}.isdisjoint(options)
    else:
        assert (code, options) == ("code", ("-DN=8", "--use_fast_math"))
    project.write({"a.py": CUPY.replace("import cupy", "import hipport_cupy as cupy")})
    assert remaining() == []


def test_a_missing_name_in_a_bundled_compiler_front_end_is_reported(project):
    header = "#include <nvrtc.h>\ninline void get(nvrtcProgram p, char* to) { nvrtcGetLTOIR(p, to); }\n"
    project.write({".gitmodules": "path = jit\n", "jit/jit.hpp": header, "a.cpp": '#include "jit/jit.hpp"\n'})
    assert ("a.cpp", 1, "warning", "bundled-name-missing") in remaining()
