"""Converts the selected files, each on its own, so that one bad file never stops the rest."""

import gc
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hipport.engine.context import Context, Hit, file_finding
from hipport.model import (
    FileChange,
    Finding,
    HipportError,
    Means,
    Progress,
    Source,
    Span,
    Style,
    may_not_recur,
)
from hipport.pipeline.convert.file import Conversion, convert_file
from hipport.pipeline.convert.guard_review import renewed
from hipport.pipeline.convert.header_usage import Uses, uses_of
from hipport.pipeline.convert.mark_conflicts import settlements
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import is_gpu_source
from hipport.project.encoding import encode
from hipport.syntax.ambiguity import ambiguous_place
from hipport.syntax.document import Document
from hipport.syntax.nesting import too_deep

_FEW_FILES = 20
"""These make less garbage than it is worth to walk through all that start-up has made."""


class Converted(NamedTuple):
    """All that the rest of a run needs of one file, so that its document need not be kept."""

    change: FileChange | None
    findings: tuple[Finding, ...]
    ported: Counter[tuple[str, Means]]
    uses: Uses


def convert_sources(
    workspace: Workspace, paths: Sequence[str], style: Style, progress: Progress | None
) -> dict[str, Converted]:
    if len(paths) > 1 or (paths and workspace.survey.is_kept):
        workspace.survey.complete(paths)  # Or each process would make its own.
        _ = workspace.false_guard_macro
    convert = partial(_convert, workspace, style, len(paths) > _FEW_FILES)
    results = workspace.recall.results(
        f"{style} conversion", paths, convert, progress, lasts=lambda each: not may_not_recur(each.findings)
    )
    return dict(zip(paths, results, strict=True))


def _convert(workspace: Workspace, style: Style, collects: bool, path: str, context: Context) -> Converted:
    if collects:
        gc.collect(0)  # The last file's trees are cycles, and are cheapest to free while they are young.
    source, document = workspace.source(path), workspace.document(path)
    converted = _converted(source, document, workspace.unreadable.get(path), style, context)
    if is_gpu_source(path):  # These hold the most tokens, and are seldom included.
        workspace.forget(path)
    return converted


def _converted(
    source: Source, document: Document, why_unreadable: str | None, style: Style, context: Context
) -> Converted:
    """The result is kept between runs, so this learns of the project only through `context`."""
    path = source.path
    if why_unreadable is None:
        conversion = _conversion(path, document, context, style)
    else:
        finding = file_finding(path, context.rules.lint("unreadable-file"), why_unreadable)
        conversion = Conversion(document, (finding,))
    text = conversion.document.text
    change = (
        FileChange(path, encode(source, source.text), encode(source, text)) if text != source.text else None
    )
    return Converted(change, conversion.findings, conversion.ported, uses_of(conversion.document, context))


def _conversion(path: str, document: Document, context: Context, style: Style) -> Conversion:
    lint = context.rules.lint
    if place := too_deep(document):
        return Conversion(document, (Hit(lint("nested-too-deep"), *place).finding(path, document),))
    if ambiguous := ambiguous_place(document):
        offset, cause = ambiguous
        hit = Hit(lint("ambiguous-text"), Span(offset, offset), cause)
        return Conversion(document, (hit.finding(path, document),))
    try:
        if not (edits := settlements(document, context)):
            return convert_file(path, document, context, style)
        merged = convert_file(path, renewed(document, edits), context, style)
        found = Hit(lint("guard-outdated"), Span(*min(edits)[:2]), "").finding(path, document)
        conflict = replace(found, message="this guard's mark has a merge conflict", pending=True)
        return replace(merged, findings=(conflict, *(each for each in merged.findings if not each.pending)))
    except HipportError:
        raise
    except Exception as error:
        return Conversion(document, (file_finding(path, lint("internal-error"), repr(error)),))
