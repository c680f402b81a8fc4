"""Numbers that stand for the toolkit's enumerators. tests/compiled/test_libraries.py has the values."""

import pytest
from support import convert

HEAD = "#include <cublas_v2.h>\ntypedef cublasOperation_t op_t;\nusing Op = op_t;\n"


@pytest.mark.parametrize(
    ("cast", "value"),
    [
        ("(cublasOperation_t)n + 1", "n"),
        ("(const enum cublasOperation_t) 1", "1"),
        ("(op_t)!flags[n].on", "!flags[n].on"),
        ("(Op)(n > 0 ? 1 : 0)", "(n > 0 ? 1 : 0)"),
        ("(Op)(int)*p", "(int)*p"),
        ("(Op)o->get<int>(0, 1)", "o->get<int>(0, 1)"),
        ("(Op)CUSPARSE_OPERATION_TRANSPOSE", "CUSPARSE_OPERATION_TRANSPOSE"),
        ("(Op)(n ? CUBLAS_OP_T : 0)", "(n ? CUBLAS_OP_T : 0)"),
        ("static_cast< ::cublasOperation_t >(n & 1)", "n & 1"),
        ("cublasOperation_t(n == 'T')", "n == 'T'"),
        ("Op(Side::left)", "Side::left"),
    ],
)
@pytest.mark.parametrize("place", ["void f(int n, int* p) { g(n, @); }\n", "#define OP @\n"])
def test_a_cast_is_renumbered(place, cast, value):
    text, remaining = convert(HEAD + place.replace("@", cast))
    assert f"HIPPORT_cublasOperation_t({value})" in text
    assert remaining == []


def test_an_initialiser_in_c_is_renumbered():
    text, _ = convert(HEAD + "void f(int lower) { cublasFillMode_t mode = lower; op_t op = 0; }\n")
    assert "mode = HIPPORT_cublasFillMode_t(lower); op_t op = HIPPORT_cublasOperation_t(0);" in text


@pytest.mark.parametrize(
    "code",
    [
        "void f(Op op, Op* all) { g((Op)op, static_cast<op_t>(all[1]), Op(CUBLAS_OP_T)); Op same = op; }",
        "struct A { void f(cublasOperation_t) const; int operator()(Op) noexcept; operator Op() const; };",
        "cublasOperation_t (*choose)(char); cublasOperation_t (&both)[2] = pair;",
        "std::function<cublasOperation_t(Trans)> choose; std::vector<Op> all(3);",
        "size_t bytes = sizeof(cublasOperation_t) * n;",
        "auto f = [](cublasOperation_t) -> int { return 0; };",
        "void f(cublasOperation_t op = CUBLAS_OP_N, Op other = DEFAULT_OP);",
        "void f(Op a, Op b) { if (a == b) g(); int m = a == CUBLAS_OP_N ? 1 : 2, n = (a != b) ? 1 : 2; }",
        "void f(Op* ops, int i) { g(ops[i], ops[0]); if (ops) h(); }",
        "const char* names[200] = {[CUBLAS_OP_T] = 0};",
        "cublasMath_t m = (cublasMath_t)(CUBLAS_DEFAULT_MATH | CUBLAS_TENSOR_OP_MATH);",
        "cudaDeviceAttr a = (cudaDeviceAttr)CU_DEVICE_ATTRIBUTE_WARP_SIZE;",
        "cublasStatus_t ok = (cublasStatus_t)0; bool failed(cublasStatus_t s) { return s != 0; }",
    ],
)
def test_what_is_no_number_is_left_alone(code):
    assert convert(f"{HEAD}{code}\n") == (f"{HEAD}{code}\n", [])


def test_a_typedef_in_another_file_is_followed(project):
    project.write(
        {"blas.h": HEAD, "a.cpp": '#include "blas.h"\nOp operation(int t) { return static_cast<Op>(t); }\n'}
    )
    project.run("convert")
    assert "HIPPORT_cublasOperation_t(t)" in project.read("a.cpp")


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("int f(int n) { return g(static_cast<CUdevice_attribute>(n + 1)); }", "number-as-enum"),
        ("bool f(cublasStatus_t s) { return s == (cublasStatus_t)13; }", "number-as-enum"),
        ("int f(int* t) { return t[(int)CUBLAS_SIDE_RIGHT]; }", "enumerator-as-number"),
        ("bool f() { return 16 == cudaDevAttrMultiProcessorCount; }", "enumerator-as-number"),
        ("struct P { op_t op; }; bool f(P* p) { return p->op != 0; }", "enum-compared-with-number"),
        ("int f(op_t op, int* t) { return t[static_cast<int>(op)]; }", "enum-as-number"),
        ("void f(op_t op) { switch (op) { case 0: g(); } }", "enum-compared-with-number"),
        ("void f(op_t op) { op = 1; }", "enum-compared-with-number"),
        ("int f(op_t op) { return op ^ 1; }", "enum-compared-with-number"),
        ("int f(op_t op) { return 1 - op; }", "enum-as-number"),
        ("bool f(op_t op) { return 1 == op; }", "enum-as-number"),
        ("void f(op_t op) { g((cusparseOperation_t)op); }", "enum-as-number"),
    ],
)
def test_what_cannot_be_renumbered_is_reported(code, rule):
    assert convert(f"{HEAD}{code}\n")[1] == [(rule, 4)]
