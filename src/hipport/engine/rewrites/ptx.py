"""Translates `asm` statements by the rules' tables of PTX instructions, and reports the rest."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hipport.engine.context import Context, Hit, Site
from hipport.engine.predicates import Place, Search
from hipport.rules.matchers import Asm
from hipport.rules.ruleset import RuleSet
from hipport.syntax.asm import KEYWORDS, asm_keywords
from hipport.syntax.document import Document, memoized
from hipport.syntax.preprocessor.passes import is_shared
from hipport.syntax.regex import Regex
from hipport.syntax.unit import Unit

if TYPE_CHECKING:
    from hipport.ptx.outcomes import Outcome

_TYPED_OPCODE = Regex(r"[a-z\d]+\.\S*\b[usbf]\d\d\b")


def ptx_sites(document: Document, context: Context) -> Iterator[Site]:
    return (site for _, site in _statements(document, context) if site)


def asm_hits(search: Search) -> Iterator[Hit]:
    document, context = search.document, search.context
    found = [
        (outcome, site is not None and search.accepts(site.rule, Place(site.span)))
        for outcome, site in _statements(document, context)
    ]
    keywords = asm_keywords(_headers_with(KEYWORDS, search.unit))
    if headers := _headers_with(keywords, search.unit):
        from hipport.ptx.outcomes import untranslated_calls

        found += [(call, False) for call in untranslated_calls(document, headers, context.included())]
    for outcome, is_translated in found:
        hits = (
            Hit(rule, outcome.span, match[0])
            for rule, matcher in context.rules.lints_with(Asm)
            if matcher.translated == is_translated
            for instruction in outcome.instructions
            if (match := matcher.asm.search(instruction)) and search.accepts(rule, Place(outcome.span))
        )
        if hit := next(hits, None):
            yield hit
        elif not is_translated and _must_be_ptx(search, outcome):
            rule = context.rules.lint("inline-ptx")
            if search.accepts(rule, Place(outcome.span)):
                yield Hit(rule, outcome.span, next(iter(outcome.instructions), "asm").split()[0])


def _must_be_ptx(search: Search, outcome: "Outcome") -> bool:
    """Where the text does not show that it is PTX, a function qualifier has to."""
    document = search.document
    is_in_macro = document.directive_at(outcome.span.start)
    if not outcome.is_readable or (is_in_macro and any(map(_TYPED_OPCODE.match, outcome.instructions))):
        return not document.names.isdisjoint(("__device__", "__global__"))
    if not outcome.instructions or any("_" in each.partition(" ")[0] for each in outcome.instructions):
        return False  # Each of AMD's own instructions has an underscore.
    function = search.unit.index.function_at(outcome.span.start)
    head = search.unit.qualifiers(function) if function else ()
    on_device = "__global__" in head or ("__device__" in head and "__host__" not in head)
    return on_device and is_shared(document.seen_by(outcome.span.start))


def _headers_with(names: frozenset[str], unit: Unit) -> list[Document]:
    return [each for each in unit.mentioning(names) if each is not unit.document]


@memoized
def _outcomes(unit: Unit, rules: RuleSet) -> list["Outcome"]:
    if not unit.document.names_among(asm_keywords(_headers_with(KEYWORDS, unit))):
        return []
    # Imported here because most projects have no assembly.
    from hipport.ptx.outcomes import outcomes

    return list(outcomes(unit.document, unit.documents[1:], list(rules.ptx_tables)))


def _statements(document: Document, context: Context) -> Iterator[tuple["Outcome", Site | None]]:
    rules = context.rules.ptx_tables
    for outcome in _outcomes(context.unit(document), context.rules):
        if not outcome.cpp:
            yield outcome, None
            continue
        rule = max((rules[table] for table in outcome.tables), key=lambda each: each.warp_model)
        name = next(iter(outcome.instructions), "asm")
        yield outcome, Site(rule, outcome.span, name, tuple(outcome.cpp), header_can_serve=False)
