"""Tells whether a class of the project's does something when it is default-initialised."""

import re
from collections.abc import Iterator, Sequence

from hipport.engine.classes import body_of, classes
from hipport.syntax.declarations import alias_targets
from hipport.syntax.document import Document
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex

_DEEPEST_MEMBER = 4
_BUILT_IN = frozenset({"bool", "char", "short", "int", "long", "unsigned", "float", "double", "size_t"})
_NOT_DATA = "static|using|operator|template|enum|struct|union|class"


def is_constructed(type_text: str, documents: Sequence[Document], known: Regex, depth: int = 0) -> bool:
    """`known` matches the toolkit's types that are."""
    if "*" in type_text or depth > _DEEPEST_MEMBER:
        return False
    if known.search(type_text):
        return True
    for name in NAME.findall(type_text.partition("<")[0])[-1:]:
        if name in _BUILT_IN or len(name) == 1:  # A single letter is a template's parameter.
            return False
        for document in (each for each in documents if name in each.names):
            parts = [target for target in alias_targets([document], name) if target != name]
            for body in _class_bodies(document, name):
                if _initialises(body, name):
                    return True
                parts += re.findall(
                    r"(?:^|(?<=[;}]))\s*(?!static|using|typedef)([^;(){}]+?)\s\w+\s*[\[,;]", body
                )
            if any(is_constructed(part, documents, known, depth + 1) for part in parts):
                return True
    return False


def _class_bodies(document: Document, name: str) -> Iterator[str]:
    """Each with what its own braces hold cut down to `{}`, or to `{;}` if that is anything."""
    for each in classes(document).get(name, ()):
        body = document.code[slice(*body_of(document, each))]
        depth, kept = 0, []
        for part in re.split(r"([{}])", re.sub(r"(?m)^\s*#.*", "", body)):
            depth -= part == "}"
            kept.append(part if depth == 0 else ";" * (depth == 1 and bool(part.strip())))
            depth += part == "{"
        yield re.sub(r"\b(?:public|private|protected)\s*:", "", "".join(kept))


def _initialises(body: str, name: str) -> bool:
    constructor = rf"(?<!~)\b{name}\s*\(\s*(?:void|[^(),=]+=[^;{{}}]*?)?\s*\)\s*(?:noexcept\s*)?(?::|\{{;)"
    member = rf"(?:^|[;}}])(?![^;(){{}}=]*\b(?:{_NOT_DATA})\b)[^;(){{}}=]*[\w\]]\s*[={{]"
    return bool(re.search(constructor, body) or re.search(member, body))
