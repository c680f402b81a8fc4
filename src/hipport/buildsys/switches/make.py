"""Follows a makefile from a target to the recipes that compile GPU code, through other makefiles too."""

import posixpath
import re
from collections.abc import Iterator

from hipport.buildsys.switches.make_variables import stem_of
from hipport.buildsys.switches.makefile import Makefile, Rule
from hipport.buildsys.switches.switch_search import (
    GOAL,
    NAMES_GPU,
    UNKNOWN,
    Switch,
    Switches,
    Tree,
    Trial,
    joined,
)
from hipport.syntax.regex import Regex

MAKEFILES = ("GNUmakefile", "makefile", "Makefile")
"""In the order in which make looks for them."""
_COMMAND_END = Regex(r"&&|\|\||[;\n]")
_NOT_COMPILING = Regex(r"[\s@+(-]*(echo|printf|rm|cp|mv|tar|which|command|test|\S*format\S*)\s")
_GPU_COMPILER = Regex(r"(?<![\w.-])(nvcc|clang\+\+)(?![\w.])")
_GPU_INPUT = Regex(rf"\S*(?:\.cu\b|{UNKNOWN})\S*|(?:-x|--x)[ =]?cu\b.*")
_CUDA_LIBRARY = Regex(r"-l(?:cu(?:da|blas|fft|rand|solver|sparse)|nvrtc)\w*")
_PART_OF_A_BUILD = Regex(r"(?i)^\.|\.(o|obj|d|cu|c|cc|cpp|h|cuh|mk)$|clean|uninstall")
_LINKS_ONE_OBJECT = ("%", Rule(["%.o"], [""]))
_DEEPEST_MAKE = 5
_LONGEST_CHAIN = 2


class MakeBuild:
    def __init__(self, tree: Tree, path: str) -> None:
        self._tree, self._path = tree, path
        self.files_read: set[str] = set()

    def demanded(self, switches: Switches) -> list[str]:
        """The variables that the user has to give, or make stops before it builds anything."""
        return Makefile(self._tree, posixpath.dirname(self._path) or ".", self._path, switches, {}).demanded

    def read(self, switches: Switches) -> Trial:
        run = _Run(self._tree)
        makefile = run.open(posixpath.dirname(self._path) or ".", self._path, switches, {})
        code = run.gpu_code(makefile, switches, switches.get(GOAL, makefile.default_goal))
        goals = [name for name in makefile.rules if not _PART_OF_A_BUILD.search(name)]
        reach = {
            goal: len(run.gpu_code(makefile, switches, goal)) for goal in goals if not code or goal == "all"
        }
        # A makefile may set its GPU switch when it is asked for a certain goal.
        tested = {switch.value for switch in run.offered if switch.name == GOAL}
        useful = [goal for goal in reach if reach[goal] or (goal in tested and NAMES_GPU.search(goal))]
        offered = [switch for switch in run.offered if switch.name != GOAL]
        offered += [Switch(GOAL, goal) for goal in sorted(useful, key=lambda goal: -reach[goal])]
        self.files_read.update(path for each in run.makefiles.values() for path in each.files)
        return Trial(code, tuple(offered), sum(each.variables.steps for each in run.makefiles.values()))


