"""What programs and browsers read, and how hipport behaves on a terminal."""

import io
import json
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import attrs
import jsonschema
import pytest
import sarif_om
import yaml
from support import REPOSITORY, SHUFFLE

from hipport.cli.main import main
from hipport.report import progress
from hipport.report.formats import FORMATS
from hipport.report.text import write

AWKWARD_NAME = "a, b%#&é.cu"
AWKWARD = (
    b"__global__ void k(int* v, int n) {\n"
    b"  if (v[threadIdx.x] % n) return;\n"
    b"  *v = __shfl_down_sync(~0u, *v, 1);  // </pre><script>alert(1)</script> \x1b[2J \xe9\n"
    b"}\n"
)


@pytest.fixture
def awkward(project):
    project.write(
        {f"gpu/{AWKWARD_NAME}": AWKWARD, "gpu/hipport.toml": "severity = {divergent-collective = 'warning'}"}
    )
    return project


def output(project, output_format):
    return project.run("check", "gpu", "--output-format", output_format, exit_code=1).stdout


@pytest.mark.parametrize("output_format", FORMATS)
def test_every_format_is_clean_text_and_can_go_to_a_file(awkward, output_format):
    text = output(awkward, output_format)
    assert "divergent-collective" in text
    assert "\x1b" not in text
    assert "\\udc" not in text
    awkward.run("check", "gpu", "--output-format", output_format, "-o", "out/report", exit_code=1)
    assert awkward.read("out/report") == text


def test_full_output_shows_the_pending_fix(project):
    project.write({"a.cu": SHUFFLE})
    lines = project.run("check", exit_code=1).stdout.splitlines()
    assert lines[6:10] == [
        "    +   return hipport::shfl(~0u, v, 0);",
        "    + #else",
        "        return __shfl_sync(~0u, v, 0);",
        "    + #endif",
    ]


def test_a_fix_in_json_is_what_convert_writes(project):
    project.write({"a.cu": SHUFFLE})
    report = json.loads(project.run("check", "--output-format", "json", exit_code=1).stdout)
    fix = report["findings"][0]["fix"]
    project.run("convert")
    assert project.read("a.cu") == SHUFFLE.replace(fix["before"], fix["after"])
    assert (report["hipport-format"], report["summary"]["pending"], fix["line"]) == (1, 2, 2)


def check_against(model, value):
    """`sarif_om` is generated from the standard's schema, and has its properties and required ones."""
    properties = {each.metadata["schema_property_name"]: each for each in attrs.fields(model)}
    assert value.keys() <= properties.keys()
    assert {name for name, each in properties.items() if each.default is attrs.NOTHING} <= value.keys()
    for key in value.keys() & SARIF_CLASSES.keys():
        for item in value[key] if isinstance(value[key], list) else [value[key]]:
            check_against(getattr(sarif_om, SARIF_CLASSES[key]), item)


SARIF_CLASSES = {
    "runs": "Run",
    "tool": "Tool",
    "driver": "ToolComponent",
    "rules": "ReportingDescriptor",
    "defaultConfiguration": "ReportingConfiguration",
    "results": "Result",
    "locations": "Location",
    "physicalLocation": "PhysicalLocation",
    "artifactLocation": "ArtifactLocation",
    "fixes": "Fix",
    "artifactChanges": "ArtifactChange",
    "replacements": "Replacement",
    "insertedContent": "ArtifactContent",
    **dict.fromkeys(["region", "deletedRegion"], "Region"),
    **dict.fromkeys(["message", "description"], "Message"),
    **dict.fromkeys(["shortDescription", "fullDescription", "help"], "MultiformatMessageString"),
}


def test_sarif(awkward):
    log = json.loads(output(awkward, "sarif"))
    check_against(sarif_om.SarifLog, log)
    if schema := os.environ.get("HIPPORT_SARIF_SCHEMA"):  # The standard's own file is not ours to ship.
        jsonschema.validate(log, json.loads(Path(schema).read_text()))
    [run] = log["runs"]
    result = run["results"][0]
    assert (
        run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"]
        == result["ruleId"]
        == "divergent-collective"
    )
    place = result["locations"][0]["physicalLocation"]
    assert unquote(place["artifactLocation"]["uri"]) == f"gpu/{AWKWARD_NAME}"
    assert place["region"] == {"startLine": 3, "startColumn": 8, "endColumn": 24}
    assert r"v\[threadIdx.x\]" in result["message"]["text"]
    awkward.write({f"gpu/{AWKWARD_NAME}": b"\n\n" + AWKWARD})
    moved = json.loads(output(awkward, "sarif"))["runs"][0]["results"][0]
    assert moved["partialFingerprints"] == result["partialFingerprints"]


