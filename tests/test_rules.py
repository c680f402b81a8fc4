import re
from dataclasses import replace

import pytest
from support import FIXTURES, REPOSITORY, source, without_hashes

from hipport.pipeline.examples import needs_more_than_source, run_examples, shows
from hipport.rules.analysis_names import ANALYSES
from hipport.rules.kinds import Lint, Rewrite
from hipport.rules.languages import languages, uses_in
from hipport.rules.ruleset import RuleSet, builtin_rules, load_rules

RULES = builtin_rules()
HEAD = "id: mine\nsummary: Mine.\nreason: Because.\n"
OWN_RULES = source(r"""
    id: fast-square
    kind: rewrite
    summary: Squares.
    reason: A test.
    pattern: fast_pow($X, $N)
    where: {$N: "2"}
    replace: square($X)
    examples:
      match: [{code: "int y = fast_pow(a + 1, 2);", becomes: "square(a + 1)"}]
      ignore: ["int y = fast_pow(a, 3);"]
    ---
    id: no-logging
    kind: lint
    summary: Logging.
    reason: A test.
    severity: warning
    pattern: device_log($$$ARGUMENTS)
    message: logs $$$ARGUMENTS
    help: Do not.
    ---
    id: rdma-flush
    kind: shim
    summary: Does nothing. \
    reason: A test.
    layer: c
    hip: {from: 6.10, below: 7.1}
    provides: [cudaDeviceFlushGPUDirectRDMAWrites]
    code: "#define cudaDeviceFlushGPUDirectRDMAWrites() hipSuccess"
""")


# compiled/test_rule_output.py tries the examples that need a compiler or a setting.
RUNNABLE = [rule for rule in RULES.by_id.values() if rule.matching and not needs_more_than_source(rule)]


@pytest.mark.parametrize("rule", RUNNABLE, ids=lambda rule: rule.id)
def test_examples(rule):
    assert [failure.problem for failure in run_examples(rule, RULES)] == []
    for example in rule.matching if isinstance(rule, Rewrite) else ():
        assert not example.becomes or not shows(rule, example.becomes, example.code)
    assert not isinstance(rule, Rewrite) or any(example.becomes for example in rule.matching)


def test_a_rule_without_an_example_has_a_test_that_names_it():
    """A finding about a whole project, or from a compiler, cannot be shown in one snippet."""
    tests = "\n".join(file.read_text() for file in (REPOSITORY / "tests").rglob("test_*.py"))
    named = set(re.findall(r"[a-z0-9]+(?:-[a-z0-9]+)+", tests))
    # These have their examples in the table of uses, and test_languages.py runs those.
    named |= {use.rule for language in languages() for use in uses_in(language) if use.matching}
    # An optional shim's examples are compiled with its parts.
    parts = {need for shim in RULES.shims if shim.optional and shim.matching for need in shim.needs}
    bare = [rule for rule in RULES.by_id.values() if not rule.matching and rule.id not in parts]
    assert [rule.id for rule in bare if not isinstance(rule, Lint) or rule.matchers] == []
    assert [rule.id for rule in bare if rule.id not in named] == []


@pytest.mark.parametrize(
    ("files", "finding"),
    [
        ({"a.cu": b"int a;\n// old\rint b;\n"}, ("a.cu", 2, "ambiguous-text")),
        (
            {"Makefile": "all:\n\tnvcc --use_fast_math a.cu\n", "a.cu": "__global__ void k() {}\n"},
            ("Makefile", 2, "build-fast-math"),
        ),
    ],
)
def test_findings_about_a_whole_file(project, files, finding):
    project.write(files)
    assert finding in project.findings()


def test_every_helper_that_a_rule_names_is_provided():
    targets = {rule.names[name] for table in (RULES.renames, RULES.aliases) for name, rule in table.items()}
    helpers = {target for target in targets if target.lower().startswith("hipport")}
    assert {
        name for name in helpers if not {name, name.rpartition("::")[0]} & RULES.providers.keys()
    } == set()


