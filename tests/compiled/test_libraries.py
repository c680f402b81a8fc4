"""The math libraries' headers, signatures and enums, held against the vendors' own headers."""

import re
from collections import defaultdict

import cuda_headers
import pytest
from compilers import EVERY_GPU, HIP_COMPILERS, in_rocm, run
from cuda_headers import VERSIONS, including
from support import FIXTURES, convert

import hipport
from hipport.rules.ruleset import builtin_rules

RULES = builtin_rules()
FOR_C = [
    "cublas_v2.h",
    "cufft.h",
    "cufftXt.h",
    "curand.h",
    "cusolverDn.h",
    "cusolverRf.h",
    "cusolverSp.h",
    "cusparse.h",
]
HOST_API = [*FOR_C, "cublasLt.h"]
FOR_CXX = [*HOST_API, "cublas.h", "curand_kernel.h", "curand_mtgp32_host.h", "curand_normal.h"]
WITH_ENUMS = ["cuda.h", "cuda_runtime.h", *HOST_API]
PREFIXES = ("cublas", "cufft", "curand", "cusolver", "cusparse")
LANGUAGES = {"c": "c", "cpp": "c++"}
STRICT = ["-Wall", "-Werror"]
SENTINEL = re.compile(r"(?:Max|Count|_MAX|_END|_UNDEFINED|_NUM_\w+)$")
"""These count an enum's members, so they differ wherever one vendor has more."""


def compile_host(project, hipcc, file, *arguments):
    compiler = "gcc" if file.endswith(".c") else "g++"
    return run(project.root, *in_rocm(compiler, hipcc), *hipport.flags(host=True), *STRICT, file, *arguments)


def ported(project, files):
    """Converts the files, and returns the lines that are reported."""
    project.write(files)
    hipport.apply(hipport.plan())
    return {(path, line) for path, line, _ in project.findings()}


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
def test_headers_compile_in_any_order_and_language(project, hipcc):
    backwards = f'extern "C" {{\n{including(reversed(FOR_CXX))}}}\n'
    files = {
        "forwards.c": including(FOR_C) + "const float half = 0.5f;\n",
        "backwards.c": including(["cublas.h", *reversed(FOR_C)]),
        "forwards.cpp": including(FOR_CXX),
        "backwards.cpp": backwards,
        "backwards.cu": backwards,
    }
    assert not ported(project, files)
    for file in files.keys() - {"backwards.cu"}:
        compile_host(project, hipcc, file, "-c")
    run(project.root, hipcc, *hipport.flags(), EVERY_GPU[1], "-c", "backwards.cu")


def test_a_header_brings_what_it_does_in_cuda(project):
    folder = cuda_headers.include_folder("12")
    watched = {
        *HOST_API,
        "curand_kernel.h",
        "cuda_fp16.h",
        "cuda_bf16.h",
        "stdio.h",
        "stdint.h",
        "stdlib.h",
    }
    for header in [*HOST_API, "curand_kernel.h", "curand_mtgp32_host.h"]:
        ported(project, {"a.cpp": including([header])})
        ours = compile_host(project, "hipcc", "a.cpp", "-M").stdout
        theirs = run(project.root, "g++", f"-I{folder}", "-w", "-M", "a.cpp").stdout
        included, expected = ({*re.findall(r"\w+\.h\b", each)} & watched for each in (ours, theirs))
        assert expected <= included, header


def calls(headers, language):
    """For each library function that is ported, one line that calls it with CUDA's own types."""
    signatures = {
        (name, result, ", ".join(parameters))
        for version in VERSIONS
        for name, (result, parameters) in cuda_headers.functions(version, headers, language).items()
        if name.startswith(PREFIXES) and RULES.is_ported(name)
    }
    for number, (name, result, parameters) in enumerate(sorted(signatures)):
        named = [with_name(each, place) for place, each in enumerate(filter(None, parameters.split(", ")))]
        call = f"{name}({', '.join(name for _, name in named)})"
        declared = ", ".join(declaration for declaration, _ in named) or "void"
        yield f"{result.strip()} call{number}({declared}) {{ return {call}; }}\n"


def with_name(parameter, place):
    match = re.fullmatch(r".*?[\s*](\w+)\s*(?:\[\w*\])?", parameter)
    return (parameter, match[1]) if match else (f"{parameter} unnamed{place}", f"unnamed{place}")


