"""What an analysis is given and gives back, and the analyses by the names that rules use."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from hipport.engine.context import Context, Replacement
from hipport.model import Span
from hipport.rules.analysis_names import AnalysisName
from hipport.rules.matchers import Hazard
from hipport.sema.calls import Function, function, function_at
from hipport.sema.symbols import TOO_DEEP
from hipport.syntax.index import Entry, Kind
from hipport.syntax.lexer import Token
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.preprocessor.readings import Reading
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_Place = TypeVar("_Place")
_MOST_READINGS = 32
_MOST_PLACES = 200


class Found(NamedTuple):
    """`name` and `other` fill $NAME and $OTHER in the rule's message."""

    span: Span
    name: str
    other: str = ""
    fix: tuple[Replacement, ...] | None = None
    """The edits that make it harmless. It is empty if they are made in other files."""


@dataclass(frozen=True)
class Request:
    """One rule's question about one file."""

    context: Context
    unit: Unit
    hazard: Hazard
    names: frozenset[str]
    """The rule's anchors and, if it looks through calls, the functions and macros that lead to one."""
    tokens: list[Token]
    """Their uses in the file."""

    @cached_property
    def functions(self) -> list[Function]:
        """Those that have an anchor, each in enough readings of its `#if`s to see all of them."""
        document, found = self.unit.document, []
        offsets: dict[Entry, list[int]] = {}
        for token in self.tokens:
            if document.directive_at(token.start):
                macro = function_at(self.unit, document, token.start)
                # A rule that looks through calls sees a macro where it is used, if the file uses it.
                is_seen_in_use = (
                    macro and self.hazard.through_calls and document.occurrences([macro.name])[1:]
                )
                found += [] if is_seen_in_use else [macro]
            elif (entry := self.unit.index.at(token.start)) and entry.kind is Kind.FUNCTION and entry.body:
                offsets.setdefault(entry, []).append(token.start)
        for entry, places in offsets.items():
            found += [function(self.unit, document, entry, each) for each in self._readings(entry, places)]
        return list(dict.fromkeys(filter(None, found)))

    def _readings(self, entry: Entry, offsets: list[int]) -> list[Reading]:
        document, choices = self.unit.document, list[dict[Chain, Branch]]()
        directives = document.directives_in(entry.span)
        if (
            directives
            and self.hazard.fixes
            and not self.unit.qualifiers(entry).isdisjoint(("__global__", "__device__"))
        ):
            branches = filter(None, (document.branch_at(each.end) for each in directives))
            wanted = (
                each
                for each in branches
                if each.seen_by & Build.HIP and ";" in document.code[slice(*each.body)]
            )
            offsets = [*offsets, *(each.body.start for each in wanted)]
        for branch in dict.fromkeys(map(document.branch_at, offsets)):
            needed = {each.chain: each for each in branch.outwards()} if branch else {}
            fitting = (
                each for each in choices if all(each.get(chain, b) is b for chain, b in needed.items())
            )
            if (choice := next(fitting, None)) is None:
                choices.append(choice := {})
            choice.update(needed)
        if len(choices) > _MOST_READINGS:
            self.unit.gaps.setdefault(
                entry.name_span, f"it reads only {_MOST_READINGS} combinations of #if branches"
            )
        return [Reading(Build.HIP, frozenset(each.values())) for each in choices[:_MOST_READINGS]]

    def anchors_in(self, function: Function) -> list[Node]:
        """The names, in source order. One that a macro brings counts only if the rule looks through calls."""
        found = (node for name in self.names & function.names for node in function.tree.named(name))
        own = (each for each in found if self.hazard.through_calls or each.is_written)
        return limited(nodes, nodes[0]) if (nodes := sorted(own, key=lambda each: each.start)) else []

    def line(self, node: Node) -> str:
        return str(self.unit.document.position(node.span.start)[0])


def limited(places: list[_Place], near: Node) -> list[_Place]:
    """Each place is held against the rest of its function, which in generated code would take minutes."""
    if len(places) > _MOST_PLACES:
        near.tree.give_up(f"a rule looks at only {_MOST_PLACES} places in a function")
    return places[:_MOST_PLACES]


def source_of(node: Node) -> str:
    """For a message."""
    return node.tree.document.text[slice(*node.span)] if node.is_written else node.text


def written_name(name: Node) -> str:
    """Or else that of the macro which brings it."""
    return name.text if name.is_written else name.tree.document.after(name.span.start)


FileAnalysis = Callable[[Request], Iterator[Found]]
FunctionAnalysis = Callable[[Request, Function], Iterator[Found]]
REGISTERED: dict[str, FileAnalysis] = {}


def file_analysis(name: AnalysisName) -> Callable[[FileAnalysis], FileAnalysis]:
    def register(analysis: FileAnalysis) -> FileAnalysis:
        REGISTERED[name] = analysis
        return analysis

    return register


def function_analysis(name: AnalysisName) -> Callable[[FunctionAnalysis], FunctionAnalysis]:
    """It runs on each function that has an anchor. Nothing is parsed until it asks for a tree."""

    def register(analysis: FunctionAnalysis) -> FunctionAnalysis:
        @file_analysis(name)
        def on_each(request: Request) -> Iterator[Found]:
            for each in request.functions:
                try:
                    yield from analysis(request, each)
                except RecursionError:
                    each.tree.give_up(TOO_DEEP)

        return analysis

    return register
