"""Divides shims into pieces, and finds those that a project reaches.

A piece is a helper, with its overloads and the declarations that serve only it. The division is the same
for every project, so each piece can have an include guard that the headers of other ports know too.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, takewhile
from pathlib import Path
from typing import NamedTuple

from hipport.emit.shim_outline import Item, outline
from hipport.engine.used_names import HELPERS
from hipport.rules.builtin_folder import BUILTIN_FOLDER
from hipport.rules.kinds import Shim
from hipport.syntax.lexer import mask, names_in
from hipport.syntax.regex import Regex

ALWAYS = ""
"""The piece of a shim that is never left out: macros, operators, and what else is found without a name."""
_LAST_QUALIFIED = Regex(r"(?:::|\busing namespace|\bnamespace \w+ =) *(\w+)\b(?! *::)")
_MEMBER = Regex(r"(?:\.|->)\w+\b(?!::)")
_MACRO_THAT_MAKES_NAMES = Regex(r"(?m)^ *#define \w+\(([^)]*)\)(.*)")
_QUALIFIED = Regex(r"(\w+)::(\w+)( *##)?")
_DEFINED = Regex(r"(?m)^ *#define (?!HIPPORT_)(\w+)")
_CLASS = Regex(r"\b(?:struct|class) (\w+)")
_LINES_OF_GUARD = 3
_FEWEST_LINES_TO_DIVIDE = 12


class Divided(NamedTuple):
    items: Sequence[Item]
    pieces: Sequence[str | None]
    """For each item, the name of its piece. Braces and local macros belong to none."""
    words: Sequence[frozenset[str]]
    """For each item, the names that it uses."""


@cache
def divided(shim: Shim) -> Divided | None:
    """None for a shim that comes whole, as do users' own and those that only serve other shims."""
    if not shim.provides or shim.into or shim.wraps or shim.before_hip or not _is_built_in(shim):
        return None
    items = outline(shim.code)
    if not items or _lines(items) < _FEWEST_LINES_TO_DIVIDE:
        return None
    words = [used_words(item.code) for item in items]
    if _renames_what_it_calls(items, words):
        return None
    entries = _entries(shim, items, words)
    pieces = _with_small_ones_joined(items, words, entries, _pieces(items, _users(items, words, entries)))
    return Divided(items, pieces, words) if len(set(pieces) - {None, ALWAYS}) > 1 else None


def _lines(items: Iterable[Item]) -> int:
    return sum((item.above + item.text).count("\n") for item in items)


def _renames_what_it_calls(items: Sequence[Item], words: Sequence[frozenset[str]]) -> bool:
    """Its macro would then change the pieces that a second port's header adds."""
    used: set[str] = set()
    for item, more in zip(items, words, strict=True):
        if not item.local_macro and not used.isdisjoint(_DEFINED.findall(item.code)):
            return True
        used |= more
    return False


def _entries(shim: Shim, items: Sequence[Item], words: Sequence[frozenset[str]]) -> dict[int, str]:
    """The items that are there for code outside the shim, by their numbers, each with a name for it."""
    called = {name for item, used in zip(items, words, strict=True) for name in used.difference(item.names)}
    classes = {
        name for item in items if "detail" not in item.scope for name in _CLASS.findall(item.code)
    }.intersection(name for item in items for name in item.names)
    entries = {}
    for number, item in enumerate(items):
        if item.brace or item.local_macro:
            continue
        if not item.names or not all(_is_optional(shim, item, name) for name in item.names):
            entries[number] = ALWAYS
        elif provided := [name for name in item.names if _is_provided(shim, item, name)]:
            entries[number] = provided[0]
        elif called.isdisjoint(item.names):
            is_found_by_argument = item.scope and not classes.isdisjoint(words[number].difference(item.names))
            entries[number] = ALWAYS if is_found_by_argument else item.names[0]
    return entries


def _users(
    items: Sequence[Item], words: Sequence[frozenset[str]], entries: Mapping[int, str]
) -> list[set[str]]:
    """For each item, the entries that lead to it."""
    declaring: dict[str, list[int]] = defaultdict(list)
    for number, item in enumerate(items):
        for name in (*item.names, item.local_macro):
            declaring[name].append(number)
    users: list[set[str]] = [set() for _ in items]
    for first, entry in entries.items():
        waiting = [first]
        while waiting:
            if entry not in users[number := waiting.pop()]:
                users[number].add(entry)
                waiting += (other for name in words[number] & declaring.keys() for other in declaring[name])
    return users


