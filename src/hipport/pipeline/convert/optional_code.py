"""Lowers the findings about what ROCm lacks, where the code is not compiled by default."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hipport.model import Build, Finding, Severity
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import is_source
from hipport.project.project import Project
from hipport.rules.kinds import Lint
from hipport.rules.matchers import Asm, Includes, NamePattern, Names
from hipport.rules.where import ANYWHERE
from hipport.syntax.preprocessor.directives import Branch
from hipport.syntax.regex import Regex

_ASKS_FOR_HEADER = Regex(r"""(?:.*&&)?\s*__has_include\s*\(\s*["<]([^">]+)""")


def with_optional_code_as_notes(
    project: Project, workspace: Workspace, builds: Sequence[Build], findings: Sequence[Finding]
) -> Iterator[Finding]:
    lacking = {each for each in findings if is_source(each.path) and _says_rocm_lacks(workspace, each)}
    if not lacking:
        yield from findings
        return
    # Imported here because the readers of build files are slow to load.
    from hipport.pipeline.workspace.default_macros import DefaultMacros

    defaults = DefaultMacros(project, workspace, builds)
    for finding in findings:
        if finding in lacking and (macro := defaults.switch_of(finding.path, finding.line)):
            yield replace(
                finding,
                severity=Severity.NOTE,
                message=f"{finding.message}; this is compiled only with `{macro}`, which is off by default",
                help=f"Leave `{macro}` off in the ROCm build. If you need it: {finding.help}",
            )
        elif (
            finding in lacking
            and finding.severity is Severity.ERROR
            and (test := _own_test(workspace, finding))
        ):
            has_other_way = len(test.chain.branches) > 1
            yield replace(
                finding,
                severity=Severity.NOTE if has_other_way else Severity.WARNING,
                message=f"{finding.message}; `__has_include` leaves this branch out of the ROCm build",
            )
        else:
            yield finding


def _own_test(workspace: Workspace, finding: Finding) -> Branch | None:
    """The branch around an include that is taken only where that header, or one like it, exists."""
    document, rule = workspace.document(finding.path), workspace.rules.by_id[finding.rule]
    inner = document.branch_at(document.line_start(finding.line))
    for branch in inner.outwards() if inner else ():
        asked = _ASKS_FOR_HEADER.match(document.text, branch.directive.body_start, branch.directive.end)
        if asked and "||" not in branch.directive.test and workspace.rules.include_lint(asked[1]) is rule:
            return branch
    return None


def _says_rocm_lacks(workspace: Workspace, finding: Finding) -> bool:
    rule = workspace.rules.by_id[finding.rule]
    if finding.pending or finding.severity is Severity.NOTE or not isinstance(rule, Lint):
        return False
    is_named = bool(rule.matcher(Names) or rule.matcher(NamePattern))
    # A hazard stays as it is: if someone turns the macro on, no compiler will tell them of it.
    is_missing_name = is_named and (rule.where == ANYWHERE or rule.severity is Severity.ERROR)
    return bool(rule.matcher(Includes) or rule.matcher(Asm)) or is_missing_name or rule.id == "no-hip-twin"
