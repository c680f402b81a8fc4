"""Compares each guard's ROCm branch with the port of its CUDA branch, where the mark does not settle it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from hipport.emit.guards import port_of, with_fixes
from hipport.engine.context import Context, Hit
from hipport.engine.hazards.search import find_hazards
from hipport.engine.lints import where_they_apply
from hipport.engine.rewrite import find_sites
from hipport.engine.suppressions import Suppressions
from hipport.model import Edit, Style, apply_edits
from hipport.rules.matchers import Hazard
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import (
    Guard,
    find_guards,
    fingerprint,
    hashes_to,
    joined_tokens,
    without_guards,
)


class Standing(Enum):
    PORT = auto()
    """The ROCm branch is the port of the CUDA branch."""
    EDITED = auto()
    """It is something else, which was written for the CUDA branch as it is now."""
    BEHIND = auto()
    """The CUDA branch has changed since."""


class Review(NamedTuple):
    renewals: list[Edit]
    """To guards' first lines. They move no line."""
    hits: list[Hit]


def standings(document: Document, context: Context, style: Style | None = None) -> dict[Guard, Standing]:
    """With no `style`, the port in either counts."""
    guards = _outermost(document)
    if not guards:
        return {}
    hidden = sorted(each for guard, inner in guards.items() for each in (guard, *inner))
    view, suppressions = without_guards(document, hidden), Suppressions(document, hidden)
    sites = [
        site
        for site in find_sites(view, context)
        if not suppressions.names_rule_at(site.rule.id, view, site.span.start)
    ]
    fixable = frozenset(rule.id for rule, hazard in context.rules.lints_with(Hazard) if hazard.fixes)
    hazards = [each for each in find_hazards(view, context, fixable) if each.fix is not None]
    applying = set(where_they_apply(view, context, (each.hit for each in hazards)))
    mended = (
        each
        for each in hazards
        if each.hit in applying
        and not suppressions.names_rule_at(each.hit.rule.id, view, each.hit.span.start)
    )
    fixed = with_fixes(sites, mended)

    def standing(guard: Guard) -> Standing:
        ports = [
            port_of(view, guard, guards[guard], fixed, each) for each in {Style.GUARDS, style or Style.HEADER}
        ]
        if guard.macro and joined_tokens(document.text[slice(*guard.rocm)]) in map(joined_tokens, ports):
            return Standing.PORT
        # The first hash is that of the port before anyone edited it, so it dates the CUDA branch.
        written, *pin = _hashes(document, guard)
        earlier = (
            port_of(view, guard, guards[guard], chosen, each) for chosen in (fixed, sites) for each in Style
        )
        is_current = guard.pinned if pin else any(hashes_to(port, written) for port in earlier)
        return Standing.EDITED if is_current else Standing.BEHIND

    return {guard: standing(guard) for guard in guards}


def _hashes(document: Document, guard: Guard) -> list[str]:
    return document.text[slice(*guard.mark)].partition("hipport")[2].split()[::2]


def _outermost(document: Document) -> dict[Guard, list[Guard]]:
    """Those that still have a CUDA branch, each with hipport's own guards in that branch."""
    found: dict[Guard, list[Guard]] = {}
    outer = None
    for guard in find_guards(document):
        if outer and guard.whole.start < outer.whole.end:
            found[outer] += [guard] if guard.intact and outer.cuda.holds(guard.whole.start) else []
        elif guard.cuda != guard.rocm:
            outer, found[guard] = guard, []
    return found


def review(document: Document, context: Context, style: Style) -> Review:
    """Takes back the guards that only a rename or a formatter changed, and reports edited ones that lag."""
    guards = find_guards(document)
    renewals = [
        edit for guard in guards if guard.macro for edit in _retested(document, guard, context.guard_macro())
    ]
    hits = []
    unsettled = standings(document, context, style) if not all(guard.intact for guard in guards) else {}
    for guard, standing in unsettled.items():
        if guard.intact:
            continue
        if standing is Standing.PORT:
            renewals.append(Edit(*guard.mark, f"// hipport {fingerprint(document.text[slice(*guard.rocm)])}"))
        elif standing is Standing.BEHIND:
            hits.append(lagging(document, guard, context, "edited-guard-behind"))
    return Review(renewals, hits)


def _retested(document: Document, guard: Guard, macro: str) -> Iterator[Edit]:
    if guard.macro != macro:
        start = document.code.index(guard.macro, guard.whole.start)
        yield Edit(start, start + len(guard.macro), macro)


def lagging(document: Document, guard: Guard, context: Context, rule: str) -> Hit:
    """It names the mark by which a person says that the branch is right for the CUDA branch as it is now."""
    written = _hashes(document, guard)[0]
    mark = f"// hipport {written} for {fingerprint(document.text[slice(*guard.cuda)])}"
    return Hit(context.rules.lint(rule), guard.mark, mark)


def unkept_guard_hits(document: Document, context: Context) -> Iterator[Hit]:
    """For a file that `convert` does not edit."""
    for guard, standing in standings(document, context).items():
        if standing is Standing.BEHIND:
            yield lagging(document, guard, context, "skipped-guard-behind")


def renewed(document: Document, renewals: Sequence[Edit]) -> Document:
    return Document(apply_edits(document.text, renewals), document.builds) if renewals else document


def removable_guards(document: Document, context: Context) -> set[Guard]:
    """Those in which no work of a person's would be lost."""
    guards = find_guards(document)
    unsettled = standings(document, context) if not all(guard.intact for guard in guards) else {}
    return {guard for guard in guards if guard.intact or unsettled.get(guard) is Standing.PORT}
