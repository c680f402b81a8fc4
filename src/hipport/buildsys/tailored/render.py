"""Cuts body.cmake down to what a project uses.

`#if REGEX`, around lines or after one, keeps them if the project's commands match. Facts that are no command
are words such as `@sources`. `#use NAME` stands for that command of the general glue, with its comment.
"""

import json
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hipport.buildsys.cmake_usage import Usage
from hipport.buildsys.glue.tables import Tables
from hipport.buildsys.tailored.flag_rows import flags_with_argument, render_rows

_HERE = Path(__file__).parent
_NOTHING = '""'
_FACTS = {
    "@find-cuda": r"find_(package|dependency)\(CUDA[ )]",
    "@cccl": r"find_(package|dependency)\((?i:CCCL|CUB|Thrust|libcudacxx)[ )]",
    "@sources": r"set_source_files_properties|set_property\(SOURCE|cuda_compile\(",
    "@other-packages": r"find_package\((?!(CUDA|CUDAToolkit|Threads)[ )])",
    # Files that the build writes, that a generator expression names, or whose suffix CMake finds.
    "@hidden-sources": r"(?m)^(configure_file\(|add_custom_\w+\(.*\b(OUTPUT|BYPRODUCTS) "
    r"|file\((GENERATE|WRITE|CONFIGURE|COPY))(.*\.cu\b|(?!.*\.(h|hpp|cmake|pc)\b))"
    r"|^(add_custom_\w+|execute_process)\(.*(\.cu\b|\b(OUTPUT|BYPRODUCTS) (\S+ )*\S*\}[ )])"
    r"|\$<.*\.cu\b|^(add_library|add_executable|target_sources)\(.*\$<(\$<|IF:)|^(set|list)\(.*>:\$\{"
    r"|^add_(library|executable)\(\S+ (?!ALIAS)(.* )?[\w/]*[a-z]\w*[ )]",
    "@links-runtime": r"SEPARABLE_COMPILATION|-rdc|relocatable-device-code|-dc\b|(?i:openmp)|-pthread",
    "@installs-library": r"(?s)\A(?=.*\b(add_library|\w+_add_module)\().*\binstall\(",
}
_PROPERTIES = {
    "COMPILE_DEFINITIONS": "",
    "COMPILE_OPTIONS": "",
    "LINK_LIBRARIES": "",
    "INCLUDE_DIRECTORIES": "",
    "COMPILE_FEATURES": "cuda_std_",
    "SYSTEM_INCLUDE_DIRECTORIES": r"\bSYSTEM\b",
    "PRECOMPILE_HEADERS": "(?i)precompile_headers",
}


def render_body(usage: Usage, record: Mapping[str, Any], folder_name: str, tables: Tables) -> str:
    libraries = _libraries(usage, tables)
    facts = [fact for fact, sign in _FACTS.items() if re.search(sign, usage.text)]
    facts += [f"@{key} @sources" for key in ("host-as-hip", "native-warp") if record[key]]
    conditions = {
        "@gpu-files": record["has-gpu-files"],
        "@other-projects": usage.has_other_projects,
        "@package-file": usage.has_package_file,
        "@math-library": any(tables.libraries[name].back_end for name in libraries),
        "@library-without-equivalent": not all(tables.libraries[name].name for name in libraries),
    }
    facts += [fact for fact, holds in conditions.items() if holds]
    seen = "\n".join([usage.text, *sorted(usage.flags), *facts])
    major, minor, _ = record["cuda-version"].split(".")
    calls = ((name, *tables.libraries[name]) for name in libraries)
    values = {
        "RECORD": _as_json(record),
        "VERSION": record["cuda-version"],
        "MAJOR": major,
        "MINOR": minor,
        "HEADER": record["header"],
        "NAME": folder_name,
        "HIP_FLAGS": '"\n      " '.join(
            _wrapped(re.sub(r'[\\"$]', r"\\\g<0>", " ".join(record["hip-flags"])))
        ),
        "LIBRARIES": "\n    ".join(
            f"hipport_library({name} {rocm or _NOTHING} {kernels}".rstrip() + ")"
            for name, rocm, kernels in calls
        ),
        "ROWS": "\n    ".join(render_rows(usage.flags, tables, record["fast-math"])),
        # hipport_finish_source puts these before a source's own.
        "SOURCE_FLAGS": "HIPPORT_FLAGS" if "@sources" in seen else "COMPILE_OPTIONS",
        "WITH_ARGUMENT": "|".join(flags_with_argument(usage.flags, tables)),
        "PROPERTIES": " ".join(name for name, sign in _PROPERTIES.items() if re.search(sign, usage.text)),
    }
    template = (_HERE / "body.cmake").read_text("utf-8")
    return re.sub(r"@([A-Z_]+)@", lambda found: values[found[1]], "".join(_kept_lines(template, seen)))


def _kept_lines(template: str, seen: str) -> Iterator[str]:
    is_kept: list[bool] = []
    for line in template.splitlines():
        code, has_condition, condition = line.partition("#if ")
        holds = not has_condition or bool(re.search(condition, seen))
        if has_condition and not code:
            is_kept.append(holds)
        elif line == "#else":
            is_kept[-1] = not is_kept[-1]
        elif line == "#endif":
            is_kept.pop()
        elif holds and all(is_kept):
            yield _general_command(code.split()[1]) if code.startswith("#use ") else code.rstrip() + "\n"


def _general_command(name: str) -> str:
    glue = "\n".join(file.read_text("utf-8") for file in sorted(_HERE.parent.glob("glue/*.cmake")))
    found = re.search(rf"(?m)^(?:#.*\n)*(function|macro)\({name}[ )](?s:.*?)^end\1\(\)\n", glue)
    assert found
    return found[0] + "\n"


def _libraries(usage: Usage, tables: Tables) -> list[str]:
    """The runtime, and those that the project names as a target, in a variable or in a list."""
    named = set(
        re.findall(r"(?:CUDA::|\bCUDA_|[( ;:])([\w-]+?)(?:_static)?(?:_LIBRARY)?(?=[ ;>})])", usage.code)
    )
    named |= {each.lower() for each in re.findall(r"(?i)cuda_(?:add_)?(cublas|cufft)_", usage.code)}
    return [name for name in tables.libraries if name == "cudart" or name in named]


def _as_json(record: Mapping[str, Any]) -> str:
    """A list of files has a line for each, so that two branches merge. No name can end CMake's brackets."""
    entries = [
        f'"{key}": {json.dumps(value, indent=2 if key in ("host-as-hip", "native-warp") else None)}'
        for key, value in record.items()
    ]
    lines = [""]
    for entry in entries:
        if lines[-1] and len(lines[-1]) + len(entry) > 110:
            lines.append("")
        lines[-1] += f" {entry},"
    return ("{" + "\n ".join(lines).strip(" ,") + "}").replace("]=", "\\u005d=")


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, 105, break_long_words=False, break_on_hyphens=False)
