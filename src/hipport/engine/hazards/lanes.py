"""Which values differ between the threads of a block, and so which threads reach a statement."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import cached_property
from itertools import islice

from hipport.engine.hazards.control import Condition, conditions_of
from hipport.engine.hazards.expressions import (
    COMPARISON,
    VARIABLE,
    flat,
    groups,
    mentions,
    name_before,
    plain,
    split,
    squeezed,
)
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.scene import Scene, expanded, is_kernel
from hipport.engine.hazards.statements import LOOPS, Statement
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.regex import Regex

_WARP = 32
_DEEPEST = 40
_MOST_USES = 50
_LONGEST_HELPER = 60
"""In words."""
_LOOSEST = Regex(r"&&|\|\||[?,;]|(?<!:):(?!:)|(?<![=!<>])=(?!=)")
_AND = Regex(r"&&|\band\b")
_OR = Regex(r"\|\||\bor\b")
_BIT_AND = Regex(r"(?<=[\w)\]])\s*&")
_SHIFT = Regex(">>")
_SUM = Regex(r"[+|^]")
_MINUS = Regex(r"(?<=[\w)\]])\s*-(?![>-])")
_PRODUCT = Regex(r"(?<=[\w)\]])\s*\*")
_QUOTIENT = Regex("/")
_FIXED_NAME = Regex(r"(?:\w+::)*(?:[A-Z]\w*|k[A-Z_]\w*)")


class Spread(IntEnum):
    """How finely a value is known to differ within a block."""

    NONE = 0
    WARPS = 1
    """Or between other groups of neighbouring lanes, which is taken to be deliberate."""
    LANES = 2


class Crowd(IntEnum):
    """How many threads of a block run something."""

    ONE = 0
    ONE_OF_EACH_WARP = 1
    MANY = 2


class Lanes:
    def __init__(self, scene: Scene, function: Function) -> None:
        self._scene, self._function = scene, function
        self._known: dict[tuple[str, int], Spread] = {}

    def spread(self, text: str, offset: int, depth: int = 0) -> Spread:
        if depth > _DEEPEST or not (text := plain(text)) or text.isdigit():
            return Spread.NONE
        if (text, offset) not in self._known:
            self._known[text, offset] = self._spread(text, offset, depth)
        return self._known[text, offset]

    def _spread(self, text: str, offset: int, depth: int) -> Spread:
        if text.isidentifier():
            return self._variable(text, offset, depth)

        def spreads(parts: list[str]) -> list[Spread]:
            return [self.spread(part, offset, depth + 1) for part in parts]

        if len(parts := split(text, _LOOSEST)) > 1:
            return max(spreads(parts))
        if len(parts := split(text, COMPARISON)) > 1:
            found = spreads(parts)
            return Spread.WARPS if self._cuts_between_warps(text, parts, found, offset) else max(found)
        if len(parts := split(text, _BIT_AND)) > 1:
            rounds = any(self._is_multiple(part, offset) or part.startswith("~") for part in parts)
            return min(max(spreads(parts)), Spread.WARPS if rounds else Spread.LANES)
        if len(parts := split(text, _SHIFT)) > 1:
            return self._divided(spreads(parts))
        if len(parts := split(text, _MINUS)) > 1:
            found = spreads(parts)  # A thread's number less its lane is its warp's first thread.
            return Spread.WARPS if found.count(Spread.LANES) > 1 else max(found)
        if len(parts := split(text, _SUM)) > 1:
            return max(spreads(parts))
        if len(parts := split(text, _QUOTIENT)) > 1:
            return self._divided(spreads(parts))
        return self._operand(text, offset, depth)

    @staticmethod
    def _divided(spreads: list[Spread]) -> Spread:
        return max(min(spreads[0], Spread.WARPS), *spreads[1:])

    def _operand(self, text: str, offset: int, depth: int) -> Spread:
        top = flat(text)
        if word("thread-number").search(top):
            return Spread.LANES
        found = [Spread.WARPS if word("warp-number").search(top) else Spread.NONE]
        for inside in groups(text):
            inner = self.spread(text[inside.start : inside.end], offset, depth + 1)
            is_call = text[inside.start - 1] == "("
            agreed = is_call and self._agrees(name_before(text, inside.start - 1))
            found.append(min(inner, Spread.WARPS) if agreed else inner)
            if is_call and not agreed:
                found.append(_spread_of_helper(self._scene, name_before(text, inside.start - 1)))
        return max(found + [self._variable(name, offset, depth) for name in VARIABLE.findall(top)])

    def _agrees(self, called: str) -> bool:
        """A collective, or a helper with one or with a barrier, often returns the same in every lane."""
        is_helper = (
            called in self._scene.leading and not word("atomic").match(called) and "shfl" not in called
        )
        if is_helper or word("agreeing-call").search(called):
            return True
        nearby = self._scene.outline.by_name.get(called, ())
        return any(word("barrier-call").search(each.text) for each in nearby)

    @cached_property
    def _differing_inputs(self) -> set[str]:
        """The parameters and members that differ between lanes, going by their names or their shuffles."""
        function = self._function
        if is_kernel(function):
            return set()
        shuffled = set(word("shuffled-variable").findall(function.text)).intersection(function.parameters)
        return shuffled.union(word("thread-variable").findall(function.text))

    def _variable(self, name: str, offset: int, depth: int) -> Spread:
        assignments = self._function.reaching(name, offset)
        is_given = not assignments or assignments[0].operator != "="
        found = Spread.LANES if is_given and name in self._differing_inputs else Spread.NONE
        if not assignments and name.isupper():
            found = _spread_of_helper(self._scene, name)
        for each in assignments:
            found = max(found, self.spread(each.value, each.start, depth + 1))
            call = re.fullmatch(r"[\w:.]*?(\w+)\s*\(\s*\)", flat(plain(each.value)))
            # Combining a value with a partner's, step by step, leaves the same in every lane.
            is_combined = word("butterfly").search(each.value) and (
                each.operator != "=" or each.value.count(name) > 1
            )
            if each.operator in ("/=", ">>=", "&=") or is_combined or (call and self._agrees(call[1])):
                found = min(found, Spread.WARPS)
        return Spread.NONE if found and name in self._shared else found

    @cached_property
    def _shared(self) -> set[str]:
        """One thread's store to these is every thread's value."""
        declarations = word("shared-declaration").findall(self._function.text)
        return set(VARIABLE.findall(flat(",".join(declarations))))

    def _cuts_between_warps(self, text: str, sides: list[str], spreads: list[Spread], offset: int) -> bool:
        """As `thread < 64` does."""
        operator = COMPARISON.search(flat(text))
        if not operator or operator[0] in ("==", "!=") or spreads.count(Spread.LANES) != 1 or len(sides) != 2:
            return False
        on_left = spreads[0] is Spread.LANES
        bound, formula = sides[on_left], expanded(self._function, sides[not on_left], offset)
        if bound == "0" or "[" in formula:  # It compares data, not a position.
            return False
        if (operator[0] in ("<", ">=")) == on_left:
            return self._is_multiple(bound, offset)
        value = self._scene.value(bound, self._function, offset)
        return value is not None and value % _WARP == _WARP - 1

    def _is_multiple(self, text: str, offset: int, depth: int = 0) -> bool:
        """Of the warp's size. A constant that cannot be worked out is given the benefit of the doubt."""
        text = plain(text)
        if (value := self._scene.value(text, self._function, offset)) is not None:
            return value % _WARP == 0
        if depth > 4:
            return False
        for operator, combine in ((_SUM, all), (_MINUS, all), (_BIT_AND, any), (_PRODUCT, any)):
            if len(parts := split(text, operator)) > 1:
                return combine(self._is_multiple(part, offset, depth + 1) for part in parts)
        if word("whole-warps").search(flat(text)) and not re.search("[/%]|>>", flat(text)):
            return True
        if len(assignments := self._function.reaching(text, offset)) == 1:
            return self._is_multiple(assignments[0].value, assignments[0].start, depth + 1)
        return bool(_FIXED_NAME.fullmatch(text)) and text not in self._function.parameters

    def parting(self, conditions: list[Condition]) -> list[Condition]:
        """Those on which the lanes of a warp may disagree."""
        return [each for each in conditions if self.spread(each.text, each.start) is Spread.LANES]

    def crowd(self, statement: Statement, offset: int) -> Crowd:
        found = [Crowd.MANY]
        for condition in conditions_of(statement, offset):
            for term in split(plain(condition.text), _AND if condition.holds else _OR):
                found.append(self._chosen_by(plain(term), condition))
        return min(found)

    def _chosen_by(self, term: str, condition: Condition) -> Crowd:
        whole = plain(expanded(self._function, term, condition.start))
        if VARIABLE.fullmatch(term) and COMPARISON.search(flat(whole)):
            term = whole
        holds = condition.holds
        if term.startswith("!") and not COMPARISON.search(flat(term)):
            term, holds = plain(term[1:]), not holds
        operator = COMPARISON.search(flat(term))
        sides = split(term, COMPARISON) if operator else [term, "0"]
        relation = operator[0] if operator else "!="
        picks_one = ("==", "<1", "<=0") if holds else ("!=", ">0", ">=1")
        if relation not in picks_one and relation + squeezed(sides[-1]) not in picks_one:
            return Crowd.MANY
        if self.spread(term, condition.start) is not Spread.LANES:
            return Crowd.MANY
        whole = expanded(self._function, term, condition.start)
        if "[" in whole or word("atomic").search(whole):
            return Crowd.MANY
        return Crowd.ONE_OF_EACH_WARP if word("lane-number").search(whole) else Crowd.ONE


