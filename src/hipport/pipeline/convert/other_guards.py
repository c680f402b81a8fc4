"""Reports what is wrong with guards and conditions that this run does not edit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from hipport.engine.context import Hit
from hipport.model import FileChange, Finding, Severity, Span
from hipport.pipeline.convert.guard_review import unkept_guard_hits
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role, is_gpu_source, lies_in
from hipport.project.project import Project
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import find_guards
from hipport.syntax.nesting import too_deep
from hipport.syntax.preprocessor.passes import GUARD_MACRO
from hipport.syntax.regex import Regex

_EDITED_CONDITION = Regex(rf"(?:\|\|\s*|&&\s*!\s*)defined\s*\(\s*{GUARD_MACRO}\s*\)(?!\s*&&\s*{GUARD_MACRO})")


def skipped_guard_findings(
    project: Project, workspace: Workspace, selected: Sequence[str]
) -> Iterator[Finding]:
    """In files that were converted once, and have since been excluded or moved among bundled code."""
    left_out = workspace.left_out
    skipped = (
        path
        for path in workspace.sources(Role.BUNDLED)
        if is_named(project, path) and (is_gpu_source(path) or path not in left_out.files)
    )
    has_owner = frozenset(left_out.roots)
    starts = [*selected, *(path for path in skipped if not lies_in(path, has_owner))]
    for path in sorted(workspace.reached_from(starts).difference(selected)):
        if workspace.roles[path] in (Role.OWN, Role.LINK) or lies_in(path, has_owner):
            continue
        document = workspace.document(path)
        if find_guards(document) and not too_deep(document):
            yield from (
                hit.finding(path, document) for hit in unkept_guard_hits(document, workspace.context(path))
            )


def guard_macro_findings(workspace: Workspace, changes: Mapping[str, FileChange | None]) -> Iterator[Finding]:
    """Where the NVIDIA build defines USE_ROCM too. `changes` has each file that this run converts."""
    if not changes or not workspace.false_guard_macro:
        return
    source, span = workspace.false_guard_macro
    hit = Hit(workspace.rules.lint("rocm-macro-defined"), span, GUARD_MACRO)
    yield hit.finding(source, Document(workspace.text(source), {}))
    lint = workspace.rules.lint("rocm-test-always-true")
    for path in workspace.sources(Role.OWN, Role.BUNDLED, Role.CUDA_ONLY):
        if GUARD_MACRO not in workspace.text(path):
            continue
        document = workspace.document(path)
        for guard in find_guards(document):
            is_left = not guard.macro or not changes.get(path)
            first_line = Span(guard.whole.start, guard.mark.start)
            if is_left and f"defined({GUARD_MACRO})" in document.code[slice(*first_line)]:
                yield replace(Hit(lint, first_line, source).finding(path, document), severity=Severity.ERROR)
        if workspace.roles[path] is Role.OWN:
            for found in _EDITED_CONDITION.finditer(document.code):
                yield Hit(lint, Span(*found.span()), source).finding(path, document)
