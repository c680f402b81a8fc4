"""What several commands have in common."""

from collections.abc import Iterable

import click

from hipport.model import Finding, Severity, Style

paths_argument = click.argument("paths", nargs=-1, metavar="[PATH]...")
style_option = click.option(
    "--style",
    type=click.Choice([style.value for style in Style]),
    help="guards: spell out each ported call under `#if defined(USE_ROCM)`. header: edit only where no "
    "header can help. Default: the project's setting, else the last run's style, else guards.",
)


def exit_code(found: Iterable[Finding], strict: bool = False) -> int:
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    return int(any(finding.severity in failing for finding in found))
