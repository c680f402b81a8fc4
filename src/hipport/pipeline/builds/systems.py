"""Finds the builds of CMake, Meson, cargo, Go, Autotools and SCons, and scripts that run nvcc.

The readers of CMake and Meson are imported where they are needed, since they are slow to load.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from hipport.buildsys.switches.autotools import configure_options, scons_options
from hipport.buildsys.switches.cargo import COMPILES_CUDA, needed_features
from hipport.buildsys.switches.go import LINKS_CUDA, RUNS_NVCC, needed_tags
from hipport.buildsys.switches.switch_search import NAMES_GPU, Tree, find_switches, joined
from hipport.model import Build, BuildKind
from hipport.pipeline.builds.discover import NAMED_FOR_BUILDING
from hipport.pipeline.builds.inquiry import NAMES_GPU_CODE, Inquiry, definitions, folder_of
from hipport.project.discovery import Role, is_within, with_its_folders
from hipport.syntax.regex import Regex

FOR_OLD_CMAKE = "-DCMAKE_POLICY_VERSION_MINIMUM=3.5"
_SHELL_COMPILES = Regex(r"(?im)^(?![ \t]*(?:#|echo\b))[^#\n]*nvcc\b(?:\\\r?\n|.)*?(?:\.cu\b|\$)")
_PYTHON_COMPILES = Regex(r"""(?m)^[^#\n]*["'/]nvcc["' ]""")


def _read_cmake(tree: Tree, path: str) -> tuple[dict[str, str] | None, bool, bool]:
    from hipport.buildsys.switches.cmake import CMakeBuild

    project = CMakeBuild(tree, path)
    found = find_switches(project.read)
    if found is None:
        found = find_switches(project.read_loosely)
    return found, project.can_enable_cuda, project.is_too_old


def cmake(inquiry: Inquiry, build: Build) -> Build:
    paths = inquiry.tree.paths
    found, can_enable_cuda, is_too_old = inquiry.files.workspace.recall.from_texts(
        "cmake", build.path, paths, lambda text: _read_cmake(Tree(paths, text), build.path)
    )
    # A project whose GPU files are all headers, or all bundled, has no switch to find.
    own = (path for path in inquiry.tree.gpu_sources if inquiry.files.workspace.roles[path] is Role.OWN)
    has_kernels = any(is_within(path, folder_of(build.path)) for path in own)
    is_asked = can_enable_cuda or has_kernels
    options = definitions(inquiry.settle(build.path, found), "-D") if is_asked else ()
    return replace(build, arguments=(*options, FOR_OLD_CMAKE) if is_too_old else options)


def meson(inquiry: Inquiry) -> Iterator[Build]:
    for path in filter(inquiry.files.builds_cuda, inquiry.outermost("meson.build")):
        from hipport.buildsys.switches.meson import MesonBuild

        found = find_switches(MesonBuild(inquiry.tree, path).read)
        parts = (each for each in inquiry.files.named("meson.build") if is_within(each, folder_of(path)))
        if found is not None or any(NAMES_GPU_CODE.search(inquiry.text(each)) for each in parts):
            yield Build(BuildKind.MESON, path, arguments=definitions(inquiry.settle(path, found), "-D"))


def cargo(inquiry: Inquiry) -> Iterator[Build]:
    for path in inquiry.files.named("Cargo.toml"):
        script = joined(folder_of(path), str(inquiry.table(path, "package").get("build", "build.rs")))
        if script in inquiry.tree.paths and COMPILES_CUDA.search(text := inquiry.text(script)):
            features = ",".join(needed_features(inquiry.table(path, "features"), text))
            yield Build(BuildKind.CARGO, path, arguments=("--features", features) if features else ())


def go(inquiry: Inquiry) -> Iterator[Build]:
    for path in inquiry.outermost("go.mod"):
        paths = sorted(p for p in inquiry.tree.paths if p.endswith(".go") and is_within(p, folder_of(path)))
        texts = [text for text in map(inquiry.text, paths) if "#cgo" in text or "go:generate" in text]
        choices = [tags for tags in map(needed_tags, filter(LINKS_CUDA.search, texts)) if tags is not None]
        if choices:
            tags = min(choices, key=lambda each: (not any(map(NAMES_GPU.search, each)), len(each)))
            yield Build(
                BuildKind.GO,
                path,
                arguments=("-tags", ",".join(tags)) if tags else (),
                first_steps=("generate",) if any(map(RUNS_NVCC.search, texts)) else (),
            )


def autotools(inquiry: Inquiry) -> Iterator[Build]:
    tree = inquiry.tree
    for found in inquiry.outermost("configure.ac", "configure"):
        folder = folder_of(found)
        path = joined(folder, "configure.ac") if tree.glob(folder, "configure.ac") else found
        macros = [joined(folder, each) for each in tree.glob(folder, "m4/*.m4")]
        text = "\n".join(map(inquiry.text, [path, *macros]))
        if re.search(r"(?i)cuda|nvcc", text) and tree.glob(folder, "*[Mm]akefile*"):
            first = () if tree.glob(folder, "configure") else ("autoreconf",)
            yield Build(
                BuildKind.AUTOTOOLS, path, arguments=tuple(configure_options(text)), first_steps=first
            )


def scons(inquiry: Inquiry) -> Iterator[Build]:
    for path in inquiry.outermost("SConstruct"):
        text = "\n".join(map(inquiry.text, [path, *inquiry.files.named("SConscript")]))
        if NAMES_GPU_CODE.search(text):
            yield Build(BuildKind.SCONS, path, arguments=tuple(scons_options(text)))
            # SCons runs commands with a PATH of its own, which has no stand-ins.
            if not re.search(r"ENV\b.*os\.environ|CUDA_(HOME|PATH)", text):
                inquiry.findings.append(inquiry.files.finding(path, "build-own-path"))


def scripts(inquiry: Inquiry, has_other_build: bool) -> Iterator[Build]:
    """Tests and benchmarks run nvcc too, so a script may have to be named for building."""
    python_scripts = (path for path in inquiry.files.own if path.endswith(".py"))
    for path in sorted([*inquiry.files.shell_scripts, *python_scripts]):
        is_named_so = NAMED_FOR_BUILDING.search(posixpath.basename(path))
        if not path.endswith(".py") and (is_named_so or not has_other_build):
            compiles = _SHELL_COMPILES
        elif path.endswith(".py") and is_named_so and not has_other_build:
            compiles = _PYTHON_COMPILES
        else:
            continue
        if (
            inquiry.files.is_relevant(path)
            and ".cu" in (text := inquiry.text(path))
            and compiles.search(text)
        ):
            yield Build(BuildKind.SCRIPT, path, folder=_working_folder(inquiry, path))


def _working_folder(inquiry: Inquiry, script: str) -> str:
    """The nearest folder from which the sources that the script names are found."""
    sources = re.findall(r"(?<![\w$}/])[\w.*][\w./*-]*\.cu\b", inquiry.text(script))
    for folder in with_its_folders(folder_of(script)):
        if any(inquiry.tree.glob(folder, source) for source in sources):
            return folder
    return folder_of(script)
