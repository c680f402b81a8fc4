"""The headers that a file includes, held so that a question about a name need not go through them all."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain
from operator import itemgetter
from typing import Any

from hipport.syntax.document import Document, memoized

Names = frozenset[str]
Facts = Callable[..., Iterable[Any]]
"""Says what one document holds. Answers are remembered by this function, so it must be no closure."""


def _gathered(documents: Iterable[Document], facts: Facts, names: Names, *rest: Hashable) -> frozenset[Any]:
    holders = (each for each in documents if not each.names.isdisjoint(names))
    return frozenset().union(*(facts(each, each.names & names, *rest) for each in holders))


def _closure(names: Names, step: Callable[[Names], Names]) -> Names:
    found, new = set(names), names
    while new := step(new) - found:
        found |= new
    return frozenset(found)


class HeaderGroup:
    """A few headers that many files include together. Those files share its answers."""

    def __init__(self, by_path: Mapping[str, Document], possible_names: Set[str]) -> None:
        """`possible_names` has at least the names in these headers."""
        self.by_path, self.possible_names = by_path, possible_names
        self.memo: dict[Any, Any] = {}

    @memoized
    def mentioning(self, names: Names) -> list[tuple[str, Document]]:
        return [(path, each) for path, each in self.by_path.items() if not each.names.isdisjoint(names)]

    @memoized
    def names_among(self, names: Names) -> Names:
        if names.isdisjoint(self.possible_names):
            return frozenset()
        return frozenset().union(*(each.names_among(names) for each in self.by_path.values()))

    @memoized
    def gathered(self, facts: Facts, names: Names, rest: tuple[Hashable, ...]) -> frozenset[Any]:
        return _gathered(self.by_path.values(), facts, names, *rest)

    @memoized
    def closure(self, users: Facts, names: Names, rest: tuple[Hashable, ...]) -> Names:
        return _closure(names, lambda new: _gathered(self.by_path.values(), users, new, *rest))

    @memoized
    def of_all(self, facts: Facts, rest: tuple[Hashable, ...]) -> frozenset[Any]:
        return frozenset().union(*(facts(each, *rest) for each in self.by_path.values()))


class Headers:
    """Files that include the same headers share one of these. Its lists are in the order of the paths."""

    def __init__(self, groups: Sequence[HeaderGroup] = ()) -> None:
        self._groups = groups
        self.memo: dict[Any, Any] = {}

    @cached_property
    def documents(self) -> list[Document]:
        return _in_order(each.by_path.items() for each in self._groups)

    def _asked(self, names: Names) -> list[tuple[HeaderGroup, Names]]:
        """Each group gets only the names that it may have, so that other files ask it the same."""
        return [(each, known) for each in self._groups if (known := names & each.possible_names)]

    @memoized
    def mentioning(self, names: Names) -> list[Document]:
        return _in_order(each.mentioning(known) for each, known in self._asked(names))

    @memoized
    def names_among(self, names: Names) -> Names:
        return frozenset().union(*(each.names_among(names) for each in self._groups))

    @memoized
    def gathered(self, facts: Facts, names: Names, rest: tuple[Hashable, ...]) -> frozenset[Any]:
        return frozenset().union(*(each.gathered(facts, known, rest) for each, known in self._asked(names)))

    @memoized
    def users(self, users: Facts, names: Names, rest: tuple[Hashable, ...]) -> Names:
        """The direct users, and some that are further off."""
        return frozenset().union(*(each.closure(users, known, rest) for each, known in self._asked(names)))

    @memoized
    def of_all(self, facts: Facts, rest: tuple[Hashable, ...]) -> frozenset[Any]:
        return frozenset().union(*(each.of_all(facts, rest) for each in self._groups))


def _in_order(parts: Iterable[Iterable[tuple[str, Document]]]) -> list[Document]:
    return list(map(itemgetter(1), sorted(chain.from_iterable(parts), key=itemgetter(0))))


class InSight(Sequence[Document]):
    """Some documents, then the project's headers, and then what stands in for other headers."""

    def __init__(
        self, first: Sequence[Document], headers: Headers | None = None, last: Sequence[Document] = ()
    ) -> None:
        self.first, self.headers, self.last = first, headers or Headers(), last
        self.unshared = [*first, *last]

    @cached_property
    def _all(self) -> list[Document]:
        return [*self.first, *self.headers.documents, *self.last]

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Document]:
        return iter(self._all)

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def mentioning(self, names: Names) -> list[Document]:
        """Those that have one of the names."""
        first = [each for each in self.first if not each.names.isdisjoint(names)]
        last = [each for each in self.last if not each.names.isdisjoint(names)]
        return [*first, *self.headers.mentioning(names), *last]

    def names_among(self, names: Names) -> Names:
        return self.headers.names_among(names).union(*(each.names_among(names) for each in self.unshared))

    def of_all(self, facts: Facts, *rest: Hashable) -> frozenset[Any]:
        """The union of `facts(document, *rest)`."""
        return self.headers.of_all(facts, rest).union(*(facts(each, *rest) for each in self.unshared))

    def gathered(self, facts: Facts, names: Names, *rest: Hashable) -> frozenset[Any]:
        """The union of `facts(document, those of the names that it has, *rest)`, where it has any."""
        return self.headers.gathered(facts, names, rest) | _gathered(self.unshared, facts, names, *rest)

    def leading_to(self, users: Facts, names: Names, *rest: Hashable) -> Names:
        """`names`, their users, and so on. `users` is called as `gathered` calls its facts."""
        return _closure(
            names,
            lambda new: self.headers.users(users, new, rest) | _gathered(self.unshared, users, new, *rest),
        )
