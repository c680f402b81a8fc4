"""Makes a note of each finding about something that ROCm lacks, if it lies under a macro that is off by default."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hipport.model import Build, Finding, Severity
from hipport.pipeline.workspace import Workspace
from hipport.project.discovery import is_source
from hipport.project.project import Project
from hipport.rules.kinds import ANYWHERE, Lint


def with_optional_code_as_notes(
    project: Project, workspace: Workspace, builds: Sequence[Build], findings: Sequence[Finding]
) -> Iterator[Finding]:
    lacking = {each for each in findings if is_source(each.path) and _says_rocm_lacks(workspace, each)}
    if not lacking:
        yield from findings
        return
    # Imported here because the readers of build files are slow to load.
    from hipport.pipeline.default_macros import DefaultMacros

    defaults = DefaultMacros(project, workspace, builds)
    for finding in findings:
        if finding in lacking and (macro := defaults.switch_of(finding.path, finding.line)):
            yield replace(
                finding,
                severity=Severity.NOTE,
                message=f"{finding.message}; this is compiled only with `{macro}`, which is off by default",
                help=f"Leave `{macro}` off in the ROCm build. If you need it: {finding.help}",
            )
        else:
            yield finding


def _says_rocm_lacks(workspace: Workspace, finding: Finding) -> bool:
    rule = workspace.rules.by_id[finding.rule]
    if finding.pending or finding.severity is Severity.NOTE or not isinstance(rule, Lint):
        return False
    is_missing_name = bool(rule.names or rule.name_pattern) and rule.where == ANYWHERE
    return bool(rule.includes) or is_missing_name or rule.id == "no-hip-twin"
