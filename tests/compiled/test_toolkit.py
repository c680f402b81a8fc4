"""Every header and host-API name of the installed CUDA toolkits is reported, or compiles on both ROCms."""

import os
import re
from functools import cache
from pathlib import Path

import pytest
from compilers import HIP_COMPILERS, in_rocm, missing, run

import hipport
from hipport.emit.header import render_headers
from hipport.emit.needs import Needs, Ownership
from hipport.emit.rtc_headers import render_rtc_headers
from hipport.model import Severity
from hipport.rules.kinds import Alias, Layer
from hipport.rules.matchers import Typed
from hipport.rules.ruleset import builtin_rules
from hipport.rules.where import ANYWHERE
from hipport.toolchain.differences import PADDING
from hipport.toolchain.headers import Kind, cuda_folders
from hipport.toolchain.toolkits import public_names, read_cuda, toolkit_headers

RULES = builtin_rules()
TABLES = [rule for rule in RULES.by_id.values() if isinstance(rule, Alias) and rule.derived]
HOST_TABLES = ["runtime-api", "driver-api", "nvrtc-api", "nvtx-api"]
"""Those whose signatures are tried here. The math libraries have tests of their own for that."""
RELEASES = ["11", "12", "13"]
NOT_PORTED_FOR_C = re.compile(
    r"cudaGL\w+BufferObject\w*|CUctxCreateParams|cu(da)?(Ctx|Graph|Stream|MemAdvise|MemPrefetch)\w*_v\d"
)
"""Their shims need a C++ container, or an overload."""
ROCM_VERSIONS = dict(zip(HIP_COMPILERS, [(6, 4), (7, 2)], strict=True))


def toolkit(release):
    folder = Path(os.environ.get("CUDA_HEADERS") or Path.home() / ".cache/cuda-headers", release, "include")
    if not (folder.parent / "done").exists():
        missing(f"CUDA {release} of scripts/install-cuda-headers")
    return [folder]


@cache
def declared(release):
    """Each public name with its declaration, by the id of its table."""
    pytest.importorskip("clang")
    recipes = [rule.derived for rule in TABLES]
    found = {rule: read_cuda(rule.derived, toolkit(release)) for rule in TABLES}
    return {
        rule.id: {name: entities[name] for name in sorted(public_names(rule.derived, entities, recipes))}
        for rule, entities in found.items()
    }


@cache
def is_reported(name, version):
    if alias := RULES.aliases.get(name):
        return not alias.target_in(name, version)
    lints = RULES.lints_for(frozenset([name])).get(name, ())
    is_error = any(lint.severity is Severity.ERROR and lint.where == ANYWHERE for lint in lints)
    return is_error and not RULES.is_ported(name)


def call(name, signature, version, in_c):
    """With arguments of CUDA's types, once in full and once without those that have a default."""
    types = [parameter.written for parameter in signature.parameters]
    if signature.is_template or any(
        is_reported(word, version) for word in re.findall(r"\w+", " ".join(types))
    ):
        return None
    arguments = [f"*(__typeof__({each})*)anything" for each in types]
    counts = {len(types)} if in_c else {signature.required, len(types)}
    return " ".join(f"{name}({', '.join(arguments[:count])});" for count in sorted(counts))


def must_exist(struct, path):
    """The member is not padding, and no lint reports it."""
    lints = (each for _, each in RULES.lints_with(Typed) if struct in each.typed and each.find)
    return not PADDING.search(path) and not any(lint.find.match(f".{path}") for lint in lints)


def uses(name, entity, version, with_calls, in_c):
    if entity.kind is Kind.FUNCTION and with_calls:
        return [call(name, each, version, in_c) for each in entity.signatures[: 1 if in_c else None]]
    if entity.kind is Kind.TYPE and in_c:
        return [f"(void)sizeof({name}*);"] if entity.tag != name else []
    if entity.kind is Kind.TYPE:
        members = [path for path in sorted(entity.members) if with_calls and must_exist(name, path)]
        return [f"using ::{name};", *(f"(void)sizeof((({name}*)anything)->{path});" for path in members)]
    if entity.kind is Kind.CONSTANT or entity.value is not None:
        return [f"(void)({name});"]
    alias = RULES.aliases.get(name)
    target = alias.target_in(name, version) if alias else name
    return [] if in_c else [f"\n#ifndef {target}\nusing ::{name};\n#endif\n"]


