"""Which values differ between the threads of a block, and so which threads reach a statement."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from hipport.rules.vocabulary import word
from hipport.sema.calls import (
    Function,
    arguments_for,
    function_of,
    is_parameter,
    known_value,
    reaches,
    targets_of,
)
from hipport.sema.control_flow import AND, OR, Condition, conditions_of, test_of
from hipport.sema.dataflow import (
    accesses_named,
    accesses_to,
    arguments_of,
    assignments_to,
    is_variable,
    mentions_in,
    name_of,
    object_of,
    reaching,
    resolved,
    sources_of,
    spelling,
    stripped,
    symbol_of,
    updates_around,
)
from hipport.sema.declarators import Role
from hipport.sema.polynomials import Atom, Polynomial, constant, polynomial
from hipport.sema.symbols import acyclic, owner_of
from hipport.sema.types import symbols_of
from hipport.syntax.document import memoized
from hipport.syntax.tree import Node

WARP = 32
BLOCK = 1024
"""The most threads that a block has."""
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_NEGATED = {"<": ">=", ">": "<=", "<=": ">", ">=": "<", "==": "!=", "!=": "=="}


class Divergence(IntEnum):
    """How finely a value is known to differ within a block."""

    UNIFORM = 0
    WARPS = 1
    """Or between other groups of neighbouring lanes, which is taken to be deliberate."""
    LANES = 2


class Comparison(NamedTuple):
    """What is known to hold. The side that differs more between threads is on the left."""

    left: Node
    sign: str
    right: Node | None
    """None stands for zero."""


@acyclic(Divergence.UNIFORM)
def divergence(node: Node) -> Divergence:
    node = stripped(node)
    if is_variable(node):
        return _of_variable(node)
    if node.type == "binary_expression":
        return _of_operation(node)
    if node.type == "call_expression":
        return _of_call(node)
    if node.type == "field_expression" and node.children[0].text == "threadIdx":
        return Divergence.LANES if name_of(node) == "x" else Divergence.WARPS
    if node.type in ("sizeof_expression", "lambda_expression", "qualified_identifier"):
        return Divergence.UNIFORM
    parts = (
        node.children[-1:] if node.type in ("assignment_expression", "comma_expression") else node.children
    )
    return max(map(divergence, parts), default=Divergence.UNIFORM)


def _of_variable(name: Node) -> Divergence:
    assignments = reaching(name)
    found = Divergence.UNIFORM if assignments and assignments[0].operator == "=" else _of_input(name)
    found = max([found, *map(divergence, _set_by_methods(name))])
    for each in assignments:
        found = max(found, divergence(each.value)) if each.value else found
        is_coarser = each.operator in ("/=", ">>=", "&=")
        if found is Divergence.LANES and (
            is_coarser or (each.value and _evens_out(each.value, each.operator, name_of(name)))
        ):
            found = Divergence.WARPS
    # One thread's store to shared memory is every thread's value.
    is_shared = found and assignments and (symbol := symbol_of(name)) and "__shared__" in symbol.specifiers
    return Divergence.UNIFORM if is_shared else found


def _set_by_methods(name: Node) -> Iterator[Node]:
    """The values that a member gets in the methods which are called on the way to this use."""
    function, member = function_of(name), name_of(name)
    if not function or not function.entry or not owner_of(function.unit, function.entry):
        return
    symbols = [each for each in symbols_of(name) if each.entry]
    since = [each.whole for each in reaching(name)[:1] if each.operator == "="]
    for call in function.calls(function.called_names) if symbols else ():
        if (
            is_variable(call.children[0])
            and call.precedes(name)
            and all(each.precedes(call) for each in since)
        ):
            methods = (each for each in targets_of(call) if member in each.names)
            uses = (use.name for each in methods for use in accesses_named(each.tree, member) if use.changes)
            same = (each for each in uses if is_variable(each) and symbols_of(each) == symbols)
            yield from (each.value for use in same for each in assignments_to(use) if each.value)


@memoized
def _evens_out(value: Node, operator: str, name: str) -> bool:
    """Combining a value with a partner's, step by step, leaves the same in every lane."""
    if word("butterfly").search(value.tree.code) and any(
        word("butterfly").search(each.text) for each in sources_of(value)
    ):
        return operator != "=" or name in map(name_of, mentions_in(value))
    return stripped(value).type == "call_expression" and _agrees(stripped(value))


