"""The tokens outside directives, with their bracket structure.

Unlike a parse tree this survives macros, launch brackets and `#if`s that split a construct.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from hipport.syntax.directives import ALTERNATIVES, OPENERS, Conditionals, Directive
from hipport.syntax.lexer import Token, tokenize

NONE = -1
_OPENER_OF = {")": "(", "]": "[", "}": "{"}


@dataclass(frozen=True)
class Brackets:
    """Tokens are named by their index."""

    tokens: list[Token] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    """For each token, the innermost bracket that is open around it."""
    partners: dict[int, int] = field(default_factory=dict)
    blocks: set[int] = field(default_factory=set)
    """The braces that hold statements or declarations, as opposed to initialisers."""

    def text(self, index: int) -> str:
        return self.tokens[index].text if 0 <= index < len(self.tokens) else ""

    def at(self, offset: int) -> int:
        """The last token that starts at or before `offset`."""
        return bisect_right(self.tokens, offset, key=lambda token: token.start) - 1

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
        if live:
            current = _extend(brackets, tokenize(code, position, directive.start), current)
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
        _extend(brackets, tokenize(code, position), current)
    return brackets


def _extend(brackets: Brackets, tokens: list[Token], current: int) -> int:
    parents, blocks = brackets.parents, brackets.blocks
    first = len(brackets.tokens)
    brackets.tokens.extend(tokens)
    for index, (text, _, _) in enumerate(tokens, first):
        if text in _OPENER_OF and brackets.text(current) == _OPENER_OF[text]:
            opener, current = current, parents[current]
            brackets.partners.update({opener: index, index: opener})
            if text == "}" and brackets.text(opener - 1) == ")":
                blocks.add(opener)
            if opener in blocks and brackets.text(current) == "{":
                blocks.add(current)
        elif text == ";" and brackets.text(current) == "{":
            blocks.add(current)
        parents.append(current)
        if text in ("(", "[", "{"):
            current = index
    return current
