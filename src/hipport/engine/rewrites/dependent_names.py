"""Finds the dependent names that nvcc resolves unasked, where that takes no knowledge of types.

`convert --semantic` finds the rest.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from operator import attrgetter

from hipport.engine.classes import (
    TEMPLATE_ARGUMENTS,
    Class,
    body_of,
    classes,
    member_names,
    template_parameters,
)
from hipport.engine.context import Context
from hipport.engine.rewrites.execution_spaces import scopes_declaring
from hipport.model import Span
from hipport.syntax.document import Document
from hipport.syntax.guard_ranges import function_around, function_head
from hipport.syntax.lexer import NAME, Token
from hipport.syntax.regex import Regex

_LONGEST_OBJECT = 200
_LONGEST_TYPE = 400
_MOST_GENERATIONS = 20
_TYPE_AT_END = Regex(rf"\b(\w++(?:\s*{TEMPLATE_ARGUMENTS})?)[\s&*]++(?:const\s++)?\Z")
_AFTER_DECLARED = frozenset("=;,)({[")
_SCOPE = Regex(r"\s*<[^();{}]*>\s*::")
_START = attrgetter("start")
_QUALIFYING = (".", "->", "::", "template")


def is_template(name: str, documents: Sequence[Document]) -> bool:
    declaration = re.compile(rf"template\s*<[^;{{}}]*>[^;{{}}]*?\b{name}\s*[(={{:]")
    return any(name in each.names and declaration.search(each.code) for each in documents)


def member_templates(document: Document, context: Context) -> Iterator[Token]:
    """As in `Cast<T>::from<N>(x)`, or in `row.at<N>()` after `Row<T> row`."""
    declared = cache(partial(_declared_types, document))
    is_known_template = cache(lambda name: is_template(name, [document, *context.included()]))
    for match in re.finditer(r"[.>](?:(?<=\.)|(?<=->)|\s*::)\s*(\w+)\s*<[^;{}()&|]*>\s*\(", document.code):
        head = re.search(rf"template\s*{TEMPLATE_ARGUMENTS}", function_head(document, match.start()))
        if not head:
            continue
        used = template_parameters(head[1]).intersection(
            NAME.findall(_type_before(document, match.start() + 1, declared))
        )
        if used and is_known_template(match[1]):
            yield Token(match[1], *match.span(1))


def _type_before(document: Document, offset: int, declared: Callable[[str], list[tuple[int, str]]]) -> str:
    """What tells whether the class or the variable that ends at `offset` depends on a parameter."""
    end = document.code[max(0, offset - _LONGEST_OBJECT) : offset]
    if not end.endswith((".", "->")):
        arguments = re.search(TEMPLATE_ARGUMENTS + r"\Z", end)
        return arguments[1] if arguments else ""
    variable = re.search(r"(?<![\w.>:])(\w++)(?:\[[^\[\]]*\])*\s*(?:\.|->)\Z", end)
    # However far back: a limit in characters would move when a guard is written in between.
    types = declared(variable[1]) if variable else []
    index = bisect_left(types, (offset, ""))
    return types[index - 1][1] if index else ""


def _declared_types(document: Document, variable: str) -> list[tuple[int, str]]:
    """Each place that declares the name, with the type."""
    code, found = document.code, []
    for use in document.occurrences([variable]):
        if document.after(use.end) in _AFTER_DECLARED:
            floor = max(0, use.start - _LONGEST_TYPE)
            if declared := _TYPE_AT_END.search(
                code, max(floor, code.rfind(";", floor, use.start)), use.start
            ):
                found.append((use.start, declared[1]))
    return found


def inherited_calls(document: Document, context: Context) -> Iterator[Token]:
    members, uses = cache(member_names), cache(lambda name: document.occurrences([name]))
    is_only_a_member = cache(lambda name: _is_only_a_member(name, [document, *context.included()]))
    for derived in (each for group in classes(document).values() for each in group):
        if not derived.has_dependent_base:
            continue
        ancestors = _ancestors(derived, [document, *context.included()])
        inherited = {name for pair in ancestors for name in members(*pair)[1]}
        extent = _extent(document, derived)
        own = members(document, derived)[0]
        for name in sorted(inherited - own - _names_in_macros(own, [document, *context.included()])):
            first, last = (bisect_left(uses(name), edge, key=_START) for edge in extent)
            for token in () if context.rules.is_ported(name) else uses(name)[first:last]:
                is_call = document.after(token.end) == "(" and document.before(token.start) not in _QUALIFYING
                if is_call and _has_this(document, derived, token) and is_only_a_member(name):
                    yield token


def _names_in_macros(words: set[str], documents: Sequence[Document]) -> set[str]:
    """A macro that stands among a class's members may declare any name that it holds."""
    macros = ((each, macro) for each in documents for macro in each.macros if macro.name in words)
    return {name for each, macro in macros for name in NAME.findall(each.code, *macro.body)}


def _extent(document: Document, derived: Class) -> Span:
    """Where its member functions may be: in its body, and in the rest of the file if that has its scope."""
    body = body_of(document, derived)
    later = (use for use in document.occurrences([derived.name]) if use.start >= body.end)
    has_scope = any(_SCOPE.match(document.code, use.end) for use in later)
    return Span(body.start, len(document.code) if has_scope or body.start == body.end else body.end)


def _is_only_a_member(name: str, documents: Sequence[Document]) -> bool:
    """A macro, or a function outside any class, would be found first."""
    holders = [each for each in documents if name in each.names]
    if any(macro.name == name for each in holders for macro in each.macros):
        return False
    return all(any(scope in classes(each) for each in holders) for scope in scopes_declaring(holders, name))


def _ancestors(derived: Class, documents: Sequence[Document]) -> list[tuple[Document, Class]]:
    found: list[tuple[Document, Class]] = []
    wanted, seen = set(derived.bases), {derived.name}
    for _ in range(_MOST_GENERATIONS):
        if not (wanted := wanted - seen):
            break
        seen |= wanted
        for holder in documents:
            found += [
                (holder, each) for name in wanted & holder.names for each in classes(holder).get(name, ())
            ]
        wanted = {base for _, each in found for base in each.bases}
    return found


def _has_this(document: Document, derived: Class, token: Token) -> bool:
    """The name is used in a member function of `derived` that is not static, and is no parameter."""
    function, head = function_around(document, token.start), function_head(document, token.start)
    if function is None or {"static", "friend", token.text}.intersection(head.split()):
        return False
    body = body_of(document, derived)
    if body.holds(token.start):
        inner = (
            each
            for group in classes(document).values()
            for each in group
            if body.start <= each.brace < token.start
        )
        return not any(body_of(document, each).holds(token.start) for each in inner)
    is_static = re.search(rf"static\b[^;{{}}]*\b{function}\s*\(", document.code[slice(*body)])
    return not is_static and bool(re.search(rf"\b{derived.name} <[^()]*> :: (?:operator|~|\w+ \()", head))
