"""The project's functions, and which of them call which."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from hipport.model import Span
from hipport.sema.constants import value_given, value_of
from hipport.sema.dataflow import (
    arguments_of,
    calls_named,
    definition_of,
    name_of,
    object_of,
    reaching,
    symbol_of,
)
from hipport.sema.declarators import Role, Symbol
from hipport.sema.symbols import acyclic, parameters_of
from hipport.sema.types import callees, type_of
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import Entry, index_of
from hipport.syntax.lexer import names_in
from hipport.syntax.preprocessor.macros import Macro
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.preprocessor.readings import Reading
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node, Tree
from hipport.syntax.unit import Unit

_CALLED = Regex(r"\b(?!(?:if|for|while|switch|return|sizeof)\b)([A-Za-z_]\w*+)\s*+(?:<[^;(){}]*>\s*+)?\(")
_DEVICE_ONLY = frozenset(
    {"__device__", "__shared__", "threadIdx", "atomicCAS", "atomicExch", "__syncthreads", "__syncwarp"}
    | {f"__{name}_sync" for name in ("shfl", "shfl_up", "shfl_down", "shfl_xor", "ballot", "any", "all")}
)
NO_VALUE: int | None = None
DEEPEST_CALL = 32
CALLS_TOO_DEEP = f"it follows calls only {DEEPEST_CALL} deep"


class Function:
    """A function's definition, with its macros expanded, or a macro's. `function` makes each only once."""

    def __init__(self, unit: Unit, document: Document, source: Entry | Macro, reading: Reading) -> None:
        assert source.body
        self.unit, self.document, self.reading, self._source = unit, document, reading, source
        self.name, self.span = source.name, source.body
        self.entry = source if isinstance(source, Entry) else None
        self.start = self.entry.name_span.end if self.entry else self.span.start
        """Where its parameters begin."""
        self.memo: dict[Any, Any] = {}

    @property
    def code(self) -> str:
        return self.document.code[slice(*self.span)]

    @cached_property
    def names(self) -> frozenset[str]:
        """Those in its parameters and body, and those that its macros lead to. This needs no tree."""
        written, macros = _names(self.document, Span(self.start, self.span.end)), self.unit.macros
        return written.union(*map(macros.words, written & macros.names))

    @cached_property
    def tree(self) -> Tree:
        if isinstance(self._source, Macro):
            return self.unit.macro_body(self._source, self.document)
        tree = self.unit.body(self._source, self.reading, expanded=True)
        if not tree.is_complete:  # Some macros read better as the calls that they look like.
            tree = min(
                tree, self.unit.body(self._source, self.reading), key=lambda each: not each.is_complete
            )
        if not tree.is_complete:
            tree.give_up("hipport cannot parse this code")
        return tree

    @cached_property
    def parameters(self) -> list[Symbol]:
        return (parameters_of(self.unit, self.entry, self.reading) if self.entry else None) or []

    @cached_property
    def qualifiers(self) -> frozenset[str]:
        """Its own, or else those of its prototypes."""
        own = self.unit.qualifiers(self.entry) if self.entry else frozenset()
        if not self.entry or not own.isdisjoint(("__global__", "__device__", "__host__")):
            return own
        prototypes = (each for each in self.unit.functions(self.name) if not each.body)
        return own.union(*(self.unit.qualifiers(each) for each in prototypes if each.path == self.entry.path))

    @property
    def is_kernel(self) -> bool:
        return "__global__" in self.qualifiers

    @cached_property
    def is_device(self) -> bool:
        """Also if a macro in its head pastes a name together, since that may be a qualifier's."""
        if not self.entry or not self.qualifiers.isdisjoint(("__global__", "__device__", "__host__")):
            return not self.qualifiers.isdisjoint(("__global__", "__device__"))
        return any("##" in self.unit.macros.words(each) for each in _names(self.document, self.entry.head))

    @property
    def has_device_code(self) -> bool:
        """Perhaps only in a lambda, or under a qualifier whose macro is out of sight."""
        return not self.names.isdisjoint(_DEVICE_ONLY) or self.is_device

    def calls(self, names: Iterable[str]) -> list[Node]:
        """Its calls of these names, in source order."""
        found = (call for name in self.names.intersection(names) for call in calls_named(self.tree, name))
        return sorted(found, key=lambda call: call.children[-1].start)

    def calls_matching(self, pattern: Regex) -> list[Node]:
        return self.calls(filter(pattern.fullmatch, self.names))

    @cached_property
    def called_names(self) -> frozenset[str]:
        """With the macros that it uses. This needs no tree."""
        macros = _names(self.document, self.span) & self.unit.macros.names
        return _called(self.document, self.span).union(*map(self.unit.macros.words, macros))

    @cached_property
    def results(self) -> list[Node]:
        """The values that it returns."""
        statements = (each.parent for each in self.tree.named("return"))
        return [value for each in statements if each for value in each.children]

    @cached_property
    def call_sites(self) -> list[Node]:
        """Its calls and launches, in its own file and in the one that is being converted."""
        documents = dict.fromkeys([self.unit.document, self.document]) if self.entry else ()
        uses = ((each, use.start) for each in documents for use in each.occurrences([self.name]))
        callers = dict.fromkeys(filter(None, (function_at(self.unit, *use) for use in uses)))
        calls = (call for each in callers for call in each.calls([self.name]))
        return [call for call in calls if any(each.entry is self.entry for each in targets_of(call))]


@memoized
def _names(document: Document, span: Span) -> frozenset[str]:
    return names_in(document.code[slice(*span)])


@memoized
def _called(document: Document, span: Span) -> frozenset[str]:
    return frozenset(_CALLED.findall(document.code, *span))


