"""Expands make's variables and functions, as they would be on Linux under with-rocm."""

import posixpath
import re
from collections.abc import Callable, Iterator

from hipport.buildsys.glue.places import TOOLKIT_PATH, TOOLKIT_VARIABLES
from hipport.buildsys.switches.switch_search import UNKNOWN, Switches, Tree, joined
from hipport.project.discovery import is_within
from hipport.syntax.regex import Regex

_TOOLKIT = "/stand-in/cuda"
_DEFAULTS = {"MAKE": "make", "CC": "cc", "CXX": "g++", "CURDIR": ".", "PWD": "."}
_SHELL_ANSWERS = {
    r"uname( -s)?": "Linux",
    r"uname -[mp]": "x86_64",
    r"pwd": ".",
    r"(which|command -v|type -[pP]) \S*nvcc": f"{_TOOLKIT}/bin/nvcc",
}
_CALL = Regex(r"(?s)([a-z-]+)[ \t]+(.*)")
_BRACKET = Regex(r"[(){}]")
_DEEPEST = 40
_LONGEST_VALUE = 200_000
_MOST_STEPS = 100_000


def split_outside_brackets(text: str, separator: str, most: int = -1) -> list[str]:
    parts: list[str] = []
    depth = start = 0
    for found in re.finditer(rf"[(){{}}{separator}]", text):
        if found[0] != separator:
            depth += 1 if found[0] in "({" else -1
        elif depth <= 0 and len(parts) != most:
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def stem_of(pattern: str, word: str) -> str | None:
    """What the pattern's % stands for in `word`, or None if it does not match."""
    before, percent, after = pattern.partition("%")
    if not percent:
        return "" if word == pattern else None
    fits = word.startswith(before) and word.endswith(after) and len(word) >= len(before + after)
    return word[len(before) : len(word) - len(after)] if fits else None


def _patsubst(pattern: str, replacement: str, text: str) -> str:
    stems = ((word, stem_of(pattern.strip(), word)) for word in text.split())
    return " ".join(
        word if stem is None else replacement.strip().replace("%", stem, 1) for word, stem in stems
    )


def _filter(patterns: str, text: str, keep: bool) -> str:
    literal = set(patterns.split())
    wild = [pattern for pattern in literal if "%" in pattern]
    return " ".join(
        word
        for word in text.split()
        if UNKNOWN in word or keep == (word in literal or any(stem_of(p, word) is not None for p in wild))
    )


