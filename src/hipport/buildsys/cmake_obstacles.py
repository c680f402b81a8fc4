"""Finds what surely keeps a CMake project from building its GPU code with the printed command.

Only a variable that one command sets, or none, has a known value here. Whatever is in doubt yields nothing.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

from hipport.buildsys.cmake_lists import Command, commands
from hipport.buildsys.switches.logic import Truth, all_of, any_of, negated

_FALSE = re.compile(r"(?i)|0|off|no|false|n|ignore|(.*-)?notfound")
_TRUE = re.compile(r"(?i)on|yes|true|y|\d+")
_REFERENCE = re.compile(r"\$\{(\w+)\}")
_COMPARISONS = {"LESS": lt, "LESS_EQUAL": le, "EQUAL": eq, "GREATER_EQUAL": ge, "GREATER": gt}
_ONLY_READ = ("if", "elseif", "else", "endif", "message", "mark_as_advanced")
_BLOCKS = ("if", "foreach", "while", "function", "macro")
_MAKES_TARGET = ("add_library", "add_executable", "cuda_add_library", "cuda_add_executable")
_EXCLUDED = "EXCLUDE_FROM_ALL"


class Statement(NamedTuple):
    path: str
    command: Command

    @property
    def words(self) -> list[str]:
        return [each.strip('"') for each in self.command.arguments]


class CMakeFiles:
    def __init__(self, texts: Mapping[str, str], top: str, facts: Mapping[str, str]) -> None:
        """`facts` are the variables that the glue and the printed command set."""
        self._top, self._facts = top, facts
        self._has_started = False
        self._files = {path: list(commands(text)) for path, text in texts.items()}
        self._all = [Statement(path, each) for path, found in self._files.items() for each in found]

    @cached_property
    def _writers(self) -> Mapping[str, list[Statement]]:
        """For each word, the commands that might set a variable of that name."""
        writers = defaultdict(list)
        for statement in self._all:
            for word in () if statement.command.name in _ONLY_READ else set(statement.words):
                writers[word].append(statement)
        return writers

    def fatal_errors(self) -> Iterator[Statement]:
        pending = [self._top]
        for path in pending:
            for statement in self._surely_run(path):
                words, folder = statement.words, posixpath.dirname(path)
                if statement.command.name == "message" and _is_fatal(statement.command):
                    yield statement
                elif statement.command.name in ("add_subdirectory", "include") and words:
                    name = re.sub(r"^\$\{CMAKE_CURRENT_(LIST|SOURCE)_DIR\}/", "", words[0])
                    inner = (posixpath.join(folder, name, "CMakeLists.txt"), posixpath.join(folder, name))
                    found = (each for each in map(posixpath.normpath, inner) if each in self._files)
                    pending += [each for each in found if each not in pending]

    def _surely_run(self, path: str) -> Iterator[Statement]:
        # For each open block, the conditions of its branches so far. Loops and functions have none.
        blocks: list[list[Command] | None] = []
        for command in self._files.get(path, ()):
            self._has_started |= command.name == "project"
            if command.name in _BLOCKS:
                blocks.append([command] if command.name == "if" else None)
            elif command.name in ("elseif", "else") and blocks and blocks[-1]:
                blocks[-1].append(command)
            elif command.name.removeprefix("end") in _BLOCKS:
                del blocks[-1:]
            elif command.name in ("return", "message", "add_subdirectory", "include"):
                said = " ".join(command.arguments) if _is_fatal(command) else ""
                runs = all_of([self._is_taken(each, said) if each else None for each in blocks])
                if command.name == "return" and runs is not False:
                    return
                if runs:
                    yield Statement(path, command)

    def _is_taken(self, branches: Sequence[Command], said: str) -> Truth:
        """Of the last one. `said` is the error's text."""
        *earlier, last = (e.name == "else" or self._holds(e.arguments, said) for e in branches)
        return all_of([*map(negated, earlier), last])

    def _holds(self, words: Sequence[str], said: str) -> Truth:
        if "(" in words:
            return None
        for operator, combine in (("OR", any_of), ("AND", all_of)):
            if operator in words and not ("OR" in words and "AND" in words):
                index = words.index(operator)
                return combine([self._holds(words[:index], said), self._holds(words[index + 1 :], said)])
        match words:
            case ["NOT", *rest]:
                return negated(self._holds(rest, said))
            case ["DEFINED", name]:
                return (
                    None
                    if (value := self._value(name, said)) is None
                    else bool(value) or name in self._writers
                )
            case [word]:
                value = word if _TRUE.fullmatch(word) or _FALSE.fullmatch(word) else self._value(word, said)
                return None if value is None else not _FALSE.fullmatch(value)
            case [left, operator, right] if (value := self._value(left, said)) is not None:
                is_literal = right.startswith('"') or right not in {**self._writers, **self._facts}
                return (
                    _compare(value, operator, right.strip('"')) if is_literal and "$" not in right else None
                )
        return None

    def _value(self, word: str, said: str) -> str | None:
        name = _REFERENCE.sub(r"\1", word.strip('"')) if _REFERENCE.fullmatch(word.strip('"')) else word
        writers = self._writers.get(name, [])
        options = [each.words for each in writers if each.command.name == "option" and each.words[0] == name]
        if len(writers) > len(options):
            return None
        if name in self._facts and not self._has_started:
            # Before project(), only the command line could have given the GPUs.
            return "" if name == "CMAKE_CUDA_ARCHITECTURES" else None
        if name in self._facts:
            return self._facts[name]
        if len(options) == 1 and not writers[0].command.nesting:
            default = "".join(options[0][2:3]) or "OFF"
            return None if "$" in default else default
        # Packages and CMake itself set variables too, so it has to be one that the error asks the user for.
        is_asked_for = re.fullmatch(r"\w+", name) and re.search(rf"-D ?{name}\b", said)
        return "" if is_asked_for and not writers else None

    def excluded_gpu_targets(self) -> list[Statement]:
        """Where they are made, if the default target needs none of those that may have GPU code."""
        made = [each for each in self._all if each.command.name in _MAKES_TARGET and each.words]
        made = [each for each in made if {"INTERFACE", "IMPORTED", "ALIAS"}.isdisjoint(each.words)]
        excluded = [each for each in made if self._is_excluded(each)]
        is_built_by_hand = any(
            each.command.name.startswith(("add_custom_", "cuda_compile", "cuda_wrap"))
            and (
                "ALL" in each.words
                or re.search(r"(?i)nvcc|cuda|\.cu\b", " ".join([each.command.name, *each.words]))
            )
            for each in self._all
        )
        if is_built_by_hand or any(self._may_have_gpu_code(each) for each in made if each not in excluded):
            return []
        # Any other command that names such a target may be what makes the default target need it.
        with_gpu_code = [each for each in excluded if self._may_have_gpu_code(each)]
        names = {each.words[0] for each in excluded}
        for statement in self._all:
            users = statement.words[:1] if statement.command.name != "set" else []
            is_use = statement.command.name not in _ONLY_READ and names.isdisjoint(users)
            if (
                is_use
                and statement.command.name not in ("project", "add_test", "add_subdirectory")
                and any(names.intersection(re.findall(r"[\w${}.-]+", word)) for word in statement.words[1:])
            ):
                return []
        return with_gpu_code

    def _is_excluded(self, target: Statement) -> bool:
        properties = (
            each.words
            for each in self._writers.get(_EXCLUDED, ())
            if each.command.name in ("set_target_properties", "set_property") and not each.command.nesting
        )
        folders = (
            posixpath.normpath(posixpath.join(posixpath.dirname(each.path), each.words[0]))
            for each in self._writers.get(_EXCLUDED, ())
            if each.command.name == "add_subdirectory" and not each.command.nesting
        )
        return (
            _EXCLUDED in target.words
            or any(target.path.startswith(f"{folder}/") for folder in folders)
            or any(
                target.words[0] in words and _TRUE.fullmatch("".join(words[words.index(_EXCLUDED) + 1 :][:1]))
                for words in properties
            )
        )

    def _may_have_gpu_code(self, target: Statement) -> bool:
        more = (e for e in self._writers.get(target.words[0], ()) if e.command.name == "target_sources")
        pending = [*target.words[1:], *(word for each in more for word in each.words[1:])]
        for word in pending:
            if re.search(r"\.cu\b|\*$|TARGET_OBJECTS", word) or ("CUDA" in self._words_with(word)):
                return True
            # A variable at the end stands for files, and one before a file's name for its folder.
            if variable := re.search(r"\$\{(\w+)\}$", word):
                writers = self._writers.get(variable[1], [])
                if not writers or any(each.command.name not in ("set", "list", "file") for each in writers):
                    return True
                pending += {each for writer in writers for each in writer.words}.difference(pending)
        return False

    def _words_with(self, source: str) -> set[str]:
        """Of the commands that set its properties."""
        commands = (e for e in self._writers.get(source, ()) if "propert" in e.command.name)
        return {word for each in commands for word in each.words}


def _is_fatal(command: Command) -> bool:
    return command.name == "message" and command.arguments[:1] in (("FATAL_ERROR",), ("SEND_ERROR",))


def _compare(value: str, operator: str, wanted: str) -> Truth:
    if operator == "STREQUAL":
        return value == wanted
    compare: Callable[[list[int], list[int]], bool] | None = _COMPARISONS.get(
        operator.removeprefix("VERSION_")
    )
    form = r"\d{1,9}(\.\d{1,9}){0,3}" if operator.startswith("VERSION_") else r"\d{1,9}"
    if not compare or not re.fullmatch(form, value) or not re.fullmatch(form, wanted):
        return None
    left, right = ([*map(int, each.split(".")), 0, 0, 0][:4] for each in (value, wanted))
    return compare(left, right)
