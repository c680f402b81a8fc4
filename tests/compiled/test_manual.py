"""The manual's commands work as they are written, in their order, on the sample projects."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from compilers import in_rocm, require
from support import FIXTURES, REPOSITORY, Project

PAGES = ["README.md", "docs/porting.md", "docs/checking.md", "docs/verifying.md"]


def commands_on(page):
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (REPOSITORY / page).read_text())
    return [line for block in blocks for line in block.splitlines()]


def test_no_page_has_commands_that_go_untried():
    pages = [page.relative_to(REPOSITORY).as_posix() for page in REPOSITORY.glob("docs/*.md")]
    # The figures' commands need projects that are not ours, and a recording needs an NVIDIA GPU.
    assert {page for page in pages if commands_on(page)} <= {*PAGES, "docs/figures.md", "docs/values.md"}


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_run(page, tmp_path):
    require("nvcc")
    tools, root = tmp_path / "tools", tmp_path / "softmax"
    tools.mkdir()
    for name in ("cmake", "g++"):
        found = shutil.which(in_rocm(name)[0])
        (tools / name).write_text(f'#!/bin/sh\nexec {found} {" ".join(in_rocm(name)[1:])} "$@"\n')
        (tools / name).chmod(0o755)
    shutil.copytree(FIXTURES / "softmax", root)
    start = ["git init -q -b main", "git add .", "git -c user.name=a -c user.email=a@a commit -qm Start"]
    start += [] if any("hipport convert" in line for line in commands_on(page)) else ["hipport convert ."]
    for command in [*start, *commands_on(page)]:
        # nvcc, which hipport runs, needs this machine's own g++.
        folders = [*([] if command.startswith("hipport") else [tools]), Path(sys.executable).parent]
        path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
        result = subprocess.run(
            command, shell=True, cwd=root, env={**os.environ, "PATH": path}, capture_output=True, text=True
        )
        assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"


def as_pattern(shown):
    """`...` stands for the rest of a line, or by itself for any lines. Compilers' versions may differ."""
    pattern = ""
    for line in shown.splitlines():
        words = re.split(r"\.\.\.|(?:(?<=HIP )|(?<=c\+\+ )|(?<=nvcc ))\d+\.\d+", line)
        pattern += r"(?:.*\n)*?" if line == "..." else ".+".join(map(re.escape, words)) + r"\n"
    return pattern


def apply_diff(project, path, diff):
    before, after = (
        "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] != sign) for sign in "+-"
    )
    assert project.read(path).count(before) == 1
    project.edit(path, before, after)


def test_the_tutorial_prints_what_it_shows(tmp_path, tmp_path_factory):
    for program in ("hipcc", "nvcc", "cmake"):
        require(program)
    project = Project(shutil.copytree(FIXTURES / "tutorial", tmp_path / "outliers"))
    # The tests of `simulate` keep their copy of the system's headers here too.
    shared = tmp_path_factory.getbasetemp() / "simulate"
    shared.mkdir(exist_ok=True)
    variables = os.environ | {"TMPDIR": str(shared), "XDG_CACHE_HOME": str(shared)}
    variables["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables |= {f"GIT_{who}_{what}": "a" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}

    page = (REPOSITORY / "docs/tutorial.md").read_text()
    blocks = re.findall(r"(?s)```(\w*)\n(.*?)```", page)
    assert {language for language, _ in blocks} == {"console", "diff"}
    for language, block in blocks:
        if language == "diff":
            apply_diff(project, "src/outliers.cu", block)
            continue
        steps = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?", block)
        for command, shown, exit_code in steps:
            result = subprocess.run(
                command,
                shell=True,
                cwd=project.root,
                env=variables,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            assert result.returncode == int(exit_code or 0), f"{command}\n{result.stdout}"
            assert re.fullmatch(as_pattern(shown), result.stdout), f"{command}\n{result.stdout}"
