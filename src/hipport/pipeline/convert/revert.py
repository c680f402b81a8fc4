"""`plan_revert`: what `revert` writes."""

from collections.abc import Iterable
from dataclasses import replace

from hipport.emit.folder import MANIFEST, Author, Manifest, author
from hipport.emit.needs import Needs
from hipport.engine.context import Hit, file_finding
from hipport.model import FileChange, Finding, Plan, Span, Style, apply_edits
from hipport.pipeline.builds import wiring
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.convert import compat_folder, old_folders
from hipport.pipeline.convert.guard_review import removable_guards
from hipport.pipeline.convert.header_usage import gather_needs
from hipport.pipeline.languages.scan import OtherFiles
from hipport.pipeline.workspace.load import is_named, nested_paths, open_workspace
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role, is_gpu_source, is_within, lies_in
from hipport.project.encoding import encode
from hipport.project.project import Project, StrPath, open_project
from hipport.syntax import guard_marks


def plan_revert(paths: StrPath | Iterable[StrPath] = ".") -> Plan:
    """Work out how to take the port out of the files under `paths`, without writing anything."""
    project = open_project(paths)
    workspace, findings = open_workspace(project)
    project = project.as_last_converted(workspace.left_out.old_folders)
    manifest = compat_folder.read_manifest(project)
    # A file may have been excluded since it was converted.
    selected = [
        path for path in workspace.sources(Role.OWN, Role.BUNDLED, Role.CUDA_ONLY) if is_named(project, path)
    ]
    # A project inside this one is reverted by a plan of its own, and a bundled one not at all.
    other_projects = frozenset(workspace.left_out.roots)
    selected = [path for path in selected if not lies_in(path, other_projects)]
    selected += OtherFiles(project, workspace).included
    changes = [change for path in selected if (change := _unguard(workspace, path, findings))]

    files = BuildFiles(project, workspace)
    unwiring, kept = wiring.plan_unwiring(files, [path for path in files.all if is_named(project, path)])
    changes += unwiring
    # Without the folder, a build file that still names it would fail in the CUDA build too.
    still_wired, also_kept = wiring.plan_unwiring(
        files, [path for path in files.all if not is_named(project, path)]
    )
    users = [*(finding.path for finding in kept + also_kept), *(change.path for change in still_wired)]
    findings += kept

    on_disk = compat_folder.read_folder(project)
    if manifest and (users or _is_still_needed(project, workspace, manifest)):
        findings += [
            files.finding(path, "build-still-wired") for path in users if not is_named(project, path)
        ]
        paths_left = frozenset(path for path in manifest.paths if not is_named(project, path))
        changes += compat_folder.manifest_update(project, on_disk, replace(manifest, paths=paths_left))
    elif manifest or all(is_named(project, path) for path in workspace.sources(Role.OWN)):
        changes += [
            *compat_folder.updates(project, on_disk, {}),
            *compat_folder.manifest_update(project, on_disk, None),
        ]
        findings += [
            file_finding(f"{project.settings.folder}/{name}", workspace.rules.lint("edit-kept"), "file")
            for name, content in on_disk.items()
            if name != MANIFEST and author(name, content) is not Author.HIPPORT
        ]
        removals, still_named = old_folders.plan_removal(files, changes)
        changes += removals
        findings += still_named
    style = manifest.style if manifest else Style.GUARDS
    return Plan(
        project.root,
        project.settings.folder,
        style,
        tuple(selected),
        tuple(changes),
        tuple(sorted(findings)),
        nested=nested_paths(project, workspace),
    )


def _unguard(workspace: Workspace, path: str, findings: list[Finding]) -> FileChange | None:
    source, rules = workspace.source(path), workspace.rules
    if path in workspace.unreadable and workspace.roles[path] is Role.OWN:
        findings.append(file_finding(path, rules.lint("unreadable-file"), workspace.unreadable[path]))
    if "hipport" not in source.text:
        return None
    document = workspace.document(path)
    if unmatched := document.conditionals.unmatched:
        hit = Hit(rules.lint("unmatched-conditional"), unmatched.name_span, unmatched.name)
        findings.append(hit.finding(path, document))
    edits, removable = [], removable_guards(document, workspace.context(path))
    for guard in guard_marks.find_guards(document):
        if guard in removable:
            edits += guard_marks.removals(source.text, guard)
        else:
            hit = Hit(rules.lint("edit-kept"), Span(guard.whole.start, guard.rocm.start), "guard")
            findings.append(hit.finding(path, document))
    if not edits:
        return None
    return FileChange(path, encode(source, source.text), encode(source, apply_edits(source.text, edits)))


def _is_still_needed(project: Project, workspace: Workspace, manifest: Manifest) -> bool:
    """A converted file outside the reverted paths still uses the generated folder."""
    others = [
        path
        for path in workspace.sources(Role.OWN)
        if not is_named(project, path) and any(is_within(path, converted) for converted in manifest.paths)
    ]
    return any(map(is_gpu_source, others)) or gather_needs(workspace, others, {}) != Needs()
