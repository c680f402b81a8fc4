"""Finds the operands that have one of a rule's types."""

import re
from collections.abc import Iterator
from functools import cache

from hipport.engine.context import Captures, groups_of
from hipport.engine.predicates import is_preceded
from hipport.engine.rewrites.candidates import carriers, spellings
from hipport.model import Span
from hipport.rules.matchers import Typed
from hipport.rules.where import Where
from hipport.sema.builtins import canonical
from hipport.sema.declarators import Role
from hipport.sema.expected_types import BINDING, LAUNCH_SIZE, expected_type
from hipport.sema.symbols import lookup
from hipport.sema.types import Type, type_of
from hipport.syntax.dialect import PARENTHESES
from hipport.syntax.document import Document
from hipport.syntax.index import ATTRIBUTES
from hipport.syntax.lexer import Token
from hipport.syntax.patterns import Match, Template, match_at
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex
from hipport.syntax.significant import is_spelled
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_SUFFIX = Regex(rf"\s*(?:\)|\[(?:[^\[\];]|\[[^\[\];]*\])*+\]|{PARENTHESES})")
_BINDING = Regex(r"auto[\s&]*\[")
_MOST_SUFFIXES = 6
_NAME_FIELDS = {"field_expression": "field", "qualified_identifier": "name"}
_PREFIXED = ("cast_expression", "pointer_expression")


def typed_operands(unit: Unit, matcher: Typed, where: Where) -> Iterator[tuple[Span, Captures]]:
    document, types = unit.document, _canonical(matcher.typed)
    if where.expected and not _has_place(unit, where.expected):
        return
    for token in document.occurrences(carriers(unit, matcher.typed)):
        ends = {
            end: each
            for end, each in _ends(document, token, matcher, where)
            if _may_be_used(unit, matcher, where, Span(token.start, end))
        }
        if not ends or not document.is_code(token.start) or not document.seen_by(token.start) & Build.ROCM:
            continue
        is_prefixed = document.before(token.start) in ("*", "(", ".", "->", "::")
        if not is_prefixed and not is_preceded(document, token.start, where):
            continue
        for value, kind in _operands(unit, token, types, where):
            if value.end in ends and any(
                is_preceded(document, at, where) for at in (token.start, value.start)
            ):
                following = ends[value.end]
                span = Span(value.start, following.end()) if following else value
                yield (
                    span,
                    {"$VALUE": value, "$TYPE": kind.spelling, **(groups_of(following) if following else {})},
                )
                break


@cache
def _canonical(types: frozenset[str]) -> frozenset[str]:
    return frozenset(canonical(name.rstrip("*")) + "*" * name.count("*") for name in types)


def _has_place(unit: Unit, expected: frozenset[str]) -> bool:
    """A launch or a structured binding needs no type's name."""
    code = unit.document.code
    has_launch = LAUNCH_SIZE.name in expected and LAUNCH_SIZE.name in code
    return has_launch or bool(
        (BINDING.name in expected and _BINDING.search(code)) or spellings(unit, expected)
    )


def _ends(
    document: Document, token: Token, matcher: Typed, where: Where
) -> Iterator[tuple[int, re.Match[str] | None]]:
    """Where the text allows an operand to end whose last name is `token`, each with the match of `find`."""
    code, end, find = document.code, token.end, matcher.find
    head = code[code.rfind(";", 0, token.start) + 1 : token.start] if matcher.used_as else ""
    tails = [
        each.items[each.items.index("$VALUE") + 1 :]
        for each in matcher.used_as
        if _may_precede(head, each, where)
    ]
    # Only a cast converts the operand of an operator.
    may_go_on = not where.expected or document.before(token.start) == ")"
    for _ in range(_MOST_SUFFIXES):
        after = document.after(end)
        if matcher.used_as:
            after = "->" if code.startswith("->", end) else after
            yield from [(end, None)] * any(_may_follow(after, tail, where) for tail in tails)
        elif find and (following := find.match(code, end)):
            yield end, following
        elif not find and (
            after in ";,:)}>" or (may_go_on and after not in ".-[(" and not after.isidentifier())
        ):
            yield end, None
        if not (suffix := _SUFFIX.match(code, end)):
            return
        end = suffix.end()


