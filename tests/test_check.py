"""Suppressions, selection and the baseline."""

import json

import pytest
from support import SHUFFLE, STYLES, convert, source

import hipport

LOCK = "while (atomicExch(lock, 1)) {}"
TWO_HAZARDS = source(f"""
    __device__ void take(int* lock) {{
      {LOCK}
    }}
    void load(CUmodule* module) {{ cuModuleLoad(module, "kernel.ptx"); }}
""")
DIVERGENT = "__global__ void k(int* v, int n) {{\n  if (threadIdx.x > n) return;\n{}\n}}\n"


def in_function(lines):
    return f"__device__ void take(int* lock) {{\n{lines}\n}}\n"


def rules_in(project, *arguments, exit_code=0):
    result = project.run("check", "--output-format", "json", *arguments, exit_code=exit_code)
    return [(each["path"], each["severity"], each["rule"]) for each in json.loads(result.stdout)["findings"]]


@pytest.mark.parametrize(
    "lines",
    [
        f"{LOCK}  // hipport: ignore[lane-spinlock] one thread",
        f"// hipport: ignore[lane-spinlock] a reason that\n// goes on\n\n{LOCK}",
        f"/* hipport:ignore [ lane-spinlock ] */ {LOCK}",
        f"/*\n * hipport: ignore[lane-spinlock]\n */\n#pragma unroll\n{LOCK}",
        "// hipport: ignore[lane-spinlock]\nwhile (1 ==\n       atomicExch(lock, 1)) {}",
        f"// hipport: ignore[lane-spinlock]\n#define TAKE \\\n  {LOCK}",
        f"{LOCK}\n{LOCK}\n// hipport: ignore-file[lane-spinlock]",
    ],
)
def test_a_suppression_covers_its_statement(lines):
    assert convert(in_function(lines))[1] == []
    assert convert(in_function(lines).replace("\n", "\r\n"))[1] == []
    assert convert(in_function(lines.replace("ignore", "heed")))[1]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            f"*lock = 0;  // hipport: ignore[lane-spinlock]\n{LOCK}",
            [("unused-suppression", 2), ("lane-spinlock", 3)],
        ),
        (f"{LOCK}  // hipport: ignore[lane-spinlock, spin-wait]", [("unused-suppression", 2)]),
        (f"{LOCK}  // hipport: ignore[lane-spinlok]", [("lane-spinlock", 2), ("invalid-suppression", 2)]),
        (f"{LOCK}  // hipport: ignore", [("lane-spinlock", 2), ("invalid-suppression", 2)]),
        (
            f"{LOCK}  // hipport: ignore-file[lane-spinlock",
            [("lane-spinlock", 2), ("invalid-suppression", 2)],
        ),
        (f'puts("// hipport: ignore[lane-spinlock]"); {LOCK}', [("lane-spinlock", 2)]),
    ],
)
def test_a_suppression_that_does_nothing_is_reported(lines, expected):
    assert convert(in_function(lines))[1] == expected


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "layout", ["  {code}  {comment}", "  {comment}\n  {code}", "  __syncwarp();\n  {comment}\n  {code}"]
)
def test_a_suppression_outlives_conversion(layout, style):
    comment = "// hipport: ignore[divergent-collective] n is 31"
    text = DIVERGENT.format(layout.format(code="*v = __shfl_down_sync(~0u, *v, 1);", comment=comment))
    converted, remaining = convert(text, style)
    assert remaining == []
    assert convert(converted, style) == (converted, [])


def test_a_suppression_can_be_added_to_a_guarded_line(project):
    project.write({"a.cu": DIVERGENT.format("  *v = __shfl_down_sync(~0u, *v, 1);")})
    project.run("convert")
    project.edit("a.cu", "_sync(~0u, *v, 1);", "_sync(~0u, *v, 1);  // hipport: ignore[divergent-collective]")
    assert project.findings() == []


def test_a_suppressed_rewrite_is_not_made_and_the_header_serves_it(project):
    text = SHUFFLE.replace(";", ";  // hipport: ignore[warp-shuffle] keep it short")
    project.write({"a.cu": text})
    project.run("convert")
    assert project.read("a.cu") == text
    assert "#define __shfl_sync" in project.header
    assert project.findings() == []


def test_a_file_can_opt_out(project):
    text = f"// hipport: ignore-file generated\n#ifdef __CUDACC__\n{SHUFFLE}#endif\n{TWO_HAZARDS}"
    project.write({"a.cu": text})
    project.run("convert")
    assert project.read("a.cu") == text
    assert project.findings() == []


@pytest.fixture
def ported(project):
    project.write({"src/a.cu": TWO_HAZARDS, "tests/b.cu": TWO_HAZARDS.replace("take", "hold")})
    project.run("convert")
    return project


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], ["lane-spinlock", "module-image"]),
        (["--select", "module-*"], ["module-image"]),
        (["--select", "hazards", "--ignore", "spin-wait,module-image"], ["lane-spinlock"]),
        (["--ignore", "lane-spinlock", "--ignore", "module-*", "--strict"], []),
    ],
)
def test_select_and_ignore(ported, arguments, expected):
    assert [rule for _, _, rule in rules_in(ported, "src", *arguments)] == expected


