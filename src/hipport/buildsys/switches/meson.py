"""Reads a Meson project as `meson setup` would under with-rocm, with some options set."""

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from hipport.buildsys.switches.interpreter import Interpreter, StoppedError, Value
from hipport.buildsys.switches.switch_search import NAMES_GPU, UNKNOWN, Switch, Switches, Tree, Trial, joined
from hipport.syntax.regex import Regex

MESON_BUILD = "meson.build"
MESON_OPTIONS = ("meson.options", "meson_options.txt")
_TOKEN = Regex(r"""(?s)'''.*?'''|'(?:\\.|[^'\\\n])*'|#[^\n]*|\\\r?\n|\w+|\S|\n""")
_IN_PYTHON = {"true": "True", "false": "False", "import": "import_"}
_SEARCHES = ("dependency", "add_languages", "find_program", "find_library")
_SERVED = Regex(r"cuda|nvcc|cudart|cublas|cufft|curand|cusolver|cusparse")
_FEATURE_QUESTIONS = {
    "enabled": ("enabled",),
    "disabled": ("disabled",),
    "auto": ("auto",),
    "allowed": ("enabled", "auto"),
}


def _statements(text: str) -> Iterator[list[str]]:
    """The tokens of each, with keyword arguments in Python's spelling."""
    tokens: list[str] = []
    brackets: list[str] = []
    for token in _TOKEN.findall(text + "\n"):
        if token == "\n" and tokens and not brackets:
            yield tokens
            tokens = []
        elif token[0] not in "#\\\n":
            brackets += [token] if token in ("(", "[", "{") else []
            del brackets[len(brackets) - (token in (")", "]", "}")) :]
            is_keyword = token == ":" and brackets[-1:] == ["("] and tokens[-2:-1] in (["("], [","])
            tokens.append("=" if is_keyword else _IN_PYTHON.get(token, token))


