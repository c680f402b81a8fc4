"""Shows, with no compiler, that the NVIDIA build reads the same in a converted file."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from hipport.syntax.builds import NVIDIA, Build
from hipport.syntax.conditions import Condition, residue, truth
from hipport.syntax.directives import CONDITIONALS, Branch, Chain
from hipport.syntax.document import Document
from hipport.syntax.lexer import spellings

_Item = str | Condition


def first_cuda_difference(before: Document, after: Document, joined: Sequence[str]) -> str | None:
    """Describe the first token or condition that differs, spaces in the brackets `joined` aside."""
    if after.conditionals.unmatched:
        return "an #if is left unmatched"
    loose = frozenset("".join(joined))
    for old, new in zip_longest(_cuda_view(before, loose), _cuda_view(after, loose)):
        if old != new:
            return "a condition changes" if isinstance(old, Condition) else f"`{old}` becomes `{new}`"
    return None


def _cuda_view(document: Document, loose: frozenset[str]) -> Iterator[_Item]:
    """The tokens and conditions that remain when no ROCm macro is defined."""
    chains = document.conditionals.chains
    branches = {branch.directive.start: branch for chain in chains for branch in chain.branches}
    chain_ends = {chain.end: chain for chain in chains}
    position = 0
    for directive in document.directives:
        yield from _tokens(document, position, directive.start, loose)
        position = directive.end
        if directive.name not in CONDITIONALS:
            if document.seen_by(directive.start) & Build.CUDA:
                yield from _tokens(document, directive.start, directive.end, loose)
                yield "\n"
        elif branch := branches.get(directive.start):
            if branch.seen_by & Build.CUDA and _is_open(branch.chain):
                yield residue(branch.condition, NVIDIA)
        elif (chain := chain_ends.get(directive.end)) and _is_open(chain):
            yield "#endif"
    yield from _tokens(document, position, len(document.text), loose)


def _is_open(chain: Chain) -> bool:
    """Which branch the NVIDIA build takes depends on its other macros."""
    first: Branch | None = next((branch for branch in chain.branches if branch.seen_by & Build.CUDA), None)
    return first is not None and truth(first.condition, NVIDIA) is None


def _tokens(document: Document, start: int, end: int, loose: frozenset[str]) -> Iterator[str]:
    if start < end and document.seen_by(start) & Build.CUDA:
        for token in spellings(document.text, document.code, start, end):
            if loose.issuperset(token):
                yield from token
            else:
                yield token
