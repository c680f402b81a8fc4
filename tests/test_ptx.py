import re

import ptx_isa
import pytest
from support import SHUFFLE, convert, without_hashes
from test_docs import code_blocks

from hipport.ptx.forms import Table, matches

ONE = '"+r"(a) : "r"(b)'


def in_function(statement, before=""):
    return f"{before}__device__ void f(unsigned a, unsigned b) {{\n  {statement};\n}}\n"


def rocm_branch(text):
    result, remaining = convert(text)
    assert remaining == []
    return without_hashes(result).partition("#if defined(USE_ROCM)\n")[2].partition("#else")[0]


def test_every_instruction_of_the_isa_is_translated_or_reported():
    outcomes = ptx_isa.outcomes()
    assert len(outcomes) > 200
    assert [form for form, rules in outcomes.items() if sum(map(len, rules)) != 1] == []


def test_the_table_of_instructions_is_up_to_date():
    assert ptx_isa.PAGE.read_text() == ptx_isa.page(), "run tests/ptx_isa.py"


def test_the_manual_shows_what_happens(project):
    before, after, _, by_case, _ = code_blocks("docs/ptx.md", "cpp")
    assert rocm_branch(before) == after
    macro = '#define COMBINE(op, d, a, b) asm(#op ".u32 %0, %1, %2;" : "=r"(d) : "r"(a), "r"(b))\n'
    assert rocm_branch(in_function("COMBINE(add, a, a, b); COMBINE(min, a, a, b)", macro)) == by_case
    project.write({"own.yaml": code_blocks("docs/ptx.md", "yaml")[0]})
    assert "2 examples, 0 failed" in project.run("test", "own.yaml").stdout


@pytest.mark.parametrize(
    ("name", "chosen"),
    [
        ("cp.sat.shared.global.f32.f16", "float"),
        ("cp.f32.shared.f16.global", "float"),
        ("cp.shared.global.s32.f16.sat", "s32"),
        ("cp.shared.global.f16.f32", None),
        ("cp.global.shared.f32.f16", None),
        ("cp.shared.global.f32.f16.sat.sat", None),
        ("cp.shared.global.f32.f16.ftz", None),
        ("sat.cp.shared.global.f32.f16", None),
    ],
)
def test_only_types_and_spaces_keep_their_order(name, chosen):
    table = Table({"cp{.sat|}.shared.global.{$T:f32|s32}.f16 $D": ""}, {"f32": "float"})
    opcode, *qualifiers = name.split(".")
    assert next((match.chosen["$T"] for match in matches(table, opcode, qualifiers, "%0")), None) == chosen


@pytest.mark.parametrize(
    "statement",
    [
        f'asm("add.u32 %0, %0, %1; pmevent 1;" : {ONE})',
        f'asm("add.u32 %0, %0, %2;" : {ONE})',
        f'asm("add.u32 %0, %0, %1 + 1;" : {ONE})',
        f'asm("add.u32 %0, %0, (1 + 2;" : {ONE})',
        f'asm("add.u32 %0, %0, 1 2;" : {ONE})',
        f'asm("add.u32 %0, %0,, %1;" : {ONE})',
        f'asm("add.u32 %0, %0, 089;" : {ONE})',
        f'asm("add.u32 %0, %0, -%1;" : {ONE})',
        f'asm("add.u32 %0, %0, %1.b0;" : {ONE})',
        f'asm("@p add.u32 %0, %0, %1;" : {ONE})',
        f'asm("{{ .reg .u32 t; }} add.u32 %0, t, %1;" : {ONE})',
        f'asm("{{ .reg .u32 t; add.u32 t, %0, %1;" : {ONE})',
        f'asm("add.u32 %0, %0, %1; }}" : {ONE})',
        f'asm("{{ OUT: }} add.u32 %0, %0, %1; bra OUT;" : {ONE})',
        f'asm("ld.global.u32 %0, [table];" : {ONE})',
        f'asm("add.u32 %0, %0, %1;" SUFFIX : {ONE})',
        f'asm("newop.u32 %0, %1;" : {ONE})',
        'asm("add.u32 %0, %0, %1;" : "=r"(a) : "0"(b))',
        'asm("add.u32 %0, %0, %1;" : BOTH(a), "=r"(b), "=r"(b))',
        'asm("}")',
        'asm("HERE:")',
    ],
)
def test_what_is_not_understood_is_reported_and_left_whole(statement):
    text = in_function(statement)
    assert convert(text) == (text, [("inline-ptx", 2)])


def test_other_assembly_is_left_alone():
    text = in_function('asm volatile("s_waitcnt vmcnt(0)")') + 'void relax() { asm volatile("pause"); }\n'
    assert convert(text) == (text, [])


def test_operands_with_side_effects_are_evaluated_once():
    result = rocm_branch(in_function('asm("add.u32 %0, %0, %1;" : "+r"(*to++) : "r"(a), "r"(b++))'))
    assert (result.count("to++"), result.count("b++")) == (1, 1)


def test_a_source_that_is_also_a_result_is_read_first():
    result = rocm_branch(in_function('asm("mov.b32 {%0, %1}, %0;" : "+r"(a), "=h"(h))'))
    assert re.search(r"const auto (\w+) = a; \(a = .*\(\1\)\), h = .*\(\1\) >> 16", result)


