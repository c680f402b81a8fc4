"""CUB's temporary storage that is used again with no barrier."""

from collections import defaultdict
from collections.abc import Iterator

from hipport.engine.context import Replacement
from hipport.engine.hazards import fixes
from hipport.engine.hazards.barriers import barriers_in, construction_of, cub_class
from hipport.engine.hazards.registry import Found, Request, function_analysis, limited
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function
from hipport.sema.control_flow import can_follow, enclosing_conditions, loops_around, statement_of
from hipport.sema.dataflow import name_of, object_of, resolved, spelling, stripped
from hipport.sema.divergence import Divergence, divergent_conditions
from hipport.sema.types import symbols_of, type_of
from hipport.syntax.tree import Node


@function_analysis("storage-reused")
def storage_reused(request: Request, function: Function) -> Iterator[Found]:
    uses: dict[str, list[Node]] = defaultdict(list)
    calls = function.calls_matching(word("cub-member"))
    for call in limited(calls, calls[0]) if calls else ():
        made = None if word("needs-no-storage").fullmatch(cub_class(call)) else construction_of(call)
        if made and (storage := _storage(call, stripped(made))):
            uses[storage].append(call)
    for storage, calls in uses.items():
        barriers = barriers_in(function, "barrier", request.context.rules.terms.barriers)
        for index, call in enumerate(calls):
            earlier = (each for each in reversed(calls[:index]) if call.holds(each) or can_follow(each, call))
            previous, loops = next(earlier, None), loops_around(call)
            if previous and barriers.region_after(previous) >= barriers.region(call):
                since = f"its use on line {request.line(previous)}"
            elif (
                loops
                and name_of(call) not in ("Load", "Store")
                and barriers.region(loops[0]) == barriers.region_after(loops[0])
            ):
                # Loads and stores mostly keep to their own warp's part, so they can follow themselves.
                since = "the loop's previous round"
            else:
                continue
            yield Found((object_of(call) or call).span, storage, since, _barrier(request, call, previous))


def _storage(call: Node, argument: Node) -> str:
    """What the storage is called. The members of a union are one storage."""
    if (
        argument.type == "call_expression" and argument.children[-1].children
    ):  # As in `auto sum = Reduce(room);`.
        argument = argument.children[-1].children[0]
    if argument.type not in ("identifier", "field_expression", "subscript_expression"):
        return ""
    declarations = (each.declaration for each in symbols_of(argument))
    if not cub_class(call) and not any(each and "TempStorage" in each.text for each in declarations):
        return ""
    inner = argument = resolved(argument)
    while inner.type == "field_expression":
        inner = stripped(inner.children[0])
        if (definition := type_of(inner).definition) and definition.key == "union":
            argument = inner
    return spelling(argument)


def _barrier(request: Request, call: Node, previous: Node | None) -> tuple[Replacement, ...] | None:
    """A block's barrier can stand only where all of its threads come."""
    kind, statement = cub_class(call), statement_of(call)
    text = request.hazard.fixes.get("block-barrier" if kind.startswith("Block") else "barrier")
    is_own_statement = statement.type in ("expression_statement", "declaration", "return_statement")
    if not kind or not text or not is_own_statement or (previous and statement.holds(previous)):
        return None
    if any(enclosing_conditions(call, statement.all_children[-1])):
        return None
    if kind.startswith("Block") and divergent_conditions(call, Divergence.WARPS):
        return None
    return (edit,) if (edit := fixes.before(statement, text)) else None
