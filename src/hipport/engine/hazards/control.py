"""The conditions that decide whether a place in a function is reached."""

from collections.abc import Iterator
from typing import NamedTuple

from hipport.engine.hazards.expressions import flat, groups
from hipport.engine.hazards.statements import LOOPS, Statement
from hipport.syntax.regex import Regex

_OPERAND_START = Regex(r"(?<![=!<>])=(?!=)|,|\breturn\b")
_CLAUSE_START = Regex(_OPERAND_START.pattern + r"|[;?]|(?<!:):(?!:)")


class Condition(NamedTuple):
    """One that decides whether a statement runs. `kind` is "branch", "loop" or "exit"."""

    kind: str
    text: str
    start: int
    holds: bool
    """The statement runs where this is the condition's value."""


def conditions_of(statement: Statement, offset: int) -> list[Condition]:
    """All that decides whether `offset`, which lies in `statement`, is reached. The nearest come first."""
    found = [
        *_short_circuits(statement, offset),
        *choices_around(statement, offset),
        *_enclosing(statement, offset),
    ]
    root = list(statement.outwards())[-1]
    for jump in root.jumps:
        if jump is not statement and _skips(jump, statement, offset):
            found += [
                Condition("exit", each.text, each.start, not each.holds)
                for each in _enclosing(jump, jump.start, apart_from=offset)
                if each.kind == "branch"
            ]
    return found


def _enclosing(statement: Statement, offset: int, apart_from: int = -1) -> Iterator[Condition]:
    for each in statement.outwards():
        if each.holds(apart_from):
            return
        if each.kind == "if" and not each.is_constexpr:
            for test, arm in reversed(list(zip(each.tests, each.children, strict=False))):
                if test.end <= offset:
                    yield Condition("branch", each.code[test.start : test.end], test.start, arm.holds(offset))
        elif each.kind == "macro" and each.children[0].holds(offset):
            yield Condition("loop", each.code[each.start : each.children[0].start], each.start, holds=True)
        elif each.kind in (*LOOPS, "switch") and each.tests and each.children[0].holds(offset):
            kind = "branch" if each.kind == "switch" else "loop"
            yield Condition(kind, each.condition, each.tests[0].end, holds=True)


def _skips(jump: Statement, statement: Statement, offset: int) -> bool:
    keyword = jump.first_word
    if keyword == "return":
        in_same_loop = (loop := jump.loop()) and loop.holds(offset)
        common = next(each for each in jump.outwards() if each.holds(offset) or not each.parent)
        return (jump.start < offset and common.kind != "if") or bool(in_same_loop)
    left = next((each for each in jump.outwards() if each.kind in (*LOOPS, "macro", "switch")), None)
    if keyword == "continue":
        left = jump.loop() or left
    if not left or left.kind == "switch" or left is statement or not left.holds(offset):
        return False
    return keyword == "break" or jump.start < offset


def choices_around(statement: Statement, offset: int) -> Iterator[Condition]:
    """The test of a `?:` that has `offset` in one of its arms."""
    for before, top in _levels_before(statement, offset, "?"):
        if (mark := top.find("?")) >= 0:
            start = max((each.end() for each in _OPERAND_START.finditer(top, 0, mark)), default=0)
            holds = ":" not in top[mark:].replace("::", "")
            yield Condition("branch", before[start:mark], statement.start, holds)


def _short_circuits(statement: Statement, offset: int) -> Iterator[Condition]:
    """The left side of an `&&` or `||` that has `offset` on its right."""
    for sign in ("&&", "||"):
        for before, top in _levels_before(statement, offset, sign):
            start = max((each.end() for each in _CLAUSE_START.finditer(top)), default=0)
            if (mark := top.rfind(sign, start)) >= 0:
                yield Condition("branch", before[start:mark], statement.start, sign == "&&")


def _levels_before(statement: Statement, offset: int, sign: str) -> Iterator[tuple[str, str]]:
    """For each bracket that is open at `offset`, the text since, and its top level, while that has `sign`."""
    starts = [test.start for test in statement.tests if test.holds(offset)]
    start = statement.start if statement.kind == "simple" else starts[0] if starts else offset
    before = statement.code[start:offset]
    while sign in before:
        yield before, flat(before)
        inside = [each for each in groups(before) if each.end == len(before)]
        before = before[inside[0].start :] if inside else ""
