"""Finds the project's build files, and plans the edits that wire the glue into them."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from hipport.buildsys import cmake_lists
from hipport.engine.context import Hit, file_finding
from hipport.model import Build, BuildKind, FileChange, Finding, Span
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.state import Workspace
from hipport.project.build_files import CMAKE_LISTS, SDIST_LIST, SETUP, is_build_file, is_makefile
from hipport.project.discovery import Role, is_gpu_source, is_small, is_within, with_its_folders
from hipport.project.encoding import encode
from hipport.project.globs import Patterns
from hipport.project.project import Project
from hipport.syntax.document import Document

# What Meson's own test of nvcc uses.
_MESON_PROBE = """#include <cuda_runtime.h>
cudaDeviceProp cudaError_t cudaGetDeviceCount cudaGetDeviceProperties cudaSuccess"""
_HOLDS_PROGRAM = re.compile(r"(?i)try_(run|compile)|source_(runs|compiles)|\bint\s+main\b")
_CALLS_SETUP = re.compile(r"(?ms)^\s*(?:from|import) (?:setuptools|distutils)\b.*^\s*(?:\w+\.)*setup\(")
NAMED_FOR_BUILDING = re.compile(r"(?i:build|compile|make)")
_SCRIPT_NAME = re.compile(r"[^.]+|.*\.(sh|bash|zsh|ksh|slurm|sbatch|pbs|job)")
_SHELL_LINE = re.compile(r"#!.*\b(ba|da|k|z)?sh\b")
# Notes, and the files of other tools.
_FOR_READING = re.compile(r"(?i:read_?me|how_?to|notes?$|dockerfile)|^(BUILD|BUILDING|COMPILING|configure)$")
_LARGEST_SCRIPT = 200_000
_FAST_MATH = re.compile(r"(?m)^[^#\n]*?(--?use_fast_math)")
_DEFINITIONS = re.compile(r"-D ?(?:\w+=[\"']?\w+|[A-Z]\b)|_(?:definitions|DEFINITIONS)\b[^)]{0,1000}")
_SHORT_MACRO = re.compile(r"(?<=-D)[A-Z]\b|(?<=-D )[A-Z]\b|\b[A-Z](?==)")
_NVCC_BY_PATH = r"(/(?:usr|opt)/[^\s\"']*/nvcc)\b"
_STARTS_COMMAND = r"(?m)^(?:[^#\n]*?[;&|(`])?[ \t]*(?:(?:export|time|exec|then|do)[ \t]+)?(?:\w+=)?[\"']?"
_SCRIPT_RUNS_NVCC = re.compile(_STARTS_COMMAND + _NVCC_BY_PATH)
_FIXED_FOLDER = re.compile(r"(?m)^(?:export[ \t]+)?(\w+)=[\"']?/(?:usr|opt)/")
_CMAKE_RUNS_NVCC = re.compile(rf"(?m)^[^#\n]*?\bCOMMAND\s+\"?{_NVCC_BY_PATH}")


@dataclass(frozen=True)
class Wiring:
    """What a run finds of one kind of build, or of all."""

    builds: list[Build] = field(default_factory=list)
    edited: dict[str, str | None] = field(default_factory=dict)
    """The new text of each build file that changes. None deletes it."""
    findings: list[Finding] = field(default_factory=list)


class BuildFiles:
    """The project's own build files."""

    def __init__(self, project: Project, workspace: Workspace) -> None:
        self.project, self.workspace = project, workspace
        exclude = Patterns((*project.settings.exclude, *project.settings.cuda_only))
        self.all = sorted(
            path for path, role in workspace.roles.items() if role is Role.OWN and is_build_file(path)
        )
        self.own = [path for path in self.all if not exclude.match(path)]

    @cached_property
    def shell_scripts(self) -> list[str]:
        """One with no suffix counts if it starts as a script does, or is named for building."""
        exclude = Patterns((*self.project.settings.exclude, *self.project.settings.cuda_only))
        own = (path for path, role in self.workspace.roles.items() if role is Role.OWN)
        named = (p for p in own if _SCRIPT_NAME.fullmatch(p.rpartition("/")[2]) and not exclude.match(p))
        return sorted(path for path in named if not is_makefile(path) and self._is_script(path))

    def _is_script(self, path: str) -> bool:
        name = posixpath.basename(path)
        if "." in name:
            return True
        if not is_small(self.project.root / path, _LARGEST_SCRIPT) or _FOR_READING.search(name):
            return False
        text = self.workspace.text(path)
        return bool(_SHELL_LINE.match(text) if text.startswith("#!") else NAMED_FOR_BUILDING.search(name))

    def text(self, path: str) -> str:
        return self.workspace.source(path).text

    def folder_from(self, path: str) -> str:
        """The generated folder, as seen from a build file."""
        return posixpath.relpath(f"/{self.project.settings.folder}", f"/{posixpath.dirname(path)}")

    def package_of(self, path: str) -> str | None:
        """The folder of the top-level Python package that holds a script."""
        folders = [each for each in with_its_folders(posixpath.dirname(path)) if each != "."]
        return next(
            (each for each in reversed(folders) if f"{each}/__init__.py" in self.workspace.roles), None
        )

    def is_relevant(self, path: str) -> bool:
        """It lies in the paths, or builds something that does."""
        folder = posixpath.dirname(path) or "."
        return is_named(self.project, path) or any(is_within(named, folder) for named in self.project.paths)

    def named(self, name: str) -> list[str]:
        return [path for path in self.own if posixpath.basename(path) == name and self.is_relevant(path)]

    def outermost(self, *names: str) -> list[str]:
        by_folder = {
            posixpath.dirname(p) or ".": p for p in reversed(self.own) if posixpath.basename(p) in names
        }
        return sorted(
            path
            for folder, path in by_folder.items()
            if by_folder.keys() & with_its_folders(folder) == {folder}
        )

    @cached_property
    def gpu_folders(self) -> frozenset[str]:
        sources = filter(is_gpu_source, self.workspace.sources(Role.OWN, Role.BUNDLED))
        return frozenset(folder for path in sources for folder in with_its_folders(path))

    def builds_cuda(self, path: str) -> bool:
        return (posixpath.dirname(path) or ".") in self.gpu_folders or bool(
            re.search("(?i)cuda|nvcc", self.text(path))
        )

    def finding(self, path: str, rule: str, name: str = "", span: Span | None = None) -> Finding:
        document = Document(self.text(path) if span else "", {})
        folder = (("$FOLDER", self.project.settings.folder),)
        return Hit(self.workspace.rules.lint(rule), span or Span(0, 0), name, folder).finding(path, document)

    def change(self, path: str, text: str | None) -> FileChange:
        if path not in self.workspace.roles:
            return FileChange(path, None, (text or "").encode())
        source = self.workspace.source(path)
        return FileChange(path, encode(source, source.text), None if text is None else encode(source, text))

    def pending(self, path: str, text: str | None) -> Finding:
        name = posixpath.basename(path)
        state = {CMAKE_LISTS: "does not include the glue", SDIST_LIST: "leaves the glue out of an sdist"}
        old = self.text(path) if path in self.workspace.roles else ""
        start = len(posixpath.commonprefix([old, text or ""])) if name != SDIST_LIST else 0
        found = self.finding(
            path,
            "build-unwired",
            state.get(name, "is not adapted for ROCm"),
            Span(start, start) if old else None,
        )
        return replace(found, pending=True)


