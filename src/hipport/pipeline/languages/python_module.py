"""Questions about a Python module: what a name stands for, and what becomes of a value."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from hipport.buildsys.scripts import Script
from hipport.model import Span
from hipport.rules.languages import word

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_BRANCHES = (ast.If, ast.IfExp, ast.While)
_LEAVING = (ast.Return, ast.Raise, ast.Continue, ast.Break)
_CONTAINERS = (ast.Dict, ast.List, ast.Tuple, ast.FormattedValue, ast.keyword)
_CUDA_VERSION = "torch.version.cuda"
_DEEPEST = 20


class Module:
    """Raises what `Script` does."""

    def __init__(self, text: str) -> None:
        self.text, self._script = text, Script(text)
        self.nodes = list(ast.walk(self._script.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self._mentions: dict[ast.AST, bool] = {}
        self._assigned: dict[tuple[ast.AST, str], list[ast.expr]] = defaultdict(list)
        self._loads: dict[str, list[ast.Name]] = defaultdict(list)
        for node in self.nodes:
            match node:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                    ast.Name(name), _, ast.expr() as value
                ):
                    self._assigned[self._scope(node), name].append(value)
                case ast.Name(name, ast.Load()):
                    self._loads[name].append(node)

    def span(self, node: ast.expr | ast.stmt) -> Span:
        """An f-string stands for its parts, which have no true positions before Python 3.12."""
        strings = [each for each in self.ancestors(node) if isinstance(each, ast.JoinedStr)]
        return self._script.span(strings[-1] if strings else node)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def _scope(self, node: ast.AST) -> ast.AST:
        return next(
            (each for each in self.ancestors(node) if isinstance(each, _FUNCTIONS)), self._script.tree
        )

    def _values(self, name: ast.Name) -> list[ast.expr]:
        keys = ((self._scope(name), name.id), (self._script.tree, name.id))
        return next((self._assigned[key] for key in keys if key in self._assigned), [])

    def meaning(self, node: ast.AST, depth: int = 0) -> str:
        """A dotted name with `()` for each call, through imports and variables that are assigned once."""
        match node:
            case _ if depth > _DEEPEST:
                return ""
            case ast.Attribute(value, name) | ast.Call(
                ast.Name("getattr"), [value, ast.Constant(str(name)), *_]
            ):
                return f"{self.meaning(value, depth + 1)}.{name}"
            case ast.Call(function):
                return self._script.meaning(node) or f"{self.meaning(function, depth + 1)}()"
            case ast.Name() if len(values := self._values(node)) == 1:
                return self.meaning(values[0], depth + 1)
        return self._script.meaning(node)

    @cached_property
    def _reads(self) -> list[tuple[ast.expr, str]]:
        stars = [
            node.module
            for node in self.nodes
            if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
        ]
        found: list[tuple[ast.expr, str]] = []
        for node in self.nodes:
            match node:
                case ast.Name(_, ast.Load()) if self._values(node):
                    pass  # What it was assigned has been read already.
                case (
                    ast.Name(_, ast.Load()) | ast.Attribute(_, _, ast.Load()) | ast.Call(ast.Name("getattr"))
                ):
                    name = self.meaning(node)
                    found += [(node, each) for each in (name, *(f"{module}.{name}" for module in stars))]
        return found

    def reads(self) -> Iterator[tuple[ast.expr, str]]:
        """Each name or attribute that is read, with what it may stand for."""
        return iter(self._reads)

    def is_shown(self, node: ast.AST) -> bool:
        """It is part of what is printed, logged or raised."""
        for parent in self.ancestors(node):
            if isinstance(parent, ast.Assert):
                return node is parent.msg
            if isinstance(parent, ast.stmt):
                return False
            if isinstance(parent, ast.Call) and word("output").fullmatch(self.meaning(parent.func)):
                return True
            node = parent
        return False

    def matters(self, node: ast.AST, may_be_none: bool, depth: int = 0) -> bool:
        """The value does more than get shown. One that `may_be_none` can be stored, but not taken apart."""
        parent = self.parents[node]
        if may_be_none and (isinstance(parent, _CONTAINERS) or self._is_only_named(parent)):
            return False
        if self.is_shown(node):
            is_parsed = isinstance(parent, ast.Call) and not word("output").fullmatch(
                self.meaning(parent.func)
            )
            return may_be_none and (is_parsed or isinstance(parent, ast.Attribute | ast.Subscript))
        uses = self._uses_of_result(node) if depth < _DEEPEST // 4 else []
        if not uses:
            return True
        still_none = may_be_none and isinstance(parent, ast.Assign | ast.AnnAssign)
        return (may_be_none and not still_none and not self._is_only_tested(parent)) or any(
            not self.knows_rocm(use) and self.matters(use, still_none, depth + 1) for use in uses
        )

    def _is_only_tested(self, node: ast.AST) -> bool:
        """None does no harm to this operation, so what counts is the use of its answer."""
        match node:
            case ast.Compare(_, [ast.Is() | ast.IsNot() | ast.Eq() | ast.NotEq()]) | ast.UnaryOp(ast.Not()):
                return True
        return isinstance(node, ast.Call) and self.meaning(node.func) == "bool"

    def _is_only_named(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and self.meaning(node.func).rpartition(".")[2] in (
            "str",
            "repr",
            "format",
        )

    def _uses_of_result(self, node: ast.AST) -> list[ast.Name]:
        """The reads of the variables that the statement around `node` assigns."""
        statement = next(each for each in self.ancestors(node) if isinstance(each, ast.stmt))
        match statement:
            case ast.Assign([target]) | ast.AnnAssign(target):
                targets = target.elts if isinstance(target, ast.Tuple) else [target]
                scope = self._scope(statement)
                names = [each.id for each in targets if isinstance(each, ast.Name)]
                uses = (use for name in names for use in self._loads[name])
                return (
                    [use for use in uses if scope in self.ancestors(use)]
                    if len(names) == len(targets)
                    else []
                )
        return []

    def knows_rocm(self, node: ast.AST) -> bool:
        """Its statement, a test around it or an earlier way out tells ROCm from CUDA."""
        for child, parent in zip((node, *self.ancestors(node)), self.ancestors(node), strict=False):
            if isinstance(parent, _BRANCHES):
                if self._mentions_rocm(parent.test) or self._asks_for_cuda(parent, child):
                    return True
            elif _is_simple_statement(parent) and self._mentions_rocm(parent):
                return True
            if isinstance(child, ast.stmt) and self._follows_rocm_branch(child, parent):
                return True
        return False

    def _follows_rocm_branch(self, statement: ast.stmt, parent: ast.AST) -> bool:
        """An earlier `if` for ROCm leaves the block, or a later `elif` is for ROCm."""
        if isinstance(statement, ast.If) and any(map(self._mentions_rocm, _later_tests(statement))):
            return True
        blocks = (getattr(parent, name, ()) for name in ("body", "orelse", "finalbody"))
        block = next((each for each in blocks if statement in each), ())
        return any(
            isinstance(each, ast.If)
            and isinstance(each.body[-1], _LEAVING)
            and (self._mentions_rocm(each.test) or self._denies_cuda(each.test))
            for each in takewhile(lambda each: each is not statement, block)
        )

    def _asks_for_cuda(self, branch: ast.If | ast.IfExp | ast.While, child: ast.AST) -> bool:
        """`child` runs only where PyTorch has a CUDA version. The test itself has the finding."""
        body = branch.body if isinstance(branch.body, list) else [branch.body]
        if child in body:
            return self._implies_cuda(branch.test)
        if child is branch.test:
            return isinstance(branch, ast.If) and self._only_checks_version(branch)
        return self._denies_cuda(branch.test)

    def _implies_cuda(self, test: ast.expr) -> bool:
        match test:
            case ast.BoolOp(ast.And(), parts):
                return any(map(self._implies_cuda, parts))
            case ast.Compare(tested, [ast.IsNot() | ast.NotEq()], [ast.Constant(None)]) | tested:
                return self.meaning(tested) == _CUDA_VERSION
        return False

    def _denies_cuda(self, test: ast.expr) -> bool:
        """It holds wherever PyTorch has no CUDA version."""
        match test:
            case ast.BoolOp(ast.Or(), parts):
                return any(map(self._denies_cuda, parts))
            case ast.Compare(tested, [ast.Is() | ast.Eq()], [ast.Constant(None)]) | ast.UnaryOp(
                ast.Not(), tested
            ):
                return self.meaning(tested) == _CUDA_VERSION
        return False

    def _only_checks_version(self, branch: ast.If) -> bool:
        """All that ROCm skips is a complaint about the CUDA version."""
        inner = [node for statement in branch.body for node in ast.walk(statement)]
        last = branch.body[-1]
        return (
            self._implies_cuda(branch.test)
            and not branch.orelse
            and isinstance(last, ast.If)
            and isinstance(last.body[-1], ast.Raise)
            and all(
                isinstance(each, ast.Assign | ast.If | ast.Raise)
                for each in inner
                if isinstance(each, ast.stmt)
            )
            and any(self.meaning(each) == _CUDA_VERSION for each in inner)
        )

    def _mentions_rocm(self, tree: ast.AST) -> bool:
        """By a name, an attribute or a variable's value. Messages do not count."""
        if tree not in self._mentions:
            self._mentions[tree] = False  # A variable's value may name the variable.
            self._mentions[tree] = any(map(self._is_rocm, ast.walk(tree)))
        return self._mentions[tree]

    def _is_rocm(self, node: ast.AST) -> bool:
        match node:
            case ast.Name(name):
                return bool(word("rocm").search(name)) or any(map(self._mentions_rocm, self._values(node)))
            case ast.Attribute(_, name) | ast.Constant(str(name)):
                return " " not in name and bool(word("rocm").search(name))
        return False

    def failure_is_caught(self, node: ast.AST) -> bool:
        """It stands in a `try` whose handler carries on."""
        return any(
            isinstance(parent, ast.Try)
            and child in parent.body
            and any(not isinstance(handler.body[-1], ast.Raise) for handler in parent.handlers)
            for child, parent in zip((node, *self.ancestors(node)), self.ancestors(node), strict=False)
        )


def _is_simple_statement(node: ast.AST) -> bool:
    return isinstance(node, ast.stmt) and not hasattr(node, "body") and not isinstance(node, ast.Match)


def _later_tests(statement: ast.If) -> Iterator[ast.expr]:
    while len(statement.orelse) == 1 and isinstance(following := statement.orelse[0], ast.If):
        statement = following
        yield statement.test
