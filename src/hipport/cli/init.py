"""Sets a repository up so that its port stays up to date."""

import sys
from collections.abc import Iterator

import click

import hipport
from hipport.model import Plan, Style
from hipport.pipeline.init.team_files import Setup, plan_setup
from hipport.project.settings import Settings
from hipport.report import diff
from hipport.report.text import Line, shown_path, write


@click.command()
@click.argument("path", required=False)
@click.option(
    "--ci",
    "hosts",
    multiple=True,
    type=click.Choice(["github", "gitlab", "none"]),
    help="Where to add the job. Default: what the repository uses, else github.",
)
@click.option(
    "--source",
    metavar="ADDRESS",
    help="Where the hook and the job get hipport, as pip names it: git+URL@TAG-OR-COMMIT, or a wheel. "
    "Default: the git repository that this hipport was installed from, if any.",
)
@click.option("--diff", "show_diff", is_flag=True, help="Print the changes as a patch and write nothing.")
def init(path: str | None, hosts: tuple[str, ...], source: str | None, show_diff: bool) -> None:
    """Add the settings, a pre-commit hook and a CI job for the project at PATH. Overwrites nothing."""
    setup = plan_setup(path, hosts, source)
    changes = tuple(each.change for each in setup.additions if each.change)
    plan = Plan(setup.top, Settings.folder, Style.GUARDS, changes=changes)
    if show_diff:
        sys.stdout.buffer.writelines(diff.patch(plan))
        sys.stdout.buffer.flush()
    else:
        hipport.apply(plan)
    write(_summary(setup, "Would add" if show_diff else "Added"), sys.stderr if show_diff else sys.stdout)
    sys.exit(int(any(each.problem for each in setup.additions)))


def _summary(setup: Setup, added: str) -> Iterator[Line]:
    for each in setup.additions:
        file = shown_path(setup.top / each.path)
        if each.problem:
            yield [(f"Left {file} as it is: {each.problem}.", "bold red"), f" Add {each.what} yourself:"]
            yield from ([f"    {line}"] for line in each.snippet.splitlines())
        elif each.change:
            yield [(f"{added} {each.what}: {file}", "bold")]
        else:
            yield [f"Kept {each.what} in {file}."]
    if setup.left_to_do:
        yield []
        yield [("Left for you:", "bold yellow")]
        yield from ([f"  {step}"] for step in setup.left_to_do)