@memoized
def function(unit: Unit, document: Document, source: Entry | Macro, reading: Reading) -> Function:
    return Function(unit, document, source, reading)


def _reading(unit: Unit, document: Document, offset: int) -> Reading | None:
    """A header is read as CUDA reads it, since that is the same before and after it is converted."""
    build = Build.HIP if document is unit.document else Build.CUDA
    return Reading(build).taking(document.branch_at(offset)) if document.seen_by(offset) & build else None


def function_at(unit: Unit, document: Document, offset: int) -> Function | None:
    """The function or macro whose body holds `offset`, read so that this is seen."""
    source = (
        document.macro_at(offset) if document.directive_at(offset) else index_of(document).function_at(offset)
    )
    reading = source and _reading(unit, document, offset)
    return function(unit, document, source, reading) if source and reading else None


def function_of(node: Node) -> Function | None:
    return _function_of(node.tree)


@memoized
def _function_of(tree: Tree) -> Function | None:
    if tree.outer:
        return function_of(tree.outer)
    source = tree.document.macro_at(tree.span.start) or index_of(tree.document).function_at(tree.span.start)
    return function(tree.unit, tree.document, source, tree.reading) if source else None


@memoized
def functions_named(unit: Unit, name: str) -> list[Function]:
    entries = (each for each in unit.functions(name) if each.body)
    readings = ((each, _reading(unit, each.document, each.name_span.start)) for each in entries)
    return [function(unit, each.document, each, reading) for each, reading in readings if reading]


@memoized
def targets_of(call: Node) -> list[Function]:
    """The definitions that a call may mean. Where its object's type is unknown, that is all of its name."""
    named = functions_named(call.tree.unit, name_of(call))
    owner = named and object_of(call)
    if owner and (kind := type_of(owner)).name and not kind.definition:
        return []
    if not owner and named and name_of(call) != call.children[0].text and call.text.startswith("std"):
        return []
    if len(named) < 2 or not (fitting := callees(call)):
        return named
    # A prototype stands for the definitions of its name and scope.
    paths = {each.path for each in fitting if not each.body}
    return [each for each in named if each.entry and (each.entry in fitting or each.entry.path in paths)]


def bindings_of(call: Node, target: Function) -> dict[str, Node]:
    """The argument or default of each parameter."""
    defaults = {each.name: value for each in target.parameters if (value := each.value)}
    return defaults | {
        each.name: value for each, value in zip(target.parameters, arguments_of(call), strict=False)
    }


def arguments_for(parameter: Node) -> list[Node]:
    """What the calls in sight pass for a parameter. Empty if there are none, or it is no parameter."""
    owner = function_of(parameter)
    if not owner or not is_parameter(parameter):
        return []
    return [value for call in owner.call_sites if (value := bindings_of(call, owner).get(parameter.text))]


def is_parameter(name: Node) -> bool:
    """Of the function, and not of a lambda in it."""
    symbol = symbol_of(name) if name.type == "identifier" else None
    declaration = symbol and symbol.role is Role.PARAMETER and symbol.declaration
    return bool(declaration and declaration.tree is not name.tree)


@memoized
def reaches(unit: Unit, name: str, is_wanted: Callable[[str], object]) -> bool:
    """A call of this name leads to one that is wanted, through the project's functions and macros."""

    def called_by(caller: str) -> frozenset[str]:
        bodies = (each.called_names for each in functions_named(unit, caller) if not each.is_kernel)
        return unit.macros.words(caller).union(*bodies)

    return any(map(is_wanted, names_from(unit, name, called_by)))


def names_from(unit: Unit, name: str, called_by: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """`name`, what it calls, and so on. Without a limit, each header of a chain would follow the rest."""
    seen, newest = {name}, {name}
    for _ in range(DEEPEST_CALL):
        yield from sorted(newest)
        if not (newest := {each for caller in newest for each in called_by(caller)} - seen):
            return
        seen |= newest
    if uses := unit.document.occurrences([name]):
        unit.gaps.setdefault(Span(uses[0].start, uses[0].end), CALLS_TOO_DEEP)


def calls_reaching(function: Function, is_wanted: Callable[[str], object]) -> list[Node]:
    return function.calls(name for name in function.called_names if reaches(function.unit, name, is_wanted))


@memoized
def leading_to(unit: Unit, names: frozenset[str]) -> frozenset[str]:
    """These names, and the functions and macros that use one of them, and so on. Kernels are left out."""
    return unit.in_sight.leading_to(_users_of_any, names)


def _users_of_any(document: Document, names: frozenset[str]) -> frozenset[str]:
    return frozenset().union(*(_users(document, name) for name in names))


@memoized
def _users(document: Document, name: str) -> frozenset[str]:
    return frozenset(found for use in document.occurrences([name]) for found in user_at(document, use.start))


def user_at(document: Document, offset: int) -> list[str]:
    """The name of the macro or function whose body holds `offset`, unless that is a kernel."""
    if macro := document.macro_at(offset):
        return [macro.name]
    entry = index_of(document).function_at(offset)
    return [entry.name] if entry and "__global__" not in _names(document, entry.head) else []


@acyclic(NO_VALUE)
def known_value(node: Node) -> int | None:
    """Like `value_of`, and also through variables that never change and arguments that all calls agree on."""
    value = value_of(node)
    return value_given(node, _value_of_variable) if value is None else value


def _value_of_variable(node: Node) -> int | None:
    if value := definition_of(node):
        return known_value(value)
    given = arguments_for(node) if node.type == "identifier" and not reaching(node) else []
    values = set(map(known_value, given))
    return values.pop() if len(values) == 1 else None
