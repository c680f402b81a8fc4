"""What a class of the project's holds, and what it takes to construct one."""

from collections.abc import Callable, Iterator

from hipport.sema.declarators import Role, Symbol, declared_by
from hipport.sema.symbols import bases_of, parameters_of
from hipport.sema.types import Type, named_type, symbol_type
from hipport.syntax.document import memoized
from hipport.syntax.index import Entry, Kind
from hipport.syntax.lexer import names_in
from hipport.syntax.unit import Unit

_DEEPEST_MEMBER = 8
_ON_DEVICE = ("__device__", "constexpr")


def data_members(unit: Unit, entry: Entry) -> Iterator[Symbol]:
    """In order. One whose role is unknown stands for each declaration that is not understood."""
    for child in entry.children:
        if child.kind is Kind.FUNCTION or child.names == {child.name} or child.templates:
            continue
        tree = unit.declaration(child)
        symbols = [each for node in tree.statements for each in declared_by(node)]
        is_anonymous = not symbols and any(node.type == "field_declaration" for node in tree.statements)
        if is_anonymous or not tree.is_complete:
            yield Symbol("", Role.UNKNOWN)
        yield from (
            each for each in symbols if each.role is Role.VARIABLE and "static" not in each.specifiers
        )


@memoized
def aggregate_members(unit: Unit, entry: Entry) -> list[Symbol] | None:
    """None unless it is a plain struct, to whose members a list in braces hands its values."""
    words = names_in(entry.document.code[slice(*entry.span)])
    is_closed = not words.isdisjoint(("private", "protected", "virtual")) or (
        entry.key == "class" and "public" not in words
    )
    if is_closed or entry.key == "union" or entry.after_colon or entry.document.directives_in(entry.span):
        return None
    if any(
        child.kind is Kind.MACRO_CALL or (child.name and child.name == entry.name) for child in entry.children
    ):
        return None
    members = list(data_members(unit, entry))
    return members if all(each.role is Role.VARIABLE for each in members) else None


def contains(unit: Unit, kind: Type, test: Callable[[Type], bool], depth: int = 0) -> bool:
    """The type passes the test, or one of its elements, bases or members does, however deep."""
    while kind.is_array:
        kind = kind.element
    if kind.shape or depth > _DEEPEST_MEMBER:
        return False
    parts = list(kind.options)
    if entry := kind.definition:
        parts += map(named_type, bases_of(unit, entry))
        parts += (symbol_type(unit, each) for each in data_members(unit, entry) if not each.is_reference)
    return test(kind) or any(contains(unit, each, test, depth + 1) for each in parts)


def has_member_defaults(unit: Unit, kind: Type) -> bool:
    return bool(kind.definition and any(each.value for each in data_members(unit, kind.definition)))


def needs_code_on_device(unit: Unit, kind: Type) -> bool:
    """Its own default constructor or destructor does something, or is a host function."""
    entry = kind.definition
    special = (
        [each for each in entry.children if each.name in (entry.name, f"~{entry.name}")] if entry else []
    )
    for function in (each for each in special if each.kind is Kind.FUNCTION):
        is_trivial = function.document.before(function.span.end - 1) in ("default", "delete")
        if not is_trivial and all(each.value for each in parameters_of(unit, function) or ()):
            is_empty = function.body and function.document.after(function.body.start + 1) == "}"
            if not is_empty or function.after_colon or unit.qualifiers(function).isdisjoint(_ON_DEVICE):
                return True
    return has_member_defaults(unit, kind)
