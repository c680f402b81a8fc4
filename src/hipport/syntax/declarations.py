"""Tells a project's own names from the toolkit's."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document, per_document
from hipport.syntax.guard_ranges import function_around
from hipport.syntax.lexer import Token
from hipport.syntax.outline import outline
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_BEFORE_EXPRESSIONS = frozenset(
    {
        "return",
        "else",
        "do",
        "case",
        "throw",
        "new",
        "delete",
        "sizeof",
        "goto",
        "and",
        "or",
        "not",
        "defined",
    }
)
_BEFORE_TYPES = frozenset(
    {
        "const",
        "volatile",
        "static",
        "extern",
        "inline",
        "constexpr",
        "typedef",
        "typename",
        "template",
        "using",
    }
)
_NEARBY = 1000
"""In characters. With no bound on a search, one long statement would take quadratic time."""
_AFTER_DECLARED = frozenset("({[:=;,)")
_TAGS = frozenset({"struct", "class", "union", "enum", "namespace"})
_AFTER_PARAMETERS = Regex(r"\)\s*(?:(?:const|noexcept|override|final)\b\s*)*(?:\{|->)")
_CONVERSION = Regex(r"operator(?<!\woperator)\b[\w\s:]*\Z")
_NOT_BLANK = Regex(r"\S")
_QUALIFIER = Regex(r"(?:\b\w+\s*::\s*)+\Z")
# These look behind for the word's start, since a pattern that begins with `\b` is searched for slowly.
_ALIAS = Regex(r"namespace(?<!\wnamespace)\s+(\w+)\s*=\s*(?:::\s*)?(\w+)\s*;")
_TYPEDEF = Regex(r"typedef(?<!\wtypedef)\s+(\w+(?: \w+){0,3})\s+(\w+)\s*;")
_TYPE_ALIAS = Regex(r"using(?<!\wusing)\s+(\w+)\s*=\s*(\w+(?: \w+){0,3})\s*;")
_USING = Regex(r"using(?<!\wusing)\s+namespace\s+(?:::\s*)?(\w+)\s*;")


class Declared(Enum):
    MACRO = "macro"
    FUNCTION = "function"
    TYPE = "type"
    VARIABLE = "variable"


class Declaration(NamedTuple):
    name: str
    kind: Declared
    seen_by: Build
    is_global: bool


def declarations(document: Document, names: Collection[str]) -> Iterator[Declaration]:
    """Where the document defines one of `names`."""
    for token in document.occurrences(names):
        if kind := declared_as(document, token):
            yield Declaration(token.text, kind, document.seen_by(token.start), _is_global(document, token))


def _is_global(document: Document, token: Token) -> bool:
    if document.directive_at(token.start):
        return True
    brackets = outline(document).brackets
    return all(brackets.text(opener - 2) == "extern" for opener in brackets.around(brackets.at(token.start)))


def declared_as(document: Document, token: Token) -> Declared | None:
    if directive := document.directive_at(token.start):
        first = _NOT_BLANK.search(document.code, directive.body_start)
        return (
            Declared.MACRO if directive.name == "define" and first and first.start() == token.start else None
        )
    if (after := document.after(token.end)) not in _AFTER_DECLARED:
        return None
    before = document.before(token.start)
    if before in _TAGS:
        return Declared.TYPE if after in ("{", ":", "=") else None
    if (before, after) in (("using", "="), ("}", ";")):
        return Declared.TYPE
    follows_name = before.isidentifier() and before not in _BEFORE_EXPRESSIONS
    if after == "(" and (follows_type(document, token) or before == "::"):
        return Declared.FUNCTION if _defines_function(document, token) else None
    if follows_name and before not in _BEFORE_TYPES and after in ("=", ";", ",", ")", "[", "{"):
        line = document.code[max(0, token.start - _NEARBY) : token.start].rpartition("\n")[2]
        return Declared.TYPE if "typedef" in line else Declared.VARIABLE
    return None


def follows_type(document: Document, token: Token) -> bool:
    """What precedes the name could be a return type."""
    before = document.before(token.start)
    return before in ("*", "&", ">") or (before.isidentifier() and before not in _BEFORE_EXPRESSIONS)


def _defines_function(document: Document, token: Token) -> bool:
    # Most calls fail this test, which saves matching the brackets of the whole file.
    statement_end = document.code.find(";", token.end, token.end + _NEARBY)
    if statement_end >= 0 and not _AFTER_PARAMETERS.search(document.code, token.end, statement_end):
        return False
    if _CONVERSION.search(document.code, max(0, token.start - _NEARBY), token.start):
        return False
    if function_around(document, token.start) is not None:
        return False
    brackets = document.brackets if outline(document).hides(token.start) else outline(document).brackets
    closer = brackets.partners.get(brackets.at(token.start) + 1)
    has_body = closer is not None and _AFTER_PARAMETERS.match(document.code, brackets.tokens[closer].start)
    return bool(has_body)


def qualifiers(document: Document, token: Token) -> tuple[int, list[str]]:
    """Where a name starts with its qualifiers, and those: `a::b::name` has a and b."""
    if document.before(token.start) != "::":
        return token.start, []
    match = _QUALIFIER.search(document.code, max(0, token.start - 200), token.start)
    parts = list(re.finditer(r"\w+", match[0])) if match else []
    if parts and parts[0][0] in _BEFORE_EXPRESSIONS | _BEFORE_TYPES:  # As in `return ::name`.
        parts = parts[1:]
    if not match or not parts:
        return token.start, []
    return match.start() + parts[0].start(), [part[0] for part in parts]


def is_member(document: Document, token: Token) -> bool:
    return document.before(token.start) in (".", "->")


@per_document
def namespace_aliases(document: Document) -> list[tuple[str, str]]:
    """Pairs of alias and namespace. A using-directive gives the alias ""."""
    if "namespace" not in document.names:
        return []
    return [*_ALIAS.findall(document.code), *(("", name) for name in _USING.findall(document.code))]


@per_document
def type_aliases(document: Document) -> list[tuple[str, str]]:
    """Pairs of a name and the plain type that a typedef, an alias or a macro gives it."""
    pairs = [(name, target) for target, name in _TYPEDEF.findall(document.code)] + _TYPE_ALIAS.findall(
        document.code
    )
    bodies = (
        (macro.name, document.code[slice(*macro.body)].strip())
        for macro in document.macros
        if not macro.parameters
    )
    return pairs + [(name, body) for name, body in bodies if body.isidentifier()]


def alias_targets(documents: Iterable[Document], name: str) -> list[str]:
    """The types that `documents` make `name` stand for."""
    holders = (each for each in documents if name in each.names)
    return [target for each in holders for target in _aliases_by_name(each).get(name, ())]


@per_document
def _aliases_by_name(document: Document) -> Mapping[str, list[str]]:
    aliases: dict[str, list[str]] = {}
    for name, target in type_aliases(document):
        aliases.setdefault(name, []).append(target)
    return aliases


def names_declared_in(document: Document, span: Span) -> set[str]:
    """Roughly, the macros, functions, types and variables that `span` introduces at its own level."""
    brackets = document.brackets
    indices = range(brackets.at(span.start - 1) + 1, brackets.at(span.end - 1) + 1)
    level = min((brackets.parents[index] for index in indices), default=0)
    return {macro.name for macro in document.macros if span.holds(macro.name_start)} | {
        brackets.text(index)
        for index in indices
        if brackets.parents[index] == level and brackets.tokens[index].is_name
        if brackets.text(index + 1) in ("(", "{", "=", ";", "[")
    }
