"""Finds the statement and the lines around a place, which is what a guard wraps."""

from collections.abc import Callable

from hipport.model import Span
from hipport.syntax.brackets import NONE, Brackets
from hipport.syntax.document import Document

_CONTROL = frozenset({"if", "for", "while", "switch", "constexpr", "catch"})
_LABELS = frozenset({"case", "default", "public", "private", "protected"})


def statement_lines(document: Document, brackets: Brackets, span: Span, longest: int) -> Span | None:
    """The fewest whole lines that hold `span` and cut no statement, if they are at most `longest`.

    The header of a loop or an `if` counts as a statement, and so does a directive.
    """
    if directive := document.directive_at(span.start):
        return Span(directive.start, directive.end)
    lines = document.logical_lines(span)
    edges = {brackets.at(span.start), brackets.at(span.end - 1)}
    while True:
        edges |= {brackets.at(lines.start - 1) + 1, brackets.at(lines.end - 1)}
        bounds = [bound for edge in edges for bound in _statement(brackets, edge, 200 * longest)]
        if NONE in bounds:
            return None
        wider = Span(brackets.tokens[min(bounds)].start, brackets.tokens[max(bounds)].end)
        wider = document.logical_lines(wider)
        if document.position(wider.end - 1)[0] - document.position(wider.start)[0] >= longest:
            return None
        if wider == lines:
            return lines
        lines, edges = wider, set()


def is_control_header(brackets: Brackets, opener: int) -> bool:
    return brackets.text(opener) == "(" and brackets.text(opener - 1) in _CONTROL


def _is_boundary(brackets: Brackets, index: int) -> bool:
    text = brackets.text(index)
    if text == "}":
        return brackets.partners.get(index, NONE) in brackets.blocks
    return text in ("else", "do") or index in brackets.blocks


def _statement(brackets: Brackets, index: int, reach: int) -> tuple[int, int]:
    """The first and last token of the statement around a token; NONE for an end over `reach` tokens away."""
    if _is_boundary(brackets, index):
        return index, index
    for opener in brackets.around(index):
        if opener in brackets.blocks:
            break
        index = opener
    if brackets.text(index) in (")", "]", "}"):
        index = brackets.partners.get(index, index)
    opener = index + 1 if brackets.text(index) in _CONTROL else index
    if is_control_header(brackets, opener):
        return opener - 1, brackets.partners.get(opener, NONE)
    first = _statement_start(brackets, index, reach)
    while first != NONE and (colon := _label_end(brackets, first)) != NONE:
        if index <= colon:
            return first, colon
        first = colon + 1
    return first, _statement_end(brackets, index, reach)


def _statement_start(brackets: Brackets, index: int, reach: int) -> int:
    start = _walk(brackets, index, _step_back, brackets.statement_starts)
    return start if index - start <= reach else NONE


def _statement_end(brackets: Brackets, index: int, reach: int) -> int:
    end = _walk(brackets, index, _step_on, brackets.statement_ends)
    return end if end - index <= reach else NONE


def _walk(brackets: Brackets, index: int, step: Callable[[Brackets, int], int], known: dict[int, int]) -> int:
    """Step until a step goes nowhere. No stretch is walked twice, however many sites a statement has."""
    passed = []
    while index not in known and (following := step(brackets, index)) != index:
        passed.append(index)
        index = following
    goal = known.get(index, index)
    known.update(dict.fromkeys(passed, goal))
    return goal


def _step_back(brackets: Brackets, index: int) -> int:
    if index <= 0 or brackets.texts[index - 1] in (";", "{") or _is_boundary(brackets, index - 1):
        return index
    previous = min(brackets.partners.get(index - 1, index), index - 1)
    return index if is_control_header(brackets, previous) else previous


def _step_on(brackets: Brackets, index: int) -> int:
    if brackets.text(index) == ";":
        return index
    if (closer := brackets.partners.get(index, index)) > index:
        return closer
    return index if brackets.text(index + 1) in ("", "}") or _is_boundary(brackets, index + 1) else index + 1


def _label_end(brackets: Brackets, first: int) -> int:
    if brackets.text(first) in _LABELS:
        return next((at for at in range(first, first + 50) if brackets.text(at) == ":"), NONE)
    return first + 1 if brackets.text(first + 1) == ":" and brackets.tokens[first].is_name else NONE


def call_around(document: Document, brackets: Brackets, lines: Span) -> Span | None:
    """The outermost call that is open at either end of `lines`.

    Any call may be a macro, and a directive among a macro's arguments is undefined behaviour.
    """
    if document.directive_at(lines.start):
        return None
    calls = [
        opener
        for offset in lines
        for opener in _open_at(brackets, offset)
        if brackets.text(opener) == "(" and opener and brackets.tokens[opener - 1].is_name
        if not is_control_header(brackets, opener)
    ]
    if not calls:
        return None
    closers = [brackets.partners.get(opener, len(brackets.tokens) - 1) for opener in calls]
    return Span(brackets.tokens[min(calls) - 1].start, brackets.tokens[max(closers)].end)


def may_be_macro_argument(document: Document, offset: int) -> bool:
    if directive := document.directive_at(offset):
        before = document.code[directive.start : offset]
        return before.count("(") > before.count(")")
    return any(document.brackets.text(opener) == "(" for opener in _open_at(document.brackets, offset))


def _open_at(brackets: Brackets, offset: int) -> list[int]:
    last = brackets.at(offset - 1)
    return [*([last] if brackets.text(last) in ("(", "[", "{") else []), *brackets.around(last)]
