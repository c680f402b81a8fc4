"""What the NVIDIA build read before the port, and the findings where it is no longer the same."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from hipport.emit.safety import first_cuda_difference
from hipport.engine.context import Hit
from hipport.model import Finding, Severity, Span, apply_edits
from hipport.pipeline.convert.file import with_neutral_edits
from hipport.pipeline.verify.compile_errors import own_place
from hipport.pipeline.workspace.state import Workspace
from hipport.project.encoding import decode, encode
from hipport.project.history import Revision
from hipport.project.project import Project
from hipport.rules.ruleset import RuleSet
from hipport.syntax import guard_marks
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.passes import Build
from hipport.toolchain.ptx_check import PtxResult

_MOST_FUNCTIONS_NAMED = 3


@dataclass(frozen=True)
class Baseline:
    """A git revision, or else the present files with their guards taken out."""

    project: Project
    rules: RuleSet
    revision: Revision | None
    label: str

    def has(self, path: str) -> bool:
        return not self.revision or path in self.revision.files

    def earlier_files(self, read: Collection[str]) -> dict[str, bytes]:
        """Called from several threads, so it keeps clear of the workspace."""
        if not self.revision:
            return {path: content for path in read if (content := self._without_guards(path)) is not None}
        earlier = {path: self.revision.read(path) for path in self.revision.changed.intersection(read)}
        # The earlier files may include one that has since been moved or deleted.
        while more := [
            path
            for path in self.revision.changed.difference(earlier)
            if any(
                PurePosixPath(path).name.encode("utf-8", "surrogateescape") in each
                for each in earlier.values()
            )
        ]:
            earlier |= {path: self.revision.read(path) for path in more}
        return earlier

    def _without_guards(self, path: str) -> bytes | None:
        content = (self.project.root / path).read_bytes()
        document = self._document(path, content) if b"hipport" in content else None
        guards = guard_marks.find_guards(document) if document else []
        if not document or not guards:
            return None
        # A guard inside another's ROCm branch goes with that branch.
        outer = [each for each in guards if not any(other.rocm.holds(each.whole.start) for other in guards)]
        edits = [
            edit
            for guard in outer
            if guard.cuda != guard.rocm
            for edit in guard_marks.removals(document.text, guard)
        ]
        return encode(decode(path, content), apply_edits(document.text, edits))

    def _document(self, path: str, content: bytes) -> Document | None:
        try:
            return Document(decode(path, content).text, self.rules.builds)
        except ValueError:
            return None

    def findings(self, workspace: Workspace, unit: str, result: PtxResult) -> Iterator[Finding]:
        def finding(rule: str, place: tuple[str, int] | None, name: str = "", error: str = "") -> Finding:
            path, offset = place or (unit, 0)
            hit = Hit(self.rules.lint(rule), Span(offset, offset), name, (("$BASE", self.label),))
            found = hit.finding(path, workspace.document(path))
            # Not a capture, which would be cut short.
            return replace(found, message=found.message.replace("$ERROR", error))

        if result.timed_out:
            yield finding("compile-time-limit", None, "nvcc")
        elif not self.has(unit):
            yield finding("ptx-not-compared", None, error=f"{self.label} has no such file")
        elif result.earlier_error or result.not_replaced:
            why = (
                f"nvcc rejects {self.label}: {result.earlier_error.message}"
                if result.earlier_error
                else f"nvcc finds today's {result.not_replaced} even for {self.label}"
            )
            skipped = finding("ptx-not-compared", None, error=why)
            yield replace(skipped, severity=Severity.ERROR) if self.revision else skipped
        elif result.error:
            place = own_place(self.project, workspace, result.error)
            yield finding("cuda-build-broken", place, error=result.error.message)
        elif result.changed is not None:
            names = ", ".join(f"`{name}`" for name in result.changed[:_MOST_FUNCTIONS_NAMED])
            place = next((place for place, _ in self._source_changes(workspace, result.edited)), None)
            yield finding("ptx-changed", place, names or "a device variable")
        else:
            yield from (
                finding("cuda-source-changed", *each)
                for each in self._source_changes(workspace, result.edited)
            )

    def _source_changes(
        self, workspace: Workspace, edited: Collection[str]
    ) -> Iterator[tuple[tuple[str, int], str]]:
        """Where the NVIDIA build first reads something else in each file, neutral edits aside, and what."""
        for path in edited:
            earlier = self._document(path, self.revision.read(path)) if self.revision else None
            if not earlier or path not in workspace.roles or earlier.conditionals.unmatched:
                continue
            now = workspace.document(path)
            candidates = (with_neutral_edits(path, earlier, workspace.context(path)).document, earlier)
            differences = [first_cuda_difference(each, now, []) for each in candidates]
            if differences[0] and differences[1]:
                yield (path, _first_new_line(candidates[0], now)), differences[0]


def _first_new_line(earlier: Document, now: Document) -> int:
    before, after = list(_cuda_lines(earlier)), list(_cuda_lines(now))
    differing = (offset for (_, old), (offset, new) in zip(before, after, strict=False) if old != new)
    return next(differing, after[len(before)][0] if len(after) > len(before) else 0)


def _cuda_lines(document: Document) -> Iterator[tuple[int, str]]:
    """The tokens on each line that the NVIDIA build may read, conditions aside, and where they start."""
    start = 0
    for code in document.code.split("\n"):
        words = code.strip()
        is_condition = words.startswith("#") and words[1:].lstrip().startswith(("if", "el", "endif"))
        if words and not is_condition and document.seen_by(start) & Build.CUDA:
            yield start + code.index(words), guard_marks.tokens_of(document.text[start : start + len(code)])
        start += len(code) + 1
