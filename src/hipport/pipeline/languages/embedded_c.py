"""The C that Go and Cython files hold. All else becomes blanks, so that offsets carry over."""

import re

from hipport.model import Edit, apply_edits
from hipport.pipeline.languages.by_pattern import without
from hipport.rules.languages import Language
from hipport.syntax.lexer import blank_out
from hipport.syntax.regex import Regex

_IMPORT = Regex(r'^[ \t]*(?:import[ \t]*\(?[ \t]*)?"C"', re.MULTILINE)
_GO_ONLY = Regex(r"\A/[/*]|\*/\Z|(?:(?<=\A/[/*])|^)[ \t]*#cgo\b.*", re.MULTILINE)
_REFERENCE = Regex(r"(?<![\w.])C\.(?:(?:sizeof_)?(?:struct|enum|union)_|sizeof_)?(\w+)")
_EXTERN = Regex(r"""\bcdef +extern +from +["']<?([^"'>\n]+)>?["']""")


def _in_cython(text: str, cython: Language) -> str:
    """The headers of its `extern` blocks, and its names, which it declares as C has them."""
    blocks = list(_EXTERN.finditer(without(text, cython, strings=False)))
    includes = [Edit(*each.span(), f"#include <{each[1]}>".ljust(len(each[0]))) for each in blocks]
    return apply_edits(without(text, cython, strings=True), includes) if blocks else ""


def _in_go(text: str, go: Language) -> str:
    """The cgo preamble, and the names that the code reaches through `C.`."""
    if '"C"' not in text or not (cgo := _IMPORT.search(without(text, go, strings=False))):
        return ""
    kept, end = [], cgo.start()
    for comment in reversed([each for each in go.hidden.finditer(text, 0, end) if each["comment"]]):
        gap = text[comment.end() : end]
        if gap.strip() or gap.count("\n") > 1:
            break
        end = comment.start()
        kept.append(Edit(*comment.span(), _GO_ONLY.sub(lambda each: blank_out(each[0]), comment[0])))
    references = _REFERENCE.finditer(without(text, go, strings=True), cgo.end())
    kept += [Edit(*each.span(1), each[1]) for each in references]
    return apply_edits(blank_out(text), kept)


READERS = {"go": _in_go, "cython": _in_cython}
"""By language. Each returns nothing for a file that holds no C."""
