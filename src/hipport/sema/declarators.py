"""Reads the symbols that a declaration introduces."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from hipport.syntax.index import Entry, Kind, index_of, local_class
from hipport.syntax.tree import Node

CLASSES = frozenset({"struct_specifier", "class_specifier", "union_specifier"})
_NAMES = frozenset({"identifier", "field_identifier", "type_identifier", "primitive_type", "operator_name"})
_PARAMETERS = frozenset(f"{kind}parameter_declaration" for kind in ("", "optional_", "variadic_"))
_TYPE_PARAMETERS = frozenset(f"{kind}type_parameter_declaration" for kind in ("", "optional_", "variadic_"))
_WRAPPERS = frozenset(
    {"init_statement", "condition_clause", "labeled_statement", "case_statement", "attributed_statement"}
    | {"parameter_list", "template_parameter_list", "template_declaration", "linkage_specification"}
    | {"template_template_parameter_declaration", "translation_unit", "field_declaration_list"}
)
_SPECIFIERS = frozenset({"type_qualifier", "storage_class_specifier"})


class Role(Enum):
    VARIABLE = "variable"
    """Also a data member."""
    PARAMETER = "parameter"
    FUNCTION = "function"
    ALIAS = "alias"
    CLASS = "class"
    ENUM = "enum"
    ENUMERATOR = "enumerator"
    TEMPLATE_PARAMETER = "template parameter"
    NAMESPACE = "namespace"
    MACRO = "macro"
    IMPORT = "import"
    """`using a::b;` or `namespace b = a;`, where the project does not declare what it names."""
    UNKNOWN = "unknown"
    """A macro's parameter, or a name in a declaration that did not parse."""


class Symbol(NamedTuple):
    name: str
    role: Role
    declaration: Node | None = None
    declarator: Node | None = None
    """The whole of it, as in `*p[3] = {}`."""
    entry: Entry | None = None
    """The function, class or namespace itself. For anything else that is not local, what declares it."""

    @property
    def value(self) -> Node | None:
        """Its initialiser or default: an expression, an `initializer_list` or an `argument_list`."""
        if self.declarator and self.declarator.type == "init_declarator":
            return self.declarator.field("value")
        if self.declarator and self.declarator.type == "function_declarator":  # As in `T x(y);`.
            return self.declarator.field("parameters")
        if self.declaration is None:
            return None
        values = self.declaration.fields("default_value") + self.declaration.fields("value")
        others = self.declaration.fields("declarator")
        owners = ([each for each in others if each.precedes(value)][-1:] for value in values)
        return next(
            (v for v, owner in zip(values, owners, strict=True) if owner in ([], [self.declarator])), None
        )

    @property
    def specifiers(self) -> frozenset[str]:
        """Such as `static`, `constexpr` and `__shared__`, with macros expanded."""
        children = self.declaration.children if self.declaration else ()
        return frozenset(child.text for child in children if child.type in _SPECIFIERS)

    @property
    def name_node(self) -> Node | None:
        return next((each for each in declared_names(self.declarator) if each.text == self.name), None)

    @property
    def is_reference(self) -> bool:
        return any(each.type.endswith("reference_declarator") for each in layers(self.declarator))


def layers(declarator: Node | None) -> Iterator[Node]:
    """A declarator and those inside it, down to the name."""
    while declarator:
        yield declarator
        inner = declarator.field("declarator")
        if not inner and declarator.type.endswith(("reference_declarator", "parenthesized_declarator")):
            inner = next(iter(declarator.children[-1:]), None)
        elif not inner and declarator.type in ("attributed_declarator", "variadic_declarator"):
            inner = next(iter(declarator.children), None)
        declarator = inner


def declared_names(declarator: Node | None) -> list[Node]:
    for last in list(layers(declarator))[-1:]:
        if last.type == "structured_binding_declarator":
            return last.children
        return [last] * (last.type in _NAMES)
    return []


def declared_by(node: Node) -> Iterator[Symbol]:
    """What a declaration, or a list or clause of them, adds to the scope around it."""
    kind = node.type
    if kind in _WRAPPERS:
        for child in node.children:
            if not (child.type == "template_parameter_list" and kind.startswith("template_")):
                yield from declared_by(child)
    elif (
        kind in ("declaration", "field_declaration", "type_definition", "for_range_loop")
        or kind in _PARAMETERS
    ):
        if specifier := node.field("type"):
            yield from declared_by(specifier)
        for declarator in node.fields("declarator"):
            role = _role(node, declarator)
            yield from (Symbol(name.text, role, node, declarator) for name in declared_names(declarator))
    elif kind in _TYPE_PARAMETERS:
        names = [child for child in node.children if child != node.field("default_type")]
        yield from (Symbol(name.text, Role.TEMPLATE_PARAMETER, node) for name in names)
    elif kind == "alias_declaration":
        yield Symbol(node.field_text("name"), Role.ALIAS, node)
    elif kind in ("namespace_alias_definition", "using_declaration") and not is_using_directive(node):
        yield Symbol(
            node.field_text("name") or node.children[-1].text.split(":")[-1].strip(), Role.IMPORT, node
        )
    elif kind == "lambda_capture_initializer":
        yield Symbol(node.field_text("left"), Role.UNKNOWN, node)
    elif kind in CLASSES and node.field("body") and node.field("name"):
        entry = class_entry(node)
        yield Symbol(node.field_text("name"), Role.CLASS if entry else Role.UNKNOWN, node, entry=entry)
    elif kind == "enum_specifier" and node.field("body"):
        yield Symbol(node.field_text("name"), Role.ENUM, node)
        if node.all_children[1].text not in ("class", "struct"):
            yield from enumerators(node)


def is_using_directive(node: Node) -> bool:
    return node.type == "using_declaration" and node.all_children[1].type == "namespace"


def enumerators(specifier: Node) -> list[Symbol]:
    listed = [each for body in specifier.fields("body") for each in body.children]
    return [Symbol(each.field_text("name"), Role.ENUMERATOR, each) for each in listed]


def _role(declaration: Node, declarator: Node) -> Role:
    if declaration.type == "type_definition":
        return Role.ALIAS
    if declaration.type in _PARAMETERS:
        is_of_template = (parent := declaration.parent) and parent.type == "template_parameter_list"
        return Role.TEMPLATE_PARAMETER if is_of_template else Role.PARAMETER
    is_called = [each.type for each in layers(declarator)][-2:-1] == ["function_declarator"]
    # In a function, `T x(y);` is far more often a variable than the prototype that it looks like.
    return Role.FUNCTION if is_called and not declaration.inside("compound_statement") else Role.VARIABLE


def class_entry(specifier: Node) -> Entry | None:
    """The index's entry for a class that a node defines. There is none if a macro writes it."""
    document, body = specifier.tree.document, specifier.field("body")
    if body is None or not body.is_written or document.directive_at(body.span.start):
        return None
    entry = index_of(document).at(body.span.start)
    if entry is None or entry.kind is not Kind.CLASS:
        entry = local_class(document, specifier.span.start)
    return entry if entry.kind is Kind.CLASS else None
