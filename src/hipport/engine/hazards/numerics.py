"""Calls whose results differ on AMD GPUs: CUB's device-wide algorithms, and floating-point atomics."""

from collections.abc import Iterator

from hipport.engine.hazards.registry import Found, Request, file_analysis, function_analysis, source_of
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, known_value
from hipport.sema.dataflow import arguments_of, base_of, call_named, resolved, sources_of
from hipport.sema.polynomials import polynomial
from hipport.sema.types import type_of

_ALIGNMENT = 256


@function_analysis("radix-sort-bits")
def radix_sort_bits(request: Request, function: Function) -> Iterator[Found]:
    for anchor in request.anchors_in(function):
        call = call_named(anchor)
        sorter = call.children[0].text if call else ""
        if not call or "RadixSort" not in sorter or len(given := arguments_of(call)) < 5:
            continue
        arrays = (2 if "Pairs" in anchor.text else 1) * (
            1 if type_of(given[2]).name.endswith("DoubleBuffer") else 2
        )
        for first_bit in given[3 + arrays + 3 * ("Segmented" in sorter) :][:1]:
            if known_value(first_bit):
                yield Found(anchor.span, anchor.text, source_of(first_bit))


@function_analysis("unaligned-scratch")
def unaligned_scratch(request: Request, function: Function) -> Iterator[Found]:
    for anchor in request.anchors_in(function):
        call = anchor.inside("call_expression")
        for scratch in arguments_of(call)[:1] if call and call.children[0].holds(anchor) else ():
            address = resolved(scratch)
            if address.field_text("operator") != "+" or any(
                word("padded").search(each.text) for each in sources_of(scratch)
            ):
                continue
            unaligned = [factor for _, factor in polynomial(address, ()).terms if factor % _ALIGNMENT]
            if len(unaligned) > 1:  # One is the buffer itself.
                yield Found(anchor.span, source_of(scratch))


@file_analysis("atomic-order")
def atomic_order(request: Request) -> Iterator[Found]:
    """One finding speaks for the file."""
    document = request.unit.document
    if not (comparison := word("tight-comparison").search(document.code)):
        return
    for anchor in (each for function in request.functions for each in request.anchors_in(function)):
        call = call_named(anchor)
        for target in arguments_of(call)[:1] if call else ():
            if (base := base_of(target)) and type_of(target).decayed.element.is_one_of(
                ("float", "double", "half", "__half")
            ):
                yield Found(anchor.span, source_of(base), str(document.position(comparison.start())[0]))
                return
