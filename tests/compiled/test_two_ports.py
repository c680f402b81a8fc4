"""Two ported libraries in one translation unit."""

import pytest
from compilers import in_rocm, run
from earlier_ports import files_of

import hipport

FIRST = "__device__ inline float across(float v, unsigned mask) {\n  return __shfl_xor_sync(mask, v, 1);\n}\n"
SECOND = """\
inline void wait() { cudaEventSynchronize(nullptr); }
__device__ inline int votes() {
  static_assert(warpSize == 32, "");
  __syncwarp();
  return __reduce_add_sync(~0u, warpSize) + __shfl_up_sync(~0u, 1, 1) + __match_any_sync(~0u, 1);
}
"""
USER = """\
#include "a/guarded.cuh"
#include "b/b.cuh"
__global__ void k(float* p) { *p = across(*p, ~0u) + votes(); }
"""


@pytest.mark.parametrize("first", ["this release", "0.1-make-guards"])
def test_both_headers_serve(project, first):
    files = {"guarded.cuh": FIRST} if first == "this release" else files_of(first, "after")
    project.write({f"a/{name}": content for name, content in files.items()})
    project.write({"a/hipport.toml": "", "b/hipport.toml": "style = 'header'", "b/b.cuh": SECOND})
    for library in "ab" if first == "this release" else "b":
        project.run("convert", library)
    project.write({"user.hip": USER})
    flags = [*hipport.flags("a"), *hipport.flags("b")]
    run(project.root, "hipcc", *flags, "-Werror", "--offload-arch=gfx90a", "-c", "user.hip")


def test_stand_ins_lead_on_to_the_other_port(project):
    includes = "#include <cuda_runtime.h>\n#include <cufft.h>\n"
    project.write(
        {
            "a/hipport.toml": "",
            "a/a.h": includes + "inline void release(void* p) { cudaFree(p); }\n",
            "b/hipport.toml": "",
            "b/b.h": includes + "inline int grab(void** p) { return cudaMalloc(p, CUFFT_VER_MAJOR); }\n",
            "user.cpp": '#include "a/a.h"\n#include "b/b.h"\n',
        }
    )
    for library in "ab":
        project.run("convert", library)
    flags = [*hipport.flags("a", host=True), *hipport.flags("b", host=True)]
    run(project.root, *in_rocm("g++"), *flags, "-Wall", "-Werror", "-c", "user.cpp")


def test_a_pruned_namespace_hides_nothing_of_an_older_header(project):
    project.write({f"a/{name}": content for name, content in files_of("0.1-make-guards", "after").items()})
    older = project.read("a/hip_compat/cuda_to_hip.h")
    project.write(
        {
            "a/hip_compat/cuda_to_hip.h": older
            + "namespace hipport { namespace rounded { __device__ float fadd_ru(float, float); } }\n",
            "b/hipport.toml": "",
            "b/b.cuh": "__device__ inline float product(float v) { return __fmul_rz(v, v); }\n",
            "user.hip": '#include "b/b.cuh"\n'
            "__device__ float f(float v) { return hipport::rounded::fadd_ru(product(v), v); }\n",
        }
    )
    project.run("convert", "b")
    flags = [*hipport.flags("a"), *hipport.flags("b"), "--offload-arch=gfx90a", "--cuda-device-only"]
    run(project.root, "hipcc", *flags, "-fsyntax-only", "user.hip")
