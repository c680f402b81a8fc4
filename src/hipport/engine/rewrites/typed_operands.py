"""Finds the operands that have one of a rule's types."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hipport.engine.operands import LAUNCH_SIZE, Typed, expected_type, operand_start, type_of
from hipport.engine.predicates import is_preceded
from hipport.engine.variables import Scope, declared_at, span_of
from hipport.model import Span
from hipport.rules import matchers
from hipport.rules.where import Where
from hipport.syntax.brackets import NONE
from hipport.syntax.declarations import follows_type, is_member, type_aliases
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_DECLARATORS = Regex(
    r"(?P<stars>(?:[\s*&]|\b(?:const|volatile|__restrict_*)\b)*+)(\w+)(?P<rest>[^;)]{0,200};)?"
)
_LATER_DECLARATOR = Regex(r",[\s*&]*(\w+)\s*[,;=\[({]")
_SUBSCRIPTS = Regex(r"(?:\s*\[(?:[^\[\];]|\[[^\[\];]*\])*+\])*+")
_ARGUMENTS = Regex(r"\s*\((?:[^();]|\((?:[^();]|\([^();]*\))*+\))*+\)")


class Found(NamedTuple):
    span: Span
    captures: Mapping[str, str | Span]


def typed_operands(scope: Scope, matcher: matchers.Typed, where: Where) -> Iterator[Found]:
    document, expected = scope.document, where.expected
    if expected and not spellings(scope, expected) and not _has_place(document, expected):
        return
    for token in document.occurrences(candidates(scope, matcher.typed)):
        for end in _ends(document, token):
            following = matcher.find.match(document.code, end) if matcher.find else None
            is_whole = matcher.find is None and document.after(end) not in (".", "-", "[", "(")
            if (following or is_whole) and (found := _operand(scope, matcher, where, token, end, following)):
                yield found
                break


def _has_place(document: Document, expected: frozenset[str]) -> bool:
    """A launch or a structured binding needs no type's name."""
    return (LAUNCH_SIZE in expected and LAUNCH_SIZE in document.code) or (
        "[]" in expected and "auto" in document.names and bool(re.search(r"auto[\s&]*\[", document.code))
    )


def spellings(scope: Scope, types: frozenset[str]) -> set[str]:
    """Those of `types` that are in sight, and their aliases."""
    documents = (scope.document, *scope.included)
    holders = [each for each in documents if each.names_among(types)]
    aliases = (alias for each in holders for alias, target in type_aliases(each) if target in types)
    return set(aliases).union(*(each.names_among(types) for each in holders))


def candidates(scope: Scope, types: frozenset[str]) -> set[str]:
    """More names than have one of `types`, but found without reading any declaration in full."""
    pointers = {name.rstrip("*") for name in types if name.endswith("*")} - types
    found, own = set(types), set(types)
    for name in spellings(scope, types) | pointers:
        for each in scope.holding(name):
            declared = _variables(each, name, name in pointers, is_own=each is scope.document)
            found |= declared & scope.document.names
            own |= declared if each is scope.document else set()
    # An included file's name is most often that of something else here.
    return {name for name in found if name in own or not _has_local(scope.document, name)}


def _variables(document: Document, name: str, only_pointers: bool, *, is_own: bool) -> set[str]:
    """Those declared after a type's name. Of an included file, parameters do not count."""
    known, key = _known_variables(document), (name, only_pointers, is_own)
    if key not in known:
        known[key] = {
            variable
            for variable, is_pointer, is_statement in _declared_after(document, name)
            if (is_pointer or not only_pointers) and (is_statement or is_own)
        }
    return known[key]


@per_document
def _known_variables(_: Document) -> dict[tuple[str, bool, bool], set[str]]:
    return {}


def _has_local(document: Document, name: str) -> bool:
    uses = document.occurrences([name])
    return not any(is_member(document, use) for use in uses) and any(
        document.after(use.end) in "=," and follows_type(document, use) for use in uses
    )


def _declared_after(document: Document, name: str) -> Iterator[tuple[str, bool, bool]]:
    """Each variable, whether it is a pointer, and whether a statement declares it."""
    code = document.code
    for match in filter(None, (_DECLARATORS.match(code, use.end) for use in document.occurrences([name]))):
        rest = match["rest"] or ""
        is_statement = bool(rest) or document.after(match.end(2)) == "("
        for variable in (match[2], *_LATER_DECLARATOR.findall(rest)):
            yield variable, "*" in match["stars"] or "[" in rest, is_statement


def _ends(document: Document, token: Token) -> Iterator[int]:
    """Where an operand whose last name is `token` may end."""
    for suffix in (_SUBSCRIPTS, _ARGUMENTS):
        if match := suffix.match(document.code, token.end):
            yield match.end()


def _stands_alone(document: Document, token: Token, end: int) -> bool:
    """A glance, which rules out the operands of most operators."""
    before = document.before(token.start)
    return before == ")" or (document.after(end) in ";,)}>" and before not in ("+", "-", "/", "%"))


def _operand(
    scope: Scope,
    matcher: matchers.Typed,
    where: Where,
    token: Token,
    end: int,
    following: re.Match[str] | None,
) -> Found | None:
    document = scope.document
    if not is_preceded(document, token.start, where) or (
        where.expected and not _stands_alone(document, token, end)
    ):
        return None
    if document.directive_at(token.start):
        return None
    brackets = document.brackets
    last = brackets.at(end - 1)
    first, name = operand_start(brackets, last)
    if first == NONE or brackets.starts[name] != token.start:
        return None
    if declared_at(brackets, name) and not (where.declarations_too and brackets.texts[last] != ")"):
        return None
    typed = type_of(scope, last)
    # The name of a type, as in `sizeof(T)`, is no operand. `make_T(...)` and built-in variables are.
    names_type = typed == Typed(token.text) and bool(_variables(document, token.text, False, is_own=True))
    if not typed or not is_one_of(scope, typed, matcher.typed) or (names_type and last == name):
        return None
    if where.expected and not is_one_of(scope, expected_type(scope, first, last), where.expected):
        return None
    value = span_of(brackets, first, last)
    groups = (
        {f"${group}": Span(*following.span(group)) for group in following.groupdict()} if following else {}
    )
    return Found(
        Span(value.start, following.end() if following else end),
        {"$VALUE": value, "$TYPE": typed.name, **groups},
    )


def is_one_of(scope: Scope, typed: Typed | None, types: frozenset[str]) -> bool:
    if typed is None or typed.depth < 0:
        return False
    return all(name + "*" * typed.depth in types for name in scope.meanings(typed.name, types))
