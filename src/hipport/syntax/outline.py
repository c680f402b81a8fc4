"""A file's brackets with the bodies of its functions left out, which is a fraction of the work."""

from bisect import bisect_right
from typing import NamedTuple

from hipport.model import Edit, Span, apply_edits
from hipport.syntax.brackets import Brackets, match_brackets
from hipport.syntax.document import Document, per_document
from hipport.syntax.regex import Regex

_DEEPEST = 8
_LINE_ENDS = Regex(r"[^\S\n]*+\n")
_OPENING = Regex(r"\)\s*+(?:(?:const|noexcept|override)\s*+)*+\{")
# Up to the closing brace. A body with a directive that may move braces does not match, and so stays.
_BODY = Regex(r"(?:[^{}#]++|#\s*pragma\b[^\n]*+|\{" * _DEEPEST + "(?!)" + r"\})*+" * _DEEPEST + r"(?=\})")


class Outline(NamedTuple):
    brackets: Brackets
    bodies: list[Span]
    """What is left out. Each counts as one `;`."""

    def hides(self, offset: int) -> bool:
        index = bisect_right(self.bodies, offset, key=lambda body: body.start) - 1
        return index >= 0 and self.bodies[index].holds(offset)


@per_document
def outline(document: Document) -> Outline:
    return Outline(_brackets_without(document, _bodies(document)), _bodies(document))


@per_document
def _bodies(document: Document) -> list[Span]:
    code, position, bodies = document.code, 0, []
    while opening := _OPENING.search(code, position):
        position = opening.end()
        body = None if document.directive_at(opening.start()) else _BODY.match(code, position)
        if body and ";" in body[0]:
            bodies.append(Span(position, position := body.end()))
    return bodies


def _brackets_without(document: Document, bodies: list[Span]) -> Brackets:
    blanked = apply_edits(document.code, [Edit(start, end, ";".ljust(end - start)) for start, end in bodies])
    return match_brackets(blanked, document.directives, document.conditionals)
