"""Decides which lines each guard wraps, and writes the guards.

A guard wraps whole lines and keeps them, unchanged, as its `#else` branch. The preprocessor sees
the same tokens whatever construct those lines are part of, and undoing a guard is exact.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hipport.engine.context import Site
from hipport.engine.hazards.search import Diagnosis
from hipport.model import Edit, Span, Style, apply_edits
from hipport.rules.matchers import Diagnostic
from hipport.syntax import guard_marks
from hipport.syntax.brackets import Brackets
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import Guard
from hipport.syntax.guard_ranges import call_around, statement_lines
from hipport.syntax.regex import Regex
from hipport.syntax.replacements import Operand, as_operand
from hipport.syntax.skeleton import brackets_for

_BLANKS = Regex(r"[ \t]*")
_LINE_START = Regex(r"(?<=\n)(?![\r\n])")
LONGEST_STATEMENT = 12
"""In lines. A longer one is not written out twice if there is another way."""


class GuardChange(NamedTuple):
    edit: Edit
    sites: list[Site]
    replaces: list[Guard]


class Placement(NamedTuple):
    changes: list[GuardChange]
    guarded: list[Site]
    unguardable: list[Site]
    """Sites that neither a guard nor the header can port."""


def with_fixes(sites: list[Site], mended: Iterable[Diagnosis]) -> list[Site]:
    """Outer ones first. A fix holds whole statements, so it is the outer of two that are as long."""
    added = {(site.span, site.pieces): site for each in mended for site in each.sites}
    return sorted([*added.values(), *sites], key=lambda site: (site.span.start, -site.span.end))


def place_guards(
    document: Document, existing: Sequence[Guard], sites: Sequence[Site], style: Style, macro: str
) -> Placement:
    """`document` is the file with its `existing` guards hidden. New guards test `macro`."""
    spans, guarded, unguardable = [], [], []
    wanted = [site for site in sites if style is Style.GUARDS or not site.header_can_serve]
    brackets = brackets_for(document, [site.span.start for site in wanted]) if wanted else Brackets()
    for site in wanted:
        if lines := _lines_to_guard(document, brackets, site):
            spans.append(lines)
            guarded.append(site)
        elif not site.header_can_serve:
            unguardable.append(site)

    # A guard that is still needed keeps its extent, so that reformatting inside it causes no churn.
    starts = [site.span.start for site in guarded]
    for guard in existing:
        if _between(starts, guard.cuda) and _can_repeat(document, guard.cuda):
            spans.append(guard.whole)
    wrapped = _merged([_with_touching_guards(span, existing) for span in spans])

    changes = []
    remaining = dict.fromkeys(existing)
    guard_starts = [guard.whole.start for guard in existing]
    for span in wrapped:
        old = [existing[index] for index in _between(guard_starts, span)]
        inside = [guarded[index] for index in _between(starts, span)]
        if any(
            isinstance(site.rule.matcher, Diagnostic) for site in inside
        ):  # The header will not serve a pinned branch.
            inside = [site for site in sites if span.holds(site.span.start)]
        for guard in old:
            del remaining[guard]
        if (text := _guard_text(document, span, old, inside, macro)) is not None:
            changes.append(GuardChange(Edit(*span, text), inside, old))
    for guard in remaining:
        original = apply_edits(document.text, guard_marks.removals(document.text, guard), guard.whole)
        changes.append(GuardChange(Edit(*guard.whole, original), [], [guard]))
    return Placement(changes, guarded, unguardable)


def amend_pinned_guards(document: Document, sites: Sequence[Site]) -> list[Edit]:
    """Apply the sites that lie in the ROCm branches of pinned guards, and renew those guards' marks."""
    edits = []
    for guard in guard_marks.find_guards(document):
        inside = sorted(
            (site for site in sites if guard.rocm.holds(site.span.start)), key=lambda site: site.span
        )
        if guard.intact and guard.pinned and inside and not any(site.rule.neutral for site in inside):
            rocm = _ported(document, guard.rocm, inside, [])
            opening = guard_marks.opening_line(rocm, document.text[slice(*guard.cuda)], guard.macro)
            indent, line_end = _indent(document.text, guard.whole.start), _line_end(document.text, guard.rocm)
            edits.append(Edit(guard.whole.start, guard.rocm.end, indent + opening + line_end + rocm))
    return edits


def port_of(
    document: Document, guard: Guard, inner: Sequence[Guard], sites: Sequence[Site], style: Style
) -> str:
    """The ROCm branch that a style gives a guard which it needs. `sites` are those of the whole file.

    `inner` are the guards in its CUDA branch, which has some if a person narrowed the condition.
    """
    first, last = (bisect_left(sites, edge, key=lambda site: site.span.start) for edge in guard.cuda)
    inside = sites[first:last]
    wanted = [site for site in inside if style is Style.GUARDS or not site.header_can_serve]
    removals = [edit for each in inner for edit in guard_marks.removals(document.text, each)]
    return _ported(document, guard.cuda, wanted or inside, removals)


def _between(offsets: Sequence[int], span: Span) -> range:
    return range(bisect_left(offsets, span.start), bisect_left(offsets, span.end))


