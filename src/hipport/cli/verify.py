"""Compiles a converted project with real compilers."""

import re
import sys
from pathlib import Path

import click

from hipport.cli import shared
from hipport.cli.compiling import compiler_options, timeout_option
from hipport.pipeline.verify import verification as pipeline
from hipport.report.content import Report
from hipport.report.progress import progress_bar
from hipport.report.text import write
from hipport.report.verify_summary import verification_summary
from hipport.toolchain.commands import CompilerOptions

_DEFAULT_ARCHITECTURES = ("gfx90a", "gfx942", "gfx1100")
"""Both wavefront widths, and gfx942, which has no texture hardware and 8-bit floats of its own."""


@click.command()
@shared.paths_argument
@click.option(
    "--arch",
    "architectures",
    multiple=True,
    help="An AMD GPU (repeatable). Default: gfx90a, gfx942 and gfx1100.",
)
@click.option(
    "--base",
    metavar="REV",
    help="Compare the PTX with that of this git revision, not with that of the source without its guards.",
)
@click.option("--nvcc", metavar="PROGRAM", help="Default: PATH, then CUDA_HOME.")
@click.option("--no-nvcc", is_flag=True, help="Leave the NVIDIA side out.")
@click.option("--cuda-arch", metavar="SM", help="For the PTX. Default: the build's newest, else sm_90.")
@timeout_option("How long one compile may take.")
@compiler_options
@shared.format_option
@shared.output_option
@shared.strict_option
def verify(
    paths: tuple[str, ...],
    architectures: tuple[str, ...],
    base: str | None,
    nvcc: str | None,
    no_nvcc: bool,
    cuda_arch: str | None,
    timeout: int,
    options: CompilerOptions,
    output_format: str,
    output_file: Path | None,
    strict: bool,
) -> None:
    """Compile each GPU file with hipcc, and show with nvcc that the NVIDIA side is unchanged."""
    if base == "":
        raise click.UsageError("--base is empty; name the revision from before the port")
    if no_nvcc and (base or nvcc or cuda_arch):
        raise click.UsageError("--base, --nvcc and --cuda-arch do not go with --no-nvcc")
    if cuda_arch and not re.fullmatch(r"(sm|compute)_\d+[af]?", cuda_arch):
        raise click.UsageError(f"--cuda-arch {cuda_arch}: give a name such as sm_90")
    cuda = pipeline.CudaOptions(not no_nvcc, nvcc, cuda_arch, base)
    with progress_bar("Compiling") as progress:
        result = pipeline.verify(
            paths, architectures or _DEFAULT_ARCHITECTURES, options, cuda, timeout or None, progress
        )
    report = Report(
        result.project.root, result.findings, list(dict.fromkeys(file.path for file in result.files))
    )
    shared.print_report(report, output_format, output_file)
    write(verification_summary(result), sys.stderr)
    sys.exit(shared.exit_code(result.findings, strict or result.project.settings.strict))
