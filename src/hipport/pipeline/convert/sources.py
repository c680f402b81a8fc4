"""Converts the selected files, each on its own, so that one bad file never stops the rest."""

import gc
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from hipport.engine.context import Hit, file_finding
from hipport.model import FileChange, Finding, HipportError, Means, Progress, Span, Style
from hipport.pipeline.convert.file import Conversion, convert_file
from hipport.pipeline.convert.guard_review import renewed
from hipport.pipeline.convert.header_usage import Uses, uses_of
from hipport.pipeline.convert.mark_conflicts import settlements
from hipport.pipeline.parallel import map_on_all_cores
from hipport.pipeline.workspace.state import Includes, Workspace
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
    includes: Includes


def convert_sources(
    workspace: Workspace, paths: Sequence[str], style: Style, progress: Progress | None
) -> dict[str, Converted]:
    if len(paths) > 1:
        workspace.survey.complete(paths)  # Or each process would make its own.
        _ = workspace.false_guard_macro
    convert = _convert_and_collect if len(paths) > _FEW_FILES else _convert
    results = map_on_all_cores(partial(convert, workspace, style), paths, progress)
    converted = dict(zip(paths, results, strict=True))
    workspace.known_includes.update({path: each.includes for path, each in converted.items()})
    return converted


def _convert_and_collect(workspace: Workspace, style: Style, path: str) -> Converted:
    converted = _convert(workspace, style, path)
    gc.collect(0)  # The file's trees are cycles, and are cheapest to free while they are young.
    return converted


def _convert(workspace: Workspace, style: Style, path: str) -> Converted:
    source, document = workspace.source(path), workspace.document(path)
    includes, conversion = workspace.includes(path), _conversion(workspace, style, path, document)
    text = conversion.document.text
    change = (
        FileChange(path, encode(source, source.text), encode(source, text)) if text != source.text else None
    )
    uses = uses_of(workspace, path, conversion.document)
    if is_gpu_source(path):  # These hold the most tokens, and are seldom included.
        workspace.forget(path)
    return Converted(change, conversion.findings, conversion.ported, uses, includes)


def _conversion(workspace: Workspace, style: Style, path: str, document: Document) -> Conversion:
    lint = workspace.rules.lint
    if path in workspace.unreadable:
        return Conversion(
            document, (file_finding(path, lint("unreadable-file"), workspace.unreadable[path]),)
        )
    if place := too_deep(document):
        return Conversion(document, (Hit(lint("nested-too-deep"), *place).finding(path, document),))
    if ambiguous := ambiguous_place(document):
        offset, cause = ambiguous
        hit = Hit(lint("ambiguous-text"), Span(offset, offset), cause)
        return Conversion(document, (hit.finding(path, document),))
    try:
        context = workspace.context(path)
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
