"""The fixes for locks and warp-synchronous code. test_programs.py runs the programs with them."""

import re
import shutil

import pytest
from compilers import HIP_COMPILERS, run, simulate
from support import FIXTURES

import hipport

PLAIN_TAIL = """
#include <cstdio>
__global__ void total(int* out) {
  __shared__ int cells[64];
  const int t = threadIdx.x;
  cells[t] = 1;
  __syncthreads();
  if (t < 32) {
    cells[t] += cells[t + 32];
    cells[t] += cells[t + 16];
    cells[t] += cells[t + 8];
    cells[t] += cells[t + 4];
    cells[t] += cells[t + 2];
    cells[t] += cells[t + 1];
  }
  if (t == 0) *out = cells[0];
}
int main() {
  int *out, sum = 0;
  cudaMalloc(&out, sizeof sum);
  total<<<1, 64>>>(out);
  cudaMemcpy(&sum, out, sizeof sum, cudaMemcpyDeviceToHost);
  printf("%d", sum);
}
"""


def copy_locks(project):
    for name in ("spin_locks.cu", "check.cuh"):
        shutil.copy(FIXTURES / "programs" / name, project.root)


def test_a_lock_hangs_without_its_fix(project):
    copy_locks(project)
    project.edit("spin_locks.cu", "#include", "// hipport: ignore-file[lane-spinlock] no fix\n#include")
    project.run("convert")
    assert "deadlock" in simulate("spin_locks.cu").stderr


@pytest.mark.parametrize("comment", ["", "// hipport: ignore-file[warp-synchronous] no fix"])
def test_a_tail_adds_up_only_with_its_fix(project, comment):
    project.write({"tail.cu": comment + PLAIN_TAIL})
    project.run("convert")
    assert (simulate("tail.cu").stdout == "64") == (not comment)


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
def test_clang_leaves_each_release_inside_the_loop_that_lanes_wait_in(project, hipcc):
    """The simulator stops at optimised IR, and this looks at what the back end makes of that."""
    copy_locks(project)
    project.run("convert")
    options = ["-O3", "--offload-arch=gfx942", "--cuda-device-only", "-S", "-o", "-"]
    assembly = run(project.root, hipcc, *hipport.flags(), *options, "spin_locks.cu").stdout
    blocks = re.split(r"(?m)^(?=\.LBB|; %bb\.)", assembly)
    with_release = [each for each in blocks if "global_atomic_swap" in each]
    assert len(with_release) > 5
    assert all("Loop" in each for each in with_release)
