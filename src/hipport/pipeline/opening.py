"""The steps that every command starts with."""

from collections.abc import Iterator, Mapping

from hipport.engine.context import file_finding
from hipport.model import Finding, HipportError
from hipport.pipeline.workspace import Workspace
from hipport.project.discovery import Role, is_source, is_within, list_files
from hipport.project.project import Project
from hipport.rules.ruleset import RuleSet, load_rules


def project_rules(project: Project) -> RuleSet:
    rules = load_rules([project.root / path for path in project.settings.rules])
    optional = [shim.id for shim in rules.shims if shim.optional]
    for name in project.settings.enable:
        if name not in optional:
            raise HipportError(
                f"{project.root}: the `enable` setting lists {name}; it can list {', '.join(optional)}"
            )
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

    def read(path: str) -> bytes:
        return overlay[path] if overlay and path in overlay else (project.root / path).read_bytes()

    return Workspace(listing.roles, read, rules, project.settings), findings


def is_named(project: Project, path: str) -> bool:
    return any(is_within(path, named) for named in project.paths)


def skipped_paths(project: Project, workspace: Workspace, selected: list[str]) -> Iterator[Finding]:
    """Say so where the user named a path and none of it is the project's own source."""
    for named in set(project.paths).difference(selected):
        if is_within(named, project.settings.folder) or any(is_within(path, named) for path in selected):
            continue
        roles = [role for path, role in workspace.roles.items() if is_within(path, named) and is_source(path)]
        reason = (
            f"it is {roles[0].value}"
            if roles and roles[0] is not Role.OWN
            else "it holds no C, C++ or CUDA source"
        )
        yield file_finding(named, workspace.rules.lint("path-skipped"), reason)
