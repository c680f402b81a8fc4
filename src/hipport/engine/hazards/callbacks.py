"""Stream callbacks that call the runtime."""

from collections.abc import Iterator

from hipport.engine.hazards.registry import Found, Request, function_analysis, source_of
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, functions_named, reaches, targets_of
from hipport.sema.dataflow import Mode, access_of, arguments_of, call_named, name_of, resolved
from hipport.sema.types import type_of
from hipport.syntax.tree import Node


@function_analysis("runtime-in-callback")
def runtime_in_callback(request: Request, function: Function) -> Iterator[Found]:
    entry = function.entry
    if entry and any(
        entry.head.holds(each.start) for each in request.tokens
    ):  # Its calling convention tells.
        yield from _runtime_calls(function.tree.root)
    for anchor in request.anchors_in(function):
        callback = _registered_by(anchor)
        while callback and (callback := resolved(callback)).type in (
            "pointer_expression",
            "unary_expression",
        ):
            callback = callback.children[0]
        if callback and callback.type == "lambda_expression":
            yield from _runtime_calls(callback)
        for target in functions_named(request.unit, name_of(callback)) if callback else ():
            is_here = target.document is function.document
            yield from (
                each if is_here else each._replace(span=anchor.span)
                for each in _runtime_calls(target.tree.root)
            )


def _registered_by(anchor: Node) -> Node | None:
    """The callback that a call queues, or that is stored in the parameters of a graph's node."""
    if (member := anchor.parent) and anchor.type == "field_identifier":
        is_stored = access_of(member).mode is Mode.WRITE and word("graph-host-node").search(
            type_of(member.children[0]).name
        )
        return member.parent.children[-1] if is_stored and member.parent else None
    call = call_named(anchor)
    return next(iter(arguments_of(call)[1:]), None) if call and not call.launch else None


def _is_not_refused(name: str) -> bool:
    return bool(word("runtime-call").fullmatch(name)) and not word("refused-in-callback").fullmatch(name)


def _runtime_calls(body: Node) -> Iterator[Found]:
    unit = body.tree.unit
    is_runtime = (
        word("runtime-call").fullmatch
        if word("graph-host-node").search(unit.document.code)
        else _is_not_refused
    )
    for each in body.walk(("call_expression", "delete_expression")):
        if each.type == "delete_expression":
            destructor = "~" + type_of(each.children[-1]).name.rpartition("::")[2]
            if reaches(unit, destructor, is_runtime):
                yield Found(each.span, source_of(each))
        # A macro that checks a status calls the runtime only on its way to giving up.
        elif each.children[0].is_written:
            name = name_of(each)
            if each.launch or is_runtime(name) or (targets_of(each) and reaches(unit, name, is_runtime)):
                yield Found(each.children[0].span, name)
