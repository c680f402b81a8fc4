"""Works out whether a project's builds define a macro, when they are run as hipport's commands run them."""

import ast
import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import cached_property

from hipport.buildsys.cmake_lists import Command
from hipport.buildsys.scripts import Script
from hipport.buildsys.switches.cmake import CMakeBuild, _Configure
from hipport.buildsys.switches.interpreter import StoppedError
from hipport.buildsys.switches.make import MAKEFILES
from hipport.buildsys.switches.makefile import Makefile
from hipport.buildsys.switches.meson import MESON_BUILD, MESON_OPTIONS, MesonBuild, _Setup
from hipport.buildsys.switches.setup_script import SetupBuild
from hipport.buildsys.switches.switch_search import UNKNOWN, Switches, Tree, joined
from hipport.syntax.regex import Regex

_FALSE = r"(?i:0|off|no|false|\$<BOOL:(?:|0|off|no|false)>)"
_DROPPED_BY_GENERATOR = Regex(rf"\$<{_FALSE}:[^<>]*>")
_COMPUTED_NAME = Regex(rf"(?:-D|(?<![\w{UNKNOWN}])(?=[A-Z]))(\w*){UNKNOWN}")
_DEFINE_NOTHING = ("message", "mark_as_advanced", "add_feature_info", "unset")
_PASSED_TO_CMAKE = Regex(r"""(?:-D|^\s*)(\w+)(?::BOOL)?\s*=\s*["']?(?i:on|true|1)\b""", re.MULTILINE)
_TEMPLATE_LINE = r"(?m)^[ \t]*#[ \t]*(cmakedefine01|cmakedefine|mesondefine|define)[ \t]+{}\b[ \t]*(.*?)\s*$"


class Definition(IntEnum):
    """Of several builds or places, the highest counts."""

    NONE = 0
    ZERO = 1
    POSSIBLE = 2
    """It may have any value."""


