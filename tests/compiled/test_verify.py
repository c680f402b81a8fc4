"""`hipport verify`, with the real compilers."""

import json
import shutil
import subprocess

from compilers import require
from support import FIXTURES

SUM = """
    #include <cassert>
    #include "lanes.cuh"
    namespace { __device__ int start = 1; }
    namespace {
    __global__ void mirror(int* v) {
      __shared__ int tile[32];
      tile[threadIdx.x] = *v;
      __syncwarp();
      *v = tile[31 - threadIdx.x];
    }
    }
    static __global__ void sum(int* v) {
      *v = start + neighbour(*v);
      *v += __shfl_down_sync(~0u, *v, 1);
      assert(*v);
    }
    void launch(int* v) { sum<<<1, 32>>>(v); mirror<<<1, 1>>>(v); }
    """
LANES = """
    inline __device__ int neighbour(int v) {
      return __shfl_xor_sync(~0u, v, 1);
    }
    """


def verify(project, *arguments, exit_code=0):
    """Returns the findings' places and rules, and the summary."""
    require("hipcc")
    result = project.run("verify", "--output-format=concise", *arguments, exit_code=exit_code)
    found = [line.split(" ", 3) for line in result.stdout.splitlines()]
    return [(place.rsplit(":", 2)[0], rule) for place, _, rule, _ in found], result.output


def commit(project):
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "CUDA"]):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *identity, *command], cwd=project.root, check=True)


def line_of(project, name, text):
    return f"{name}:{project.read(name).rpartition(text)[0].count(chr(10)) + 1}"


def test_the_sample_project_passes_and_the_cache_follows_its_headers(project):
    require("nvcc")
    shutil.copytree(FIXTURES / "softmax", project.root, dirs_exist_ok=True)
    project.run("convert")
    found, said = verify(project)
    assert found == []
    assert "1 of 1 GPU file compiled for gfx90a, gfx942 and gfx1100" in said
    assert "1 of 1 file gave the same PTX" in said
    assert "from the cache" in verify(project)[1]
    assert "Unsupported gpu" in verify(project, "--cuda-arch=sm_1", exit_code=2)[1]
    project.write({"include/warp.cuh": project.read("include/warp.cuh") + "int broken = absent;\n"})
    found, _ = verify(project, "include/warp.cuh", "--no-nvcc", exit_code=1)
    assert found == [(line_of(project, "include/warp.cuh", "absent"), "does-not-compile")]


def test_a_change_to_the_nvidia_side_fails_against_a_base(project):
    require("nvcc")
    project.write({"src/sum.cu": SUM, "include/lanes.cuh": LANES})
    commit(project)
    project.run("convert")
    assert verify(project, "--base=HEAD", "--arch=gfx90a")[0] == []

    project.edit("include/lanes.cuh", "__shfl_xor_sync(~0u, v, 1)", "__shfl_xor_sync(~0u, v, 2)")
    found, said = verify(project, "--base=HEAD", "--arch=gfx90a", exit_code=1)
    assert found == [
        (line_of(project, "include/lanes.cuh", "// hipport"), "guard-outdated"),
        (line_of(project, "include/lanes.cuh", "v, 2"), "ptx-changed"),
    ]
    assert "other code for `sum` than from HEAD" in said

    project.edit("include/lanes.cuh", "v, 2", "v, 1")
    project.edit("src/sum.cu", "<<<1, 32>>>", "<<<2, 32>>>")
    found, _ = verify(project, "--base=HEAD", "--arch=gfx90a")
    assert found == [(line_of(project, "src/sum.cu", "<<<2"), "cuda-source-changed")]


def test_the_earlier_source_is_read_however_a_header_is_reached(project):
    require("nvcc")
    includes = f'#include <linked.h>\n#include "{project.root.name}/src/b.h"\n'
    project.write(
        {
            "a.cu": includes + "__global__ void first(int* v) { *v = kA; }\n"
            "__global__ void second(int* v) { *v = kB; }\n",
            "b.cu": f'#include "{project.root}/src/b.h"\n__global__ void third(int* v) {{ *v = kB; }}\n',
            "src/a.h": "constexpr int kA = 1;\n",
            "src/b.h": "constexpr int kB = 1;\n",
            "include/readme": "",
        }
    )
    (project.root / "include/linked.h").symlink_to("../src/a.h")
    commit(project)
    project.run("convert")
    for header in ("src/a.h", "src/b.h"):
        project.edit(header, "1", "2")
    found, said = verify(project, "--base=HEAD", "--arch=gfx90a", "-I..", "-Iinclude", exit_code=1)
    assert found == [("b.cu:1", "ptx-not-compared"), ("src/a.h:1", "ptx-changed")]
    assert "other code for `first`, `second` than" in said


def test_device_code_that_no_compile_reads_is_named(project):
    kernel = "__global__ void broken() { nonsense; }\n"
    project.write(
        {
            "main.cpp": """
                #include "part.cu"
                #ifdef OPTION
                #include "optional.cu"
                #endif
                #ifndef USE_ROCM
                #include "nvidia.cuh"
                #endif
                """,
            "part.cu": "__global__ void fill(int* v) { *v = 1; }\n",
            "host.cpp": "int host;\n",
            **dict.fromkeys(["optional.cu", "lone.cuh", "nvidia.cuh", "third_party/theirs.cu"], kernel),
        }
    )
    project.run("convert")
    options = ("--no-nvcc", "--arch=gfx90a", "--flag=--offload-host-only")
    found, said = verify(project, *options)
    assert found == [("lone.cuh:1", "not-compiled"), ("optional.cu:1", "not-compiled")]
    assert "1 of 1 GPU file compiled for gfx90a with HIP 6.4: 1 kernel" in said
    assert "bundled, excluded or linked: 1 GPU file" in said
    said = verify(project, "main.cpp", "lone.cuh", "host.cpp", *options, exit_code=1)[1]
    assert "lone.cuh:1:1: error not-compiled" in said
    assert "1 of 1 host file compiled" in said


