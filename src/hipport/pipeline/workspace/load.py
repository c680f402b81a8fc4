"""The steps that every command starts with."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from hipport.engine.context import file_finding
from hipport.model import Finding
from hipport.pipeline.workspace.enabled_fixes import check_switches, with_every_fix_decided
from hipport.pipeline.workspace.state import Workspace
from hipport.project.cache import load, store
from hipport.project.discovery import Role, is_source, is_within, lies_in, list_files, with_its_folders
from hipport.project.encoding import read_bytes
from hipport.project.project import Project
from hipport.project.watch import followed, settled_stamp
from hipport.rules.ruleset import RuleSet, builtin_rules, load_rules


@cache
def _builtin_rules() -> RuleSet:
    if (rules := load("rules")) is None:
        store("rules", rules := builtin_rules())
    assert isinstance(rules, RuleSet)
    return rules


def project_rules(project: Project) -> RuleSet:
    paths = [Path(followed(str(project.root / path))) for path in project.settings.rules]
    rules = load_rules(paths, _builtin_rules())
    check_switches(project, rules)
    return rules


def open_workspace(
    project: Project, overlay: Mapping[str, bytes] | None = None
) -> tuple[Workspace, list[Finding]]:
    """`overlay` stands in for files on disk. The findings name the folders that could not be listed."""
    rules = project_rules(project)
    listing = list_files(project.root, project.settings)
    findings = [
        file_finding(folder, rules.lint("unreadable-file"), reason)
        for folder, reason in listing.unreadable_folders.items()
        if is_named(project, folder)
    ]
    read, stamp = partial(_read, project.root, overlay or {}), partial(_stamp, project.root, overlay or {})
    decided = with_every_fix_decided(project.as_last_converted(listing.left_out.old_folders), rules)
    label, settings = str(project.root), replace(decided, folder=project.settings.folder)
    return Workspace(listing.roles, read, rules, settings, label, stamp, listing.left_out), findings


def _read(root: Path, overlay: Mapping[str, bytes], path: str) -> bytes:
    return overlay[path] if path in overlay else read_bytes(f"{root}/{path}")


def _stamp(root: Path, overlay: Mapping[str, bytes], path: str) -> Hashable:
    return None if path in overlay else settled_stamp(f"{root}/{path}")


def is_named(project: Project, path: str) -> bool:
    return lies_in(path, project.named)


def nested_paths(project: Project, workspace: Workspace) -> tuple[tuple[str, ...], ...]:
    """For each project inside this one, the part of the named paths that lies in it."""
    named = (
        (root,) if is_named(project, root) else tuple(path for path in project.paths if is_within(path, root))
        for root in workspace.left_out.roots_to_visit
    )
    return tuple(filter(None, named))


def skipped_paths(project: Project, workspace: Workspace, selected: list[str]) -> Iterator[Finding]:
    """Say so where the user named a path and none of it is the project's own source."""
    skipped = project.named.difference(*map(with_its_folders, selected))
    sources = filter(is_source, sorted(workspace.roles, reverse=True)) if skipped else ()
    roles = {each: workspace.roles[path] for path in sources for each in with_its_folders(path)}
    for named in skipped:
        elsewhere = (*workspace.left_out.roots_to_visit, *workspace.left_out.old_folders)
        if is_within(named, project.settings.folder) or any(
            is_within(named, each) or is_within(each, named) for each in elsewhere
        ):
            continue
        role = roles.get(named, Role.OWN)
        reason = "it holds no C, C++ or CUDA source" if role is Role.OWN else f"it is {role.value}"
        yield file_finding(named, workspace.rules.lint("path-skipped"), reason)
