"""Buffers and handles that host code uses in ways that only NVIDIA's runtime forgives."""

import re
from collections.abc import Iterator

from hipport.engine.hazards.expressions import (
    VARIABLE,
    arguments,
    base,
    call_at,
    is_mentioned,
    mentions,
    plain,
    variable_of,
)
from hipport.engine.hazards.lanes import stores_to
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Launch, Scene, is_kernel
from hipport.engine.hazards.statements import can_follow
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_NULL_TEST = Regex(r"\s*[=!]=\s*(?:NULL|nullptr|0)\b|\s*\)\s*(?:return|throw|\{)")


@analysis("atomic-never-zeroed")
def atomic_never_zeroed(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start) if scene.once(_launches_atomics) else None
    call = function and call_at(function.code, anchor.end)
    if not function or not call or not (buffer := base("".join(call[0][:1]))):
        return
    code = function.code
    uses = mentions(code, buffer, Span(call[1], function.body.end))
    first = next((use.start for use in uses if not _NULL_TEST.match(code, use.end)), -1)
    launch = next((each for each in scene.launches if each.span.holds(first)), None)
    kernels = _parameters(scene, launch, buffer) if launch else []
    if not launch or not kernels or not all(_is_only_added_to(kernel, name) for kernel, name in kernels):
        return
    # A member or a global may be cleared by a helper that is not handed it.
    is_local = buffer.isidentifier() and is_mentioned(code, buffer, Span(function.start, anchor.start))
    if is_local or not scene.reaches(code[call[1] : launch.span.start], word("clearing").search):
        yield Found(Span(anchor.start, anchor.end), buffer, launch.kernel)


def _launches_atomics(scene: Scene) -> bool:
    if not re.search(r"<\s*<\s*<", scene.document.code):
        return False
    return any(map(_has_atomics, (scene.document, *scene.context.included())))


@per_document
def _has_atomics(document: Document) -> bool:
    return "atomic" in document.code


def _parameters(scene: Scene, launch: Launch, buffer: str) -> list[tuple[Function, str]]:
    """The kernels that a launch may mean, each with the name under which it gets `buffer`."""
    positions = [index for index, each in enumerate(launch.arguments) if base(each) == buffer]
    return [
        (kernel, kernel.parameters[index])
        for index in positions
        for kernel in scene.definitions(launch.kernel)
        if is_kernel(kernel) and len(kernel.parameters) >= len(launch.arguments)
    ]


def _atomics_on(kernel: Function, name: str, kind: Regex) -> list[Span]:
    return [
        Span(*call.span())
        for call in kind.finditer(kernel.code, *kernel.body)
        if variable_of(base("".join(arguments(kernel.code, call.end())[:1]))) == name
    ]


def _is_only_added_to(kernel: Function, name: str) -> bool:
    atomics = _atomics_on(kernel, name, word("accumulating-atomic"))
    first = next(mentions(kernel.code, name, kernel.body), None)
    if not atomics or not first or first.start < atomics[0].start:
        return False
    return len(list(stores_to(kernel, name))) <= len(atomics)


@analysis("atomic-managed")
def atomic_managed(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    buffer = base("".join(arguments(scene.document.code, anchor.end)[:1]))
    if not function or not buffer:
        return
    if word("min-max-atomic").fullmatch(anchor.text):
        if scene.declares(function, variable_of(buffer), word("managed")):
            yield Found(Span(anchor.start, anchor.end), buffer)
        return
    for launch in (each for each in scene.launches if function.body.holds(each.span.start)):
        for kernel, name in _parameters(scene, launch, buffer):
            for atomic in _atomics_on(kernel, name, word("min-max-atomic")):
                yield Found(atomic if kernel.code is function.code else launch.span, buffer)


@analysis("atomic-order")
def atomic_order(scene: Scene, anchor: Token) -> Iterator[Found]:
    line = scene.once(_tight_comparison)
    function = scene.body_at(anchor.start) if line else None
    target = base("".join(arguments(function.code, anchor.end)[:1])) if function else ""
    is_real = target.isidentifier() and scene.declares(function, target, word("real-type"))
    if is_real and scene.is_new("atomic-order", 0):
        yield Found(Span(anchor.start, anchor.end), target, line)


def _tight_comparison(scene: Scene) -> str:
    """The line of the first, if the file has one."""
    found = word("tight-comparison").search(scene.document.code)
    return scene.line(found.start()) if found else ""


@analysis("destroyed-twice")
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
    if not scene.reaches(
        between, lambda text: any(is_mentioned(text, name) for name in VARIABLE.findall(handle))
    ):
        yield Found(Span(anchor.start, anchor.end), handle, scene.line(earlier))


@analysis("runtime-in-callback")
def runtime_in_callback(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.outline.function_at(anchor.start)
    if not function:
        return
    code = function.code
    if not function.body.holds(anchor.start):  # The calling convention marks a callback.
        yield from _runtime_calls(scene, function, function.body)
        return
    call = call_at(code, anchor.end) if word("runtime-call").match(code, anchor.start) else None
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
        if scene.reaches(";".join(bodies), word("runtime-call").search, depth=2):
            yield Found(Span(call.start(), call.end(2)), code[call.start() : call.end(2)])
