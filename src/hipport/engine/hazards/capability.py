"""Tests of the compute capability, followed through variables and functions."""

from collections.abc import Iterator

from hipport.engine.hazards.registry import Found, Request, file_analysis, source_of
from hipport.rules.vocabulary import word
from hipport.sema.calls import NO_VALUE, function_at, function_of, targets_of
from hipport.sema.constants import value_given
from hipport.sema.control_flow import statement_of, test_of
from hipport.sema.dataflow import (
    Assignment,
    accesses_named,
    accesses_to,
    arguments_of,
    assignments_to,
    name_of,
    reaching,
    resolved,
    stripped,
)
from hipport.sema.symbols import acyclic
from hipport.sema.types import symbols_of, type_of
from hipport.syntax.document import memoized
from hipport.syntax.tree import Node

_Gpu = tuple[int, int]
# A test matters if it gives AMD's GPUs an answer that these do not get. The first have nothing that AMD's
# lack. Most of what the second added is ported, and their tensor cores are reported where they are used.
_PLAIN_GPUS = ((6, 0), (6, 1))
_NEWER_GPUS = ((7, 0), (7, 5))
_AMD_GPUS = ((9, 0), (9, 4), (10, 3), (11, 0), (12, 0))
_PARTS = ("major", "minor")
_ARITHMETIC = {f"{kind}_expression" for kind in ("binary", "unary", "parenthesized", "cast", "conditional")}
_COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")


@file_analysis("capability-dispatch")
def capability_dispatch(request: Request) -> Iterator[Found]:
    return iter(_tests_against(request, _PLAIN_GPUS + _NEWER_GPUS))


@file_analysis("capability-minimum")
def capability_minimum(request: Request) -> Iterator[Found]:
    dispatches = _tests_against(request, _PLAIN_GPUS + _NEWER_GPUS)
    return (each for each in _tests_against(request, _PLAIN_GPUS) if each not in dispatches)


def _tests_against(request: Request, gpus: tuple[_Gpu, ...]) -> list[Found]:
    found = []
    for test in _tests(request):
        statement = statement_of(test)
        is_switch = statement.type == "switch_statement"
        if is_switch or not {_value(test, each) for each in _AMD_GPUS} <= {
            _value(test, each) for each in gpus
        }:
            shown = test_of(statement) or statement
            found.append(Found(shown.span, source_of(shown).rstrip(";")))
    return found


def _tests(request: Request) -> Iterator[Node]:
    """The comparisons and switches that the capability flows into, within the file."""
    pending = [
        each.parent if each.type == "field_identifier" else each
        for f in request.functions
        for each in request.anchors_in(f)
    ]
    seen = set[Node]()
    while pending:
        if not (node := pending.pop()) or node in seen or not (parent := node.parent):
            continue
        seen.add(node)
        if parent.field_text("operator") in _COMPARISONS or parent.type == "condition_clause":
            if _value(node, _PLAIN_GPUS[0]) is not None:
                is_switched = parent.parent and parent.parent.type == "switch_statement"
                yield from [node] if is_switched else [parent] if parent.type == "binary_expression" else []
        elif parent.type == "return_statement":
            function = function_of(node)
            pending += function.call_sites if function else []
        elif parent.type in ("init_declarator", "assignment_expression"):
            is_carried = node != parent.children[0] and _value(node, _PLAIN_GPUS[0]) is not None
            pending += _uses(parent.children[0]) if is_carried else []
        elif (query := _query_around(node)) is not None:
            pending += _uses(query.children[0]) if query.type == "pointer_expression" else []
        elif parent.type in _ARITHMETIC:
            pending.append(parent)
        elif (call := parent.parent) and stripped(call) == stripped(node):  # A cast that looks like a call.
            pending.append(call)


def _query_around(node: Node) -> Node | None:
    """Where a call that has this node as its name or argument stores the major number."""
    call = node.inside("call_expression")
    return (
        next(iter(arguments_of(call)), None)
        if call and word("capability-query").fullmatch(name_of(call))
        else None
    )


@memoized
def _uses(variable: Node) -> list[Node]:
    """For a member or a global, those in the file's other functions too."""
    if not name_of(variable):
        return []
    found = [each.name for each in accesses_to(variable)]
    unit, owners = variable.tree.unit, {each.entry for each in symbols_of(variable)} - {None}
    others = {
        function_at(unit, unit.document, use.start)
        for use in unit.document.occurrences([name_of(variable)] if owners else [])
    }
    named = (each.name for other in others if other for each in accesses_named(other.tree, name_of(variable)))
    return found + [each for each in named if owners & {symbol.entry for symbol in symbols_of(each)}]


@acyclic(NO_VALUE)
def _value(node: Node, gpu: _Gpu) -> int | None:
    def assume(each: Node) -> int | None:
        if each.type == "field_expression" and name_of(each) in _PARTS and _is_properties(each.children[0]):
            return gpu[_PARTS.index(name_of(each))]
        if each.type == "call_expression":
            results = {_value(result, gpu) for target in targets_of(each) for result in target.results[-1:]}
            return results.pop() if len(results) == 1 else None
        last = _last_assignment(each) if each.type in ("identifier", "field_expression") else None
        if last and last.operator == "&":
            return None if (part := _queried_part(last.whole)) is None else gpu[part]
        return _value(last.value, gpu) if last and last.value and last.operator == "=" else None

    return value_given(node, assume)


def _last_assignment(use: Node) -> Assignment | None:
    if earlier := reaching(use):
        return earlier[-1]
    elsewhere = (
        each for name in _uses(use) if name.tree is not use.tree for each in assignments_to(name)[-1:]
    )
    return next(elsewhere, None)


def _is_properties(owner: Node) -> bool:
    """Where its type is out of sight, as for what PyTorch hands out, the name of its source tells."""
    kind = type_of(owner)
    return bool(word("device-properties").search(kind.name or f"{name_of(owner)} {resolved(owner).text}"))


def _queried_part(address: Node) -> int | None:
    """Which of the two numbers a query stores at an address."""
    call = address.inside("call_expression")
    given = arguments_of(call) if call and word("capability-query").fullmatch(name_of(call)) else []
    if len(given) < 3 or not call:
        return None
    if "Capability" in name_of(call):
        return next((index for index, each in enumerate(given[:2]) if each.holds(address)), None)
    attribute = word("capability-attribute").search(given[1].text)
    return _PARTS.index(attribute["part"].lower()) if attribute else None
