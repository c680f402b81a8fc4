"""Which calls in a function order the memory accesses of threads."""

from bisect import bisect_left

from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, functions_named, leading_to, user_at
from hipport.sema.control_flow import outwards, test_of
from hipport.sema.dataflow import assignments_to, object_of, stripped, updates_around, variables_in
from hipport.sema.types import UNKNOWN, Type, named_type, type_of
from hipport.syntax.document import Document, memoized
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_TEMPORARIES = ("call_expression", "compound_literal_expression")
_ASM = frozenset({"asm", "__asm__"})


class Barriers:
    """A function's barriers, which part it into regions."""

    def __init__(self, nodes: list[Node]) -> None:
        self._starts = sorted(each.end for each in nodes)

    def region(self, node: Node) -> int:
        return bisect_left(self._starts, node.start + 1)

    def region_after(self, node: Node) -> int:
        return bisect_left(self._starts, node.end + 1)


@memoized
def _written(document: Document, kind: str) -> frozenset[str]:
    """The toolkit's barriers that a file names, and its helpers that have one in assembly."""
    found = frozenset(each[0] for each in word(kind).finditer(document.code) if each[0] in document.names)
    statements = (each for each in document.occurrences(_ASM) if _is_barrier_asm(document, each.start))
    return found.union(name for each in statements for name in user_at(document, each.start))


def _is_barrier_asm(document: Document, offset: int) -> bool:
    return bool(word("barrier-asm").search(document.text, offset, document.code.find(";", offset)))


@memoized
def _barrier_names(unit: Unit, kind: str, declared: frozenset[str]) -> frozenset[str]:
    return leading_to(unit, declared | unit.in_sight.of_all(_written, kind))


@memoized
def barriers_in(function: Function, kind: str, declared: frozenset[str]) -> Barriers:
    """`kind` names the word for the toolkit's barriers, and `declared` has the user's own."""
    tree, unit = function.tree, function.unit
    # One whose definition is out of sight can only be known by its name.
    hinted = (each for each in function.called_names if word("barrier-name").search(each))
    found = function.calls(
        _barrier_names(unit, kind, declared).union(each for each in hinted if not functions_named(unit, each))
    )
    statements = (each for name in _ASM & function.names for each in tree.named(name))
    found += [
        each
        for each in statements
        if not each.is_written or _is_barrier_asm(function.document, each.span.start)
    ]
    # A declared barrier may be a macro, which the tree no longer shows.
    found += [each for name in declared & function.names for each in (*tree.named(name), *tree.made_by(name))]
    if kind == "ordering":
        found += [
            each
            for each in function.calls_matching(word("cub-member"))
            if cub_class(each).startswith("Block")
        ]
    return Barriers([each for each in found if not _is_left_out_at_last(each)])


def _is_left_out_at_last(barrier: Node) -> bool:
    """As in `if (stride > 32) __syncthreads();`, which leaves the last rounds of a loop to one warp."""
    branch = next((each for each in outwards(barrier)[:4] if each.type == "if_statement"), None)
    test = (
        test_of(branch)
        if branch and not branch.field("alternative") and branch.text.count(";") == 1
        else None
    )
    return test is not None and any(
        each.operator in (">>=", "/=") for name in variables_in(test) for each in updates_around(name)
    )


def construction_of(call: Node) -> Node | None:
    """The arguments that the object of a call was made with, as in `Sorter(room).Sort(keys)`."""
    if not (owner := object_of(call)):
        return None
    if (owner := stripped(owner)).type == "identifier":
        return next((each.value for each in assignments_to(owner)), None)
    return owner.children[-1] if owner.type in _TEMPORARIES else None


def cub_type(call: Node) -> Type:
    """Of the object whose member is called."""
    if not (owner := object_of(call)):
        return UNKNOWN
    owner = owner.unwrapped
    return named_type(owner.children[0]) if owner.type in _TEMPORARIES else type_of(owner)


def cub_class(call: Node) -> str:
    """Such as `BlockReduce`, if the call is of a member of one of CUB's collective classes."""
    kind = cub_type(call)
    name = kind.name.rpartition("::")[2]
    return name if not kind.definition and word("cub-class").fullmatch(name) else ""
