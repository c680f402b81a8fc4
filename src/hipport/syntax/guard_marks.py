"""Recognises the guards that hipport wrote.

    #if defined(USE_ROCM)  // hipport 7c1e
    ...the ROCm branch, whose tokens hash to 7c1e...
    #else
    ...the original lines...
    #endif

A guard that `--semantic` wrote cannot be worked out again without a compiler. Its mark goes on
with `for 9a2b`, the hash of the original lines, and it is left alone until those change. On a
branch that a person has edited, the same words say which original lines it was last compared with.

The hash is stored in users' files, so `fingerprint` must never change.
"""

import hashlib
from typing import NamedTuple

from hipport.model import Edit, Span, apply_edits
from hipport.syntax.document import Document, memoized
from hipport.syntax.lexer import blank_out, mask, spellings
from hipport.syntax.preprocessor.conditions import parse
from hipport.syntax.preprocessor.directives import Chain
from hipport.syntax.preprocessor.passes import GUARD_MACRO, PLATFORM_MACRO
from hipport.syntax.regex import Regex

_SPLIT_STRING = Regex(r'(?<!\\)""')
_HALF_OF_A_UTF16_PAIR = Regex("[\ud800-\udc7f\udd00-\udfff]")
_MARK = Regex(r"//\s*hipport\s+([0-9a-f]{4})\b(?:\s+for\s+([0-9a-f]{4})\b)?")


class Guard(NamedTuple):
    whole: Span
    rocm: Span
    cuda: Span
    intact: bool
    """The ROCm branch is as hipport wrote it, so hipport may refresh or remove it."""
    pinned: bool
    mark: Span
    macro: str
    """The one that it tests. Empty if a person has changed the condition or the number of branches."""


def tokens_of(text: str) -> str:
    # Joined with nothing between, so that a formatter's `> >` for `>>` changes nothing.
    return "".join(spellings(text, mask(text)))


def joined_tokens(text: str) -> str:
    """The same however a formatter has cut the strings."""
    return _SPLIT_STRING.sub("", tokens_of(text))


def fingerprint(text: str) -> str:
    return _hash(tokens_of(text))


def hashes_to(text: str, stored: str) -> bool:
    return stored == fingerprint(text) or stored == _hash(joined_tokens(text))


def _hash(tokens: str) -> str:
    tokens = _HALF_OF_A_UTF16_PAIR.sub("?", tokens)
    return hashlib.sha256(tokens.encode("utf-8", "surrogateescape")).hexdigest()[:4]


def opening_line(rocm_branch: str, pinned_to: str | None = None, macro: str = GUARD_MACRO) -> str:
    pin = "" if pinned_to is None else f" for {fingerprint(pinned_to)}"
    return f"#if defined({macro})  // hipport {fingerprint(rocm_branch)}{pin}"


@memoized
def find_guards(document: Document) -> list[Guard]:
    if "hipport" not in document.text or document.conditionals.unmatched:
        return []
    return [guard for chain in document.conditionals.chains if (guard := _as_guard(document, chain))]


def _as_guard(document: Document, chain: Chain) -> Guard | None:
    first, last = chain.branches[0], chain.branches[-1]
    mark = _MARK.search(document.text, first.directive.body_start, first.directive.end)
    if not mark:
        return None
    is_plain = [branch.directive.name for branch in chain.branches[1:]] == ["else"]
    tested = (name for name in (GUARD_MACRO, PLATFORM_MACRO) if first.condition == parse(f"defined({name})"))
    macro = next(tested, "") if is_plain else ""
    intact = bool(macro) and hashes_to(document.text[slice(*first.body)], mark[1])
    pinned = bool(mark[2]) and hashes_to(document.text[slice(*last.body)], mark[2])
    return Guard(
        Span(chain.start, chain.end), first.body, last.body, intact, pinned, Span(*mark.span()), macro
    )


def removals(text: str, guard: Guard) -> list[Edit]:
    """The edits that leave only a guard's original lines."""
    end = guard.cuda.end
    if not text.endswith("\n", 0, guard.whole.end) and end > guard.cuda.start:
        end -= 2 if text.endswith("\r\n", 0, end) else 1  # The file had no final line end.
    return [Edit(guard.whole.start, guard.cuda.start, ""), Edit(end, guard.whole.end, "")]


def without_guards(document: Document, guards: list[Guard]) -> Document:
    """The document as if `guards` were not there, with every offset unchanged."""
    if not guards:
        return document
    parts = [part for g in guards for part in ((g.whole.start, g.cuda.start), (g.cuda.end, g.whole.end))]
    blanks = [Edit(start, end, blank_out(document.code[start:end])) for start, end in parts]
    return Document(document.text, document.builds, apply_edits(document.code, blanks))


def owned_guards(document: Document) -> list[Guard]:
    """Those that a conversion refreshes."""
    return [guard for guard in find_guards(document) if guard.intact and not guard.pinned]
