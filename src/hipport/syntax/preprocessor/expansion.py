"""Expands a project's own macros in `#if` conditions, as far as they are known."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from hipport.syntax.document import Document
from hipport.syntax.lexer import tokenize
from hipport.syntax.preprocessor.conditions import Condition, Macros, parse
from hipport.syntax.preprocessor.directives import Branch, possible_choices

_MOST_STEPS = 2000


class _Definition(NamedTuple):
    parameters: tuple[str, ...]
    body: tuple[str, ...]


class Expander:
    """Knows the macros that have one possible definition in a build with the `given` ones."""

    def __init__(self, documents: Sequence[Document], given: Macros, only_here: Collection[str]) -> None:
        """`documents` come in reading order. No one else defines the macros `only_here`."""
        self._given, self._only_here = given, only_here
        self._definitions: dict[str, set[_Definition]] = defaultdict(set)
        for document in documents:
            for macro in document.macros:
                branch = document.branch_at(macro.name_start)
                if not branch or all(map(self.may_take, branch.outwards())):
                    body = tuple(token.text for token in tokenize(document.code, *macro.body))
                    self._definitions[macro.name].add(_Definition(macro.parameters, body))

    def may_take(self, branch: Branch) -> bool:
        branches = branch.chain.branches
        # An include guard is defined by the time that the rest of its branch is looked at.
        if len(branches) == 1 and branch.chain.tested_names.isdisjoint([*self._given, *self._only_here]):
            return True
        return branches.index(branch) in self.choices([each.directive.test for each in branches])

    def choices(self, tests: Sequence[str]) -> list[int]:
        """The positions of the branches that may be taken. `tests` are masked."""
        return possible_choices(map(self._expanded, tests), self._given)

    def _expanded(self, test: str) -> Condition:
        return parse(" ".join(self._expand([token.text for token in tokenize(test)])))

    def _expand(self, tokens: list[str]) -> Iterator[str]:
        pending = tokens[::-1]
        for _ in range(_MOST_STEPS):  # A macro may name itself.
            if not pending:
                return
            token = pending.pop()
            definitions = self._definitions.get(token, ())
            if token == "defined" and pending:
                name = "".join(_arguments(pending)[0]) if pending[-1] == "(" else pending.pop()
                yield (
                    "1"
                    if name in self._definitions
                    else "0"
                    if name in self._only_here
                    else f"defined({name})"
                )
            elif len(definitions) != 1:
                yield "0" if not definitions and token in self._only_here else token
            else:
                [(parameters, body)] = definitions
                called = parameters and pending[-1:] == ["("]
                values = dict(zip(parameters, _arguments(pending), strict=False)) if called else {}
                pending += reversed([part for each in body for part in values.get(each, [each])])
        yield "@"  # No condition, so its value stays unknown.


def _arguments(pending: list[str]) -> list[list[str]]:
    """Take a bracketed list off the end of the reversed tokens."""
    arguments: list[list[str]] = [[]]
    pending.pop()
    depth = 1
    while pending and (depth := depth + {"(": 1, ")": -1}.get(token := pending.pop(), 0)):
        if token == "," and depth == 1:
            arguments.append([])
        else:
            arguments[-1].append(token)
    return arguments
