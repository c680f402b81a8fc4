"""One way to take a file's `#if`s."""

from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.passes import Build


class Reading(NamedTuple):
    """Of a chain with no branch in `chosen`, any that `build` sees is possible, and the first is read."""

    build: Build = Build.HIP
    chosen: frozenset[Branch] = frozenset()

    def possible(self, chain: Chain) -> list[Branch]:
        chosen = [branch for branch in chain.branches if branch in self.chosen]
        return chosen or [branch for branch in chain.branches if branch.seen_by & self.build]

    def allows(self, document: Document, offset: int) -> bool:
        branch = document.branch_at(offset)
        return not branch or all(each in self.possible(each.chain) for each in branch.outwards())

    def unread(self, document: Document, span: Span) -> list[Branch]:
        """The branches that start or end in `span` and are not read."""
        branches = (
            document.branch_at(at)
            for each in document.directives_in(span)
            for at in (each.start - 1, each.end)
        )
        chains = dict.fromkeys(branch.chain for branch in branches if branch)
        around = document.branch_at(span.start)
        reading = self.taking(around) if around else self
        return [
            each for chain in chains for each in chain.branches if each not in reading.possible(chain)[:1]
        ]

    def taking(self, branch: Branch | None) -> "Reading":
        """This reading, but through `branch`."""
        taken = {each.chain: each for each in branch.outwards()} if branch else {}
        kept = (each for each in self.chosen if each.chain not in taken)
        return Reading(self.build, frozenset([*kept, *taken.values()]))


def reading_at(document: Document, offset: int) -> Reading:
    """One that sees `offset`: hipcc's, unless only another compiler reads that code."""
    seen_by = document.seen_by(offset)
    return Reading(seen_by & Build.HIP or seen_by or Build.HIP).taking(document.branch_at(offset))
