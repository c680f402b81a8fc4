"""Shared memory that is used again with no barrier, or without being cleared."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from hipport.engine.hazards.expressions import (
    alias_of,
    base,
    call_at,
    closing,
    is_mentioned,
    mentions,
    name_before,
    open_brackets,
    statement_start,
)
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene, is_kernel
from hipport.engine.hazards.statements import can_follow
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_MOST_STORAGES = 50
_USED_ON = Regex(r"[({]\s*+(?:\w++\s*+\.\s*+)*(\w++)\s*+[)}]\s*+([.;])")


@analysis("storage-reused")
def storage_reused(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.outline.function_at(anchor.start)
    if not function or not scene.is_new("storage-reused", function.start):
        return
    uses: dict[str, set[Span]] = defaultdict(set)
    for storage, span in _storage_uses(function):
        uses[storage].add(span)
    for storage, spans in uses.items():
        previous = None
        for span in sorted(spans):
            loop = function.tree.at(span.start).loop()
            if (
                previous
                and _is_next(function, previous, span)
                and not _may_wait(scene, function.code[previous.end : span.start])
            ):
                yield Found(span, storage, f"its use on line {scene.line(previous.start)}")
            elif (
                loop
                and not word("block-transfer").match(function.code, span.end)
                and not _may_wait(scene, loop.text)
            ):
                yield Found(span, storage, "the loop's previous round")
            previous = span


def _is_next(function: Function, earlier: Span, later: Span) -> bool:
    first, second = function.tree.at(earlier.start), function.tree.at(later.start)
    return (
        ":" not in function.code[earlier.end : later.start].replace("::", "")
        if first is second
        else can_follow(first, second)
    )


def _may_wait(scene: Scene, text: str) -> bool:
    return scene.reaches(text, word("barrier").search)


def _storage_uses(function: Function) -> Iterator[tuple[str, Span]]:
    """Each storage, with a place where a block-wide algorithm runs on it."""
    code = function.code
    declarations = word("storage-declaration").finditer(code, function.start, function.body.end)
    for declared in islice(declarations, _MOST_STORAGES):
        owner = name_before(code, declared.start())
        alias = alias_of(code, owner, declared.start())
        spelling = code[statement_start(code, declared.start()) : declared.end()] + alias
        if word("needs-no-storage").search(spelling):
            continue
        storage, scope = _home(function, declared)
        for use in (each for each in _USED_ON.finditer(code, *scope) if each[1] == declared["name"]):
            user = name_before(code, use.start())
            if use[2] == ".":
                yield storage, Span(code.rfind(user, 0, use.start()), use.end() - 1)
            elif user:  # A named object, each of whose calls uses the storage.
                calls = mentions(code, user, Span(use.end(), scope.end))
                yield from ((storage, call) for call in calls if code[call.end : call.end + 1] == ".")


def _home(function: Function, declared: re.Match[str]) -> tuple[str, Span]:
    """What a storage is called, and where it can be used. The members of a union are one storage."""
    code, rest = function.code, Span(max(declared.end(), function.body.start), function.body.end)
    for brace in open_brackets(code, function.body.start, declared.start())[-1:]:
        end = closing(code, brace)
        variable = re.match(r"\}\s*(\w+)\s*;", code[end : end + 100])
        if not variable:
            return declared["name"], Span(declared.end(), end)
        if re.search(r"\bunion\b", code[statement_start(code, brace) : brace]):
            return variable[1], rest
    return declared["name"], rest


@analysis("shared-never-cleared")
def shared_never_cleared(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    call = call_at(scene.document.code, anchor.end)
    if not function or not call or not is_kernel(function):
        return
    name = base("".join(call[0][:1]))
    uses = [use.start for use in islice(mentions(function.code, name, function.body), 2)]
    if len(uses) < 2 or not anchor.end < uses[1] < call[1]:
        return
    declaration = function.code[statement_start(function.code, uses[0]) : uses[0]]
    is_set_by_macro = any(is_mentioned(macro.text, name) for macro in scene.outline.macros)
    if word("shared").search(declaration) and "extern" not in declaration and not is_set_by_macro:
        yield Found(Span(anchor.start, anchor.end), name)
