"""What the engine is told about a file's surroundings, and what it hands back."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hipport.model import Finding, Severity, Span
from hipport.rules.kinds import Lint, Rewrite
from hipport.rules.ruleset import RuleSet
from hipport.sema.own_names import Declaration
from hipport.syntax.document import Document
from hipport.syntax.patterns import PLACEHOLDER
from hipport.syntax.preprocessor.includes import Include
from hipport.syntax.preprocessor.passes import GUARD_MACRO
from hipport.syntax.unit import Unit

_LONGEST_QUOTE = 60
Captures = Mapping[str, str | Span]
"""For each placeholder, its text or the part of the file that it stands for."""


@dataclass(frozen=True)
class Context:
    """The functions are called only when a rule needs the answer."""

    rules: RuleSet
    included: Callable[[], Sequence[Document]]
    """The project's files that this one includes, directly or not."""
    is_own_header: Callable[[Include], bool]
    declarations_of: Callable[[str], Sequence[Declaration]]
    """Where the project, anywhere in its root, defines a name."""
    native_warp: bool = False
    enabled: frozenset[str] = frozenset()
    """The optional shims that the settings ask for, and the fixes that are on."""
    disabled: frozenset[str] = frozenset()
    """The fixes that are off."""
    has_gpu_suffix: bool = False
    has_c_suffix: bool = False
    is_relocatable: Callable[[], bool] = lambda: False
    """A build file of the project's asks for relocatable device code."""
    is_used_by_includers: Callable[[str], bool] = lambda _: False
    """One of the project's files that include this one, directly or not, has the name."""
    is_private_name: Callable[[str], bool] = lambda _: False
    """This file is compiled by itself and included nowhere, and no other file of the project has the name."""
    is_configured: Callable[[str], bool] = lambda _: False
    """A header that this file includes has the name, and is build output or is ignored by git."""
    guard_macro: Callable[[], str] = lambda: GUARD_MACRO
    """A macro that the ROCm build defines and the NVIDIA build does not."""

    _units: dict[Document, Unit] = field(default_factory=dict, init=False, compare=False)

    def unit(self, document: Document) -> Unit:
        """The file's trees and symbols, which all rules share."""
        if document not in self._units:
            self._units[document] = Unit(document, self.included)
        return self._units[document]

    def applies(self, rule: Lint | Rewrite) -> bool:
        fits_width = not rule.warp_model if self.native_warp else not rule.where.native_warp
        return fits_width and rule.where.unless_enabled not in self.enabled


class Site(NamedTuple):
    """A place that a rewrite rule ports."""

    rule: Rewrite
    span: Span
    name: str
    pieces: tuple[str | Span, ...]
    """The replacement: new text, and parts of the original that are kept."""
    header_can_serve: bool
    indent: str = ""
    """What each new line in the parts that are kept gains."""
    hazard: "Hit | None" = None
    """What it makes harmless."""


class Replacement(NamedTuple):
    """An edit that an analysis asks for, in the terms of a `Site`."""

    span: Span
    pieces: tuple[str | Span, ...]
    indent: str = ""


class Hit(NamedTuple):
    """A place that a lint reports."""

    rule: Lint
    span: Span
    name: str
    captures: tuple[tuple[str, str], ...] = ()

    def finding(self, path: str, document: Document) -> Finding:
        values = {"$NAME": self.name, **dict(self.captures)}
        message, remedy = (
            PLACEHOLDER.sub(lambda match: quote(values.get(match[0], match[0])), template)
            for template in (self.rule.message, self.rule.help)
        )
        return finding_at(
            path, document, self.span, self.rule.finding_id, self.rule.severity, message, remedy
        )


def groups_of(match: re.Match[str]) -> dict[str, Span]:
    return {f"${name}": Span(*match.span(name)) for name in match.groupdict()}


def quote(text: str) -> str:
    """Source text, fit for a one-line message."""
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 3] + "..."


def finding_at(
    path: str, document: Document, span: Span, rule: str, severity: Severity, message: str, remedy: str
) -> Finding:
    line, column = document.position(span.start)
    text = document.line_text(line)
    length = min(span.end - span.start, len(text) - column + 1)
    return Finding(path, line, column, rule, severity, message, remedy, text, length)


def file_finding(path: str, rule: Lint, name: str = "") -> Finding:
    """A finding about a file as a whole."""
    return Hit(rule, Span(0, 0), name).finding(path, Document("", {}))