@pytest.fixture
def with_own_rules(project):
    project.write({"hipport.toml": "rules = ['my-rules']", "my-rules/own.yaml": OWN_RULES})
    return project


def test_patterns_rewrite_nested_sites_and_macro_bodies(with_own_rules):
    text = """
        #define AREA(r) fast_pow(r, 2)

        __global__ void k() {
          x = fast_pow(fast_pow(__fadd_rn(a, b), 2), /* two */ 2) + fast_pow(c, 3);
          device_log("é", f<1, 2>(x));
        }
    """
    with_own_rules.write({"a.cu": text})
    output = with_own_rules.run("convert").stdout
    result = without_hashes(with_own_rules.read("a.cu"))
    assert "#define AREA(r) square(r)\n" in result
    assert "x = square(square(hipport::fadd_rn(a, b))) + fast_pow(c, 3);\n" in result
    assert 'warning no-logging logs "é", f<1, 2>(x)' in output


def test_an_own_shim_ends_a_finding(with_own_rules):
    with_own_rules.write({"a.cu": "void f() { cudaDeviceFlushGPUDirectRDMAWrites(); }\n"})
    with_own_rules.run("convert")
    version = "HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR"
    assert f"Does nothing.\n#if {version} >= 610 && {version} < 701\n" in with_own_rules.header


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("(a + 1, 2)", "(a + 1, 4)", "own.yaml:9: fast-square: the rule does not match"),
        ("(a, 3)", "(a, 2)", "own.yaml:10: fast-square: the rule matches"),
        ("square(a + 1)", "cube(a + 1)", "own.yaml:9: fast-square: expected `cube(a + 1)`"),
        ("square(a + 1)", "fast_pow(a + 1, 2)", "own.yaml:9: fast-square: expected `fast_pow(a + 1, 2)`"),
    ],
)
def test_the_test_command_reports_a_wrong_example(with_own_rules, old, new, problem):
    assert "3 rules, 2 examples, 0 failed" in with_own_rules.run("test", "my-rules").stdout
    with_own_rules.edit("my-rules/own.yaml", old, new)
    assert problem in with_own_rules.run("test", "my-rules", exit_code=1).stdout


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("kind: macro", "bad.yaml:4: `kind` must be one of"),
        ("kind: alias", "bad.yaml:1: `names` is missing"),
        ("kind: alias\nnames: {a: b}\nlayr: c", "bad.yaml:6: unknown key `layr`; did you mean `layer`?"),
        ("kind: alias\nnames:\n  a: b\n  a: c", "bad.yaml:7: `a` appears twice"),
        ("kind: alias\nnames:\n  a: 'b; evil()'", "bad.yaml:6: `b; evil()` is not allowed"),
        ("kind: alias\nnames: [a]", "bad.yaml:5: expected `key: value` pairs"),
        ("kind: alias\nnames: {a: b", "bad.yaml:6: not valid YAML"),
        ("kind: shim\nfile: gone.h", "bad.yaml:5: cannot read gone.h"),
        ("kind: shim\ncode: x\nneeds: [nothing]", "bad.yaml:1: mine needs nothing, which is not a shim"),
        ("kind: shim\ncode: x\nneeds: [mine]", "bad.yaml:1: shims need each other in a circle"),
        ("kind: shim\nheaders: {../up.h: ''}", "bad.yaml:5: `../up.h` is not allowed"),
        ("kind: rewrite\npattern: f($X\nreplace: g", "bad.yaml:5: `pattern` must be one C++ expression"),
        ("kind: rewrite\npattern: f($X)\nreplace: g($Y)", "bad.yaml:6: $Y does not appear in the pattern"),
        ("kind: rewrite\nnames: {a: b}\nneutral: true", "bad.yaml:6: `gate` and `brackets` rules"),
        (
            "kind: lint\nseverity: note\nmessage: m\nhelp: h\nasm: (",
            "bad.yaml:8: `asm` is not a regular expression",
        ),
        (f"kind: shim\ncode: x\n---\n{HEAD}kind: shim\ncode: x", "bad.yaml:7: the id mine is taken by"),
    ],
)
def test_a_bad_rule_is_named_with_its_line(project, rest, message):
    project.write({"bad.yaml": f"{HEAD}{rest}\n"})
    assert message in project.run("test", "bad.yaml", exit_code=2).stderr


