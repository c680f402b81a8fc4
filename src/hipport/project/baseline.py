"""The findings that a project has accepted for now, keyed so that they survive moved lines."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from hipport.model import Finding, HipportError
from hipport.project.writing import read_if_present

FORMAT = 1
Baseline = Counter[tuple[str, str, str]]
"""How many findings are accepted with each path, rule and source text."""


def read_baseline(file: Path) -> Baseline:
    """A missing file accepts nothing."""
    content = read_if_present(file)
    if content is None:
        return Counter()
    remedy = "restore it, or delete it and run `hipport check --update-baseline`"
    try:
        stored = json.loads(content)
        if stored["hipport-format"] > FORMAT:
            raise HipportError(f"{file}: written by a newer hipport; upgrade to read it")
        rows = [(each["path"], each["rule"], each["source"]) for each in stored["findings"]]
    except json.JSONDecodeError as error:
        raise HipportError(f"{file}:{error.lineno}: not valid JSON: {error.msg}; {remedy}") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise HipportError(f"{file}: not a baseline of hipport's; {remedy}") from error
    if not all(isinstance(part, str) for row in rows for part in row):
        raise HipportError(f"{file}: a finding's path, rule and source must be strings; {remedy}")
    return Counter(rows)


def render_baseline(baseline: Baseline) -> bytes:
    """Sorted, with one finding to a line, so that it merges well."""
    rows = (dict(zip(("path", "rule", "source"), row, strict=True)) for row in sorted(baseline.elements()))
    lines = ",".join(f"\n    {json.dumps(row)}" for row in rows)
    return f'{{\n  "hipport-format": {FORMAT},\n  "findings": [{lines}\n  ]\n}}\n'.encode()


def beyond(baseline: Baseline, findings: Iterable[Finding]) -> list[Finding]:
    """Those that it does not accept. It has a pending edit only from when that rule had no fix."""
    left = Counter(_loosely(row) for row in baseline.elements())
    new = []
    for finding in findings:
        if left[key := _loosely(finding.identity)] > 0:
            left[key] -= 1
        else:
            new.append(finding)
    return new


def _loosely(row: tuple[str, str, str]) -> tuple[str, str, str]:
    """A formatter's spaces, or a comment at the line's end, make no new finding."""
    path, rule, source = row
    return path, rule, re.sub(r"\s|//.*|/\*.*?\*/", "", source)
