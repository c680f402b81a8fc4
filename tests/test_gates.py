"""Which branch the ROCm build takes, as the system's own preprocessor sees it."""

import re
import subprocess

import pytest
from compilers import require
from support import convert

PTX = 'asm("mov.u32 %0, %%pm0;" : "=r"(x));'
HOST_PASS = ["-DUSE_ROCM", "-D__HIPCC__", "-DCUDA_VERSION=12080", "-DCUDART_VERSION=12080"]
DEVICE_PASS = [*HOST_PASS, "-D__HIP_DEVICE_COMPILE__", "-DHIPPORT_CUDA_ARCH=800"]

# Each is a function's body, with | for a line end; what the GPU runs; and what is reported.
CASES = [
    ("#if __CUDA_ARCH__ | A; | #else | B; | #endif", "A", []),
    ("#ifndef __CUDA_ARCH__ | A; | #else | B; | #endif", "B", []),
    ("#if !(__CUDA_ARCH__ < 600) // note | A; | #endif", "A", []),
    ("#if(defined __CUDA_ARCH__ && \\| __CUDA_ARCH__ > 0) | A; | #endif", "A", []),
    ("#if __CUDA_ARCH__ >= 900 | A; | #elif __CUDA_ARCH__ >= 700 | B; | #else | C; | #endif", "B", []),
    ("#if __CUDA_ARCH__ == 860 | A; | #endif", "A", []),
    ("#if __CUDA_ARCH__ >= 900 | A; | #else | assert(0); | #endif", "A", []),
    ("#if __CUDA_ARCH__ < 900 | #error too old | #endif | A;", "A", []),
    ("#if __CUDA_ARCH__ < 600 | A; | #endif", "", []),
    ("#if __CUDA_ARCH__ >= 600 && !defined(SLOW) | A; | #else | B; | #endif", "A", []),
    ("#if defined(__CUDACC__) && __CUDA_ARCH__ >= 300 | A; | #endif", "A", []),
    ("#if __CUDA_ARCH__ >= 800 | PTX | #elif __CUDA_ARCH__ >= 530 | B; | #else | C; | #endif", "B", []),
    ("#if __CUDA_ARCH__ < 800 | A; | #else | PTX | #endif", "A", []),
    ("#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800 | PTX | #else | B; | #endif", "B", []),
    (
        "#ifdef __CUDA_ARCH__ | #if __CUDA_ARCH__ >= 700 | PTX | #else | A; | #endif | #else | B; | #endif",
        "A",
        [],
    ),
    ("#if __CUDA_ARCH__ >= 700 | nvcuda::experimental::wait(x); | #else | B; | #endif", "B", []),
    ("#if __CUDA_ARCH__ >= 700 | nvcuda::wmma::fill(x); A; | #else | B; | #endif", "A", []),
    ("#if __CUDA_ARCH__ >= 700 | PTX | #endif", "", ["branch-left-out"]),
    ("#if __CUDA_ARCH__ >= 900 | PTX | #endif", "", ["branch-left-out"]),
    ("#if __CUDA_ARCH__ >= 700 | PTX | #else | __trap(); | #endif", "", ["branch-left-out"]),
    ("#if __CUDA_ARCH__ >= 700 | PTX | #else | (void)x; return 0; | #endif", "", ["branch-left-out"]),
    ("#if __CUDA_ARCH__ >= 900 | A; | #else | return; | #endif", "A", []),
    ("#ifdef __CUDA_ARCH__ | PTX | #else | B; | #endif", "B", ["host-branch-on-gpu"]),
    ("#ifdef __NVCC__ | PTX | #else | B; | #endif", "B", []),
    ("#ifdef __CUDACC__ | PTX | #endif", "", ["branch-left-out"]),
    ("#define FAST(v) PTX | #if __CUDA_ARCH__ >= 700 | FAST(x); | #else | B; | #endif", "B", ["inline-ptx"]),
    ("#define NEW (__CUDA_ARCH__ >= 700) | #if NEW | A; | #endif", "A", []),
    ("#define NEW (__CUDA_ARCH__ >= 700) | #if !NEW | A; | #else | PTX | #endif", "A", []),
    ("#define NEW (__CUDA_ARCH__ >= 700) | #if NEW | PTX | #endif", "", ["branch-left-out"]),
    ("#define SM __CUDA_ARCH__ | #define GE(n) (SM >= n) | #if GE(900) | A; | #endif", "A", []),
    ("#define SM __CUDA_ARCH__ | #if SM >= 900 | PTX | #endif", "", ["branch-left-out"]),
    ("#define OLDEST 900 | #if __CUDA_ARCH__ >= OLDEST | A; | #endif", "A", []),
    ("#if __CUDA_ARCH__ >= 800 | #define NEW | #endif | #ifdef NEW | PTX | #else | B; | #endif", "B", []),
    ("#if __CUDA_ARCH__ >= 900 | #define H 1 | #else | #define H 0 | #endif | #if H | A; | #endif", "A", []),
    ("#if CUDA_VERSION >= 9000 | A; | #else | PTX | #endif", "A", []),
    ("#if CUDA_VERSION >= 9000 | PTX | #else | B; | #endif", "B", []),
    ("#if CUDA_VERSION < 9000 | PTX | #endif", "", []),
    ("#if __CUDACC_VER_MAJOR__ * 10 + __CUDACC_VER_MINOR__ >= 112 | A; | #endif", "A", []),
    ("#if __CUDACC_VER_MAJOR__ >= 13 | A; | #endif", "", ["branch-needs-newer-cuda"]),
    ("#if __CUDA_ARCH__ >= 700 | A; | #elif defined(__HIPCC__) | B; | #endif", "B", []),
    ("#ifdef __CUDACC__ | A; | #endif | #ifdef __HIPCC__ | B; | #endif", "B", []),
]


