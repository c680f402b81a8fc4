"""Patterns, replacements and `where`, as a user's own rules meet them."""

import pytest
import yaml
from support import FIXTURES

from hipport.model import HipportError
from hipport.pipeline.examples import convert_example, rocm_side
from hipport.rules.fields import Fields
from hipport.rules.kinds import Example
from hipport.rules.loader import read_rule
from hipport.rules.ruleset import RuleSet, builtin_rules
from hipport.syntax.guard_marks import tokens_of

LINT = {"kind": "lint", "severity": "note", "message": "$NAME", "help": "Do not."}
# The findings that hipport raises itself, and no other rule that could come into play.
BASE = [
    *(rule for rule in builtin_rules().lints if not rule.matchers or rule.id == "inline-ptx"),
    *(rule for rule, _ in builtin_rules().gates),
]


def converted(keys, code):
    text = yaml.safe_dump({"id": "mine", "summary": "Mine.", "reason": "A test.", **keys})
    rule = read_rule(Fields(FIXTURES / "mine.yaml", yaml.compose(text)))
    return convert_example(Example(code + "\n", 1), RuleSet([rule, *BASE])).conversion


def found(code, **keys):
    return [each.message for each in converted(LINT | keys, code).findings if each.rule == "mine"]


def in_body(code):
    return f"__global__ void k() {{\n{code}\n}}"


@pytest.mark.parametrize(
    ("pattern", "code", "matches"),
    [
        ("f($X)", "f(1); ::f(2); a::f(3); a.f(4); p->f(5); f(6, 7); f();", ["f(1)", "::f(2)"]),
        ("g(f($X))", "g(::f(1)); g((f(2))); g(f(3) + 1);", ["g(::f(1))", "g((f(2)))"]),
        ("f($X, $X)", "f(p[i+1], p[i + 1]); f(a, b); f(a, (a));", ["f(p[i+1], p[i + 1])", "f(a, (a))"]),
        ("f($A, $B)", "f(g<1, 2>(x)); f(a < b, c);", ["f(a < b, c)"]),
        ("f($$$, 2, $$$)", "f(2); f(1, 2); f(2, 3); f(g(2)); f(1 + 2);", ["f(2)", "f(1, 2)", "f(2, 3)"]),
        ("f(1000)", "f(1'000); f(/* big */ 1000); f(100);", ["f(1'000)", "f(/* big */ 1000)"]),
        ('f("a")', 'f("a"); f("b");', ['f("a")']),
        ("f($X, 1)", "f([&] { a(); b(); }, 1);", ["f([&] { a(); b(); }, 1)"]),
        ("f($X)", "int f(int); Pair f(x); y = f(z);", ["f(z)"]),
        ("$A * lanes", "x = a + b * lanes; y = (a + b) * lanes;", ["b * lanes", "(a + b) * lanes"]),
        ("$A + lanes", "x = a * b + lanes; y = a + lanes * 2;", ["a * b + lanes"]),
        ("k<<<$GRID, 32>>>($$$A)", "k<<<n / 2, 32>>>(a); k<<<1, 64>>>(a); k(a);", ["k<<<n / 2, 32>>>(a)"]),
        ("$K<<<$$$>>>($$$)", "run<4><<<1, 2>>>(); a = b << c;", ["run<4><<<1, 2>>>()"]),
        ("f($X);", "f(1); x = f(2); return f(3); int f(int); (void)f(4); if (a) f(5);", ["f(1);", "f(5);"]),
        ("if ($C) return;", "if (a) return; if (b) return 1;", ["if (a) return;"]),
        ("while ($C) $BODY", "while (a) step(); next();", ["while (a) step();"]),
        ("long double $N;", "long [[maybe_unused]] double x; long y;", ["long [[maybe_unused]] double x;"]),
    ],
)
def test_what_a_pattern_matches(pattern, code, matches):
    assert found(in_body(code.replace("; ", ";\n")), pattern=pattern) == matches


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("#define TWICE(x) (2 * f(x))", 1),
        ("#define BEGIN(x) if (f(x)) {", 1),
        ("const int limit = f(3);", 1),
        ("struct S { int n = f(3); S() : n(f(4) + 1) {}\n void g(int m = f(5)); };", 3),
        ("f(registered);", 1),
        ("int f(int n);\nstruct f { f(int); };\nint f(long n) { return 1; }", 0),
        ("#if f(1)\n#endif", 0),
    ],
)
def test_patterns_outside_functions(code, count):
    assert len(found(code, pattern="f($X)")) == count