@pytest.mark.parametrize(
    ("headers", "suffix", "least"),
    [(HOST_API, "cpp", 1400), (FOR_C, "c", 1400), (["cublas.h"], "cpp", 500), (["cublas.h"], "c", 500)],
)
def test_every_ported_function_takes_cudas_arguments(project, headers, suffix, least):
    file, lines = (
        f"calls.{suffix}",
        [*including(headers).splitlines(True), *calls(headers, LANGUAGES[suffix])],
    )
    reported = ported(project, {file: "".join(lines)})
    kept = [line for number, line in enumerate(lines, 1) if (file, number) not in reported]
    assert len(kept) > least
    project.write({file: "".join(kept)})
    for hipcc in HIP_COMPILERS:
        compile_host(project, hipcc, file, "-fsyntax-only", "-Wno-deprecated-declarations")


def roles(parameters):
    return [with_name(each, place)[1].replace("_", "").lower() for place, each in enumerate(parameters)]


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
def test_no_parameter_has_another_place_in_hip(project, hipcc):
    ported(project, {"a.cpp": including(HOST_API)})
    in_hip = cuda_headers.functions_in(compile_host(project, hipcc, "a.cpp", "-E", "-dD", "-P").stdout)
    pairs = [
        (name, roles(parameters), roles(in_hip[target][1]))
        for version in VERSIONS
        for name, (_, parameters) in cuda_headers.functions(version, HOST_API).items()
        if name.startswith(PREFIXES) and name in RULES.aliases
        if (target := RULES.aliases[name].names[name]) in in_hip
    ]
    assert len(pairs) > 3000
    moved = {
        name
        for name, ours, theirs in pairs
        if any(role in theirs and theirs.index(role) != place for place, role in enumerate(ours))
    }
    # hipBLAS calls hemm's m and n "n" and "k". Its description of them is that of cuBLAS.
    assert {name for name in moved if "hemm" not in name} == set()


def values_program(expressions):
    lines = "".join(f'  printf("%d\\n", (int){each});\n' for each in expressions)
    return {"values.cpp": f"{including([*WITH_ENUMS, 'stdio.h'])}int main() {{\n{lines}}}\n"}


def printed(expressions, result):
    return dict(zip(expressions, map(int, result.stdout.split()), strict=True))


def quietly_mapped(names):
    """Those that stand for a name of HIP's, not for a spare number or a shim's, and are not reported."""
    targets = {name: RULES.aliases[name].names[name] for name in names & RULES.aliases.keys()}
    mapped = [name for name, target in targets.items() if target.lower().startswith("hip")]
    reported = {line for _, line in convert("".join(f"use({name});\n" for name in mapped))[1]}
    return {name for line, name in enumerate(mapped, 1) if line not in reported}


def cuda_enums(project):
    """The ported enums of every toolkit, each with the values of its ported enumerators."""
    enums = defaultdict(dict)
    for version in VERSIONS:
        declared = cuda_headers.enums(version, WITH_ENUMS)
        mapped = quietly_mapped(set(declared).union(*declared.values()))
        found = {
            name: [each for each in members if each in mapped and not SENTINEL.search(each)]
            for name, members in declared.items()
            if name in mapped
        }
        enumerators = sorted(set().union(*found.values()))
        project.write(values_program(enumerators))
        run(project.root, "g++", "-w", f"-I{cuda_headers.include_folder(version)}", "values.cpp")
        values = printed(enumerators, run(project.root, project.root / "a.out"))
        for name, members in found.items():
            enums[name] |= {each: values[each] for each in members}
    return enums


