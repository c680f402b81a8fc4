"""Spin locks that lanes of one wavefront compete for, and the edits after which they finish."""

import itertools
from collections.abc import Iterator

from hipport.engine.context import Replacement
from hipport.engine.hazards import fixes
from hipport.engine.hazards.locks import (
    Acquisition,
    Declared,
    acquisitions_in,
    attempt,
    may_hold,
    may_spin,
    releases_after,
    releases_in,
    releases_of,
    steps_of,
    waits_out_of_sight,
)
from hipport.engine.hazards.registry import Found, Request, function_analysis, source_of
from hipport.engine.hazards.sections import (
    always_returns,
    has_hidden_meeting,
    hides_hazard,
    loses_name,
    may_wait,
)
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, calls_reaching, function_at, function_of
from hipport.sema.control_flow import (
    BLOCKS,
    JUMPS,
    LOOPS,
    Cause,
    can_follow,
    enclosing_conditions,
    jumps_in,
    loops_around,
    outwards,
    statement_of,
    statements_of,
    target_of,
    test_of,
)
from hipport.sema.dataflow import (
    accesses_to,
    arguments_of,
    assignments_to,
    base_of,
    name_of,
    object_of,
    variables_in,
)
from hipport.sema.declarators import Role, declared_by, is_using_directive
from hipport.sema.divergence import BLOCK, WARP
from hipport.sema.launches import local_spacing, spacing
from hipport.sema.types import symbol_type, type_of
from hipport.syntax.document import memoized
from hipport.syntax.tree import Node

_MOST_LOCKS = 24
"""In one function. Each is held against all the others, so more are only reported."""
_Outcomes = Iterator[Replacement | None]
"""None stands for a place that no edit can fix."""


@function_analysis("lane-spinlock")
def lane_spinlock(request: Request, function: Function) -> Iterator[Found]:
    return (found for found, one_in in _contended(request, function) if one_in == 1)


@function_analysis("warp-spinlock")
def warp_spinlock(request: Request, function: Function) -> Iterator[Found]:
    return (found for found, one_in in _contended(request, function) if one_in > 1)


def _contended(request: Request, function: Function) -> Iterator[tuple[Found, int]]:
    declared = frozenset(request.context.rules.terms.locks.items())
    if waits_out_of_sight(function, request.names.difference(dict(declared))):
        function.tree.give_up(
            "a loop retries a helper that may take a lock, and is too long or too deep to follow"
        )
    if function.name in dict(declared) or not _may_wait(request, function, declared):
        return
    taken = acquisitions_in(function.tree.root, declared)
    # A function of this file that returns with the lock answers for its callers.
    own = [each for each in taken if all(holder.document is not function.document for holder in each.holders)]
    places = [(each.node, _spacing(each, declared), _fixed(request, each, declared)) for each in own]
    places += [
        (call, spacing(call), _reconverged(request, call, declared))
        for call in _retried_by_callers(function, declared)
    ]
    for node, one_in, outcomes in places:
        if one_in < BLOCK:
            edits = list(outcomes)
            found = Found(_place_of(request, node), _lock_name(node))
            yield found._replace(fix=tuple(filter(None, edits))), one_in
            if None in edits:
                yield found, one_in


def _spacing(taken: Acquisition, declared: Declared) -> int:
    """One thread in this many takes the lock. A helper may choose which."""
    return max(spacing(taken.node), *(local_spacing(each.node) for each in steps_of(taken, declared)))


def _may_wait(request: Request, function: Function, declared: Declared) -> bool:
    """Most functions that lead to an atomic only count with it. This needs no tree."""
    used = request.names & function.names
    attempts = (
        each
        for each in used
        if word("lock-attempt").fullmatch(each) and not word("counting-attempt").fullmatch(each)
    )
    is_helper = not function.is_kernel and "if" in function.names and any(attempts)
    return is_helper or may_spin(function) or any(may_hold(request.unit, each, declared) for each in used)


