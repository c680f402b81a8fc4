"""Finds the places where a thread takes a spin lock, and those where it gives the lock back."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hipport.rules.vocabulary import word
from hipport.sema.calls import (
    Function,
    bindings_of,
    calls_reaching,
    function_of,
    functions_named,
    known_value,
    names_from,
    reaches,
    targets_of,
)
from hipport.sema.control_flow import (
    JUMPS,
    ends_before,
    loops_around,
    repeated_by_goto,
    statement_of,
    test_of,
)
from hipport.sema.dataflow import (
    Access,
    Mode,
    accesses_named,
    accesses_to,
    arguments_of,
    assignments_to,
    base_of,
    definition_of,
    is_variable,
    name_of,
    object_of,
    sources_of,
    spelling,
    stripped,
    variable_of,
    variables_in,
)
from hipport.sema.divergence import comparisons, depends_on_data
from hipport.sema.symbols import acyclic
from hipport.syntax.document import memoized
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_LONGEST_WRAPPER = 16
"""In statements."""
_MOST_WRAPPERS = 6
Names = frozenset[str]
"""A lock goes by the names of the variables and members through which it is reached."""
Declared = frozenset[tuple[str, str]]
"""The user's own functions that take a lock, each with the one that gives it back."""


class Acquisition(NamedTuple):
    """After it, the thread holds a lock."""

    node: Node
    """A call, or the type of a variable that holds the lock until its scope ends."""
    lock: Names
    loop: tuple[Node, ...] = ()
    """What is repeated until the call succeeds. Empty if the called function does the waiting."""
    holders: tuple[Function, ...] = ()
    """The functions that do."""

    @property
    def statement(self) -> Node:
        return self.loop[0] if self.loop else statement_of(self.node)

    @property
    def is_scoped(self) -> bool:
        return self.node.type != "call_expression"


@acyclic(list[Acquisition]())
def acquisitions_in(body: Node, declared: Declared) -> list[Acquisition]:
    function = function_of(body)
    found = _acquisitions(function, declared) if function else ()
    return sorted(found, key=lambda each: each.node.start)


def _acquisitions(function: Function, declared: Declared) -> Iterator[Acquisition]:
    own, unit = dict(declared), function.unit
    names = (
        each
        for each in function.called_names
        if may_hold(unit, each, declared) or _may_attempt(unit, each, 0)
    )
    for call in function.calls(names):
        if name_of(call) in own:
            yield Acquisition(call, _names_of(object_of(call)))
        elif (loop := _loop_around(call)) and (lock := attempt(call)) and _waits(call, loop):
            yield Acquisition(call, lock, loop)
        elif targets := [each for each in targets_of(call) if _held_on_return(each, declared)]:
            lock = _outside(call, targets[0], _held_on_return(targets[0], declared))
            yield Acquisition(call, lock, holders=tuple(targets))
    for name in (each for each in sorted(function.names) if may_hold(unit, each, declared)):
        makers = functions_named(unit, name) if functions_named(unit, f"~{name}") else []
        if holders := tuple(each for each in makers if _held_on_return(each, declared)):
            types = (each for each in function.tree.named(name) if statement_of(each).type == "declaration")
            yield from (Acquisition(each, frozenset([name]), holders=holders) for each in types)


@memoized
def may_hold(unit: Unit, name: str, declared: Declared) -> bool:
    """A call of this name leads, through short functions, to a loop around an attempt. This needs no tree."""

    def helpers(caller: str) -> Iterator[Function]:
        return filter(_is_short, functions_named(unit, caller))

    names = names_from(unit, name, lambda caller: (n for each in helpers(caller) for n in each.called_names))
    return any(each in dict(declared) or any(map(may_spin, helpers(each))) for each in names)


def may_spin(function: Function) -> bool:
    """It has a loop with no counter, and what may be an attempt. This needs no tree."""
    macros = map(function.unit.macros.definitions, function.names & function.unit.macros.names)
    texts = [function.code, *(each.text for definitions in macros for each in definitions)]
    return any(map(word("open-loop").search, texts)) and any(
        _may_attempt(function.unit, each, 0) for each in function.called_names
    )


@memoized
def _may_attempt(unit: Unit, name: str, depth: int) -> bool:
    if word("lock-attempt").fullmatch(name):
        return not depth or not word("counting-attempt").fullmatch(name)
    helpers = filter(_is_short, functions_named(unit, name)) if depth < _MOST_WRAPPERS else ()
    return any(
        _may_attempt(unit, each, depth + 1)
        for helper in helpers
        if "return" in helper.names
        for each in helper.called_names
    )


def waits_out_of_sight(function: Function, names: Names) -> bool:
    """A loop retries one of these helpers, which is too long or too deep to see whether it takes a lock."""
    unit = function.unit
    unread = [
        each
        for each in (names & function.called_names if word("open-loop").search(function.code) else ())
        if not _may_attempt(unit, each, 0) and reaches(unit, each, _is_attempt)
        if any(helper.has_device_code and "return" in helper.names for helper in functions_named(unit, each))
    ]
    calls = function.calls(unread) if unread else []
    return any((loop := _loop_around(each)) and _waits(each, loop) for each in calls)


