"""Finds the reads by which a lane may get what another of its warp has stored, with no barrier between."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from hipport.engine.hazards.barriers import Barriers
from hipport.engine.hazards.elements import Element, elements_of, is_shared
from hipport.engine.hazards.registry import limited
from hipport.sema.calls import Function, arguments_for
from hipport.sema.control_flow import Cause, can_follow, conditions_of, loops_around
from hipport.sema.divergence import WARP, atom_divergence, facts_at, is_by_lane
from hipport.sema.polynomials import Polynomial, polynomial, variable
from hipport.sema.types import type_of
from hipport.syntax.tree import Node


class Exchange(NamedTuple):
    store: Element
    read: Element
    loop: Node | None = None
    """The read is in this loop's next round."""


class Array:
    """One array's plain accesses in a function, by the regions between its barriers."""

    def __init__(self, name: Node, function: Function, barriers: Barriers, *, is_shared: bool) -> None:
        self.name, self._barriers, self._is_declared_shared = name, barriers, is_shared
        self.regions: dict[int, list[Element]] = defaultdict(list)
        self._overlaps: dict[tuple[str, str], bool] = {}
        for each in elements_of(name, function):
            region = barriers.region(each.site)
            is_in_helper_with_barrier = each.site != each.access.whole and region != barriers.region_after(
                each.site
            )
            if (each.reads or each.writes) and not is_in_helper_with_barrier:
                self.regions[region].append(each)
        for region, found in self.regions.items():
            if any(each.writes for each in found) and any(each.reads for each in found):
                self.regions[region] = limited(found, name)

    @cached_property
    def _is_shared(self) -> bool:
        """Otherwise it is volatile or a parameter, and only the steps of a reduction or scan count."""
        return self._is_declared_shared or any(map(is_shared, arguments_for(self.name)))

    @cached_property
    def _stores_by_shape(self) -> dict[str, list[Element]]:
        found = defaultdict(list)
        for store in (each for region in self.regions.values() for each in region if each.writes):
            found[store.shape].append(store)
        return found

    def exchanges(self) -> Iterator[Exchange]:
        """For each read, the first store that another lane may have made for it."""
        stores = {region: [each for each in found if each.writes] for region, found in self.regions.items()}
        for region, elements in list(self.regions.items()):
            for read in (each for each in elements if each.reads):
                pairs = [
                    Exchange(each, read) for each in stores[region] if each.site.start <= read.site.start
                ]
                for loop in (
                    each for each in loops_around(read.site) if self._barriers.region(each) == region
                ):
                    last = stores.get(self._barriers.region_after(loop), [])
                    pairs += [Exchange(each, read, loop) for each in last if loop.holds(each.site)]
                found = filter(self._is_exchange, pairs)
                if first := next(found, None):
                    yield first
                    if not first.loop and first.store.spacing == 1 and any(each.loop for each in pairs):
                        # A barrier before the loop does nothing for its later rounds.
                        yield from islice(
                            (each for each in found if each.loop and each.store.spacing == 1), 1
                        )

    def _is_exchange(self, pair: Exchange) -> bool:
        store, read, loop = pair
        if store is read or (not loop and store.effect.holds(read.site)):
            return False
        if store.members != read.members or not self._is_from_another_lane(store, read):
            return False
        if loop:  # Only the steps of one reduction or scan, and not a loop that moves on through the array.
            moves_on = any(
                each.update and loops_around(each.update)[0] == loop for each in store.position.atoms
            )
            return (
                not is_after(read, store)
                and not moves_on
                and (store.by_lane == read.by_lane or _is_partners(store, read))
            )
        # A store that comes last in a loop may be followed by the barrier that comes first in it.
        left = (each for each in loops_around(store.site) if not each.holds(read.site))
        is_parted = any(self._barriers.region(each) != self._barriers.region(store.site) for each in left)
        return is_after(read, store) and not is_parted and not _is_beyond_the_stores(store, read)

    def _is_from_another_lane(self, store: Element, read: Element) -> bool:
        if store.key == read.key:  # One lane may hand a value round.
            return not read.by_lane and _is_chosen(store) and read.spacing == 1 and self._is_shared
        if (pair := (store.key, read.key)) not in self._overlaps:
            self._overlaps[pair] = self._may_overlap(store, read)
        if (
            not self._overlaps[pair]
            or store.spacing > 1
            or (store.by_lane != read.by_lane and is_first_lanes_own(read, store))
        ):
            return False
        # A lane that also stores to its partner's element has the pair to itself.
        is_paired = _is_partners(store, read)
        same = self._stores_by_shape.get(read.shape, ())
        return not any(each.spacing == 1 for each in same if is_paired or not read.site.precedes(each.site))

    def _may_overlap(self, store: Element, read: Element) -> bool:
        if store.by_lane != read.by_lane:
            is_dealt = bool(store.by_lane) and (
                _is_partners(store, read) or _is_dealt_differently(store, read)
            )
            return is_dealt and self._is_shared
        strides = list(self._strides(store))
        distance = read.position - store.position if strides else store.position
        return any(_is_near(distance, each) for each in strides) and (
            _is_tree_step(distance) or self._is_shared
        )

    def _strides(self, store: Element) -> Iterator[Polynomial]:
        """How far apart the elements of neighbouring lanes may be."""
        # In the idiom itself any index will do, whatever the caller passes.
        takes_any = (
            not (store.by_lane or self._is_declared_shared) and "volatile" in type_of(self.name).qualifiers
        )
        for atoms, factor in store.position.terms:
            for index, atom in enumerate(atoms):
                if is_by_lane(atom) or (takes_any and not atom.is_counter):
                    yield Polynomial(((atoms[:index] + atoms[index + 1 :], factor),))