def _python(tokens: list[str]) -> ast.stmt:
    """Meson's expressions are nearly Python's. Of one that is not, only the strings are kept."""
    text = re.sub(r"([=!<>+]) =", r"\1=", " ".join(tokens))
    with (
        suppress(SyntaxError, ValueError, IndexError, RecursionError, MemoryError),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        return ast.parse(text).body[0]
    strings = ast.List([ast.Constant(token.strip("'")) for token in tokens if token[0] == "'"])
    return ast.Assign([ast.Name(tokens[0])], strings) if tokens[1:2] == ["="] else ast.Expr(strings)


def _condition(tokens: list[str]) -> ast.expr:
    parsed = _python(tokens)
    return parsed.value if isinstance(parsed, ast.Expr) else ast.Constant(UNKNOWN)


def parse(text: str) -> list[ast.stmt]:
    top: list[ast.stmt] = []
    blocks = [top]
    open_ifs: list[ast.If] = []
    for first, *rest in _statements(text):
        if first in ("elif", "else", "endif", "endforeach") and open_ifs:
            blocks.pop()
            closed = open_ifs.pop()
            if first.startswith("end"):
                continue
            home = closed.orelse
        elif first in ("if", "foreach"):
            home = blocks[-1]
        else:
            blocks[-1].append(_python([first, *rest]))
            continue
        # A loop is read as a branch that may be taken.
        test = _condition(["[", *rest[rest.index(":") + 1 :], "]"] if ":" in rest[:4] else rest or ["True"])
        open_ifs.append(ast.If(test, [], []))
        home.append(open_ifs[-1])
        blocks.append(open_ifs[-1].body)
    return top


class MesonBuild:
    def __init__(self, tree: Tree, path: str) -> None:
        self.tree, self._folder = tree, posixpath.dirname(path) or "."
        self.parsed = cache(lambda file: parse(tree.text(file)) if file in tree.paths else [])

    def read(self, switches: Switches) -> Trial:
        run = _Setup(self, switches)
        with suppress(StoppedError):
            for name in MESON_OPTIONS:
                run.run(self.parsed(joined(self._folder, name)))
            run.enter(self._folder)
        is_built = run.has_cuda and (run.sources or not self.tree.gpu_sources)
        return Trial(frozenset(run.sources or ["any"] if is_built else []), tuple(run.offered), run.steps)


class _Setup(Interpreter):
    def __init__(self, build: MesonBuild, given: Switches) -> None:
        super().__init__()
        self._build, self._given = build, given
        self._options: dict[str, Value] = {}
        self._choices: dict[str, list[str]] = {}
        self._folders: list[str] = []
        self.sources: set[str] = set()
        self.has_cuda = False

    def enter(self, folder: str) -> None:
        if folder not in self._folders:
            self._folders.append(folder)
            # subdir_done() ends one file, and error() all of them.
            with suppress(_SubdirDoneError):
                self.run(self._build.parsed(joined(folder, MESON_BUILD)))
            self._folders.pop()

    def visit(self, node: ast.expr) -> None:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.endswith(".cu"):
            self.sources.add(f"{self._folders[-1:]} {node.value}")

    def lookup(self, node: ast.expr) -> Value:
        is_plain = isinstance(node, ast.List) and all(isinstance(each, ast.Constant) for each in node.elts)
        return tuple(map(self.value, node.elts)) if isinstance(node, ast.List) and is_plain else UNKNOWN

    def call(self, node: ast.Call, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        function = node.func.attr if isinstance(node.func, ast.Attribute) else getattr(node.func, "id", "")
        receiver = keywords["self"]
        match function, arguments:
            case "option", [str(name)]:
                self._declare(name, keywords)
            case "get_option", [str(name)]:
                self.offered += [Switch(name, value) for value in self._choices.get(name, [])]
                return self._options.get(name, UNKNOWN)
            case "project", [_, *languages]:
                self.has_cuda |= "'cuda'" in repr(languages)
                self._apply_defaults(keywords.get("default_options"))
            case "subdir", [str(name)] if self._folders:
                self.enter(joined(self._folders[-1], name))
            case "subdir_done", [] if self.is_certain:
                raise _SubdirDoneError
            case "error", _:
                self.stop()
            case "system", []:
                return "linux"
            case "found", []:
                return receiver
            case "contains", [item] if isinstance(receiver, tuple) and item != UNKNOWN:
                return item in receiver
            case _, [] if function in _FEATURE_QUESTIONS and receiver != UNKNOWN:
                return receiver in _FEATURE_QUESTIONS[function]
            case _ if function in _SEARCHES:
                if keywords.get("required") == "disabled":
                    return False
                is_cuda = bool(_SERVED.search(ast.unparse(node)))
                self.has_cuda |= is_cuda
                return is_cuda or UNKNOWN
        return UNKNOWN

    def _declare(self, name: str, keywords: dict[str, Value]) -> None:
        kind, choices = keywords.get("type"), keywords.get("choices")
        listed = [str(each) for each in choices] if isinstance(choices, tuple) else ["cuda"]
        defaults: dict[Value, Value] = {"boolean": True, "feature": "auto", "combo": "".join(listed[:1])}
        default = defaults.get(kind, UNKNOWN)
        self._set(name, str(kind), self._given.get(name, keywords.get("value", default)))
        if kind == "boolean":
            self._choices[name] = ["false" if self._options[name] else "true"]
        else:
            self._choices[name] = ["enabled"] if kind == "feature" else list(filter(NAMES_GPU.search, listed))

    def _set(self, name: str, kind: str, value: Value) -> None:
        if isinstance(value, str) and kind in ("boolean", "array") and value != UNKNOWN:
            value = value == "true" if kind == "boolean" else tuple(value.split(","))
        self._options[name] = value

    def _apply_defaults(self, defaults: Value) -> None:
        for name, _, value in (
            (str(each).partition("=") for each in defaults) if isinstance(defaults, tuple) else ()
        ):
            if name in self._options and name not in self._given:
                self._set(name, "boolean" if isinstance(self._options[name], bool) else "", value)


class _SubdirDoneError(Exception):
    pass
