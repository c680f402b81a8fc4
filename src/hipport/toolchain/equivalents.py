"""Finds the HIP equivalent of each CUDA name, in one version of HIP."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from hipport.rules.kinds import Derivation
from hipport.toolchain.headers import Entity, Kind, Signature
from hipport.toolchain.toolkits import Entities

_VERSION_OR_TAG = re.compile(r"(_v\d|V\d$|_t|_st|_enum|_union)+(?=(_64|_spt)?$)")
_VERSION = re.compile(r"_v\d$")
_PER_THREAD = re.compile(r"_pt(ds|sz)$")
"""The spelling that uses the thread's own default stream. HIP's ends in _spt."""
_LEAST_AGREEMENT = 0.9
_Groups = Mapping[str, Sequence[str]]


def find_equivalents(
    names: Collection[str],
    recipe: Derivation,
    toolkits: Sequence[Entities],
    hip: Entities,
    written: Mapping[str, str],
    known: Mapping[str, str],
) -> dict[str, str]:
    """`known`, and the equivalents that can be found for `names`.

    `toolkits` has the newest first. `written` is the part of `known` that rules give, not other tables.
    """
    found = {name: target for name, target in known.items() if target in hip} | dict(written)
    wanted = sorted(set(names) - recipe.no_twin)
    similar = _grouped(hip, _loose)
    with_synonyms = [(cuda, _synonyms(cuda, recipe)) for cuda in toolkits]

    def unknown(cuda: Entities) -> list[str]:
        return [name for name in wanted if name in cuda and name not in found]

    for cuda, synonyms in with_synonyms:
        # Another spelling of a name that a rule was written for goes the same way.
        found.update(_by_synonym(unknown(cuda), cuda, synonyms, written, hip))
        found.update(_by_plain_name(unknown(cuda), written, hip))
        found.update(_by_spelling(unknown(cuda), cuda, recipe, hip, similar))
    for cuda, synonyms in with_synonyms * 2:  # Each way of reasoning gives the others more to go on.
        found.update(_by_synonym(unknown(cuda), cuda, synonyms, found, hip))
        found.update(_by_pointer(unknown(cuda), cuda, found, hip))
        found.update(_by_enumeration(unknown(cuda), cuda, found, hip))
    return {**known, **found}


def _loose(name: str) -> str:
    """The two vendors differ in case, underscores and suffixes."""
    return _VERSION_OR_TAG.sub("", name).replace("_", "").lower()


def _grouped(names: Iterable[str], key: Callable[[str], str]) -> _Groups:
    """The usual spelling is the first of each group."""
    groups = defaultdict(list)
    for name in sorted(names, key=lambda name: (not name.endswith("_t"), len(name), name)):
        groups[key(name)].append(name)
    return groups


def _synonyms(cuda: Entities, recipe: Derivation) -> _Groups:
    """Without the names that only a file which includes a separate header can see."""
    visible = (name for name in cuda if cuda[name].file not in recipe.separate_headers)
    return _grouped(visible, lambda name: cuda[name].identity)


def _is_tag(name: str, entity: Entity) -> bool:
    return entity.kind is Kind.TYPE and entity.tag == name and entity.form != "pointer"


def _by_spelling(
    names: Iterable[str], cuda: Entities, recipe: Derivation, hip: Entities, similar: _Groups
) -> Iterator[tuple[str, str]]:
    for name in names:
        stem = _PER_THREAD.sub("_spt", name)
        spellings = [
            prefix + stem.removeprefix(old)
            for old, prefixes in recipe.prefixes.items()
            if stem.startswith(old)
            for prefix in prefixes
        ]
        candidates = [
            each
            for spelling in spellings
            for each in (spelling, _VERSION_OR_TAG.sub("", spelling), *similar[_loose(spelling)])
        ]
        fitting = (each for each in (*candidates, name) if each in hip and _fits(hip[each], name, cuda[name]))
        if not (target := next(fitting, None)):
            continue
        if _is_tag(name, cuda[name]):
            yield name, _as_tag(target, hip)
        elif (
            hip[target].kind is Kind.FUNCTION
        ):  # HIP has dropped versioned spellings, and kept the plain ones.
            yield name, next(n for n in similar[_loose(target)] if hip[n].identity == hip[target].identity)
        else:
            yield name, target


def _as_tag(target: str, hip: Entities) -> str:
    """`struct` cannot be put before a typedef."""
    return hip[target].tag if target in hip and hip[target].tag in hip else target


def _fits(theirs: Entity, name: str, ours: Entity) -> bool:
    kinds = {theirs.kind, ours.kind}
    if kinds == {Kind.FUNCTION}:
        return any(takes_arguments(b, a) for a in ours.signatures for b in theirs.signatures)
    if ours.kind is Kind.UNREAD:
        return theirs.kind is not Kind.TYPE
    if _is_tag(name, ours) and theirs.form == "pointer":
        return False
    return len(kinds) == 1 or kinds == {Kind.CONSTANT, Kind.MACRO}


def takes_arguments(theirs: Signature, ours: Signature) -> bool:
    """As many of them, and a struct just where a struct is given."""
    if not theirs.required <= len(ours.parameters) <= len(theirs.parameters):
        return False
    pairs = zip(ours.parameters, theirs.parameters, strict=False)
    return (
        ours.is_template
        or theirs.is_template
        or all((a.form == "record") == (b.form == "record") for a, b in pairs)
    )


def _by_synonym(
    names: Iterable[str], cuda: Entities, synonyms: _Groups, found: Mapping[str, str], hip: Entities
) -> Iterator[tuple[str, str]]:
    for name in names:
        if target := next((found[each] for each in synonyms[cuda[name].identity] if each in found), None):
            yield name, _as_tag(target, hip) if _is_tag(name, cuda[name]) else target


def _by_plain_name(
    names: Iterable[str], known: Mapping[str, str], hip: Entities
) -> Iterator[tuple[str, str]]:
    """What a shim supplies, it supplies in the form of each version."""
    for name in names:
        target = known.get(_VERSION.sub("", name))
        if target and target not in hip:
            yield name, target


def _by_pointer(
    names: Collection[str], cuda: Entities, found: Mapping[str, str], hip: Entities
) -> Iterator[tuple[str, str]]:
    """Where two handles are equivalent, so are the structs to which they point."""
    for name, ours in cuda.items():
        theirs = hip.get(found.get(name, ""))
        if theirs and ours.form == theirs.form == "pointer" and ours.tag in names and theirs.tag in hip:
            yield ours.tag, theirs.tag


def _by_enumeration(
    names: Iterable[str], cuda: Entities, found: Mapping[str, str], hip: Entities
) -> Iterator[tuple[str, str]]:
    """An enumeration follows its constants. A constant follows its like in CUDA's other API."""
    targets: dict[str, dict[int | None, str]] = defaultdict(dict)
    for name, entity in cuda.items():
        if entity.kind is Kind.CONSTANT and entity.tag.isidentifier() and found.get(name):
            targets[entity.tag].setdefault(entity.value, found[name])
    hip_types = {
        tag: hip_type
        for tag, by_value in targets.items()
        for hip_type, _ in Counter(hip[each].tag for each in by_value.values() if each in hip).most_common(1)
    }
    hip_types |= {
        name: hip[found[name]].tag for name in cuda if cuda[name].form == "enum" and found.get(name) in hip
    }
    for name in names:
        entity = cuda[name]
        if not hip_types.get(entity.tag, "").isidentifier():
            continue
        if entity.form == "enum":
            yield name, hip_types[entity.tag]
        elif entity.kind is Kind.CONSTANT:
            own = targets.get(entity.tag, {})
            for tag, other in targets.items():
                if (
                    hip_types.get(tag) == hip_types[entity.tag]
                    and entity.value in other
                    and _agree(own, other)
                ):
                    yield name, other[entity.value]


def _agree(one: Mapping[int | None, str], other: Mapping[int | None, str]) -> bool:
    """The two enumerations are numbered alike."""
    shared = one.keys() & other.keys()
    return sum(one[value] == other[value] for value in shared) >= _LEAST_AGREEMENT * len(shared)