@pytest.mark.parametrize("code", [in_body("x = a + lanes @ ] 3;"), "#define REST(a) ) ? a + lanes :"])
def test_code_that_does_not_parse_is_reported(code):
    findings = converted(LINT | {"pattern": "$A + lanes"}, code).findings
    assert [each.rule for each in findings] == ["analysis-incomplete"]


@pytest.mark.parametrize(
    ("replace", "code", "result"),
    [
        ("$X * $X", "y = f(a + b);", "y = (a + b) * (a + b);"),
        ("$X * $X", "y = 1 / f(a.b[2]);", "y = 1 / (a.b[2] * a.b[2]);"),
        ("$X * $X", "y = f((a + b));", "y = (a + b) * (a + b);"),
        ("$X.size()", "y = f(*p) + f((T)q);", "y = (*p).size() + ((T)q).size();"),
        ("g($X)", "y = -f(a + b);", "y = -g(a + b);"),
        ("$X", "y = 2 * f(a - b), z = f(a - b);", "y = 2 * (a - b), z = a - b;"),
        ("$X * $X", "y = f(f(a)).b;", "y = ((a * a) * (a * a)).b;"),
        ("$X, 0", "g(f(a));", "g((a, 0));"),
        ("$X * 2", "#define M(v) f(v)\n", "#define M(v) ((v) * 2)"),
        ("$X * 2", "#define N 1 + 1\ny = f(N);", "y = (N) * 2;"),
    ],
)
def test_a_replacement_keeps_precedence(replace, code, result):
    conversion = converted({"kind": "rewrite", "pattern": "f($X)", "replace": replace}, in_body(code))
    assert tokens_of(result) in tokens_of(rocm_side(conversion.document))


@pytest.mark.parametrize(
    ("keys", "code", "result"),
    [
        ({"pattern": "f($$$A)", "replace": "g(1, $$$A)"}, "f(); f(2, 3);", "g(1); g(1, 2, 3);"),
        ({"pattern": "k<<<$G, 32>>>($$$A)", "replace": "k<<<$G, 64>>>($$$A)"}, "k<<<n, 32>>>(a);", "<n, 64>"),
        (
            {"pattern": "f($A, $B)", "parts": ["$B"], "replace": "(int)$IT"},
            "f(a, b + c);",
            "f(a, (int)(b + c))",
        ),
        ({"pattern": "f($X);", "replace": ""}, "if (a) f(1); g();", "if (a) {} g();"),
        (
            {"pattern": "f($X);", "replace": "g(); h($X);"},
            "while (a) f(1); f(2);",
            "{ g(); h(1); } g(); h(2);",
        ),
        ({"pattern": "f($X);", "replace": "if ($X) g();"}, "if (a) f(b); else h();", "{ if (b) g(); } else"),
        ({"pattern": "f($X)", "replace": "g(); h($X)"}, "if (a) f(1);", "do { g(); h(1); } while (0);"),
        ({"pattern": "long $N;", "replace": "int $N;"}, "long alignas(16) n;", "alignas(16) int n;"),
        ({"anchors": ["long"], "find": "long double", "replace": "double"}, "long  double x;", "{ double x;"),
    ],
)
def test_replacements(keys, code, result):
    conversion = converted({"kind": "rewrite", **keys}, in_body(code))
    assert tokens_of(result) in tokens_of(rocm_side(conversion.document))


def test_a_long_list_is_not_split_in_every_way():
    assert found(in_body("f(" + "(1), " * 3000 + "2);"), pattern="f($A, $B, $C)") == []


def test_a_type_is_known_by_its_aliases():
    code = "typedef float4 Quad; typedef float4 Row[3]; typedef Quad Cell;\n" + in_body("Cell a;\nint b;")
    where = {"$TYPE": {"is-type": ["float4"]}, "inside": "function"}
    assert found(code, pattern="$TYPE $_;", where=where) == ["Cell a;"]


CALLS = """
#define BOTH __host__ __device__
namespace fast { int f(int); }
int a = f(1);
BOTH int both(float x) { return f(x) + fast::f(3); }
__global__ void k() { for (int i = 0; i < 4; i++) { g(); f(4); } if (f(5) == 0) g(); }
void host() { run([] __device__ () { f(6); }); f(7); }
"""