def test_the_carry_leaves_its_statement_only_if_another_may_read_it():
    chain = f'asm("add.cc.u32 %0, %0, %1; addc.u32 %0, %0, 0;" : {ONE})'
    assert "carry()" not in rocm_branch(in_function(chain))
    result = rocm_branch(in_function(f'{chain}; asm("addc.u32 %0, %0, 0;" : {ONE})'))
    assert re.findall(r"carry\(\) = | = hipport::ptx::carry", result) == [
        "carry() = ",
        " = hipport::ptx::carry",
    ]


def test_definitions_that_come_to_the_same_need_no_choice():
    hints = '#if FAR\n#define HINT ".L2::256B"\n#else\n#define HINT\n#endif\n'
    assert "ptx_case" not in rocm_branch(
        in_function('asm("ld" HINT ".u32 %0, [%1];" : "=r"(a) : "l"(p))', hints)
    )


@pytest.mark.parametrize(
    ("definitions", "cases"),
    [
        ('#if SIGNED\n#define TYPE "s32"\n#else\n#define TYPE "u32"\n#endif\n', '"s32", "u32"'),
        ('#ifndef TYPE\n#define TYPE "u32"\n#endif\n', '"u32"'),
        ("#define TEXT(x) #x\n#define JOIN(a, ...) TEXT(a##__VA_ARGS__)\n#define TYPE JOIN(s, 32)\n", None),
    ],
)
def test_text_that_the_build_decides_is_chosen_by_the_compiler(definitions, cases):
    result = rocm_branch(in_function(f'asm("min." TYPE " %0, %0, %1;" : {ONE})', definitions))
    assert (
        f'position("" TYPE, {cases})' in result
        if cases
        else result.startswith("  a = hipport::ptx::minimum<int32_t>")
    )


def test_calls_through_other_macros_count():
    macros = (
        f'#define DO_IT(op) asm(op ".u32 %0, %0, %1;" : {ONE})\n'
        '#define LEAST DO_IT("min")\n#define CALL(name) DO_##name("max")\n#define EACH(X) X("add")\n'
    )
    assert '"" op, "min", "max", "add")' in rocm_branch(in_function("LEAST; CALL(IT); EACH(DO_IT)", macros))


@pytest.mark.parametrize("argument", ['"newop"', "UNKNOWN", "ENDLESS"])
def test_one_unknown_call_keeps_a_macro_from_being_translated(argument):
    macros = f'#define DO_IT(op) asm(op ".u32 %0, %0, %1;" : {ONE})\n#define ENDLESS ENDLESS ENDLESS\n'
    text = in_function(f'DO_IT("add"); DO_IT({argument})', macros)
    assert convert(text) == (text, [("inline-ptx", 1)])


def test_a_call_in_another_file_is_reported_if_its_text_is_new(project):
    macros = f'#define DO_IT(op) asm(op ".u32 %0, %0, %1;" : {ONE})\n'
    macros += f'#define BY(n) asm("shl.b32 %0, %0, " #n ";" : {ONE})\n'
    calls = 'DO_IT("add");\n  BY(3);\n  DO_IT("min");\n  BY(%1)'
    project.write(
        {"a.cuh": in_function('DO_IT("add")', macros), "a.cu": in_function(calls, '#include "a.cuh"\n')}
    )
    project.run("convert", exit_code=1)
    assert project.findings() == [("a.cu", 5, "inline-ptx"), ("a.cu", 6, "inline-ptx")]


def test_macros_may_stand_for_the_keyword_and_its_qualifiers(project):
    macros = "#define KEEP volatile\n#define PTX __asm__\n#define ASM PTX KEEP\nint other(int);\n"
    statements = f'ASM("add.u32 %0, %0, %1;" : {ONE});\n  asm KEEP("sub.u32 %0, %0, %1;" : {ONE});\n'
    statements += '  PTX KEEP("exit;")'
    project.write({"ptx.h": macros, "a.cu": in_function(statements, '#include "ptx.h"\n')})
    assert "inline PTX (`exit`)" in project.run("convert", exit_code=1).stdout
    assert re.findall(r"hipport::ptx::(\w+)", project.read("a.cu")) == ["add", "sub"]
    assert project.read("ptx.h") == macros


def test_the_header_has_only_the_helpers_that_are_used(project):
    project.write({"a.cu": in_function(f'asm("lop3.b32 %0, %0, %1, 1, 0xea;" : {ONE})'), "b.cu": SHUFFLE})
    project.run("convert")
    assert re.findall(r"// \[(ptx-[\w-]+)\]", project.header) == [
        "ptx-register-helpers",
        "ptx-permute-helpers",
    ]


@pytest.mark.parametrize(
    ("table", "problem"),
    [
        (
            'ptx: {"a$T $D": x}',
            "bad.yaml:5: $T stands in an instruction's name, but is not among `ptx-choices`",
        ),
        ('ptx: {"a.{$U:$T} $D": x}', "bad.yaml:5: $T is not among `ptx-choices`"),
        ('ptx: {"a $D, $D": x}', "bad.yaml:5: $D stands for two operands"),
        ('ptx: {"a $D, $E?": $E}', "bad.yaml:5: $E does not appear in the pattern"),
        ('ptx: {"a $D": x}\nptx-choices: {T: {a: b}}', "bad.yaml:6: a choice is a placeholder such as $TYPE"),
    ],
)
def test_a_bad_table_is_named_with_its_line(project, table, problem):
    project.write({"bad.yaml": f"id: mine\nkind: rewrite\nsummary: Mine.\nreason: Because.\n{table}\n"})
    assert problem in project.run("test", "bad.yaml", exit_code=2).stderr
