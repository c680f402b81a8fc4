"""Reports the places where an NVIDIA GPU does work and the ROCm build is left with a stub.

It reads a file after its neutral edits, so it sees whatever the choice of branches could not avoid.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from hipport.engine.conditionals.branches import derived_macros, expanders, is_in_function, is_ported_by_hand
from hipport.engine.conditionals.edit import body_span
from hipport.engine.conditionals.stubs import Effect, Stubs
from hipport.engine.context import Context, Hit
from hipport.model import Span
from hipport.sema.control_flow import test_of
from hipport.syntax.dialect import PARENTHESES
from hipport.syntax.document import Document, memoized
from hipport.syntax.lexer import NAME
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.expansion import Expander
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node

_CONSTANT = Regex(r"\bconst(?:expr)?\s+[\w\s:]*?\b(\w+)\s*=([^;{}]+);")
_TEST = Regex(r"\b(?:if\s*(?:constexpr\s*)?|(?P<assertion>(?:static_)?assert)\s*)\(")
_ARGUMENTS = Regex(PARENTHESES)
_MESSAGE = Regex(r',\s*".*', re.DOTALL)
_DEEPEST_CONSTANT = 4


def find_stubs(document: Document, context: Context) -> Iterator[Hit]:
    search = _Search(document, context)
    yield from search.in_chains()
    yield from search.in_tests()


class _Search:
    def __init__(self, document: Document, context: Context) -> None:
        self._document, self._rules = document, context.rules
        self._documents = [*context.included(), document]
        self._unit = context.unit(document)
        self._stubs = Stubs(document, context.included)
        self._derived = derived_macros(self._documents, context.rules)
        self._macros = {*context.rules.gate_macros, *self._derived}

    @cached_property
    def _gpus(self) -> list[Expander]:
        """The project's macros on the NVIDIA GPU that the ROCm build stands in for, and on each newer one."""
        gate = next(gate for _, gate in self._rules.gates if gate.architecture)
        return expanders(self._documents, self._rules, gate, self._derived)

    def _hit(self, effect: Effect, span: Span, name: str) -> Hit:
        return Hit(
            self._rules.lint("fallback-gives-up" if effect.gives_up else "fallback-is-empty"), span, name
        )

    def in_chains(self) -> Iterator[Hit]:
        for chain in self._document.conditionals.chains:
            is_reached = not chain.parent or chain.parent.seen_by & Build.HIP_DEVICE
            if (
                is_reached
                and not self._macros.isdisjoint(chain.tested_names)
                and not is_ported_by_hand(chain)
            ):
                yield from self._in_chain(chain)

    def _in_chain(self, chain: Chain) -> Iterator[Hit]:
        tests = [branch.directive.test for branch in chain.branches]
        on_nvidia = [[chain.branches[position] for position in gpu.choices(tests)] for gpu in self._gpus]
        possible = [branch for branch in chain.branches if branch.chosen_by & Build.HIP_DEVICE]
        # Where an edit has shut the branch of the stand-in GPU, ROCm takes whatever is left.
        taken = [branch for branch in possible if branch in on_nvidia[0]] or (on_nvidia[0] and possible)
        others = [choice for choice in on_nvidia if len(choice) <= 1 and choice != taken]
        if len(taken) != 1 or not others:
            return
        span = body_span(chain.branches[0].directive)
        if is_in_function(self._document, chain):
            effect = self._stubs.effect(taken[0].body)
            if _loses(effect, [self._stubs.effect(each[0].body) if each else None for each in others]):
                yield self._hit(effect, span, "this branch")
        for name, effect in self._stubs.definitions(taken[0].body).items():
            elsewhere = (self._stubs.definitions(each[0].body).get(name) for each in others if each)
            if effect is not Effect.WORKS and Effect.WORKS in elsewhere:
                yield self._hit(effect, span, f"`{name}`")
                return

    def in_tests(self) -> Iterator[Hit]:
        """Plain `if`s and assertions on the architecture."""
        code, names = self._document.code, self._macros.union(self._constants)
        for test in _TEST.finditer(code) if not names.isdisjoint(self._document.names) else ():
            if not (listed := _ARGUMENTS.match(code, test.end() - 1)):
                continue
            span = Span(test.end(), listed.end() - 1)
            is_seen = (
                self._document.is_code(test.start())
                and self._document.seen_by(test.start()) & Build.HIP_DEVICE
            )
            if not is_seen or names.isdisjoint(NAME.findall(code, *span)):
                continue
            if test["assertion"]:
                here, *newer = self._choices(_MESSAGE.sub("", code[slice(*span)]))
                if here == [1] and [0] in newer:
                    yield self._hit(Effect.STOPS, span, "this assertion")
            elif (node := self._unit.node_at(test.start())) and node.type == "if_statement":
                yield from (
                    () if node.parent and node.parent.type == "else_clause" else self._in_if(node, span)
                )

    def _in_if(self, statement: Node, span: Span) -> Iterator[Hit]:
        tests, arms = list[str](), [statement]
        while (
            len(arms) > len(tests)
            and arms[-1].type == "if_statement"
            and (test := test_of(branch := arms.pop()))
        ):
            tests.append(test.text)
            arms += [
                *branch.fields("consequence"),
                *(each.children[0] for each in branch.fields("alternative")),
            ]

        def effect(position: int) -> Effect | None:
            return self._stubs.effect(arms[position].span) if position < len(arms) else None

        here, *newer = self._choices(*tests)
        others = [effect(each[0]) for each in newer if len(each) == 1 and each != here]
        if len(here) == 1 and _loses(taken := effect(here[0]) or Effect.NOTHING, others):
            yield self._hit(taken, span, "this branch")

    def _choices(self, *tests: str) -> list[list[int]]:
        """For each GPU, the positions of the tests that may be the first to hold, `else` included."""
        return [
            gpu.choices([*(self._with_constants(test, gpu) for test in tests), "1"]) for gpu in self._gpus
        ]

    def _with_constants(self, test: str, gpu: Expander, depth: int = 0) -> str:
        def value(name: re.Match[str]) -> str:
            values = {text for branch, text in self._constants.get(name[0], ()) if _may_take(gpu, branch)}
            is_known = len(values) == 1 and depth < _DEEPEST_CONSTANT
            return f"({self._with_constants(values.pop(), gpu, depth + 1)})" if is_known else name[0]

        return NAME.sub(value, test)

    @cached_property
    def _constants(self) -> dict[str, list[tuple[Branch | None, str]]]:
        """Those that depend on the architecture, each with its values and the branches that hold them."""
        found: dict[str, list[tuple[Branch | None, str]]] = {}
        for document in (each for each in self._documents if not self._macros.isdisjoint(each.names)):
            for constant in _constants_in(document):
                branch = document.branch_at(constant.start())
                inputs = {*NAME.findall(constant[2]), *(branch.chain.tested_names if branch else ())}
                if any(name in self._macros or name in found for name in inputs):
                    found.setdefault(constant[1], []).append((branch, constant[2]))
        return found


@memoized
def _constants_in(document: Document) -> list[re.Match[str]]:
    return list(_CONSTANT.finditer(document.code))


def _loses(taken: Effect, others: Sequence[Effect | None]) -> bool:
    """None stands for a GPU that takes no branch, and carries on with the rest of the function."""
    if taken is Effect.WORKS:
        return False
    return Effect.WORKS in others or (taken in (Effect.STOPS, Effect.RETURNS) and None in others)


def _may_take(gpu: Expander, branch: Branch | None) -> bool:
    return all(
        each.chain.branches.index(each)
        in gpu.choices([other.directive.test for other in each.chain.branches])
        for each in (branch.outwards() if branch else ())
        if len(each.chain.branches) > 1
    )