@pytest.mark.parametrize(
    ("where", "arguments"),
    [
        ({"inside": "function"}, "x4567"),
        ({"not": {"inside": "function"}}, "1"),
        ({"inside": "for ($$$) { $$$ }"}, "4"),
        ({"inside": ["$IT == $N", "return $IT + $N;"], "$N": "0"}, "5"),
        ({"in-function": ["__device__"]}, "x6"),
        ({"in-function-with": "__global__"}, "45"),
        ({"any": [{"$X": "1"}, {"in-function": ["__global__"]}]}, "145"),
        ({"all": [{"in-function": ["__host__"]}, {"in-function": ["__device__"]}]}, "x"),
        ({"$X": {"type": ["float"]}}, "x"),
        ({"$X": {"not": {"matches": "x"}}, "preceded-by": r"=\s\Z"}, "1"),
        ({"unless-followed-by": ";"}, "x5"),
        ({"namespace": "fast"}, "3"),
    ],
)
def test_where_on_a_pattern(where, arguments):
    assert "".join(found(CALLS, pattern="f($X)", where=where, message="$X")) == arguments


TEMPLATE = "template <class T> struct B { T get_it(); template <int N> T at(); };\n"
MATCHERS = [
    ({"names": {"f": "g"}}, in_body("f(1);")),
    ({"pattern": "f($X)", "replace": "g($X)"}, in_body("f(1);")),
    ({"anchors": ["f"], "find": "f", "replace": "g"}, in_body("f(1);")),
    ({"typed": ["dim3"], "replace": "g($VALUE)"}, in_body("dim3 d; f(d);")),
    ({"lists": {"launch-size": "dim3$LIST"}}, "void f() { k<<<{1, 2}, 3>>>(); }"),
    ({"ptx": {"exit": "stop()"}}, in_body('asm("exit;");')),
    ({"declarations": {"f": r"\("}, "prefix": "MINE"}, "int f(int);"),
    ({"qualifiers": ["__host__", "__device__"]}, "__device__ int f();\nint f() { return 1; }"),
    (
        {"inherited-calls": ".*"},
        TEMPLATE + "template <class T> struct D : B<T> { T f() { return get_it(); } };",
    ),
    ({"member-templates": ".*"}, TEMPLATE + "template <class T> T f(B<T> b) { return b.at<1>(); }"),
    ({"brackets": ["<<<", ">>>"], "neutral": True}, "void f() { k << <1, 2 >> > (); }"),
    (LINT | {"names": ["f"]}, in_body("f(1);")),
    (LINT | {"name-pattern": "f"}, in_body("f(1);")),
    (LINT | {"includes": ["f.h"]}, "#include <f.h>"),
    (LINT | {"pattern": "f($X)"}, in_body("f(1);")),
    (LINT | {"query": "(goto_statement) @hit", "anchors": ["goto"]}, in_body("a: goto a;")),
    (LINT | {"typed": ["dim3"]}, in_body("dim3 d; f(d);")),
    (LINT | {"asm": "exit"}, in_body('asm("exit;");')),
    (LINT | {"symbol": "%"}, in_body("a % b;")),
    (LINT | {"analysis": "statement", "anchors": ["f"]}, in_body("f(1);")),
]


@pytest.mark.parametrize(("keys", "code"), MATCHERS, ids=lambda each: "" if isinstance(each, str) else None)
def test_every_matcher_obeys_where(keys, code):
    def matches(where):
        findings = converted({"kind": "rewrite", **keys, "where": where}, code).findings
        return "mine" in [each.rule for each in findings]

    assert matches({"gpu-file": True})
    for where in ({"alongside": ["absent"]}, {"preceded-by": "absent"}, {"inside": "macro"}):
        assert not matches(where)
        assert matches({"not": where})


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        (
            {"names": {"a": "b"}, "where": {"expected": ["int"]}},
            "can only expect ANY_NUMBER",
        ),
        ({"names": {"a": "b"}, "where": {"$X": "1"}}, "$X does not appear in the pattern"),
        ({"names": {"a": "b"}, "where": {"not": {"declarations-too": True}}}, "must stand directly under"),
        ({"names": {"a": "b"}, "where": {"inside": "loop"}}, "`inside` takes function, class, macro"),
        ({"names": {"a": "b"}, "where": {"seen-by": "cuda-only"}}, "only code that both builds see"),
        ({"gate": {"macros": {"A": 1}}, "neutral": True, "where": {"gpu-file": True}}, "a `gate` rule"),
        ({"pattern": "$A + $B", "replace": "$A"}, "at least one name"),
        ({"pattern": ["f($A)", "g($B)"], "replace": "$A"}, "$A does not appear in the pattern"),
        ({"pattern": "f($A)", "parts": ["$B"], "replace": "g"}, "`$B` is not a placeholder"),
        (LINT | {"query": "(no_such_node) @hit", "anchors": ["a"]}, "`query` is not valid"),
    ],
)
def test_what_could_have_no_effect_is_refused(keys, problem):
    with pytest.raises(HipportError, match=r"mine\.yaml:\d+: ") as error:
        converted({"kind": "rewrite", **keys}, "")
    assert problem in str(error.value)
