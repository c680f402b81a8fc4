"""Chooses the glue for a project, from the build files of its whole root and from the folder that it has."""

import posixpath
import re
from collections.abc import Collection

from hipport.buildsys import glue_parts
from hipport.buildsys.cmake_usage import Usage, read_usage
from hipport.buildsys.files import libraries_without_gpu_code, tables
from hipport.buildsys.glue_parts import Parts
from hipport.pipeline.builds import discover
from hipport.pipeline.builds.discover import NAMED_FOR_BUILDING, BuildFiles
from hipport.project.build_files import CMAKE_LISTS, PYPROJECT, SDIST_LIST, is_makefile, is_template
from hipport.project.discovery import Role, is_within
from hipport.syntax.regex import Regex

_CMAKE_FILES = (CMAKE_LISTS, ".cmake", ".cmake.in")
# With the files that presets include. A developer's own would make the glue differ between machines.
_PRESETS = Regex(r"(?i)(?<!user)presets[^.]*\.json$")


def cmake_usage(files: BuildFiles) -> Usage:
    workspace = files.workspace
    # An excluded file of the project's own is still part of its build.
    own = [path for path, role in workspace.roles.items() if role in (Role.OWN, Role.CUDA_ONLY)]
    texts = {path: workspace.text(path) for path in own if path.endswith(_CMAKE_FILES)}
    tops = files.outermost(CMAKE_LISTS)
    presets = [path for path in own if _PRESETS.search(path)]
    scripts = [path for path in files.all if path.endswith(".sh") or is_makefile(path)]
    elsewhere = "\n".join(map(workspace.text, [*presets, *scripts]))
    return workspace.recall.call(read_usage, texts, tops, elsewhere, libraries_without_gpu_code())


def choose_parts(
    files: BuildFiles, usage: Usage | None, has_pytorch: bool, needs_python: bool, present: Collection[str]
) -> Parts:
    """`usage` is None without a CMake build. `present` are the files that the generated folder has."""
    settings = files.project.settings
    is_whole = settings.glue == "whole"
    # Someone's scripts may call what a folder has, so only the setting takes that away.
    kept = present if settings.glue == "auto" else ()
    pytorch = has_pytorch or "hipport_torch.py" in kept
    python = is_whole or needs_python or pytorch or "glue/with_rocm.py" in kept
    if usage is None:
        return Parts(True, pytorch)
    python = python or glue_parts.runs_nvcc(usage) or _has_other_build(files)
    is_general = is_whole or "glue/language.cmake" in kept or settings.cuda_only
    if not is_general and glue_parts.can_tailor(usage, tables()):
        return Parts(python, pytorch, tailored=True)
    wanted = {name for name in glue_parts.OPTIONAL if is_whole or f"glue/{name}.cmake" in kept}
    # Earlier releases had these in files that were always there.
    if "glue/language.cmake" in kept and "glue/suffix.cmake" not in kept:
        wanted |= {"probes", "watch"} if "glue/probe.h" in kept else {"watch"}
    return Parts(python, pytorch, cmake=glue_parts.general_cmake(wanted.union(glue_parts.used_parts(usage))))


def has_cmake(files: BuildFiles, present: Collection[str]) -> bool:
    is_kept = files.project.settings.glue == "auto" and "hipport.cmake" in present
    return is_kept or discover.has_cmake_build(files)


def _has_other_build(files: BuildFiles) -> bool:
    """One that may run nvcc, or that gets a command with `with-rocm`."""
    tops = [posixpath.dirname(path) or "." for path in files.outermost(CMAKE_LISTS)]
    if not all(
        any(is_within(folder, top) or is_within(top, folder) for top in tops) for folder in files.gpu_folders
    ):
        return True
    for path in files.all:
        name = posixpath.basename(path)
        if path.endswith(_CMAKE_FILES) or is_template(name) or name == SDIST_LIST:
            continue
        if name == PYPROJECT:
            sign = "build-backend"
        elif name.endswith(".py"):
            sign = r"setup\(|nvcc" if name.startswith("setup") or NAMED_FOR_BUILDING.search(name) else ""
        else:
            sign = r"nvcc.*(\.cu\b|\\$)" if name.endswith(".sh") else r"nvcc|cuda|\.cu\b"
        if sign and re.search(rf"(?im)^(?!\s*#).*({sign})", files.workspace.text(path)):
            return True
    return False
