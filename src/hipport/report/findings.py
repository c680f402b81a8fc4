"""The full and the concise form of findings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from hipport.model import Finding, Severity
from hipport.report.text import Line, counted, shown_path

_STYLES = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow", Severity.NOTE: "bold cyan"}
_WIDEST_SOURCE = 160


def concise(root: Path, findings: Sequence[Finding]) -> Iterator[Line]:
    for finding in findings:
        place = f"{shown_path(root / finding.path)}:{finding.line}:{finding.column}:"
        yield [
            (place, "bold"),
            " ",
            (finding.severity, _STYLES[finding.severity]),
            f" {finding.rule} {finding.message}",
        ]


def full(root: Path, findings: Sequence[Finding]) -> Iterator[Line]:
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
        yield [(f"{margin} = help: ", "dim"), finding.help]
        yield []


def tally(findings: Sequence[Finding]) -> str:
    """As in "2 errors, 1 warning"."""
    counts = Counter(finding.severity for finding in findings)
    return ", ".join(counted(counts[severity], severity) for severity in Severity if counts[severity])
