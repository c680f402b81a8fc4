"""Reads what a project's CMake files use, and so which glue they need. Every branch counts."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from hipport.buildsys.cmake_lists import Command, commands
from hipport.syntax.regex import Regex

_FETCHES = Regex(
    r"fetchcontent_(declare|populate)|cpm(add|find|declare)package|externalproject_add|download_project"
)
_BASE = Regex(r"^(\$\{(?!\w*BINARY_DIR)\w+\}/)?(\.\.?/)*")
_CMAKE_MODULE = Regex(
    r"Check\w+|CMake\w+|CPack\w*|CTest\w*|Find\w+|Test\w+|Use(Java|SWIG)|GNUInstallDirs|FetchContent|GoogleTest"
    r"|ExternalProject|ExternalData|GenerateExportHeader|FeatureSummary|InstallRequiredSystemLibraries"
    r"|ProcessorCount|SelectLibraryConfigurations|WriteBasicConfigVersionFile|WriteCompilerDetectionHeader"
)
# Their words are for people, or for other programs than the compiler.
_PROSE = frozenset({"message", "option", "cmake_dependent_option", "add_feature_info"})
_RUNS = frozenset({"execute_process", "exec_program", "add_custom_command", "add_custom_target", "add_test"})
_FLAG = Regex(r"""(?<![\w}./>+-])(?:--?[A-Za-z][\w+.-]*(?:=[\w+.=]*)?|/[A-Za-z][\w:+]*(?![\w./-]))""")

# Under a name that says so, as a preset's value, or as that of a -D option.
_GIVEN_FLAGS = Regex(r"""(?:(?:CUDA|CXX|NVCC)_?FLAGS|":\s*"(?=\s*-)|-D[\w:]+=["']?(?=-))(.*)""")


@dataclass(frozen=True)
class Usage:
    commands: tuple[Command, ...]
    """Of all the project's CMake files. The arguments have no quotes."""
    elsewhere: str
    """Presets, and scripts that run CMake, which may hand it flags."""
    has_package_file: bool
    """One that the project installs asks for CUDA."""
    unseen: str
    """The first command that reads CMake code which hipport cannot see, if there is one."""
    has_other_projects: bool
    """It reads CMake code of libraries that are known to have no GPU code."""
    starts_with_project: bool
    """Each top file calls project() before it looks for a package."""

    @cached_property
    def text(self) -> str:
        """A command a line, with no comments. Then CMake's variables that are set from elsewhere."""
        return "\n".join([_lines(self.commands), *re.findall(r"CMAKE_(?:CUDA|INTER)\w+", self.elsewhere)])

    @cached_property
    def code(self) -> str:
        """The same without messages and the descriptions of options."""
        return _lines(each for each in self.commands if each.name not in _PROSE)

    @cached_property
    def flags(self) -> frozenset[str]:
        words = _lines(each for each in self.commands if each.name not in _PROSE | _RUNS)
        outside = _GIVEN_FLAGS.findall(self.elsewhere)
        return frozenset(_FLAG.findall("\n".join([words.replace(">-", "> -"), *outside])))


def _lines(listed: Iterable[Command]) -> str:
    return "\n".join(f"{each.name}({' '.join(each.arguments)})" for each in listed)


def read_usage(
    texts: Mapping[str, str], tops: Collection[str], elsewhere: str, without_gpu_code: Collection[str]
) -> Usage:
    """`texts` are the project's own CMake files and their templates. `without_gpu_code` names libraries."""
    by_path = {path: [_unquoted(each) for each in commands(text)] for path, text in sorted(texts.items())}
    endings = {"/".join(path.split("/")[start:]) for path in texts for start in range(path.count("/") + 1)}
    unseen, has_others = [], False
    for path, listed in by_path.items():
        for command in () if path.endswith(".in") else listed:
            if (name := _other_code(command, path, texts, endings)) is None or "hipport.cmake" in name:
                continue
            words = set(re.findall(r"[a-z][a-z0-9]*", name.lower()))
            if words.isdisjoint(without_gpu_code) or words & {"cuda", "gpu"}:
                unseen.append(f"{command.name}({command.arguments[0]})")
            else:
                has_others = True
    packages = (
        _lines(listed)
        for path, listed in by_path.items()
        if path.endswith(".in") or re.search(r"(?i)(config|dependencies|deps)\.cmake$", path)
    )
    written = (_lines([each]) for listed in by_path.values() for each in listed if each.name == "file")
    every = tuple(each for listed in by_path.values() for each in listed)
    # One with another suffix has not been read.
    templates = (e.arguments[0] for e in every if e.name == "configure_package_config_file" and e.arguments)
    return Usage(
        commands=every,
        elsewhere=elsewhere,
        has_package_file=any(not each.endswith(".cmake.in") for each in templates)
        or any(re.search("CUDA|CCCL|CUB|Thrust|libcudacxx", each) for each in (*packages, *written)),
        unseen=next(iter(unseen), ""),
        has_other_projects=has_others,
        starts_with_project=all(_starts_with_project(by_path.get(top, ())) for top in tops),
    )


def _unquoted(command: Command) -> Command:
    words = (re.sub(r"\s+", " ", each[1:-1] if each[:1] == '"' else each) for each in command.arguments)
    return command._replace(arguments=tuple(words))


def _other_code(command: Command, file: str, files: Collection[str], endings: Collection[str]) -> str | None:
    """What names the code that `command` reads, if that is none of the project's files or CMake's."""
    if not command.arguments:
        return None
    first = command.arguments[0]
    if _FETCHES.fullmatch(command.name):
        named = command.arguments[1] if first == "NAME" and command.arguments[1:] else first
        return posixpath.basename(named)
    # What a variable at its start stands for is not known, so a path counts by its end.
    path = posixpath.normpath(_BASE.sub("", first))
    if command.name in ("add_subdirectory", "subdirs"):
        if "$" not in first and file.endswith("CMakeLists.txt"):
            inner = posixpath.join(posixpath.dirname(file), first, "CMakeLists.txt")
            return None if posixpath.normpath(inner) in files else first
        return None if f"{path}/CMakeLists.txt" in endings else first
    if command.name == "include":
        # A package file includes the targets that CMake exported beside it.
        is_seen = path in endings or f"{path}.cmake" in endings or re.search(r"(?i)targets\.cmake$", path)
        return None if is_seen or _CMAKE_MODULE.fullmatch(path) else first
    return first if command.name == "cmake_language" and first in ("EVAL", "CALL") else None


def _starts_with_project(listed: Iterable[Command]) -> bool:
    asking = ("project", "find_package", "enable_language", "add_subdirectory")
    return next((each.name for each in listed if each.name in asking), "") == "project"
