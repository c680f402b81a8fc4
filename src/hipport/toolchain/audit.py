"""Derives the name tables from the vendors' headers, and compares them with the rules."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hipport.rules.kinds import Alias, Change, Derivation, Rewrite, Row, Rule, Shim, Version
from hipport.rules.name_tables import equivalent
from hipport.rules.ruleset import RuleSet
from hipport.syntax.lexer import mask
from hipport.toolchain.differences import absent_members, signature_differences, value_differences
from hipport.toolchain.equivalents import find_equivalents
from hipport.toolchain.headers import Entity, Kind, has_headers
from hipport.toolchain.toolkits import (
    Entities,
    cuda_toolkits,
    hip_toolkits,
    public_names,
    read_cuda,
    read_hip,
)

_STANDARD_OR_BUILTIN = re.compile(r"u?int\d*(_t)?|__\w+")


@dataclass(frozen=True)
class Audit:
    """One rule's table against the installed headers. Each list holds lines for a person to read."""

    rule: Alias
    table: Mapping[str, Row] = field(default_factory=dict)
    """What these headers give: each CUDA name with its HIP equivalent, if it has one."""
    skipped: str = ""
    missing_twins: Sequence[str] = ()
    new_twins: Sequence[str] = ()
    unlisted: Sequence[str] = ()
    signatures: Sequence[str] = ()
    values: Sequence[str] = ()


def audit_tables(
    rules: RuleSet, cuda_folders: Sequence[Path], hip_folders: Sequence[Path]
) -> Iterator[Audit]:
    """The folders may hold several versions of CUDA and of HIP."""
    derived = {
        rule: rule.derived for rule in rules.by_id.values() if isinstance(rule, Alias) and rule.derived
    }
    all_cuda, all_hip = cuda_toolkits(cuda_folders), hip_toolkits(hip_folders)
    by_rules = known = {version: _written_equivalents(rules, version) for version in all_hip}
    written = by_rules[max(by_rules)]
    claimed: set[str] = set()
    read_so_far: dict[Path, dict[str, Entity]] = defaultdict(dict)
    # The rule with the longer prefix picks first, and the others can reason from what it found.
    for rule, recipe in sorted(derived.items(), key=lambda pair: -min(map(len, pair[1].prefixes))):
        installed = [each for each in all_cuda if has_headers(recipe.cuda_headers[:1], each)]
        cuda = [read_cuda(recipe, each) for each in installed]
        if not cuda or not all(has_headers(recipe.hip_headers[:1], each) for each in all_hip.values()):
            absent = recipe.hip_headers[0] if cuda else recipe.cuda_headers[0]
            yield Audit(rule, skipped=f"<{absent}> is not installed")
            continue
        hip = {version: read_hip(recipe, each) for version, each in all_hip.items()}
        names = {name for each in cuda for name in public_names(recipe, each, [*derived.values()])} - claimed
        claimed |= names
        for toolkit, entities in zip(installed, cuda, strict=True):
            read_so_far[toolkit[0]].update(entities)
        whole = [read_so_far[toolkit[0]] for toolkit in installed]
        known = {v: find_equivalents(names, recipe, whole, hip[v], by_rules[v], known[v]) for v in hip}
        rows = {name: _row(name, known, hip) for name in sorted(names | rule.curated)}
        # A written name needs a row only to record that one version lacks its equivalent.
        table = {
            name: row
            for name, row in rows.items()
            if row != name and (name not in written or (name in rule.curated and isinstance(row, Change)))
        }
        table = _with_spare_statuses(table, recipe, cuda, hip.values())
        table.update(_member_rows(names, cuda, known, hip, written))
        yield _compared(rule, table, cuda, hip, rules)


def _written_equivalents(rules: RuleSet, version: Version) -> dict[str, str]:
    """What rules other than the tables deal with. A name that stays as it is stands for itself."""
    renamed = (name for name, rule in rules.renames.items() if rule.served_by_macros)
    curated = {name: rule.names[name] for name, rule in rules.aliases.items() if name in rule.curated}
    too_new = {
        name
        for name, shims in rules.providers.items()
        if all((s.hip_from or version) > version for s in shims)
    }
    curated = {name: "" if target in too_new else target for name, target in curated.items()}
    return curated | {name: name for name in (*rules.providers, *renamed, *rules.gate_macros)}


def _row(name: str, known: Mapping[Version, Mapping[str, str]], hip: Mapping[Version, Entities]) -> Row:
    def target_in(version: Version) -> str:
        target = known[version].get(name, "")
        is_hips = any(target in each for each in hip.values())
        return "" if is_hips and target not in hip[version] else target

    def serves(target: str, version: Version) -> bool:
        ours, theirs = hip[version].get(target), hip[version].get(targets[version])
        return target == targets[version] or bool(ours and theirs and ours.identity == theirs.identity)

    targets = {version: target_in(version) for version in hip}
    oldest, newest = min(hip), max(hip)
    for target in (targets[newest], targets[oldest]):
        if all(serves(target, version) for version in hip):
            return target
    last_old = max(version for version in hip if targets[version] != targets[newest])
    return Change(targets[last_old], last_old, targets[newest])


