"""Loops in which a thread waits for another that shares its wavefront, and so cannot run."""

import re
from collections.abc import Iterator

from hipport.engine.hazards.control import conditions_of
from hipport.engine.hazards.expressions import (
    COMPARISON,
    VARIABLE,
    base,
    call_at,
    is_mentioned,
    object_before,
    plain,
    split,
    squeezed,
    variable_of,
)
from hipport.engine.hazards.lanes import Crowd, Spread, crowd_at, lanes_of, stores_to
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene, expanded, is_device
from hipport.engine.hazards.statements import Statement, can_follow, goto_loop, leaves
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_COUNTED_LOOP = Regex(r"\s*\([^;{}]*;[^;{}]*;[^;{}]*(?:\+\+|--|[-+*/<>]=)")
_OPEN_LOOP = Regex("while|for|goto")
_RESULT = Regex(r"(\w+)\s*=(?!=)[^;=]*\Z")


@analysis("lane-spinlock")
def lane_spinlock(scene: Scene, anchor: Token) -> Iterator[Found]:
    if (found := scene.once(_lock, anchor)) and found[1] is Crowd.MANY:
        yield found[0]


@analysis("warp-spinlock")
def warp_spinlock(scene: Scene, anchor: Token) -> Iterator[Found]:
    if (found := scene.once(_lock, anchor)) and found[1] is Crowd.ONE_OF_EACH_WARP:
        yield found[0]


def _lock(scene: Scene, anchor: Token) -> tuple[Found, Crowd] | None:
    """A loop that repeats one unchanging attempt until it succeeds, and who runs it."""
    function = scene.body_at(anchor.start)
    if not function or not _OPEN_LOOP.search(function.text):
        return None
    statement = function.tree.at(anchor.start)
    if not (loop := ("goto" in function.text and goto_loop(statement)) or statement.loop()):
        return None
    if not (call := call_at(function.code, anchor.end)):
        return None
    given, owner = call[0], object_before(function.code, anchor.start)
    if word("counting-attempt").fullmatch(anchor.text):
        if not _counts_to_enter(loop, anchor, given):
            return None
    elif not word("lock-attempt").fullmatch(anchor.text):
        if not any(map(_only_attempts, scene.definitions(anchor.text))):
            return None
    elif word("member-attempt").fullmatch(anchor.text):
        if not owner or not is_device(function):
            return None
        given = given[-1:] if len(given) < 2 or "order" in given[1] else given[1:2]
    elif len(given) == 3 and (
        squeezed(given[1]) == squeezed(given[2]) or re.search(r"[*\[]", plain(given[1]))
    ):
        return None  # It only reads, or it expects what it has just read.
    lock = owner or base("".join(given[:1]))
    if not function.assigned_in(loop).isdisjoint([owner, *VARIABLE.findall(",".join(given))]):
        return None
    if not _waits_for(function, loop, anchor.start) or _releases(scene, function, loop, lock, anchor):
        return None
    return Found(Span(anchor.start, anchor.end), lock or anchor.text), crowd_at(scene, function, anchor.start)


def _counts_to_enter(loop: Statement, anchor: Token, given: list[str]) -> bool:
    """It takes its count back and tries again, or tries until it is first. A work queue does neither."""
    if len(given) != 2 or word("zero").fullmatch(plain(given[1])):
        return False
    steps = (
        each.text.strip() for each in loop.walk() if each.kind == "simple" and not each.holds(anchor.start)
    )
    work = (each for each in steps if not word("idle-statement").fullmatch(each))
    if undoing := next(work, ""):
        return bool(word("atomic").match(undoing)) and is_mentioned(undoing, base(given[0])) and not any(work)
    tests = (plain(loop.code[slice(*test)]) for each in loop.walk() for test in each.tests)
    comparisons = (sides for sides in (split(test, COMPARISON) for test in tests) if len(sides) > 1)
    is_upwards = bool(word("counting-up").match(anchor.text))
    return is_upwards and all(any(map(word("zero").fullmatch, sides)) for sides in comparisons)


def _only_attempts(function: Function) -> bool:
    """As `try_lock` does."""
    is_one_step = [each.kind for each in function.tree.children] == ["simple"]
    return is_one_step and bool(word("lock-attempt").search(function.text))


def _waits_for(function: Function, loop: Statement, offset: int) -> bool:
    """The value at `offset` decides when the loop ends, and no counter does."""
    code, statement = function.code, function.tree.at(offset)
    counters = (
        name
        for name in VARIABLE.findall(loop.condition)
        for each in function.assignments.get(name, ())
        if each.operator in ("++", "--", "+=", "-=") and loop.holds(each.start)
    )
    if any(counters):
        return False
    results = set(_RESULT.findall(code, statement.start, offset))
    tested = set(VARIABLE.findall(loop.condition))
    if any(test.holds(offset) for test in loop.tests) or results & tested:
        return True
    for branch in (each for each in loop.walk() if each.kind == "if"):
        asks = any(
            test.holds(offset) or results & set(VARIABLE.findall(code, *test)) for test in branch.tests
        )
        if asks and (any(map(leaves, branch.children)) or tested & function.assigned_in(branch)):
            return True
    return False


