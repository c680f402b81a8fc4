"""The lint."""

import sys
from pathlib import Path

import click

import hipport
from hipport.cli import shared
from hipport.report import summary
from hipport.report.content import Report
from hipport.report.progress import progress_bar
from hipport.report.text import write


@click.command()
@shared.paths_argument
@shared.style_option
@shared.format_option
@shared.output_option
@shared.strict_option
def check(
    paths: tuple[str, ...], style: str | None, output_format: str, output_file: Path | None, strict: bool
) -> None:
    """Report what `convert` would change, and what needs a person. Writes nothing."""
    with progress_bar("Checking") as progress:
        plan = hipport.plan(paths, style=style, progress=progress, next_steps=False)
    shared.print_report(Report(plan.root, plan.findings, plan.files, plan.ported), output_format, output_file)
    write(summary.check_summary(plan), sys.stderr)
    sys.exit(shared.exit_code(plan.findings, strict))
