"""A port among formatters, merges, renamed folders and other projects."""

import cProfile
import json
import random
import re
import shutil
import subprocess
import sys

import pytest
from formatters import STYLES, clang_format, cpp_files, ruff
from support import SHUFFLE, Project, convert

import hipport
from hipport.model import Finding, Severity
from hipport.pipeline.workspace.include_closures import IncludeClosures
from hipport.report import ci
from hipport.report.content import Report
from hipport.syntax.guard_marks import joined_tokens

CMAKE = "cmake_minimum_required(VERSION 3.18)\nproject(a CUDA)\nadd_library(a k.cu)\n"
FREE = "void release(void* p) { cudaFree(p); }\n"


def git(root, *arguments, check=True):
    who = ["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false"]
    return subprocess.run(["git", *who, *arguments], cwd=root, capture_output=True, check=check).returncode


def commit(root):
    git(root, "add", "-A")
    git(root, "commit", "--allow-empty", "-m", "work")


def convert_in(root):
    hipport.apply(hipport.plan(root, next_steps=False))


def merge(root, theirs, ours, conflict_style="merge"):
    """Each of the two functions does the work of one branch."""
    commit(root)
    git(root, "checkout", "-B", "side")
    theirs()
    commit(root)
    git(root, "checkout", "-")
    ours()
    commit(root)
    return git(root, "-c", f"merge.conflictStyle={conflict_style}", "merge", "side", check=False)


def test_formatters_leave_the_generated_folder_alone(project):
    project.write({"k.cu": "#include <cuda.h>\n" + SHUFFLE})
    project.run("convert")
    before = project.snapshot()
    for style in STYLES[:5]:
        clang_format(cpp_files(project.root / "hip_compat"), style)
    ruff("format", "--line-length", "60", "hip_compat", "hip_compat/with-rocm")
    ruff("check", "--select", "I,UP,Q", "--fix", "hip_compat")
    assert project.snapshot() == before


def test_cmake_format_leaves_the_glue_alone_and_revert_still_finds_its_line(project):
    project.write({"k.cu": SHUFFLE, "CMakeLists.txt": CMAKE})
    project.run("convert")
    glue = {name: content for name, content in project.snapshot().items() if name.endswith(".cmake")}
    subprocess.run([sys.executable, "-m", "cmakelang.format", "-i", "CMakeLists.txt", *glue], check=True)
    assert glue.items() <= project.snapshot().items()
    project.run("revert")
    assert project.read("CMakeLists.txt") == CMAKE


def test_a_file_that_was_formatted_all_the_same_is_still_ours(project):
    project.write({"k.cu": SHUFFLE, "CMakeLists.txt": CMAKE})
    before = project.snapshot()
    project.run("convert")
    for name, content in project.snapshot().items():
        if name.endswith((".h", ".py", ".cmake")):
            stamp, _, body = content.partition(b"\n")
            body = body.replace(b"  ", b"\t")
            project.write({name: stamp + b"\n" + (body.replace(b'"', b"'") if name.endswith("py") else body)})
    project.write({"b.cu": FREE})
    project.run("convert")
    assert "cudaFree" in project.header
    project.run("revert")
    assert project.snapshot() == before | {"b.cu": FREE.encode()}


@pytest.mark.parametrize(
    "wrap",
    [
        lambda line: line.replace(
            "  # hipport: -DUSE_HIP=ON builds", " # hipport:\n   # -DUSE_HIP=ON\n   # builds"
        ),
        lambda line: line.replace("include(", "include(\n  ").replace('")  #', '"\n)#'),
    ],
)
def test_revert_takes_out_the_include_as_cmake_format_leaves_it(project, wrap):
    original = CMAKE.replace("project", "# for us\nproject")
    project.write({"k.cu": SHUFFLE, "CMakeLists.txt": original})
    project.run("convert")
    project.write({"CMakeLists.txt": wrap(project.read("CMakeLists.txt"))})
    project.run("check")
    project.run("revert")
    assert project.read("CMakeLists.txt") == original


@pytest.mark.parametrize("conflict_style", ["merge", "diff3"])
def test_convert_settles_the_conflicts_of_two_branches_that_ran_it(project, conflict_style):
    body = "".join(f"  v += __shfl_sync(~0u, v, {lane});\n" for lane in range(5))
    text = f"__device__ void f(int& v) {{\n{body}}}\n"
    project.write({"k.cu": text})
    project.run("convert")
    git(project.root, "init")

    def work(lane, name):
        project.edit("k.cu", f"__shfl_sync(~0u, v, {lane})", "__shfl_sync(~0u, v, 9)")
        project.write({f"{name}.cu": f"void use_{name}() {{ {name}(); }}\n"})
        project.run("convert")

    assert merge(
        project.root, lambda: work(1, "cudaDeviceReset"), lambda: work(4, "cudaGetLastError"), conflict_style
    )
    assert project.run("check", exit_code=1).stdout.count("has a merge conflict") == 3
    project.run("convert", "k.cu")
    assert project.read("k.cu") == convert(re.sub("v, [14]", "v, 9", text))[0]
    assert "cudaDeviceReset" in project.header
    assert "cudaGetLastError" in project.header
    project.run("check", "--strict")


