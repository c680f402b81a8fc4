"""Finds the dependent names that nvcc resolves unasked, and clang does not.

`convert --semantic` finds those whose classes are out of sight.
"""

import re
from collections.abc import Iterator

from hipport.sema.declarators import CLASSES, Role
from hipport.sema.symbols import (
    acyclic,
    bases_of,
    class_members,
    classes_of,
    is_dependent,
    lookup,
    lookup_name,
    owner_of,
)
from hipport.sema.types import as_type, symbol_type, symbols_of
from hipport.syntax.document import memoized
from hipport.syntax.index import Entry, Kind
from hipport.syntax.lexer import Token
from hipport.syntax.names import namespace_aliases
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_CAPTURES_THIS = Regex(r"\[\s*(?:[=&]\s*[,\]]|[^\]]*\bthis\b)")
_CONSTANT = ("const", "constexpr")
_MEMBER_WITH_ARGUMENTS = Regex(r"[.>:](?:(?<=\.)|(?<=->)|(?<=::))\s*(\w+)\s*<([^;{}()&|]*)>\s*\((\s*\))?")


def is_template(unit: Unit, name: str) -> bool:
    """The project has a template of this name."""
    return any(each.templates for each in unit.entries(name))


def member_templates(unit: Unit) -> Iterator[Token]:
    """As in `Cast<T>::from<N>(x)`, or in `row.at<N>()` after `Row<T> row`."""
    document = unit.document
    for match in _MEMBER_WITH_ARGUMENTS.finditer(document.code):
        token = Token(match[1], *match.span(1))
        scope = document.before(match.start() - 1) if match[0][0] == ":" else ""
        if scope.isidentifier() and _is_namespace(unit, scope):
            continue
        # No comparison has empty parentheses on its right.
        if any(map(_has_dependent_owner, _in_templates(unit, token))) and (
            match[3] or (is_template(unit, token.text) and not _is_comparison(unit, match))
        ):
            yield token


def _is_comparison(unit: Unit, match: re.Match[str]) -> bool:
    """As in `both(t.size < 3, n > (k))`: what would be a template's argument is only known at run time."""
    place, names = unit.node_at(*match.span(1)), map(str.strip, match[2].split(","))
    symbols = (each for name in names if place and name.isidentifier() for each in lookup_name(name, place))
    return any(
        (
            each.role is Role.PARAMETER
            or (each.role is Role.VARIABLE and each.specifiers.isdisjoint(_CONSTANT))
        )
        and symbol_type(unit, each).is_arithmetic
        for each in symbols
    )


@memoized
def _is_namespace(unit: Unit, name: str) -> bool:
    is_alias = any(alias == name for each in unit.holding(name) for alias, _ in namespace_aliases(each))
    return name == "std" or is_alias or any(each.kind is Kind.NAMESPACE for each in unit.entries(name))


def _in_templates(unit: Unit, token: Token) -> Iterator[Node]:
    """The token's node in a template, or the nodes that it becomes where templates use its macro."""
    macro = unit.document.macro_at(token.start)
    for use in unit.document.occurrences([macro.name]) if macro else [token]:
        entry = None if unit.document.directive_at(use.start) else unit.index.at(use.start)
        node = (
            unit.node_at(use.start, use.end)
            if entry and any(each.templates for each in entry.outwards())
            else None
        )
        if node and macro:
            call = node.parent if macro.parameters and node.parent else node
            made = unit.expansion(call).root.walk(("identifier", "field_identifier"))
            yield from (each for each in made if each.text == token.text)
        elif node:
            yield node


def _has_dependent_owner(member: Node) -> bool:
    access = member.inside("field_expression", "qualified_identifier")
    if access and access.type == "field_expression":
        owner = access.children[0]
        is_own = owner.type == "this" and symbols_of(access) and not _depends(access)
        return not is_own and _depends(owner)
    scopes = [
        scope
        for each in member.ancestors()
        if each.type == "qualified_identifier"
        for scope in each.fields("scope")
        if not scope.holds(member)
    ]
    return any(is_dependent(each) for each in scopes)


@acyclic(False)
def _depends(node: Node) -> bool:
    """The type of this expression depends on a template's parameter."""
    if node.type in ("cast_expression", "compound_literal_expression"):
        return is_dependent(node.children[0])
    if node.type == "template_function" or as_type(node) is not None:
        return is_dependent(node)
    if node.type == "field_expression" and node.children[0].type != "this" and _depends(node.children[0]):
        return True
    if node.type in ("identifier", "qualified_identifier", "field_expression"):
        declared = [
            (each, specifier)
            for each in symbols_of(node)
            if each.declaration
            for specifier in each.declaration.fields("type")
        ]
        return any(
            _depends(each.value)
            if specifier.type == "placeholder_type_specifier" and each.value
            else is_dependent(specifier)
            for each, specifier in declared
        )
    operands = node.children[:1] if node.type == "subscript_expression" else node.children
    return (
        node.type != "lambda_expression" and node.type != "sizeof_expression" and any(map(_depends, operands))
    )


def inherited_calls(unit: Unit) -> Iterator[Token]:
    """Calls by a bare name that only a dependent base declares."""
    inherited: dict[Entry, set[str]] = {}
    for function in unit.index.functions:
        if (
            function.body
            and any(each.templates for each in function.outwards())
            and (owner := owner_of(unit, function))
        ):
            inherited[owner] = inherited.get(owner) or _inherited_names(unit, owner)
    document = unit.document
    for token in document.occurrences(set().union(*inherited.values())):
        is_call = document.after(token.end) == "(" and document.before(token.start) not in (
            ".",
            "->",
            "::",
            "template",
        )
        caller = (
            unit.index.function_at(token.start)
            if is_call and not document.directive_at(token.start)
            else None
        )
        owner = caller and owner_of(unit, caller)
        if (
            caller
            and owner
            and token.text in inherited.get(owner, ())
            and _is_inherited(unit, caller, owner, token)
        ):
            yield token


def _inherited_names(unit: Unit, derived: Entry) -> set[str]:
    generation = [
        entry for base in bases_of(unit, derived) if is_dependent(base) for entry in classes_of(lookup(base))
    ]
    ancestors = set(generation)
    while generation:
        bases = (base for each in generation for base in bases_of(unit, each))
        generation = [entry for base in bases for entry in classes_of(lookup(base)) if entry not in ancestors]
        ancestors.update(generation)
    return {child.name for each in ancestors for child in each.children if child.kind is Kind.FUNCTION}


def _is_inherited(unit: Unit, caller: Entry, owner: Entry, token: Token) -> bool:
    node = unit.node_at(token.start, token.end)
    if not node or node.type != "identifier" or lookup(node) or node.inside(*CLASSES):
        return False
    lambdas = (each for each in node.ancestors() if each.type == "lambda_expression")
    if not all(_CAPTURES_THIS.match(each.text) for each in lambdas):
        return False
    declarations = (
        [each for each in owner.children if each.name == caller.name] if caller.qualifier else [caller]
    )
    has_this = all(unit.qualifiers(each).isdisjoint(("static", "friend")) for each in declarations)
    # The types of the arguments may lead to a function in any namespace.
    is_only_member = all(each.qualifier or owner_of(unit, each) for each in unit.functions(token.text))
    members = class_members(unit, owner, token.text, node.tree.reading, dependent=True)
    return (
        has_this and is_only_member and bool(members) and all(each.role is Role.FUNCTION for each in members)
    )
