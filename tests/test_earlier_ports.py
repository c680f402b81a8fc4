"""What earlier releases wrote into users' projects checks, upgrades and reverts."""

import pytest
from earlier_ports import PORTS, files_of
from formatters import clang_format, cpp_files, ruff

import hipport


def sources(files):
    """Less the baseline, which is the user's and stays."""
    return {path: content for path, content in files.items() if path != "hipport-baseline.json"}


@pytest.mark.parametrize("port", PORTS)
def test_a_port_checks_upgrades_and_reverts(project, port):
    before, after = files_of(port, "before"), files_of(port, "after")
    project.write(after)
    undone = {change.path: change.after for change in hipport.plan_revert().changes}
    assert sources({path: text for path, text in (after | undone).items() if text is not None}) == before

    plan = hipport.plan()
    assert port.endswith(plan.style)
    assert {each.rule for each in plan.findings if each.severity != "note"} <= {"generated-file-outdated"}
    assert all(change.path.startswith(plan.folder + "/") for change in plan.changes)
    hipport.apply(plan)
    project.run("check", "--strict")
    project.run("revert")
    assert sources(project.snapshot()) == before


def test_settings_rules_and_baseline_keep_their_meaning(project):
    project.write(files_of("0.1-configured-guards", "after"))
    project.run("convert")
    header = project.read("ports/rocm/compat.h")
    assert all(each in header for each in ("siteRocmProfilerStart", "float site_clock()", "zeroed_malloc"))
    assert "-ffp-contract=off" in hipport.flags()
    assert "rintf(*v)" in project.read("lock.cu")
    project.run("test", "site.yaml")
    found = project.run("check", "--no-baseline", "--output-format", "concise", exit_code=1).stdout
    assert [line.split()[:3] for line in found.splitlines()] == [
        ["lock.cu:4:10:", "warning", "lane-spinlock"],
        ["lock.cu:18:44:", "warning", "site-trace"],
    ]


def test_a_port_that_formatters_have_changed_upgrades(project):
    project.write(files_of("0.1-make-guards", "after"))
    clang_format(cpp_files(project.root), "LLVM")
    ruff("format", "--line-length", "79", "hip_compat", "hip_compat/with-rocm")
    assert project.header.splitlines()[1] == "// to date."
    project.run("convert")
    project.run("check", "--strict")
    project.run("revert")
    assert not (project.root / "hip_compat").exists()
