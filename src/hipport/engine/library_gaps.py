"""Finds uses of the names of CUB, Thrust, libcu++ and cooperative groups that the ROCm build lacks."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from hipport.engine.context import Context, Hit
from hipport.model import Span
from hipport.rules.gap_tables import library_gaps
from hipport.sema.own_names import declares
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import Kind, index_of
from hipport.syntax.lexer import Token
from hipport.syntax.names import is_member, namespace_aliases, qualifiers
from hipport.syntax.preprocessor.includes import includes
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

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
            if (
                row in gaps.lints
                and document.is_code(token.start)
                and not lookup.is_own(path, written, start)
            ):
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

    @cached_property
    def _documents(self) -> Sequence[Document]:
        return [self._document, *self._context.included()]

    @cached_property
    def _aliases(self) -> dict[str, list[str]]:
        return {
            alias: path.split("::")
            for each in reversed(self._documents)
            for alias, path in namespace_aliases(each)
            if alias
        }

    @cached_property
    def _directives(self) -> list[list[str]]:
        # Finding a file's includes takes time, and most host files have nothing to do with these libraries.
        documents = self._documents if self._context.has_gpu_suffix else [self._document]
        used = (path for each in documents for alias, path in namespace_aliases(each) if not alias)
        return [self._expanded(path.split("::")) for path in used if path != "std"]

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

    def is_own(self, path: list[str], written: list[str], offset: int) -> bool:
        """The name may be the project's, or another library's, though it is spelled like the toolkit's."""
        # Many libraries have a namespace called `cuda`, and anything may declare an unqualified name.
        is_distinctive = path[:2] == ["cuda", "std"] or path[0] not in ("cuda", "nv")
        is_through_directive = len(written) == 1 or self._expanded(written) != path
        if (is_through_directive or not is_distinctive) and not self._includes_library:
            return True
        if is_through_directive:
            unit = self._context.unit(self._document)
            return written[0] in unit.macros.names or declares(unit, written[0], offset)
        holders = (each for each in self._documents if path[0] in each.names and path[0] in _opened_in(each))
        return any(path[-1] in _opened_in(each) or _has_bare_use(each, path[-1]) for each in holders)


def _has_bare_use(document: Document, name: str) -> bool:
    return any(document.before(use.start) not in ("::", ".", "->") for use in document.occurrences([name]))


@memoized
def _opened_in(document: Document) -> set[str]:
    return {part for each in index_of(document).entries if each.kind is Kind.NAMESPACE for part in each.path}
