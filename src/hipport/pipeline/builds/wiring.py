"""The build's part of a plan: which glue is generated, and which build files are edited."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from hipport.buildsys import cmake_lists, sdist
from hipport.buildsys.files import Record, hip_only_headers, render_glue
from hipport.emit.compiler_flags import dialect_flags, fix_flags
from hipport.emit.folder import BuildFacts, Manifest
from hipport.emit.needs import Needs
from hipport.model import Build, BuildKind, FileChange, Finding
from hipport.pipeline.builds import discover, glue_choice, inline_sources
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.builds.listing import with_commands
from hipport.pipeline.builds.obstacles import obstacle_findings
from hipport.pipeline.builds.unserved import coverage_findings
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.state import Workspace
from hipport.project.build_files import CMAKE_LISTS, SDIST_LIST, SETUP
from hipport.project.discovery import Role, is_gpu_source, with_its_folders
from hipport.rules.ruleset import RuleSet, match_glob
from hipport.syntax.preprocessor.passes import Build as Compilation

_HOST_SUFFIXES = (".cc", ".cpp", ".cxx", ".c++")
_SCRIPT_SIGNS = ("cpp_extension", "CUDAExtension", "def _hipport(")


@dataclass(frozen=True)
class BuildPlan:
    builds: tuple[Build, ...]
    changes: list[FileChange]
    findings: list[Finding]
    facts: BuildFacts


def plan_builds(
    files: BuildFiles,
    selected: Sequence[str],
    names: Collection[str],
    earlier: BuildFacts | None,
    edit: bool | None,
) -> BuildPlan:
    """`names` are those that the header supplies.

    `edit` says whether to edit build files. With None, those that the last run left alone still are.
    """
    project, known = files.project, earlier or BuildFacts()
    scripts = [path for path in files.own if path.endswith(".py")]
    read = [
        p
        for p in scripts
        if is_named(project, p) or (posixpath.basename(p) == SETUP and files.is_relevant(p))
    ]
    wirings = [discover.cmake_wiring(files)]
    candidates = [path for path in read if any(sign in files.text(path) for sign in _SCRIPT_SIGNS)]
    if candidates or (known.scripts and read):
        # Imported here because a parser of Python is slow to load.
        from hipport.pipeline.builds.torch_extensions import pytorch_wiring

        wirings.append(pytorch_wiring(files, candidates, known.scripts.difference(read)))

    wanted = {path: text for wiring in wirings for path, text in wiring.edited.items()}
    named = {path for path in wanted if is_named(project, path)}
    if edit is False or not project.settings.build:
        left_alone = set(wanted) if edit is False else named
    else:
        left_alone = set() if edit else named & known.left_alone
    edited = sorted(named - left_alone)
    builds = [
        replace(each, is_wired=each.path not in wanted or each.path in edited)
        for w in wirings
        for each in w.builds
    ]
    builds, findings = with_commands(files, builds)
    findings += [finding for wiring in wirings for finding in wiring.findings]
    findings += coverage_findings(files, builds)
    findings += obstacle_findings(files, builds, _cuda_version(files.workspace.rules))
    findings += [files.pending(path, wanted[path]) for path in edited]
    findings += [*inline_sources.template_findings(files), *discover.fixed_compilers(files)]
    if earlier is None and not project.settings.fast_math:
        findings += discover.fast_math_notes(files)
    facts = BuildFacts(
        host_as_hip=known.host_as_hip.difference(selected).intersection(files.workspace.roles)
        | _host_as_hip(files.workspace, selected, [*project.settings.enable, *names]),
        scripts=known.scripts.difference(read).intersection(scripts)
        | {build.path for build in builds if build.kind is BuildKind.PYTORCH},
        left_alone=frozenset(path for path in known.left_alone if not is_named(project, path)) | left_alone,
    )
    return BuildPlan(tuple(builds), [files.change(path, wanted[path]) for path in edited], findings, facts)


def _host_as_hip(workspace: Workspace, selected: Sequence[str], enabled: Sequence[str]) -> frozenset[str]:
    """The C++ files that reach a header which only a HIP compiler can read."""
    hosts = [path for path in selected if path.lower().endswith(_HOST_SUFFIXES) and not is_gpu_source(path)]
    globs = hip_only_headers(enabled) if hosts else []
    includers: dict[str, list[str]] = defaultdict(list)
    reaching: set[str] = set()
    for path in workspace.reached_from(hosts):
        for include, targets in workspace.includes(path):
            if include.seen_by & Compilation.HOST:
                if any(match_glob(glob, include.name) is not None for glob in globs):
                    reaching.add(path)
                for target in targets:
                    includers[target].append(path)
    newest = reaching
    while newest := {each for path in newest for each in includers[path]} - reaching:
        reaching |= newest
    return frozenset(reaching.intersection(hosts))


def embedded_needs(files: BuildFiles, everywhere: bool = False) -> Needs:
    """What build files ask of the header: for the programs inside them, and for their macros."""
    text, rules = "\n".join(discover.probe_texts(files, everywhere)), files.workspace.rules
    names = {word for word in re.findall(r"\b[a-z]\w+", text) if word in rules.header_names}
    needs = Needs(
        frozenset(names), frozenset(filter(rules.forwarding, re.findall(r"#include <([^>\n]+)>", text)))
    )
    values = (discover.macro_values(files, everywhere) & rules.header_names).difference(rules.renames)
    needs |= Needs(values, hidden=discover.short_macros(files, everywhere))
    needs |= inline_sources.template_needs(files, everywhere)
    for path in _inline_scripts(files, everywhere):
        from hipport.pipeline.builds.torch_extensions import needs_of_script

        needs |= needs_of_script(files, path)
    return needs


def _inline_scripts(files: BuildFiles, everywhere: bool) -> list[str]:
    scripts = (p for p in files.own if p.endswith(".py") and (everywhere or is_named(files.project, p)))
    return [path for path in scripts if "load_inline" in files.text(path)]


def inline_kernels(files: BuildFiles) -> list[str]:
    """The scripts that hold kernels, which may be all the CUDA that a project has."""
    return [path for path in _inline_scripts(files, everywhere=False) if "__global__" in files.text(path)]


def glue_files(
    files: BuildFiles, manifest: Manifest, needs_python: bool, present: Collection[str]
) -> dict[str, str]:
    """`present` are the files that the generated folder has."""
    settings, workspace, facts = files.project.settings, files.workspace, manifest.build
    usage = glue_choice.cmake_usage(files) if glue_choice.has_cmake(files, present) else None
    parts = glue_choice.choose_parts(files, usage, bool(facts.scripts), needs_python, present)
    packages = {files.package_of(path) for path in facts.scripts}
    record = Record(
        root=posixpath.relpath("/", f"/{settings.folder}"),
        header=settings.header,
        cuda_version=_cuda_version(workspace.rules),
        hip_flags=dialect_flags(
            settings.strict_aliasing, settings.fp_contract, fix_flags(workspace.rules, workspace.disabled)
        ),
        clang_host_flags=fix_flags(workspace.rules, workspace.disabled, host=True),
        fast_math=settings.fast_math,
        host_as_hip=sorted(facts.host_as_hip),
        cuda_only=workspace.sources(Role.CUDA_ONLY) if settings.cuda_only else [],
        native_warp=list(
            filter(workspace.is_native_warp, workspace.sources(*Role) if settings.native_warp else [])
        ),
        jit_packages=sorted(
            posixpath.basename(each)
            for each in packages
            if each and each not in with_its_folders(settings.folder)
        ),
        has_gpu_files=any(map(is_gpu_source, workspace.sources(Role.OWN))),
        stops_if_untried=manifest.stops_if_untried,
    )
    return render_glue(parts, usage, record, settings.cmake_option, posixpath.basename(settings.folder))


def _cuda_version(rules: RuleSet) -> str:
    """The one that the sources' conditions are told."""
    number = next(gate.macros["CUDA_VERSION"] for _, gate in rules.gates if "CUDA_VERSION" in gate.macros)
    return f"{number // 1000}.{number % 1000 // 10}.0"


def plan_unwiring(files: BuildFiles, paths: Sequence[str]) -> tuple[list[FileChange], list[Finding]]:
    changes: list[FileChange] = []
    findings: list[Finding] = []
    for path in paths:
        if "hipport" not in (text := files.text(path)):
            continue
        new: str | None = text
        if path.endswith(".py"):
            from hipport.pipeline.builds.torch_extensions import unwired_script

            new = unwired_script(files, path, findings)
        elif posixpath.basename(path) == SDIST_LIST:
            new = sdist.unwired(text)
        elif posixpath.basename(path) == CMAKE_LISTS and cmake_lists.includes_glue(
            new := cmake_lists.unwired(text)
        ):
            findings.append(files.finding(path, "edit-kept", "include of hipport.cmake"))
        if new != text:
            changes.append(files.change(path, new))
    return changes, findings
