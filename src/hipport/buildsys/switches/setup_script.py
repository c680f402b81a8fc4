"""Reads a setup.py as it would run on a machine with ROCm and no GPU, with some environment variables set."""

import ast
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from hipport.buildsys.scripts import ADAPTER, Script
from hipport.buildsys.switches.interpreter import Interpreter, StoppedError, Value, truth
from hipport.buildsys.switches.switch_search import MAIN_SWITCH, UNKNOWN, Switch, Switches, Trial
from hipport.syntax.regex import Regex

_GPU_TEXT = Regex(r"(?i).*\.cu|(?:-D)?\w*(?:cuda|gpu)\w*(?::bool)?=(?:on|1|true|yes)")
_YES_OR_NO = Regex(r"(?i)on|off|yes|no|true|false")
_READS_ENVIRONMENT = ("os.getenv", "os.environ.get")
_ASKS_FOR_A_GPU = ("torch.cuda.is_available", "torch.cuda.device_count")
_NO_SWITCHES = ("HOME", "PATH", "ROOT", "DIR", "ARCH", "LIST")
_ON_ROCM: dict[str, Value] = {
    "__name__": "__main__",
    "sys.platform": "linux",
    "os.name": "posix",
    "torch.version.cuda": None,
    "torch.version.hip": "7",
    "torch.utils.cpp_extension.CUDA_HOME": "/stand-in",
    "torch.utils.cpp_extension.ROCM_HOME": "/rocm",
}


class SetupBuild:
    def __init__(self, script: Script, has_gpu: bool = False) -> None:
        self.script, self.has_gpu = script, has_gpu
        nodes = [node for node in ast.walk(script.tree) if isinstance(node, ast.expr)]
        builders = {node for node in nodes if script.meaning(node).endswith("CUDAExtension")}
        self.sites = builders or set(filter(_is_text(_GPU_TEXT.fullmatch), nodes))
        """The expressions that stand for GPU code."""
        compared = [part for node in nodes if isinstance(node, ast.Compare) for part in ast.walk(node)]
        words = filter(
            _is_text(lambda text: _YES_OR_NO.fullmatch(text) or MAIN_SWITCH.fullmatch(text)), compared
        )
        self.values = ["1", "0", *(str(word.value) for word in words if isinstance(word, ast.Constant))]
        self.named = {node.id for node in nodes if isinstance(node, ast.Name)}
        self.gpu_questions = [node for node in nodes if script.meaning(node) in _ASKS_FOR_A_GPU]
        listed = {each for node in nodes for each in _listed_in(node)}.difference(compared)
        self.hints = {
            *filter(_is_text(lambda text: text.endswith(".cu")), nodes),
            *filter(_is_text(lambda text: text.lower() in ("cuda", "gpu")), listed),
        }
        """Names of GPU sources and back ends. Their way to a builder is not followed."""

    @cached_property
    def _hints_for_a_gpu(self) -> set[ast.expr]:
        """Those that the script comes to only if PyTorch sees a GPU."""
        if self.has_gpu or not self.gpu_questions:
            return set()
        return self._run({}, has_gpu=True).hints - self._hints_without_gpu

    def read(self, switches: Switches) -> Trial:
        run = self._run(switches, self.has_gpu)
        is_without = self._hints_for_a_gpu and run.hints <= self._hints_without_gpu
        return Trial(frozenset(() if is_without else run.reached), tuple(run.offered), run.steps)

    @cached_property
    def _hints_without_gpu(self) -> set[ast.expr]:
        return self._run({}, has_gpu=False).hints

    def _run(self, switches: Switches, has_gpu: bool) -> "_Run":
        run = _Run(self, switches, has_gpu)
        try:
            run.run(self.script.tree.body)
        except StoppedError:
            run.reached.clear()
            return run
        # setuptools calls the methods of a command class, and functions that it is handed.
        for name, function in list(run.functions.items()):
            if name not in run.called and (name not in self.named or name in run.passed):
                with suppress(StoppedError):
                    run.run_function(function, [], {})
        return run


def _listed_in(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.List(items) | ast.Call(ast.Attribute(attr="append"), items):
            return items
    return []


def _is_text(fits: Callable[[str], object]) -> Callable[[ast.AST], bool]:
    return lambda node: (
        isinstance(node, ast.Constant) and isinstance(node.value, str) and bool(fits(node.value))
    )


class _Run(Interpreter):
    def __init__(self, build: SetupBuild, environment: Switches, has_gpu: bool) -> None:
        super().__init__()
        self._build, self._environment, self._has_gpu = build, environment, has_gpu
        self.hints: set[ast.expr] = set()
        self.reached: set[str] = set()
        self.called: set[str] = set()
        self.passed: set[str] = set()

    def visit(self, node: ast.expr) -> None:
        if node in self._build.sites:
            self.reached.add(f"{node.lineno}:{node.col_offset}")
        if node in self._build.hints:
            self.hints.add(node)

    def run_function(
        self, function: ast.FunctionDef, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value:
        self.called.add(function.name)
        if function.name == ADAPTER and arguments:
            return arguments[0]
        return super().run_function(function, arguments, keywords)

    def _variable(self, name: Value, default: Value) -> Value:
        """Of the environment. Folders and lists of architectures are no switches, and may be set already."""
        if not isinstance(name, str) or not name.isidentifier() or name.endswith(_NO_SWITCHES):
            return UNKNOWN
        self.offered += [Switch(name, value) for value in self._build.values if value != default]
        return self._environment.get(name, default)

    def call(self, node: ast.Call, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        match self._build.script.meaning(node.func), arguments:
            case function, [name, *default] if function in _READS_ENVIRONMENT:
                return self._variable(name, default[0] if default else keywords.get("default"))
            case function, [] if function in _ASKS_FOR_A_GPU:
                return int(self._has_gpu)
            case "sys.exit" | "exit", _:
                self.stop()
            case "platform.system", []:
                return "Linux"
            case "bool", [value] if value != UNKNOWN:
                return truth(value)
            case "int", [str() | int() as value] if str(value).isdecimal():
                return int(value)
            case "str", [value]:
                return str(value)
            case function, [str(text)] if function.endswith("strtobool") and text != UNKNOWN:
                return text.lower() in ("1", "y", "yes", "on", "true")
        return UNKNOWN

    def compare(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Value:
        if self._build.script.meaning(right) == "os.environ":
            value = self._variable(self.value(left), None)
            return value if value == UNKNOWN else (value is not None) == isinstance(operator, ast.In)
        if self._build.script.meaning(right) == "sys.argv" and str(self.value(left)).startswith("--"):
            return isinstance(operator, ast.NotIn)  # pip passes no option of the script's own.
        if isinstance(operator, ast.Gt) and isinstance(right, ast.Constant) and right.value == 0:
            return count > 0 if isinstance(count := self.value(left), int) else UNKNOWN
        return super().compare(left, operator, right)

    def lookup(self, node: ast.expr) -> Value:
        if isinstance(node, ast.Name):
            self.passed.add(node.id)
        if isinstance(node, ast.Subscript) and self._build.script.meaning(node.value) == "os.environ":
            return self._variable(self.value(node.slice), None)
        return _ON_ROCM.get(self._build.script.meaning(node), UNKNOWN)
