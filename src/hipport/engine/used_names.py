"""Works out what a file needs from the generated header."""

from collections.abc import Callable, Collection, Iterator
from functools import cache

from hipport.rules.ruleset import RuleSet
from hipport.syntax.document import Document
from hipport.syntax.lexer import names_in
from hipport.syntax.names import is_member
from hipport.syntax.preprocessor.macros import PASTED_ARGUMENT
from hipport.syntax.preprocessor.passes import Build, is_shared
from hipport.syntax.regex import Regex

HELPERS = "hipport"
"""The namespace of the header's helpers."""
_REST_OF_QUALIFIED_NAME = Regex(r"(?:\s*::\s*\w+)+")
_MAY_BE_PASTED = Regex(r"\s*(?:##|[,)])")
_MACRO_PARAMETERS = Regex(r"\s*#\s*define\s+\w+\(([^)]*)\)")


def needed_names(document: Document, rules: RuleSet, native_warp: bool = False) -> set[str]:
    """The names that the ROCm build reads in `document`, and that the header defines."""
    names: set[str] = set()
    renamed: set[str] = set()
    for seen_by, found in document.names_by_builds.items():
        if seen_by & Build.ROCM:
            names |= (found & rules.header_names) | (found & rules.trigger_names)
        if is_shared(seen_by):
            renamed |= rules.renames.keys() & (found & rules.header_names)
    # In code that only the ROCm build sees, HIP's own meaning of a name such as `__shfl` is intended.
    names -= rules.renames.keys()
    if document.names.isdisjoint(("__device__", "__global__")):
        names -= rules.device_names
    for token in document.occurrences(renamed):
        rule, seen_by = rules.renames[token.text], document.seen_by(token.start)
        if rule.device_pass_only and not seen_by & Build.HIP_DEVICE:
            continue
        wanted = not (native_warp and rule.warp_model) and not is_member(document, token)
        if wanted and is_shared(seen_by) and document.is_code(token.start):
            names.add(token.text)
    for token in document.occurrences(rules.provided_scopes):
        if not document.seen_by(token.start) & Build.ROCM:
            continue
        rest = _REST_OF_QUALIFIED_NAME.match(document.code, token.end)
        name = token.text + ("".join(rest[0].split()) if rest else "")
        if token.text == HELPERS:
            names.update(_helpers_meant(name, document, rest.end() if rest else token.end, rules))
        elif rest and (provided := provided_prefix(name, rules)):
            names.add(provided)
    return names


def _helpers_meant(name: str, document: Document, end: int, rules: RuleSet) -> Iterator[str]:
    """`name` ends at `end`. It may be a namespace that is opened, or the start of a name that is pasted."""
    if not document.is_code(end - 1):
        return
    yield name
    if name != HELPERS and _MAY_BE_PASTED.match(document.code, end):
        yield from rules.header_names_with(f"\n{name}")
    line = document.code[document.code.rfind("\n", 0, end) + 1 : end]
    scope, _, last = name.rpartition("::")
    macro = _MACRO_PARAMETERS.match(line)
    if macro and last in names_in(macro[1]):
        yield (name := scope)
    members = rules.header_names_with(f"\n{name}::")
    yield from (each for each in members if each.rpartition("::")[2] in document.names)


def provided_prefix(name: str, rules: RuleSet) -> str | None:
    """`name`, or the class or namespace around it, if a shim provides that."""
    while name and name not in rules.providers:
        name = name.rpartition("::")[0]
    return name or None


def pasted_names(patterns: Collection[str], words: Collection[str], rules: RuleSet) -> Iterator[str]:
    """The header's names that the project's macros can paste together from the `words` it uses."""

    anchors = {pattern: max(pattern.split(PASTED_ARGUMENT), key=len) for pattern in patterns}

    regexes = {pattern: Regex(pattern) for pattern in patterns}

    def can_paste(pattern: str, name: str, is_piece: Callable[[str], bool]) -> bool:
        match = regexes[pattern].fullmatch(name)
        return match is not None and all(map(is_piece, match.groups()))

    def is_word(piece: str) -> bool:
        return piece in words or not piece.isidentifier()

    @cache
    def is_word_or_pasted(piece: str) -> bool:
        possible = (pattern for pattern, anchor in anchors.items() if anchor in piece)
        return is_word(piece) or any(can_paste(pattern, piece, is_word) for pattern in possible)

    for pattern in patterns:
        names = rules.header_names_with(max(f"\n{pattern}\n".split(PASTED_ARGUMENT), key=_rarity))
        yield from (name for name in names if can_paste(pattern, name, is_word_or_pasted))


def _rarity(part: str) -> tuple[int, int]:
    return len(part.strip()), len(part)
