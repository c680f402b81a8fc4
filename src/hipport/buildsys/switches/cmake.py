"""Reads a CMake project as a configure with the glue would on Linux, with some options set."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise

from hipport.buildsys.cmake_lists import Command, commands
from hipport.buildsys.switches.cmake_variables import Variables
from hipport.buildsys.switches.logic import all_of
from hipport.buildsys.switches.switch_search import NAMES_GPU, UNKNOWN, Switch, Switches, Tree, Trial, joined
from hipport.syntax.regex import Regex

_GPU_SOURCE = Regex(r"(?<![^;\s])[^;\s]*\.cu\b(?!\.in)")
_COMPILE_NOTHING = ("message", "install", "set_source_files_properties", "string", "source_group")
_FILL_VARIABLES = ("set", "list", "file")
_BLOCKS = ("if", "foreach", "while", "function", "macro")
_OLDEST_FOR_CMAKE_4 = (3, 5)
_DEEPEST = 30
_MOST_STEPS = 100_000


class CMakeBuild:
    def __init__(self, tree: Tree, path: str) -> None:
        self.tree, self.path = tree, path
        self.commands = cache(lambda file: list(commands(tree.text(file))))
        self.files_read: set[str] = set()
        self.is_too_old = False
        """CMake 4 refuses the version that a file asks for."""

    def read(self, switches: Switches) -> Trial:
        """A source counts once a command uses it."""
        run = _Configure(self, switches)
        return self._trial(run, run.used_sources)

    def read_loosely(self, switches: Switches) -> Trial:
        """A source counts once it is in a variable, since not every way on to a target is followed."""
        run = _Configure(self, switches)
        return self._trial(run, run.used_sources | run.listed_sources)

    def _trial(self, run: "_Configure", sources: set[str]) -> Trial:
        # A project that finds its sources by a wider pattern has only the language to go by.
        code = sources if sources or self._names_sources else {"the language"}
        return Trial(frozenset(code if run.has_cuda else ()), run.offered, run.steps)

    @cached_property
    def _files(self) -> list[str]:
        return [
            path for path in self.tree.paths if path.endswith("CMakeLists.txt") or path in self.files_read
        ]

    @cached_property
    def _names_sources(self) -> bool:
        return any(_GPU_SOURCE.search(text) for text in map(self.tree.text, self._files) if ".cu" in text)

    @property
    def can_enable_cuda(self) -> bool:
        files = self.files_read.union(self._files)
        every = (
            each for path in files if "CUDA" in self.tree.text(path).upper() for each in self.commands(path)
        )
        return any(self.enables_cuda(each.name, each.arguments) for each in every)

    def enables_cuda(self, name: str, arguments: Sequence[str]) -> bool:
        words = {word for each in arguments for word in each.strip('"').split(";")}
        if name == "find_package":
            return "CUDA" in words or ("CUDAToolkit" in words and not self.tree.gpu_sources)
        if name in ("add_custom_command", "add_custom_target"):
            return any(re.search(r"(?i)nvcc|cuda_compiler", word) for word in words)
        return name in ("project", "enable_language") and "CUDA" in words


class _Configure:
    """Folders are written as if the project's root were the file system's."""

    def __init__(self, build: CMakeBuild, given: Switches) -> None:
        self.used_sources: set[str] = set()
        self.listed_sources: set[str] = set()
        self.has_cuda = False
        self.steps = self._depth = 0
        self._build, self._variables = build, Variables(given)
        self._functions: dict[str, tuple[Sequence[str], Sequence[Command]]] = {}
        self._folder = joined("/", posixpath.dirname(build.path))
        self._variables.values["CMAKE_SOURCE_DIR"] = self._folder
        self._add_directory(".", is_certain=True)

    @property
    def offered(self) -> tuple[Switch, ...]:
        return tuple(self._variables.offered)

    def _add_directory(self, name: str, is_certain: bool) -> None:
        above = self._folder
        self._folder = self._variables.values["CMAKE_CURRENT_SOURCE_DIR"] = joined(above, name)
        self._include("CMakeLists.txt", is_certain)
        self._folder = self._variables.values["CMAKE_CURRENT_SOURCE_DIR"] = above

    def _include(self, name: str, is_certain: bool) -> None:
        if (path := joined(self._folder, name).lstrip("/")) in self._build.tree.paths:
            self._build.files_read.add(path)
            values = self._variables.values
            outer = values.get("CMAKE_CURRENT_LIST_DIR", "")
            values["CMAKE_CURRENT_LIST_DIR"] = joined("/", posixpath.dirname(path))
            self._run(self._build.commands(path), is_certain)
            values["CMAKE_CURRENT_LIST_DIR"] = outer

    def _run(self, block: Sequence[Command], is_certain: bool) -> bool:
        """Returns whether the block is left by return()."""
        if self._depth > _DEEPEST or self.steps > _MOST_STEPS:
            return False
        self._depth += 1
        returns = False
        for command, body in _statements(block):
            self.steps += 1
            if command.name == "if":
                returns = self._choose(command, body, is_certain)
            elif command.name in ("function", "macro") and command.arguments:
                self._functions[command.arguments[0].lower()] = command.arguments[1:], body
            elif command.name in _BLOCKS:
                self._loop(command, body)
            elif not (returns := command.name == "return"):
                self._command(command, is_certain)
            if returns:
                break
        self._depth -= 1
        return returns

    def _choose(self, first: Command, body: Sequence[Command], is_certain: bool) -> bool:
        is_decided = True
        for head, branch in _branches(first, body):
            holds = True if head.name == "else" else self._variables.condition(head.arguments)
            is_decided &= holds is not None
            returns = holds is not False and self._run(branch, is_certain and is_decided)
            if holds:
                return returns and is_decided
        return False

    def _loop(self, head: Command, body: Sequence[Command]) -> None:
        variable, *items = ";".join(map(self._variables.expand, head.arguments)).split(";")
        if items[:2] == ["IN", "LISTS"]:
            items = ";".join(self._variables.get(name) or "" for name in items[2:]).split(";")
        if not any(each.name in ("add_subdirectory", "include") for each in body):
            items = [";".join([UNKNOWN, *items])]  # One pass will do for all.
        for item in items:
            self._variables.values[variable] = item
            self._run(body, is_certain=False)

    def _command(self, command: Command, is_certain: bool) -> None:
        name, arguments = command.name, list(map(self._variables.expand, command.arguments))
        self._note_gpu_code(command, arguments)
        match name, arguments:
            case ("cmake_minimum_required" | "cmake_policy", ["VERSION", version, *_]):
                numbers = tuple(map(int, re.findall(r"\d{1,4}", version.rpartition("...")[2])))
                self._build.is_too_old |= () < numbers < _OLDEST_FOR_CMAKE_4
            case "project", [project, *_]:
                folders = dict.fromkeys(("PROJECT_SOURCE_DIR", f"{project}_SOURCE_DIR"), self._folder)
                self._variables.values |= {"PROJECT_NAME": project, **folders}
            case "add_subdirectory", [folder, *_]:
                self._add_directory(folder, is_certain)
            case "include", [file, *_]:
                self._include(file if "." in file else self._module(file), is_certain)
            case _, [variable, _, *rest] if name.endswith("option"):
                self._option(name, variable, rest)
            case _ if name in self._functions:
                parameters, body = self._functions[name]
                self._variables.values |= dict(zip(parameters, arguments, strict=False))
                self._variables.values["ARGN"] = ";".join(arguments[len(parameters) :])
                self._run(body, is_certain)
            case _:
                self._assignment(command, arguments, is_certain)

    def _note_gpu_code(self, command: Command, arguments: Sequence[str]) -> None:
        name = command.name
        self.has_cuda |= self._build.enables_cuda(name, [*arguments, *command.arguments])
        if name not in _COMPILE_NOTHING:
            sources = self.listed_sources if name in _FILL_VARIABLES else self.used_sources
            sources.update(f"{self._folder} {each}" for each in _GPU_SOURCE.findall(" ".join(arguments)))
        if ("LANGUAGE", "CUDA") in pairwise(arguments) or name.startswith("cuda_add_"):
            self.used_sources.add(f"{self._folder} {command.start}")

    def _assignment(self, command: Command, arguments: list[str], is_certain: bool) -> None:
        variables, written_as = self._variables, "".join(command.arguments[1:2])
        match command.name, arguments:
            case "set", [name, *values] if "CACHE" in values and "FORCE" not in values:
                variables.declare(name, ";".join(values[: values.index("CACHE")]))
            case "set", [name, *values]:
                values = values[: values.index("CACHE")] if "CACHE" in values else values
                variables.set(
                    name, ";".join(v for v in values if v != "PARENT_SCOPE"), is_certain, written_as
                )
            case "list", ["APPEND" | "PREPEND", name, *values]:
                variables.values[name] = ";".join(filter(None, [variables.get(name), *values]))
            case "file", ["GLOB" | "GLOB_RECURSE", name, *patterns]:
                variables.values[name] = ";".join([*patterns, UNKNOWN])
            case "string", [("TOUPPER" | "TOLOWER") as case, text, name]:
                variables.set(
                    name, text.upper() if case == "TOUPPER" else text.lower(), is_certain, written_as
                )
            case "set_property", ["CACHE", name, "PROPERTY", "STRINGS", *values]:
                choices = filter(NAMES_GPU.search, ";".join(values).split(";"))
                variables.offered[:0] = [Switch(name, value) for value in choices]

    def _module(self, name: str) -> str:
        folders = (self._variables.get("CMAKE_MODULE_PATH") or "").split(";")
        paths = (joined(self._folder, f"{folder or '.'}/{name}.cmake") for folder in folders)
        return next((path for path in paths if path.lstrip("/") in self._build.tree.paths), "")

    def _option(self, command: str, name: str, rest: Sequence[str]) -> None:
        """Projects wrap option() in commands of their own, whose names end in that word."""
        self._variables.declare(name, rest[0] if rest else "OFF")
        if command.endswith("dependent_option") and len(rest) == 3:
            conditions = (re.findall(r"[()]|[^\s()]+", each) for each in rest[1].split(";"))
            if all_of(list(map(self._variables.condition, conditions))) is False:
                self._variables.values[name] = rest[2]


def _statements(block: Sequence[Command]) -> Iterator[tuple[Command, Sequence[Command]]]:
    """Each command at the block's own level, with what it encloses."""
    index = 0
    while index < len(block):
        command, end = block[index], index + 1
        while command.name in _BLOCKS and end < len(block) and block[end].nesting > command.nesting:
            end += 1
        yield command, block[index + 1 : end]
        index = end


def _branches(first: Command, body: Sequence[Command]) -> list[tuple[Command, list[Command]]]:
    branches: list[tuple[Command, list[Command]]] = [(first, [])]
    for command in body:
        if command.name in ("elseif", "else") and command.nesting == first.nesting + 1:
            branches.append((command, []))
        else:
            branches[-1][1].append(command)
    return branches
