"""A kernel gets a bound only if every launch of it is known. A bound that is too low makes a launch fail."""

import re

import pytest
from support import FIXTURES

import hipport

KERNEL = """
__device__ float pick(const float* v, int n) {
  float held[12][12];
  for (int i = 0; i < 144; ++i) held[i / 12][i % 12] = v[i];
  return held[n][n];
}
__global__ void tile(float* v) {
  v[threadIdx.x] = pick(v, threadIdx.x % 12);
}
"""
LAUNCH = "void run(float* v) { tile<<<1, 256>>>(v); }\n"


def bounds(project):
    return [
        int(each)
        for each in re.findall(r"HIPPORT_LAUNCH_BOUNDS\((\d+)\)", (project.root / "a.cu").read_text())
    ]


@pytest.mark.parametrize(
    ("before", "body", "bound"),
    [
        ("", "tile<<<1, 64>>>(v); tile<<<n, dim3(16, 8, 2), 0, 0>>>(v);", 256),
        ("#define SIDE 16\n#define AREA (SIDE * SIDE)", "tile<<<1, AREA>>>(v);", 256),
        ("constexpr int kThreads = 128;\n__global__ void tile(float*);", "tile<<<1, kThreads>>>(v);", 128),
        ("", "int threads = 96; tile<<<(n + threads - 1) / threads, threads>>>(v);", 96),
        (
            "const int kSide = 8;",
            "dim3 block(kSide, kSide), grid(n / block.x); tile<<<grid, block>>>(v);",
            64,
        ),
        ("", "tile<<<1, 1024>>>(v);", None),
        ("", "tile<<<1, 64>>>(v); tile<<<1, n>>>(v);", None),
        ("", "tile<<<1, n ? 64 : 1024>>>(v);", None),
        ("", "int threads = 64; if (n) threads = 1024; tile<<<1, threads>>>(v);", None),
        ("void tune(int&);", "int threads = 64; tune(threads); tile<<<1, threads>>>(v);", None),
        ("void tune(int*);", "int threads = 64; tune(&threads); tile<<<1, threads>>>(v);", None),
        ("", "int threads = 64; int& same = threads; same = n; tile<<<1, threads>>>(v);", None),
        ("", "int threads = 64; const int& same = threads; threads = n; tile<<<1, same>>>(v);", None),
        ("", "int threads = 64; std::cin >> threads; tile<<<1, threads>>>(v);", None),
        ("", "int threads = 64; [&] { threads = n; }(); tile<<<1, threads>>>(v);", None),
        ("#define GROW threads *= 16", "int threads = 64; GROW; tile<<<1, threads>>>(v);", None),
        ("", "dim3 block(64); block.y = n; tile<<<1, block>>>(v);", None),
        ("", "dim3 block(64); dim3 &same(block); same.x = n; tile<<<1, block>>>(v);", None),
        ("", "int threads = 64; Tuner tuner(threads); tile<<<1, threads>>>(v);", None),
        ("", "int threads = 64; dim3 grid(fit(threads)); tile<<<grid, threads>>>(v);", None),
        ("", "int side = 8; dim3 block(side, 8); tile<<<1, block>>>(v);", 64),
        ("#define SPARE 1 + 63", "tile<<<1, 512 - SPARE>>>(v);", None),
        ("#define SIDE 16\n#define AREA SIDE * SIDE", "tile<<<1, AREA>>>(v);", 256),
        ("#define SHAPE 1, 1024", "tile<<<SHAPE, 64>>>(v);", None),
        ("#define UP(a, b) ((a + b - 1) / b)", "tile<<<UP(n, 64), 64>>>(v);", 64),
        (
            "const int N = 64;\n#define BIG(f) { const int N = 1024; f(); }",
            "BIG([&] { tile<<<1, N>>>(v); });",
            None,
        ),
        ("const int k =\n#ifndef BIG\n64\n#else\n1024\n#endif\n;", "tile<<<1, k>>>(v);", None),
        ("", "tile<<<1,\n#ifndef BIG\n64\n#else\n1024\n#endif\n>>>(v);", None),
        ("", "tile<<<1, 64>>>(v); cudaGraphKernelNodeSetParams(captured, &larger);", None),
        ("int threads = 64;", "tile<<<1, threads>>>(v);", None),
        ("#ifndef BLOCK\n#define BLOCK 64\n#endif\n#define ALL BLOCK", "tile<<<1, ALL>>>(v);", None),
        ("#ifdef BIG\nconst int k = 1024;\n#else\nconst int k = 64;\n#endif", "tile<<<1, k>>>(v);", None),
        ("", "tile<<<1, 64>>>(v);\n#ifdef BIG\ntile<<<1, 1024>>>(v);\n#endif\n", None),
        ("", "tile<<<1, 64>>>(v); cudaLaunchKernel((void*)tile, 1, 1024, 0, 0, 0);", None),
        ("#define GO(n) tile<<<1, n>>>(v)", "tile<<<1, 64>>>(v); GO(1024);", None),
        ("#define GO(x) ti##x<<<1, 1024>>>(v)", "tile<<<1, 64>>>(v); GO(le);", None),
        ('extern "C" __global__ void tile(float*);', "tile<<<1, 64>>>(v);", None),
        ('extern "C" {\n__global__ void tile(float*);\n}', "tile<<<1, 64>>>(v);", None),
        ("__global__ void __launch_bounds__(1024) tile(float*);", "tile<<<1, 64>>>(v);", None),
    ],
)
def test_the_bound_is_the_largest_launch_if_all_are_known(project, before, body, bound):
    project.write({"a.cu": f"{before}\n{KERNEL}void run(float* v, int n) {{\n{body}\n}}\n"})
    project.run("convert")
    assert bounds(project) == ([bound] if bound else [])
    assert hipport.plan().changes == ()


