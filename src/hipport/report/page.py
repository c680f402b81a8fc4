"""One self-contained HTML page that says how far a project is from AMD. It has no script."""

import html
import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

from hipport.model import Finding, Means, Severity
from hipport.project.encoding import decode
from hipport.report.content import Report
from hipport.report.findings import fix_lines, tally
from hipport.report.text import counted, printable

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_CONTEXT_LINES = 3
_WIDEST_SOURCE = 240
_MOST_BARS = 15
_MOST_OPEN = 30
_MEANS = {Means.GUARD: "under guards", Means.NEUTRAL_EDIT: "by neutral edits", Means.HEADER: "by the header"}
_Lines = Callable[[str], Sequence[str]]


def as_html(report: Report) -> str:
    remaining = [finding for finding in report.findings if not finding.pending]
    pending = [finding for finding in report.findings if finding.pending]
    lines_of = cache(partial(_source_lines, report.root))
    title = f"Porting {_text(report.root.name)} to AMD GPUs"
    parts = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{Path(__file__).with_suffix('.css').read_text()}</style></head>",
        f"<body><h1>{title}</h1>",
        *_overview(report, remaining, pending),
        *_charts(remaining),
        *_section("Needs a person", "person", report, remaining, lines_of),
        *_section("Left for <code>hipport convert</code>", "convert", report, pending, lines_of),
        f"<footer>hipport {version('hipport')} read the sources; no compiler or GPU took part.</footer>",
        "</body></html>\n",
    ]
    return "\n".join(parts).encode("ascii", "xmlcharrefreplace").decode()


def _text(text: str) -> str:
    return html.escape(printable(text))


def _prose(text: str) -> str:
    """What stands between backticks is code."""
    parts = [_text(part) for part in text.split("`")]
    if len(parts) % 2 == 0:
        return "`".join(parts)
    return "".join(f"<code>{part}</code>" if index % 2 else part for index, part in enumerate(parts))


def _overview(report: Report, remaining: Sequence[Finding], pending: Sequence[Finding]) -> Iterator[str]:
    blocking = [finding for finding in remaining if finding.severity is not Severity.NOTE]
    by_means: Counter[Means] = Counter()
    for each in report.ported:
        by_means[each.means] += each.count
    ported, total = by_means.total(), by_means.total() + len(blocking)
    troubled = {finding.path for finding in blocking}
    clear = sum(path not in troubled for path in report.files)
    yield '<div class="tiles">'
    if ported:  # Rounded down, so that 100% means all.
        yield _tile(f"{100 * ported // total}%", "ported automatically", f"{ported} of {total} places")
    yield _tile(f"{clear} of {len(report.files)}", "source files", "need no work by hand")
    yield _tile(str(len(blocking)), "left for a person", tally(blocking) or "no errors or warnings")
    yield _tile(str(len(pending)), "left for <code>convert</code>", "edits and generated files")
    yield "</div>"
    if ported:
        shares = {"ported": ported, **_by_severity(blocking)}
        yield _bar(shares, total)
        yield _legend(kind for kind, count in shares.items() if count)
        means = ", ".join(f"{by_means[each]} {how}" for each, how in _MEANS.items() if by_means[each])
        yield (
            f'<p class="quiet">Ported{" once <code>hipport convert</code> has run" if pending else ""}: '
            f"{means}. Each name in the header counts as one place.</p>"
        )
    if report.silenced:
        hidden = counted(report.silenced, "more finding")
        yield f'<p class="quiet">Not counted: {hidden} that the settings or the baseline hide.</p>'


def _tile(figure: str, caption: str, detail: str) -> str:
    return f"<div><strong>{figure}</strong>{caption} <small>{detail}</small></div>"


def _legend(kinds: Iterable[str]) -> str:
    keys = " ".join(f'<span><i class="{kind}"></i>{kind}</span>' for kind in kinds)
    return f'<p class="legend">{keys}</p>'


def _by_severity(findings: Iterable[Finding]) -> dict[str, int]:
    counts = Counter(finding.severity for finding in findings)
    return {severity: counts[severity] for severity in Severity}


def _bar(counts: dict[str, int], longest: int) -> str:
    pieces = (
        f'<i class="{kind}" style="width:{100 * count / longest:.2f}%" title="{kind}: {count}"></i>'
        for kind, count in counts.items()
        if count
    )
    return f'<div class="bar">{"".join(pieces)}</div>'


