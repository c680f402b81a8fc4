"""Finds, without parsing, the names that may have a type. Only the code around those is then parsed.

Each answer may hold more names than it should. The symbol table has the last word.
"""

import re

from hipport.syntax.document import Document, memoized
from hipport.syntax.index import Entry, Kind, index_of, local_class
from hipport.syntax.lexer import NAME, names_in
from hipport.syntax.regex import Regex
from hipport.syntax.unit import Unit

_Links = list[tuple[str, frozenset[str]]]
"""Names, each with the names that it is made from."""
_TYPEDEF = Regex(r"typedef(?<!\wtypedef)([^;{}()]*+;)")
_USING = Regex(r"using(?<!\wusing)\s+(\w+)\s*=([^;{}]*+);")
_TYPEDEF_NAME = Regex(r"\b([A-Za-z_]\w*+)\s*[,;\[](?![^<]*>)")
_DECLARATORS = Regex(r"((?:[\s*&(>]|\b(?:const|volatile|__restrict_*)\b)*+)(\w+)([^;)]{0,200};)?")
_LATER_DECLARATOR = Regex(r",[\s*&]*(\w+)\s*[,;=\[({]")
_AFTER_NAME = Regex(r"(?<=\w)(?:\([^()]*\)|\[[^][]*\])")
_TEMPLATE_ARGUMENTS = Regex(r"<.*>", re.DOTALL)
_WORD_OR_STAR = Regex(r"\w+|\*")
_DEDUCED = Regex(r"auto(?<!\wauto)(?:[\s*&]|\bconst\b)++(\w+)\s*[={(:]([^;{]*)")


@memoized
def spellings(unit: Unit, types: frozenset[str]) -> frozenset[str]:
    """Those of `types` that are in sight, and the aliases and macros that lead to them."""
    return _leading_to(unit, types, through_members=False)


def holders(unit: Unit, types: frozenset[str]) -> frozenset[str]:
    """Their spellings, and the classes that have a member of one, however deep."""
    return _leading_to(unit, types, through_members=True)


def _leading_to(unit: Unit, types: frozenset[str], through_members: bool) -> frozenset[str]:
    return unit.in_sight.leading_to(_linked, unit.names_among(types), through_members)


@memoized
def _linked(document: Document, used: frozenset[str], through_members: bool) -> list[str]:
    links = _aliases(document) + (_classes(document) if through_members else [])
    return [name for name, words in links if not words.isdisjoint(used)]


@memoized
def _classes(document: Document) -> _Links:
    def words(entry: Entry) -> frozenset[str]:
        data = (each for each in entry.children if each.kind is not Kind.FUNCTION)
        return names_in(" ".join(document.code[slice(*each.span)] for each in data))

    index = index_of(document)
    keys = (each.start for each in document.occurrences(["struct"]) if not document.directive_at(each.start))
    classes = [*index.classes, *(local_class(document, start) for start in keys if index.function_at(start))]
    return [(name, words(each)) for each in classes for name in each.names]


@memoized
def _aliases(document: Document) -> _Links:
    pairs = [(name, text) for text in _TYPEDEF.findall(document.code) for name in _TYPEDEF_NAME.findall(text)]
    pairs += _USING.findall(document.code)
    bodies = (
        (each.name, document.code[slice(*each.body)]) for each in document.macros if not each.parameters
    )
    pairs += [(name, body) for name, body in bodies if "(" not in body]
    return [
        (alias, frozenset(_WORD_OR_STAR.findall(_TEMPLATE_ARGUMENTS.sub("", text)))) for alias, text in pairs
    ]


@memoized
def is_alias(unit: Unit, name: str) -> bool:
    return bool(unit.in_sight.gathered(_aliases_among, frozenset([name])))


def _aliases_among(document: Document, names: frozenset[str]) -> frozenset[str]:
    return names & _alias_names(document)


@memoized
def _alias_names(document: Document) -> set[str]:
    return {alias for alias, _ in _aliases(document)}


def carriers(unit: Unit, types: frozenset[str]) -> frozenset[str]:
    """The file's names for variables, members and functions of these types, and for the types themselves."""
    document, names = unit.document, frozenset(name.rstrip("*") for name in types)
    found, wants_values = set(types), not names.isdisjoint(types)
    for name in spellings(unit, names):
        only_pointers = not wants_values and not _has_star(unit, name)
        found.update(
            [name] * (not only_pointers),
            unit.in_sight.headers.gathered(_declared_in, frozenset([name]), (only_pointers,))
            & document.names,
            *(
                _declared_after(each, name, only_pointers, each is document)
                for each in unit.in_sight.unshared
            ),
        )
    found &= document.names
    for variable, words in _deduced(document) if found else ():
        if not words.isdisjoint(found) or not words.isdisjoint(names):
            found.add(variable)
    return frozenset(found)


def _declared_in(header: Document, names: frozenset[str], only_pointers: bool) -> list[str]:
    return [each for name in names for each in _declared_after(header, name, only_pointers, False)]


def _has_star(unit: Unit, name: str) -> bool:
    return bool(unit.in_sight.gathered(_pointer_aliases_among, frozenset([name])))


def _pointer_aliases_among(document: Document, names: frozenset[str]) -> list[str]:
    return [alias for alias, words in _aliases(document) if alias in names and "*" in words]


@memoized
def _declared_after(document: Document, name: str, only_pointers: bool, with_parameters: bool) -> set[str]:
    found: set[str] = set()
    for use in document.occurrences([name]):
        if match := _DECLARATORS.match(document.code, use.end):
            rest = match[3] or ""
            is_statement = rest or document.after(match.end(2)) == "("
            if (not only_pointers or "*" in match[1] or "[" in rest) and (is_statement or with_parameters):
                found.update([match[2]], _LATER_DECLARATOR.findall(rest))
    return found


@memoized
def _deduced(document: Document) -> _Links:
    """The arguments and subscripts in an initialiser do not give it its type."""
    found = _DEDUCED.findall(document.code)
    return [(name, frozenset(NAME.findall(_AFTER_NAME.sub(" ", value)))) for name, value in found]
