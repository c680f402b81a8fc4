"""Two ported libraries in one translation unit."""

import pytest
from compilers import run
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
