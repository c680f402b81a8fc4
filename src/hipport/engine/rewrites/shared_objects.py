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
    document = unit.document
    for token in document.occurrences(unit.macros.leading_to(_SHARED)):
        is_local = document.macro_at(token.start) or unit.index.function_at(token.start)
        tree = (
            unit.tree_at(token.start)
            if is_local and not _OF_NUMBERS.match(document.code, token.start)
            else None
        )
        for declaration in tree.root.walk(["declaration"]) if tree else ():
            is_in_header = declaration.parent and declaration.parent.type in (
                "for_statement",
                "init_statement",
            )
            if declaration.span.holds(token.start) and not declaration.has_error and not is_in_header:
                found = [_placeholders(unit, each, known) for each in declared_by(declaration)]
                if found and all(found):
                    span = declaration.span
                    yield Span(span.start, span.end - document.code.startswith(";", span.end - 1)), found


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
    is_plain = not symbol.value and symbol.specifiers - {"static", "__device__", "volatile"} == _SHARED
    if not is_plain or not is_constructed(unit, symbol_type(unit, symbol), known):
        return {}
    if specifier.field("body") or not _can_be_reference(name):
        return {}
    return {
        "$ATTRIBUTES": "".join(f"{each} " for each in ATTRIBUTE.findall(symbol.declaration.text)),
        "$TYPE": "volatile " * ("volatile" in symbol.specifiers) + " ".join(specifier.text.split()),
        "$NAME": name.span,
        "$SIZES": Span(name.span.end, declarator.span.end),
    }


def _can_be_reference(name: Node) -> bool:
    """A lambda would copy the object where it used the variable itself, and `decltype` would change."""
    uses = (each for each in name.tree.named(name.text) if name.precedes(each))
    for use in uses:
        lambdas = (
            each for each in use.ancestors() if each.type == "lambda_expression" and not each.holds(name)
        )
        if any(_BY_COPY.match(each.text) for each in lambdas) or (
            use.parent and use.parent.type == "decltype"
        ):
            return False
    return not name.tree.named(f"{name.text}_bytes")
