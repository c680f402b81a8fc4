"""The header has the helpers that a project reaches, and no others."""

import re

import pytest

from hipport.emit.header import overrides_in
from hipport.emit.shim_outline import outline
from hipport.rules.ruleset import builtin_rules

DOWN = "__device__ float next(float v) { return __shfl_down_sync(~0u, v, 1); }\n"


def has(project, helper):
    return bool(re.search(rf"\w[>&]? {helper}\(.*\{{", project.header))


@pytest.mark.parametrize("style", ["guards", "header"])
def test_a_helper_comes_with_its_first_call_and_goes_with_its_last(project, style):
    project.write({"a.cu": DOWN})
    project.run("convert", "--style", style)
    header = project.header
    assert has(project, "shfl_down")
    assert not has(project, "shfl_up")
    project.write({"b.hip": "__device__ float last(float v) { return hipport::shfl_up(~0u, v, 1); }\n"})
    assert "lacks hipport::shfl_up" in project.run("check", exit_code=1).stdout
    project.run("convert", "a.cu")
    assert has(project, "shfl_down")
    assert has(project, "shfl_up")
    project.write({"b.hip": ""})
    project.run("check")
    project.run("convert")
    assert project.header == header


@pytest.mark.parametrize(
    ("code", "helper"),
    [
        ("#define SHIFT(way, v) __shfl_##way##_sync(~0u, v, 1)\nint x = SHIFT(up, 1);", "shfl_up"),
        ("#define SHIFT(way, v) hipport::shfl_##way(~0u, v, 1)", "shfl_up"),
        ("#define SHIFT(way, v) PASTE(hipport::shfl, way)(~0u, v, 1)", "shfl_up"),
        ("#define CALL(f) hipport::f(~0u, 1)\nint x = CALL(ballot);", "ballot"),
        ("#define ROUNDED(way) hipport::rounded::fmul_##way", "fmul_rd"),
        ("using namespace hipport;\nint x = ballot(~0u, 1);", "ballot"),
        ("namespace h = hipport;\nint x = h::lanemask_ge();", "lanemask_ge"),
        ("namespace hipport { int x = lanemask_ge(); }", "lanemask_ge"),
        ("using hipport::shfl_xor;", "shfl_xor"),
        ("namespace r = hipport::rounded;", "dsqrt_rz"),
        ("int x = ::hipport::detail::bits_of(1);", "bits_of"),
        ('#include "../outside/lanes.h"', "shfl_xor"),
        ("void compile() { nvrtcCompileProgram(0, 0, 0); }", "shfl_up"),
    ],
)
def test_ways_to_reach_a_helper(project, code, helper):
    project.write(
        {
            "hipport.toml": "",
            "src/a.cu": f"{DOWN}{code}\n",
            "outside/lanes.h": "__device__ int across(int v) { return __shfl_xor_sync(~0u, v, 1); }\n",
        }
    )
    project.run("convert", "src")
    assert has(project, helper)


def test_a_member_of_a_helper_class_brings_no_other_helper(project):
    project.write({"a.cu": DOWN + "__device__ void count(int* p) { atomicAdd_block(p, 1); }\n"})
    project.run("convert")
    assert "block_atomic" in project.header
    assert not has(project, "shfl_up")


def test_a_function_of_the_toolkit_comes_with_all_its_overloads_and_no_neighbours(project):
    project.write({"a.cu": "float f(float x) { return rsqrtf(x); }\n"})
    project.run("convert")
    assert "(rsqrt)" in project.header
    assert "erfinv" not in project.header