def _place_of(request: Request, node: Node) -> Span:
    """The called name. If a macro of this file brings it, that is in the macro's definition."""
    document, name = request.unit.document, name_of(node)
    written = next((each for each in node.tree.named(name) if node.holds(each)), node)
    words = () if written.is_written else request.unit.macros.words(document.after(node.span.start))
    uses = document.occurrences([name]) if words else ()
    defined = (each for each in uses if (macro := document.macro_at(each.start)) and macro.name in words)
    return next((Span(each.start, each.end) for each in defined), written.span)


def _lock_name(node: Node) -> str:
    operand = object_of(node) or next(iter(arguments_of(node)), None)
    return source_of(base) if operand and (base := base_of(operand)) else name_of(node)


def _retried_by_callers(function: Function, declared: Declared) -> Iterator[Node]:
    """The attempts that a helper makes once, and undoes after its work."""
    for call in [] if function.is_kernel else function.calls_matching(word("lock-attempt")):
        is_tested = (branch := statement_of(call)).type == "if_statement" and not loops_around(branch)
        is_counting = word("counting-attempt").fullmatch(name_of(call))
        if is_tested and not is_counting and (lock := attempt(call)) and releases_after(call, lock, declared):
            loops = [loop for site in function.call_sites for loop in loops_around(site)]
            if any(not each.field("update") for each in loops):
                yield call


def _reconverged(request: Request, call: Node, declared: Declared) -> _Outcomes:
    """The `if` that makes the attempt must hold the release too."""
    branch, macro = statement_of(call), request.hazard.fixes.get("reconverge")
    is_whole = any(map(branch.holds, releases_after(call, attempt(call), declared)))
    yield fixes.prefixed(branch, macro) if is_whole and macro else None


def _fixed(request: Request, taken: Acquisition, declared: Declared) -> _Outcomes:
    function, macros = function_of(taken.node), request.hazard.fixes
    if not function or _spacing(taken, declared) == BLOCK:
        return
    if not function.entry and request.context.is_used_by_includers(function.name):
        return  # A macro is judged where it is used.
    if len(acquisitions_in(function.tree.root, declared)) > _MOST_LOCKS:
        yield None
        return
    section = _critical_section(function, taken, declared)
    if section and section == list(taken.loop):
        if not _leaves_loop_free(taken, declared):
            yield None
        elif not _stays_in_loop(function, taken.loop):
            loop, macro = taken.loop[0], macros.get("reconverge")
            is_in_body = loop.type in LOOPS and loop.fields("body")[0].holds(taken.node)
            yield fixes.with_prefixed_body(loop, macro) if is_in_body and macro else None
    elif section:
        if not _is_in_earlier_section(request, function, taken, declared):
            yield _in_turn(request, function, taken, section, declared)
        if _holds_others(function, taken, declared):
            yield None
    elif function.is_kernel or releases_of(taken, declared):
        yield None
    else:
        yield from _fixed_in_callers(request, function, declared)


def _fixed_in_callers(request: Request, holder: Function, declared: Declared) -> _Outcomes:
    document = holder.document
    users = dict.fromkeys(
        function_at(request.unit, document, use.start) for use in document.occurrences([holder.name])
    )
    callers = [each for each in users if each and each.entry and each.entry is not holder.entry]
    taken = [each for caller in callers for each in acquisitions_in(caller.tree.root, declared)]
    mine = [each for each in taken if any(other.entry is holder.entry for other in each.holders)]
    is_seen_elsewhere = may_hold(
        request.unit, holder.name, declared
    ) and request.context.is_used_by_includers(holder.name)
    if len(mine) < len(holder.call_sites) or not (mine or is_seen_elsewhere):
        yield None
    for each in mine:
        yield from _fixed(request, each, declared)


