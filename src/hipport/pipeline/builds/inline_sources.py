"""C++ in Python strings and templates. The header serves it, and any edit that it needs is reported."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from hipport.emit.needs import Needs
from hipport.engine.used_names import pasted_names
from hipport.model import Finding, Span, Style
from hipport.pipeline.builds.discover import BuildFiles, build_texts
from hipport.pipeline.convert.file import convert_file
from hipport.pipeline.convert.header_usage import uses_of
from hipport.pipeline.workspace.load import is_named
from hipport.project.build_files import is_template
from hipport.syntax.ambiguity import ambiguous_place
from hipport.syntax.document import Document
from hipport.syntax.nesting import too_deep
from hipport.syntax.preprocessor.macros import PASTED_ARGUMENT
from hipport.syntax.regex import Regex

_PLACEHOLDER = Regex(r"@\w+@|\$\{\w+\}")


def needs_of(files: BuildFiles, path: str, texts: Iterable[str]) -> Needs:
    workspace, needs = files.workspace, Needs()
    for text in texts:
        uses = uses_of(Document(text, workspace.rules.builds), workspace.context(path))
        needs |= Needs(frozenset(uses.names), frozenset(uses.headers))
    return needs


def findings_in(
    files: BuildFiles, path: str, text: str, span: Span, rule: str, origins: Sequence[int] = ()
) -> Iterator[Finding]:
    """`text` is what `span` of the file stands for. An edit that it would need is reported under `rule`.

    `origins` say where each character stands in the file. Without them, a line is sought by its text.
    """
    document = Document(text, files.workspace.rules.builds)
    if document.conditionals.unmatched or too_deep(document) or ambiguous_place(document):
        # A fragment, which says nothing by itself.
        if "__global__" in document.names:
            yield files.finding(path, "kernels-not-read", "fragment", Span(span.start, span.start))
        return
    context = replace(files.workspace.context(path), included=list)
    for found in convert_file(path, document, context, Style.HEADER).findings:
        if rule == "kernel-string" and found.rule == "nvrtc-own-integers":
            continue  # nvrtc.h makes this edit in the strings that it is given.
        line = found.source_line.lstrip()
        at = files.text(path).find(line.rstrip(), *span)
        start = at + max(found.column - 1 - len(found.source_line) + len(line), 0) if at >= 0 else span.start
        if origins:
            start = origins[min(document.line_start(found.line) + found.column - 1, len(origins) - 1)]
        here = files.finding(path, rule, found.message, Span(start, start + found.length))
        if not found.pending:
            here = replace(here, rule=found.rule, message=found.message, help=found.help)
        yield replace(here, severity=found.severity)


def templates(files: BuildFiles, everywhere: bool = False) -> list[str]:
    """Those from which the build makes sources, as configure_file() does."""
    return [path for path in filter(is_template, files.own) if everywhere or is_named(files.project, path)]


def template_needs(files: BuildFiles, everywhere: bool) -> Needs:
    """With the names that a placeholder completes, if a build file has the word for it."""
    needs, patterns = Needs(), set[str]()
    for path in templates(files, everywhere):
        needs |= needs_of(files, path, [text := files.text(path)])
        marked = re.findall(r"[\w\0]+", _PLACEHOLDER.sub("\0", text))
        patterns |= {
            each.replace("\0", PASTED_ARGUMENT) for each in marked if "\0" in each and each.strip("\0")
        }
    words = set(re.findall(r"\w+", "\n".join(build_texts(files, everywhere)))) if patterns else ()
    return needs | Needs(frozenset(pasted_names(patterns, words, files.workspace.rules)))


def template_findings(files: BuildFiles) -> Iterator[Finding]:
    for path in templates(files):
        text = files.text(path)
        yield from findings_in(files, path, text, Span(0, len(text)), "build-source-template")
