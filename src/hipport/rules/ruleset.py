"""A set of rules, indexed by the names that bring each into play."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from hipport.model import HipportError
from hipport.ptx.forms import Table
from hipport.rules.builtin_folder import BUILTIN_FOLDER
from hipport.rules.kinds import Alias, Lint, Rewrite, Rule, Shim, Terms, Vocabulary
from hipport.rules.matchers import (
    Anchored,
    Conditions,
    Includes,
    LintMatcher,
    NamePattern,
    Names,
    Ptx,
    Rename,
    RewriteMatcher,
)
from hipport.rules.name_tables import listed_lines
from hipport.rules.table_lints import lint_for_change, member_lints
from hipport.rules.where import ANYWHERE
from hipport.syntax.preprocessor.passes import builds
from hipport.syntax.regex import Regex

_RewriteMatcher = TypeVar("_RewriteMatcher", bound=RewriteMatcher)
_LintMatcher = TypeVar("_LintMatcher", bound=LintMatcher)
_MOST_NAMES_REMEMBERED = 100_000
_SAFE_HEADER_NAME = re.compile(r"\w[\w./+-]*", re.ASCII)


class RuleSet:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self.by_id: dict[str, Rule] = {}
        for rule in rules:
            if earlier := self.by_id.get(rule.id):
                _fail(rule, f"the id {rule.id} is taken by {earlier.file}:{earlier.line}")
            self.by_id[rule.id] = rule
        every = list(self.by_id.values())
        self.rewrites = [rule for rule in every if isinstance(rule, Rewrite)]
        self.lints = [rule for rule in every if isinstance(rule, Lint)]
        self.shims = self._in_dependency_order([rule for rule in every if isinstance(rule, Shim)])
        self._rewrites_by_matcher: dict[type, list[Any]] = defaultdict(list)
        for rewrite in self.rewrites:
            self._rewrites_by_matcher[type(rewrite.matcher)].append((rewrite, rewrite.matcher))
        self.ptx_tables = {Table(*matcher): rule for rule, matcher in self.rewrites_with(Ptx)}
        self.terms = merged_terms(every)
        self.gates = [(rule, matcher.gate) for rule, matcher in self.rewrites_with(Conditions)]
        self.gate_macros = {name: value for _, gate in self.gates for name, value in gate.macros.items()}

        # Users' rules come last, so theirs is the entry that stays.
        self.aliases = _aliases(every)
        self.renames = {name: rule for rule in self.rewrites for name in rule.names}
        self.providers: dict[str, list[Shim]] = {}
        for shim in self.shims:
            for name in shim.provides:
                self.providers.setdefault(name, []).append(shim)
        headers = [(header, shim, target) for shim in self.shims for header, target in shim.headers.items()]
        self._forwarded = {header: (shim, target) for header, shim, target in reversed(headers)}
        self._forwarded_globs = [entry for entry in headers if "*" in entry[0]]
        self._forwarding: dict[str, tuple[Shim, str] | None] = {}
        for shim in self.shims:
            if shim.into and not self.forwarding(shim.into):
                _fail(shim, f"`into` names {shim.into}, which is not among any shim's `headers`")
        self.fixes = [shim for shim in self.shims if shim.fix]
        self.trigger_names = frozenset(
            name for s in self.shims for name in (*s.triggers, *s.only_with, *s.not_with)
        )
        self.device_names = frozenset(
            name for s in self.shims if s.device_code for name in (*s.provides, *s.triggers)
        )
        self.provided_scopes = {name.partition("::")[0] for name in self.providers if "::" in name}
        self.header_names = frozenset(
            [
                *self.aliases,
                *self.providers,
                *(name for name, rule in self.renames.items() if rule.served_by_macros),
            ]
        )
        self.lints_by_name: dict[str, list[Lint]] = defaultdict(list)
        for lint in self.lints:
            for name in listed.names if (listed := lint.matcher(Names)) else ():
                self.lints_by_name[name].append(lint)
        self._add_table_lints([rule for rule in every if isinstance(rule, Alias) and rule.derived])
        self._lints_by_matcher: dict[type, list[Any]] = defaultdict(list)
        for lint in self.lints:
            for matcher in lint.matchers:
                self._lints_by_matcher[type(matcher)].append((lint, matcher))
        self._header_name_lines = "\n".join(["", *sorted(self.header_names), ""])
        self._lints_by_pattern = [(lint, each.name_pattern) for lint, each in self.lints_with(NamePattern)]
        self._linted_names = frozenset(self.lints_by_name)
        self._plain_names: dict[str, set[str]] = defaultdict(set)
        self._include_lints: dict[str, Lint | None] = {}
        self._contested = frozenset(self.aliases).union(
            self.renames,
            *(each.anchors for rule, each in self.rewrites_with(Anchored) if rule.where.namespace),
            *(shim.when_declared for shim in self.shims),
            (name for name, lints in self.lints_by_name.items() if any(map(_may_be_own, lints))),
        )
        patterns = [pattern.pattern for _, pattern in self._lints_by_pattern]
        self.contested_signature = f"{sorted(self._contested)} {patterns}"
        """Equal for two sets of rules only if `contested` is."""
        self.builds = builds(
            {
                name: None if gate.hip_macro else value
                for _, gate in self.gates
                for name, value in gate.macros.items()
            }
        )

    def _add_table_lints(self, tables: Sequence[Alias]) -> None:
        """Have the built-in lints report what the tables say that HIP lacks."""
        unmatched = [self.lint("no-hip-twin")] if tables else []
        for table in tables:
            for name in table.missing.difference(self.gate_macros):
                self.lints_by_name.setdefault(name, unmatched)
            for name, change in table.changes.items():
                if self.aliases.get(name) is table and (lint_id := lint_for_change(change)):
                    self.lints_by_name[name] = [*self.lints_by_name[name], self.lint(lint_id)]
            self.lints += member_lints(table, self.lint)

    def _in_dependency_order(self, shims: Sequence[Shim]) -> list[Shim]:
        by_id = {shim.id: shim for shim in shims}
        dependents = [*((s, s.needs) for s in shims), *((r, r.header_needs) for r in self.rewrites)]
        for rule, needs in dependents:
            for need in needs:
                if need not in by_id:
                    _fail(rule, f"{rule.id} needs {need}, which is not a shim")
        try:
            order = TopologicalSorter({name: sorted(by_id[name].needs) for name in sorted(by_id)})
            order.prepare()
        except CycleError as error:
            _fail(by_id[error.args[1][0]], f"shims need each other in a circle: {' -> '.join(error.args[1])}")
        # Fixes come first, so that other shims call HIP through their wrappers.
        tops = sorted(by_id, key=lambda name: (not (by_id[name].fix or by_id[name].triggers), name))
        return [by_id[name] for name in dict.fromkeys(n for top in tops for n in _needed_first(top, by_id))]

    def rewrites_with(self, matcher: type[_RewriteMatcher]) -> list[tuple[Rewrite, _RewriteMatcher]]:
        return self._rewrites_by_matcher[matcher]

    def lints_with(self, matcher: type[_LintMatcher]) -> list[tuple[Lint, _LintMatcher]]:
        return self._lints_by_matcher[matcher]

    def lint(self, rule_id: str) -> Lint:
        rule = self.by_id[rule_id]
        assert isinstance(rule, Lint)
        return rule

    def forwarding(self, header: str) -> tuple[Shim, str] | None:
        """The shim that stands in for a CUDA header, and the HIP header to include, if any."""
        if header not in self._forwarding:
            self._forwarding[header] = self._find_forwarding(header)
        return self._forwarding[header]

    def _find_forwarding(self, header: str) -> tuple[Shim, str] | None:
        if not _SAFE_HEADER_NAME.fullmatch(header):
            return None
        if header in self._forwarded:
            return self._forwarded[header]
        for glob, shim, target in self._forwarded_globs:
            if (rest := match_glob(glob, header)) is not None:
                return shim, target.replace("*", rest)
        return None

    def include_lint(self, header: str) -> Lint | None:
        """The first lint whose `includes` match, or else the one that knows all the toolkit's headers."""
        if header not in self._include_lints:
            lints = (
                lint
                for lint, each in self.lints_with(Includes)
                for glob in each.includes
                if match_glob(glob, header) is not None
            )
            by_inventory = (lint for lint in self.lints if header in lint.toolkit_headers)
            self._include_lints[header] = next(lints, None) or next(by_inventory, None)
        return self._include_lints[header]

    def _sifted(self, names: frozenset[str], key: str, tests: Sequence[Callable[[str], object]]) -> set[str]:
        """The few of `names` that pass a test. The others are remembered under `key`."""
        plain = self._plain_names[key]
        new = names - plain
        found = {name for test in tests for name in filter(test, new)}
        if len(plain) < _MOST_NAMES_REMEMBERED:
            plain |= new - found
        return found

    def _patterned(self, names: frozenset[str]) -> set[str]:
        """Those of `names` that any `name-pattern` matches."""
        return self._sifted(names, "", [pattern.fullmatch for _, pattern in self._lints_by_pattern])

    def anchors_among(self, names: frozenset[str], pattern: Regex) -> set[str]:
        return self._sifted(names, pattern.pattern, [pattern.search])

    def lints_for(self, names: frozenset[str]) -> dict[str, list[Lint]]:
        """For each of `names`, the lints that list it, or else those whose `name-pattern` it matches."""
        found: dict[str, list[Lint]] = {}
        patterned = self._patterned(names)
        for lint, pattern in self._lints_by_pattern:
            for name in filter(pattern.fullmatch, patterned):
                found.setdefault(name, []).append(lint)
        return found | {name: self.lints_by_name[name] for name in names & self._linted_names}

    def contested(self, names: frozenset[str]) -> frozenset[str]:
        """Those of `names` for which it matters to a rule whether the project defines them itself."""
        patterned = self._patterned(names)
        matching = (filter(pattern.fullmatch, patterned) for _, pattern in self._lints_by_pattern)
        return (names & self._contested).union(*matching)

    def header_names_with(self, part: str) -> Iterator[str]:
        """A line end in `part` stands for a name's start or end."""
        lines, end = self._header_name_lines, 0
        while (at := lines.find(part, end)) >= 0 and (end := lines.find("\n", at + 1)) >= 0:
            yield lines[lines.rfind("\n", 0, at + 1) + 1 : end]

    def is_ported(self, name: str) -> bool:
        return name in self.header_names or name in self.renames


