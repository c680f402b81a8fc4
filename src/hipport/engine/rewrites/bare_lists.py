"""Finds lists in braces where clang takes none: as a launch size, and for an array of variable length."""

from collections.abc import Iterator

from hipport.engine.operands import LAUNCH_SIZE, Typed, expected_type
from hipport.engine.rewrites.initializer_lists import SCALAR, ZEROS, declared_before, list_at
from hipport.engine.rewrites.typed_operands import Found
from hipport.engine.variables import Scope, function_body_around, is_name, span_of, text_of
from hipport.model import Span
from hipport.syntax.brackets import NONE
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex

_LAUNCH = Regex(r"<<<(?:(?!>>>)[^;{])*+\{[^;]*?>>>")
_BRACE = Regex(r"\{")
_AFTER_NAMED_SIZE = Regex(r"\[[\d\s*+]*+[A-Za-z_(][^\];]*+\](?:\s*\[[^\];]*\])*+\s*=?\s*\{")
_CONSTANT_HEAD = Regex(r"(?:define|constexpr[\w\s:]*|template\s*<[^>(]*)\s\Z")
_NEARBY = 200
_DEEPEST = 8


def bare_lists(scope: Scope) -> Iterator[tuple[str, Found]]:
    document = scope.document
    for launch in _LAUNCH.finditer(document.code):
        for brace in _BRACE.finditer(document.code, *launch.span()):
            pair = list_at(document, brace.start())
            if pair and expected_type(scope, *pair) == Typed(LAUNCH_SIZE):
                span = span_of(document.brackets, *pair)
                yield "launch-size", Found(span, {"$LIST": span})
    for match in _AFTER_NAMED_SIZE.finditer(document.code):
        if _names_variable(scope, match[0]) and (pair := list_at(document, match.end() - 1)):
            yield from _variable_length(scope, *pair)


def _names_variable(scope: Scope, sizes: str) -> bool:
    """A glance, which rules out sizes that are macros, constants and templates' parameters."""
    code = scope.document.code
    for name in NAME.findall(sizes):
        uses = scope.document.occurrences([name])
        heads = (
            code[max(code.rfind("\n", 0, use.start), use.start - _NEARBY, 0) : use.start] for use in uses
        )
        if not any(map(_CONSTANT_HEAD.search, heads)):
            return True
    return False


def _variable_length(scope: Scope, opener: int, closer: int) -> Iterator[tuple[str, Found]]:
    brackets, variable = scope.document.brackets, declared_before(scope, opener)
    if not variable or not variable.sizes or function_body_around(brackets, opener) == NONE:
        return
    end = opener - 1 - (brackets.text(opener - 1) == "=")
    if "const" in variable.specifiers and not variable.pointers:
        return
    if not _varies(scope, variable.token + 1, end, 0) or brackets.text(closer + 1) not in (",", ";"):
        return
    whole, more = span_of(brackets, opener, closer), brackets.texts[closer + 1] == ","
    captures: dict[str, str | Span] = {
        "$NAME": brackets.texts[variable.token],
        "$LIST": whole,
        "$REST": "; " + " ".join(variable.specifiers) if more else "",
    }
    span = Span(brackets.tokens[end].end, brackets.tokens[closer + more].end)
    is_plain = variable.pointers or SCALAR.fullmatch(variable.type) or len(variable.sizes) > 1
    if is_plain and ZEROS.fullmatch(scope.document.code, *whole):
        yield "variable-length-zeros", Found(span, captures)
    elif len(variable.sizes) == 1:
        yield "variable-length", Found(span, captures)


def _varies(scope: Scope, first: int, last: int, depth: int) -> bool:
    """Some name in these tokens is a parameter, or a variable that is not a constant."""
    brackets = scope.document.brackets
    if "sizeof" in text_of(brackets, first, last):
        return False
    for index in range(first, last + 1):
        variable = scope.variable(index) if is_name(brackets, index) else None
        if variable is None or "constexpr" in variable.specifiers or brackets.text(index + 1) == "(":
            continue
        own = [
            each
            for each in scope.declarations_in(scope.document, brackets.texts[index])
            if each.variable == variable
        ]
        if "const" not in variable.specifiers or (
            own and brackets.text(brackets.parents[variable.token]) == "("
        ):
            return True
        if own and depth < _DEEPEST and brackets.text(variable.token + 1) == "=":
            end = next((n for n in range(variable.token, index) if brackets.texts[n] == ";"), index - 1)
            if _varies(scope, variable.token + 2, end, depth + 1):
                return True
    return False
