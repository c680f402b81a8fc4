"""The options of the commands that call hipcc."""

import functools
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from hipport.toolchain.commands import CompilerOptions
from hipport.toolchain.database import with_option_files

_OPTIONS = (
    click.option(
        "-I",
        "include_folders",
        multiple=True,
        metavar="FOLDER",
        type=click.Path(file_okay=False, path_type=Path),
        help="Look for headers here too.",
    ),
    click.option("-D", "macros", multiple=True, metavar="NAME[=VALUE]", help="Define a macro."),
    click.option("--flag", "flags", multiple=True, help="Pass a flag to hipcc, as in --flag=-std=c++20."),
    click.option(
        "-p",
        "--compile-commands",
        type=click.Path(exists=True, path_type=Path),
        help="The compile_commands.json to use, or its folder. Default: the one in the project's root "
        "or in a build folder there.",
    ),
    click.option(
        "--hipcc",
        metavar="PROGRAM",
        help="The hipcc or amdclang++ to use. Default: $HIPCC, else found on PATH or under $ROCM_PATH.",
    ),
    click.option(
        "-j",
        "--jobs",
        type=click.IntRange(min=1),
        help="How many compiles run at once. Default: one for each core.",
    ),
    click.option("--no-cache", is_flag=True, help="Neither use nor keep earlier compiles."),
)


def compiler_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hands them to `command` as one argument, `options`."""

    @functools.wraps(command)
    def gathered(
        include_folders: tuple[Path, ...],
        macros: tuple[str, ...],
        flags: tuple[str, ...],
        compile_commands: Path | None,
        hipcc: str | None,
        jobs: int | None,
        no_cache: bool,
        **others: Any,
    ) -> None:
        given = (
            *(f"-I{folder.absolute()}" for folder in include_folders),
            *(f"-D{each}" for each in macros),
            *_expanded(flags),
        )
        # Left to itself, Python would end at once, and leave compilers or the program running.
        earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        try:
            command(options=CompilerOptions(hipcc, given, compile_commands, jobs, not no_cache), **others)
        finally:
            signal.signal(signal.SIGTERM, earlier)

    return functools.reduce(lambda function, option: option(function), reversed(_OPTIONS), gathered)


def _expanded(flags: tuple[str, ...]) -> list[str]:
    try:
        return list(with_option_files(flags, Path.cwd()))
    except (OSError, ValueError) as error:
        raise click.UsageError(f"--flag names a file of options that cannot be read: {error}") from error


def timeout_option(meaning: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        "--timeout",
        type=click.IntRange(0, 10**6),
        default=600,
        show_default=True,
        metavar="SECONDS",
        help=f"{meaning} 0 is no limit.",
    )
