"""Shows, with no compiler, that the NVIDIA build reads the same in a converted file."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from hipport.syntax.document import Document
from hipport.syntax.lexer import spellings
from hipport.syntax.preprocessor.conditions import Condition, residue, truth
from hipport.syntax.preprocessor.directives import CONDITIONALS, Branch, Chain
from hipport.syntax.preprocessor.passes import NVIDIA, Build


class _Passage(NamedTuple):
    """One directive, or all the code between two."""

    text: str
    code: str


_Item = _Passage | Condition
_ENDIF = Condition("#endif")


def first_cuda_difference(before: Document, after: Document, joined: Sequence[str]) -> str | None:
    """Describe the first token or condition that differs, spaces in the brackets `joined` aside."""
    if after.conditionals.unmatched:
        return "an #if is left unmatched"
    loose = frozenset("".join(joined))
    for old, new in zip_longest(_cuda_view(before), _cuda_view(after), fillvalue=_Passage("", "")):
        if old == new:
            continue
        if isinstance(old, Condition) or isinstance(new, Condition):
            return "a condition changes"
        for old_token, new_token in zip_longest(_tokens(old, loose), _tokens(new, loose)):
            if old_token != new_token:
                return f"`{old_token}` becomes `{new_token}`"
    return None


def _cuda_view(document: Document) -> Iterator[_Item]:
    """The code, directives and conditions that remain when no ROCm macro is defined."""
    chains = document.conditionals.chains
    branches = {branch.directive.start: branch for chain in chains for branch in chain.branches}
    chain_ends = {chain.end: chain for chain in chains}
    position, spans = 0, []
    for directive in document.directives:
        spans.append(slice(position, directive.start))
        position = directive.end
        items: Sequence[_Item] = []
        if directive.name not in CONDITIONALS:
            items = _visible(document, [slice(directive.start, directive.end)])
        elif branch := branches.get(directive.start):
            if branch.seen_by & Build.CUDA and _is_open(branch.chain):
                items = [residue(branch.condition, NVIDIA)]
        elif (chain := chain_ends.get(directive.end)) and _is_open(chain):
            items = [_ENDIF]
        if items:
            yield from (*_visible(document, spans), *items)
            spans = []
    yield from _visible(document, [*spans, slice(position, None)])


def _is_open(chain: Chain) -> bool:
    """Which branch the NVIDIA build takes depends on its other macros."""
    first: Branch | None = next((branch for branch in chain.branches if branch.seen_by & Build.CUDA), None)
    return first is not None and truth(first.condition, NVIDIA) is None


def _visible(document: Document, spans: list[slice]) -> list[_Passage]:
    """What the NVIDIA build reads of `spans`, unless that is blank."""
    spans = [span for span in spans if span.start != span.stop and document.seen_by(span.start) & Build.CUDA]
    text, code = ("".join([whole[span] for span in spans]) for whole in (document.text, document.code))
    return [_Passage(text, code)] if code.strip() else []


def _tokens(passage: _Passage, loose: frozenset[str]) -> Iterator[str]:
    for token in spellings(*passage):
        if loose.issuperset(token):
            yield from token
        else:
            yield token
