"""Finds the functions without a `return` that clang's `-fno-strict-return` does not forgive."""

from collections.abc import Iterator

from hipport.syntax.index import Entry
from hipport.syntax.lexer import names_in
from hipport.syntax.regex import Regex
from hipport.syntax.unit import Unit

_RESULT = Regex(r"(?:(?P<reference>&)|(?P<std>\bstd\s*::\s*)?\b(?P<name>\w++)\s*+(?:<[^;()]*>)?)\s*\Z")
_OWNING_CLASSES = frozenset({"string", "vector", "map", "unordered_map", "set", "unique_ptr", "shared_ptr"})
_ENDS_WITH_STORE = Regex(
    r"[;{}]\s*+(?![^;]*return)[\w.>*\[\]\s-]+(?:[-+*/%|&^]?=[^=;{}][^;{}]*|\+\+|--);\s*\}\Z"
)
# A macro from outside the project may hold the return.
_MAY_LEAVE = Regex(r"return|throw|goto|asm|while|\w*(?:abort|exit|trap|unreachable|terminate|assert)\w*")
_MACRO_CALL = Regex(r"[;{}]\s*[A-Z][A-Z0-9_]+\s*[(;][^;]*;?\s*\}\Z")
_LONGEST_STATEMENT = 300


def without_return(unit: Unit) -> Iterator[Entry]:
    """Those that plainly run off their end. An empty one is a stub."""
    for function in unit.index.functions:
        if function.body and _needs_its_result(unit, function):
            body = unit.head_text(function, function.body)
            tail = body[-_LONGEST_STATEMENT:]
            if _ENDS_WITH_STORE.search(tail) or (
                ";" in body and not _MACRO_CALL.search(tail) and not _may_leave(unit, body)
            ):
                yield function


def _may_leave(unit: Unit, body: str) -> bool:
    written = names_in(body)
    return any(map(_MAY_LEAVE.fullmatch, written.union(*map(unit.macros.words, written & unit.macros.names))))


def _needs_its_result(unit: Unit, function: Entry) -> bool:
    """It returns a reference, or a class with a destructor."""
    result = _RESULT.search(unit.head_text(function, function.trailing_type))
    if not result or result["reference"]:
        return bool(result)
    if result["std"]:
        return result["name"] in _OWNING_CLASSES
    return result["name"] not in ("void", "int", "float") and bool(unit.functions(f"~{result['name']}"))
