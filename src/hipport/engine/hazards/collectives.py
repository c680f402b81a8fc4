"""Shuffles, votes and barriers that only some of a warp's lanes reach together."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hipport.engine.context import quote
from hipport.engine.hazards.control import Condition, choices_around, conditions_of
from hipport.engine.hazards.expressions import (
    alias_of,
    arguments,
    base,
    is_mentioned,
    mentions,
    object_before,
    plain,
    squeezed,
    statement_start,
)
from hipport.engine.hazards.lanes import Spread, lanes_of
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene, is_kernel
from hipport.engine.hazards.statements import Statement
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_ALL_LANES = 0xFFFFFFFF
_DEEPEST = 5
_MOST_TRIED = 16
_CALLED = Regex(r"\b\w+(?=\s*[(<])")
_TEMPORARY = Regex(r"\b(\w++\s*+(?:<[^;()]*>)?)\s*\([^()]*\)\s*\.\s*\Z")
_NAMED_LAMBDA = Regex(r"(?:(?:const|constexpr|static)\s+)*auto[\s&]+(?:const\s+)?(\w+)\s*=\s*\[[^\]]*\Z")


class _Collective(NamedTuple):
    needs_later_lanes: bool
    """It goes wrong even if the absent lanes are the last ones, as they are past the end of an array."""


class _Verdict(NamedTuple):
    found: Found
    is_harmful: bool


@analysis("divergent-collective")
def divergent_collective(scene: Scene, anchor: Token) -> Iterator[Found]:
    if (verdict := scene.once(_after_parting, anchor)) and verdict.is_harmful:
        yield verdict.found


@analysis("partial-warp-collective")
def partial_warp_collective(scene: Scene, anchor: Token) -> Iterator[Found]:
    if (verdict := scene.once(_after_parting, anchor)) and not verdict.is_harmful:
        yield verdict.found


def _after_parting(scene: Scene, anchor: Token) -> _Verdict | None:
    function = scene.body_at(anchor.start)
    if not function or not (collective := _whole_warp(scene, function, anchor)):
        return None
    parting = _parting(scene, function, anchor)
    if not parting or any(collective_in_both_arms(scene, anchor)):
        return None
    in_branch = [each for each in parting if each.kind == "branch" and not _bounds_the_data(each)]
    cause = quote(plain((in_branch or parting)[0].text))
    found = Found(Span(anchor.start, anchor.end), anchor.text, cause)
    return _Verdict(found, collective.needs_later_lanes or bool(in_branch))


def _parting(scene: Scene, function: Function, call: Token) -> list[Condition]:
    return scene.once(_parting_at, function, function.tree.at(call.start), call.start)


def _parting_at(scene: Scene, function: Function, statement: Statement, offset: int) -> list[Condition]:
    """In a lambda, lanes may also have parted where it is used."""
    own = lanes_of(scene, function).parting(conditions_of(statement, offset))
    *_, body = statement.outwards()
    if own or not body.closure:
        return own
    holder, captures_end = body.closure
    uses = [body.closure]
    if named := _NAMED_LAMBDA.match(function.code, holder.start, captures_end):
        scope = Span(holder.end, (holder.parent or holder).end)
        later = islice(mentions(function.code, named[1], scope), _MOST_TRIED)
        uses = [(function.tree.at(use.start), use.start) for use in later]
    return next(filter(None, (scene.once(_parting_at, function, *use) for use in uses)), [])


def _bounds_the_data(condition: Condition) -> bool:
    """As `if (i < n)` does, which is an early return by another spelling."""
    return condition.holds and bool(re.fullmatch(r"[\w\s.+*]+<=?[\w\s.+*-]+", plain(condition.text)))


def _whole_warp(scene: Scene, function: Function, call: Token, depth: int = 0) -> _Collective | None:
    """The call, or one that it always makes, if that names every lane of the warp."""
    given, owner = arguments(function.code, call.end), object_before(function.code, call.start)
    reads_later = not word("reads-earlier-lanes").search(call.text)
    if word("masked-collective").fullmatch(call.text):
        if not given or not _is_full(scene, function, given[0], call.start):
            return None
        numbers = [scene.value(each, function, call.start) for each in given[2:4]]
        is_first_lane = word("broadcast").fullmatch(call.text) and numbers[:1] == [0]
        is_narrow = len(numbers) == 2 and numbers[1] is not None and numbers[1] < 32
        return _Collective(reads_later and not is_first_lane and not is_narrow)
    group = owner or base("".join(given[:1]))
    if word("group-collective").fullmatch(call.text) and group and _is_tile(scene, function, group):
        declarations = function.code[function.start : call.start].split(";")
        sizes = [
            size
            for each in declarations
            if is_mentioned(each, group)
            for size in word("tile-size").findall(each)
        ]
        is_narrow = any((scene.value(size, function, call.start) or 32) < 32 for size in sizes)
        is_first_lane = call.text == "shfl" and given[1:] == ["0"]
        return _Collective(reads_later and not is_first_lane and not is_narrow)
    if word("cub-reduction").fullmatch(call.text) and (reducer := _warp_reducer(scene, function, call)):
        is_narrow = (scene.value(reducer["lanes"] or "", function, call.start) or 32) < 32
        counts_lanes = len(given) > (1 if call.text == "Sum" else 2)
        return None if counts_lanes else _Collective(not is_narrow)
    if owner or depth > _DEEPEST:
        return None
    found = [
        scene.once(_always_made, each, depth + 1)
        for each in scene.definitions(call.text)
        if each is not function
    ]
    return found[0] if found and all(found) else None


def _warp_reducer(scene: Scene, function: Function, call: Token) -> re.Match[str] | None:
    """The type of the object whose member is called, if that is CUB's `WarpReduce`."""
    if "WarpReduce" not in scene.document.names:
        return None
    code = function.code
    if made := _TEMPORARY.search(code, statement_start(code, call.start), call.start):
        kind = made[1]
    else:
        kind = next(iter(scene.declarations(function, object_before(code, call.start))), "").strip()
    return word("warp-reducer").search(alias_of(code, kind, call.start) or kind)


