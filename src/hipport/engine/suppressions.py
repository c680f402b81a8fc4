"""Reads `// hipport: ignore[rule-id] reason` comments, and reports those that do nothing."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipport.engine.context import Hit
from hipport.model import Span
from hipport.rules.ruleset import RuleSet
from hipport.syntax.brackets import NONE, Brackets
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import Guard, without_guards
from hipport.syntax.guard_ranges import is_control_header, statement_lines
from hipport.syntax.regex import Regex

_GAP = r"[ \t]*(?:\r?\n[ \t]*(?://|\*)[ \t]*)?"
"""Between two words. A formatter may have wrapped the comment there."""
_COMMENT = Regex(
    rf"(?://|/?\*)[ \t]*(hipport:{_GAP}ignore(-file)?)(?![\w-])"
    rf"(?:{_GAP}\[((?:[^\]\n]|\n[ \t]*(?://|\*)){{0,1000}})\])?"
)
_RULE_NAME = Regex(r"(?!//)[^\s,*/][^\s,]*")
_NEXT_CODE = Regex(r"(?:\s*#\s*pragma\s+(?:no)?unroll\b.*)*\s*")
_LONGEST_STATEMENT = 40
_LONGEST_SHORT_BLOCK = 200
"""In tokens."""


class _Entry(NamedTuple):
    """One rule in one comment. No rule means all of them in a whole file, and is a slip on a line."""

    rule: str
    span: Span
    lines: range | None
    """None for the whole file."""

    @property
    def places(self) -> list[tuple[str, int | None]]:
        return [(self.rule, None)] if self.lines is None else [(self.rule, line) for line in self.lines]


class Suppressions:
    """Goes by lines, so it holds before and after the neutral edits."""

    def __init__(self, document: Document, guards: Sequence[Guard]) -> None:
        self._entries = list(_entries(document, guards)) if "hipport:" in document.text else []
        self._covered = {place for entry in self._entries for place in entry.places}
        self._used: set[tuple[str, int | None]] = set()

    @property
    def skips_file(self) -> bool:
        return ("", None) in self._covered

    def names_rule_at(self, rule: str, document: Document, offset: int) -> bool:
        if not self._entries:
            return False
        return (rule, None) in self._covered or (rule, document.position(offset)[0]) in self._covered

    def silence(self, rule: str, document: Document, offset: int) -> bool:
        """Whether a comment covers this place, which then counts as its use."""
        if not self.names_rule_at(rule, document, offset):
            return self.skips_file
        self._used.update([(rule, None), (rule, document.position(offset)[0])])
        return True

    def unused(self, rules: RuleSet) -> Iterator[Hit]:
        # A comment that a fix has made needless must not begin to fail `check`.
        fixed = {name for fix in rules.fixes for name in (fix.id, *fix.replaces)}
        for entry in self._entries:
            if entry.rule in rules.by_id:
                if self._used.isdisjoint(entry.places) and entry.rule not in fixed:
                    yield Hit(rules.lint("unused-suppression"), entry.span, entry.rule)
            elif entry.rule or entry.lines is not None:
                problem = f"no rule is called `{entry.rule}`" if entry.rule else "it names no rule"
                yield Hit(rules.lint("invalid-suppression"), entry.span, problem)


def _entries(document: Document, guards: Sequence[Guard]) -> Iterator[_Entry]:
    view = without_guards(document, list(guards))
    for comment in _COMMENT.finditer(document.text):
        start = comment.start(1)
        # A guard's ROCm branch repeats the comments of the lines that it wraps.
        before = bisect_right(guards, start, key=lambda guard: guard.whole.start)
        if not _is_comment(document, start) or (before and guards[before - 1].rocm.holds(start)):
            continue
        lines = None if comment[2] else _covered_lines(view, start)
        names = list(_RULE_NAME.finditer(comment[3] or ""))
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
    lines = _statement_at(view, offset)
    if not view.directive_at(offset):
        lines = _with_its_other_half(view, lines, is_trailing=bool(before))
    return range(view.position(lines.start)[0], view.position(lines.end - 1)[0] + 1)


def _statement_at(view: Document, offset: int) -> Span:
    span = Span(offset, offset + 1)
    return statement_lines(view, view.brackets, span, _LONGEST_STATEMENT) or view.logical_lines(span)


def _with_its_other_half(view: Document, lines: Span, is_trailing: bool) -> Span:
    """A formatter parts a loop or an `if` from a short body, and leaves the comment with either."""
    brackets = view.brackets
    first, last = brackets.at(lines.start - 1) + 1, brackets.at(lines.end - 1)
    if is_trailing:
        if brackets.text(first) == "}" and _is_short(brackets, opener := brackets.partners.get(first, NONE)):
            first = opener
        header = brackets.partners.get(first - 1, NONE) if brackets.text(first - 1) == ")" else NONE
        first = header - 1 if is_control_header(brackets, header) else first
    else:
        closer = last - (brackets.text(last) == "{")
        if brackets.text(closer) == ")" and is_control_header(brackets, brackets.partners.get(closer, NONE)):
            if _is_short(brackets, closer + 1):
                last = brackets.partners[closer + 1]
            elif brackets.text(closer + 1) not in ("{", ""):
                last = brackets.at(_statement_at(view, brackets.tokens[closer + 1].start).end - 1)
    if not 0 <= first <= last:
        return lines
    return Span(min(lines.start, brackets.tokens[first].start), max(lines.end, brackets.tokens[last].end))


def _is_short(brackets: Brackets, opener: int) -> bool:
    """A block of at most one plain statement."""
    closer = brackets.partners.get(opener, NONE)
    if brackets.text(opener) != "{" or not 0 < closer - opener < _LONGEST_SHORT_BLOCK:
        return False
    return sum(text in (";", "{") for text in brackets.texts[opener + 1 : closer]) <= 1
