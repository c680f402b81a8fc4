"""Warp-synchronous code, and the barriers that it needs."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from hipport.engine.context import Replacement
from hipport.engine.hazards import fixes, glances
from hipport.engine.hazards.barriers import Barriers, barriers_in
from hipport.engine.hazards.elements import (
    Element,
    helpers_naming,
    is_shared,
    outer_shared_names,
    outer_shared_variables,
    shared_variables,
)
from hipport.engine.hazards.exchanges import Array, Exchange, is_after, is_first_lanes_own
from hipport.engine.hazards.registry import Found, Request, function_analysis
from hipport.sema.calls import Function, known_value
from hipport.sema.control_flow import BLOCKS, dominates, is_statement, outwards, statement_of
from hipport.sema.dataflow import accesses_named, is_variable, name_of, spelling
from hipport.sema.declarators import declared_by
from hipport.sema.divergence import BLOCK, WARP, divergence, facts_at
from hipport.sema.launches import most_threads
from hipport.sema.types import symbol_type, symbols_of, type_of
from hipport.syntax.tree import Node


@function_analysis("warp-synchronous")
def warp_synchronous(request: Request, function: Function) -> Iterator[Found]:
    if (
        not function.entry
        or not function.has_device_code
        or not glances.may_exchange(function, outer_shared_names(function))
    ):
        return
    barriers = barriers_in(function, "ordering", request.context.rules.terms.barriers)
    # The steps that no barrier parts are one finding. So are the reads of a value that one lane hands round.
    groups: dict[tuple[int, str], dict[Array, list[Exchange]]] = defaultdict(lambda: defaultdict(list))
    for array in _arrays(function, barriers):
        for each in array.exchanges():
            groups[barriers.region(each.read.site), array.name.text * (each.store.spacing > 1)][array].append(
                each
            )
    for (region, _), found in groups.items():
        steps = (_first_step(each, array.regions[region]) for array in found for each in found[array])
        first = min(steps, key=lambda each: each.site.start)
        exchanges = [each for array in found for each in found[array]]
        fix = _fix(request, exchanges, [array.regions[region] for array in found])
        is_named_there = first.site == first.access.whole or first.root.type == "call_expression"
        yield Found(first.site.span, (first.access.name if is_named_there else first.root).text, fix=fix)


def _arrays(function: Function, barriers: Barriers) -> Iterator[Array]:
    for name in dict.fromkeys([*shared_variables(function), *outer_shared_variables(function)]):
        yield Array(name, function, barriers, is_shared=True)
    is_volatile = "volatile" in function.names
    for parameter in function.parameters if is_volatile or not function.is_kernel else ():
        kind = symbol_type(function.unit, parameter)
        if kind.shape and (not function.is_kernel or "volatile" in kind.qualifiers):
            yield from (
                Array(use.name, function, barriers, is_shared=False)
                for use in accesses_named(function.tree, parameter.name)[:1]
            )
    declarations = dict.fromkeys(map(statement_of, function.tree.named("volatile"))) if is_volatile else ()
    for symbol in (symbol for each in declarations for symbol in declared_by(each)):
        if (
            (pointer := symbol.name_node)
            and symbol.value
            and type_of(pointer).is_pointer
            and not is_shared(symbol.value)
        ):
            yield Array(pointer, function, barriers, is_shared=False)
    yield from (Array(each, function, barriers, is_shared=False) for each in _outer_volatiles(function))


def _outer_volatiles(function: Function) -> Iterator[Node]:
    """A use of each volatile array that it or a helper reaches through a member or a global."""
    names = glances.outer_volatiles(function.unit)
    found: dict[object, Node] = {}
    for user in dict.fromkeys([function, *(helper for _, helper in helpers_naming(function, names))]):
        named = (each for name in sorted(user.names & names) for each in accesses_named(user.tree, name))
        for use in (each.name for each in named if each.steps):
            is_outer = any(each.entry for each in symbols_of(use))
            is_named_here = name_of(use) in function.names
            is_new = not is_shared(use) if user is function else is_variable(use) and not is_named_here
            if is_outer and is_new and (kind := type_of(use)).shape and "volatile" in kind.qualifiers:
                found.setdefault(tuple(symbols_of(use)) if is_variable(use) else spelling(use), use)
    return iter(found.values())


def _first_step(exchange: Exchange, region: list[Element]) -> Element:
    """The store, if it is itself a step that reads another element, and else the read."""
    store = exchange.store
    is_step = any(each.reads and store.effect.holds(each.site) and each.key != store.key for each in region)
    return store if is_step else exchange.read


def _fix(
    request: Request, exchanges: list[Exchange], regions: list[list[Element]]
) -> tuple[Replacement, ...] | None:
    """A barrier before each statement that touches what another lane may have touched since the last."""
    text = request.hazard.fixes.get("barrier")
    if not text or any(
        store.spacing == BLOCK and not _is_within_a_warp(read) for store, read, _ in exchanges
    ):
        return None
    statements = [_below(loop.fields("body")[0], read.site) if loop else None for _, read, loop in exchanges]
    chosen = list(dict.fromkeys(filter(None, statements)))
    pairs = [(store, read) for store, read, loop in exchanges if not loop]
    for elements in regions:
        for index, later in enumerate(elements):
            earlier = (each for each in reversed(elements[:index]) if _needs_order(each, later))
            pairs += [(each, later) for each in islice(earlier, 1)]
    for earlier_one, later in sorted(pairs, key=lambda pair: (pair[1].site.start, -pair[0].site.start)):
        if not any(earlier_one.site.precedes(each) and _comes_first(each, later.site) for each in chosen):
            chosen.append(_parting(earlier_one, later))
    edits = [fixes.before(each, text) for each in chosen]
    return tuple(filter(None, edits)) if all(edits) else None


def _comes_first(statement: Node, node: Node) -> bool:
    return statement.holds(node) or dominates(statement, node)


def _is_within_a_warp(read: Element) -> bool:
    """Otherwise other warps read it too, and only a barrier for the whole block would do."""
    facts = (each for each in facts_at(read.site) if each.sign == "<" and divergence(each.left))
    bounds = (known_value(each.right) for each in facts if each.right)
    return most_threads(read.site) <= WARP or any(each and each <= WARP for each in bounds)


def _needs_order(earlier: Element, later: Element) -> bool:
    """Besides the exchanges themselves, a read must stay after a store, and a store after a read."""
    if earlier.members != later.members or earlier.key == later.key:
        return False
    if earlier.writes and later.reads:
        is_needed = not is_first_lanes_own(later, earlier)
    else:
        is_needed = earlier.reads and later.writes and "volatile" not in type_of(later.access.name).qualifiers
    return is_needed and is_after(later, earlier) and is_statement(_parting(earlier, later))


def _parting(earlier: Element, later: Element) -> Node:
    """The outermost statement with the later access and not the earlier. No statement, if they share one."""
    around = [each for each in outwards(later.site) if not each.holds(earlier.site)]
    outermost = around[-1] if around else later.site
    return outermost if outermost.parent and outermost.parent.type in BLOCKS else later.site


def _below(body: Node, node: Node) -> Node:
    """The statement of a loop's body that holds a node."""
    return next((each for each in body.children if each.holds(node)), body) if body.type in BLOCKS else body
