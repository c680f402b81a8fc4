"""Translates `asm` statements by the rules' tables of PTX instructions, and reports the rest."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hipport.engine.context import Context, Hit, Site
from hipport.engine.predicates import Place, Search
from hipport.rules.matchers import Asm
from hipport.syntax.asm import KEYWORDS
from hipport.syntax.document import Document

if TYPE_CHECKING:
    from hipport.ptx.outcomes import Outcome


def ptx_sites(document: Document, context: Context) -> Iterator[Site]:
    return (site for _, site in _statements(document, context) if site)


def asm_hits(search: Search) -> Iterator[Hit]:
    document, context = search.document, search.context
    left = [
        outcome
        for outcome, site in _statements(document, context)
        if not site or not search.accepts(site.rule, Place(site.span))
    ]
    if headers := [each for each in context.included() if each.names_among(KEYWORDS)]:
        from hipport.ptx.outcomes import untranslated_calls

        left += untranslated_calls(document, headers, context.included())
    # Where the text cannot be read, a function qualifier has to vouch that it is PTX.
    has_device_code = not document.names.isdisjoint(("__device__", "__global__"))
    for outcome in left:
        for rule, matcher in context.rules.lints_with(Asm):
            opcodes = [match[0] for each in outcome.instructions if (match := matcher.asm.search(each))]
            is_suspect = opcodes or (has_device_code and not outcome.is_readable)
            if is_suspect and search.accepts(rule, Place(outcome.span)):
                yield Hit(rule, outcome.span, opcodes[0] if opcodes else "asm")
                break


def _statements(document: Document, context: Context) -> Iterator[tuple["Outcome", Site | None]]:
    if not document.names_among(KEYWORDS):
        return
    # Imported here because most projects have no assembly.
    from hipport.ptx.outcomes import outcomes

    rules = context.rules.ptx_tables
    for outcome in outcomes(document, context.included(), list(rules)):
        if not outcome.cpp:
            yield outcome, None
            continue
        rule = max((rules[table] for table in outcome.tables), key=lambda each: each.warp_model)
        name = next(iter(outcome.instructions), "asm")
        yield outcome, Site(rule, outcome.span, name, tuple(outcome.cpp), header_can_serve=False)
