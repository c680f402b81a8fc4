"""Finds overloads and specialisations that differ only in types which are one type in HIP."""

from hipport.syntax.document import Document
from hipport.syntax.lexer import Token
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_NEARBY = 200
_FUNCTION = Regex(r"[\w*&>]\s*?\b(\w++|operator\s*\(\s*\))\s*\(\s*(?:const\s+)?\Z")
_SPECIALISATION = Regex(r"\btemplate\s*<\s*>[\w\s*&:]*?\b(\w++)\s*<\s*\Z")
_ONLY_PARAMETER = Regex(r"\s*([*&]*)\s*\w*\s*[)>]")


def _signature(document: Document, token: Token) -> tuple[str, str, int] | None:
    """For the type of an only parameter: the name that is declared, the type's stars, and the scope."""
    code, earliest = document.code, max(0, token.start - _NEARBY)
    head = _FUNCTION.search(code, earliest, token.start) or _SPECIALISATION.search(
        code, earliest, token.start
    )
    rest = _ONLY_PARAMETER.match(code, token.end)
    if (
        not head
        or not rest
        or head[1] in ("sizeof", "alignof", "typeid")
        or document.directive_at(token.start)
    ):
        return None
    brackets = document.brackets
    return "".join(head[1].split()), rest[1], brackets.parents[brackets.at(head.start(1))]


def collides(document: Document, token: Token, types: Regex) -> bool:
    """An earlier declaration differs from the one at `token` only in having another of `types`."""
    if not (signature := _signature(document, token)):
        return False
    others = {name for name in document.names if name != token.text and types.fullmatch(name)}
    branch = document.branch_at(token.start)
    taken = {each.chain: each for each in branch.outwards()} if branch else {}

    def is_compiled_too(other: Token) -> bool:
        theirs = document.branch_at(other.start)
        is_alternative = theirs and any(taken.get(each.chain, each) is not each for each in theirs.outwards())
        return bool(document.seen_by(other.start) & Build.ROCM) and not is_alternative

    return any(
        other.start < token.start and _signature(document, other) == signature and is_compiled_too(other)
        for other in document.occurrences(others)
    )
