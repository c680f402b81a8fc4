"""Parses the text of an `asm` statement into instructions, declarations, labels and braces."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from hipport.syntax.regex import Regex

IDENTIFIER = r"[%$A-Za-z_][\w$]*"
_COMMENT = Regex(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_ITEM = Regex(
    rf"""\s*(?: (?P<brace>[{{}}]) | (?P<label>{IDENTIFIER}) \s* :(?!:)
              | (?P<text> (?: [^;{{}}] | \{{[^;{{}}]*\}} )+ ) | ; )""",
    re.VERBOSE,
)
_INSTRUCTION = Regex(rf"(?:@ ?(!?) ?({IDENTIFIER}) )?([a-z]\w*)((?: ?\.\w+(?:::\w+)*)*) ?(.*)")
_DECLARATION = Regex(r"\.reg ?(?:\.v([24]) ?)?\.(\w+) ?(.+)")
_DECLARED = Regex(rf" ?({IDENTIFIER}) ?(?:< ?(\d{{1,3}}) ?>)? ?")
_OPERAND = Regex(r"(?:[^,\[{]|\[[^\]]*\]|\{[^}]*\})+")


class NotUnderstoodError(Exception):
    """The argument is the PTX that has no translation."""


class Instruction(NamedTuple):
    text: str
    opcode: str
    qualifiers: tuple[str, ...]
    """Without their dots."""
    operands: tuple[str, ...]
    """Without blanks."""
    predicate: str = ""
    """`p` for `@p`, and `!p` for `@!p`."""


class Registers(NamedTuple):
    """A `.reg` declaration."""

    text: str
    type: str
    names: tuple[str, ...]
    length: int
    """That of a vector, or 0."""


class Label(NamedTuple):
    name: str


class Brace(Enum):
    OPEN = "{"
    CLOSE = "}"


Item = Instruction | Registers | Label | Brace


def parse_ptx(template: str) -> Iterator[Item]:
    # `%=` makes a name unique to its statement, which every name in the translation is.
    source = _COMMENT.sub(" ", template).replace("%%", "%").replace("%=", "").rstrip()
    for match in _ITEM.finditer(source):
        if match["brace"]:
            yield Brace(match["brace"])
        elif match["label"]:
            yield Label(match["label"])
        elif text := " ".join((match["text"] or "").split()):
            yield _directive(text) if text.startswith(".") else _instruction(text)


def _directive(text: str) -> Registers | Instruction:
    if text.startswith(".pragma"):
        return Instruction(text, "pragma", (), ())
    if not (declaration := _DECLARATION.fullmatch(text)):
        raise NotUnderstoodError(text)
    names: list[str] = []
    for each in declaration[3].split(","):
        if not (declared := _DECLARED.fullmatch(each)):
            raise NotUnderstoodError(text)
        name, count = declared.groups()
        names += [f"{name}{number}" for number in range(int(count))] if count else [name]
    return Registers(text, declaration[2], tuple(names), int(declaration[1] or 0))


def _instruction(text: str) -> Instruction:
    if not (match := _INSTRUCTION.fullmatch(text)):
        raise NotUnderstoodError(text)
    negation, predicate, opcode, qualifiers, rest = match.groups("")
    operands = _OPERAND.findall(rest)
    if ",".join(operands) != rest or re.search(r"[\w$] [\w$]", rest):
        raise NotUnderstoodError(text)
    return Instruction(
        text,
        opcode,
        tuple(qualifiers.replace(" ", "").split(".")[1:]),
        tuple(operand.replace(" ", "") for operand in operands),
        negation + predicate,
    )
