"""Finds the Python packages whose build compiles the GPU code."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hipport.buildsys.switches.switch_search import find_switches, joined
from hipport.model import Build, BuildKind
from hipport.pipeline.builds.discover import is_other_setup
from hipport.pipeline.builds.inquiry import Inquiry, definitions, folder_of
from hipport.pipeline.builds.systems import FOR_OLD_CMAKE
from hipport.project.build_files import CMAKE_LISTS, PYPROJECT, SETUP
from hipport.project.discovery import is_within, with_its_folders

# In an isolated build, pip would fetch a PyTorch for CUDA.
_WITH_INSTALLED_PYTORCH = "--no-build-isolation"
_IN_PLACE = ("build_ext", "--inplace")
_BACK_ENDS = {"scikit_build_core": BuildKind.CMAKE, "mesonpy": BuildKind.MESON, "maturin": BuildKind.CARGO}


def pytorch(inquiry: Inquiry, build: Build) -> Build:
    """A script that no package's build runs compiles on first use, and gets no command."""
    is_setup = posixpath.basename(build.path) == SETUP
    if folder := folder_of(build.path) if is_setup else _package_that_runs(inquiry, build.path):
        return replace(build, folder=folder, environment=_variables(inquiry, build.path))
    if is_other_setup(inquiry.files, build.path):  # pip cannot run it.
        environment = _variables(inquiry, build.path)
        return replace(build, folder=folder_of(build.path), environment=environment, arguments=_IN_PLACE)
    return build


def _package_that_runs(inquiry: Inquiry, script: str) -> str:
    """The folder of a pyproject.toml that names the script, as a file or as a command's module."""
    stem = re.escape(posixpath.basename(script).removesuffix(".py"))
    mention = r"hooks\.custom" if stem == "hatch_build" else rf"""["'/]{stem}(\.py["']|[.:][A-Z])"""
    for folder in with_its_folders(folder_of(script)):
        if joined(folder, SETUP) in inquiry.tree.paths:
            break
        if (pyproject := joined(folder, PYPROJECT)) in inquiry.tree.paths:
            return folder if re.search(mention, inquiry.text(pyproject)) else ""
    return ""


def _variables(inquiry: Inquiry, path: str) -> tuple[str, ...]:
    """Those of the environment with which a script builds its GPU code."""
    # Imported here because a parser of Python is slow to load.
    from hipport.buildsys.scripts import Script
    from hipport.buildsys.switches.setup_script import SetupBuild

    try:
        script = Script(inquiry.text(path))
        setup = SetupBuild(script)
        found = find_switches(setup.read) if setup.sites else {}
        with_gpu = find_switches(SetupBuild(script, has_gpu=True).read) if found is None else None
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return definitions(inquiry.settle(path, None))
    if with_gpu is not None and setup.gpu_questions:
        span = min(map(script.span, setup.gpu_questions))
        question = script.text[span.start : span.end]
        inquiry.findings.append(inquiry.files.finding(path, "build-needs-gpu", question, span))
        return definitions(with_gpu)
    return definitions(inquiry.settle(path, found))


def setup_scripts(inquiry: Inquiry, pytorch: Sequence[Build], cmake: Sequence[Build]) -> Iterator[Build]:
    """Those that run nvcc or CMake, themselves or through a shell script."""
    for path in filter(inquiry.files.builds_cuda, inquiry.outermost(SETUP)):
        text = inquiry.text(path)
        scripts = (each for each in inquiry.files.shell_scripts if posixpath.basename(each) in text)
        text = "\n".join([text, *map(inquiry.text, scripts)])
        if any(build.path == path for build in pytorch) or not re.search("(?i)nvcc|cmake|skbuild", text):
            continue
        environment = _variables(inquiry, path)
        inner = [build for build in cmake if is_within(build.path, folder_of(path))]
        options = _options(inner[0]) if inner and re.search("(?i)cmake|skbuild", text) else []
        if unset := [each for each in options if each.removeprefix("-D").partition("=")[0] not in text]:
            if re.search(r"skbuild|CMAKE_ARGS", text):
                environment += (f"CMAKE_ARGS={' '.join(unset)}",)
            else:
                inquiry.settle(path, None)
        elif not environment and not all(_passes(text, each) for each in options):
            inquiry.settle(path, None)
        imports_pytorch = re.search(r"(?m)^\s*(import|from) torch\b", text)
        needs_pytorch = imports_pytorch or _requires_pytorch(inquiry, folder_of(path))
        arguments = (_WITH_INSTALLED_PYTORCH,) if needs_pytorch else ()
        yield Build(BuildKind.SETUPTOOLS, path, arguments=arguments, environment=environment)


