"""The index, the trees, and what names mean. `probe(...)` marks the expression asked about."""

import pytest

from hipport.rules.ruleset import builtin_rules
from hipport.sema.constants import value_of
from hipport.sema.types import callees, symbols_of, type_of
from hipport.syntax.document import Document
from hipport.syntax.index import index_of
from hipport.syntax.unit import Unit


def unit_of(text, *headers):
    builds = builtin_rules().builds
    return Unit(Document(text, builds), lambda: [Document(each, builds) for each in headers])


def probed(text, *headers):
    node = unit_of(text, *headers).node_at(text.index("probe("))
    return node.parent.field("arguments").children[0]


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("namespace a::b { struct S : T<int> { S() : x{1}, y(2) {} int x, y; }; }",
         "namespace a; namespace a::b; class a::b::S; function a::b::S::S; declaration a::b::S"),
        ("template <class T, int N = (1 > 2)> auto A<T>::f(T x = {}) const -> B<T> { return {}; }",
         "function A::f"),
        ('extern "C" { __global__ void __launch_bounds__(256) k(int); }', "namespace ; function k"),
        ("typedef struct __align__(16) { int a; } V; enum class E : int { A };",
         "class ; declaration ; enum E"),
        ("struct API ALIGN(8) S final { public: ~S(); operator int() const; bool operator()(int) {} };",
         "class S; function S::~S; function S::operator int; function S::operator()"),
        ("STAMP(int)\nSTAMP(float);\nBEGIN_NAMESPACE\ntemplate <> void f<int>(int) NOTHROW(x) {}",
         "macro call ; macro call ; macro call ; function f"),
        ("struct S f(int) { return {}; } int (*p)(int); int x(3); auto l = [](int) { return 1; };",
         "function f; declaration ; declaration ; declaration "),
        ("#if A\nvoid f(int) {\n#else\nvoid f() {\n#endif\n g(); }\nvoid h() {}", "function f; function h"),
        ("std::function<void(int)> f; S operator<<(S a, int b); int a[] = {1}, b{2};",
         "declaration ; function operator<<; declaration "),
    ],
)  # fmt: skip
def test_index(text, entries):
    found = index_of(unit_of(text).document).entries
    assert "; ".join(f"{each.kind.value} {'::'.join(each.path)}" for each in found) == entries


def test_qualifiers_go_by_what_a_macro_expands_to():
    header = "#define BOTH __host__ INNER\n#define INNER __device__\n#define DEVICE_API static\n"
    unit = unit_of("BOTH int f();\nDEVICE_API int g();", header)
    assert [unit.qualifiers(each) for each in unit.index.functions] == [
        {"__host__", "__device__"},
        {"static"},
    ]


def test_a_launch_keeps_its_configuration():
    text = "void f() { k<int, 2><< <n / 2, dim3(1, 2), 0>> >(a, b); }"
    launch = unit_of(text).node_at(text.index("k<")).parent.parent.parent.launch
    assert [each.text for each in (launch.kernel, *launch.configuration, *launch.arguments)] == [
        *("k<int, 2>", "n / 2", "dim3(1, 2)", "0", "a", "b")
    ]


def test_offsets_carry_over_an_expanded_macro():
    text = "#define EACH(i, n) for (int i = 0; i < n; ++i)\nvoid f() { /* é */ EACH(j, 2 + m) g(j); }"
    unit = unit_of(text)
    loop = next(unit.body(unit.index.functions[0]).root.walk(["for_statement"]))
    limit = loop.field("condition").field("right")
    assert [(text[slice(*each.span)], each.is_written) for each in (loop, limit, loop.field("body"))] == [
        *(("EACH(j, 2 + m) g(j);", False), ("2 + m", True), ("g(j);", True))
    ]


@pytest.mark.parametrize(
    "statement",
    [
        'printf("%" PRIu64 " of " RED "%d", a, b);',
        "x = c ? a : (p->n = -1, b);",
        "OUTSIDE(a, unsigned int, const char*); va_arg(list, int*);",
        "w = decltype(w)(*data);",
        "rows = new float*[n], all = new std::vector<int> * [n];",
        "if (typeid(T) == typeid(double)) g();",
        "OUTSIDE(a) OUTSIDE_UNROLL for (;;) {}",
        'asm __volatile__(R"(a; "b")" : "=r"(x));',
    ],
)
def test_what_the_grammar_lacks_still_parses(statement):
    unit = unit_of(f"void f() {{ {statement} }}")
    assert unit.body(unit.index.functions[0]).is_complete


def test_code_that_does_not_parse_is_a_gap():
    text = "void f() { int a = 1; a @ b c; }"
    unit = unit_of(text)
    assert unit.node_at(text.index("a =")) and not unit.gaps
    assert unit.node_at(text.index("b c")) is None
    assert [span.start for span in unit.gaps] == [text.index("{")]


