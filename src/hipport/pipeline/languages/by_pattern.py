"""Finds uses of CUDA in the languages that are searched with patterns alone."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import islice

from hipport.model import Span
from hipport.pipeline.languages.uses import Place, place_of
from hipport.rules.languages import Language, Use, uses_in, word
from hipport.syntax.lexer import blank_out
from hipport.syntax.regex import Regex

_REQUIREMENT = Regex(r"""(?:^[ \t]*(?:-[ \t]+)?|["']|(?<=requires)[ \t]*=[ \t]*)(?=[\w-])""", re.MULTILINE)
_TABLE_OR_KEY = Regex(
    r"^(?:[ \t]*\[+(?P<table>[^\[\]\n,]+)\]+[ \t\r]*$|(?P<key>[\w.-]+)[ \t]*=)", re.MULTILINE
)


def without(text: str, language: Language, strings: bool) -> str:
    """`text` with blanks for its comments, and with `strings` for those too."""
    return language.hidden.sub(
        lambda each: blank_out(each[0]) if strings or each["comment"] else each[0], text
    )


def text_places(text: str, language: Language) -> Iterator[Place]:
    if not word("cuda").search(text) and not any(use.find.search(text) for use in uses_in(language.name)):
        return
    views = {
        "file": text,
        "text": without(text, language, strings=False),
        "code": without(text, language, strings=True),
    }
    counts = _in_sections(views["text"], language)
    knows_rocm = word("rocm").search(views["text"])
    for use in uses_in(language.name):
        if use.on == "requirement":
            places = _requirements(views["text"], use)
        elif knows_rocm:
            continue
        else:
            places = (place_of(use, match) for match in use.find.finditer(views[use.on]))
        yield from islice((each for each in places if counts(each.span)), None if use.every else 1)


def _requirements(text: str, use: Use) -> Iterator[Place]:
    matches = (use.find.match(text, start.end()) for start in _REQUIREMENT.finditer(text))
    return (place_of(use, match) for match in matches if match)


def _in_sections(text: str, language: Language) -> Callable[[Span], bool]:
    """Says whether a place lies in one of the sections that count, in a file of tables and keys."""
    if not (sections := language.sections):
        return lambda _: True
    starts, names, table = [0], [""], ""
    for found in _TABLE_OR_KEY.finditer(text):
        table = found["table"] or table
        starts.append(found.start())
        names.append(f"{table.strip()}.{found['key'] or ''}")
    return lambda span: bool(sections.fullmatch(names[bisect_right(starts, span.start) - 1]))
