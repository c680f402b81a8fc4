"""Works out which shims and macros a project needs."""

from dataclasses import dataclass

from hipport.emit.pieces import declares
from hipport.engine.used_names import HELPERS, provided_prefix
from hipport.rules.kinds import Alias, Rewrite, Shim
from hipport.rules.ruleset import RuleSet
from hipport.syntax.regex import Regex

RUNTIME_SHIM = "hip-runtime"
_HAS_EFFECT = Regex(r"#include <hip|#define (?!HIPPORT_)")


@dataclass(frozen=True)
class Needs:
    """What a project uses of all that the rules can supply."""

    names: frozenset[str] = frozenset()
    headers: frozenset[str] = frozenset()
    enabled: frozenset[str] = frozenset()
    """The optional shims that the settings ask for."""
    disabled: frozenset[str] = frozenset()
    """The fixes that are off."""
    hidden: frozenset[str] = frozenset()
    """Macros of the build's, such as -DN=8, whose names HIP's headers use for parameters."""

    def __or__(self, other: "Needs") -> "Needs":
        return Needs(
            self.names | other.names,
            self.headers | other.headers,
            self.enabled | other.enabled,
            self.disabled | other.disabled,
            self.hidden | other.hidden,
        )


@dataclass(frozen=True)
class Ownership:
    """Where the project has things of its own under the toolkit's names."""

    functions: frozenset[str] = frozenset()
    constants: frozenset[str] = frozenset()
    """Defined by an earlier port, for the ROCm build alone."""
    macros: frozenset[str] = frozenset()
    file_scope: frozenset[str] = frozenset()
    headers: frozenset[str] = frozenset()


def defining_rule(name: str, rules: RuleSet) -> Alias | Rewrite | None:
    """The rule by which the header defines `name` as a macro."""
    rewrite = rules.renames.get(name)
    return rewrite if rewrite and rewrite.served_by_macros else rules.aliases.get(name)


def with_their_targets(names: frozenset[str], rules: RuleSet) -> frozenset[str]:
    """An alias may stand for another CUDA name, as cuGraphGetEdges does for cudaGraphGetEdges."""
    targets = {rules.aliases[name].names[name] for name in names if name in rules.aliases}
    more = {target for target in targets - names if target in rules.aliases}
    return with_their_targets(names | more, rules) if more else names


def spellings_of(names: frozenset[str], rules: RuleSet) -> set[str]:
    """`names`, and what the header defines them as."""
    spellings = set(every := with_their_targets(names, rules))
    for name in every:
        if rule := defining_rule(name, rules):
            spellings.add(rule.names[name])
            if isinstance(rule, Alias) and (change := rule.changes.get(name)):
                spellings.update(filter(None, (change.old, change.new)))
    return spellings


def wanted_in_full(needs: Needs, owned: Ownership, rules: RuleSet) -> set[str]:
    """The shims that are there for another reason than a name that they provide."""
    wanted = {RUNTIME_SHIM, *(shim.id for shim in rules.shims if is_called_for(shim, needs))}
    for name in with_their_targets(needs.names, rules):
        if isinstance(rule := defining_rule(name, rules), Rewrite):
            wanted.update(rule.header_needs)
    wanted.update(found[0].id for header in needs.headers if (found := rules.forwarding(header)))
    wanted.update(shim.id for shim in rules.shims if not owned.file_scope.isdisjoint(shim.when_declared))
    return wanted


def needed_shims(needs: Needs, owned: Ownership, rules: RuleSet) -> list[Shim]:
    wanted = wanted_in_full(needs, owned, rules)
    for name in spellings_of(needs.names, rules):
        providers = rules.providers.get(provided_prefix(name, rules) or "", ())
        wanted.update(shim.id for shim in providers)
        if not providers and name.startswith(f"{HELPERS}::"):
            wanted.update(shim.id for shim in rules.shims if declares(shim, name))
    # An addition to another shim's forwarding header does not bring that header about.
    additions = [
        shim for shim in rules.shims if shim.id in wanted and shim.into and shim.into not in shim.headers
    ]
    shims = _with_their_needs(wanted.difference(shim.id for shim in additions), rules)
    headers = needs.headers.union(shim.into for shim in shims)
    return _with_their_needs(
        {shim.id for shim in (*shims, *(a for a in additions if a.into in headers))}, rules
    )


def is_called_for(shim: Shim, needs: Needs) -> bool:
    """By a setting or a trigger. A fix with no triggers applies to every project."""
    if shim.optional:
        return shim.id in needs.enabled
    if not needs.disabled.isdisjoint((shim.id, *shim.needs)) or not needs.names.isdisjoint(shim.not_with):
        return False
    if not shim.triggers:
        return bool(shim.fix)
    return all(not needs.names.isdisjoint(names) for names in (shim.triggers, shim.only_with) if names)


def _with_their_needs(wanted: set[str], rules: RuleSet) -> list[Shim]:
    for shim in reversed(rules.shims):
        if shim.id in wanted:
            wanted = wanted.union(shim.needs)
    return [shim for shim in rules.shims if shim.id in wanted]


def every_helper(rules: RuleSet) -> frozenset[str]:
    """Those that change nothing for code which does not call them: with no include, macro or overload."""
    harmless = {RUNTIME_SHIM}
    for shim in rules.shims:
        is_named = all(name.lower().startswith(HELPERS) for name in shim.provides)
        is_plain = not (shim.into or shim.fix or shim.optional or _HAS_EFFECT.search(shim.code))
        if is_named and is_plain and harmless.issuperset(shim.needs):
            harmless.add(shim.id)
    return frozenset(
        name for shim in rules.shims if shim.id in harmless for name in shim.provides if "::" in name
    )