def is_other_setup(files: BuildFiles, path: str) -> bool:
    """A script such as setup_cuda.py, which calls `setup` itself and is not run by the setup.py beside it."""
    folder, name = posixpath.split(path)
    beside = posixpath.join(folder, SETUP)
    is_used = beside in files.own and re.search(rf"\b{re.escape(name[:-3])}\b", files.text(beside))
    return name != SETUP and not is_used and bool(_CALLS_SETUP.search(files.text(path)))


def cmake_wiring(files: BuildFiles) -> Wiring:
    project, wiring = files.project, Wiring()
    option = project.settings.cmake_option
    for path in filter(files.is_relevant, files.outermost(CMAKE_LISTS)):
        text = files.text(path)
        if path in files.workspace.unreadable and is_named(project, path):
            lint = files.workspace.rules.lint("unreadable-file")
            wiring.findings.append(file_finding(path, lint, files.workspace.unreadable[path]))
        if not cmake_lists.is_project(text) or not files.builds_cuda(path):
            continue
        if not cmake_lists.includes_glue(text) and (own := _own_option(files, path, option)):
            if is_named(project, path) and project.settings.build:
                wiring.findings.append(own)
            continue
        wiring.builds.append(Build(BuildKind.CMAKE, path))
        if (new := cmake_lists.wired(text, files.folder_from(path), option)) != text:
            wiring.edited[path] = new
    for path in _cmake_files(files) if wiring.builds else ():
        if is_named(project, path) and (span := cmake_lists.language_test(files.text(path))):
            wiring.findings.append(files.finding(path, "build-language-test", "ENABLED_LANGUAGES", span))
        if is_named(project, path) and (wrapper := cmake_lists.own_wrapper(files.text(path))):
            name, place = wrapper.arguments[0].strip('"'), Span(wrapper.start, wrapper.end)
            wiring.findings.append(files.finding(path, "build-wraps-command", name, place))
    return wiring