def _of_input(name: Node) -> Divergence:
    """Of a parameter or a member. With no call in sight, its name or its being shuffled tells."""
    function = function_of(name)
    if name.text == "hipThreadIdx_x":
        return Divergence.LANES
    if not function or function.is_kernel:
        return Divergence.UNIFORM
    if given := arguments_for(name):
        return max(map(divergence, given))
    calls = (each.call for each in accesses_to(name) if not each.steps) if is_parameter(name) else ()
    shuffled = (
        arguments_of(each)[1:2] for each in calls if each and word("shuffle").fullmatch(name_of(each))
    )
    is_shuffled = any(value.text == name.text for each in shuffled for value in each)
    return (
        Divergence.LANES
        if is_shuffled or word("thread-variable").fullmatch(name_of(name))
        else Divergence.UNIFORM
    )


def _of_operation(node: Node) -> Divergence:
    sign, left, right = node.field_text("operator"), node.children[0], node.children[-1]
    found = max(divergence(left), divergence(right))
    if found is not Divergence.LANES:
        return found
    if sign in ("/", ">>"):
        return max(min(divergence(left), Divergence.WARPS), divergence(right))
    if sign == "&":
        is_coarse = any(is_whole_warps(each) or stripped(each).text.startswith("~") for each in (left, right))
    elif sign == "-":  # A thread's number less its lane is its warp's first thread.
        is_coarse = divergence(left) is divergence(right)
    else:
        is_coarse = sign in _MIRRORED and _cuts_between_warps(next(comparisons(node, holds=True)))
    return Divergence.WARPS if is_coarse else found


def _cuts_between_warps(test: Comparison) -> bool:
    """As `thread < 64` does."""
    if test.sign in ("==", "!=") or not test.right or divergence(test.right) is Divergence.LANES:
        return False
    if known_value(test.right) == 0 or depends_on_data(test.left):
        return False
    if test.sign in ("<", ">="):
        return is_whole_warps(test.right)
    return _is_multiple(polynomial(test.right, ()) + constant(1))


def depends_on_data(node: Node) -> bool:
    """It is no mere position: memory is read for it."""
    kinds = ("subscript_expression", "pointer_expression", "call_expression")
    reads = (read for each in sources_of(node) for read in each.walk(kinds))
    return any(each.type != "call_expression" or word("atomic").fullmatch(name_of(each)) for each in reads)


def _of_call(call: Node) -> Divergence:
    name, targets = name_of(call), targets_of(call)
    if not targets and word("thread-number").fullmatch(name):
        return Divergence.LANES
    if name == "meta_group_rank":
        return Divergence.WARPS
    found = max(
        map(divergence, [*arguments_of(call), *filter(None, [object_of(call)])]), default=Divergence.UNIFORM
    )
    if _agrees(call):
        return min(found, Divergence.WARPS)
    results = [_of_result(each, found) for each in targets]
    return min(results, default=found)


def _of_result(helper: Function, given: Divergence) -> Divergence:
    """A helper may work out the thread's number by itself, or make its arguments coarser."""
    own = "threadIdx" in helper.names or any(
        reaches(helper.unit, each, word("thread-number").fullmatch) for each in helper.called_names
    )
    if not own and not given:
        return given
    if len(helper.results) != 1:
        return given
    result = divergence(helper.results[0])
    return result if own or result is Divergence.WARPS else given


def _agrees(call: Node) -> bool:
    """A vote, a broadcast, or a helper with a collective or barrier often gives all lanes the same."""
    targets, name = targets_of(call), name_of(call)
    if not targets:
        return bool(word("agreeing-call").search(name))
    return reaches(call.tree.unit, name, word("convergent").fullmatch) and not any(
        map(_only_shuffles, targets)
    )


def _only_shuffles(helper: Function) -> bool:
    """It wraps one shuffle, whose result differs between lanes."""
    results = helper.results if any(map(word("shuffle").fullmatch, helper.names)) else []
    is_shuffle = len(results) == 1 and word("shuffle").fullmatch(name_of(stripped(results[0])))
    return bool(is_shuffle) and divergence(results[0]) is Divergence.LANES


@acyclic(False)
def is_whole_warps(node: Node) -> bool:
    """It is a multiple of 32. A constant that cannot be worked out is given the benefit of the doubt."""
    return _is_multiple(polynomial(node, ()))


