"""Warp-synchronous code: lanes that read each other's stores with no barrier between."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from hipport.engine.hazards.broadcasts import unordered_broadcasts
from hipport.engine.hazards.control import conditions_of
from hipport.engine.hazards.expressions import VARIABLE, base, squeezed
from hipport.engine.hazards.inlining import with_element_macros
from hipport.engine.hazards.lanes import Crowd, Spread, lanes_of
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene, expanded, is_kernel
from hipport.engine.hazards.statements import LOOPS, Statement, can_follow
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_ELEMENT = Regex(r"\[([\w\s.+^()-]+)\](\s*[-+*/|&^]?=(?!=))?")
_REVERSED_ARRAY = Regex(r"\s*+((?:\][^\[\]]*+\[\s*+)*+)(\w+)")
"""What is subscripted, as in `name[row]`. Each row counts as an array of its own."""
_LONGEST_ARRAY = 120
_NEIGHBOUR = Regex(r"\(?(?P<own>.+?)\)?[-+^]\(?(?P<step>\w+)\)?|(?P<distance>\d+)")
_STEPS = (1, 2, 4, 8, 16, 32)
_MOST_TRIED = 50


class _Access(NamedTuple):
    start: int
    end: int
    subscript: str


@analysis("warp-synchronous")
def warp_synchronous(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.outline.function_at(anchor.start)
    if not function or not scene.is_new("warp-synchronous", function.start):
        return
    inlined = with_element_macros(scene, function)
    for span, name in _steps(scene, inlined.function):
        yield Found(inlined.source_of(span), name)
    yield from unordered_broadcasts(scene, function)


def _steps(scene: Scene, function: Function) -> Iterator[tuple[Span, str]]:
    stores: dict[tuple[str, str], list[_Access]] = defaultdict(list)
    reads: dict[tuple[str, str], list[_Access]] = defaultdict(list)
    for element in _ELEMENT.finditer(function.code, *function.body):
        before = function.code[max(0, element.start() - _LONGEST_ARRAY) : element.start()]
        if array := _REVERSED_ARRAY.match(before[::-1]):
            access = _Access(element.start() - array.end(), element.end(1) + 1, element[1])
            (stores if element[2] else reads)[array[2][::-1], "".join(array[1].split())].append(access)
    steps = {
        (step, name)
        for name, row in stores.keys() & reads.keys()
        for step in _unordered(scene, function, name, stores[name, row], reads[name, row])
    }
    previous = None
    for step, name in sorted(steps):  # Only the first of those that no barrier parts is reported.
        if previous is None or word("ordering").search(function.code, previous, step.start):
            yield Span(step.start, step.end), name
        previous = step.start


def _unordered(
    scene: Scene, function: Function, name: str, stores: list[_Access], reads: list[_Access]
) -> Iterator[_Access]:
    """The first access of each step that reads what a neighbour stored."""
    own = {squeezed(each.subscript) for each in stores}
    neighbours: dict[str, list[tuple[_Access, str]]] = defaultdict(list)
    for read in (each for each in reads if squeezed(each.subscript) not in own):
        for origin, step in _splits(read):
            neighbours[origin].append((read, step))
    for store in stores[:_MOST_TRIED]:
        nearby = neighbours[squeezed(store.subscript)]
        for read, step in nearby[:_MOST_TRIED]:
            if (
                _may_be_shared(scene, function, name, store)
                and _is_racing(scene, function, store, read, step)
                and _is_lanes_own(scene, function, name, store, step)
            ):
                step_end = function.tree.at(store.start).end
                yield store if any(store.start < each.start < step_end for each, _ in nearby) else read
                break


def _splits(read: _Access) -> Iterator[tuple[str, str]]:
    """The ways to take a subscript for a lane's own and a step from there."""
    text = squeezed(read.subscript)
    if match := _NEIGHBOUR.fullmatch(text):
        yield match["own"] or "0", match["step"] or match["distance"]
    step, plus, own = text.partition("+")
    if plus and (step.isidentifier() or step.isdigit()):
        yield own, step


def _is_racing(scene: Scene, function: Function, store: _Access, read: _Access, step: str) -> bool:
    code, earlier = function.code, function.tree.at(store.start)
    loop = earlier.loop()
    is_in_loop = loop is not None and loop.holds(read.start)
    if earlier.end <= read.start:
        # A store that comes last in a loop may be followed by the barrier that comes first in it.
        between = code[loop.start if loop and not is_in_loop else earlier.end : read.start]
        if word("ordering").search(between):
            return False
        if can_follow(earlier, function.tree.at(read.start)) and not _is_below(earlier, step):
            return not scene.reaches(between, word("ordering").search)
    if not loop or not is_in_loop or not _is_halved(function, loop, step):
        return False
    return not scene.reaches(
        code[earlier.end : loop.end] + code[loop.start : read.start], word("ordering").search
    )


def _is_below(store: Statement, step: str) -> bool:
    """Under `if (lane < step)`, the lanes that are read are not those that store."""
    bounds = (re.findall(r"<\s*(\w+)", each.text) for each in conditions_of(store, store.start) if each.holds)
    return any(step in each for each in bounds)


def _is_halved(function: Function, loop: Statement, name: str) -> bool:
    """Or doubled, in each round."""
    return any(
        re.search(r"[/*]|>>|<<", each.operator + each.value * (name in each.value))
        for each in function.assignments.get(name, ())
        if loop.holds(each.start)
    )


def _is_lanes_own(scene: Scene, function: Function, name: str, store: _Access, step: str) -> bool:
    """Neighbouring lanes store to neighbouring elements of memory that they share."""
    lanes, statement, index = lanes_of(scene, function), function.tree.at(store.start), store.subscript
    if squeezed(index) == "0":  # The pointer itself is the lane's.
        index = "".join(each.value for each in function.reaching(name, store.start))
    loops = (each for each in statement.outwards() if each.kind in LOOPS)
    if any(function.assigned_in(each).intersection(VARIABLE.findall(index)) for each in loops):
        return False
    distance = scene.value(step, function, store.start)
    if (distance or 0) > _STEPS[-1] or lanes.crowd(statement, store.start) is not Crowd.MANY:
        return False
    is_tree = distance in _STEPS or step in function.assignments
    is_handed_in = _is_handed_in(function, name)
    if is_tree and is_handed_in and scene.declares(function, name, word("volatile")):
        return True  # The idiom itself, whatever the caller's index is.
    is_scaled = word("scaled-thread-number").search(squeezed(expanded(function, index, store.start)))
    if is_scaled or lanes.spread(index, store.start) is not Spread.LANES:
        return False
    return (is_handed_in and is_tree) or scene.once(_is_shared, function, name, store.start)


def _may_be_shared(scene: Scene, function: Function, name: str, store: _Access) -> bool:
    """Most arrays are not, and this is the quickest of the tests."""
    return _is_handed_in(function, name) or scene.once(_is_shared, function, name, store.start)


def _is_handed_in(function: Function, name: str) -> bool:
    return name in function.parameters and not is_kernel(function)


def _is_shared(scene: Scene, function: Function, name: str, offset: int) -> bool:
    source = base(expanded(function, name, offset))
    return any(scene.declares(function, each, word("shared-or-volatile")) for each in {name, source})
