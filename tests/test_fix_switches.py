"""Which fixes a port gets. tests/compiled/test_fix_effects.py shows what they do."""

import json
import os
import sys
from subprocess import run

import pytest
from support import FIXTURES

import hipport
from hipport.rules.ruleset import builtin_rules

RULES = builtin_rules()
EARLIER_PORT = FIXTURES / "fixes/earlier-port"
QUERY = (EARLIER_PORT / "query.cu").read_text()
SATURATING, KEEPS_PATHS = "-fno-strict-float-cast-overflow", "-fno-strict-return"
FOR_NEW_PORTS = {"compute-capability", "shared-memory-per-multiprocessor"}
ADD = "__global__ void add(float* sum) { atomicAdd(sum, 1.0f); }\n"
MAIN = "#include <stdio.h>\n#include <vector>\nint main() { float* sum; cudaMalloc(&sum, 4); }\n"
SUMMING = ADD + MAIN


def fixes_in_header(project):
    return {fix.id for fix in RULES.fixes if f"// [{fix.id}]" in project.header}


def reported(project):
    return [rule for _, _, rule in project.findings()]


@pytest.fixture
def earlier_port(project):
    """Its manifest was written before there were fixes."""
    manifest = (EARLIER_PORT / "manifest.json").read_bytes()
    project.write({"query.cu": QUERY, "hip_compat/manifest.json": manifest})
    project.run("convert")
    return project


def test_a_new_port_gets_every_fix_that_it_has_a_use_for(project):
    project.write({"query.cu": QUERY})
    assert "profiler-status" in project.run("convert").stdout
    assert fixes_in_header(project) == {*FOR_NEW_PORTS, "profiler-status"}
    assert {SATURATING, KEEPS_PATHS} <= set(hipport.flags())
    assert not {SATURATING, KEEPS_PATHS} & set(hipport.flags(host=True))  # g++ knows neither.
    assert reported(project) == []


def test_a_project_that_uses_none_of_the_features_gets_none_of_their_code(project):
    project.write({"a.cu": "void f(int* v) { cudaMemcpy(v, v, 4, cudaMemcpyDefault); cudaDeviceReset(); }"})
    project.run("convert")
    assert fixes_in_header(project) == set()
    assert "pthread" not in project.header


@pytest.mark.parametrize("loses_manifest", [False, True])
def test_an_earlier_port_keeps_what_it_can_observe(earlier_port, loses_manifest):
    if loses_manifest:
        (earlier_port.root / "hip_compat/manifest.json").unlink()
    earlier_port.run("convert")
    assert fixes_in_header(earlier_port) == {"profiler-status"}
    assert {SATURATING, KEEPS_PATHS} & set(hipport.flags()) == {KEEPS_PATHS}
    assert reported(earlier_port) == ["capability-dispatch"]


def test_an_earlier_port_can_opt_in(earlier_port):
    earlier_port.write({"hipport.toml": "enable = ['compute-capability', 'saturating-casts']"})
    earlier_port.run("convert")
    assert fixes_in_header(earlier_port) == {"compute-capability", "profiler-status"}
    assert SATURATING in hipport.flags()
    assert reported(earlier_port) == []


def test_a_new_port_keeps_its_fixes_when_its_manifest_is_lost(project):
    project.write({"query.cu": QUERY})
    project.run("convert")
    before = project.snapshot()
    (project.root / "hip_compat/manifest.json").unlink()
    project.run("convert")
    assert project.snapshot() == before
    assert fixes_in_header(project) >= FOR_NEW_PORTS
    assert SATURATING in hipport.flags()


@pytest.mark.parametrize(
    ("other_files", "is_on"),
    [
        ({}, True),
        ({"CMakeLists.txt": "add_executable(a a.cu)"}, True),
        ({"CMakeLists.txt": "add_library(sums a.cu)"}, False),
        ({"Makefile": "libsums.so: a.cu\n\tnvcc -shared a.cu"}, False),
        ({"module.cpp": "PYBIND11_MODULE(sums, m) {}"}, False),
        ({"third_party/pool.h": "inline int grow(void** p) { return hipMallocManaged(p, 8); }"}, False),
        ({"pool.hip": "int grow(void** p) { return hipHostMalloc(p, 8); }"}, False),
        ({"b.cu": "void share() { cuMemSetAccess(at, size, &to, 1); }"}, False),
        ({"b.cu": "#include <matx.h>\n"}, False),
        ({"a.cu": ADD + "int main() { add<<<1, 1>>>(new float); }"}, False),
        ({"a.cu": "", "include/add.cuh": ADD, "examples/first.cu": MAIN}, False),
    ],
)
def test_only_a_program_with_device_memory_alone_gets_hardware_atomics(project, other_files, is_on):
    project.write({"a.cu": SUMMING, **other_files})
    project.run("convert")
    assert ("device-memory-atomics" in fixes_in_header(project)) == is_on


