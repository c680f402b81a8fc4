"""Finds the guards whose ROCm branch no longer says what the CUDA branch does."""

from collections.abc import Iterable, Iterator

from hipport.model import Finding
from hipport.pipeline.compile_commands import CommandMaker
from hipport.pipeline.convert.compat_folder import read_manifest, style_of
from hipport.pipeline.convert.sources import convert_sources
from hipport.project.discovery import Role
from hipport.syntax.guard_marks import find_guards

_STALE = ("guard-outdated", "edited-guard-behind", "skipped-guard-behind")


def stale_guards(maker: CommandMaker, units: Iterable[str]) -> Iterator[Finding]:
    """In `units` and all that they include. A compiler would read the code as it was before an edit."""
    workspace, manifest = maker.workspace, read_manifest(maker.project)
    style = style_of(maker.project, workspace, manifest)
    reached = workspace.reached_from(path for path in units if path in workspace.roles)
    own = (path for path in sorted(reached) if workspace.roles[path] is Role.OWN)
    guarded = [path for path in own if find_guards(workspace.document(path))]
    for converted in convert_sources(workspace, guarded, style, None).values():
        yield from (finding for finding in converted.findings if finding.rule in _STALE)