def test_a_conflict_on_the_stamp_may_be_settled_with_either_side(project):
    project.write({"k.cu": SHUFFLE})
    project.run("convert")
    stamp = project.header.partition("\n")[0]
    project.write({"b.cu": FREE})
    project.run("convert")
    header = project.header
    project.edit("hip_compat/cuda_to_hip.h", header.partition("\n")[0], stamp)
    project.run("convert")
    assert project.header == header


def test_nested_projects_keep_their_own_settings(project):
    project.write(
        {"a/hipport.toml": "style = 'header'", "b/pyproject.toml": "[tool.hipport]\nfolder = 'amd'"}
    )
    project.write({f"{name}/k.cu": SHUFFLE for name in "ab"} | {"a/CMakeLists.txt": CMAKE})
    before = project.snapshot()
    project.run("convert")
    assert (project.read("a/k.cu"), project.read("b/k.cu")) == (SHUFFLE, convert(SHUFFLE)[0])
    assert {name for name in project.snapshot() if "manifest" in name} == {
        "a/hip_compat/manifest.json",
        "b/amd/manifest.json",
    }
    assert "Checked 2 files: nothing to do" in project.run("check").output
    project.edit("b/k.cu", "__shfl_sync(~0u, v, 0)", "__shfl_sync(~0u, v, 1)")
    report = project.run("check", "--output-format", "json", "a/k.cu", "b/k.cu", exit_code=1).stdout
    assert [(each["path"], each["rule"]) for each in json.loads(report)["findings"]] == [
        ("b/k.cu", "guard-outdated")
    ]
    project.edit("b/k.cu", "__shfl_sync(~0u, v, 1)", "__shfl_sync(~0u, v, 0)")
    project.run("revert")
    assert project.snapshot() == before


def test_a_port_that_is_copied_into_a_repository_stays_a_project(project, tmp_path_factory):
    library = Project(tmp_path_factory.mktemp("library"))
    library.write({"k.cu": SHUFFLE})
    library.run("convert", "--style", "header", library.root)
    for place in ("libs/own", "third_party/theirs"):
        shutil.copytree(library.root, project.root / place)
    project.write({"third_party/theirs/LICENSE": "", "main.cu": FREE})
    project.run("convert")
    assert Project(project.root / "libs/own").snapshot() == library.snapshot()
    assert hipport.plan().nested == (("libs/own",),)
    project.run("revert")
    assert {name for name in project.snapshot() if "manifest" in name} == {
        "third_party/theirs/hip_compat/manifest.json"
    }


def test_a_renamed_folder_is_cleaned_up_once_no_build_names_it(project):
    project.write({"k.cu": SHUFFLE, "b.cu": FREE, "CMakeLists.txt": CMAKE})
    project.run("convert", "--style", "header")
    project.write({"hipport.toml": "folder = 'cmake/rocm'"})
    assert "CMakeLists.txt:1:1: warning old-generated-folder" in project.run("convert", "k.cu").output
    assert (project.root / "hip_compat/hipport.cmake").exists()
    assert "cudaFree" in project.read("cmake/rocm/cuda_to_hip.h")
    project.run("convert")
    assert not (project.root / "hip_compat").exists()
    assert project.read("k.cu") == SHUFFLE
    project.write({"hipport.toml": "folder = 'other'"})
    project.run("revert")
    assert set(project.snapshot()) == {"k.cu", "b.cu", "CMakeLists.txt", "hipport.toml"}


@pytest.mark.parametrize("lost", [["manifest.json"], ["manifest.json", "README.md"]])
@pytest.mark.parametrize("style", ["guards", "header"])
def test_losing_the_manifest_does_not_lose_the_style(project, style, lost):
    project.write({"k.cu": SHUFFLE + "void f() {\n  EACH(t, [&] {\n    __syncwarp();\n  });\n}\n"})
    project.run("convert", "--style", style)
    before = project.snapshot()
    for name in lost:
        (project.root / "hip_compat" / name).unlink()
    project.run("convert")
    assert project.snapshot()["k.cu"] == before["k.cu"]
    assert json.loads(project.read("hip_compat/manifest.json"))["style"] == style


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hipport.toml", "exclude = " + "[" * 5000),
        ("hipport.toml", "severity" + ".a" * 1500 + " = 1"),
        ("pyproject.toml", "[tool.hipport]\nx = " + "{a = " * 5000),
        ("hip_compat/manifest.json", "[" * 5000),
    ],
    ids=["lists", "keys", "tables", "manifest"],
)
def test_deep_nesting_is_refused(project, name, text):
    project.write({"k.cu": SHUFFLE, name: text})
    assert f"{name}: nested too deep" in project.run("check", exit_code=2).stderr


