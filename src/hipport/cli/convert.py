"""The commands that make a port, use it and take it out."""

import shlex
import sys
from collections.abc import Iterable, Iterator

import click

import hipport
from hipport.cli.shared import exit_code, for_each_project, paths_argument, report_untracked, style_option
from hipport.model import Plan
from hipport.project.lock import locked
from hipport.project.project import open_project
from hipport.report import diff, findings, summary
from hipport.report.progress import progress_bar
from hipport.report.text import Line, shown_path, write


@click.command()
@paths_argument
@style_option
@click.option("--diff", "show_diff", is_flag=True, help="Print the changes as a patch and write nothing.")
@click.option(
    "--no-build",
    is_flag=True,
    help="Do not edit build files. The build support in hip_compat/ is still written.",
)
@click.option(
    "--semantic", is_flag=True, help="Check the port with hipcc, and repair what only clang rejects."
)
@click.option("--require-tracked", is_flag=True, help="Fail while git does not track the generated files.")
def convert(
    paths: tuple[str, ...],
    style: str | None,
    show_diff: bool,
    no_build: bool,
    semantic: bool,
    require_tracked: bool,
) -> None:
    """Port the sources and build files under each PATH in place, and write hip_compat/."""
    # A hook names whatever is staged, which is no request to wire in what --no-build left alone.
    build = False if no_build else None if require_tracked else True
    stream, codes = sys.stderr if show_diff else sys.stdout, []

    def convert_project(named: tuple[str, ...]) -> Plan:
        _take_turn(named, show_diff)
        with progress_bar("Converting") as progress:
            plan = hipport.plan(named, style=style, semantic=semantic, progress=progress, build=build)
        if show_diff:
            sys.stdout.buffer.writelines(diff.patch(plan))
            sys.stdout.buffer.flush()
        else:
            hipport.apply(plan)
        settings = open_project(named).settings
        closing = summary.convert_summary(plan, not show_diff, (*settings.exclude, *settings.cuda_only))
        write(_headed(plan, closing, is_nested=named is not paths), stream)
        is_untracked = require_tracked and not show_diff and report_untracked(plan)
        codes.append(exit_code(plan.remaining) or int(is_untracked))
        return plan

    for_each_project(paths, convert_project)
    sys.exit(max(codes))


def _headed(plan: Plan, lines: Iterable[Line], is_nested: bool) -> Iterator[Line]:
    """A root that only holds other projects has nothing to say."""
    if is_nested:
        yield [(f"In {shown_path(plan.root)}, which is a project of its own:", "bold")]
    if plan.files or plan.changes or plan.findings or not plan.nested:
        yield from lines
        yield from [[]] if is_nested or plan.nested else []


@click.command()
@click.argument("path", default=".")
@click.option("--host", is_flag=True, help="Print the flags for a host compiler such as g++ instead.")
def flags(path: str, host: bool) -> None:
    """Print the flags with which hipcc compiles the converted project at PATH."""
    # Quotes only where a shell needs them: `$(hipport flags)` would pass them on as they are.
    quoted = (
        shlex.quote(flag) if set(flag) & set(" \t\n'\"\\$`") else flag
        for flag in hipport.flags(path, host=host)
    )
    click.echo(" ".join(quoted))


@click.command()
@paths_argument
@click.option("--diff", "show_diff", is_flag=True, help="Print the changes as a patch and write nothing.")
def revert(paths: tuple[str, ...], show_diff: bool) -> None:
    """Take the port out of the sources under each PATH. Your own edits stay."""

    def revert_project(named: tuple[str, ...]) -> Plan:
        _take_turn(named, show_diff)
        plan = hipport.plan_revert(named)
        if show_diff:
            sys.stdout.buffer.writelines(diff.patch(plan))
            write(findings.concise(plan.root, plan.findings), sys.stderr)
        else:
            hipport.apply(plan)
            write(_headed(plan, summary.revert_summary(plan), is_nested=named is not paths), sys.stdout)
        return plan

    sys.exit(max(exit_code(plan.findings) for plan in for_each_project(paths, revert_project)))


def _take_turn(paths: tuple[str, ...], only_reads: bool) -> None:
    """Wait for any other run that writes to the project, so that the plan is made from its result."""
    if not only_reads:
        click.get_current_context().with_resource(locked(open_project(paths).root))
