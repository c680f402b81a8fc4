"""What the rules produce, before the real compilers."""

import re

import pytest
from compilers import EVERY_GPU, HIP_COMPILERS, in_rocm, require, run, write_batch
from support import STYLES

import hipport
from hipport.emit.header import render_headers
from hipport.emit.needs import Needs, Ownership
from hipport.rules.kinds import Layer
from hipport.rules.matchers import Diagnostic
from hipport.rules.ruleset import builtin_rules

RULES = builtin_rules()
REPAIRS = [rule for rule, _ in RULES.rewrites_with(Diagnostic)]
OPTIONAL = [shim.id for shim in RULES.shims if shim.optional]


def examples(compiler, alone):
    return {
        f"{rule.id}-{number}.cu": example.code
        for rule in RULES.by_id.values()
        for number, example in enumerate(rule.matching)
        if compiler in example.compilers and example.alone == alone and rule not in REPAIRS
    }


def write_examples(project, compiler):
    """Each folder is a project. Returns the file to compile in each."""
    together = examples(compiler, alone=False)
    project.write({f"together/{name}": code for name, code in together.items()})
    files = [project.root / "together" / write_batch(project.root / "together", together)]
    for name, code in examples(compiler, alone=True).items():
        project.write({f"{name}/{name}": code})
        files.append(project.root / name / name)
    for file in files:
        enabled = [name for name in OPTIONAL if (file.parent / f"{name}-0.cu").exists()]
        (file.parent / "hipport.toml").write_text(f"enable = {enabled}")
    return files


@pytest.mark.parametrize(
    ("hipcc", "style", "gpus"),
    # The header style differs only in macros for the same helpers, so one GPU will do for it.
    [*((hipcc, "guards", EVERY_GPU) for hipcc in HIP_COMPILERS), ("hipcc72", "header", EVERY_GPU[1:2])],
)
def test_examples_compile_for_amd(project, hipcc, style, gpus):
    for file in write_examples(project, "hipcc"):
        hipport.apply(hipport.plan(file.parent, style=style))
        # Device functions that no kernel calls would otherwise never reach the assembler.
        for example in file.parent.glob("*.cu"):
            example.write_text(
                re.sub(r"\b__device__\b", "__attribute__((device, used))", example.read_text())
            )
        run(file.parent, hipcc, *hipport.flags(file), *gpus, "-c", file)


def test_examples_still_compile_for_nvidia(project):
    for file in write_examples(project, "nvcc"):
        hipport.apply(hipport.plan(file.parent))
        run(file.parent, "nvcc", "-arch=sm_90", "-w", "-c", file)


@pytest.mark.parametrize(("hipcc", "style"), list(zip(HIP_COMPILERS, STYLES, strict=True)))
def test_semantic_examples_are_repaired_for_good(project, monkeypatch, hipcc, style):
    monkeypatch.setenv("HIPCC", require(hipcc))
    cases = {f"{rule.id}.cuh": rule.matching[0] for rule in REPAIRS}
    project.write({name: example.code for name, example in cases.items()})
    batch = write_batch(project.root, cases)
    project.write({"broken.cu": "int broken() { return undeclared; }\n"})
    assert (
        "broken.cu:1:23: warning compile-error"
        in project.run("convert", "--semantic", "--style", style).stdout
    )
    unrepaired = [name for name, example in cases.items() if example.becomes not in project.read(name)]
    # HIP 7's vectors have plain members, which need no repair to be bound.
    assert unrepaired == (["vector-binding.cuh"] if hipcc == "hipcc72" else [])
    assert hipport.plan().changes == ()
    run(project.root, hipcc, *hipport.flags(), *EVERY_GPU, "-c", batch)
    project.run("revert")
    for rule in REPAIRS:
        assert (rule.matching[0].becomes in project.read(f"{rule.id}.cuh")) is rule.neutral
    for_nvcc = [f"{rule.id}.cuh" for rule in REPAIRS if rule.neutral or "nvcc" in rule.matching[0].compilers]
    run(project.root, "nvcc", "-w", "-c", write_batch(project.root, for_nvcc))


def write_headers(project, names=(), headers=()):
    files = render_headers(Needs(frozenset(names), frozenset(headers)), Ownership(), RULES, "cuda_to_hip.h")
    project.write({f"hip_compat/{name}": text.encode() for name, text in files.items()})