def _member_rows(
    names: Iterable[str],
    cuda: Sequence[Entities],
    known: Mapping[Version, Mapping[str, str]],
    hip: Mapping[Version, Entities],
    written: Collection[str],
) -> Iterator[tuple[str, Row]]:
    for name in names:
        ours = frozenset().union(*(each[name].members for each in cuda if name in each))
        lacking: dict[str, list[Version]] = defaultdict(list)
        for version, entities in hip.items():
            theirs = entities.get(known[version].get(name, ""))
            for path in absent_members(ours, theirs.members) if theirs else ():
                lacking[path].append(version)
        for path, versions in lacking.items():
            if (member := path.rpartition(".")[2]) not in written:
                yield f"{name}.{path}", "" if max(hip) in versions else Change("", max(versions), member)


def _with_spare_statuses(
    table: Mapping[str, Row], recipe: Derivation, cuda: Sequence[Entities], hip: Collection[Entities]
) -> dict[str, Row]:
    """A status that HIP lacks gets a value that HIP never returns, so that a `case` for it still compiles."""
    spare = {tag: _spare_statuses(status_type, hip) for tag, status_type in recipe.statuses.items()}
    filled = dict(table)
    for name, row in table.items():
        entity = next((each[name] for each in cuda if name in each), None)
        if not entity or entity.kind is not Kind.CONSTANT or entity.tag not in spare:
            continue
        if not row:
            filled[name] = next(spare[entity.tag], "")
        elif isinstance(row, Change) and not (row.old and row.new):
            value = next(spare[entity.tag], "")
            filled[name] = row._replace(old=row.old or value, new=row.new or value)
    return filled


def _spare_statuses(status_type: str, hip: Collection[Entities]) -> Iterator[str]:
    taken = [
        {each.value or 0 for each in version.values() if each.kind is Kind.CONSTANT and each.tag == tag}
        for version in hip
        if status_type in version
        for tag in [version[status_type].tag]
    ]
    # Any other value would be outside the enumeration's range, in one version at least.
    bits = min((max(each, default=0).bit_length() for each in taken), default=0)
    free = (value for value in reversed(range(1, 1 << bits)) if not any(value in each for each in taken))
    return (f"(({status_type}){value})" for value in free)


def _compared(
    rule: Alias,
    table: Mapping[str, Row],
    cuda: Sequence[Entities],
    hip: Mapping[Version, Entities],
    rules: RuleSet,
) -> Audit:
    in_use = [name for name in rule.names if rules.aliases.get(name) is rule]
    targets = [(name, rule.target_in(name, version), hip[version]) for version in hip for name in in_use]
    pairs = [
        (name, target, each[name], theirs[target])
        for name, target, theirs in targets
        for each in cuda
        if name in each and target in theirs
    ]
    listed = {*rule.names, *rule.missing, *rule.members}
    return Audit(
        rule,
        table,
        missing_twins=_once(
            f"{name}: {target} is not declared"
            for name, target, theirs in targets
            if target.isidentifier() and target not in theirs and target not in rules.header_names
            if not _STANDARD_OR_BUILTIN.fullmatch(target)
        ),
        new_twins=[
            f"{name}: {equivalent(row)}"
            for name, row in table.items()
            if row and name not in rule.names and name not in rule.members
        ],
        unlisted=[name for name, row in table.items() if not row and name not in listed],
        signatures=_once(line for pair in pairs for line in signature_differences(*pair)),
        values=_once(line for pair in pairs for line in value_differences(*pair)),
    )


def _once(lines: Iterable[str]) -> list[str]:
    return sorted(set(lines))


def supplied_by_hip(rules: RuleSet, hip_folders: Sequence[Path]) -> dict[str, list[str]]:
    """For each rule that makes up for missing device functions, those that these HIP headers now declare.

    Device headers do not parse without a HIP compiler, so this reads them as text.
    """
    files = {
        file.name: file
        for folder in reversed(hip_folders)
        for file in (folder / "hip/amd_detail").glob("*.h")
    }
    code = mask("\n".join(file.read_text(errors="replace") for file in files.values()))
    declared = set(re.findall(r"\w[\s&*]+(\w+)\s*\([^;{}]*\{", code))
    found = {
        rule.id: sorted(declared.intersection(_names_of(rule)))
        for rule in rules.by_id.values()
        if rule.fills_gap
    }
    return {rule_id: names for rule_id, names in found.items() if names}


def _names_of(rule: Rule) -> Iterable[str]:
    return (
        rule.provides if isinstance(rule, Shim) else rule.names if isinstance(rule, Alias | Rewrite) else ()
    )
