"""Finds where a number becomes one of the toolkit's enums, and where an enumerator is used as a number."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hipport.engine.hazards.expressions import assigned, closing, split
from hipport.engine.operands import operand_start, type_of
from hipport.engine.rewrites.typed_operands import spellings
from hipport.engine.variables import Scope
from hipport.model import Span
from hipport.rules.kinds import Alias
from hipport.syntax.document import Document
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_NEARBY = 200
_INTEGER = r"(?:(?:const|unsigned|signed|char|short|int|long|bool|(?:std::)?(?:u?int\d+|size)_t)\b\s*)+"
_IS_INTEGER = Regex(_INTEGER)
_TYPE_START = Regex(r"(?:\b(?:const|enum|typename)\s+)*(?:::\s*)?(?:\b\w+\s*::\s*)*\Z")
_NAMED_CAST = Regex(r"\bstatic_cast\s*<\s*\Z")
_DEFINED_NAME = Regex(r"\#\s*define\s+\w+\s+\Z")
_OPENING = Regex(r"\s*(?:const\s*)?(?:(?P<C>\))|(?P<named>>)\s*\(|(?P<call>\()|\w+\s*=(?!=))\s*")
_PREFIXES = Regex(rf"(?:\s|[-+!~*&]|\(\s*{_INTEGER}\)|\(\s*\w+\s*\)(?=\s*\w))*+")
_PRIMARY = Regex(r"(?!(?:const|noexcept|override|final|mutable|__attribute__)\b)(?:::)?\w+|'[^']*'|(?=\()")
_SUFFIX = Regex(r"\s*(?:(?:\.|->|::)\s*(?:template\s+)?\w+|\+\+|--|<[\w\s:,*]*>(?=\s*(?:\(|::))|(?=([(\[])))")
_BEFORE_VALUES = frozenset({"return", "case", "else", "do"})
_CHOICE = Regex(r"\?|(?<!:):(?!:)")
_UNION = Regex(r"(?<!\|)\|(?!\|)")
_INDEX = Regex(rf"[\w)\]\"]\s*\[\s*(?:\(\s*{_INTEGER}\)\s*|static_cast\s*<\s*{_INTEGER}>\s*\(\s*)?\Z")
_INDEX_END = Regex(r"[\s)]*\]")
_NUMBER_AFTER = Regex(r"[\s)]*(?:[=!]=|[<>]=?)\s*-?\d")
_NUMBER_BEFORE = Regex(rf"(?<![\w.])\d\w*\s*(?:[=!]=|[<>]=?)\s*(?:\(\s*{_INTEGER}\)\s*)?\Z")

_Aliases = Mapping[str, Alias]


class Cast(NamedTuple):
    type: str
    """The toolkit's name for it."""
    spelling: Token
    value: Span


def casts_to(scope: Scope, types: frozenset[str], aliases: _Aliases) -> Iterator[Cast]:
    """The conversions to one of `types`, less those of a value that plainly has the type already."""
    document = scope.document
    if not (names := spellings(scope, types)):
        return
    for token in document.occurrences(spellings(scope, frozenset(names))):
        meanings = scope.meanings(token.text, types)
        if len(meanings) == 1 and meanings <= types and document.is_code(token.start):
            value, (target,) = _converted_value(scope, token), meanings
            if value and not _has_type(scope, value, target, aliases):
                yield Cast(target, token, value)


