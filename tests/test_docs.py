import re
import shutil
from dataclasses import fields

from support import FIXTURES, REPOSITORY, SHUFFLE

from hipport.project.settings import Settings
from hipport.report.reference import reference
from hipport.rules.ruleset import builtin_rules


def code_blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (REPOSITORY / page).read_text())


def test_the_rule_reference_is_up_to_date():
    assert (REPOSITORY / "docs/rules.md").read_text() == reference(builtin_rules()), (
        "run scripts/rule-reference"
    )


def test_the_readme_shows_what_the_demo_does(project):
    before, after = code_blocks("README.md", "cpp")
    shutil.copytree(FIXTURES / "softmax", project.root, dirs_exist_ok=True)
    assert before in project.read("include/warp.cuh")
    project.run("convert")
    assert after in project.read("include/warp.cuh")


def test_the_api_example_runs(project, capsys):
    project.write({"src/a.cu": SHUFFLE})
    exec(code_blocks("docs/porting.md", "python")[0])
    assert "-DUSE_ROCM" in capsys.readouterr().out
    assert list(project.snapshot()) == ["src/a.cu"]


def test_the_rule_example_passes(project):
    project.write({"own.yaml": code_blocks("docs/writing-rules.md", "yaml")[0]})
    assert "2 examples, 0 failed" in project.run("test", "own.yaml").stdout


def test_the_hazard_example_passes(project):
    project.write({"own.yaml": code_blocks("docs/writing-rules.md", "yaml")[1]})
    assert "2 examples, 0 failed" in project.run("test", "own.yaml").stdout


def test_the_settings_for_checking_are_valid(project):
    project.write({"hipport.toml": code_blocks("docs/checking.md", "toml")[0], "a.h": ""})
    assert "Checked 1 file" in project.run("check").stderr


def test_every_hazard_is_listed():
    page = (REPOSITORY / "docs/checking.md").read_text()
    hazards = [rule.id for rule in builtin_rules().lints if "hazards" in rule.file.rsplit("rules", 1)[1]]
    assert len(hazards) > 30
    assert [each for each in hazards if f"`{each}`" not in page] == []


def test_every_setting_is_described():
    described = re.findall(r"(?m)^\| `([\w-]+)` \|", (REPOSITORY / "docs/settings.md").read_text())
    assert described == [each.name.replace("_", "-") for each in fields(Settings)]
