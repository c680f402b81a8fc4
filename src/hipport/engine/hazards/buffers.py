"""Buffers and handles that host code uses in ways that only NVIDIA's runtime forgives."""

import re
from collections.abc import Iterator

from hipport.engine.hazards.expressions import (
    VARIABLE,
    arguments,
    base,
    call_at,
    mention,
    plain,
)
from hipport.engine.hazards.lanes import stores_to
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.scene import Found, Launch, Scene, is_kernel
from hipport.engine.hazards.statements import Statement, can_follow
from hipport.model import Span
from hipport.rules.words import word
from hipport.syntax.lexer import Token

_NULL_TEST = re.compile(r"\s*[=!]=\s*(?:NULL|nullptr|0)\b|\s*\)\s*(?:return|throw|\{)")


def atomic_never_zeroed(scene: Scene, anchor: Token) -> Iterator[Found]:
    code = scene.document.code
    if "<<" not in code or not any(
        word("atomic").search(each.code) for each in (scene.document, *scene.context.included())
    ):
        return
    function, call = scene.body_at(anchor.start), call_at(code, anchor.end)
    if not function or not call or not (buffer := base("".join(call[0][:1]))):
        return
    code, end = function.code, function.tree.at(anchor.start).end
    uses = mention(buffer).finditer(code, min(end, call[1]), function.body.end)
    first = next((use.start() for use in uses if not _NULL_TEST.match(code, use.end())), -1)
    launch = next((each for each in scene.launches if each.span.holds(first)), None)
    found = launch and _parameters(scene, launch, buffer)
    if launch and found and all(_is_only_added_to(kernel, name) for kernel, name in found):
        whole = re.split(r"\W", buffer)[0]  # A helper may clear it, or the object that it is part of.
        between = (
            mention(whole).sub("", code[call[1] : launch.span.start])
            if whole == buffer
            else code[call[1] : launch.span.start]
        )
        is_local = whole == buffer and mention(buffer).search(code, function.start, anchor.start)
        if not scene.reaches(between, word("clearing")) or (
            is_local and not _has_alias(function, buffer, anchor.start)
        ):
            yield Found(Span(anchor.start, anchor.end), buffer, launch.kernel)


def _has_alias(function: Function, buffer: str, offset: int) -> bool:
    return bool(re.search(rf"=\s*&?\s*{re.escape(buffer)}\b", function.code[function.body.start : offset]))


def _parameters(scene: Scene, launch: Launch, buffer: str) -> list[tuple[Function, str]]:
    """The kernels that a launch may mean, each with the name under which it gets `buffer`."""
    positions = [index for index, each in enumerate(launch.arguments) if base(each) == buffer]
    return [
        (kernel, kernel.parameters[index])
        for index in positions
        for kernel in scene.definitions(launch.kernel)
        if is_kernel(kernel) and len(kernel.parameters) >= len(launch.arguments)
    ]


def _atomics_on(kernel: Function, name: str, kind: re.Pattern[str]) -> list[Span]:
    return [
        Span(*call.span())
        for call in kind.finditer(kernel.code, *kernel.body)
        if re.split(r"\W", base("".join(arguments(kernel.code, call.end())[:1])))[0] == name
    ]


def _is_only_added_to(kernel: Function, name: str) -> bool:
    atomics = _atomics_on(kernel, name, word("accumulating-atomic"))
    first = mention(name).search(kernel.code, *kernel.body)
    if not atomics or not first or first.start() < atomics[0].start:
        return False
    return len(list(stores_to(kernel, name))) <= len(atomics)


