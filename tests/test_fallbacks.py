"""A fallback that gives up or does nothing is no port."""

import re

import pytest
from support import convert

PTX = 'asm("mov.u32 %0, %%pm0;" : "=r"(x));'
HELPERS = """
#define GIVE_UP(why) do { printf("%s", why); __trap(); } while (0)
#define NOTHING(v) ((void)(v))
#define REQUIRE(holds) if (!(holds)) GIVE_UP("no")
__device__ void too_old() { GIVE_UP("old"); }
__device__ void slowly(int& x) { REQUIRE(x > 0); x *= 2; }
"""


def rules_for(text):
    """In `text`, | stands for a line end. The findings must be the same once the file is converted."""
    result, remaining = convert(HELPERS + re.sub(r" \| ", "\n", text).replace("PTX", PTX) + "\n")
    assert [rule for rule, _ in convert(result)[1]] == [rule for rule, _ in remaining]
    return [rule for rule, _ in remaining]


def in_function(body):
    return f"__device__ void f(int& x) {{ | {body} | }}"


def behind_feature_macro(fallback):
    feature = "#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 750 | #define FAST | #endif"
    return f"{feature} | " + in_function(f"#ifdef FAST | PTX | #else | {fallback} | #endif")


@pytest.mark.parametrize(
    "fallback",
    [
        'GIVE_UP("old");',
        "too_old();",
        "::too_old(); return;",
        "x = 0; too_old();",
        "NOTHING(x);",
        "REQUIRE(false);",
        'assert(false && "old");',
        'asm volatile("trap;");',
        'throw std::runtime_error("old");',
        'if (threadIdx.x == 0) { printf("old %d", f(x)); }',
        'std::cerr << "old"; exit(1);',
        "(void)x; (void)x; (void)x; (void)x; (void)x; __builtin_unreachable();",
    ],
)
def test_a_stub_is_no_alternative_to_ptx(fallback):
    assert rules_for(behind_feature_macro(fallback)) == ["branch-left-out"]


@pytest.mark.parametrize(
    "fallback",
    [
        "slowly(x);",
        "unknown(x);",
        "if (x < 0) __trap(); x *= 2;",
        "REQUIRE(advance(x));",
        "if (x) { x = 1; return; } __trap();",
        "#ifdef STRICT | __trap(); | #else | x = 1; | #endif",
    ],
)
def test_a_fallback_that_works_is_quiet(fallback):
    assert rules_for(behind_feature_macro(fallback)) == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if constexpr (__CUDA_ARCH__ >= 900) { x = 1; } else { too_old(); }", ["fallback-gives-up"]),
        ("if (__CUDA_ARCH__ < 900) too_old(); x = 1;", ["fallback-gives-up"]),
        ("if (__CUDA_ARCH__ < 900) return; x = 1;", ["fallback-is-empty"]),
        ("if (__CUDA_ARCH__ >= 900) x = 1;", ["fallback-is-empty"]),
        (
            "constexpr bool fast = __CUDA_ARCH__ >= 900; if (fast) x = 1; else __trap();",
            ["fallback-gives-up"],
        ),
        ("#define SM __CUDA_ARCH__ | if (x) { if (!(SM > 890)) { assert(0); } }", ["fallback-gives-up"]),
        ('static_assert(__CUDA_ARCH__ >= 900, "old");', ["fallback-gives-up"]),
        ("#define SM __CUDA_ARCH__ | #if SM < 900 | too_old(); | #endif | x = 1;", ["fallback-gives-up"]),
        ("if constexpr (__CUDA_ARCH__ >= 700) { x = 1; } else { too_old(); }", []),
        ("if (__CUDA_ARCH__ >= 900) x = 1; else if (__CUDA_ARCH__ >= 700) x = 2; else __trap();", []),
        ("if (__CUDA_ARCH__ < 900 && x) x = 1;", []),
        ("#ifdef __CUDA_ARCH__ | __trap(); | #else | x = 1; | #endif", []),
        ("#if __CUDA_ARCH__ >= 900 | x = 1; | #else | too_old(); | #endif", []),
        ("#if __CUDA_ARCH__ >= 800 | PTX | #elif defined(USE_ROCM) | __trap(); | #endif", []),
        (
            "// hipport: ignore[branch-left-out] | #if __CUDA_ARCH__ | PTX | #else | __trap(); | #endif",
            [],
        ),
    ],
)
def test_tests_of_the_architecture(body, expected):
    assert rules_for(in_function(body)) == expected


