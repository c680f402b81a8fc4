"""Rules that read declarations: what they see across files and scopes, and what they leave alone."""

import random

import pytest
from support import convert

import hipport

KERNEL = "__global__ void k() {}\n"


def rocm_branches(code):
    text, _ = convert(code)
    return [part.partition("#else")[0].partition("\n")[2].strip() for part in text.split("// hipport ")[1:]]


def test_members_and_structs_are_read_from_an_included_header(project):
    project.write(
        {
            "types.h": "typedef uint3 Extent;\nstruct Job { Extent blocks; float3 centre; };\n",
            "a.cu": f'#include "types.h"\n{KERNEL}void go(Job* job) {{\n  k<<<job->blocks, 1>>>();\n\n'
            "  Job next = {1, 2, 3};\n}\n",
        }
    )
    project.run("convert")
    assert "k<<<hipport::as_size(job->blocks), 1>>>();" in project.read("a.cu")
    assert "Job next = {{1, 2, 3}};" in project.read("a.cu")
    assert hipport.plan().changes == ()


@pytest.mark.parametrize(
    "code",
    [
        "void a(uint3 n) {}\nvoid b(int n) { k<<<n, 1>>>(); }",
        "void a(dim3 n) { { uint3 n; } k<<<n, 1>>>(); }",
        "struct A { uint3 n; }; struct B { int n; };\nvoid b(B b) { k<<<b.n, 1>>>(); }",
        "using T = float4;\ntemplate <class T> void a() { T v[2] = {1, 2}; }",
        "namespace own { struct float2 { float x, y; }; float2 v[1] = {1, 2}; }",
        "struct A { float3 v; A(int, int); };\nA a = {1, 2};",
        "void* all;\nvoid a(char* all) { all += 4; char* next = all + 1; }",
        "void a(int x, int n) { int v[2] = {x * n}; }",
        "struct Blob { void* data; };\ntemplate <class T> void a(T v) { g(v.data + 1); }",
        "struct Blob { void* data; };\nvoid a(Outside v) { g(v.data + 1), v.data += 2; }",
        "namespace a { void* p; }\nnamespace b { float* p; float* f() { return p + 1; } }",
        "void a(void* p) { *(int*)p += 1; int* q = (int*)p + 1; }",
        "void g(dim3); void g(uint3);\nvoid a(uint3 u) { g(u); }",
        "#define XY 1, 2\nstruct S { int n; float2 a; int m; };\nS s = {XY, 3, 4};",
        "template <class T> struct S { T a; float2 v; };\nS<float2> s = {0, 1, 3, 4};",
        "struct S { union { int a; float b; }; float2 v; };\nS s = {0, 3, 4};",
        "template <class T> void a(at::Tensor t) { auto v = t.contiguous(); v.data_ptr<T>(); }",
        "__device__ int f(int);\nnamespace n { int f(int x) { return x; } }",
        "template <class T> __device__ int f(T);\nint f(float x) { return x; }",
        "#define ON_DEVICE static\nON_DEVICE int f();\nint f() { return 1; }",
    ],
)
def test_another_declaration_of_a_name_does_not_mislead(code):
    assert rocm_branches(f"{KERNEL}{code}\n") == []


@pytest.mark.parametrize(
    ("before", "line", "edit"),
    [
        ("typedef void* P; void* a(P q) { auto p = q;", "return p + 1; }", "as_bytes(p) + 1"),
        ("struct B { void* p; void* at(); }; void* B::at() {", "return p + 1; }", "as_bytes(p) + 1"),
        ("", "#define SKIP(x) { void* p = x; p += 4; }", "in_bytes(p) += 4"),
        ("typedef float2 Row[2], Other;", "Row r = {1, 2, 3, 4};", "{{1, 2}, {3, 4}}"),
        ("auto a(uint3 u) -> dim3 {", "return u; }", "as_size(u)"),
        ("struct J { J(dim3 g); }; void a(uint3 u) {", "J j(u); }", "as_size(u)"),
        ("struct P { P(float2 v, int n); float2 v; };", "P p = {{1}, 2};", "{hipport::padded<float2>(1)}, 2"),
        ("void a() { struct L { float2 v; int k; };", "L l = {1'0, sinf(2), 3}; }", "{{1'0, sinf(2)}, 3}"),
        ("#if D\nusing R = double2;\n#else\nusing R = float2;\n#endif", "R v = {1};", "padded<R>(1)"),
        ("template <class T> void a(T u) { auto v = u;", "v.get<float>(); }", "v.template get<float>()"),
        ("struct S { int n; void a() {", "float v[n] = {0}; } };", "__builtin_memset(v, 0, sizeof v)"),
        ("__global__ void a() {", "__shared__ __align__(16) dim3 d; }", "__align__(16) __shared__"),
    ],
)
def test_a_type_is_followed_however_it_is_spelled(before, line, edit):
    [branch] = rocm_branches(f"{KERNEL}{before}\n{line}\n")
    assert edit in branch


def test_a_value_in_code_that_does_not_parse_is_reported_and_not_edited():
    code = f"{KERNEL}void a(void* p) {{\n  p += 4 @ 2;\n}}\n"
    assert convert(code) == (code, [("analysis-incomplete", 2)])


