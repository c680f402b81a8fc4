"""Shuffles, votes and barriers that only some of a warp's lanes reach together."""

from bisect import bisect_left
from collections.abc import Iterator
from enum import IntEnum

from hipport.engine.hazards.barriers import cub_class, cub_type
from hipport.engine.hazards.registry import Found, Request, function_analysis, source_of, written_name
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, calls_reaching, known_value, targets_of
from hipport.sema.control_flow import Cause, Condition, alternatives_to, outwards
from hipport.sema.dataflow import (
    Mode,
    accesses_to,
    arguments_of,
    assignments_to,
    call_named,
    calls_named,
    name_of,
    object_of,
    resolved,
    spelling,
)
from hipport.sema.divergence import (
    WARP,
    Divergence,
    comparisons,
    depends_on_data,
    divergence,
    divergent_conditions,
)
from hipport.sema.symbols import acyclic
from hipport.sema.types import type_of
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node

_ALL_LANES = 0xFFFFFFFF
_ARM = Regex(r"\belse\b|(?<!:):(?!:)")


class _Needs(IntEnum):
    """Which lanes a call needs, if it names all of them."""

    NONE = 0
    EARLIER = 1
    """It does no harm if the absent lanes are the last ones, as they are past the end of an array."""
    ALL = 2


@function_analysis("divergent-collective")
def divergent_collective(request: Request, function: Function) -> Iterator[Found]:
    return (found for found, is_harmful in _divergent_calls(request, function) if is_harmful)


@function_analysis("partial-warp-collective")
def partial_warp_collective(request: Request, function: Function) -> Iterator[Found]:
    return (found for found, is_harmful in _divergent_calls(request, function) if not is_harmful)


def _divergent_calls(request: Request, function: Function) -> Iterator[tuple[Found, bool]]:
    for name in request.anchors_in(function) if _may_have_collectives(function) else ():
        call = call_named(name)
        if call and (conditions := _parting(call)) and (needs := _needs(call)) and not _other_arm(call):
            branches = [
                each for each in conditions if each.cause is Cause.BRANCH and not _bounds_the_data(each)
            ]
            found = Found(name.span, written_name(name), source_of((branches or conditions)[0].test))
            yield found, needs is _Needs.ALL or bool(branches)


def _may_have_collectives(function: Function) -> bool:
    """Host code has members called `reduce` too, and is not worth parsing."""
    return function.has_device_code or not function.entry


@acyclic(list[Condition]())
def _parting(node: Node) -> list[Condition]:
    """In a lambda, lanes may also have parted where it is used."""
    own, closure = divergent_conditions(node), outwards(node)[-1].parent
    if own or not closure or closure.type != "lambda_expression":
        return own
    holder = closure.parent
    names = holder.children[0].walk(["identifier"]) if holder and holder.type == "init_declarator" else ()
    uses = [each.name for name in names for each in accesses_to(name) if each.mode is not Mode.DECLARE]
    return next(filter(None, map(_parting, uses or [closure])), [])


def _bounds_the_data(condition: Condition) -> bool:
    """As `if (i < n)` does, which is an early return by another spelling."""
    facts = list(comparisons(condition.test, holds=condition.holds))
    return bool(facts) and all(each.sign in ("<", "<=") and not depends_on_data(each.left) for each in facts)


@acyclic(_Needs.NONE)
def _needs(call: Node) -> _Needs:
    """Of the call, or of one that it always makes."""
    name, given, owner = name_of(call), arguments_of(call), object_of(call)
    group = owner or next(iter(given), None)
    if word("masked-collective").fullmatch(name):
        return _needs_of(name, given[2:3], given[3:4]) if given and _is_full(given[0]) else _Needs.NONE
    if word("group-collective").fullmatch(name) and group and (sizes := _tile_sizes(group)) is not None:
        return _needs_of(name, given[1:2], sizes)
    if name in ("Sum", "Reduce") and cub_class(call) == "WarpReduce":
        counts_lanes = len(given) > (1 if name == "Sum" else 2)
        return _Needs.NONE if counts_lanes else _needs_of(name, [], list(cub_type(call).arguments[1:2]))
    return min(map(_always_needs, targets_of(call)), default=_Needs.NONE)


def _needs_of(name: str, lanes: list[Node], widths: list[Node]) -> _Needs:
    is_from_first_lane = name in ("shfl", "__shfl_sync") and list(map(known_value, lanes)) == [0]
    is_narrow = any((known_value(each) or WARP) < WARP for each in widths)
    is_harmless = is_from_first_lane or is_narrow or word("reads-earlier-lanes").search(name)
    return _Needs.EARLIER if is_harmless else _Needs.ALL


def _always_needs(helper: Function) -> _Needs:
    calls = [] if helper.is_kernel else calls_reaching(helper, word("collective").fullmatch)
    return max((_needs(each) for each in calls if not _parting(each)), default=_Needs.NONE)


def _is_full(mask: Node) -> bool:
    return (known_value(mask) or 0) & _ALL_LANES == _ALL_LANES


def _tile_sizes(group: Node) -> list[Node] | None:
    """The size of a tile of cooperative groups, if that is written. None for anything else."""
    kind, made = type_of(group), resolved(group)
    if kind.name.endswith("thread_block_tile"):
        return list(kind.arguments[:1])
    if made.type == "call_expression" and name_of(made) == "tiled_partition":
        listed = [
            each for found in made.children[0].walk(["template_argument_list"]) for each in found.children
        ]
        return (listed or arguments_of(made)[1:])[:1]
    return None


@function_analysis("collective-in-both-arms")
def collective_in_both_arms(request: Request, function: Function) -> Iterator[Found]:
    tokens = request.tokens
    first, end = (bisect_left(tokens, offset, key=lambda each: each.start) for offset in function.span)
    has_arms = first < end and _ARM.search(function.document.code, tokens[first].start, tokens[end - 1].start)
    for name in request.anchors_in(function) if has_arms and _may_have_collectives(function) else ():
        if (call := call_named(name)) and (test := _other_arm(call)):
            yield Found(name.span, written_name(name), source_of(test))


def _other_arm(call: Node) -> Node | None:
    """The test of a branch whose other arm has a call that this one expects to meet."""
    # A wavefront holds two warps, so a block's barrier is run twice even where whole warps part.
    finest = Divergence.WARPS if name_of(call) == "__syncthreads" else Divergence.LANES
    for test, arm in alternatives_to(call):
        others = calls_named(call.tree, name_of(call)) if divergence(test) >= finest else ()
        if any(_meet(call, each, test) for each in others if arm.holds(each)):
            return test
    return None


def _meet(call: Node, other: Node, test: Node) -> bool:
    """On NVIDIA GPUs the lanes in the two calls wait for each other."""
    name = name_of(call)
    if not word("masked-collective").fullmatch(name) and name not in ("__syncwarp", "__syncthreads"):
        return bool(_needs(call))
    masks = [mask for each in (call, other) for mask in arguments_of(each)[:1]]
    if all(map(_is_full, masks)):
        return True
    if len(masks) < 2 or spelling(masks[0]) != spelling(masks[1]):
        return False
    made = resolved(masks[0])
    if name_of(made) == "__activemask":
        return made.precedes(test) and len(assignments_to(masks[0])) == 1
    return known_value(masks[0]) is not None
