"""What the tokens next to a name say about it, and the other names that a file gives to namespaces."""

import re

from hipport.syntax.document import Document, memoized
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

BEFORE_EXPRESSIONS = frozenset(
    {
        "return",
        "else",
        "do",
        "case",
        "throw",
        "new",
        "delete",
        "sizeof",
        "goto",
        "and",
        "or",
        "not",
        "defined",
    }
)
BEFORE_TYPES = frozenset(
    {
        "const",
        "volatile",
        "static",
        "extern",
        "inline",
        "constexpr",
        "typedef",
        "typename",
        "template",
        "using",
    }
)
_QUALIFIER = Regex(r"(?:\b\w+\s*::\s*)+\Z")
# This looks behind for a word's start, since a pattern that begins with `\b` is searched for slowly.
_IMPORT = Regex(r"namespace(?<!\wnamespace)\s+(?:(\w+)\s*=\s*)?(?:::\s*)?(\w+(?:\s*::\s*\w+)*)\s*;")
_NEARBY = 200


def qualifiers(document: Document, token: Token) -> tuple[int, list[str]]:
    """Where a name starts with its qualifiers, and those: `a::b::name` has a and b."""
    if document.before(token.start) != "::":
        return token.start, []
    match = _QUALIFIER.search(document.code, max(0, token.start - _NEARBY), token.start)
    parts = list(re.finditer(r"\w+", match[0])) if match else []
    if parts and parts[0][0] in BEFORE_EXPRESSIONS | BEFORE_TYPES:  # As in `return ::name`.
        parts = parts[1:]
    if not match or not parts:
        return token.start, []
    return match.start() + parts[0].start(), [part[0] for part in parts]


def is_member(document: Document, token: Token) -> bool:
    return document.before(token.start) in (".", "->")


@memoized
def namespace_aliases(document: Document) -> list[tuple[str, str]]:
    """Pairs of an alias and a namespace, such as `a::b`. A using-directive gives the alias ""."""
    found = _IMPORT.findall(document.code) if "namespace" in document.names else []
    return [(alias, "".join(path.split())) for alias, path in found]