def _grouped(findings: Iterable[Finding], key: Callable[[Finding], str]) -> dict[str, list[Finding]]:
    """The largest group first."""
    groups = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def _by_folder(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    """Folders are cut to the greatest depth at which one chart holds them, but still tells them apart."""

    def folder(depth: int, finding: Finding) -> str:
        return "/".join(posixpath.dirname(finding.path).split("/")[:depth]) or "."

    groups = _grouped(findings, partial(folder, 1))
    for depth in range(2, max(finding.path.count("/") for finding in findings) + 1):
        deeper = _grouped(findings, partial(folder, depth))
        if len(deeper) > _MOST_BARS and len(groups) > 2:
            break
        groups = deeper
    return groups


def _charts(remaining: Sequence[Finding]) -> Iterator[str]:
    if not remaining:
        return
    present = (severity for severity, count in _by_severity(remaining).items() if count)
    yield f'<h2>What remains</h2>{_legend(present)}<div class="charts">'
    kinds = _grouped(remaining, lambda finding: finding.rule)
    yield from _chart("By rule", kinds, lambda rule: f'<a href="#person-{_text(rule)}">{_text(rule)}</a>')
    yield from _chart("By folder", _by_folder(remaining), lambda folder: _text(folder + "/"))
    yield "</div>"


def _chart(title: str, groups: dict[str, list[Finding]], label: Callable[[str], str]) -> Iterator[str]:
    rows = [(label(name), members) for name, members in groups.items()]
    longest = len(rows[0][1])
    yield f"<table><caption>{title}</caption>"
    for name, members in rows[:_MOST_BARS]:
        bar = _bar(_by_severity(members), longest)
        yield f'<tr><th scope="row">{name}</th><td>{len(members)}</td><td>{bar}</td></tr>'
    if others := rows[_MOST_BARS:]:
        count = sum(len(members) for _, members in others)
        yield f'<tr class="quiet"><th scope="row">{len(others)} more</th><td>{count}</td><td></td></tr>'
    yield "</table>"


def _section(
    title: str, anchor: str, report: Report, findings: Sequence[Finding], lines_of: _Lines
) -> Iterator[str]:
    if findings:
        yield f"<h2>{title}</h2>"
    groups = _grouped(findings, lambda finding: finding.rule)
    for rule_id in sorted(groups, key=lambda each: list(Severity).index(groups[each][0].severity)):
        members, rule = groups[rule_id], report.rules.get(rule_id)
        yield (
            f"<details{' open' if len(findings) <= _MOST_OPEN else ''}><summary>"
            f'<span class="badge {members[0].severity}">{tally(members)}</span> <b>{_text(rule_id)}</b> '
            f"{_prose(rule.summary) if rule else ''}</summary>"
            # A link to something inside a closed `details` opens it.
            f'<p class="quiet" id="{anchor}-{_text(rule_id)}">{_prose(rule.reason) if rule else ""}</p>'
        )
        for finding in members:
            yield from _finding(finding, lines_of(finding.path))
        yield "</details>"


def _finding(finding: Finding, lines: Sequence[str]) -> Iterator[str]:
    place = _text(f"{finding.path}:{finding.line}:{finding.column}")
    yield f"<article><h3>{place}</h3><p>{_prose(finding.message)}</p>"
    if finding.source_line.strip():
        yield f"<pre>{''.join(_excerpt(finding, lines))}</pre>"
    if finding.fix:
        kinds = {"+": "added", "-": "removed", " ": ""}
        rows = (_row(sign, _cut(text), kinds[sign]) for sign, text in fix_lines(finding.fix))
        yield f"<pre>{''.join(rows)}</pre>"
    yield f'<p class="quiet">{_prose(finding.help)}</p></article>'


def _excerpt(finding: Finding, lines: Sequence[str]) -> Iterator[str]:
    for number in range(max(1, finding.line - _CONTEXT_LINES), finding.line + _CONTEXT_LINES + 1):
        if number == finding.line:
            text, start = finding.source_line, max(finding.column - 1, 0)
            end = start + finding.length
            before = _text(text[max(0, start - _WIDEST_SOURCE) : start])
            yield _row(str(number), f"{before}<mark>{_cut(text[start:end])}</mark>{_cut(text[end:])}", "here")
        elif number <= len(lines):
            yield _row(str(number), _cut(lines[number - 1].rstrip("\r")), "")


def _cut(text: str) -> str:
    return _text(text[:_WIDEST_SOURCE])


def _row(margin: str, content: str, kind: str) -> str:
    return f'<span class="{kind}"><i>{margin}</i>{content}\n</span>'


def _source_lines(root: Path, path: str) -> Sequence[str]:
    try:
        return decode(path, (root / path).read_bytes()).text.removesuffix("\n").split("\n")
    except (OSError, ValueError):
        return ()
