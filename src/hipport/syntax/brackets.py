"""The tokens outside directives, with their bracket structure.

Unlike a parse tree this survives macros, launch brackets and `#if`s that split a construct.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import overload

from hipport.model import Span
from hipport.syntax.lexer import Token, split_tokens
from hipport.syntax.preprocessor.directives import ALTERNATIVES, OPENERS, Conditionals, Directive

NONE = -1
_OPENER_OF = {")": "(", "]": "[", "}": "{"}
_STRUCTURE = frozenset("()[]{};")


class _Tokens(Sequence[Token]):
    """Makes a token when it is asked for, since most never are."""

    def __init__(self, texts: list[str], starts: list[int]) -> None:
        self._texts, self._starts = texts, starts

    def __len__(self) -> int:
        return len(self._texts)

    @overload
    def __getitem__(self, index: int) -> Token: ...
    @overload
    def __getitem__(self, index: slice) -> list[Token]: ...
    def __getitem__(self, index: int | slice) -> Token | list[Token]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self._texts))[index]]
        text, start = self._texts[index], self._starts[index]
        return Token(text, start, start + len(text))


class Brackets:
    """Tokens are named by their index."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.starts: list[int] = []
        self.tokens = _Tokens(self.texts, self.starts)
        self.parents: list[int] = []
        """For each token, the innermost bracket that is open around it."""
        self.partners: dict[int, int] = {}
        self.blocks: set[int] = set()
        """The braces that hold statements or declarations, as opposed to initialisers."""
        self.statement_starts: dict[int, int] = {}
        self.statement_ends: dict[int, int] = {}
        """For each token that has been asked about, or passed on the way."""

    def text(self, index: int) -> str:
        return self.texts[index] if 0 <= index < len(self.texts) else ""

    def at(self, offset: int) -> int:
        """The last token that starts at or before `offset`."""
        return bisect_right(self.starts, offset) - 1

    def around(self, index: int) -> Iterator[int]:
        """The open brackets around a token, innermost first."""
        while index != NONE and (index := self.parents[index]) != NONE:
            yield index


def match_brackets(code: str, directives: list[Directive], conditionals: Conditionals) -> Brackets:
    brackets = Brackets()
    branches = (branch for chain in conditionals.chains for branch in chain.branches)
    dead = {branch.directive.start for branch in branches if not branch.seen_by}
    # Branches may each open the same brace, so every one starts from the state at its `#if`.
    states: list[tuple[int, bool]] = []
    current, live, position = NONE, True, 0
    for directive in directives:
        if live and position < directive.start:
            current = _extend(brackets, *split_tokens(code, position, directive.start), current)
        position = directive.end
        if directive.name in OPENERS:
            states.append((current, live))
            live = directive.start not in dead
        elif directive.name in ALTERNATIVES and states:
            live = directive.start not in dead
            current = states[-1][0] if live else current
        elif directive.name == "endif" and states:
            live = states.pop()[1]
    if live:
        _extend(brackets, *split_tokens(code, position), current)
    return brackets


def brackets_in(code: str, span: Span) -> Brackets:
    """For a stretch without directives, such as a macro's body."""
    _extend(brackets := Brackets(), *split_tokens(code, *span), NONE)
    return brackets


def _extend(brackets: Brackets, new_texts: list[str], starts: list[int], current: int) -> int:
    texts, parents, partners, blocks = brackets.texts, brackets.parents, brackets.partners, brackets.blocks
    texts += new_texts
    brackets.starts += starts
    for text in new_texts:
        if text not in _STRUCTURE:
            parents.append(current)
        elif text in "([{":
            parents.append(current)
            current = len(parents) - 1
        else:
            inside = texts[current] if current != NONE else ""
            if text == ";":
                if inside == "{":
                    blocks.add(current)
            elif inside == _OPENER_OF[text]:
                opener, current = current, parents[current]
                partners[opener], partners[len(parents)] = len(parents), opener
                if text == "}" and brackets.text(opener - 1) == ")":
                    blocks.add(opener)
                if opener in blocks and brackets.text(current) == "{":
                    blocks.add(current)
            parents.append(current)
    return current
