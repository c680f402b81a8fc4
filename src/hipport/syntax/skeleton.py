"""A file's brackets with the bodies of its functions left out, which is a fraction of the work."""

from bisect import bisect_left
from collections.abc import Sequence

from hipport.model import Edit, Span, apply_edits
from hipport.syntax.brackets import Brackets, match_brackets
from hipport.syntax.document import Document, memoized
from hipport.syntax.regex import Regex

_DEEPEST = 8
_LINE_ENDS = Regex(r"[^\S\n]*+\n")
_OPENING = Regex(r"\)\s*+(?:(?:const|noexcept|override)\s*+)*+\{")
# Up to the closing brace. A body with a directive that may move braces does not match, and so stays.
_BODY = Regex(r"(?:[^{}#]++|#\s*pragma\b[^\n]*+|\{" * _DEEPEST + "(?!)" + r"\})*+" * _DEEPEST + r"(?=\})")
_SCOPE_HEAD = Regex(r"(?:struct|union|namespace\s+\w+)\s+\w+\s*\([^;{}]*\Z")
_LONGEST_SCOPE_HEAD = 60


def skeleton(document: Document) -> Brackets:
    """Each body that is left out counts as one `;`."""
    return _brackets_without(document, _bodies(document))


def brackets_for(document: Document, offsets: Sequence[int]) -> Brackets:
    """As good as `document.brackets` around `offsets`. It leaves out the other functions."""
    code, offsets = document.code, sorted(offsets)

    def is_apart(body: Span) -> bool:
        # With its braces on lines of their own, no statement that shares a line with it can reach inside.
        is_unasked = bisect_left(offsets, body.start) == bisect_left(offsets, body.end)
        return is_unasked and bool(_LINE_ENDS.match(code, body.start)) and _starts_line(code, body.end)

    return _brackets_without(document, list(filter(is_apart, _bodies(document))))


def _starts_line(code: str, offset: int) -> bool:
    position = offset
    while code[position - 1] in " \t":
        position -= 1
    return code[position - 1] == "\n"


@memoized
def _bodies(document: Document) -> list[Span]:
    code, position, bodies = document.code, 0, []
    while opening := _OPENING.search(code, position):
        start, position = opening.span()
        if document.directive_at(start) or _SCOPE_HEAD.search(
            code, max(0, start - _LONGEST_SCOPE_HEAD), start
        ):
            continue  # The second is as in `struct __align__(16) {`.
        if (body := _BODY.match(code, position)) and ";" in body[0]:
            bodies.append(Span(position, position := body.end()))
    return bodies


def _brackets_without(document: Document, bodies: list[Span]) -> Brackets:
    blanked = apply_edits(document.code, [Edit(start, end, ";".ljust(end - start)) for start, end in bodies])
    return match_brackets(blanked, document.directives, document.conditionals)
