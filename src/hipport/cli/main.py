"""The commands. Exit codes: 0 nothing left to do, 1 errors remain, 2 could not run."""

import shlex
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

import hipport
from hipport.model import Finding, HipportError, Severity, Style
from hipport.pipeline.examples import needs_more_than_source, run_examples
from hipport.pipeline.opening import project_rules
from hipport.project.project import open_project
from hipport.report import diff, findings, rules, summary
from hipport.report.audit import audit_lines, superfluous_lines
from hipport.report.text import counted, shown_path, write
from hipport.rules.ruleset import load_rules
from hipport.toolchain import headers
from hipport.toolchain.audit import audit_tables, render_table, supplied_by_hip

_paths = click.argument("paths", nargs=-1, metavar="[PATH]...")
_style = click.option(
    "--style",
    type=click.Choice([style.value for style in Style]),
    help="guards: spell out each ported call under `#if defined(USE_ROCM)`. header: edit only where no "
    "header can help. Default: the project's setting, else the last run's style, else guards.",
)


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (HipportError, OSError) as error:
            write([[("error: ", "bold red"), str(error)]], sys.stderr)
            ctx.exit(2)


def _exit_code(found: Iterable[Finding], strict: bool = False) -> int:
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    return int(any(finding.severity in failing for finding in found))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="hipport")
def main() -> None:
    """Port CUDA projects to AMD GPUs, and leave their NVIDIA build as it was."""


@main.command()
@_paths
@_style
@click.option("--diff", "show_diff", is_flag=True, help="Print the changes as a patch and write nothing.")
@click.option(
    "--no-build", is_flag=True, expose_value=False, help="Leave build files alone, as every run does."
)
@click.option(
    "--semantic", is_flag=True, help="Check the port with hipcc, and repair what only clang rejects."
)
def convert(paths: tuple[str, ...], style: str | None, show_diff: bool, semantic: bool) -> None:
    """Port the sources under each PATH in place, and write hip_compat/."""
    plan = hipport.plan(paths, style=style, semantic=semantic)
    if show_diff:
        sys.stdout.buffer.writelines(diff.patch(plan))
        sys.stdout.buffer.flush()
    else:
        hipport.apply(plan)
    write(summary.convert_summary(plan, written=not show_diff), sys.stderr if show_diff else sys.stdout)
    sys.exit(_exit_code(plan.remaining))


@main.command()
@_paths
@_style
@click.option("--output-format", type=click.Choice(["full", "concise"]), default="full", show_default=True)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def check(paths: tuple[str, ...], style: str | None, output_format: str, strict: bool) -> None:
    """Report what `convert` would change, and what needs a person. Writes nothing."""
    plan = hipport.plan(paths, style=style)
    render = findings.full if output_format == "full" else findings.concise
    write(render(plan.root, plan.findings), sys.stdout)
    sys.stdout.flush()
    write(summary.check_summary(plan), sys.stderr)
    sys.exit(_exit_code(plan.findings, strict))


@main.command()
@click.argument("path", default=".")
@click.option("--host", is_flag=True, help="For a host compiler such as g++, instead of hipcc.")
def flags(path: str, host: bool) -> None:
    """Print the flags with which hipcc compiles the converted project at PATH."""
    # Quotes only where a shell needs them: `$(hipport flags)` would pass them on as they are.
    quoted = (
        shlex.quote(flag) if set(flag) & set(" \t\n'\"\\$`") else flag
        for flag in hipport.flags(path, host=host)
    )
    click.echo(" ".join(quoted))


@main.command()
@_paths
@click.option("--diff", "show_diff", is_flag=True, help="Print the changes as a patch and write nothing.")
def revert(paths: tuple[str, ...], show_diff: bool) -> None:
    """Take the port out of the sources under each PATH. Your own edits stay."""
    plan = hipport.plan_revert(paths)
    if show_diff:
        sys.stdout.buffer.writelines(diff.patch(plan))
        write(findings.concise(plan.root, plan.findings), sys.stderr)
    else:
        hipport.apply(plan)
        write(summary.revert_summary(plan), sys.stdout)
    sys.exit(_exit_code(plan.findings))


@main.command()
@click.argument("query", metavar="[ID or CUDA name]", required=False)
def rule(query: str | None) -> None:
    """List the rules, explain one, or say what becomes of a CUDA name or header."""
    ruleset = project_rules(open_project("."))
    write(rules.explanation(query, ruleset) if query else rules.listing(ruleset), sys.stdout)


@main.command()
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


@main.command()
@click.option(
    "--cuda-include", multiple=True, type=_folder, help="CUDA's headers (repeatable). Default: found."
)
@click.option(
    "--hip-include", multiple=True, type=_folder, help="ROCm's headers (repeatable). Default: found."
)
@click.option("--verbose", is_flag=True, help="List every difference, not only the missing twins.")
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
            result.rule.derived.table.write_text(render_table(result))
    write(superfluous_lines(supplied_by_hip(ruleset, hip)), sys.stdout)
    sys.exit(int(any(result.missing_twins for result in results)))
