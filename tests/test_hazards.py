"""The fixtures mark each line that must be reported. Their other lines are look-alikes."""

import json
import random
import re
import shutil

import pytest
from support import FIXTURES, SHUFFLE, STYLES, convert

import hipport
from hipport.engine.hazards import glances
from hipport.engine.hazards.analyses import REGISTERED
from hipport.rules.analysis_names import ANALYSES, RETIRED

HAZARDS = FIXTURES / "hazards"
MARK = re.compile(r"// (HAZARD|FIXED) ([\w-]+)")


def marked(root, kind="HAZARD"):
    found = set()
    for file in root.glob("*.cu*"):
        in_rocm_branch = False  # A guard repeats the comments of the lines that it wraps.
        for number, line in enumerate(file.read_text().splitlines(), 1):
            in_rocm_branch = "// hipport" in line or (in_rocm_branch and line.strip() != "#else")
            if not in_rocm_branch and (mark := MARK.search(line)) and mark[1] == kind:
                found.add((file.name, number, mark[2]))
    return found


def reported(*paths):
    return {(each.path, each.line, each.rule) for each in hipport.plan(paths).remaining}


@pytest.fixture
def hazards(project):
    shutil.copytree(HAZARDS, project.root, dirs_exist_ok=True)
    project.write({"hipport.toml": "disable = ['compute-capability']"})
    return project


def test_exactly_the_marked_lines_are_reported(hazards):
    assert len(marked(hazards.root)) > 50
    assert reported() == marked(hazards.root)


def test_exactly_the_marked_lines_are_fixed(hazards):
    rules = {rule for _, _, rule in marked(hazards.root) | marked(hazards.root, "FIXED")}
    pending = (each for each in hipport.plan().findings if each.pending and each.rule in rules)
    assert {(each.path, each.line, each.rule) for each in pending} == marked(hazards.root, "FIXED")


@pytest.mark.parametrize("style", STYLES)
def test_and_after_conversion(hazards, style):
    hipport.apply(hipport.plan(style=style))
    assert hipport.plan().changes == ()
    assert reported() == marked(hazards.root)


def test_the_glances_rule_out_nothing_that_the_analyses_find(hazards, monkeypatch):
    monkeypatch.setenv("HIPPORT_NO_CACHE", "1")  # Or the first run would answer for the second.
    with_glances = hipport.plan().findings
    for name in (each for each in vars(glances) if each.startswith("may_")):
        monkeypatch.setattr(glances, name, lambda *_: True)
    assert hipport.plan().findings == with_glances


def test_one_file_is_judged_as_in_a_full_run(hazards, monkeypatch):
    monkeypatch.setenv("HIPPORT_NO_CACHE", "1")
    assert reported("collectives.cu") == {each for each in reported() if each[0] == "collectives.cu"}


def test_windows_line_ends_and_tabs_change_nothing(hazards):
    for file in hazards.root.glob("*.cu*"):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n").replace(b"  ", b"\t"))
    assert reported() == marked(HAZARDS)


def test_settings_that_remove_a_hazard_end_its_finding(hazards):
    enabled = ["zero-filled-memory", "compute-capability"]
    hazards.write({"hipport.toml": f"enable = {enabled}\nnative-warp = ['waiting.cu']"})
    gone = {rule for _, _, rule in marked(HAZARDS) - reported()}
    assert gone == {"atomic-never-zeroed", "capability-dispatch", "device-read-unset", "warp-spinlock"}


def test_a_reading_that_is_dropped_and_a_body_that_does_not_parse_are_reported():
    shuffle = "v[0] = __shfl_down_sync(~0u, v[threadIdx.x], 1);\n"
    chain = "".join(f"#elif N == {number}\n{shuffle}" for number in range(40))
    assert convert(f"__global__ void k(int* v) {{\n#if N\n{chain}#endif\n}}\n")[1] == [
        ("analysis-incomplete", 1)
    ]
    assert convert(f"__global__ void k(int* v) {{\n{shuffle}int = ) 1 (;\n}}\n")[1] == [
        ("analysis-incomplete", 1)
    ]