def _converted_value(scope: Scope, token: Token) -> Span | None:
    document, code = scope.document, scope.document.code
    opening = _OPENING.match(code, token.end)
    prefix = _TYPE_START.search(code, max(0, token.start - _NEARBY), token.start)
    if not opening or not prefix:
        return None
    start, before = opening.end(), document.before(prefix.start())
    if opening["C"]:
        is_cast = before == "(" and _starts_value(document, code.rfind("(", 0, prefix.start()))
        return _unary(code, start) if is_cast else None
    value = Span(start, start + len(assigned(code, start).rstrip()))
    text = code[slice(*value)]
    if not opening["named"] and not opening["call"]:  # C converts an initialiser without a cast.
        return value if _is_integer(scope, value) else None
    if document.after(value.end) != ")" or not text:
        return None
    if opening["named"]:
        return value if _NAMED_CAST.search(code, max(0, prefix.start() - _NEARBY), prefix.start()) else None
    # A declarator in parentheses, and a function's type, look like a cast of this form.
    after = document.after(code.index(")", value.end) + 1)
    declares = after in ("(", "[", "{", "=") and not code.startswith("==", code.index(after, value.end))
    is_type = declares or before == "operator" or (before, after) == ("<", ">") or _IS_INTEGER.match(text)
    return None if is_type else value


def _starts_value(document: Document, opener: int) -> bool:
    """The parenthesis does not hold parameters, or the operand of `sizeof`."""
    before = document.before(opener)
    if _DEFINED_NAME.search(document.code, max(0, opener - _NEARBY), opener):
        return True
    return not before.isidentifier() or before in _BEFORE_VALUES


def _unary(code: str, start: int) -> Span | None:
    """The operand of a C cast."""
    prefixes = _PREFIXES.match(code, start)
    if not prefixes or not (primary := _PRIMARY.match(code, prefixes.end())):
        return None
    end = primary.end()
    while suffix := _SUFFIX.match(code, end):
        end = closing(code, suffix.end()) + 1 if suffix[1] else suffix.end()
        if end > len(code):
            return None
    return Span(start, end)


def _declared_type(scope: Scope, value: Span) -> str:
    """Empty unless the value is a variable, a member, an element or a call whose declaration is in sight."""
    if scope.document.directive_at(value.start):
        return ""
    brackets = scope.document.brackets
    last = brackets.at(value.end - 1)
    typed = type_of(scope, last) if operand_start(brackets, last)[0] == brackets.at(value.start) else None
    return typed.name if typed and not typed.depth else ""


def _is_integer(scope: Scope, value: Span) -> bool:
    text = scope.document.code[slice(*value)]
    return text.isdigit() or bool(text and _IS_INTEGER.fullmatch(_declared_type(scope, value)))


def _has_type(scope: Scope, value: Span, target: str, aliases: _Aliases) -> bool:
    def equivalent(name: str) -> str:
        return aliases[name].names[name] if name in aliases else name

    def is_enumerator(name: str) -> bool:
        # Only the first letters of a constant tell which library it belongs to.
        same_library = name[:4].lower() == target[:4].lower()
        return name in aliases and (
            same_library or equivalent(name)[:6].lower() == equivalent(target)[:6].lower()
        )

    def holds(text: str, start: int) -> bool:
        if text.startswith("(") and closing(text, 0) == len(text) - 1:
            parts = [text[1:-1].strip()]
        elif len(choice := split(text, _CHOICE)) == 3:
            parts = choice[1:]
        elif len(parts := split(text, _UNION)) == 1:
            declared = _declared_type(scope, Span(start, start + len(text)))
            meanings = scope.meanings(declared, frozenset([target]))
            return is_enumerator(text) or set(map(equivalent, meanings)) == {equivalent(target)}
        return all(part and holds(part, start + text.rindex(part)) for part in parts)

    text = scope.document.code[slice(*value)]
    return len(text) <= _NEARBY and holds(text, value.start)


def is_used_as_number(document: Document, token: Token) -> bool:
    """The name is an index, or is compared with a number."""
    code, earliest = document.code, max(0, token.start - _NEARBY)
    if _INDEX.search(code, earliest, token.start) and (end := _INDEX_END.match(code, token.end)):
        return document.after(end.end()) != "="  # A table that is filled by name is right on both.
    return bool(_NUMBER_AFTER.match(code, token.end) or _NUMBER_BEFORE.search(code, earliest, token.start))
