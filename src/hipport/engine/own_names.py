"""Toolkit names that a project declares for itself, as one does that loads the driver at run time."""

import re
from collections.abc import Iterable

from hipport.syntax.document import Document, per_document
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_ENUMERATION = Regex(r"\benum\b[\w\s:]*\{([^{}]*)\}")
_ENUMERATOR = Regex(r"(?:^|,)[ \t]*(\w+)", re.MULTILINE)
_POINTER = Regex(
    r"^[ \t]*(?:(?:extern|static|typedef|const)\s+)*(?:struct\s+(\w+)|(?!return\b)\w+)\s*\*+\s*(\w+)\s*[;=]",
    re.MULTILINE,
)


def declares_itself(name: str, documents: Iterable[Document]) -> bool:
    """As an enumerator, a pointer or the type of one, in code that the ROCm build reads."""
    return any(name in each.names and name in _declared(each) for each in documents)


@per_document
def _declared(document: Document) -> set[str]:
    code = document.code
    found = [(each.start(2), name) for each in _POINTER.finditer(code) for name in each.groups() if name]
    for body in _ENUMERATION.finditer(code):
        found += [(body.start(1) + each.start(1), each[1]) for each in _ENUMERATOR.finditer(body[1])]
    return {name for offset, name in found if document.seen_by(offset) & Build.ROCM}