@pytest.mark.parametrize(("length", "depth"), [(20, 0), (0, 8)])
def test_a_lock_whose_helpers_cannot_be_followed_is_reported(length, depth):
    lines = [f"__device__ bool try0(int* l) {{ {'rest();' * length} return atomicCAS(l, 0, 1) == 0; }}"]
    lines += [f"__device__ bool try{n + 1}(int* l) {{ return try{n}(l); }}" for n in range(depth)]
    lines += [f"__global__ void k(int* l, int* n) {{ while (!try{depth}(l)) {{}} ++*n; atomicExch(l, 0); }}"]
    assert convert("\n".join(lines))[1] == [("analysis-incomplete", len(lines))]


LOCK = """
__global__ void count(int* lock, volatile int* total) {
  int old;
  do {
    old = atomicExch(lock, 1);{}
  } while (old);
  *total = *total + 1;
  atomicExch(lock, 0);
}
"""


def test_a_suppression_from_before_the_fix_still_holds():
    text = LOCK.replace("{}", "  // hipport: ignore[lane-spinlock] launched with one thread")
    assert convert(text) == (text, [])
    assert "HIPPORT_LANES_IN_TURN {\n    do {" in convert(LOCK.replace("{}", ""))[0]


def test_a_lane_that_comes_with_another_lock_is_still_reported():
    text = LOCK.replace("{}", "").replace("  *total", "  atomicExch(lock + *total, 0);\n  *total")
    converted, remaining = convert(text)
    assert "HIPPORT_LANES_IN_TURN" in converted
    assert remaining == [("lane-spinlock", 5)]


def locked(inside, after="", before=""):
    return f"""{before}
__global__ void count(int* lock, volatile int* c) {{
  for (int round = 0; round < 2; round++) {{
    while (atomicCAS(lock, 0, 1)) {{}}
    {inside}
    atomicExch(lock, 0);
    {after}
  }}
}}
"""


@pytest.mark.parametrize(
    "text",
    [
        "__device__ void f(int* l, int* c) {\n"
        "switch (*c) { case 0: while (atomicExch(l, 1)) {} case 1: *l = 0; } }\n",
        locked('asm volatile("bar.sync 0;");'),
        locked("int old = *c;", "while (*c < 64) {} c[1] = old;"),
        locked("int old = *c;", 'asm volatile("bar.sync 0;"); c[1] = old;'),
        locked(
            "int old = *c;", "meet(c); c[1] = old;", "__device__ void meet(volatile int* c) { while (*c) {} }"
        ),
        locked("int old = *c;", "\n#ifdef A\nc[1] = 0;\n#else\nc[1] = old;\n#endif"),
        locked("int old = *c;", "\n#ifdef A\nc[1] = old;\n#else\nc[1] = 0;\n#endif"),
        locked(
            "STEP;",
            before="#ifdef A\n#define STEP\n#else\n#define STEP if (*c) { *lock = 0; break; }\n#endif",
        ),
        locked(
            "*c = ({ while (atomicExch(lock + 1, 1)) {} int v = *c; atomicExch(lock + 1, 0); v; });"
        ).replace("while (atomicCAS(lock, 0, 1)) {}", ""),
    ],
)
def test_a_lock_is_reported_where_braces_would_change_the_code(text):
    converted, remaining = convert(text)
    assert "IN_TURN" not in converted
    assert "lane-spinlock" in dict(remaining)


@pytest.mark.parametrize(
    "declaration", ["using T = int;", "typedef float T;", "enum T { kOne };", "using namespace own;"]
)
def test_a_type_that_is_declared_under_a_lock_stays_in_sight(declaration):
    assert "      *c = T();\n    }\n#else" in convert(locked(declaration, "*c = T();"))[0]


def test_so_does_a_constant_that_is_a_templates_argument():
    assert "      Row<N> row;\n    }\n#else" in convert(locked("const int N = 4;", "Row<N> row;"))[0]


def test_a_barrier_does_not_take_the_place_of_a_conditional_body():
    steps = "s[t] += s[t + 4];\n#ifndef FEW\nidle();\n#else\nif (t < 2)\n#endif\ns[t] += s[t + 2];"
    text = f"__device__ void tail(volatile float* s, int t) {{\n{steps}\n}}\n"
    assert convert(text) == (text, [("warp-synchronous", 2)])


def test_a_loop_that_follows_a_store_gets_a_barrier_in_each_round():
    steps = "s[t] += s[t + 16];\nfor (int d = 8; d; d /= 2) { s[t] += s[t + d]; }"
    converted, _ = convert(f"__device__ void tail(volatile float* s, int t) {{\n{steps}\n}}\n")
    assert "d /= 2) { HIPPORT_SYNCWARP(); s[t]" in converted


