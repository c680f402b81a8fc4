"""Converts the selected files, each on its own, so that one bad file never stops the rest."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hipport.engine.context import file_finding
from hipport.model import FileChange, Finding, HipportError, Means, Progress, Style
from hipport.pipeline.file import Conversion, convert_file
from hipport.pipeline.needs import Uses, uses_of
from hipport.pipeline.parallel import map_on_all_cores
from hipport.pipeline.workspace import Includes, Workspace
from hipport.project.encoding import encode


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
        workspace.survey.complete()  # Or each process would make its own.
    results = map_on_all_cores(partial(_convert, workspace, style), paths, progress)
    converted = dict(zip(paths, results, strict=True))
    workspace.known_includes.update({path: each.includes for path, each in converted.items()})
    return converted


def _convert(workspace: Workspace, style: Style, path: str) -> Converted:
    source, document = workspace.source(path), workspace.document(path)
    includes, lint = workspace.includes(path), workspace.rules.lint
    if path in workspace.unreadable:
        reason = workspace.unreadable[path]
        conversion = Conversion(document, (file_finding(path, lint("unreadable-file"), reason),))
    else:
        try:
            conversion = convert_file(path, document, workspace.context(path), style)
        except HipportError:
            raise
        except Exception as error:
            conversion = Conversion(document, (file_finding(path, lint("internal-error"), repr(error)),))
    text = conversion.document.text
    change = (
        FileChange(path, encode(source, source.text), encode(source, text)) if text != source.text else None
    )
    uses = uses_of(workspace, path, conversion.document)
    return Converted(change, conversion.findings, conversion.ported, uses, includes)
