"""The promises, on sites placed in generated contexts. The system's preprocessor is the judge."""

import re
import subprocess

from compilers import require
from hypothesis import given, settings
from hypothesis import strategies as st
from support import STYLES, convert

from hipport import Style
from hipport.model import apply_edits
from hipport.rules.ruleset import builtin_rules
from hipport.syntax import guard_marks
from hipport.syntax.document import Document

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=200)
HELPERS = {
    "__shfl_sync": "hipport::shfl",
    "__fadd_rn": "hipport::fadd_rn",
    "__ballot_sync": "hipport::ballot",
}
DECOYS = [
    "x",
    "cudaOwn(1)",
    '"__fadd_rn(a, b) // text"',
    "x /* __shfl_sync( */",
    "'}'",
    "1'000",
    'R"(\n#endif\n)"',
]

gaps = st.sampled_from([" ", "\n", "\n\t", " \\\n ", " // __fadd_rn(a,\n", " /* a\n b */ ", "\n\n"])


def filled(templates, **parts):
    """One of `templates`, with a draw for each <part> and a gap for each ~."""

    def fill(template):
        pieces = re.split(r"(<\w+>|~)", template)
        return st.tuples(*(gaps if p == "~" else parts.get(p[1:-1], st.just(p)) for p in pieces)).map("".join)

    return st.sampled_from(templates).flatmap(fill)


expressions = st.recursive(
    st.sampled_from([*DECOYS, "__ballot_sync(m, p)", "::__fadd_rn(a, b)"]),
    lambda inner: filled(
        ["__shfl_sync(m,~<e>,~0)", "__fadd_rn~(<e>,~<e>)", "(p ? <e> :~<e>)", "CALL(<e>)"], e=inner
    ),
    max_leaves=3,
)
statements = st.recursive(
    filled(
        [
            "x =~<e>;",
            "return <e>;",
            "int v[] = {~<e>,~<e>};",
            "x++;",
            "\n#define M(p) __ballot_sync(m, p)\nM(1);",
        ],
        e=expressions,
    ),
    lambda inner: filled(
        [
            *("<s>~<s>", "{~<s>~}", "if (<e>)~<s>~else~<s>", "do~<s>~while (<e>);", "label:~<s>"),
            *("\n#pragma unroll\nfor (;~<e>;~i++)~<s>", "switch (k) {~case 1:~<s>~default:~<s>~}"),
            *("auto f = [&] {~<s>~};", "CALL([&] {~<s>~});", "\n#ifdef A\n<s>\n#else\n<s>\n#endif\n"),
            "x = <e>\n#ifdef A\n+ <e>\n#endif\n;",
        ],
        s=inner,
        e=expressions,
    ),
    max_leaves=5,
)
files = filled(["#define CALL(...) call(__VA_ARGS__)\nvoid f() {~<s>~}\n", "void f() {~<s>~}"], s=statements)


def preprocessed(text, *flags):
    command = [require("g++"), "-E", "-P", "-x", "c++", "-", *flags]
    return "".join(
        subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout.split()
    )


def reverted(text):
    guards = guard_marks.owned_guards(Document(text, builtin_rules().builds))
    return apply_edits(text, [edit for guard in guards for edit in guard_marks.removals(text, guard)])


@SEEDED
@given(files, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["-DA", "-UA"]))
def test_promises_hold_for_sites_in_any_context(text, line_end, choice):
    text = text.replace("\n", line_end)
    result, remaining = convert(text)
    # Some of these texts are not C++, such as two statements after one `do`, and `check` says so.
    assert {rule for rule, _ in remaining} <= {"analysis-incomplete"}
    assert preprocessed(result, choice) == preprocessed(text, choice)
    renames = [f"-D{name}={helper}" for name, helper in HELPERS.items()]
    assert preprocessed(result, choice, "-DUSE_ROCM", *renames) == preprocessed(text, choice, *renames)
    assert convert(result)[0] == result
    assert reverted(result) == text
    assert convert(result, Style.HEADER)[0] == text


tests = st.recursive(
    st.sampled_from(
        [
            *("defined(__CUDA_ARCH__)", "__CUDA_ARCH__ >= 600", "__CUDA_ARCH__ < 700", "__CUDA_ARCH__ > B"),
            *("defined __CUDACC__", "__CUDACC_VER_MAJOR__ > 9", "defined(A)", "B", "CUDA_VERSION < 9000"),
        ]
    ),
    lambda inner: filled(["<t> && <t>", "<t> || <t>", "!(<t>)", "(<t>)", "(<t> ? <t> : <t>)"], t=inner),
    max_leaves=4,
)


@SEEDED
@given(tests, tests, st.sampled_from(STYLES), st.sampled_from(["-DA", "-DB=900", "-DB=0"]))
def test_conditions_choose_on_rocm_what_they_choose_on_a_recent_nvidia_gpu(first, second, style, choice):
    text = f"#if {first}\none\n#elif {second}\ntwo\n#else\nthree\n#endif\n"
    result, remaining = convert(text, style)
    common = [choice, "-DCUDA_VERSION=12080"]
    nvcc, hipcc = ["-D__CUDACC__", "-D__CUDACC_VER_MAJOR__=12"], ["-DUSE_ROCM", "-D__HIPCC__"]
    assert not remaining
    for nvidia, rocm in (
        ([], ["-DUSE_ROCM"]),
        (nvcc, hipcc),
        ([*nvcc, "-D__CUDA_ARCH__=800"], [*hipcc, "-D__HIP_DEVICE_COMPILE__"]),
    ):
        expected = preprocessed(text, *common, *nvidia)
        assert preprocessed(result, *common, *nvidia) == preprocessed(result, *common, *rocm) == expected


SCRAPS = [
    *"(){};\n\"'\\#<>",
    "#if A\n",
    "#else\n",
    "#endif\n",
    "#define M ",
    "asm",
    "/*",
    "if",
    "else",
    "case",
    ":",
]


@settings(SEEDED, max_examples=500)
@given(
    st.lists(
        st.sampled_from([*SCRAPS, "__syncwarp(", "__CUDA_ARCH__", "\n#if __CUDA_ARCH__\n", "cudaFree"]),
        max_size=25,
    )
)
def test_broken_code_causes_no_crash(scraps):
    text = " ".join(scraps)
    result, _ = convert(text)
    assert convert(result)[0] == result
