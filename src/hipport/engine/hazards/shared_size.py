"""How much shared memory a block asks for, against what AMD GPUs have."""

from collections.abc import Iterator

from hipport.engine.hazards import glances
from hipport.engine.hazards.registry import Found, Request, file_analysis, function_analysis
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, function_at, functions_named, known_value
from hipport.sema.constants import size_of, value_of
from hipport.sema.control_flow import outwards, statement_of
from hipport.sema.dataflow import (
    Mode,
    accesses_named,
    arguments_of,
    name_of,
    resolved,
    stripped,
    variable_of,
)
from hipport.sema.declarators import Role, declared_by
from hipport.sema.symbols import entry_symbols
from hipport.sema.types import Type, symbol_type, symbols_of
from hipport.syntax.index import Kind
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_LIMIT = 65536


@file_analysis("shared-memory-limit")
def shared_memory_limit(request: Request) -> Iterator[Found]:
    unit, sizes = request.unit, list[tuple[Span, int]]()
    for function in request.functions:
        for anchor, size, fixed in _opted_in(request, function):
            sizes += [(span or anchor.span, value + fixed) for span, value in _values(size)]
        sizes += _declared(function) if glances.may_be_large(function, _LIMIT) else ()
        if not word("shared-memory-attribute").search(unit.document.code) and "extern" in function.names:
            launches = [(call, call.launch.configuration[2:3]) for call in function.call_sites if call.launch]
            sizes += [
                (span or call.span, value)
                for call, given in launches
                for size in given
                for span, value in _values(size)
            ]
    for token in (each for each in request.tokens if each.text == "__shared__"):
        if (entry := unit.index.at(token.start)) and entry.kind is Kind.DECLARATION:
            symbols = (each for name in entry.names for each in entry_symbols(unit, entry, name))
            sizes.append(
                (
                    Span(token.start, token.end),
                    sum(_least_bytes(unit, symbol_type(unit, each)) for each in symbols),
                )
            )
    return (Found(span, str(size)) for span, size in sizes if size > _LIMIT)


@function_analysis("shared-memory-opt-in")
def shared_memory_opt_in(request: Request, function: Function) -> Iterator[Found]:
    if not word("shared-memory-query").search(function.document.code):
        unknown = (anchor for anchor, size, _ in _opted_in(request, function) if not _values(size))
        yield from (Found(each.span, each.text) for each in unknown)


def _opted_in(request: Request, function: Function) -> Iterator[tuple[Node, Node, int]]:
    """Each attribute that is set, with the size that it allows and the bytes that its kernel declares."""
    names = (request.names & function.names) - {"__shared__"}
    for anchor in (each for name in names for each in function.tree.named(name) if each.is_written):
        call = next((each for each in outwards(anchor) if each.type == "call_expression"), None)
        given = arguments_of(call) if call and "Set" in name_of(call) else []
        if len(given) > 2 and given[1].holds(anchor):
            kernels = functions_named(function.unit, name_of(variable_of(given[0]) or stripped(given[0])))
            totals = (max((size for _, size in _declared(each)), default=0) for each in kernels)
            yield anchor, given[2], min(totals, default=0)


def _values(size: Node) -> list[tuple[Span | None, int]]:
    """What a size is. For a member, that is each constant that the file stores in it, with the place."""
    if (value := known_value(size)) is not None:
        return [(None, value)]
    field, unit = resolved(size), size.tree.unit
    owners = {each.entry for each in symbols_of(field) if each.role is Role.VARIABLE} - {None}
    if not owners or word("shared-memory-query").search(unit.document.code):
        return []
    users = dict.fromkeys(
        function_at(unit, unit.document, use.start) for use in unit.document.occurrences([name_of(field)])
    )
    uses = (use for each in users if each for use in accesses_named(each.tree, name_of(field)))
    stores = [
        each.whole.parent
        for each in uses
        if each.mode is Mode.WRITE and owners & {s.entry for s in symbols_of(each.name)}
    ]
    values = ((each.span, known_value(each.children[-1])) for each in stores if each)
    return [(span, value) for span, value in values if value is not None]


def _declared(function: Function) -> Iterator[tuple[Span, int]]:
    """The bytes in use after each declaration, up to the first that is too much.

    Those in inner blocks may exclude each other, and do not add up.
    """
    total = 0
    for qualifier in function.tree.named("__shared__") if "__shared__" in function.names else ():
        declaration = statement_of(qualifier)
        size = sum(
            _least_bytes(function.unit, symbol_type(function.unit, each))
            for each in declared_by(declaration)
            if each.role is Role.VARIABLE
        )
        if total <= _LIMIT:
            yield qualifier.span, total + size
        total += size if declaration.parent == function.tree.root else 0


def _least_bytes(unit: Unit, kind: Type, around: frozenset[Type] = frozenset()) -> int:
    """What cannot be worked out counts as the least that it could be."""
    if kind.options:
        return min(_least_bytes(unit, each, around) for each in kind.options)
    if kind.is_array:
        count = (size := kind.shape[0].size) and value_of(size)
        return (count or 0) * _least_bytes(unit, kind.element, around)
    if not kind.definition or kind.shape or kind in around:
        return size_of(kind) or 1
    fields = (each for each in kind.definition.children if each.kind is Kind.DECLARATION)
    members = (symbol for each in fields for name in each.names for symbol in entry_symbols(unit, each, name))
    own = (each for each in members if each.role is Role.VARIABLE and "static" not in each.specifiers)
    sizes = [_least_bytes(unit, symbol_type(unit, each), around | {kind}) for each in own]
    return max([1, *sizes]) if kind.definition.key == "union" else max(1, sum(sizes))
