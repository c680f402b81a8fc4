"""Finds and runs the real compilers."""

import os
import re
import shutil
import subprocess

import pytest

from hipport.pipeline.simulation import open_program
from hipport.simulator.execute import RunOptions, execute
from hipport.toolchain.commands import CompilerOptions

ARCHITECTURES = ["gfx90a", "gfx1100"]
"""One with 64 lanes and one with 32, for the simulator."""
EVERY_GPU = [f"--offload-arch={arch}" for arch in ("gfx90a", "gfx942", "gfx1100")]
HIP_COMPILERS = ["hipcc", "hipcc72"]
"""ROCm 6.4 and 7.2, as scripts/install-rocm names them."""


def missing(what):
    if os.environ.get("HIPPORT_REQUIRE_COMPILERS"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed; see docs/contributing.md")


def require(program):
    if not shutil.which(program):
        missing(program)
    return program


def in_rocm(program, hipcc="hipcc"):
    """The command that runs `program` where the headers and libraries of that compiler's ROCm are."""
    wrapper = require(hipcc).replace("hipcc", "in-rocm")
    return [wrapper, program] if shutil.which(wrapper) else [require(program)]


def run(folder, program, *arguments):
    result = subprocess.run(
        [require(program), *map(str, arguments)], cwd=folder, capture_output=True, text=True
    )
    # Ninja puts the compiler's errors on stdout.
    errors = "\n".join(re.findall(r".*\berror\b.*", result.stderr + result.stdout)[:20])
    assert result.returncode == 0, f"{errors}\n{result.stderr[-3000:]}\n{result.stdout[-3000:]}"
    return result


def simulate(*files, arch="gfx90a", hipcc="hipcc", flags=(), arguments=(), **options):
    """Build and run a program, as `hipport run` does."""
    program = open_program(list(map(str, files)), CompilerOptions(require(hipcc), tuple(flags)))
    return run_built(program.built_for(arch), *arguments, **options)


def run_built(executable, *arguments, seconds=120, **options):
    ended = execute(executable, "program", arguments, RunOptions(seconds, **options), capture=True)
    return subprocess.CompletedProcess(arguments, ended.code, ended.stdout.decode(), ended.stderr.decode())


def write_batch(folder, names, then=""):
    """One file that includes all of `names`, each in a namespace, since a compile takes seconds."""
    texts = {name: (folder / name).read_text() for name in names}
    includes = [line for text in texts.values() for line in re.findall(r"(?m)^#include .*", text)]
    lines = list(dict.fromkeys(includes))
    for number, (name, text) in enumerate(texts.items()):
        lines += [f"namespace part{number} {{", f'#include "{name}"', "}"]
        lines += [f"#undef {macro}" for macro in re.findall(r"(?m)^#define ([A-Z]\w*)", text)]
    (folder / "batch.cu").write_text("\n".join([*lines, then, ""]))
    return "batch.cu"
