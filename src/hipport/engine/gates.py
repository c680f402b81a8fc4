"""Chooses, for each `#if` on CUDA's macros, the branch that the ROCm build takes.

That is the branch which a recent NVIDIA GPU takes, unless it holds something that HIP cannot
compile. Then it is the nearest portable one. If there is none, a finding says what is lost.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from hipport.engine import conditions
from hipport.engine.blockers import Blocker, find_blockers
from hipport.engine.context import Context, Hit
from hipport.model import Edit
from hipport.rules.kinds import Gate, Rewrite
from hipport.syntax.builds import NVIDIA, Build, is_rocm_only
from hipport.syntax.conditions import Macros, integer, truth
from hipport.syntax.declarations import names_declared_in
from hipport.syntax.directives import Branch, Chain, possible_choices
from hipport.syntax.document import Document
from hipport.syntax.expansion import Expander
from hipport.syntax.lexer import mask, tokenize
from hipport.syntax.statements import function_around

_ERROR_DIRECTIVE = "#error"
_NOT_BLANK = re.compile(r"\S")
_ABORT = re.compile(r"\bassert\s*\(\s*(?:0|false|!\s*\")|\b__trap\s*\(")


class GateEdit(NamedTuple):
    rule: Rewrite
    branch: Branch
    edits: list[Edit]


@dataclass
class _Decision:
    """The conditions of one chain as they are to read, and the rule behind each change."""

    chain: Chain
    tests: list[str]
    rules: dict[int, Rewrite] = field(default_factory=dict)
    hits: list[Hit] = field(default_factory=list)

    def choices(self, macros: Macros) -> list[Branch]:
        positions = possible_choices(map(conditions.parsed, self.tests), macros)
        return [self.chain.branches[position] for position in positions]

    def change(self, position: int, test: str, rule: Rewrite) -> None:
        if test != self.tests[position]:
            self.tests[position], self.rules[position] = test, rule


def decide_gates(document: Document, context: Context) -> tuple[list[GateEdit], list[Hit]]:
    if not document.conditionals.chains:
        return [], []
    chooser = _Chooser(document, context)
    # Inner chains go first: one that cannot avoid a blocker hands it on to the chain around it.
    decisions = {chain: chooser.decide(chain) for chain in reversed(document.conditionals.chains)}
    edits, hits = [], []
    reached: set[Branch | None] = {None}
    for chain in document.conditionals.chains:
        if chain.parent not in reached:
            continue
        decision = decisions[chain]
        for build in (Build.HIP_HOST, Build.HIP_DEVICE):
            reached.update(decision.choices(document.builds[build]))
        hits += decision.hits
        for position, rule in decision.rules.items():
            branch = chain.branches[position]
            changes = conditions.directive_edits(document, branch.directive, decision.tests[position])
            edits.append(GateEdit(rule, branch, changes))
    return edits, hits


class _Chooser:
    def __init__(self, document: Document, context: Context) -> None:
        self.document, self.context = document, context
        self.device = document.builds[Build.HIP_DEVICE]
        self.inner: dict[Branch | None, list[_Decision]] = defaultdict(list)
        self._expanders = cache(self._expanders_for)

    def decide(self, chain: Chain) -> _Decision:
        tests = [conditions.condition_text(self.document, branch.directive) for branch in chain.branches]
        decision = _Decision(chain, tests)
        names = chain.tested_names
        # A chain with a ROCm branch of its own has been ported by hand.
        if not any(
            is_rocm_only(branch.chosen_by) and branch.directive.name != "else" for branch in chain.branches
        ):
            direct = [
                (rule, gate) for rule, gate in self.context.rules.gates if not names.isdisjoint(gate.macros)
            ]
            for rule, gate in sorted(direct, key=lambda pair: pair[1].architecture):
                if gate.architecture:
                    self._choose_architecture(decision, rule, gate)
                elif gate.hip_macro and not self._has_hip_twin(chain, gate):
                    self._choose_compiler(decision, rule, gate, alone=len(direct) == 1)
                if not gate.architecture:
                    self._report_newer_version(decision, gate)
            if rule_behind := next(
                (self._derived[name] for name in sorted(names) if name in self._derived), None
            ):
                self._hold_off(decision, rule_behind)
            for rule, gate in self.context.rules.gates:
                if gate.architecture and (rule_behind is rule or not names.isdisjoint(gate.macros)):
                    self._keep_body(decision, rule, gate)
        self.inner[chain.parent].append(decision)
        return decision

    def _choose_compiler(self, decision: _Decision, rule: Rewrite, gate: Gate, alone: bool) -> None:
        others = [
            name for _, other in self.context.rules.gates if other.architecture for name in other.macros
        ]
        host = self.document.builds[Build.HIP_HOST]
        both_passes = {k: v for k, v in self.device.items() if host.get(k) == v and k not in others}
        gained = set(decision.choices({**both_passes, **gate.macros})) - set(decision.choices(both_passes))
        blocker = self._first_blocker([branch for branch in decision.chain.branches if branch in gained])
        # Leaving out a whole section of declarations for one bad line would hide that line's finding.
        if (
            blocker
            and alone
            and (self._has_code(decision.choices(self.device)) or self._in_function(decision))
        ):
            self._report_loss(decision, blocker)
            return
        for position, test in enumerate(decision.tests):
            decision.change(
                position, conditions.emulating(test, both_passes, gate.macros, gate.hip_macro), rule
            )

    def _choose_architecture(self, decision: _Decision, rule: Rewrite, gate: Gate) -> None:
        if self._has_hip_twin(decision.chain, gate):
            return
        preferred = next(iter(gate.macros.values()))
        numbers = {integer(token.text) or 0 for test in decision.tests for token in tokenize(test)}
        candidates = {number + step for number in numbers if number >= 100 for step in (-1, 0, 1)}
        higher = sorted(number for number in candidates if number > preferred)
        lower = sorted((number for number in candidates if number < preferred), reverse=True)

        def choices(value: int | None) -> list[Branch]:
            return decision.choices({**self.device, **dict.fromkeys(gate.macros, value)})

        chosen: int | None = preferred
        blocker = self._first_blocker(choices(preferred))
        if blocker:
            portable = [value for value in (*lower, *higher) if not self._first_blocker(choices(value))]
            chosen = next((value for value in portable if self._has_code(choices(value))), None)
            if chosen is None and portable:
                chosen = portable[0]
        elif not self._has_code(choices(preferred)):
            for value in (value for value in higher if self._has_code(choices(value))):
                if not (blocker := self._first_blocker(choices(value))):
                    chosen = value
                    break
        for position, test in enumerate(decision.tests):
            values = dict.fromkeys(gate.macros, chosen)
            decision.change(position, conditions.emulating(test, self.device, values, gate.hip_macro), rule)
        if chosen is None:
            self._hold_off(decision, rule)
        if blocker:
            self._report_loss(decision, blocker, runs_host_branch=chosen is None)

    def _hold_off(self, decision: _Decision, rule: Rewrite) -> None:
        """Keep the ROCm build out of unportable branches that a macro with a stand-in value would open."""
        branches = decision.chain.branches
        blockers = {branch: self._first_blocker([branch]) for branch in branches}
        portable = [branch for branch in branches if not blockers[branch]]
        # Looks past the edit of an earlier run, so that the finding lasts as long as the gap does.
        blocker = self._first_blocker(decision.choices({**self.device, "USE_ROCM": None}))
        fallback = self._has_code(portable)
        if not blocker or not (fallback or blocker.is_ptx):
            return
        has_else = branches[-1].directive.name == "else"
        if has_else and not portable:
            return
        for position, branch in enumerate(branches):
            if branch not in decision.choices(self.device) or not blockers[branch]:
                continue
            if branch.directive.name == "else":
                position = branches.index(portable[-1])
            wanted = branch.directive.name == "else"
            if truth(conditions.parsed(decision.tests[position]), self.device) is not wanted:
                decision.change(
                    position, conditions.forced(decision.tests[position], wanted, "USE_ROCM"), rule
                )
        self._report_loss(decision, blocker)
        if not decision.hits and rule.gate and not rule.gate.hip_macro and not blocker.is_ptx:
            self._report(decision, "older-branch-taken", blocker.name)

    def _keep_body(self, decision: _Decision, rule: Rewrite, gate: Gate) -> None:
        """Open a branch that, behind the project's own macros, asks for a newer GPU than the stand-in."""
        branches = decision.chain.branches
        if decision.hits or (self._has_code(branches[-1:]) and branches[-1].directive.name == "else"):
            return
        if all(truth(conditions.parsed(test), self.device) is not None for test in decision.tests):
            return
        tests = [mask(test) for test in decision.tests]
        preferred, *newer = (
            [branches[position] for position in expander.choices(tests)] for expander in self._expanders(gate)
        )
        if self._has_code(preferred) or not self._in_function(decision):
            return
        for taken in newer:
            if len(taken) == 1 and self._has_code(taken) and taken[0] in decision.choices(self.device):
                if blocker := self._first_blocker(taken):
                    self._report(decision, "branch-left-out", blocker.name)
                else:
                    position = branches.index(taken[0])
                    decision.change(
                        position, conditions.forced(decision.tests[position], True, gate.hip_macro), rule
                    )
                return

    def _expanders_for(self, gate: Gate) -> list[Expander]:
        """The project's macros as they come out for the stand-in GPU, and for each newer one."""
        documents = [*self.context.included(), self.document]
        cuda = {name: value for _, each in self.context.rules.gates for name, value in each.macros.items()}
        values = [*gate.macros.values(), *gate.newer]
        given = [{**NVIDIA, **cuda, **dict.fromkeys(gate.macros, value)} for value in values]
        return [Expander(documents, macros, self._derived.keys() - cuda.keys()) for macros in given]

    def _report_newer_version(self, decision: _Decision, gate: Gate) -> None:
        newest = {
            **self.device,
            **gate.macros,
            **{name: 10**9 for name, value in gate.macros.items() if value > 1},
        }
        if decision.hits or self._has_code(decision.choices(self.device)):
            return
        current = decision.choices({**self.device, **gate.macros})
        if (
            decision.choices(newest) != current
            and self._has_code(decision.choices(newest))
            and self._in_function(decision)
        ):
            self._report(decision, "branch-needs-newer-cuda", "")

    def _report(self, decision: _Decision, rule_id: str, name: str) -> None:
        span = conditions.body_span(decision.chain.branches[0].directive)
        decision.hits[:] = [Hit(self.context.rules.lint(rule_id), span, name)]

    def _report_loss(self, decision: _Decision, blocker: Blocker, runs_host_branch: bool = False) -> None:
        taken = decision.choices(self.device)
        if self._first_blocker(taken) or blocker.name == _ERROR_DIRECTIVE:
            return  # The one has a finding of its own, and the other is no loss.
        if not self._has_code(taken):
            lost = "branch-left-out" if self._in_function(decision) else "declarations-left-out"
            self._report(decision, lost, blocker.name)
        elif runs_host_branch:
            self._report(decision, "host-branch-on-gpu", blocker.name)

    def _first_blocker(self, branches: Sequence[Branch]) -> Blocker | None:
        """The first thing in `branches` that the ROCm build would fail on."""
        pending = list(reversed(branches))
        while pending:
            branch = pending.pop()
            if blocker := self._blockers.get(branch):
                return blocker
            pending += [taken for decision in self.inner[branch] for taken in decision.choices(self.device)]
        errors = (d for b in branches for d in self.document.directives_in(b.body) if d.name == "error")
        direct = (
            Blocker(d.start, _ERROR_DIRECTIVE, False)
            for d in errors
            if self.document.branch_at(d.start) in branches
        )
        return next(direct, None)

    @cached_property
    def _blockers(self) -> Mapping[Branch | None, Blocker]:
        blockers = find_blockers(self.document, self.context)
        return {self.document.branch_at(blocker.offset): blocker for blocker in reversed(blockers)}

    def _has_code(self, branches: Sequence[Branch]) -> bool:
        """One of `branches` does or defines something, other than giving up."""
        for branch in branches:
            code = self.document.code[branch.body.start : branch.body.end]
            lines = [
                line for line in code.split("\n") if not re.match(r"\s*(#(?!\s*(define|include))|$)", line)
            ]
            if lines and not (_ABORT.search(code) and code.count(";") <= 3):
                return True
        return False

    def _in_function(self, decision: _Decision) -> bool:
        return function_around(self.document, decision.chain.start) is not None

    def _has_hip_twin(self, chain: Chain, gate: Gate) -> bool:
        """An `#if` for HIP's own macro does the same job, beside this chain or first in a branch."""
        for other in self._hip_only_chains:
            gaps = [(chain.end, other.start), (other.end, chain.start)]
            gaps += [(branch.body.start, other.start) for branch in chain.branches[1:]]
            if gate.hip_macro in other.branches[0].directive.test and any(
                self._is_blank(*gap) for gap in gaps
            ):
                ours, theirs = (
                    names_declared_in(self.document, each.branches[0].body) for each in (chain, other)
                )
                if function_around(self.document, chain.start) is not None or ours & theirs:
                    return True
        return False

    def _is_blank(self, start: int, end: int) -> bool:
        return start <= end and not _NOT_BLANK.search(self.document.code, start, end)

    @cached_property
    def _hip_only_chains(self) -> list[Chain]:
        return [
            chain for chain in self.document.conditionals.chains if is_rocm_only(chain.branches[0].chosen_by)
        ]

    @cached_property
    def _derived(self) -> Mapping[str, Rewrite]:
        """The macros that have a stand-in value on ROCm, or depend on one, each with the rule behind it."""
        gates = self.context.rules.gates
        sources = {name: rule for rule, gate in gates for name in gate.macros}
        numeric = {name for _, gate in gates for name, value in gate.macros.items() if value > 1}
        derived = {name: sources[name] for name in numeric}
        documents = [self.document, *self.context.included()]
        if all(each.names.isdisjoint(numeric) for each in documents):
            return {}
        dependencies = [pair for each in documents for pair in each.macro_inputs]
        while more := {
            name: derived[min(inputs & derived.keys())]
            for name, inputs in dependencies
            if name not in derived and not inputs.isdisjoint(derived)
        }:
            derived |= more
        edited = {name for _, gate in gates if gate.hip_macro for name in gate.macros}
        return {name: rule for name, rule in derived.items() if name not in edited}
