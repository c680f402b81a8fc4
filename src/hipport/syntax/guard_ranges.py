"""Finds the statement, the lines and the function around a place."""

from collections.abc import Callable
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.brackets import NONE, Brackets
from hipport.syntax.document import Document, per_document
from hipport.syntax.outline import outline

_CONTROL = frozenset({"if", "for", "while", "switch", "constexpr", "catch"})
_LABELS = frozenset({"case", "default", "public", "private", "protected"})
_SCOPES = frozenset({"namespace", "struct", "class", "union", "enum", "extern"})
_DECORATIONS = frozenset({"__attribute__", "__declspec", "__align__", "alignas", "__launch_bounds__"})
_LONGEST_HEAD = 2000
_NOT_FUNCTIONS = _DECORATIONS | {"decltype", "noexcept", "requires", "sizeof", "throw"}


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


def _is_control_header(brackets: Brackets, opener: int) -> bool:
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
    if _is_control_header(brackets, opener):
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
    return index if _is_control_header(brackets, previous) else previous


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
        if not _is_control_header(brackets, opener)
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


def function_around(document: Document, offset: int) -> str | None:
    """The name of the function whose body holds `offset`: None outside any, empty if it has no name."""
    function = _function_at(document, offset)
    return function.name if function else None


def function_head(document: Document, offset: int) -> str:
    """What stands before the body of the function that holds `offset`."""
    function = _function_at(document, offset)
    return function.head if function else ""


class _Function(NamedTuple):
    name: str
    head: str


@per_document
def _functions(_: Document) -> dict[int, _Function | None]:
    """By their opening braces in the outline, as far as they have been asked for."""
    return {}


def _function_at(document: Document, offset: int) -> _Function | None:
    rough = outline(document)
    function = _outermost_function(rough.brackets, offset, _functions(document))
    if function is None and rough.hides(offset):  # What looked like a function's body is a type's.
        return _outermost_function(document.brackets, offset, {})
    return function


def _outermost_function(
    brackets: Brackets, offset: int, known: dict[int, _Function | None]
) -> _Function | None:
    for brace in reversed(_open_at(brackets, offset)):
        if brackets.texts[brace] == "{":
            if brace not in known:
                first = max(_statement_start(brackets, brace, _LONGEST_HEAD), brace - _LONGEST_HEAD, 0)
                name = _function_name(brackets, first, brace)
                known[brace] = (
                    None if name is None else _Function(name, " ".join(brackets.texts[first:brace]))
                )
            if known[brace]:
                return known[brace]
    return None


def _function_name(brackets: Brackets, index: int, brace: int) -> str | None:
    name, is_scope = None, False
    while index < brace:
        text = brackets.text(index)
        if text == "(" and index and brackets.text(index - 1) not in _NOT_FUNCTIONS:
            name, is_scope = brackets.text(index - 1) if brackets.tokens[index - 1].is_name else "", False
        elif text == ":" and (name is not None or is_scope):
            break
        elif text in _SCOPES:
            is_scope = True
        index = max(brackets.partners.get(index, index), index) + 1
    return None if is_scope else name
