"""Removes the folders that were generated for this project under another name."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import replace

from hipport.engine.context import file_finding
from hipport.model import FileChange, Finding
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.convert import compat_folder


def plan_removal(files: BuildFiles, planned: Sequence[FileChange]) -> tuple[list[FileChange], list[Finding]]:
    """A folder stays while a build file names it, even after the changes that are `planned`."""
    changes: list[FileChange] = []
    findings: list[Finding] = []
    edited = {change.path: (change.after or b"").decode(errors="replace") for change in planned}
    for old in files.workspace.left_out.old_folders:
        if old == files.project.settings.folder:  # `revert` goes by the name on disk.
            continue
        users = [
            path
            for path in dict.fromkeys([*files.all, *files.shell_scripts])
            if _names(edited.get(path, files.text(path)), path, old, files.project.settings.folder)
        ]
        findings += [files.finding(path, "old-generated-folder", old) for path in users]
        if not users:
            project = files.project.with_folder(old)
            on_disk = compat_folder.read_folder(project)
            changes += compat_folder.updates(project, on_disk, {})
            changes += compat_folder.manifest_update(project, on_disk, None)
    return changes, findings


def pending_findings(files: BuildFiles, removals: Sequence[FileChange]) -> list[Finding]:
    lint, state = (
        files.workspace.rules.lint("generated-file-outdated"),
        "is left from the folder's earlier name",
    )
    return [replace(file_finding(change.path, lint, state), pending=True) for change in removals[:1]]


def _names(text: str, path: str, old: str, new: str) -> bool:
    from_here = posixpath.relpath(f"/{old}", f"/{posixpath.dirname(path)}")
    text = text.replace(new, "") if old in new else text
    return any(re.search(rf"(?<![\w-]){re.escape(each)}(?![\w.-])", text) for each in (old, from_here))
