"""The type of a simple operand, and the type that its place asks for."""

from typing import NamedTuple

from hipport.engine.variables import (
    CONTROL,
    Scope,
    Variable,
    declared_at,
    end_of_head,
    function_body_around,
    is_name,
    items_in,
)
from hipport.syntax.brackets import NONE, Brackets

LAUNCH_SIZE = "<<<"
BINDING = "[]"
_ENDS = frozenset({";", ",", ")", "}", ">>"})
_NOT_CALLED = CONTROL | {"sizeof", "alignof", "decltype"}
_LONGEST_LAUNCH = 100


class Typed(NamedTuple):
    name: str
    depth: int = 0
    """How many times it can be dereferenced."""


def operand_start(brackets: Brackets, last: int) -> tuple[int, int]:
    """For an operand such as `*a.b[i].c[j]`: its first token, and that of its last name."""
    first, name = last, NONE
    while True:
        while brackets.text(first) in ("]", ")") and first in brackets.partners:
            first = brackets.partners[first] - 1
        if not is_name(brackets, first) or brackets.texts[first] == "return":
            return NONE, NONE
        name = first if name == NONE else name
        if brackets.text(first - 1) not in (".", "->", "::"):
            break
        first -= 2
    while brackets.text(first - 1) == "*" and not _ends_value(brackets, first - 2):
        first -= 1
    return first, name


def _ends_value(brackets: Brackets, index: int) -> bool:
    text = brackets.text(index)
    if text == ")":
        return brackets.text(brackets.partners.get(index, 0) - 1) not in ("if", "for", "while")
    return text not in ("return", "else", "") and (text == "]" or text[-1].isalnum() or text[-1] in "_.")


def type_of(scope: Scope, last: int) -> Typed | None:
    """Of the operand that ends at `last`. A name that nothing declares stands for its own type."""
    brackets = scope.document.brackets
    first, name = operand_start(brackets, last)
    if first == NONE:
        return None
    variable = scope.variable(name)
    if variable is None:
        return Typed(brackets.texts[name]) if first == name else None
    if variable.token == name and variable == declared_at(brackets, name):
        return Typed(variable.type, variable.depth)
    subscripts = sum(
        brackets.texts[n] == "[" and brackets.parents[n] == brackets.parents[name] for n in range(name, last)
    )
    stars = next(n for n in range(first, name + 1) if brackets.texts[n] != "*") - first
    return Typed(variable.type, variable.depth - subscripts - stars)


def expected_type(scope: Scope, first: int, last: int) -> Typed | None:
    """What the value in these tokens is converted to: by assignment, return, cast, call or launch."""
    brackets = scope.document.brackets
    before, parent = brackets.text(first - 1), brackets.parents[first]
    if before == ")" and (opener := brackets.partners.get(first - 1)) == first - 3:
        is_cast = is_name(brackets, first - 2) and not _ends_value(brackets, opener - 1)
        return Typed(brackets.texts[first - 2]) if is_cast else None
    if brackets.text(last + 1) not in _ENDS:
        return None
    if before == "=":
        opener = brackets.partners.get(first - 2, NONE)
        binds = brackets.text(first - 2) == "]" and brackets.text(opener - 1) in ("auto", "&", "&&")
        return Typed(BINDING) if binds else type_of(scope, first - 2)
    if before == "return":
        return _typed(_function_around(brackets, first))
    if before in ("<", ",") and _is_launch_size(brackets, first):
        return Typed(LAUNCH_SIZE)
    if before in ("(", ",") and brackets.text(parent) == "(":
        return _parameter_type(scope, parent, first)
    return None


def _typed(variable: Variable | None) -> Typed | None:
    return variable and Typed(variable.type, variable.depth)


def _function_around(brackets: Brackets, index: int) -> Variable | None:
    brace = function_body_around(brackets, index)
    opener = brackets.partners.get(end_of_head(brackets, brace), NONE) if brace != NONE else NONE
    return declared_at(brackets, opener - 1, in_list=False)


def _is_launch_size(brackets: Brackets, first: int) -> bool:
    index, commas = first - 1, 0
    while index > max(first - _LONGEST_LAUNCH, brackets.parents[first]) and brackets.texts[index] not in (
        ";",
        ">>",
    ):
        if brackets.texts[index] == "<" and brackets.text(index - 1) == "<<":
            return commas < 2
        commas += brackets.texts[index] == ","
        index = min(brackets.partners.get(index, index), index) - 1
    return False


def _parameter_type(scope: Scope, opener: int, first: int) -> Typed | None:
    brackets = scope.document.brackets
    if brackets.text(opener - 4) == "static_cast":
        return Typed(brackets.texts[opener - 2])
    if not is_name(brackets, opener - 1) or brackets.texts[opener - 1] in _NOT_CALLED:
        return None
    name, starts = brackets.texts[opener - 1], [start for start, _ in items_in(brackets, opener)]
    functions = [
        (each, items_in(each, variable.token + 1))
        for each, variable in scope.shared_declarations(name)
        if each.text(variable.token + 1) == "("
    ]
    if not functions or declared_at(brackets, opener - 1):  # A constructor.
        return type_of(scope, opener - 1) if len(starts) == 1 else None
    found = {
        _parameter(tokens, *parameters[starts.index(first)])
        for tokens, parameters in functions
        if len(parameters) >= len(starts) and first in starts
    }
    return found.pop() if len(found) == 1 else None


def _parameter(brackets: Brackets, first: int, last: int) -> Typed | None:
    named = (declared_at(brackets, index, in_list=False) for index in range(first, last + 1))
    unnamed = [text for text in brackets.texts[first : last + 1] if text not in ("const", "&")]
    return _typed(next(filter(None, named), None)) or (Typed(unnamed[0]) if len(unnamed) == 1 else None)
