"""Derives the name tables from the vendors' headers, and compares them with the rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hipport.rules.kinds import Alias, Derivation, Rewrite, Rule, Shim
from hipport.rules.ruleset import RuleSet
from hipport.syntax.lexer import mask
from hipport.toolchain.headers import Entity, Kind, Signature, has_headers, read_entities

_Entities = Mapping[str, Entity]
_VERSION_OR_TAG = re.compile(r"(_v\d|_t|_st|_enum)+$")


@dataclass(frozen=True)
class Audit:
    """One rule's table against the installed headers. Each list holds lines for a person to read."""

    rule: Alias
    table: Mapping[str, str | None] = field(default_factory=dict)
    """What these headers give: each CUDA name with its twin, if it has one."""
    skipped: str = ""
    missing_twins: Sequence[str] = ()
    new_twins: Sequence[str] = ()
    unlisted: Sequence[str] = ()
    signatures: Sequence[str] = ()
    values: Sequence[str] = ()


def audit_tables(
    rules: RuleSet, cuda_folders: Sequence[Path], hip_folders: Sequence[Path]
) -> Iterator[Audit]:
    claimed: set[str] = set()
    derived = [
        (rule, rule.derived) for rule in rules.by_id.values() if isinstance(rule, Alias) and rule.derived
    ]
    # A library's headers include the runtime's, so the rule with the longer prefix picks first.
    for rule, recipe in sorted(derived, key=lambda pair: -min(map(len, pair[1].prefixes))):
        if not has_headers(recipe.cuda_headers, cuda_folders):
            yield Audit(rule, skipped=f"<{recipe.cuda_headers[0]}> is not installed")
        elif not has_headers(recipe.hip_headers, hip_folders):
            yield Audit(rule, skipped=f"<{recipe.hip_headers[0]}> is not installed")
        else:
            cuda = read_entities(recipe.cuda_headers, cuda_folders, recipe.defines)
            hip = read_entities(recipe.hip_headers, hip_folders, ("__HIP_PLATFORM_AMD__", *recipe.defines))
            own = {name for name in cuda if name.startswith(tuple(recipe.prefixes)) and name not in claimed}
            claimed |= own
            names = sorted(name for name in own if not _is_curated(name, rule, rules))
            yield _compared(rule, dict(_twins(names, recipe, cuda, hip)), cuda, hip)


def _is_curated(name: str, rule: Alias, rules: RuleSet) -> bool:
    """Some rule other than the derived table deals with the name."""
    other = rules.aliases.get(name, rule)
    return name in rule.curated or other is not rule or name in rules.providers or name in rules.renames


def _loose(name: str) -> str:
    """The two vendors differ in case, underscores and suffixes."""
    return _VERSION_OR_TAG.sub("", name).replace("_", "").lower()


def _twins(
    names: Sequence[str], recipe: Derivation, cuda: _Entities, hip: _Entities
) -> Iterator[tuple[str, str | None]]:
    by_loose_name: dict[str, list[str]] = defaultdict(list)
    for name in sorted(hip, key=lambda name: (not name.endswith("_t"), len(name), name)):
        by_loose_name[_loose(name)].append(name)
    spare_statuses = {tag: _spare_statuses(twin, hip) for tag, twin in recipe.statuses.items() if twin in hip}
    for name in names:
        spellings = [
            prefix + name.removeprefix(old)
            for old, prefixes in recipe.prefixes.items()
            if name.startswith(old)
            for prefix in prefixes
        ]
        candidates = [
            found for each in spellings for found in (each, *by_loose_name[_loose(each)]) if found in hip
        ]
        twin = next((each for each in candidates if _can_stand_in(hip[each], cuda[name])), None)
        if twin and cuda[name].tag == name and hip[twin].tag in hip:
            twin = hip[twin].tag  # `struct` cannot be put before a typedef.
        if not twin and cuda[name].kind is Kind.CONSTANT and cuda[name].tag in recipe.statuses:
            twin = next(spare_statuses[cuda[name].tag], None)
        yield name, None if name in recipe.no_twin else twin


def _spare_statuses(status_type: str, hip: _Entities) -> Iterator[str]:
    """Values that HIP never returns, so that a `case` for a status that it lacks still compiles."""
    taken = {
        each.value or 0
        for each in hip.values()
        if each.kind is Kind.CONSTANT and each.tag == hip[status_type].tag
    }
    in_range = reversed(range(1 << max(taken, default=0).bit_length()))
    return (f"(({status_type}){value})" for value in in_range if value not in taken)


def _can_stand_in(twin: Entity, original: Entity) -> bool:
    kinds = {twin.kind, original.kind}
    if kinds == {Kind.FUNCTION}:
        return any(
            theirs.required <= len(ours.parameters) <= len(theirs.parameters)
            for ours in original.signatures
            for theirs in twin.signatures
        )
    return len(kinds) == 1 or kinds == {Kind.CONSTANT, Kind.MACRO}


def _compared(rule: Alias, table: Mapping[str, str | None], cuda: _Entities, hip: _Entities) -> Audit:
    pairs = [
        (name, twin, cuda[name], hip[twin])
        for name, twin in rule.names.items()
        if name in cuda and twin in hip
    ]
    return Audit(
        rule,
        table,
        missing_twins=[
            f"{name}: {twin} is not declared"
            for name, twin in rule.names.items()
            if twin.isidentifier() and twin not in hip and not twin.startswith("__")
        ],
        new_twins=[f"{name}: {twin}" for name, twin in table.items() if twin and name not in rule.names],
        unlisted=[
            name for name, twin in table.items() if not twin and name not in rule.missing | rule.names.keys()
        ],
        signatures=[
            f"{name}({', '.join(signature.parameters)}): {twin} {difference}"
            for name, twin, ours, theirs in pairs
            for signature in ours.signatures
            if (difference := _difference(signature, theirs.signatures))
        ],
        values=[
            f"{name} is {ours.value}, {twin} is {theirs.value}"
            for name, twin, ours, theirs in pairs
            if None not in (ours.value, theirs.value) and ours.value != theirs.value
        ],
    )


def _shape(parameter: str) -> tuple[int, bool]:
    """What decides whether a call still compiles, given that the types' names are aliased."""
    return parameter.count("*"), parameter.startswith("const ") and "*" in parameter


def _difference(ours: Signature, candidates: Sequence[Signature]) -> str:
    fitting = [each for each in candidates if each.required <= len(ours.parameters) <= len(each.parameters)]
    if not fitting:
        return "takes another number of arguments" if candidates else ""
    if all(each.required > ours.required for each in candidates):
        return "lacks a default argument"
    for theirs in fitting:
        shapes = zip(map(_shape, ours.parameters), map(_shape, theirs.parameters), strict=False)
        if not any(a[0] == b[0] and a[1] and not b[1] for a, b in shapes):
            return ""
    return "does not take a pointer to const"


def render_table(result: Audit) -> str:
    rows = "".join(f"{name} {twin or '-'}\n" for name, twin in result.table.items())
    return (
        f"# Derived from the vendors' headers by `hipport audit --write-tables`. `-` means no twin.\n{rows}"
    )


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