def _passes(script: str, option: str) -> bool:
    """The script has the option with its value. One that it works out may depend on a flag that pip lacks."""
    name, _, value = option.removeprefix("-D").partition("=")
    values = "on|1|true|yes" if value == "ON" else re.escape(value)
    return bool(re.search(rf"""(?i){re.escape(name)}(:\w+)?=["']?({values})\b""", script))


def pyprojects(inquiry: Inquiry, inner: Sequence[Build]) -> Iterator[Build]:
    """Those whose back end runs one of the `inner` builds."""
    for path in inquiry.files.named(PYPROJECT) if inner else ():
        system = inquiry.table(path, "build-system")
        kind = _BACK_ENDS.get(str(system.get("build-backend")).partition(".")[0])
        folder = _source_folder(inquiry, path)
        if build := next(
            (each for each in inner if each.kind is kind and is_within(each.path, folder)), None
        ):
            arguments = [_WITH_INSTALLED_PYTORCH] if _requires_pytorch(inquiry, folder_of(path)) else []
            arguments += (f"--config-settings={each}" for each in _settings(build))
            if build.path in inquiry.unsolved:
                inquiry.settle(path, None)
            yield Build(BuildKind.PYPROJECT, path, arguments=tuple(arguments))


def _requires_pytorch(inquiry: Inquiry, folder: str) -> bool:
    """The package's build asks for PyTorch, from pip or from CMake."""
    pyproject = joined(folder, PYPROJECT)
    cmake = (p for p in inquiry.files.own if p.endswith((CMAKE_LISTS, ".cmake")) and is_within(p, folder))
    if any(re.search(r"(?im)^\s*find_package\s*\(\s*Torch\s+REQUIRED", inquiry.text(path)) for path in cmake):
        return True
    system = inquiry.table(pyproject, "build-system") if pyproject in inquiry.tree.paths else {}
    return bool(re.search(r"""['"]torch\b""", str(system.get("requires"))))


def as_part_of(inquiry: Inquiry, cmake: Build, packages: Sequence[Build]) -> Build:
    """A CMake project that takes its name from scikit-build-core cannot be configured by itself."""
    around = (each.path for each in packages if is_within(cmake.path, _source_folder(inquiry, each.path)))
    return (
        replace(cmake, run_by=next(around, "")) if "{SKBUILD_PROJECT" in inquiry.text(cmake.path) else cmake
    )


def _source_folder(inquiry: Inquiry, pyproject: str) -> str:
    named = inquiry.table(pyproject, "tool", "scikit-build", "cmake").get("source-dir", ".")
    return joined(folder_of(pyproject), str(named))


def _settings(build: Build) -> list[str]:
    """The build's options, as pip hands them to its back end."""
    if build.kind is BuildKind.CMAKE:
        return [f"cmake.define.{each.removeprefix('-D')}" for each in _options(build)]
    if build.kind is BuildKind.MESON:
        return [f"setup-args={each}" for each in build.arguments]
    return [f"build-args={' '.join(build.arguments)}"] if build.arguments else []


def _options(cmake: Build) -> list[str]:
    """with-rocm itself lets CMake 4 take an old project."""
    return [each for each in cmake.arguments if each != FOR_OLD_CMAKE]
