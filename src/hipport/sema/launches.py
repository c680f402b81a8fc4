"""The shape of the blocks that run a function, and how many of their threads reach a statement."""

from hipport.rules.vocabulary import word
from hipport.sema.calls import function_of, known_value
from hipport.sema.dataflow import (
    Mode,
    accesses_to,
    arguments_of,
    name_of,
    object_of,
    resolved,
    sources_of,
    stripped,
)
from hipport.sema.divergence import BLOCK, WARP, Comparison, Divergence, depends_on_data, divergence, facts_at
from hipport.sema.polynomials import polynomial
from hipport.sema.symbols import acyclic
from hipport.sema.types import type_of
from hipport.syntax.tree import Node

Shape = tuple[int, int, int]


@acyclic(frozenset[Shape]())
def block_shapes(node: Node) -> frozenset[Shape]:
    """Of the launches in sight that lead to a node. Empty unless all of them are known."""
    function, found = function_of(node), set[Shape]()
    for call in function.call_sites if function else ():
        sizes = call.launch.configuration[1:2] if call.launch else []
        shapes = {_shape(sizes[0])} if sizes else block_shapes(call)
        if not shapes or None in shapes:
            return frozenset()
        found.update(filter(None, shapes))
    return frozenset(found)


def _shape(size: Node) -> Shape | None:
    if not type_of(size).is_one_of(["dim3"]) and (threads := known_value(size)):
        return threads, 1, 1
    value, variable = resolved(size), stripped(size)
    if value.type == "call_expression" and name_of(value) == "dim3":
        given = arguments_of(value)
    elif value.type in ("argument_list", "initializer_list") or known_value(value):
        given = value.children if value.type.endswith("list") else [value]
    elif (
        value == variable and type_of(size).is_one_of(["dim3"]) and accesses_to(value)[0].mode is Mode.DECLARE
    ):
        given = []
    else:
        return None
    sides = dict(zip("xyz", map(known_value, given), strict=False))
    stores = (
        [each for each in accesses_to(variable) if each.changes and each.steps] if name_of(variable) else []
    )
    for store in stores:
        side, parent = name_of(store.whole), store.whole.parent
        is_only = store.mode is Mode.WRITE and [name_of(each.whole) for each in stores].count(side) == 1
        sides[side] = known_value(parent.children[-1]) if parent and is_only else None
    x, y, z = (sides.get(side, 1) for side in "xyz")
    return (x, y, z) if x and y and z else None


def most_threads(node: Node) -> int:
    """In a block that runs a node."""
    return max((x * y * z for x, y, z in block_shapes(node)), default=BLOCK)


def local_spacing(node: Node) -> int:
    """The function's conditions let one thread in this many run a node: 1 is all, and `BLOCK` only one."""
    facts = facts_at(node)
    found = max(map(_spacing_of, facts), default=1)
    picks_row = any(each.sign == "==" and divergence(each.left) is Divergence.WARPS for each in facts)
    if (
        found == BLOCK
        and not picks_row
        and not any("threadIdx.y" in str(polynomial(f.left, ())) for f in facts)
    ):
        # `threadIdx.x == 0` holds once in each row of the block.
        return min((x for x, y, z in block_shapes(node) if y * z > 1), default=BLOCK)
    return found


@acyclic(1)
def spacing(node: Node) -> int:
    """Like `local_spacing`, with what the calls and launches in sight add."""
    function, own = function_of(node), local_spacing(node)
    if not function or function.is_kernel:
        return BLOCK if most_threads(node) == 1 else own
    return max(own, min(map(spacing, function.call_sites), default=1))


def _spacing_of(fact: Comparison) -> int:
    if divergence(fact.left) is not Divergence.LANES:
        return 1
    bound = known_value(fact.right) if fact.right and fact.sign != "==" else 0
    if (fact.sign != "==" and (fact.sign, bound) not in (("<", 1), ("<=", 0))) or depends_on_data(fact.left):
        return 1
    position = polynomial(fact.left, ())
    moduli = [
        atoms[0].divisor
        for atoms, factor in position.terms
        if len(atoms) == 1 and atoms[0].divisor == -factor
    ]
    if moduli:
        return min(*moduli, BLOCK)
    return WARP if any(map(_is_within_a_group, sources_of(fact.left))) else BLOCK


def _is_within_a_group(value: Node) -> bool:
    """It counts the lanes of a warp or a tile, and not the threads of the block."""
    for each in value.walk(("binary_expression", "call_expression", "identifier")):
        group = object_of(each) if name_of(each) == "thread_rank" else None
        if group and word("tile").search(f"{type_of(group).name} {resolved(group).text}"):
            return True
        if each.field_text("operator") in ("%", "&") or word("lane-number").fullmatch(name_of(each)):
            return True
    return False
