"""Seeded fuzzing of each parser and of the pipeline. For a longer hunt, set HIPPORT_FUZZ_ROUNDS=50."""

import os
import random
import re
import subprocess

import pytest
from compilers import require
from support import FIXTURES, STYLES, convert

import hipport
from hipport.rules.ruleset import builtin_rules
from hipport.syntax.lexer import NAME, mask, names_in, tokenize
from hipport.syntax.preprocessor.conditions import parse, truth


@pytest.fixture(params=range(int(os.environ.get("HIPPORT_FUZZ_ROUNDS", 1))))
def dice(request):
    return random.Random(request.param)


def preprocess(text, *flags):
    """None if the preprocessor rejects it."""
    command = [require("g++"), "-E", "-P", "-w", "-x", "c++", "-", *flags]
    result = subprocess.run(command, input=text.encode(), capture_output=True)
    return None if result.returncode else result.stdout.decode()


def nvidia_view(text):
    output = preprocess(
        re.sub(r"#\s*include", "", text), "-D__CUDACC__", "-D__CUDA_ARCH__=700", "-D__LINE__=0"
    )
    return output and "".join(output.split())


def is_fault(rule, text):
    """The safety check may refuse what the preprocessor does."""
    return rule == "internal-error" or (rule == "safety-check" and nvidia_view(text) is not None)


LEXICAL = [
    *(
        " X ",
        " X ",
        " X ",
        "\n",
        "\n",
        "\r\n",
        " ",
        "/",
        "*",
        "/*",
        "*/",
        "//",
        '"',
        '"',
        " '",
        "\\\n",
        "\\\r\n",
    ),
    *(" \\ \n", " \\\\ ", '\\" ', ' R"(', ')" ', ' u8R"a(', ')a" ', " 1'0 ", " L'", " X\\\n", "é ", " 1e+X "),
]


def test_the_lexer_sees_the_names_that_the_preprocessor_sees(dice):
    compared = 0
    for _ in range(200):
        text = "".join(dice.choices(LEXICAL, k=dice.randrange(1, 14))) + " \n\n"
        code = mask(text)
        assert len(code) == len(text)
        assert names_in(code) == set(NAME.findall(code))
        assert all(code[token.start : token.end] == token.text for token in tokenize(code))
        if (output := preprocess(text, "-DX=SEEN")) is not None:
            compared += 1
            assert [token.text for token in tokenize(code)].count("X") == output.count("SEEN"), repr(text)
    assert compared > 100


OPERANDS = [
    *("0", "1", "2", "7", "63", "64", "010", "0x10", "0b11", "1'000", "1u", "0UL", "true", "false"),
    *(
        "9223372036854775807",
        "0xffffffffffffffff",
        "KNOWN",
        "ABSENT",
        "OPEN",
        "defined KNOWN",
        "defined(OPEN)",
    ),
]
BINARY = [
    "||",
    "&&",
    "|",
    "^",
    "&",
    "==",
    "!=",
    "<",
    ">",
    "<=",
    ">=",
    "<<",
    ">>",
    "+",
    "-",
    "*",
    "and",
    "xor",
]


def expression(dice, depth):
    if not depth:
        return dice.choice(OPERANDS)
    forms = [
        "@ ~ @",
        "@ ~ @",
        "(@ ~ @)",
        "! @",
        "- @",
        "compl @",
        "(@ ? @ : @)",
        "@ / ((@) | 1)",
        "@ % ((@) | 1)",
    ]
    form = dice.choice(forms).replace("~", dice.choice(BINARY))
    return re.sub("@", lambda _: expression(dice, dice.randrange(depth)), form)


@pytest.mark.parametrize("unknown", ["-UOPEN", "-DOPEN=-3"])
def test_a_condition_that_is_decided_is_decided_as_the_preprocessor_does(dice, unknown):
    conditions = [expression(dice, 4) for _ in range(3000)]
    text = "".join(f"#if {condition}\n1\n#else\n0\n#endif\n" for condition in conditions)
    outcomes = preprocess(text, "-DKNOWN=800", unknown).split()
    verdicts = [truth(parse(condition), {"KNOWN": 800, "ABSENT": None}) for condition in conditions]
    for condition, verdict, outcome in zip(conditions, verdicts, outcomes, strict=True):
        assert verdict in (None, outcome == "1"), condition
    assert verdicts.count(None) < len(verdicts) / 2


