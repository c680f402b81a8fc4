"""Runs the examples that rules carry."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from hipport.emit.needs import Needs, defining_rule, needed_shims
from hipport.model import Edit, Style, apply_edits
from hipport.pipeline.convert.file import Conversion, convert_file
from hipport.pipeline.convert.header_usage import find_ownership, gather_needs, uses_of
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role
from hipport.project.settings import Settings
from hipport.rules.kinds import Example, Lint, Rewrite, Rule, Shim, Vocabulary
from hipport.rules.matchers import Diagnostic, SpacedBrackets
from hipport.rules.ruleset import RuleSet, merged_terms
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import find_guards, tokens_of

_PATH = "example.cu"


class Failure(NamedTuple):
    rule: Rule
    example: Example
    problem: str


class Outcome(NamedTuple):
    conversion: Conversion
    rules_in_play: set[str]


def convert_example(
    example: Example, rules: RuleSet, style: Style = Style.GUARDS, settings: Settings | None = None
) -> Outcome:
    workspace = Workspace({_PATH: Role.OWN}, lambda _: example.code.encode(), rules, settings or Settings())
    conversion = convert_file(_PATH, workspace.document(_PATH), workspace.context(_PATH), style)
    needs = gather_needs(workspace, [_PATH], {_PATH: uses_of(conversion.document, workspace.context(_PATH))})
    in_play = {finding.rule for finding in conversion.findings} | set(_header_rules(workspace, needs))
    return Outcome(conversion, in_play)


def _header_rules(workspace: Workspace, needs: Needs) -> Iterator[str]:
    rules = workspace.rules
    yield from (rule.id for name in needs.names if (rule := defining_rule(name, rules)))
    yield from (shim.id for shim in needed_shims(needs, find_ownership(workspace, needs), rules))


def needs_more_than_source(rule: Rule) -> bool:
    """Only a compiler's error, or a setting, brings the rule into play."""
    is_repair = isinstance(rule, Rewrite) and isinstance(rule.matcher, Diagnostic)
    return is_repair or (isinstance(rule, Shim) and rule.optional)


def settings_for(rule: Rule) -> Settings:
    is_native = isinstance(rule, Lint | Rewrite) and rule.where.native_warp
    return Settings(native_warp=(_PATH,) if is_native else ())


def rocm_side(document: Document) -> str:
    """The text less the CUDA branches of hipport's guards, and less the guards' own lines."""
    guards = find_guards(document)
    return apply_edits(
        document.text, [Edit(*each.whole, document.text[slice(*each.rocm)]) for each in guards]
    )


def run_examples(rule: Rule, rules: RuleSet) -> Iterator[Failure]:
    for example in () if needs_more_than_source(rule) else (*rule.matching, *rule.ignored):
        if problem := _problem(rule, example, rules):
            yield Failure(rule, example, problem)


def _problem(rule: Rule, example: Example, rules: RuleSet) -> str:
    conversion, in_play = convert_example(example, rules, settings=settings_for(rule))
    matches = (
        _has_effect(rule, example, rules, conversion)
        if isinstance(rule, Vocabulary)
        else (rule.finding_id if isinstance(rule, Lint) else rule.id) in in_play
    )
    if refusal := next((each for each in conversion.findings if each.rule == "safety-check"), None):
        return refusal.message
    if example in rule.matching and not matches:
        return "the rule does not match this example"
    if example in rule.ignored and matches:
        return "the rule matches an example that it should ignore"
    shows_guard = "USE_ROCM" in example.becomes or "#else" in example.becomes
    result = conversion.document.text if shows_guard else rocm_side(conversion.document)
    return "" if shows(rule, example.becomes, result) else f"expected `{example.becomes}` in:\n{result}"


def shows(rule: Rule, expected: str, text: str) -> bool:
    """Blanks do not count, unless they are what the rule edits."""
    if isinstance(rule, Rewrite) and isinstance(rule.matcher, SpacedBrackets):
        return expected in text
    return tokens_of(expected) in tokens_of(text)


def _has_effect(rule: Vocabulary, example: Example, rules: RuleSet, conversion: Conversion) -> bool:
    """Without the vocabulary there would be other findings or other edits."""
    without = copy(rules)
    without.terms = merged_terms(each for each in rules.by_id.values() if each is not rule)
    return convert_example(example, without).conversion.findings != conversion.findings
