"""The full and the concise form of findings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from hipport.model import Finding, Fix, Severity
from hipport.report.text import Line, counted, shown_path

_STYLES = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow", Severity.NOTE: "bold cyan"}
_FIX_STYLES = {"+": "green", "-": "red", " ": "dim"}
_WIDEST_SOURCE = 160
_MOST_OF_A_RULE = 3


def concise(root: Path, findings: Sequence[Finding]) -> Iterator[Line]:
    for finding in findings:
        place = f"{shown_path(root / finding.path)}:{finding.line}:{finding.column}:"
        yield [
            (place, "bold"),
            " ",
            (finding.severity, _STYLES[finding.severity]),
            f" {finding.rule} {finding.message}",
        ]


def grouped(root: Path, findings: Sequence[Finding]) -> Iterator[Line]:
    """The first few of every rule, gravest first, so that one rule's repeats cannot hide another rule."""
    groups: dict[tuple[int, str], list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[list(Severity).index(finding.severity), finding.rule].append(finding)
    for (_, rule), members in sorted(groups.items()):
        # The line that counts the rest would take the room of one more.
        shown = members if len(members) <= _MOST_OF_A_RULE + 1 else members[:_MOST_OF_A_RULE]
        yield from concise(root, shown)
        if rest := len(members) - len(shown):
            files = counted(len({each.path for each in members}), "file")
            yield [(f"  ... and {rest} more of {rule} ({len(members)} in {files})", "dim")]


def full(root: Path, findings: Sequence[Finding]) -> Iterator[Line]:
    fixes_shown = set()
    for finding, heading in zip(findings, concise(root, findings), strict=True):
        yield heading
        margin = " " * len(f"  {finding.line}")
        if finding.source_line.strip():
            skipped = max(0, finding.column - _WIDEST_SOURCE + 40)
            shown = finding.source_line[skipped : skipped + _WIDEST_SOURCE]
            before = finding.column - 1 - skipped
            left, right = (len(shown[:end].expandtabs(4)) for end in (before, before + finding.length))
            yield [(f"  {finding.line} | ", "dim"), shown.expandtabs(4)]
            yield [
                (f"{margin} | ", "dim"),
                " " * left,
                ("^" * max(1, right - left), _STYLES[finding.severity]),
            ]
        if finding.help:
            yield [(f"{margin} = help: ", "dim"), finding.help]
        if finding.fix and (finding.path, finding.fix) not in fixes_shown:  # Sites may share a guard.
            fixes_shown.add((finding.path, finding.fix))
            yield [(f"{margin} = fix:", "dim")]
            for sign, text in fix_lines(finding.fix):
                yield [(f"{margin} {sign} {text.expandtabs(4)[:_WIDEST_SOURCE]}", _FIX_STYLES[sign])]
        yield []


def fix_lines(fix: Fix) -> Iterator[tuple[str, str]]:
    """Each line with its sign in a patch."""
    from difflib import SequenceMatcher  # A run with nothing pending does without it.

    before, after = (re.split(r"\r?\n", text.rstrip("\r\n")) for text in (fix.before, fix.after))
    for action, *bounds in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        yield from ((" " if action == "equal" else "-", line) for line in before[slice(*bounds[:2])])
        yield from (("+", line) for line in after[slice(*bounds[2:])] if action != "equal")


def tally(findings: Sequence[Finding]) -> str:
    """As in "2 errors, 1 warning"."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(counted(counts[severity], severity) for severity in Severity if counts[severity])
