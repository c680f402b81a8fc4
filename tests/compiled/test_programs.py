"""The self-checking programs in fixtures/, which pass as CUDA on an NVIDIA GPU."""

import re
import shutil

import pytest
from compilers import ARCHITECTURES, HIP_COMPILERS, run, simulate, write_batch
from support import FIXTURES, STYLES

import hipport

PROGRAMS = sorted(file.name for file in (FIXTURES / "programs").glob("*.cu"))


def copy_programs(project):
    """Returns the one file that holds them all."""
    shutil.copytree(FIXTURES / "programs", project.root, dirs_exist_ok=True)
    calls = "".join(f'printf("{name} "), part{number}::main();' for number, name in enumerate(PROGRAMS))
    return write_batch(project.root, PROGRAMS, then=f"int main() {{ {calls} }}")


@pytest.mark.parametrize(
    ("arch", "style", "hipcc"),
    # Each pair of a width, a style and a compiler occurs once.
    [(ARCHITECTURES[a], STYLES[b], HIP_COMPILERS[a ^ b]) for a in (0, 1) for b in (0, 1)],
)
def test_programs_pass_in_the_simulator(project, arch, style, hipcc):
    batch = copy_programs(project)
    project.run("convert", "--style", style)
    result = simulate(batch, arch=arch, hipcc=hipcc)
    assert result.stdout.splitlines() == [f"{name} PASS" for name in PROGRAMS], result.stderr
    assert not re.search("shared-race|uninitialized-read", result.stderr), result.stderr


@pytest.mark.parametrize("style", STYLES)
def test_nvcc_makes_the_same_ptx_and_a_second_run_changes_nothing(project, style):
    def ptx():
        files = [batch, "softmax/src/softmax.cu"]
        outputs = (
            run(project.root, "nvcc", "-arch=sm_90", "-w", "-Isoftmax/include", "-ptx", f, "-o", "-")
            for f in files
        )
        # The names of file-local symbols hold a hash of the file.
        return [re.sub(r"_INTERNAL_\w+?_cu_[0-9a-f]{8}", "", output.stdout) for output in outputs]

    batch = copy_programs(project)
    shutil.copytree(FIXTURES / "softmax", project.root / "softmax")
    before = ptx()
    project.run("convert", "--style", style)
    assert all(".entry" in text for text in before)
    assert ptx() == before
    assert hipport.plan().changes == ()
    # The sample project's build leaves the other programs out, and every wait at a split barrier is reported.
    remaining = {finding.rule for finding in hipport.plan().findings}
    assert remaining == {"build-omits-file", "barrier-wait", "split-barrier"}


@pytest.mark.parametrize(("arch", "output"), [("gfx90a", "FAIL\n"), ("gfx1100", "PASS\n")])
def test_the_simulator_exposes_a_port_by_renaming(project, arch, output):
    for name in ("broadcast_lane0.cu", "check.cuh"):
        shutil.copy(FIXTURES / "programs" / name, project.root)
    project.write({"hipport.toml": "native-warp = ['*.cu']"})
    project.edit("broadcast_lane0.cu", "0xffffffff", "__activemask()")
    project.run("convert")
    assert simulate("broadcast_lane0.cu", arch=arch).stdout == output


def test_the_sample_project_builds_and_runs(project):
    shutil.copytree(FIXTURES / "softmax", project.root, dirs_exist_ok=True)
    project.run("convert")
    flags = [*hipport.flags(), "-Iinclude"]
    run(
        project.root,
        "hipcc",
        *flags,
        "--offload-arch=gfx90a",
        "--offload-arch=gfx1100",
        "-c",
        "src/softmax.cu",
    )
    run(project.root, "in-rocm", "g++", *hipport.flags(host=True), "-Iinclude", "-c", "src/main.cpp")
    run(project.root, "hipcc", "--offload-arch=gfx90a", "softmax.o", "main.o", "-o", "softmax")
    assert simulate("src").stdout == "PASS\n"