class BuildMacros:
    def __init__(self, tree: Tree, paths: Sequence[str], switches: Switches) -> None:
        """`paths` are all the files that may take part in a build. `switches` are those of its command."""
        self._tree, self._paths, self._switches = tree, paths, switches

    def definition(self, macro: str) -> Definition:
        found = [
            _defined_in(self._cmake_words, macro, r"(?:-D)?"),
            _defined_in(self._make_words, macro, r"-D\s*"),
        ]
        computed = {
            each for words in (self._cmake_words, self._make_words) for each in _COMPUTED_NAME.findall(words)
        }
        rests = [macro.removeprefix(prefix) for prefix in computed if prefix and macro.startswith(prefix)]
        mention = re.compile(rf"(?:\b|(?<=-D)){macro}\b")
        for path in self._paths:
            text = self._tree.text(path)
            if mention.search(text):
                found.append(Definition.POSSIBLE if "" in computed else self._in_file(path, macro, mention))
            if any(rest.lower() in text.lower() for rest in rests):
                found.append(Definition.POSSIBLE)
        return max(found)

    def _in_file(self, path: str, macro: str, mention: re.Pattern[str]) -> Definition:
        """What a file that mentions the macro adds to the commands of CMake and make."""
        name, text = posixpath.basename(path), self._tree.text(path)
        if lines := re.findall(_TEMPLATE_LINE.format(macro), text):
            return max(self._in_template(macro, directive, value) for directive, value in lines)
        if _is_cmake(path) or name in MESON_OPTIONS:
            return Definition.NONE
        is_defined: object
        if _is_makefile(path):
            is_defined = re.search(rf"(?m)^[^=#\t\n]*:(?!=).*=.*-D\s*{macro}\b", text)  # For one target.
        elif name == MESON_BUILD:
            is_defined = mention.search(self._meson_words)
        elif name.endswith(".py"):
            is_defined = self._script_reaches(text, mention)
        else:
            is_defined = mention.search(re.sub(r"(?m)^[ \t]*(?:#(?!\s*(?:cgo|undef))|//).*", "", text))
        return Definition.POSSIBLE if is_defined else Definition.NONE

    def _in_template(self, macro: str, directive: str, value: str) -> Definition:
        if directive == "mesondefine":
            return Definition.NONE  # The meson.build that sets it mentions it too.
        variable = re.fullmatch(r"@(\w+)@|\$\{(\w+)\}", value)
        if directive == "define" and not variable:
            return Definition.ZERO if value == "0" else Definition.POSSIBLE
        name = variable[1] or variable[2] if directive == "define" and variable else macro
        values = [run.value_of(name) for run in self._configures]
        if not values or not all(each is not None and re.fullmatch(f"{_FALSE}|", each) for each in values):
            return Definition.POSSIBLE
        return Definition.NONE if directive == "cmakedefine" else Definition.ZERO

    def _outermost(self, name: str) -> list[str]:
        folders = {posixpath.dirname(path) for path in self._paths if posixpath.basename(path) == name}
        return sorted(
            posixpath.join(folder, name)
            for folder in folders
            if not any(
                other != folder and f"{folder}/".startswith(other and f"{other}/") for other in folders
            )
        )

    @cached_property
    def _configures(self) -> list["_RecordedConfigure"]:
        packaging = (path for path in self._paths if path.endswith(("setup.py", "pyproject.toml")))
        passed = {
            name: "ON" for path in packaging for name in _PASSED_TO_CMAKE.findall(self._tree.text(path))
        }
        projects = [CMakeBuild(self._tree, path) for path in self._outermost("CMakeLists.txt")]
        runs = [_RecordedConfigure(project, {**passed, **self._switches}) for project in projects]
        read = {path for project in projects for path in project.files_read}
        # The reader cannot follow every include, so a file that it has not met may be read all the same.
        for path in filter(_is_cmake, self._paths) if runs else ():
            if path not in read:
                runs[0].read_too(path)
        return runs

    @cached_property
    def _cmake_words(self) -> str:
        return _DROPPED_BY_GENERATOR.sub("", " ".join(word for run in self._configures for word in run.words))

    @cached_property
    def _make_words(self) -> str:
        """Every variable and recipe. The makefiles come first, since they include the other files."""
        words: list[str] = []
        read: set[str] = set()
        for path in sorted(filter(_is_makefile, self._paths), key=lambda each: not each.endswith(MAKEFILES)):
            if path not in read:
                makefile = Makefile(self._tree, posixpath.dirname(path) or ".", path, self._switches, {})
                read.update(makefile.files)
                rules = [
                    *(rule for each in makefile.rules.values() for rule in each),
                    *(rule for _, rule in makefile.patterns),
                ]
                texts = {
                    *makefile.variables.values.values(),
                    *(line for rule in rules for line in rule.recipe),
                }
                words += [makefile.variables.expand(text) for text in sorted(texts) if "-D" in text]
        return " ".join(words)

    @cached_property
    def _meson_words(self) -> str:
        words = []
        for path in self._outermost(MESON_BUILD):
            build, folder = MesonBuild(self._tree, path), posixpath.dirname(path) or "."
            run = _RecordedSetup(build, self._switches)
            with suppress(StoppedError):
                for name in MESON_OPTIONS:
                    run.run(build.parsed(joined(folder, name)))
                run.enter(folder)
                words += run.words
                continue
            words += [self._tree.text(each) for each in self._paths if each.endswith(MESON_BUILD)]
        return " ".join(words)

    def _script_reaches(self, text: str, mention: re.Pattern[str]) -> bool:
        try:
            build = SetupBuild(Script(text), has_gpu=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return True
        if build.sites and not build.read(self._switches).gpu_code:
            return True  # It is run in some other way.
        build.sites = {node for node in _strings_passed_on(build.script) if mention.search(str(node.value))}
        return bool(build.read(self._switches).gpu_code)


def _is_cmake(path: str) -> bool:
    return path.endswith(("CMakeLists.txt", ".cmake")) and not re.search(r"\.h\w*\.cmake$", path)


def _is_makefile(path: str) -> bool:
    name = posixpath.basename(path)
    is_generated_from = name.endswith((".am", ".in"))
    return name in MAKEFILES or (
        not is_generated_from and bool(re.search(r"(?i)^make(file)?\.|\.(mk|mak)$", name))
    )


def _defined_in(words: str, macro: str, flag: str) -> Definition:
    values = re.findall(rf"(?<![\w${{(]){flag}{macro}\b(=[^\s;\"']*)?", words)
    zeros = (re.fullmatch(f"={_FALSE}", value) for value in values)
    return max(
        (Definition.ZERO if is_zero else Definition.POSSIBLE for is_zero in zeros), default=Definition.NONE
    )


def _strings_passed_on(script: Script) -> Iterator[ast.Constant]:
    """A script's strings, less the names of environment variables and what stands in tests and docstrings."""
    asked: set[ast.AST] = set()
    for node in ast.walk(script.tree):
        match node:
            case ast.Call(function, [name, *_]) if script.meaning(function).endswith(
                ("getenv", "environ.get", "print")
            ):
                asked.add(name)
            case ast.Subscript(_, name) | ast.Compare(name) | ast.Expr(name):
                asked.add(name)
            case ast.Constant(str()) if node not in asked:
                yield node


class _RecordedConfigure(_Configure):
    """Keeps the arguments of the commands that may run."""

    def __init__(self, build: CMakeBuild, cached: Switches) -> None:
        self.words: list[str] = []
        super().__init__(build, cached)

    def _command(self, command: Command, is_certain: bool) -> None:
        if command.name not in _DEFINE_NOTHING and not command.name.endswith("option"):
            is_variable = command.name == "set"
            self.words += map(
                self._variables.expand,
                command.arguments[is_variable : 2 if "CACHE" in command.arguments else None],
            )
        super()._command(command, is_certain)

    def read_too(self, path: str) -> None:
        self._include(f"/{path}", is_certain=False)

    def value_of(self, variable: str) -> str | None:
        """Empty if nothing sets it, and None if a search or a test may."""
        value = self._variables.get(variable)
        is_result = variable.upper().endswith("_FOUND") or variable in self.words
        return None if value is None and is_result else value or ""


class _RecordedSetup(_Setup):
    """Keeps the strings of the statements that may run."""

    def __init__(self, build: MesonBuild, given: Switches) -> None:
        super().__init__(build, given)
        self.words: list[str] = []

    def visit(self, node: ast.expr) -> None:
        if isinstance(node, ast.Constant):
            self.words.append(str(node.value))