def _spread_of_helper(scene: Scene, name: str) -> Spread:
    """Of what a short function or a macro works out from the thread's number, whatever its arguments."""
    known = scene.once(_helpers)
    if name and name not in known:
        known[name] = Spread.NONE  # In case it calls itself.
        known[name] = min(
            (_spread_of_result(scene, each) for each in scene.definitions(name)), default=Spread.NONE
        )
    return known.get(name, Spread.NONE)


def _helpers(_: Scene) -> dict[str, Spread]:
    return {}


def _spread_of_result(scene: Scene, helper: Function) -> Spread:
    if len(helper.text.split()) > _LONGEST_HELPER or not word("thread-number").search(helper.text):
        return Spread.NONE
    last, lanes = helper.tree.children[-1], lanes_of(scene, helper)
    if last.kind in LOOPS and not last.children[0].text.strip():  # A macro that heads a loop.
        return lanes.spread(last.condition, last.tests[0].end)
    is_expression = last.first_word == "return" or ";" not in helper.text
    return lanes.spread(last.text.removeprefix("return"), last.start) if is_expression else Spread.NONE


def lanes_of(scene: Scene, function: Function) -> Lanes:
    return scene.once(Lanes, function)


def crowd_at(scene: Scene, function: Function, offset: int, depth: int = 0) -> Crowd:
    """Also asks the function's callers and launches in this file."""
    own = lanes_of(scene, function).crowd(function.tree.at(offset), offset)
    if is_kernel(function):
        launches = [each.configuration for each in scene.launches if each.kernel == function.name]
        alone = launches and all(squeezed(each[1]) in ("1", "dim3(1)") for each in launches if len(each) > 1)
        return Crowd.ONE if alone else own
    uses = (
        re.finditer(rf"\b{function.name}\s*[(<]", scene.outline.code) if function.name and depth < 2 else ()
    )
    callers = [(caller, use.start()) for use in uses if (caller := scene.body_at(use.start()))]
    inherited = (crowd_at(scene, caller, start, depth + 1) for caller, start in callers[:8])
    return min(own, max(inherited, default=Crowd.MANY))


def stores_to(function: Function, path: str) -> Iterator[Span]:
    """The assignments to a variable or to its elements, and the atomics that change them."""
    for use in islice(mentions(function.code, path, function.body), _MOST_USES):
        before = function.code[max(function.body.start, use.start - 80) : use.start]
        declared = re.search(r"\w[\s*&]+\Z", before) and not re.search(r"\b(?:else|do)[\s*]+\Z", before)
        if word("atomic-on").search(before) or (
            word("stored").match(function.code, use.end) and not declared
        ):
            yield use
