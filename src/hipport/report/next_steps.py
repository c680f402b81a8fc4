"""The commands with which `convert` ends: how to finish wiring the build, and how to run it."""

import posixpath
import shlex
from collections.abc import Iterator
from pathlib import Path

from hipport.model import Build, BuildKind, Plan
from hipport.report.text import Line, counted, shown_path

_MOST_FILES = 6
_MOST_BUILDS = 4
_WITH_BUILD_FOLDER = (BuildKind.CMAKE, BuildKind.MESON, BuildKind.CARGO)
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

    builds = [build for build in plan.builds if build.is_wired and build.has_command]
    if builds:
        more = f"; likewise {len(builds) - _MOST_BUILDS} more" if len(builds) > _MOST_BUILDS else ""
        yield []
        yield [(f"Build next (name your GPUs in place of gfx90a{more}):", "bold")]
        for number, build in enumerate(builds[:_MOST_BUILDS], 1):
            if len(builds) > 1:
                yield [(f"  # {' '.join(shown_path(plan.root / build.path).splitlines())}", "dim")]
            is_first = not any(other.kind in _WITH_BUILD_FOLDER for other in builds[: number - 1])
            yield [f"  {_command(plan, build, 'build-rocm' if is_first else f'build-rocm-{number}')}"]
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


def _path_as_word(plan: Plan, path: str) -> str:
    """With a slash in it, so that neither the shell nor pip looks the name up."""
    shown = _argument(plan, path)
    return shlex.quote(
        shown if shown in (".", "..") or shown.startswith(("/", "./", "../")) else f"./{shown}"
    )


def _command(plan: Plan, build: Build, output: str) -> str:
    """`output` is the build folder, for a build that has one."""
    home = build.folder or posixpath.dirname(build.path)
    folder, name = shlex.quote(_argument(plan, home)), posixpath.basename(build.path)
    arguments = "".join(f" {shlex.quote(each)}" for each in build.arguments)
    settings = (each.partition("=") for each in build.environment)
    environment = "".join(f"{variable}={shlex.quote(value)} " for variable, _, value in settings)
    script = shlex.quote(_argument(plan, f"{plan.folder}/with-rocm"))
    with_rocm = f"{environment}HIPPORT_ARCH=gfx90a {script if '/' in script else './' + script}"

    def elsewhere(flag: str) -> str:
        return "" if folder == "." else f" {flag} {folder}"

    def in_its_folder(*commands: str) -> str:
        line = " && ".join([*([] if folder == "." else [f"cd {_path_as_word(plan, home)}"]), *commands])
        return f"{with_rocm} sh -c {shlex.quote(line)}" if "&&" in line else f"{with_rocm} {line}"

    match build.kind:
        case BuildKind.CMAKE:
            options = f"-D{plan.cmake_option}=ON -DCMAKE_HIP_ARCHITECTURES=gfx90a{arguments}"
            # `verify` and `run` take their flags from the compile database.
            options += " -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
            return f"cmake -S {folder} -B {output} {options} && cmake --build {output}"
        case BuildKind.PYTORCH if build.arguments:
            script = shlex.quote(f"./{name}" if name.startswith("-") else name)
            line = f"{environment}PYTORCH_ROCM_ARCH=gfx90a python3 {script}{arguments}"
            return line if folder == "." else f"(cd {_path_as_word(plan, home)} && {line})"
        case BuildKind.PYTORCH:
            install = f"pip install --no-build-isolation {_path_as_word(plan, home)}"
            return f"{environment}PYTORCH_ROCM_ARCH=gfx90a {install}"
        case BuildKind.SETUPTOOLS | BuildKind.PYPROJECT:
            return f"{with_rocm} pip install{arguments} {_path_as_word(plan, home)}"
        case BuildKind.MAKE:
            file = "" if name in ("GNUmakefile", "makefile", "Makefile") else f" -f {shlex.quote(name)}"
            return f"{with_rocm} make{elsewhere('-C')}{file}{arguments}"
        case BuildKind.MESON:
            source = "" if folder == "." else f" {folder}"
            setup = f"meson setup {output}{source}{arguments}"
            return f"{with_rocm} {setup} && {with_rocm} meson compile -C {output}"
        case BuildKind.CARGO:
            # A folder of its own, since cargo would take the CUDA build's objects for up to date.
            manifest = "" if folder == "." else f" --manifest-path {shlex.quote(_argument(plan, build.path))}"
            return f"{with_rocm} cargo build --release{manifest}{arguments} --target-dir {output}"
        case BuildKind.GO:
            steps = (f"go {step}{arguments} ./..." for step in (*build.first_steps, "build"))
            return in_its_folder(*steps)
        case BuildKind.AUTOTOOLS:
            # The options are left unquoted for the inner shell, which knows CUDA_HOME.
            first = (f"{step} -i" for step in build.first_steps)
            return in_its_folder(*first, " ".join(["./configure", *build.arguments]), "make")
        case BuildKind.SCONS:
            return f"{with_rocm} scons{elsewhere('-C')}{arguments}"
        case BuildKind.SCRIPT:
            path = posixpath.relpath(f"/{build.path}", f"/{home}")
            interpreter = "python3" if path.endswith(".py") else "bash"
            return in_its_folder(
                f"{interpreter} {shlex.quote(f'./{path}' if path.startswith('-') else path)}"
            )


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
