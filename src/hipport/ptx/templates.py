"""Finds every text that an `asm` statement can have when macros supply parts of it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from hipport.model import Span
from hipport.ptx.macro_expansion import Definition, Macros, TooComplexError, Word, definition_of, words_in
from hipport.ptx.registers import PARAMETER
from hipport.syntax.asm import AsmStatement, string_value
from hipport.syntax.document import Document
from hipport.syntax.lexer import Token
from hipport.syntax.preprocessor.macros import Macro

_START, _NEXT, _END = Word("@start"), Word("@next"), Word("@end")
_INTEGER = r"-?(?:0[xX][0-9a-fA-F]+|\d+)[uU]?"


class Variant(NamedTuple):
    parts: tuple[str, ...] | None
    """The text of each of the template's gaps. None if a gap is not a string."""
    is_seen_by_rocm: bool = True
    is_default: bool = False
    """The build may define one of its macros otherwise."""
    call: Span | None = None
    """Where the macro that holds the statement gets the arguments for this text."""


class Template(NamedTuple):
    document: Document
    pieces: tuple[str | Span, ...]
    """String literals, and the gaps between them that macros fill."""
    holder: Macro | None
    """The macro whose parameters fill a gap."""

    @property
    def gaps(self) -> list[Span]:
        return [piece for piece in self.pieces if isinstance(piece, Span)]

    def text(self, parts: Sequence[str]) -> str:
        remaining = iter(parts)
        return "".join(piece if isinstance(piece, str) else next(remaining) for piece in self.pieces)


def template_of(document: Document, statement: AsmStatement) -> Template:
    tokens, depth, outside = statement.template, 0, []
    for token in tokens:
        depth += (token.text == "(") - (token.text == ")")
        is_literal = token.text[0] == '"' or document.code.startswith('R"', token.start)
        outside.append(is_literal and not depth)
    pieces: list[str | Span] = []
    for is_literal, pairs in groupby(zip(tokens, outside, strict=True), key=lambda pair: pair[1]):
        run = [token for token, _ in pairs]
        strings = (string_value(document.text, token) for token in run if token.text[0] == '"')
        pieces.append("".join(strings) if is_literal else Span(run[0].start, run[-1].end))
    holder = macro_around(document, statement.span.start)
    names = {token.text for token in tokens}
    uses_parameters = holder and not names.isdisjoint([*holder.parameters, "__VA_ARGS__"])
    return Template(document, tuple(pieces), holder if uses_parameters else None)


def macro_around(document: Document, offset: int) -> Macro | None:
    macros = document.macros if document.directive_at(offset) else ()
    return next((macro for macro in macros if macro.body.holds(offset)), None)


def variants(template: Template, macros: Macros, caller: Document) -> list[Variant]:
    """One for each definition of its macros, and for each use of its holder that `caller` has."""
    marked = _marked(template)
    if not template.holder:
        return list(_expanded(macros, marked, {}, None))
    fixed = {template.holder.name: definition_of(template.document, template.holder)._replace(body=marked)}
    return [
        variant
        for call in _calls(caller, macros.leading_to(template.holder.name))
        for variant in _expanded(macros, words_in(caller, call), fixed, call)
    ]


def for_any_number(template: Template, macros: Macros) -> tuple[str, ...] | None:
    """The parts with the holder's parameters left in, for a holder that only turns numbers into text."""
    if not template.holder:
        return None
    names = template.holder.parameters
    words = [Word(PARAMETER + word.text) if word.text in names else word for word in _marked(template)]
    holder = Definition(tuple(PARAMETER + name for name in names), False, tuple(words))
    call = ["@holder", "(", *[text for name in names for text in (",", PARAMETER + name)][1:], ")"]
    found = {each.parts for each in _expanded(macros, list(map(Word, call)), {"@holder": holder}, None)}
    return found.pop() if len(found) == 1 else None


def has_numbers_for(general: Sequence[str], variant: Variant) -> bool:
    """The variant is `for_any_number`'s result, with a number for each parameter."""
    patterns = [
        _INTEGER.join(map(re.escape, re.split(rf"{re.escape(PARAMETER)}\w+", part))) for part in general
    ]
    return variant.parts is not None and all(map(re.fullmatch, patterns, variant.parts))


def has_only_whole_parameters(text: str) -> bool:
    """No parameter is part of a longer name, as in `.x4` or `%2`."""
    return not re.search(rf"[\w.:%]{re.escape(PARAMETER)}|{re.escape(PARAMETER)}\w+[.$]", text)


def _marked(template: Template) -> tuple[Word, ...]:
    words = [word for gap in template.gaps for word in (_NEXT, *words_in(template.document, gap))]
    return (_START, *words[1:], _END)


def _expanded(
    macros: Macros, words: Sequence[Word], fixed: Mapping[str, Definition], call: Span | None
) -> Iterator[Variant]:
    try:
        expansions = list(macros.expansions(words, fixed))
    except TooComplexError:
        expansions = []
        yield Variant(None, call=call)
    for result, definitions in expansions:
        seen = all(each.is_seen_by_rocm for each in definitions if each not in fixed.values())
        is_default = any(each.is_default for each in definitions)
        for parts in _between_marks([word.text for word in result]):
            yield Variant(parts, seen, is_default, call)


def _between_marks(words: Sequence[str]) -> Iterator[tuple[str, ...] | None]:
    parts: list[str] | None = None
    for word in words:
        if word == _START.text:
            parts = [""]
        elif word == _END.text:
            yield None if parts is None else tuple(parts)
            parts = None
        elif parts is not None and word == _NEXT.text:
            parts.append("")
        elif parts is not None and word.startswith('"'):
            parts[-1] += string_value(word, Token(word, 0, len(word)))
        else:
            parts = None


def _calls(document: Document, names: frozenset[str]) -> Iterator[Span]:
    """Each use of the macros outside directives. One that is an argument comes with the call around it."""
    for token in document.occurrences(names):
        if document.directive_at(token.start):
            continue
        brackets = document.brackets
        at = brackets.at(token.start)
        if brackets.text(at + 1) != "(":
            opener = next(iter(brackets.around(at)), 0)
            at = opener - 1 if opener and brackets.text(opener) == "(" else at
        last = brackets.partners.get(at + 1, at) if brackets.text(at + 1) == "(" else at
        yield Span(brackets.tokens[at].start, brackets.tokens[last].end)
