"""`hipport describe`. The tests of `verify` and `simulate` give it the results of real runs."""

import json
import re
import shutil

import pytest
from markdown_it import MarkdownIt
from support import FIXTURES, SHUFFLE
from test_hooks import VOTE, run

from hipport.project.content_digest import content_digest
from hipport.project.project import open_project
from hipport.report import markdown

RUN = {
    "arch": "gfx90a",
    "lanes": 64,
    "exit_code": 0,
    "kernels": 1,
    "launches": 2,
    "unbuilt_edits": False,
    "errors": [],
    "warnings": [],
}
SIMULATION = {"command": ["make", "check"], "architectures": ["gfx90a"], "stale_guards": 0, "runs": [RUN]}
COUNTS = {"gpu_files": 1, "gpu_files_compiled": 1, "host_files": 0, "host_files_compiled": 0, "kernels": 1}
COUNTS |= {"ptx_files": 1, "ptx_files_same": 1, "links": 0, "links_done": 0}
FILE = {"path": "a.cu", "status": "compiled", "ptx": "same"}
VERIFY = {"passed": True, "architectures": ["gfx90a"], "hipcc": "HIP 6.4", "nvcc": "nvcc 13.0", "base": None}
VERIFY |= {"counts": COUNTS, "files": [FILE], "links": []}
AWKWARD = [
    "a`b``c",
    "`",
    "a|b",
    "<img src=x>",
    "@team",
    "#12",
    "GH-3",
    "**a**",
    "[a](b)",
    "www.a.org",
    ":tada:",
    "$a$",
]


def commit(project):
    for command in ("init -q", "add -A", "commit -qm change"):
        run(project.root, "git", *command.split())
    return run(project.root, "git", "rev-parse", "HEAD").strip()


def section(text, heading):
    return text.partition(f"\n## {heading}")[2].partition("\n## ")[0]


def store(project, name, **members):
    content = {"hipport-format": 1, "content_digest": content_digest(open_project(".")), "findings": []}
    project.write({name: json.dumps(content | members)})


def inline_tokens(text):
    blocks = MarkdownIt().enable(["table", "strikethrough"]).parse(text)
    return [token for block in blocks for token in block.children or ()]


@pytest.fixture
def ported(project):
    project.write({"a.cu": SHUFFLE})
    project.run("convert")
    return project


def test_the_text_is_the_same_before_and_after_the_commit(project):
    shutil.copytree(FIXTURES / "softmax", project.root, dirs_exist_ok=True)
    commit(project)
    assert "run `hipport convert` first" in project.run("describe", exit_code=2).stderr
    command = project.run("convert").stdout.splitlines()[-1].strip()
    text = project.run("describe").stdout
    changes = section(text, "What changed")
    assert "`warp-shuffle` (2 places in `include/warp.cuh`): Shuffles stay inside" in changes
    assert "`cuda-compiler-test` (1 place in `include/warp.cuh`)" in changes
    assert "`runtime-api` (" in changes
    assert "Lines in `CMakeLists.txt`" in changes
    assert command in section(text, "How to build")
    assert "Nothing ran on an AMD GPU" in section(text, "What was not tested")
    assert not re.search(f"in full|not finished|passed|{re.escape(str(project.root))}", text)
    commit(project)
    project.run("describe", "-o", "port.md")
    assert project.read("port.md") == text


def test_an_update_lists_only_its_own_edits_and_what_a_person_changed(ported):
    base = commit(ported)
    ported.write({"b.cu": VOTE})
    ported.run("convert")
    text = ported.run("describe", "--base", base).stdout
    assert "This updates the build" in text
    assert "`warp-vote` (1 place" in text
    assert "`warp-shuffle` (1 place" not in text
    assert "Read `b.cu` in full" in text
    ported.edit("a.cu", "hipport::shfl(", "1 + hipport::shfl(")
    ported.edit("hip_compat/cuda_to_hip.h", "namespace", "int mine; namespace")
    review = section(ported.run("describe", "--base", base).stdout, "How to review")
    assert "edited the AMD branch at `a.cu:2`" in review
    assert "written or edited `hip_compat/cuda_to_hip.h`" in review


def test_what_is_pending_or_needs_a_person_is_said_first(ported):
    ported.write({"b.cu": VOTE + "#include <cudnn.h>\n"})
    text = ported.run("describe").stdout
    assert "The port is not finished" in text.partition("##")[0]
    assert "`warp-vote` (1 place" not in text
    assert re.search(r"(?s)out of date in .*`b.cu`.*- `b.cu:4`: ", section(text, "What needs a person"))


def test_a_project_below_the_top_of_the_repository(project):
    project.write({"my gpu/hipport.toml": "", "my gpu/a.cu": SHUFFLE, "my gpu/Makefile": "a:\n\tnvcc a.cu\n"})
    commit(project)
    project.run("convert", "my gpu")
    assert "in it: my gpu" in project.run("describe", exit_code=2).stderr
    text = project.run("describe", "my gpu").stdout
    assert "cd './my gpu'\nHIPPORT_ARCH=gfx90a hip_compat/with-rocm make\n" in text
    assert "`warp-shuffle` (1 place in `a.cu`)" in text