def member_steps(first, second, parameters=""):
    steps = f"{first}[t] += {first}[t + 2];\n{second}[t] += {second}[t + 1];"
    method = f"__device__ void tail(int t{parameters}) {{\n{steps}\n}}"
    return f"struct Sum {{\nvolatile float s[64];\n{method}\n}};\n"


@pytest.mark.parametrize(
    ("first", "second"), [("s", "this->s"), ("(*this).s", "s"), ("this->s", "(*this).s")]
)
def test_a_member_is_one_array_with_or_without_this(first, second):
    converted, remaining = convert(member_steps(first, second))
    assert converted.count("HIPPORT_SYNCWARP();") == 1
    assert remaining == []


@pytest.mark.parametrize(("first", "parameter"), [("s", "volatile float* s"), ("other.s", "Sum& other")])
def test_a_member_is_not_another_array_of_its_name(first, parameter):
    text = member_steps(first, "this->s", f", {parameter}")
    assert convert(text) == (text, [])


@pytest.mark.parametrize(
    "later", ["auto get = [s = this->s](int i) { return s[i]; };", "{ float* s = spare(); s[t] = 0; }"]
)
def test_a_later_variable_of_a_members_name_hides_no_step(later):
    text = member_steps("this->s", "this->s").replace("[t + 1];", f"[t + 1];\n__syncwarp();\n{later}")
    assert "HIPPORT_SYNCWARP();\nthis->s[t] += this->s[t + 1];" in convert(text)[0]


@pytest.mark.parametrize(("second", "barriers"), [("step", 1), ("this->step", 1), ("other.step", 0)])
def test_steps_in_a_method_get_a_barrier_between_its_calls(second, barriers):
    helper = "volatile float* s;\n__device__ void step(int t, int d) { s[t] += s[t + d]; }"
    tail = f"__device__ void tail(int t, Sum& other) {{\nstep(t, 2);\n{second}(t, 1);\n}}"
    converted, remaining = convert(f"struct Sum {{\n{helper}\n{tail}\n}};\n")
    assert (converted.count("HIPPORT_SYNCWARP();"), remaining) == (barriers, [])


def in_method(body):
    members = "int n; volatile int flag;\n__device__ void place() { n += threadIdx.x; }"
    return f"struct Job {{\n{members}\n__device__ void run(int* p, volatile int* v) {{\n{body}\n}}\n}};\n"


@pytest.mark.parametrize("owner", ["", "this->", "(*this)."])
@pytest.mark.parametrize(
    ("body", "sign"),
    [
        ("do { n = atomicCAS(p, 0, 1); } while (@n);\n++p[1];\natomicExch(p, 0);", "HIPPORT_LANES_IN_TURN"),
        ("if (threadIdx.x == 0) @flag = 1;\nelse while (@flag == 0) {}", "spin-wait"),
        ("n = threadIdx.x;\nv[@n] += v[@n + 2];\nv[n] += v[n + 1];", "HIPPORT_SYNCWARP"),
        ("n = threadIdx.x;\nif (@n < 16) __syncthreads(); else __syncthreads();", "barrier-in-both-arms"),
        ("@n = 0;\nplace();\nif (n < 16) __syncthreads(); else __syncthreads();", "barrier-in-both-arms"),
    ],
)
def test_a_member_is_followed_however_it_is_written(owner, body, sign):
    converted, remaining = convert(in_method(body.replace("@", owner)))
    assert sign in converted or sign in dict(remaining)


def test_a_barrier_goes_after_a_label():
    steps = "switch (n) { case 2: s[t] += s[t + 2]; [[fallthrough]]; case 1: s[t] += s[t + 1]; }"
    converted, _ = convert(f"__device__ void tail(volatile float* s, int t, int n) {{\n{steps}\n}}\n")
    assert "[[fallthrough]]; case 1: HIPPORT_SYNCWARP(); s[t]" in converted


def test_a_baseline_from_before_the_fix_still_holds(project):
    accepted = {"path": "count.cu", "rule": "lane-spinlock", "source": "old = atomicExch(lock, 1);"}
    project.write({"count.cu": "__global__ void count() {}\n"})
    project.run("convert")
    project.write({"count.cu": LOCK.replace("{}", "")})
    assert "lane-spinlock" in {each.rule for each in hipport.plan().findings}
    project.write({"hipport-baseline.json": json.dumps({"hipport-format": 1, "findings": [accepted]})})
    assert "lane-spinlock" not in project.run("check", "--select", "lane-spinlock").stdout


