"""Derives rules/libraries/cccl-gaps.txt from NVIDIA's headers and ROCm's. Run this file to write it again.

libclang lists what CUB, Thrust, libcu++ and cooperative groups declare in each CUDA release. Each ROCm's
compiler is then asked for every one of those names, through the headers that hipport generates.
"""

import os
import re
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from compilers import HIP_COMPILERS, require

from hipport.emit.header import render_headers
from hipport.emit.needs import Needs, Ownership
from hipport.engine.used_names import provided_prefix
from hipport.rules.gap_tables import TABLE
from hipport.rules.ruleset import builtin_rules
from hipport.toolchain.headers import _system_folders

HEADING = """\
# What CUB, Thrust, libcu++ and cooperative groups declare in CUDA 11.8, 12.9 or 13, and some ROCm lacks.
# After each name comes what has it: nothing (-), ROCm 6.4 only, ROCm 7.2 only, or C++20 only.
# A row for a class or namespace covers all that is in it. tests/compiled/cccl_inventory.py writes this file.
"""
CUDA_HEADERS = Path(os.environ.get("CUDA_HEADERS") or Path.home() / ".cache/cuda-headers")
RELEASES = ["11", "12", "13"]
LIBRARIES = ["cub", "thrust", "cuda", "nv", "cooperative_groups"]
PRIVATE = re.compile(r"_|details?$|impl$|internal$|cuda_cub$|.*_detail$|.*_impl$")
MACRO = re.compile(r"_?(CUB|THRUST|CCCL|LIBCUDACXX|CUDA_V[A-Z]+|NV|CG)(_|$)|_?Cub[A-Z]")
OTHER_BACK_ENDS = re.compile(r"thrust/system/(omp|tbb)/")
CLASSES = ("CLASS_DECL", "STRUCT_DECL", "CLASS_TEMPLATE", "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION")
ALGORITHM_FOLDERS = ("__algorithm", "__numeric")
# `move` is the cast too.
CONSTEXPR_IN_CXX17 = [
    "clamp",
    "gcd",
    "lcm",
    "max",
    "max_element",
    "min",
    "min_element",
    "minmax",
    "minmax_element",
    "move",
]
UNNAMEABLE = (
    "USING_DIRECTIVE",
    "NAMESPACE_ALIAS",
    "CXX_METHOD",
    "CONSTRUCTOR",
    "CLASS_TEMPLATE_PARTIAL_SPECIALIZATION",
)


def include_folders(release):
    folder = CUDA_HEADERS / release / "include"
    return [each for each in (folder, folder / "cccl") if each.is_dir()]


def public_headers(release):
    files = (
        file.relative_to(folder)
        for folder in include_folders(release)
        for library in LIBRARIES
        for file in (folder / library).rglob("*")
        if file.is_file() and file.suffix in ("", ".h", ".cuh")
    )
    public = (file.as_posix() for file in files if not any(map(PRIVATE.match, file.parts)))
    return sorted({"cooperative_groups.h", *public})


