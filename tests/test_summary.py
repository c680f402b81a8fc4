"""The closing lines say what is true."""

import pytest
from support import SHUFFLE, convert

from hipport.report.coverage import GAPS
from hipport.rules.ruleset import builtin_rules

ALL_CLEAR = "Nothing needs a person."


def test_all_clear_names_what_the_settings_left_out(project):
    project.write({"a.cu": SHUFFLE, "old/b.cu": SHUFFLE, "hipport.toml": "exclude = ['old']"})
    assert f"{ALL_CLEAR}\nLeft out by the settings: old\n" in project.run("convert").stdout


def test_hidden_findings_are_counted(project):
    project.write({"a.cu": "#include <cudnn.h>\n"})
    project.run("convert", exit_code=1)
    project.run("check", "--update-baseline")
    output = project.run("convert").stdout
    assert "No new findings.\nNot shown: 1 finding" in output
    assert ALL_CLEAR not in output


def test_a_port_with_includes_left_is_not_all_clear(project):
    project.write({"a.cu": '#include "b.h"\n', "b.h": "#ifdef __CUDACC__\nvoid f();\n#endif\n"})
    output = project.run("convert", "a.cu").stdout
    assert "the port is not complete" in output
    assert ALL_CLEAR not in output


def test_one_rule_does_not_hide_another(project):
    project.write({f"a{number}.cu": "#include <cudnn.h>\n" for number in range(30)})
    project.write({"z.py": "import pycuda\n", "z.cu.in": "#if A\n__global__ void k() {}\n"})
    output = project.run("convert", exit_code=1).stdout
    assert output.count("error nvidia-only-library") == 3
    assert "27 more of nvidia-only-library (30 in 30 files)" in output
    assert "z.py:1:1: warning nvidia-only-package" in output
    gaps = "Not covered:\n  Files that were not converted: z.cu.in\n  CUDA in other languages: z.py\n"
    assert gaps in output
    assert gaps in project.run("check", exit_code=1).stderr


def test_every_gap_is_a_rule():
    assert {rule for rules in GAPS.values() for rule in rules} <= builtin_rules().by_id.keys()


SYNC = "v = __shfl_sync(~0u, v, 0);\n"


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (
            lambda count: (
                "#if N == 0\n" + "".join(f"#elif N == {n + 1}\n{SYNC}" for n in range(count)) + "#endif\n"
            ),
            32,
        ),
        (lambda count: SYNC * count, 200),
        (lambda count: "v += 1;\n" * count + f"if (v) {SYNC}", 100),
    ],
)
def test_a_search_that_is_cut_short_says_so(body, limit):
    for count, expected in ((limit - 1, []), (limit + 1, ["analysis-incomplete"])):
        remaining = convert(f"__global__ void k(int v) {{\n{body(count)}}}\n")[1]
        assert [rule for rule, _ in remaining] == expected
