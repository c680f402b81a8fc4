"""Constants for the width of a warp that earlier ports have left behind."""

from collections.abc import Iterator

from hipport.engine.hazards.registry import Found, Request, file_analysis
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.sema.dataflow import assignments_to, spelling
from hipport.sema.symbols import entry_symbols, is_local
from hipport.syntax.index import Kind
from hipport.syntax.lexer import Token
from hipport.syntax.preprocessor.passes import is_rocm_only
from hipport.syntax.unit import Unit


def _constants(unit: Unit, span: Span) -> Iterator[tuple[str, str]]:
    """The macros and the variables outside functions that overlap a span, each with its value."""
    document = unit.document
    for macro in document.macros:
        if span.holds(macro.name_start) or macro.body.holds(span.start):
            yield macro.name, document.code[slice(*macro.body)].strip("() \t\r\n")
    for entry in (each for each in unit.index.entries if each.kind is Kind.DECLARATION):
        if span.holds(entry.span.start) or entry.span.holds(span.start):
            symbols = (each for name in sorted(entry.names) for each in entry_symbols(unit, entry, name))
            yield from ((each.name, spelling(each.value)) for each in symbols if each.value)


@file_analysis("host-warp-constant")
def host_warp_constant(request: Request) -> Iterator[Found]:
    """A constant that follows a macro which only the device pass has, and that host code may use."""
    unit, document = request.unit, request.unit.document
    chains = {branch.directive: chain for chain in document.conditionals.chains for branch in chain.branches}
    firsts: dict[Span, Token] = {}
    for token in request.tokens:
        chain = chains.get(directive) if (directive := document.directive_at(token.start)) else None
        firsts.setdefault(Span(chain.start, chain.end) if chain else Span(token.start, token.end), token)
    for span, token in firsts.items():
        is_chosen = span.start != token.start
        constants = () if unit.index.function_at(span.start) else _constants(unit, span)
        names = (
            name for name, value in constants if not is_chosen or word("wavefront-width").fullmatch(value)
        )
        if name := next((each for each in names if _may_be_used_by_host(unit, each)), None):
            yield Found(Span(token.start, token.end), name, token.text)


def _may_be_used_by_host(unit: Unit, name: str) -> bool:
    entries = (
        unit.index.at(each.start) for each in unit.document.occurrences([name]) if not is_local(unit, each)
    )
    spaces = [unit.qualifiers(each) for each in entries if each and each.kind is Kind.FUNCTION]
    return not spaces or any(
        "__host__" in each or each.isdisjoint(("__device__", "__global__")) for each in spaces
    )


@file_analysis("wavefront-constant")
def wavefront_constant(request: Request) -> Iterator[Found]:
    """An earlier port's own name for the warp's size, set to 64 for ROCm."""
    unit, document = request.unit, request.unit.document
    for token in document.occurrences(set(filter(word("warp-size-name").search, document.names))):
        span, branch = Span(token.start, token.end), document.branch_at(token.start)
        if not branch or not is_rocm_only(branch.seen_by):
            continue
        if any(word("device-pass-macro").search(each.directive.body) for each in branch.chain.branches):
            continue
        node = None if document.directive_at(token.start) else unit.node_at(*span)
        own = [each.value for each in assignments_to(node) if each.whole.holds(node)] if node else []
        values = [spelling(each) for each in own if each] + [
            value for name, value in _constants(unit, span) if name == token.text
        ]
        if any(each.rstrip("uU") == "64" for each in values):
            yield Found(span, token.text)
