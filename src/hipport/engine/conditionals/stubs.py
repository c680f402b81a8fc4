"""Tells code that does work from a stub: code that only stops, complains or does nothing."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.sema.control_flow import JUMPS
from hipport.sema.dataflow import name_of, object_of
from hipport.syntax.document import Document
from hipport.syntax.index import index_of
from hipport.syntax.preprocessor.directives import Branch
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.preprocessor.readings import Reading
from hipport.syntax.tree import Node, Tree
from hipport.syntax.unit import Unit

_GLANCE = 1500
"""In characters. Code whose start works is not read further, which spares all that is nested in it."""
_DEEPEST_CALL = 8
_SIDE_EFFECTS = ("call_expression", "assignment_expression", "update_expression")
_COMPOUND = ("compound_statement", "else_clause", "case_statement", "for_statement")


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
        self._units: dict[Document, Unit] = {}
        self._helpers: dict[str, Effect] = {}

    def effect(self, span: Span) -> Effect:
        """Of the statements in `span`, or of a macro's body."""
        if span.end - span.start > _GLANCE:
            end = max(self._document.code.rfind(";", span.start, span.start + _GLANCE) + 1, span.start)
            start = self._parse(self._document, Span(span.start, end)).statements
            if any(not each.has_error and self._of(each, 0) is Effect.WORKS for each in start):
                return Effect.WORKS
        return self._of_span(self._document, span, 0)

    def definitions(self, span: Span) -> dict[str, Effect]:
        """The functions and macros that `span` defines."""
        document, found = self._document, {}
        functions = (each for each in index_of(document).functions if span.holds(each.span.start))
        bodies = [
            (each.name, each.body, document.after(each.parameters.start + 1) != ")")
            for each in functions
            if each.body and each.parameters
        ]
        bodies += [
            (each.name, each.body, bool(each.parameters))
            for each in document.macros
            if span.holds(each.name_start)
        ]
        for name, body, has_parameters in bodies:
            effect = self.effect(body)
            # One that gives a constant, or is empty and takes nothing, tells others what is supported.
            is_flag = effect is Effect.RETURNS or (effect is Effect.NOTHING and not has_parameters)
            found[name] = Effect.WORKS if is_flag else effect
        return found

    def _parse(self, document: Document, span: Span) -> Tree:
        """Without the file's includes, which are read only for a helper that it lacks."""
        return self._units.setdefault(document, Unit(document)).parse(span)

    def _of_span(self, document: Document, span: Span, depth: int) -> Effect:
        tree = self._parse(document, span)
        others = (
            self._of_span(document, each.body, depth)
            for each in tree.alternatives
            if span.start < each.body.start < span.end
        )
        own = self._of_sequence(tree.statements, depth, document.branch_at(span.start), is_certain=True)
        return own if own >= Effect.STOPS else max([own, *map(_uncertain, others)])

    def _of_sequence(
        self, statements: list[Node], depth: int, branch: Branch | None, *, is_certain: bool
    ) -> Effect:
        effects = [Effect.NOTHING]
        for each in statements:
            effect = self._of(each, depth)
            if (
                effect is Effect.STOPS
                and is_certain
                and each.tree.document.branch_at(each.span.start) is branch
            ):
                return effect  # Whatever work came before it is lost.
            effects.append(_uncertain(effect))
            is_certain = is_certain and not any(each.walk(JUMPS))
        return max(effects)

    def _of(self, statement: Node, depth: int) -> Effect:
        tests = [each for name in ("condition", "update") for each in statement.fields(name)]
        if not tests and statement.type not in _COMPOUND:
            return self._of_simple(statement, depth)
        if any(any(each.walk(_SIDE_EFFECTS)) for each in tests):
            return Effect.WORKS
        inner = [
            each for each in statement.children if each not in tests and each != statement.field("value")
        ]
        branch = statement.tree.document.branch_at(statement.span.start)
        return self._of_sequence(
            inner, depth, branch, is_certain=statement.type in ("compound_statement", "do_statement")
        )

    def _of_simple(self, statement: Node, depth: int) -> Effect:
        if word("stopping-statement").match(statement.tree.document.text, *statement.span):
            return Effect.STOPS
        code = statement.text.strip().removesuffix(";").rstrip()
        for name, effect in _PLAIN_STATEMENTS.items():
            if word(name).fullmatch(code):
                return effect
        is_call = statement.type in ("expression_statement", "return_statement") and not statement.has_error
        call = statement.children[0] if is_call and statement.children else None
        if not call or not (name := name_of(call)) or object_of(call) or call.type == "field_expression":
            return Effect.WORKS
        if any(each != call for each in call.walk(_SIDE_EFFECTS)):
            return Effect.WORKS
        if name not in self._helpers:
            self._helpers[name] = Effect.WORKS  # For a helper that calls itself.
            bodies = (
                _bodies([self._document], name) or _bodies(self._included(), name)
                if depth < _DEEPEST_CALL
                else []
            )
            effects = [self._of_span(home, body, depth + 1) for home, body in bodies]
            self._helpers[name] = max(effects, default=Effect.WORKS)
        return self._helpers[name]


_PLAIN_STATEMENTS = {
    "unused-value": Effect.NOTHING,
    "constant-return": Effect.RETURNS,
    "printing-statement": Effect.COMPLAINS,
}


def _uncertain(effect: Effect) -> Effect:
    return Effect.COMPLAINS if effect is Effect.STOPS else effect


def _bodies(documents: Sequence[Document], name: str) -> list[tuple[Document, Span]]:
    """Of the functions and macros of that name, as CUDA reads them, which converting does not change."""
    found, reading = [], Reading(Build.CUDA)
    for document in (each for each in documents if name in each.names):
        functions = (
            each.body for each in index_of(document).declaring(name) if each.parameters and each.body
        )
        bodies = [*functions, *(each.body for each in document.macros if each.name == name)]
        found += [(document, each) for each in bodies if reading.allows(document, each.start)]
    return found