def test_settings_apply_by_path_and_to_convert(ported):
    settings = """
        ignore = ["module-*"]
        severity = {lane-spinlock = "error"}

        [[per-path]]
        paths = ["tests/"]
        select = ["module-image"]
        severity = {hazards = "note"}
    """
    ported.write({"hipport.toml": settings})
    assert rules_in(ported, exit_code=1) == [
        ("src/a.cu", "error", "lane-spinlock"),
        ("tests/b.cu", "note", "lane-spinlock"),
        ("tests/b.cu", "note", "module-image"),
    ]
    assert rules_in(ported, "src", "--select", "module-*") == [("src/a.cu", "warning", "module-image")]
    assert rules_in(ported, "--ignore", "hazards") == []
    ported.run("convert", "src", exit_code=1)
    ported.run("convert", "tests")


def test_strict_is_a_setting_too(ported):
    ported.write({"hipport.toml": "strict = true"})
    ported.run("check", exit_code=1)
    ported.run("check", "--no-strict")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("ignore = ['lane-spinlok']", "did you mean `lane-spinlock`?"),
        ("severity = {lane-spinlock = 'fatal'}", "one of: error, warning, note"),
        ("[[per-path]]\nignore = ['hazards']", "each with `paths`"),
        ("[[per-path]]\npaths = ['a']\nignor = []", "did you mean `ignore`?"),
        ("baseline = 3", "it must be a path"),
    ],
)
def test_a_bad_setting_is_named(ported, settings, message):
    ported.write({"hipport.toml": settings})
    assert message in ported.run("check", exit_code=2).stderr


def test_the_baseline_survives_moved_lines_and_admits_nothing_new(ported):
    ported.run("check", "--update-baseline", "--strict")
    ported.edit("src/a.cu", f"  {LOCK}", "\n\n    while(atomicExch(lock,1)){}  // moved")
    assert "Not shown: 4 findings" in ported.run("check", "--strict").stderr
    assert hipport.plan().findings == ()
    ported.edit("src/a.cu", "// moved", f"\n{LOCK}")
    assert rules_in(ported, "--strict", exit_code=1) == [("src/a.cu", "warning", "lane-spinlock")]
    assert len(rules_in(ported, "--no-baseline")) == 5


def test_the_baseline_survives_conversion_and_never_hides_a_pending_edit(project):
    project.write({"a.cu": DIVERGENT.format("  *v = __shfl_down_sync(~0u, *v, 1);")})
    assert {rule for _, _, rule in rules_in(project, "--update-baseline", exit_code=1)} == {
        "generated-file-outdated",
        "warp-shuffle",
    }
    project.run("convert")
    assert rules_in(project, "--strict") == []


def test_updating_some_paths_keeps_the_others_and_drops_what_is_mended(ported):
    ported.run("check", "--update-baseline", "--baseline", "ci/known.json")
    ported.edit("src/a.cu", LOCK, "")
    ported.run("check", "--update-baseline", "--baseline", "ci/known.json", "src")
    stored = json.loads(ported.read("ci/known.json"))
    assert stored["hipport-format"] == 1
    assert [each["path"] for each in stored["findings"]] == ["src/a.cu", "tests/b.cu", "tests/b.cu"]
    assert stored["findings"][1] == {"path": "tests/b.cu", "rule": "lane-spinlock", "source": LOCK}
    ported.write({"hipport.toml": "baseline = 'ci/known.json'"})
    assert rules_in(ported) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"hipport-format": 2}', "written by a newer hipport"),
        ("{\n<<<<<<< HEAD", "hipport-baseline.json:2: not valid JSON"),
        ("[]", "not a baseline"),
        (b"\xff\xfe\xfd", "not a baseline"),
        ('{"hipport-format": 1, "findings": [{"path": 1, "rule": [], "source": ""}]}', "must be strings"),
    ],
)
def test_a_bad_baseline_is_named_and_kept(ported, content, message):
    ported.write({"hipport-baseline.json": content})
    before = ported.snapshot()
    assert message in ported.run("check", "--update-baseline", exit_code=2).stderr
    assert ported.snapshot() == before


def test_a_baseline_that_is_named_must_exist(ported):
    assert "no such baseline" in ported.run("check", "--baseline", "gone.json", exit_code=2).stderr


def test_a_toolkit_name_that_the_project_declares_is_not_missing(project):
    loader = """
        typedef struct CUsurfref_st *CUsurfref;
        enum { CU_CTX_FLAGS_MASK = 31, CU_CUBEMAP_FACE_NEGATIVE_X };
        extern Setter *cuParamSetf;
    """
    uses = "int f(CUsurfref s) { return cuParamSetf(s, CU_CTX_FLAGS_MASK, CU_CUBEMAP_FACE_NEGATIVE_X); }\n"
    project.write({"loader.h": loader, "a.c": '#include "loader.h"\n' + uses, "b.c": uses})
    assert [each.path for each in hipport.plan().remaining] == ["b.c"] * 4
