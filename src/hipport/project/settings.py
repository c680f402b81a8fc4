"""Finds the project's root and reads its settings."""

import os
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from hipport.model import HipportError, Style
from hipport.project.globs import check_patterns

_PLAIN_NAME = r"\w[\w.+-]*"
_SHAPES = {
    "style": ("|".join(Style), " or ".join(Style)),
    "folder": (rf"{_PLAIN_NAME}(/{_PLAIN_NAME})*", "a relative path of letters, digits and _.+-"),
    "header": (rf"{_PLAIN_NAME}\.(h|hh|hpp|cuh)", "the file name of a header"),
    "fp-contract": ("default|on|off", "default, on or off"),
}
_PATTERN_LISTS = ("include", "exclude", "native-warp", "cuda-only")


@dataclass(frozen=True)
class Settings:
    style: Style | None = None
    folder: str = "hip_compat"
    header: str = "cuda_to_hip.h"
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    native_warp: tuple[str, ...] = ()
    cuda_only: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    enable: tuple[str, ...] = ()
    semantic_flags: tuple[str, ...] = ()
    strict_aliasing: bool = False
    fp_contract: str = "default"
    fast_math: bool = False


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
            return root
    return start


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


def read_settings(root: Path) -> Settings:
    file, table = _settings_table(root) or (root, {})
    if not isinstance(table, dict):
        raise HipportError(f"{file}: tool.hipport must be a table")
    defaults = {each.name.replace("_", "-"): each.default for each in fields(Settings)}
    values = {}
    for key, value in table.items():
        if key not in defaults:
            guesses = get_close_matches(key, defaults, n=1)
            hint = f"did you mean `{guesses[0]}`?" if guesses else f"the settings are {', '.join(defaults)}"
            raise HipportError(f"{file}: unknown setting `{key}`; {hint}")
        try:
            values[key.replace("-", "_")] = _checked(key, value, defaults[key])
        except ValueError as error:
            raise HipportError(f"{file}: `{key}` is {value!r}: {error}") from error
    return Settings(**values)


def _checked(key: str, value: Any, default: Any) -> Any:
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