def _is_attempt(name: str) -> bool:
    return bool(word("lock-attempt").fullmatch(name)) and not word("counting-attempt").fullmatch(name)


def _is_short(helper: Function) -> bool:
    """As those are that only take a lock or give it back."""
    return helper.code.count(";") <= _LONGEST_WRAPPER and not helper.is_kernel


def _held_on_return(function: Function, declared: Declared) -> Names:
    found = (
        acquisitions_in(function.tree.root, declared)
        if may_hold(function.unit, function.name, declared)
        else []
    )
    kept = (each for each in found if not each.is_scoped and not releases_of(each, declared))
    return frozenset().union(*(each.lock | {function.name} for each in kept))


def steps_of(
    taken: Acquisition, declared: Declared, seen: tuple[Function, ...] = ()
) -> Iterator[Acquisition]:
    """An acquisition, and those in the functions that make it."""
    yield taken
    for holder in (each for each in taken.holders if each not in seen):
        for inner in acquisitions_in(holder.tree.root, declared):
            yield from steps_of(inner, declared, (*seen, holder))


def _names_of(address: Node | None) -> Names:
    base = address and base_of(address)
    return frozenset([name_of(base) or base.text]) | _names_of(definition_of(base)) if base else frozenset()


def _outside(call: Node, target: Function, lock: Names) -> Names:
    """What a caller calls a lock that has these names in the function."""
    given = bindings_of(call, target)
    return lock.difference(given).union(*(_names_of(given[name]) for name in lock & given.keys())) or lock


@acyclic(Names())
def attempt(call: Node) -> Names:
    """The lock that a call tries once to take."""
    name, given, owner, function = name_of(call), arguments_of(call), object_of(call), function_of(call)
    is_device = function is not None and function.has_device_code
    if word("member-attempt").fullmatch(name):
        is_retry = name.startswith("compare") and None in map(known_value, given[1:2])
        return _names_of(owner) if is_device and not is_retry else Names()
    if word("lock-attempt").fullmatch(name) and name != "try_lock":
        # It may only read, or expect what it has just read.
        is_cas = len(given) == 3 and (spelling(given[1]) == spelling(given[2]) or depends_on_data(given[1]))
        is_read = not name.startswith(("atomicCAS", "atomicExch")) and 0 in map(known_value, given[1:])
        is_operand = (outer := call.inside("call_expression")) and word("atomic").fullmatch(name_of(outer))
        return Names() if is_cas or is_read or is_operand or not given else _names_of(given[0])
    helpers = targets_of(call) if _may_attempt(call.tree.unit, name, 0) else []
    found = [_outside(call, each, _only_attempts(each)) for each in helpers]
    if name == "try_lock" and is_device:  # The standard's name says what it does, however it does it.
        return _names_of(owner).union(*found) or frozenset([name])
    return found[0] if found and all(found) else Names()


def _only_attempts(helper: Function) -> Names:
    """As `try_lock` does."""
    calls = (
        calls_reaching(helper, word("lock-attempt").fullmatch) if _is_short(helper) and helper.results else []
    )
    once = [
        each
        for each in calls
        if not loops_around(each) and not word("counting-attempt").fullmatch(name_of(each))
    ]
    return next(
        (lock for each in once if (lock := attempt(each)) and not releases_after(each, lock, frozenset())),
        Names(),
    )


def _loop_around(call: Node) -> tuple[Node, ...]:
    return tuple(repeated_by_goto(call) or loops_around(call)[:1])


def _waits(call: Node, loop: tuple[Node, ...]) -> bool:
    """The loop repeats one unchanging attempt until it succeeds."""
    own_test = test_of(loop[0]) if len(loop) == 1 and loop[0].type != "if_statement" else None
    tested = variables_in(own_test) if own_test else []
    changes = [each for name in tested for each in assignments_to(name) if _is_in(loop, each.whole)]
    if any(each.operator in ("++", "--", "+=", "-=") for each in changes) or loop[0].type == "for_range_loop":
        return False
    operands = [object_of(call), *arguments_of(call)[name_of(call).startswith("compare") :]]
    if any(_varies(each, loop, call) for each in operands if each):
        return False
    if word("counting-attempt").fullmatch(name_of(call)) and not _counts_to_enter(call, loop):
        return False
    if (own_test and own_test.holds(call)) or any(each.value and _asks(each.value, call) for each in changes):
        return True
    branches = (each for statement in loop for each in statement.walk(["if_statement"]))
    return any(
        (test := test_of(each))
        and _asks(test, call)
        and (any(each.walk(JUMPS)) or any(each.holds(change.whole) for change in changes))
        for each in branches
    )


def _is_in(loop: tuple[Node, ...], node: Node) -> bool:
    first = loop[0].field("initializer")
    return any(each.holds(node) for each in loop) and not (first and first.holds(node))


def _asks(test: Node, call: Node) -> bool:
    return any(each.tree is call.tree and each.holds(call) for each in sources_of(test))