def atomic_managed(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    buffer = base("".join(arguments(scene.document.code, anchor.end)[:1]))
    if not function or not buffer:
        return
    if word("min-max-atomic").fullmatch(anchor.text):
        if scene.declares(function, re.split(r"\W", buffer)[0], word("managed")):
            yield Found(Span(anchor.start, anchor.end), buffer)
        return
    for launch in (each for each in scene.launches if function.body.holds(each.span.start)):
        for kernel, name in _parameters(scene, launch, buffer):
            for atomic in _atomics_on(kernel, name, word("min-max-atomic")):
                yield Found(atomic if kernel.code is function.code else launch.span, buffer)


def atomic_order(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    if not function or not (tolerance := word("tight-comparison").search(scene.outline.code)):
        return
    target = base("".join(arguments(function.code, anchor.end)[:1]))
    if (
        target.isidentifier()
        and scene.declares(function, target, word("real-type"))
        and scene.is_new("atomic-order", 0)
    ):
        yield Found(Span(anchor.start, anchor.end), target, scene.line(tolerance.start()))


def async_pageable(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    call = function and call_at(function.code, anchor.end)
    if not function or not call or len(call[0]) < 3:
        return
    (given, end), statement = call, function.tree.at(anchor.start)
    source = given[2 if word("pitched-copy").search(anchor.text) else 1]
    for argument in (source, given[0]):
        buffer = base(argument)
        if not buffer or re.search(word("pinning").pattern + re.escape(buffer), function.text, re.VERBOSE):
            continue
        death = _freed(function, statement, buffer)
        if not death and argument is source and not word("from-device").search(anchor.text + ",".join(given)):
            death = _out_of_scope(function, statement, buffer, argument)
        if death and not scene.reaches(function.code[end : death[0]], word("host-wait")):
            yield Found(Span(anchor.start, anchor.end), buffer, f"{death[1]} on line {scene.line(death[0])}")
            return


def _freed(function: Function, copy: Statement, buffer: str) -> tuple[int, str] | None:
    code = function.code
    for use in mention(buffer).finditer(code, copy.end, function.body.end):
        frees = word("host-free").search(code[copy.end : use.start()][-60:]) or word("member-free").match(
            code, use.end()
        )
        if frees and can_follow(copy, function.tree.at(use.start())):
            return use.start(), "is freed"
    return None


def _out_of_scope(function: Function, copy: Statement, buffer: str, argument: str) -> tuple[int, str] | None:
    name = re.split(r"\W", buffer)[0]
    for block in (each for each in copy.outwards() if each.kind == "block"):
        for each in (child for child in block.children if child.end <= copy.start and child.kind == "simple"):
            declared = re.match(
                rf"([\w\s:]+(?:<[^;=]*>)?)\s*(?:\w+[^;()]*,\s*)?\b{name}\s*([\[;,=({{])", each.text
            )
            if (
                not declared
                or not declared[1].strip()
                or re.search(r"\b(?:static|extern|return|else)\b", declared[1])
            ):
                continue
            is_element = "[" in plain(argument) or "->" in argument
            owns = (
                declared[2] == "["
                or word("owning-type").search(declared[1])
                or (plain(argument).startswith("&") and not is_element)
            )
            if (
                owns
                and not word("not-pageable").search(each.text)
                and not re.search(rf"\b(?:return|move\s*\()\s*{name}\b", block.text)
            ):
                return block.end - 1 if block.parent else block.end, "goes out of scope"
            return None
    return None


def destroyed_twice(scene: Scene, anchor: Token) -> Iterator[Found]:
    code = scene.document.code
    call = code[anchor.start : code.find(")", anchor.end, anchor.end + 200) + 1]
    earlier = code.rfind(call, 0, anchor.start) if call else -1
    function = scene.body_at(anchor.start) if earlier >= 0 else None
    if not function or not function.body.holds(earlier) or not function.code.startswith(call, earlier):
        return
    handle = plain("".join(arguments(code, anchor.end)))
    first, second = function.tree.at(earlier), function.tree.at(anchor.start)
    if not base(handle) or handle != plain("".join(arguments(code, earlier + len(anchor.text)))):
        return
    if first is second or first.parent is not second.parent or second.labels or not can_follow(first, second):
        return
    between = function.code[first.end : second.start]
    if not any(scene.reaches(between, mention(name)) for name in VARIABLE.findall(handle)):
        yield Found(Span(anchor.start, anchor.end), handle, scene.line(earlier))


def runtime_in_callback(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.outline.function_at(anchor.start)
    if not function:
        return
    code = function.code
    if not function.body.holds(anchor.start):  # The calling convention marks a callback.
        yield from _runtime_calls(scene, function, function.body)
        return
    call = call_at(code, anchor.end)
    assigned = re.match(r"\s*=([^;]*);", code[anchor.end : anchor.end + 200])
    callback = call[0][1] if call and len(call[0]) > 1 else assigned[1] if assigned else ""
    if call and callback.lstrip("+").startswith("["):
        yield from _runtime_calls(scene, function, Span(code.index("[", anchor.end), call[1]))
        return
    name = plain(callback).lstrip("&+ ").rpartition("::")[2]
    for each in function.reaching(name, anchor.start):
        start = code.index("=", each.start) + 1
        yield from _runtime_calls(scene, function, Span(start, start + len(each.value)))
    for target in scene.definitions(name) if name.isidentifier() else ():
        for found in _runtime_calls(scene, target, target.body):
            yield found if target.code is code else found._replace(span=Span(anchor.start, anchor.end))


def _runtime_calls(scene: Scene, function: Function, body: Span) -> Iterator[Found]:
    code = function.code
    for call in re.compile(r"\b(delete\b[\s\[\]]*)?(\w+)\s*(?=[(<;])").finditer(code, *body):
        name = call[2]
        if call[1]:
            statement = code[call.start() : code.find(";", call.start())]
            declared = re.findall(rf"[^;{{}}]*\b{name}\s*[=,)][^;{{]*", code[function.start : call.start()])
            types = set(re.findall(r"\w+", " ".join([statement, *declared])))
            bodies = [
                each.text for kind in sorted(types) for each in scene.definitions(kind) if "~" in each.head
            ]
        elif word("runtime-call").match(code, call.start()):
            yield Found(Span(*call.span(2)), name)
            continue
        else:  # A macro that checks a status only calls the runtime to word its message.
            bodies = [
                each.text for each in scene.definitions(name) if each is not function and not name.isupper()
            ]
        if scene.reaches(";".join(bodies), word("runtime-call"), depth=2):
            yield Found(Span(call.start(), call.end(2)), code[call.start() : call.end(2)])
