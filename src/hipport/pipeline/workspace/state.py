"""What is known of the whole root. Files are read only when a question needs them."""

import gc
import hashlib
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, cached_property, partial

from hipport.engine.context import Context
from hipport.model import Source, Span
from hipport.pipeline.convert.file import with_neutral_edits
from hipport.pipeline.workspace.guard_macro import false_in_build_file, false_in_source, may_set_macros
from hipport.pipeline.workspace.include_closures import FileGroup, IncludeClosures
from hipport.pipeline.workspace.private_names import NamesInFiles, may_launch
from hipport.pipeline.workspace.recall import Recall
from hipport.pipeline.workspace.symbol_index import INCLUDED_NAME, SymbolIndex
from hipport.project.build_files import is_build_file
from hipport.project.cores import most_jobs
from hipport.project.discovery import LeftOut, Role, is_source
from hipport.project.encoding import decode
from hipport.project.globs import Patterns
from hipport.project.ownership import GPU_SUFFIXES
from hipport.project.settings import Settings
from hipport.rules.ruleset import RuleSet
from hipport.rules.vocabulary import word
from hipport.sema.own_names import Declaration, declarations
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import owned_guards, without_guards
from hipport.syntax.headers_in_sight import HeaderGroup, Headers, InSight
from hipport.syntax.preprocessor.includes import Include, IncludeResolver, includes
from hipport.syntax.preprocessor.passes import GUARD_MACRO, PLATFORM_MACRO, ROCM_MACROS
from hipport.syntax.regex import Regex

Includes = list[tuple[Include, list[str]]]
"""Each include of a file, with the project's files that the ROCm build may read for it."""
_DEFINITIONS_FILE = Regex(
    r"(?i)(?:\b|_)(?:imple?|imp|inl|inlines?|details?|defs?|[it]pp|tcc|txx|(?:cu)?inc)(?:\b|_)|Impl"
)
"""A sign in the path spares other files the search for what includes them."""
_MOST_CHARACTERS_KEPT = 10_000_000
"""In all processes together. What is worked out about a file takes many times its size."""
_SMALLEST_SHARE = 10
"""With less than a tenth, a process would keep reading the same headers again."""


class _File:
    def __init__(self, source: Source, rules: RuleSet) -> None:
        self.source, self._rules = source, rules

    @cached_property
    def document(self) -> Document:
        return Document(self.source.text, self._rules.builds)

    @cached_property
    def unguarded(self) -> Document:
        return without_guards(self.document, owned_guards(self.document))