def test_sarif_keeps_the_gravest_results_and_says_what_it_left_out(tmp_path, monkeypatch):
    monkeypatch.setattr(ci, "MOST_SARIF_RESULTS", 2)
    levels = [Severity.NOTE, Severity.WARNING, Severity.NOTE, Severity.ERROR]
    findings = [
        Finding("a.cu", line, 1, f"{level}-rule", level, "text") for line, level in enumerate(levels, 1)
    ]
    [run] = json.loads(ci.as_sarif(Report(tmp_path, findings)))["runs"]
    assert [each["level"] for each in run["results"]] == ["warning", "error"]
    assert "note-rule (2)" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]


def umbrella(count):
    helper = "__device__ inline void f{0}(float* p) {{\n  *p += __shfl_xor_sync(~0u, *p, 1);\n}}\n"
    kernel = '#include "all.cuh"\n__global__ void k{0}(float* p) {{ f{0}(p); }}\n'
    files = {"all.cuh": "".join(f'#include "h{n}.cuh"\n' for n in range(count))}
    return files | {
        name.format(n): text.format(n)
        for name, text in (("h{}.cuh", helper), ("k{}.cu", kernel))
        for n in range(count)
    }


def suppressed(count):
    line = (
        "// hipport: ignore[divergent-collective] ok\nif (threadIdx.x < 3) *p += __shfl_sync(~0u, *p, 1);\n"
    )
    return {"k.cu": f"__global__ void k(float* p) {{\n{line * count}}}\n"}


def chain(count):
    helper = "__device__ inline void f{0}(float* p) {{\n  *p += __shfl_xor_sync(~0u, *p, 1);\n}}\n"
    guarded = '#ifndef H{0}\n#define H{0}\n#include "h{1}.cuh"\n' + helper + "#endif\n"
    return {f"h{n}.cuh": guarded.format(n, n - 1) for n in range(count)}


@pytest.mark.parametrize(("depth", "rule"), [(30, "divergent-collective"), (40, "analysis-incomplete")])
def test_a_chain_of_calls_is_followed_so_far_and_then_reported(project, depth, rule):
    helpers = "".join(f"__device__ void f{n + 1}(int* p) {{ f{n}(p); }}\n" for n in range(depth))
    last = "__device__ void f0(int* p) { *p = __shfl_xor_sync(~0u, *p, 1); }\n"
    kernel = f"__global__ void k(int* p) {{\n  if (p[threadIdx.x]) f{depth}(p);\n}}\n"
    project.write({"a.cu": last + helpers + kernel})
    assert rule in {each.rule for each in hipport.plan(project.root).findings}


@pytest.mark.parametrize(
    ("shape", "sizes"),
    [(umbrella, (50, 51, 76, 101)), (suppressed, (50, 51, 76, 101)), (chain, (2, 64, 128, 192))],
)
def test_work_grows_in_step_with_the_input(tmp_path, monkeypatch, shape, sizes):
    """Counted in calls, which a busy machine does not change. Equal steps show no square term."""
    monkeypatch.setenv("HIPPORT_JOBS", "1")

    def calls(count):
        Project(root := tmp_path / str(count)).write(shape(count) | {"hipport.toml": ""})
        with cProfile.Profile() as profile:
            hipport.plan(root, next_steps=False)
        return sum(entry.callcount for entry in profile.getstats())

    _, small, medium, large = map(calls, sizes)  # The first run fills the caches.
    assert large - medium < 1.05 * (medium - small)


@pytest.mark.parametrize("seed", range(5))
def test_the_groups_hold_what_a_file_reaches_even_through_cycles(seed):
    choose = random.Random(seed)
    graph = {str(n): [str(choose.randrange(200)) for _ in range(choose.randrange(4))] for n in range(200)}
    closures = IncludeClosures(graph.__getitem__)
    for start in graph:
        reached = [start]
        for path in reached:
            reached += set(graph[path]).difference(reached)
        found = [path for each in closures.groups([start], without=start) for path in closures.paths(each)]
        assert sorted(found) == sorted(reached[1:])


def test_many_headers_give_the_same_answers_as_few(project):
    files = {f"h{n}.cuh": f"struct S{n} {{ int x; }};\n" for n in range(150)}
    files["h7.cuh"] = "#define ASM asm volatile\n"
    kernel = '__device__ void f(int x) {\n  ASM("mov.u32 %0, %%laneid;" : "=r"(x));\n}\n'
    for name, left_out in (("with.cu", ""), ("without.cu", "h7.cuh")):
        project.write({name: "".join(f'#include "{each}"\n' for each in files if each != left_out) + kernel})
    project.write(files)
    assert [each.path for each in hipport.plan().changes if each.before] == ["with.cu"]


