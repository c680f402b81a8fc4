"""Times hipport beside other converters, on any source folder. docs/figures.md has the results.

Every run works on a fresh copy, which is made before the clock starts. Runs take turns, so that
a change in the machine's load falls on all of them, and the median of each is shown.
"""

import itertools
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import click
from processes import Timing, timed, with_peak_megabytes
from shapes import SHAPES

import hipport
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

_NEW_FUNCTION = b"\nstatic __device__ int one_more(int v) { return v + %d; }\n"
_LATE_IMPORTS = "concurrent.futures.process, difflib, multiprocessing.popen_fork, pathspec, tree_sitter_cpp"
_PAUSE_SECONDS = 0.1
"""Between an edit and the next command, as when a person makes both."""
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

folder_argument = click.argument("folder", type=_FOLDER)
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
        for run in runs.values() if torch_python else ():
            run()  # Writes Python's bytecode.
        click.echo(f"{len(files)} files, {_megabytes(folder, files):.1f} MB")
        _compare(runs, repeats)


@main.command()
@folder_argument
@click.argument("file")
@click.argument("path", default=".")
@repeats_option(default=9)
def check(folder: Path, file: str, path: str, repeats: int) -> None:
    """`hipport check` on FILE and on PATH in the converted project FOLDER, against hipify-perl on FILE.

    Before each run on a changed file, FILE gets a function that no earlier run has seen.
    """
    with _scratch() as scratch:
        project, numbers = _copy(folder, scratch), itertools.count()
        timed([*HIPPORT, "convert", path], project, scratch)
        converted = (project / file).read_bytes()

        def checked(paths: str, changed: bool) -> Timing:
            if changed:
                (project / file).write_bytes(converted + _NEW_FUNCTION % next(numbers))
                time.sleep(_PAUSE_SECONDS)
            return timed([*HIPPORT, "check", paths], project, scratch)

        def hipified() -> Timing:
            copy = shutil.copyfile(folder / file, scratch / Path(file).name)
            return timed([*_hipify_perl(), str(copy)], scratch, scratch)

        checked(path, changed=True)
        count = len(_sources(folder, path))
        click.echo(f"One file of {(folder / file).stat().st_size / 1e3:.0f} kB, among {count}")
        runs = {
            "hipify-perl, the file": hipified,
            "hipport check, the changed file": partial(checked, file, changed=True),
            "hipport check, the tree, one file changed": partial(checked, path, changed=True),
            "hipport check, the tree, unchanged": partial(checked, path, changed=False),
        }
        _compare(runs, repeats)


@main.command()
@folder_argument
@click.option("--copies", default=10, type=click.IntRange(2), show_default=True)
@repeats_option(default=3)
def scale(folder: Path, copies: int, repeats: int) -> None:
    """`hipport convert` on a project of one copy of FOLDER, and of ten. Memory is measured on Linux."""
    with _scratch() as scratch:
        peaks = []

        def run(count: int) -> Timing:
            project = _copy(folder, scratch, count)
            timing, peak = with_peak_megabytes([*HIPPORT, "convert"], project, scratch)
            peaks.append(peak)
            shutil.rmtree(project)
            return timing

        click.echo(f"{_megabytes(folder, _sources(folder)):.1f} MB a copy")
        _compare({"1 copy": partial(run, 1), f"{copies} copies": partial(run, copies)}, repeats)
        click.echo(f"At most {max(peaks):.0f} MB in all processes")


@main.command()
@click.argument("cv_cuda", type=_FOLDER)
@click.argument("cub", type=_FOLDER)
@repeats_option(default=1)
@click.pass_context
def targets(context: click.Context, cv_cuda: Path, cub: Path, repeats: int) -> None:
    """Every figure for which there is a target, given a checkout of CV-CUDA and the folder of CUB."""
    click.echo("convert on CUB. Target: hipify-perl takes 15 times as long.")
    context.invoke(convert, folder=cub, repeats=repeats)
    click.echo("\nconvert on CV-CUDA's src. Target: hipify-perl takes 25 times as long.")
    context.invoke(convert, folder=cv_cuda, path="src", repeats=repeats)
    click.echo("\ncheck. Targets: 1 times hipify-perl for the changed file, and 2 for the unchanged tree.")
    context.invoke(check, folder=cv_cuda, file="src/cvcuda/priv/OpResize.cu", path="src")
    click.echo("\nconvert on copies of CUB. Targets: 11 times as long, and 500 MB.")
    context.invoke(scale, folder=cub, repeats=repeats)


@main.command()
def shapes() -> None:
    """`hipport convert`, then `check`, on files of awkward shapes, at a tenth of their size and in full."""
    with _scratch() as scratch:

        def seconds(text: str) -> float:
            project = Path(mkdtemp(dir=scratch))
            (project / ".git").mkdir()
            (project / "shape.cu").write_text(text)
            return sum(timed([*HIPPORT, command], project, scratch).cpu for command in ("convert", "check"))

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
    """With Python's bytecode and the parsed built-in rules, as after a first run."""
    with TemporaryDirectory(prefix="hipport-benchmark-") as folder:
        scratch = Path(folder)
        (project := scratch / "first/.git").mkdir(parents=True)
        (project.parent / "first.cu").write_text("__global__ void first() {}\n")
        timed([sys.executable, "-m", "compileall", "-q", *hipport.__path__], scratch, scratch)
        timed([sys.executable, "-c", f"import {_LATE_IMPORTS}"], scratch, scratch)
        timed([*HIPPORT, "convert"], project.parent, scratch)
        yield scratch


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


def _on_a_copy(command: list[str], folder: Path, scratch: Path) -> Timing:
    project = _copy(folder, scratch)
    try:
        return timed(command, project, scratch)
    finally:
        shutil.rmtree(project)


if __name__ == "__main__":
    main()
