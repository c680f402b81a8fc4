"""Finds preprocessor directives, and works out which builds see each `#if` branch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.lexer import NAME
from hipport.syntax.preprocessor.conditions import Condition, Macros, parse, truth
from hipport.syntax.preprocessor.passes import Build, Builds
from hipport.syntax.regex import Regex

OPENERS = frozenset({"if", "ifdef", "ifndef"})
ALTERNATIVES = frozenset({"elif", "elifdef", "elifndef", "else"})
CONDITIONALS = OPENERS | ALTERNATIVES | {"endif"}
_WORD = Regex(r"[\w$]+")
_UNDEFINED = Regex(r"[\s(]*!\s*defined\b[\s(]*([\w$]+)[\s)]*")
_DIRECTIVE = Regex(r"#[^\S\n]*+(\w*+)([^\n]*+)\n?")


class Directive(NamedTuple):
    """`start` and `end` cover the logical line and its line end. `body` is the masked text after the name."""

    name: str
    body: str
    start: int
    body_start: int
    end: int

    @property
    def name_span(self) -> Span:
        return Span(self.body_start - len(self.name), self.body_start)

    @property
    def test(self) -> str:
        """The masked condition, as `#if` would spell it."""
        if self.name == "else":
            return "1"
        if self.name.endswith("def"):
            macro = next(iter(_WORD.findall(self.body)), "")  # Compilers only warn of what follows it.
            return f"{'!' if self.name.endswith('ndef') else ''}defined({macro})"
        return self.body

    @property
    def wants_undefined(self) -> str | None:
        """The `X` of `#ifndef X` or `#if !defined(X)`."""
        match = _UNDEFINED.fullmatch(self.test) if self.name in OPENERS else None
        return match[1] if match else None


@dataclass(eq=False)
class Chain:
    """One `#if` with its `#elif`s and `#else`."""

    parent: "Branch | None"
    branches: list["Branch"] = field(default_factory=list)
    end: int = 0

    @property
    def start(self) -> int:
        return self.branches[0].directive.start

    @cached_property
    def tested_names(self) -> set[str]:
        return {name for branch in self.branches for name in NAME.findall(branch.directive.test)}


@dataclass(eq=False)
class Branch:
    chain: Chain = field(repr=False)
    directive: Directive
    chosen_by: Build
    """The builds that may take this branch, if they reach its chain."""
    seen_by: Build
    end: int = 0

    @property
    def body(self) -> Span:
        return Span(self.directive.end, self.end)

    @property
    def condition(self) -> Condition:
        return parse(self.directive.test)

    def outwards(self) -> Iterator["Branch"]:
        branch: Branch | None = self
        while branch:
            yield branch
            branch = branch.chain.parent


class Region(NamedTuple):
    """The text from `start` to the next region lies directly in `branch`."""

    start: int
    branch: Branch | None


class Conditionals(NamedTuple):
    chains: list[Chain]
    """In source order, so a chain comes before those inside it."""
    regions: list[Region]
    unmatched: Directive | None


def find_directives(code: str) -> list[Directive]:
    directives = []
    for match in _DIRECTIVE.finditer(code):
        sign, end = match.span()
        start = code.rfind("\n", 0, sign) + 1
        if start == sign or code[start:sign].isspace():
            directives.append(Directive(match[1], match[2], start, match.start(2), end))
    return directives


def find_conditionals(directives: list[Directive], builds: Builds, length: int) -> Conditionals:
    chains: list[Chain] = []
    regions = [Region(0, None)]
    unmatched = None
    current: Branch | None = None
    undecided: list[Build] = []  # For each open chain, the builds that may not have taken a branch yet.
    for directive in directives:
        if directive.name in OPENERS:
            chain = Chain(current, end=length)
            chains.append(chain)
            undecided.append(Build.ALL)
        elif directive.name not in CONDITIONALS:
            continue
        elif current is None:
            unmatched = unmatched or directive
            continue
        else:
            chain, current.end = current.chain, directive.start
            regions.append(Region(directive.start, chain.parent))
        if directive.name == "endif":
            chain.end, current = directive.end, chain.parent
            undecided.pop()
            continue
        possible, certain = _takers(directive, builds)
        chosen_by = possible & undecided[-1]
        undecided[-1] &= ~certain
        reached_by = chain.parent.seen_by if chain.parent else Build.ALL
        current = Branch(chain, directive, chosen_by, chosen_by & reached_by, length)
        chain.branches.append(current)
        regions.append(Region(directive.end, current))
    return Conditionals(chains, regions, unmatched or (current.directive if current else None))


def _takers(directive: Directive, builds: Builds) -> tuple[Build, Build]:
    """The builds in which the condition may hold, and those in which it must."""
    name = directive.body.strip()
    if (
        directive.name.endswith("def")
        and name.isidentifier()
        and all(name not in each for each in builds.values())
    ):
        return Build.ALL, Build.NONE  # As for the guard of each header.
    condition = parse(directive.test)
    if not any(node.text in macros for node in condition.walk() for macros in builds.values()):
        holds = truth(condition, {})
        return Build.NONE if holds is False else Build.ALL, Build.ALL if holds else Build.NONE
    possible = certain = Build.NONE
    for build, macros in builds.items():
        holds = truth(condition, macros)
        if holds is not False:
            possible |= build
        if holds:
            certain |= build
    return possible, certain


def possible_choices(conditions: Iterable[Condition], macros: Macros) -> list[int]:
    """The positions of the branches that a build with `macros` may take."""
    choices = []
    for position, condition in enumerate(conditions):
        holds = truth(condition, macros)
        if holds is not False:
            choices.append(position)
        if holds:
            break
    return choices