def test_rule_files_of_the_first_release_keep_working(project):
    assert "25 rules, 30 examples, 0 failed" in project.run("test", FIXTURES / "rules").stdout


def test_what_the_first_release_let_pass_still_loads_and_means_the_same(project):
    lint = "kind: lint\nseverity: note\nmessage: m\nhelp: h"
    rules = {
        "dollar": f"{lint}\npattern: sys$call($x)\nsymbol: ''\n"
        "examples: {match: ['int a = sys$call($x);'], ignore: ['int a = sys$call(y);']}",
        "idle": "kind: rewrite\npattern: f($X)\nreplace: g($X)\nfind: ''\n"
        "where: {declarations-too: true, expected: [], through-reference: false, $Y: ''}\n"
        "examples: {match: [{code: 'int a = f(1);', becomes: g(1)}]}",
        "mixed": f"{lint}\ntyped: [Queue]\nincludes: [queue.h]\nwhere: {{expected: [int]}}\n"
        "examples: {match: ['#include <queue.h>', 'int f(Queue q) { return q; }']}",
        "deduction-guide": f"{lint}\nnames: [old_guide]\nexamples: {{match: ['int a = old_guide;']}}",
        "wmma": "kind: shim\ncode: int tiles;",
        "tiles": "kind: shim\ncode: int more = tiles;\nneeds: [wmma]\nprovides: [more]",
    }
    text = "\n---\n".join(f"id: {name}\nsummary: s\nreason: r\n{rest}" for name, rest in rules.items())
    project.write({"old.yaml": text, "bad.yaml": text.replace("id: idle", "id: no-hip-twin")})
    assert "6 rules, 6 examples, 0 failed" in project.run("test", "old.yaml").stdout
    assert load_rules([project.root / "old.yaml"]).by_id["tiles"].needs == ("wmma-local",)
    assert "the id no-hip-twin is taken" in project.run("test", "bad.yaml", exit_code=2).stderr


FIRST_ANALYSES = """
    async-pageable atomic-managed atomic-never-zeroed atomic-order capability-dispatch capability-minimum
    collective-in-both-arms destroyed-twice divergent-collective execution-space host-warp-constant
    lane-spinlock linear-filter missing-return partial-warp-collective radix-sort-bits runtime-in-callback
    shared-memory-limit shared-memory-opt-in shared-never-cleared spin-wait statement storage-reused
    texture-pitch unaligned-scratch warp-spinlock warp-synchronous wavefront-constant
"""


def test_a_rule_may_name_any_analysis_of_the_first_release():
    assert set(FIRST_ANALYSES.split()) <= ANALYSES


def test_a_rule_that_supplies_a_name_wins_over_a_table():
    wrapper = replace(RULES.by_id["cublas-batched-lu"], id="wrapper", provides=("cublasSgemm",))
    curated = replace(RULES.by_id["nvrtc-api"], id="curated", names={"cublasDgemm": "mine"})
    rules = RuleSet([wrapper, replace(curated, curated=frozenset(curated.names)), *RULES.by_id.values()])
    assert "cublasSgemm" in RULES.aliases and "cublasSgemm" not in rules.aliases
    assert rules.aliases["cublasDgemm"].id == "curated"


def test_every_id_of_the_first_release_still_names_a_rule():
    released = (REPOSITORY / "rules/core/reserved-ids.txt").read_text().splitlines()[1:]
    assert set(released) <= RULES.by_id.keys()
