"""Finds the launch bounds that a run on some files would otherwise leave wrong in the others."""

from collections.abc import Iterator, Sequence

from hipport.emit.folder import Manifest
from hipport.model import Style
from hipport.pipeline.convert.sources import convert_sources
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.private_names import NamesInFiles, may_launch
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role, is_gpu_source
from hipport.project.encoding import decode
from hipport.project.project import Project
from hipport.syntax.regex import Regex

_MACRO = "HIPPORT_LAUNCH_BOUNDS"
_BOUND = Regex(rf"{_MACRO}\((\d+)\)\s*(\w+)")


def with_stale_bounds(
    project: Project, workspace: Workspace, selected: Sequence[str], earlier: Manifest | None, style: Style
) -> list[str]:
    """A named header may give a block its size, and a named file may launch a kernel or include its file."""
    if not earlier or _MACRO not in earlier.needs.names:
        return list(selected)
    bounds = dict(_bounds_in_reach(project, workspace, frozenset(selected)))
    converted = convert_sources(workspace, list(bounds), style, None)
    texts = {
        path: decode(path, each.change.after or b"").text for path, each in converted.items() if each.change
    }
    return sorted(
        [*selected, *(path for path, text in texts.items() if _BOUND.findall(text) != bounds[path])]
    )


def _bounds_in_reach(
    project: Project, workspace: Workspace, selected: frozenset[str]
) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    others = (path for path in workspace.sources(Role.OWN) if is_gpu_source(path) and path not in selected)
    bounded = {path: found for path in others if (found := _BOUND.findall(workspace.text(path)))}
    if not bounded:
        return
    named = {path for path in workspace.roles if is_named(project, path) and may_launch(path)}
    names = NamesInFiles((path, workspace.text(path)) for path in named)
    included = workspace.reached_from(selected)
    for path, bounds in bounded.items():
        is_launched = path in included or any(names.files_with(kernel) for _, kernel in bounds)
        if is_launched or not named.isdisjoint(workspace.reached_from([path])):
            yield path, bounds
