"""Times hipport beside other converters, on any source folder. docs/figures.md has the results.

Every run works on a fresh copy, which is made before the clock starts. Runs take turns, so that
a change in the machine's load falls on all of them, and the median of each is shown.
"""

import math
import shutil
import statistics
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import click
from processes import Timing, peak_megabytes, timed
from shapes import SHAPES

from hipport.project.discovery import Role, is_source, is_within, list_files
from hipport.project.settings import Settings

HIPPORT = [sys.executable, "-m", "hipport"]
HIPIFY_PERL = ["hipify-perl", "-inplace", "-quiet-warnings"]
_TORCH_IMPORTS = {
    "PyTorch's hipify": "from torch.utils.hipify.hipify_python import hipify",
    "PyTorch's hipify, without `import torch`": (
        "import importlib.util, sys\n"
        "sys.path.append(importlib.util.find_spec('torch').submodule_search_locations[0] + '/utils')\n"
        "from hipify.hipify_python import hipify"
    ),
}
_TORCH_CALL = """
import os, sys
files = [os.path.abspath(file) for file in sys.argv[1:]]
hipify(os.getcwd(), output_directory=os.getcwd(), extra_files=files, hipify_extra_files_only=True,
       is_pytorch_extension=True, show_progress=False)
"""

folder_argument = click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
repeats_option = partial(click.option, "--repeats", type=click.IntRange(1), show_default=True)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@folder_argument
@click.argument("path", default=".")
@click.option("--torch-python", help="A Python that has PyTorch, whose hipify then is the peer.")
@repeats_option(default=3)
def convert(folder: Path, path: str, torch_python: str | None, repeats: int) -> None:
    """`hipport convert PATH` in the project FOLDER, against a peer on the same files."""
    files = _sources(folder, path)
    commands = {"hipport convert": [*HIPPORT, "convert", path]}
    if torch_python:
        for name, imports in _TORCH_IMPORTS.items():
            commands[name] = [torch_python, "-c", imports + _TORCH_CALL, *files]
    else:
        commands["hipify-perl"] = [*_hipify_perl(), *files]
    with _scratch() as scratch:
        runs = {name: partial(_on_a_copy, command, folder, scratch) for name, command in commands.items()}
        for run in runs.values() if torch_python else [runs["hipport convert"]]:
            run()  # Writes Python's bytecode.
        click.echo(f"{len(files)} files, {_megabytes(folder, files):.1f} MB")
        _compare(runs, repeats)


@main.command()
@folder_argument
@click.argument("file")
@repeats_option(default=9)
def check(folder: Path, file: str, repeats: int) -> None:
    """`hipport check FILE`, just changed, in the converted project FOLDER, against hipify-perl on FILE."""
    with _scratch() as scratch:
        project = _copy(folder, scratch)
        timed([*HIPPORT, "convert"], project, scratch)

        def changed_and_checked(cached: bool) -> Timing:
            with (project / file).open("a") as stream:
                stream.write("\n// One more line.\n")
            if not cached:
                shutil.rmtree(scratch / "cache", ignore_errors=True)
            return timed([*HIPPORT, "check", file], project, scratch)

        def hipified() -> Timing:
            copy = shutil.copyfile(folder / file, scratch / Path(file).name)
            return timed([*_hipify_perl(), str(copy)], scratch, scratch)

        changed_and_checked(cached=True)  # Writes Python's bytecode.
        click.echo(f"{(folder / file).stat().st_size / 1e3:.0f} kB")
        runs = {
            "hipify-perl": hipified,
            "hipport check": partial(changed_and_checked, cached=True),
            "hipport check, cache empty": partial(changed_and_checked, cached=False),
        }
        _compare(runs, repeats)