def declared_names(release):
    """Each public name, such as cub::DeviceScan::ExclusiveSum or CUB_MIN, with each folder that has it."""
    from clang import cindex

    headers = [header for header in public_headers(release) if not OTHER_BACK_ENDS.match(header)]
    text = "".join(f"#include <{header}>\n" for header in ["cuda_runtime.h", *headers])
    arguments = [
        *("-x", "cuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "-nostdinc", "-std=c++20"),
        *("-w", "-ferror-limit=0", "-D__CUDACC__", f"-D__CUDACC_VER_MAJOR__={release}"),
        *("-D__CUDACC_VER_MINOR__=8", "-D_CG_ABI_EXPERIMENTAL", "-D_CG_CLUSTER_INTRINSICS_AVAILABLE"),
        "-DLIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE",
        *(f"-I{folder}" for folder in include_folders(release)),
        *(f"-isystem{folder}" for folder in _system_folders()),
    ]
    reader = cindex.TranslationUnit
    options = reader.PARSE_SKIP_FUNCTION_BODIES | reader.PARSE_DETAILED_PROCESSING_RECORD
    unit = cindex.Index.create().parse("all.cu", arguments, [("all.cu", text)], options)
    # This clang stumbles over some declarations and goes on, but it stops at a fatal error.
    fatal = [each.spelling for each in unit.diagnostics if each.severity == each.Fatal]
    assert not fatal, fatal
    names = set()
    for cursor in unit.cursor.get_children():
        if kind_of(cursor) == "NAMESPACE" and cursor.spelling in LIBRARIES:
            names.update(members(cursor, cursor.spelling))
        elif kind_of(cursor) == "MACRO_DEFINITION" and is_library_macro(cursor):
            names.add((cursor.spelling, folder_of(cursor)))
    return names


def folder_of(cursor):
    return Path(cursor.location.file.name).parent.name


def kind_of(cursor):
    try:
        return cursor.kind.name
    except ValueError:  # The bindings lack some kinds that the library has.
        return "UNKNOWN"


def is_library_macro(cursor):
    file = cursor.location.file
    if not (MACRO.match(cursor.spelling) and file and not set(Path(file.name).parts).isdisjoint(LIBRARIES)):
        return False
    is_empty = cursor.extent.end.offset - cursor.extent.start.offset == len(cursor.spelling)
    return not (is_empty and re.search(r"___|_H_?$|_CUH$", cursor.spelling))  # An include guard.


def is_inline_namespace(cursor):
    from clang import cindex

    return cindex.conf.lib.clang_Cursor_isInlineNamespace(cursor)


def members(scope, prefix):
    for cursor in scope.get_children():
        kind, name = kind_of(cursor), cursor.spelling
        # A using-directive does the same for the versioned namespace of cooperative groups.
        is_inline = kind == "NAMESPACE" and (name == "__v1" or is_inline_namespace(cursor))
        if is_inline or kind == "LINKAGE_SPEC" or (kind == "ENUM_DECL" and not cursor.is_scoped_enum()):
            yield from members(cursor, prefix)
        if is_inline or not name.isidentifier() or PRIVATE.match(name) or kind in UNNAMEABLE:
            continue
        if cursor.semantic_parent is not None and kind_of(cursor.semantic_parent) in CLASSES:
            continue  # A member that is defined outside its class.
        if kind == "NAMESPACE":
            yield from members(cursor, f"{prefix}::{name}")
        elif kind not in ("TYPE_REF", "NAMESPACE_REF"):
            yield f"{prefix}::{name}", folder_of(cursor)
        if kind in CLASSES and prefix == "cub" and name.startswith("Device"):
            yield from static_functions(cursor, f"cub::{name}")


def static_functions(scope, prefix):
    for cursor in scope.get_children():
        is_function = kind_of(cursor) in ("FUNCTION_TEMPLATE", "CXX_METHOD")
        if is_function and cursor.access_specifier.name == "PUBLIC" and cursor.spelling[0].isupper():
            yield f"{prefix}::{cursor.spelling}", folder_of(cursor)


def write_generated_folder(folder, names, headers):
    """hip_compat/, for a project that uses all of `names` and `headers`."""
    rules = builtin_rules()
    provided = {provided_prefix(part, rules) for name in names for part in (name, name.rpartition("::")[2])}
    needs = Needs(frozenset(provided - {None}), frozenset(filter(rules.forwarding, headers)))
    for name, text in render_headers(needs, Ownership(), rules, "cuda_to_hip.h").items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def question(name, number):
    """Lines that compile only if `name` exists. A mistake in them is reported as in a file of that name."""
    scope = name.rpartition("::")[0]
    if not scope:
        return f'#ifndef {name}\n#line 1 "{name}"\n#error\n#endif'
    holder = (
        f"struct ask{number} : ::{scope}" if scope.startswith("cub::Device") else f"namespace ask{number}"
    )
    return f'#line 1 "{name}"\n{holder} {{ using ::{name}; }};'


def lacking(folder, hipcc, standard, groups):
    """The names that this compiler does not find. Each group of them is asked for after its own headers."""
    lines = []
    for headers, names in groups:
        lines += ['#line 1 "includes"', *(f"#include <{header}>" for header in headers)]
        lines += [question(name, len(lines) + number) for number, name in enumerate(sorted(names))]
    (folder / "ask.hip").write_text("\n".join([*lines, ""]))
    flags = ["-I.", "-include", "cuda_to_hip.h", f"-std={standard}", "--offload-arch=gfx942", "-w"]
    flags += ["--cuda-host-only", "-fsyntax-only", "-ferror-limit=0", "-fno-spell-checking"]
    result = subprocess.run([require(hipcc), *flags, "ask.hip"], cwd=folder, capture_output=True, text=True)
    failed = set(re.findall(r"(?m)^(\S+?):\d+:\d+: (?:fatal )?error", result.stderr))
    strays = failed.difference(*(names for _, names in groups))
    assert failed and not strays, [
        line for line in result.stderr.splitlines() if line.startswith(tuple(strays))
    ][:20]
    return failed


def is_reported(header):
    rules = builtin_rules()
    return not rules.forwarding(header) and rules.include_lint(header) is not None


def gaps(folder, declared, host_only):
    """For each name that some ROCm build lacks, what has it."""
    every = sorted({header for release in RELEASES for header in public_headers(release)})
    headers = [header for header in every if not is_reported(header) and not OTHER_BACK_ENDS.match(header)]
    write_generated_folder(folder, declared, headers)
    # The others include much of the standard library, which would then be found in cuda::std.
    core = [h for h in headers if h.startswith("cuda/")], {n for n in declared if n.startswith("cuda::")}
    rest = [h for h in headers if h not in core[0]], declared - core[1]
    old, new = (lacking(folder, hipcc, "c++17", [core, rest]) for hipcc in HIP_COMPILERS)
    in_cxx20 = core[1] - lacking(folder, HIP_COMPILERS[1], "c++20", [core])
    found = dict.fromkeys(old - new, "7.2") | dict.fromkeys(new - old, "6.4") | dict.fromkeys(old & new, "-")
    # What only one ROCm's runtime header happens to include is no part of the port.
    found |= dict.fromkeys(core[1] & (old | new), "-")
    return found | dict.fromkeys(in_cxx20 & (old | new | host_only), "c++20")


def host_algorithms(places):
    """They resolve to the standard library's, which device code can call only once they are constexpr."""
    algorithms = {name for name, folder in places if folder in ALGORITHM_FOLDERS}
    constexpr_in_cxx17 = {f"cuda::std::{name}" for name in CONSTEXPR_IN_CXX17}
    standard = {name for name in algorithms if name.startswith("cuda::std::")}
    return standard - constexpr_in_cxx17 - builtin_rules().providers.keys()


def table(folder):
    places = set().union(*map(declared_names, RELEASES))
    declared = {name for name, _ in places}
    found = gaps(folder, declared, host_algorithms(places))
    inside = defaultdict(set)
    for name in declared:
        scope = name
        while "::" in (scope := scope.rpartition("::")[0]):
            inside[scope].add(found.get(name))
    found |= {
        scope: states.pop() for scope, states in inside.items() if len(states) == 1 and None not in states
    }
    rows = (
        f"{name} {state}\n" for name, state in found.items() if found.get(name.rpartition("::")[0]) != state
    )
    return HEADING + "".join(sorted(rows))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        TABLE.write_text(table(Path(scratch)))