def _leaves_loop_free(taken: Acquisition, declared: Declared) -> bool:
    """Each way out of the loop comes with a release. Taking a failed attempt back is none."""
    loop, releases = taken.loop[0], releases_of(taken, declared)
    flags = variables_in(test) if (test := test_of(loop)) else []
    stops = [each.whole for flag in flags for each in assignments_to(flag) if loop.holds(each.whole)]
    stops += _exits(loop)
    return not word("counting-attempt").fullmatch(name_of(taken.node)) and all(
        any(
            can_follow(release, stop) or (stop.type not in JUMPS and can_follow(stop, release))
            for release in releases
            if loop.holds(release)
        )
        for stop in stops
        if taken.node.precedes(stop)
    )


def _exits(loop: Node) -> list[Node]:
    jumps = (
        each
        for each in jumps_in(outwards(loop)[-1])
        if loop.holds(each) and each.type != "continue_statement"
    )
    return [each for each in jumps if target_of(each) in (loop, None)]


def _stays_in_loop(function: Function, loop: tuple[Node, ...]) -> bool:
    """Otherwise clang moves a branch that is sure to end the loop to after it, where the holder waits."""
    flags = variables_in(test) if (test := test_of(loop[0])) else []
    votes = [each for each in calls_reaching(function, word("convergent").fullmatch) if loop[0].holds(each)]
    is_volatile = any("volatile" in (kind := type_of(each)).qualifiers and not kind.shape for each in flags)
    return (is_volatile or bool(votes)) and not _exits(loop[0])


@memoized
def _critical_section(function: Function, taken: Acquisition, declared: Declared) -> list[Node]:
    """The statements of one block from where the lock is taken to where it is free again."""
    around = outwards(taken.statement)
    for child, block in itertools.pairwise(around):
        if block.type in BLOCKS and child != function.tree.root:
            rest = (statements := statements_of(block))[statements.index(child) :]
            if taken.is_scoped:
                return rest
            length, needed = 0, max(len(taken.loop), 1)
            while needed > length and (length := _until_released(function, rest, needed, declared)):
                needed = _until_last_use(rest, length) if rest[:length] != list(taken.loop) else length
            # What a macro makes can only be wrapped whole.
            if length and (
                rest[:length] == list(taken.loop) or block.all_children[0].is_written or not function.entry
            ):
                return rest[:length]
    return []


def _until_released(function: Function, statements: list[Node], fewest: int, declared: Declared) -> int:
    """How many statements it takes for every lock that they take to be given back. Zero if one never is."""
    taken = [each for each in acquisitions_in(function.tree.root, declared) if not each.is_scoped]
    held, length = set[Acquisition](), 0
    for count, statement in enumerate(statements, 1):
        new, following = {each for each in taken if statement.holds(each.node)}, statements[count : count + 1]
        if new and not held and count > fewest:
            break
        # A release on the way out of the function leaves the other paths holding the lock.
        goes_on = [] if statement.type in LOOPS else following
        given = {
            each
            for each in taken
            for release in releases_of(each, declared)
            if statement.holds(release) and all(can_follow(release, other) for other in goes_on)
        }
        held = (held | new) - given
        length = count if given or count <= fewest else length
    return 0 if held else length


def _until_last_use(statements: list[Node], length: int) -> int:
    """Braces end the scope of what is declared between them, so they must hold its uses too."""
    needed = length
    if any(map(is_using_directive, statements[:length])):
        return len(statements)
    for symbol in (each for statement in statements[:length] for each in declared_by(statement)):
        name, kind = symbol.name_node, symbol_type(statements[0].tree.unit, symbol)
        uses = accesses_to(name) if name else []
        is_plain = symbol.role is Role.VARIABLE and (kind.is_arithmetic or kind.is_pointer)
        if not is_plain or any(each.is_address for each in uses):
            return len(statements)
        # As a template's argument, or in `sizeof(n)`, the parser may take it for a type.
        types = (each for each in statements[0].tree.named(symbol.name) if each.type == "type_identifier")
        names = [*(each.name for each in uses), *types]
        users = (count for count, each in enumerate(statements, 1) if any(map(each.holds, names)))
        needed = max([needed, *users])
    return needed


