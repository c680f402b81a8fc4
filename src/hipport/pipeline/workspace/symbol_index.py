"""Says which files of the root define a name, so that no others have to be analysed."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from hipport.pipeline.parallel import map_on_all_cores
from hipport.project import cache
from hipport.rules.ruleset import RuleSet
from hipport.sema.own_names import declared_as
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.passes import GUARD_MACRO

_FEWEST_FILES_TO_CACHE = 40


class _Entry(NamedTuple):
    stamp: Hashable
    """While the file has this one, it need not be read. None if that cannot be told."""
    digest: bytes
    defined: tuple[str, ...]
    """Those of the rules' names that the content defines."""


class SymbolIndex:
    def __init__(
        self,
        paths: Sequence[str],
        content: Callable[[str], bytes],
        stamp: Callable[[str], Hashable],
        document: Callable[[str, bytes], Document],
        rules: RuleSet,
        label: str,
    ) -> None:
        """`label` names the cache entry. With none, nothing is kept between runs."""
        self._paths, self._content, self._document, self._rules = paths, content, document, rules
        self._stamp, self._order = stamp, paths
        self._entry = f"survey {label}" if label and len(paths) >= _FEWEST_FILES_TO_CACHE else None

    def may_define(self, name: str) -> Collection[str]:
        """Every file that defines `name`, and perhaps others, in the order of `paths`."""
        return (self._definers if self._surveyed(frozenset([name])) else self._mentions).get(name, ())

    def _surveyed(self, names: frozenset[str]) -> set[str]:
        return {*self._rules.contested(names), *names & {GUARD_MACRO}}

    def complete(self, first: Collection[str]) -> None:
        """Do now what the first question would do. This process reads `first`, and so has them at hand."""
        self._order = list(dict.fromkeys([*first, *self._paths]))
        _ = self._definers

    @cached_property
    def _definers(self) -> dict[str, list[str]]:
        """For the names that the rules know, which nearly all questions are about."""
        basis = self._basis()
        earlier_basis, earlier = (self._entry and cache.load(self._entry)) or (basis, {})
        known: dict[str, _Entry] = earlier if earlier_basis == basis else {}
        by_digest = {entry.digest: entry.defined for entry in known.values()}
        survey = partial(self._survey, known, by_digest)
        entries = dict(zip(self._order, map_on_all_cores(survey, self._order), strict=True))
        if self._entry and entries != known:
            cache.store(self._entry, (basis, entries))
        definers = defaultdict(list)
        for path in self._paths:
            for name in entries[path].defined:
                definers[name].append(path)
        return definers

    def _survey(
        self, known: Mapping[str, _Entry], by_digest: Mapping[bytes, tuple[str, ...]], path: str
    ) -> _Entry:
        stamp = self._stamp(path)  # Before reading, so that a later change gives another stamp.
        if stamp and path in known and known[path].stamp == stamp:
            return known[path]
        content = self._content(path)
        digest = hashlib.sha256(content).digest()
        defined = by_digest[digest] if digest in by_digest else self._defined(path, content)
        return _Entry(stamp if content else None, digest, defined)  # A file that cannot be read is empty.

    @cached_property
    def _mentions(self) -> dict[str, list[str]]:
        mentions = defaultdict(list)
        for path in self._paths:
            for name in self._document(path, self._content(path)).names:
                mentions[name].append(path)
        return mentions

    def _basis(self) -> bytes:
        """What a file's entry depends on besides its content and hipport's code, since users add rules."""
        return hashlib.sha256(f"{self._rules.contested_signature} {self._rules.builds}".encode()).digest()

    def _defined(self, path: str, content: bytes) -> tuple[str, ...]:
        document = self._document(path, content)
        defined: dict[str, None] = {}
        for token in document.occurrences(self._surveyed(document.names)):
            if token.text not in defined and declared_as(document, token):
                defined[token.text] = None
        return tuple(defined)
