"""A header that has only some of the helpers still has all that those depend on."""

import re
from collections import defaultdict
from itertools import zip_longest

import pytest
from compilers import run

from hipport.emit.header import render_headers
from hipport.emit.needs import Needs, Ownership, every_helper
from hipport.emit.pieces import divided, reached_pieces, render_pieces
from hipport.rules.ruleset import builtin_rules

RULES = builtin_rules()
CHECKING = ["hipcc", "-std=c++17", "--offload-arch=gfx90a", "--cuda-device-only", "-Wall", "-Werror"]
CHECKING += ["-Wno-unused", "-Wno-unused-command-line-argument", "-Wno-pragma-once-outside-header"]


def header(names, pruned=True):
    return render_headers(Needs(frozenset(names)), Ownership(), RULES, "port.h", pruned)["port.h"]


def helpers_of(shim):
    """One of the shim's helpers for each set of other pieces that a helper draws in."""
    by_dependencies = defaultdict(list)
    for item, piece, _ in zip(*divided(shim), strict=True):
        for name in ("::".join([*item.scope, name]) for name in item.names):
            if name in shim.provides or "::".join(item.scope) in shim.provides:
                by_dependencies[frozenset(reached_pieces([shim], {name}, ())[shim] - {piece})].append(name)
    return [names[-1] for names in by_dependencies.values()]


def test_each_subset_compiles(project):
    """Each file takes one helper from every shim, and the last is all of their headers, as of many ports."""
    rounds = zip_longest(*(helpers_of(shim) for shim in RULES.shims if divided(shim)))
    subsets = [list(filter(None, helpers)) for helpers in rounds]
    uses = [
        "".join(
            f"namespace {name.replace('::', '_')}_used {{ using ::{name}; }}\n"
            for name in helpers
            if "::" in name
        )
        for helpers in subsets
    ]
    files = {f"{number}.hip": header(helpers) + uses[number] for number, helpers in enumerate(subsets)}
    files["ports.hip"] = "".join(f'#include "{name}"\n' for name in reversed(files))
    files["whole.hip"] = header(every_helper(RULES), pruned=False)
    project.write(files | {"start.hip": header([])})
    run(project.root, *CHECKING, "-S", "-Xclang", "-emit-pch", "start.hip", "-o", "start.pch")
    run(project.root, *CHECKING, "-fsyntax-only", "-Xclang", "-include-pch", "-Xclang", "start.pch", *files)


def test_all_pieces_together_are_the_shim(project):
    """Writing a macro's calls out must give what the preprocessor gives."""

    def tokens(name, texts):
        project.write({name: re.sub(r"(?m)^#include .*", "", "\n".join(texts))})
        return re.findall(r"\w+|\S", run(project.root, "g++", "-E", "-P", "-w", name).stdout)

    parts = {shim: part for shim in RULES.shims if (part := divided(shim))}
    joined = [render_pieces(part, part.pieces, f"HAS_{n}") for n, part in enumerate(parts.values())]
    assert tokens("pieces.cpp", joined) == tokens("shims.cpp", [shim.code for shim in parts])


def test_an_override_stops_the_build_on_an_untried_hip(project):
    later = "#include <hip/hip_version.h>\n#undef HIP_VERSION_MAJOR\n#define HIP_VERSION_MAJOR 9\n"
    project.write({"a.hip": later + header(["__hip_bfloat16"])})
    preprocessing = [*CHECKING, "-E", "-o", "a.i", "a.hip"]
    with pytest.raises(AssertionError, match="Tried only up to HIP"):
        run(project.root, *preprocessing)
    run(project.root, *preprocessing, "-DHIPPORT_UNTRIED")
