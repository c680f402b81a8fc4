"""Counts the instructions of ported kernels beside hand-written HIP. docs/speed-of-ports.md has the results.

These are static counts from the compiler's assembly, and not timings.
"""

import re
import shutil
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

import hipport

KERNELS = Path(__file__).with_name("kernels")
_FUNCTION = re.compile(r"(?ms)^(\w+):\s*; @(.*?)^\.Lfunc_end(.*?; ScratchSize: \d+.*?)(?=^\t\.(?!set))")
# These only tell the hardware how to schedule the instructions around them.
_NOT_COUNTED = ("s_nop", "s_delay_alu", "s_clause")
_INCLUDED = re.compile(r'(?m)^\s*#\s*include\s*"(?:[^"]*/)?([^"/]+)"')


class Cost(NamedTuple):
    instructions: float
    lds_trips: float
    """Instructions that go through the LDS, which shuffles and shared memory both use."""
    registers: float
    spilled_bytes: float
    occupancy: float
    """Wavefronts on each SIMD. It is 0 for a function that is not a kernel."""


hipcc_option = click.option("--hipcc", default="hipcc", show_default=True)
arch_option = click.option("--arch", "archs", multiple=True, default=("gfx90a", "gfx1100"), show_default=True)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@hipcc_option
@arch_option
@click.option("--settings", default="", help="The text of a hipport.toml for the port.")
def idioms(hipcc: str, archs: Sequence[str], settings: str) -> None:
    """One small kernel for each common idiom. Each cell is: the port / by hand."""
    with _ported(KERNELS, f"exclude = ['*.hip']\n{settings}") as (port, flags):
        for arch in archs:
            ours = _costs(hipcc, arch, [port / "idioms.cu"], flags)
            theirs = _costs(hipcc, arch, [port / "by_hand.hip"], ["-munsafe-fp-atomics"])
            _heading(arch)
            for name, cost in ours.items():
                _row(name, cost, theirs.get(name))


@main.command()
@click.argument(
    "folders", nargs=-1, required=True, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@hipcc_option
@arch_option
@click.option("--flag", "more_flags", multiple=True, help="For both compiles, such as --flag=-DSIZE=8.")
def programs(folders: Sequence[Path], hipcc: str, archs: Sequence[str], more_flags: Sequence[str]) -> None:
    """FOLDERS are pairs: a CUDA program, then its hand port. Each cell is: the port / by hand.

    A row adds up the functions that both have. Registers are the most, and occupancy the least, of any.
    """
    if len(folders) % 2:
        raise click.UsageError("give the folders in pairs: a CUDA program, then its hand port")
    rows: dict[str, list[tuple[str, Cost, Cost]]] = defaultdict(list)
    for cuda, hand in zip(folders[::2], folders[1::2], strict=True):
        with _ported(cuda, "") as (port, flags):
            for arch in archs:
                ours = _costs(hipcc, arch, _sources(port), [*flags, *more_flags])
                # A hand port often shares the original's headers.
                theirs = _costs(hipcc, arch, _sources(hand), [f"-I{cuda.resolve()}", *more_flags])
                if not (names := sorted(ours.keys() & theirs.keys())):
                    raise click.ClickException(f"{cuda} and {hand} have no device function of the same name")
                rows[arch].append((cuda.name, *(_total([each[n] for n in names]) for each in (ours, theirs))))
    for arch, compared in rows.items():
        _heading(arch)
        for row in compared:
            _row(*row)
        ratio = statistics.geometric_mean(a.instructions / b.instructions for _, a, b in compared)
        click.echo(f"\nThe ports have {ratio:.2f} times the instructions (geometric mean).")


@contextmanager
def _ported(folder: Path, settings: str) -> Iterator[tuple[Path, list[str]]]:
    """A converted copy, and the flags that compile it."""
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch, "port")))
        (copy / "hipport.toml").write_text(f"build = false\n{settings}")
        # Exit code 1 says that findings remain.
        _output([sys.executable, "-m", "hipport", "convert", str(copy)], passing=(0, 1))
        yield copy, hipport.flags(copy)


def _sources(folder: Path) -> list[Path]:
    """The GPU sources that no other includes."""
    found = sorted(file for file in folder.resolve().rglob("*") if file.suffix in (".cu", ".hip"))
    included = {name for file in found for name in _INCLUDED.findall(file.read_text(errors="replace"))}
    return [file for file in found if file.name not in included]


def _costs(hipcc: str, arch: str, files: Sequence[Path], flags: Sequence[str]) -> dict[str, Cost]:
    """By function. A template counts as the mean of its instances, whose number may differ between ports."""
    command = [hipcc, f"--offload-arch={arch}", "-O3", "-std=c++17", "-w", *flags, "--cuda-device-only", "-S"]
    found = [each for file in files for each in _FUNCTION.findall(_output([*command, str(file), "-o", "-"]))]
    names = _output(["c++filt", "--no-params", *(each[0] for each in found)]).splitlines() if found else []
    instances = defaultdict(list)
    for name, (_, body, notes) in zip(names, found, strict=True):
        instances[name.partition("<")[0]].append(_cost(body, notes))
    return {name: Cost(*map(statistics.mean, zip(*costs, strict=True))) for name, costs in instances.items()}


def _cost(body: str, notes: str) -> Cost:
    opcodes = [each for each in re.findall(r"(?m)^\t([a-z]\w+)", body) if each not in _NOT_COUNTED]
    noted = {key: int(value) for key, value in re.findall(r"(?m)^; (\w+): (\d+)$", notes)}
    return Cost(
        len(opcodes),
        sum(each.startswith("ds_") for each in opcodes),
        noted.get("TotalNumVgprs", noted.get("NumVgprs", 0)),
        noted.get("ScratchSize", 0),
        noted.get("Occupancy", 0),
    )


def _total(costs: Sequence[Cost]) -> Cost:
    instructions, trips, registers, spilled, occupancy = zip(*costs, strict=True)
    return Cost(
        sum(instructions), sum(trips), max(registers), sum(spilled), min(filter(None, occupancy), default=0)
    )


def _heading(arch: str) -> None:
    click.echo(f"\n| {arch} | Instructions | LDS trips | Registers | Scratch bytes | Occupancy |")
    click.echo("|---" * (len(Cost._fields) + 1) + "|")


def _row(name: str, ours: Cost, theirs: Cost | None) -> None:
    columns = zip(ours, theirs, strict=True) if theirs else zip(ours, strict=True)
    cells = (" / ".join(f"{value:.0f}" for value in column) for column in columns)
    click.echo(f"| `{name}` | {' | '.join(cells)} |")


def _output(command: Sequence[str], passing: Sequence[int] = (0,)) -> str:
    if not shutil.which(command[0]):
        raise click.ClickException(f"{command[0]} is not installed")
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode not in passing:
        raise click.ClickException(f"{' '.join(command)} failed:\n{result.stderr[:2000]}")
    return result.stdout


if __name__ == "__main__":
    main()
