"""Finds bytes that a compiler reads otherwise than an editor shows them, where that changes the code."""

import re
from os.path import commonprefix

from hipport.syntax.document import Document
from hipport.syntax.lexer import mask
from hipport.syntax.preprocessor.directives import find_directives
from hipport.syntax.regex import Regex

_NOT_UTF8 = Regex("[\udc80-\udcff]")
_SECOND_BYTE_BACKSLASH = Regex(r"\\(?<=[^\0-\x7f]\\)")
_LONE_CARRIAGE_RETURN = Regex(r"\r(?![\r\n]|\Z)")


def ambiguous_place(document: Document) -> tuple[int, str] | None:
    """An offset, and what is wrong there."""
    text = document.text
    if not text.isascii() and _NOT_UTF8.search(text):
        offset = _first_that_matters(document, _SECOND_BYTE_BACKSLASH, "?")
        if offset is not None:
            return offset, "a Shift-JIS or GBK character ends in a backslash byte"
    offset = _first_that_matters(document, _LONE_CARRIAGE_RETURN, "\n")
    return None if offset is None else (offset, "a line ends in a lone CR, while others end in LF")


def _first_that_matters(document: Document, suspect: Regex, meant: str) -> int | None:
    """Compare the code with what it would be if each `suspect` were what it is `meant` to be."""
    text, count = suspect.compiled.subn(meant, document.text)
    if not count:
        return None
    code = mask(text)
    ours, theirs = (re.sub(r"\s", " ", each) for each in (document.code, code))
    differences = [len(commonprefix([ours, theirs]))] if ours != theirs else []  # noqa: RUF071 - not paths.
    ours_words, theirs_words = (
        {(each.body_start, tuple(each.body.split())) for each in directives}
        for directives in (document.directives, find_directives(code))
    )
    differences += [words[0] for words in ours_words ^ theirs_words]
    if not differences:
        return None
    offsets = [match.start() for match in suspect.finditer(document.text)]
    return max((offset for offset in offsets if offset <= min(differences)), default=offsets[0])