def _always_made(scene: Scene, function: Function, depth: int) -> _Collective | None:
    names = () if is_kernel(function) else _CALLED.finditer(function.code, *function.body)
    found = [
        collective
        for call in (Token(name[0], *name.span()) for name in names if name[0] in scene.leading)
        if (collective := _whole_warp(scene, function, call, depth)) and not _parting(scene, function, call)
    ]
    return max(found, default=None)


def _is_full(scene: Scene, function: Function, mask: str, offset: int) -> bool:
    value = scene.value(mask, function, offset)
    if value is None:
        return bool(word("full-mask").fullmatch(squeezed(mask))) and plain(mask) not in function.assignments
    return value & _ALL_LANES == _ALL_LANES


def _is_tile(scene: Scene, function: Function, name: str) -> bool:
    values = "".join(each.value for each in function.assignments.get(name, ()))
    return bool(word("tile").search(values)) or scene.declares(function, name, word("tile"))


@analysis("collective-in-both-arms")
def collective_in_both_arms(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    if not function or not scene.once(_has_alternatives, function):
        return
    statement, lanes = function.tree.at(anchor.start), lanes_of(scene, function)
    # A wavefront holds two warps, so a block's barrier is run twice even where whole warps part.
    finest = Spread.WARPS if word("block-barrier").fullmatch(anchor.text) else Spread.LANES
    for test, other_arm in islice(_other_arms(statement, anchor.start), _MOST_TRIED):
        twins = re.compile(rf"{anchor.text}(?<!\w{anchor.text})\b").finditer(function.code, *other_arm)
        if any(
            lanes.spread(test.text, test.start) >= finest
            and _meet(scene, function, anchor, twin.end(), test.start)
            for twin in islice(twins, _MOST_TRIED)
        ):
            yield Found(Span(anchor.start, anchor.end), anchor.text, quote(plain(test.text)))
            return


def _has_alternatives(_: Scene, function: Function) -> bool:
    return any(sign in function.text for sign in ("else", "switch", "?"))


def _other_arms(statement: Statement, offset: int) -> Iterator[tuple[Condition, Span]]:
    """Each piece of code that runs instead of `offset`, with the test that decides between the two."""
    for test in choices_around(statement, offset):
        yield test, Span(offset + 1, statement.end) if test.holds else Span(statement.start, offset)
    for each in statement.outwards():
        is_switch = each.parent is not None and each.parent.kind == "switch"
        if each.parent and is_switch:
            cases = [child.start for child in each.children if child.labels] + [each.end]
            test = Condition("branch", each.parent.condition, each.parent.start, holds=True)
            yield from ((test, arm) for arm in map(Span, cases, cases[1:]) if not arm.holds(offset))
        own = next((index for index, arm in enumerate(each.children) if arm.holds(offset)), None)
        for index, arm in enumerate(each.children) if each.kind == "if" and not each.is_constexpr else ():
            if own is not None and index != own:
                start, end = each.tests[min(index, own)]
                yield Condition("branch", each.code[start:end], start, holds=True), Span(arm.start, arm.end)


def _meet(scene: Scene, function: Function, call: Token, twin_end: int, branch_start: int) -> bool:
    """On NVIDIA GPUs the lanes in the two calls wait for each other."""
    masks = [arguments(function.code, end)[:1] for end in (call.end, twin_end)]
    if not word("masked-collective").fullmatch(call.text) and not word("barrier-call").fullmatch(call.text):
        return bool(_whole_warp(scene, function, call))
    if word("block-barrier").fullmatch(call.text):
        return True
    if all(not mask or _is_full(scene, function, mask[0], call.start) for mask in masks):
        return True
    if not all(masks) or squeezed(masks[0][0]) != squeezed(masks[1][0]):
        return False
    assignments = function.assignments.get(plain(masks[0][0]), [])
    if len(assignments) == 1 and word("present-lanes").fullmatch(squeezed(assignments[0].value)):
        return assignments[0].start < branch_start
    return scene.value(masks[0][0], function, call.start) is not None
