"""Reads the declarations in the vendors' headers with libclang."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from hipport.model import HipportError
from hipport.syntax.lexer import mask

_STUB_FOLDER = "/hipport-stubs"
_RECORDS = ("STRUCT_DECL", "UNION_DECL", "CLASS_DECL")
_MACRO_OR_CALL = re.compile(r"\#[ \t]*define[ \t]+(\w+)[ \t(]+\S|\b(\w+)\s*\(")
_INTEGER = re.compile(r"(-?(?:0[xX][\da-fA-F]+|[1-9]\d*|0))[uUlL]*")


class Kind(Enum):
    FUNCTION = "function"
    TYPE = "type"
    CONSTANT = "constant"
    MACRO = "macro"
    UNREAD = "unread"
    """A function or macro under an `#if` that was false, such as one for Windows or for device code."""


class Parameter(NamedTuple):
    name: str
    written: str
    """Its type as the header spells it."""
    type: str
    """Its type without typedefs."""
    form: str
    """One of pointer, record, enum, real and integer."""


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    required: int
    """How many parameters have no default."""
    is_template: bool = False


class Entity(NamedTuple):
    kind: Kind
    file: str
    """The header that declares it, as an include would name it."""
    identity: str = ""
    """Names of one toolkit that have the same identity are spellings of one thing."""
    signatures: tuple[Signature, ...] = ()
    value: int | None = None
    tag: str = ""
    """The name that can follow `struct` or `enum` for this type, its pointee, or this constant's type."""
    form: str = ""
    """For a type, as for a parameter."""
    members: frozenset[str] = frozenset()
    """For a struct or union, the paths to its members, such as `res` and `res.linear`."""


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
    headers: Sequence[str], folders: Sequence[Path], defines: Sequence[str], stubs: Mapping[str, str]
) -> dict[str, Entity]:
    """What the vendor declares at file scope in `headers`. Raises HipportError unless they parse cleanly.

    `stubs` holds the text of third parties' headers that they include or take for granted.
    """
    unit = _parsed(headers, folders, defines, stubs)

    @cache
    def include_name(file: str) -> str:
        inside = (os.path.relpath(file, each) for each in folders if Path(file).is_relative_to(each))
        return next(inside, "")

    declared: dict[str, Entity] = {}
    macros: dict[str, Entity] = {}
    for cursor in _declarations(unit.cursor):
        file = cursor.location.file
        header = include_name(file.name) if file else ""
        if header and cursor.spelling.isidentifier() and (entity := _entity(cursor, header)):
            table = macros if entity.kind is Kind.MACRO else declared
            table[cursor.spelling] = _joined(table.get(cursor.spelling), entity)
    # A macro that picks a version of a function is that function.
    return {name: _expanded(name, macros, declared) for name in (*declared, *macros)}


def unread_names(header: Path) -> set[str]:
    """The macros and functions that a header names in any branch of its `#if`s."""
    code = mask(header.read_text(errors="replace"))
    return {match[1] or match[2] for match in _MACRO_OR_CALL.finditer(code)}


def _parsed(
    headers: Sequence[str], folders: Sequence[Path], defines: Sequence[str], stubs: Mapping[str, str]
) -> Any:
    try:
        from clang import cindex
    except ImportError as error:
        raise HipportError(
            "reading headers needs libclang: install hipport with its `clang` extra"
        ) from error
    # The vendor's folders come after the system's, since one of them may hold another C library.
    arguments = [
        *("-x", "c++", "-std=c++17", "-nostdinc", "-w"),
        *(f"-isystem{folder}" for folder in [_STUB_FOLDER, *_system_folders(), *folders]),
        *(f"-D{define}" for define in defines),
    ]
    files = [("audit.cpp", "".join(f"#include <{header}>\n" for header in (*stubs, *headers)))]
    files += [(f"{_STUB_FOLDER}/{name}", f"#pragma once\n{text}\n") for name, text in stubs.items()]
    options = (
        cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
        | cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
    )
    unit = cindex.Index.create().parse("audit.cpp", arguments, files, options)
    for problem in unit.diagnostics:
        if problem.severity >= cindex.Diagnostic.Error:
            raise HipportError(f"{problem.location.file}:{problem.location.line}: {problem.spelling}")
    return unit


def _declarations(parent: Any) -> Iterator[Any]:
    for cursor in parent.get_children():
        kind = cursor.kind.name
        if kind in ("LINKAGE_SPEC", "UNEXPOSED_DECL", "ENUM_DECL"):
            yield from _declarations(cursor)
        if kind not in ("MACRO_INSTANTIATION", "INCLUSION_DIRECTIVE"):
            yield cursor