def write_uses(project, file, releases, tables, version, with_calls):
    in_c = file.endswith(".c")
    entities = [
        (name, entity)
        for release in releases
        for table in tables
        for name, entity in declared(release)[table].items()
        if not is_reported(name, version) and RULES.forwarding(entity.file) and not is_gate(name)
        if entity.file not in RULES.by_id[table].derived.separate_headers
        if not (with_calls and is_for_device(name)) and not (in_c and is_for_cxx(name, entity))
    ]
    lines = [line for name, entity in entities for line in uses(name, entity, version, with_calls, in_c)]
    headers = {h for table in tables for h in RULES.by_id[table].derived.cuda_headers if RULES.forwarding(h)}
    words = frozenset(re.findall(r"\w+", " ".join(filter(None, lines))))
    needs = Needs(words & RULES.header_names, frozenset(headers))
    generated = render_headers(needs, Ownership(), RULES, "cuda_to_hip.h")
    generated |= render_rtc_headers(generated, "cuda_to_hip.h", [], [])
    project.write({f"hip_compat/{name}": text.encode() for name, text in generated.items()})
    includes = [f"#include <{header}>" for header in sorted(headers)]
    body = [f"{{ {line} }}" for line in dict.fromkeys(lines) if line]
    assert len(body) > 500
    project.write({file: "\n".join([*includes, "void use(void* anything) {", *body, "}", ""]).encode()})


def is_for_device(name):
    return name not in RULES.aliases and any(
        shim.layer is Layer.HIP for shim in RULES.providers.get(name, ())
    )


def is_for_cxx(name, entity):
    return entity.file in ("cuda_runtime.h", "channel_descriptor.h") or NOT_PORTED_FOR_C.fullmatch(name)


def is_gate(name):
    return any(name in gate.macros for _, gate in RULES.gates)


@pytest.mark.parametrize("release", [*RELEASES, "installed"])
def test_every_header_is_forwarded_or_reported(release):
    folders = toolkit(release) if release in RELEASES else cuda_folders() or missing("nvcc")
    headers = sorted(toolkit_headers(folders))
    assert "cuda_occupancy.h" in headers
    assert [h for h in headers if not RULES.forwarding(h) and not RULES.include_lint(h)] == []


@pytest.mark.parametrize("release", RELEASES)
def test_a_name_in_a_header_that_is_not_forwarded_is_reported_or_ported(release):
    names = {
        name
        for entities in declared(release).values()
        for name, entity in entities.items()
        if not RULES.forwarding(entity.file)
    }
    assert "cudaEglFrame" in names
    assert sorted(name for name in names if not RULES.is_ported(name) and not is_reported(name, (7, 2))) == []


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
@pytest.mark.parametrize(
    ("compiler", "file", "releases"), [("g++", "all.cpp", RELEASES), ("gcc", "all.c", ["12"])]
)
def test_the_runtime_and_driver_take_cudas_arguments(project, hipcc, compiler, file, releases):
    """No status is checked, so this also shows that no call draws a warning."""
    write_uses(project, file, releases, HOST_TABLES, ROCM_VERSIONS[hipcc], with_calls=True)
    strict = ["-Wall", "-Werror", "-Wno-unused-value", "-Wno-unused-local-typedefs", "-fsyntax-only"]
    run(project.root, *in_rocm(compiler, hipcc), *hipport.flags(host=True), *strict, file)


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
def test_every_name_that_is_not_reported_is_declared(project, hipcc):
    write_uses(project, "all.cu", RELEASES, [t.id for t in TABLES], ROCM_VERSIONS[hipcc], with_calls=False)
    host_pass = ["--offload-arch=gfx90a", "--cuda-host-only", "-fsyntax-only", "-w", "-ferror-limit=0"]
    run(project.root, hipcc, *hipport.flags(), *host_pass, "all.cu")


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
def test_only_the_toolkits_statuses_may_go_unchecked(project, hipcc):
    code = "[[nodiscard]] int mine();\nvoid release(void* p) {\n  cudaFree(p);\n  mine();\n}\n"
    project.write({"host.cpp": f"#include <cuda_runtime.h>\n{code}"})
    project.run("convert")
    flags = [*hipport.flags(host=True), "-std=c++17", "-Wall", "-fsyntax-only"]
    warnings = run(project.root, *in_rocm("g++", hipcc), *flags, "host.cpp").stderr
    assert re.findall(r":(\d+):\d+: warning", warnings) == ["5"]
