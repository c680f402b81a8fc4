"""The GPU's own instructions for shuffles, packed arithmetic and atomics are used, and change no value."""

import re
import shutil

import pytest
from compilers import ARCHITECTURES, run, simulate
from support import FIXTURES

import hipport

GPUS = ["gfx90a", "gfx950", "gfx1030", "gfx1100", "gfx1201"]
CONSTANT_OPERANDS = """
    #include <cooperative_groups.h>
    #include <cooperative_groups/reduce.h>
    #include <cooperative_groups/scan.h>
    namespace cg = cooperative_groups;
    __global__ void mix(int* out, const int* in) {
      int v = in[threadIdx.x];
      for (int gap = warpSize / 2; gap > 0; gap /= 2) v += __shfl_xor_sync(~0u, v, gap);
      for (int gap = warpSize / 2; gap > 0; gap /= 2) v += __shfl_down_sync(~0u, v, gap);
      const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
      v = cg::reduce(tile, cg::inclusive_scan(tile, v), cg::greater<int>()) + __shfl_sync(~0u, v, 0);
      out[threadIdx.x] = __dp4a(v, in[1], in[2]) + __vsadu4(v, in[3]) + __vaddss2(v, in[4]);
    }
    """
DISCARDED_AND_KEPT = """
    __global__ void half_a_warp(int* out) {
      int v = threadIdx.x;
      if (v >= 16) return;
      for (int gap = 1; gap < 32; gap *= 2) v += __shfl_up_sync(0xffff, v, gap);
      if (threadIdx.x < 8) v += __shfl_xor_sync(0xff, v, 4);
      if (threadIdx.x < 8) v += __shfl_xor_sync(0xff, v, 8);  // Only this one reads an absent lane.
      out[threadIdx.x] = v;
    }
    __global__ void one_warp(int* out) { out[threadIdx.x] = __shfl_down_sync(~0u, threadIdx.x, 1); }
    int main() {
      int* out;
      cudaMalloc(&out, 32 * sizeof(int));
      half_a_warp<<<1, 32>>>(out);
      one_warp<<<1, 32>>>(out);
      return cudaDeviceSynchronize();
    }
    """
SUMS = """
    #include <cuda_fp16.h>
    __global__ void add(float* one, double* two, __half2* pair) {
      atomicAdd(one, 1.0f), atomicAdd(two, 1.0), atomicAdd(pair, __floats2half2_rn(1, 2));
    }
    """
SUMS_IN_PINNED = """
    int main() {
      struct Sums { float one; double two; __half2 pair; }* sums;
      cudaMallocHost(&sums, sizeof *sums);
      memset(sums, 0, sizeof *sums);
      add<<<1, 96>>>(&sums->one, &sums->two, &sums->pair);
      return cudaDeviceSynchronize() || sums->one != 96 || sums->two != 96 || float(sums->pair.y) != 192;
    }
    """
REGISTER_TILE = """
    template <int N>
    __global__ void multiply(float* out, const float* in,
                             int steps) {
      float sum[N * N] = {};
      for (int k = 0; k < steps; ++k) {
        const float* at = in + (k * 256 + threadIdx.x) * 2 * N;
    #pragma unroll
        for (int i = 0; i < N * N; ++i) sum[i] += at[i / N] * at[N + i % N];
      }
    #pragma unroll
      for (int i = 0; i < N * N; ++i) out[threadIdx.x * N * N + i] = sum[i];
    }
    void run(float* out, const float* in) { multiply<12><<<1, 256>>>(out, in, 9); }
    """
PINNED = "int main() { void* sum; return cudaMallocHost(&sum, 8); }"


def assembly(project, file, arch, *flags, hipcc="hipcc"):
    arguments = (f"--offload-arch={arch}", "--cuda-device-only", "-O3", "-S", file, "-o", "-")
    return run(project.root, hipcc, *hipport.flags(), *flags, *arguments).stdout


@pytest.mark.parametrize("arch", GPUS)
def test_constant_operands_need_no_general_shuffle(project, arch):
    project.write({"mix.cu": CONSTANT_OPERANDS})
    project.run("convert")
    code = assembly(project, "mix.cu", arch, "-std=c++11")
    assert "ds_bpermute" not in code
    assert all(name in code for name in ("_dpp", "v_dot4", "v_sad_u8", "v_pk_add_i16"))


@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_the_simulator_warns_of_the_reads_that_a_shuffle_keeps(project, arch):
    project.write({"reads.cu": DISCARDED_AND_KEPT})
    project.run("convert", "--style", "header")
    result = simulate("reads.cu", arch=arch)
    lines = (project.root / "reads.cu").read_text().splitlines()
    (warned,) = re.findall(r"reads.cu:(\d+):\d+: warning inactive-lane", result.stderr)
    assert "Only this one" in lines[int(warned) - 1]


def test_a_debug_build_gives_the_same_values(project):
    for name in ("constant_shuffles.cu", "check.cuh"):
        shutil.copy(FIXTURES / "programs" / name, project.root)
    project.run("convert")
    assert simulate("constant_shuffles.cu", flags=["-O0"]).stdout == "PASS\n"


@pytest.mark.parametrize(
    ("hipcc", "arch", "more", "settings", "instructions"),
    [
        ("hipcc72", "gfx90a", "int main() { void* sum; return cudaMalloc(&sum, 8); }", "", 3),
        ("hipcc72", "gfx90a", "", "", 0),
        ("hipcc", "gfx90a", PINNED, "", 0),
        ("hipcc", "gfx1100", PINNED, "enable = ['hardware-float-atomics']", 1),
        ("hipcc", "gfx942", PINNED, "", 3),
    ],
    ids=["program", "library", "pinned", "asked-for", "right-everywhere"],
)
def test_a_sum_is_one_instruction_only_where_the_memory_allows(
    project, hipcc, arch, more, settings, instructions
):
    project.write({"sums.cu": SUMS + more, "hipport.toml": settings})
    project.run("convert")
    code = assembly(project, "sums.cu", arch, hipcc=hipcc)
    assert len(re.findall(r"(?:global|flat)_atomic_(?:pk_)?add_f", code)) == instructions


@pytest.mark.parametrize(
    ("settings", "spills"), [("", False), ("disable = ['inferred-launch-bounds']", True)]
)
def test_a_kernel_with_a_known_launch_does_not_spill(project, settings, spills):
    project.write({"tile.cu": REGISTER_TILE, "hipport.toml": settings})
    project.run("convert")
    (scratch,) = re.findall(r"; ScratchSize: (\d+)", assembly(project, "tile.cu", "gfx90a"))
    assert (int(scratch) > 0) == spills


@pytest.mark.parametrize(("settings", "losses"), [("", 0), ("enable = ['hardware-float-atomics']", 3)])
def test_the_simulator_warns_of_a_hardware_sum_in_pinned_memory(project, settings, losses):
    project.write({"sums.cu": SUMS + SUMS_IN_PINNED, "hipport.toml": settings})
    project.run("convert")
    result = simulate("sums.cu")
    assert (result.returncode, result.stderr.count("warning lost-atomic")) == (0, losses)
