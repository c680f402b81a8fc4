"""Each fault shows with its fix switched off, and not with it on."""

import re
import shutil

import pytest
from compilers import EVERY_GPU, in_rocm, require, run, run_built
from support import FIXTURES

import hipport
from hipport.pipeline.simulation import open_program
from hipport.rules.ruleset import builtin_rules
from hipport.toolchain.commands import CompilerOptions

EVERY_FIX = [fix.id for fix in builtin_rules().fixes]
FAULTS = re.findall(r'fault == "([\w-]+)"', (FIXTURES / "fixes/forgiven.cu").read_text())


def convert(project, fixture, disabled):
    source = FIXTURES / "fixes" / fixture
    for file in source.iterdir() if source.is_dir() else [source]:
        shutil.copy(file, project.root)
    project.write({"hipport.toml": f"disable = {disabled}\nexclude = ['stand_in.c']"})
    project.run("convert")


@pytest.mark.parametrize(
    ("hipcc", "arch", "disabled", "harmless"),
    [
        ("hipcc", "gfx90a", [], FAULTS),
        ("hipcc72", "gfx1100", [], FAULTS),
        ("hipcc", "gfx90a", EVERY_FIX, ["constant-alloca"]),  # The simulator's stack has room for it.
    ],
    ids=["on-64-lanes", "on-32-lanes", "off"],
)
def test_faults_in_the_simulator(project, hipcc, arch, disabled, harmless):
    convert(project, "forgiven.cu", disabled)
    program = open_program(["forgiven.cu"], CompilerOptions(require(hipcc))).built_for(arch)
    assert [each for each in FAULTS if run_built(program, each, strict=True).returncode == 0] == harmless


@pytest.mark.parametrize("is_on", [True, False])
def test_state_is_shared_by_c_files_plugins_and_threads(project, is_on):
    def inside(program, *arguments):
        return run(project.root, *in_rocm("env"), "LD_LIBRARY_PATH=.", program, *arguments).stdout

    convert(project, "libraries", [] if is_on else EVERY_FIX)
    flags, library = [*hipport.flags(host=True), "-Wall", "-Werror"], ["-shared", "-fPIC"]
    inside("gcc", *flags, *library, "stand_in.c", "-o", "libstand_in.so")
    linked = ["-L.", "-lstand_in"]
    inside("gcc", *flags, "-std=c99", "-fvisibility=hidden", *library, "plugin.c", *linked, "-o", "plugin.so")
    inside("g++", *flags, "-pthread", "program.cpp", *linked, "-ldl", "-o", "program")
    fixes = ["async-pageable-lifetime", "destroyed-twice", "free-in-callback", "reset-with-fft"]
    assert inside("./program").split() == (fixes if is_on else [])


@pytest.mark.parametrize("is_on", [True, False])
def test_a_constant_alloca_needs_no_dynamic_stack(project, is_on):
    [example] = builtin_rules().by_id["constant-alloca"].matching
    variable = example.code.replace("reverse", "variable").replace("alloca(2048", "alloca(n")
    project.write(
        {"a.cu": example.code + variable, "hipport.toml": f"disable = {[] if is_on else EVERY_FIX}"}
    )
    project.run("convert")
    for_assembly = [EVERY_GPU[0], "--cuda-device-only", "-O3", "-S", "-o", "-"]
    assembly = run(project.root, "hipcc", *hipport.flags(), *for_assembly, "a.cu").stdout
    assert re.findall(r"\.amdhsa_uses_dynamic_stack (\d)", assembly) == ["0" if is_on else "1", "1"]
