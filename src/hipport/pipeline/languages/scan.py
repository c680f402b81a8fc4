"""Goes through the project's files that are no C++ sources, and names the CUDA in them."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from hipport.emit.needs import Needs
from hipport.engine.context import file_finding
from hipport.engine.lints import find_hits
from hipport.model import Finding, Severity, Span
from hipport.pipeline.convert.header_usage import uses_of
from hipport.pipeline.languages.by_pattern import text_places, without
from hipport.pipeline.languages.embedded_c import READERS
from hipport.pipeline.languages.uses import Place, findings_at, unsuppressed
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.state import Workspace
from hipport.project.build_files import is_build_file
from hipport.project.discovery import Role, is_small, is_source
from hipport.project.globs import Patterns
from hipport.project.project import Project
from hipport.rules.languages import Language, language_of, languages, word
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.includes import includes

_LARGEST_UNKNOWN_FILE = 2_000_000
"""In bytes. A larger file of no known kind is data."""


class OtherFiles:
    """The project's own files under the named paths that are no C++ sources, less those excluded."""

    def __init__(self, project: Project, workspace: Workspace, everywhere: bool = False) -> None:
        self._project, self._workspace = project, workspace
        excluded = Patterns((*project.settings.exclude, *project.settings.cuda_only))
        self._paths = sorted(
            path
            for path, role in workspace.roles.items()
            if role is Role.OWN and not is_source(path) and (everywhere or is_named(project, path))
            if (language_of(path) or not word("never-code").fullmatch(path)) and not excluded.match(path)
        )

    @cached_property
    def small_files(self) -> list[str]:
        """Those that a person may have written, and that git does not ignore."""
        is_ignored = self._workspace.left_out.is_ignored
        small = (path for path in self._paths if is_small(self._project.root / path, _LARGEST_UNKNOWN_FILE))
        return [path for path in small if not is_ignored(path)]

    def _text(self, path: str) -> str:
        return "" if self._workspace.left_out.is_ignored(path) else self._workspace.text(path)

    @cached_property
    def in_known_languages(self) -> dict[str, Language]:
        found = {path: language for path in self._paths if (language := language_of(path))}
        scripts = (path for path in self.small_files if "." not in posixpath.basename(path))
        return found | {
            path: languages()["python"] for path in scripts if word("python-script").match(self._text(path))
        }

    @cached_property
    def _with_cuda_code(self) -> dict[str, str]:
        """The text of each file of no known kind that looks like CUDA C++."""
        unknown = (
            path
            for path in self.small_files
            if path not in self.in_known_languages and not is_build_file(path)
            if not word("device-code-file").fullmatch(path)
        )
        return {path: text for path in unknown if word("cuda-code").search(text := self._text(path))}

    @cached_property
    def included(self) -> list[str]:
        """Those that are C++ whatever their suffix, since a source includes them."""
        return [path for path in self._with_cuda_code if self._workspace.includers(path)]

    @cached_property
    def _unread(self) -> dict[str, re.Match[str]]:
        """Each with its first kernel. In a template of a source, any CUDA code counts."""
        kernels = {
            path: word("kernel").search(text) or (_is_template(path) and word("cuda-code").search(text))
            for path, text in self._with_cuda_code.items()
        }
        return {path: kernel for path, kernel in kernels.items() if kernel and path not in self.included}

    @cached_property
    def _embedded(self) -> dict[str, Document]:
        """The C that a compiler gets from each Go and Cython file, and from each template with kernels."""
        hosts = {path: each for path, each in self.in_known_languages.items() if each.name in READERS}
        texts = {path: READERS[each.name](self._text(path), each) for path, each in hosts.items()}
        builds = self._workspace.rules.builds
        texts = {path: text for path, text in texts.items() if word("toolkit-name").search(text)}
        texts |= {path: kernel.string for path, kernel in self._unread.items() if _is_template(path)}
        return {path: Document(text, builds) for path, text in texts.items()}

    def needs(self) -> Needs:
        uses = [uses_of(document, self._workspace.context(path)) for path, document in self._embedded.items()]
        return Needs(
            frozenset(name for each in uses for name in each.names),
            frozenset(header for each in uses for header in each.headers),
        )

    def findings(self) -> Iterator[Finding]:
        rules = self._workspace.rules
        for path, language in self.in_known_languages.items():
            text = self._text(path)
            yield from unsuppressed(text, findings_at(path, text, self._places(path, text, language), rules))
        for path, kernel in self._unread.items():
            place = Place(
                "kernels-not-read", Span(*kernel.span()), "template" if _is_template(path) else "file"
            )
            yield from unsuppressed(kernel.string, findings_at(path, kernel.string, [place], rules))
        images = filter(word("device-code-file").fullmatch, reversed(self._paths))
        kept = {
            posixpath.dirname(path): path for path in images if not self._workspace.left_out.is_ignored(path)
        }
        for path in kept.values():
            yield file_finding(path, rules.lint("nvidia-device-code"), posixpath.basename(path))

    def _places(self, path: str, text: str, language: Language) -> Iterator[Place]:
        if language.name in ("python", "notebook"):
            if word("python-signs").search(text) and word("cuda").search(text):
                yield from self._workspace.recall.from_texts(
                    "python", path, self._own_modules, lambda read: self._parsed_places(read(path), language)
                )
            return
        places = [*text_places(text, language), *self._embedded_places(path)]
        yield from places
        if not places and (kernel := word("kernel").search(without(text, language, strings=False))):
            yield Place("kernels-not-read", Span(*kernel.span()), "string")

    def _parsed_places(self, text: str, language: Language) -> list[Place]:
        # Imported here because a parser of Python is slow to load.
        from hipport.pipeline.languages.notebooks import notebook_places
        from hipport.pipeline.languages.python import python_places

        try:
            return list(
                (python_places if language.name == "python" else notebook_places)(text, self._own_modules)
            )
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            part = f"line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else "it"
            return [Place("file-not-understood", Span(0, 0), f"Python cannot parse {part}")]

    @cached_property
    def _own_modules(self) -> frozenset[str]:
        """The top-level modules and packages that the project has itself."""
        roles = self._workspace.roles
        modules = (
            path.removesuffix(".py").removesuffix("/__init__") for path in roles if path.endswith(".py")
        )
        return frozenset(
            name
            for folder, name in map(posixpath.split, modules)
            if posixpath.join(folder, "__init__.py") not in roles and folder in ("", "src", "python")
        )

    def _embedded_places(self, path: str) -> Iterator[Place]:
        if not (document := self._embedded.get(path)):
            return
        uses = uses_of(document, self._workspace.context(path))
        names = set(filter(word("toolkit-name").match, uses.names))
        used = [(each.span, f"<{each.name}>") for each in includes(document) if each.name in uses.headers]
        used += [(Span(token.start, token.end), token.text) for token in document.occurrences(names)]
        yield from (Place("embedded-c-calls-cuda", span, name) for span, name in used[:1])
        context = replace(self._workspace.context(path), included=list)
        for hit in find_hits(document, context):
            if hit.rule.severity is Severity.ERROR and not hit.captures:
                yield Place(hit.rule.id, hit.span, hit.name)


def _is_template(path: str) -> bool:
    """As in kernel.cu.j2."""
    return is_source(path.rpartition(".")[0])