def test_a_lock_from_a_header_is_fixed_or_reported_where_it_is_taken(project):
    project.write(
        {
            "mutex.cuh": """
                #define ON_GPU __device__
                struct Mutex {
                  int state;
                  ON_GPU void enter() { while (atomicCAS(&state, 0, 1)) {} }
                  ON_GPU void leave() { atomicExch(&state, 0); }
                };
            """,
            "user.cu": """
                #include "mutex.cuh"
                __global__ void pairs(Mutex* mutex, int* total) {
                  mutex->enter();
                  ++*total;
                  mutex->leave();
                }
                __global__ void keeps(Mutex* mutex) { mutex->enter(); }
            """,
        }
    )
    assert reported() == {("user.cu", 7, "lane-spinlock")}
    project.run("convert")
    assert project.read("user.cu").count("HIPPORT_LANES_IN_TURN") == 1


def test_the_users_own_barriers_and_locks_count(project):
    project.write(
        {
            "own.cu": """
                #define MEET() vendor_meet()
                __global__ void k(Spin* spin, int* total) {
                  __shared__ int cells[64];
                  cells[threadIdx.x] = 1;
                  MEET();
                  *total = cells[threadIdx.x + 1];
                  grab(spin);
                  ++*total;
                  drop(spin);
                }
            """
        }
    )

    def fixed():
        return {each.rule for each in hipport.plan().findings if each.path == "own.cu"}

    assert fixed() == {"warp-synchronous"}
    terms = (
        "id: own\nkind: vocabulary\nsummary: Ours.\nreason: Ours.\nbarriers: [MEET]\nlocks: {grab: drop}\n"
    )
    project.write({"own.yaml": terms, "hipport.toml": "rules = ['own.yaml']"})
    assert fixed() == {"lane-spinlock"}


def test_warp_size_is_no_constant_in_native_files(project):
    text = "__global__ void k() {\n  __shared__ int partial[warpSize];\n  partial[0] = warpSize;\n}\n"
    project.write({"hipport.toml": "native-warp = ['native.cu']", "native.cu": text, "ported.cu": text})
    assert reported() == {("native.cu", 2, "native-warp-constant")}


def test_a_long_chain_and_deep_nesting_are_read():
    shuffle = "v[0] = __shfl_down_sync(~0u, v[1], 1);"
    chain = "".join(f"if (n == {number}) v[0] = 1; else " for number in range(1500))
    head = "__global__ void k(int* v, int n) {\nif (threadIdx.x > n) return;\n"
    assert convert(f"{head}{chain}\n{shuffle}\n}}\n")[1] == [("divergent-collective", 4)]
    nested = "{" * 1500 + "v[0] = " + "(" * 1500 + "n" + ")" * 1500 + ";" + "}" * 1500
    assert convert(f"{head}{nested}\n{shuffle}\n}}\n")[1] == [("divergent-collective", 4)]


@pytest.mark.parametrize("name", sorted(file.name for file in HAZARDS.glob("*.cu")))
def test_half_written_code_gives_findings_and_no_crash(name):
    text, chance = (HAZARDS / name).read_text(), random.Random(name)
    rules = set()
    for _ in range(10):
        broken = text
        for _ in range(6):
            start = chance.randrange(len(broken))
            broken = (
                broken[:start]
                + chance.choice(["", "", "{", ")", ";"])
                + broken[start + chance.randrange(25) :]
            )
        rules.update(rule for rule, _ in convert(broken)[1])
    assert rules & {rule for _, rule in MARK.findall(text)}
    assert "analysis-failed" not in rules


def test_a_fault_in_an_analysis_is_reported_and_the_file_is_still_ported(monkeypatch):
    monkeypatch.setitem(REGISTERED, "divergent-collective", lambda scene, anchor: 1 / 0)
    converted, remaining = convert(SHUFFLE)
    assert "hipport::shfl" in converted
    assert [rule for rule, _ in remaining] == ["analysis-failed"]


def test_every_name_that_a_rule_may_give_has_an_analysis():
    assert {*REGISTERED, "statement"} == ANALYSES - RETIRED
