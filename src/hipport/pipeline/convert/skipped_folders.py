"""Warns of kernels in the folders that hipport leaves alone unasked, once for each folder."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from hipport.engine.context import Hit, file_finding
from hipport.model import Finding, Span
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Reason, Role, Skip, is_source
from hipport.project.encoding import decode, read_bytes
from hipport.project.ownership import is_called, is_known_library, is_sample
from hipport.project.project import Project
from hipport.syntax.document import Document

_KERNEL = "__global__"
_RULES = {
    Reason.BUNDLED: "bundled-kernels",
    Reason.SUBMODULE: "submodule-kernels",
    Reason.IGNORED: "ignored-kernels",
    Reason.LINKED: "linked-kernels",
}


def skipped_folder_findings(project: Project, workspace: Workspace) -> Iterator[Finding]:
    by_folder: dict[Skip, list[str]] = defaultdict(list)
    for path, skip in workspace.left_out.files.items():
        by_folder[skip].append(path)
    for skip, paths in by_folder.items():
        if skip.reason in _RULES and any(is_named(project, path) for path in paths):
            yield from _first_kernel(workspace, skip, _worth_a_look(project, workspace, skip, paths))
    for folder in workspace.left_out.thrust_copies:
        if is_named(project, folder):
            yield file_finding(folder, workspace.rules.lint("bundled-thrust"), folder)
    for folder, reason in workspace.left_out.folders:
        if not is_named(project, folder) or is_known_library(posixpath.basename(folder)):
            continue
        if reason is Reason.NOT_CHECKED_OUT:
            yield file_finding(folder, workspace.rules.lint("submodule-missing"), folder)
        elif _leaves_root(project, folder) and _holds_kernel(project.root / folder):
            yield file_finding(folder, workspace.rules.lint(_RULES[reason]), folder)


def _worth_a_look(project: Project, workspace: Workspace, skip: Skip, paths: Sequence[str]) -> list[str]:
    if skip.reason is Reason.LINKED:
        return sorted(path for path in paths if _leaves_root(project, path))
    paths = [path for path in paths if not any(map(is_known_library, path.split("/")[:-1]))]
    if skip.reason is Reason.IGNORED:
        # A build copies the project's files, and downloads those of others.
        own = set(map(posixpath.basename, workspace.sources(Role.OWN)))
        return sorted(
            path
            for path in paths
            if posixpath.basename(path) not in own
            if not any(is_called(name, "downloads") for name in path.split("/"))
        )
    return sorted(path for path in paths if not is_sample(path.removeprefix(skip.folder + "/")))


def _first_kernel(workspace: Workspace, skip: Skip, paths: Sequence[str]) -> Iterator[Finding]:
    """Code that tests for HIP, or includes a header of its package that does, has a port of its own."""
    for path in paths:
        if _KERNEL not in workspace.text(path):
            continue
        document = workspace.document(path)
        kernels = document.occurrences([_KERNEL])
        if kernels and not workspace.knows_hip(path):
            place = path if skip.reason is Reason.LINKED or skip.folder == "." else skip.folder
            hit = Hit(workspace.rules.lint(_RULES[skip.reason]), Span(*kernels[0][1:]), place)
            yield hit.finding(path, document)
            return


def _leaves_root(project: Project, link: str) -> bool:
    return not Path(os.path.realpath(project.root / link)).is_relative_to(project.root)


def _holds_kernel(folder: Path) -> bool:
    for parent, _, names in os.walk(folder):
        for name in filter(is_source, names):
            file = os.path.join(parent, name)  # noqa: PTH118
            try:
                text = decode(name, read_bytes(file)).text if Path(file).is_file() else ""
            except (OSError, ValueError):
                continue
            if _KERNEL in text and _KERNEL in Document(text, {}).names:
                return True
    return False
