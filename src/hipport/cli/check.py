"""The lint."""

import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import click

import hipport
from hipport.cli import shared
from hipport.cli.replay import recorded
from hipport.model import HipportError, Plan, may_not_recur
from hipport.pipeline.convert.selection import baseline_update, reported
from hipport.project.project import Project, open_project
from hipport.project.settings import PerPath
from hipport.project.watch import followed
from hipport.report import summary
from hipport.report.content import Report
from hipport.report.progress import progress_bar
from hipport.report.text import shown_path, write

_RULES_HELP = "ids, patterns such as 'texture-*', or folders such as 'hazards', with commas between"


@click.command()
@shared.paths_argument
@shared.style_option
@shared.format_option
@shared.output_option
@click.option(
    "--strict/--no-strict", default=None, help="Fail on warnings too. Default: the setting, else no."
)
@click.option(
    "--select",
    multiple=True,
    metavar="RULES",
    shell_complete=shared.complete_rule,
    help=f"Report only these: {_RULES_HELP}.",
)
@click.option(
    "--ignore",
    multiple=True,
    metavar="RULES",
    shell_complete=shared.complete_rule,
    help="Do not report these.",
)
@click.option(
    "--baseline",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file of accepted findings. Default: the setting, else hipport-baseline.json in the root.",
)
@click.option("--no-baseline", is_flag=True, help="Report the accepted findings too.")
@click.option(
    "--update-baseline",
    is_flag=True,
    help="Write today's findings to the baseline, so that only new ones are reported.",
)
def check(
    paths: tuple[str, ...],
    style: str | None,
    output_format: str,
    output_file: Path | None,
    strict: bool | None,
    select: tuple[str, ...],
    ignore: tuple[str, ...],
    baseline: Path | None,
    no_baseline: bool,
    update_baseline: bool,
) -> None:
    """Report what `convert` would change, and what needs a person. Edits no source."""
    if update_baseline and (select or ignore or no_baseline):
        raise click.UsageError(
            "--update-baseline goes by the settings, without --select, --ignore or --no-baseline"
        )
    if baseline and not update_baseline and not baseline.exists():
        raise HipportError(f"{baseline}: no such baseline; add --update-baseline to write it")
    codes = []

    def check_project(named: tuple[str, ...]) -> Plan:
        # A baseline's paths are relative to one root, so a nested project keeps its own.
        project = _with_options(open_project(named), select, ignore, baseline if named is paths else None)
        with progress_bar("Checking") as progress:
            plan = hipport.plan(named, style=style, progress=progress, next_steps=False, every_finding=True)
        if update_baseline and (plan.files or plan.findings or not plan.nested):
            hipport.apply(baseline_update(plan, project))
            write([[f"Updated {shown_path(project.root / project.settings.baseline)}."]], sys.stderr)
        plan = reported(plan, project, with_baseline=not no_baseline)
        codes.append(shared.exit_code(plan.findings, project.settings.strict if strict is None else strict))
        return plan

    plan = _joined(shared.for_each_project(paths, check_project))
    report = Report(plan.root, plan.findings, plan.files, plan.ported, silenced=plan.silenced)
    writes = update_baseline or output_file
    with nullcontext() if writes or may_not_recur(plan.findings) else recorded(max(codes)):
        shared.print_report(report, output_format, output_file)
        write(summary.check_summary(plan), sys.stderr)
    sys.exit(max(codes))


def _joined(plans: list[Plan]) -> Plan:
    """What a report needs of them, with paths from the root of the first, which holds the others."""
    whole, *inner = plans
    for plan in inner:
        prefix = plan.root.relative_to(whole.root)
        findings = (replace(each, path=(prefix / each.path).as_posix()) for each in plan.findings)
        whole = replace(
            whole,
            files=(*whole.files, *((prefix / path).as_posix() for path in plan.files)),
            findings=tuple(sorted([*whole.findings, *findings])),
            ported=whole.ported + plan.ported,
            silenced=whole.silenced + plan.silenced,
        )
    return whole


def _with_options(
    project: Project, select: tuple[str, ...], ignore: tuple[str, ...], baseline: Path | None
) -> Project:
    settings = project.settings
    chosen, dropped = (tuple(",".join(each).replace(",", " ").split()) for each in (select, ignore))
    if chosen:  # It replaces the settings' choice, apart from what they turn off for some paths.
        per_path = tuple(each._replace(select=()) for each in settings.per_path)
        settings = replace(settings, select=chosen, ignore=(), per_path=per_path)
    if dropped:  # It has the last word.
        settings = replace(settings, per_path=(*settings.per_path, PerPath(("*",), ignore=dropped)))
    if baseline:
        settings = replace(settings, baseline=followed(str(baseline)))
    return replace(project, settings=settings)
