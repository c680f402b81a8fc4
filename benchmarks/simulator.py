"""Times the simulator beside that of another checkout, on a shuffle reduction and a tiled matrix product.

Each checkout ports and builds the same CUDA program, which times its own launches. Runs take turns, so that a
change in the machine's load falls on all of them, and the median of each is shown.
"""

import os
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from processes import Timing

PROGRAM = Path(__file__).with_name("simulator_kernels.cu")


@click.command(help=__doc__)
@click.argument("peer", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--arch", default="gfx90a", show_default=True)
@click.option("--repeats", type=click.IntRange(1), default=5, show_default=True)
def main(peer: Path, arch: str, repeats: int) -> None:
    with TemporaryDirectory() as scratch:
        theirs = _built(peer, Path(scratch, "peer"), arch)
        ours = _built(PROGRAM.parent.parent, Path(scratch, "own"), arch)
        unchecked, alone = {"HIPPORT_RUN_NO_SANITIZE": "1"}, {"HIPPORT_JOBS": "1"}
        runs = {
            "the peer": (theirs, {}),
            "checks on": (ours, {}),
            "checks off": (ours, unchecked),
            "checks on, one core": (ours, alone),
            "checks off, one core": (ours, unchecked | alone),
        }
        print(f"{arch}, {len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}")
        for kernel in ("reduction", "product"):
            rounds = [[_timed(*run, kernel) for run in runs.values()] for _ in range(repeats)]
            medians = [_median(list(timings)) for timings in zip(*rounds, strict=True)]
            for name, (wall, cpu) in zip(runs, medians, strict=True):
                print(
                    f"{kernel:10} {name:21} wall {wall:.3f} s ({medians[0].wall / wall:4.1f}x)"
                    f"   CPU {cpu:.3f} s ({medians[0].cpu / cpu:4.1f}x)"
                )


def _built(checkout: Path, folder: Path, arch: str) -> Path:
    if not (checkout / "src/hipport").is_dir():
        raise click.UsageError(f"{checkout} is not a checkout of hipport")
    folder.mkdir()
    shutil.copy(PROGRAM, folder)
    (folder / "hipport.toml").touch()
    environment = os.environ | {"PYTHONPATH": str(checkout.absolute() / "src")}
    for arguments in (["convert", "."], ["run", PROGRAM.name, "--arch", arch, "--", "copy"]):
        _output_of([sys.executable, "-m", "hipport", *arguments], folder, environment)
    (folder / "program").chmod(0o700)
    return folder / "program"


def _timed(program: Path, variables: dict[str, str], kernel: str) -> Timing:
    return Timing(
        *map(float, _output_of([str(program), kernel], program.parent, os.environ | variables).split())
    )


def _median(timings: list[Timing]) -> Timing:
    return Timing(*map(statistics.median, zip(*timings, strict=True)))


def _output_of(command: list[str], folder: Path, environment: dict[str, str]) -> str:
    """A wrong answer must not pass for a quick one."""
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{command[:3]} failed with exit code {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


if __name__ == "__main__":
    main()
