"""The values of integer constant expressions. None stands for one that is not known."""

import operator
from collections.abc import Callable, Iterable

from hipport.sema import builtins
from hipport.sema.declarators import Role, Symbol
from hipport.sema.symbols import acyclic, lookup
from hipport.sema.types import Type, named_type, symbol_type, symbols_of, type_of
from hipport.syntax.tree import Node

_WIDEST_SHIFT = 64
_NOT_KNOWN: int | None = None
_UNARY: dict[str, Callable[[int], int]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.inv,
    "!": operator.not_,
}
_BINARY: dict[str, Callable[[int, int], int | None]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&&": lambda a, b: bool(a and b),
    "||": lambda a, b: bool(a or b),
    "/": lambda a, b: abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1) if b else None,
    "%": lambda a, b: abs(a) % abs(b) * (1 if a >= 0 else -1) if b else None,
    "<<": lambda a, b: a << b if 0 <= b < _WIDEST_SHIFT else None,
    ">>": lambda a, b: a >> b if 0 <= b < _WIDEST_SHIFT else None,
}
_PRECEDENCE = {
    sign: level
    for level, signs in enumerate(
        ["?", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"]
    )
    for sign in signs.split()
}
_NAMED = {
    "true": 1,
    "false": 0,
    "warpSize": 32,
    "UINT_MAX": 2**32 - 1,
    "UINT32_MAX": 2**32 - 1,
    "INT_MAX": 2**31 - 1,
}
Assumption = Callable[[Node], int | None]


@acyclic(_NOT_KNOWN)
def value_of(node: Node) -> int | None:
    """Through macros, enumerators, constants, casts and `sizeof`, wrapped as its type would wrap it."""
    return evaluate(node, value_of, lambda _: None)


def value_given(node: Node, assume: Assumption) -> int | None:
    """`assume` is asked about each node first. It may give a value to a variable, or to `threadIdx.x`."""

    def value(each: Node) -> int | None:
        return evaluate(each, value, assume)

    try:
        return value(node)
    except RecursionError:  # As for `const int n = n;`.
        return None


def evaluate(node: Node, value: Assumption, assume: Assumption) -> int | None:
    if (assumed := assume(node)) is not None:
        return assumed
    found = None if node.has_error else _unwrapped_value(node, value)
    return None if found is None else _wrapped(int(found), type_of(node))


def _wrapped(value: int, kind: Type) -> int | None:
    if kind.shape or kind.is_floating:
        return None
    if kind.name not in builtins.INTEGERS or kind.name == "bool":
        return int(bool(value)) if kind.name == "bool" else value
    span = 1 << 8 * builtins.INTEGERS[kind.name]
    return value % span if kind.name.startswith("unsigned") else (value + span // 2) % span - span // 2


def _unwrapped_value(node: Node, value: Assumption) -> int | None:
    kind, parts, sign = node.type, node.children, node.field_text("operator")
    if kind == "number_literal":
        return builtins.integer_value(node.text)
    if kind in ("identifier", "qualified_identifier", "type_identifier", "true", "false"):
        symbols = lookup(node)
        if any(each.role is Role.MACRO for each in symbols):
            return _macro_value(node, value)
        return _agreed(_symbol_value(each, value) for each in symbols) if symbols else _NAMED.get(node.text)
    if kind in (
        "parenthesized_expression",
        "initializer_list",
        "argument_list",
        "parameter_list",
        "parameter_declaration",
    ):
        return value(parts[0]) if len(parts) == 1 else None
    if kind in ("cast_expression", "compound_literal_expression"):
        return value(parts[-1]) if type_of(node).is_arithmetic else None
    if kind == "call_expression":
        return _call_value(node, value)
    if kind == "sizeof_expression" and node.text.startswith("sizeof"):  # `typeid` parses as this too.
        operand = parts[0].unwrapped
        return size_of(type_of(operand) or named_type(operand))
    if kind == "conditional_expression":
        return None if (test := value(parts[0])) is None else value(parts[-2] if test else parts[-1])
    if kind == "unary_expression" and sign in _UNARY:
        return None if (only := value(parts[0])) is None else _UNARY[sign](only)
    if kind == "binary_expression" and sign in _BINARY:
        left, right = value(parts[0]), value(parts[-1])
        return None if left is None or right is None else _BINARY[sign](left, right)
    return None


def _call_value(call: Node, value: Assumption) -> int | None:
    callee, arguments = call.children[0].unwrapped, call.children[-1]
    symbols = lookup(callee)
    if any(each.role is Role.MACRO for each in symbols):
        return _macro_value(call, value)
    if not symbols and callee.text.split(":")[-1] in ("min", "max"):
        values = [each for each in map(value, arguments.children) if each is not None]
        is_pair = len(values) == len(arguments.children) == 2
        return (min if callee.text.endswith("min") else max)(values) if is_pair else None
    is_cast = all(each.role is not Role.FUNCTION for each in symbols) and type_of(call).is_arithmetic
    return value(arguments) if is_cast else None


def _macro_value(use: Node, value: Assumption) -> int | None:
    return _agreed(None if _is_split(each, use) else value(each) for each in use.tree.unit.expansions(use))


def _is_split(body: Node, use: Node) -> bool:
    """After `#define SIDE 8 + 8`, the value of `SIDE * 2` is not twice that of `SIDE`."""
    if not (outer := use.parent) or not (inside := _operator(body)):
        return False
    if not (beside := _operator(outer)):
        return outer.type in ("unary_expression", "cast_expression")
    if _PRECEDENCE[inside] != _PRECEDENCE[beside]:
        return _PRECEDENCE[inside] < _PRECEDENCE[beside]
    is_first = outer.children[0] == use
    return is_first if beside == "?" else not is_first and beside != "+" and (inside, beside) != ("*", "*")


def _operator(node: Node) -> str:
    if node.type == "binary_expression" and (sign := node.field_text("operator")) in _PRECEDENCE:
        return sign
    return "?" if node.type == "conditional_expression" else ""


def _agreed(values: Iterable[int | None]) -> int | None:
    found = set(values)
    return found.pop() if len(found) == 1 else None


def _symbol_value(symbol: Symbol, value: Assumption) -> int | None:
    declaration = symbol.declaration
    if symbol.role is Role.ENUMERATOR and declaration and (listed := declaration.parent):
        earlier = listed.children[: listed.children.index(declaration) + 1]
        steps, start = next(
            ((n, v) for n, each in enumerate(earlier[::-1]) if (v := each.field("value"))),
            (len(earlier) - 1, None),
        )
        first = value(start) if start else 0
        return None if first is None or declaration.tree.alternatives else first + steps
    if symbol.role is not Role.VARIABLE or not declaration or not symbol.value:
        return None
    # Each object may give a member another value than its default.
    is_fixed = declaration.type != "field_declaration" or "static" in symbol.specifiers
    is_constant = "const" in symbol_type(declaration.tree.unit, symbol).qualifiers
    return value(symbol.value) if is_fixed and is_constant else None


@acyclic(False)
def varies(node: Node) -> bool:
    """It certainly reads a number that is no constant. Whether a call is constant is not known."""
    if node.type not in ("identifier", "field_expression"):
        return node.type != "sizeof_expression" and any(map(varies, node.children))
    symbols = symbols_of(node) if type_of(node).is_arithmetic else []
    return bool(symbols) and all(_is_variable(node, each) for each in symbols)


def _is_variable(use: Node, symbol: Symbol) -> bool:
    if symbol.role is not Role.VARIABLE or not symbol.declaration or "constexpr" in symbol.specifiers:
        return symbol.role is Role.PARAMETER
    if symbol.declaration.type == "field_declaration" and "static" not in symbol.specifiers:
        owners = symbols_of(use.children[0]) if use.children else []
        return all("constexpr" not in each.specifiers for each in owners)
    return "const" not in symbol.specifiers or bool(symbol.value and varies(symbol.value))


def size_of(kind: Type) -> int | None:
    """In bytes, for built-in types, pointers and arrays of those."""
    if kind.options:
        return _agreed(map(size_of, kind.options))
    if kind.is_array:
        count, each = (size := kind.shape[0].size) and value_of(size), size_of(kind.element)
        return count * each if count and each else None
    return (
        8
        if kind.is_pointer
        else None
        if kind.shape or kind.definition
        else builtins.size_of_builtin(kind.name)
    )
