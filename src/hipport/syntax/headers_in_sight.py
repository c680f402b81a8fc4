"""The headers that a file includes, held so that a question about a name need not go through them all."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from typing import Any

from hipport.syntax.document import Document, memoized

_FEWEST_TO_LOOK_UP = 50
"""With fewer headers it is quicker to ask each."""


class Mentions:
    """For a whole project: which of the headers that have been asked about have a name."""

    def __init__(self) -> None:
        self._paths: dict[str, list[str]] = defaultdict(list)
        self._known: set[str] = set()

    def learn(self, documents: Mapping[str, Document]) -> None:
        for path in documents.keys() - self._known:
            self._known.add(path)
            for name in documents[path].names:
                self._paths[name].append(path)

    def paths_with(self, names: frozenset[str]) -> set[str]:
        return set().union(*(self._paths[name] for name in self._paths.keys() & names))

    def names_in(self, paths: Set[str], among: frozenset[str]) -> frozenset[str]:
        return frozenset(
            name for name in self._paths.keys() & among if not paths.isdisjoint(self._paths[name])
        )


class Headers:
    """Files that include the same headers share one of these, and so share its answers."""

    def __init__(self, by_path: Mapping[str, Document], mentions: Mentions | None = None) -> None:
        """`by_path` is sorted. Without `mentions`, each header is asked."""
        self.by_path, self._mentions = by_path, mentions if len(by_path) >= _FEWEST_TO_LOOK_UP else None
        self.memo: dict[Any, Any] = {}
        if self._mentions:
            self._mentions.learn(by_path)

    @memoized
    def mentioning(self, names: frozenset[str]) -> list[Document]:
        if not self._mentions:
            return [each for each in self.by_path.values() if not each.names.isdisjoint(names)]
        return [self.by_path[path] for path in sorted(self.by_path.keys() & self._mentions.paths_with(names))]

    @memoized
    def names_among(self, names: frozenset[str]) -> frozenset[str]:
        if self._mentions:
            return self._mentions.names_in(self.by_path.keys(), names)
        return frozenset().union(*(each.names_among(names) for each in self.by_path.values()))


class Included(list[Document]):
    """The project's headers, and then what stands in for others."""

    def __init__(self, headers: Headers, others: Iterable[Document] = ()) -> None:
        self.headers, self.others = headers, list(others)
        super().__init__([*headers.by_path.values(), *self.others])
