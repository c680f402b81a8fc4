"""What is known of the whole root. Files are read only when a question needs them."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, partial

from pathspec import GitIgnoreSpec

from hipport.engine.context import Context
from hipport.model import Source
from hipport.pipeline.file import with_neutral_edits
from hipport.project.discovery import Role, is_source
from hipport.project.encoding import decode
from hipport.project.settings import Settings
from hipport.rules.ruleset import RuleSet
from hipport.syntax.builds import ROCM_MACROS
from hipport.syntax.declarations import Declaration, declarations
from hipport.syntax.document import Document
from hipport.syntax.includes import Include, IncludeResolver, includes
from hipport.syntax.marks import owned_guards, without_guards


class Workspace:
    def __init__(
        self,
        roles: Mapping[str, Role],
        read: Callable[[str], bytes],
        rules: RuleSet,
        settings: Settings,
    ) -> None:
        self.roles, self.rules = roles, rules
        self.resolver = IncludeResolver(roles)
        self.unreadable: dict[str, str] = {}
        """The files that count as empty because they could not be read, each with the reason."""
        self._read = read
        self._native_warp = GitIgnoreSpec.from_lines(settings.native_warp)
        self._enabled = frozenset(settings.enable)
        self._documents: dict[str, Document] = {}
        self.source = cache(self._source)
        self.includes = cache(self._includes)
        self.declarations_of = cache(self._declarations_of)
        self.knows_hip = cache(self._knows_hip)
        self._unguarded = cache(self._without_guards)
        self._as_rocm_reads_it = cache(self._with_neutral_edits)

    def sources(self, *roles: Role) -> list[str]:
        return sorted(path for path, role in self.roles.items() if role in roles and is_source(path))

    def _source(self, path: str) -> Source:
        try:
            return decode(path, self._read(path))
        except (OSError, ValueError) as error:
            self.unreadable[path] = getattr(error, "strerror", None) or str(error)
            return Source(path, "")

    def document(self, path: str) -> Document:
        if path not in self._documents:
            self._documents[path] = Document(self.source(path).text, self.rules.builds)
        return self._documents[path]

    def is_native_warp(self, path: str) -> bool:
        return self._native_warp.match_file(path)

    def context(self, path: str) -> Context:
        return Context(
            rules=self.rules,
            included=cache(
                lambda: [self._unguarded(each) for each in sorted(self.reached_from([path]) - {path})]
            ),
            is_own_header=partial(self.is_own_header, path),
            declarations_of=self.declarations_of,
            native_warp=self.is_native_warp(path),
            enabled=self._enabled,
        )

    def is_own_header(self, includer: str, include: Include) -> bool:
        """The include means one of the project's files, even if the toolkit has one of that name."""
        if self.resolver.beside(includer, include):
            return True
        forwarding = self.rules.forwarding(include.name)
        if forwarding and forwarding[0].wraps:
            targets = self.resolver.resolve(includer, include)
            return any(self.roles[path] is Role.OWN or self.knows_hip(path) for path in targets)
        if forwarding and (forwarding[0].replaces_bundled or not include.quoted):
            return False
        return any(self.roles[path] is Role.OWN for path in self.resolver.resolve(includer, include))

    def _knows_hip(self, path: str) -> bool:
        """The file, or other code that is not the project's own and that it includes, tests for HIP."""
        reached = (each for each in self.reached_from([path]) if self.roles[each] is not Role.OWN)
        return any(not self.document(each).names.isdisjoint(ROCM_MACROS) for each in reached)

    def _includes(self, path: str) -> list[tuple[Include, list[str]]]:
        """Each include, with the project's files that the ROCm build may read for it."""
        found = []
        for include in includes(self.document(path)):
            forwarding = self.rules.forwarding(include.name)
            targets = self.resolver.resolve(path, include)
            if forwarding and not forwarding[0].wraps and not self.resolver.beside(path, include):
                own = (target for target in targets if self.roles[target] is Role.OWN)
                targets = [] if forwarding[0].replaces_bundled else list(own)
            found.append((include, targets))
        return found

    def reached_from(self, paths: Iterable[str]) -> set[str]:
        """`paths`, and all that they include."""
        reached = set(paths)
        pending = list(reached)
        while pending:
            for _, targets in self.includes(pending.pop()):
                pending += [target for target in targets if target not in reached]
                reached.update(targets)
        return reached

    @cached_property
    def _declaring_files(self) -> list[str]:
        return self.sources(Role.OWN, Role.BUNDLED)

    def _declarations_of(self, name: str) -> list[Declaration]:
        found: list[Declaration] = []
        for path in self._declaring_files:
            mentions = self._documents[path].names if path in self._documents else self.source(path).text
            if name in mentions and any(declarations(self._unguarded(path), [name])):
                found += declarations(self._as_rocm_reads_it(path), [name])
        return found

    def _without_guards(self, path: str) -> Document:
        document = self.document(path)
        return without_guards(document, owned_guards(document))

    def _with_neutral_edits(self, path: str) -> Document:
        """So that an answer is the same before and after the file is converted."""
        document = self.document(path)
        if self.roles[path] is Role.OWN and not document.conditionals.unmatched:
            document = with_neutral_edits(path, document, self.context(path)).document
        return without_guards(document, owned_guards(document))
