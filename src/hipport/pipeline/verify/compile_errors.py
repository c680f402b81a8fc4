"""Turns compilers' errors into findings at the user's own lines, under the rule that explains each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from hipport.engine.context import Hit, finding_at
from hipport.engine.rewrites.repairs import repair_for
from hipport.model import Finding, Severity, Span
from hipport.pipeline.convert.plan import plan
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role
from hipport.project.project import Project
from hipport.toolchain.diagnostics import Diagnostic

_ABOUT_ASSEMBLY = re.compile(r"\basm\b|invalid instruction|unknown directive|in operand|not a valid operand")
_LONGEST_STATEMENT = 20
_QUOTED_NAME = re.compile(r"'(\w+)'")


class Failure(NamedTuple):
    unit: str
    errors: Sequence[Diagnostic]
    compiler: str


@dataclass(frozen=True)
class ErrorExplainer:
    project: Project
    workspace: Workspace
    failures: Sequence[Failure]

    def findings(self) -> Iterator[Finding]:
        """One for each cause in a file, however many lines repeat it and however many files include it."""
        causes: dict[tuple[str, str], dict[int, tuple[int, Diagnostic, str]]] = defaultdict(dict)
        stopped: dict[tuple[str, str], set[str]] = defaultdict(set)
        first_on_line: dict[tuple[str, int], str] = {}
        for unit, errors, compiler in self.failures:
            for error in errors:
                path, offset = own_place(self.project, self.workspace, error) or (unit, 0)
                line = self.workspace.document(path).position(offset)[0]
                cause = path, first_on_line.setdefault((path, line), error.message)
                causes[cause].setdefault(line, (offset, error, compiler))
                stopped[cause].add(unit)
        for cause, lines in causes.items():
            finding = self._finding(cause[0], *lines[min(lines)])
            remarks = [f"on {len(lines)} lines"] * (len(lines) > 1)
            remarks += [f"stops {len(stopped[cause])} files"] * (len(stopped[cause]) > 1)
            yield (
                replace(finding, message=f"{finding.message} ({'; '.join(remarks)})") if remarks else finding
            )

    @cached_property
    def _known(self) -> Sequence[Finding]:
        """What `check` says of the files with errors."""
        places = (
            own_place(self.project, self.workspace, each) for _, errors, _ in self.failures for each in errors
        )
        paths = {place[0] for place in places if place}
        files = [self.project.root / path for path in sorted(paths)]
        return plan(files, next_steps=False, every_finding=True).findings if files else ()

    def _finding(self, path: str, offset: int, error: Diagnostic, compiler: str) -> Finding:
        rules, document = self.workspace.rules, self.workspace.document(path)
        span = Span(offset, offset + len(re.split(r"\W", document.text[offset : offset + 200])[0]))
        said = f"{compiler}: {error.message}"
        if (
            error.places
            and own_place(self.project, self.workspace, error._replace(places=error.places[:1])) is None
        ):
            said += f" [in {error.places[0].file.name}:{error.places[0].line}]"

        def under(rule: str, remedy: str) -> Finding:
            return finding_at(path, document, span, rule, Severity.ERROR, said, remedy)

        header = error.missing_header
        if header and (lint := rules.include_lint(header)):
            return under(lint.id, Hit(lint, span, header).finding(path, document).help)
        if header and not (rules.forwarding(header) and self._is_outdated):
            return Hit(rules.lint("missing-dependency"), span, header).finding(path, document)
        if known := self._known_at(path, document.position(offset)[0], error):
            return under(
                known.rule, "Run `hipport convert`." if known.pending else f"{known.message}. {known.help}"
            )
        if site := repair_for(document, offset, error.message, self.workspace.context(path)):
            return under(site.rule.id, "Run `hipport convert --semantic`, which can repair this.")
        name = _QUOTED_NAME.search(error.message)
        if header or (name and rules.is_ported(name[1]) and self._is_outdated):
            return under("generated-file-outdated", "Run `hipport convert`.")
        return under("does-not-compile", rules.lint("does-not-compile").help)

    @property
    def _is_outdated(self) -> bool:
        return any(finding.rule == "generated-file-outdated" for finding in self._known)

    def _known_at(self, path: str, line: int, error: Diagnostic) -> Finding | None:
        # An error in an asm statement may lie some lines from where the statement's finding does.
        is_assembly = _ABOUT_ASSEMBLY.search(error.message)
        near = [
            finding
            for finding in self._known
            if finding.path == path
            and finding.severity is Severity.ERROR
            and abs(finding.line - line)
            <= (_LONGEST_STATEMENT if is_assembly and "ptx" in finding.rule else 0)
        ]
        return min(near, key=lambda finding: abs(finding.line - line), default=None)


def own_place(project: Project, workspace: Workspace, error: Diagnostic) -> tuple[str, int] | None:
    """The path and offset of its first place in the project, outside bundled code if possible."""
    inside = [
        (path, place)
        for place in error.places
        if place.file.is_relative_to(project.root)
        and (path := place.file.relative_to(project.root).as_posix()) in workspace.roles
    ]
    if not inside:
        return None
    path, place = min(inside, key=lambda each: workspace.roles[each[0]] is not Role.OWN)
    document = workspace.document(path)
    # A #line directive can put an error beyond the end of its file.
    line = max(1, min(place.line, document.position(len(document.text))[0]))
    before = document.line_text(line).encode("utf-8", "surrogateescape")[: place.column - 1]
    return path, document.line_start(line) + len(before.decode("utf-8", "surrogateescape"))