def _is_built_in(shim: Shim) -> bool:
    return Path(shim.file).is_relative_to(BUILTIN_FOLDER.resolve())


def _is_optional(shim: Shim, item: Item, name: str) -> bool:
    return (item.scope or (name,))[0].startswith(HELPERS) or (not item.scope and name in shim.provides)


def _is_provided(shim: Shim, item: Item, name: str) -> bool:
    path = (*item.scope, name)
    prefixes = ("::".join(path[:length]) for length in range(1, len(path) + 1))
    return "detail" not in item.scope and any(prefix in shim.provides for prefix in prefixes)


def _pieces(items: Sequence[Item], users: Sequence[set[str]]) -> list[str | None]:
    """Declarations with the same users make a piece, which is named after the last of them."""
    keys = [None if ALWAYS in each or not each else frozenset(each) for each in users]
    names = {key: item.names[0] for item, key in zip(items, keys, strict=True) if key and item.names}
    return [
        None if item.brace or item.local_macro else names[key] if key else ALWAYS
        for item, key in zip(items, keys, strict=True)
    ]


def _with_small_ones_joined(
    items: Sequence[Item], words: Sequence[frozenset[str]], entries: Collection[int], pieces: list[str | None]
) -> list[str | None]:
    """A private helper that is no longer than its guard goes with the private ones before it."""
    joined = list(pieces)
    for _, run in groupby(range(len(items)), key=pieces.__getitem__):
        numbers = list(run)
        before = numbers[0] - 1
        if before < 0 or not joined[before] or not pieces[numbers[0]]:
            continue
        is_private = not any(number in entries for number in (before, *numbers))
        if is_private and sum(items[number].text.count("\n") for number in numbers) <= _LINES_OF_GUARD:
            used = frozenset().union(*(words[number] for number in numbers))
            drawn_in = {
                joined[number] for number in range(before) if not used.isdisjoint(items[number].names)
            }
            if drawn_in <= {joined[before], ALWAYS}:
                joined[numbers[0] : numbers[-1] + 1] = [joined[before]] * len(numbers)
    return joined


def used_words(code: str) -> frozenset[str]:
    """The names in masked code, and `NAME::` for a namespace of which any member may be meant."""
    open_ended = _LAST_QUALIFIED.findall(code)
    for parameters, body in _MACRO_THAT_MAKES_NAMES.findall(code):
        given = names_in(parameters)
        open_ended += [scope for scope, name, pasted in _QUALIFIED.findall(body) if pasted or name in given]
    return names_in(_MEMBER.sub(" ", code)).union(f"{name}::" for name in open_ended)


def declares(shim: Shim, name: str) -> bool:
    """`name` is that of a helper which the shim may not list, such as `hipport::warp_offset`."""
    *scope, last = name.split("::")
    if last not in shim.code or shim.into or shim.fix or shim.optional or shim.triggers:
        return False
    return any(last in item.names and list(item.scope) == scope for item in outline(shim.code) or ())


