"""Finds code that treats a wmma fragment for matrix A or B as the plain array that it is in CUDA."""

from collections.abc import Iterator

from hipport.engine.hazards.registry import Found, Request, function_analysis, source_of
from hipport.sema.calls import Function
from hipport.sema.types import Type, named_type, type_of
from hipport.syntax.tree import Node


@function_analysis("fragment-storage")
def fragment_storage(request: Request, function: Function) -> Iterator[Found]:
    for node in function.tree.root.walk():
        if node.is_written and (use := _use_as_plain_data(node)):
            yield Found(node.span, source_of(node), use)


def _use_as_plain_data(node: Node) -> str | None:
    if node.type == "sizeof_expression" and node.children:
        if _is_found_by_name(node) or (node.parent and node.parent.text.count("sizeof") > 1):
            return None  # Two sizes count an array's elements.
        inner = node.children[-1].unwrapped
        return "takes the size of" if _is_operand(type_of(inner) or named_type(inner)) else None
    if source := _cast_operand(node):
        before, after = type_of(source), type_of(node)
        if before.is_array and _is_operand(before) and not _is_operand(after):
            return "reads past the end of"
        is_viewed = _is_operand(after) and before.shape and before.name and not _is_operand(before)
        return "views other memory as" if is_viewed and not _is_found_by_name(node) else None
    if node.type == "declaration" and any(map(node.holds, node.tree.named("__shared__"))):
        return (
            "puts in shared memory" if any(map(_is_operand, map(named_type, node.fields("type")))) else None
        )
    if node.type == "field_expression" and _is_operand(type_of(node)):
        owner = type_of(node.children[0]).definition
        return "has in a union" if owner and owner.key == "union" else None
    return None


def _is_found_by_name(node: Node) -> bool:
    """The rule `fragment-size` reports those, also where a template hides the type."""
    return "frag" in node.text.lower()


def _cast_operand(node: Node) -> Node | None:
    if node.type == "cast_expression":
        return node.field("value")
    is_cast = node.type == "call_expression" and node.text.startswith("reinterpret_cast")
    return next(iter(node.children[-1].children), None) if is_cast else None


def _is_operand(type_: Type) -> bool:
    """Whether such a fragment lies under all the pointers and arrays."""
    uses = [each.text.rpartition(":")[2].strip() for each in type_.arguments[:1]]
    is_fragment = type_.name.rpartition(":")[2] == "fragment" and not type_.definition
    return is_fragment and uses in (["matrix_a"], ["matrix_b"])