def test_every_enum_that_differs_is_renumbered_or_reported(project):
    enums = cuda_enums(project)
    casts = {(name, value): f"({name}){value}" for name in enums for value in enums[name].values()}
    expressions = sorted(set(casts.values()).union(*enums.values()))
    lines = {line for _, line in ported(project, values_program(expressions))}
    reported = "".join(project.read("values.cpp").splitlines()[line - 1] for line in lines)
    differing, silent = {}, []
    for hipcc in HIP_COMPILERS:
        compile_host(project, hipcc, "values.cpp", "-w")
        in_hip = printed(expressions, run(project.root, *in_rocm("./a.out", hipcc)))
        for (name, value), cast in casts.items():
            meant = {each: in_hip[each] for each in enums[name] if enums[name][each] == value}
            if in_hip[cast] not in meant.values() and f"{cast});" not in reported:
                silent.append(f"{cast} is not {meant}")
            if value not in meant.values():
                differing |= dict.fromkeys(meant, enums[name])
    assert not silent, silent
    assert "CUBLAS_OP_T" in differing

    indexes = "".join(f"int at_{each} = table[{each}];\n" for each in differing)
    warned = {line for rule, line in convert(indexes)[1] if rule == "enumerator-as-number"}
    assert [each for line, each in enumerate(differing, 1) if line not in warned] == []
    agreeing = {name: members for name, members in enums.items() if differing.keys().isdisjoint(members)}
    quiet = "".join(f"int as_{name} = ({name})n;\n" for name in agreeing)
    quiet += "".join(f"int at_{each} = table[{each}];\n" for each in set().union(*agreeing.values()))
    text, remaining = convert(quiet)
    assert "HIPPORT_" not in text
    assert not [rule for rule, _ in remaining if "enum" in rule]


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
def test_the_wrappers_pass_on_what_they_are_given(project, hipcc):
    sources = sorted((FIXTURES / "libraries").iterdir())
    assert not ported(project, {file.name: file.read_text() for file in sources})
    for file in sources:
        compile_host(project, hipcc, file.name, "-c")
    run(project.root, *in_rocm("g++", hipcc), *(f"{file.stem}.o" for file in sources))
    assert run(project.root, *in_rocm("./a.out", hipcc)).stdout == "PASS\n"


def test_a_switch_over_every_status_compiles_strictly(project):
    folder, lines = cuda_headers.include_folder("13"), []
    for header, prefix in {"cublas_api.h": "CUBLAS", "cusolver_common.h": "CUSOLVER"}.items():
        names = dict.fromkeys(re.findall(rf"({prefix}_STATUS_\w+) *=", (folder / header).read_text()))
        assert len(names) >= 10
        lines += [f"int {prefix}_known({prefix.lower()}Status_t status) {{ switch (status) {{"]
        lines += [*(f"case {name}:" for name in names), "return 1; } return 0; }"]
    lines += ["int f(void) { cusolverStatus_t s = CUSOLVER_STATUS_IRS_NOT_SUPPORTED;"]
    lines += ["return s == CUSOLVER_STATUS_INVALID_WORKSPACE || CUSOLVER_STATUS_IRS_OUT_OF_RANGE != s; }"]
    assert not ported(
        project, dict.fromkeys(["a.cpp", "a.c"], including(["cusolverDn.h"]) + "\n".join(lines))
    )
    for file in ("a.cpp", "a.c"):
        compile_host(project, "hipcc72", file, "-c")


NEWER_FORMS = """
    #include <cuda.h>
    #include <cuda_runtime.h>
    int use(void* p, cudaStream_t s, cudaGraph_t g, cudaGraphNode_t* n, size_t* k, CUcontext* c) {
      struct cudaMemLocation at = {cudaMemLocationTypeDevice, 0};
      return cudaMemAdvise(p, 4, cudaMemAdviseSetReadMostly, at) || cuCtxCreate(c, NULL, 0, 0) ||
             cudaMemPrefetchAsync(p, 4, (struct cudaMemLocation){cudaMemLocationTypeHost, 0}, 0, s) ||
             cudaGraphGetEdges(g, n, n, NULL, k) || cudaGraphAddDependencies(g, n, n, NULL, 1) ||
             cudaGraphRemoveDependencies(g, n, n, NULL, 1) || cudaGraphAddNode(n, g, n, NULL, 1, NULL) ||
             cudaGraphNodeGetDependencies(*n, n, NULL, k) || cudaGraphNodeGetDependentNodes(*n, n, NULL, k) ||
             cudaStreamGetCaptureInfo(s, NULL, NULL, &g, NULL, NULL, k) ||
             cudaStreamUpdateCaptureDependencies(s, n, NULL, 1, 0);
    }
"""
OLDER_FORMS = """
    int older(void* p, cudaGraph_t g, size_t* k, CUcontext* c) {
      return cudaMemAdvise(p, 4, cudaMemAdviseSetReadMostly, 0) || cudaMemPrefetchAsync(p, 4, 0, 0) ||
             cuCtxCreate(c, 0, 0) || cudaGraphGetEdges(g, NULL, NULL, k);
    }
"""


def test_c_has_the_runtime_s_forms_of_cuda_12_and_13(project):
    assert not ported(project, {"newer.c": NEWER_FORMS, "both.c": NEWER_FORMS + OLDER_FORMS})
    run(project.root, "gcc", f"-I{cuda_headers.include_folder('13')}", "-fsyntax-only", "newer.c")
    for hipcc in HIP_COMPILERS:
        compile_host(project, hipcc, "both.c", "-c")
