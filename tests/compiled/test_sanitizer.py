"""The simulator's search for latent bugs, and its blocks on several threads."""

import re

import pytest
from compilers import require, run_built, simulate
from support import FIXTURES

from hipport.pipeline.simulation import open_program
from hipport.toolchain.commands import CompilerOptions

BUGS = FIXTURES / "simulator/latent_bugs.hip"


@pytest.fixture(scope="module")
def bugs():
    return open_program([str(BUGS)], CompilerOptions(require("hipcc"))).built_for("gfx90a")


def place_marked(mark):
    lines = BUGS.read_text().splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if mark in line.partition("  // ")[2].split())
    return rf"\S*latent_bugs.hip:{number}\b"


@pytest.mark.parametrize(
    ("bug", "message"),
    [
        ("read-after-write", "warning shared-race this read of `tile` .* write at HERE.* another warp"),
        ("write-after-read", "warning shared-race this write of `tile` .* read at HERE.* another warp"),
        ("write-after-write", r"warning shared-race this write .* write at HERE.* thread \(0,0,0\)"),
        ("same-warp", "warning shared-race this read of dynamic shared memory .* at HERE.* no __syncwarp"),
        ("atomic", "warning shared-race this read of `count` .* write at HERE"),
        ("cleared", "warning shared-race this write of `count` .* write at HERE.* another warp"),
        ("volatile", "warning shared-race this write of `total` .* read at HERE"),
        ("unwritten-shared", r"warning uninitialized-read .* offset 508 of `tile` \(declared at HERE"),
        ("unwritten-in-a-loop", r"warning uninitialized-read .* of `cells` \(declared at HERE"),
        ("unwritten-device", r"warning uninitialized-read .* offset 508 .* \(made at HERE"),
        ("unwritten-managed", r"warning uninitialized-read .* offset 508 .* \(made at HERE"),
        ("unwritten-sum", r"warning uninitialized-read .* offset 0 .* \(made at HERE"),
        ("overrun", r"error bad-address write .* offset 4000 .* `first` \(declared at HERE"),
    ],
)
def test_a_latent_bug_is_reported_once_with_both_lines(bugs, bug, message):
    result = run_built(bugs, bug)
    message = message.replace("HERE", place_marked(f"[{bug}]"))
    assert re.fullmatch(rf"{place_marked(bug)}:\d+: {message}.*\n  in kernel .*\n", result.stderr), (
        result.stderr
    )
    assert result.returncode == (139 if "error" in message else 0)


@pytest.mark.parametrize("options", [{}, {"reverse_waves": True}, {"zero_fill": True}])
def test_sound_code_that_looks_alike_is_not_reported(bugs, options):
    result = run_built(bugs, "sound", **options)
    assert (result.stdout, result.stderr) == ("done\n", "")


@pytest.mark.parametrize("bug", ["read-after-write", "unwritten-shared", "unwritten-device"])
def test_the_checks_can_be_made_errors_or_switched_off(bugs, bug):
    assert run_built(bugs, bug, strict=True, zero_fill=True).returncode == 122
    result = run_built(bugs, bug, strict=True, sanitize=False)
    assert (result.returncode, result.stderr) == (0, "")


def test_blocks_on_several_threads_give_what_one_thread_gives(monkeypatch):
    results = []
    for jobs in ("1", "4"):
        monkeypatch.setenv("HIPPORT_JOBS", jobs)
        result = simulate(FIXTURES / "simulator/many_blocks.hip", arch="gfx1100")
        results.append((result.returncode, result.stdout, result.stderr))
    assert results[0] == results[1]
    assert result.stdout.splitlines()[:2] == [
        "".join(f"{block} " for block in range(0, 600, 50)),
        "0 wrong, 38400 counted",
    ]
    assert "block (70,0,0), thread (0,0,0)" in result.stderr
