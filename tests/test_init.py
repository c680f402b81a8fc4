"""`hipport init`. What it writes is run by real pre-commit and real bash."""

import json
import os
import sys
from difflib import SequenceMatcher
from types import SimpleNamespace

import pytest
import yaml
from support import SHUFFLE, Project
from test_hooks import HOOKS, VOTE, run

from hipport.pipeline.init import install_source, team_text

CONFIG, GITLAB, WORKFLOW = ".pre-commit-config.yaml", ".gitlab-ci.yml", ".github/workflows/hipport.yml"
SOURCE = "git+https://example.org/team/hipport@v1"


@pytest.fixture(autouse=True)
def _installed_from_nowhere(monkeypatch):
    monkeypatch.setattr(install_source, "distribution", lambda _: SimpleNamespace(read_text=lambda _: None))


def loaded(project, name):
    return list(yaml.load_all((project.root / name).read_bytes(), yaml.BaseLoader))[-1]


def only_adds(before, after):
    return {each[0] for each in SequenceMatcher(None, before, after, False).get_opcodes()} == {
        "equal",
        "insert",
    }


def test_it_adds_three_files_says_what_is_left_and_is_safe_to_repeat(project):
    project.write({"a.cu": SHUFFLE})
    assert "+++ b/hipport.toml" in project.run("init", "--diff").stdout
    assert list(project.snapshot()) == ["a.cu"]
    said = project.run("init").stdout
    assert all(step in said for step in ("hipport convert .", "pre-commit install", "HIPPORT_SOURCE"))
    first = project.snapshot()
    assert set(first) == {"a.cu", "hipport.toml", CONFIG, WORKFLOW}
    assert project.run("init").stdout.count("Kept") == 3
    assert project.snapshot() == first
    # The examples in the settings are valid too.
    lines = project.read("hipport.toml").splitlines()
    project.write({"hipport.toml": "\n".join(line[2:] for line in lines if " = " in line)})
    project.run("convert")


def test_the_hook_matches_the_files_that_the_published_one_does():
    assert HOOKS[0]["files"] == team_text.HOOK_FILES


@pytest.mark.parametrize(
    "text",
    [
        "repos:\n- repo: a  # why\n  hooks: []\n\n# About the next key.\nfail_fast: true\n",
        "repos:\n    -   repo: a\n        hooks: []",
        "\ufeff---\r\nrepos:\r\n  # First.\r\n  - &a\r\n    repo: a\r\n  - *a\r\n...\r\n",
        "  repos:\n    -\n      repo: a\n      exclude: |\n        (?x)a\n        # b\n  ci: {}\n",
        "repos:  # None yet.\nci: {}\n",
        "# Nothing.",
        "fail_fast: true",
        '{"repos": [{"repo": "a"}]}',
        "repos: [\n  {repo: a},\n]\n",
    ],
)
def test_the_hook_joins_a_config_of_any_layout(project, text):
    project.write({CONFIG: text.encode()})
    before = yaml.load(text, yaml.BaseLoader) or {}
    project.run("init", "--source", SOURCE)
    ours = {"repo": "https://example.org/team/hipport", "rev": "v1", "hooks": [{"id": "hipport-check"}]}
    assert loaded(project, CONFIG) == before | {"repos": [*(before.get("repos") or []), ours]}
    after = (project.root / CONFIG).read_bytes().decode()
    assert only_adds(text, after)
    assert after.count("\r\n") == (after.count("\n") if "\r" in text else 0)
    assert "Kept the commit hook" in project.run("init").stdout


def test_an_empty_list_becomes_a_block(project):
    project.write({CONFIG: "repos: []  # Ours.\n"})
    project.run("init")
    assert project.read(CONFIG).startswith("repos:  # Ours.\n  - repo: local\n")


@pytest.mark.parametrize(
    "text", [b"repos: [", b"- repo: a\n", b"repos: a\n", b"\xff\xfe\x00", b"a: " + b"[" * 520]
)
def test_a_config_that_cannot_be_extended_is_left_to_a_person(project, text):
    project.write({CONFIG: text})
    said = project.run("init", exit_code=1).stdout
    assert f"Left {CONFIG} as it is" in said
    assert "- id: hipport-check" in said
    assert project.snapshot()[CONFIG] == text


