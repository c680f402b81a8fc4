"""Tells a project's own names from the toolkit's."""

from collections.abc import Collection, Iterator
from enum import Enum
from typing import NamedTuple

from hipport.model import Span
from hipport.sema.declarators import Role
from hipport.sema.symbols import entry_symbols, lookup
from hipport.syntax.document import Document
from hipport.syntax.index import Kind, index_of
from hipport.syntax.lexer import Token
from hipport.syntax.names import BEFORE_EXPRESSIONS, BEFORE_TYPES
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex
from hipport.syntax.unit import Unit

_AFTER_DECLARED = frozenset("({[:=;,)")
_TAGS = frozenset({"struct", "class", "union", "enum", "namespace"})
_CALL_TO_END = Regex(r"[^;{]*+;")
_DECLARING = ("declarator", "field_initializer")
_NEARBY = 200
_NOT_BLANK = Regex(r"\S")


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
    entry = None if document.directive_at(token.start) else index_of(document).at(token.start)
    if entry is None:
        return True
    is_inner = any(span and span.holds(token.start) for span in (entry.body, entry.parameters))
    return not is_inner and not any(each.key for each in entry.outwards() if each is not entry)


def declared_as(document: Document, token: Token) -> Declared | None:
    """What is defined here. Every file of a project is asked, so the neighbouring tokens settle most cases.

    Prototypes outside classes, and pointers, do not count: they refer to the toolkit's own functions.
    """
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
    follows_name = before.isidentifier() and before not in BEFORE_EXPRESSIONS
    if after == "(":
        may_define = follows_name or (
            before in ("*", "&", ">", "::") and not _CALL_TO_END.match(document.code, token.end)
        )
        entry = index_of(document).at(token.start) if may_define else None
        in_class = entry and entry.parent and entry.parent.kind is Kind.CLASS
        is_member = entry and in_class and "friend" not in document.code[slice(*entry.head)].split()
        is_defined = (
            entry and entry.kind is Kind.FUNCTION and (entry.body or is_member) and entry.name == token.text
        )
        return Declared.FUNCTION if entry and is_defined and entry.name_span.end == token.end else None
    if not follows_name or before in BEFORE_TYPES or after == ":":
        return None
    statement = document.code[max(0, token.start - _NEARBY) : token.start].rpartition(";")[2]
    return Declared.TYPE if "typedef" in statement and "(" not in statement else Declared.VARIABLE


def declares(unit: Unit, name: str, offset: int | None = None, *, with_functions: bool = True) -> bool:
    """The file or its includes declare the name in some scope, or it is a local name at `offset`."""
    entries = (each for each in unit.entries(name) if each.document.seen_by(each.span.start) & Build.ROCM)
    symbols = [each for entry in entries for each in entry_symbols(unit, entry, name)]
    if not symbols and offset is not None and (node := unit.node_at(offset, offset + len(name))):
        symbols = lookup(node)
    wanted = (
        set(Role) - {Role.UNKNOWN, Role.IMPORT} - (set() if with_functions else {Role.FUNCTION, Role.MACRO})
    )
    return any(each.role in wanted for each in symbols)


def is_own_here(unit: Unit, name: Token) -> bool:
    """This use declares or means something of the project's. A global prototype may be the toolkit's."""
    node = unit.node_at(name.start, name.end)
    while node and node.parent and node.parent.type == "qualified_identifier":
        node = node.parent
    if node and node.parent and node.parent.type.endswith(_DECLARING) and node.parent.children[0] == node:
        return True
    return any(
        not each.entry or each.entry.body or any(outer.key for outer in each.entry.outwards())
        for each in (lookup(node) if node else ())
        if each.role not in (Role.UNKNOWN, Role.IMPORT)
    )


def global_objects(unit: Unit, names: Collection[str]) -> Iterator[tuple[str, Span]]:
    """The file's variables, aliases and enumerators of these names that are in no named scope."""
    for name in sorted(names):
        for entry in (each for each in unit.index.declaring(name) if not each.scope):
            if all(each.kind is Kind.NAMESPACE for each in entry.outwards() if each is not entry):
                for symbol in entry_symbols(unit, entry, name):
                    if symbol.role in (Role.VARIABLE, Role.ALIAS, Role.ENUMERATOR) and symbol.declaration:
                        yield from ((name, each.span) for each in symbol.declaration.tree.named(name)[:1])
