"""The fixtures mark each line that must be reported. Their other lines are look-alikes."""

import random
import re
import shutil

import pytest
from support import FIXTURES, SHUFFLE, STYLES, convert

import hipport
from hipport.engine.hazards.analyses import REGISTERED
from hipport.rules.analysis_names import ANALYSES, RETIRED

HAZARDS = FIXTURES / "hazards"
MARK = re.compile(r"// HAZARD ([\w-]+)")


def marked(root):
    found = set()
    for file in root.glob("*.cu*"):
        in_rocm_branch = False  # A guard repeats the comments of the lines that it wraps.
        for number, line in enumerate(file.read_text().splitlines(), 1):
            in_rocm_branch = "// hipport" in line or (in_rocm_branch and line.strip() != "#else")
            if not in_rocm_branch and (mark := MARK.search(line)):
                found.add((file.name, number, mark[1]))
    return found


def reported(*paths):
    return {(each.path, each.line, each.rule) for each in hipport.plan(paths).remaining}


@pytest.fixture
def hazards(project):
    shutil.copytree(HAZARDS, project.root, dirs_exist_ok=True)
    project.write({"hipport.toml": "disable = ['compute-capability']"})
    return project


def test_exactly_the_marked_lines_are_reported(hazards):
    assert len(marked(hazards.root)) > 50
    assert reported() == marked(hazards.root)


@pytest.mark.parametrize("style", STYLES)
def test_and_after_conversion(hazards, style):
    hipport.apply(hipport.plan(style=style))
    assert reported() == marked(hazards.root)


def test_one_file_is_judged_as_in_a_full_run(hazards):
    assert reported("collectives.cu") == {each for each in reported() if each[0] == "collectives.cu"}


def test_windows_line_ends_and_tabs_change_nothing(hazards):
    for file in hazards.root.glob("*.cu*"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n").replace(b"  ", b"\t"))
    assert reported() == marked(HAZARDS)


def test_settings_that_remove_a_hazard_end_its_finding(hazards):
    enabled = ["zero-filled-memory", "compute-capability"]
    hazards.write({"hipport.toml": f"enable = {enabled}\nnative-warp = ['waiting.cu']"})
    gone = {rule for _, _, rule in marked(HAZARDS) - reported()}
    assert gone == {"atomic-never-zeroed", "capability-dispatch", "warp-spinlock"}


def test_warp_size_is_no_constant_in_native_files(project):
    text = "__global__ void k() {\n  __shared__ int partial[warpSize];\n  partial[0] = warpSize;\n}\n"
    project.write({"hipport.toml": "native-warp = ['native.cu']", "native.cu": text, "ported.cu": text})
    assert reported() == {("native.cu", 2, "native-warp-constant")}


def test_a_long_chain_and_deep_nesting_are_read():
    shuffle = "v[0] = __shfl_down_sync(~0u, v[1], 1);"
    chain = "".join(f"if (n == {number}) v[0] = 1; else " for number in range(1500))
    head = "__global__ void k(int* v, int n) {\nif (threadIdx.x > n) return;\n"
    assert convert(f"{head}{chain}\n{shuffle}\n}}\n")[1] == [("divergent-collective", 4)]
    nested = "{" * 1500 + "v[0] = " + "(" * 1500 + "n" + ")" * 1500 + ";" + "}" * 1500
    assert convert(f"{head}{nested}\n{shuffle}\n}}\n")[1] == [
        ("analysis-incomplete", 4),
        ("divergent-collective", 4),
    ]


@pytest.mark.parametrize("name", sorted(file.name for file in HAZARDS.glob("*.cu")))
def test_half_written_code_gives_findings_and_no_crash(name):
    text, chance = (HAZARDS / name).read_text(), random.Random(name)
    rules = set()
    for _ in range(25):
        broken = text
        for _ in range(6):
            start = chance.randrange(len(broken))
            broken = (
                broken[:start]
                + chance.choice(["", "", "{", ")", ";"])
                + broken[start + chance.randrange(25) :]
            )
        rules.update(rule for rule, _ in convert(broken)[1])
    assert rules & set(MARK.findall(text))
    assert "analysis-failed" not in rules


def test_a_fault_in_an_analysis_is_reported_and_the_file_is_still_ported(monkeypatch):
    monkeypatch.setitem(REGISTERED, "divergent-collective", lambda scene, anchor: 1 / 0)
    converted, remaining = convert(SHUFFLE)
    assert "hipport::shfl" in converted
    assert [rule for rule, _ in remaining] == ["analysis-failed"]


def test_every_name_that_a_rule_may_give_has_an_analysis():
    assert {*REGISTERED, "statement"} == ANALYSES - RETIRED
