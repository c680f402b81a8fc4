"""The fixtures' own builds and tests run under `hipport simulate`."""

import ctypes.util
import importlib.util
import os
import re
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

import pytest
import yaml
from compilers import missing, require, run_built
from support import FIXTURES, REPOSITORY, Project

from hipport.pipeline.simulation import open_program
from hipport.toolchain.commands import CompilerOptions


@pytest.fixture
def converted(tmp_path, tmp_path_factory, monkeypatch):
    # The tests share the compiled runtime and the copy of the system's headers.
    shared = tmp_path_factory.getbasetemp() / "simulate"
    shared.mkdir(exist_ok=True)
    monkeypatch.setenv("TMPDIR", str(shared))
    monkeypatch.setenv("XDG_CACHE_HOME", str(shared))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")

    def copy(name):
        project = Project(shutil.copytree(FIXTURES / "simulate" / name, tmp_path / "my project"))
        (project.root / ".git").mkdir()
        project.run("convert", project.root)
        return project

    return copy


def said_by(project, command, exit_code=0, **variables):
    result = subprocess.run(
        command,
        cwd=project.root,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert result.returncode == exit_code, result.stdout[-4000:]
    return result.stdout


def simulate(project, script, *options, exit_code=0):
    hipport = [sys.executable, "-m", "hipport", "simulate", "--hipcc", require("hipcc")]
    return said_by(project, [*hipport, *options, "--", "sh", "-c", script], exit_code)


def require_library(name):
    if not ctypes.util.find_library(name):
        missing(f"lib{name}")


def test_make_with_a_shared_library_and_blas(converted):
    require_library("openblas")
    project = converted("make")
    # What a real build has left, and make would take as up to date.
    project.write({"norms.o": b"\x7fELF .nv_fatbin", "libnorms.so": b"\x7fELF .hip_fatbin"})
    before = project.snapshot()

    action = yaml.safe_load((REPOSITORY / "action.yml").read_text())
    step, options = action["runs"]["steps"][-1], action["inputs"]["simulate-args"]["default"]
    inputs = {"COMMAND": "make check", "ARGS": options, "HIPCC": require("hipcc")}
    inputs |= {"PYTHON": sys.executable, "INSTALLED_IN": str(REPOSITORY / "src")}
    said = said_by(project, ["bash", "-eo", "pipefail", "-c", step["run"]], **inputs)
    assert said.count("PASS") == 2
    for gpu in ("gfx90a (64 lanes)", "gfx1100 (32 lanes)"):
        assert f"{gpu}: 1 kernel ran in 1 launch, beside 1 library call, with 0 errors and 0 warnings" in said
    assert project.snapshot() == before

    assert "They ran the same kernels, and printed the same but for timings" in said

    script = "make -q test && ! HIPPORT_BLAS=none ./test"
    said = simulate(project, script, "--check", exit_code=1)
    assert "error missing-library to model hipblas" in said
    assert "THE COMMAND PASSED, BUT" in said

    script = "./test && echo took $$ ms on $HIPPORT_ARCH"
    said = simulate(project, f"{script} && expr length $HIPPORT_ARCH", "--compare")
    assert " PASS\n (ignored)\n-6\n+7\n" in said

    project.edit("norms.cu", "staged[threadIdx.x] =", "staged[threadIdx.x + 1] =")
    project.edit(
        "norms.cu",
        "step /= 2) sum += __shfl_down_sync(0xffffffff,",
        "step /= 4) sum += __shfl_down_sync(~0u,",
    )
    said = simulate(project, "make check >/dev/null 2>&1", exit_code=2)
    assert "\nnorms.cu:8:27: error bad-address write of 4 bytes at offset 128" in said
    assert "the ROCm branch is older than its CUDA branch" in said


def test_the_math_libraries_under_run(converted):
    for name in ("openblas", "fftw3", "cxsparse"):
        require_library(name)
    project = converted("libraries")
    with chdir(project.root):
        program = open_program(["main.cpp"], CompilerOptions(require("hipcc"))).built_for("gfx90a")
    result = run_built(program)
    assert result.stdout == "PASS\n", result.stderr
    assert "warning library-failed hipblasSgemm returns the status 3: it needs lda >=" in result.stderr
    assert run_built(program, "device").stdout == "104 units, 64 GiB, 4096 bits, textures fit\n"
    for fault, code, message in [
        ("overrun", 139, "hipblasSscal needs 12 bytes of device memory for x, which has fewer"),
        ("index", 139, "hipsparseSpMV finds 3 at position 5 of the indices, which is out of range"),
        ("packed", 125, "does not model hipblasSspmv"),
    ]:
        result = run_built(program, fault)
        assert (result.returncode, message in result.stderr) == (code, True), result.stderr


def test_cmake_with_relocatable_code_and_openmp(converted):
    require_library("omp")
    project = converted("cmake")
    build = f"{require('cmake')} -B build && cmake --build build && ctest --test-dir build"
    said = simulate(project, build, "--results", "run.json")
    assert (
        "simulator: passed"
        in project.run("describe", project.root, "--simulate", project.root / "run.json").stdout
    )
    assert "100% tests passed" in said
    assert "ABI info - failed" not in said
    assert "1 kernel ran in 3 launches, with 0 errors" in said

    project.edit("weights.cu", "thread % 4", "thread % 3")
    simulate(project, "ctest --test-dir build", "--results", "run.json")
    described = project.run("describe", project.root, "--simulate", project.root / "run.json").stdout
    assert "simulator: inconclusive" in described
    assert "Nothing was built after the last edit" in described
    said = simulate(project, "cmake --build build && ctest --test-dir build", exit_code=8)
    assert "tally.cu" not in said


def test_a_python_module_stays_out_of_the_users_environment(converted):
    if not importlib.util.find_spec("setuptools"):
        missing("setuptools")
    project = converted("python")
    install = "pip install --no-build-isolation --no-index ."
    said = simulate(project, f"{install} && pytest")
    assert "3 passed" in said
    assert "2 kernels ran in 3 launches" in said
    importlib.invalidate_caches()
    assert not importlib.util.find_spec("ballots")

    project.edit("ballots.cu", "masks[threadIdx.x / 32]", "masks[threadIdx.x / 16]")
    said = simulate(project, f"{install} && pytest -k own_mask", exit_code=139)
    assert re.search(r"\nballots.cu:\d+:\d+: error bad-address write of 4 bytes", said)


def test_in_place_no_link_or_run_takes_the_other_kind(converted):
    project = converted("python")
    project.write({"a.cu": "int main() {}", "b.c": "", "real.o": b"\x7fELF __CLANG_OFFLOAD_BUNDLE__hipv4"})
    script = "cc -MD -c b.c && grep b.c b.d && nvcc -c a.cu && nvcc a.o -o a && ./a && nvcc a.o real.o"
    said = simulate(project, script, "--in-place", exit_code=1)
    assert "real.o was compiled for a real GPU" in said
    assert "NO KERNEL RAN" in said
    assert "__hipport_simulate_built_this_for_gfx90a" in said_by(project, ["c++", "a.o"], exit_code=1)
    said = said_by(project, ["./a"], exit_code=125, HIPPORT_SIMULATE_ARCH="gfx1100")
    assert "built for a simulated gfx90a, not gfx1100" in said
