"""Gives each operand of an instruction its C++: a register, an operand of the statement or a constant."""

import re
from collections import ChainMap
from collections.abc import Sequence

from hipport.ptx.grammar import IDENTIFIER, Instruction, Registers
from hipport.ptx.ptx_literals import literal
from hipport.syntax.asm import Operand
from hipport.syntax.regex import Regex

Piece = str | int
"""C++ text, or the number of one of the statement's operands."""
PARAMETER = "$hipport$"
"""Comes before the name of a macro's parameter that stands in the text for a constant."""
_SINK = "_"
_COMPONENTS = ("xyzw", "rgba")
_PLAIN = Regex(rf"[-!]?{IDENTIFIER}(?:\.\w+)?|-?\d{{1,9}}")
_ADDRESS = Regex(rf"\[({IDENTIFIER})(?:\+(.+)|(-.+))?\]")
_TOKEN = Regex(rf"{IDENTIFIER}|0[xXfFdD]\w+|[\d.]+(?:[eE][-+]?\d+)?\w*|<<|>>|[<>=!]=|&&|\|\||.")
# With each value written as `v`, this is an expression whose brackets may still be unbalanced.
_EXPRESSION = Regex(r"[-+~!(]*v\)*(?:(?:<<|>>|[<>=!]=|&&|\|\||[-+*/&|^<>])[-+~!(]*v\)*)*")


class RegisterFile:
    """The names that an `asm` statement's text can use at the point that has been reached."""

    def __init__(self, operands: Sequence[Operand]) -> None:
        self._operands = operands
        self._scopes: ChainMap[str, tuple[Piece, ...]] = ChainMap()
        self._vectors: ChainMap[str, str] = ChainMap()
        self._types: dict[str, str] = {}
        self.used: dict[str, str] = {}
        """The C++ type of each variable that an instruction has named."""

    def open_scope(self) -> None:
        self._scopes, self._vectors = self._scopes.new_child(), self._vectors.new_child()

    def close_scope(self) -> None:
        self._scopes, self._vectors = self._scopes.parents, self._vectors.parents

    def declare(self, registers: Registers, cpp_type: str) -> None:
        for name in registers.names:
            parts = [f"{name}.{letter}" for letter in _COMPONENTS[0][: registers.length]]
            self._vectors[name] = f"{{{','.join(parts)}}}" if parts else name
            for part in parts or [name]:
                self._scopes[part] = (self.variable(part, cpp_type),)
            for part, letter in zip(parts, _COMPONENTS[1], strict=False):
                self._scopes[f"{name}.{letter}"] = self._scopes[part]

    def variable(self, name: str, cpp_type: str) -> str:
        """A new one. A name may be declared again in a later pair of braces."""
        variable = "ptx_" + re.sub(r"\W", "_", name.lstrip("%$"))
        while variable in self._types or re.fullmatch(r"ptx_(?:in|out)\d+|ptx_case", variable):
            variable += f"_{len(self._types)}"
        self._types[variable] = cpp_type
        return variable

    def spelled_out(self, instruction: Instruction) -> str:
        """The operands as forms expect them: each address has an offset, and each constant is one word."""
        wide = any(word.endswith("64") for word in instruction.qualifiers)

        def word(text: str) -> str:
            if _PLAIN.fullmatch(text) and (self.value(text) or not self._constant(text, wide)):
                return text
            if not (pieces := self._constant(text, wide)):
                return text
            name = f"$constant{len(self._scopes)}"
            self._scopes[name] = pieces
            return name

        def operand(text: str) -> str:
            if address := _ADDRESS.fullmatch(text):
                return f"[{address[1]}+{word(address[2] or address[3] or '0')}]"
            if text.startswith("{") and text.endswith("}"):
                elements = [word(each) for each in text[1:-1].split(",")]
                return f"{{{','.join(elements)}}}" if len(elements) > 1 else elements[0]
            return self._vectors.get(text) or word(text)

        return ",".join(map(operand, instruction.operands))

    def value(self, word: str) -> tuple[Piece, ...] | None:
        if word in self._scopes:
            return self._scopes[word]
        if word.startswith("!"):
            return (pieces := self.value(word[1:])) and ("!", *pieces)
        if word == _SINK:
            self._scopes.maps[-1][word] = (self.variable("unused", "uint64_t"),)
            return self._scopes[word]
        if re.fullmatch(r"%\d{1,4}", word) and (number := int(word[1:])) < len(self._operands):
            return (number,)
        if word.startswith(PARAMETER):
            return (f"({word.removeprefix(PARAMETER)})",)
        return (word,) if re.fullmatch(r"-?\d{1,9}", word) and literal(word.lstrip("-")) else None

    def note_use(self, pieces: Sequence[Piece]) -> None:
        self.used |= {
            each: self._types[each] for each in pieces if isinstance(each, str) and each in self._types
        }

    def _constant(self, text: str, wide: bool) -> tuple[Piece, ...] | None:
        if alone := literal(text, wide):
            return (alone,)
        tokens = _TOKEN.findall(text)
        # Only these operators carry bits down from the upper half of a 64-bit number.
        wide = wide or not {">>", "/"}.isdisjoint(tokens)
        terms = [self._term(token, wide) for token in tokens]
        shape = "".join(
            "v" if term else token.replace("v", "?") for token, term in zip(tokens, terms, strict=True)
        )
        if shape == "v" or not _EXPRESSION.fullmatch(shape) or not _is_balanced(shape):
            return None
        spaced = (
            piece for token, term in zip(tokens, terms, strict=True) for piece in term or _spaced(token)
        )
        return ("(", *spaced, ")")

    def _term(self, token: str, wide: bool) -> tuple[Piece, ...] | None:
        if number := literal(token, wide):
            return (number,)
        if token in self._scopes or token in (_SINK, "!") or not (pieces := self.value(token)):
            return None
        if isinstance(pieces[0], int) and not self._operands[pieces[0]].is_constant:
            return None
        return ("int64_t(", *pieces, ")") if wide else pieces


def _spaced(operator: str) -> tuple[str]:
    return (operator if operator in "()~!" else f" {operator} ",)


def _is_balanced(text: str) -> bool:
    depth = 0
    for character in text:
        if (depth := depth + (character == "(") - (character == ")")) < 0:
            return False
    return not depth