def is_after(later: Element, earlier: Element) -> bool:
    return not earlier.effect.holds(later.site) and can_follow(earlier.site, later.site)


def is_first_lanes_own(read: Element, store: Element) -> bool:
    """Only the first lane reads, and it reads the element that it stored."""
    is_fixed = not any(each.is_counter for each in read.position.atoms)
    return is_fixed and read.position.offset == store.position.offset and read.spacing > 1


def _is_chosen(store: Element) -> bool:
    """One lane makes it. Most stores have no branch around them, which is quicker to see."""
    return (
        any(
            each.cause is not Cause.LOOP
            for each in conditions_of(store.site) + conditions_of(store.access.whole)
        )
        and store.spacing > 1
    )


def _is_beyond_the_stores(store: Element, read: Element) -> bool:
    """Under `if (lane < step)`, the lanes that are read are not those that store."""
    bounds = (each.right for each in facts_at(store.access.whole) if each.sign == "<" and each.right)
    return any(polynomial(each, store.bindings) == read.position - store.position for each in bounds)


def _is_near(distance: Polynomial, stride: Polynomial) -> bool:
    """It is a number of strides that stays within a warp, or a number that changes."""
    [(unit, size)] = stride.terms
    return all(
        not factor % size
        and abs(factor // size) < WARP
        and set(unit) <= set(atoms)
        and all(each in unit or each.is_changed for each in atoms)
        for atoms, factor in distance.terms
    )


def _is_tree_step(distance: Polynomial) -> bool:
    """A power of two, or a variable that does not just count."""
    [(atoms, factor), *others] = distance.terms
    return (
        not others
        and abs(factor).bit_count() == 1
        and all(each.node or not each.is_counter for each in atoms)
    )


def _is_partners(store: Element, read: Element) -> bool:
    """As `cells[lane ^ step]` is, where `cells[lane]` is stored."""
    flipped = (each for each in read.by_lane.atoms if each.sign == "^")
    return any(
        read.position - variable(each) + own == store.position for each in flipped for own in each.operands
    )


def _is_dealt_differently(store: Element, read: Element) -> bool:
    """The two go through one part of the array, but deal its elements out to the lanes in different ways."""
    stored, wanted = store.position, read.position
    lanes, others = ({each for each in position.leaves if is_by_lane(each)} for position in (stored, wanted))
    if not others <= lanes:
        return False
    varying = (wanted - stored).having(lambda atom: atom.is_counter or atom_divergence(atom))
    rest = (wanted - stored - varying).value
    if rest is None or not all(each.update or atom_divergence(each) for each in varying.leaves):
        return False  # A size that is not known may lie between the two.
    if any(each.is_changed and each.node and not atom_divergence(each) for each in stored.atoms):
        return False  # As for the half of a double buffer that is in use.
    return abs(rest) < WARP * max(abs(factor) for _, factor in store.by_lane.terms)
