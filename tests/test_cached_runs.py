"""After any edit, a run that uses the cache says what a run without it says."""

import os
import random
import subprocess
import sys
import time

import pytest
from support import SHUFFLE

import hipport
from hipport.pipeline.convert import sources
from hipport.pipeline.workspace import load, symbol_index
from hipport.project import watch
from hipport.project.encoding import read_bytes

RULE = "{id: mine, kind: lint, summary: s, reason: r, severity: error, names: [mine], message: @@, help: h}"
CMAKE = (
    "cmake_minimum_required(VERSION 3.24)\nproject(a CXX)\ninclude(cmake/options.cmake)\n"
    "if(WITH_CUDA)\n  enable_language(CUDA)\n  add_library(a src/a.cu)\nendif()\n"
)
FILES = {
    "CMakeLists.txt": CMAKE,
    "cmake/options.cmake": 'option(WITH_CUDA "" OFF)\n',
    "hipport.toml": "rules = ['rules']\n",
    "rules/own.yaml": RULE.replace("@@", "first"),
    "src/a.cu": '#include "outer.h"\n#include "cuda_fp16.h"\n'
    + SHUFFLE
    + "__device__ void f() {\n  Pair p = {1};\n  mine();\n}\n",
    "src/outer.h": '#include "inner.h"\n',
    "include/inner.h": "typedef int Pair;\n",
    "src/gain.cu": "static __constant__ float gain;\n__global__ void read(float* v) { *v = gain; }\n"
    "void set(float x) { cudaMemcpyToSymbol(gain, &x, sizeof x); }\n",
    "src/lock.cuh": "#define LOCK(m) while (atomicCAS(m, 0, 1) != 0) {}\n",
    "src/locking.cu": '#include "lock.cuh"\n',
    "far/own.h": "int far;\n",
    "third_party/lib/lib.h": "int bundled;\n",
    "src/with_lib.cu": "#include <lib/lib.h>\n",
    "tool.py": "import os\n",
}
EDITS = {
    "the source": ("src/a.cu", FILES["src/a.cu"].replace("v, 0", "v, 1")),
    "a header of a header": ("include/inner.h", "typedef float2 Pair;\n"),
    "a nearer header of that name": ("src/inner.h", "typedef int2 Pair;\n"),
    "a header with a toolkit's name": ("src/cuda_fp16.h", "\n"),
    "a bundled header": ("third_party/lib/lib.h", "cudaStream_t bundled;\n"),
    "a definition far away": ("far/own.h", "V __shfl_sync(unsigned m, V v, int l) { return v; }\n"),
    "an includer": ("src/locking.cu", '#include "lock.cuh"\n#define TAKE LOCK\n'),
    "a new source": ("src/new.cu", SHUFFLE),
    "a source that is gone": ("src/lock.cuh", None),
    "a flag of the build": ("Makefile", "a: src/gain.cu\n\tnvcc -rdc=true src/gain.cu -o a\n"),
    "a macro of the build": ("flags.mk", "FLAGS = -DUSE_ROCM=0\n"),
    "an included build file": ("cmake/options.cmake", 'option(WITH_CUDA "" ON)\n'),
    "what CMake uses": ("cmake/options.cmake", "find_package(CUDAToolkit)\ntry_compile(OK . a.cu)\n"),
    "a script": ("tool.py", "import pycuda.driver as cuda\n"),
    "a setting": ("hipport.toml", "rules = ['rules']\nnative-warp = ['src/a.cu']\n"),
    "the style": ("hipport.toml", "rules = ['rules']\nstyle = 'header'\n"),
    "an optional shim": ("hipport.toml", "rules = ['rules']\nenable = ['plain-vector-types']\n"),
    "a rule": ("rules/own.yaml", RULE.replace("@@", "other")),
    "what git ignores": (".gitignore", "gain.cu\n"),
    "the generated header": ("hip_compat/cuda_to_hip.h", "// Mine.\n"),
}
"""Each is a file and its new text. None deletes it."""


@pytest.fixture(autouse=True)
def _cached_project(project, monkeypatch):
    monkeypatch.setattr(symbol_index, "_FEWEST_FILES_TO_CACHE", 0)
    monkeypatch.setenv("HIPPORT_JOBS", "1")
    rules = load.load_rules
    made = {}
    # Joining the project's rule to the built-in ones would take most of the time here.
    monkeypatch.setattr(
        load,
        "load_rules",
        lambda paths, builtin: (
            made.get(text := project.read("rules/own.yaml")) or made.setdefault(text, rules(paths, builtin))
        ),
    )
    project.write(FILES)


def put(project, name, text):
    if text is None:
        (project.root / name).unlink(missing_ok=True)
    else:
        project.write({name: text})


