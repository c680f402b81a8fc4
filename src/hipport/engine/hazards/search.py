"""Runs each hazard rule's analysis on a file that has its anchors."""

from collections.abc import Iterator
from typing import NamedTuple

from hipport.engine.context import Context, Hit, Replacement, Site
from hipport.model import Span
from hipport.rules.kinds import Lint, Rewrite
from hipport.rules.matchers import Hazard
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.passes import Build


class Diagnosis(NamedTuple):
    hit: Hit
    fix: tuple[Replacement, ...] | None = None
    """With one, the hit is not reported."""

    @property
    def sites(self) -> list[Site]:
        """They go by the lint's id, so that what silenced its finding also holds its edits back."""
        lint, hazard = self.hit.rule, self.hit.rule.matcher(Hazard)
        assert hazard
        rule = Rewrite(
            id=lint.id,
            file=lint.file,
            line=lint.line,
            summary=lint.summary,
            reason=lint.reason,
            matcher=hazard,
        )
        return [
            Site(rule, span, self.hit.name, pieces, False, indent, self.hit)
            for span, pieces, indent in self.fix or ()
        ]


def find_hazards(document: Document, context: Context, only: frozenset[str] | None = None) -> list[Diagnosis]:
    found: dict[tuple[str, int, bool], Diagnosis] = {}  # A rule speaks once of a line.
    for rule, hazard in context.rules.lints_with(Hazard):
        if context.applies(rule) and (only is None or rule.id in only):
            for each in _diagnoses(document, context, rule, hazard):
                if each.fix and not any(
                    document.seen_by(part.span.start) & Build.HIP_DEVICE for part in each.fix
                ):
                    continue  # A fix orders lanes, and no GPU runs this branch.
                key = each.hit.rule.id, document.position(each.hit.span.start)[0], each.fix is None
                first = found.setdefault(key, each)
                if each.fix and first.fix is not None:
                    found[key] = first._replace(fix=tuple(dict.fromkeys(first.fix + each.fix)))
    return list(found.values())


def _diagnoses(document: Document, context: Context, rule: Lint, hazard: Hazard) -> Iterator[Diagnosis]:
    names = _anchors(document, context, hazard)
    uses = document.occurrences(names) if not names.isdisjoint(document.names) else []
    if not (tokens := [each for each in uses if document.seen_by(each.start) & Build.HIP]):
        return
    # Imported here because a run on a few files may need no analysis at all.
    from hipport.engine.hazards.analyses import REGISTERED, Request

    request = Request(context, context.unit(document), hazard, names, tokens)
    try:
        for span, name, other, fix in REGISTERED.get(hazard.analysis, lambda _: ())(request):
            yield Diagnosis(Hit(rule, span, name, (("$OTHER", other),)), fix)
    except Exception as error:  # A fault in advice must not keep a file from being ported.
        span = Span(tokens[0].start, tokens[0].end)
        yield Diagnosis(Hit(context.rules.lint("analysis-failed"), span, rule.id, (("$OTHER", repr(error)),)))


def _anchors(document: Document, context: Context, hazard: Hazard) -> frozenset[str]:
    names, present = hazard.anchors, document.names
    if hazard.analysis in ("lane-spinlock", "warp-spinlock"):
        names = names.union(context.rules.terms.locks)
    if hazard.unless & present or (hazard.alongside and not _has_any(document, context, hazard)):
        return frozenset()
    if "__shared__" in names and context.unit(document).holding("__shared__"):
        names |= context.unit(document).macros.leading_to(frozenset(["__shared__"]))
    if hazard.analysis == "warp-synchronous" and context.unit(document).holding("volatile"):
        from hipport.engine.hazards.glances import outer_volatiles
        from hipport.sema.calls import leading_to

        if outer := outer_volatiles(context.unit(document)):
            names |= leading_to(context.unit(document), outer)
    if hazard.anchor_pattern:
        names = names.union(context.rules.anchors_among(present, hazard.anchor_pattern))
    if hazard.through_calls and context.unit(document).names_among(names):
        from hipport.sema.calls import leading_to

        return leading_to(context.unit(document), names)
    return names


def _has_any(document: Document, context: Context, hazard: Hazard) -> bool:
    """Of the names under `alongside`. A rule that looks through calls also sees them through macros."""
    if document.names_among(hazard.alongside) or not hazard.through_calls:
        return bool(document.names_among(hazard.alongside))
    unit = context.unit(document)
    if not context.has_gpu_suffix and not document.names_among(hazard.anchors):
        return False
    return any(
        not hazard.alongside.isdisjoint(unit.macros.words(each))
        for each in unit.macros.names & document.names
    )
