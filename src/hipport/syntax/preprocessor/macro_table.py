"""The macros that a file and its includes define, and what they expand to."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from hipport.syntax.document import Document, memoized
from hipport.syntax.headers_in_sight import InSight
from hipport.syntax.lexer import NAME, Token, split_tokens
from hipport.syntax.preprocessor.macros import Macro

MADE = -1
"""The start of a token that comes from a macro's body."""
_MOST_STEPS = 20_000
_DEPTH_CHANGE = {"(": 1, ")": -1}


class Definition(NamedTuple):
    document: Document
    macro: Macro

    @property
    def text(self) -> str:
        return self.document.code[slice(*self.macro.body)]

    @property
    def takes_arguments(self) -> bool:
        return self.macro.body.start > self.macro.name_start + len(self.macro.name)


@memoized
def _by_name(document: Document) -> dict[str, list[Definition]]:
    found: dict[str, list[Definition]] = {}
    for macro in document.macros:
        found.setdefault(macro.name, []).append(Definition(document, macro))
    return found


class MacroTable:
    def __init__(self, documents: Sequence[Document]) -> None:
        self._documents = documents if isinstance(documents, InSight) else InSight(documents)
        self.memo: dict[Any, Any] = {}

    @cached_property
    def names(self) -> frozenset[str]:
        return self._documents.of_all(_by_name)

    @memoized
    def definitions(self, name: str) -> list[Definition]:
        """In every `#if` branch."""
        holders = self._documents.mentioning(frozenset([name])) if name in self.names else []
        return [each for document in holders for each in _by_name(document).get(name, ())]

    @memoized
    def words(self, name: str) -> frozenset[str]:
        """`name`, and every token that some definition of it leads to."""
        found, pending = {name}, [name]
        while pending:
            for definition in self.definitions(pending.pop()):
                new = _words(*definition) - found
                found |= new
                pending += new
        return frozenset(found)

    @memoized
    def leading_to(self, words: frozenset[str]) -> frozenset[str]:
        """`words`, and the macros that lead to one of them."""
        return self._documents.leading_to(_macros_using, words)


def _macros_using(document: Document, words: frozenset[str]) -> list[str]:
    return [name for name, used in _bodies(document) if not words.isdisjoint(used)]


@memoized
def _words(document: Document, macro: Macro) -> frozenset[str]:
    return frozenset(_tokens(document, macro)).difference(macro.parameters)


@memoized
def _tokens(document: Document, macro: Macro) -> list[str]:
    return split_tokens(document.code, *macro.body)[0]


@memoized
def _bodies(document: Document) -> list[tuple[str, list[str]]]:
    return [(macro.name, NAME.findall(document.code, *macro.body)) for macro in document.macros]


def expand(tokens: Sequence[Token], definition_of: Callable[[str], Definition | None]) -> list[Token] | None:
    """The tokens of arguments keep their places. None if the expansion does not end."""
    result: list[Token] = []
    pending = [(token, frozenset[str]()) for token in reversed(tokens)]
    for _ in range(_MOST_STEPS):
        if not pending:
            return result
        token, active = pending.pop()  # A macro does not expand inside itself.
        definition = definition_of(token.text) if token.text not in active else None
        if not definition or (definition.takes_arguments and not (pending and pending[-1][0].text == "(")):
            result.append(token)
        else:
            arguments = _take_arguments(pending) if definition.takes_arguments else []
            pending += reversed(_substituted(definition, arguments, active | {token.text}))
    return None


_Pending = list[tuple[Token, frozenset[str]]]


def _take_arguments(pending: _Pending) -> list[_Pending]:
    """Take a list in parentheses off the end of the reversed tokens."""
    arguments: list[_Pending] = [[]]
    pending.pop()
    depth = 1
    while pending and (depth := depth + _DEPTH_CHANGE.get((item := pending.pop())[0].text, 0)):
        if item[0].text == "," and depth == 1:
            arguments.append([])
        else:
            arguments[-1].append(item)
    return arguments


def _substituted(definition: Definition, arguments: list[_Pending], active: frozenset[str]) -> _Pending:
    def made(text: str) -> tuple[Token, frozenset[str]]:
        return Token(text, MADE, MADE), active

    parameters = definition.macro.parameters
    values = dict(zip(parameters, arguments, strict=False))
    rest = [item for argument in arguments[len(parameters) :] for item in (made(","), *argument)]
    values["__VA_ARGS__"] = rest[1:]
    result: _Pending = []
    previous = ""
    for text in _tokens(*definition):
        items = values[text] if text in values else [made(text)]
        if previous == "#":
            result.append(made('" "'))
        elif previous == "##" and result and result[-1][0].text == ",":
            result = result + items if items else result[:-1]
        elif previous == "##" and result and items:
            result[-1:] = [made(result[-1][0].text + items[0][0].text), *items[1:]]
        elif text not in ("#", "##"):
            result += items
        previous = text
    return result
