"""Follows the branches of a script in Python's syntax, as far as its conditions can be told."""

import ast
from collections.abc import Sequence

from hipport.buildsys.switches.logic import Truth, all_of, any_of, negated
from hipport.buildsys.switches.switch_search import UNKNOWN, Switch

Value = str | int | tuple["Value", ...] | None
_STRING_METHODS = ("lower", "upper", "strip", "casefold")
_DEEPEST = 20
_MOST_STEPS = 100_000


class StoppedError(Exception):
    """The script is sure to end here."""


def truth(value: Value) -> Truth:
    return None if value == UNKNOWN else bool(value)


def _as_value(holds: Truth) -> Value:
    return UNKNOWN if holds is None else holds


class Interpreter:
    """A subclass says what the build system's functions answer, and which expressions are GPU code."""

    def __init__(self) -> None:
        self.variables: dict[str, Value] = {}
        self.functions: dict[str, ast.FunctionDef] = {}
        self.offered: list[Switch] = []
        self.steps = 0
        self.is_certain = True
        self._results: list[list[Value]] = [[]]

    def visit(self, node: ast.expr) -> None:
        """Is told of each expression that may be evaluated."""

    def call(self, node: ast.Call, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        return UNKNOWN

    def lookup(self, node: ast.expr) -> Value:
        """The value of an expression that the interpreter cannot work out."""
        return UNKNOWN

    def run(self, block: Sequence[ast.stmt], is_certain: bool = True) -> bool:
        """Returns whether the block is sure to be left by `return`."""
        outer, self.is_certain = self.is_certain, self.is_certain and is_certain
        try:
            return any(map(self._statement, block))
        finally:
            self.is_certain = outer

    def stop(self) -> None:
        if self.is_certain:
            raise StoppedError

    def _statement(self, node: ast.stmt) -> bool:
        self.steps += 1
        match node:
            case ast.If(test, body, otherwise):
                if (holds := truth(self.value(test))) is not None:
                    return self.run(body if holds else otherwise)
                return all([self.run(body, is_certain=False), self.run(otherwise, is_certain=False)])
            case ast.Assign(targets, value):
                self._assign(targets, self.value(value))
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign([target], self.value(value))
            case ast.AugAssign(target, _, value):
                self.value(value)
                self._assign([target], UNKNOWN)
            case ast.FunctionDef(name):
                self.functions[name] = node
            case ast.Return(value):
                self._results[-1].append(self.value(value) if value else None)
                return True
            case ast.Raise():
                self.stop()
            case ast.Assert(test):
                if truth(self.value(test)) is False:
                    self.stop()
            case ast.Try(body, _, otherwise, finally_):
                try:
                    return self.run([*body, *otherwise, *finally_])
                except StoppedError:
                    return any(self.run(handler.body) for handler in node.handlers)
            case ast.With(_, body) | ast.ClassDef(body=body):
                return self.run(body)
            case ast.For(target, source, body):
                self.value(source)
                self._assign([target], UNKNOWN)
                self.run(body, is_certain=False)
            case ast.Expr(value):
                self.value(value)
        return False

    def _assign(self, targets: Sequence[ast.expr], value: Value) -> None:
        for target in targets:
            if isinstance(target, ast.Name):
                is_known = self.is_certain or self.variables.get(target.id, value) == value
                self.variables[target.id] = value if is_known else UNKNOWN
            elif isinstance(target, ast.Tuple):
                self._assign(target.elts, UNKNOWN)

    def value(self, node: ast.expr) -> Value:
        self.visit(node)
        match node:
            case ast.Constant(str() | int() | None as constant):
                return constant
            case ast.Name(name) if name in self.variables:
                return self.variables[name]
            case ast.Tuple(items) | ast.Set(items):
                return tuple(map(self.value, items))
            case ast.UnaryOp(ast.Not(), operand):
                return _as_value(negated(truth(self.value(operand))))
            case ast.BoolOp(operator, operands):
                values = list(map(self.value, operands))
                combine = any_of if isinstance(operator, ast.Or) else all_of
                return _as_value(combine(list(map(truth, values))))
            case ast.IfExp(test, then, otherwise):
                if (holds := truth(self.value(test))) is not None:
                    return self.value(then if holds else otherwise)
                self.value(then), self.value(otherwise)
                return UNKNOWN
            case ast.Compare(left, [operator], [right]):
                return self.compare(left, operator, right)
            case ast.Call():
                return self._call(node)
        # Lists are among these, since scripts go on to change them.
        self._evaluate_parts(node)
        return self.lookup(node)

    def _evaluate_parts(self, node: ast.AST) -> None:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.value(child)
            else:
                self._evaluate_parts(child)

    def compare(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Value:
        first = self.value(left)
        second = tuple(map(self.value, right.elts)) if isinstance(right, ast.List) else self.value(right)
        if UNKNOWN in (first, second):
            return UNKNOWN
        match operator, second:
            case ast.Eq() | ast.Is() | ast.NotEq() | ast.IsNot(), _:
                return (first == second) == isinstance(operator, ast.Eq | ast.Is)
            case ast.In() | ast.NotIn(), tuple(items) if UNKNOWN not in items:
                return (first in items) == isinstance(operator, ast.In)
            case ast.In() | ast.NotIn(), str(text):
                return (str(first) in text) == isinstance(operator, ast.In)
        return UNKNOWN

    def _call(self, node: ast.Call) -> Value:
        receiver = self.value(node.func.value) if isinstance(node.func, ast.Attribute) else None
        self.visit(node.func)
        if not isinstance(node.func, ast.Attribute | ast.Name):
            self.value(node.func)
        arguments = list(map(self.value, node.args))
        keywords = {each.arg or "": self.value(each.value) for each in node.keywords}
        match node.func:
            case ast.Attribute(attr=method) if method in _STRING_METHODS and isinstance(receiver, str):
                return str(getattr(receiver, method)())
            case ast.Name(name) if name in self.functions:
                return self.run_function(self.functions[name], arguments, keywords)
        return self.call(node, arguments, {**keywords, "self": receiver})

    def run_function(
        self, function: ast.FunctionDef, arguments: list[Value], keywords: dict[str, Value]
    ) -> Value:
        if len(self._results) > _DEEPEST or self.steps > _MOST_STEPS:
            return UNKNOWN
        names = [each.arg for each in function.args.args]
        defaults = dict(zip(reversed(names), map(self.value, reversed(function.args.defaults)), strict=False))
        given = (
            dict.fromkeys(names, UNKNOWN) | defaults | dict(zip(names, arguments, strict=False)) | keywords
        )
        outer, self.variables = self.variables, self.variables | given
        self._results.append([])
        try:
            returns = self.run(function.body)
        finally:
            results, self.variables = set(self._results.pop()), outer
        results |= set() if returns else {None}
        return results.pop() if len(results) == 1 else UNKNOWN
