"""Loops in which a thread waits for another that shares its wavefront, and so cannot run."""

from collections.abc import Iterator

from hipport.engine.hazards import glances
from hipport.engine.hazards.barriers import barriers_in
from hipport.engine.hazards.elements import is_shared
from hipport.engine.hazards.locks import attempt, is_idle
from hipport.engine.hazards.registry import Found, Request, function_analysis, source_of
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function
from hipport.sema.control_flow import LOOPS, can_follow, conditions_of, test_of
from hipport.sema.dataflow import (
    Access,
    accesses_to,
    arguments_of,
    assignments_to,
    base_of,
    is_own_member,
    name_of,
    object_of,
    resolved,
    sources_of,
    spelling,
    variables_in,
)
from hipport.sema.divergence import BLOCK, Divergence, divergence, divergent_conditions
from hipport.sema.launches import local_spacing, spacing
from hipport.sema.types import type_of
from hipport.syntax.tree import Node


@function_analysis("spin-wait")
def spin_wait(request: Request, function: Function) -> Iterator[Found]:
    for keyword in (
        request.anchors_in(function) if function.has_device_code and glances.may_poll(function) else ()
    ):
        if (loop := keyword.parent) and loop.type in LOOPS and _only_waits(loop):
            flags = (each for each in _polled(loop) if _is_set_in_this_block(request, function, loop, each))
            if flag := next(flags, None):
                yield Found(keyword.span, source_of(flag))


def _only_waits(loop: Node) -> bool:
    """It changes nothing but the variables into which it reads, and takes no lock."""
    if loop.type == "for_range_loop" or not all(map(is_idle, loop.walk(["expression_statement"]))):
        return False
    changes = list(loop.walk(("update_expression", "assignment_expression")))
    if any(each.field_text("operator") != "=" for each in changes):
        return False
    calls = (
        each
        for each in loop.walk(["call_expression"])
        if not word("counting-attempt").fullmatch(name_of(each))
    )
    indices = (name for each in loop.walk(["subscript_argument_list"]) for name in variables_in(each))
    return not any(map(attempt, calls)) and not any(_changes_in(loop, each) for each in indices)


def _changes_in(loop: Node, name: Node) -> bool:
    return any(loop.holds(each.whole) and each.operator != "&" for each in assignments_to(name))


def _polled(loop: Node) -> Iterator[Node]:
    nodes = loop.walk(("call_expression", "cast_expression", "identifier", "field_expression"))
    for each in (each for each in nodes if each.type != "field_expression" or is_own_member(each)):
        is_read = each.type == "call_expression" and word("polling").fullmatch(name_of(each))
        address = (object_of(each) or next(iter(arguments_of(each)), None)) if is_read else each
        flag = base_of(address) if address and (is_read or "volatile" in type_of(each).qualifiers) else None
        if flag and not _changes_in(loop, flag):
            yield flag


def _is_set_in_this_block(request: Request, function: Function, loop: Node, flag: Node) -> bool:
    """A wait for another block or for the host ends on any GPU."""
    stores = [each for each in accesses_to(flag) if each.changes and not loop.holds(each.name)]
    later = [each for each in stores if not can_follow(each.whole, loop)]
    waiting = {(spelling(each.test), each.holds) for each in divergent_conditions(loop, Divergence.WARPS)}
    if is_shared(flag):
        # If every thread passes the only store before it waits, the lanes of a wavefront have all done so.
        return not stores or bool(later) or bool(waiting)
    test = test_of(loop)
    if test and _awaits_ticket(loop, test) and spacing(loop) < BLOCK:
        return True
    barriers = barriers_in(function, "barrier", request.context.rules.terms.barriers)
    for store in later:
        if barriers.region(store.name) > barriers.region_after(loop) or _is_for_another_block(store, loop):
            continue
        if divergence(loop) is Divergence.LANES and local_spacing(loop) < BLOCK:
            return True
        storing = {
            (spelling(each.test), each.holds) for each in divergent_conditions(store.name, Divergence.WARPS)
        }
        if waiting != storing and not any("blockIdx" in each.test.text for each in conditions_of(loop)):
            return True
    return False


def _is_for_another_block(store: Access, loop: Node) -> bool:
    """The block sets a flag of its own, and waits for a different one."""
    is_blocks_own = any("blockIdx" in each.text for each in sources_of(store.whole))
    is_same = spelling(store.whole) in spelling(loop)
    return is_blocks_own and divergence(store.whole) is not Divergence.LANES and not is_same


def _awaits_ticket(loop: Node, test: Node) -> bool:
    drawn = (resolved(each) for each in test.children if test.type == "binary_expression")
    return any(word("ticket").fullmatch(name_of(each)) and not loop.holds(each) for each in drawn)
