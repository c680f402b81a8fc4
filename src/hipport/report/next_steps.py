"""The commands with which `convert` ends: how to finish wiring the build, and how to run it."""

import posixpath
import shlex
from collections.abc import Iterator
from pathlib import Path

from hipport.model import Build, BuildKind, Plan
from hipport.report.text import Line, counted, shown_path

_MOST_FILES = 6
_MOST_BUILDS = 3
_BUILD_FILES = ("CMakeLists.txt", "setup.py")


def next_steps(plan: Plan) -> Iterator[Line]:
    unwired = [build for build in plan.builds if not build.is_wired]
    if unwired:
        # A script's folder also holds the list of what goes into an sdist.
        paths = (posixpath.dirname(b.path) if b.path.endswith("setup.py") else b.path for b in unwired)
        yield []
        yield [("The build does not use the port yet. To wire it in:", "bold yellow")]
        yield [f"  hipport convert {shlex.join(dict.fromkeys(_argument(plan, path) for path in paths))}"]
    elif plan.gpu_files and not plan.builds and (above := _build_above(plan.root)):
        here, there = (shlex.quote(shown_path(folder)) for folder in (plan.root, above.parent))
        yield []
        yield [(f"{shown_path(above)} lies above the root. To port that build too:", "bold yellow")]
        yield [f"  hipport revert {here} && hipport convert {there}"]

    # A Makefile beside another build is mostly a shortcut to it.
    others = {posixpath.dirname(build.path) for build in plan.builds if build.kind is not BuildKind.MAKE}
    builds = [
        b for b in plan.builds if b.kind is not BuildKind.MAKE or posixpath.dirname(b.path) not in others
    ]
    commands = [command for build in builds if build.is_wired and (command := _command(plan, build))]
    if commands:
        more = f"; likewise {len(commands) - _MOST_BUILDS} more" if len(commands) > _MOST_BUILDS else ""
        yield []
        yield [(f"Build next (name your GPUs in place of gfx90a{more}):", "bold")]
        yield from ([f"  {command}"] for command in commands[:_MOST_BUILDS])
    elif plan.gpu_files:
        yield []
        yield from _by_hand(plan)


def _argument(plan: Plan, path: str) -> str:
    shown = shown_path(plan.root / path)
    return f"./{shown}" if shown.startswith("-") else shown


def _build_above(root: Path) -> Path | None:
    """With no repository and no settings, `convert src` makes src the root."""
    files = (Path.cwd() / name for name in _BUILD_FILES if Path.cwd() in root.parents)
    return None if (root / ".git").exists() else next(filter(Path.is_file, files), None)


def _command(plan: Plan, build: Build) -> str | None:
    folder = _argument(plan, posixpath.dirname(build.path))
    if build.kind is BuildKind.CMAKE:
        options = f"-D{plan.cmake_option}=ON -DCMAKE_HIP_ARCHITECTURES=gfx90a"
        return f"cmake -S {shlex.quote(folder)} -B build-rocm {options} && cmake --build build-rocm"
    script = shlex.quote(_argument(plan, f"{plan.folder}/with-rocm"))
    with_rocm = f"HIPPORT_ARCH=gfx90a {script if '/' in script else './' + script}"
    if build.kind is BuildKind.MAKE:
        return f"{with_rocm} make" + ("" if folder == "." else f" -C {shlex.quote(folder)}")
    project = shlex.quote(folder if folder[0] in "./" else f"./{folder}")
    if build.kind is BuildKind.SETUPTOOLS:
        return f"{with_rocm} pip install {project}"
    if posixpath.basename(build.path) == "setup.py":
        return f"PYTORCH_ROCM_ARCH=gfx90a pip install --no-build-isolation {project}"
    return None


def _by_hand(plan: Plan) -> Iterator[Line]:
    shown = plan.gpu_files if len(plan.gpu_files) <= _MOST_FILES else plan.gpu_files[:1]
    folders = dict.fromkeys(folder for file in shown for folder in file.include_folders)
    arguments = [
        *(f"-I{_argument(plan, folder)}" for folder in folders),
        "-c",
        *(_argument(plan, file.path) for file in shown),
    ]
    root = "" if plan.root == Path.cwd() else " " + shlex.quote(_argument(plan, "."))
    rest = f"--offload-arch=gfx90a {shlex.join(arguments)}"
    command = f"hipcc $(hipport flags{root}) {rest}"
    if shlex.quote(str(plan.root)) != str(plan.root):  # The flags will hold quotes, which only `eval` reads.
        command = f'eval hipcc "$(hipport flags{root})" {shlex.quote(rest)}'
    others = len(plan.gpu_files) - len(shown)
    likewise = f"; likewise {counted(others, 'more file')}" if others else ""
    yield [
        (f"Build next (name your GPU in --offload-arch, and add the project's defines{likewise}):", "bold")
    ]
    yield [f"  {command}"]
