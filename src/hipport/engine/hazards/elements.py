"""The accesses to an array in a function, also through pointers into it and in the helpers that get those."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hipport.engine.hazards import glances
from hipport.sema.calls import CALLS_TOO_DEEP, DEEPEST_CALL, Function, bindings_of, targets_of
from hipport.sema.control_flow import statement_of
from hipport.sema.dataflow import (
    Access,
    Mode,
    accesses_named,
    accesses_to,
    assignments_to,
    is_own_member,
    is_variable,
    mentions_in,
    name_of,
    resolved,
    symbol_of,
    variable_of,
)
from hipport.sema.declarators import declared_by
from hipport.sema.divergence import is_by_lane
from hipport.sema.launches import local_spacing
from hipport.sema.polynomials import Atom, Bindings, Polynomial, constant, polynomial, variable
from hipport.sema.types import symbols_of, type_of
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import Kind, index_of
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node

_COUNTER = Regex(r"\w+@\d+")


@dataclass(eq=False)
class Element:
    """An element of an array, or a pointer into one."""

    access: Access
    rank: int
    """How many subscripts lead from the access's name to an element."""
    origin: "Element | None" = None
    """The pointer that the name holds."""
    call: tuple[Node, Function] | None = None
    """By which that pointer came into this function."""

    @cached_property
    def site(self) -> Node:
        """In the function that has the array."""
        if not self.origin or self.access.name.tree is self.root.tree:
            return self.access.whole
        return self.call[0] if self.call and self.call[0].tree is self.root.tree else self.origin.site

    @property
    def root(self) -> Node:
        return self.origin.root if self.origin else self.access.name

    @property
    def effect(self) -> Node:
        """What has run to its end when a store has taken place."""
        return (
            (self.site.parent or self.site) if self.site == self.access.whole and self.writes else self.site
        )

    @property
    def reads(self) -> bool:
        return self.access.mode in (Mode.READ, Mode.UPDATE)

    @property
    def writes(self) -> bool:
        return self.access.mode in (Mode.WRITE, Mode.UPDATE)

    @cached_property
    def ranks(self) -> list[int]:
        """Before each step, and after the last."""
        found = [self.rank]
        for step in self.access.steps:
            if step.type == "field_expression":
                is_last = step == self.access.whole and len(found) > 1 and not self.access.call
                found.append(0 if is_last else len(type_of(step).shape))
            else:
                found.append(
                    found[-1] + (0 if step.type == "binary_expression" else 1 if _is_address(step) else -1)
                )
        return found

    @cached_property
    def members(self) -> tuple[str, ...]:
        own = tuple(name_of(each) for each in self.access.steps if each.type == "field_expression")
        return (*(self.origin.members if self.origin else ()), *own)

    @cached_property
    def bindings(self) -> Bindings:
        outer = self.origin.bindings if self.origin else ()
        given = bindings_of(*self.call).items() if self.call else None
        return outer if given is None else tuple((name, polynomial(value, outer)) for name, value in given)

    @cached_property
    def position(self) -> Polynomial:
        """In elements from the start of the array. The length of a row is an unknown."""
        total = self.origin.position if self.origin else constant(0)
        for step, rank in zip(self.access.steps, self.ranks, strict=False):
            if step.type == "field_expression" and total:
                break
            if step.type in ("subscript_expression", "binary_expression") and rank > 0:
                index = step.children[-1]
                index = (
                    index.children[0] if index.type == "subscript_argument_list" and index.children else index
                )
                stride = variable(Atom(f"row {rank}")) if rank > 1 else constant(1)
                total += (
                    polynomial(index, self.bindings)
                    * stride
                    * constant(-1 if step.field_text("operator") == "-" else 1)
                )
        return total

    @cached_property
    def key(self) -> str:
        return str(self.position)

    @cached_property
    def shape(self) -> str:
        """The same for two loops that go through the same positions."""
        return "+".join(sorted(_COUNTER.sub("@", self.key).split("+")))

    @cached_property
    def by_lane(self) -> Polynomial:
        """The part of its position that differs between lanes."""
        return self.position.having(is_by_lane)

    @cached_property
    def spacing(self) -> int:
        """One thread in this many makes the access."""
        return max(local_spacing(self.site), local_spacing(self.access.whole))


def _is_address(step: Node) -> bool:
    return step.type == "pointer_expression" and step.text.startswith("&")


