"""Finds a USE_HIP of the project's own, and keeps the port's CMake option out of its way."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hipport.buildsys import cmake_lists
from hipport.model import Build, BuildKind, Finding, Span
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.workspace.guard_macro import may_set_macros
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.state import Workspace
from hipport.project.build_files import CMAKE_LISTS
from hipport.project.discovery import Role, is_source, lies_in
from hipport.project.project import Project
from hipport.project.settings import Settings, is_set
from hipport.project.writing import read_if_present
from hipport.syntax.regex import Regex

_USUAL, _OTHER = Settings.cmake_option, "USE_HIPPORT"
_EITHER = f"({_USUAL}|{_OTHER})"
_IN_GLUE = Regex(rf"option\(\s*{_EITHER}\b")
_IN_OUR_LINE = Regex(rf"# hipport[\s#]*:[\s#]*-D{_EITHER}=ON")
_WORD = rf"(?:\b|(?<=[-/]D))({_USUAL})\b"
# A `#` starts a comment, but for the directives of a template.
_IN_BUILD_FILE = Regex(rf"(?m)^(?:[ \t]*#[ \t]*(?:cmakedefine|mesondefine))?[^#\n]*?{_WORD}")
_IN_DIRECTIVE = Regex(rf"(?m)^[ \t]*#[ \t]*(?:if|elif|define)[^/\n]*?{_WORD}")
_FALSE = re.compile(r'(?i)"?(OFF|0|NO|FALSE|N|)"?')


def with_cmake_option(project: Project, workspace: Workspace) -> Project:
    """With the name that the port's option has, or is to have."""
    if is_set(project.root, "cmake-option") or (option := _option(project, workspace)) == _USUAL:
        return project
    return replace(project, settings=replace(project.settings, cmake_option=option))


def _option(project: Project, workspace: Workspace) -> str:
    """A port keeps its option, since by then the project's own scripts and CMake files may use that."""
    folder = project.as_last_converted(workspace.left_out.old_folders).settings.folder
    glue = (read_if_present(project.root / folder / "hipport.cmake") or b"").decode("latin-1")
    in_glue = _IN_GLUE.search(glue)
    own = (path for path, role in workspace.roles.items() if role is Role.OWN and path.endswith(CMAKE_LISTS))
    for text in map(workspace.text, sorted(own, key=lambda path: (len(path), path))):
        if "hipport.cmake" in text and (found := in_glue or _IN_OUR_LINE.search(text)):
            return found[1]
    if in_glue and in_glue[1] == _OTHER:
        return _OTHER
    # A bundled project shares the cache, and so would see the port's option as its own.
    candidates = filter(_is_cmake if in_glue else _may_reach_cmake, _read_by_builds(workspace))
    return _OTHER if next(_mentions(workspace, candidates), None) else _USUAL


def _is_cmake(path: str) -> bool:
    return path.endswith((CMAKE_LISTS, ".cmake"))


def _may_reach_cmake(path: str) -> bool:
    return may_set_macros(path) or path.endswith(("CMakePresets.json", "CMakeUserPresets.json"))


def _read_by_builds(workspace: Workspace) -> list[str]:
    """Less the projects that have a port of their own."""
    ported = frozenset(workspace.left_out.roots)
    kept = (path for path, role in workspace.roles.items() if role in (Role.OWN, Role.BUNDLED))
    return sorted(path for path in kept if not (ported and lies_in(path, ported)))


def _mentions(workspace: Workspace, paths: Iterable[str]) -> Iterator[tuple[str, Span]]:
    for path in paths:
        pattern = _IN_DIRECTIVE if is_source(path) else _IN_BUILD_FILE
        if _USUAL in (text := workspace.text(path)) and (found := pattern.search(text)):
            yield path, Span(*found.span(1))


def own_switch_findings(
    files: BuildFiles, selected: Sequence[str], builds: Sequence[Build]
) -> Iterator[Finding]:
    """One is enough."""
    project, workspace = files.project, files.workspace
    option = project.settings.cmake_option
    named = [
        path for path in _read_by_builds(workspace) if is_named(project, path) and _may_reach_cmake(path)
    ]
    uses_option = any(build.kind is BuildKind.CMAKE for build in builds)
    if uses_option and (overruled := next(_overruled_defaults(files, filter(_is_cmake, named)), None)):
        yield overruled
        return
    if is_set(project.root, "cmake-option") or not project.settings.build or not builds:
        return
    # Where the port's option has that name, the build files mean that one.
    paths = selected if uses_option and option == _USUAL else [*named, *selected]
    if mention := next(_mentions(workspace, paths), None):
        how = f"-D{option}=ON" if uses_option else "the command that `convert` prints"
        yield files.finding(mention[0], "build-has-hip-switch", how, mention[1])


def _overruled_defaults(files: BuildFiles, paths: Iterable[str]) -> Iterator[Finding]:
    """Where a project that is already ported declares the option anew. The glue has set it to OFF by then."""
    option = files.project.settings.cmake_option
    for path in (each for each in paths if option in files.workspace.text(each)):
        text = files.text(path)
        for command in cmake_lists.commands(text):
            name, _, default = (*command.arguments, "", "", "")[:3]
            is_late = command.start > text.find("hipport.cmake")
            if (
                command.name.endswith("option")
                and name == option
                and is_late
                and not _FALSE.fullmatch(default)
            ):
                yield files.finding(
                    path, "build-option-overruled", option, Span(command.start, command.start)
                )
