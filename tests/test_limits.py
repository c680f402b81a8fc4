"""A file beyond the limits is refused by name, one within them is ported, and neither stops the rest."""

import os

import pytest
from support import SHUFFLE, convert

from hipport.pipeline.convert import sources
from hipport.project.encoding import LARGEST_MEGABYTES
from hipport.syntax.nesting import DEEPEST

SITE = "v = __shfl_sync(~0u, v, 0);\n"
NESTED = {
    "braces": lambda depth: "{\n" * (depth - 1) + SITE + "}\n" * (depth - 1),
    "sites": lambda depth: "int v = " + "__shfl_sync(~0u, " * depth + "v" + ", 0)" * depth + ";\n",
    "conditionals": lambda depth: "#ifdef A\n" * depth + SITE + "#endif\n" * depth,
}


def test_one_bad_file_does_not_stop_the_rest(project, monkeypatch):
    def faulty(path, *arguments):
        return 1 / 0 if path == "fault.cu" else working(path, *arguments)

    working = sources.convert_file
    monkeypatch.setattr(sources, "convert_file", faulty)
    bad = {"binary.h": b"\0\1", "fault.cu": SHUFFLE, "huge.h": "", "open.cu": "#if A\n" + SHUFFLE}
    project.write(bad | {"good.cu": "".join(f'#include "{name}"\n' for name in bad) + SHUFFLE})
    os.truncate(project.root / "huge.h", LARGEST_MEGABYTES * 1_000_000 + 1)
    os.mkfifo(project.root / "pipe.cu")
    assert f"limit of {LARGEST_MEGABYTES} MB" in project.run("convert", exit_code=1).stdout
    assert "hipport::shfl" in project.read("good.cu")
    assert project.findings() == [
        ("binary.h", 1, "unreadable-file"),
        ("fault.cu", 1, "internal-error"),
        ("huge.h", 1, "unreadable-file"),
        ("open.cu", 1, "unmatched-conditional"),
    ]


@pytest.mark.parametrize("nested", NESTED.values(), ids=NESTED)
def test_nesting(project, nested):
    project.write({"within.cu": nested(DEEPEST), "beyond.cu": nested(DEEPEST + 1)})
    project.run("convert", exit_code=1)
    assert "hipport::shfl" in project.read("within.cu")
    assert [(path, rule) for path, _, rule in project.findings()] == [("beyond.cu", "nested-too-deep")]


def test_branches_that_open_the_same_brace_do_not_count_as_nesting(project):
    project.write({"a.cu": "#if A\nvoid f() {\n#else\nvoid g() {\n#endif\n}\n" * (2 * DEEPEST) + SHUFFLE})
    project.run("convert")
    assert "hipport::shfl" in project.read("a.cu")


def test_a_long_chain_of_else_ifs_is_not_nesting():
    text, remaining = convert("void f() {\n" + f"if (v) {SITE}else " * 1000 + "v = 0;\n}\n")
    assert (text.count("hipport::shfl"), remaining) == (1000, [("analysis-incomplete", 1)])
