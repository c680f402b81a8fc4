"""Reads a Python build script, and finds where it uses PyTorch's extension builder."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hipport.model import Span

ADAPTER = "_hipport"
_BUILDER = "torch.utils.cpp_extension"
_ADAPTED = ("CUDAExtension", "load", "load_inline", "CUDA_HOME", "_find_cuda_home")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)


class Use(NamedTuple):
    name: str
    span: Span
    is_adapted: bool = False


class Script:
    """Raises SyntaxError, ValueError or RecursionError for what Python cannot parse."""

    def __init__(self, text: str) -> None:
        self.text = text
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # A byte that is not UTF-8 keeps its width, so columns still count true.
            self._plain = re.sub("[\ud800-\udfff]", "?", text)
            self.tree = ast.parse(self._plain)
        self.line_starts = [0, *(end.end() for end in re.finditer(r"\r\n|\n|\r", text)), len(text)]
        self._parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def span(self, node: ast.expr | ast.stmt) -> Span:
        assert node.end_lineno is not None
        assert node.end_col_offset is not None
        return Span(
            self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno, node.end_col_offset)
        )

    def _offset(self, line: int, column: int) -> int:
        start = self.line_starts[line - 1]
        return start + len(self._plain[start : self.line_starts[line]].encode()[:column].decode())

    @cached_property
    def _meanings(self) -> dict[str, str]:
        """The dotted name that each imported name stands for."""
        meanings: dict[str, str] = {}
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Import):
                meanings.update({each.asname: each.name for each in node.names if each.asname})
            elif isinstance(node, ast.ImportFrom):
                for each in node.names:
                    names = _ADAPTED if each.name == "*" and node.module == _BUILDER else [each.name]
                    for name in names:
                        # Of two imports under one name, PyTorch's is the one to heed.
                        if not meanings.get(each.asname or name, "").startswith(_BUILDER):
                            meanings[each.asname or name] = f"{node.module}.{name}"
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Assign) and self._dotted(node.value, meanings) == _BUILDER:
                meanings.update({each.id: _BUILDER for each in node.targets if isinstance(each, ast.Name)})
        return meanings

    def _dotted(self, node: ast.AST, meanings: dict[str, str]) -> str:
        match node:
            case ast.Name(name):
                return meanings.get(name, name)
            case ast.Attribute(value, name) | ast.Call(
                ast.Name("getattr"), [value, ast.Constant(str(name)), *_]
            ):
                return f"{self._dotted(value, meanings)}.{name}"
            case ast.Call(function, [ast.Constant(str(name))]) if self._dotted(function, meanings).endswith(
                "import_module"
            ):
                return name
        return ""

    def meaning(self, node: ast.AST) -> str:
        return self._dotted(node, self._meanings)

    def _is_local(self, name: ast.Name) -> bool:
        """A parameter or variable hides the imported name."""
        scope = self._parents.get(name)
        while scope and not isinstance(scope, _FUNCTIONS):
            scope = self._parents.get(scope)
        nodes = list(ast.walk(scope)) if scope else []
        if any(isinstance(each, ast.alias) and name.id in (each.name, each.asname) for each in nodes):
            return False
        return any(
            (isinstance(each, ast.arg) and each.arg == name.id)
            or (isinstance(each, ast.Name) and each.id == name.id and isinstance(each.ctx, ast.Store))
            for each in nodes
        )

    def _reads(self) -> Iterator[tuple[ast.expr, str]]:
        for node in ast.walk(self.tree):
            is_read = isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
            if isinstance(node, ast.expr) and (is_read or isinstance(node, ast.Call)):
                yield node, self.meaning(node)

    def _use(self, name: str, node: ast.expr) -> Use:
        parent = self._parents[node]
        is_adapted = isinstance(parent, ast.Call) and self.meaning(parent.func).endswith((ADAPTER, "adapted"))
        return Use(name, self.span(node), is_adapted)

    def _is_in_text(self, node: ast.AST) -> bool:
        """Before Python 3.12, an f-string's parts have no true positions."""
        while node in self._parents:
            node = self._parents[node]
            if isinstance(node, ast.JoinedStr):
                span = self.span(node)
                return self.text[span.start : span.end].count("\n") > 0
        return False

    @cached_property
    def builder_uses(self) -> list[Use]:
        """What has to be adapted on ROCm."""
        wanted = set(_ADAPTED)
        if re.search(r"\bROCM_HOME\b|_find_rocm_home", self.text):  # It tells the two toolkits apart itself.
            wanted -= {"CUDA_HOME", "_find_cuda_home"}
        if not re.search(r"(?i)cuda|\.cu\b|\bgpu", self.text):
            wanted.discard("load")
        if not any(self.inline_sources()):
            wanted.discard("load_inline")
        own = {node.name for node in ast.walk(self.tree) if isinstance(node, ast.FunctionDef | ast.ClassDef)}
        uses = []
        for node, meaning in self._reads():
            module, _, name = meaning.rpartition(".")
            # A project's own module may pass this one on.
            is_builder = module == _BUILDER or (name == "CUDAExtension" and bool(module))
            is_hidden = isinstance(node, ast.Name) and (
                node.id in own or (is_builder and self._is_local(node))
            )
            if is_builder and name in wanted and not is_hidden and not self._is_in_text(node):
                uses.append(self._use(name, node))
        return sorted(uses, key=lambda use: use.span)

    @cached_property
    def setup_uses(self) -> list[Use]:
        return [self._use("setup", node) for node, meaning in self._reads() if meaning == "setuptools.setup"]

    def adapter_calls(self) -> Iterator[tuple[Span, Span]]:
        """Each call of the adapter, and its argument."""
        for node in ast.walk(self.tree):
            match node:
                case ast.Call(ast.Name(name), [argument], []) if name == ADAPTER:
                    yield self.span(node), self.span(argument)

    def inline_sources(self) -> Iterator[ast.expr]:
        """What each call of `load_inline` is given as its CUDA source."""
        for node in ast.walk(self.tree) if "load_inline" in self.text else ():
            match node:
                case ast.Call(function, arguments, keywords):
                    if isinstance(function, ast.Call) and self.meaning(function.func) == ADAPTER:
                        function = function.args[0] if function.args else function
                    if self.meaning(function) == f"{_BUILDER}.load_inline":
                        named = (each.value for each in keywords if each.arg in ("cuda_sources", None))
                        yield from [*arguments[2:3], *named][:1]

    def plain_extensions(self) -> Iterator[Span]:
        """Where a script that builds CUDA code makes an extension, if it never uses CUDAExtension."""
        uses_builder = any(meaning.startswith(_BUILDER) for _, meaning in self._reads())
        if (
            uses_builder
            and "CUDAExtension" not in self.text
            and re.search(r"""\.cu["']|["']cudart["']""", self.text)
        ):
            plain = (f"{_BUILDER}.CppExtension", "setuptools.Extension")
            yield from (self.span(node) for node, meaning in self._reads() if meaning in plain)

    def questions_for_cuda(self) -> Iterator[Span]:
        """What fails on ROCm, in a script that does not look out for it."""
        if re.search(
            r"version\.hip|ROCM_HOME", re.sub(rf"(?s)def {ADAPTER}\(.*?\]\(original\)", "", self.text)
        ):
            return
        for node, meaning in self._reads():
            parent = self._parents[node]
            is_tested = isinstance(parent, ast.Compare | ast.If | ast.IfExp | ast.BoolOp | ast.Attribute)
            is_parsed = isinstance(parent, ast.Call) and self.meaning(parent.func) not in ("print", "str")
            if meaning == "torch.version.cuda" and (is_tested or is_parsed):
                yield self.span(node)
            match node:
                case ast.Call(function, [ast.Constant("nvcc")]) if self.meaning(function) == "shutil.which":
                    yield self.span(node)
                case ast.Call(function, [command, *_]) if self._runs_nvcc(function, command):
                    yield from () if self._is_guarded(node) else [self.span(node)]
            match parent:
                case ast.Subscript(_, ast.Constant("CUDA_HOME" | "CUDA_PATH"), ast.Load()):
                    if meaning == "os.environ" and not self._is_guarded(parent):
                        yield self.span(parent)

    def _runs_nvcc(self, function: ast.expr, command: ast.expr) -> bool:
        match command:
            case ast.Constant(str(line)) | ast.List([ast.Constant(str(line)), *_]):
                return line.split()[:1] == ["nvcc"] and self.meaning(function).startswith(
                    ("subprocess.", "os.")
                )
        return False

    def _is_guarded(self, node: ast.AST) -> bool:
        """It stands in a `try`, or under a test of the environment."""
        while node in self._parents:
            node = self._parents[node]
            if isinstance(node, ast.Try):
                return True
            if isinstance(node, ast.If | ast.IfExp) and re.search("environ|getenv", ast.unparse(node.test)):
                return True
        return False

    def unfollowed_mentions(self) -> Iterator[Span]:
        """Strings that name the builder, as for a lookup that is made at run time."""
        if "hipport_torch" in self.text and not any(self.adapter_calls()):
            return
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Constant) and node.value == "CUDAExtension":
                parent = self._parents[node]
                is_only_asked = isinstance(parent, ast.Call) and self.meaning(parent.func) == "hasattr"
                if not is_only_asked and not self.meaning(parent).endswith(".CUDAExtension"):
                    yield self.span(node)
