"""The lint."""

import sys

import click

import hipport
from hipport.cli.shared import exit_code, paths_argument, style_option
from hipport.report import findings, summary
from hipport.report.text import write


@click.command()
@paths_argument
@style_option
@click.option("--output-format", type=click.Choice(["full", "concise"]), default="full", show_default=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def check(paths: tuple[str, ...], style: str | None, output_format: str, strict: bool) -> None:
    """Report what `convert` would change, and what needs a person. Writes nothing."""
    plan = hipport.plan(paths, style=style)
    render = findings.full if output_format == "full" else findings.concise
    write(render(plan.root, plan.findings), sys.stdout)
    sys.stdout.flush()
    write(summary.check_summary(plan), sys.stderr)
    sys.exit(exit_code(plan.findings, strict))
