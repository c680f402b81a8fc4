"""The type that the place of an expression asks for."""

from hipport.sema.declarators import Symbol, declared_by
from hipport.sema.symbols import lookup, parameters_of
from hipport.sema.types import (
    UNKNOWN,
    Type,
    callees,
    constructed_by,
    fitting,
    merged,
    named_type,
    return_type,
    symbol_type,
    type_of,
)
from hipport.syntax.index import index_of
from hipport.syntax.tree import Node

_ARGUMENTS = ("argument_list", "parameter_list", "initializer_list")
LAUNCH_SIZE = Type("<<<")
BINDING = Type("[]")
"""What a structured binding takes apart."""


def expected_type(node: Node) -> Type:
    """By initialisation, assignment, return, cast, call or launch."""
    parent, unit = node.parent, node.tree.unit
    if parent is None:
        return UNKNOWN
    kind = parent.type
    if symbol := initialised_by(node):
        is_binding = symbol.name_node and symbol.name_node.inside("structured_binding_declarator")
        return BINDING if is_binding else symbol_type(unit, symbol)
    if kind in ("parenthesized_expression", "parameter_declaration") and len(parent.children) == 1:
        return expected_type(parent)
    if kind == "conditional_expression" and node != parent.field("condition"):
        return expected_type(parent)
    if kind == "assignment_expression" and node == parent.field("right"):
        return type_of(parent) if parent.field_text("operator") == "=" else UNKNOWN
    if kind in ("cast_expression", "compound_literal_expression"):
        return type_of(parent)
    if kind == "return_statement":
        return _returned(parent)
    if kind == "field_initializer":
        return merged(symbol_type(unit, each) for each in lookup(parent.children[0]))
    return _passed(node, parent) if kind in _ARGUMENTS else UNKNOWN


def initialised_by(value: Node) -> Symbol | None:
    """The variable, member or parameter whose initialiser this is."""
    holder = value.parent
    if holder and holder.type in ("init_declarator", "function_declarator"):
        holder = holder.parent
    is_declaration = holder and holder.type.endswith("declaration")
    return (
        next((each for each in declared_by(holder) if each.value == value), None)
        if holder and is_declaration
        else None
    )


def _returned(statement: Node) -> Type:
    if inner := statement.inside("lambda_expression"):
        trailing = [
            each
            for head in inner.fields("declarator")
            for each in head.children
            if each.type == "trailing_return_type"
        ]
        return named_type(trailing[0].children[0]) if trailing else UNKNOWN
    function = index_of(statement.tree.document).function_at(statement.span.start)
    is_local = statement.inside("field_declaration_list") or statement.tree.document.directive_at(
        statement.span.start
    )
    return return_type(statement.tree.unit, function) if function and not is_local else UNKNOWN


def _passed(argument: Node, listed: Node) -> Type:
    call, unit, position = listed.parent, listed.tree.unit, listed.children.index(argument)
    if listed.text.startswith("<"):
        return LAUNCH_SIZE if position < 2 else UNKNOWN
    constructed = constructed_by(call) if call and call.type == "call_expression" else expected_type(listed)
    if constructed is None:
        functions = callees(call) if call else []
    elif entry := constructed.definition:
        functions = fitting(
            [each for each in entry.children if each.name == entry.name and each.parameters], listed
        )
    else:
        return constructed if len(listed.children) == 1 and not constructed.is_array else UNKNOWN
    lists = (parameters_of(unit, each) or [] for each in functions)
    found = {symbol_type(unit, each[position]) if position < len(each) else UNKNOWN for each in lists}
    return found.pop() if len(found) == 1 else UNKNOWN