def match_glob(glob: str, name: str) -> str | None:
    """What the one `*` in `glob` stands for in `name`; None if it does not match."""
    head, star, tail = glob.partition("*")
    if not star:
        return "" if name == glob else None
    fits = name.startswith(head) and name[len(head) :].endswith(tail)
    return name[len(head) : len(name) - len(tail)] if fits else None


def merged_terms(rules: Iterable[Rule]) -> Terms:
    every = [rule.terms for rule in rules if isinstance(rule, Vocabulary)]
    return Terms(
        frozenset().union(*(each.barriers for each in every)),
        {name: release for each in every for name, release in each.locks.items()},
        {name: words for each in every for name, words in each.qualifier_macros.items()},
    )


def _aliases(rules: Sequence[Rule]) -> dict[str, Alias]:
    """A row of a built-in table gives way to any built-in rule that was written for its name."""
    folder = BUILTIN_FOLDER.resolve()
    builtin = {rule for rule in rules if Path(rule.file).is_relative_to(folder)}
    written = {name for rule in builtin for name in rule.written_names}
    return {
        name: rule
        for rule in rules
        if isinstance(rule, Alias)
        for name in rule.names
        if name in rule.curated or name not in written or rule not in builtin
    }


def _may_be_own(lint: Lint) -> bool:
    return lint.where == ANYWHERE or bool(lint.where.namespace)


