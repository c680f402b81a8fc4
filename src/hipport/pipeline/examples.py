"""Runs the examples that rules carry."""

from collections.abc import Iterator
from typing import NamedTuple

from hipport.emit.header import Needs, defining_rule, needed_shims
from hipport.model import Style
from hipport.pipeline.convert.file import Conversion, convert_file
from hipport.pipeline.convert.header_usage import find_ownership, gather_needs, uses_of
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role
from hipport.project.settings import Settings
from hipport.rules.kinds import Example, Rewrite, Rule, Shim
from hipport.rules.matchers import Diagnostic
from hipport.rules.ruleset import RuleSet
from hipport.syntax.guard_marks import tokens_of

_PATH = "example.cu"


class Failure(NamedTuple):
    rule: Rule
    example: Example
    problem: str


class Outcome(NamedTuple):
    conversion: Conversion
    rules_in_play: set[str]


def convert_example(example: Example, rules: RuleSet, style: Style = Style.GUARDS) -> Outcome:
    workspace = Workspace({_PATH: Role.OWN}, lambda _: example.code.encode(), rules, Settings())
    conversion = convert_file(_PATH, workspace.document(_PATH), workspace.context(_PATH), style)
    needs = gather_needs(workspace, [_PATH], {_PATH: uses_of(workspace, _PATH, conversion.document)})
    in_play = {finding.rule for finding in conversion.findings} | set(_header_rules(workspace, needs))
    return Outcome(conversion, in_play)


def _header_rules(workspace: Workspace, needs: Needs) -> Iterator[str]:
    rules = workspace.rules
    yield from (rule.id for name in needs.names if (rule := defining_rule(name, rules)))
    yield from (shim.id for shim in needed_shims(needs, find_ownership(workspace, needs), rules))


def needs_more_than_source(rule: Rule) -> bool:
    """Only a compiler's error, or a setting, brings the rule into play."""
    return (isinstance(rule, Rewrite) and isinstance(rule.matcher, Diagnostic)) or (
        isinstance(rule, Shim) and rule.optional
    )


def run_examples(rule: Rule, rules: RuleSet) -> Iterator[Failure]:
    if needs_more_than_source(rule):
        return
    for example in (*rule.matching, *rule.ignored):
        conversion, in_play = convert_example(example, rules)
        refusals = [finding.message for finding in conversion.findings if finding.rule == "safety-check"]
        if refusals:
            yield Failure(rule, example, refusals[0])
        elif example in rule.matching and rule.id not in in_play:
            yield Failure(rule, example, "the rule does not match this example")
        elif example in rule.ignored and rule.id in in_play:
            yield Failure(rule, example, "the rule matches an example that it should ignore")
        elif tokens_of(example.becomes) not in tokens_of(conversion.document.text):
            yield Failure(rule, example, f"expected `{example.becomes}` in:\n{conversion.document.text}")
