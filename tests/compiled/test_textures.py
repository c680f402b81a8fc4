"""The port's textures and surfaces, against what an NVIDIA GPU gave."""

import shutil

from compilers import EVERY_GPU, in_rocm, run, simulate, write_batch
from support import FIXTURES

import hipport

TEXTURES = FIXTURES / "textures"
MOST_256THS_OFF = 2


def ported(project, *names):
    for name in names:
        shutil.copy(TEXTURES / name, project.root)
    shutil.copy(FIXTURES / "programs" / "check.cuh", project.root)
    project.run("convert")


def disagreeing(lines, recorded):
    """A line with `=` has a digest, which must be equal. One with `~` has values, which must be near."""

    def agrees(line, wanted):
        (name, sign, values), (wanted_name, _, wanted_values) = line.partition("~"), wanted.partition("~")
        pairs = zip(values.split(), wanted_values.split(), strict=True) if sign else ()
        return name == wanted_name and all(abs(int(a) - int(b)) <= MOST_256THS_OFF for a, b in pairs)

    return [line for line, wanted in zip(lines, recorded, strict=True) if not agrees(line, wanted)]


def test_every_kind_and_format_agrees_with_the_recording(project):
    ported(project, "sweep.cu")
    result = simulate("sweep.cu", arch="gfx942", hipcc="hipcc72")
    assert result.returncode == 0, result.stdout[-200:] + result.stderr
    recorded = (TEXTURES / "recorded.txt").read_text().splitlines()
    assert disagreeing(result.stdout.splitlines(), recorded) == []


def test_the_comparison_can_fail():
    recorded = ["tex2D float = 01", "tex2DGrad ~ 5 9", "tex3DGrad ~ 5 9"]
    lines = ["tex2D float = 02", "tex2DGrad ~ 7 7", "tex3DGrad ~ 5 12"]
    assert disagreeing(lines, recorded) == [lines[0], lines[2]]


def test_calls_and_references_pass_and_compile_for_every_gpu(project):
    ported(project, "calls.cu", "references.cu", "host.c", "host.h")
    # One program, since a compile takes seconds.
    batch = write_batch(
        project.root, ["references.cu"], then='#define main calls\n#include "calls.cu"\n#undef main'
    )
    project.write({batch: project.read(batch) + "int main() { return calls() | part0::main(); }\n"})
    result = simulate(batch, "host.c", arch="gfx1100")
    assert result.stdout == "PASS\nPASS\n", result.stderr
    run(project.root, "hipcc72", *hipport.flags(), *EVERY_GPU[:2], "-c", batch)
    strict = ["-Wall", "-Wextra", "-Werror", "-fsyntax-only", "host.c"]
    run(project.root, *in_rocm("gcc", "hipcc72"), *hipport.flags(host=True), "-std=c99", *strict)
    run(project.root, *in_rocm("g++"), *hipport.flags(host=True), "-std=c++11", *strict)


OUT_OF_RANGE = """
    __global__ void peek(cudaSurfaceObject_t row) { surf1Dwrite(1, row, 16); }
    int main() {
      const cudaChannelFormatDesc ints = cudaCreateChannelDesc<int>();
      cudaResourceDesc resource = {};
      cudaSurfaceObject_t row;
      if (cudaMallocArray(&resource.res.array.array, &ints, 4)) return 1;
      if (cudaCreateSurfaceObject(&row, &resource)) return 1;
      peek<<<1, 1>>>(row);
      return cudaDeviceSynchronize();
    }
"""


def test_a_surface_traps_out_of_range_on_a_gpu_without_texture_hardware(project):
    project.write({"a.cu": OUT_OF_RANGE, "hipport.toml": "disable = ['software-textures']"})
    project.run("convert")
    assert simulate("a.cu", arch="gfx942").returncode == 134
