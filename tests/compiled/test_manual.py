"""The manual's commands work as they are written, in their order, on the sample project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from compilers import in_rocm, require
from support import FIXTURES, REPOSITORY

PAGES = ["README.md", "docs/porting.md", "docs/checking.md", "docs/verifying.md"]


def commands_on(page):
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (REPOSITORY / page).read_text())
    return [line for block in blocks for line in block.splitlines() if not line.startswith("scripts/")]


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
