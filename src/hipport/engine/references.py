"""Finds where a constant expression reads a static member through a reference."""

import re
from collections.abc import Iterator

from hipport.engine.context import Context
from hipport.syntax.document import Document
from hipport.syntax.regex import Regex

_ACCESS = Regex(r"(?<![\w.>:])(?P<OBJECT>[A-Za-z_]\w*)\s*\.(?=\s*([A-Za-z_]\w*)\b(?!\s*\())")
_LONGEST_FUNCTION = 20_000


def static_accesses(document: Document, context: Context, within: re.Match[str]) -> Iterator[re.Match[str]]:
    """Each `OBJECT.` in `within`, where OBJECT is a reference and what follows is a static constant."""
    for access in _ACCESS.finditer(document.code, *within.span()):
        above = max(0, access.start() - _LONGEST_FUNCTION)
        if re.compile(rf"&\s*{access['OBJECT']}\s*[=,):{{]").search(document.code, above, access.start()):
            constant = re.compile(rf"\bstatic\b[^;(){{}}=]*\b{access[2]}\s*[={{]")
            files = (each for each in (document, *context.included()) if access[2] in each.names)
            if any(constant.search(each.code) for each in files):
                yield access
