"""Asynchronous copies from pageable memory that dies before anything waits for them."""

import re
from collections.abc import Iterator

from hipport.engine.hazards.expressions import base, call_at, items, mentions, plain, variable_of
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene
from hipport.engine.hazards.statements import Statement, can_follow
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_TYPE_BEFORE = Regex(r"\s*([\w:][\w\s:]*+(?:<[^;=]*>)?)\s*(?:[^;()]*,\s*)?")
_NOT_A_LOCAL = Regex(r"\b(?:static|extern|thread_local|return|else|delete)\b")


@analysis("async-pageable")
def async_pageable(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    call = function and call_at(function.code, anchor.end)
    if not function or not call or len(call[0]) < 3:
        return
    given, end = call
    wait = word("host-wait").search(function.code, end, function.body.end)
    unwaited = Span(end, wait.start() if wait else function.body.end)
    source = given[2 if word("pitched-copy").search(anchor.text) else 1]
    is_upload = not word("from-device").search(anchor.text + ",".join(given))
    for argument in (source, given[0]):
        buffer = base(argument)
        death, how = _freed(function, anchor, buffer, unwaited), "is freed"
        if not death and argument is source and is_upload:
            death, how = _scope_end(function, function.tree.at(anchor.start), argument), "goes out of scope"
        if not death or death > unwaited.end or buffer in map(base, word("pinning").findall(function.text)):
            continue
        if not scene.reaches(function.code[end:death], word("host-wait").search):
            yield Found(Span(anchor.start, anchor.end), buffer, f"{how} on line {scene.line(death)}")
            return


def _freed(function: Function, copy: Token, buffer: str, within: Span) -> int | None:
    code = function.code
    for start, end in mentions(code, buffer, within):
        frees = word("host-free").search(code, start - 60, start) or word("member-free").match(code, end)
        if frees and can_follow(function.tree.at(copy.start), function.tree.at(start)):
            return start
    return None


def _scope_end(function: Function, copy: Statement, argument: str) -> int | None:
    """Where the local variable or parameter that owns the memory ends."""
    code, name = function.code, variable_of(base(argument))
    is_whole = plain(argument).startswith("&") and not re.search(r"\[|->", plain(argument))
    for start, end in reversed(list(mentions(code, name, Span(function.body.start, copy.start)))):
        declaration = function.tree.at(start)
        kind, block = _TYPE_BEFORE.fullmatch(code, declaration.start, start), declaration.parent
        if not kind or _NOT_A_LOCAL.search(kind[1]) or not block or not block.holds(copy.start):
            continue
        is_array = code[end : end + 8].lstrip().startswith("[")
        owns = (
            is_array
            or is_whole
            or word("owning-type").search(declaration.text if "auto" in kind[1] else kind[1])
        )
        is_handed_on = name in re.findall(r"\b(?:return|move\s*\()\s*(\w+)", code[copy.end : block.end])
        if owns and not is_handed_on and not word("not-pageable").search(kind[1]):
            return block.end - 1 if block.parent else block.end
        return None
    return function.body.end if _is_own_copy(function, name, is_whole) else None


def _is_own_copy(function: Function, name: str, is_whole: bool) -> bool:
    """A parameter that is passed by value, and holds the memory itself."""
    if name not in function.parameters or re.search(rf"\b(?:return|move\s*\()\s*{name}\b", function.text):
        return False
    kind = items(function.parameter_list)[function.parameters.index(name)].rpartition(name)[0]
    if re.search(r"[&*]", kind) or word("not-pageable").search(kind):
        return False
    return is_whole or bool(word("owning-type").search(kind))
