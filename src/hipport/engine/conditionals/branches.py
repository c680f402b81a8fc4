"""Questions about what `#if` branches hold, and about the macros that choose them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.rules.matchers import Gate
from hipport.rules.ruleset import RuleSet
from hipport.syntax.document import Document
from hipport.syntax.index import index_of
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.expansion import Expander
from hipport.syntax.preprocessor.passes import NVIDIA, is_rocm_only
from hipport.syntax.regex import Regex

_DEFINING = Regex(r"^[^\S\n]*#\s*(?:define|include)", re.MULTILINE)
_NOT_BLANK = Regex(r"\S")
_LONGEST_SECTION_OF_STUBS = 2000


def has_code(
    document: Document,
    branches: Iterable[Branch],
    counting_macros: bool = True,
    included: Callable[[], Sequence[Document]] = tuple,
) -> bool:
    """One of `branches` does or defines something, other than giving up. Helpers may lie in `included`."""
    from hipport.engine.conditionals.stubs import (  # A run on a few files may meet no test for CUDA.
        Effect,
        Stubs,
    )

    stubs = Stubs(document, included)
    for branch in branches:
        effect, (start, end) = stubs.effect(branch.body), branch.body
        defines = counting_macros and not effect.gives_up and _DEFINING.search(document.code, start, end)
        if effect is Effect.WORKS or defines:
            is_short = end - start <= _LONGEST_SECTION_OF_STUBS
            defined = stubs.definitions(branch.body).values() if is_short else ()
            if not defined or not all(each is Effect.STOPS for each in defined):
                return True
    return False


def is_in_function(document: Document, chain: Chain) -> bool:
    return index_of(document).function_at(chain.start) is not None


def is_ported_by_hand(chain: Chain) -> bool:
    return any(
        is_rocm_only(branch.chosen_by) and branch.directive.name != "else" for branch in chain.branches
    )


def has_hip_twin(document: Document, chain: Chain, gate: Gate, hip_chains: Sequence[Chain]) -> bool:
    """An `#if` for HIP's own macro does the same job, beside this chain or first in a branch."""
    first = bisect_left(hip_chains, chain.start, key=lambda other: other.start)
    last = bisect_left(hip_chains, chain.end, key=lambda other: other.start)
    for other in hip_chains[max(first - 1, 0) : last + 1]:
        gaps = [(chain.end, other.start), (other.end, chain.start)]
        gaps += [(branch.body.start, other.start) for branch in chain.branches[1:]]
        touches = any(
            start <= end and not _NOT_BLANK.search(document.code, start, end) for start, end in gaps
        )
        if touches and gate.hip_macro in other.tested_names:
            ours, theirs = (_declared_in(document, each.branches[0].body) for each in (chain, other))
            if is_in_function(document, chain) or ours & theirs:
                return True
    return False


def _declared_in(document: Document, span: Span) -> set[str]:
    macros = {macro.name for macro in document.macros if span.holds(macro.name_start)}
    return macros.union(*(each.names for each in index_of(document).within(span)))


def derived_macros(documents: Sequence[Document], rules: RuleSet) -> Mapping[str, Rewrite]:
    """The macros that have a stand-in value on ROCm, or depend on one, each with the rule behind it."""
    derived = {name: rule for rule, gate in rules.gates for name, value in gate.macros.items() if value > 1}
    if all(each.names.isdisjoint(derived) for each in documents):
        return {}
    newest = set(derived)
    while more := {
        name: derived[min(inputs & derived.keys())]
        for each in documents
        if not newest.isdisjoint(each.names)
        for name, inputs in each.macro_inputs
        if not newest.isdisjoint(inputs) and name not in derived
    }:
        derived |= more
        newest = set(more)
    edited = {name for _, gate in rules.gates if gate.hip_macro for name in gate.macros}
    return {name: rule for name, rule in derived.items() if name not in edited}


def expanders(
    documents: Sequence[Document], rules: RuleSet, gate: Gate, derived: Collection[str]
) -> list[Expander]:
    """The project's macros as they come out for the stand-in GPU, and for each newer one."""
    cuda = rules.gate_macros
    given = [
        {**NVIDIA, **cuda, **dict.fromkeys(gate.macros, value)}
        for value in (*gate.macros.values(), *gate.newer)
    ]
    return [Expander(documents, macros, set(derived).difference(cuda)) for macros in given]