def _own_option(files: BuildFiles, top: str, option: str) -> Finding | None:
    """In the top file, or in any that it may include. The glue would declare the option before them."""
    below = (path for path in files.all if is_within(path, posixpath.dirname(top) or "."))
    for path in (top, *(each for each in below if each.endswith((CMAKE_LISTS, ".cmake")))):
        text = files.text(path)
        if option in text and (start := cmake_lists.own_use_of(text, option)) is not None:
            return files.finding(path, "build-has-hip", option, Span(start, start))
    return None


def _cmake_files(files: BuildFiles) -> list[str]:
    return [path for path in files.own if path.endswith((CMAKE_LISTS, ".cmake"))]


def fixed_compilers(files: BuildFiles) -> Iterator[Finding]:
    """Where nvcc is run by its path, and no stand-in can step in as it does in a makefile."""
    for paths, pattern in ((files.shell_scripts, _SCRIPT_RUNS_NVCC), (_cmake_files(files), _CMAKE_RUNS_NVCC)):
        for path in (each for each in paths if is_named(files.project, each)):
            text = files.text(path)
            if "/nvcc" in text and (found := pattern.search(text) or _nvcc_in_fixed_folder(text)):
                yield files.finding(path, "build-fixed-nvcc", found[1], Span(*found.span(1)))


def _nvcc_in_fixed_folder(script: str) -> re.Match[str] | None:
    """As in `$CUDA/bin/nvcc`, where the script always sets CUDA to /usr/local/cuda."""
    names = "|".join(_FIXED_FOLDER.findall(script))
    return re.search(rf"{_STARTS_COMMAND}(\$\{{?(?:{names})\b\S*/nvcc)\b", script) if names else None


def fast_math_notes(files: BuildFiles) -> Iterator[Finding]:
    """One is enough."""
    for path in files.own:
        is_candidate = is_named(files.project, path) and "use_fast_math" in files.text(path)
        if is_candidate and (found := _FAST_MATH.search(files.text(path))):
            yield files.finding(path, "build-fast-math", found[1], Span(*found.span(1)))
            return


def short_macros(files: BuildFiles, everywhere: bool) -> frozenset[str]:
    """The macros of one letter that build files define."""
    return frozenset(_SHORT_MACRO.findall(_definitions(files, everywhere)))


def macro_values(files: BuildFiles, everywhere: bool) -> frozenset[str]:
    """The names that build files define macros as, such as `cuFloatComplex` in `-DVALUE=cuFloatComplex`."""
    return frozenset(re.findall(r"=[\"']?(\w+)", _definitions(files, everywhere)))


def _definitions(files: BuildFiles, everywhere: bool) -> str:
    return " ".join(found for text in build_texts(files, everywhere) for found in _DEFINITIONS.findall(text))


def build_texts(files: BuildFiles, everywhere: bool) -> list[str]:
    paths = (path for path in files.own if not path.endswith(".py") or path.endswith(SETUP))
    return [files.text(path) for path in paths if everywhere or files.is_relevant(path)]


def has_cmake_build(files: BuildFiles) -> bool:
    """Of the whole root. A fragment for some other project's build does not count."""
    lists = sorted((path for path in files.all if posixpath.basename(path) == CMAKE_LISTS), key=len)
    return any(
        "hipport.cmake" in (text := files.text(path))
        or (files.builds_cuda(path) and cmake_lists.is_project(text))
        for path in lists
    )


def probe_texts(files: BuildFiles, everywhere: bool) -> list[str]:
    """Source text that a build compiles to try the toolkit out, and which needs the header too."""
    paths = [path for path in files.own if everywhere or is_named(files.project, path)]
    cmake_texts = (files.text(path) for path in paths if path.endswith((CMAKE_LISTS, ".cmake")))
    texts = list(filter(_HOLDS_PROGRAM.search, cmake_texts))
    meson_files = (p for p in files.own if p.endswith("meson.build") and (everywhere or files.is_relevant(p)))
    if any("'cuda'" in files.text(path) for path in meson_files):
        texts.append(_MESON_PROBE)
    return texts
