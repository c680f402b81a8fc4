"""Chooses, for each `#if` on CUDA's macros, the branch that the ROCm build takes.

That is the branch which a recent NVIDIA GPU takes, unless it holds something that HIP cannot
compile. Then it is the nearest portable one. If there is none, a finding says what is lost.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import NamedTuple

from hipport.engine.conditionals import edit
from hipport.engine.conditionals.branches import (
    derived_macros,
    expanders,
    has_code,
    has_hip_twin,
    is_in_function,
    is_ported_by_hand,
)
from hipport.engine.conditionals.unportable import Blocker, find_blockers
from hipport.engine.context import Context, Hit
from hipport.model import Edit
from hipport.rules.kinds import Rewrite
from hipport.rules.matchers import Conditions, Gate
from hipport.syntax.document import Document
from hipport.syntax.lexer import mask, tokenize
from hipport.syntax.preprocessor.conditions import Macros, integer, truth
from hipport.syntax.preprocessor.directives import Branch, Chain, possible_choices
from hipport.syntax.preprocessor.expansion import Expander
from hipport.syntax.preprocessor.passes import Build, is_rocm_only

_ERROR_DIRECTIVE = "#error"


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
        positions = possible_choices(map(edit.parsed, self.tests), macros)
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
        if decision.rules:
            for build in (Build.HIP_HOST, Build.HIP_DEVICE):
                reached.update(decision.choices(document.builds[build]))
        else:
            reached.update(branch for branch in chain.branches if branch.chosen_by & Build.HIP)
        hits += decision.hits
        for position, rule in decision.rules.items():
            branch = chain.branches[position]
            changes = edit.directive_edits(document, branch.directive, decision.tests[position])
            edits.append(GateEdit(rule, branch, changes))
    return edits, hits


class _Chooser:
    def __init__(self, document: Document, context: Context) -> None:
        self.document, self.context = document, context
        self.device = document.builds[Build.HIP_DEVICE]
        self.inner: dict[Branch | None, list[_Decision]] = defaultdict(list)
        self._found: dict[Branch, Blocker | None] = {}
        self._has_code = partial(has_code, document, included=context.included)
        self._hip_chains = [c for c in document.conditionals.chains if is_rocm_only(c.branches[0].chosen_by)]
        self._expanders: dict[str, list[Expander]] = {}

    def decide(self, chain: Chain) -> _Decision:
        tests = [edit.condition_text(self.document, branch.directive) for branch in chain.branches]
        decision = _Decision(chain, tests)
        if not is_ported_by_hand(chain):
            self._port(decision)
        self.inner[chain.parent].append(decision)
        return decision

    def _port(self, decision: _Decision) -> None:
        names, gates = decision.chain.tested_names, self.context.rules.gates
        direct = [(rule, gate) for rule, gate in gates if not names.isdisjoint(gate.macros)]
        for rule, gate in sorted(direct, key=lambda pair: pair[1].architecture):
            if gate.hip_macro and has_hip_twin(self.document, decision.chain, gate, self._hip_chains):
                return
            if gate.architecture:
                self._choose_architecture(decision, rule, gate)
                continue
            if gate.hip_macro:
                self._choose_compiler(decision, rule, gate, alone=len(direct) == 1)
            self._report_newer_version(decision, gate)
        if not direct and decision.chain is self.document.include_guard:
            return  # Which spares most headers a look at all that they include.
        behind = [self._derived[name] for name in sorted(names) if name in self._derived]
        if behind:
            self._hold_off(decision, behind[0])
        for rule, gate in gates:
            if gate.architecture and (rule in behind or (rule, gate) in direct):
                self._keep_body(decision, rule, gate)

    def _choose_compiler(self, decision: _Decision, rule: Rewrite, gate: Gate, alone: bool) -> None:
        others = [
            name for _, other in self.context.rules.gates if other.architecture for name in other.macros
        ]
        host = self.document.builds[Build.HIP_HOST]
        both_passes = {k: v for k, v in self.device.items() if host.get(k) == v and k not in others}
        gained = set(decision.choices({**both_passes, **gate.macros})) - set(decision.choices(both_passes))
        blocker = self._first_blocker([branch for branch in decision.chain.branches if branch in gained])
        if blocker and alone:
            in_function = is_in_function(self.document, decision.chain)
            in_macro = self.document.directive_at(blocker.offset) is not None and blocker.is_ptx
            # Leaving out a whole section of declarations for one bad line would hide that line's finding.
            if in_function or self._has_code(decision.choices(self.device), counting_macros=in_macro):
                self._report_loss(decision, blocker, runs_host_branch=not in_function)
                return
        for position, test in enumerate(decision.tests):
            decision.change(position, edit.emulating(test, both_passes, gate.macros, gate.hip_macro), rule)

    def _choose_architecture(self, decision: _Decision, rule: Rewrite, gate: Gate) -> None:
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
        macro = self._compiler_macro if self._is_for_both_passes(choices(chosen), gate) else gate.hip_macro
        for position, test in enumerate(decision.tests):
            values = dict.fromkeys(gate.macros, chosen)
            decision.change(position, edit.emulating(test, self.device, values, macro), rule)
        if chosen is None:
            self._hold_off(decision, rule)
        if blocker:
            self._report_loss(decision, blocker, runs_host_branch=chosen is None)

    def _is_for_both_passes(self, taken: Sequence[Branch], gate: Gate) -> bool:
        """clang checks device code in the host pass too, so functions need their qualifiers there."""
        code = self.document.code
        return bool(taken) and all(
            gate.both_passes and gate.both_passes.fullmatch(code, *branch.body) for branch in taken
        )

    @property
    def _compiler_macro(self) -> str:
        gates = (gate for _, gate in self.context.rules.gates)
        return next(gate.hip_macro for gate in gates if gate.hip_macro and not gate.architecture)

    def _hold_off(self, decision: _Decision, rule: Rewrite) -> None:
        """Keep the ROCm build out of unportable branches that a macro with a stand-in value would open."""
        branches = decision.chain.branches
        blockers = {branch: self._first_blocker([branch]) for branch in branches}
        portable = [branch for branch in branches if not blockers[branch]]
        # Looks past the edit of an earlier run, so that the finding lasts as long as the gap does.
        macro = self.context.guard_macro()
        blocker = self._first_blocker(decision.choices({**self.device, macro: None}))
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
            if truth(edit.parsed(decision.tests[position]), self.device) is not wanted:
                decision.change(position, edit.forced(decision.tests[position], wanted, macro), rule)
        self._report_loss(decision, blocker)
        is_version = isinstance(rule.matcher, Conditions) and not rule.matcher.gate.hip_macro
        if not decision.hits and is_version and not blocker.is_ptx:
            self._report(decision, "older-branch-taken", blocker.name)

    def _keep_body(self, decision: _Decision, rule: Rewrite, gate: Gate) -> None:
        """Open a branch that, behind the project's own macros, asks for a newer GPU than the stand-in."""
        branches = decision.chain.branches
        if decision.hits or (self._has_code(branches[-1:]) and branches[-1].directive.name == "else"):
            return
        if all(truth(edit.parsed(test), self.device) is not None for test in decision.tests):
            return
        if rule.id not in self._expanders:
            self._expanders[rule.id] = expanders(self._documents, self.context.rules, gate, self._derived)
        tests = [mask(test) for test in decision.tests]
        preferred, *newer = (
            [branches[position] for position in expander.choices(tests)]
            for expander in self._expanders[rule.id]
        )
        if self._has_code(preferred) or not is_in_function(self.document, decision.chain):
            return
        for taken in newer:
            if len(taken) == 1 and self._has_code(taken) and taken[0] in decision.choices(self.device):
                if blocker := self._first_blocker(taken):
                    self._report(decision, "branch-left-out", blocker.name)
                else:
                    position = branches.index(taken[0])
                    decision.change(
                        position, edit.forced(decision.tests[position], True, gate.hip_macro), rule
                    )
                return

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
            and is_in_function(self.document, decision.chain)
        ):
            self._report(decision, "branch-needs-newer-cuda", "")

    def _report(self, decision: _Decision, rule_id: str, name: str) -> None:
        span = edit.body_span(decision.chain.branches[0].directive)
        decision.hits[:] = [Hit(self.context.rules.lint(rule_id), span, name)]

    def _report_loss(self, decision: _Decision, blocker: Blocker, runs_host_branch: bool = False) -> None:
        taken = decision.choices(self.device)
        if self._first_blocker(taken) or blocker.name == _ERROR_DIRECTIVE:
            return  # The one has a finding of its own, and the other is no loss.
        if not self._has_code(taken):
            holds_kernel = (
                self.document.code.find("__global__", decision.chain.start, decision.chain.end) >= 0
            )
            is_work = holds_kernel or is_in_function(self.document, decision.chain)
            self._report(decision, "branch-left-out" if is_work else "declarations-left-out", blocker.name)
        elif runs_host_branch:
            self._report(decision, "host-branch-on-gpu", blocker.name)

    def _first_blocker(self, branches: Sequence[Branch]) -> Blocker | None:
        """The first thing in `branches` that the ROCm build would fail on."""
        if blocker := next(filter(None, map(self._blocker_within, branches)), None):
            return blocker
        return next(filter(None, map(self._errors.get, branches)), None)

    def _blocker_within(self, outer: Branch) -> Blocker | None:
        """Each answer is kept, since a chain asks about all that is nested in it."""
        pending = [outer]
        while outer not in self._found:
            branch = pending[-1]
            taken = [each for decision in self.inner[branch] for each in decision.choices(self.device)]
            if unknown := [each for each in taken if each not in self._found]:
                pending += unknown
                continue
            blockers = (self._blockers.get(branch), *map(self._found.get, reversed(taken)))
            self._found[pending.pop()] = next(filter(None, blockers), None)
        return self._found[outer]

    @cached_property
    def _errors(self) -> Mapping[Branch | None, Blocker]:
        return {
            self.document.branch_at(directive.start): Blocker(directive.start, _ERROR_DIRECTIVE, False)
            for directive in reversed(self.document.directives)
            if directive.name == "error"
        }

    @cached_property
    def _blockers(self) -> Mapping[Branch | None, Blocker]:
        blockers = find_blockers(self.document, self.context)
        return {self.document.branch_at(blocker.offset): blocker for blocker in reversed(blockers)}

    @cached_property
    def _documents(self) -> list[Document]:
        return [*self.context.included(), self.document]

    @cached_property
    def _derived(self) -> Mapping[str, Rewrite]:
        return derived_macros(self._documents, self.context.rules)
