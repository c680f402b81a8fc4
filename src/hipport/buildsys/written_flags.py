"""Finds the flags that a build file gives nvcc, and that have no translation."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress

from hipport.buildsys.cmake_lists import commands
from hipport.buildsys.glue.nvcc_flags import FlagError, translate
from hipport.buildsys.glue.tables import Tables
from hipport.syntax.regex import Regex

_FLAGS_NAME = r"\w*(?i:nvcc_?(?:flags|opts|options|args)|cmake_cuda_flags)\w*"
_IN_MAKEFILE = Regex(
    rf"(?m)^[ \t]*(?:export |override )?{_FLAGS_NAME}[ \t]*[:+?]*=(.*)"
    r"|^\t[ \t@-]*(?:(?:\S*/)?nvcc|\$[({]NVCC[)}])[ \t]([^;&|<>\n]*)"
)
_FOR_CUDA_LANGUAGE = Regex(r"\$<\$<COMPILE_LANG(?:UAGE|_AND_ID):CUDA(?:,NVIDIA)?>:([^<>]*)>")
_IN_PYTHON = Regex(rf"""(?:["']nvcc["']\s*:|\b{_FLAGS_NAME}\s*(?:\+?=|\.extend\())\s*\[([^\]]*)\]""")
_EXPANSION = Regex(r"\$[({][^(){}]*[)}]|`[^`]*`")
# CMake and PyTorch hand an unknown flag to hipcc, which is right for clang's and ROCm's own.
_IS_NVCCS = Regex(r"--(?!.*(?:hip|roc|amd|gpu-max|gcc-|target|param|offload)).+|-(?:optix-ir|ltoir|cuda)")
_UNKNOWN = "\0"


def untranslated_in_makefile(text: str, tables: Tables) -> list[str]:
    lines = re.sub(r"#.*", "", re.sub(r"\\\r?\n", " ", text))
    return _untranslated([value or recipe for value, recipe in _IN_MAKEFILE.findall(lines)], tables)


def untranslated_in_cmake(text: str, tables: Tables) -> list[str]:
    return list(filter(_IS_NVCCS.fullmatch, _untranslated(list(_cmake_values(text)), tables)))


def untranslated_in_script(text: str, tables: Tables) -> list[str]:
    lists = _IN_PYTHON.findall(re.sub(r"#.*", "", text))
    items = (item.strip() for each in lists for item in each.split(","))
    values = [
        shlex.quote(item[1:-1]) if re.fullmatch(r"""(["']).*\1""", item) else _UNKNOWN for item in items
    ]
    return list(filter(_IS_NVCCS.fullmatch, _untranslated(values, tables)))


def _cmake_values(text: str) -> Iterator[str]:
    for command in commands(text):
        words = [re.sub(r'^"|"$', "", each).replace('\\"', '"') for each in command.arguments]
        values = words[1:] if command.name in ("list", "string") and words[:1] == ["APPEND"] else words
        is_assignment = command.name == "set" or values is not words
        if is_assignment and values and re.fullmatch(_FLAGS_NAME, values[0]):
            found = values[1 : values.index("CACHE") if "CACHE" in values else None]
        else:
            found = _FOR_CUDA_LANGUAGE.findall(" ".join(words))
        yield " ".join(found).replace(";", " ").replace("SHELL:", "")


def _untranslated(values: list[str], tables: Tables) -> list[str]:
    """The values are read as one command line, since a flag and its argument may be added apart."""
    words: list[str] = []
    for value in values:
        text, count = value, 1
        while count:
            text, count = _EXPANSION.compiled.subn(_UNKNOWN, text)
        with suppress(ValueError):
            words += shlex.split(text)
    # An options file may not exist yet.
    words = [word for word in words if not word.startswith(("-optf", "--options-file"))]
    try:
        unknown = translate([*words, _UNKNOWN], tables).unknown
    except FlagError:
        return []
    return [flag for flag in dict.fromkeys(unknown) if _UNKNOWN not in flag and "$" not in flag]
