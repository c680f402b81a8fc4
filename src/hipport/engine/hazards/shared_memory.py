"""Shared memory that is used with no barrier, without being cleared, or beyond AMD's size."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from hipport.engine.hazards.expressions import (
    VARIABLE,
    arguments,
    base,
    closing,
    items,
    mention,
    name_before,
    open_brackets,
    plain,
    squeezed,
)
from hipport.engine.hazards.lanes import Crowd, Lanes, Spread, conditions_of
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.scene import Found, Scene, expanded, is_kernel
from hipport.engine.hazards.statements import Statement, can_follow
from hipport.model import Span
from hipport.rules.words import numbers, word
from hipport.syntax.lexer import Token

_NEIGHBOUR = re.compile(r"\[\s*(?:[\w.]+\s*[-+^]\s*\(?\s*[\w.]+\s*\)?|16|\w+\s*\+\s*[\w.]+\s*\+\s*\w+)\s*\]")
_STORE = re.compile(r"\s*(?:[-+*/|&^]?=(?!=))")
_ARRAY = re.compile(r"([\w\s]*?)\b(\w+)((?:\s*\[[^\]]*\])+)")
_STEPS = (1, 2, 4, 8, 16, 32)


class _Access(NamedTuple):
    start: int
    end: int
    subscript: str
    is_store: bool


def warp_synchronous(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.outline.function_at(anchor.start)
    if not function or not scene.is_new("warp-synchronous", function.start):
        return
    code = function.code
    read = dict.fromkeys(
        name_before(code, each.start()) for each in _NEIGHBOUR.finditer(code, *function.body)
    )
    for name in filter(None, read):
        accesses = list(_accesses(function, name))
        if found := next(_unordered(scene, function, name, accesses), None):
            yield Found(Span(found.start, found.end), name)
            return


def _accesses(function: Function, name: str) -> Iterator[_Access]:
    code = function.code
    for use in mention(name).finditer(code, *function.body):
        if code[use.end() : use.end() + 4].lstrip().startswith("["):
            opener = code.index("[", use.end())
            end = closing(code, opener) + 1
            yield _Access(use.start(), end, code[opener + 1 : end - 1], bool(_STORE.match(code, end)))


def _unordered(scene: Scene, function: Function, name: str, accesses: list[_Access]) -> Iterator[_Access]:
    """The first access of each step that reads what a neighbour stored, with no barrier in between."""
    stores = [each for each in accesses if each.is_store]
    own = {squeezed(each.subscript) for each in stores}
    reads = (
        [each for each in accesses if not each.is_store and squeezed(each.subscript) not in own]
        if own
        else []
    )
    for store in stores[:50]:
        mine = squeezed(store.subscript)
        for read in reads[:50]:
            theirs = squeezed(read.subscript)
            step = (
                theirs
                if mine == "0"
                else re.sub(rf"^\(?{re.escape(mine)}\)?[-+^]|\+{re.escape(mine)}$", "", theirs)
            )
            if (step != theirs or mine == "0") and re.fullmatch(r"\w+", plain(step)):
                first = _racing(scene, function, store, read, plain(step))
                if first and _is_lanes_own(scene, function, name, store, plain(step)):
                    steps = (
                        each for each in reads if store.start < each.start < function.tree.at(store.start).end
                    )
                    yield store if any(steps) else read


def _racing(scene: Scene, function: Function, store: _Access, read: _Access, step: str) -> bool:
    code = function.code
    earlier, later = function.tree.at(store.start), function.tree.at(read.start)
    # Under `if (lane < step)`, the lanes that are read are not those that store.
    below_step = any(
        re.search(rf"<\s*{step}\b", each.text) and each.holds for each in conditions_of(earlier, store.start)
    )
    loop = earlier.loop()
    if earlier.end <= read.start and can_follow(earlier, later) and not below_step:
        # A store that comes last in a loop may be followed by the barrier that comes first in it.
        start = loop.start if loop and not loop.holds(read.start) else earlier.end
        return not scene.reaches(code[start : read.start], word("ordering"))
    if not loop or not loop.holds(read.start) or not _is_halved(function, loop, step):
        return False
    return not scene.reaches(code[earlier.end : loop.end] + code[loop.start : read.start], word("ordering"))


def _may_synchronise(scene: Scene, text: str) -> bool:
    return scene.reaches(text, word("barrier"))


def _is_halved(function: Function, loop: Statement, name: str) -> bool:
    changes = (each for each in function.assignments.get(name, ()) if loop.holds(each.start))
    return any(
        each.operator in (">>=", "<<=", "/=", "*=")
        or (re.search(r"[/*]|>>|<<", each.value) and name in each.value)
        for each in changes
    )


def _is_lanes_own(scene: Scene, function: Function, name: str, store: _Access, step: str) -> bool:
    """Neighbouring lanes store to neighbouring elements of memory that they share."""
    lanes, index = Lanes(scene, function), store.subscript
    if squeezed(index) == "0":
        index = "".join(each.value for each in function.reaching(name, store.start))
    if lanes.spread(index, store.start) is not Spread.LANES:
        return False
    statement = function.tree.at(store.start)
    if any(
        not function.assigned_in(each).isdisjoint(VARIABLE.findall(index))
        for each in statement.outwards()
        if each.loop() is each
    ):
        return False
    if word("scaled-thread-number").search(squeezed(expanded(function, index, store.start))):
        return False
    distance = scene.value(step, function, store.start)
    if (distance or 0) > _STEPS[-1] or lanes.crowd(statement, store.start) is not Crowd.MANY:
        return False
    source = base(expanded(function, name, store.start))
    if any(scene.declares(function, each, word("shared-or-volatile")) for each in {name, source}):
        return True
    is_handed_in = name in function.parameters and not is_kernel(function)
    return is_handed_in and (distance in _STEPS or step in function.assignments)


def storage_reused(scene: Scene, anchor: Token) -> Iterator[Found]:
    code = scene.outline.code
    declared = re.match(r"\s*&?\s*(\w+)\s*[;,)\[]", code[anchor.end : anchor.end + 100])
    function = scene.outline.function_at(anchor.start)
    if not declared or not function or not scene.is_new("storage-reused", function.start):
        return
    uses = sorted(set(_storage_uses(function)))
    for storage in dict.fromkeys(name for _, _, name in uses):
        spans = [Span(start, end) for start, end, name in uses if name == storage]
        for earlier, later in pairwise(spans):
            follows = can_follow(function.tree.at(earlier.start), function.tree.at(later.start))
            same = (
                function.tree.at(earlier.start) is function.tree.at(later.start)
                and "?" not in code[earlier.end : later.start]
            )
            if (follows or same) and not _may_synchronise(scene, code[earlier.end : later.start]):
                yield Found(later, storage, f"its use on line {scene.line(earlier.start)}")
        for span in spans:
            loop = function.tree.at(span.start).loop()
            if (
                loop
                and not _may_synchronise(scene, loop.text)
                and not any(loop.start < each.start < span.start for each in spans)
            ):
                yield Found(span, storage, "the loop's previous round")


def _storage_uses(function: Function) -> Iterator[tuple[int, int, str]]:
    """Where a block-wide algorithm runs, and on which storage. The members of a union are one storage."""
    code, head_and_body = function.code, (function.start, function.body.end)
    for declared in word("storage-declaration").finditer(code, *head_and_body):
        owner, name = declared["owner"], declared["name"]
        alias = (
            re.search(rf"typedef([^;]*)\b{owner}\s*;|using\s+{owner}\s*=([^;]*);", code) if owner else None
        )
        statement = code[max(code.rfind(each, 0, declared.start()) for each in ";{(") : declared.end()]
        if word("needs-no-storage").search(statement + (alias[0] if alias else "")):
            continue
        storage, scope = name, Span(declared.end(), function.body.end)
        for brace in open_brackets(code, function.body.start, declared.start())[-1:]:
            outer = re.match(r"\}\s*(\w+)\s*;", code[closing(code, brace) :][:100])
            if outer and re.search(r"\bunion\s*\w*\s*\Z", code[max(0, brace - 60) : brace]):
                storage = outer[1]
            elif not outer:
                scope = Span(declared.end(), closing(code, brace))
        for use in re.compile(rf"(\w+\s*)?[({{]\s*(?:\w+\s*\.\s*)*{name}\s*[)}}]\s*([.;])").finditer(
            code, *scope
        ):
            if use[2] == ".":
                yield use.start(), use.end() - 1, storage
            elif use[1]:  # A named object, each of whose calls uses the storage.
                calls = re.compile(rf"\b{use[1].strip()}(?=\s*\.\s*\w+\s*[(<])").finditer(
                    code, use.end(), function.body.end
                )
                yield from ((*call.span(), storage) for call in calls)


def shared_never_cleared(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    if not function or not is_kernel(function):
        return
    code = function.code
    name = base("".join(arguments(code, anchor.end)[:1]))
    uses = list(mention(name).finditer(code, *function.body))
    declared = uses and code[function.tree.at(uses[0].start()).start : uses[0].start()]
    if len(uses) < 2 or not word("shared").search(declared or "") or "extern" in (declared or ""):
        return
    if anchor.end < uses[1].start() < closing(code, code.index("(", anchor.end)):
        macros = (each.text for each in scene.outline.macros)
        if not any(mention(name).search(text) for text in macros):
            yield Found(Span(anchor.start, anchor.end), name)


def shared_memory_limit(scene: Scene, anchor: Token) -> Iterator[Found]:
    limit = numbers()["shared-memory-bytes"]
    for span, size in _sizes(scene, anchor):
        if size is not None and size > limit:
            yield Found(span, str(size))


def shared_memory_opt_in(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    if function and not word("shared-memory-query").search(scene.document.code):
        yield from (Found(span, anchor.text) for span, size in _sizes(scene, anchor) if size is None)


def _sizes(scene: Scene, anchor: Token) -> Iterator[tuple[Span, int | None]]:
    """The bytes that a declaration takes, that a launch gives to it, or that an attribute asks for."""
    code, span = scene.document.code, Span(anchor.start, anchor.end)
    function = scene.body_at(anchor.start)
    if not word("shared").fullmatch(anchor.text):
        opener = open_brackets(code, max(0, code.rfind(";", 0, anchor.start)), anchor.start)[-1:]
        given = items(code[opener[0] + 1 : closing(code, opener[0])]) if opener else []
        if len(given) > 2 and given[1].endswith(anchor.text) and "Set" in name_before(code, opener[0]):
            yield span, scene.value(given[2], function, anchor.start)
    elif array := _ARRAY.match(code, anchor.end):
        lengths = re.findall(r"\[([^\]]*)\]", array[3])
        element = f"sizeof({array[1]})" if f"sizeof {''.join(array[1].split()[-1:])}" in numbers() else "1"
        if all(map(str.strip, lengths)):
            product = "*".join([element, *(f"({length})" for length in lengths)])
            yield span, scene.value(product, function, anchor.start)
        elif function and not word("shared-memory-attribute").search(code):
            for launch in scene.launches:
                if launch.kernel == function.name and len(launch.configuration) > 2:
                    start = launch.span.start
                    yield launch.span, scene.value(launch.configuration[2], scene.body_at(start), start)
