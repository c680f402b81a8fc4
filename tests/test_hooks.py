"""The hooks under real pre-commit, and the Action's script under real bash."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support import REPOSITORY, SHUFFLE, Project

from hipport.pipeline.builds.discover import is_build_file
from hipport.project.discovery import is_source
from hipport.rules.languages import language_of

VOTE = "__device__ int all_of(int v) {\n  return __all_sync(~0u, v);\n}\n"
HOOKS = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
IDENTITY = {f"GIT_{who}_{what}": "test" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


def run(folder, *command, exit_code=0, **variables):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= IDENTITY | {"GIT_CONFIG_GLOBAL": os.devnull} | variables
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == exit_code, result.stdout + result.stderr
    return result.stdout + result.stderr


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """This checkout as a repository of hooks, and a home in which pre-commit installs it once."""
    folder = tmp_path_factory.mktemp("published")
    for name in ("src", "rules"):
        shutil.copytree(REPOSITORY / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(REPOSITORY / name, folder)
    for command in ("init -q", "add .", "commit -qm hooks"):
        run(folder, "git", *command.split())
    return folder, run(folder, "git", "rev-parse", "HEAD").strip(), tmp_path_factory.mktemp("home")


class Repository(Project):
    def commit(self, exit_code=0):
        return run(self.root, "git", "commit", "-qm", "change", exit_code=exit_code)

    def stage(self, *paths):
        run(self.root, "git", "add", *paths)


@pytest.fixture
def with_hook(published, tmp_path, monkeypatch):
    folder, revision, home = published
    monkeypatch.setenv("PRE_COMMIT_HOME", str(home))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)

    def install(hook):
        repository = Repository(tmp_path)
        config = {"repos": [{"repo": str(folder), "rev": revision, "hooks": [{"id": hook}]}]}
        repository.write({".pre-commit-config.yaml": json.dumps(config)})
        run(tmp_path, "git", "init", "-q")
        run(tmp_path, sys.executable, "-m", "pre_commit", "install")
        return repository

    return install


def test_the_checking_hook_fails_on_a_new_intrinsic_until_it_is_converted(with_hook):
    repository = with_hook("hipport-check")
    repository.write({"a.cu": SHUFFLE, "hipport.toml": "exclude = ['old/']", "old/b.cu": VOTE})
    repository.run("convert")
    repository.stage(".")
    repository.commit()
    repository.write({"a.cu": (repository.read("a.cu") + VOTE).encode()})
    repository.stage(".")
    assert "`__all_sync` has no ROCm branch yet" in repository.commit(exit_code=1)
    repository.run("convert")
    repository.stage(".")
    repository.commit()


def test_the_converting_hook_fails_until_what_it_created_is_tracked(with_hook):
    repository = with_hook("hipport-convert")
    repository.write({"a.cu": "cudaStream_t stream;\n"})  # No edit, so pre-commit itself would see no change.
    repository.stage(".")
    for _ in range(2):
        assert "git add hip_compat" in repository.commit(exit_code=1)
    repository.write({"plain.c": "int plain;\n"})
    repository.stage(".")
    repository.commit()


def test_a_hook_run_on_two_files_agrees_with_a_full_run(with_hook, tmp_path_factory):
    repository = with_hook("hipport-convert")
    others = {"other.cu": "void f(cudaEvent_t e) { __syncwarp(); }\n", "own.h": "#define cudaFree(p) 0\n"}
    repository.write(others | {"hipport.toml": "exclude = ['old/']"})
    repository.run("convert")
    repository.stage(".")
    repository.commit()
    repository.write(
        {"a.cu": SHUFFLE, "b.cu": VOTE + "int r = cudaFree(0) + cudaMalloc(0, 0);\n", "old/c.cpp": VOTE}
    )
    full = Project(tmp_path_factory.mktemp("full"))
    shutil.copytree(repository.root, full.root, dirs_exist_ok=True)
    full.run("convert", full.root)
    repository.stage(".")
    assert "files were modified" in repository.commit(exit_code=1)
    for name in ("a.cu", "b.cu", "old/c.cpp", "hip_compat/cuda_to_hip.h"):
        assert repository.read(name) == full.read(name)
    assert "cudaEvent_t" in repository.header
    assert repository.read("old/c.cpp") == VOTE


@pytest.mark.parametrize(
    "name",
    [
        *("a.cu", "a.CUH", "a.c++", "d/a.tpp", "a.cuinc", "a.h.in"),
        *("a.py", "a.sh", "a.mk", "a.cmake", "d/CMakeLists.txt", "makefile", "MANIFEST.in"),
        *("a.go", "a.rs", "a.F90", "a.ipynb", "d/Cargo.toml", "requirements-dev.txt", "a.txx"),
        *("Makefile.gpu", "d/meson.build", "pyproject.toml", "go.mod", "configure.ac", "SConstruct"),
        *("cu", "a.cu.orig", "a.md", "a.txt", "a.pc.in"),
    ],
)
def test_the_hooks_match_what_hipport_reads(name):
    is_read = is_source(name) or is_build_file(name) or bool(language_of(name))
    assert [bool(re.search(hook["files"], name)) for hook in HOOKS] == [is_read] * 2


def test_the_action_annotates_and_writes_its_reports_before_it_fails(project):
    action = yaml.safe_load((REPOSITORY / "action.yml").read_text())
    step = next(each for each in action["runs"]["steps"] if each.get("name") == "Check")
    project.write(
        {
            "my src/a.cu": "__device__ int f(int* v) { return v[__smid()]; }\n",
            "$(exit 3)/b.cu": "",
            "c.cu": SHUFFLE,
        }
    )
    project.run("convert", "my src")

    def run_step(exit_code, **given):
        inputs = {name: each["default"] for name, each in action["inputs"].items()} | given
        names = {key: re.search(r"inputs\.([\w-]+)", value) for key, value in step["env"].items()}
        variables = {key: inputs[name[1]] for key, name in names.items() if name} | {"PYTHON": sys.executable}
        return run(
            project.root, "bash", "-eo", "pipefail", "-c", step["run"], exit_code=exit_code, **variables
        )

    assert "::error file=c.cu,line=2," in run_step(1)
    paths = "my src\n$(exit 3)\n"
    assert "::warning file=my src/a.cu,line=1," in run_step(0, paths=paths)
    run_step(0, paths=paths, strict="true", args="--ignore\nsmid-call")
    run_step(1, paths=paths, strict="true", **{"sarif-file": "out.sarif", "html-file": "out.html"})
    assert all("smid-call" in Path(name).read_text() for name in ("out.sarif", "out.html"))
