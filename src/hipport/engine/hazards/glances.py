"""Quick looks at a function's text that rule a fault out, so that most functions are never parsed.

None of these finds anything. Where a macro may hide what they look for, they rule nothing out.
"""

import re
from math import prod

from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, functions_named
from hipport.syntax.dialect import PARENTHESES
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import Kind, index_of
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex
from hipport.syntax.unit import Unit

_INDEX = r"\[(?:[^\[\]]|\[[^\]]*\])*+\]"
_SUBSCRIPT = Regex(_INDEX)
_BLOCK = Regex(r"\)\s*\{")
_TEST = Regex(rf"\bif\s*({PARENTHESES})")
_SHARED = Regex(r"__shared__[^;]*;")
_DECLARED = Regex(rf"(\w++)\s*+((?:{_INDEX}\s*+)*+)(?=[,;])")
_USE = Regex(rf"((?:\s*+(?:{_INDEX}|\.\s*\w+))*+)\s*+([-+*/|&^]?=(?!=))?")
_STORED = Regex(rf"(\w++)\s*+{_INDEX}\s*+[-+*/|&^]?=(?!=)")
_BARRIER = Regex(r"__sync(?:threads|warp)\b|\bsync\s*\(")
_LOOP_BOUND = Regex(r"\b(?:for\s*\([^;]*;|while\s*\()[\s(]*(\w+)[\s)]*(<=?)([^;{]*)")
_ALLOCATED = Regex(r"Malloc\w*\s*\([^,;]*?(\w+)[\s)]*,")
_LAUNCH = Regex(r"(\w+)\s*(?:<[^;]*>\s*)?<\s*<\s*<[^;]*>\s*>\s*>\s*\(([^;]*)\Z")
_VOLATILE = Regex(r"volatile\b(?!\s*\()")
_VOLATILE_ARRAY = Regex(r"volatile\b[^;=(){}]*[*\[][^;=(){}]*[;={]")
_NESTED = Regex(PARENTHESES)
_FROM_ONE = Regex(r"(?<!>)>[\s(]*\d|>=[\s(]*[1-9]|\b\d[\s)]*<(?!<)|<=?[\s(]*[01]\b")
_WIDEST_ELEMENT = 32


def _uses(code: str, name: str) -> list[re.Match[str]]:
    """What follows each mention: its subscripts and members, and the operator of an assignment to it."""
    found, start = [], -1
    while name and (start := code.find(name, start + 1)) >= 0:
        if (whole := NAME.match(code, start)) and whole[0] == name and (use := _USE.match(code, whole.end())):
            found.append(use)
    return found


@memoized
def _shared(function: Function) -> dict[str, str] | None:
    """Each shared variable with its lengths. None if a macro may declare or use one."""
    declarations = _SHARED.findall(function.code)
    found = {name: lengths for each in declarations for name, lengths in _DECLARED.findall(each)}
    macros = function.unit.macros
    words = frozenset().union(*map(macros.words, function.names & macros.names))
    return found if words.isdisjoint(("__shared__", "__syncthreads", "__syncwarp", "[", *found)) else None


def _has_volatile(function: Function) -> bool:
    """As a type's qualifier, and not as that of an `asm` statement."""
    if "volatile" not in function.names or function.names.isdisjoint(("asm", "__asm__")):
        return "volatile" in function.names
    return bool(_VOLATILE.search(function.document.code, function.start, function.span.end))


@memoized
def _outer_volatiles(document: Document) -> frozenset[str]:
    uses = (
        each
        for each in document.occurrences(["volatile"])
        if _VOLATILE_ARRAY.match(document.code, each.start)
    )
    entries = (index_of(document).at(each.start) for each in uses)
    return frozenset().union(*(each.names for each in entries if each and each.kind is Kind.DECLARATION))


@memoized
def outer_volatiles(unit: Unit) -> frozenset[str]:
    """The members and globals that may be volatile arrays, or point to one."""
    return frozenset().union(*map(_outer_volatiles, unit.holding("volatile")))


def volatile_users(function: Function, names: frozenset[str]) -> list[str]:
    """The functions that it calls and that mention one of these, if it is among the outer volatiles."""
    unit = function.unit
    wanted = names & outer_volatiles(unit)
    called = function.called_names if wanted else ()
    return [name for name in called if any(each.names & wanted for each in functions_named(unit, name))]


