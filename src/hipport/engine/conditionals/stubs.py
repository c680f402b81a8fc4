"""Tells code that does work from a stub: code that only stops, complains or does nothing."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum

from hipport.engine.hazards.outline import Outline
from hipport.engine.hazards.scene import included_outline
from hipport.engine.hazards.statements import Statement, parse
from hipport.model import Edit, Span, apply_edits
from hipport.rules.vocabulary import word
from hipport.syntax.document import Document, per_document
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_GLANCE = 1500
"""In characters. Code whose start works is not read further, which spares all that is nested in it."""
_DEEPEST_CALL = 8
_CALL = Regex(r"(?:return\b\s*)?(?:\w*\s*::\s*)*(\w+)\s*(?:<[^()]*>\s*)?(?:\((.*)\))?", re.DOTALL)
_SIDE_EFFECT = Regex(r"(?<!sizeof)(?<=[\w>])\s*\(|(?<![=!<>])=(?!=)|\+\+|--")
_JUMP = Regex(r"\b(?:return|break|continue|goto)\b")


class Effect(IntEnum):
    """What code does. Of several statements the highest counts, unless one of them is sure to stop."""

    NOTHING = 0
    RETURNS = 1
    """It leaves the function, at most with a constant."""
    COMPLAINS = 2
    """It prints, or stops in some cases."""
    STOPS = 3
    """It traps, fails an assertion, throws or exits."""
    WORKS = 4

    @property
    def gives_up(self) -> bool:
        return self in (Effect.COMPLAINS, Effect.STOPS)


class Stubs:
    """Follows macros and functions through the file and, when it needs to, those that it includes."""

    def __init__(self, document: Document, included: Callable[[], Sequence[Document]] = tuple) -> None:
        self._document, self._included = document, included
        self._helpers: dict[str, Effect] = {}

    def effect(self, span: Span) -> Effect:
        """Of the statements in `span`, or of a macro's body."""
        if span.end - span.start > _GLANCE:
            end = max(self._document.code.rfind(";", span.start, span.start + _GLANCE), span.start)
            if self._of_span(self._document, Span(span.start, end), 0) is Effect.WORKS:
                return Effect.WORKS
        return self._of_span(self._document, span, 0)

    def definitions(self, span: Span) -> dict[str, Effect]:
        """The functions and macros that `span` defines."""
        part = Document(self._document.code[slice(*span)], self._document.builds)
        outline, found = Outline(part, Build.ALL), {}
        for each in (*outline.functions, *outline.macros):
            effect = self.effect(Span(span.start + each.body.start, span.start + each.body.end))
            # One that gives a constant, or is empty and takes nothing, tells others what is supported.
            is_flag = effect is Effect.RETURNS or (effect is Effect.NOTHING and not each.parameter_list)
            found[each.name] = Effect.WORKS if is_flag else effect
        return found

    def _of_span(self, document: Document, span: Span, depth: int) -> Effect:
        directive = document.directive_at(span.start)
        is_macro = directive is not None and directive.start < span.start
        return self._of(
            document, parse(document.code if is_macro else _without_directives(document), span), depth
        )

    def _of(self, document: Document, statement: Statement, depth: int) -> Effect:
        if statement.kind == "simple":
            return self._of_simple(document, statement, depth)
        if statement.kind == "macro" or any(
            _SIDE_EFFECT.search(statement.code, *test) for test in statement.tests
        ):
            return Effect.WORKS
        effects, is_certain = [], statement.kind in ("block", "do")
        branch = document.branch_at(statement.start)
        for child in statement.children:
            effect = self._of(document, child, depth)
            if effect is Effect.STOPS and is_certain and document.branch_at(child.start) is branch:
                return effect  # Whatever work came before it is lost.
            effects.append(Effect.COMPLAINS if effect is Effect.STOPS else effect)
            is_certain = is_certain and not _JUMP.search(child.text)
        return max(effects, default=Effect.NOTHING)

    def _of_simple(self, document: Document, statement: Statement, depth: int) -> Effect:
        code = statement.text.strip().removesuffix(";").rstrip()
        if word("stopping-statement").match(document.text, statement.start, statement.end):
            return Effect.STOPS
        for name, effect in _PLAIN_STATEMENTS.items():
            if word(name).fullmatch(code):
                return effect
        call = _CALL.fullmatch(code)
        if not call or _SIDE_EFFECT.search(call[2] or ""):
            return Effect.WORKS
        if call[1] not in self._helpers:
            self._helpers[call[1]] = Effect.WORKS  # For a helper that calls itself.
            bodies = self._bodies(call[1]) if depth < _DEEPEST_CALL else ()
            effects = [self._of_span(home, body, depth + 1) for home, body in bodies]
            self._helpers[call[1]] = max(effects, default=Effect.WORKS)
        return self._helpers[call[1]]

    def _bodies(self, name: str) -> list[tuple[Document, Span]]:
        """Of the functions and macros of that name, in this file or else in those that it includes."""
        return list(_bodies_in([self._document], name)) or list(_bodies_in(self._included(), name))


_PLAIN_STATEMENTS = {
    "unused-value": Effect.NOTHING,
    "constant-return": Effect.RETURNS,
    "printing-statement": Effect.COMPLAINS,
}


def _bodies_in(documents: Sequence[Document], name: str) -> Iterator[tuple[Document, Span]]:
    for document in (each for each in documents if name in each.names):
        yield from ((document, each.body) for each in included_outline(document).by_name.get(name, ()))


@per_document
def _without_directives(document: Document) -> str:
    blanks = [Edit(each.start, each.end, " " * (each.end - each.start)) for each in document.directives]
    return apply_edits(document.code, blanks)