def test_the_setting_for_the_whole_header(project):
    project.write({"a.cu": DOWN})
    project.run("convert")
    project.write({"hipport.toml": "whole-header = true"})
    project.run("check", exit_code=1)
    project.run("convert")
    assert all(has(project, helper) for helper in ("shfl_up", "ballot", "fmul_rd", "float2int_rn"))
    assert "hip_fp16.h" not in project.header


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("template <class T, int N = 2>\n__device__ auto f(T (&a)[N]) -> decltype(a[0]) {\n}", ("f",)),
        ("__attribute__((always_inline)) inline std::pair<int, int>* f();", ("f",)),
        ("template <> struct Traits<int> : Base {\n  int f();\n};", ("Traits",)),
        ("template <class T> using Same = T;", ("Same",)),
        ("#if A\nint f() { return 1; }\n#else\nint g();\n#endif", ("f", "g")),
        ("constexpr int a = 1, b = 2;", ()),
        ("inline half operator+(half a, half b) { return a; }", ()),
        ("enum { a, b };", ()),
        ("struct A {} a;", ()),
        ("inline int A::f() { return 1; }", ()),
    ],
)
def test_a_declaration_is_named_only_if_that_is_certain(code, names):
    assert [item.names for item in outline(code)] == [names]


@pytest.mark.parametrize(
    "code",
    [
        "#pragma clang fp contract(off)\nint f();",
        "#if A\nvoid f(int) {\n#else\nvoid f(long) {\n#endif\n}",
        "#define HIPPORT_CALL(x) f##x()\nint g() { return HIPPORT_CALL(1); }\n#undef HIPPORT_CALL",
    ],
)
def test_a_shim_that_cannot_be_followed_stays_whole(code):
    assert outline(code) is None


def test_a_keyword_is_redefined_only_where_needed_and_on_tried_versions(project):
    for shim in builtin_rules().shims:
        if re.search(r"#define (protected|private)\b", shim.code):
            assert overrides_in(shim.code)
            assert "$TRIED_HIP" in shim.code
    project.write({"a.cu": "#include <cuda_fp16.h>\n__device__ half one() { return 1; }\n"})
    project.run("convert")
    assert "#define protected" not in project.header
    project.write({"b.cu": "#include <cuda_bf16.h>\n__device__ nv_bfloat16 two() { return 2; }\n"})
    project.run("convert")
    assert "- `cuda_to_hip.h` defines `protected`" in project.read("hip_compat/README.md")


@pytest.mark.parametrize(
    "test",
    ["__CUDA_ARCH__ < 300", "CUDART_VERSION < 9000", "__CUDACC_VER_MAJOR__ < 9", "!(__CUDA_ARCH__ >= 700)"],
)
def test_no_guard_in_a_branch_that_no_amd_gpu_runs(project, test):
    code = f"""\
__device__ float sum(float v, volatile float* s) {{
  const int t = threadIdx.x;
#if {test}
  if (t < 32) {{
    s[t] += s[t + 32];
    s[t] += s[t + 16];
  }}
  v += __shfl_down(v, 1);
#else
  v += 1;
#endif
  return v;
}}
"""
    project.write({"a.cu": code, "b.cu": code.replace(test, "OTHER")})
    project.run("convert", "a.cu")
    assert "// hipport" not in project.read("a.cu")
    assert "shfl_down" not in project.header
    project.run("convert", "b.cu")
    assert all(edit in project.read("b.cu") for edit in ("HIPPORT_SYNCWARP", "hipport::legacy::shfl_down"))


def test_names_that_the_build_supplies_reach_the_header(project):
    lists = """
        project(p CUDA)
        set(OP mul)
        configure_file(k.cu.in k.cu)
        add_library(p k.cu a.cu)
        target_compile_definitions(p PRIVATE ADD=__vadd4)
        add_definitions(-DSTATUS=cudaErrorNotReady -DN=8)
    """
    template = "__device__ float f(float x) { return __f@OP@_rd(x, x); }"
    project.write({"CMakeLists.txt": lists, "k.cu.in": template, "a.cu": "__global__ void k() {}"})
    project.run("convert")
    assert all(name in project.header for name in ("__vadd4", "__fmul_rd", "cudaErrorNotReady", "#undef N"))
    assert "__fadd_rd" not in project.header
