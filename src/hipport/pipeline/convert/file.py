"""Converts one file, and proves the result safe."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from hipport.emit.guards import GuardChange, place_guards, with_fixes
from hipport.emit.safety import first_cuda_difference
from hipport.engine.conditionals.edit import body_span
from hipport.engine.conditionals.select import decide_gates
from hipport.engine.context import Context, Hit, finding_at, quote
from hipport.engine.hazards.search import find_hazards
from hipport.engine.library_gaps import find_gaps
from hipport.engine.lints import find_hits, where_they_apply
from hipport.engine.merged_members import find_merged_members
from hipport.engine.predicates import Search
from hipport.engine.rewrite import find_sites
from hipport.engine.rewrites.spaced_brackets import close_up
from hipport.engine.suppressions import Suppressions
from hipport.model import Edit, Finding, Fix, Means, Severity, Span, Style, apply_edits
from hipport.pipeline.convert.guard_review import renewed, review, unkept_guard_hits
from hipport.rules.kinds import Rewrite
from hipport.rules.matchers import SpacedBrackets
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import Guard, owned_guards, without_guards
from hipport.syntax.preprocessor.passes import Build

_LONGEST_SHARED_FIX = 10_000


@dataclass(frozen=True)
class Conversion:
    document: Document
    """The result."""
    findings: tuple[Finding, ...] = ()
    ported: Counter[tuple[str, Means]] = field(default_factory=Counter)
    lost_branches: frozenset[int] = frozenset()
    """The lines of the `#if`s that have a finding, even one that a comment silences."""
    matched: frozenset[str] = frozenset()
    """The rules that asked for a guard, whether or not they got one."""


def convert_file(path: str, original: Document, context: Context, style: Style) -> Conversion:
    """If the result fails a safety check, the file stays as it is and a finding says why."""
    if unmatched := original.conditionals.unmatched:
        hit = Hit(context.rules.lint("unmatched-conditional"), unmatched.name_span, unmatched.name)
        return Conversion(original, (hit.finding(path, original),))
    result = _convert(path, original, context, style)
    if result.document is original:
        return result
    joined = [bracket for _, each in context.rules.rewrites_with(SpacedBrackets) for bracket in each.brackets]
    problem = first_cuda_difference(original, result.document, joined)
    # The rules read the same code in the result, so only those that matched need to run again.
    if (
        not problem
        and _convert(path, result.document, context, style, only=result.matched).document
        is not result.document
    ):
        problem = "a second run would change it again"
    if problem:
        refusal = Hit(context.rules.lint("safety-check"), Span(0, 0), problem).finding(path, original)
        return Conversion(
            original, (refusal, *(finding for finding in result.findings if not finding.pending))
        )
    return result


def with_neutral_edits(
    path: str, original: Document, context: Context, suppressions: Suppressions | None = None
) -> Conversion:
    """These come first, since they decide which code the ROCm build sees. They move no line."""
    guards = owned_guards(original)
    view, suppressions = without_guards(original, guards), suppressions or Suppressions(original, guards)
    gate_edits, hits = decide_gates(view, context)
    wanted = [
        (rule, body_span(branch.directive), f"this condition becomes `{quote(edits[-1].text)}`", edits)
        for rule, branch, edits in gate_edits
    ]
    for rule, matcher in context.rules.rewrites_with(SpacedBrackets):
        for edit in close_up(Search(view, context), rule, matcher.brackets):
            message = f"`{quote(view.text[edit.start : edit.end])}` must be written without spaces"
            wanted.append((rule, Span(edit.start, edit.end), message, [edit]))
    findings = _reported(path, view, hits, suppressions)
    made: list[Edit] = []
    ported: Counter[tuple[str, Means]] = Counter()
    for rule, span, message, edits in wanted:
        if not suppressions.silence(rule.id, view, span.start):
            made += edits
            ported[rule.id, Means.NEUTRAL_EDIT] += 1
            findings.append(_pending(path, view, span, rule, message, _fix(view, edits)))
    edited = Document(apply_edits(original.text, made), original.builds) if made else original
    lost = frozenset(view.position(hit.span.start)[0] for hit in hits)
    return Conversion(edited, tuple(findings), ported, lost)


def _reported(path: str, view: Document, hits: Iterable[Hit], suppressions: Suppressions) -> list[Finding]:
    return [
        hit.finding(path, view)
        for hit in hits
        if not suppressions.silence(hit.rule.finding_id, view, hit.span.start)
    ]


def _convert(
    path: str, original: Document, context: Context, style: Style, only: frozenset[str] | None = None
) -> Conversion:
    """With `only`, just these rules place guards, and no lint is reported."""
    suppressions = Suppressions(original, owned_guards(original))
    if suppressions.skips_file:
        unkept = unkept_guard_hits(original, context)
        return Conversion(original, tuple(hit.finding(path, original) for hit in unkept))
    renewals, behind = review(original, context, style)
    about_guards = _reported(path, original, behind, suppressions)
    if renewals:
        about_guards += _pending_renewals(path, original, renewals, context)
        original = renewed(original, renewals)
        suppressions = Suppressions(original, owned_guards(original))
        _reported(path, original, review(original, context, style).hits, suppressions)  # Counts as their use.
    neutral = with_neutral_edits(path, original, context, suppressions)
    document = neutral.document
    existing = owned_guards(document)
    view = without_guards(document, existing)
    found = find_sites(view, context, only)
    sites = [site for site in found if not suppressions.silence(site.rule.id, view, site.span.start)]
    hazards = find_hazards(view, context, only)
    applying = set(where_they_apply(view, context, (each.hit for each in hazards)))
    hazards = [each for each in hazards if each.hit in applying]
    mended = [
        each
        for each in hazards
        if each.fix is not None and not suppressions.silence(each.hit.rule.id, view, each.hit.span.start)
    ]
    macro = context.guard_macro() if sites or mended else ""
    placement = place_guards(view, existing, with_fixes(sites, mended), style, macro)
    hits: list[Hit] = []
    if only is None:
        hits += [*find_hits(view, context), *(each.hit for each in hazards if each.fix is None)]
        hits += find_gaps(view, context, hits)
        hits += find_merged_members(view, context)
        hits += _stubs(view, context, neutral.lost_branches)
        gaps = sorted(context.unit(view).gaps.items())
        seen = [(span, reason) for span, reason in gaps if view.seen_by(span.start) & Build.ROCM]
        hits += [Hit(context.rules.lint("analysis-incomplete"), span, reason) for span, reason in seen]
    hits += [
        Hit(context.rules.lint("guard-impossible"), site.span, site.name) for site in placement.unguardable
    ]
    findings = [*about_guards, *neutral.findings, *_reported(path, view, hits, suppressions)]
    findings += (hit.finding(path, original) for hit in suppressions.unused(context.rules))
    findings += dict.fromkeys(
        each for change in placement.changes for each in _pending_guard(path, view, change, context)
    )
    if placement.changes:
        document = Document(
            apply_edits(document.text, [change.edit for change in placement.changes]), document.builds
        )
    guarded = Counter((site.rule.id, Means.GUARD) for site in placement.guarded)
    matched = frozenset([*(site.rule.id for site in found), *(each.hit.rule.id for each in mended)])
    return Conversion(document, tuple(findings), neutral.ported + guarded, matched=matched)


def _stubs(view: Document, context: Context, spoken: Collection[int]) -> list[Hit]:
    """Less those on the lines of which the choice of branches has `spoken`."""
    hits: list[Hit] = []
    if context.unit(view).names_among(frozenset(context.rules.gate_macros)):
        from hipport.engine.conditionals.fallbacks import find_stubs

        hits += find_stubs(view, context)
    if any(directive.name == "error" for directive in view.directives):
        from hipport.engine.conditionals.error_directives import find_reached_errors

        hits += find_reached_errors(view, context)
    return [hit for hit in hits if view.position(hit.span.start)[0] not in spoken]


def _pending_guard(path: str, view: Document, change: GuardChange, context: Context) -> Iterator[Finding]:
    new = [site for site in change.sites if not _is_guarded(site.span, change.replaces)]
    fix = _fix(view, [change.edit])
    for site in new:
        span, message = site.span, f"`{quote(site.name)}` has no ROCm branch yet"
        if site.hazard:  # In the place of its finding, which a baseline may have.
            span, message = site.hazard.span, site.hazard.finding(path, view).message
        has_fix = site is new[0] or len(fix.after) < _LONGEST_SHARED_FIX
        yield _pending(path, view, span, site.rule, message, fix if has_fix else None)
    if not new:
        start = change.edit.start
        hit = Hit(context.rules.lint("guard-outdated"), Span(start, view.code.find("\n", start)), "")
        yield replace(hit.finding(path, view), pending=True, fix=fix)


def _pending_renewals(
    path: str, document: Document, edits: list[Edit], context: Context
) -> Iterator[Finding]:
    for line, group in groupby(sorted(edits), key=lambda edit: document.position(edit.start)[0]):
        start = document.line_start(line)
        hit = Hit(context.rules.lint("guard-outdated"), Span(start, document.code.find("\n", start)), "")
        found = hit.finding(path, document)
        message = "the first line of this guard is out of date"
        yield replace(found, message=message, pending=True, fix=_fix(document, list(group)))


def _is_guarded(span: Span, guards: list[Guard]) -> bool:
    return any(guard.cuda.holds(span.start) for guard in guards)


def _pending(path: str, view: Document, span: Span, rule: Rewrite, message: str, fix: Fix | None) -> Finding:
    remedy = f"{rule.summary} Run `hipport convert`."
    finding = finding_at(path, view, span, rule.id, Severity.ERROR, message, remedy)
    return replace(finding, pending=True, fix=fix)


def _fix(view: Document, edits: Sequence[Edit]) -> Fix:
    text, first, last = view.text, min(edit.start for edit in edits), max(edit.end for edit in edits)
    lines = Span(text.rfind("\n", 0, first) + 1, text.find("\n", max(last - 1, first)) + 1 or len(text))
    return Fix(view.position(first)[0], text[lines.start : lines.end], apply_edits(text, edits, lines))