def test_a_default_member_value_survives_a_list_of_zeros():
    code = "struct A { float2 v; int n = 5; };\nA a = {0, 0, 0};\n"
    assert rocm_branches(code) == ["A a = {{0, 0}, 0};"]


def test_host_files_keep_what_a_host_compiler_takes(project):
    code = "void* skip(void* at, int n) { int v[n] = {0}; return at + v[0]; }\n"
    project.write({"host.cpp": code, "gpu.cu": code})
    project.run("convert")
    assert project.read("host.cpp") == code
    assert "hipport::as_bytes(at)" in project.read("gpu.cu")


def test_broken_code_converts_safely():
    soup = (
        "float3 uint3 dim3 half2 cufftHandle void int struct typedef S v n k return auto 0 -1 "
        "{ } { } ( ) [ ] = = , , ; ; * & + . -> :: <T> <<< >>>( \n#if\tA\n \n#endif\n"
    )
    words = soup.split(" ")
    choose = random.Random(1)
    for _ in range(400):
        _, findings = convert(KERNEL + " ".join(choose.choices(words, k=choose.randint(2, 60))) + "\n")
        assert "safety-check" not in dict(findings)


def test_a_file_of_definitions_is_read_with_the_header_that_includes_it(project):
    project.write(
        {
            "box.h": """
                #define ANYWHERE __host__ __device__
                struct Box { ANYWHERE int get() const; int print() const; };
                #include "detail/box.h"
                """,
            "detail/box.h": "inline int Box::get() const { return 1; }\n\n"
            "inline int Box::print() const { return 2; }\n",
            "a.cu": f'#include "box.h"\n{KERNEL}',
        }
    )
    project.run("convert")
    assert "inline int ANYWHERE Box::get() const" in project.read("detail/box.h")
    assert project.read("detail/box.h").count("ANYWHERE") == 1
    assert hipport.plan().changes == ()


@pytest.mark.parametrize(
    "target", ["cudaStream_t", "const cudaStream_t", "::cudaStream_t", "\ncudaStream_t "]
)
def test_a_conversion_operator_does_not_define_its_type(project, target):
    project.write({"a.cu": f"struct Stream {{ explicit operator {target}() const {{ return 0; }} }};\n"})
    project.run("convert")
    assert "#define cudaStream_t hipStream_t\n" in project.read("hip_compat/cuda_to_hip.h")


@pytest.mark.parametrize(
    "code",
    [
        "__shared__ Bin bin; auto read = [=] { return bin.n; }; bin.n = 1; *out = read();",
        "__shared__ Bin bin; decltype(bin) copy = bin; copy.n = 1; *out = bin.n;",
        "for (__shared__ Bin bin; *out;) {}",
        "__shared__ struct { Bin bin; } all; *out = all.bin.n;",
        "int bin_bytes = 4; { __shared__ Bin bin; *out = bin.n + bin_bytes; }",
    ],
)
def test_a_shared_object_stays_where_a_reference_would_mean_something_else(code):
    kernel = "struct Bin { int n = 0; };\n__global__ void k(int* out) {\n  %s\n}\n"
    assert rocm_branches(kernel % "__shared__ Bin bin; auto read = [&] { return bin.n; };")
    assert not rocm_branches(kernel % code)


def test_two_comparisons_are_no_member_template():
    code = "struct Row { template <int N> int size(); };\n"
    code += "template <class T> __device__ int f(T t, int a, int b) {\n%s\n}\n"
    assert rocm_branches(code % "return both(t.size<3, 4>(a));")
    assert not rocm_branches(code % "return both(t.size < 3, b > (a));")


def test_a_global_with_a_name_of_math_h_is_reported_in_cpp_that_includes_cuda(project):
    runtime, own = (
        "#include <cuda_runtime_api.h>\n",
        "enum { j0 };\nnamespace { double yn; }\nint x1, y1[2];\n",
    )
    project.write(
        {"a.cpp": f'#include "gpu.h"\n{own}', "gpu.h": runtime, "b.c": runtime + "int y1;", "c.cpp": own}
    )
    found = [each[:2] for each in project.findings() if each[2] == "math-name-taken"]
    assert found == [("a.cpp", 2), ("a.cpp", 3), ("a.cpp", 4)]


def test_c_gets_no_edit_that_needs_cpp(project):
    code = "#include <cuda_runtime.h>\nfloat4 a = {.x = 1}, b[] = {1, 2, 3, 4, 5};\nfloat3 c = {1};\n"
    project.write({"a.c": code, "b.cpp": code})
    project.run("convert")
    assert project.read("a.c") == code
    assert "hipport::" in project.read("b.cpp")


def test_this_is_added_in_a_lambda_only_if_it_captures_it():
    code = "template <class T> struct A { static int size_of(); };\ntemplate <class T> struct B : A<T> {\n"
    code += "int f() { return [%s] { return size_of(); }(); }\n};\n"
    assert "this->size_of" in rocm_branches(code % "&")[0]
    assert not rocm_branches(code % "")