def test_github_annotations_are_one_escaped_line_each(awkward):
    lines = output(awkward, "github").splitlines()
    assert all(line.startswith(("::error ", "::warning ")) for line in lines)
    assert lines[0].startswith("::warning file=gpu/a%2C b%25#&é.cu,line=3,col=8,")
    assert "v[threadIdx.x] %25 n" in lines[0]


def test_gitlab_fingerprints_tell_equal_lines_apart(project):
    project.write({"gpu/a.cu": "void f() {\n  __syncwarp();\n  __syncwarp();\n}\n"})
    issues = json.loads(output(project, "gitlab"))
    assert [each["location"] for each in issues[:2]] == [
        {"path": "gpu/a.cu", "lines": {"begin": line}} for line in (2, 3)
    ]
    assert len({each["fingerprint"] for each in issues}) == len(issues)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links.update(value for key, value in attributes if key in ("href", "src"))

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_keeps_source_as_text(awkward):
    page = Page(output(awkward, "html"))
    assert "script" not in page.tags
    assert page.links == {"#person-divergent-collective"}
    assert "</pre><script>alert(1)</script>" in page.text
    assert "if (v[threadIdx.x] % n) return;" in page.text
    assert "50%ported automatically 1 of 2 places" in page.text


@pytest.mark.parametrize("output_format", FORMATS)
def test_nothing_to_report(project, output_format):
    project.write({"a.h": "int a;\n"})
    text = project.run("check", "--output-format", output_format).stdout
    assert bool(text) == (output_format not in ("full", "concise", "github"))


def test_the_rule_schema_accepts_the_built_in_rules_and_rejects_slips(project):
    validator = jsonschema.Draft7Validator(json.loads(project.run("schema", "rule").stdout))
    files = sorted((REPOSITORY / "rules").rglob("*.yaml"))
    for rule in (each for file in files for each in yaml.safe_load_all(file.read_text())):
        validator.validate(rule)
    lint = {
        "id": "a",
        "kind": "lint",
        "summary": "s",
        "reason": "r",
        "severity": "note",
        "message": "m",
        "help": "h",
    }
    assert validator.is_valid(lint | {"pattern": "f($X)", "where": {"$X": "1"}})
    for slip in (
        {"severity": "fatal"},
        {"nams": []},
        {"names": "a"},
        {"where": {"namspace": "a"}},
        {"kind": "x"},
    ):
        assert not validator.is_valid(lint | slip)


def test_the_settings_schema(project):
    validator = jsonschema.Draft7Validator(json.loads(project.run("schema", "settings").stdout))
    assert validator.is_valid({"style": "header", "per-path": [{"paths": ["a"], "severity": {"b": "note"}}]})
    for slip in (
        {"style": "none"},
        {"strict": "yes"},
        {"per-path": [{}]},
        {"header": "a.txt"},
        {"exclud": []},
    ):
        assert not validator.is_valid(slip)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(("no_color", "is_styled"), [("", True), ("1", False)])
def test_no_color(monkeypatch, no_color, is_styled):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    write([[("error", "bold red")]], terminal := Terminal())
    assert ("\x1b[" in terminal.getvalue()) is is_styled


@pytest.mark.parametrize(
    ("stream", "seconds", "shows"), [(Terminal, 9, True), (Terminal, 0, False), (io.StringIO, 9, False)]
)
def test_progress_shows_only_on_a_terminal_in_a_long_run(monkeypatch, stream, seconds, shows):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", errors := stream())
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 5 - seconds)
    with progress.progress_bar("Checking") as advance:
        advance(3, 7)
    assert ("3/7" in errors.getvalue()) is shows


def test_help_has_examples_and_there_is_a_version(project):
    for command in ["", *main.list_commands(None)]:
        assert "hipport " + command in project.run(*command.split(), "--help").stdout.partition("Example")[2]
    assert not re.search(r"(?m)\.\.\.$", project.run("--help").stdout.partition("Commands:")[2])
    assert project.run("--version").stdout.startswith("hipport, version ")


def test_bash_completes_commands_and_rules(project):
    script = project.run("completion", "bash").stdout
    ask = (
        'COMP_WORDS=({}); COMP_CWORD={}; COMPREPLY=(); _hipport_completion hipport; echo "${{COMPREPLY[@]}}"'
    )
    script += "\n".join([ask.format("hipport che", 1), ask.format("hipport check --select lane-sp", 3)])
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert result.stdout.split() == ["check", "lane-spinlock"]