def test_each_shim_compiles_with_only_what_it_needs(project):
    def header(names):
        text = render_headers(Needs(frozenset(names)), Ownership(), RULES, "cuda_to_hip.h")["cuda_to_hip.h"]
        return re.sub(r".*namespace hipport_newer.*\n", "", text)

    headers = {
        f"{shim.id}.hip": header(shim.provides) for shim in RULES.shims if shim.provides and not shim.into
    }
    # Nearly all start alike, and reading HIP's own headers would take most of the time.
    start = "".join(header([]).partition("#include <hip/hip_runtime.h>\n")[:2])
    alike = [name for name, text in headers.items() if text.startswith(start)]
    project.write(
        headers
        | {
            "start.hip": start
            + "}\n#endif\n#undef HIPPORT_CUDA_TO_HIP_H\n#undef HIPPORT_HAS_HIP_RUNTIME\n#endif\n"
        }
    )
    strict = ["-std=c++14", "-Wall", "-Werror", "-Wno-unused-function", "-Wno-unused-const-variable"]
    strict.append("-Wno-pragma-once-outside-header")
    checking = [
        "hipcc",
        *strict,
        "--offload-arch=gfx90a",
        "--cuda-device-only",
        "-Wno-unused-command-line-argument",
    ]
    run(project.root, *checking, "-S", "-Xclang", "-emit-pch", "start.hip", "-o", "start.pch")
    run(project.root, *checking, "-fsyntax-only", "-Xclang", "-include-pch", "-Xclang", "start.pch", *alike)
    run(project.root, *checking, "-fsyntax-only", *sorted(headers.keys() - set(alike)))


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
@pytest.mark.parametrize(("compiler", "file"), [("gcc", "host.c"), ("g++", "host.cpp")])
def test_host_compilers_can_read_the_header(project, hipcc, compiler, file):
    names = [name for shim in RULES.shims for name in shim.provides if not shim.into]
    write_headers(project, [*names, *RULES.trigger_names], ["cuda.h"])
    call = "int f(hipDeviceProp_t* p) { return cudaGetDeviceProperties(p, 0) || cudaMallocHost(0, 4); }"
    include = "#include <cuda.h>" if compiler == "gcc" else 'extern "C" {\n#include <cuda.h>\n}'
    project.write({file: f"{include}\n{call}\n"})
    run(project.root, *in_rocm(compiler, hipcc), *hipport.flags(host=True), "-Wall", "-Werror", "-c", file)


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
@pytest.mark.parametrize("compiler", ["gcc", "g++"])
def test_host_compilers_can_read_the_libraries_headers(project, hipcc, compiler):
    headers = ["cublas_v2.h", "cufft.h", "cusparse.h", "cusolverDn.h", "cuComplex.h", "nvToolsExt.h"]
    headers += ["curand.h", *["cuda_bf16.h"] * (compiler == "g++")]
    project.write(
        {"host.c": "".join(f"#include <{header}>\n" for header in headers) + "cublasHandle_t blas;\n"}
    )
    project.run("convert")
    run(project.root, *in_rocm(compiler, hipcc), *hipport.flags(host=True), "-c", "host.c")


def test_the_helpers_are_cpp11(project):
    helpers = [shim.provides[0] for shim in RULES.shims if shim.layer is Layer.HIP and shim.provides]
    write_headers(project, [name for name in helpers if name.startswith("hipport")])
    project.write({"old.cu": "__global__ void k(int* v) { *v = hipport::shfl(~0u, *v, 0); }\n"})
    run(project.root, "hipcc", *hipport.flags(), "-std=c++11", "--offload-arch=gfx90a", "-c", "old.cu")


KERNELS = {
    "rounded": "*v = __fadd_rn(__fmul_rn(v[1], v[2]), v[3]); *d = __dsub_rn(__dmul_rn(d[1], d[2]), d[3]);",
    "half_rounded": "v[0] = __fmul_rn(v[1], v[2]) + v[3]; v[4] = __fadd_rn(v[5] * v[6], v[7]);",
    "sixteen_bits": "h[0] = __hadd_rn(__hmul_rn(h[1], h[2]), h[3]);",
    "plain": "v[0] = v[1] * v[2] + v[3];",
    "root": "v[0] = __fsqrt_rn(v[1]);",
}


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
@pytest.mark.parametrize("style", STYLES)
def test_rounded_arithmetic_in_gfx90a_assembly(project, hipcc, style):
    head = 'extern "C" __global__ void {}(float* v, double* d, __half* h) {{\n  {}\n}}\n'
    project.write(
        {"a.cu": "#include <cuda_fp16.h>\n" + "".join(head.format(*each) for each in KERNELS.items())}
    )
    project.run("convert", "--style", style)
    for_assembly = [
        "--offload-arch=gfx90a",
        "--cuda-device-only",
        "-O3",
        "-ffp-contract=fast",
        "-S",
        "-o",
        "-",
    ]
    assembly = run(project.root, hipcc, *hipport.flags(), *for_assembly, "a.cu").stdout
    bodies = dict(re.findall(r"(?ms)^(\w+):.*?\n(.*?)s_endpgm", assembly))
    fused = {name for name in KERNELS if re.search(r"v_(pk_)?(fma|mad|mac)", bodies[name])}
    assert fused == {"plain", "root"}
    # The correction step tries the estimate's two neighbours.
    assert len(re.findall("v_fma_f32", bodies["root"].partition("v_sqrt_f32")[2])) == 2
