"""Runs a project's own build and tests on the CPU."""

import signal
import sys
from pathlib import Path

import click

from hipport.cli.shared import save
from hipport.pipeline.own_build import open_own_build
from hipport.project.content_digest import content_digest
from hipport.report.simulation_results import simulation_json
from hipport.report.simulation_summary import summary, verdict
from hipport.report.text import write
from hipport.simulator.build import BuildError
from hipport.simulator.execute import RunOptions
from hipport.simulator.support import DEFAULT_ARCHITECTURES

_INTERRUPTED = frozenset(128 + each for each in (signal.SIGINT, signal.SIGTERM))


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option("--arch", "architectures", multiple=True, help="The GPU to model. Default: gfx90a.")
@click.option(
    "--compare",
    is_flag=True,
    help="Run for two GPUs, by default gfx90a (64 lanes) and gfx1100 (32), and show the differences.",
)
@click.option(
    "--check", is_flag=True, help="Exit with 1 if the command passes with no kernel run or with errors."
)
@click.option("--fresh", is_flag=True, help="Start from a new copy of the project, with nothing built.")
@click.option("--in-place", is_flag=True, help="Run in the project itself, not in a copy.")
@click.option("--strict", is_flag=True, help="Stop a program at its first warning, with exit code 122.")
@click.option("--zero-fill", is_flag=True, help="Fill new device and shared memory with 0, not 0xAB.")
@click.option("--reverse-waves", is_flag=True, help="Run a block's last wavefront first, to expose races.")
@click.option("--no-sanitize", is_flag=True, help="Do not look for races or reads of unwritten memory.")
@click.option(
    "--timeout",
    type=click.IntRange(0, 10**6),
    default=0,
    metavar="SECONDS",
    help="How long each simulated program may run. Default: no limit.",
)
@click.option(
    "--hipcc", metavar="PROGRAM", help="hipcc or amdclang++. Default: HIPCC, then PATH, then ROCM_PATH."
)
@click.option("--no-cache", is_flag=True, help="Neither use nor keep earlier compiles.")
@click.option(
    "--results",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write what ran to this file as JSON, for `hipport describe`.",
)
def simulate(
    command: tuple[str, ...],
    architectures: tuple[str, ...],
    compare: bool,
    check: bool,
    fresh: bool,
    in_place: bool,
    strict: bool,
    zero_fill: bool,
    reverse_waves: bool,
    no_sanitize: bool,
    timeout: int,
    hipcc: str | None,
    no_cache: bool,
    results: Path | None,
) -> None:
    """Run the project's own build and tests on the CPU, with an AMD GPU's wavefront. Needs hipcc, but no GPU.

    COMMAND runs in a copy of the project that is kept for each GPU, so a build can be followed by its tests.
    Exits with the command's code, after a summary of the kernels that ran and the faults that were found.
    """
    architectures = architectures or DEFAULT_ARCHITECTURES[: 1 + compare]
    if len(architectures) != 1 + compare:
        raise click.UsageError("give one --arch, or two with --compare")
    if compare and in_place:
        raise click.UsageError("--compare needs a copy of the project for each GPU, so leave out --in-place")
    if results:
        save(results, "")  # A run that breaks off must not leave an earlier pass behind.
    build = open_own_build(architectures, hipcc, not no_cache)
    digest = content_digest(build.project) if results else ""
    options, runs = RunOptions(timeout, strict, zero_fill, reverse_waves, not no_sanitize), []
    for arch in architectures:
        try:
            runs.append(build.simulate(command, arch, options, in_place, fresh, records=compare))
        except BuildError as error:
            write(([line.expandtabs()] for line in error.messages.splitlines()), sys.stderr)
            raise
        if runs[-1].code in _INTERRUPTED:
            break
    if results:
        save(results, simulation_json(build, digest, command, architectures, runs))
    for run in runs:
        write(summary(run), sys.stderr)
    for guard in build.stale_guards:
        remark = "the ROCm branch is older than its CUDA branch; run `hipport convert` to try your edit"
        write([[f"{guard.path}:{guard.line}: ", ("warning ", "bold yellow"), remark]], sys.stderr)
    if len(runs) == 2:
        write([[], *verdict(runs)], sys.stderr)
    proves_little = build.stale_guards or any(run.journal.errors or not run.journal.launches for run in runs)
    sys.exit(next((run.code for run in runs if run.code), 1 if check and proves_little else 0))
