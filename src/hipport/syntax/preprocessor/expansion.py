"""Expands a project's own macros in `#if` conditions, as far as they are known."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from hipport.syntax.document import Document
from hipport.syntax.lexer import NAME, tokenize
from hipport.syntax.preprocessor.conditions import Condition, Macros, parse
from hipport.syntax.preprocessor.directives import Branch, Chain, Directive, possible_choices
from hipport.syntax.preprocessor.macros import Macro, find_macros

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
                if not branch or all(map(self._may_take, branch.outwards())):
                    self._definitions[macro.name].add(_definition(document, macro))

    def _may_take(self, branch: Branch) -> bool:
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


class Reader(Expander):
    """Follows `#define` and `#undef` in order, to tell which branches one build takes."""

    def __init__(
        self, documents: Sequence[Document], given: Callable[[Chain], Macros], undefined: Collection[str]
    ) -> None:
        """The macros in `undefined` are so until the documents define them."""
        self._undefined = set(undefined)
        super().__init__((), {}, self._undefined)
        self._reached: dict[Branch | None, bool | None] = {None: True}
        for document in documents:
            chains = {chain.start: chain for chain in document.conditionals.chains}
            for directive in document.directives:
                if chain := chains.get(directive.start):
                    self._enter(chain, given(chain))
                elif directive.name in ("define", "undef"):
                    self._follow(document, directive)

    def reaches(self, branch: Branch | None) -> bool | None:
        """None says that it depends on something unknown."""
        return self._reached[branch]

    def _enter(self, chain: Chain, given: Macros) -> None:
        self._given = given
        self._undefined.difference_update(given)
        # The position after the last branch stands for taking none.
        choices = self.choices([*(branch.directive.test for branch in chain.branches), "1"])
        outer = self.reaches(chain.parent)
        for position, branch in enumerate(chain.branches):
            is_shut = outer is False or position not in choices
            self._reached[branch] = False if is_shut else outer if len(choices) == 1 else None

    def _follow(self, document: Document, directive: Directive) -> None:
        is_reached, name = self.reaches(document.branch_at(directive.start)), NAME.search(directive.body)
        if is_reached is False or not name:
            return
        self._definitions.pop(name[0], None)
        self._undefined.discard(name[0])
        if is_reached and directive.name == "undef":
            self._undefined.add(name[0])
        for macro in find_macros([directive]) if is_reached else ():
            self._definitions[macro.name] = {_definition(document, macro)}


def _definition(document: Document, macro: Macro) -> _Definition:
    return _Definition(macro.parameters, tuple(token.text for token in tokenize(document.code, *macro.body)))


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
