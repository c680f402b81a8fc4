"""What keeps an `#if` branch from being switched on for ROCm: PTX, and all else that HIP cannot compile."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hipport.engine.context import Context
from hipport.engine.lints import all_hits
from hipport.model import Severity
from hipport.rules.kinds import Audience
from hipport.syntax.declarations import declarations, is_member
from hipport.syntax.document import Document
from hipport.syntax.statements import function_around


class Blocker(NamedTuple):
    offset: int
    name: str
    is_ptx: bool


def find_blockers(document: Document, context: Context) -> list[Blocker]:
    """The document's own, and its uses of the functions and macros that hold one."""
    documents = [document, *context.included()]
    own = [_direct(each, documents, context) for each in documents]
    unportable: dict[str, bool] = {}
    found = own
    while True:
        holders = {
            name: blocker.is_ptx
            for each, blockers in zip(documents, found, strict=True)
            for blocker in blockers
            if (name := _holder(each, blocker.offset)) and name not in unportable
        }
        if not holders:
            return sorted([*own[0], *_uses(document, unportable)])
        unportable |= holders
        found = [_uses(each, holders) for each in documents]


def _direct(document: Document, visible: Sequence[Document], context: Context) -> list[Blocker]:
    # What the whole project declares depends on the branches chosen here, so it cannot be asked.
    nearby = replace(
        context, declarations_of=lambda name: [d for v in visible for d in declarations(v, [name])]
    )
    return [
        Blocker(hit.span.start, hit.name, hit.rule.asm is not None)
        for hit in all_hits(document, nearby)
        if hit.rule.severity is Severity.ERROR and hit.rule.where.seen_by is Audience.ROCM
    ]


def _uses(document: Document, unportable: dict[str, bool]) -> list[Blocker]:
    return [
        Blocker(token.start, token.text, unportable[token.text])
        for token in document.occurrences(unportable)
        if document.is_code(token.start) and not is_member(document, token)
        if document.after(token.end) in ("(", "<", ";")
    ]


def _holder(document: Document, offset: int) -> str | None:
    """The function or macro that a blocker spoils. It spoils none if another branch can replace it."""
    branch = document.branch_at(offset)
    if branch and any(len(each.chain.branches) > 1 or not each.seen_by for each in branch.outwards()):
        return None
    if document.directive_at(offset):
        return next((macro.name for macro in document.macros if macro.body.holds(offset)), None)
    return function_around(document, offset)
