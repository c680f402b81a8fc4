"""Accesses past the end of an array, which NVIDIA's memory layout often forgives."""

from collections.abc import Iterator

from hipport.engine.hazards import glances
from hipport.engine.hazards.elements import shared_variables
from hipport.engine.hazards.registry import Found, Request, function_analysis, source_of
from hipport.sema.calls import Function, is_parameter, known_value
from hipport.sema.constants import value_of
from hipport.sema.control_flow import Cause, conditions_of, final_jump, test_of
from hipport.sema.dataflow import (
    Mode,
    access_of,
    accesses_to,
    stripped,
    variables_in,
)
from hipport.sema.divergence import (
    Comparison,
    Divergence,
    atom_divergence,
    comparisons,
    divergence,
    divergent_conditions,
    is_by_lane,
)
from hipport.sema.polynomials import Polynomial, polynomial
from hipport.sema.types import type_of
from hipport.syntax.tree import Node


@function_analysis("load-before-bounds")
def load_before_bounds(_: Request, function: Function) -> Iterator[Found]:
    if not function.is_kernel or not glances.may_test_late(function):
        return
    statements = function.tree.root.children
    for index, branch in enumerate(statements):
        for bound in _bounds_of_the_rest(branch, is_last=index == len(statements) - 1):
            loads = (
                each for statement in statements[:index] for each in _loads(statement, bound.left, branch)
            )
            yield from (
                Found(each.span, source_of(each), source_of(test_of(branch) or branch)) for each in loads
            )


def _bounds_of_the_rest(branch: Node, *, is_last: bool) -> Iterator[Comparison]:
    """Such as `i < n`, where `i` numbers the threads of the grid and the others do nothing more."""
    test = test_of(branch) if branch.type == "if_statement" and not branch.field("alternative") else None
    returns = (
        test and (jump := final_jump(branch.fields("consequence")[0])) and jump.type == "return_statement"
    )
    for fact in comparisons(test, holds=not returns) if test and (returns or is_last) else ():
        keys = {each.key for each in polynomial(fact.left, ()).atoms}
        is_position = {"blockIdx", "threadIdx"} <= {each.partition(".")[0] for each in keys}
        size = fact.right if fact.sign == "<" and is_position else None
        # `i < n - 1` leaves out an edge, and is not about where the array ends.
        if size and not divergence(size) and all(factor > 0 for _, factor in polynomial(size, ()).terms):
            yield fact


def _loads(statement: Node, index: Node, branch: Node) -> Iterator[Node]:
    """The loads by that index whose values are not used before the branch."""
    is_plain = statement.type in ("declaration", "expression_statement")
    for holder in statement.walk(("init_declarator", "assignment_expression")) if is_plain else ():
        target, *_, value = holder.children
        uses = (
            each
            for each in accesses_to(target)
            if each.mode is not Mode.DECLARE and not holder.holds(each.name)
        )
        if target.type == "identifier" and not any(
            each.name.precedes(branch.fields("consequence")[0]) for each in uses
        ):
            yield from (
                each for each in value.walk(["subscript_expression"]) if _is_unguarded_load(each, index)
            )


def _is_unguarded_load(element: Node, index: Node) -> bool:
    """Every thread reads it from a parameter, at a position that grows with the index."""
    array, subscript = stripped(element.children[0]), element.children[-1]
    if (
        not is_parameter(array)
        or access_of(array).is_address
        or divergent_conditions(element, Divergence.WARPS)
    ):
        return False
    # A remainder, a `min` or a lookup may keep it within the array.
    atoms = polynomial(subscript.children[0], ()).atoms if subscript.children else []
    is_linear = all(each.key.startswith("threadIdx") or not atom_divergence(each) for each in atoms)
    return is_linear and any(
        polynomial(each, ()) == polynomial(index, ()) for each in variables_in(subscript)
    )


@function_analysis("shared-overrun")
def shared_overrun(_: Request, function: Function) -> Iterator[Found]:
    for name in shared_variables(function) if glances.may_overrun(function) else ():
        kind = type_of(name)
        if not kind.is_array or not (size := kind.shape[0].size) or not (length := value_of(size)):
            continue
        for use in accesses_to(name):
            first = use.steps[0] if use.steps and use.steps[0].type == "subscript_expression" else None
            index = first and next(iter(first.children[-1].children), None)
            if (
                index
                and not use.is_address
                and (highest := _highest(index)) is not None
                and highest >= length
            ):
                yield Found(use.whole.span, name.text, f"{length} elements, and this reaches index {highest}")


def _highest(index: Node) -> int | None:
    """The highest value that an index is sure to take. None unless constants tell."""
    position = polynomial(index, ())
    if any(not each.is_counter and each.key not in ("threadIdx.x", "blockDim.x") for each in position.atoms):
        return None
    conditions = conditions_of(index)
    loops = [each for each in conditions if each.cause is Cause.LOOP]
    if any(
        each.cause is not Cause.LOOP and divergence(each.test) is Divergence.UNIFORM for each in conditions
    ):
        return None  # Perhaps no launch takes that branch.
    related = [
        each
        for each in conditions
        if _shares_atoms(each.test, position) or (divergence(each.test) and each not in loops)
    ]
    if not related:
        return position.value
    facts = list(comparisons(related[0].test, holds=related[0].holds))
    if len(related) > 1 or related[0].cause is not Cause.LOOP or len(facts) > 1 or not facts:
        return None
    shift, last = (position - polynomial(facts[0].left, ())).value, _last_round(facts[0])
    return None if shift is None or last is None else last + shift


def _last_round(test: Comparison) -> int | None:
    """The highest value that a loop's counter takes under this condition."""
    bound = known_value(test.right) if test.right and test.sign in ("<", "<=") else None
    if bound is None:
        return None
    counter, last = polynomial(test.left, ()), bound - (test.sign == "<")
    if str(counter.having(is_by_lane)) == "1*threadIdx.x":
        return last  # The threads between them take every value.
    step = counter.terms[-1][1] if [bool(each.update) for each in counter.atoms] == [True] else 0
    return last - (last - counter.offset) % step if step > 0 and last >= counter.offset else None


def _shares_atoms(test: Node, position: Polynomial) -> bool:
    return any(
        not set(polynomial(each, ()).atoms).isdisjoint(position.atoms) for each in variables_in(test)
    ) or ("threadIdx" in test.text and "threadIdx" in str(position))
