"""All that CUDA's device headers declare is ported or reported. The probes come from those headers."""

import os
import re
from functools import cache
from pathlib import Path

import pytest
from compilers import HIP_COMPILERS, in_rocm, missing, require, run
from device_headers import SMALL_FLOAT_HEADERS, Declared, read_declared
from support import Project
from sweep import read_recording
from sweep_program import by_value

import hipport
from hipport.model import Severity
from hipport.rules.matchers import Names
from hipport.rules.ruleset import builtin_rules

TOOLKITS = Path(os.environ.get("CUDA_HEADERS", Path.home() / ".cache" / "cuda-headers"))
PUBLIC_MACRO = re.compile(r"__(?!noinline)[a-z_]+__|CUDART\w+|__CUDA_\w+_TYPES_EXIST__")
PROBE = re.compile(r"\bprobe\d+")
IMAGE_FUNCTION = re.compile(r"tex|surf")
# These names are those of many variables, so a float gets HIP's or the C library's function for a double.
COMPUTED_AS_DOUBLE = {"j0", "j1", "y0", "y1", "jn", "yn", "exp10"}
PRELUDE = """
template <class T, bool = std::is_integral<T>::value> struct Kind { using type = T; };
template <class T> struct Kind<T, true> { using type = char[std::numeric_limits<T>::digits]; };
template <class Got, class Wanted> constexpr bool alike =
    std::is_same<typename Kind<Got>::type, typename Kind<Wanted>::type>::value ||
    (std::is_same<Got, bool>::value && std::is_same<Wanted, int>::value) ||
    (std::is_same<Got, int>::value && std::is_same<Wanted, bool>::value);
"""


@cache
def toolkit(major, architecture):
    require("c++")
    if not (TOOLKITS / major / "done").exists():
        missing(f"CUDA {major}'s include folder (scripts/install-cuda-headers)")
    return read_declared(TOOLKITS / major / "include", architecture)


@cache
def every_toolkit():
    functions, *rest = zip(toolkit("11", 900), toolkit("12", 1000), toolkit("13", 1000), strict=True)
    merged = {function: header for each in functions for function, header in each.items()}
    return Declared(merged, *(set().union(*each) for each in rest))


def call_probe(function, space):
    """A function that calls this overload, and checks the type of its result."""
    kinds = [kind for kind in function.parameters if kind != "..."]
    call = function.call(
        ["cudaRoundZero" if kind == "cudaRoundMode" else f"a{n}" for n, kind in enumerate(kinds)]
    )
    result = f"decltype({call})" if function.name in COMPUTED_AS_DOUBLE else function.result
    parameters = ", ".join(f"{kind} a{n}" for n, kind in enumerate(kinds))
    check = f'static_assert(alike<decltype({call}), {result}>, "");'
    return f"{space} void $PROBE({parameters}) {{ {call}; {check} }}"


def probes(declared):
    types = [f"void $PROBE({name}*) {{}}" for name in sorted(declared.types)]
    macros = [
        f"#ifndef {name}\nvoid $PROBE() {{ {name}; }}\n#endif"
        for name in sorted(declared.macros)
        if PUBLIC_MACRO.fullmatch(name)
    ]
    on_host = sorted(declared.on_host)
    for_any = [each for each in on_host if declared.functions[each].startswith(("cuda_", "vector_"))]
    return {
        "gpu.cu": [
            *(call_probe(function, "__device__") for function in sorted(declared.functions)),
            *(call_probe(function, "__host__") for function in on_host),
            *types,
            *macros,
        ],
        "host.cpp": [*(call_probe(function, "") for function in for_any), *types],
    }


def write_probes(project, files):
    includes = "".join(f"#include <{header}>\n" for header in ["cuda_runtime.h", *SMALL_FLOAT_HEADERS])
    for name, lines in files.items():
        numbered = (line.replace("$PROBE", f"probe{number}") for number, line in enumerate(lines))
        project.write({name: includes + PRELUDE + "\n".join([*numbered, ""])})


@pytest.fixture(scope="module")
def unreported(tmp_path_factory):
    """A converted project that has the probes of which hipport reports no error."""
    project, files = Project(tmp_path_factory.mktemp("probes")), probes(every_toolkit())
    (project.root / ".git").mkdir()
    write_probes(project, files)
    plan = hipport.plan(project.root, style=hipport.Style.HEADER)
    hipport.apply(plan)
    errors = [each for each in plan.findings if each.severity is Severity.ERROR and not each.pending]
    for name in files:
        reported = {
            probe for each in errors if each.path == name for probe in PROBE.findall(each.source_line)
        }
        kept = [line for line in project.read(name).splitlines() if reported.isdisjoint(PROBE.findall(line))]
        assert len(reported) < len(kept) / 5
        project.write({name: "\n".join(kept)})
    return project.root


@pytest.mark.parametrize("hipcc", HIP_COMPILERS)
def test_what_is_not_reported_compiles(unreported, hipcc):
    flags = [*hipport.flags(unreported / "gpu.cu"), "--offload-arch=gfx942", "-w", "-ferror-limit=0"]
    run(unreported, hipcc, *flags, "-c", "gpu.cu")
    run(
        unreported,
        *in_rocm("g++", hipcc),
        *hipport.flags(unreported / "host.cpp", host=True),
        "-w",
        "-c",
        "host.cpp",
    )


def test_the_list_of_internal_functions_has_only_the_toolkits():
    declared = every_toolkit()
    names = declared.templates.union(function.name for function in declared.functions)
    assert builtin_rules().lint("toolkit-internal").matcher(Names).names <= names


def test_each_template_is_ported_or_reported(project):
    names = {name for name in every_toolkit().templates if not IMAGE_FUNCTION.match(name)}
    assert every_toolkit().templates - names <= builtin_rules().providers.keys()
    project.write(
        {f"{name}.cu": f"__device__ void probe(int a) {{ {name}(a); {name}(a); }}\n" for name in names}
    )
    findings = project.findings()
    for name in names:
        assert findings.count((f"{name}.cu", 1, "toolkit-internal")) == 1


def test_the_recording_has_every_by_value_function():
    assert set(by_value(toolkit("12", 900))) <= read_recording().keys()
