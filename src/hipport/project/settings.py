"""Finds the project's root and reads its settings."""

import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from hipport.model import HipportError, Severity, Style
from hipport.project.generated import root_served_by
from hipport.project.globs import check_patterns

_PLAIN_NAME = r"\w[\w.+-]*"
_SHAPES = {
    "style": ("|".join(Style), " or ".join(Style)),
    "folder": (rf"{_PLAIN_NAME}(/{_PLAIN_NAME})*", "a relative path of letters, digits and _.+-"),
    "header": (rf"{_PLAIN_NAME}\.(h|hh|hpp|cuh)", "the file name of a header"),
    "baseline": (r"[^\0]+", "a path"),
    "cmake-option": (r"[A-Za-z_][A-Za-z0-9_]*", "the name of a CMake variable"),
    "glue": ("auto|needed|whole", "auto, needed or whole"),
    "fp-contract": ("default|on|off", "default, on or off"),
}
_PATTERN_LISTS = ("include", "exclude", "native-warp", "cuda-only", "paths")


class PerPath(NamedTuple):
    """What is reported for some paths."""

    paths: tuple[str, ...] = ()
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    severity: tuple[tuple[str, Severity], ...] = ()


@dataclass(frozen=True)
class Settings:
    style: Style | None = None
    folder: str = "hip_compat"
    header: str = "cuda_to_hip.h"
    whole_header: bool = False
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    native_warp: tuple[str, ...] = ()
    cuda_only: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    semantic_flags: tuple[str, ...] = ()
    strict_aliasing: bool = False
    fp_contract: str = "default"
    fast_math: bool = False
    build: bool = True
    cmake_option: str = "USE_HIP"
    glue: str = "auto"
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    severity: tuple[tuple[str, Severity], ...] = ()
    per_path: tuple[PerPath, ...] = ()
    strict: bool = False
    baseline: str = "hipport-baseline.json"


def find_root(paths: Sequence[Path]) -> Path:
    """`paths` are absolute and exist."""
    try:
        start = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    except ValueError as error:
        raise HipportError("the paths lie on different drives; name one project at a time") from error
    folders = [start, *start.parents]
    for is_root in (
        lambda folder: _settings_table(folder) is not None,
        lambda folder: (folder / ".git").exists(),
        lambda folder: (folder / Settings.folder / Settings.header).is_file(),
    ):
        if root := next(filter(is_root, folders), None):
            return next(filter(partial(_was_ported_alone, root), folders[: folders.index(root)]), root)
    if start == start.parent and start not in {path if path.is_dir() else path.parent for path in paths}:
        raise HipportError(f"the paths have only {start} in common; name one project at a time")
    return start


def _was_ported_alone(outer: Path, folder: Path) -> bool:
    """As a project was that has been copied into a larger one, with its generated folder."""
    generated = folder / Settings.folder
    return root_served_by(generated) == folder and generated != outer / read_settings(outer).folder


def has_settings(folder: Path) -> bool:
    try:
        return _settings_table(folder) is not None
    except HipportError:
        return True  # A run on that folder reports it.


def is_set(root: Path, key: str) -> bool:
    """The settings, which are valid, give the key a value, if only its default."""
    return key in (_settings_table(root) or (root, {}))[1]


def _settings_table(folder: Path) -> tuple[Path, Any] | None:
    own, shared = folder / "hipport.toml", folder / "pyproject.toml"
    if own.is_file():
        table = _parse(own, _read(own))
        return own, _tool_table(table) or table
    # Someone else's broken pyproject.toml is not ours to complain of.
    if shared.is_file() and b"hipport" in (content := _read(shared)):
        table = _tool_table(_parse(shared, content))
        return None if table is None else (shared, table)
    return None


def _tool_table(table: dict[str, Any]) -> Any:
    tools = table.get("tool")
    return tools.get("hipport") if isinstance(tools, dict) else None


def _read(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise HipportError(f"{file}: {error.strerror}") from error


def _parse(file: Path, content: bytes) -> dict[str, Any]:
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise HipportError(f"{file}: not UTF-8, as TOML must be") from error
    except tomllib.TOMLDecodeError as error:
        raise HipportError(f"{file}: not valid TOML: {error}") from error
    except RecursionError as error:
        raise HipportError(f"{file}: nested too deep to be read") from error


def read_settings(root: Path) -> Settings:
    file, table = _settings_table(root) or (root, {})
    if not isinstance(table, dict):
        raise HipportError(f"{file}: tool.hipport must be a table")
    try:
        return Settings(**_checked_table(table, _defaults()))
    except ValueError as error:
        raise HipportError(f"{file}: {error}") from error
    except RecursionError as error:
        raise HipportError(f"{file}: nested too deep to be read") from error


def _defaults() -> dict[str, Any]:
    return {each.name.replace("_", "-"): each.default for each in fields(Settings)}


def _checked_table(table: dict[str, Any], defaults: dict[str, Any]) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        if key not in defaults:
            from difflib import get_close_matches

            guesses = get_close_matches(key, defaults, n=1)
            hint = f"did you mean `{guesses[0]}`?" if guesses else f"the settings are {', '.join(defaults)}"
            raise ValueError(f"unknown setting `{key}`; {hint}")
        try:
            values[key.replace("-", "_")] = _checked(key, value, defaults[key])
        except ValueError as error:
            raise ValueError(f"`{key}` is {value!r}: {error}") from error
    return values


def _checked(key: str, value: Any, default: Any) -> Any:
    if key == "per-path":
        if not isinstance(value, list) or not all(
            isinstance(each, dict) and "paths" in each for each in value
        ):
            raise ValueError("it must be `[[per-path]]` tables, each with `paths`")
        return tuple(PerPath(**_checked_table(each, PerPath._field_defaults)) for each in value)
    if key == "severity":
        if not isinstance(value, dict) or not all(level in list(Severity) for level in value.values()):
            raise ValueError(f"it must be a table from rules to one of: {', '.join(Severity)}")
        return tuple((selector, Severity(level)) for selector, level in value.items())
    if key in _SHAPES:
        shape, description = _SHAPES[key]
        if not isinstance(value, str) or not re.fullmatch(shape, value):
            raise ValueError(f"it must be {description}")
        return Style(value) if key == "style" else value
    if isinstance(default, bool):
        if not isinstance(value, bool):
            raise ValueError("it must be true or false")
        return value
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise ValueError("it must be a list of strings")
    if key in _PATTERN_LISTS:
        check_patterns(value)
    return tuple(value)


def settings_schema() -> dict[str, Any]:
    draft = "http://json-schema.org/draft-07/schema#"
    return {"$schema": draft, "title": "hipport settings", **_table_schema(_defaults())}


def _table_schema(defaults: dict[str, Any]) -> dict[str, Any]:
    properties = {key: _value_schema(key, default) for key, default in defaults.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _value_schema(key: str, default: Any) -> dict[str, Any]:
    if key == "per-path":
        return {"type": "array", "items": {**_table_schema(PerPath._field_defaults), "required": ["paths"]}}
    if key == "severity":
        return {"type": "object", "additionalProperties": {"enum": list(Severity)}}
    if key in _SHAPES:
        shape, description = _SHAPES[key]
        if re.fullmatch(r"[\w|-]+", shape):
            return {"enum": shape.split("|")}
        return {"type": "string", "pattern": f"^({shape})$", "description": description}
    return (
        {"type": "boolean"} if isinstance(default, bool) else {"type": "array", "items": {"type": "string"}}
    )
