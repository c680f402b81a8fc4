"""Reads the declarations in the vendors' headers with libclang."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from hipport.model import HipportError


class Kind(Enum):
    FUNCTION = "function"
    TYPE = "type"
    CONSTANT = "constant"
    MACRO = "macro"


class Signature(NamedTuple):
    parameters: tuple[str, ...]
    required: int
    """How many parameters have no default."""


class Entity(NamedTuple):
    kind: Kind
    signatures: tuple[Signature, ...] = ()
    value: int | None = None
    stands_for: str = ""
    """The one name to which a macro expands."""
    tag: str = ""
    """The name that can follow `struct` or `enum` for this type, or for this constant's type."""


def cuda_folders() -> list[Path]:
    """The toolkit's include folder, if one can be found."""
    nvcc = shutil.which("nvcc")
    homes = [
        os.environ.get("CUDA_HOME"),
        os.environ.get("CUDA_PATH"),
        nvcc and Path(nvcc).resolve().parent.parent,
    ]
    return _folders_with("cuda_runtime.h", [*homes, "/usr/local/cuda", "/usr"])


def hip_folders() -> list[Path]:
    """ROCm's include folder, if one can be found."""
    return _folders_with("hip/hip_runtime.h", [os.environ.get("ROCM_PATH"), "/opt/rocm", "/usr"])


def _folders_with(header: str, homes: Sequence[str | Path | None]) -> list[Path]:
    return [Path(home, "include") for home in homes if home and Path(home, "include", header).is_file()][:1]


def has_headers(headers: Sequence[str], folders: Sequence[Path]) -> bool:
    return all(any((folder / header).is_file() for folder in folders) for header in headers)


@cache
def _system_folders() -> list[str]:
    """libclang has no standard headers of its own, and without them it takes size_t for int."""
    try:
        result = subprocess.run(["c++", "-E", "-v", "-x", "c++", os.devnull], capture_output=True, text=True)
    except OSError as error:
        raise HipportError(
            "reading headers needs a C++ compiler's standard headers, but c++ is not on PATH"
        ) from error
    listing = result.stderr.partition("#include <...>")[2].partition("End of search list")[0]
    return [line.strip() for line in listing.splitlines()[1:]]


def read_entities(
    headers: Sequence[str], folders: Sequence[Path], defines: Sequence[str]
) -> dict[str, Entity]:
    """What `headers` declare at file scope. Raises HipportError unless they parse cleanly."""
    try:
        from clang import cindex
    except ImportError as error:
        raise HipportError(
            "reading headers needs libclang: install hipport with its `clang` extra"
        ) from error
    # The vendor's folders come after the system's, since one of them may hold another C library.
    arguments = [
        *("-x", "c++", "-std=c++17", "-nostdinc", "-w"),
        *(f"-isystem{folder}" for folder in [*_system_folders(), *folders]),
        *(f"-D{define}" for define in defines),
    ]
    text = "".join(f"#include <{header}>\n" for header in headers)
    options = (
        cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
        | cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    )
    unit = cindex.Index.create().parse("audit.cpp", arguments, [("audit.cpp", text)], options)
    for problem in unit.diagnostics:
        if problem.severity >= cindex.Diagnostic.Error:
            raise HipportError(f"{problem.location.file}:{problem.location.line}: {problem.spelling}")
    entities: dict[str, Entity] = {}
    for name, entity in _entities(unit.cursor):
        earlier = entities.get(name)
        if earlier and earlier.kind is Kind.FUNCTION:
            entity = earlier._replace(signatures=tuple(dict.fromkeys(earlier.signatures + entity.signatures)))
        if not earlier or entity.kind is not Kind.MACRO:
            entities[name] = entity
    # A macro that picks a version of a function is that function.
    return {name: entities.get(entity.stands_for, entity) for name, entity in entities.items()}


def _entities(parent: Any) -> Iterator[tuple[str, Entity]]:
    for cursor in parent.get_children():
        kind = cursor.kind.name
        if kind in ("LINKAGE_SPEC", "UNEXPOSED_DECL", "ENUM_DECL"):
            yield from _entities(cursor)
        if not cursor.spelling.isidentifier() or not cursor.location.file:
            continue
        if kind in ("FUNCTION_DECL", "FUNCTION_TEMPLATE"):
            yield cursor.spelling, Entity(Kind.FUNCTION, (_signature(cursor),))
        elif kind in ("STRUCT_DECL", "UNION_DECL", "ENUM_DECL", "CLASS_DECL"):
            yield cursor.spelling, Entity(Kind.TYPE, tag=cursor.spelling)
        elif kind in ("TYPEDEF_DECL", "TYPE_ALIAS_DECL"):
            named = cursor.type.get_canonical().get_declaration().spelling
            yield cursor.spelling, Entity(Kind.TYPE, tag=named if named.isidentifier() else "")
        elif kind == "ENUM_CONSTANT_DECL":
            yield cursor.spelling, Entity(Kind.CONSTANT, value=cursor.enum_value, tag=parent.spelling)
        elif kind == "VAR_DECL":
            yield cursor.spelling, Entity(Kind.CONSTANT)
        elif kind == "MACRO_DEFINITION":
            body = [token.spelling for token in cursor.get_tokens()][1:]
            if body:  # The others are include guards and switches.
                names = [word for word in body if word.isidentifier()]
                yield (
                    cursor.spelling,
                    Entity(Kind.MACRO, stands_for=names[-1] if len(body) in (1, 4) and names else ""),
                )


def _signature(function: Any) -> Signature:
    parameters = [child for child in function.get_children() if child.kind.name == "PARM_DECL"]
    optional = sum(
        any(child.kind.is_expression() for child in parameter.get_children()) and not _is_array(parameter)
        for parameter in parameters
    )
    return Signature(
        tuple(each.type.get_canonical().spelling for each in parameters), len(parameters) - optional
    )


def _is_array(parameter: Any) -> bool:
    """An array's size is an expression too, but no default."""
    return bool(parameter.type.kind.name.endswith("ARRAY"))
