"""Says which files of the root define a name, so that no others have to be analysed."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from hipport.pipeline.parallel import map_on_all_cores
from hipport.project import cache
from hipport.rules.ruleset import RuleSet
from hipport.syntax.declarations import declared_as
from hipport.syntax.document import Document

_Defined = dict[bytes, tuple[str, ...]]
"""For the digest of a file's content, those of the rules' names that it defines."""
_FEWEST_FILES_TO_CACHE = 40


class Survey:
    def __init__(
        self,
        paths: Sequence[str],
        content: Callable[[str], bytes],
        document: Callable[[str, bytes], Document],
        rules: RuleSet,
        label: str,
    ) -> None:
        """`label` names the cache entry. With none, nothing is kept between runs."""
        self._paths, self._content, self._document, self._rules = paths, content, document, rules
        self._order = paths
        self._entry = f"survey {label}" if label and len(paths) >= _FEWEST_FILES_TO_CACHE else None

    def may_define(self, name: str) -> Collection[str]:
        """Every file that defines `name`, and perhaps others, sorted."""
        return (self._definers if self._rules.contested(frozenset([name])) else self._mentions).get(name, ())

    def complete(self, first: Collection[str]) -> None:
        """Do now what the first question would do. This process reads `first`, and so has them at hand."""
        self._order = list(dict.fromkeys([*first, *self._paths]))
        _ = self._definers

    @cached_property
    def _definers(self) -> dict[str, list[str]]:
        """For the names that the rules know, which nearly all questions are about."""
        basis = self._basis()
        earlier_basis, earlier = (self._entry and cache.load(self._entry)) or (basis, {})
        known: _Defined = earlier if earlier_basis == basis else {}

        def survey(path: str) -> tuple[bytes, tuple[str, ...]]:
            content = self._content(path)
            digest = hashlib.sha256(content).digest()
            return digest, known[digest] if digest in known else self._defined(path, content)

        results = map_on_all_cores(survey, self._order)
        if self._entry and dict(results) != known:
            cache.store(self._entry, (basis, dict(results)))
        definers = defaultdict(list)
        for path, (_, names) in sorted(zip(self._order, results, strict=True)):
            for name in names:
                definers[name].append(path)
        return definers

    @cached_property
    def _mentions(self) -> dict[str, list[str]]:
        mentions = defaultdict(list)
        for path in self._paths:
            for name in self._document(path, self._content(path)).names:
                mentions[name].append(path)
        return mentions

    def _basis(self) -> bytes:
        """What a file's entry depends on besides its content and hipport's code, since users add rules."""
        return hashlib.sha256(f"{self._rules.contested_signature()} {self._rules.builds}".encode()).digest()

    def _defined(self, path: str, content: bytes) -> tuple[str, ...]:
        document = self._document(path, content)
        defined: dict[str, None] = {}
        for token in document.occurrences(self._rules.contested(document.names)):
            if token.text not in defined and declared_as(document, token):
                defined[token.text] = None
        return tuple(defined)