def _lines_to_guard(document: Document, brackets: Brackets, site: Site) -> Span | None:
    lines = statement_lines(document, brackets, site.span, LONGEST_STATEMENT)
    if lines and _can_repeat(document, lines) and not call_around(document, brackets, lines):
        return lines
    if site.header_can_serve:
        return None
    # An ugly guard is better than none: just the site's lines, or else the whole call around them.
    lines = document.logical_lines(site.span)
    while (call := call_around(document, brackets, lines)) and (
        call.start < lines.start or call.end > lines.end
    ):
        lines = document.logical_lines(Span(min(call.start, lines.start), max(call.end, lines.end)))
    return lines if _can_repeat(document, lines) else None


def _can_repeat(document: Document, lines: Span) -> bool:
    directives = document.directives_in(lines)
    is_one_pragma = [(each.name, each.start, each.end) for each in directives] == [("pragma", *lines)]
    return is_one_pragma or all(directive.name == "define" for directive in directives)


def _with_touching_guards(span: Span, existing: Sequence[Guard]) -> Span:
    first = bisect_left(existing, span.start + 1, key=lambda guard: guard.whole.end)
    last = bisect_left(existing, span.end, key=lambda guard: guard.whole.start)
    touching = [span, *(guard.whole for guard in existing[first:last])]
    return Span(min(each.start for each in touching), max(each.end for each in touching))


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def _guard_text(
    document: Document, span: Span, old: list[Guard], sites: list[Site], macro: str
) -> str | None:
    """The text for `span`; None if the one guard there is up to date."""
    text = document.text
    removals = [edit for guard in old for edit in guard_marks.removals(text, guard)]
    cuda = apply_edits(text, removals, span)
    rocm = _ported(document, span, sites, removals)
    if (
        len(old) == 1
        and old[0].whole == span
        and guard_marks.joined_tokens(rocm) == guard_marks.joined_tokens(text[slice(*old[0].rocm)])
    ):
        return None
    line_end = _line_end(text, span)
    indent = _directive_indent(document, span)
    opening = guard_marks.opening_line(
        rocm, cuda if any(isinstance(site.rule.matcher, Diagnostic) for site in sites) else None, macro
    )
    closed = "" if cuda.endswith("\n") else line_end
    return (
        f"{indent}{opening}{line_end}{rocm}{closed}"
        f"{indent}#else{line_end}{cuda}{closed}"
        f"{indent}#endif{'' if closed else line_end}"
    )


def _ported(document: Document, span: Span, sites: Sequence[Site], removals: Sequence[Edit]) -> str:
    """`span` with its sites replaced. A site may lie in a part that an outer site keeps."""
    edits = list(_replacements(document, span, sites, removals))
    untouched = [
        removal
        for removal in removals
        if span.holds(removal.start) and not any(edit.start <= removal.start < edit.end for edit in edits)
    ]
    return apply_edits(document.text, [*edits, *untouched], span)


def _replacements(
    document: Document, span: Span, sites: Sequence[Site], removals: Sequence[Edit]
) -> Iterator[Edit]:
    position = span.start
    for index, site in enumerate(sites):
        if position <= site.span.start and site.span.end <= span.end:
            end = bisect_left(sites, site.span.end, index + 1, key=lambda each: each.span.start)
            pieces = (
                _on_own_lines(document, site, piece)
                if isinstance(piece, str)
                else _indented(_kept(document, piece, sites[index + 1 : end], removals), site.indent)
                for piece in site.pieces
            )
            yield Edit(*site.span, "".join(pieces))
            position = site.span.end


def _kept(document: Document, piece: Span, sites: Sequence[Site], removals: Sequence[Edit]) -> str:
    text = _ported(document, piece, sites, removals)
    return as_operand(text) if isinstance(piece, Operand) and text != document.text[slice(*piece)] else text


def _indented(text: str, indent: str) -> str:
    return _LINE_START.sub(indent, text) if indent else text


def _on_own_lines(document: Document, site: Site, text: str) -> str:
    """Continue a replacement's later lines under the line on which it starts."""
    if "\n" not in text:
        return text
    lines = document.logical_lines(site.span)
    indent = _indent(document.text, document.text.rfind("\n", 0, site.span.start) + 1)
    splice = " \\" if document.directive_at(site.span.start) else ""
    return text.replace("\n", splice + _line_end(document.text, lines) + indent)


def _indent(text: str, line_start: int) -> str:
    blanks = _BLANKS.match(text, line_start)
    return blanks[0] if blanks else ""


def _line_end(text: str, span: Span) -> str:
    """That of the guarded lines, or of the line before them if they have none."""
    last = text.rfind("\n", 0, span.end)
    return "\r\n" if last > 0 and text[last - 1] == "\r" else "\n"


def _directive_indent(document: Document, span: Span) -> str:
    """Like the neighbours: a `#define`'s own indent, or the code's if the file indents its `#if`s."""
    is_indented = document.directive_at(span.start) or _indents_conditionals(document)
    return _indent(document.text, span.start) if is_indented else ""


@lru_cache(maxsize=1)
def _indents_conditionals(document: Document) -> bool:
    tests = [directive for directive in document.directives if directive.name.startswith("if")]
    return sum(document.text[test.start] != "#" for test in tests) * 2 > len(tests)
