"""Settles the merge conflicts that only the marks of guards have caused.

Two branches that change different lines of one guard both give it a new hash, on the same line.
"""

from collections.abc import Iterator, Sequence

from hipport.emit.conflicts import Conflict, find_conflicts
from hipport.engine.context import Context
from hipport.model import Edit, apply_edits
from hipport.pipeline.convert.guard_review import Standing, standings
from hipport.syntax.document import Document


def settlements(document: Document, context: Context) -> list[Edit]:
    """A side is taken only if it makes the ROCm branch the port of the merged CUDA branch."""
    conflicts = find_conflicts(document.text)
    if not any("// hipport" in side for each in conflicts for side in each.sides):
        return []
    settled = {edit.start: edit for side in (0, 1) for edit in _fitting(document, context, conflicts, side)}
    return list(settled.values()) if len(settled) == len(conflicts) else []


def _fitting(
    document: Document, context: Context, conflicts: Sequence[Conflict], side: int
) -> Iterator[Edit]:
    edits = [Edit(*each.span, each.sides[side]) for each in conflicts]
    merged = Document(apply_edits(document.text, edits), document.builds)
    ports = {
        guard.whole.start: guard.rocm.end
        for guard, standing in standings(merged, context).items()
        if standing is Standing.PORT
    }
    shift = 0
    for edit, conflict in zip(edits, conflicts, strict=True):
        start = edit.start + shift
        shift += len(edit.text) - (edit.end - edit.start)
        is_only_rocm = all("// hipport" in each and "#else" not in each for each in conflict.sides)
        if is_only_rocm and start + len(edit.text) <= ports.get(start, -1):
            yield edit
