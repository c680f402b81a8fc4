"""Buffers and handles that host code uses in ways that only NVIDIA's runtime forgives."""

import re
from collections.abc import Iterator

from hipport.engine.hazards.expressions import (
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
    is_node = word("graph-host-node").search(scene.document.code)

    def can_deadlock(text: str, start: int) -> bool:
        return bool(is_node) or not word("refused-in-callback").match(text, start)

    def has_such_call(text: str) -> bool:
        return any(can_deadlock(text, each.start()) for each in word("runtime-call").finditer(text))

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
            if can_deadlock(code, call.start()):
                yield Found(Span(*call.span(2)), name)
            continue
        else:  # A macro that checks a status only calls the runtime to word its message.
            bodies = [
                each.text for each in scene.definitions(name) if each is not function and not name.isupper()
            ]
        if scene.reaches(";".join(bodies), has_such_call, depth=2):
            yield Found(Span(call.start(), call.end(2)), code[call.start() : call.end(2)])