@main.command()
@folder_argument
@repeats_option(default=3)
def scale(folder: Path, repeats: int) -> None:
    """`hipport convert` on a project of one copy of FOLDER, and of ten."""
    with _scratch() as scratch:
        run = partial(_on_a_copy, [*HIPPORT, "convert"], folder, scratch)
        run()  # Writes Python's bytecode.
        click.echo(f"{_megabytes(folder, _sources(folder)):.1f} MB a copy")
        _compare({"1 copy": run, "10 copies": partial(run, copies=10)}, repeats)


@main.command()
@folder_argument
@click.option("--megabytes", default=100, show_default=True)
def memory(folder: Path, megabytes: int) -> None:
    """The peak memory of `hipport convert` on as many copies of FOLDER as make --megabytes of source."""
    size = _megabytes(folder, _sources(folder))
    copies = math.ceil(megabytes / size)
    with _scratch() as scratch:
        peak = peak_megabytes([*HIPPORT, "convert"], _copy(folder, scratch, copies), scratch)
    click.echo(f"{copies} copies, {copies * size:.0f} MB of source: at most {peak:.0f} MB in all processes")


@main.command()
def shapes() -> None:
    """`hipport convert`, then `check`, on files of awkward shapes, at a tenth of their size and in full."""
    with _scratch() as scratch:

        def seconds(text: str) -> float:
            project = Path(mkdtemp(dir=scratch))
            (project / ".git").mkdir()
            (project / "shape.cu").write_text(text)
            return sum(timed([*HIPPORT, command], project, scratch).cpu for command in ("convert", "check"))

        seconds("")  # Writes Python's bytecode.
        for name, shape in SHAPES.items():
            small, large = seconds(shape(1)), seconds(shape(10))
            click.echo(f"{name:32} {small:6.2f} s CPU {large:6.2f} s CPU {large / small:5.1f} times")


def _compare(runs: Mapping[str, Callable[[], Timing]], repeats: int) -> None:
    rounds = [[run() for run in runs.values()] for _ in range(repeats)]
    medians = [
        Timing(*map(statistics.median, zip(*timings, strict=True))) for timings in zip(*rounds, strict=True)
    ]
    for name, (wall, cpu) in zip(runs, medians, strict=True):
        click.echo(
            f"{name:42} {wall:6.2f} s {wall / medians[0].wall:6.2f} times"
            f"    {cpu:6.2f} s CPU {cpu / medians[0].cpu:6.2f} times"
        )


@contextmanager
def _scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="hipport-benchmark-") as folder:
        yield Path(folder)


def _hipify_perl() -> list[str]:
    if not shutil.which(HIPIFY_PERL[0]):
        raise click.ClickException("hipify-perl is not on PATH; scripts/install-rocm installs it")
    return HIPIFY_PERL


def _sources(folder: Path, path: str = ".") -> list[str]:
    """The files that hipport would convert."""
    roles = list_files(folder, Settings()).roles
    within = Path(path).as_posix()
    files = [file for file, role in roles.items() if role is Role.OWN and is_source(file)]
    if not (files := sorted(file for file in files if is_within(file, within))):
        raise click.ClickException(f"{folder / path} holds no source")
    return files


def _megabytes(folder: Path, files: list[str]) -> float:
    return sum((folder / file).stat().st_size for file in files) / 1e6


def _copy(folder: Path, scratch: Path, copies: int = 0) -> Path:
    """A new project: FOLDER itself, or `copies` of it side by side. No cache knows its path."""
    project = Path(mkdtemp(dir=scratch))
    for target in [project / f"copy{number}" for number in range(copies)] or [project]:
        shutil.copytree(folder, target, True, shutil.ignore_patterns(".git"), dirs_exist_ok=True)
    (project / ".git").mkdir()
    return project


def _on_a_copy(command: list[str], folder: Path, scratch: Path, copies: int = 0) -> Timing:
    project = _copy(folder, scratch, copies)
    try:
        return timed(command, project, scratch)
    finally:
        shutil.rmtree(project)


if __name__ == "__main__":
    main()
