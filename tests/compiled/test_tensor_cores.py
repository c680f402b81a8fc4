"""The programs in fixtures/tensor, which pass as CUDA on an NVIDIA GPU."""

import re
import shutil

import pytest
from compilers import require, run, run_built, simulate, write_batch
from support import FIXTURES

import hipport
from hipport.pipeline.simulation import open_program
from hipport.toolchain.commands import CompilerOptions

PROGRAMS = ["wmma.cu", "mma.cu", "moves.cu", "gemm.cu", "barriers.cu"]
PORTABLE = 'enable = ["portable-tensor-cores"]'
TOLERANCES = {"f16": 2**-10, "f32": 2**-20, "f64": 0}
"""By the type of the result, as a share of the sum of the terms' sizes."""
LANE_MOVE = r"permute|permlane|swizzle|_dpp|readlane"


def port(project, names, settings=""):
    shutil.copytree(
        FIXTURES / "tensor", project.root / "tensor", ignore=lambda *_: set(PROGRAMS) - set(names)
    )
    project.write(
        {"programs/check.cuh": (FIXTURES / "programs/check.cuh").read_bytes(), "hipport.toml": settings}
    )
    calls = "".join(f"part{number}::main(argc, argv);" for number in range(len(names)))
    batch = write_batch(project.root / "tensor", names, then=f"int main(int argc, char** argv) {{ {calls} }}")
    assert "Nothing needs a person" in project.run("convert").stdout
    return f"tensor/{batch}"


def results(text):
    rows = (line.split() for line in text.splitlines() if not line.startswith(("#", "PASS")))
    return {tuple(place): (float(size), float(result)) for *place, size, result in rows}


@pytest.mark.parametrize(
    ("arch", "hipcc", "settings"),
    [
        ("gfx90a", "hipcc", ""),
        ("gfx1100", "hipcc", ""),
        ("gfx1201", "hipcc72", ""),
        ("gfx942", "hipcc72", PORTABLE),
    ],
)
def test_programs_pass_and_agree_with_nvidia_on_random_inputs(project, arch, hipcc, settings):
    batch = port(project, PROGRAMS, settings)
    built = open_program([batch], CompilerOptions(require(hipcc), ())).built_for(arch)
    exact = run_built(built)
    assert (exact.stdout, exact.stderr) == ("PASS\n" * len(PROGRAMS), "")

    got = results(run_built(built, "1").stdout)
    recorded = results((FIXTURES / "tensor/recorded.txt").read_text())
    assert len(recorded) > 400
    for place, (size, result) in recorded.items():
        assert abs(got[place][1] - result) <= size * TOLERANCES[place[0].split(".")[1]], place


@pytest.mark.parametrize(
    ("arch", "hipcc", "settings", "matrix_instructions", "lane_moves"),
    [
        ("gfx90a", "hipcc", "", 32, 0),
        ("gfx942", "hipcc72", "", 32, 0),
        ("gfx1100", "hipcc", "", 2, 16),
        ("gfx1201", "hipcc72", "", 2, 16),
        ("gfx942", "hipcc", PORTABLE, 0, 80),
    ],
)
def test_the_instructions_of_a_gemm(project, arch, hipcc, settings, matrix_instructions, lane_moves):
    port(project, ["gemm.cu"], settings)
    flags = [*hipport.flags(), f"--offload-arch={arch}", "-O3", "--cuda-device-only", "-S"]
    assembly = run(project.root, hipcc, *flags, "tensor/gemm.cu", "-o", "-").stdout
    kernel = re.search(r"(?ms)^_Z4gemm\w+:.*?^\.Lfunc_end", assembly)[0]
    assert len(re.findall(r"\tv_(?:mfma|wmma)", kernel)) == matrix_instructions
    assert len(re.findall(rf"\t\w+(?:{LANE_MOVE})", kernel)) == lane_moves


def test_the_simulator_refuses_mfma_in_half_a_wavefront(project):
    project.write({
        "half.hip": """
            #include <hip/hip_runtime.h>
            typedef _Float16 Halves __attribute__((ext_vector_type(4)));
            typedef float Floats __attribute__((ext_vector_type(4)));
            __device__ Halves factors[32];
            __device__ Floats sums[32];
            __global__ void multiply() {
              const int n = threadIdx.x;
              sums[n] = __builtin_amdgcn_mfma_f32_4x4x4f16(factors[n], factors[n], sums[n], 0, 0, 0);
            }
            int main() { multiply<<<1, 32>>>(); }
            """
    })  # fmt: skip
    project.run("convert")
    result = simulate("half.hip")
    assert result.returncode == 125
    assert "inactive lanes" in result.stderr


def test_a_project_gets_only_the_helpers_that_it_uses(project):
    project.write(
        {"plain.cu": "#include <mma.h>\n__device__ int first(int v) { return __shfl_sync(~0u, v, 0); }"}
    )
    project.run("convert")
    assert "namespace tensor" not in project.header + project.read("hip_compat/mma.h")


def test_the_portable_setting_settles_the_warning_about_sizes(project):
    project.write(
        {"a.cu": "#include <mma.h>\nusing FragA = Tile<matrix_a>;\nint size() { return sizeof(FragA); }"}
    )
    project.run("convert")
    assert project.findings() == [("a.cu", 3, "fragment-size")]
    project.write({"hipport.toml": PORTABLE})
    project.run("convert")
    assert project.findings() == []
