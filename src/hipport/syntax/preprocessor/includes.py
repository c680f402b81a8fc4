"""Reads `#include`s and finds the project's files that they name, with no compile database."""

import posixpath
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document, memoized
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_TARGET = Regex(r'<([^>\n]+)>|"([^"\n]+)"')


class Include(NamedTuple):
    name: str
    quoted: bool
    span: Span
    seen_by: Build


@memoized
def includes(document: Document) -> list[Include]:
    found = []
    for directive in document.directives:
        if directive.name in ("include", "include_next"):
            start = directive.body_start + len(directive.body) - len(directive.body.lstrip())
            if match := _TARGET.match(document.text, start):
                name = posixpath.normpath((match[1] or match[2]).strip().replace("\\", "/"))
                found.append(Include(name, bool(match[2]), Span(*match.span()), document.seen_by(start)))
    return found


class IncludeResolver:
    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = frozenset(paths)
        self._by_base_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(self._paths):
            self._by_base_name[path.rpartition("/")[2]].append(path)
        self.ending_in = cache(self._ending_in)

    def beside(self, includer: str, include: Include) -> str | None:
        """The file that a quoted include finds relative to its includer, before any search path."""
        if not include.quoted:
            return None
        path = includer[: includer.rfind("/") + 1] + include.name
        if include.name.startswith("."):
            path = posixpath.normpath(path)
        return path if path in self._paths else None

    def _ending_in(self, name: str) -> list[str]:
        """The files that some include folder would make `name` refer to, sorted."""
        tail = "/" + re.sub(r"^(\.\./)+", "", name)
        return [
            path for path in self._by_base_name.get(posixpath.basename(name), ()) if f"/{path}".endswith(tail)
        ]

    def resolve(self, includer: str, include: Include) -> list[str]:
        """The files that an include may mean. Of several, those nearest to the includer."""
        if sibling := self.beside(includer, include):
            return [sibling]
        candidates, folder = self.ending_in(include.name), includer
        while len(candidates) > 1 and (folder := folder.rpartition("/")[0]):
            # "0" is the character after "/".
            below = candidates[bisect_left(candidates, folder + "/") : bisect_left(candidates, folder + "0")]
            if below and below != [includer]:
                candidates = below
                break
        return [path for path in candidates if path != includer]
