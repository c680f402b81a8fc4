"""Which calls in a function order the memory accesses of threads."""

from bisect import bisect_left
from collections.abc import Callable

from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, calls_reaching, functions_named
from hipport.sema.dataflow import assignments_to, object_of, stripped
from hipport.sema.types import UNKNOWN, Type, named_type, type_of
from hipport.syntax.document import memoized
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit


class Barriers:
    """A function's barriers, which part it into regions."""

    def __init__(self, nodes: list[Node]) -> None:
        self._starts = sorted(each.end for each in nodes)

    def region(self, node: Node) -> int:
        return bisect_left(self._starts, node.start + 1)

    def region_after(self, node: Node) -> int:
        return bisect_left(self._starts, node.end + 1)


@memoized
def _is_barrier(unit: Unit, kind: str, declared: frozenset[str]) -> Callable[[str], bool]:
    def test(name: str) -> bool:
        if name in declared or word(kind).fullmatch(name):
            return True
        # One whose definition is out of sight can only be known by its name.
        is_hinted = bool(word("barrier-name").search(name))
        return is_hinted and not functions_named(unit, name) and name not in unit.macros.names

    return test


@memoized
def barriers_in(function: Function, kind: str, declared: frozenset[str]) -> Barriers:
    """`kind` names the word for the toolkit's barriers, and `declared` has the user's own."""
    tree, names = function.tree, function.names
    found = calls_reaching(function, _is_barrier(function.unit, kind, declared))
    found += [each for name in names & {"asm", "__asm__", *declared} for each in tree.named(name)]
    # A declared barrier may be a macro, which the tree no longer shows.
    found += [each for name in declared & names for each in tree.made_by(name)]
    if kind == "ordering":
        found += [
            each
            for each in function.calls_matching(word("cub-member"))
            if cub_class(each).startswith("Block")
        ]
    return Barriers(found)


def construction_of(call: Node) -> Node | None:
    """The arguments that the object of a call was made with, as in `Sorter(room).Sort(keys)`."""
    owner = object_of(call)
    owner = owner and stripped(owner)
    if owner and owner.type == "identifier":
        return next((each.value for each in assignments_to(owner)), None)
    return (
        owner and owner.children[-1]
        if owner and owner.type in ("call_expression", "compound_literal_expression")
        else None
    )


def cub_type(call: Node) -> Type:
    """Of the object whose member is called."""
    owner = object_of(call)
    owner = owner and owner.unwrapped
    if not owner:
        return UNKNOWN
    return named_type(owner.children[0]) if owner.type == "call_expression" else type_of(owner)


def cub_class(call: Node) -> str:
    """Such as `BlockReduce`, if the call is of a member of one of CUB's collective classes."""
    kind = cub_type(call)
    name = kind.name.rpartition("::")[2]
    return name if not kind.definition and word("cub-class").fullmatch(name) else ""