TYPES = """
struct Bytes { void* data; }; struct Floats { float* data; float4 v[2]; union { int tag; }; };
struct Derived : Floats { auto first() const -> const float&; void f(); };
typedef Floats* Handle; using Real = double;
namespace lib { typedef unsigned Index; extern Index count; long size(int); }
namespace short_name = lib;
typedef struct { short s; } Plain; enum Colour { RED };
template <class T> struct Box { T value; int count; };
#define SHARED __shared__
#define WIDE long long
#define DECLARE(name) char name
#define EACH(i) for (size_t i = 0; i < 4; ++i)
#ifdef DOUBLE
typedef double2 pair_t;
#else
typedef float2 pair_t;
#endif
float3 min(float3 a, float3 b);
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("void f(Floats v) { probe(v.data); }", "float*"),
        ("void f(Outside v) { probe(v.data); }", "?"),
        ("template <class T> void f(T v) { probe(v.data); }", "?"),
        ("template <class Floats> void f(Floats* v) { probe(v); }", "?*"),
        ("void f(Handle h) { auto& v = (*h).v; probe(v[1].x * 2); }", "float"),
        ("void f(Derived d) { probe(d.tag + d.first()); }", "float"),
        ("void Derived::f() { probe(data); }", "float*"),
        ("void Derived::f() { probe(this->v); }", "float4[]"),
        ("void f(int a) { { Real a; } probe(a); }", "int"),
        ("void f(int a) { for (Real b, a{1};;) probe(a); }", "double"),
        ("void f(int a) { [=] __device__ (Plain a) { probe(a.s); }; }", "short"),
        ("void f(int a) { { DECLARE(a); probe(a); } }", "char"),
        ("void f(int i) { EACH(i) { probe(i); } }", "unsigned long"),
        ("void f(int i) { UNSEEN_LOOP(j, 4) { UNSEEN_UNROLL for (;;) probe(i); } }", "int"),
        ("void f() { SHARED WIDE a[2][3]; probe(a[0]); }", "long long[]"),
        ("void f() { probe(short_name::count); }", "unsigned int"),
        ("using namespace lib; void f() { probe(size(1)); }", "long"),
        ("void f() { probe(count); }", "?"),
        ("void f(Box<float> b) { probe(b.value); }", "?"),
        ("void f(Box<float> b) { probe(b.count); }", "int"),
        ("void f(pair_t p) { probe(p.x); }", "double|float"),
        ("void f() {\n#if A\nint a;\n#else\nfloat a;\n#endif\nprobe(a); }", "int|float"),
        ("void f() { struct L { uint8_t m; } l; probe(l.m); }", "unsigned char"),
        ("void f(void* p) { probe(reinterpret_cast<const Real*>(p) + 1); }", "double*"),
        ("void f() { probe(threadIdx.x + 1); }", "unsigned int"),
        ("void f() { probe(min(1, 2)); }", "int"),
        ("template <class T> void f(T a) { probe(min(a, a)); }", "?"),
        ("void f() { probe(min(make_float3(1, 2, 3), {})); }", "float3"),
        ("void f(int n) { Plain p(n); decltype(p) q; probe(q); }", "Plain"),
        ("namespace cg = cooperative_groups; void f(cg::grid_group g) { probe(g); }",
         "cooperative_groups::grid_group"),
        ("void f(Real a, Plain b = {}) { probe(a); }", "double"),
        ("void f() { probe(RED); }", "Colour"),
        ("#define USE(Handle) probe(Handle)\n", "?"),
        ("typedef A B; typedef B A; void f(A a) { auto b = b; probe(b); }", "?"),
    ],
)  # fmt: skip
def test_type_of(text, expected):
    assert str(type_of(probed(text, TYPES))) == expected


def test_specifiers_include_cuda_keywords():
    [symbol] = symbols_of(probed("void f() { extern SHARED volatile int a[]; probe(a); }", TYPES))
    assert symbol.specifiers == {"extern", "__shared__", "volatile"}


def test_callees_are_the_overloads_that_fit():
    text = "void g(int, int = 0); void g(float2); void g(); void g(int, int) {} void f() { probe(g(1)); }"
    assert [text[slice(*each.parameters)] for each in callees(probed(text))] == [
        "(int, int = 0)",
        "(int, int)",
    ]


CONSTANTS = """
#define TWICE(x) (2 * (x))
#define ALL 0xffff'ffffu
#define SUM 8 + 8
#define AREA 4 * 8
#ifdef BIG
#define TILE 64
#else
#define TILE 32
#endif
enum { A = 3, B, C }; enum class Scoped { X, Y };
struct S { static constexpr int n = TWICE(C); const int own = 1; };
int changing = 4;
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        *(
            ("S::n + 010", 18),
            ("ALL", 2**32 - 1),
            ("~0u", 2**32 - 1),
            ("(unsigned)-1", 2**32 - 1),
            ("-7 / 2", -3),
        ),
        *(("int(Scoped::Y) << 4", 16), ("sizeof(float4) + sizeof(local)", 20), ("local ? 1 : 2", 1)),
        *(("TILE", None), ("changing", None), ("parameter", None), ("1 / 0", None), ("1.5", None)),
        *(("SUM * 2", None), ("40 - SUM", None), ("-SUM", None), ("64 / AREA", None)),
        *(("(SUM) * 2", 32), ("SUM - 1", 15), ("2 * AREA", 64), ("1 + AREA", 33), ("AREA / 2", 16)),
    ],
)
def test_value_of(expression, expected):
    text = f"void f(const int parameter = 1) {{ const auto local{{7}}; probe({expression}); }}"
    assert value_of(probed(text, CONSTANTS)) == expected


def test_a_long_expression_is_unknown_and_no_crash():
    assert value_of(probed(f"void f() {{ probe({'1 + ' * 5000}1); }}")) is None