@pytest.mark.parametrize(
    ("option", "members", "verdict"),
    [
        ("--verify", {"verify": VERIFY}, "passed"),
        ("--verify", {"verify": VERIFY | {"passed": False}}, "failed"),
        ("--verify", {"verify": VERIFY | {"files": [FILE | {"ptx": "changed"}]}}, "failed"),
        ("--verify", {"verify": VERIFY | {"counts": COUNTS | {"gpu_files": 2}}}, "incomplete"),
        ("--simulate", {"simulation": SIMULATION}, "passed"),
        ("--simulate", {"simulation": SIMULATION | {"runs": [RUN | {"exit_code": 2}]}}, "failed"),
        ("--simulate", {"simulation": SIMULATION | {"runs": [RUN | {"errors": ["overrun"]}]}}, "failed"),
        ("--simulate", {"simulation": SIMULATION | {"runs": [RUN | {"launches": 0}]}}, "inconclusive"),
        (
            "--simulate",
            {"simulation": SIMULATION | {"runs": [RUN | {"unbuilt_edits": True}]}},
            "inconclusive",
        ),
        ("--simulate", {"simulation": SIMULATION | {"stale_guards": 1}}, "inconclusive"),
        ("--simulate", {"simulation": SIMULATION | {"architectures": ["gfx90a", "gfx1100"]}}, "inconclusive"),
    ],
)
def test_only_a_whole_pass_is_called_one(ported, option, members, verdict):
    store(ported, "result.json", **members)
    text = ported.run("describe", option, "result.json").stdout
    assert re.findall(r": (\w+)\.\*\*", section(text, "What was tested")) == [verdict]
    assert ("A test failed" in text) == (verdict == "failed")
    assert "Nothing ran on an AMD GPU" in text


@pytest.mark.parametrize(
    ("name", "is_stale"),
    [
        *(
            (name, True)
            for name in (
                "a.cu",
                "table.def",
                "limits.in",
                "Makefile",
                "test.py",
                "hip_compat/own.h",
                "hipport.toml",
            )
        ),
        *((name, False) for name in ("port.md", "build/a.cu", "a.o", "hip_compat/__pycache__/a.pyc")),
    ],
)
def test_a_result_is_stale_once_the_code_has_changed(ported, name, is_stale):
    ported.write({"b.h": '#include "table.def"\n', "table.def": "", ".gitignore": "build/\n"})
    store(ported, "result.json", verify=VERIFY, simulation=SIMULATION)
    ported.write({name: "fast-math = true\n", "b.h": b'#include "table.def"\r\n'})
    result = ported.run("describe", "--verify", "result.json", "--simulate", "result.json")
    assert ("passed" not in result.stdout, "left out" in result.stderr) == (is_stale, is_stale)


def test_a_damaged_or_foreign_result_is_refused(ported):
    store(ported, "simulate.json", simulation=SIMULATION)
    store(ported, "types.json", verify=VERIFY | {"passed": "false"})
    store(ported, "newer.json", verify=VERIFY, **{"hipport-format": 2})
    ported.run("check", "--output-format", "json", "-o", "check.json")
    ported.write({"cut.json": ported.read("types.json")[:90], "empty.json": "", "list.json": "[]"})
    ported.write({"deep.json": "[" * 5000, "binary.json": b"\xff\x00\xfe"})
    for name in ["missing.json", *(file.name for file in ported.root.glob("*.json"))]:
        result = ported.run("describe", "--verify", name, exit_code=2)
        assert (result.stdout, result.stderr.partition(".json")[0]) == ("", f"error: {name[:-5]}")


@pytest.mark.parametrize("text", [*AWKWARD, "a\n# b", "\\`a` `", "(`a`'s)", "&amp;", "~~a~~", "a_b_ <!--"])
def test_any_text_stays_text(text):
    [token] = inline_tokens(markdown.code(text))
    assert (token.type, token.content) == ("code_inline", text.replace("\n", "\ufffd"))
    tokens = inline_tokens(f"So {markdown.prose(f'{text} and `{text}`')}")
    assert {each.type for each in tokens} <= {"text", "code_inline"}
    assert not re.search(
        r"[@#<:$&]\w|www|GH", "".join(each.content for each in tokens if each.type == "text")
    )
    [fence] = MarkdownIt().parse("\n".join(markdown.shell_block([text, "```"])))
    assert fence.content.count("\n") == 2


def test_file_names_and_commands_stay_text(project):
    project.write({f"{name}.cu": SHUFFLE + "#include <cudnn.h>\n" for name in AWKWARD[:5]})
    project.run("convert", exit_code=1)
    store(
        project,
        "result.json",
        simulation=SIMULATION | {"command": AWKWARD, "runs": [RUN | {"errors": AWKWARD}]},
    )
    tokens = inline_tokens(project.run("describe", "--simulate", "result.json").stdout)
    assert {f"{name}.cu" for name in AWKWARD[:5]} <= {
        each.content for each in tokens if each.type == "code_inline"
    }
    assert not [each for each in tokens if each.type in ("html_inline", "link_open", "image")]
    assert "@" not in "".join(each.content for each in tokens if each.type == "text")


def test_a_long_text_is_shortened_and_keeps_every_section(ported):
    runs = [RUN | {"errors": ["\u754c" * 250] * 6}] * 3
    for number in range(30):
        store(ported, f"{number}.json", simulation=SIMULATION | {"runs": runs})
    text = ported.run("describe", *(f"--simulate={number}.json" for number in range(30))).stdout
    assert 10_000 < len(text.encode()) < 65_536
    assert re.search(r"(?m)^- \.\.\. and \d+ more\.$", text)
    assert "Nothing ran on an AMD GPU" in text
