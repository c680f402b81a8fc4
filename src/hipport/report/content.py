"""What the output formats are made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hipport.model import Finding, Ported
from hipport.rules.kinds import Rule


@dataclass(frozen=True)
class Report:
    """What a command found. Paths are relative to `root`."""

    root: Path
    findings: Sequence[Finding]
    files: Sequence[str] = ()
    """Those that were looked at."""
    ported: Sequence[Ported] = ()
    rules: Mapping[str, Rule] = field(default_factory=dict)
    """By id. A finding whose rule is not here goes without its description."""
    silenced: int = 0
    """How many more findings the settings or the baseline hide."""
    details: Mapping[str, object] = field(default_factory=dict)
    """More members for the JSON output."""