def _holds_others(function: Function, taken: Acquisition, declared: Declared) -> bool:
    """It gives back a lock that it did not wait for, so a lane may hold one while it waits for its turn."""
    body = function.tree.root
    matched = {release for each in acquisitions_in(body, declared) for release in releases_of(each, declared)}
    return any(
        each.type == "call_expression" and each not in matched
        for each in releases_in(body, taken.lock, declared)
    )


def _is_in_earlier_section(
    request: Request, function: Function, taken: Acquisition, declared: Declared
) -> bool:
    """The lanes already come one at a time."""
    for outer in (
        each for each in acquisitions_in(function.tree.root, declared) if each.node.precedes(taken.node)
    ):
        section = _critical_section(function, outer, declared)
        holds_it = section != list(outer.loop) and any(each.holds(taken.node) for each in section)
        if (
            holds_it
            and _group(outer, section, declared) == 1
            and _in_turn(request, function, outer, section, declared)
        ):
            return True
    return False


def _group(taken: Acquisition, section: list[Node], declared: Declared) -> int | None:
    """How many lanes do the work under one taking of the lock. None if some may do it without taking it."""
    own, *inner = steps_of(taken, declared)
    chosen = [local_spacing(each.node) for each in inner]
    chosen += [one_in] if (one_in := local_spacing(own.node)) > local_spacing(section[0]) else []
    conditions = [
        *enclosing_conditions(own.statement, section[0].parent),
        *(c for each in inner for c in enclosing_conditions(each.statement)),
    ]
    group = max(chosen, default=1)
    return None if group == 1 and any(each.cause is Cause.BRANCH for each in conditions) else group


def _after_release(function: Function, section: list[Node], declared: Declared) -> list[Node]:
    """The statements that are in the braces only for the sake of a variable."""
    taken = [
        each
        for each in acquisitions_in(function.tree.root, declared)
        if any(s.holds(each.node) for s in section)
    ]
    releases = [release for each in taken for release in releases_of(each, declared)]
    if any(each.is_scoped for each in taken):
        return []
    return list(itertools.takewhile(lambda each: not any(map(each.holds, releases)), reversed(section)))


def _in_turn(
    request: Request, function: Function, taken: Acquisition, section: list[Node], declared: Declared
) -> Replacement | None:
    def is_inside(node: Node | None) -> bool:
        return any(each.holds(node) for each in section) if node else False

    # Where one lane takes the lock for its warp, the warp does the work together.
    group = _group(taken, section, declared)
    by_warps = group == WARP
    macro = request.hazard.fixes.get("warps-in-turn" if by_warps else "lanes-in-turn")
    meeting = word("block-barrier" if by_warps else "convergent")
    meetings = calls_reaching(function, meeting.fullmatch)
    meetings += [] if by_warps else function.calls(request.context.rules.terms.barriers)
    if not macro or any(map(is_inside, meetings)) or group not in (1, WARP):
        return None
    if any(has_hidden_meeting(function, each, by_warps=by_warps) for each in section):
        return None
    if hides_hazard(section, meeting) or loses_name(section):
        return None
    if any(may_wait(function, each) for each in _after_release(function, section, declared)):
        return None
    cases = (each for statement in section for each in statement.walk(["case_statement"]))
    if not all(is_inside(each.inside("switch_statement")) for each in cases):
        return None
    labels = {
        each.field_text("label") for statement in section for each in statement.walk(["labeled_statement"])
    }
    for jump in jumps_in(outwards(section[0])[-1]):
        stays = (
            jump.field_text("label") in labels
            if jump.type == "goto_statement"
            else is_inside(target_of(jump))
        )
        if jump.type != "return_statement" and stays != is_inside(jump):
            return None
    return fixes.in_block(
        section, macro, then="__builtin_unreachable();" if always_returns(section[-1]) else ""
    )
