"""Works out, from a converted project and its history, which edits the port consists of."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from hipport.model import Means, Plan
from hipport.pipeline.builds import wiring
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.convert.sources import Converted, convert_sources
from hipport.pipeline.workspace.load import is_named, open_workspace
from hipport.pipeline.workspace.state import Workspace
from hipport.project.build_files import is_build_file
from hipport.project.discovery import Role, is_source, is_within
from hipport.project.encoding import encode
from hipport.project.history import Revision
from hipport.project.project import Project
from hipport.syntax.guard_marks import find_guards


class RuleEdits(NamedTuple):
    rule: str
    means: Means
    places: Counter[str]
    """How many there are in each file."""


@dataclass(frozen=True)
class PortChanges:
    edits: list[RuleEdits]
    build_files: list[str]
    """Those that hipport's lines have been added to."""
    guard_macro: str
    """The one that the guards test. Empty if there is no guard."""
    hand_edited: list[str]
    """The places of the ROCm branches that a person has changed."""
    others: list[str]
    """The files with changes that a conversion of the base does not make."""


def port_changes(project: Project, workspace: Workspace, plan: Plan, base: Revision | None) -> PortChanges:
    """Neutral edits leave no mark, so they are known only if there is a `base`."""
    changed = _changed(project, workspace, base) if base else None
    sources = [
        path
        for path in plan.files
        if (path in changed if changed is not None else "hipport" in workspace.text(path))
    ]
    earlier = {path: base.read(path) for path in sources if path in base.files} if base else {}
    now = convert_sources(workspace, sources, plan.style, None)
    then = (
        convert_sources(open_workspace(project, earlier)[0], list(earlier), plan.style, None)
        if earlier
        else {}
    )
    guards = [(path, each) for path in sources for each in find_guards(workspace.document(path))]

    files = BuildFiles(project, workspace)
    named = [path for path in files.all if is_named(project, path) and (changed is None or path in changed)]
    unwired = {each.path: each.after for each in wiring.plan_unwiring(files, named)[0]}

    def is_only_ported(path: str) -> bool:
        if path in unwired:
            return _is_same(unwired[path], base.read(path) if base and path in base.files else None)
        change, source = then[path].change if path in then else None, workspace.source(path)
        return change is not None and _is_same(change.after, encode(source, source.text))

    return PortChanges(
        edits=list(_by_rule(now, then)),
        build_files=sorted(unwired),
        guard_macro=max((each.macro for _, each in guards), default=""),
        hand_edited=[
            f"{path}:{workspace.document(path).position(each.whole.start)[0]}"
            for path, each in guards
            if not each.intact
        ],
        others=sorted(
            path
            for path in changed or ()
            if not (path in then or path in unwired) or not is_only_ported(path)
        ),
    )


def _changed(project: Project, workspace: Workspace, base: Revision) -> set[str]:
    """Of the files that are new, only code counts: results and notes may be lying around."""
    own = (path for path, role in workspace.roles.items() if role is Role.OWN and path not in base.files)
    code = (path for path in own if is_source(path) or is_build_file(path))
    new = (path for path in code if not workspace.left_out.is_ignored(path))
    named = (path for path in (*base.changed, *new) if is_named(project, path))
    return {path for path in named if not is_within(path, project.settings.folder)}


def _is_same(one: bytes | None, other: bytes | None) -> bool:
    """Git may change line ends on checkout."""
    return (one or b"").replace(b"\r\n", b"\n") == (other or b"").replace(b"\r\n", b"\n")


def _by_rule(now: Mapping[str, Converted], then: Mapping[str, Converted]) -> Iterator[RuleEdits]:
    places: dict[tuple[str, Means], Counter[str]] = defaultdict(Counter)
    for path, converted in now.items():
        made = _in_place(converted)
        if path in then:
            made.subtract(_in_place(then[path]))
            made.update(_neutral(then[path]))
        made.subtract(_neutral(converted))
        for key, count in (+made).items():
            places[key][path] = count
    for (rule, means), counts in sorted(places.items(), key=lambda each: (-each[1].total(), each[0])):
        yield RuleEdits(rule, means, counts)


def _in_place(converted: Converted) -> Counter[tuple[str, Means]]:
    """The places that have their guard already."""
    pending = Counter((each.rule, Means.GUARD) for each in converted.findings if each.pending)
    return converted.ported - _neutral(converted) - pending


def _neutral(converted: Converted) -> Counter[tuple[str, Means]]:
    """The neutral edits that are still to make."""
    return Counter({key: count for key, count in converted.ported.items() if key[1] is Means.NEUTRAL_EDIT})
