"""A rule finds and edits the same, however its examples are spelled."""

import os
import re
from random import Random

import pytest
from respelling import RESPELLINGS, namespace, respelled

from hipport.pipeline.examples import convert_example, needs_more_than_source, rocm_side, settings_for
from hipport.rules.ruleset import builtin_rules
from hipport.syntax.lexer import NAME, mask

RULES = builtin_rules()
FILE_SCOPE_NAME = re.compile("|".join(name for shim in RULES.shims for name in shim.when_declared))
ROUNDS = int(os.environ.get("HIPPORT_FUZZ_ROUNDS", "1"))


def outcome(rule, example, text, written):
    """The rules in play, how many edits each made, and the names that those brought in."""
    conversion, in_play = convert_example(example._replace(code=text), RULES, settings=settings_for(rule))
    counts = {f"{rule_id} x{count}" for (rule_id, _), count in conversion.ported.items()}
    return in_play | counts | set(NAME.findall(mask(rocm_side(conversion.document)))) - written


def differences(rule, example, seed):
    """Respell in every way at once. If that changes the outcome, say which step did."""
    random, steps = Random(f"{rule.id} {seed}"), [("", example.code)]
    # A namespace changes the meaning of an example that is about what is declared at file scope.
    in_play = convert_example(example, RULES).rules_in_play if FILE_SCOPE_NAME.search(example.code) else ()
    is_about_file_scope = example.alone or any(
        shim.when_declared for shim in RULES.shims if shim.id in in_play
    )
    for respelling in RESPELLINGS:
        if not (respelling is namespace and is_about_file_scope):
            steps.append((respelling.__name__, respelled(steps[-1][1], respelling, RULES.builds, random)))
    written = {name for _, text in steps for name in NAME.findall(mask(text))}
    expected = outcome(rule, example, example.code, written)
    for name, text in steps if outcome(rule, example, steps[-1][1], written) != expected else ():
        if (found := outcome(rule, example, text, written)) != expected:
            return [f"{name}: lost {sorted(expected - found)}, gained {sorted(found - expected)} in\n{text}"]
    return []


@pytest.mark.parametrize(
    "rule",
    [rule for rule in RULES.by_id.values() if rule.matching and not needs_more_than_source(rule)],
    ids=lambda rule: rule.id,
)
def test_respelling_changes_nothing(rule):
    examples = (*rule.matching, *rule.ignored)
    problems = [
        each for example in examples for seed in range(ROUNDS) for each in differences(rule, example, seed)
    ]
    assert not problems, "\n".join(problems)