def test_errors_are_grouped_and_put_under_their_rules(project):
    project.write(
        {
            "fence.cuh": '__device__ inline void fence() { asm volatile("pmevent 1;"); }\n',
            "a.cu": '#include "fence.cuh"\n__global__ void a() { fence(); }\n',
            "b.cu": '#include "fence.cuh"\n__global__ void b() { fence(); }\n',
            "c.cu": "#include <some_library/api.h>\n",
            "tensor.cu": "nonsense\n",
            "hipport.toml": "cuda-only = ['tensor.cu']",
        }
    )
    project.run("convert", exit_code=1)
    found, said = verify(project, "--no-nvcc", "--arch=gfx90a", exit_code=1)
    assert found == [("c.cu:1", "missing-dependency"), ("fence.cuh:1", "inline-ptx")]
    assert "(stops 2 files)" in said
    assert "0 of 3 GPU files compiled" in said
    assert "for want of a dependency: 1 file.\n     1  some_library/api.h" in said


def test_a_kernel_that_loses_its_code_fails(project):
    require("nvcc")
    text = """
        __device__ void step(float* v) {
        #ifndef __HIP__
          *v += 1;
        #endif
        }
        __global__ void through_a_call(float* v) { step(v); }
        template <class T> __global__ void tested(T* v) {
        #if __CUDA_ARCH__ >= 750
          asm("tanh.approx.f32 %0, %0; pmevent 1;" : "+f"(*v));
        #endif
        }
        template __global__ void tested(float*);
        __global__ void idle_everywhere(float* v) { __shared__ float s[2]; s[0] = *v; }
        __global__ void blank() {}
        __global__ void small(int* v) { *v = 0; }
        """
    project.write({"a.cu": text})
    project.run("convert", exit_code=1)
    assert verify(project, exit_code=1)[0] == [("a.cu:6", "kernel-empty"), ("a.cu:7", "kernel-empty")]
    project.write({"hipport.toml": "ignore = ['kernel-empty']"})
    assert verify(project)[0] == []
    project.write({"hipport.toml": "select = ['hazards']"})
    assert verify(project, "--no-nvcc", exit_code=1)[0] == [
        ("a.cu:6", "kernel-does-nothing"),
        ("a.cu:7", "kernel-empty"),
        ("a.cu:13", "kernel-does-nothing"),
    ]


def test_what_only_one_of_the_builds_has_is_named(project):
    require("nvcc")
    text = """
        #ifndef __HIP__
        __device__ int step(int n) { return n + 1; }
        __global__ void absent(int* v) { *v = 1; }
        #else
        __device__ int step(int n);
        #endif
        __global__ void next(int* v) { *v = step(*v); }
        """
    project.write({"a.cu": text})
    commit(project)
    project.run("convert")
    found = {rule for _, rule in verify(project, "--arch=gfx90a")[0]}
    assert found == {"device-symbol-undefined", "kernel-missing"}
    project.edit("a.cu", "n + 1", "n + undeclared")
    assert ("a.cu:2", "cuda-build-broken") in verify(project, "--base=HEAD", "--arch=gfx90a", exit_code=1)[0]


def test_flags_come_from_the_compile_database(project):
    require("nvcc")
    project.write(
        {
            "a.cpp": """
                #include <cuda_runtime.h>
                #include <generated.h>
                __device__ int elsewhere();
                __global__ void fill(int* v) { *v = SIZE + GENERATED + elsewhere(); }
                static_assert(__cplusplus >= 202002L);
                """,
            "build/my includes/generated.h": "#define GENERATED 1\n",
            "build/includes.rsp": '-I"my includes"',
            "build/CMakeCache.txt": "",
        }
    )
    command = (
        "nvcc -forward-unknown-to-host-compiler -DSIZE=4 --options-file includes.rsp -std=c++20 "
        '"--generate-code=arch=compute_80,code=[sm_80]" -Xcompiler=-fPIC --expt-relaxed-constexpr '
        "-MD -MT a.o -MF a.o.d -x cu -rdc=true -c ../a.cpp -o a.o"
    )
    entry = {"directory": str(project.root / "build"), "file": "../a.cpp", "command": command}
    project.write({"build/compile_commands.json": json.dumps([entry])})
    project.run("convert")
    before = project.snapshot()
    found, said = verify(project, "--arch=gfx90a")
    assert found == []
    assert "1 of 1 file gave the same PTX" in said
    assert project.snapshot() == before

    other_way = entry | {"command": command.replace("-DSIZE=4", "-DSIZE=absent")}
    project.write({"build/compile_commands.json": json.dumps([entry, other_way])})
    found, said = verify(project, "--no-nvcc", "--arch=gfx90a", exit_code=1)
    assert found == [("a.cpp:4", "does-not-compile")]
    assert "0 of 1 GPU file compiled" in said
