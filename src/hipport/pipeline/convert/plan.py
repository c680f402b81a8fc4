"""`plan`: what `convert` writes and `check` reports."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from hipport.emit.folder import Manifest
from hipport.emit.needs import Needs, defining_rule, is_called_for
from hipport.model import (
    Build,
    BuildKind,
    FileChange,
    Finding,
    HipportError,
    Means,
    Plan,
    Ported,
    Progress,
    Style,
)
from hipport.pipeline.builds import wiring
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.builds.own_hip_switch import own_switch_findings, with_cmake_option
from hipport.pipeline.convert import compat_folder, old_folders
from hipport.pipeline.convert.header_usage import Uses, gather_needs, helpers_in_hip_files
from hipport.pipeline.convert.optional_code import with_optional_code_as_notes
from hipport.pipeline.convert.other_guards import guard_macro_findings, skipped_guard_findings
from hipport.pipeline.convert.run_time_kernels import CUPY_HELPER, RunTimeKernels
from hipport.pipeline.convert.selection import reported
from hipport.pipeline.convert.skipped_folders import skipped_folder_findings
from hipport.pipeline.convert.sources import convert_sources
from hipport.pipeline.convert.stale_bounds import with_stale_bounds
from hipport.pipeline.convert.whole_program import whole_program_needs, without_stale_answer
from hipport.pipeline.languages.scan import OtherFiles
from hipport.pipeline.workspace import include_graph
from hipport.pipeline.workspace.enabled_fixes import initial_fixes
from hipport.pipeline.workspace.load import is_named, nested_paths, open_workspace, skipped_paths
from hipport.project.build_files import is_build_file
from hipport.project.discovery import Role, is_gpu_source, with_its_folders
from hipport.project.project import Project, StrPath, open_project
from hipport.rules.ruleset import RuleSet


def plan(
    paths: StrPath | Iterable[StrPath] = ".",
    *,
    style: Style | str | None = None,
    semantic: bool = False,
    progress: Progress | None = None,
    next_steps: bool = True,
    every_finding: bool = False,
    build: bool | None = None,
) -> Plan:
    """Work out the port of the files under `paths`, without writing anything in the project.

    `style` defaults to the project's setting, then to the style of the last run, then to guards.
    With `semantic`, hipcc checks the result, and errors that a rule knows are repaired.
    Without `next_steps`, the plan's `gpu_files` and `unported_includes` stay empty, which is quicker.
    With `every_finding`, it keeps those that the settings or the baseline hide.
    `build` says whether to edit build files. By default, all but those that an earlier run left alone are.
    """
    if style is not None and style not in list(Style):
        raise HipportError(f"unknown style {style!r}; choose {' or '.join(Style)}")
    project = open_project(paths)
    plan_with = partial(
        _plan, project, Style(style) if style else None, progress, next_steps or semantic, build
    )
    if semantic:
        # Imported here because what it takes to run compilers is slow to load.
        from hipport.pipeline.convert.semantic import repaired

        result = repaired(project, plan_with)
    else:
        result = plan_with({})
    return result if every_finding else reported(result, project)


def _plan(
    project: Project,
    style: Style | None,
    progress: Progress | None,
    next_steps: bool,
    build: bool | None,
    overlay: Mapping[str, bytes],
) -> Plan:
    workspace, findings = open_workspace(project, overlay)
    project = with_cmake_option(project, workspace)
    last = project.as_last_converted(workspace.left_out.old_folders)
    earlier = compat_folder.read_manifest(last)
    style = style or compat_folder.style_of(last, workspace, earlier)
    others = OtherFiles(project, workspace)
    selected = sorted(
        [*(path for path in workspace.sources(Role.OWN) if is_named(project, path)), *others.included]
    )
    files = BuildFiles(project, workspace)
    heeded = [
        *(selected or wiring.inline_kernels(files) or RunTimeKernels(files, (), ()).cupy_scripts),
        *filter(is_build_file, project.paths),
    ]
    outside_cpp = list(others.findings())
    heeded += [*(each.path for each in outside_cpp), *project.named.intersection(others.in_known_languages)]
    findings += skipped_paths(project, workspace, heeded)

    selected = with_stale_bounds(project, workspace, selected, earlier, style)
    converted = convert_sources(workspace, selected, style, progress)
    changes = [each.change for each in converted.values() if each.change]
    ported: Counter[tuple[str, Means]] = Counter()
    for each in converted.values():
        findings += each.findings
        ported.update(each.ported)
    findings += include_graph.bundled_code_findings(workspace, selected)
    findings += skipped_folder_findings(project, workspace)
    findings += skipped_guard_findings(project, workspace, selected)
    findings += guard_macro_findings(workspace, {path: each.change for path, each in converted.items()})

    on_disk = compat_folder.read_folder(project)
    # With no record of earlier runs, only the whole root can say what the header must keep.
    everything = earlier is None and (project.settings.header in on_disk or last != project)
    compiled = [
        *(workspace.sources(Role.OWN) if everything else selected),
        *(
            path
            for path in workspace.sources(Role.BUNDLED)
            if selected and is_gpu_source(path) and is_named(project, path)
        ),
    ]
    uses = {path: each.uses for path, each in converted.items()}
    needs = gather_needs(workspace, compiled, uses) | others.needs() | helpers_in_hip_files(workspace)
    at_run_time = RunTimeKernels(
        files, selected, needs.names | earlier.needs.names if earlier else needs.names
    )
    needs |= at_run_time.needs() | whole_program_needs(files, selected, needs, earlier)
    earlier = earlier and without_stale_answer(earlier, needs)
    findings = [*map(at_run_time.lowered, findings), *at_run_time.findings()]
    ported.update(_served_by_header(needs | Needs(disabled=workspace.disabled), workspace.rules))
    builds: tuple[Build, ...] = ()
    has_kernel = any(is_gpu_source(path) or "__global__" in each.words for path, each in uses.items())
    if on_disk or earlier or needs != Needs() or has_kernel or wiring.inline_kernels(files):
        names = needs.names | earlier.needs.names if earlier else needs.names
        wired = wiring.plan_builds(files, selected, names, earlier.build if earlier else None, build)
        paths = frozenset(_worth_recording(project, uses))
        fixes = initial_fixes(last, workspace.rules)
        current = Manifest(style, paths, needs | wiring.embedded_needs(files), wired.facts, fixes)
        needs_python = CUPY_HELPER in names or any(each.kind is not BuildKind.CMAKE for each in wired.builds)
        present = on_disk if last == project else compat_folder.read_folder(last)
        glue = wiring.glue_files(files, current, needs_python, present)
        folder_changes, folder_findings = _plan_folder(
            files, glue, on_disk, earlier or Manifest(style), current
        )
        # The folder goes first, so that an interrupted run leaves nothing that needs a missing file.
        changes = folder_changes + changes + wired.changes
        findings += folder_findings + wired.findings
        builds = wired.builds
        findings += own_switch_findings(files, selected, builds)
    removals, still_named = old_folders.plan_removal(files, changes)
    changes += removals
    findings += [*still_named, *old_folders.pending_findings(files, removals)]

    findings += _not_said_yet(outside_cpp, findings)
    findings = list(with_optional_code_as_notes(project, workspace, builds, findings))
    workspace.recall.save()

    return Plan(
        root=project.root,
        folder=project.settings.folder,
        style=style,
        files=tuple(selected),
        changes=tuple(changes),
        findings=tuple(sorted(findings)),
        ported=tuple(sorted(Ported(rule, means, count) for (rule, means), count in ported.items())),
        gpu_files=tuple(include_graph.gpu_files(workspace, selected) if next_steps else ()),
        unported_includes=tuple(include_graph.unported_includes(workspace, selected) if next_steps else ()),
        builds=builds,
        cmake_option=project.settings.cmake_option,
        nested=nested_paths(project, workspace),
    )


def _not_said_yet(outside_cpp: list[Finding], findings: list[Finding]) -> list[Finding]:
    """The reader of build scripts knows more of them, and has the last word on a line."""
    spoken = {(each.path, each.line) for each in findings if each.source_line and not each.pending}
    return [each for each in outside_cpp if (each.path, each.line) not in spoken]


def _plan_folder(
    build_files: BuildFiles,
    glue_files: Mapping[str, str],
    on_disk: dict[str, bytes],
    earlier: Manifest,
    current: Manifest,
) -> tuple[list[FileChange], list[Finding]]:
    """`current` is what this run found in its paths."""
    project, workspace, needs = build_files.project, build_files.workspace, current.needs
    # What is no longer used may stay without fault, so findings are made against the unpruned folder.
    kept = earlier.needs | needs
    unpruned = files = compat_folder.render_folder(project, workspace, kept, glue_files, current)
    missing = sorted(needs.names - earlier.needs.names)
    findings = list(
        compat_folder.outdated_files(project, workspace.rules, on_disk, files, missing, glue_files)
    )
    if all(is_named(project, path) for path in workspace.sources(Role.OWN)) and kept != needs:
        needs |= wiring.embedded_needs(build_files, everywhere=True)
        needs |= OtherFiles(project, workspace, everywhere=True).needs()
        needs |= RunTimeKernels(build_files, (), (), everywhere=True).needs()
        kept, files = needs, compat_folder.render_folder(project, workspace, needs, glue_files, current)
    manifest = replace(current, paths=_outermost(earlier.paths | current.paths), needs=kept)
    # The manifest goes first, so that the run after an interrupted one knows what this one had decided.
    changes = [
        *compat_folder.manifest_update(project, on_disk, manifest),
        *compat_folder.updates(project, on_disk, files, unpruned),
    ]
    return changes, findings


def _outermost(paths: frozenset[str]) -> frozenset[str]:
    return frozenset(path for path in paths if paths.intersection(with_its_folders(path)) == {path})


def _served_by_header(needs: Needs, rules: RuleSet) -> Iterator[tuple[str, Means]]:
    for name in needs.names:
        # An addition to a forwarding header counts under that header.
        shims = (shim for shim in rules.providers.get(name, ()) if not shim.into)
        rule = defining_rule(name, rules) or next(shims, None)
        if rule and not name.lower().startswith("hipport"):
            yield rule.id, Means.HEADER
    for header in needs.headers:
        if forwarding := rules.forwarding(header):
            yield forwarding[0].id, Means.HEADER
    yield from ((fix.id, Means.HEADER) for fix in rules.fixes if fix.triggers and is_called_for(fix, needs))


def _worth_recording(project: Project, uses: Mapping[str, Uses]) -> Iterator[str]:
    """A commit hook names every staged file, and one that is no part of the port must change nothing."""
    for path in project.paths:
        is_ported = path in uses and (is_gpu_source(path) or uses[path].names or uses[path].headers)
        if is_ported or (project.root / path).is_dir():
            yield path