class _Run:
    """One run of make, with those that its recipes start."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self.makefiles: dict[tuple[str, str, frozenset[tuple[str, str]]], Makefile] = {}
        self.offered: list[Switch] = []
        self._steps: dict[tuple[Makefile, str], tuple[list[str], set[str]]] = {}
        self._chains: dict[str, int] = {}
        """How many pattern rules in a row have led to a target. Some would go on for ever."""
        self._depth = 0

    def open(self, folder: str, path: str, given: Switches, inherited: Switches) -> Makefile:
        key = (folder, path, frozenset(given.items()))
        if key not in self.makefiles:
            self.makefiles[key] = Makefile(self._tree, folder, path, given, inherited)
            self.offered += self.makefiles[key].switches
        return self.makefiles[key]

    def gpu_code(self, makefile: Makefile, given: Switches, goal: str) -> frozenset[str]:
        code: set[str] = set()
        pending, seen = [goal], set()
        while pending:
            if (target := posixpath.normpath(pending.pop())) in seen:
                continue
            seen.add(target)
            makefile.variables.steps += 1
            if (makefile, target) not in self._steps:
                self._steps[makefile, target] = [], set()  # A recipe may ask make for its own target.
                self._steps[makefile, target] = self._step(makefile, given, target)
            prerequisites, compiled = self._steps[makefile, target]
            pending += prerequisites
            code |= compiled
        return frozenset(code)

    def _step(self, makefile: Makefile, given: Switches, target: str) -> tuple[list[str], set[str]]:
        """The target's prerequisites, and the GPU code that its own recipe compiles."""
        rules, stem = makefile.rules.get(target, []), posixpath.splitext(target)[0]
        chain = self._chains.get(target, 0)
        can_be_implicit = chain <= _LONGEST_CHAIN and not any(rule.recipe for rule in rules)
        if can_be_implicit and (implicit := _implicit_rule(makefile, target)):
            stem, rules = implicit[0], [implicit[1], *rules]
            for word in implicit[1].prerequisites:
                self._chains.setdefault(posixpath.normpath(word), chain + 1)
        rules = sorted(rules, key=lambda rule: not rule.recipe)
        prerequisites = [word for rule in rules for word in rule.prerequisites]
        automatic = {"@": target, "*": stem, "<": "".join(prerequisites[:1])}
        automatic |= dict.fromkeys("^+?", " ".join(prerequisites))
        lines = [makefile.variables.expand(line, automatic) for rule in rules for line in rule.recipe]
        code = {each for line in lines for each in self._compiled_by(line, makefile, given)}
        return prerequisites, code

    def _compiled_by(self, line: str, makefile: Makefile, given: Switches) -> Iterator[str]:
        folder = makefile.folder
        for command in _COMMAND_END.compiled.split(line):
            if _NOT_COMPILING.match(command):
                continue
            if moved := re.match(r"[\s@+(-]*(?:do\s+\(?\s*)?cd\s+(\S+)", command):
                folder = joined(folder, moved[1].strip("\"'"))
            elif inner := re.search(r"(?<![\w.-])g?make(?![\w.])(.*)", command):
                yield from self._inner_make(inner[1].rstrip(") "), line, folder, makefile, given)
            elif not self._tree.gpu_sources:
                yield from _CUDA_LIBRARY.findall(command) or re.findall(r"\bnvcc\b", command)
            elif compiler := _GPU_COMPILER.search(command):
                inputs = _GPU_INPUT.findall(command, compiler.end())
                is_named = any(UNKNOWN not in word for word in inputs) or ".cu" in command
                # Flags are often unknown, so an unknown input counts only where no other source is named.
                if is_named or (compiler[1] == "nvcc" and not re.search(r"\w\.(c|cc|cpp|o)\b", command)):
                    yield from (f"{folder} {word}" for word in inputs)
            elif command.lstrip("\t @").startswith(
                UNKNOWN
            ):  # The makefile has had the shell find the compiler.
                yield from (f"{folder} {word}" for word in command.split() if word.endswith(".cu"))

    def _inner_make(
        self, arguments: str, line: str, folder: str, outer: Makefile, given: Switches
    ) -> Iterator[str]:
        passed = {name: value for name, value in given.items() if name != GOAL}
        file, goals = "", []
        arguments = re.sub(r"(?<!\S)(?:--directory=|-C(?=\S))", "-C ", arguments)
        words = iter(word.strip("\"'") for word in arguments.split())
        for word in words:
            if word == "-C":
                folder = joined(folder, next(words, ""))
            elif word == "-f":
                file = next(words, "")
            elif assignment := re.fullmatch(r"(\w+)=(.*)", word):
                passed[assignment[1]] = assignment[2]
            elif not word.startswith("-") and not word.isdigit():
                goals.append(word)
        passed |= {GOAL: " ".join(goals)} if goals else {}
        # In a shell's loop over folders, any word of the line may be one.
        folders = (
            [joined(outer.folder, word) for word in re.split(r"[\s;]+", line)] if "$" in folder else [folder]
        )
        for each in dict.fromkeys(folders) if self._depth < _DEEPEST_MAKE else ():
            paths = (joined(each, name) for name in ([file] if file else MAKEFILES))
            if path := next((path for path in paths if path in self._tree.paths), None):
                makefile = self.open(each, path, passed, outer.exported)
                self._depth += 1
                code = [self.gpu_code(makefile, passed, goal) for goal in goals or [makefile.default_goal]]
                self._depth -= 1
                yield from frozenset().union(*code)


def _implicit_rule(makefile: Makefile, target: str, chain: int = 0) -> tuple[str, Rule] | None:
    """The first pattern rule whose source is there or can be made, with its stem."""
    for pattern, rule in [*makefile.patterns, _LINKS_ONE_OBJECT]:
        stem = stem_of(pattern, target)
        is_too_general = pattern == "%" and (chain or "." in posixpath.basename(target))
        if not stem or not rule.recipe or is_too_general:
            continue
        prerequisites = [word.replace("%", stem, 1) for word in rule.prerequisites]
        if all(_can_be_had(makefile, source, chain) for source in prerequisites[:1]):
            return stem, Rule(prerequisites, rule.recipe)
    return None


def _can_be_had(makefile: Makefile, source: str, chain: int) -> bool:
    # By its name alone, since VPATH may lead to any folder.
    if (
        posixpath.basename(source) in makefile.tree.file_names
        or source in makefile.rules
        or UNKNOWN in source
    ):
        return True
    return chain < _LONGEST_CHAIN and _implicit_rule(makefile, source, chain + 1) is not None
