"""Says which files of the root define a name and what each includes, so that no others have to be read."""

import hashlib
import pickle
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cached_property, partial
from typing import NamedTuple, Protocol

from hipport.pipeline.parallel import map_on_all_cores
from hipport.project import cache
from hipport.rules.gap_tables import library_gaps
from hipport.rules.ruleset import RuleSet
from hipport.sema.own_names import declared_as
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.includes import Include, includes
from hipport.syntax.preprocessor.passes import GUARD_MACRO
from hipport.syntax.regex import Regex

_FEWEST_FILES_TO_CACHE = 10
INCLUDED_NAME = Regex(r"""include\s*["<](?:[^">\n]*[/\\])?([^">\n]+)""")


class Texts(Protocol):
    @property
    def document(self) -> Document: ...
    @property
    def unguarded(self) -> Document: ...


class _Facts(NamedTuple):
    """Of one content."""

    defined: tuple[str, ...]
    """Those of the rules' names that it defines."""
    includes: bytes
    """Pickled, since a run on a few files needs few of them."""
    included_names: str
    """What `INCLUDED_NAME` finds, with line ends between."""


class _Entry(NamedTuple):
    stamp: Hashable
    """While the file has this one, it need not be read. None if that cannot be told."""
    digest: bytes
    facts: _Facts


class SymbolIndex:
    def __init__(
        self,
        paths: Sequence[str],
        content: Callable[[str], bytes],
        stamp: Callable[[str], Hashable],
        texts: Callable[[str, bytes], Texts],
        rules: RuleSet,
        label: str,
    ) -> None:
        """`label` names the cache entry. With none, nothing is kept between runs."""
        self._paths, self._content, self._texts, self._rules = paths, content, texts, rules
        self._stamp, self._order = stamp, paths
        self.is_kept = bool(label) and len(paths) >= _FEWEST_FILES_TO_CACHE and cache.is_on()
        self._name = f"survey {label}"
        self._entries: Mapping[str, _Entry] = {}

    def may_define(self, name: str) -> Collection[str]:
        """Every file that defines `name`, and perhaps others, in the order of `paths`."""
        return (self._definers if self.covers(frozenset([name])) else self._mentions).get(name, ())

    def covers(self, names: frozenset[str]) -> set[str]:
        """Those of `names` that are surveyed. A question about any other reads every file."""
        return {*self._rules.contested(names), *names & {GUARD_MACRO}, *names & library_gaps().macros}

    def complete(self, first: Collection[str]) -> None:
        """Do now what the first question would do. This process reads `first`, and so has them at hand."""
        self._order = list(dict.fromkeys([*first, *self._paths]))
        _ = self._definers

    def digest(self, path: str) -> bytes | None:
        """Like the next two, this is None for a file that has not been surveyed."""
        return self._entries[path].digest if path in self._entries else None

    def includes(self, path: str) -> list[Include] | None:
        return pickle.loads(self._entries[path].facts.includes) if path in self._entries else None

    def included_names(self, path: str) -> list[str] | None:
        return self._entries[path].facts.included_names.split("\n") if path in self._entries else None

    @cached_property
    def _definers(self) -> dict[str, list[str]]:
        """For the names that the rules know, which nearly all questions are about."""
        basis = self._basis()
        earlier_basis, earlier = (self.is_kept and cache.load(self._name)) or (basis, {})
        known: dict[str, _Entry] = earlier if earlier_basis == basis else {}
        by_digest = {entry.digest: entry.facts for entry in known.values()}
        survey = partial(self._survey, known, by_digest)
        entries = dict(zip(self._order, map_on_all_cores(survey, self._order), strict=True))
        if self.is_kept and entries != known:
            cache.store(self._name, (basis, entries))
        self._entries = entries
        definers = defaultdict(list)
        for path in self._paths:
            for name in entries[path].facts.defined:
                definers[name].append(path)
        return definers

    def _survey(self, known: Mapping[str, _Entry], by_digest: Mapping[bytes, _Facts], path: str) -> _Entry:
        stamp = self._stamp(path)  # Before reading, so that a later change gives another stamp.
        if stamp and path in known and known[path].stamp == stamp:
            return known[path]
        content = self._content(path)
        digest = hashlib.sha256(content).digest()
        facts = by_digest.get(digest) or self._facts(self._texts(path, content))
        return _Entry(stamp if content else None, digest, facts)  # A file that cannot be read is empty.

    @cached_property
    def _mentions(self) -> dict[str, list[str]]:
        mentions = defaultdict(list)
        for path in self._paths:
            for name in self._texts(path, self._content(path)).unguarded.names:
                mentions[name].append(path)
        return mentions

    def _basis(self) -> bytes:
        """What a file's entry depends on besides its content and hipport's code, since users add rules."""
        return hashlib.sha256(f"{self._rules.contested_signature} {self._rules.builds}".encode()).digest()

    def _facts(self, texts: Texts) -> _Facts:
        defined = self._defined(texts.unguarded)
        names = dict.fromkeys(INCLUDED_NAME.findall(texts.document.text))
        return _Facts(defined, pickle.dumps(includes(texts.document)), "\n".join(names))

    def _defined(self, document: Document) -> tuple[str, ...]:
        defined: dict[str, None] = {}
        for token in document.occurrences(self.covers(document.names)):
            if token.text not in defined and declared_as(document, token):
                defined[token.text] = None
        return tuple(defined)
