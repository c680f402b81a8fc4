"""How a CUDA name differs from its HIP equivalent: in signature, in value or in members."""

import re
from collections.abc import Iterator, Sequence

from hipport.toolchain.equivalents import takes_arguments
from hipport.toolchain.headers import Entity, Parameter, Signature

PADDING = re.compile(r"[rR]eserved\d*$|\b_*pad|\bunused")


def value_differences(name: str, target: str, ours: Entity, theirs: Entity) -> Iterator[str]:
    if None not in (ours.value, theirs.value) and ours.value != theirs.value:
        yield f"{name} is {ours.value}, {target} is {theirs.value}"


def absent_members(ours: frozenset[str], theirs: frozenset[str]) -> Iterator[str]:
    """Less padding, and less the members of a member that is itself absent."""
    absent = ours - theirs if theirs else frozenset()
    return (path for path in absent if path.rpartition(".")[0] not in absent and not PADDING.search(path))


def signature_differences(name: str, target: str, ours: Entity, theirs: Entity) -> Iterator[str]:
    for signature in ours.signatures if theirs.signatures else ():
        if difference := _difference(signature, theirs.signatures):
            yield f"{name}({', '.join(each.type for each in signature.parameters)}): {target} {difference}"


def _difference(ours: Signature, candidates: Sequence[Signature]) -> str:
    fitting = [each for each in candidates if takes_arguments(each, ours)]
    if not fitting:
        return "takes other arguments"
    if all(each.required > ours.required for each in candidates):
        return "lacks a default argument"
    if all(_is_reordered(ours, theirs) for theirs in fitting):
        return "names its parameters in another order"
    if all(any(map(_drops_const, ours.parameters, theirs.parameters)) for theirs in fitting):
        return "does not take a pointer to const"
    return ""


def _drops_const(ours: Parameter, theirs: Parameter) -> bool:
    same_depth = ours.type.count("*") == theirs.type.count("*") > 0
    return same_depth and ours.type.startswith("const ") and not theirs.type.startswith("const ")


def _is_reordered(ours: Signature, theirs: Signature) -> bool:
    """Two parameters of one type have changed places, which no compiler would notice."""
    places = {_role(each): place for place, each in enumerate(theirs.parameters) if each.name}
    moved = {
        place: places[_role(each)]
        for place, each in enumerate(ours.parameters)
        if places.get(_role(each), place) != place
    }
    return any(
        moved.get(there) == here and ours.parameters[here].type == ours.parameters[there].type
        for here, there in moved.items()
    )


def _role(parameter: Parameter) -> str:
    """The name without the `h` or `p` by which one vendor marks a handle or pointer."""
    name = parameter.name
    return (name[1:] if name[:1] in "hp" and name[1:2].isupper() else name).replace("_", "").lower()
