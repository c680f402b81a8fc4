"""Which of a plan's findings are reported, by the settings and the baseline."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from hipport.model import FileChange, Finding, HipportError, Plan, Severity
from hipport.pipeline.workspace.load import is_named, project_rules
from hipport.project.baseline import beyond, read_baseline, render_baseline
from hipport.project.globs import Patterns
from hipport.project.project import Project
from hipport.project.settings import PerPath
from hipport.project.writing import read_if_present
from hipport.rules.ruleset import RuleSet


def reported(plan: Plan, project: Project, with_baseline: bool = True) -> Plan:
    kept = list(_selected(plan.findings, project))
    if with_baseline and (baseline := read_baseline(project.root / project.settings.baseline)):
        kept = beyond(baseline, kept)
    return replace(plan, findings=tuple(kept), silenced=len(plan.findings) - len(kept))


def baseline_update(plan: Plan, project: Project) -> Plan:
    """Accepts what `plan` leaves for a person. Entries for other paths stay while their files do."""
    file = project.root / project.settings.baseline
    others = (
        row
        for row in read_baseline(file).elements()
        if not is_named(project, row[0]) and (project.root / row[0]).exists()
    )
    found = (each.identity for each in _selected(plan.remaining, project) if is_named(project, each.path))
    before, after = read_if_present(file), render_baseline(Counter([*others, *found]))
    file = file.resolve()
    changes = (
        [FileChange(file.name, before, after)] if (before or b"").replace(b"\r\n", b"\n") != after else []
    )
    return Plan(file.parent, plan.folder, plan.style, changes=tuple(changes))


def _selected(findings: Iterable[Finding], project: Project) -> Iterator[Finding]:
    settings = project.settings
    if not (settings.select or settings.ignore or settings.severity or settings.per_path):
        yield from findings
        return
    rules = project_rules(project)
    everywhere = PerPath(("*",), settings.select, settings.ignore, settings.severity)
    layers = [(Patterns(each.paths), _verdicts(each, rules)) for each in (everywhere, *settings.per_path)]
    for finding in findings:
        severity = None if settings.select else finding.severity
        level = finding.severity
        for index, (paths, (on, off, levels)) in enumerate(layers):
            if not index or paths.match(finding.path):
                level = levels.get(finding.rule, level)
                is_on = finding.rule not in off and (severity is not None or finding.rule in on)
                severity = level if is_on else None
        if severity:
            yield replace(finding, severity=severity)


def _verdicts(layer: PerPath, rules: RuleSet) -> tuple[set[str], set[str], Mapping[str, Severity]]:
    on, off = (
        {rule for selector in selectors for rule in _rules_for(selector, rules)}
        for selectors in (layer.select, layer.ignore)
    )
    return (
        on,
        off,
        {rule: level for selector, level in layer.severity for rule in _rules_for(selector, rules)},
    )


def _rules_for(selector: str, rules: RuleSet) -> list[str]:
    """A selector is an id, a pattern for ids, or the name of a folder of rules."""
    if selector in rules.by_id:
        return [selector]
    families = {rule.id: Path(rule.file).parent.name for rule in rules.by_id.values()}
    if found := [
        rule for rule, family in families.items() if selector == family or fnmatchcase(rule, selector)
    ]:
        return found
    from difflib import get_close_matches

    guesses = get_close_matches(selector, {*families, *families.values()}, n=1)
    hint = f"did you mean `{guesses[0]}`?" if guesses else "`hipport rule` lists them"
    raise HipportError(f"`{selector}` is selected, ignored or given a severity, but matches no rule; {hint}")