def as_function(body):
    return "__device__ void f(int x) {\n" + re.sub(r" ?(?<!\|)\| ", "\n", body).replace("PTX", PTX) + "\n}\n"


def preprocessed(text, flags):
    command = [require("g++"), "-E", "-P", "-x", "c++", "-", *flags]
    return subprocess.run(command, input=text, capture_output=True, text=True).stdout.split()


@pytest.mark.parametrize(("body", "runs", "reported"), CASES, ids=[case[0] for case in CASES])
def test_branch_taken(body, runs, reported):
    original = as_function(body)
    result, remaining = convert(original)
    on_gpu = " ".join(preprocessed(result, DEVICE_PASS))
    assert "".join(re.findall(r"\b([ABC]);", on_gpu)) == runs
    assert "asm" not in on_gpu
    assert [rule for rule, _ in remaining] == reported
    assert [rule for rule, _ in convert(result)[1]] == reported
    for arch in ([], ["-D__CUDA_ARCH__=520"], ["-D__CUDA_ARCH__=900"]):
        nvidia = ["-D__CUDACC__", "-D__NVCC__", "-DCUDA_VERSION=13000", *arch]
        assert preprocessed(result, nvidia) == preprocessed(original, nvidia)


@pytest.mark.parametrize(
    "condition", ["#__CUDA_ARCH__ >= 800", "__CUDA_ARCH__ AT_LEAST 800", "(0, __CUDA_ARCH__) > 1"]
)
@pytest.mark.parametrize("body", ["v = 1;", 'asm volatile("cp.async.bulk.commit_group;");'])
def test_a_condition_that_hipport_cannot_parse_does_not_stop_the_port(condition, body):
    text, remaining = convert(f"__device__ void f(int v) {{\n#if {condition}\n  {body}\n#endif\n}}\n")
    assert "safety-check" not in dict(remaining)
    assert "#8" not in text
    assert convert(text)[0] == text


def test_the_host_pass_keeps_the_host_branch():
    result, _ = convert(as_function("#ifdef __CUDA_ARCH__ | A; | #else | B; | #endif"))
    assert "B;" in preprocessed(result, HOST_PASS)


def test_a_call_to_an_included_function_with_ptx_keeps_its_branch_shut(project):
    caller = as_function("#if __CUDA_ARCH__ >= 800 | outer(x); | #else | B; | #endif")
    project.write(
        {
            "ptx.cuh": f"void inner(int x) {{ {PTX} }}\nvoid outer(int x) {{ inner(x); }}\n",
            "a.cu": '#include "ptx.cuh"\n' + caller,
        }
    )
    project.run("convert", "a.cu")
    assert project.read("a.cu").endswith(caller)


def test_a_section_of_declarations_is_kept_and_its_ptx_reported():
    result, remaining = convert(f"#ifdef __CUDACC__\nvoid f(int x) {{ {PTX} }}\nvoid g() {{}}\n#endif\n")
    assert result.startswith("#if defined(__CUDACC__) || defined(__HIPCC__)\n")
    assert remaining == [("inline-ptx", 2)]


@pytest.mark.parametrize(
    ("other", "opened"), [("int lanes() { return 64; }", False), ("#define HIP_CHECK(x) x", True)]
)
def test_a_hip_section_beside_a_cuda_one_replaces_it_only_if_it_defines_the_same(other, opened):
    result, _ = convert(
        f"#ifdef __CUDACC__\nint lanes() {{ return 32; }}\n#endif\n#ifdef __HIPCC__\n{other}\n#endif\n"
    )
    assert ("32;" in preprocessed(result, HOST_PASS)) is opened


def test_only_ptx_makes_a_function_unportable_for_its_callers():
    caller = as_function("#if CUDA_VERSION >= 9000 | forget(); | #else | B; | #endif")
    result, remaining = convert("void forget() { cudaDeviceFlushGPUDirectRDMAWrites(); }\n" + caller)
    assert result.endswith(caller)
    assert remaining == [("no-hip-twin", 1)]


def test_empty_qualifier_macros_are_no_alternative_to_a_section_with_ptx():
    text = f"#ifdef __CUDACC__\n#define HD __device__\nvoid f(int x) {{ {PTX} }}\n#else\n#define HD\n#endif\n"
    assert convert(text)[1] == [("inline-ptx", 3)]


def test_losing_a_whole_kernel_is_an_error():
    text = f"#if CUDA_VERSION >= 11000\n__global__ void k(int x) {{ {PTX} }}\n#endif\n"
    assert convert(text)[1] == [("branch-left-out", 1)]


@pytest.mark.parametrize(
    ("test", "reported"),
    [
        ("CUSPARSE_VERSION < 11000", False),
        ("CUBLAS_VER_MAJOR * 100 + CUBLAS_VER_MINOR < 1104", False),
        ("defined(CUSOLVER_VERSION) && CUSOLVER_VERSION >= 99000", False),
        ("THRUST_VERSION >= 200600", True),
        ("CUB_VERSION < 200600", True),
    ],
)
def test_a_library_version_decides_what_is_read(test, reported):
    _, remaining = convert(f"#if {test}\n#include <cudnn.h>\n#endif\n")
    assert bool(remaining) is reported
