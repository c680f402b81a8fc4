"""What several commands have in common."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from io import StringIO
from pathlib import Path

import click

from hipport.model import Finding, HipportError, Plan, Severity, Style
from hipport.pipeline.workspace.load import project_rules
from hipport.project.project import open_project
from hipport.report.content import Report
from hipport.report.formats import FORMATS, write_report
from hipport.report.text import write
from hipport.rules.ruleset import builtin_rules

paths_argument = click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(readable=False))
style_option = click.option(
    "--style",
    type=click.Choice([style.value for style in Style]),
    help="guards: spell out each ported call under `#if defined(USE_ROCM)`. header: edit only where no "
    "header can help. Default: the project's setting, else the last run's style, else guards.",
)
format_option = click.option(
    "--output-format",
    type=click.Choice(FORMATS),
    default="full",
    show_default=True,
    envvar="HIPPORT_OUTPUT_FORMAT",
    help="How to write the findings.",
)
output_option = click.option(
    "-o",
    "--output-file",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the findings to this file, not to stdout.",
)
strict_option = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def complete_rule(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[str]:
    done, comma, start = incomplete.rpartition(",")
    return [done + comma + rule for rule in sorted(builtin_rules().by_id) if rule.startswith(start)]


def exit_code(found: Iterable[Finding], strict: bool = False) -> int:
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    return int(any(finding.severity in failing for finding in found))


def for_each_project(paths: tuple[str, ...], run: Callable[[tuple[str, ...]], Plan]) -> list[Plan]:
    """Runs on `paths`, and then on the part of them in each project that is nested in theirs."""
    plan = run(paths)
    inner = (tuple(str(plan.root / path) for path in each) for each in plan.nested)
    return [plan, *(found for each in inner for found in for_each_project(each, run))]


def print_report(report: Report, output_format: str, output_file: Path | None = None) -> None:
    """Write to stdout, or to `output_file`. The descriptions of the project's rules are filled in."""
    if output_format in ("sarif", "html") and not report.rules:
        report = replace(report, rules=project_rules(open_project(report.root)).by_id)
    if output_format == "sarif":
        from hipport.report.ci import sarif_omission

        if omission := sarif_omission(len(report.findings)):
            write([[omission]], sys.stderr)
    if output_file is None:
        write_report(report, output_format, sys.stdout)
        return
    text = StringIO()
    write_report(report, output_format, text)
    save(output_file, text.getvalue())


def save(output_file: Path, text: str) -> None:
    try:
        output_file.parent.mkdir(parents=True, exist_ok=True)
        output_file.write_text(text, "utf-8")
    except OSError as error:
        raise HipportError(f"{output_file}: cannot write: {error.strerror}") from error


def report_untracked(plan: Plan) -> bool:
    """pre-commit notices changes to tracked files only, so a new header would be left out of the commit."""
    import shlex

    from hipport.project.tracking import untracked

    created = [change.path for change in plan.changes if change.before is None]
    files = untracked(plan.root, [plan.folder, *created])
    if files:
        folder = Path(os.path.relpath(plan.root / plan.folder))
        names = dict.fromkeys(folder.as_posix() if folder in Path(file).parents else file for file in files)
        message = "The ROCm build needs these files, and git does not track them yet:"
        write([[], [(message, "bold red")], [f"  git add {shlex.join(names)}"]], sys.stdout)
    return bool(files)
