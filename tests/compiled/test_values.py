"""The port of every by-value device function, against what an NVIDIA GPU returned."""

import pytest
from compilers import HIP_COMPILERS, in_rocm, run, simulate
from sweep import agrees, read_recording, recorded_rows
from sweep_program import read_results, result_parts, write_program

import hipport

RECORDED = read_recording()


def callable_by(*callers):
    return [function for function, recorded in RECORDED.items() if recorded.callers in callers]


def ported(project, functions, name):
    write_program(functions, project.root / name)
    project.run("convert")
    return name


def disagreeing(project, functions):
    results = read_results(functions, (project.root / "ported").read_bytes())
    return [str(each) for each in functions if not agrees(each, results[each], RECORDED[each])]


@pytest.mark.parametrize(("hipcc", "arch"), list(zip(HIP_COMPILERS, ["gfx1100", "gfx942"], strict=True)))
def test_device_code_agrees(project, hipcc, arch):
    program = ported(project, RECORDED, "sweep.cu")
    result = simulate(program, arch=arch, hipcc=hipcc, arguments=["inputs", "ported"])
    assert result.returncode == 0, result.stderr
    assert disagreeing(project, RECORDED) == []


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
def test_host_code_in_a_gpu_file_agrees(project, hipcc):
    functions = callable_by("host", "any")
    program = ported(project, functions, "sweep.cu")
    run(project.root, hipcc, *hipport.flags(), "--cuda-host-only", "-O1", "-DON_HOST", program, "-o", "sweep")
    run(project.root, *in_rocm("env", hipcc), "./sweep", "inputs", "ported")
    assert disagreeing(project, functions) == []


def test_a_host_compilers_code_agrees(project):
    functions = callable_by("any")
    program = ported(project, functions, "sweep.cpp")
    strict = ["-std=c++11", "-Wall", "-Wextra", "-Werror"]
    run(project.root, *in_rocm("g++", "hipcc72"), *hipport.flags(host=True), *strict, "-DON_HOST", program)
    run(project.root, *in_rocm("env", "hipcc72"), "./a.out", "inputs", "ported")
    assert disagreeing(project, functions) == []


@pytest.mark.parametrize(("steps", "is_accepted"), [(0, True), (4, True), (5, False)])
def test_an_approximation_may_be_twice_its_bound_away(steps, is_accepted):
    function = next(each for each in RECORDED if each.name == "expf")
    (part,) = result_parts(function)
    rows = recorded_rows(function, RECORDED[function])
    moved = [(bits + steps * (0 < bits < part.infinity),) for (bits,) in rows]
    assert agrees(function, moved, RECORDED[function]) is is_accepted