def mutated(dice, text, scraps, most=4):
    for _ in range(dice.randrange(most + 1)):
        pieces = re.findall(r"\w+|\s+|.", text) if dice.random() < 0.6 else text.splitlines(keepends=True)
        at = dice.randrange(len(pieces) + 1)
        insertion = dice.choice([[], [dice.choice(scraps)], dice.sample(pieces, min(1, len(pieces)))])
        pieces[at : at + dice.randrange(3)] = insertion
        text = "".join(pieces)
    return text


def examples(wanted):
    rules = builtin_rules().by_id.values()
    return [example.code for rule in rules for example in rule.matching if wanted(example.code)]


PTX = [
    *'{}[];,:%"()@!+-',
    "%0",
    "%9",
    "%%laneid",
    ".reg .pred p;",
    "@p ",
    "0f3F800000",
    "\\n",
    '"=r"(v)',
    "::",
]


def test_damaged_ptx_is_ported_or_reported_and_never_crashes(dice):
    seeds = examples(lambda code: "asm" in code)
    for _ in range(400):
        text = mutated(dice, dice.choice(seeds), PTX)
        result, remaining = convert(text)
        assert not any(is_fault(rule, text) for rule, _ in remaining), text
        assert convert(result)[0] == result, text


def test_no_operand_makes_an_instruction_pass_unnoticed(dice):
    for _ in range(200):
        operands = mutated(dice, "%0, %1, 4", [scrap for scrap in PTX if '"' not in scrap])
        opcode = dice.choice(["add.s32", "shl.b32", "mad.lo.u32", "ld.global.u32", "mma.sync.aligned"])
        text = f'__device__ void f() {{\n  asm("{opcode} {operands};" : "=r"(a) : "r"(b));\n}}\n'
        result, remaining = convert(text)
        assert remaining or "USE_ROCM" in result, text


CUDA = [
    *"(){};<>\"'#,",
    *("\\\n", "/*", "*/", "//", "\r\n", "else ", "case 1:", "<< <", ">> >", "__syncwarp();", "__CUDA_ARCH__"),
    *(
        "\n#if __CUDA_ARCH__ >= 700\n",
        "\n#ifdef __CUDACC__\n",
        "\n#else\n",
        "\n#endif\n",
        "\n#define M ",
        "\n#if 0\n",
    ),
]


def test_the_promises_hold_for_damaged_programs(dice, project):
    seeds = examples(lambda code: "define USE_ROCM" not in code) + [
        file.read_text() for file in sorted(FIXTURES.glob("softmax/**/*.cu*"))
    ]
    texts = {
        f"{number}.cu": mutated(dice, "".join(dice.sample(seeds, 2)), CUDA).encode() for number in range(200)
    }
    project.write(texts)
    plan = hipport.plan(style=dice.choice(STYLES * 2 + [hipport.Style.GUARDS] * 4))
    assert not [
        (each.message, texts[each.path])
        for each in plan.findings
        if is_fault(each.rule, texts.get(each.path, b"").decode())
    ]
    hipport.apply(plan)
    converted = project.snapshot()
    changed = [name for name in texts if converted[name] != texts[name]]
    assert changed
    for name in changed:
        if (expected := nvidia_view(texts[name].decode())) is not None:
            assert nvidia_view(converted[name].decode()) == expected, texts[name]
    assert not hipport.plan().changes
    hipport.apply(hipport.plan_revert())
    neutral = {each.rule for each in plan.ported if each.means is hipport.Means.NEUTRAL_EDIT}
    for name in texts.keys() - {each.path for each in plan.findings if each.rule in neutral}:
        assert (project.root / name).read_bytes() == texts[name]