def _varies(operand: Node, loop: tuple[Node, ...], call: Node) -> bool:
    """It may be another in the next round, as the slot of a hash table is."""
    for name in variables_in(operand):
        if (value := definition_of(name)) and _is_in(loop, value):
            if depends_on_data(value) or any(value.walk(["call_expression"])) or _varies(value, loop, call):
                return True
            continue
        is_lock = name == variable_of(operand) and operand in (object_of(call), *arguments_of(call)[:1])
        uses = [each for each in accesses_to(name) if _is_in(loop, each.name) and not call.holds(each.name)]
        is_assigned = any(each.mode in (Mode.WRITE, Mode.UPDATE) and not each.steps for each in uses)
        if is_assigned or (not is_lock and any(map(_may_move, uses))):
            return True
    return False


def _may_move(use: Access) -> bool:
    """As `cursor.slot++`, `cursor.advance();` and `advance(&cursor)` do."""
    is_member = [each.type for each in use.steps[:1]] == ["field_expression"]
    is_called = use.whole.parent is not None and use.whole.parent.type == "call_expression"
    return use.is_address or (is_member and (use.changes or (is_called and _is_unused(use.whole.parent))))


def _counts_to_enter(call: Node, loop: tuple[Node, ...]) -> bool:
    """It takes its count back and tries again, or tries until it is first. A work queue does neither."""
    steps = (
        each
        for statement in loop
        for each in statement.walk(["expression_statement"])
        if not each.holds(call)
    )
    if work := [each.children[0] for each in steps if not is_idle(each)]:
        addresses = {spelling(each) for step in (call, work[0]) for each in arguments_of(step)[:1]}
        return len(work) == len(addresses) == 1 and bool(word("atomic").fullmatch(name_of(work[0])))
    tests = (
        test
        for statement in loop
        for each in statement.walk()
        if each.type.endswith("statement") and (test := test_of(each))
    )
    facts = (fact for test in tests for fact in comparisons(test, holds=True))
    is_upwards = name_of(call).startswith(("atomicAdd", "atomicInc"))
    return is_upwards and all(
        not each.right or 0 in map(known_value, (each.left, each.right)) for each in facts
    )


def is_idle(statement: Node) -> bool:
    """An expression statement that only pauses, or reads into a variable."""
    inner = stripped(statement.children[0]) if statement.children else None
    if inner and inner.type == "assignment_expression":
        is_read = inner.field_text("operator") == "=" and is_variable(inner.children[0])
        return is_read and spelling(inner.children[0]) not in map(spelling, variables_in(inner.children[-1]))
    return not inner or (inner.type == "call_expression" and bool(word("pause").fullmatch(name_of(inner))))


def releases_of(taken: Acquisition, declared: Declared) -> list[Node]:
    """The later ones that name no other variables than it does, since `locks[i]` is not `locks[j]`."""
    return _releases_of(taken.node, taken.lock, declared)


@memoized
def _releases_of(node: Node, lock: Names, declared: Declared) -> list[Node]:
    own = _variables(source for each in _operands(node) for source in sources_of(each))
    found = releases_after(node, lock, declared)
    return [each for each in found if not own or _variables(_operands(each)) <= own]


def _variables(expressions: Iterable[Node]) -> set[str]:
    return {spelling(name) for each in expressions for name in variables_in(each)}


def _operands(node: Node) -> list[Node]:
    """Those that may say which lock is meant."""
    if node.type != "call_expression":
        return node.children[:1]
    given = arguments_of(node)[: 1 if word("atomic").fullmatch(name_of(node)) else None]
    return [
        *filter(None, [object_of(node)]),
        *given[: 0 if word("atomic-member").fullmatch(name_of(node)) else None],
    ]


def releases_after(node: Node, lock: Names, declared: Declared) -> list[Node]:
    return [each for each in releases_in(node.tree.root, lock, declared) if ends_before(node, each)]


@acyclic(list[Node]())
def releases_in(body: Node, lock: Names, declared: Declared) -> list[Node]:
    """A function's stores to a lock, and its calls that lead to one."""
    function, by_name = function_of(body), {"unlock", *dict(declared).values()}
    uses = (each for name in lock for each in accesses_named(body.tree, name) if each.changes)
    # An atomic whose result is used is another attempt.
    found = [each for use in uses if (each := use.call or use.whole.parent) and _is_unused(each)]
    for call in function.calls(function.called_names) if function else ():
        if name_of(call) in by_name or (
            _is_unused(call) and any(_passes_on(call, each, lock, declared) for each in targets_of(call))
        ):
            found.append(call)
    return found


def _is_unused(result: Node | None) -> bool:
    return bool(result and result.parent and result.parent.type == "expression_statement")


def _passes_on(call: Node, target: Function, lock: Names, declared: Declared) -> bool:
    given = {name for name, value in bindings_of(call, target).items() if lock & _names_of(value)}
    kept = lock.difference(each.name for each in caller.parameters) if (caller := function_of(call)) else lock
    return _is_short(target) and bool(releases_in(target.tree.root, kept | given, declared))