@pytest.mark.parametrize(
    ("fallback", "expected"),
    [
        ("__device__ void f(int& x) { too_old(); }", ["declarations-left-out"]),
        (
            "__device__ int g() { return lanes; } | __device__ void f(int& x) { too_old(); }",
            ["fallback-gives-up"],
        ),
        ("__device__ void f(int& x) {}", ["fallback-is-empty"]),
        ("#define f(x)", ["fallback-is-empty"]),
        ("__device__ void f(int& x) { x = 0; }", []),
    ],
)
def test_definitions_that_are_stubs(fallback, expected):
    fast = in_function("PTX")
    assert rules_for(f"#if CUDA_VERSION >= 11000 | {fast} | #else | {fallback} | #endif") == expected


def test_helpers_and_constants_are_followed_into_included_files(project):
    constants = (
        "#if __CUDA_ARCH__ >= 900\nconstexpr bool fast = true;\n#else\nconstexpr bool fast = false;\n#endif\n"
    )
    body = f"#if __CUDA_ARCH__ >= 800\n{PTX}\n#else\ntoo_old();\n#endif\nif (fast) x = 1; else too_old();\n"
    project.write(
        {"old.cuh": HELPERS + constants, "a.cu": f'#include "old.cuh"\nvoid f(int x) {{\n{body}}}\n'}
    )
    project.run("convert", exit_code=1)
    assert [line for path, line, _ in project.findings() if path == "a.cu"] == [3, 8]


OWN_BACK_END = "#if defined(__NVCC__) | #define GPU 1 | #elif defined(__HIP__) | #define GPU 2 | #endif"


@pytest.mark.parametrize(
    ("text", "is_reported"),
    [
        (f"{OWN_BACK_END} | #if GPU != 1 | #error no | #endif", True),
        (f"{OWN_BACK_END} | #if GPU == 1 | int n; | #else | #error no | #endif", True),
        (f"{OWN_BACK_END} | #define IS(n) (GPU == n) | #if !IS(1) | #error no | #endif", True),
        (f"{OWN_BACK_END} | #if GPU != 1 | #error no | #error never | #endif", True),
        (f"{OWN_BACK_END} | #ifndef GPU | #define GPU 0 | #endif | #if GPU != 1 | #error no | #endif", True),
        (f"{OWN_BACK_END} | #ifdef __cplusplus | #if GPU != 1 | #error no | #endif | #endif", True),
        ("#ifdef __HIP__ | #define G 2 | #else | #define G 1 | #endif | #if G > 1 | #error | #endif", True),
        ("#ifdef __HIPCC__ | #define ON_AMD | #endif | #ifdef ON_AMD | #error no | #endif", True),
        ("#ifndef __HIPCC__ | #define ON_NV | #endif | #ifndef ON_NV | #error no | #endif", True),
        ("#define G 1 | #if __HIP__ | #undef G | #define G 2 | #endif | #if G > 1 | #error | #endif", True),
        (
            f"{OWN_BACK_END} | #ifdef _WIN32 | #define W 1 | #endif | #if W && GPU > 1 | #error | #endif",
            False,
        ),
        (f"#if !defined(A_H) | #define A_H | {OWN_BACK_END} | #endif | #if GPU > 1 | #error | #endif", True),
        (f"{OWN_BACK_END} | #undef GPU | #if GPU == 2 | #error no | #endif", False),
        (f"#if GPU == 2 | #error no | #endif | {OWN_BACK_END}", False),
        (f"{OWN_BACK_END} | #if GPU != 2 | #error no | #endif", False),
        (f"{OWN_BACK_END} | #if GPU != 1 && WANTED | #error no | #endif", False),
        (f"{OWN_BACK_END} | #ifdef WANTED | #if GPU != 1 | #error no | #endif | #endif", False),
        (f"{OWN_BACK_END} | #if GPU != 1 && !defined(USE_ROCM) | #error no | #endif", False),
        (f"{OWN_BACK_END} | #ifdef __HIP__ | #error no | #endif", False),
        (
            "#ifdef __NVCC__ | #define G 1 | #else | #define G 0 | #endif | #if !G | #error no | #endif",
            False,
        ),
    ],
)
def test_an_error_that_the_projects_own_hip_branch_leads_to(text, is_reported):
    assert rules_for(text) == ["error-directive-reached"] * is_reported
