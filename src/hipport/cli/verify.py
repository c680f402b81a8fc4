"""Compiles a converted project with real compilers."""

import re
import sys
from dataclasses import replace
from pathlib import Path

import click

from hipport.cli import shared
from hipport.cli.compiling import compiler_options, timeout_option
from hipport.pipeline.verify import verification as pipeline
from hipport.project.content_digest import content_digest
from hipport.project.project import open_project
from hipport.report.content import Report
from hipport.report.progress import progress_bar
from hipport.report.text import write
from hipport.report.verify_details import verification_details
from hipport.report.verify_summary import verification_summaries
from hipport.toolchain.commands import CompilerOptions

_DEFAULT_ARCHITECTURES = ("gfx90a", "gfx942", "gfx1100")
"""Both wavefront widths, and gfx942, which has no texture hardware and 8-bit floats of its own."""


@click.command()
@shared.paths_argument
@click.option(
    "--arch",
    "architectures",
    multiple=True,
    help="An AMD GPU to compile for (repeatable). Default: gfx90a, gfx942 and gfx1100.",
)
@click.option(
    "--base",
    metavar="REV",
    help="Compare the PTX with that of this git revision, not with that of the source without its guards.",
)
@click.option(
    "--nvcc", metavar="PROGRAM", help="The nvcc to use. Default: found on PATH or under $CUDA_HOME."
)
@click.option("--no-nvcc", is_flag=True, help="Do not compare the NVIDIA build's PTX.")
@click.option(
    "--cuda-arch",
    metavar="SM",
    help="The NVIDIA GPU for which the PTX is compared. Default: the build's newest, else sm_90.",
)
@click.option(
    "--no-configure",
    is_flag=True,
    help="Do not run the project's CMake or make "
    "to learn its flags. Use this for a project that you do not trust.",
)
@click.option(
    "--build-arg",
    "build_arguments",
    multiple=True,
    metavar="ARG",
    help="Pass this to CMake or make (repeatable), as in --build-arg=-DWITH_TESTS=ON or --build-arg=MPI=0.",
)
@click.option("--no-link", is_flag=True, help="Compile only.")
@timeout_option("How long one compile, link or configure step may take.")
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
    no_configure: bool,
    build_arguments: tuple[str, ...],
    no_link: bool,
    timeout: int,
    options: CompilerOptions,
    output_format: str,
    output_file: Path | None,
    strict: bool,
) -> None:
    """Compile and link the port for AMD GPUs, and show with nvcc that the NVIDIA side is unchanged."""
    if base == "":
        raise click.UsageError("--base is empty; name the revision from before the port")
    if no_nvcc and (base or nvcc or cuda_arch):
        raise click.UsageError("--base, --nvcc and --cuda-arch do not go with --no-nvcc")
    if cuda_arch and not re.fullmatch(r"(sm|compute)_\d+[af]?", cuda_arch):
        raise click.UsageError(f"--cuda-arch {cuda_arch}: give a name such as sm_90")
    if build_arguments and (no_configure or options.database):
        raise click.UsageError("--build-arg does not go with --no-configure or -p")
    cuda = pipeline.CudaOptions(not no_nvcc, nvcc, cuda_arch, base)
    build = pipeline.BuildOptions(not no_configure, build_arguments, not no_link)
    # Taken first, so that an edit during the run makes the result out of date.
    digest = content_digest(open_project(paths)) if output_format == "json" else ""
    with progress_bar("Compiling") as progress:
        results = pipeline.verify(
            paths, architectures or _DEFAULT_ARCHITECTURES, options, cuda, timeout or None, progress, build
        )
    code = max(shared.exit_code(each.findings, strict or each.project.settings.strict) for each in results)
    shared.print_report(_report(results, digest, passed=not code), output_format, output_file)
    write(verification_summaries(results), sys.stderr)
    sys.exit(code)


def _report(results: list[pipeline.Verification], digest: str, passed: bool) -> Report:
    """With paths from the root of the first, which holds the others."""
    root = results[0].project.root

    def from_root(result: pipeline.Verification, path: str) -> str:
        return (result.project.root.relative_to(root) / path).as_posix()

    findings = (replace(f, path=from_root(each, f.path)) for each in results for f in each.findings)
    files = (from_root(each, file.path) for each in results for file in each.files)
    details = {"content_digest": digest, "verify": verification_details(results, passed)}
    return Report(root, sorted(set(findings)), list(dict.fromkeys(files)), details=details)
