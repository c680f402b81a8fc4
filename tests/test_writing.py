"""Nothing is lost to a kill, a full disk, another run, an editor or a link."""

import os
import signal
import subprocess
import sys

import pytest
from support import SHUFFLE

import hipport

SOURCES = {"a.cu": SHUFFLE, "sub/b.cu": "#include <cub/cub.cuh>\nint x = __activemask();\n"}
KILLED_IN_WRITE = """
import os, signal, sys
from hipport.cli.main import main
writes_left = int(sys.argv.pop())
def fsync(_):
    global writes_left
    if (writes_left := writes_left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
os.fsync = fsync
main()
"""


def before_and_after(project):
    project.write(SOURCES)
    before = project.snapshot()
    return before, before | {change.path: change.after for change in hipport.plan().changes}


def assert_whole(project, before, after):
    now = project.snapshot()
    assert all(now.get(path) in (before.get(path), after[path]) for path in after)


def fail_in_write(monkeypatch, number, failure):
    outcomes = iter([None] * number + [failure])

    def fsync(_):
        if outcome := next(outcomes, None):
            raise outcome

    monkeypatch.setattr("os.fsync", fsync)


@pytest.mark.parametrize(
    ("failure", "exit_code", "message"),
    [(OSError(28, "No space left on device"), 2, "No space left"), (KeyboardInterrupt(), 130, "Interrupted")],
)
def test_a_run_that_fails_in_any_write_is_completed_by_the_next(
    project, monkeypatch, failure, exit_code, message
):
    before, after = before_and_after(project)
    for number in range(len(hipport.plan().changes)):
        fail_in_write(monkeypatch, number, failure)
        assert message in project.run("convert", exit_code=exit_code).stderr
        assert_whole(project, before, after)
        assert project.snapshot().keys() <= after.keys()
        project.run("convert")
        assert project.snapshot() == after
        project.run("revert")
        assert project.snapshot() == before


@pytest.mark.parametrize("then", ["convert", "revert"])
@pytest.mark.parametrize("writes_left_out", [1, 3, 6])
def test_a_killed_run_leaves_whole_files_and_the_next_cleans_up(project, writes_left_out, then):
    before, after = before_and_after(project)
    writes = len(hipport.plan().changes) - writes_left_out
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_WRITE, "convert", str(max(writes, 0))])
    assert killed.returncode == -signal.SIGKILL
    assert_whole(project, before, after)
    project.run(then)
    assert project.snapshot() == (after if then == "convert" else before)


def test_runs_at_once_take_turns(project):
    names = ["cudaFree", "cudaMalloc", "cudaMemcpy", "cudaMemset"]
    project.write({f"{name}.cu": f"auto f = {name};\n" for name in names})
    runs = [subprocess.Popen([sys.executable, "-m", "hipport", "convert", f"{name}.cu"]) for name in names]
    assert [run.wait() for run in runs] == [0] * len(names)
    assert all(f"#define {name} " in project.header for name in names)
    project.run("check")


def test_a_plan_that_another_run_has_carried_out_is_no_conflict(project):
    _, after = before_and_after(project)
    plan = hipport.plan()
    project.run("convert")
    hipport.apply(plan)
    assert project.snapshot() == after


def test_a_file_changed_since_it_was_planned_is_not_overwritten(project):
    project.write({"a.cu": SHUFFLE})
    plan = hipport.plan()
    project.write({"a.cu": "// newer\n"})
    with pytest.raises(hipport.HipportError, match=r"a\.cu: changed since"):
        hipport.apply(plan)
    assert project.snapshot() == {"a.cu": b"// newer\n"}


def test_nor_is_one_that_is_saved_while_hipport_writes(project, monkeypatch):
    project.write({"a.cu": SHUFFLE})
    monkeypatch.setattr("os.fsync", lambda _: project.write({"a.cu": "// newer\n"}))
    assert "a.cu: changed since" in project.run("convert", exit_code=2).stderr
    assert project.read("a.cu") == "// newer\n"


def test_a_source_that_may_not_be_written_does_not_stop_the_rest(project, monkeypatch):
    before, after = before_and_after(project)
    project.run("convert")
    fail_in_write(monkeypatch, 0, PermissionError(13, "Permission denied"))
    assert "a.cu: cannot write: Permission denied" in project.run("revert", exit_code=2).stderr
    assert project.snapshot() == after | {"sub/b.cu": before["sub/b.cu"]}


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root may give a file away")
def test_a_file_keeps_its_owner(project):
    project.write({"a.cu": SHUFFLE})
    os.chown(project.root / "a.cu", 1234, 5678)
    project.run("convert")
    status = (project.root / "a.cu").stat()
    assert (status.st_uid, status.st_gid) == (1234, 5678)


def test_files_of_the_users_in_the_generated_folder_stay(project):
    project.write({"a.cu": SHUFFLE})
    project.run("convert")
    own = {"hip_compat/backup.h": project.header.encode(), "hip_compat/notes/todo.txt": b"mine"}
    project.write(own)
    project.run("convert")
    project.run("revert")
    assert project.snapshot() == {"a.cu": SHUFFLE.encode(), **own}


def test_nothing_is_written_through_a_link(project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "a.cu").write_text(SHUFFLE)
    project.write({"own.cu": SHUFFLE})
    for name, target in {"a.cu": outside / "a.cu", "more": outside}.items():
        (project.root / name).symlink_to(target)
    assert hipport.plan().files == ("own.cu",)
    (project.root / "hip_compat").symlink_to(outside)
    assert "leads out of the project" in project.run("convert", exit_code=2).stderr
    assert [file.name for file in outside.iterdir()] == ["a.cu"]