def _may_be_used(unit: Unit, matcher: Typed, where: Where, value: Span) -> bool:
    """Where each pattern starts with the value, one has placeholders that pass their regular expressions."""
    tests = {
        name: each for name, each in where.captures.items() if isinstance(each, Regex) and name != "$VALUE"
    }
    if not tests or not matcher.used_as or any(each.items[0] != "$VALUE" for each in matcher.used_as):
        return True
    seen: list[Match] = []
    for each in matcher.used_as:  # No match is accepted, since that would ask the tree.
        match_at(unit, each._replace(tail=None), where.choices, 0, value, seen.append)
    return any(
        all(
            is_spelled(unit.document, span, tests[name])
            for name, span in match.captures.items()
            if name in tests
        )
        for match in seen
    )


def _may_precede(head: str, use: Template, where: Where) -> bool:
    """The statement has, before the value, each token that the pattern has there."""
    items = use.items[: use.items.index("$VALUE")]
    options = (
        where.choices.get(item) or [item] for item in items if item[0] != "$" or where.choices.get(item)
    )
    return all(any(each in head for each in texts) or texts == [","] for texts in options)


def _may_follow(after: str, tail: tuple[str, ...], where: Where) -> bool:
    if not tail or after in ATTRIBUTES or tail[0] == ",":  # A comma may stand before an empty run.
        return after not in (".", "[", "(")
    start = after if after == "->" else after[:1]
    return any(each.startswith(("$", start)) for each in where.choices.get(tail[0]) or tail[:1])


def _operands(unit: Unit, token: Token, types: frozenset[str], where: Where) -> Iterator[tuple[Span, Type]]:
    """Those of the right type among `a.b`, `a.b[i]`, `*a.b[i]` and so on, for the name `b`."""
    node = unit.node_at(token.start, token.end)
    if node and any(each.name_node == node for each in lookup(node) if each.role is not Role.FUNCTION):
        whole = node
        while (parent := whole.parent) and parent.type == "array_declarator":
            whole = parent
        if where.declarations_too and type_of(node).is_one_of(types):
            yield Span(token.start, whole.span.end), type_of(node)
        return
    if node and node.parent and node == node.parent.field(_NAME_FIELDS.get(node.parent.type, "-")):
        node = node.parent
    while node and node.is_written:
        outer, kind = node.parent, _type_for_rules(node, types)
        # The text after a cast's operand is about the cast, and that after `*p` is not about `p`.
        is_inner = kind.shape and outer and outer.type in _PREFIXED and not where.preceded_by
        if kind.is_one_of(types) and not is_inner and _is_expected(node, where):
            yield node.span, kind
        node = outer if outer and _leads_on(node, outer) else None


def _is_expected(node: Node, where: Where) -> bool:
    return not where.expected or expected_type(node).is_one_of(_canonical(where.expected))


def _leads_on(node: Node, outer: Node) -> bool:
    if outer.type in ("subscript_expression", "call_expression", "parenthesized_expression"):
        return node == outer.children[0]
    return outer.type == "pointer_expression" and outer.field_text("operator") == "*"


def _type_for_rules(node: Node, types: frozenset[str]) -> Type:
    """A rule may list a variable or a function of the toolkit's among its types, as it does `threadIdx`."""
    name, outer = node.field("function") or node, node.parent
    is_callee = outer and node == outer.field("function")
    is_listed = name.type == "identifier" and name.text in types and not is_callee and not lookup(name)
    is_value = is_listed and not node.inside("sizeof_expression", "template_argument_list")
    return Type(name.text) if is_value and not type_of(node).is_one_of(types) else type_of(node)
