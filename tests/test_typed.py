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
    ],
)
def test_another_declaration_of_a_name_does_not_mislead(code):
    assert rocm_branches(f"{KERNEL}{code}\n") == []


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