def _joined(earlier: Entity | None, entity: Entity) -> Entity:
    if earlier and earlier.kind is Kind.FUNCTION:
        return earlier._replace(signatures=tuple(dict.fromkeys(earlier.signatures + entity.signatures)))
    return entity


def _expanded(name: str, macros: Mapping[str, Entity], declared: Mapping[str, Entity]) -> Entity:
    last, seen = name, {name}
    while last in macros and (target := macros[last].identity) not in seen:
        if target not in macros and target not in declared:
            break
        seen.add(last := target)
    entity = declared.get(last) or macros[last]._replace(identity=last)
    return entity._replace(file=macros[name].file) if name in macros else entity


def _entity(cursor: Any, file: str) -> Entity | None:
    kind, name = cursor.kind.name, cursor.spelling
    if kind in ("FUNCTION_DECL", "FUNCTION_TEMPLATE"):
        return Entity(Kind.FUNCTION, file, name, (_signature(cursor),))
    if kind in (*_RECORDS, "ENUM_DECL", "TYPEDEF_DECL", "TYPE_ALIAS_DECL"):
        return _type(cursor.type.get_canonical(), name, file)
    if kind == "CLASS_TEMPLATE":
        return Entity(Kind.TYPE, file, name, form="record")
    if kind == "ENUM_CONSTANT_DECL":
        enumeration, value = cursor.semantic_parent.spelling, cursor.enum_value
        identity = f"{enumeration} {value}" if enumeration.isidentifier() else name
        return Entity(Kind.CONSTANT, file, identity, value=value, tag=enumeration)
    if kind == "VAR_DECL":
        return Entity(Kind.CONSTANT, file, name)
    if kind == "MACRO_DEFINITION":
        return _macro([token.spelling for token in cursor.get_tokens()][1:], file)
    return None


def _type(canonical: Any, name: str, file: str) -> Entity:
    form = _form(canonical)
    named = (canonical.get_pointee() if form == "pointer" else canonical).get_declaration().spelling
    tag = named if named.isidentifier() else ""
    members = frozenset(_members(canonical) if form == "record" else ())
    return Entity(Kind.TYPE, file, canonical.spelling if tag else name, tag=tag, form=form, members=members)


def _members(record: Any) -> Iterator[str]:
    for member in record.get_fields():
        inner = member.type.get_canonical()
        prefix = f"{member.spelling}." if member.spelling.isidentifier() else ""
        if prefix:
            yield member.spelling
        # A struct with a name of its own is compared under that name.
        if inner.kind.name == "RECORD" and not inner.get_declaration().spelling.isidentifier():
            yield from (prefix + path for path in _members(inner))


def _macro(body: Sequence[str], file: str) -> Entity | None:
    """Until it is expanded, its identity is the one name that it stands for, if any."""
    if not body:  # An include guard or a switch.
        return None
    wraps_a_name = len(body) == 4 and body[0].isidentifier() and body[1] == "("
    target = body[2] if wraps_a_name else body[0] if len(body) == 1 else ""
    number = _INTEGER.fullmatch("".join(body).strip("()"))
    return Entity(Kind.MACRO, file, target, value=int(number[1], 0) if number else None)


def _form(canonical: Any) -> str:
    kind = canonical.kind.name
    if kind in ("POINTER", "LVALUEREFERENCE", "RVALUEREFERENCE") or kind.endswith("ARRAY"):
        return "pointer"
    return {"RECORD": "record", "ENUM": "enum", "FLOAT": "real", "DOUBLE": "real"}.get(kind, "integer")


def _signature(function: Any) -> Signature:
    cursors = [child for child in function.get_children() if child.kind.name == "PARM_DECL"]
    optional = sum(
        any(child.kind.is_expression() for child in each.get_children()) and not _is_array(each)
        for each in cursors
    )
    parameters = tuple(
        Parameter(each.spelling, each.type.spelling, canonical.spelling, _form(canonical))
        for each in cursors
        for canonical in [each.type.get_canonical()]
    )
    is_template = function.kind.name == "FUNCTION_TEMPLATE" or "<" in function.displayname.partition("(")[0]
    return Signature(parameters, len(cursors) - optional, is_template)


def _is_array(parameter: Any) -> bool:
    """An array's size is an expression too, but no default."""
    return bool(parameter.type.kind.name.endswith("ARRAY"))
