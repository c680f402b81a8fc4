"""What keeps an `#if` branch from being switched on for ROCm: PTX, and all else that HIP cannot compile."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hipport.engine.context import Context
from hipport.engine.lints import all_hits
from hipport.model import Severity
from hipport.rules.matchers import Asm
from hipport.rules.where import Audience
from hipport.sema.own_names import declarations
from hipport.syntax.asm import asm_keywords
from hipport.syntax.document import Document
from hipport.syntax.index import index_of
from hipport.syntax.names import is_member


class Blocker(NamedTuple):
    offset: int
    name: str
    is_ptx: bool


def find_blockers(document: Document, context: Context) -> list[Blocker]:
    """The document's own, and its uses of the functions and macros that hold PTX."""
    documents = [document, *context.included()]
    own = _direct(document, documents, context)
    keywords = asm_keywords(documents)
    with_asm = [each for each in documents if each.names_among(keywords)]
    found = [(each, blocker) for each in with_asm for blocker in _direct(each, [], context) if blocker.is_ptx]
    spoiled: set[str] = set()
    while holders := {name for each, blocker in found if (name := _holder(each, blocker.offset))} - spoiled:
        spoiled |= holders
        found = [(each, blocker) for each in documents for blocker in _uses(each, holders)]
    return sorted([*own, *_uses(document, spoiled)])


def _direct(document: Document, visible: Sequence[Document], context: Context) -> list[Blocker]:
    # What the whole project declares depends on the branches chosen here, so it cannot be asked.
    nearby = replace(
        context, declarations_of=lambda name: [d for v in visible for d in declarations(v, [name])]
    )
    return [
        Blocker(hit.span.start, hit.name, hit.rule.matcher(Asm) is not None)
        for hit in all_hits(document, nearby)
        # A branch that every supported ROCm can compile is better than one that needs the newest.
        if hit.rule.severity is Severity.ERROR or hit.rule.id == "needs-newer-rocm"
        if hit.rule.where.seen_by is Audience.ROCM
    ]


def _uses(document: Document, spoiled: set[str]) -> list[Blocker]:
    return [
        Blocker(token.start, token.text, is_ptx=True)
        for token in document.occurrences(spoiled)
        if document.is_code(token.start) and not is_member(document, token)
        if document.after(token.end) in ("(", "<", ";")
    ]


def _holder(document: Document, offset: int) -> str | None:
    """The function or macro that a blocker spoils. It spoils none if another branch can replace it."""
    branch = document.branch_at(offset)
    if branch and any(len(each.chain.branches) > 1 or not each.seen_by for each in branch.outwards()):
        return None
    if document.directive_at(offset):
        return (macro := document.macro_at(offset)) and macro.name
    function = index_of(document).function_at(offset)
    return function.name if function else None
