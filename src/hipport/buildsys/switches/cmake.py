"""Reads a CMake project as a configure with the glue would on Linux, with some options set."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from hipport.buildsys.cmake import Command, commands
from hipport.buildsys.switches.logic import Truth, all_of, any_of, negated
from hipport.buildsys.switches.search import (
    MAIN_SWITCH,
    NAMES_GPU,
    UNKNOWN,
    Switch,
    Switches,
    Tree,
    Trial,
    is_for_other_platform,
    joined,
)
from hipport.syntax.regex import Regex

_FALSE = Regex(r"(?i)|0|off|no|false|n|ignore|(.*-)?notfound")
_TRUE = Regex(r"(?i)on|yes|true|y|\d+")
_SET_BY_GLUE = Regex(r"(?i)cuda(toolkit)?_found|cmake_cuda_compiler(_loaded)?|unix|linux")
_REFERENCE = Regex(r"\$(ENV)?\{([^${}]*)\}")
_GPU_SOURCE = Regex(r"[^;\s]*\.cu\b(?!\.in)")
_ONLY_MENTIONS = ("message", "install", "set_source_files_properties", "string", "source_group")
_BLOCKS = ("if", "foreach", "while", "function", "macro")
_OLDEST_FOR_CMAKE_4 = (3, 5)
_DEEPEST = 30
_MOST_STEPS = 100_000


class CMakeBuild:
    def __init__(self, tree: Tree, path: str, defined: Switches | None = None) -> None:
        """`defined` is what a build around it gives CMake."""
        self.tree, self.path, self.defined = tree, path, defined or {}
        self.commands = cache(lambda file: list(commands(tree.text(file))))
        self.mentions_gpu_code = False
        self.is_too_old = False
        """CMake 4 refuses the version that a file asks for."""

    def read(self, switches: Switches) -> Trial:
        run = _Configure(self, {**self.defined, **switches})
        run.add_directory(posixpath.dirname(self.path) or ".")
        sources = run.sources if run.sources or self._names_sources(run.files) else {"any"}
        code = sources if run.has_cuda else set()
        self.mentions_gpu_code |= run.has_cuda or any(map(self._can_enable_cuda, run.files))
        return Trial(frozenset(code), tuple(run.offered), run.steps)

    def _names_sources(self, files: set[str]) -> bool:
        """A project that finds them by a wider pattern has only the language to go by."""
        lists = (path for path in self.tree.paths if path.endswith("CMakeLists.txt"))
        return any(_GPU_SOURCE.search(self.tree.text(path)) for path in (*files, *lists))

    def _can_enable_cuda(self, file: str) -> bool:
        return any(self.enables_cuda(each.name, each.arguments) for each in self.commands(file))

    def enables_cuda(self, name: str, arguments: Sequence[str]) -> bool:
        words = {word for each in arguments for word in each.strip('"').split(";")}
        if name == "find_package":
            return "CUDA" in words or ("CUDAToolkit" in words and not self.tree.gpu_sources)
        if name in ("add_custom_command", "add_custom_target"):
            return any(re.search(r"(?i)nvcc|cuda_compiler", word) for word in words)
        return name in ("project", "enable_language") and "CUDA" in words


class _Configure:
    def __init__(self, build: CMakeBuild, cached: Switches) -> None:
        self._build, self._cache = build, dict(cached)
        self.sources: set[str] = set()
        self.has_cuda = False
        self.offered: list[Switch] = []
        self.files: set[str] = set()
        self.steps = 0
        self._variables: dict[str, str] = {}
        self._origins: dict[str, str] = {}
        """The variable from which another was copied."""
        self._functions: dict[str, tuple[Sequence[str], Sequence[Command]]] = {}
        self._folder, self._depth = ".", 0

    def add_directory(self, folder: str, is_certain: bool = True) -> None:
        above, self._folder = self._folder, folder
        self._include(joined(folder, "CMakeLists.txt"), is_certain)
        self._folder = above

    def _include(self, path: str, is_certain: bool) -> None:
        if path in self._build.tree.paths:
            self.files.add(path)
            outer = self._variables.get("CMAKE_CURRENT_LIST_DIR", "")
            self._variables["CMAKE_CURRENT_LIST_DIR"] = joined("/", posixpath.dirname(path))
            self._run(self._build.commands(path), is_certain)
            self._variables["CMAKE_CURRENT_LIST_DIR"] = outer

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
            holds = True if head.name == "else" else self._condition(head.arguments)
            is_decided &= holds is not None
            returns = holds is not False and self._run(branch, is_certain and is_decided)
            if holds:
                return returns and is_decided
        return False

    def _loop(self, head: Command, body: Sequence[Command]) -> None:
        variable, *items = ";".join(map(self._expand, head.arguments)).split(";")
        if items[:2] == ["IN", "LISTS"]:
            items = ";".join(self._value(name) or "" for name in items[2:]).split(";")
        self.sources.update(filter(_GPU_SOURCE.fullmatch, items))
        enters_folders = any(each.name in ("add_subdirectory", "include") for each in body)
        for item in items if enters_folders else [UNKNOWN]:
            self._variables[variable] = item
            self._run(body, is_certain=False)

    def _value(self, name: str) -> str | None:
        top = joined("/", posixpath.dirname(self._build.path))
        folders = {"CMAKE_CURRENT_SOURCE_DIR": joined("/", self._folder), "CMAKE_SOURCE_DIR": top}
        known = folders | {"PROJECT_SOURCE_DIR": top, "CMAKE_SYSTEM_NAME": "Linux"}
        if _SET_BY_GLUE.fullmatch(name):
            return "ON"
        return self._variables.get(name, self._cache.get(name, known.get(name)))

    def _expand(self, argument: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            value = None if found[1] else self._value(found[2])
            return UNKNOWN if value is None else value.replace("$", "")

        text, count = argument.strip('"'), int("{" in argument)
        while count:
            text, count = _REFERENCE.compiled.subn(replacement, text)
        return text if len(text) < _MOST_STEPS else UNKNOWN

    def _path(self, text: str) -> str:
        """Known folders are written as if the root were the file system's."""
        return joined(joined("/", self._folder), text).lstrip("/") or "."

    def _command(self, command: Command, is_certain: bool) -> None:
        name, arguments = command.name, [self._expand(each) for each in command.arguments]
        self.has_cuda |= self._build.enables_cuda(name, [*arguments, *command.arguments])
        if name not in _ONLY_MENTIONS:
            self.sources.update(f"{self._folder} {each}" for each in _GPU_SOURCE.findall(" ".join(arguments)))
        if ("LANGUAGE", "CUDA") in pairwise(arguments) or name.startswith("cuda_add_"):
            self.sources.add(f"{self._folder} {command.start}")
        match name, arguments:
            case ("cmake_minimum_required" | "cmake_policy", ["VERSION", version, *_]):
                numbers = tuple(map(int, re.findall(r"\d{1,4}", version.rpartition("...")[2])))
                self._build.is_too_old |= () < numbers < _OLDEST_FOR_CMAKE_4
            case "project", [project, *_]:
                self._variables["PROJECT_NAME"] = project
            case "add_subdirectory", [folder, *_]:
                self.add_directory(self._path(folder), is_certain)
            case "include", [file, *_] if not file.endswith("hipport.cmake"):
                self._include(self._path(file) if "." in file else self._module(file), is_certain)
            case "set", [variable, *values] if "CACHE" in values:
                self._declare(
                    variable, ";".join(values[: values.index("CACHE")]), "FORCE" in values, is_certain
                )
            case "set", [variable, *values]:
                self._set(variable, ";".join(v for v in values if v != "PARENT_SCOPE"), is_certain)
                self._note_origin(variable, command.arguments[1:2])
            case "list", ["APPEND", variable, *values]:
                self._variables[variable] = ";".join(filter(None, [self._value(variable), *values]))
            case "string", [("TOUPPER" | "TOLOWER") as case, text, variable]:
                self._set(variable, text.upper() if case == "TOUPPER" else text.lower(), is_certain)
                self._note_origin(variable, command.arguments[1:2])
            case "set_property", ["CACHE", variable, "PROPERTY", "STRINGS", *values]:
                choices = filter(NAMES_GPU.search, ";".join(values).split(";"))
                self.offered[:0] = [Switch(variable, value) for value in choices]
            case _, [variable, _, *rest] if name.endswith("option"):
                self._option(name, variable, rest)
            case _ if name in self._functions:
                parameters, body = self._functions[name]
                self._variables |= dict(zip(parameters, arguments, strict=False))
                self._variables["ARGN"] = ";".join(arguments[len(parameters) :])
                self._run(body, is_certain)

    def _module(self, name: str) -> str:
        folders = (self._value("CMAKE_MODULE_PATH") or "").split(";")
        paths = (self._path(f"{folder or '.'}/{name}.cmake") for folder in folders)
        return next((path for path in paths if path in self._build.tree.paths), "")

    def _option(self, command: str, variable: str, rest: Sequence[str]) -> None:
        """Projects wrap option() in commands of their own, whose names end in that word."""
        self._declare(variable, rest[0] if rest else "OFF", is_forced=False, is_certain=True)
        if command.endswith("dependent_option") and len(rest) == 3:
            conditions = (re.findall(r"[()]|[^\s()]+", each) for each in rest[1].split(";"))
            if all_of([self._condition(each) for each in conditions]) is False:
                self._variables[variable] = rest[2]

    def _declare(self, variable: str, value: str, is_forced: bool, is_certain: bool) -> None:
        if is_forced:
            self._set(variable, value, is_certain)
        elif MAIN_SWITCH.fullmatch(variable):
            self._cache.setdefault(variable, "OFF" if UNKNOWN in value else value)
            self.offered.append(Switch(variable, "ON" if _FALSE.fullmatch(self._cache[variable]) else "OFF"))
        else:
            self._cache.setdefault(variable, value)

    def _set(self, variable: str, value: str, is_certain: bool) -> None:
        old = self._value(variable)
        # A branch that may not be taken is mostly there to give up when a dependency is missing.
        if is_certain or not (MAIN_SWITCH.fullmatch(variable) and _FALSE.fullmatch(value)):
            self._variables[variable] = value if is_certain or value == old else f"{value};{UNKNOWN}"

    def _note_origin(self, variable: str, arguments: Sequence[str]) -> None:
        if copied := re.fullmatch(r'"?\$\{(\w+)\}"?', "".join(arguments)):
            self._origins[variable] = self._origins.get(copied[1], copied[1])

    def _condition(self, words: Sequence[str]) -> Truth:
        for operator, combine in (("OR", any_of), ("AND", all_of)):
            if len(parts := _split(words, operator)) > 1:
                return combine([self._condition(part) for part in parts])
        match words:
            case ["NOT", *rest]:
                return negated(self._condition(rest))
            case ["(", *inner, ")"]:
                return self._condition(inner)
            case ["DEFINED", name] if NAMES_GPU.search(name) and "{" not in name:
                self._offer(name, "ON")
                return self._value(name) is not None
            case [word]:
                return self._truth(word)
            case [left, ("STREQUAL" | "EQUAL" | "MATCHES") as operator, right]:
                return self._compare(left, operator, right)
            case [item, "IN_LIST", name]:
                self._offer(name, self._expand(item))
                listed = self._operand(name, self._expand(item))
                return None if UNKNOWN in listed else self._expand(item) in listed.split(";")
        return None

    def _offer(self, word: str, value: str) -> None:
        name = re.sub(r'^"?\$\{(\w+)\}"?$', r"\1", word)
        name = self._origins.get(name, self._expand(name))
        if name in self._cache or (self._value(name) is None and _is_left_to_user(name, value)):
            self.offered.append(Switch(name, value))

    def _operand(self, word: str, other: str) -> str:
        """A variable's value, or the word itself if it is quoted. `other` is what it is compared with."""
        name = re.sub(r'^"?\$\{(\w+)\}"?$', r"\1", word)
        if name == word and word.startswith('"'):
            return self._expand(word)
        name = self._expand(name)
        if (value := self._value(name)) is not None:
            return value
        return "" if _is_left_to_user(name, other) or is_for_other_platform(name) else UNKNOWN

    def _truth(self, word: str) -> Truth:
        if _TRUE.fullmatch(word) or _FALSE.fullmatch(word):
            return not _FALSE.fullmatch(word)
        value = self._operand(word, "")
        self._offer(word, "ON" if _FALSE.fullmatch(value) or UNKNOWN in value else "OFF")
        return None if UNKNOWN in value else not _FALSE.fullmatch(value)

    def _compare(self, left: str, operator: str, right: str) -> Truth:
        if left.startswith('"') and "$" not in left:
            left, right = right, left
        wanted = self._expand(right)
        wanted = wanted if right.startswith('"') else self._value(wanted) or wanted
        value = self._operand(left, wanted)
        choices = re.findall(r"[\w.-]+", wanted) if operator == "MATCHES" else [wanted]
        for choice in choices:
            self._offer(left, choice)
        if UNKNOWN in value + wanted or (operator == "MATCHES" and not re.fullmatch(r"[\w|()^$-]+", wanted)):
            return None
        return any(choice in value for choice in choices) if operator == "MATCHES" else value == wanted


def _is_left_to_user(name: str, value: str) -> bool:
    """Nothing declares the variable, and it is no result of a search: it chooses the GPU code."""
    is_result = re.search(r"(?i)^CMAKE_|found|^ha(s|ve)_", name)
    return not is_result and bool(MAIN_SWITCH.fullmatch(name) or MAIN_SWITCH.fullmatch(value))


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


def _split(words: Sequence[str], operator: str) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    depth = 0
    for word in words:
        depth += (word == "(") - (word == ")")
        if word == operator and not depth:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts
