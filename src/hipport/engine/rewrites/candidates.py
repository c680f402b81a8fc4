"""Finds, without parsing, the names that may have a type. Only the code around those is then parsed.

Each answer may hold more names than it should. The symbol table has the last word.
"""

from hipport.syntax.document import Document, memoized
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex
from hipport.syntax.unit import Unit

_ALIAS = Regex(r"typedef(?<!\wtypedef)([^;{}]*?)(\w+)[^\w;{}]*;|using(?<!\wusing)\s+(\w+)\s*=([^;{}]*);")
_DECLARATORS = Regex(r"((?:[\s*&(>]|\b(?:const|volatile|__restrict_*)\b)*+)(\w+)([^;)]{0,200};)?")
_LATER_DECLARATOR = Regex(r",[\s*&]*(\w+)\s*[,;=\[({]")
_DEDUCED = Regex(r"auto(?<!\wauto)(?:[\s*&]|\bconst\b)++(\w+)\s*[={(:]([^;{]*)")


@memoized
def spellings(unit: Unit, types: frozenset[str]) -> frozenset[str]:
    """Those of `types` that are in sight, and the aliases and macros that lead to them."""
    found = new = frozenset().union(*(each.names_among(types) for each in unit.documents))
    while new:
        holders = [each for each in unit.documents if not each.names.isdisjoint(new)]
        new = (
            frozenset(
                alias for each in holders for alias, words in _aliases(each) if not words.isdisjoint(new)
            )
            - found
        )
        found |= new
    return found


@memoized
def _aliases(document: Document) -> list[tuple[str, frozenset[str]]]:
    pairs = [(b or c, a or d) for a, b, c, d in _ALIAS.findall(document.code)]
    bodies = (
        (each.name, document.code[slice(*each.body)]) for each in document.macros if not each.parameters
    )
    pairs += [(name, body) for name, body in bodies if "(" not in body]
    return [(alias, frozenset(NAME.findall(text))) for alias, text in pairs]


def carriers(unit: Unit, types: frozenset[str]) -> frozenset[str]:
    """The file's names for variables, members and functions of these types, and for the types themselves."""
    document, names = unit.document, frozenset(name.rstrip("*") for name in types)
    found = set(types)
    for name in spellings(unit, names):
        only_pointers = name in names and name not in types
        found.update(
            [name] * (not only_pointers),
            *(_declared_after(each, name, only_pointers, each is document) for each in unit.holding(name)),
        )
    found &= document.names
    for variable, words in _deduced(document) if found else ():
        if not words.isdisjoint(found) or not words.isdisjoint(names):
            found.add(variable)
    return frozenset(found)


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
def _deduced(document: Document) -> list[tuple[str, frozenset[str]]]:
    return [(name, frozenset(NAME.findall(value))) for name, value in _DEDUCED.findall(document.code)]
