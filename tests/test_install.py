"""A wheel, an sdist and a git URL each give a hipport that works away from the checkout.

These need a package index, for the build backend and the dependencies.
"""

import os
import shutil
import subprocess
import sys

import pytest
from compilers import require
from support import FIXTURES, REPOSITORY

WITHOUT_CHECKOUT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
PROGRAM = """\
#include <cstdio>
__global__ void vote(unsigned* votes) { votes[threadIdx.x] = __ballot_sync(~0u, threadIdx.x % 2 == 0); }
int main() {
  unsigned *votes, last;
  cudaMalloc(&votes, 64 * sizeof last);
  vote<<<1, 64>>>(votes);
  cudaMemcpy(&last, votes + 63, sizeof last, cudaMemcpyDeviceToHost);
  printf("%x\\n", last);
}
"""


def run(folder, *command):
    result = subprocess.run(command, cwd=folder, env=WITHOUT_CHECKOUT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


def files_below(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and "__pycache__" not in file.parts)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """What pip is given for each way to install, made from the files as they now are."""
    clone, dist = tmp_path_factory.mktemp("clone"), tmp_path_factory.mktemp("dist")
    for name in run(REPOSITORY, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split(
        "\0"
    ):
        if (REPOSITORY / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, clone / name)
    run(clone, "git", "init")
    run(clone, "git", "add", ".")
    run(clone, "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Test")
    run(clone, sys.executable, "-m", "hatchling", "build", "--directory", dist)
    [wheel], [sdist] = dist.glob("*.whl"), dist.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{clone.as_uri()}"}


@pytest.fixture(scope="module", params=["wheel", "sdist", "git"])
def environment(request, packages, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(folder, sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
    run(folder, *pip, "install", "--no-compile", packages[request.param])
    return folder


@pytest.fixture
def hipport(environment, tmp_path):
    """Runs the installed program in a copy of a fixture."""
    shutil.copytree(FIXTURES / "softmax", tmp_path, dirs_exist_ok=True)
    return lambda *arguments: run(tmp_path, environment / "bin/hipport", *arguments)


def test_every_file_of_the_package_and_the_rules_comes_along(environment):
    [package] = environment.glob("lib/*/site-packages/hipport")
    rules = {f"builtin_rules/{name}": content for name, content in files_below(REPOSITORY / "rules").items()}
    assert files_below(package) == files_below(REPOSITORY / "src/hipport") | rules


def test_it_converts_checks_and_reverts(hipport, tmp_path):
    original = files_below(tmp_path)
    hipport("convert")
    assert "namespace hipport" in (tmp_path / "hip_compat/cuda_to_hip.h").read_text()
    hipport("check")
    hipport("revert")
    assert files_below(tmp_path).keys() == original.keys()


def test_it_verifies_and_runs(hipport, tmp_path):
    require("hipcc")
    (tmp_path / "vote.cu").write_text(PROGRAM)
    hipport("convert")
    hipport("verify", "vote.cu", "--arch", "gfx90a", "--no-nvcc")
    assert hipport("run", "vote.cu", "--arch", "gfx90a") == "55555555\n"
