"""The formats that programs read: JSON, SARIF 2.1.0, GitHub's annotations and GitLab's code quality."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

from hipport.model import Finding, Fix, Severity
from hipport.project.history import repository_top
from hipport.report.content import Report
from hipport.report.text import printable

MOST_SARIF_RESULTS = 25_000
_JSON_FORMAT = 1
_LONGEST_SOURCE = 1000
_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_GITHUB_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_GITLAB_LEVELS = {Severity.ERROR: "critical", Severity.WARNING: "major", Severity.NOTE: "info"}
_NOT_UNICODE = re.compile(r"[\ud800-\udfff]")


def _dumped(value: object) -> str:
    """Strict parsers refuse the lone surrogates that stand for bytes which were not UTF-8."""
    text = _NOT_UNICODE.sub("\ufffd", json.dumps(value, ensure_ascii=False))
    return json.dumps(json.loads(text), indent=2) + "\n"


def _hosted_paths(report: Report) -> Iterator[tuple[Finding, str]]:
    """Code hosts want paths from the top of the repository, which may lie above the project's root."""
    prefix = report.root.relative_to(repository_top(report.root))
    return ((finding, (prefix / finding.path).as_posix()) for finding in report.findings)


def _end_column(finding: Finding) -> int:
    return finding.column + max(finding.length, 0)


def _fingerprints(report: Report) -> Iterator[str]:
    """One for each finding, which stays the same when lines move."""
    seen: Counter[tuple[str, ...]] = Counter()
    for finding in report.findings:
        seen[finding.identity] += 1
        key = json.dumps([*finding.identity, seen[finding.identity]])
        yield hashlib.sha256(key.encode()).hexdigest()[:32]


def as_json(report: Report) -> str:
    counts = Counter(finding.severity for finding in report.findings)
    return _dumped(
        {
            "hipport-format": _JSON_FORMAT,
            "root": str(report.root),
            "summary": {
                "files": len(report.files),
                **{f"{severity}s": counts[severity] for severity in Severity},
                "pending": sum(finding.pending for finding in report.findings),
                "silenced": report.silenced,
            },
            "findings": [
                {
                    "path": finding.path,
                    "line": finding.line,
                    "column": finding.column,
                    "end_column": _end_column(finding),
                    "severity": finding.severity,
                    "rule": finding.rule,
                    "message": finding.message,
                    "help": finding.help,
                    "source": finding.source_line[:_LONGEST_SOURCE],
                    "pending": finding.pending,
                    "fix": finding.fix and finding.fix._asdict(),
                }
                for finding in report.findings
            ],
            **report.details,
        }
    )


def as_sarif(report: Report) -> str:
    examples = {finding.rule: finding for finding in sorted(report.findings, key=lambda each: each.rule)}
    indices = {rule_id: index for index, rule_id in enumerate(examples)}
    # The gravest are kept, in their usual order.
    by_gravity = sorted(enumerate(report.findings), key=lambda each: list(Severity).index(each[1].severity))
    kept = {index for index, _ in by_gravity[:MOST_SARIF_RESULTS]}
    rows = zip(_hosted_paths(report), _fingerprints(report), strict=True)
    results = [
        _sarif_result(finding, path)
        | {"ruleIndex": indices[finding.rule], "partialFingerprints": {"hipport/v1": fingerprint}}
        for index, ((finding, path), fingerprint) in enumerate(rows)
        if index in kept
    ]
    rules = [_sarif_rule(report, finding) for finding in examples.values()]
    run: dict[str, Any] = {
        "tool": {"driver": {"name": "hipport", "version": version("hipport"), "rules": rules}},
        "originalUriBaseIds": {
            "SRCROOT": {"uri": repository_top(report.root).as_uri().removesuffix("/") + "/"}
        },
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    if left_out := Counter(finding.rule for _, finding in by_gravity[MOST_SARIF_RESULTS:]):
        counts = ", ".join(f"{rule} ({count})" for rule, count in left_out.most_common())
        notice = {
            "level": "warning",
            "message": {"text": f"{sarif_omission(len(report.findings))} They are: {counts}."},
        }
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notice]}]
    return _dumped({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


def sarif_omission(findings: int) -> str:
    if findings <= MOST_SARIF_RESULTS:
        return ""
    return (
        f"GitHub accepts {MOST_SARIF_RESULTS:,} results, so the SARIF leaves out "
        f"the {findings - MOST_SARIF_RESULTS:,} least severe."
    )


def _sarif_rule(report: Report, example: Finding) -> dict[str, Any]:
    described: dict[str, Any] = {"id": example.rule, "defaultConfiguration": {"level": example.severity}}
    if rule := report.rules.get(example.rule):
        described |= {
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.reason},
            "help": {"text": f"{rule.reason} `hipport rule {rule.id}` says more."},
        }
    return described


def _sarif_result(finding: Finding, path: str) -> dict[str, Any]:
    file = {"uri": quote(os.fsencode(path)), "uriBaseId": "SRCROOT"}
    region = {"startLine": max(finding.line, 1), "startColumn": max(finding.column, 1)}
    if finding.length > 0:
        region["endColumn"] = _end_column(finding)
    # In a message, square brackets make a link and braces a placeholder.
    text = re.sub(r"[\[\]\\]", r"\\\g<0>", _with_help(finding, "\n")).replace("{", "{{").replace("}", "}}")
    result: dict[str, Any] = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": text},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
    }
    if finding.fix:
        change = {"artifactLocation": file, "replacements": [_sarif_replacement(finding.fix)]}
        description = {"text": "`hipport convert` makes this edit, and updates the generated header."}
        result["fixes"] = [{"description": description, "artifactChanges": [change]}]
    return result


def _sarif_replacement(fix: Fix) -> dict[str, Any]:
    *whole, rest = fix.before.split("\n")
    deleted = {
        "startLine": fix.line,
        "startColumn": 1,
        "endLine": fix.line + len(whole),
        "endColumn": len(rest) + 1,
    }
    return {"deletedRegion": deleted, "insertedContent": {"text": fix.after}}


def _with_help(finding: Finding, separator: str) -> str:
    return separator.join(printable(part) for part in (finding.message, finding.help) if part)


def as_github(report: Report) -> str:
    def escaped(text: str, special: str = "%\r\n") -> str:
        return "".join(f"%{ord(char):02X}" if char in special else printable(char) for char in text)

    lines = []
    for finding, path in _hosted_paths(report):
        properties = {
            "file": path,
            "line": finding.line,
            "col": finding.column,
            "endColumn": _end_column(finding),
            "title": f"hipport {finding.rule}",
        }
        listed = ",".join(key + "=" + escaped(str(value), "%\r\n:,") for key, value in properties.items())
        # The log shows only the message, so that names the place too.
        message = f"{path}:{finding.line}:{finding.column}: {finding.rule} " + _with_help(finding, "\n")
        lines.append(f"::{_GITHUB_LEVELS[finding.severity]} {listed}::{escaped(message)}\n")
    return "".join(lines)


def as_gitlab(report: Report) -> str:
    return _dumped(
        [
            {
                "check_name": finding.rule,
                "description": _with_help(finding, ". "),
                "fingerprint": fingerprint,
                "severity": _GITLAB_LEVELS[finding.severity],
                "location": {"path": path, "lines": {"begin": finding.line}},
            }
            for (finding, path), fingerprint in zip(_hosted_paths(report), _fingerprints(report), strict=True)
        ]
    )
