"""Reports what is known to keep the printed command from building the GPU code."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from hipport.buildsys import written_flags
from hipport.buildsys.files import TABLES
from hipport.buildsys.glue.tables import read_tables
from hipport.buildsys.switches.switch_search import is_for_other_platform
from hipport.model import Build, BuildKind, Finding, Span
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.workspace.load import is_named
from hipport.project.build_files import CMAKE_LISTS, is_makefile
from hipport.project.discovery import is_within

_VERSIONS = ("CMAKE_CUDA_COMPILER_VERSION", "CUDAToolkit_VERSION")
_LONGEST_MESSAGE = 200


def obstacle_findings(files: BuildFiles, builds: Sequence[Build], cuda_version: str) -> Iterator[Finding]:
    found = list(_untranslated_flags(files, builds))
    names_cmake = any(_is_cmake_file(path) and is_named(files.project, path) for path in files.all)
    for build in builds if names_cmake else ():
        if build.kind is BuildKind.CMAKE and build.has_command:
            found += _in_cmake(files, build, cuda_version)
    return (each for each in found if is_named(files.project, each.path))


def _is_cmake_file(path: str) -> bool:
    return path.endswith((CMAKE_LISTS, ".cmake"))


def _untranslated_flags(files: BuildFiles, builds: Sequence[Build]) -> Iterator[Finding]:
    tables = cache(lambda: read_tables(TABLES))
    folders = {(build.kind, posixpath.dirname(build.path) or ".") for build in builds}
    scripts = {build.path for build in builds if build.kind is BuildKind.PYTORCH}
    for path in (each for each in files.own if is_named(files.project, each)):
        if path in scripts:
            kind, read = BuildKind.PYTORCH, written_flags.untranslated_in_script
        elif _is_cmake_file(path):
            kind, read = BuildKind.CMAKE, written_flags.untranslated_in_cmake
        elif is_makefile(path) and not is_for_other_platform(posixpath.basename(path)):
            kind, read = BuildKind.MAKE, written_flags.untranslated_in_makefile
        else:
            continue
        is_used = any(kind is other and is_within(path, folder) for other, folder in folders)
        if is_used and re.search(r"(?i)nvcc|cuda_flags|:CUDA", text := files.text(path)):
            for flag in read(text, tables()):
                place = re.search(rf"(?m)^[^#\n]*?({re.escape(flag)})", text)
                yield files.finding(path, "build-flag-untranslated", flag, place and Span(*place.span(1)))


def _in_cmake(files: BuildFiles, build: Build, cuda_version: str) -> Iterator[Finding]:
    folder = posixpath.dirname(build.path) or "."
    texts = {path: files.text(path) for path in files.all if _is_cmake_file(path) and is_within(path, folder)}
    may_stop = any(re.search(r"\(\s*(FATAL|SEND)_ERROR", text) for text in texts.values())
    may_exclude = any("EXCLUDE_FROM_ALL" in text for text in texts.values())
    if not may_stop and not may_exclude:
        return
    from hipport.buildsys.cmake_obstacles import CMakeFiles  # Many projects have no need of it.

    cmake = CMakeFiles(texts, build.path, _facts(files, build, cuda_version))
    for path, command in list(cmake.fatal_errors())[:1] if may_stop else ():
        found = files.finding(path, "build-stops", span=Span(command.start, command.start + len("message")))
        said = " ".join("".join(each.strip('"') for each in command.arguments[1:]).split())
        yield replace(found, message=found.message.replace("$ERROR", said[:_LONGEST_MESSAGE]))
    for target in cmake.excluded_gpu_targets()[:1] if may_exclude and folder in files.gpu_folders else ():
        place = Span(target.command.start, target.command.start + len(target.command.name))
        yield files.finding(target.path, "build-target-excluded", target.words[0], place)


def _facts(files: BuildFiles, build: Build, cuda_version: str) -> dict[str, str]:
    """As the glue and the printed command set them, on Linux."""
    major, minor, _ = cuda_version.split(".")
    parts = {"VERSION_MAJOR": major, "VERSION_MINOR": minor}
    given = (each.removeprefix("-D").partition("=") for each in build.arguments)
    return {
        **dict.fromkeys(_VERSIONS, cuda_version),
        **{
            f"{package}_{name}": value for package in ("CUDA", "CUDAToolkit") for name, value in parts.items()
        },
        "CUDA_VERSION": f"{major}.{minor}",
        "CMAKE_CUDA_COMPILER_ID": "NVIDIA",
        "CMAKE_SYSTEM_NAME": "Linux",
        **dict.fromkeys(("UNIX", "CUDA_FOUND", "CUDAToolkit_FOUND", "CMAKE_CUDA_COMPILER"), "ON"),
        "CMAKE_CUDA_ARCHITECTURES": "80",
        files.project.settings.cmake_option: "ON",
        **dict.fromkeys(("WIN32", "MSVC", "APPLE", "ANDROID"), ""),
        **{name: value for name, _, value in given},
    }
