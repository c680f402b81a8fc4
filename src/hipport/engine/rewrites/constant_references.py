"""Finds where a constant expression reads a static member through a reference."""

import re
from collections.abc import Iterator

from hipport.engine.context import Context
from hipport.syntax.document import Document, per_document
from hipport.syntax.regex import Regex

_ACCESS = Regex(r"(?<![\w.>:])(?P<OBJECT>[A-Za-z_]\w*)\s*\.(?=\s*([A-Za-z_]\w*)\b(?!\s*\())")
_REFERENCE = Regex(r"&\s*+(\w++)\s*+[=,):{]")


def static_accesses(document: Document, context: Context, within: re.Match[str]) -> Iterator[re.Match[str]]:
    """Each `OBJECT.` in `within`, where OBJECT is a reference and what follows is a static constant."""
    for access in _ACCESS.finditer(document.code, *within.span()):
        if _references(document).get(access["OBJECT"], access.start()) < access.start():
            constant = re.compile(rf"\bstatic\b[^;(){{}}=]*\b{access[2]}\s*[={{]")
            files = (each for each in (document, *context.included()) if access[2] in each.names)
            if any(constant.search(each.code) for each in files):
                yield access


@per_document
def _references(document: Document) -> dict[str, int]:
    """Where each name first follows a `&`, as that of a reference does."""
    return {each[1]: each.start() for each in reversed(list(_REFERENCE.finditer(document.code)))}