def uncached(function, *arguments, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HIPPORT_NO_CACHE", "1")
        return function(*arguments, **options)


def whole_plan(paths="."):
    plan = hipport.plan(paths)
    return plan, [each.fix for each in plan.findings]


def test_each_kind_of_edit_is_noticed(project):
    first = whole_plan()
    for kind, (name, text) in EDITS.items():
        put(project, name, text)
        assert whole_plan() == uncached(whole_plan) != first, kind
        put(project, name, FILES.get(name))
        assert whole_plan() == first, kind


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_and_conversions(project, seed):
    chance = random.Random(seed)
    for step in range(14):
        for name, text in chance.sample(list(EDITS.values()), chance.randint(1, 2)):
            put(project, name, chance.choice([text, text, FILES.get(name)]))
        paths = chance.choice([".", ".", "src", "src/a.cu"])
        made = whole_plan(paths)
        assert made == uncached(whole_plan, paths), step
        if chance.random() < 0.3:
            hipport.apply(made[0])


def test_only_the_files_that_an_edit_can_touch_are_analysed_again(project, monkeypatch):
    hipport.plan()
    convert, converted = sources.convert_file, []
    monkeypatch.setattr(sources, "convert_file", lambda *given: converted.append(given[0]) or convert(*given))
    project.write({"README.md": "New.\n", "hipport.toml": "rules = ['rules']\nstrict = true\n"})
    hipport.plan()
    assert converted == []
    put(project, *EDITS["a header of a header"])
    hipport.plan()
    assert converted == ["include/inner.h", "src/a.cu", "src/outer.h"]


def test_a_result_is_not_kept_for_a_file_that_was_edited_during_the_run(project, monkeypatch):
    monkeypatch.setattr(watch, "_SETTLED_SECONDS", -1)
    expected = uncached(whole_plan)
    hipport.plan("far")
    with monkeypatch.context() as patch:
        edited = EDITS["a header of a header"][1].encode()
        patch.setattr(
            load, "read_bytes", lambda file: edited if file.endswith("inner.h") else read_bytes(file)
        )
        assert whole_plan() != expected
    assert whole_plan() == expected


def test_a_failure_is_not_kept(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sources, "convert_file", None)
        assert "internal-error" in {each.rule for each in hipport.plan().findings}
    assert whole_plan() == uncached(whole_plan)


@pytest.fixture
def _with_bytecode(monkeypatch, tmp_path_factory):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


def check(*arguments):
    """Returns what the program printed and its exit code, and whether it did without the engine."""
    time.sleep(2 * watch._SETTLED_SECONDS)
    program = (
        "import atexit, os, sys\n"
        "from hipport.__main__ import run\n"
        "atexit.register(lambda: os.write(2, b'%d' % {'click', 'hipport.engine'}.isdisjoint(sys.modules)))\n"
        "run()\n"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "check", *arguments], capture_output=True, text=True
    )
    return (done.stdout, done.stderr[:-1], done.returncode), done.stderr.endswith("1")


@pytest.mark.usefixtures("_with_bytecode")
def test_an_unchanged_tree_is_answered_without_the_engine(project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "own.yaml").write_text(RULE.replace("@@", "outside"))
    project.write({".gitignore": "ignored.cu\n", "ignored.cu": SHUFFLE})
    subprocess.run(["git", "init", "-q"], check=True)
    last, _ = check()
    assert check() == (last, True)
    edits = [
        lambda: put(project, *EDITS["a header of a header"]),
        lambda: put(project, *EDITS["a new source"]),
        lambda: put(project, *EDITS["the generated header"]),
        lambda: subprocess.run(["git", "add", "-f", "ignored.cu"], check=True),
        lambda: put(project, "hipport.toml", f"rules = ['{outside}']\n"),
        lambda: (outside / "own.yaml").write_text(RULE.replace("@@", "changed")),
        lambda: os.environ.update(HIPPORT_OUTPUT_FORMAT="concise"),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HIPPORT_OUTPUT_FORMAT", "full")
        for number, edit in enumerate(edits):
            edit()
            now, is_replayed = check()
            assert now != last and not is_replayed, number
            assert check() == (now, True), number
            last = now


@pytest.mark.usefixtures("_with_bytecode")
def test_a_link_outside_the_project_that_leads_elsewhere_is_noticed(project, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    project.write({"hipport.toml": f"rules = ['{outside}/current']\n"})
    for version in ("first", "second"):
        (outside / version).write_text(RULE.replace("@@", f"the-{version}"))
    for version in ("first", "second"):
        (outside / "current").unlink(missing_ok=True)
        (outside / "current").symlink_to(version)
        (printed, _, _), _ = check("src/a.cu")
        assert f"the-{version}" in printed


@pytest.mark.usefixtures("_with_bytecode")
def test_a_run_that_writes_is_never_replayed(project, tmp_path_factory):
    report = tmp_path_factory.mktemp("outside") / "report.txt"
    for _ in range(2):
        check("far", "-o", str(report))
        assert report.exists()
        report.unlink()
