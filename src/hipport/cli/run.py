"""Runs a converted program on the CPU."""

import os
import re
import signal
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace

import click

from hipport.cli.compiling import compiler_options, timeout_option
from hipport.model import HipportError
from hipport.pipeline.simulation import open_program
from hipport.report.comparison import Run, comparison, exit_code
from hipport.report.progress import progress_bar
from hipport.report.text import write
from hipport.simulator.build import BuildError
from hipport.simulator.execute import RunOptions, execute
from hipport.simulator.shared_input import SharedInput
from hipport.simulator.support import DEFAULT_ARCHITECTURES
from hipport.toolchain.commands import CompilerOptions

_PROGRAM_ARGUMENTS = "hipport.program_arguments"


class _KeepsArgumentsApart(click.Command):
    """click would count what follows `--` among the files."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        ctx.meta[_PROGRAM_ARGUMENTS] = args[end + 1 :]
        return super().parse_args(ctx, args[:end])


@click.command(cls=_KeepsArgumentsApart)
@click.argument("files", nargs=-1, required=True, metavar="FILE... [-- ARGUMENT...]")
@click.option("--arch", "architectures", multiple=True, help="The GPU to model. Default: gfx90a.")
@click.option(
    "--compare",
    is_flag=True,
    help="Run for two GPUs, by default gfx90a (64 lanes) and gfx1100 (32), and show the differences.",
)
@click.option(
    "--ignore",
    "ignored",
    multiple=True,
    metavar="REGEX",
    help="With --compare, leave out the lines that match, such as timings.",
)
@click.option("--rdc", is_flag=True, help="Let device code use what other files define, as nvcc's -rdc does.")
@click.option("--strict", is_flag=True, help="Stop at the first warning, with exit code 122.")
@click.option("--zero-fill", is_flag=True, help="Fill new device and shared memory with 0, not 0xAB.")
@click.option("--reverse-waves", is_flag=True, help="Run a block's last wavefront first, to expose races.")
@click.option("--no-sanitize", is_flag=True, help="Do not look for races or reads of unwritten memory.")
@timeout_option("How long the program may run.")
@compiler_options
@click.pass_context
def run(
    context: click.Context,
    files: tuple[str, ...],
    architectures: tuple[str, ...],
    compare: bool,
    ignored: tuple[str, ...],
    rdc: bool,
    strict: bool,
    zero_fill: bool,
    reverse_waves: bool,
    no_sanitize: bool,
    timeout: int,
    options: CompilerOptions,
) -> None:
    """Run a converted program on the CPU, with an AMD GPU's wavefront. Needs hipcc, but no GPU.

    The exit code is the program's own, unless the simulator stops it: 123 means a deadlock, 124 the time
    limit, 125 a feature that is not modelled, 134 an assertion or a trap, and 139 a bad address. It is 2 if
    the program could not be built. Rounding, timing and memory order are not modelled.
    """
    architectures = architectures or DEFAULT_ARCHITECTURES[: 1 + compare]
    if len(architectures) != 1 + compare:
        raise click.UsageError("give one --arch, or two with --compare")
    if ignored and not compare:
        raise click.UsageError("--ignore needs --compare")
    patterns = [_compiled(pattern) for pattern in ignored]
    if rdc:
        options = replace(options, flags=(*options.flags, "-fgpu-rdc"))
    try:
        with progress_bar("Compiling") as progress:
            program = open_program(files, options, progress)
            built = [program.built_for(arch) for arch in architectures]
    except BuildError as error:
        write(([line.expandtabs()] for line in error.messages.splitlines()), sys.stderr)
        raise

    for guard in program.stale_guards:
        remark = "the ROCm branch is older than its CUDA branch; run `hipport convert` to try your edit"
        write([[f"{guard.path}:{guard.line}: ", ("warning ", "bold yellow"), remark]], sys.stderr)
    arguments = context.meta[_PROGRAM_ARGUMENTS]
    how = RunOptions(timeout, strict, zero_fill, reverse_waves, not no_sanitize)
    if not compare:
        ended = execute(built[0], program.name, arguments, how, capture=False)
        if ended.signal:
            write(
                [[f"the program's host code was ended by a signal: {signal.strsignal(ended.signal)}"]],
                sys.stderr,
            )
        sys.exit(ended.code)
    given = None if os.isatty(0) else SharedInput(0)
    runs = []
    for arch, each in zip(architectures, built, strict=True):
        with given.from_the_start() if given else nullcontext(subprocess.DEVNULL) as stdin:
            ended = execute(each, program.name, arguments, how, capture=True, stdin=stdin)
        runs.append(Run(f"{arch} ({each.wave_size} lanes)", ended))
    first, second = runs
    results, remarks = comparison(first, second, patterns)
    write(results, sys.stdout)
    sys.stdout.flush()
    write(remarks, sys.stderr)
    sys.exit(exit_code(first, second, patterns))


def _compiled(pattern: str) -> re.Pattern[str]:
    try:
        return re.compile(pattern)
    except re.error as error:
        raise HipportError(f"--ignore {pattern}: not a regular expression: {error}") from error