def test_what_exists_is_kept(project):
    files = {
        "pyproject.toml": "[tool.hipport]\nstrict = true\n",
        WORKFLOW: "name: other\n",
        "hooks.yaml": "repos:\n",
    }
    project.write(files)
    (project.root / CONFIG).symlink_to("hooks.yaml")
    before = project.snapshot()
    assert "symbolic link" in project.run("init", exit_code=1).stdout
    after = project.snapshot()
    assert "hipport check" in after.pop(".github/workflows/hipport-2.yml").decode()
    assert after == before


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("build:\n  script: [!reference [.a, script]]", "test"),
        ("spec:\n  inputs: {}\n---\nstages: [build]\nhipport:\n  script: [x]\n", ".pre"),
        ("include: other.yml\r\n", ".pre"),
    ],
)
def test_the_gitlab_job_joins_the_pipeline_in_a_stage_that_it_has(project, text, stage):
    project.write({GITLAB: text.encode()})
    before = loaded(project, GITLAB)
    project.run("init")
    after = loaded(project, GITLAB)
    [name] = after.keys() - before.keys()
    assert after.pop(name)["stage"] == stage
    assert after == before
    assert project.snapshot()[GITLAB].startswith(text.encode())
    assert WORKFLOW not in project.snapshot()


def test_each_project_of_a_monorepo_gets_its_own(project):
    project.write({"a/k.cu": SHUFFLE, "it's b/k.cu": SHUFFLE})
    for folder in ("a", "it's b") * 2:
        project.run("init", folder, "--ci", "github", "--ci", "gitlab")
    assert len(loaded(project, CONFIG)["repos"]) == len(loaded(project, GITLAB)) == 2
    assert len(list(project.root.glob(".github/workflows/*"))) == 2
    assert len(list(project.root.glob("*/hipport.toml"))) == 2


def test_a_folder_of_a_ported_project_does_not_become_a_root(project):
    project.write({"src/k.cu": SHUFFLE})
    project.run("convert", "src")
    assert "The port was made for src" in project.run("init", "src").stdout
    assert "src/hipport.toml" not in project.snapshot()


@pytest.mark.parametrize(
    "source",
    ["git+https://me:secret@example.org/h@v1", "https://example.org/h", "${{ github.token }}", "a\nb", ""],
)
def test_a_source_that_would_not_work_is_refused(project, source):
    assert "secret" not in project.run("init", "--source", source, exit_code=2).output
    assert project.snapshot() == {}


def test_the_source_is_where_pip_installed_it_from(project, monkeypatch):
    record = {"url": "https://example.org/hipport", "vcs_info": {"vcs": "git", "commit_id": "1234567"}}
    installed = SimpleNamespace(read_text=lambda _: json.dumps(record))
    monkeypatch.setattr(install_source, "distribution", lambda _: installed)
    assert "HIPPORT_SOURCE" not in project.run("init").stdout
    assert yaml.safe_load(project.read(CONFIG))["repos"][0]["rev"] == "1234567"
    assert "pip install git+https://example.org/hipport@1234567" in project.read(WORKFLOW)


def test_the_hook_and_both_jobs_fail_when_the_port_falls_behind(tmp_path, monkeypatch):
    project, tools, folder = Project(tmp_path / "top"), Project(tmp_path / "tools"), "it's $(exit 3)"
    tools.write(
        {
            "pip": '#!/bin/sh\necho "pip $2"\n',
            "hipport": f'#!/bin/sh\nexec "{sys.executable}" -m hipport "$@"',
        }
    )
    for tool in tools.root.iterdir():
        tool.chmod(0o755)
    project.write({f"{folder}/a.cu": SHUFFLE, f"{folder}/notes.md": "", "other/b.cu": VOTE})
    monkeypatch.chdir(project.root)
    monkeypatch.setenv("PATH", f"{tools.root}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    run(".", "git", "init", "-q")
    project.run("init", folder, "--ci", "github", "--ci", "gitlab")
    project.run("convert", folder)
    run(".", "git", "add", ".")
    [workflow], [job] = project.root.glob(".github/workflows/*"), loaded(project, GITLAB).values()
    steps = loaded(project, workflow)["jobs"]["check"]["steps"]
    scripts = ["\n".join(step["run"] for step in steps if "run" in step), "\n".join(job["script"])]

    def run_all(exit_code):
        said = [run(".", "bash", "-ec", each, exit_code=exit_code, HIPPORT_SOURCE=SOURCE) for each in scripts]
        return [*said, run(".", sys.executable, "-m", "pre_commit", "run", "-a", exit_code=exit_code)]

    assert "set this CI variable" in run(".", "bash", "-ec", scripts[0], exit_code=1, HIPPORT_SOURCE="")
    assert f"pip {SOURCE}" in run_all(0)[0]
    project.write({f"{folder}/a.cu": SHUFFLE})
    assert all("has no ROCm branch yet" in each for each in run_all(1))
    assert json.loads(project.read(job["artifacts"]["reports"]["codequality"]))
