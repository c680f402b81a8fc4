"""What makes a run quick (the cache, other cores, dropping documents) never changes its result."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from pathspec import GitIgnoreSpec
from support import SHUFFLE

import hipport
from hipport.pipeline import parallel
from hipport.pipeline.convert import sources
from hipport.pipeline.parallel import map_on_all_cores
from hipport.pipeline.workspace import load, state, symbol_index
from hipport.project import cache, watch
from hipport.project.encoding import read_bytes
from hipport.project.globs import Patterns

OWN_SHUFFLE = "V __shfl_sync(unsigned m, V v, int l) { return v; }\n"


@pytest.fixture
def cache_folder(project, cache_folder):
    """Of a project that is large enough to be cached."""
    project.write({f"{n}.cuh": f'#include "{n // 2}.cuh"\nint x{n} = __activemask();\n' for n in range(50)})
    project.write({"a.cu": '#include "49.cuh"\n' + SHUFFLE, "own.h": OWN_SHUFFLE})
    return cache_folder


@pytest.fixture
def three_processes(monkeypatch):
    monkeypatch.setenv("HIPPORT_JOBS", "3")
    monkeypatch.setattr(parallel, "_WORTH_A_PROCESS", {"fork": 1e-12, "spawn": 1e-12})
    monkeypatch.setattr("threading.active_count", lambda: 1)  # pytest-xdist has a thread that only waits.


def uncached_plan(path="."):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HIPPORT_NO_CACHE", "1")
        patch.setenv("HIPPORT_JOBS", "1")
        return hipport.plan(path)


def test_the_cache_is_used_and_lies_outside_the_project(project, cache_folder, monkeypatch):
    before, expected = project.snapshot(), uncached_plan()
    assert not any(cache_folder.iterdir())
    assert hipport.plan() == expected
    monkeypatch.setattr(symbol_index, "declared_as", None)
    assert hipport.plan() == expected
    assert project.snapshot() == before


def test_a_file_that_has_not_changed_is_not_read_again(project, cache_folder, monkeypatch):
    monkeypatch.setattr(watch, "_SETTLED_SECONDS", -1)
    project.write({"far.h": "int far;\n"})
    hipport.plan("a.cu")
    project.write({"a.cu": SHUFFLE})
    expected, read = uncached_plan("a.cu"), []
    monkeypatch.setattr(load, "read_bytes", lambda file: read.append(Path(file).name) or read_bytes(file))
    assert hipport.plan("a.cu") == expected
    assert "a.cu" in read
    assert "far.h" not in read


@pytest.mark.parametrize("settled_seconds", [-1, 1000])
def test_an_edit_that_keeps_size_and_time_is_noticed(project, cache_folder, monkeypatch, settled_seconds):
    monkeypatch.setattr(watch, "_SETTLED_SECONDS", settled_seconds)
    project.write({"own.h": OWN_SHUFFLE.replace("shfl", "xxxx")})
    earlier, status = hipport.plan(), (project.root / "own.h").stat()
    while (project.root / "own.h").stat().st_ctime_ns == status.st_ctime_ns:  # Until the clock has moved.
        project.write({"own.h": OWN_SHUFFLE})
    os.utime(project.root / "own.h", ns=(status.st_atime_ns, status.st_mtime_ns))
    assert hipport.plan() == uncached_plan() != earlier


def test_a_new_rule_is_noticed(project, cache_folder):
    project.write({"own.h": "void mine() {}\n", "a.cu": "void f() { mine(); }\n"})
    hipport.plan()
    rule = (
        "{id: mine, kind: lint, summary: s, reason: r, severity: error, names: [mine], message: m, help: h}"
    )
    project.write({"hipport.toml": "rules = ['own.yaml']", "own.yaml": rule})
    assert hipport.plan() == uncached_plan()


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
        lambda file: file.write_bytes(file.read_bytes().replace(b"__shfl_sync", b"__shfl_sunk")),
        lambda file: (file.unlink(), file.mkdir()),
    ],
)
def test_a_damaged_cache_is_passed_over(cache_folder, damage):
    expected = hipport.plan()
    for file in list(cache_folder.iterdir()):
        damage(file)
    assert hipport.plan() == expected


def test_a_cache_that_cannot_be_written_is_done_without(cache_folder, monkeypatch):
    (cache_folder / "file").touch()
    monkeypatch.setenv("HIPPORT_CACHE_DIR", str(cache_folder / "file/below"))
    assert hipport.plan() == uncached_plan()


def test_an_entry_is_trusted_only_from_this_user_and_this_version(cache_folder, monkeypatch):
    cache.store("entry", [1])
    assert cache.load("entry") == [1]
    file = cache._file("entry")
    file.chmod(0o666)
    assert cache.load("entry") is None
    file.chmod(0o600)
    monkeypatch.setattr(cache, "_installation", lambda: b"another version")
    assert cache.load("entry") is None


def test_cached_rules_give_the_same_port(cache_folder):
    command = [sys.executable, "-m", "hipport", "convert", "--diff"]
    first, second = (subprocess.run(command, capture_output=True, check=True).stdout for _ in range(2))
    assert any(cache_folder.glob("*.hipport-cache"))
    assert b"hipport::activemask" in first
    assert first == second


def test_many_processes_and_little_memory_give_the_same_plan(cache_folder, three_processes, monkeypatch):
    expected = uncached_plan()
    monkeypatch.setattr(state, "_MOST_CHARACTERS_KEPT", 0)
    assert hipport.plan() == expected
    monkeypatch.setattr(sources, "convert_file", None)  # What the other processes worked out was kept.
    assert hipport.plan() == expected


def test_spawned_processes_give_the_same_port(cache_folder):
    """As on Windows, which has no fork."""
    program = Path("hipport-script.py")
    program.write_text(
        "import os, sys\n"
        "from hipport.__main__ import run\n"
        "if __name__ == '__main__':\n"
        "    from hipport.pipeline import parallel\n"
        "    del os.fork\n"
        "    parallel._WORTH_A_PROCESS['spawn'] = 1e-12\n"
        "    run()\n"
        "else:\n"
        "    from hipport.pipeline.convert import sources\n"
        "    convert = sources.convert_file\n"
        "    sources.convert_file = lambda *given: print('spawned', file=sys.stderr) or convert(*given)\n"
    )

    def diff(jobs):
        command = [sys.executable, program, "convert", "--diff"]
        return subprocess.run(
            command,
            env=os.environ | {"HIPPORT_JOBS": jobs, "HIPPORT_CACHE_DIR": f"{cache_folder}/{jobs}"},
            capture_output=True,
            check=True,
        )

    shared, alone = diff("2"), diff("1")
    assert b"spawned" in shared.stderr
    assert b"spawned" not in alone.stderr
    assert shared.stdout == alone.stdout


@pytest.mark.parametrize("helpers_die", [False, True])
def test_results_come_in_order_whoever_works_them_out(three_processes, helpers_die):
    parent, (started, starts) = os.getpid(), os.pipe()

    def work(number):
        if os.getpid() != parent:
            os.write(starts, b".")
            if helpers_die:
                os.kill(os.getpid(), signal.SIGKILL)
        elif number and not waited:
            waited.append(os.read(started, 1))  # Or this process might finish before a helper starts.
        return number, os.getpid()

    waited = []
    numbers, processes = zip(*map_on_all_cores(work, range(1000)), strict=True)
    assert list(numbers) == list(range(1000))
    assert (set(processes) == {parent}) == helpers_die


def test_an_error_in_any_process_is_raised(three_processes):
    with pytest.raises(ZeroDivisionError):
        map_on_all_cores(lambda number: 1 / (number - 500), range(1000))


def test_a_bad_number_of_jobs(project, monkeypatch):
    monkeypatch.setenv("HIPPORT_JOBS", "many")
    assert "HIPPORT_JOBS is 'many'" in project.run("check", exit_code=2).stderr


def test_patterns_match_as_the_library_matches_them():
    lines = [
        "# a.cu",
        "*.o",
        "/build*/",
        "gen_*",
        "!gen_kept.cu",
        "a/**/b",
        "[xy]z.h",
        r"\#c",
        r"d\ e",
        "f?g ",
        "h/",
        "**/yz.h",
        "s/**",
        "!/s/a.o",
    ]
    paths = ["a.cu", "s/a.o", "build-1/a", "s/build/a", "gen_a", "s/gen_kept.cu", "a/b", "a/s/t/b/c", "yz.h"]
    for path in [*paths, "#c", "d e", "s/fxg", "h", "h/", "s/h/a"]:
        assert Patterns(lines).match(path) == GitIgnoreSpec.from_lines(lines).check_file(path).include, path