def _each(function: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: " ".join(map(function, text.split()))


# Each with its number of arguments.
_TEXT_FUNCTIONS: dict[str, tuple[int, Callable[..., str]]] = {
    "strip": (1, _each(str)),
    "sort": (1, lambda text: " ".join(sorted(set(text.split())))),
    "firstword": (1, lambda text: "".join(text.split()[:1])),
    "lastword": (1, lambda text: "".join(text.split()[-1:])),
    "dir": (1, _each(lambda word: (posixpath.dirname(word) or ".") + "/")),
    "notdir": (1, _each(posixpath.basename)),
    "basename": (1, _each(lambda word: posixpath.splitext(word)[0])),
    "suffix": (1, _each(lambda word: posixpath.splitext(word)[1])),
    **dict.fromkeys(("abspath", "realpath"), (1, _each(posixpath.normpath))),
    **dict.fromkeys(("info", "warning", "error"), (1, lambda _: "")),
    "addprefix": (2, lambda prefix, text: " ".join(prefix.strip() + word for word in text.split())),
    "addsuffix": (2, lambda suffix, text: " ".join(word + suffix.strip() for word in text.split())),
    "findstring": (2, lambda part, text: part if part in text else UNKNOWN * (UNKNOWN in part + text)),
    "filter": (2, lambda patterns, text: _filter(patterns, text, keep=True)),
    "filter-out": (2, lambda patterns, text: _filter(patterns, text, keep=False)),
    "subst": (3, lambda old, new, text: text.replace(old, new) if old else text),
    "patsubst": (3, _patsubst),
}


class Variables:
    def __init__(self, tree: Tree, folder: str, given: Switches, evaluate: Callable[[str], None]) -> None:
        """`given` are those of the command line. `evaluate` reads the text of an $(eval)."""
        self.values = {**_DEFAULTS, **dict.fromkeys(TOOLKIT_VARIABLES, _TOOLKIT), **given}
        self.steps = 0
        self._tree, self._folder, self._given, self._evaluate = tree, folder, given, evaluate
        self._depth = 0

    def assign(self, name: str, operator: str, value: str, is_certain: bool, overrides: bool) -> None:
        if (name in self._given and not overrides) or (operator == "?=" and name in self.values):
            return
        if operator == "!=":
            value = self._shell(self.expand(value))
        elif operator.startswith(":"):
            value = self.expand(value).replace("$", "$$")
        if TOOLKIT_PATH.fullmatch(value):
            value = _TOOLKIT
        old = self.values.get(name, "")
        if operator == "+=":
            value = f"{old} {value}".strip()
        elif not is_certain and value != old:
            value = f"{UNKNOWN} {old} {value}"
        self.values[name] = value

    def expand(self, text: str, bound: Switches | None = None) -> str:
        """`bound` are variables that hold for this text alone."""
        if "$" not in text:
            return text
        self.steps += 1
        if self._depth > _DEEPEST or self.steps > _MOST_STEPS:
            return UNKNOWN
        self._depth += 1
        expanded = "".join(self._pieces(text, bound or {}))
        self._depth -= 1
        return expanded if len(expanded) < _LONGEST_VALUE else UNKNOWN

    def _pieces(self, text: str, bound: Switches) -> Iterator[str]:
        position = 0
        while (start := text.find("$", position)) >= 0:
            yield text[position:start]
            first, position = text[start + 1 : start + 2], start + 2
            if first in ("(", "{"):
                end = _closing_bracket(text, start + 1)
                yield self._reference(text[position:end], bound)
                position = end + 1
            else:
                yield "$" if first == "$" else self._reference(first, bound)
        yield text[position:]

    def _reference(self, text: str, bound: Switches) -> str:
        if call := _CALL.fullmatch(text):
            return self._function(call[1], call[2], bound)
        name, _, substitution = self.expand(text, bound).partition(":")
        if UNKNOWN in name:
            return UNKNOWN
        value = bound[name] if name in bound else self.expand(self.values.get(name, ""), bound)
        old, equals, new = substitution.partition("=")
        if not equals:
            return value
        return _patsubst(old, new, value) if "%" in old else _patsubst(f"%{old}", f"%{new}", value)

    def _function(self, name: str, text: str, bound: Switches) -> str:
        def expand(part: str) -> str:
            return self.expand(part, bound)

        if name in _TEXT_FUNCTIONS:
            count, function = _TEXT_FUNCTIONS[name]
            parts = split_outside_brackets(text, ",", count - 1)
            return function(*map(expand, parts)) if len(parts) == count else UNKNOWN
        match name, split_outside_brackets(text, ","):
            case "wildcard", _:
                return " ".join(path for word in expand(text).split() for path in self._wildcard(word))
            case "shell", _:
                return self._shell(expand(text))
            case "eval", _:
                self._evaluate(expand(text))
                return ""
            case "origin", _:
                variable = expand(text)
                return (
                    "command line"
                    if variable in self._given
                    else "file"
                    if variable in self.values
                    else "undefined"
                )
            case "if", [condition, then, *otherwise]:
                value = expand(condition).strip()
                if UNKNOWN in value:
                    return " ".join([expand(then), expand(",".join(otherwise)), UNKNOWN])
                return expand(then if value else ",".join(otherwise))
            case "or", parts:
                return next(filter(None, (expand(part).strip() for part in parts)), "")
            case "and", parts:
                values = [expand(part).strip() for part in parts]
                return values[-1] if all(values) else ""
            case "foreach", [variable, words, *body]:
                each = ({**bound, variable.strip(): word} for word in expand(words).split())
                return " ".join(self.expand(",".join(body), inner) for inner in each)
            case "call", [variable, *parts]:
                arguments = {str(number): expand(part) for number, part in enumerate(parts, 1)}
                return self.expand(self.values.get(expand(variable).strip(), UNKNOWN), {**bound, **arguments})
        return UNKNOWN

    def _wildcard(self, pattern: str) -> list[str]:
        if pattern.startswith(_TOOLKIT) or UNKNOWN in pattern:
            return [pattern]
        if pattern.startswith(("/", "~")):
            return [] if "cuda" in pattern else [UNKNOWN]
        return self._tree.glob(self._folder, pattern)

    def _shell(self, command: str) -> str:
        plain = re.sub(r"\s*2>\s*\S+", "", command).strip()
        for question, answer in _SHELL_ANSWERS.items():
            if re.fullmatch(question, plain):
                return answer
        if re.match(r"(find|ls)\b.*\.cu\b", plain):
            below = (path for path in self._tree.gpu_sources if is_within(path, self._folder))
            return " ".join(posixpath.relpath(joined("/", path), joined("/", self._folder)) for path in below)
        return UNKNOWN


def _closing_bracket(text: str, opening: int) -> int:
    pair, depth = "()" if text[opening] == "(" else "{}", 0
    for found in _BRACKET.finditer(text, opening):
        depth += (found[0] == pair[0]) - (found[0] == pair[1])
        if not depth:
            return found.start()
    return len(text)
