"""Finds functions that leave out `__host__` or `__device__` where nvcc can do without them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from hipport.sema.symbols import owner_of, parameters_of
from hipport.sema.types import symbol_type
from hipport.syntax.document import memoized
from hipport.syntax.index import Entry, Kind, macro_index
from hipport.syntax.lexer import NAME
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.tree import Form
from hipport.syntax.unit import Unit

HOST, DEVICE = "__host__", "__device__"
_SPACES = frozenset({HOST, DEVICE, "__global__"})
Lacking = tuple[Entry, list[str]]
"""A function, and the words to put before its name."""


def _spaces(unit: Unit, function: Entry) -> frozenset[str]:
    return unit.qualifiers(function) & _SPACES


def _spelled(unit: Unit, wanted: frozenset[str]) -> list[str]:
    """By a macro of the project's where it has one, since a host compiler may know no other way."""
    macros = (
        name
        for name in unit.macros.leading_to(wanted) - _SPACES
        if not unit.macros.definitions(name)[0].takes_arguments
    )
    return sorted(name for name in macros if unit.meaning(name) == wanted)[:1] or sorted(wanted, reverse=True)


def lacking_qualifiers(unit: Unit, qualifiers: Sequence[str]) -> Iterator[Lacking]:
    """Definitions with fewer of `qualifiers` than their declaration or template. The first is the default."""
    paired = list(dict.fromkeys(_one_for_each_pass(unit)))
    for function in paired:
        if lacking := frozenset([HOST, DEVICE]) - _spaces(unit, function):
            yield function, _spelled(unit, lacking)
    for function in unit.index.functions:
        is_in_class = (
            function.parent and function.parent.kind is Kind.CLASS and not _is_specialization(function)
        )
        if is_in_class or not function.is_definition or function in paired:
            continue
        has = unit.qualifiers(function).intersection(qualifiers)
        models = _models(unit, function) if has <= {HOST, DEVICE} and len(has) < 2 else []
        wanted = {unit.qualifiers(model).intersection(qualifiers) for model in models}
        if len(wanted) == 1 and has < (spaces := wanted.pop()) != {qualifiers[0]}:
            # The project's own macros are what its host compiler can read.
            words = dict.fromkeys(NAME.findall(unit.head_text(models[0])))
            yield function, [word for word in words if unit.meaning(word) & (spaces - has)]


def _models(unit: Unit, definition: Entry) -> list[Entry]:
    """Its earlier declarations, or its template."""
    if _spaces_of_name(unit, definition.name) <= _spaces(unit, definition):
        return []
    owner, is_special = owner_of(unit, definition), _is_specialization(definition)
    others = [
        each
        for each in _prototypes_and_templates(unit, definition.name)
        if (each.document is not definition.document or each.span < definition.span)
        and (each.parent is owner if owner else each.scope[-1:] == definition.scope[-1:])
        and (not each.is_definition or is_special)
    ]
    if all(_spaces(unit, each) <= _spaces(unit, definition) for each in others):
        return []
    shape, types = _signature(unit, definition)
    alike = [each for each in others if _signature(unit, each)[0] == shape]
    if is_special and not (
        owner and len(definition.templates) == 1 and not any(each.templates for each in alike)
    ):
        return [each for each in alike if each.templates]
    same = [
        each
        for each in alike
        if _signature(unit, each)[1] == types
        and (bool(owner) or bool(each.templates) == bool(definition.templates))
    ]
    # A member that is defined outside its class is one that the class declares, however it is spelled.
    return same or (alike if owner else [])


@memoized
def _spaces_of_name(unit: Unit, name: str) -> frozenset[str]:
    return frozenset().union(*(_spaces(unit, each) for each in _prototypes_and_templates(unit, name)))


@memoized
def _prototypes_and_templates(unit: Unit, name: str) -> list[Entry]:
    return [
        each
        for each in unit.functions(name)
        if (each.templates or not each.is_definition) and not _is_specialization(each)
    ]


def _is_specialization(function: Entry) -> bool:
    return any(NAME.findall(function.document.code, *span) == ["template"] for span in function.templates)


@memoized
def _signature(unit: Unit, function: Entry) -> tuple[tuple[int, bool], list[str]]:
    """The number of parameters and whether it is `const`; and the parameters' types."""
    assert function.parameters
    listed = parameters_of(unit, function)
    if listed is None:
        return (-function.span.start, False), []  # Like no other.
    types = []
    for each in listed:
        kind, specifier = symbol_type(unit, each), each.declaration and each.declaration.field_text("type")
        is_const = "const" in kind.qualifiers and bool(kind.shape or each.is_reference)
        written = "".join((specifier or "").split()) if not kind or kind.arguments else ""
        references = each.declarator.text.count("&") if each.declarator else 0
        types.append(f"{is_const} {kind} {written} {references}")
    return (len(listed), function.document.after(function.parameters.end) == "const"), types


def _one_for_each_pass(unit: Unit) -> Iterator[Entry]:
    """Functions that a condition declares for the device in its pass, and for the host in the other.

    clang checks kernels in the host pass and host functions in the device pass, so each must serve both.
    """
    for chain in unit.document.conditionals.chains:
        sides = {branch.seen_by & Build.HIP: branch.body for branch in chain.branches}
        if Build.HIP_DEVICE not in sides or Build.HIP_HOST not in sides:
            continue
        overloads: dict[object, tuple[list[Entry], list[Entry]]] = defaultdict(lambda: ([], []))
        for side, build in enumerate((Build.HIP_DEVICE, Build.HIP_HOST)):
            for each in unit.index.within(sides[build]):
                if each.kind is Kind.FUNCTION:
                    overloads[each.path, _signature(unit, each)[0]][side].append(each)
        for for_device, for_host in overloads.values():
            is_split = for_host and all(_spaces(unit, each) <= {HOST} for each in for_host)
            if is_split and for_device and all(_spaces(unit, each) == {DEVICE} for each in for_device):
                yield from (*for_device, *for_host)


def host_deduction_guides(unit: Unit) -> Iterator[Lacking]:
    """The guides that must serve both host and device, and do not say so. A macro may write them."""
    document = unit.document
    macros = (each for each in document.macros if document.code.find("->", *each.body) >= 0)
    for guide in (
        *unit.index.functions,
        *(f for each in macros for f in macro_index(document, each).functions),
    ):
        target = (
            NAME.search(document.code, *guide.trailing_type)
            if guide.trailing_type and not guide.body
            else None
        )
        if target and target[0] == guide.name:
            lacking = frozenset([HOST, DEVICE]) - _spaces(unit, guide)
            # clang 22 refuses a guide that has only one of the two.
            if len(lacking) == 1 or (lacking and _is_constructible_on_device(unit, guide.name)):
                yield guide, _spelled(unit, lacking)


def _is_constructible_on_device(unit: Unit, name: str) -> bool:
    classes = [each for each in unit.entries(name) if each.kind is Kind.CLASS]
    constructors = [each for entry in classes for each in entry.children if each.name == name]
    return not constructors or any(
        not unit.qualifiers(each).isdisjoint((DEVICE, "constexpr")) for each in constructors
    )


def is_host_only(unit: Unit, name: str) -> bool:
    """The project declares this function, and nowhere for the device or with a macro from outside."""

    def is_plain(function: Entry) -> bool:
        is_understood = (
            unit.parse(function.head, Form.TYPE, document=function.document).code.split()[:1]
            == unit.head_text(function).split()[:1]
        )
        return is_understood and _spaces(unit, function) <= {HOST}

    return bool(functions := unit.functions(name)) and all(map(is_plain, functions))