def _needed_first(name: str, shims: dict[str, Shim]) -> Iterator[str]:
    for need in shims[name].needs:
        yield from _needed_first(need, shims)
    yield name


def _fail(rule: Rule, problem: str) -> NoReturn:
    raise HipportError(f"{rule.file}:{rule.line}: {problem}")


@cache
def builtin_rules() -> RuleSet:
    return RuleSet(_read([BUILTIN_FOLDER]))


def load_rules(extra: Sequence[Path] = (), builtin: RuleSet | None = None) -> RuleSet:
    """The built-in rules, and those in the files and folders `extra`."""
    builtin = builtin or builtin_rules()
    if not extra:
        return builtin
    loaded = {Path(rule.file) for rule in builtin.by_id.values()}
    return RuleSet([*builtin.by_id.values(), *_with_free_ids(list(_read(extra, loaded)), builtin)])


def _with_free_ids(own: Sequence[Rule], builtin: RuleSet) -> Iterator[Rule]:
    """A user's rule may be older than the built-in one with its id. It then gives way, and both apply."""
    taken = builtin.by_id.keys() & {rule.id for rule in own}
    reserved = listed_lines((BUILTIN_FOLDER / "core/reserved-ids.txt").read_text("utf-8")) if taken else ()
    ids = {name: f"{name}-local" for name in taken.difference(reserved)}

    def renamed(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(ids.get(name, name) for name in names)

    for each in own:
        rule = each
        if isinstance(rule, Shim):
            rule = replace(rule, needs=renamed(rule.needs))
        elif isinstance(rule, Lint) and rule.id in ids:
            rule = replace(rule, reported_as=rule.finding_id)
        elif isinstance(rule, Rewrite) and isinstance(rule.matcher, Rename):
            rule = replace(rule, matcher=rule.matcher._replace(header_needs=renamed(rule.header_needs)))
        yield replace(rule, id=ids.get(rule.id, rule.id))


def _read(paths: Sequence[Path], skipped: Collection[Path] = ()) -> Iterator[Rule]:
    # Imported here because most runs find the rules in the cache, and need no YAML parser.
    from hipport.rules.loader import read_rules, rule_files

    return read_rules(dict.fromkeys(f for path in paths for f in rule_files(path) if f not in skipped))