def test_hardware_atomics_go_when_one_file_gains_managed_memory(project):
    project.write({"a.cu": SUMMING, "b.cu": ""})
    project.run("convert")
    project.run("convert", "a.cu")
    assert fixes_in_header(project) == {"device-memory-atomics"}
    project.write({"b.cu": "__managed__ float sum;"})
    project.run("convert", "b.cu")
    assert fixes_in_header(project) == {"atomic-managed", "host-memory-float-atomics"}


@pytest.mark.parametrize("named", [".", "b.cu"])
def test_check_fails_when_a_program_gains_memory_that_no_cuda_name_shows(project, named):
    project.write({"a.cu": SUMMING, "b.cu": "", "c.cu": ""})
    project.run("convert")
    project.write({"b.cu": "float* more() { return pool::allocate_managed<float>(1); }"})
    project.run("check", named, exit_code=1)
    project.run("convert", named)
    assert "device-memory-atomics" not in fixes_in_header(project)
    assert hipport.plan().changes == ()


def test_a_cast_is_reported_only_where_the_fix_changes_it(project):
    project.write({"a.cu": RULES.by_id["narrow-cast-clamps"].matching[0].code})
    assert "narrow-cast-clamps" in reported(project)
    project.write({"hipport.toml": "disable = ['saturating-casts']"})
    assert "narrow-cast-clamps" not in reported(project)


def test_the_parts_of_a_fix_go_with_its_switch(project):
    project.write({"a.cu": "void f(cudaMemcpy3DParms* box) { cudaMemcpy3DAsync(box); }"})
    project.run("convert")
    assert "hipport_finish_copy" in project.header
    project.write({"hipport.toml": "disable = ['async-pageable-lifetime']"})
    project.run("convert")
    assert "hipport_finish_copy" not in project.header


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ("disable = ['warp-size']", "the `disable` setting lists warp-size; it can list"),
        ("disable = ['smid-index']\nenable = ['smid-index']", "both list smid-index"),
    ],
)
def test_a_wrong_switch_is_explained(project, settings, problem):
    project.write({"a.cu": QUERY, "hipport.toml": settings})
    assert problem in project.run("convert", exit_code=2).stderr


def test_what_users_stored_about_the_former_findings_still_works(project):
    former = ["missing-return", "async-pageable-lifetime", "destroyed-twice", "atomic-managed", "smid-index"]
    named = ", ".join([*former, "capability-dispatch", "callback-calls-runtime"])
    severities = "".join(f"{rule} = 'error'\n" for rule in former)
    project.write(
        {
            "a.cu": f"__device__ int f(int* v) {{ *v = 1; }}  // hipport: ignore[{named}] known\n",
            "hipport.toml": f"ignore = {former}\n[severity]\n{severities}",
            "hipport-baseline.json": (EARLIER_PORT / "hipport-baseline.json").read_bytes(),
        }
    )
    project.run("convert")
    assert project.run("check", "--strict").stdout == ""


def test_the_flags_reach_the_commands_of_a_build(project):
    project.write({"a.cu": QUERY, "b.cpp": "", "bin/hipcc": '#!/bin/sh\necho "$@"\n'})
    (project.root / "bin/hipcc").chmod(0o755)
    project.run("convert")
    environment = os.environ | {"HIPCC": str(project.root / "bin/hipcc"), "HIPPORT_ARCH": "gfx90a"}

    def flags_for(file):
        command = [sys.executable, "hip_compat/with-rocm", "nvcc", "-c", file]
        return set(run(command, env=environment, capture_output=True, text=True).stdout.split())

    assert {SATURATING, KEEPS_PATHS} <= flags_for("a.cu")
    assert {SATURATING, KEEPS_PATHS} & flags_for("b.cpp") == {KEEPS_PATHS}
    # CMake and PyTorch take theirs from here.
    recorded = json.loads(project.read("hip_compat/glue/project.jsonc").partition("\n")[2])
    assert f"-Xarch_device {SATURATING}" in " ".join(recorded["hip-flags"])


def test_the_fixes_agree_with_the_other_rules():
    [architecture] = [gate.macros["__CUDA_ARCH__"] for _, gate in RULES.gates if gate.architecture]
    assert RULES.by_id["compute-capability"].code.endswith(f" {architecture // 10}")
    # `texture-pitch` was released as a lint, and is now the shim that makes that lint needless.
    lints = {lint.id for lint in RULES.lints} | {"texture-pitch"}
    assert {name for fix in RULES.fixes for name in fix.replaces} <= lints