class Workspace:
    def __init__(
        self,
        roles: Mapping[str, Role],
        read: Callable[[str], bytes],
        rules: RuleSet,
        settings: Settings,
        cache_label: str = "",
        stamp: Callable[[str], Hashable] = lambda _: None,
        left_out: LeftOut | None = None,
    ) -> None:
        self._arguments = roles, read, rules, settings, cache_label, stamp, left_out
        self.roles, self.rules, self.left_out = roles, rules, left_out or LeftOut()
        self.resolver = IncludeResolver(roles)
        self.unreadable: dict[str, str] = {}
        """The files that count as empty because they could not be read, each with the reason."""
        self._read = read
        self._native_warp = Patterns(settings.native_warp)
        self.enabled, self.disabled = frozenset(settings.enable), frozenset(settings.disable)
        self.survey = SymbolIndex(
            self.sources(Role.OWN, Role.BUNDLED), self._content, stamp, self._surveyed, rules, cache_label
        )
        self.recall = Recall(self, cache_label if self.survey.is_kept else "")
        self.has_shifted = False
        """A file has been edited during this run, so that digests may not tell what was read."""
        self._digests: dict[str, bytes] = {}
        self._digest_of_group = cache(self._find_digest_of_group)
        self.includes = cache(self._find_includes)
        self._recent: OrderedDict[str, _File] = OrderedDict()
        self._most_kept = _MOST_CHARACTERS_KEPT // min(most_jobs(), _SMALLEST_SHARE)
        self._recent_size = self._forgotten_size = 0
        self._groups: dict[FileGroup, HeaderGroup] = {}
        self._grouped: dict[str, _File] = {}
        self._names_in_block: dict[int, set[str]] = defaultdict(set)
        self._last_groups: list[FileGroup] = []
        """Kept whatever their size, since the next file is likely to include them too."""
        self._last_headers = Headers()
        self._declared_in = cache(self._find_declared_in)
        self.declarations_of = cache(self._declarations_of)
        self._targets = cache(self._find_targets)
        self.closures = IncludeClosures(self._targets)
        self.knows_hip = cache(self._knows_hip)
        self._is_relocatable = cache(self._asks_for_relocatable_code)

    def __reduce__(self) -> tuple[object, ...]:
        """A spawned process gets the index, and reads the files anew."""
        return Workspace, self._arguments, {"survey": self.survey}

    def sources(self, *roles: Role) -> list[str]:
        return sorted(path for path, role in self.roles.items() if role in roles and is_source(path))

    def text(self, path: str) -> str:
        """For a glance at many files. It keeps nothing, and what cannot be read is empty."""
        try:
            return decode(path, self._read(path)).text
        except (OSError, ValueError):
            return ""

    def includers(self, path: str) -> list[tuple[str, Include]]:
        """The project's own sources that include a file, each with the directive."""
        candidates = self._by_included_name.get(path.rpartition("/")[2], ())
        return [
            (each, found) for each in candidates for found, targets in self.includes(each) if path in targets
        ]

    @cached_property
    def _by_included_name(self) -> Mapping[str, list[str]]:
        found = defaultdict(list)
        for path in self.sources(Role.OWN):
            surveyed = self.survey.included_names(path)
            for name in set(INCLUDED_NAME.findall(self.text(path)) if surveyed is None else surveyed):
                found[name].append(path)
        return found

    def _file(self, path: str) -> _File:
        if path in self._recent:
            self._recent.move_to_end(path)
            return self._recent[path]
        return self._keep(path, self._grouped.get(path) or self._decoded(path, self._noted_content(path)))

    def _noted_content(self, path: str) -> bytes:
        self._note(path, content := self._content(path))
        return content

    def _note(self, path: str, content: bytes) -> None:
        if self.survey.is_kept:
            digest = hashlib.sha256(content).digest()
            self.has_shifted |= digest != self._digests.setdefault(path, self.survey.digest(path) or digest)

    def digest(self, path: str) -> bytes:
        """Of the content that this run goes by."""
        surveyed = self.survey.digest(path)
        if path not in self._digests and not surveyed:
            self._noted_content(path)
        digest = self._digests.get(path) or surveyed or b""
        self.has_shifted |= surveyed not in (None, digest)
        return digest

    def digest_of_included(self, path: str) -> int:
        """A sum, since runs may group the same headers differently."""
        return sum(map(self._digest_of_group, self._groups_in_sight(path)))

    def _find_digest_of_group(self, group: FileGroup) -> int:
        named = (ascii(path).encode() + self.digest(path) for path in self.closures.paths(group))
        return sum(int.from_bytes(hashlib.sha256(each).digest()) for each in named)

    def _groups_in_sight(self, path: str) -> list[FileGroup]:
        return self.closures.groups([path, *self._continued_by(path)], without=path)

    def _keep(self, path: str, file: _File) -> _File:
        while self._recent_size > self._most_kept:
            self.forget(next(iter(self._recent)))
        self._recent[path] = file
        self._recent_size += len(file.source.text)
        return file

    def forget(self, path: str) -> None:
        """Free what is known of a file. It is read again if it is needed again."""
        size = len(self._recent.pop(path).source.text) if path in self._recent else 0
        self._recent_size -= size
        self._forgotten_size += size
        # Documents are caught in cycles, and too old by now for the collector's frequent rounds.
        if self._forgotten_size > self._most_kept:
            self._forgotten_size = 0
            self._groups = {each: self._groups[each] for each in self._last_groups}
            kept = (path for group in self._groups.values() for path in group.by_path)
            self._grouped = {path: self._grouped[path] for path in kept}
            gc.collect()

    def _content(self, path: str) -> bytes:
        try:
            return self._read(path)
        except (OSError, ValueError) as error:
            self.unreadable[path] = getattr(error, "strerror", None) or str(error)
            return b""

    def _decoded(self, path: str, content: bytes) -> _File:
        try:
            return _File(decode(path, content), self.rules)
        except ValueError as error:
            self.unreadable[path] = str(error)
            return _File(Source(path, ""), self.rules)

    def _surveyed(self, path: str, content: bytes) -> _File:
        """Of this very content, since the survey files its result under that."""
        file = self._decoded(path, content)
        has_room = self._recent_size < self._most_kept  # The first files are the first to be converted.
        if has_room and path not in self._recent and self.roles[path] is Role.OWN:
            self._keep(path, file)
            self._note(path, content)
        return file

    def source(self, path: str) -> Source:
        return self._file(path).source

    def document(self, path: str) -> Document:
        return self._file(path).document

    def _included(self, path: str) -> InSight:
        groups = self._groups_in_sight(path)
        if groups != self._last_groups:
            self._last_groups = [each for each in groups if each in self._groups]
            for group in [each for each in groups if each not in self._groups]:
                self._add_group(group)
                self._last_groups.append(group)
            self._last_groups, self._last_headers = groups, Headers([self._groups[each] for each in groups])
        users = self._last_headers.mentioning(frozenset(self.rules.terms.qualifier_macros))
        return InSight((), self._last_headers, self._declared_macros([self.document(path), *users]))

    def _add_group(self, group: FileGroup) -> None:
        files = {each: self._grouped.get(each) or self._file(each) for each in self.closures.paths(group)}
        names = self._names_in_block[group.block]
        names.update(*(files[each].unguarded.names for each in files.keys() - self._grouped.keys()))
        self._grouped.update(files)
        self._groups[group] = HeaderGroup({each: file.unguarded for each, file in files.items()}, names)

    def _declared_macros(self, documents: list[Document]) -> list[Document]:
        """A stand-in for the headers outside the project, with the vocabulary's macros that are used."""
        declared = self.rules.terms.qualifier_macros
        names = frozenset(declared)
        users = [each for each in documents if each.names_among(names)]
        used = frozenset().union(*(each.names_among(names) for each in users))
        unseen = used - {macro.name for each in users for macro in each.macros}
        text = "".join(f"#define {name} {declared[name]}\n" for name in sorted(unseen))
        return [Document(text, self.rules.builds)] if text else []

    def _continued_by(self, path: str) -> list[str]:
        """The one header, if any, that declares things and then includes this file for their definitions."""
        found = {
            each
            for each, include in (self.includers(path) if _DEFINITIONS_FILE.search(path) else ())
            if self.document(each).code.find(";", 0, include.span.start) >= 0
        }
        return list(found) if len(found) == 1 else []

    def is_native_warp(self, path: str) -> bool:
        return bool(self._native_warp.match(path))

    def context(self, path: str) -> Context:
        return Context(
            rules=self.rules,
            included=cache(partial(self._included, path)),
            is_own_header=partial(self.is_own_header, path),
            declarations_of=self.declarations_of,
            native_warp=self.is_native_warp(path),
            enabled=self.enabled,
            disabled=self.disabled,
            is_relocatable=self._is_relocatable,
            is_used_by_includers=partial(self._is_used_by_includers, path),
            is_private_name=partial(self._is_private_name, path),
            is_configured=partial(self._is_configured, path),
            has_c_suffix=path.endswith(".c"),
            has_gpu_suffix=path.endswith((".cuh", *GPU_SUFFIXES)),
            guard_macro=lambda: PLATFORM_MACRO if self.false_guard_macro else GUARD_MACRO,
        )

    def _is_private_name(self, path: str, name: str) -> bool:
        return path.endswith(GPU_SUFFIXES) and self._names.files_with(name) == 1 and not self.includers(path)

    @cached_property
    def _names(self) -> NamesInFiles:
        kept = (path for path, role in self.roles.items() if role is not Role.IGNORED and may_launch(path))
        paths = (path for path in kept if is_source(path) or not self.left_out.is_ignored(path))
        return NamesInFiles((path, self.text(path)) for path in paths)

    def _is_configured(self, path: str, name: str) -> bool:
        generated = (each for each in self.reached_from([path]) if self.roles[each] is Role.IGNORED)
        return any(name in self.document(each).names for each in generated)

    def _is_used_by_includers(self, path: str, name: str) -> bool:
        reached = newest = {path}
        while newest := {each for header in newest for each, _ in self.includers(header)} - reached:
            reached = reached | newest
        return any(name in self.document(each).names for each in reached - {path})

    @cached_property
    def false_guard_macro(self) -> tuple[str, Span] | None:
        """The first place in the whole root at which the NVIDIA build may define USE_ROCM as 0."""
        for path in (*self.survey.may_define(GUARD_MACRO), *self.sources(Role.CUDA_ONLY)):
            if span := next(false_in_source(self.document(path)), None):
                return path, span
        kept = (path for path, role in self.roles.items() if role in (Role.OWN, Role.BUNDLED))
        for path in sorted(filter(may_set_macros, kept)):
            if span := next(false_in_build_file(path, self.text(path)), None):
                return path, span
        return None

    def _asks_for_relocatable_code(self) -> bool:
        builds = (path for path, role in self.roles.items() if role is Role.OWN and is_build_file(path))
        return any(word("relocatable-build").search(self.text(path)) for path in builds)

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

    def _find_includes(self, path: str) -> Includes:
        found, surveyed = [], self.survey.includes(path)
        for include in includes(self.document(path)) if surveyed is None else surveyed:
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
        newest = reached
        while newest := set().union(*map(self._targets, newest)) - reached:
            reached |= newest
        return reached

    def _find_targets(self, path: str) -> frozenset[str]:
        return frozenset(target for _, targets in self.includes(path) for target in targets)

    def _declarations_of(self, name: str) -> list[Declaration]:
        paths = self.survey.may_define(name)
        if self.survey.covers(frozenset([name])):
            return [each for path in paths for each in self._declared_in(path) if each.name == name]
        paths = [path for path in paths if any(declarations(self._file(path).unguarded, [name]))]
        documents = (self._as_rocm_reads_it(path, self.context(path)) for path in paths)
        return [each for document in documents for each in declarations(document, [name])]

    def _find_declared_in(self, path: str) -> list[Declaration]:
        """Of the names that the survey covers."""

        def declared(path: str, context: Context) -> list[Declaration]:
            document = self._as_rocm_reads_it(path, context)
            return list(declarations(document, self.survey.covers(document.names)))

        return self.recall.results("declarations", [path], declared)[0]

    def _as_rocm_reads_it(self, path: str, context: Context) -> Document:
        """With its neutral edits, so that an answer is the same before and after the file is converted."""
        document = self.document(path)
        if self.roles[path] is Role.OWN and not document.conditionals.unmatched:
            document = with_neutral_edits(path, document, context).document
        return without_guards(document, owned_guards(document))
