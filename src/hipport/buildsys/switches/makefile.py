"""Reads a makefile and the files that it includes, as make would with some variables given."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hipport.buildsys.switches.make_variables import Variables, split_outside_brackets, stem_of
from hipport.buildsys.switches.switch_search import (
    GOAL,
    MAIN_SWITCH,
    NAMES_GPU,
    UNKNOWN,
    Switch,
    Switches,
    Tree,
    joined,
)
from hipport.project.discovery import with_its_folders
from hipport.syntax.regex import Regex

_CONDITIONAL = Regex(r"(else\b\s*)?(?:(ifn?eq|ifn?def)\b\s*(.*))?")
_ASSIGNED = Regex(r"(?s)((?:(?:export|override|private)\s+)*)(.*?)([?+!]|:*)")
_DEFINE = Regex(r"(?:(?:export|override)\s+)*define\s+([^\s:=]+)")
_TEST_FOR_UNSET = Regex(r"ifndef\s+(\w+)|ifeq\s*\(,?\s*(?:\$\(strip )?\$[({](\w+)[)}]+\s*,?\s*\)")
_ALWAYS_SET = Regex(r"HOME|PATH|USER|SHELL|MAKE\w*")
_REFERENCE = Regex(r"\$[({](\w+)[)}]")
_WORD = Regex(r"(?<![\w$({-])[A-Za-z0-9][\w.+-]*")
_OPPOSITES = {"0": "1", "no": "yes", "n": "y", "off": "on", "false": "true"}
_OPPOSITES |= {on: off for off, on in _OPPOSITES.items()}
_NOT_INHERITED = {"MAKEFILE_LIST", ".DEFAULT_GOAL", GOAL}
_MOST_FILES = 200


class Rule(NamedTuple):
    prerequisites: list[str]
    recipe: list[str]


class _Branch(NamedTuple):
    """None is for what cannot be told."""

    is_taken: bool | None
    is_settled: bool | None
    """This branch or an earlier one is taken."""


class Makefile:
    def __init__(self, tree: Tree, folder: str, path: str, given: Switches, inherited: Switches) -> None:
        """`folder` is where make runs. `given` is its command line, and `inherited` its environment."""
        self.tree, self.folder = tree, folder
        self.variables = Variables(tree, folder, given, self._read)
        self.variables.values |= {name: value for name, value in inherited.items() if name not in given}
        self._exported = set(inherited)
        self._exports_all = False
        self.rules: dict[str, list[Rule]] = defaultdict(list)
        self.patterns: list[tuple[str, Rule]] = []
        self.files: list[str] = []
        self.demanded: list[str] = []
        """The variables without which it stops with an $(error), and which nothing has set."""
        self._missing = ""
        self._tested: list[Switch] = []
        self._computed: set[str] = set()
        self._branches: list[_Branch] = []
        self._recipe: list[str] | None = None
        self._include(path)

    @property
    def default_goal(self) -> str:
        first = next((name for name in self.rules if name[0] != "." or "/" in name), "")
        return self.variables.expand("$(.DEFAULT_GOAL)").strip() or first

    @property
    def switches(self) -> list[Switch]:
        """Those that its conditions ask about, less most of what it works out itself."""
        return [s for s in self._tested if s.name not in self._computed or MAIN_SWITCH.fullmatch(s.name)]

    @property
    def exported(self) -> dict[str, str]:
        names = self.variables.values.keys() - _NOT_INHERITED if self._exports_all else self._exported
        return {name: self.variables.expand(f"$({name})").replace("$", "$$") for name in sorted(names)}

    def _include(self, path: str) -> None:
        if path in self.tree.paths and len(self.files) < _MOST_FILES:
            self.files.append(path)
            name = posixpath.relpath(joined("/", path), joined("/", self.folder))
            self.variables.assign("MAKEFILE_LIST", "+=", name, is_certain=True, overrides=True)
            self._read(self.tree.text(path))

    def _read(self, text: str) -> None:
        lines = iter(re.sub(r"\\\r?\n[ \t]*", " ", text).splitlines())
        for line in lines:
            self.variables.steps += 1
            is_taken = all(branch.is_taken is not False for branch in self._branches)
            if line.startswith("\t") and self._recipe is not None:
                self._recipe += [line] if is_taken else []
            elif not (line := re.sub(r"(?<!\\)#.*", "", line).strip()):
                continue
            elif line.startswith("$(error") and self._missing and all(b.is_taken for b in self._branches):
                self.demanded.append(self._missing)
            elif line == "endif":
                self._missing = ""
                del self._branches[-1:]
            elif conditional := _CONDITIONAL.fullmatch(line):
                self._branch(bool(conditional[1]), conditional[2], conditional[3])
                tested = _TEST_FOR_UNSET.fullmatch(line)
                name = (tested[1] or tested[2]) if tested else ""
                self._missing = "" if name in self.variables.values or _ALWAYS_SET.fullmatch(name) else name
            elif define := _DEFINE.match(line):
                body = "\n".join(_until_endef(lines))
                if is_taken:
                    self._assign(define[1], "=", body)
            elif is_taken:
                self._statement(line)

    def _branch(self, is_else: bool, directive: str | None, condition: str) -> None:
        earlier = self._branches.pop().is_settled if is_else and self._branches else False
        if earlier or any(branch.is_taken is False for branch in self._branches):
            self._branches.append(_Branch(False, True))
            return
        holds = self._holds(directive, condition) if directive else True
        is_open = earlier is None
        self._branches.append(
            _Branch(None if is_open and holds else holds, None if is_open and not holds else holds)
        )

    def _holds(self, directive: str, condition: str) -> bool | None:
        is_negated = directive.startswith("ifn")
        if directive.endswith("def"):
            name = self.variables.expand(condition).strip()
            value = self.variables.values.get(name, "")
            self._tested.append(Switch(name, "" if value else "1"))
            if UNKNOWN in name + value and not MAIN_SWITCH.fullmatch(name):
                return None
            return bool(value and UNKNOWN not in value) != is_negated
        if condition.startswith("("):
            sides = split_outside_brackets(condition[1 : condition.rfind(")")], ",", 1)
        else:
            sides = [text for _, text in re.findall(r"""(["'])(.*?)\1""", condition)]
        self._offer(condition)
        # To set a GPU switch that the makefile might have set itself does no harm, so that counts as unset.
        main = filter(MAIN_SWITCH.fullmatch, _REFERENCE.findall(condition))
        unset = {name: "" for name in main if UNKNOWN in self.variables.expand(f"$({name})")}
        values = [self.variables.expand(side, unset).strip() for side in sides]
        if len(values) != 2 or UNKNOWN in "".join(values):
            return None
        return (values[0] == values[1]) != is_negated

    def _offer(self, condition: str) -> None:
        words = _WORD.findall(_REFERENCE.sub(" ", condition)) or ["1"]
        opposites = [_OPPOSITES.get(word.lower(), "") for word in words]
        opposites = [new.upper() if old.isupper() else new for old, new in zip(words, opposites, strict=True)]
        names = _REFERENCE.findall(condition)
        # The condition may test a variable that only passes on the user's.
        names += [each for name in names for each in _REFERENCE.findall(self.variables.values.get(name, ""))]
        self._tested += [Switch(name, value) for name in names for value in [*words, *opposites]]

    def _assign(self, name: str, operator: str, value: str, overrides: bool = False) -> None:
        if operator in ("+=", "!=") or "$" in value or (self._branches and operator != "?="):
            self._computed.add(name)
        is_certain = all(branch.is_taken for branch in self._branches)
        self.variables.assign(name, operator, value, is_certain, overrides)

    def _statement(self, line: str) -> None:
        self._recipe = None
        for condition in re.findall(r"\$\((?:if|filter|findstring) [^()]*\$\(\w+\)[^(),]*", line):
            self._offer(condition)
        # As in `OBJECTS-$(CUDA) += kernel.o`.
        for name in filter(NAMES_GPU.search, re.findall(r"[\w-]\$[({](\w+)[)}]\s*[+:]?=", line)):
            self._tested += [Switch(name, value) for value in ("1", "y", "yes")]
        if exported := re.match(r"export\b([\w\s]*)", line):
            self._exported.update(exported[1].split())
            self._exports_all |= line == "export"
        head, *value = split_outside_brackets(line, "=", 1)
        assigned = _ASSIGNED.fullmatch(head) if value else None
        if assigned and len(split_outside_brackets(assigned[2], ":")) == 1:
            name = self.variables.expand(assigned[2]).strip()
            self._assign(name, f"{assigned[3]}=", value[0].strip(), "override" in assigned[1])
        elif include := re.fullmatch(r"[-s]?include\s+(.*)", line):
            for pattern in self.variables.expand(include[1]).split():
                for path in self._included_files(pattern):
                    self._include(path)
        else:
            self._rule(*split_outside_brackets(line, ";", 1))

    def _included_files(self, pattern: str) -> list[str]:
        if UNKNOWN not in pattern:
            return [joined(self.folder, path) for path in self.tree.glob(self.folder, pattern)]
        # An unknown folder is mostly the project's top, as git or the shell has worked it out.
        known = pattern.rpartition(UNKNOWN)[2].lstrip("/")
        paths = (joined(folder, known) for folder in with_its_folders(self.folder))
        return [path for path in paths if path in self.tree.paths][:1]

    def _rule(self, head: str, *recipe: str) -> None:
        parts = [part.replace("|", " ").split() for part in re.split(r"&?:+", self.variables.expand(head))]
        if len(parts) < 2 or any("=" in word for word in parts[1]):  # A variable for one target is no rule.
            return
        self._recipe = list(recipe)
        for target in parts[0]:
            prerequisites = parts[-1]
            if len(parts) > 2 and parts[1]:
                stem = stem_of(parts[1][0], target) or ""
                prerequisites = [word.replace("%", stem, 1) for word in prerequisites]
            if suffixes := re.fullmatch(r"(\.(?:cu|c|cc|cpp|cxx))(\.\w+)?", target):
                target, prerequisites = f"%{suffixes[2] or ''}", [f"%{suffixes[1]}"]
            rule = Rule(prerequisites, self._recipe)
            if "%" in target:
                self.patterns.append((target.removeprefix("./"), rule))
            else:
                self.rules[posixpath.normpath(target)].append(rule)


def _until_endef(lines: Iterator[str]) -> Iterator[str]:
    for line in lines:
        if line.split()[:1] == ["endef"]:
            return
        yield line
