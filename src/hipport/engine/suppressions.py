"""Reads `// hipport: ignore[rule-id] reason` comments, and reports those that do nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipport.engine.context import Hit
from hipport.model import Span
from hipport.rules.ruleset import RuleSet
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import Guard, without_guards
from hipport.syntax.guard_ranges import statement_lines
from hipport.syntax.regex import Regex

_COMMENT = Regex(r"(?://|/?\*)[ \t]*(hipport:[ \t]*ignore(-file)?)(?![\w-])(?:[ \t]*\[([^\]\n]*)\])?")
_SIGN = Regex(r"hipport:[ \t]*ignore")
_NEXT_CODE = Regex(r"(?:\s*#\s*pragma\s+(?:no)?unroll\b.*)*\s*")
_LONGEST_STATEMENT = 40


class _Entry(NamedTuple):
    """One rule in one comment. No rule means all of them in a whole file, and is a slip on a line."""

    rule: str
    span: Span
    lines: range | None
    """None for the whole file."""


class Suppressions:
    """Goes by lines, so it holds before and after the neutral edits."""

    def __init__(self, document: Document, guards: Sequence[Guard]) -> None:
        self._by_rule: dict[str, list[_Entry]] = defaultdict(list)
        self._used: set[_Entry] = set()
        for entry in _entries(document, guards) if _SIGN.search(document.text) else ():
            self._by_rule[entry.rule].append(entry)

    @property
    def skips_file(self) -> bool:
        return any(entry.lines is None for entry in self._by_rule.get("", ()))

    def silence(self, rule: str, document: Document, offset: int) -> bool:
        """Whether a comment covers this place, which then counts as its use."""
        if rule not in self._by_rule:
            return bool(self._by_rule) and self.skips_file
        line, _ = document.position(offset)
        covering = [entry for entry in self._by_rule[rule] if entry.lines is None or line in entry.lines]
        self._used.update(covering)
        return bool(covering)

    def unused(self, rules: RuleSet) -> Iterator[Hit]:
        # A comment that a fix has made needless must not begin to fail `check`.
        fixed = {name for fix in rules.fixes for name in (fix.id, *fix.replaces)}
        for entry in (each for entries in self._by_rule.values() for each in entries):
            if entry.rule in rules.by_id:
                if entry not in self._used and entry.rule not in fixed:
                    yield Hit(rules.lint("unused-suppression"), entry.span, entry.rule)
            elif entry.rule or entry.lines is not None:
                problem = f"no rule is called `{entry.rule}`" if entry.rule else "it names no rule"
                yield Hit(rules.lint("invalid-suppression"), entry.span, problem)


def _entries(document: Document, guards: Sequence[Guard]) -> Iterator[_Entry]:
    view = without_guards(document, list(guards))
    for comment in _COMMENT.finditer(document.text):
        start = comment.start(1)
        # A guard's ROCm branch repeats the comments of the lines that it wraps.
        if not _is_comment(document, start) or any(guard.rocm.holds(start) for guard in guards):
            continue
        lines = None if comment[2] else _covered_lines(view, start)
        names = list(re.finditer(r"[^\s,]+", comment[3] or ""))
        for name in names:
            yield _Entry(name[0], Span(comment.start(3) + name.start(), comment.start(3) + name.end()), lines)
        if not names:
            # Empty or unclosed brackets are a slip, and must not opt the whole file out.
            is_slip = document.text[comment.end(1) : comment.end(1) + 8].lstrip(" \t").startswith(("[", "("))
            yield _Entry("", Span(*comment.span(1)), range(0) if is_slip else lines)


def _is_comment(document: Document, offset: int) -> bool:
    """Comments are blank in the masked text, and so are strings, between their quotes."""
    code = document.code
    return code[offset] == " " and code.count('"', code.rfind("\n", 0, offset) + 1, offset) % 2 == 0


def _covered_lines(view: Document, comment: int) -> range:
    """The statement on the comment's line or, if it has that line to itself, the next."""
    line_start = view.text.rfind("\n", 0, comment) + 1
    before = view.code[line_start:comment].rstrip()
    following = _NEXT_CODE.match(view.code, comment)
    assert following
    offset = line_start + len(before) - 1 if before else following.end()
    if offset >= len(view.code):
        return range(0)
    span = Span(offset, offset + 1)
    start, end = statement_lines(view, view.brackets, span, _LONGEST_STATEMENT) or view.logical_lines(span)
    return range(view.position(start)[0], view.position(end - 1)[0] + 1)
