"""Writes the text of a pull request."""

import sys
from pathlib import Path

import click

from hipport.cli.shared import paths_argument, save
from hipport.pipeline.describe import description
from hipport.report.progress import progress_bar
from hipport.report.pull_request import pull_request
from hipport.report.text import write

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@paths_argument
@click.option(
    "--verify",
    "verify_files",
    multiple=True,
    type=_FILE,
    help="Include the results of `hipport verify --output-format json -o FILE` (repeatable).",
)
@click.option(
    "--simulate",
    "simulate_files",
    multiple=True,
    type=_FILE,
    help="Include the results of `hipport simulate --results FILE` (repeatable).",
)
@click.option(
    "--base",
    metavar="REV",
    help="The branch that the pull request is for. Default: the commit before the port.",
)
@click.option("-o", "--output-file", type=_FILE, help="Write the text to this file, not to stdout.")
def describe(
    paths: tuple[str, ...],
    verify_files: tuple[Path, ...],
    simulate_files: tuple[Path, ...],
    base: str | None,
    output_file: Path | None,
) -> None:
    """Write the text of a pull request for a converted project, in Markdown."""
    if base == "":
        raise click.UsageError("--base is empty; name the branch that the pull request is for")
    with progress_bar("Reading") as progress:
        port = description.describe(paths, base, verify_files, simulate_files, progress)
    text = pull_request(port)
    if output_file:
        save(output_file, text)
    else:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    remark = "was made from other code or settings, so it is left out; run its command again"
    write(([("warning: ", "bold yellow"), f"{file} {remark}"] for file in port.stale), sys.stderr)
