"""Expands the macros that supply an `asm` statement's text, once for each definition that they may have.

The expander in `syntax` works on masked text. This one keeps strings, and makes them by `#`.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document, memoized
from hipport.syntax.lexer import tokenize
from hipport.syntax.preprocessor.macro_table import MacroTable
from hipport.syntax.preprocessor.macros import Macro, paste_patterns
from hipport.syntax.preprocessor.passes import Build

_MOST_CONFIGURATIONS = 64
_MOST_STEPS = 200_000
_DEEPEST_ARGUMENT = 100


class Word(NamedTuple):
    """A preprocessing token."""

    text: str
    follows_blank: bool = False
    hidden: frozenset[str] = frozenset()
    """The macros that produced it, which it cannot call again."""


class Definition(NamedTuple):
    parameters: tuple[str, ...] | None
    """None for a macro that takes no arguments."""
    is_variadic: bool
    body: tuple[Word, ...]
    is_seen_by_rocm: bool = True
    is_default: bool = False
    """It stands under `#ifndef` of its own name, so the build may replace it."""


class Expansion(NamedTuple):
    words: list[Word]
    definitions: tuple[Definition, ...]
    """Those that it used."""


class TooComplexError(Exception):
    pass


class _UndecidedError(Exception):
    """The argument is a macro that has several definitions."""


def words_in(document: Document, span: Span) -> tuple[Word, ...]:
    return tuple(
        Word(document.text[token.start : token.end], document.code[token.start - 1].isspace())
        for token in tokenize(document.code, *span)
    )


@memoized
def definition_of(document: Document, macro: Macro) -> Definition:
    head = "".join(document.code[macro.name_start + len(macro.name) : macro.body.start].split())
    unnamed = ("__VA_ARGS__",) if head.endswith(("(...)", ",...)")) else ()
    branch = document.branch_at(macro.name_start)
    return Definition(
        (*macro.parameters, *unnamed) if head else None,
        head.endswith("...)"),
        words_in(document, macro.body),
        bool(document.seen_by(macro.name_start) & Build.HIP_DEVICE),
        bool(branch and any(macro.name in each.chain.tested_names for each in branch.outwards())),
    )


@memoized
def _pastes(document: Document) -> list[tuple[str, str]]:
    """Each macro that pastes names together, with a regular expression for them."""
    pasting = (macro for macro in document.macros if document.code.find("##", *macro.body) >= 0)
    return [(macro.name, each) for macro in pasting for each in paste_patterns(document.code, [macro], ())]


class Macros:
    """The macros of some documents, each read when it is first met."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents, self._table = documents, MacroTable(documents)
        self.memo: dict[Any, Any] = {}
        self.names = self._table.names

    @memoized
    def definitions(self, name: str) -> list[Definition]:
        return list(dict.fromkeys(definition_of(*place) for place in self._table.definitions(name)))

    @memoized
    def leading_to(self, name: str) -> frozenset[str]:
        """The macro itself, and those that name it or can paste its name together, directly or not."""
        pastes = [paste for document in self._documents for paste in _pastes(document)]
        found: frozenset[str] = frozenset()
        new = {name}
        while new:
            found = self._table.leading_to(found | new)
            new = {
                macro for macro, pattern in pastes if any(re.fullmatch(pattern, each) for each in found)
            } - found
        return found

    def expansions(self, words: Sequence[Word], fixed: Mapping[str, Definition]) -> Iterator[Expansion]:
        """The `fixed` macros have the given definitions. Raises TooComplexError."""
        pending = [dict(fixed)]
        for _ in range(2 * _MOST_CONFIGURATIONS):
            if not pending:
                return
            chosen = pending.pop(0)
            try:
                expanded = _Expander(self, chosen).expand(words)
                yield Expansion(expanded, tuple(chosen.values()))
            except _UndecidedError as error:
                pending += [{**chosen, str(error): each} for each in self.definitions(str(error))]
        raise TooComplexError


class _Expander:
    def __init__(self, macros: Macros, chosen: dict[str, Definition]) -> None:
        self._macros, self._chosen, self._steps = macros, chosen, 0

    def _definition(self, name: str) -> Definition | None:
        if name not in self._chosen and (definitions := self._macros.definitions(name)):
            if len(definitions) > 1:
                raise _UndecidedError(name)
            self._chosen[name] = definitions[0]
        return self._chosen.get(name)

    def expand(self, words: Sequence[Word], depth: int = 0) -> list[Word]:
        pending, result = list(reversed(words)), []
        while pending:
            word = pending.pop()
            if word.text in word.hidden or not (word.text in self._macros.names or word.text in self._chosen):
                result.append(word)
                continue
            definition = self._definition(word.text)
            is_called = bool(pending) and pending[-1].text == "("
            if not definition or (definition.parameters is not None and not is_called):
                result.append(word)
                continue
            arguments = {} if definition.parameters is None else _take_arguments(definition, pending)
            body = self._substituted(definition.body, arguments, depth)
            self._steps += len(body) + 1
            if self._steps > _MOST_STEPS or depth > _DEEPEST_ARGUMENT:
                raise TooComplexError
            hidden = word.hidden | {word.text}
            pending += [
                Word(text, follows_blank, earlier | hidden if earlier else hidden)
                for text, follows_blank, earlier in reversed(_placed(body, word))
            ]
        return result

    def _substituted(
        self, body: Sequence[Word], arguments: Mapping[str, list[Word]], depth: int
    ) -> list[Word]:
        result: list[Word] = []
        texts = ["", *(word.text for word in body), ""]
        for before, word, after in zip(texts, body, texts[2:], strict=False):
            if word.text == "##" or (word.text == "#" and after in arguments):
                continue
            if word.text not in arguments and before != "##":
                result.append(word)
                continue
            if word.text not in arguments:
                words = [word]
            elif before == "#":
                words = [Word(_stringified(arguments[word.text]))]
            elif "##" in (before, after):
                words = arguments[word.text] or [Word("")]
            else:
                words = self.expand(arguments[word.text], depth + 1)
            if before == "##" and result and result[-1].text != ",":
                result += [Word(result[-1].text + words[0].text, result.pop().follows_blank), *words[1:]]
            else:
                result += _placed(words, word)
        return [word for word in result if word.text]


def _placed(words: Sequence[Word], replaced: Word) -> list[Word]:
    return [Word(words[0].text, replaced.follows_blank, words[0].hidden), *words[1:]] if words else []


def _stringified(words: Sequence[Word]) -> str:
    return json.dumps("".join(" " * word.follows_blank + word.text for word in words).strip())


def _take_arguments(definition: Definition, pending: list[Word]) -> dict[str, list[Word]]:
    """Take a bracketed list off the end of the reversed words."""
    parameters = definition.parameters or ()
    arguments: list[list[Word]] = [[]]
    pending.pop()
    steps = ((word.text == "(") - (word.text == ")") for word in reversed(pending))
    for depth in accumulate(steps):
        word = pending.pop()
        if depth < 0:
            break
        takes_rest = definition.is_variadic and len(arguments) == len(parameters)
        if word.text == "," and not depth and not takes_rest:
            arguments.append([])
        else:
            arguments[-1].append(word)
    return {name: arguments[at] if at < len(arguments) else [] for at, name in enumerate(parameters)}
