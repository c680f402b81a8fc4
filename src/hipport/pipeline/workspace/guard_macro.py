"""Finds where the NVIDIA build may define USE_ROCM as 0, so that guards must test another macro."""

import re
from collections.abc import Iterator

from hipport.model import Span
from hipport.project.build_files import CMAKE_LISTS, is_build_file, is_makefile
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.conditions import parse, truth
from hipport.syntax.preprocessor.passes import GUARD_MACRO, Build
from hipport.syntax.regex import Regex

_OTHER_BUILD_FILE = Regex(
    r".*\.(in|am|m4|bzl|bazel|bazelrc|gn|gni|pro|pri|lua|rs|go|bat|ps1|vcxproj|props|cfg|meson)|(.*/)?BUILD"
)
_NAME = f"(?P<name>{GUARD_MACRO})"
_NOT_TRUE = r"(?![\"']?(?:1|ON|TRUE|True|true|None)\b)"
_ANYWHERE = (
    Regex(rf"^[ \t]*#[ \t]*(?:cmakedefine01|mesondefine)[ \t]+{_NAME}\b"),
    Regex(rf"#[ \t]*define[ \t]+{_NAME}[ \t]+{_NOT_TRUE}[^\s/]"),
    # With `cmake`, -D sets a variable of the build and no macro.
    Regex(rf"^(?!.*(?i:\bcmake\b))(?:[^#]|#cgo)*?(?:[-/]D[ \t]*[\"']?|[\"'>;]){_NAME}={_NOT_TRUE}"),
    # setuptools' define_macros, and the functions of Meson, cargo and Autoconf.
    Regex(
        rf"(?:(?<!\w)|\.set|\.set10|\.define|AC_DEFINE\w*)"
        rf"\([\"'\[]?{_NAME}[\"'\]]?, *+\[?+{_NOT_TRUE}"
    ),
)
_IN_CMAKE = Regex(rf"^[^#]*?\b{_NAME}={_NOT_TRUE}")
_IN_MAKEFILE = Regex(rf"^[^#\t][^#=]*=(?:[^#]*\s)?{_NAME}={_NOT_TRUE}")


def may_set_macros(path: str) -> bool:
    return is_build_file(path) or bool(_OTHER_BUILD_FILE.fullmatch(path))


def false_in_source(document: Document) -> Iterator[Span]:
    for macro in document.macros:
        if macro.name == GUARD_MACRO and document.seen_by(macro.name_start) & Build.CUDA:
            value = document.code[slice(*macro.body)]
            if value.strip() and not truth(parse(value), {}):
                yield Span(macro.name_start, macro.name_start + len(GUARD_MACRO))


def false_in_build_file(path: str, text: str) -> Iterator[Span]:
    """A value that the build works out counts, since it is 0 on some machine."""
    if GUARD_MACRO not in text:
        return
    own = [_IN_CMAKE] if path.endswith((CMAKE_LISTS, ".cmake")) else [_IN_MAKEFILE] * is_makefile(path)
    for line in re.finditer(r"[^\n]+", text):
        matches = (each.search(line[0]) for each in (*_ANYWHERE, *own) if GUARD_MACRO in line[0])
        if found := next(filter(None, matches), None):
            yield Span(line.start() + found.start("name"), line.start() + found.end("name"))
