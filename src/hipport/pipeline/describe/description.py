"""All that is known of a port, for the people who are asked to merge it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from hipport.emit.folder import MANIFEST, Author, author
from hipport.model import HipportError, Plan, Progress
from hipport.pipeline.convert.compat_folder import read_folder
from hipport.pipeline.convert.plan import plan
from hipport.pipeline.describe.port_changes import PortChanges, port_changes
from hipport.pipeline.describe.stored_results import Simulation, Verified, read_simulation, read_verified
from hipport.pipeline.workspace.load import open_workspace
from hipport.project.content_digest import content_digest
from hipport.project.history import Revision, before_it_was_added, branching_point, repository_top
from hipport.project.project import Project, open_project
from hipport.rules.kinds import Rule


@dataclass(frozen=True)
class Description:
    project: Project
    place: str
    """The root, from the top of the repository."""
    plan: Plan
    rules: Mapping[str, Rule]
    base: Revision | None
    changes: PortChanges
    generated: Mapping[str, int]
    """The lines of each file in the generated folder."""
    not_generated: Sequence[str]
    """The files in that folder which a person has written or edited."""
    verified: Sequence[Verified]
    simulations: Sequence[Simulation]
    stale: Sequence[Path]
    """The results that were made from other code. They are in neither list."""

    @property
    def is_update(self) -> bool:
        return bool(self.base and f"{self.plan.folder}/{self.project.settings.header}" in self.base.files)


def describe(
    paths: Sequence[str],
    base_name: str | None,
    verify_files: Sequence[Path],
    simulate_files: Sequence[Path],
    progress: Progress | None = None,
) -> Description:
    project = open_project(paths)
    root, folder, header = project.root, project.settings.folder, project.settings.header
    verified = [read_verified(file) for file in dict.fromkeys(verify_files)]
    simulations = [read_simulation(file) for file in dict.fromkeys(simulate_files)]
    workspace, _ = open_workspace(project)
    on_disk = read_folder(project)
    if header not in on_disk:
        inner = ", ".join(workspace.left_out.roots_to_visit)
        remedy = f"name one of the projects in it: {inner}" if inner else "run `hipport convert` first"
        raise HipportError(f"{root} has no port to describe; {remedy}")
    base = branching_point(root, base_name) if base_name else before_it_was_added(root, f"{folder}/{header}")
    planned = plan(paths, progress=progress)
    digest = content_digest(project) if verified or simulations else ""
    generated = {name: content for name, content in on_disk.items() if "__pycache__/" not in name}
    results: list[Verified | Simulation] = [*verified, *simulations]
    return Description(
        project=project,
        place=root.relative_to(repository_top(root)).as_posix(),
        plan=planned,
        rules=workspace.rules.by_id,
        base=base,
        changes=port_changes(project, workspace, planned, base),
        generated={name: content.count(b"\n") for name, content in generated.items()},
        not_generated=[
            f"{folder}/{name}"
            for name, content in generated.items()
            if name != MANIFEST and author(name, content) is not Author.HIPPORT
        ],
        verified=[each for each in verified if each.digest == digest],
        simulations=[each for each in simulations if each.digest == digest],
        stale=[each.file for each in results if each.digest != digest],
    )
