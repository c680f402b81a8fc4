"""The copy that `simulate` builds in follows the project, and gets nothing of a real build."""

import os

import pytest
from support import Project

from hipport.simulator.project_copy import update_copy


@pytest.fixture
def copy(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("state") / "copy")


def update(project, copy):
    update_copy(project.root, copy.root, copy.root.with_name("copied.json"))


def test_what_a_real_build_made_is_left_behind(project, copy):
    kept = {"a.cu": "", "notes.txt": "libcudart.so", "vendor/libz.a": b"!<arch>\n", "sub/CMakeLists.txt": ""}
    made = {"a.o": "", "app": b"\x7fELF libcudart.so.12", "libk.a": b"!<arch>\n .hip_fatbin"}
    configured = {"out/CMakeCache.txt": "", "out/Makefile": "", "sub/CMakeCache.txt": ""}
    project.write(kept | made | configured)
    update(project, copy)
    assert copy.snapshot().keys() == kept.keys()


def test_changes_arrive_as_newer_than_what_was_built(project, copy):
    project.write({"edited.cu": "1", "same.cu": "", "old/gone.cu": "", "now-a-folder": ""})
    update(project, copy)
    copy.write({"edited.o": ""})
    unchanged = (copy.root / "same.cu").stat().st_mtime_ns
    for name in ("old/gone.cu", "now-a-folder"):
        (project.root / name).unlink()
    project.write({"edited.cu": "2", "now-a-folder/b.cu": ""})
    os.utime(project.root / "edited.cu", (1, 1))
    update(project, copy)
    assert copy.snapshot() == {"edited.cu": b"2", "same.cu": b"", "edited.o": b"", "now-a-folder/b.cu": b""}
    assert (copy.root / "edited.cu").stat().st_mtime >= (copy.root / "edited.o").stat().st_mtime
    assert (copy.root / "same.cu").stat().st_mtime_ns == unchanged


def test_a_link_into_the_project_leads_into_the_copy(project, copy):
    project.write({"src/a.cu": "", ".venv/pyvenv.cfg": ""})
    (project.root / "absolute").symlink_to(project.root / "src")
    (project.root / "outside").symlink_to("..")
    update(project, copy)
    assert (copy.root / "absolute").resolve() == copy.root / "src"
    assert (copy.root / "outside").resolve() == project.root.parent
    assert (copy.root / ".venv").resolve() == project.root / ".venv"


def test_removing_a_link_from_the_copy_leaves_what_it_led_to(project, copy):
    project.write({"env/pyvenv.cfg": "", "env/kept": "mine"})
    update(project, copy)
    (project.root / "env/pyvenv.cfg").unlink()
    update(project, copy)
    assert not (copy.root / "env").is_symlink()
    assert project.read("env/kept") == copy.read("env/kept") == "mine"


def test_simulate_says_what_it_lacks(project):
    assert "run `hipport convert` first" in project.run("simulate", "--", "make", exit_code=2).stderr
    assert (
        "leave out --in-place" in project.run("simulate", "--compare", "--in-place", "x", exit_code=2).stderr
    )