@pytest.mark.parametrize(
    "files",
    [
        {"b.cu": "__global__ void tile(float*);\nvoid big(float* v) { tile<<<1, 1024>>>(v); }"},
        {"api.h": "__global__ void tile(float*);"},
        {"b.cu": '#define threadIdx threadIdx\n#include "a.cu"'},
        {"a.cu": KERNEL + LAUNCH + '#include "generated.def"\n'},
        {"a.cu": KERNEL + "template <int N = 64> void run(float* v) { tile<<<1, N>>>(v); }"},
        {"a.cu": KERNEL + "void run(float* v, const int threads = 64) { tile<<<1, threads>>>(v); }"},
        {
            "a.cu": KERNEL
            + "struct S { const dim3 block = 64; void run(float* v) { tile<<<1, block>>>(v); } };"
        },
        {"b.hip": "__global__ void tile(float*);"},
        {"b.py": "cupy.RawModule(code=open('a.cu').read(), name_expressions=['tile'])"},
        {"b.cpp": 'void load() { cuModuleGetFunction(&kernel, module, "_Z4tilePf"); }'},
        {"b.cu": "#define DECLARE(x) __global__ void ti##x(float*);"},
        {"a.cu": KERNEL.replace("__global__", '__attribute__((visibility("default"))) __global__') + LAUNCH},
        {
            "a.cu": f'#include "config.h"{KERNEL}{LAUNCH.replace("256", "BLOCK")}',
            "build/CMakeCache.txt": "",
            "build/config.h": "#define BLOCK 64\n",
        },
        {"a.cu": KERNEL.replace("[12][12]", "[2][2]") + LAUNCH},
        {"hipport.toml": "disable = ['inferred-launch-bounds']"},
        {"hip_compat/manifest.json": (FIXTURES / "fixes/earlier-port/manifest.json").read_text()},
    ],
    ids=[
        "launched",
        "declared",
        "included",
        "includes",
        "template",
        "parameter",
        "member",
        "hip",
        "script",
        "mangled",
        "pasted",
        "exported",
        "configured",
        "small",
        "off",
        "earlier-port",
    ],
)
def test_a_kernel_is_left_alone(project, files):
    project.write({"a.cu": KERNEL + LAUNCH, **files})
    project.run("convert")
    assert bounds(project) == []


def test_the_bound_follows_a_launch_that_changes(project):
    project.write({"a.cu": KERNEL + LAUNCH})
    project.run("convert")
    assert (project.root / "a.cu").read_text().count("v[threadIdx.x]") == 1
    project.edit("a.cu", "<<<1, 256>>>", "<<<1, 512>>>")
    project.run("check", exit_code=1)
    project.run("convert")
    assert bounds(project) == [512]
    project.edit("a.cu", "<<<1, 512>>>", "<<<1, int(*v)>>>")
    project.run("check", exit_code=1)
    project.run("convert")
    assert "USE_ROCM" not in (project.root / "a.cu").read_text()


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("size.h", "#define BLOCK 512\n", [512]),
        ("b.cu", "__global__ void tile(float*);\nvoid big(float* v) { tile<<<1, 1024>>>(v); }\n", []),
    ],
)
def test_a_run_on_another_file_sees_the_bound_that_it_outdates(project, name, text, expected):
    a = f'#include "size.h"{KERNEL}{LAUNCH.replace("256", "BLOCK")}'
    project.write({"a.cu": a, "size.h": "#define BLOCK 64\n", "b.cu": ""})
    project.run("convert")
    assert hipport.plan(name).files == (name,)
    project.write({name: text})
    assert "a.cu" in project.run("check", name, exit_code=1).output
    project.run("convert", name)
    assert bounds(project) == expected
    project.run("check")


def test_a_guard_in_a_header_does_not_hide_its_constant(project):
    header = (
        "#pragma once\n#define BLOCK 64\n__device__ int all(int v) { return __any_sync(~0u, v < BLOCK); }\n"
    )
    project.write({"a.cuh": header, "a.cu": f'#include "a.cuh"{KERNEL}{LAUNCH.replace("256", "BLOCK")}'})
    project.run("convert")
    assert bounds(project) == [64]
    assert hipport.plan().changes == ()
