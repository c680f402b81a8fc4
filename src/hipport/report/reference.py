"""The rule reference, as Markdown."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from hipport.rules.kinds import Alias, Lint, Rule
from hipport.rules.ruleset import RuleSet


def reference(rules: RuleSet) -> str:
    lines = [
        "# Rule reference",
        "",
        "`scripts/rule-reference` writes this page. `hipport rule ID` shows a rule's names and example.",
        "",
        "## Coverage",
        "",
        "Of the names that each API's headers declare, those that are ported and those that are reported.",
        "",
        *_table(["Rule", "Ported", "Reported"], _coverage(rules)),
    ]
    in_order = sorted(rules.by_id.values(), key=lambda rule: (_family(rule), rule.id))
    for family, members in groupby(in_order, key=_family):
        rows = ([f"`{rule.id}`", _kind(rule), rule.summary, rule.reason] for rule in members)
        lines += ["", f"## rules/{family}", "", *_table(["Rule", "Kind", "What", "Why"], rows)]
    return "\n".join(lines) + "\n"


def _family(rule: Rule) -> str:
    return Path(rule.file).parent.name


def _kind(rule: Rule) -> str:
    return f"lint ({rule.severity})" if isinstance(rule, Lint) else rule.kind


def _coverage(rules: RuleSet) -> Iterator[list[str]]:
    for rule in sorted(rules.by_id.values(), key=lambda rule: rule.id):
        if isinstance(rule, Alias) and rule.derived:
            reported = [name for name in rule.missing if not rules.is_ported(name)]
            yield [
                f"`{rule.id}`",
                str(len(rule.names) + len(rule.missing) - len(reported)),
                str(len(reported)),
            ]


def _table(headings: list[str], rows: Iterable[list[str]]) -> Iterator[str]:
    yield f"| {' | '.join(headings)} |"
    yield "|---" * len(headings) + "|"
    for row in rows:
        yield f"| {' | '.join(map(_escaped, row))} |"


def _escaped(cell: str) -> str:
    """Outside backticks, `__name__` would be bold and `<header>` a tag."""
    parts = cell.replace("|", "\\|").split("`")
    parts[::2] = [part.replace("_", "\\_").replace("<", "&lt;").replace("*", "\\*") for part in parts[::2]]
    return "`".join(parts)