def may_exchange(function: Function, others: frozenset[str]) -> bool:
    """Between two barriers, an array is stored to and also read, or is used as a pointer."""
    outer = outer_volatiles(function.unit)
    if _has_volatile(function) or not function.names.isdisjoint(outer) or volatile_users(function, outer):
        return True
    shared = _shared(function) if others or "__shared__" in function.names else {}
    if shared is None:
        return True
    code = _SHARED.sub("", function.code)
    for name in {*shared, *others, *([] if function.is_kernel else _STORED.findall(code))}:
        is_shared = name in shared or name in others
        for part in _BARRIER.sub("\0", code).split("\0"):
            uses = _uses(part, name)
            stored, read = {each[1] for each in uses if each[2]}, {each[1] for each in uses if each[2] != "="}
            rank = len(_SUBSCRIPT.findall(shared.get(name, "[]")))
            is_pointer = any(len(_SUBSCRIPT.findall(each)) < rank for each in read) or re.search(
                rf"&[\s(]*{name}\b", part
            )
            if (is_shared and is_pointer) or (
                stored and read and (read - stored or len(stored) > 1 or "if" in part)
            ):
                return True
    return False


def may_read_first(function: Function) -> bool:
    """The first mention of a shared variable is no plain store."""
    shared, code = _shared(function), _SHARED.sub("", function.code)
    return shared is None or any(use[2] != "=" for name in shared for use in _uses(code, name)[:1])


def _first_index(subscripts: str) -> str:
    return subscripts.strip()[1:].partition("]")[0].strip()


def may_overrun(function: Function) -> bool:
    """A shared array has a constant index, or that of a loop whose bound is not its length."""
    shared, code = _shared(function), _SHARED.sub("", function.code)
    given = set(NAME.findall(function.document.code, function.start, function.span.start))
    loops = [each for each in _LOOP_BOUND.findall(code) if given.isdisjoint(NAME.findall(each[2]))]
    for name, lengths in (shared or {}).items():
        length = _first_index(lengths)
        for index in {_first_index(use[1]) for use in _uses(code, name) if length}:
            bounds = (
                (counter, sign, bound.strip())
                for counter, sign, bound in loops
                if counter in NAME.findall(index)
            )
            if (
                index == length
                or (index.isdigit() and index != "0")
                or any(each != (index, "<", length) for each in bounds)
            ):
                return True
    return shared is None


def may_test_late(function: Function) -> bool:
    """Before the first inner block, a subscript comes before a test of a name in it."""
    block = _BLOCK.search(function.code)
    start = function.code[: block.end() if block else None]
    for test in _TEST.finditer(start):
        indices = " ".join(_SUBSCRIPT.findall(start, 0, test.start()))
        if not set(NAME.findall(indices)).isdisjoint(NAME.findall(test[1])):
            return True
    return False


def may_be_large(function: Function, limit: int) -> bool:
    """Its shared arrays have sizes or types that must be looked up, or numbers that are large enough."""
    unit, total = function.unit, 0
    for declaration in _SHARED.findall(function.code):
        words = [
            each for written in re.findall(r"\w+|<<", declaration) for each in unit.macros.words(written)
        ]
        if (
            "<<" in words
            or any(unit.entries(each) for each in words if each.isidentifier())
            or "constexpr" in function.names
        ):
            return True
        total += _WIDEST_ELEMENT * prod(max(1, int(each)) for each in words if each.isdigit())
    return total > limit or _shared(function) is None


@memoized
def may_launch_unset(function: Function) -> bool:
    """The first use of an allocation is in a launch of a kernel that does not simply fill it."""
    code = function.code
    for allocation in _ALLOCATED.finditer(code) if ">" in code else ():
        later = re.compile(rf"\b{allocation[1]}\b(?!\s*[=!]=|\s*\)\s*(?:return|throw|\{{))").search(
            code, allocation.end()
        )
        launch = later and _LAUNCH.search(code, code.rfind(";", 0, later.start()) + 1, later.start())
        for kernel in functions_named(function.unit, launch[1]) if launch else ():
            position = _NESTED.sub("", launch[2] if launch else "").count(",")
            uses = [
                use
                for each in kernel.parameters[position : position + 1]
                for use in _uses(kernel.code, each.name)
            ]
            is_read = uses and uses[0][2] != "=" and (uses[0][1] or "atomic" in kernel.code)
            if is_read or (len(uses) == 1 and _FROM_ONE.search(kernel.code)):
                return True
    return False


@memoized
def _volatile_names(document: Document) -> frozenset[str]:
    """With their types."""
    return frozenset(NAME.findall(" ".join(re.findall(r"volatile\b[^;=)]*", document.code))))


def may_poll(function: Function) -> bool:
    """A loop with no counter has a volatile variable or an atomic read near it."""
    loops = [each.start() for each in word("open-loop").finditer(function.code)]
    flags = _volatile_names(function.document) if loops else frozenset()
    for start in loops:
        first = (
            function.code.rfind("do", 0, start)
            if function.code[:start].rstrip().endswith(("}", ";"))
            else start
        )
        names = NAME.findall(function.code, first if first >= 0 else start, function.code.find("}", start))
        if any(
            each in flags or word("polling").fullmatch(each) or each in function.unit.macros.names
            for each in names
        ):
            return True
    return False
