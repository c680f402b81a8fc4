"""Lists the builds of every kind, in the order in which their commands are printed."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace

from hipport.buildsys.switches.switch_search import NAMES_GPU
from hipport.model import Build, BuildKind, Finding, Severity
from hipport.pipeline.builds import makefiles, packages, systems
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.builds.inquiry import Inquiry
from hipport.pipeline.workspace.load import is_named


def with_commands(files: BuildFiles, wired: Sequence[Build]) -> tuple[list[Build], list[Finding]]:
    """`wired` are the CMake projects and PyTorch scripts. Those that with-rocm runs unedited are added."""
    inquiry = Inquiry(files)
    cmake = [systems.cmake(inquiry, build) for build in wired if build.kind is BuildKind.CMAKE]
    pytorch = [packages.pytorch(inquiry, build) for build in wired if build.kind is BuildKind.PYTORCH]
    meson, cargo = list(systems.meson(inquiry)), list(systems.cargo(inquiry))
    pyprojects = list(packages.pyprojects(inquiry, [*cmake, *meson, *cargo]))
    builds = [*meson, *pytorch, *packages.setup_scripts(inquiry, pytorch, cmake), *pyprojects]
    builds += [packages.as_part_of(inquiry, build, pyprojects) for build in cmake]
    builds += [*cargo, *systems.autotools(inquiry), *systems.scons(inquiry)]
    builds += makefiles.makefiles(inquiry, has_other_build=bool(builds))
    builds += systems.scripts(inquiry, has_other_build=_any_is_solved(inquiry, builds))
    builds.sort(key=lambda each: (each.path in inquiry.unsolved, _is_spare(each), each.path.count("/")))
    # cgo compiles no GPU file, and links what the other builds have made.
    builds += systems.go(inquiry)

    severity = Severity.NOTE if _any_is_solved(inquiry, builds) else Severity.WARNING
    unknown = (files.finding(path, "build-switch-unknown") for path in sorted(inquiry.unsolved))
    findings = [*(replace(each, severity=severity) for each in unknown), *inquiry.findings]
    return builds, [each for each in findings if is_named(files.project, each.path)]


def _is_spare(build: Build) -> bool:
    """A second setup script, such as setup_old.py, is seldom the one to run, unless its name says GPU."""
    is_named_for_gpu = NAMES_GPU.search(posixpath.basename(build.path))
    return build.kind is BuildKind.PYTORCH and bool(build.arguments) and not is_named_for_gpu


def _any_is_solved(inquiry: Inquiry, builds: Sequence[Build]) -> bool:
    compiling = (b for b in builds if b.kind is not BuildKind.GO or b.first_steps)
    return any(build.has_command and build.path not in inquiry.unsolved for build in compiling)