def reached_pieces(
    shims: Sequence[Shim], names: Collection[str], in_full: Collection[Shim]
) -> dict[Shim, set[str]]:
    """The pieces that `names`, the whole shims and the `provides` of those `in_full` lead to."""
    parts = {shim: found for shim in shims if (found := divided(shim))}
    if not parts:
        return {}
    holders: dict[str, list[tuple[Shim, str, str]]] = defaultdict(list)
    for shim, part in parts.items():
        for item, piece in zip(part.items, part.pieces, strict=True):
            if piece is not None:
                for name in item.names:
                    holders[name].append((shim, piece, item.scope[-1] if item.scope else ""))
                for scope in item.scope:
                    holders[f"{scope}::"].append((shim, piece, ""))
    waiting = [(shim, ALWAYS) for shim in parts]

    def reach(words: frozenset[str], nearby: Collection[str]) -> None:
        """A name in a namespace is meant only if the namespace is named `nearby`."""
        for word in words & holders.keys():
            waiting.extend(
                (shim, piece) for shim, piece, scope in holders[word] if not scope or scope in nearby
            )

    provided = (name.rpartition("::")[2] for shim in shims for name in shim.provides)
    known = set(holders).union(provided, *(_words_of_shim(shim) for shim in shims if shim not in parts))
    for name in names:
        reach(words := _words_of_name(name, known, holders), words)
    for shim in shims:
        plain = frozenset(
            name for name in shim.provides if "::" not in name and not name.startswith("HIPPORT")
        )
        if shim not in parts:
            reach(_words_of_shim(shim), _words_of_shim(shim))
        elif any(name in names and name not in holders for name in plain):
            # The shim does not declare the name, which then says nothing about the piece that is for it.
            waiting += [(shim, piece) for piece in parts[shim].pieces if piece]
        elif shim in in_full:
            reach(plain, ())
    reached: dict[Shim, set[str]] = {shim: set() for shim in parts}
    while waiting:
        shim, piece = waiting.pop()
        if piece not in reached[shim]:
            reached[shim].add(piece)
            reach(_words_of_pieces(parts[shim], {piece}), _words_of_shim(shim))
    return reached


@cache
def _words_of_shim(shim: Shim) -> frozenset[str]:
    return used_words(mask(shim.code))


def _words_of_pieces(part: Divided, pieces: Collection[str]) -> frozenset[str]:
    """With the names in the local macros that they call. Those that a macro pastes are there already."""
    found = frozenset().union(*(words for _, piece, words in zip(*part, strict=True) if piece in pieces))
    for item, words in zip(reversed(part.items), reversed(part.words), strict=True):
        if item.local_macro in found:
            found |= {word for word in words if not word.endswith("::")}
    return found


def _words_of_name(name: str, known: Collection[str], held: Collection[str]) -> frozenset[str]:
    """A name that leads to no declaration, as one that a macro completes, stands for all of its namespace."""
    path = name.split("::")
    if path[0] != HELPERS or not all(map(str.isidentifier, path)):
        return used_words(name)
    scopes = list(takewhile(lambda part: f"{part}::" in held, path))
    is_open = scopes and (scopes == path or path[len(scopes)] not in known)
    return frozenset([*path, *([f"{scopes[-1]}::"] if is_open else [])])


def render_pieces(part: Divided, kept: Collection[str], guard: str) -> str:
    """The `kept` pieces, each within a guard whose name begins with `guard`."""
    rows = list(_without_empty_namespaces(_kept_items(part, kept)))
    runs = [(piece, [item for item, _ in run]) for piece, run in groupby(rows, key=lambda row: row[1])]
    last_run = {piece: number for number, (piece, _) in enumerate(runs)}
    text = ""
    for number, (piece, items) in enumerate(runs):
        body = "".join(item.above + item.text for item in items)
        if piece is not None:
            macro = f"{guard}_{piece}" if piece else guard
            defined = f"#define {macro}\n" if number == last_run[piece] else ""
            gap = "\n" if body.startswith("\n") else ""
            body = f"{gap}#ifndef {macro}\n{defined}{body.removeprefix(gap)}#endif\n"
        text += body
    return text.strip("\n")


def _kept_items(part: Divided, kept: Collection[str]) -> Iterator[tuple[Item, str | None]]:
    macros = _words_of_pieces(part, kept)
    heading = ""
    for item, piece in zip(part.items, part.pieces, strict=True):
        # The comment at the head of a paragraph is about all of it.
        if item.above.startswith("\n") or item.brace:
            heading = ""
        elif item.above:
            heading = heading[:1]
        if item.brace or piece in kept or item.local_macro in macros:
            yield item._replace(above=heading + item.above), piece
            heading = ""
        elif item.above.startswith("\n"):
            heading = item.above


def _without_empty_namespaces(rows: Iterable[tuple[Item, str | None]]) -> list[tuple[Item, str | None]]:
    kept: list[tuple[Item, str | None]] = []
    for item, piece in rows:
        if item.brace == "}" and kept[-1][0].brace == "{":
            kept.pop()
        else:
            kept.append((item, piece))
    return kept
