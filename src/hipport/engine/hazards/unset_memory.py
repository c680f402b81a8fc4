"""Shared and device memory that is read, or added to, before anything has set it."""

from collections.abc import Iterator

from hipport.engine.hazards import glances
from hipport.engine.hazards.elements import shared_variables
from hipport.engine.hazards.registry import Found, Request, function_analysis, source_of
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, bindings_of, known_value, targets_of
from hipport.sema.control_flow import Cause, can_follow, conditions_of, ends_before, loops_around, outwards
from hipport.sema.dataflow import (
    Access,
    Mode,
    accesses_named,
    accesses_to,
    arguments_of,
    base_of,
    call_named,
    name_of,
    symbol_of,
)
from hipport.sema.divergence import divergence, facts_at
from hipport.sema.polynomials import polynomial
from hipport.sema.types import type_of
from hipport.syntax.tree import Node

_READERS = ("binary_expression", "assignment_expression", "update_expression", "subscript_argument_list")


def _first_uses(function: Function) -> Iterator[tuple[Node, list[Access]]]:
    is_worthwhile = "__shared__" in function.names and function.is_kernel and glances.may_read_first(function)
    for name in shared_variables(function) if is_worthwhile and function.tree.is_complete else ():
        if uses := [each for each in accesses_to(name) if each.mode is not Mode.DECLARE]:
            yield name, uses


@function_analysis("shared-never-cleared")
def shared_never_cleared(request: Request, function: Function) -> Iterator[Found]:
    for name, (first, *_) in _first_uses(function):
        symbol, call = symbol_of(name), first.call
        is_own = symbol and "extern" not in symbol.specifiers
        if first.mode is Mode.ATOMIC and call and name_of(call) in request.names and is_own:
            yield Found(call.children[0].span, name.text)


@function_analysis("shared-read-unset")
def shared_read_unset(_: Request, function: Function) -> Iterator[Found]:
    return (
        Found(uses[0].whole.span, name.text) for name, uses in _first_uses(function) if _reads_first(uses)
    )


def _reads_first(uses: list[Access]) -> bool:
    """The first use reads an element, and none of the others can have run before it."""
    first, parent = uses[0], uses[0].whole.parent
    if (
        first.mode not in (Mode.READ, Mode.UPDATE)
        or first.is_address
        or type_of(first.whole).shape
        or not parent
    ):
        return False
    is_copied = parent.type == "init_declarator" and parent.children[0].type == "identifier"
    is_subscripted = any(each.type == "subscript_expression" for each in first.steps)
    is_value = (
        parent.type in _READERS or is_copied or (first.steps and first.steps[-1].type == "binary_expression")
    )
    if (
        not is_value
        or (type_of(first.name).shape and not is_subscripted)
        or first.name.inside("lambda_expression", "sizeof_expression")
    ):
        return False
    conditions = conditions_of(first.name)
    # A branch that all threads take alike, or a later round of a loop, may be what protects the read.
    if any(
        each.cause is Cause.BRANCH and (loops_around(each.test) or not divergence(each.test))
        for each in conditions
    ):
        return False
    return all(can_follow(first.name, each.name) for each in uses[1:] if each.changes or each.call)


def _first_launches(
    request: Request, function: Function
) -> Iterator[tuple[Found, list[Access], list[Access]]]:
    """Each allocation that goes straight to a kernel, with the kernel's uses and the host's later ones."""
    for anchor in request.anchors_in(function) if glances.may_launch_unset(function) else ():
        call = call_named(anchor)
        if not call or not (buffer := next(map(base_of, arguments_of(call)), None)):
            continue
        uses = [
            each for each in accesses_to(buffer) if ends_before(call, each.name) and not _is_null_test(each)
        ]
        launch = uses[0].call if uses else None
        if not launch or not launch.launch or len(kernels := targets_of(launch)) != 1:
            continue
        if any(each.cause is Cause.BRANCH and loops_around(each.test) for each in conditions_of(launch)):
            continue  # An earlier round may have set it.
        if not _is_local(buffer) and any(
            targets_of(each)
            for each in function.calls(function.called_names)
            if call.precedes(each) and each.precedes(launch)
        ):
            continue  # A helper may set a member or a global without being handed it.
        names = [
            name
            for name, value in bindings_of(launch, kernels[0]).items()
            if base_of(value) in [each.name for each in uses]
        ]
        inside = (
            accesses_named(kernels[0].tree, names[0])
            if len(names) == 1 and kernels[0].tree.is_complete
            else []
        )
        if inside:
            yield Found(anchor.span, source_of(buffer), kernels[0].name), inside, uses[1:]


def _is_local(buffer: Node) -> bool:
    return buffer.type == "identifier" and (symbol := symbol_of(buffer)) is not None and not symbol.entry


def _is_null_test(use: Access) -> bool:
    parent = use.whole.parent
    return (
        bool(parent)
        and not use.steps
        and any(each.type == "condition_clause" for each in outwards(use.whole)[1:3])
    )


@function_analysis("atomic-never-zeroed")
def atomic_never_zeroed(request: Request, function: Function) -> Iterator[Found]:

    for found, uses, _ in _first_launches(request, function):
        changes = [each for each in uses if each.changes]
        if uses[0].changes and all(
            each.call and word("accumulating-atomic").fullmatch(name_of(each.call)) for each in changes
        ):
            yield found


@function_analysis("device-read-unset")
def device_read_unset(request: Request, function: Function) -> Iterator[Found]:
    for found, uses, later in _first_launches(request, function):
        if _reads_first(uses):
            yield found._replace(other=f"`{found.other}` reads it")
        elif len(uses) == 1 and _skips_the_first(uses[0]) and later and _is_copied_whole(later[0]):
            yield found._replace(
                other=f"line {request.line(later[0].name)} copies what `{found.other}` leaves out"
            )


def _skips_the_first(store: Access) -> bool:
    """As `if (i > 0) out[i] = ...` does."""
    if store.mode is not Mode.WRITE or [each.type for each in store.steps] != ["subscript_expression"]:
        return False
    index = polynomial(store.steps[0].children[-1].children[0], ())
    bounds = (
        each
        for each in facts_at(store.name)
        if each.sign in (">", ">=") and polynomial(each.left, ()) == index
    )
    values = ((each.sign, known_value(each.right)) for each in bounds if each.right)
    return any(value is not None and value + (sign == ">") > 0 for sign, value in values)


def _is_copied_whole(use: Access) -> bool:
    call = use.call
    return (
        call is not None
        and not use.steps
        and name_of(call).startswith("cudaMemcpy")
        and arguments_of(call)[1:2] == [use.whole]
    )
