"""The cache of the host code that `simulate` compiles."""

import subprocess
from pathlib import Path

import pytest
from compilers import require

from hipport.simulator.host_pass import compile_host_code
from hipport.toolchain.compiler_runs import Compiler, Job


@pytest.fixture
def compile_file(project):
    """Returns how often the compiler has run."""
    project.write(
        {
            "counting": f'#!/bin/sh\necho >>runs\nexec {require("hipcc")} --offload-arch=gfx90a "$@"\n',
            "a.cpp": '#include "a.h"\n#warning seen\nint f() { return N; }\n',
            "a.h": "#define N 1\n",
        }
    )
    (project.root / "counting").chmod(0o755)

    def compiled(*flags):
        compiler = Compiler(str(project.root / "counting"), "")
        job = Job(compiler, (*flags, "-x", "c++", "a.cpp"), project.root, project.root / "a.cpp")
        compile_host_code(job, Path("a b.o"), use_cache=True)
        return Path("runs").read_text().count("\n")

    return compiled


@pytest.mark.parametrize(
    ("flags", "rules", "target"),
    [(["-MMD"], "a b.d", r"a\ b.o"), (["-MD", "-MT", "x", "-MF", "x.dep"], "x.dep", "x")],
)
def test_a_cached_compile_gives_the_object_the_rules_and_the_warnings(
    project, compile_file, capfd, flags, rules, target
):
    assert compile_file(*flags) == 1
    made = {name: Path(name).read_bytes() for name in ("a b.o", rules)}
    assert made[rules].startswith(f"{target}: a.cpp".encode())
    for name in made:
        Path(name).unlink()
    assert compile_file(*flags) == 1
    assert {name: Path(name).read_bytes() for name in made} == made
    assert capfd.readouterr().err.count("warning: seen") == 2

    project.write({"a.h": "#define N 2\n"})
    assert compile_file(*flags) == 2
    assert Path("a b.o").read_bytes() != made["a b.o"]
    project.write({"a.h": ""})
    with pytest.raises(subprocess.CalledProcessError):
        compile_file(*flags)


def test_a_compile_that_writes_other_files_is_not_cached(compile_file):
    assert [compile_file("--coverage"), compile_file("--coverage")] == [1, 2]
    assert Path("a b.gcno").is_file()
