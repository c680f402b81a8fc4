"""The findings that follow from the name tables."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from hipport.rules.kinds import Alias, Change, Lint
from hipport.rules.matchers import Typed
from hipport.rules.where import Where
from hipport.syntax.regex import Regex

_NEEDS_NEWER = "needs-newer-rocm"
_MEMBER_MISSING = "member-missing"
_DOT = r"\s*(?:\.|->)\s*"


def lint_for_change(change: Change) -> str:
    """The id of the lint that reports a name which some versions of ROCm lack."""
    return _NEEDS_NEWER if not change.old else "removed-from-rocm" if not change.new else ""


def member_lints(table: Alias, lint: Callable[[str], Lint]) -> Iterator[Lint]:
    """Copies of two built-in lints, each of which matches the absent members of one struct."""
    paths: dict[tuple[str, str, bool], list[str]] = defaultdict(list)
    for name, row in table.members.items():
        struct, _, path = name.partition(".")
        listed = lint(_MEMBER_MISSING).matcher(Typed)
        if listed and struct in listed.typed and listed.find and listed.find.fullmatch(f".{path}"):
            continue  # The lint as it is written reports this one.
        is_plain_word = path.rpartition(".")[2].islower()
        paths[_NEEDS_NEWER if row else _MEMBER_MISSING, struct, is_plain_word].append(path)
    spellings: dict[tuple[str, tuple[str, ...], bool], list[str]] = defaultdict(list)
    for (lint_id, struct, is_plain_word), absent in paths.items():
        spellings[lint_id, tuple(absent), is_plain_word].append(struct)
    for (lint_id, members, is_plain_word), structs in spellings.items():
        # Reading declarations takes time, so a file must have a word that few files have.
        rare_words = structs if is_plain_word else [path.rpartition(".")[2] for path in members]
        choices = "|".join(path.replace(".", _DOT) for path in members)
        types = frozenset(struct + pointer for struct in structs for pointer in ("", "*"))
        matcher = Typed(types, Regex(rf"{_DOT}(?:{choices})\b"))
        yield replace(lint(lint_id), matchers=(matcher,), where=Where(alongside=frozenset(rare_words)))
