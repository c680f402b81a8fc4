"""Integer expressions as sums of products, so that subscripts compare however they are spelled."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from hipport.sema.constants import value_of
from hipport.sema.dataflow import (
    assignments_to,
    definition_of,
    is_variable,
    mentions_in,
    reaching,
    spelling,
    stripped,
    updates_around,
)
from hipport.syntax.document import memoized
from hipport.syntax.tree import Node

_MOST_TERMS = 32


@dataclass(frozen=True, order=True)
class Atom:
    """A value that is not taken apart."""

    key: str
    node: Node | None = field(default=None, compare=False)
    is_counter: bool = False
    """It changes from one round of a loop to the next. With no node, it is the number of the round."""
    sign: str = ""
    """For an operation that is no sum or product."""
    divisor: int = 0
    """For a quotient by a constant."""
    operands: tuple["Polynomial", ...] = field(default=(), compare=False)
    update: Node | None = field(default=None, compare=False)
    """What moves the number of a round on."""

    @property
    def is_changed(self) -> bool:
        """The function assigns it more than once."""
        return self.is_counter or "@" in self.key


Product = tuple[Atom, ...]


@dataclass(frozen=True)
class Polynomial:
    terms: tuple[tuple[Product, int], ...] = ()
    """Each product with its coefficient, sorted. The constant's product is empty."""

    def __bool__(self) -> bool:
        return bool(self.terms)

    def __str__(self) -> str:
        return "+".join(
            "*".join([str(factor), *(each.key for each in atoms)]) for atoms, factor in self.terms
        )

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return _sum([*self.terms, *other.terms])

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + other * constant(-1)

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        return _sum((tuple(sorted(a + b)), m * n) for a, m in self.terms for b, n in other.terms)

    @property
    def offset(self) -> int:
        return dict(self.terms).get((), 0)

    @property
    def value(self) -> int | None:
        return None if self.atoms else self.offset

    @property
    def atoms(self) -> list[Atom]:
        return [atom for atoms, _ in self.terms for atom in atoms]

    @property
    def leaves(self) -> list[Atom]:
        """The atoms, with quotients and the like taken apart."""
        return [
            leaf
            for atom in self.atoms
            for leaf in [each for part in atom.operands for each in part.leaves] or [atom]
        ]

    def having(self, test: Callable[[Atom], object]) -> "Polynomial":
        """The terms in which an atom passes the test."""
        return Polynomial(tuple(term for term in self.terms if any(map(test, term[0]))))


def _sum(terms: Iterable[tuple[Product, int]]) -> Polynomial:
    total: Counter[Product] = Counter()
    for atoms, factor in terms:
        total[atoms] += factor
    return Polynomial(tuple(sorted(term for term in total.items() if term[1])))


def constant(value: int) -> Polynomial:
    return _sum([((), value)])


def variable(atom: Atom) -> Polynomial:
    return Polynomial((((atom,), 1),))


Bindings = tuple[tuple[str, Polynomial], ...]
"""The values of a function's parameters in one call."""


@memoized
def polynomial(node: Node, bindings: Bindings) -> Polynomial:
    node = stripped(node)
    if node.type == "binary_expression":
        found = _operation(node, bindings)
        return found if len(found.terms) <= _MOST_TERMS else _opaque(node)
    if is_variable(node) and (assignments_to(node) or node.text in dict(bindings)):
        return _variable(node, dict(bindings), bindings)
    value = value_of(node)
    return _opaque(node) if value is None else constant(value)


def _opaque(node: Node) -> Polynomial:
    return variable(Atom(spelling(node), node))


def _variable(name: Node, values: Mapping[str, Polynomial], bindings: Bindings) -> Polynomial:
    if value := definition_of(name):
        return polynomial(value, bindings)
    earlier, updates = reaching(name), updates_around(name)
    if not earlier and not updates:
        return values[name.text] if name.text in values else _opaque(name)
    key = f"{spelling(name)}@{(updates or earlier)[-1].whole.span.start}"
    first = earlier[0].value if earlier and earlier[0].operator == "=" else None
    # A counter that moves in even steps is its first value, and a step for each round.
    if first and len(updates) == 1 and set(earlier[1:]) <= set(updates):
        step, sign = updates[0].value, updates[0].operator
        if sign in ("++", "--", "+=", "-=") and not (step and any(map(updates_around, mentions_in(step)))):
            size = (polynomial(step, bindings) if step else constant(1)) * constant(1 if "+" in sign else -1)
            return polynomial(first, bindings) + size * variable(
                Atom(key, is_counter=True, update=updates[0].whole)
            )
    return variable(Atom(key, name, is_counter=bool(updates)))


def _operation(node: Node, bindings: Bindings) -> Polynomial:
    sign = node.field_text("operator")
    left, right = (polynomial(each, bindings) for each in (node.children[0], node.children[-1]))
    if sign in ("+", "-", "*"):
        return left + right if sign == "+" else left - right if sign == "-" else left * right
    if (value := value_of(node)) is not None:
        return constant(value)
    number = right.value or 0
    if sign in ("<<", ">>") and 0 <= number < 64 and right.value is not None:
        return left * constant(1 << number) if sign == "<<" else _quotient(left, 1 << number)
    if sign == "/" and number > 0:
        return _quotient(left, number)
    modulus = number if sign == "%" else number + 1 if sign == "&" and not number & (number + 1) else 0
    if modulus > 1:
        return left - constant(modulus) * _quotient(left, modulus)
    is_counter = any(each.is_counter for each in left.atoms + right.atoms)
    return variable(Atom(f"({left}){sign}({right})", node, is_counter, sign, operands=(left, right)))


def _quotient(dividend: Polynomial, divisor: int) -> Polynomial:
    if all(factor % divisor == 0 for _, factor in dividend.terms) or dividend.value is not None:
        return _sum((atoms, factor // divisor) for atoms, factor in dividend.terms)
    is_counter = any(each.is_counter for each in dividend.atoms)
    return variable(Atom(f"({dividend})/{divisor}", None, is_counter, "/", divisor, (dividend,)))
