"""The commands about rules and name tables."""

import sys
from pathlib import Path

import click

from hipport.cli.shared import complete_rule
from hipport.model import HipportError
from hipport.pipeline.examples import needs_more_than_source, run_examples
from hipport.pipeline.workspace.load import project_rules
from hipport.project.project import open_project
from hipport.report import rule_list
from hipport.report.audit_result import audit_lines, superfluous_lines
from hipport.report.text import counted, shown_path, write
from hipport.rules.name_tables import render_inventory, render_table
from hipport.rules.ruleset import load_rules
from hipport.toolchain import headers
from hipport.toolchain.audit import audit_tables, supplied_by_hip
from hipport.toolchain.toolkits import cuda_toolkits, toolkit_headers


@click.command()
@click.argument("query", metavar="[ID or CUDA name]", required=False, shell_complete=complete_rule)
def rule(query: str | None) -> None:
    """List the rules, explain one, or say what becomes of a CUDA name or header."""
    ruleset = project_rules(open_project("."))
    write(rule_list.explanation(query, ruleset) if query else rule_list.listing(ruleset), sys.stdout)


@click.command()
@click.argument("paths", nargs=-1, metavar="[RULE FILE or FOLDER]...", type=click.Path(path_type=Path))
def test(paths: tuple[Path, ...]) -> None:
    """Run the examples of the given rules, or of all built-in and project rules."""
    project = open_project(".")
    ruleset = load_rules([*(project.root / path for path in project.settings.rules), *paths])
    chosen = [
        each
        for each in ruleset.by_id.values()
        if not paths or any(Path(each.file).is_relative_to(path.resolve()) for path in paths)
    ]
    if not chosen:
        raise HipportError(f"no rules in {', '.join(map(str, paths))}")
    failures = [failure for each in chosen for failure in run_examples(each, ruleset)]
    for failure in failures:
        first, *rest = failure.problem.splitlines()
        place = f"{shown_path(Path(failure.rule.file))}:{failure.example.line}:"
        write(
            [[(place, "bold"), f" {failure.rule.id}: {first}"], *([f"  {line}"] for line in rest)], sys.stdout
        )
    examples = sum(
        len(each.matching) + len(each.ignored) for each in chosen if not needs_more_than_source(each)
    )
    click.echo(f"{counted(len(chosen), 'rule')}, {counted(examples, 'example')}, {len(failures)} failed")
    sys.exit(int(bool(failures)))


_folder = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command()
@click.option(
    "--cuda-include",
    multiple=True,
    type=_folder,
    help="A folder of CUDA's headers. Repeat it to compare several versions. Default: the installed ones.",
)
@click.option(
    "--hip-include",
    multiple=True,
    type=_folder,
    help="A folder of ROCm's headers. Repeat it to compare several versions. Default: the installed ones.",
)
@click.option("--verbose", is_flag=True, help="List every difference, not only the missing equivalents.")
@click.option("--write-tables", is_flag=True, help="Rewrite the rules' derived tables from these headers.")
def audit(
    cuda_include: tuple[Path, ...], hip_include: tuple[Path, ...], verbose: bool, write_tables: bool
) -> None:
    """Compare the name tables with the CUDA and HIP headers on this machine."""
    cuda, hip = cuda_include or headers.cuda_folders(), hip_include or headers.hip_folders()
    if not cuda or not hip:
        raise HipportError(
            f"found no {'HIP' if cuda else 'CUDA'} headers; give --{'hip' if cuda else 'cuda'}-include"
        )
    ruleset = project_rules(open_project("."))
    results = list(audit_tables(ruleset, cuda, hip))
    if all(result.skipped for result in results):
        raise HipportError(f"nothing to compare, since {results[-1].skipped}")
    for result in results:
        write(audit_lines(result, verbose), sys.stdout)
        if write_tables and result.rule.derived and not result.skipped:
            result.rule.derived.table.write_text(render_table(result.table))
    for lint in ruleset.lints if write_tables else ():
        # Only the toolkit's own folders can speak for the toolkit.
        if lint.inventory and headers.has_headers(["cuda_runtime.h"], cuda):
            found = {name for toolkit in cuda_toolkits(cuda) for name in toolkit_headers(toolkit)}
            lint.inventory.write_text(render_inventory(lint.toolkit_headers | found))
    write(superfluous_lines(supplied_by_hip(ruleset, hip)), sys.stdout)
    sys.exit(int(any(result.missing_twins for result in results)))
