"""Lists and explains rules."""

import textwrap
from collections.abc import Iterator
from difflib import get_close_matches

from hipport.model import HipportError
from hipport.report.text import Line
from hipport.rules.kinds import Alias, FixScope, Layer, Lint, Rewrite, Rule, Shim, Vocabulary
from hipport.rules.matchers import NamePattern, Names, Ptx
from hipport.rules.ruleset import RuleSet

_WIDTH = 100
_MOST_NAMES = 30
_SWITCHES = {
    FixScope.ALL_PORTS: "This fix is on unless the `disable` setting lists it.",
    FixScope.NEW_PORTS: "This fix is on in a new port, unless the `disable` setting lists it. "
    "A port that was made before the fix gets it only if the `enable` setting lists it.",
}


def listing(rules: RuleSet) -> Iterator[Line]:
    width = max(map(len, rules.by_id))
    for rule in sorted(rules.by_id.values(), key=lambda rule: rule.id):
        yield [(rule.id.ljust(width), "bold"), (f"  {rule.kind:<10}  ", "dim"), rule.summary]


def explanation(query: str, rules: RuleSet) -> list[Line]:
    """Explain a rule's id, a CUDA name or a CUDA header."""
    if rule := rules.by_id.get(query):
        return [*_overview(rule), *_details(rule)]
    fates = list(_fates(query.strip("<>").removesuffix("()").rpartition("::")[2], rules))
    if not fates:
        guesses = get_close_matches(query, [*rules.by_id, *rules.header_names], n=3, cutoff=0.8)
        hint = f"did you mean {' or '.join(guesses)}?" if guesses else "`hipport rule` lists them"
        raise HipportError(
            f"no rule is called {query} or deals with that name, so it is left as it is; {hint}"
        )
    lines: list[Line] = []
    for rule, fate in fates:
        lines += [[(query, "bold"), f" {fate}"], [], *_overview(rule), []]
    return lines[:-1]


def _fates(name: str, rules: RuleSet) -> Iterator[tuple[Rule, str]]:
    if rewrite := rules.renames.get(name):
        yield rewrite, f"becomes {rewrite.names[name]} in the ROCm build."
    elif (alias := rules.aliases.get(name)) and alias.layer is not Layer.C_ONLY:
        yield alias, f"stays as it is; the header defines it as {_definition(name, alias)}."
    elif shims := rules.providers.get(name):
        yield shims[0], "stays as it is; the header supplies it."
    elif forwarding := rules.forwarding(name):
        yield forwarding[0], "stays as it is; a forwarding header answers it."
    for rewrite, gate in rules.gates:
        if name in gate.macros:
            yield rewrite, f"is taken to be {gate.macros[name]} in conditions."
    for rewrite, table in rules.rewrites_with(Ptx):
        for form, replacement in table.ptx.items():
            if name.startswith("%") and form.endswith(name):
                yield rewrite, f"in `{form}` becomes `{replacement}`."
    if not rules.is_ported(name) and not rules.forwarding(name):
        by_pattern = (
            lint for lint, each in rules.lints_with(NamePattern) if each.name_pattern.fullmatch(name)
        )
        lints = [*rules.lints_by_name.get(name, ()), *by_pattern, rules.include_lint(name)]
        if lint := next(filter(None, lints), None):
            yield lint, f"is not ported; it is reported with severity {lint.severity}."


def _definition(name: str, alias: Alias) -> str:
    if not (change := alias.changes.get(name)):
        return alias.names[name]
    major, minor = change.last_old
    return (
        f"{change.new or 'an error'} after ROCm {major}.{minor}, and as {change.old or 'an error'} until then"
    )


def _paragraph(text: str) -> Iterator[Line]:
    return ([line] for line in textwrap.wrap(text, _WIDTH, break_on_hyphens=False))


def _overview(rule: Rule) -> Iterator[Line]:
    yield [(rule.id, "bold"), (f" ({rule.kind})", "dim"), f": {rule.summary}"]
    yield from _paragraph(rule.reason)
    if isinstance(rule, Lint):
        yield from _paragraph(f"Remedy: {rule.help.replace('$NAME', 'it')}")
    if isinstance(rule, Shim) and rule.fix:
        yield from _paragraph(_SWITCHES[rule.fix])


def _details(rule: Rule) -> Iterator[Line]:
    if isinstance(rule, Alias | Rewrite):
        names = [f"{name} -> {target}" for name, target in rule.names.items()]
    elif isinstance(rule, Vocabulary):
        names = [name for each in rule.terms for name in sorted(each)]
    elif isinstance(rule, Shim):
        names = [
            *rule.provides,
            *rule.triggers,
            " ".join(rule.flags),
            *(f"<{header}>" for header in rule.headers),
        ]
    else:
        names = sorted(listed.names) if isinstance(rule, Lint) and (listed := rule.matcher(Names)) else []
    if names := list(filter(None, names)):
        yield []
        yield from ([f"  {name}"] for name in names[:_MOST_NAMES])
        if len(names) > _MOST_NAMES:
            yield [f"  ... and {len(names) - _MOST_NAMES} more; `hipport rule NAME` looks one up"]
    for example in rule.matching[:1]:
        for title, code in (("Example:", example.code), ("On ROCm:", example.becomes)):
            if code:
                yield []
                yield [(title, "bold")]
                yield from ([f"  {line}"] for line in code.splitlines())
