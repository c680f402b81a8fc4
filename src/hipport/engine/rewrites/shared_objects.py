"""Finds `__shared__` variables whose type has a constructor or destructor, which nvcc skips."""

from collections.abc import Iterator

from hipport.engine.context import Captures
from hipport.model import Span
from hipport.sema.classes import contains, needs_code_on_device
from hipport.sema.declarators import Symbol, declared_by
from hipport.sema.types import Type, symbol_type
from hipport.syntax.dialect import ATTRIBUTE
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_SHARED = frozenset(["__shared__"])
_BY_COPY = Regex(r"\[\s*=")
_BY_REFERENCE = Regex(r"\[\s*&\s*[,\]]")
_OF_NUMBERS = Regex(
    r"\w+\s+(?:(?:static|volatile|const)\s+)*(?:bool|char|short|int|long|unsigned|float|double)\b"
)


def is_constructed(unit: Unit, kind: Type, known: Regex) -> bool:
    """`known` matches the toolkit's types that are."""
    return contains(
        unit,
        kind,
        lambda each: needs_code_on_device(unit, each) if each.definition else bool(known.search(each.name)),
    )


def shared_objects(unit: Unit, known: Regex) -> Iterator[tuple[Span, list[Captures]]]:
    """Each declaration of some, without its semicolon, and the placeholders for each of its variables."""
    for declaration in _declarations(unit):
        if found := _replaceable(unit, declaration, known):
            code = unit.document.code[slice(*declaration.span)].removesuffix(";").rstrip()
            yield Span(declaration.span.start, declaration.span.start + len(code)), found


def kept_objects(unit: Unit, known: Regex) -> Iterator[Node]:
    """The names of those that raw storage cannot stand in for."""
    for declaration in _declarations(unit):
        objects = [each.name_node for each in declared_by(declaration) if _is_object(unit, each, known)]
        if objects and not _replaceable(unit, declaration, known):
            # A macro that makes the whole declaration is judged where it is defined.
            is_own = any(each.is_written for each in declaration.fields("type"))
            yield from (each for each in objects if each and is_own)


def _declarations(unit: Unit) -> Iterator[Node]:
    document = unit.document
    for token in document.occurrences(unit.macros.leading_to(_SHARED)):
        is_local = document.macro_at(token.start) or unit.index.function_at(token.start)
        tree = (
            unit.tree_at(token.start)
            if is_local and not _OF_NUMBERS.match(document.code, token.start)
            else None
        )
        found = tree.root.walk(["declaration"]) if tree else ()
        yield from (each for each in found if each.span.holds(token.start) and not each.has_error)


def _replaceable(unit: Unit, declaration: Node, known: Regex) -> list[Captures]:
    """For all of its variables, or for none."""
    if declaration.parent and declaration.parent.type in ("for_statement", "init_statement"):
        return []
    found = [_placeholders(unit, each, known) for each in declared_by(declaration)]
    return found if all(found) else []


def _is_object(unit: Unit, symbol: Symbol, known: Regex) -> bool:
    is_plain = not symbol.value and symbol.specifiers - {"static", "__device__", "volatile"} == _SHARED
    return is_plain and is_constructed(unit, symbol_type(unit, symbol), known)


def _placeholders(unit: Unit, symbol: Symbol, known: Regex) -> Captures:
    """Empty unless it is such an object, and is written out."""
    name, declarator = symbol.name_node, symbol.declarator
    specifier = symbol.declaration.field("type") if symbol.declaration else None
    if not (
        symbol.declaration
        and name
        and declarator
        and specifier
        and declarator.is_written
        and specifier.is_written
    ):
        return {}
    if not _is_object(unit, symbol, known) or specifier.field("body") or not _can_be_reference(name):
        return {}
    return {
        "$ATTRIBUTES": "".join(f"{each} " for each in ATTRIBUTE.findall(symbol.declaration.text)),
        "$TYPE": "volatile " * ("volatile" in symbol.specifiers) + " ".join(specifier.text.split()),
        "$NAME": name.span,
        "$SIZES": Span(name.span.end, declarator.span.end),
    }


def _can_be_reference(name: Node) -> bool:
    """Unlike the variable, a reference is initialised where it stands, and is local to its function."""
    uses = [each for each in name.tree.named(name.text) if name.precedes(each)]
    if any(_needs_variable(each, use) for use in uses for each in use.ancestors() if not each.holds(name)):
        return False
    return not _is_jumped_over(name) and not name.tree.named(f"{name.text}_bytes")


def _needs_variable(around: Node, use: Node) -> bool:
    """The code around a use would copy the object, could not reach a reference, or would see its type."""
    if around.type == "lambda_expression":
        return not _BY_REFERENCE.match(around.text)
    if around.type == "declaration":
        return any(not each.specifiers.isdisjoint(("static", "constexpr")) for each in declared_by(around))
    if around.type == "call_expression":  # A macro may put its arguments into a lambda.
        macros, called = around.tree.unit.macros, around.children[0].text
        names = macros.words(called) | {called} if called in macros.names else ()
        return any(_BY_COPY.search(each.text) for name in names for each in macros.definitions(name))
    return around.type == "field_declaration_list" or (around.type == "decltype" and around == use.parent)


def _is_jumped_over(name: Node) -> bool:
    """A `case` or a `goto` leads into its scope."""
    if not (block := next((each for each in name.ancestors() if each.type == "compound_statement"), None)):
        return False
    later = [each for each in block.walk(("case_statement", "labeled_statement")) if name.precedes(each)]
    switches = (each.inside("switch_statement") for each in later if each.type == "case_statement")
    labels = {each.field_text("label") for each in later if each.type == "labeled_statement"}
    jumps = name.tree.root.walk(["goto_statement"]) if labels else ()
    return any(each and each.holds(name) for each in switches) or any(
        each.field_text("label") in labels and not (block.holds(each) and name.precedes(each))
        for each in jumps
    )
