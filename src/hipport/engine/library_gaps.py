"""Finds uses of the names of CUB, Thrust, libcu++ and cooperative groups that the ROCm build lacks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from hipport.engine.context import Context, Hit
from hipport.model import Span
from hipport.rules.gap_tables import library_gaps
from hipport.syntax.declarations import declared_as, follows_type, is_member, qualifiers
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import Token
from hipport.syntax.preprocessor.includes import includes
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_PATH = r"(?:::\s*)?(\w+(?:\s*::\s*\w+)*)"
_ALIAS = Regex(rf"namespace(?<!\wnamespace)\s+(\w+)\s*=\s*{_PATH}\s*;")
_DIRECTIVE = Regex(rf"using(?<!\wusing)\s+namespace\s+{_PATH}\s*;")
_OPENED = Regex(rf"namespace(?<!\wnamespace)\s+{_PATH}\s*\{{")
_REST = Regex(r"(?:\s*::\s*\w+)*")
_TESTED = Regex(r"(?:\bdefined\s*\(?|#\s*(?:(?:el)?ifn?def|define|undef))\s*\Z")
_LIBRARY_HEADER = Regex(r"(?:cub|thrust)/.*|(?:cuda|nv)/[\w/]+|cooperative_groups.*|cuda_pipeline\.h")
_NEARBY = 40


def find_gaps(document: Document, context: Context, reported: Iterable[Hit] = ()) -> list[Hit]:
    """One hit for each name and line, but none for a name that another rule has `reported`."""
    taken = {hit.span.start for hit in reported}
    hits: dict[tuple[str, int], Hit] = {}
    for row, span, name in (*_macros(document, context), *_qualified_names(document, context)):
        is_supplied = row in context.rules.providers or context.rules.is_ported(name)
        if not is_supplied and span.start not in taken and document.seen_by(span.start) & Build.ROCM:
            lint = context.rules.lint(library_gaps().lints[row])
            hits[name, document.position(span.start)[0]] = Hit(lint, span, name)
    return list(hits.values())


def _macros(document: Document, context: Context) -> Iterator[tuple[str, Span, str]]:
    for token in document.occurrences(document.names_among(library_gaps().macros)):
        is_tested = _TESTED.search(document.code, max(0, token.start - _NEARBY), token.start)
        if not is_tested and not any(own.seen_by & Build.ROCM for own in context.declarations_of(token.text)):
            yield token.text, Span(token.start, token.end), token.text


def _qualified_names(document: Document, context: Context) -> Iterator[tuple[str, Span, str]]:
    gaps, lookup = library_gaps(), _Lookup(document, context)
    for token in document.occurrences(document.names_among(gaps.members)):
        start, scopes = qualifiers(document, token)
        if scopes[:1] == ["std"] or not (scopes or _may_be_unqualified_use(document, token)):
            continue
        written = [*scopes, token.text]
        for path in lookup.meanings(written):
            row = "::".join(path)
            if row in gaps.lints and document.is_code(token.start) and not lookup.is_own(path, written):
                rest = _REST.match(document.code, token.end)
                assert rest
                yield row, Span(start, rest.end()), row + "".join(rest[0].split())
                break


def _may_be_unqualified_use(document: Document, token: Token) -> bool:
    """A call, a template or a scope. Any other bare word is more likely the project's variable."""
    is_applied = document.code.startswith(("(", "<", "::"), token.end)
    return is_applied and not is_member(document, token) and document.before(token.start) != "::"


class _Lookup:
    """Follows namespace aliases and using-directives, in a document and in the files that it includes."""

    def __init__(self, document: Document, context: Context) -> None:
        self._document, self._context = document, context
        self._declared: dict[str, bool] = {}

    @cached_property
    def _documents(self) -> Sequence[Document]:
        return [self._document, *self._context.included()]

    @cached_property
    def _aliases(self) -> dict[str, list[str]]:
        return {alias: path for each in reversed(self._documents) for alias, path in _aliases_in(each)}

    @cached_property
    def _directives(self) -> list[list[str]]:
        # Finding a file's includes takes time, and most host files have nothing to do with these libraries.
        documents = self._documents if self._context.has_gpu_suffix else [self._document]
        return [self._expanded(path) for each in documents for path in _directives_in(each)]

    @cached_property
    def _includes_library(self) -> bool:
        return any(
            _LIBRARY_HEADER.fullmatch(each.name) for file in self._documents for each in includes(file)
        )

    def _expanded(self, path: list[str]) -> list[str]:
        seen: set[str] = set()
        while path[0] not in library_gaps().namespaces and path[0] in self._aliases.keys() - seen:
            seen.add(path[0])
            path = [*self._aliases[path[0]], *path[1:]]
        return path

    def meanings(self, written: list[str]) -> Iterator[list[str]]:
        if len(written) > 1:
            yield self._expanded(written)
        yield from ([*namespace, *written] for namespace in self._directives)

    def is_own(self, path: list[str], written: list[str]) -> bool:
        """The name may be the project's, or another library's, though it is spelled like the toolkit's."""
        # Many libraries have a namespace called `cuda`, and anything may declare an unqualified name.
        is_distinctive = path[:2] == ["cuda", "std"] or path[0] not in ("cuda", "nv")
        is_through_directive = len(written) == 1 or self._expanded(written) != path
        if (is_through_directive or not is_distinctive) and not self._includes_library:
            return True
        if is_through_directive:
            return self._declares(written[0])
        holders = (each for each in self._documents if path[0] in _opened_in(each))
        return any(path[-1] in _opened_in(each) or _has_bare_use(each, path[-1]) for each in holders)

    def _declares(self, name: str) -> bool:
        if name not in self._declared:
            self._declared[name] = any(
                declared_as(each, use) or (follows_type(each, use) and each.after(use.end) in "(;=,)[{")
                for each in self._documents
                for use in each.occurrences([name])
            )
        return self._declared[name]


def _has_bare_use(document: Document, name: str) -> bool:
    return any(document.before(use.start) not in ("::", ".", "->") for use in document.occurrences([name]))


def _parts(path: str) -> list[str]:
    return "".join(path.split()).split("::")


@per_document
def _aliases_in(document: Document) -> list[tuple[str, list[str]]]:
    return [(alias, _parts(path)) for alias, path in _ALIAS.findall(document.code)]


@per_document
def _directives_in(document: Document) -> list[list[str]]:
    return [_parts(path) for path in _DIRECTIVE.findall(document.code) if path != "std"]


@per_document
def _opened_in(document: Document) -> set[str]:
    return {part for path in _OPENED.findall(document.code) for part in _parts(path)}
