"""What the readers of other languages hand back, and how it becomes findings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from hipport.engine.context import Hit
from hipport.model import Finding, Severity, Span
from hipport.rules.languages import Use
from hipport.rules.ruleset import RuleSet
from hipport.syntax.document import Document
from hipport.syntax.regex import Regex

_SUPPRESSION = Regex(
    r"(?:#|//|/\*|!|%|--)[ \t]*hipport:[ \t]*ignore(-file)?(?![\w-])(?:[ \t]*\[([^\]\n]*)\])?"
)


class Place(NamedTuple):
    """`help` and `severity` replace the rule's own."""

    rule: str
    span: Span
    name: str
    help: str = ""
    severity: Severity | None = None


def place_of(use: Use, match: re.Match[str], span: Span | None = None) -> Place:
    """`span` says where it stands, if `match` was not made in the whole file."""
    group = "name" if match.groupdict().get("name") else 0
    return Place(use.rule, span or Span(*match.span(group)), match[group].strip(), use.help, use.severity)


def findings_at(path: str, text: str, places: Iterable[Place], rules: RuleSet) -> Iterator[Finding]:
    """A rule speaks once of a line."""
    document, seen = Document(text, {}, code=text), set()
    for rule, span, name, remedy, severity in places:
        found = Hit(rules.lint(rule), span, name).finding(path, document)
        if (rule, found.line) not in seen:
            seen.add((rule, found.line))
            yield replace(found, help=remedy or found.help, severity=severity or found.severity)


def unsuppressed(text: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """A comment covers its own line or, if it has that to itself, the next."""
    covered: set[tuple[str, int | None]] = set()
    for number, line in enumerate(text.split("\n"), 1) if "hipport:" in text else ():
        if comment := _SUPPRESSION.search(line):
            if comment[1] and comment[2] is None:
                return
            where = None if comment[1] else number if line[: comment.start()].strip() else number + 1
            covered.update((rule, where) for rule in re.findall(r"[^\s,]+", comment[2] or ""))
    yield from (each for each in findings if covered.isdisjoint([(each.rule, None), (each.rule, each.line)]))
