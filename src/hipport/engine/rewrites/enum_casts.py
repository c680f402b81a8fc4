"""Finds where a number becomes one of the toolkit's enums, and where an enumerator is used as a number."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hipport.engine.rewrites.candidates import spellings
from hipport.model import Span
from hipport.rules.kinds import Alias
from hipport.sema.declarators import declared_by
from hipport.sema.types import named_type, symbol_type, type_of
from hipport.syntax.document import Document
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_NEARBY = 200
_INTEGER = r"(?:(?:const|unsigned|signed|char|short|int|long|bool|(?:std::)?(?:u?int\d+|size)_t)\b\s*)+"
_CONVERTS = Regex(r"\s*(?:const\s*)?(?:[()]|>\s*\(|\w+\s*=(?!=))")
_INDEX = Regex(rf"[\w)\]\"]\s*\[\s*(?:\(\s*{_INTEGER}\)\s*|static_cast\s*<\s*{_INTEGER}>\s*\(\s*)?\Z")
_INDEX_END = Regex(r"[\s)]*\]")
_NUMBER_AFTER = Regex(r"([\s)]*)(?:[=!]=|[<>]=?)[\s(]*-?\d")
_NUMBER_BEFORE = Regex(rf"(?<![\w.])\d\w*([\s)]*)(?:[=!]=|[<>]=?)[\s(]*(?:{_INTEGER}\)[\s(]*)?\Z")

_Aliases = Mapping[str, Alias]


class Cast(NamedTuple):
    type: str
    """The toolkit's name for it."""
    spelling: Token
    value: Span


def casts_to(unit: Unit, types: frozenset[str], aliases: _Aliases) -> Iterator[Cast]:
    """The conversions to one of `types`, less those of a value that plainly has the type already."""
    document = unit.document
    for token in document.occurrences(spellings(unit, types)):
        is_candidate = _CONVERTS.match(document.code, token.end) and document.is_code(token.start)
        name = unit.node_at(token.start, token.end) if is_candidate else None
        while name and name.parent and name.parent.type in ("qualified_identifier", "enum_specifier"):
            name = name.parent
        if name and (target := named_type(name)).name and target.is_one_of(types):
            for value in _converted(name):
                if value.is_written and not _has_type(value, target.name, aliases):
                    yield Cast(target.name, token, Span(_sign_before(name, value), value.span.end))


def _sign_before(name: Node, value: Node) -> int:
    """Where the value starts, with the sign that the parser took for an operator in `(T)-x`."""
    signed = _misread_cast(name)
    return (signed.fields("operator")[0] if signed else value).span.start


def _misread_cast(name: Node) -> Node | None:
    """The sum or difference that the parser made of `(T)-x`, also after another cast or an operator."""
    brackets, outer = [*name.ancestors()][:2]
    follows_cast = brackets.type == "argument_list" and outer.children[0].type == "parenthesized_expression"
    if outer.type == "sizeof_expression" or not (follows_cast or brackets.type == "parenthesized_expression"):
        return None
    return next(
        (
            each
            for each in brackets.ancestors()
            if each.type == "binary_expression" and each.fields("left")[0].end == brackets.end
        ),
        None,
    )


def _converted(name: Node) -> list[Node]:
    """The values that are converted to the type of this name."""
    parent, outer = [*name.ancestors()][:2]
    if parent.type == "type_descriptor" and not parent.field("declarator"):
        if outer.type == "cast_expression":
            return outer.fields("value")
        is_cast = outer.parent and outer.parent.field_text("name") == "static_cast"
        return _only_argument(outer.inside("call_expression")) if is_cast else []
    if parent.type == "parenthesized_expression" and parent == outer.field("function"):  # As in `(T)(x)`.
        return outer.fields("arguments")
    if signed := _misread_cast(name):
        operand = signed.children[-1]
        while operand.type == "binary_expression":
            operand = operand.children[0]
        return [operand]
    if parent.type == "declaration":  # C converts an initialiser without a cast.
        symbols = [each for each in declared_by(parent) if not symbol_type(name.tree.unit, each).shape]
        return [each.value for each in symbols if each.value and type_of(each.value).is_integer]
    is_type = (
        outer.type in ("call_expression", "subscript_expression", "assignment_expression")
        and outer.children[0] == parent
    )
    return _only_argument(parent) if name == parent.field("function") and not is_type else []


def _only_argument(call: Node | None) -> list[Node]:
    arguments = call.fields("arguments")[0].children if call else []
    return arguments * (len(arguments) == 1)


def _has_type(value: Node, target: str, aliases: _Aliases) -> bool:
    def equivalent(name: str) -> str:
        return aliases[name].names[name] if name in aliases else name

    is_choice = value.type == "conditional_expression"
    if (
        is_choice
        or value.field_text("operator") == "|"
        or value.type in ("parenthesized_expression", "argument_list")
    ):
        return all(_has_type(each, target, aliases) for each in value.children[is_choice:])
    if (
        name := value.text
    ) in aliases:  # Only the first letters of a constant tell which library it belongs to.
        return (
            name[:4].lower() == target[:4].lower()
            or equivalent(name)[:6].lower() == equivalent(target)[:6].lower()
        )
    return type_of(value).holds(lambda each: not each.shape and equivalent(each.name) == equivalent(target))


def is_used_as_number(document: Document, token: Token) -> bool:
    """The name is an index, or is compared with a number."""
    code, earliest = document.code, max(0, token.start - _NEARBY)
    if _INDEX.search(code, earliest, token.start) and (end := _INDEX_END.match(code, token.end)):
        return document.after(end.end()) != "="  # A table that is filled by name is right on both.
    before, after = _NUMBER_BEFORE.search(code, earliest, token.start), _NUMBER_AFTER.match(code, token.end)
    return bool(
        (before and _is_whole_operand(document, before.start(), before[1]))
        or (after and _is_whole_operand(document, token.start, after[1]))
    )


def _is_whole_operand(document: Document, start: int, closing: str) -> bool:
    """The `closing` brackets after what starts here are its own, and not those of a call."""
    opening = r"\(\s*" * closing.count(")")
    found = re.search(rf"(\w*|[>\]])\s*{opening}\Z", document.code[max(0, start - _NEARBY) : start])
    return not opening or bool(found and found[1] in ("", "return"))
