"""Which parts of a function run after which, and the conditions under which they run."""

from collections.abc import Iterator
from enum import Enum
from itertools import chain, pairwise
from typing import NamedTuple

from hipport.syntax.document import memoized
from hipport.syntax.tree import Node

LOOPS = frozenset({"for_statement", "for_range_loop", "while_statement", "do_statement"})
BLOCKS = frozenset({"compound_statement", "case_statement"})
JUMPS = frozenset(f"{kind}_statement" for kind in ("return", "break", "continue", "goto", "throw"))
AND, OR = ("&&", "and"), ("||", "or")


class Cause(Enum):
    BRANCH = "branch"
    LOOP = "loop"
    EXIT = "exit"
    """An earlier `return`, `break` or `continue`."""


class Condition(NamedTuple):
    cause: Cause
    test: Node
    holds: bool
    """The code runs where the test has this value."""


@memoized
def outwards(node: Node) -> tuple[Node, ...]:
    """The node and those around it, up to the body of its function or lambda."""
    found = [node]
    while (outer := found[-1].parent) and outer.type not in ("lambda_expression", "function_definition"):
        found.append(outer)
    return tuple(found)


def is_statement(node: Node) -> bool:
    return node.type.endswith("_statement") or node.type in ("declaration", "for_range_loop")


def statement_of(node: Node) -> Node:
    """The innermost one. For a condition, that is the whole `if` or loop."""
    return next(filter(is_statement, chain([node], node.ancestors())), node)


def statements_of(block: Node) -> list[Node]:
    return block.children[1:] if block.field("value") else block.children


@memoized
def loops_around(node: Node) -> list[Node]:
    """Innermost first. The `do { } while (0)` of a macro is no loop."""
    loops = (each for each in outwards(node) if each.type in LOOPS)
    return [each for each in loops if not (test := test_of(each)) or test.text not in ("0", "false")]


def test_of(statement: Node) -> Node | None:
    """The condition of an `if`, a `switch`, a loop or a `?:`."""
    test = statement.field("condition")
    test = test.field("value") if test and test.type == "condition_clause" else test
    return test and test.unwrapped


def is_constexpr(branch: Node) -> bool:
    return branch.type == "if_statement" and branch.all_children[1].type == "constexpr"


def target_of(jump: Node) -> Node | None:
    """The loop or `switch` that a `break` or `continue` belongs to."""
    kinds = {"break_statement": LOOPS | {"switch_statement"}, "continue_statement": LOOPS}.get(jump.type, ())
    return next((each for each in outwards(jump) if each.type in kinds), None)


@memoized
def final_jump(statement: Node) -> Node | None:
    """The jump with which a statement or block ends."""
    while statement.type in BLOCKS | {"else_clause"} and statement.children:
        statement = statement.children[-1]
    return statement if statement.type in JUMPS else None


def ends_before(earlier: Node, later: Node) -> bool:
    return earlier.end <= later.start


def can_follow(earlier: Node, later: Node) -> bool:
    """They are in this order and are no alternatives, and no jump that comes with `earlier` skips `later`."""
    for inner, outer in pairwise(outwards(earlier)) if earlier.precedes(later) else ():
        jump = final_jump(inner) if inner.type.endswith("statement") and not inner.holds(later) else None
        if jump and (not (target := target_of(jump)) or target.holds(later)):
            return False
        if outer.holds(later):
            is_choice = outer.type in ("if_statement", "conditional_expression")
            return not is_choice or inner == outer.field("condition")
    return False


def dominates(earlier: Node, later: Node) -> bool:
    """The statement of `earlier` has run whenever `later` does."""
    statement = statement_of(earlier)
    parent = statement.parent
    if statement.holds(later) or not parent:
        return earlier.precedes(later)
    is_in_sequence = parent.type in BLOCKS or statement.type == "declaration"
    return is_in_sequence and parent.holds(later) and earlier.precedes(later)


@memoized
def conditions_of(node: Node) -> list[Condition]:
    """All that decides whether a node is reached, the nearest first."""
    found = list(enclosing_conditions(node))
    for jump in jumps_in(outwards(node)[-1]):
        if _skips(jump, node):
            taken = (each for each in enclosing_conditions(jump, node) if each.cause is Cause.BRANCH)
            found += [Condition(Cause.EXIT, each.test, not each.holds) for each in taken]
    return found


def enclosing_conditions(node: Node, apart_from: Node | None = None) -> Iterator[Condition]:
    """Of the branches and loops around a node, up to the first that also holds `apart_from`."""
    for inner, outer in pairwise(outwards(node)):
        kind = outer.type
        if apart_from and outer.holds(apart_from):
            return
        if kind == "binary_expression" and inner == outer.field("right"):
            if (sign := outer.field_text("operator")) in (*AND, *OR):
                yield Condition(Cause.BRANCH, outer.children[0].unwrapped, sign in AND)
        elif kind in ("if_statement", "conditional_expression"):
            if inner != outer.field("condition") and not is_constexpr(outer) and (test := test_of(outer)):
                yield Condition(Cause.BRANCH, test, inner == outer.field("consequence"))
        elif (
            (kind in LOOPS or kind == "switch_statement")
            and inner == outer.field("body")
            and (test := test_of(outer))
        ):
            yield Condition(Cause.LOOP if kind in LOOPS else Cause.BRANCH, test, holds=True)


@memoized
def jumps_in(body: Node) -> list[Node]:
    """Those of a function or lambda, less those of the lambdas inside it."""
    keywords = ("return", "break", "continue", "goto")
    jumps = (each.parent for word in keywords for each in body.tree.named(word) if body.holds(each))
    return [each for each in jumps if each and each.type in JUMPS and outwards(each)[-1] == body]


def _skips(jump: Node, node: Node) -> bool:
    if jump.holds(node) or jump.type == "goto_statement":
        return False
    if jump.type == "return_statement":
        common = next(each for each in outwards(jump) if each.holds(node))
        is_repeated = any(loop.holds(node) for loop in loops_around(jump))
        return is_repeated or (jump.precedes(node) and common.type != "if_statement")
    left = target_of(jump)
    if not left or left.type == "switch_statement" or not left.fields("body")[0].holds(node):
        return False
    return jump.precedes(node) or (jump.type == "break_statement" and left in loops_around(jump))


def alternatives_to(node: Node) -> Iterator[tuple[Node, Node]]:
    """Each piece of code that runs instead of a node, after the test that decides between the two."""
    for inner, outer in pairwise(outwards(node)):
        if outer.type in ("if_statement", "conditional_expression") and not is_constexpr(outer):
            arms = [*outer.fields("consequence"), *outer.fields("alternative")]
            if inner in arms and (test := test_of(outer)):
                yield from ((test, arm) for arm in arms if arm != inner)
        elif inner.type == "case_statement" and outer.parent and (test := test_of(outer.parent)):
            yield from ((test, arm) for arm in outer.children if arm != inner)


def repeated_by_goto(node: Node) -> list[Node]:
    """The statements from a label to the last `goto` back to it, if the node is among them."""
    gotos = [each for each in jumps_in(outwards(node)[-1]) if each.type == "goto_statement"]
    for block in (each for each in outwards(node) if gotos and each.type in BLOCKS):
        for first in reversed(block.children):
            label = first.field_text("label") if first.type == "labeled_statement" else ""
            back = [each for each in gotos if each.field_text("label") == label and block.holds(each)]
            between = [each for each in block.children if back and first.start <= each.start]
            repeated = [each for each in between if not back[-1].precedes(each)]
            if any(each.holds(node) for each in repeated):
                return repeated
    return []