def elements_of(array: Node, function: Function) -> list[Element]:
    """In the order of their sites. `array` is any use of its name, in the function or in a helper of it."""
    rank, symbols = len(type_of(array).shape), symbols_of(array)
    own = accesses_to(array) if array.tree is function.tree else []
    found = list(_elements(own, rank, None, None, frozenset()))
    is_outer = is_variable(array) and any(each.entry for each in symbols)
    for call, helper in helpers_naming(function, frozenset([name_of(array)])) if is_outer else ():
        named = accesses_named(helper.tree, name_of(array))
        uses = [each for each in named if is_variable(each.name) and symbols_of(each.name) == symbols]
        origin = Element(Access(call, call, Mode.READ), rank)
        found += _elements(uses, rank, origin, (call, helper), frozenset([helper]))
    return sorted(found, key=lambda each: each.site.start)


def helpers_naming(function: Function, names: frozenset[str]) -> Iterator[tuple[Node, Function]]:
    """The calls that reach one of these volatile members or globals without being passed it."""
    for call in function.calls(glances.volatile_users(function, names)):
        targets, callee = targets_of(call), call.children[0]
        is_same_object = callee.type != "field_expression" or is_own_member(callee)
        if is_same_object and len(targets) == 1 and targets[0] is not function and not targets[0].is_kernel:
            yield call, targets[0]


def _elements(
    uses: list[Access],
    rank: int,
    origin: Element | None,
    call: tuple[Node, Function] | None,
    open_calls: frozenset[Function],
) -> Iterator[Element]:
    for use in (each for each in uses if each.mode is not Mode.DECLARE):
        element = Element(use, rank, origin, call)
        left = element.ranks[-1]
        if left <= 0 or use.mode is Mode.ATOMIC:
            yield element
        elif (alias := _alias_of(use)) and (
            later := [each for each in accesses_to(alias) if use.name.precedes(each.name)]
        ):
            yield from _elements(later, len(type_of(alias).shape) or left, element, None, open_calls)
        elif use.call and len(open_calls) == DEEPEST_CALL:
            element.site.tree.give_up(CALLS_TOO_DEEP)
        elif use.call and len(targets := targets_of(use.call)) == 1 and targets[0] not in open_calls:
            for name in (
                name for name, value in bindings_of(use.call, targets[0]).items() if value == use.whole
            ):
                inside = [
                    each for each in accesses_named(targets[0].tree, name) if each.name.type == "identifier"
                ]
                yield from _elements(inside, left, element, (use.call, targets[0]), open_calls | {targets[0]})


def _alias_of(pointer: Access) -> Node | None:
    """The variable that gets this pointer, and never another."""
    parent = pointer.whole.parent
    if not parent or parent.type not in ("init_declarator", "assignment_expression") or pointer.changes:
        return None
    name = next(mentions_in(parent.children[0]), None)
    return name if name and [each.whole for each in assignments_to(name)] == [parent] else None


def is_shared(pointer: Node) -> bool:
    """It points into a `__shared__` variable, directly or through a variable with one definition."""
    names = filter(None, map(variable_of, (pointer, resolved(pointer))))
    return any((symbol := symbol_of(each)) and "__shared__" in symbol.specifiers for each in names)


@memoized
def shared_variables(function: Function) -> list[Node]:
    """The names in its own `__shared__` declarations."""
    declarations = (
        map(statement_of, function.tree.named("__shared__")) if "__shared__" in function.names else ()
    )
    return [name for each in declarations for symbol in declared_by(each) if (name := symbol.name_node)]


@memoized
def _shared_sources(document: Document) -> frozenset[str]:
    """The shared variables outside functions, and the helpers that hand out dynamic shared memory."""
    found: set[str] = set()
    for use in document.occurrences(["__shared__"]):
        entry = index_of(document).at(use.start)
        if entry and entry.kind is Kind.DECLARATION:
            found |= entry.names
        elif (
            entry
            and document.before(use.start) == "extern"
            and "__global__" not in document.code[slice(*entry.head)]
        ):
            found.add(entry.parent.name if entry.parent and entry.name.startswith("operator") else entry.name)
    return frozenset(found)


def outer_shared_names(function: Function) -> frozenset[str]:
    """The names in a function that lead to shared memory declared outside it. This needs no tree."""
    sources = (_shared_sources(each) for each in function.unit.holding("__shared__"))
    return frozenset().union(*(function.names & each for each in sources)) - {function.name}


def outer_shared_variables(function: Function) -> Iterator[Node]:
    """A use of each shared variable from outside the function, and each pointer to a helper's memory."""
    for name in sorted(outer_shared_names(function)):
        for use in function.tree.named(name):
            if use.type == "identifier" and (symbol := symbol_of(use)) and "__shared__" in symbol.specifiers:
                yield use
                break
            names = (each.name_node for each in declared_by(statement_of(use)))
            yield from (each for each in names if each and type_of(each).is_pointer)
