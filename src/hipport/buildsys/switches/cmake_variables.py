"""CMake's variables and conditions, as they would be on Linux with the glue."""

import re
from collections.abc import Sequence

from hipport.buildsys.switches.logic import Truth, all_of, any_of, negated
from hipport.buildsys.switches.switch_search import (
    MAIN_SWITCH,
    NAMES_GPU,
    UNKNOWN,
    Switch,
    Switches,
    is_for_other_platform,
)
from hipport.syntax.regex import Regex

_FALSE = Regex(r"(?i)|0|off|no|false|n|ignore|(.*-)?notfound")
_TRUE = Regex(r"(?i)on|yes|true|y|\d+")
_ALWAYS_SET = Regex(r"(?i)cuda(toolkit)?_found|cmake_cuda_compiler(_loaded)?|unix|linux")
_REFERENCE = Regex(r"\$(ENV)?\{([^${}]*)\}")
_WHOLE_REFERENCE = Regex(r'^"?\$\{(\w+)\}"?$')
_OPTIONAL_PART = Regex(r"\$<\$<BOOL:([^<>]*)>:[^<>]*>")
_LONGEST_VALUE = 100_000


class Variables:
    def __init__(self, given: Switches) -> None:
        """`given` are those of the command line."""
        self.values = {"CMAKE_SYSTEM_NAME": "Linux"}
        self.offered: list[Switch] = []
        self._cache = dict(given)
        self._origins: dict[str, str] = {}
        """The variable from which another was copied."""

    def get(self, name: str) -> str | None:
        return "ON" if _ALWAYS_SET.fullmatch(name) else self.values.get(name, self._cache.get(name))

    def expand(self, argument: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            value = None if found[1] else self.get(found[2])
            return UNKNOWN if value is None else value.replace("$", "")

        text, count = argument.strip('"'), int("{" in argument)
        while count:
            text, count = _REFERENCE.compiled.subn(replacement, text)
        if "$<" in text:
            text = _OPTIONAL_PART.compiled.sub(
                lambda part: "" if _FALSE.fullmatch(part[1]) else part[0], text
            )
        return text if len(text) < _LONGEST_VALUE else UNKNOWN

    def set(self, name: str, value: str, is_certain: bool, written_as: str = "") -> None:
        if copied := _WHOLE_REFERENCE.match(written_as):
            self._origins[name] = self._origins.get(copied[1], copied[1])
        # A branch that may not be taken is mostly there to give up when a dependency is missing.
        if is_certain or not (MAIN_SWITCH.fullmatch(name) and _FALSE.fullmatch(value)):
            self.values[name] = value if is_certain or value == self.get(name) else f"{value};{UNKNOWN}"

    def declare(self, name: str, default: str) -> None:
        """Of the cache. To set a GPU option that might be on anyway does no harm, so that counts as off."""
        is_main = MAIN_SWITCH.fullmatch(name)
        value = self._cache.setdefault(name, "OFF" if is_main and UNKNOWN in default else default)
        if is_main:
            self.offered.append(Switch(name, "ON" if _FALSE.fullmatch(value) else "OFF"))

    def condition(self, words: Sequence[str]) -> Truth:
        for operator, combine in (("OR", any_of), ("AND", all_of)):
            if len(parts := _split(words, operator)) > 1:
                return combine([self.condition(part) for part in parts])
        match words:
            case ["NOT", *rest]:
                return negated(self.condition(rest))
            case ["(", *inner, ")"]:
                return self.condition(inner)
            case ["DEFINED", name] if NAMES_GPU.search(name) and "{" not in name:
                self._offer(name, "ON")
                return self.get(name) is not None
            case [word]:
                return self._truth(word)
            case [left, ("STREQUAL" | "EQUAL" | "MATCHES") as operator, right]:
                return self._compare(left, operator, right)
            case [item, "IN_LIST", name]:
                self._offer(name, self.expand(item))
                listed = self._operand(name, self.expand(item))
                return None if UNKNOWN in listed else self.expand(item) in listed.split(";")
        return None

    def _offer(self, word: str, value: str) -> None:
        name = _WHOLE_REFERENCE.sub(r"\1", word)
        name = self._origins.get(name, self.expand(name))
        if name in self._cache or (self.get(name) is None and _is_left_to_user(name, value)):
            self.offered.append(Switch(name, value))

    def _operand(self, word: str, other: str) -> str:
        """A variable's value, or the word itself if it is quoted. `other` is what it is compared with."""
        name = _WHOLE_REFERENCE.sub(r"\1", word)
        if name == word and word.startswith('"'):
            return self.expand(word)
        name = self.expand(name)
        if (value := self.get(name)) is not None:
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
        wanted = self.expand(right)
        wanted = wanted if right.startswith('"') else self.get(wanted) or wanted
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
