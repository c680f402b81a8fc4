"""Takes masked C++ expressions apart as text, which survives macros and templates that no parser can read."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hipport.model import Span
from hipport.syntax.regex import Regex

_BRACKET = Regex(r"[()\[\]{}]")
_TEMPLATE_ARGUMENTS = Regex(r"(?<=\w)\s*<(?:[\w\s:,*]|<[\w\s:,*]*>)+>(?=\s*(?:[({]|::))")
_NAMED_CAST = Regex(r"\b(?:static|reinterpret|const)_cast\b\s*(?:<[^()]*>)?")
_TYPE_WORD = r"(?:const|volatile|unsigned|signed|int|long|short|char|uint|float|double|\w+_t)\b"
_CAST = Regex(
    rf"(?<![\w)\]])(?<!sizeof )\(\s*(?:(?:{_TYPE_WORD}\s*)+|[\w\s:]+\*[\s*]*)\)(?=\s*[\w(&*~-])"
    rf"|\b{_TYPE_WORD}(?=\s*\()"
)
_PATH = Regex(r"[\s&*(]*((?:[A-Za-z_]\w*)(?:\s*(?:\.|->)\s*\w+\b(?!\s*\())*)")
_OPENING = Regex(r"\s*(?:<[^;(){}]*>\s*)?\(")
_STOP = Regex(r"[;,()\[\]{}]")
_STARTS_NAME = Regex(r"(?<![\w.])(?<!->)")
_GOES_ON = Regex(r"\w")
_LONGEST_STATEMENT = 2000
# Matched against reversed text, since a search for what comes last would try every start.
_REVERSED_NAME = Regex(r"\s*(\w+)")
_REVERSED_OBJECT = Regex(r"\s*(?:\.|>-)\s*(?:\][^\[\]]*\[|\)[^()]*\((?=\s*\w)|\))?\s*(\w+)")
_ALIAS = Regex(r"(?:typedef|using\s+(\w+)\s*=)[^;]*+;")
_COMMA = Regex(",")
VARIABLE = Regex(r"(?<![\w.])(?<!->)(?<!::)[A-Za-z_]\w*\b(?!\s*(?:\(|::))")
"""A name that is not a member, a function or a scope."""
COMPARISON = Regex(r"[=!]=|(?<![<>-])[<>]=?(?![<>])")


def closing(code: str, opener: int) -> int:
    """Where the bracket at `opener` is closed; the end of the code if it never is."""
    depth = 0
    for bracket in _BRACKET.finditer(code, opener):
        depth += 1 if bracket[0] in "([{" else -1
        if not depth:
            return bracket.start()
    return len(code)


def groups(text: str) -> Iterator[Span]:
    """The insides of the outermost brackets."""
    position = 0
    while bracket := _BRACKET.search(text, position):
        position = bracket.end()
        if bracket[0] in "([{":
            position = closing(text, bracket.start())
            yield Span(bracket.end(), position)


@lru_cache(maxsize=256)
def flat(text: str) -> str:
    """With blanks inside all brackets, so that a search sees only the top level."""
    pieces, position = [], 0
    for start, end in groups(text):
        pieces += [text[position:start], " " * (end - start)]
        position = end
    return "".join([*pieces, text[position:]])


def split(text: str, separator: Regex) -> list[str]:
    """The parts between the separators at the top level."""
    if not separator.search(text):
        return [text.strip()]
    bounds = [0, *(edge for match in separator.finditer(flat(text)) for edge in match.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(bounds[::2], bounds[1::2], strict=True)]


@lru_cache(maxsize=1024)
def plain(text: str) -> str:
    """Without casts, template arguments, needless space and enclosing parentheses."""
    text = " ".join(text.split())
    if "<" in text or "_cast" in text:
        text = _TEMPLATE_ARGUMENTS.sub("", _NAMED_CAST.sub("", text))
    text = _CAST.sub("", text).strip() if "(" in text else text
    while text.startswith("(") and closing(text, 0) == len(text) - 1:
        text = text[1:-1].strip()
    return text


def squeezed(text: str) -> str:
    """For comparing two expressions."""
    return plain(text).replace(" ", "")


def base(text: str) -> str:
    """The variable, with its members, that an address or an element belongs to: `a.b` for `&a.b[i]`."""
    match = _PATH.match(plain(text))
    return "".join(match[1].split()) if match else ""


def mentions(code: str, path: str, within: Span | None = None) -> Iterator[Span]:
    """The uses of a variable, or of a member of one as `base` writes it."""
    position, end = within or (0, len(code))
    while path and (start := code.find(path, position, end)) >= 0:
        position = start + len(path)
        if _STARTS_NAME.match(code, start) and not _GOES_ON.match(code, position):
            yield Span(start, position)


def is_mentioned(code: str, path: str, within: Span | None = None) -> bool:
    return any(mentions(code, path, within))


def variable_of(path: str) -> str:
    """`a` for `a.b`."""
    return re.split(r"\W", path)[0]


def statement_start(code: str, offset: int) -> int:
    """Just after the last semicolon or brace before `offset`, if one is near."""
    limit = max(0, offset - _LONGEST_STATEMENT)
    return max(limit, *(code.rfind(each, limit, offset) + 1 for each in ";{}"))


def items(text: str) -> list[str]:
    """The parts of a list of arguments or parameters."""
    return split(_TEMPLATE_ARGUMENTS.sub("", text), _COMMA) if text.strip() else []


def call_at(code: str, name_end: int) -> tuple[list[str], int] | None:
    """The arguments of the call whose name ends at `name_end`, and where the call ends."""
    if not (opening := _OPENING.match(code, name_end)):
        return None
    end = closing(code, opening.end() - 1)
    return items(code[opening.end() : end]), end + 1


def arguments(code: str, name_end: int) -> list[str]:
    call = call_at(code, name_end)
    return call[0] if call else []


def open_brackets(code: str, start: int, offset: int) -> list[int]:
    """The brackets that open between `start` and `offset` and are still open there, outermost first."""
    stack = []
    for bracket in _BRACKET.finditer(code, start, offset):
        if bracket[0] in "([{":
            stack.append(bracket.start())
        elif stack:
            stack.pop()
    return stack


def name_before(code: str, offset: int) -> str:
    match = _REVERSED_NAME.match(code[max(0, offset - 120) : offset][::-1])
    return match[1][::-1] if match else ""


def object_before(code: str, member: int) -> str:
    """What a member at that offset is taken from: `b` in `a.b[i].member`. Empty if it is no member."""
    match = _REVERSED_OBJECT.match(code[max(0, member - 160) : member][::-1])
    return match[1][::-1] if match else ""


def assigned(code: str, start: int) -> str:
    """The expression from `start` to the comma, semicolon or bracket that ends it."""
    position = start
    while match := _STOP.search(code, position):
        if match[0] not in "([{":
            return code[start : match.start()]
        position = closing(code, match.start()) + 1
    return code[start:]


def alias_of(code: str, name: str, offset: int) -> str:
    """The last `typedef` or `using` before `offset` that declares `name`. Empty if there is none."""
    return next((each[0] for each in reversed(_aliases(code).get(name, ())) if each.start() < offset), "")


@lru_cache(maxsize=1)
def _aliases(code: str) -> dict[str, list[re.Match[str]]]:
    found: dict[str, list[re.Match[str]]] = {}
    for each in _ALIAS.finditer(code):
        found.setdefault(each[1] or name_before(code, each.end() - 1), []).append(each)
    return found
