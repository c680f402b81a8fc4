"""Builds a program for `run` with the stand-in for ROCm, so that it can load this system's libraries."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from hipport.simulator.build import BuildError
from hipport.simulator.driver import Toolchain
from hipport.toolchain.commands import Command
from hipport.toolchain.dependencies import SCRATCH_PREFIX
from hipport.toolchain.processes import call, in_parallel


def build_with(
    toolchain: Toolchain, commands: Sequence[Command], libraries: Sequence[Path], jobs: int | None
) -> bytes:
    def hipcc(arguments: Sequence[str], folder: Path, task: str) -> None:
        code, messages = call([f"{toolchain.rocm}/bin/hipcc", *arguments], folder, None)
        if code != 0:
            raise BuildError(f"hipcc cannot {task} with this system's C and C++ libraries", messages)

    def compile_one(unit: tuple[str, Command]) -> None:
        output, command = unit
        source = ("-x", command.language, str(command.file))
        arguments = ["-O3", *command.compile_flags, "-w", "-c", *source, "-o", output]
        hipcc(arguments, command.folder, f"compile {command.file}")

    with TemporaryDirectory(prefix=SCRATCH_PREFIX) as scratch:
        units = {f"{scratch}/{number}.o": command for number, command in enumerate(commands)}
        in_parallel(compile_one, list(units.items()), jobs)
        flags = [*dict.fromkeys(flag for command in commands for flag in command.link_flags)]
        flags += [f"-Wl,-rpath,{each.parent}" for each in libraries if ".so" in each.suffixes]
        program = Path(scratch, "program")
        hipcc([*units, *map(str, libraries), *flags, "-o", str(program)], Path.cwd(), "link the program")
        return program.read_bytes()
