"""Finds lists in braces where clang takes none: as a launch size, and for an array of variable length."""

from collections.abc import Iterator
from itertools import takewhile

from hipport.engine.rewrites.initializer_lists import ZEROS, Found
from hipport.model import Span
from hipport.sema.constants import varies
from hipport.sema.expected_types import LAUNCH_SIZE, expected_type, initialised_by
from hipport.sema.types import symbol_type
from hipport.syntax.lexer import names_in
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_LAUNCH = Regex(r"<<<(?:(?!>>>)[^;{])*+\{[^;]*?>>>")
_BRACE = Regex(r"\{")
_AFTER_NAMED_SIZE = Regex(r"\[[\d\s*+]*+[A-Za-z_(][^\];]*+\](?:\s*\[[^\];]*\])*+\s*=?\s*\{")


def bare_lists(unit: Unit) -> Iterator[Found]:
    code = unit.document.code
    for launch in _LAUNCH.finditer(code):
        for brace in _BRACE.finditer(code, *launch.span()):
            listed = unit.node_at(brace.start())
            if listed and listed.is_written and expected_type(listed) == LAUNCH_SIZE:
                yield "launch-size", listed.span, {"$LIST": listed.span}
    for match in _AFTER_NAMED_SIZE.finditer(code):
        is_local = not names_in(match[0]) <= unit.macros.names and unit.index.function_at(match.start())
        if (
            is_local
            and _is_declared(unit, match.start())
            and (listed := unit.node_at(match.end() - 1))
            and listed.is_written
        ):
            yield from _variable_length(unit, listed)


def _is_declared(unit: Unit, bracket: int) -> bool:
    """A glance, which tells `T a[n] = {` from the assignment `a[n] = {`."""
    name_start = unit.document.code.rfind(unit.document.before(bracket), 0, bracket)
    before = unit.document.before(name_start)
    return before.isidentifier() or before in ("*", ",", ">")


def _variable_length(unit: Unit, listed: Node) -> Iterator[Found]:
    symbol, document = initialised_by(listed), unit.document
    if not symbol or not symbol.declaration or not symbol.declarator or not symbol.declarator.is_written:
        return
    kind, block = symbol_type(unit, symbol), symbol.declaration.parent
    sizes = [layer.size for layer in takewhile(lambda layer: layer.kind == "[]", kind.shape)]
    while kind.is_array:
        kind = kind.element
    is_fixed = ("const" in kind.qualifiers and not kind.shape) or "static" in symbol.specifiers
    if is_fixed or not block or block.type not in ("compound_statement", "case_statement"):
        return
    if not any(size and varies(size) for size in sizes):
        return
    declarators = symbol.declaration.fields("declarator")
    has_more = symbol.declarator != declarators[-1]
    specifiers = document.code[symbol.declaration.span.start : declarators[0].span.start]
    captures: dict[str, str | Span] = {"$NAME": symbol.name, "$LIST": listed.span}
    captures["$REST"] = " ".join([";", *specifiers.split()]) if has_more else ""
    end = document.code.index(",", listed.span.end) + 1 if has_more else listed.span.end
    span = Span(symbol.declarator.children[0].span.end, end)
    if (kind.is_pointer or kind.is_arithmetic) and ZEROS.fullmatch(document.code, *listed.span):
        yield "variable-length-zeros", span, captures
    elif len(sizes) == 1:
        yield "variable-length", span, captures
