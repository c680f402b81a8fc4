"""The programs in fixtures/tensor, which pass as CUDA on an NVIDIA GPU."""

import shutil

import pytest
from compilers import simulate
from support import FIXTURES


@pytest.fixture
def ported(project):
    shutil.copytree(FIXTURES / "tensor", project.root / "tensor")
    project.write({"programs/check.cuh": (FIXTURES / "programs/check.cuh").read_bytes()})
    assert "Nothing needs a person" in project.run("convert").stdout
    return project


@pytest.mark.parametrize("name", ["wmma", "mma", "moves"])
def test_programs_pass_in_the_simulator(ported, name):
    result = simulate(f"tensor/{name}.cu")
    assert result.stdout == "PASS\n", result.stderr
