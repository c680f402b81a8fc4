"""Writes findings in any of the output formats."""

from typing import TextIO

from hipport.report import findings
from hipport.report.content import Report
from hipport.report.text import write

FORMATS = ("full", "concise", "json", "sarif", "github", "gitlab", "html")


def write_report(report: Report, output_format: str, stream: TextIO) -> None:
    if output_format in ("full", "concise"):
        render = findings.full if output_format == "full" else findings.concise
        write(render(report.root, report.findings), stream)
    else:
        encoding = stream.encoding or "utf-8"
        stream.write(_document(report, output_format).encode(encoding, "replace").decode(encoding))
    stream.flush()


def _document(report: Report, output_format: str) -> str:
    from hipport.report import ci, page  # Most runs need neither.

    renderers = {
        "json": ci.as_json,
        "sarif": ci.as_sarif,
        "github": ci.as_github,
        "gitlab": ci.as_gitlab,
        "html": page.as_html,
    }
    return renderers[output_format](report)