def _releases(scene: Scene, function: Function, loop: Statement, lock: str, attempt: Token) -> bool:
    """The holder works and lets go inside the loop, and the compiler must leave that there.

    It moves a branch that is sure to end the loop to after it, where the holder waits for the others.
    """
    flags = VARIABLE.findall(loop.condition)
    is_volatile = any(scene.declares(function, name, word("volatile")) for name in flags)
    if not is_volatile and not scene.reaches(loop.text, word("convergent").search):
        return False
    own = function.tree.at(attempt.start)
    for branch in (each for each in loop.walk() if each.kind == "if"):
        for arm in branch.children:
            stores = (use for use in stores_to(function, lock) if arm.holds(use.start))
            if (
                not arm.holds(own.start)
                and not leaves(arm)
                and (any(stores) or word("unlock").search(arm.text))
            ):
                return True
    return False


@analysis("spin-wait")
def spin_wait(scene: Scene, anchor: Token) -> Iterator[Found]:
    if _COUNTED_LOOP.match(scene.document.code, anchor.end):
        return
    function = scene.body_at(anchor.start)
    if not function or not is_device(function):
        return
    loop = function.tree.at(anchor.start)
    if not loop.tests or not scene.is_new("spin-wait", loop.start) or not _is_idle(loop):
        return
    if word("lock-attempt").search(loop.text) and not word("reading-atomic").search(loop.text):
        return
    for flag in dict.fromkeys(_polled(scene, function, loop)):
        if _set_in_this_block(scene, function, loop, flag):
            yield Found(Span(anchor.start, anchor.end), flag)
            return


def _is_idle(loop: Statement) -> bool:
    """It changes nothing but the variables into which it reads."""
    header = loop.code[slice(*loop.tests[0])]
    if loop.kind not in ("for", "while", "do") or re.search(r"\+\+|--|[-+*/|&<>]=(?<![<>]=)|<<=|>>=", header):
        return False
    simple = (each.text for each in loop.walk() if each.kind == "simple")
    return all(word("idle-statement").fullmatch(text.strip()) for text in simple)


def _polled(scene: Scene, function: Function, loop: Statement) -> Iterator[str]:
    changed = function.assigned_in(loop)
    if any(changed.intersection(VARIABLE.findall(index)) for index in re.findall(r"\[[^\]]*", loop.text)):
        return  # It walks through memory.
    for read in word("polling-read").finditer(loop.code, loop.start, loop.end):
        yield object_before(loop.code, read.start()) or base(loop.code[read.end() : loop.end])
    for name in set(VARIABLE.findall(loop.text)) - changed:
        if scene.declares(function, name, word("volatile")):
            yield name


def _set_in_this_block(scene: Scene, function: Function, loop: Statement, flag: str) -> bool:
    """A wait for another block or for the host ends on any GPU."""
    source = base(expanded(function, flag, loop.start))
    if any(scene.declares(function, variable_of(name), word("shared")) for name in {flag, source} if name):
        return not _follows_own_arrival(scene, function, loop, flag)
    if _awaits_ticket(function, loop) and crowd_at(scene, function, loop.start) is not Crowd.ONE:
        return True
    lanes = lanes_of(scene, function)
    waiting = [each for each in conditions_of(loop, loop.start) if lanes.spread(each.text, each.start)]
    awaited = expanded(function, loop.text, loop.start)
    for store in stores_to(function, flag):
        statement = function.tree.at(store.start)
        if loop.holds(store.start) or can_follow(statement, loop):
            continue
        if word("barrier").search(function.code, loop.end, store.start) or _is_for_another_block(
            function, store, loop
        ):
            continue
        if (
            lanes.spread(awaited, loop.start) is Spread.LANES
            and lanes.crowd(loop, loop.start) is not Crowd.ONE
        ):
            return True
        storing = [
            each for each in conditions_of(statement, store.start) if lanes.spread(each.text, each.start)
        ]
        by_block = any(word("block-number").search(each.text) for each in conditions_of(loop, loop.start))
        if not by_block and {(each.text, each.holds) for each in waiting} != {
            (each.text, each.holds) for each in storing
        }:
            return True
    return False


def _is_for_another_block(function: Function, store: Span, loop: Statement) -> bool:
    """The block sets a flag of its own, and waits for a different one."""
    target = re.split(r"[=,;]", function.code[store.start : store.end + 200])[0].rstrip("+- ")
    address = expanded(function, target, store.start)
    is_blocks_own = word("block-number").search(address) and not word("thread-number").search(address)
    return bool(is_blocks_own) and target not in loop.text


def _follows_own_arrival(scene: Scene, function: Function, loop: Statement, flag: str) -> bool:
    """Every thread passes the only store before it waits, so the lanes of a wavefront have all done so."""
    lanes, stores = lanes_of(scene, function), [each.start for each in stores_to(function, flag)]
    later = [
        start for start in stores if not loop.holds(start) and not can_follow(function.tree.at(start), loop)
    ]
    is_selective = any(lanes.spread(each.text, each.start) for each in conditions_of(loop, loop.start))
    return bool(stores) and not later and not is_selective


def _awaits_ticket(function: Function, loop: Statement) -> bool:
    sides = [plain(side) for side in split(plain(loop.condition), COMPARISON)]
    values = (each.value for side in sides for each in function.reaching(side, loop.start))
    changed = function.assigned_in(loop)
    return changed.isdisjoint(sides) and any(word("ticket").match(plain(value)) for value in values)