def _is_multiple(value: Polynomial) -> bool:
    def is_multiple(atom: Atom) -> bool:
        node = atom.node
        if atom.operands:
            return atom.sign == "&" and any(map(_is_multiple, atom.operands))
        return node is not None and _is_whole_atom(node)

    return all(factor % WARP == 0 or any(map(is_multiple, atoms)) for atoms, factor in value.terms)


def _is_whole_atom(node: Node) -> bool:
    if spelling(node) == "blockDim.x":
        return True
    if node.type == "call_expression":
        results = [value for each in targets_of(node) for value in each.results]
        if name_of(node) in ("min", "max"):
            return all(map(is_whole_warps, arguments_of(node)))
        return bool(word("rounded").search(name_of(node))) or (
            bool(results) and all(map(is_whole_warps, results))
        )
    if node.type == "conditional_expression":
        return all(map(is_whole_warps, node.children[1:]))
    if node.type not in ("identifier", "qualified_identifier", "field_expression"):
        return False
    if _is_halved_down_to_a_warp(node) or _is_asserted_whole(node) or word("rounded").search(name_of(node)):
        return True
    if assignments_to(node):
        return False
    if given := arguments_for(node):
        return all(is_whole_warps(each) or _is_asserted_whole(stripped(each)) for each in given)
    symbol = symbol_of(node)
    if not symbol:
        return node.type != "field_expression" and node.text[0].isupper()
    return symbol.role not in (Role.PARAMETER, Role.VARIABLE) or "constexpr" in symbol.specifiers


def _is_halved_down_to_a_warp(name: Node) -> bool:
    """As in `for (n = 256; n >= 32; n /= 2)`. A start that is not known is taken to be a power of two."""
    updates = updates_around(name)
    loop = updates[0].whole.parent if len(updates) == 1 and updates[0].operator in (">>=", "/=") else None
    test, first = loop and test_of(loop), next((each.value for each in reaching(name)), None)
    if not test or not first or ((start := known_value(first)) and start & (start - 1)):
        return False
    bounds = (
        each for each in comparisons(test, holds=True) if spelling(each.left) == spelling(name) and each.right
    )
    return any(
        each.right
        and each.sign in (">", ">=")
        and (known_value(each.right) or 0) + (each.sign == ">") > WARP // 2
        for each in bounds
    )


def _is_asserted_whole(name: Node) -> bool:
    """The function tests `name % 32` against zero, as an assertion or before it gives up."""
    for use in accesses_to(name) if name_of(name) and not divergence(name) else ():
        remainder = use.whole.parent
        if remainder and remainder.field_text("operator") == "%" and is_whole_warps(remainder.children[-1]):
            test = next(each for each in remainder.ancestors() if each.type != "parenthesized_expression")
            if test.field_text("operator") in ("==", "!=") and test.children[-1].text == "0":
                return True
    return False


def comparisons(test: Node, *, holds: bool) -> Iterator[Comparison]:
    """All that is sure where a test has this value."""
    inner = resolved(test)
    sign, parts = inner.field_text("operator"), inner.children
    if inner.type == "unary_expression" and sign in ("!", "not"):
        yield from comparisons(parts[0], holds=not holds)
    elif sign in (*AND, *OR):
        for each in parts if holds == (sign in AND) else ():
            yield from comparisons(each, holds=holds)
    elif inner.type == "binary_expression" and sign in _MIRRORED:
        left, sign, right = parts[0], sign if holds else _NEGATED[sign], parts[-1]
        is_reversed = divergence(right) > divergence(left)
        yield Comparison(right, _MIRRORED[sign], left) if is_reversed else Comparison(left, sign, right)
    else:
        yield Comparison(test, "!=" if holds else "==", None)


def facts_at(node: Node) -> list[Comparison]:
    return [fact for each in conditions_of(node) for fact in comparisons(each.test, holds=each.holds)]


def divergent_conditions(node: Node, finest: Divergence = Divergence.LANES) -> list[Condition]:
    """The conditions on which the lanes of a warp, or else the warps of a block, may disagree."""
    return [each for each in conditions_of(node) if divergence(each.test) >= finest]


def atom_divergence(atom: Atom) -> Divergence:
    if not atom.operands:
        return divergence(atom.node) if atom.node else Divergence.UNIFORM
    inner = max(
        (atom_divergence(each) for part in atom.operands for each in part.atoms), default=Divergence.UNIFORM
    )
    return min(inner, Divergence.WARPS) if atom.divisor else inner


def is_by_lane(atom: Atom) -> bool:
    return atom_divergence(atom) is Divergence.LANES
