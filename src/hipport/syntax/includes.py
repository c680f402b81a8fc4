"""Reads `#include`s and finds the project's files that they name, with no compile database."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.builds import Build
from hipport.syntax.document import Document

_TARGET = re.compile(r'<([^>\n]+)>|"([^"\n]+)"')


class Include(NamedTuple):
    name: str
    quoted: bool
    span: Span
    seen_by: Build


def includes(document: Document) -> Iterator[Include]:
    for directive in document.directives:
        if directive.name in ("include", "include_next"):
            start = directive.body_start + len(directive.body) - len(directive.body.lstrip())
            if match := _TARGET.match(document.text, start):
                name = posixpath.normpath((match[1] or match[2]).strip().replace("\\", "/"))
                yield Include(name, bool(match[2]), Span(*match.span()), document.seen_by(start))


class IncludeResolver:
    def __init__(self, paths: Iterable[str]) -> None:
        self._by_base_name: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths):
            self._by_base_name[posixpath.basename(path)].append(path)

    def beside(self, includer: str, include: Include) -> str | None:
        """The file that a quoted include finds relative to its includer, before any search path."""
        path = posixpath.normpath(posixpath.join(posixpath.dirname(includer), include.name))
        return (
            path if include.quoted and path in self._by_base_name.get(posixpath.basename(path), ()) else None
        )

    def ending_in(self, name: str) -> list[str]:
        """The files that some include folder would make `name` refer to."""
        tail = "/" + re.sub(r"^(\.\./)+", "", name)
        return [
            path for path in self._by_base_name.get(posixpath.basename(name), ()) if f"/{path}".endswith(tail)
        ]

    def resolve(self, includer: str, include: Include) -> list[str]:
        """The files that an include may mean. Of several, those nearest to the includer."""
        if sibling := self.beside(includer, include):
            return [sibling]
        candidates = [path for path in self.ending_in(include.name) if path != includer]
        nearness = [len(posixpath.commonpath([includer, path])) for path in candidates]
        return [path for path, near in zip(candidates, nearness, strict=True) if near == max(nearness)]