STATEMENTS = (
    "{v} += __shfl_xor_sync(~0u, {v}, {n});",
    "{v} = __fadd_rn({v}, {n});",
    "if (__any_sync(~0u, {v} > {n})) {v} = 0;",
    'printf("the value that came from the lane next to this one in the same warp is %f",'
    " __shfl_sync(~0u, {v}, {n}));",
    'asm("add.f32 %0, %0, %1;" : "+f"({v}) : "f"({n}.f));',
    "{v} *= {n};",
)
CALLS = ("cudaDeviceReset", "cudaGetLastError", "cudaDeviceSynchronize", "cudaPeekAtLastError")
GUARD = re.compile(r"(?ms)^# *if defined\(USE_ROCM\) *// hipport[^\n]*\n(.*?)^# *else\n(.*?)^# *endif\n")


class Team:
    """Works on the CUDA side alone, or on whole files, as people do who have no AMD GPU."""

    def __init__(self, project, seed):
        self.project, self.random, self.files = project, random.Random(seed), 0

    def add(self):
        self.files += 1
        lines = [self.random.choice(STATEMENTS).format(v="v0", n=100 + n) for n in range(5)]
        host = f"void call{self.files}() {{ {self.random.choice(CALLS)}(); }}\n"
        kernel = f"__device__ void f{self.files}(float& v0) {{\n  " + "\n  ".join(lines) + "\n}\n"
        self.project.write({f"k{self.files}.cu": kernel + host})

    def pick(self):
        return self.random.choice(sorted(file.name for file in self.project.root.glob("*.cu")))

    def edit(self):
        text = self.project.read(name := self.pick())
        rocm = [range(*guard.span(1)) for guard in GUARD.finditer(text)]
        numbers = re.finditer(r"(?<!hipport )\b1\d\d\b", text)
        at = self.random.choice(
            [each.start() for each in numbers if not any(each.start() in r for r in rocm)]
        )
        self.project.write({name: f"{text[:at]}{self.random.randrange(100, 200)}{text[at + 3 :]}"})

    def rename(self):
        name, new = self.pick(), f"v{self.random.randrange(10**6)}"
        self.project.write({name: re.sub(r"\bv\d+\b", new, self.project.read(name))})

    def format(self):
        clang_format(cpp_files(self.project.root), self.random.choice(STYLES[:5]))

    def convert(self):
        convert_in(self.project.root)

    def branch(self):
        def work():
            self.random.choice([self.add, self.add, self.edit, self.rename])()
            self.convert()

        if merge(self.project.root, work, work):
            self.convert()
            if any(b"<<<<<<<" in self.project.read(file).encode() for file in self.project.root.glob("*.cu")):
                git(self.project.root, "reset", "--hard")  # Both changed the same lines, and give up.
            commit(self.project.root)


def sides(root):
    """Of each source, what hipcc and nvcc read."""
    texts = {file.name: file.read_text() for file in root.glob("*.cu")}
    return [{name: GUARD.sub(side, text) for name, text in texts.items()} for side in (r"\1", r"\2")]


@pytest.mark.parametrize("seed", range(6))
def test_after_any_history_the_port_equals_a_fresh_one_or_check_fails(project, tmp_path_factory, seed):
    team, style = Team(project, seed), "header" if seed % 3 == 2 else "guards"
    project.write({"hipport.toml": f"style = '{style}'"})
    git(project.root, "init")
    team.add()
    team.add()
    team.convert()
    steps = [team.edit, team.rename, team.branch, team.add, team.format, team.edit, team.branch]
    team.random.shuffle(steps)
    compared = 0
    for step in (team.format, team.convert, *steps):
        step()
        if team.random.random() < 0.6:
            team.convert()
        findings = hipport.plan(next_steps=False).findings
        # Only a rename and an edit with no run between them can leave something for a person.
        assert {each.rule for each in findings if not each.pending} <= {"edited-guard-behind"}
        if findings:
            continue
        (rocm, cuda), fresh = sides(project.root), Project(tmp_path_factory.mktemp("fresh"))
        fresh.write({name: text.encode() for name, text in cuda.items()})
        wanted = {each.path: each.after.decode() for each in hipport.plan(fresh.root, style=style).changes}
        for name, text in rocm.items():
            assert joined_tokens(text) == joined_tokens(GUARD.sub(r"\1", wanted.get(name, cuda[name])))
        # The header may keep what is no longer used.
        assert set(wanted["hip_compat/cuda_to_hip.h"].splitlines()[1:]) <= set(project.header.splitlines())
        compared += 1
    assert compared
