"""Parses `#if` conditions and evaluates them with partial knowledge: None means "cannot tell"."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from hipport.syntax.lexer import Token, tokenize
from hipport.syntax.regex import Regex

Macros = Mapping[str, int | None]
"""What is known of macros: a value, or None for "not defined". A missing name could be anything."""

_LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"]
_PRECEDENCE = {symbol: rank for rank, level in enumerate(_LEVELS, 1) for symbol in level.split()}
_WORD_OPERATORS = {
    "and": "&&",
    "or": "||",
    "not": "!",
    "not_eq": "!=",
    "bitand": "&",
    "bitor": "|",
    "xor": "^",
    "compl": "~",
}
_ARITHMETIC: dict[str, Callable[..., int]] = {
    "|": operator.or_,
    "^": operator.xor,
    "&": operator.and_,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: abs(a) // abs(b) * (-1 if a * b < 0 else 1),
    "%": lambda a, b: abs(a) % abs(b) * (-1 if a < 0 else 1),
    "!": operator.not_,
    "~": operator.invert,
    "negate": operator.neg,
}
_INTEGER = Regex(r"(0[xX][0-9a-fA-F]+|0[bB][01]+|0[0-7]*|[1-9]\d{0,20})[uUlL]*")
_MAX_DEPTH = 100
_SIGNED = range(-(2**63), 2**63)


@dataclass(frozen=True)
class Condition:
    """A node. `kind` is an operator, "()", "?:", "number", "name", "defined" or "opaque"."""

    kind: str
    text: str = ""
    operands: tuple["Condition", ...] = ()
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)

    def walk(self) -> Iterator["Condition"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


class _MalformedError(Exception):
    pass


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = [token._replace(text=_WORD_OPERATORS.get(token.text, token.text)) for token in tokens]
        self.position = 0

    def peek(self) -> str:
        return self.tokens[self.position].text if self.position < len(self.tokens) else ""

    def take(self, expected: str = "") -> Token:
        if not self.peek() or expected not in ("", self.peek()):
            raise _MalformedError
        self.position += 1
        return self.tokens[self.position - 1]

    def node(self, kind: str, first: int, *operands: Condition, text: str = "") -> Condition:
        return Condition(kind, text, operands, self.tokens[first].start, self.tokens[self.position - 1].end)

    def choice(self, depth: int) -> Condition:
        first = self.position
        test = self.binary(1, depth)
        if self.peek() != "?":
            return test
        self.take()
        then = self.choice(depth + 1)
        self.take(":")
        return self.node("?:", first, test, then, self.choice(depth + 1))

    def binary(self, lowest: int, depth: int) -> Condition:
        first = self.position
        left = self.unary(depth)
        while _PRECEDENCE.get(self.peek(), 0) >= lowest:
            symbol = self.take().text
            operands = [left, self.binary(_PRECEDENCE[symbol] + 1, depth + 1)]
            # Long lists of alternatives are real, so these two stay flat.
            while symbol in ("&&", "||") and self.peek() == symbol:
                self.take()
                operands.append(self.binary(_PRECEDENCE[symbol] + 1, depth + 1))
            left = self.node(symbol, first, *operands)
            depth += 1
        return left

    def unary(self, depth: int) -> Condition:
        if depth > _MAX_DEPTH:
            raise _MalformedError
        first, token = self.position, self.take()
        if token.text in ("!", "~", "-", "+"):
            kind = {"-": "negate", "+": "()"}.get(token.text, token.text)
            return self.node(kind, first, self.unary(depth + 1))
        if token.text == "(":
            return self.node("()", first, self.bracketed(depth + 1))
        if token.text == "defined":
            bracketed = self.peek() == "(" and self.take()
            name = self.take()
            if bracketed:
                self.take(")")
            return self.node("defined", first, text=name.text)
        if token.is_name and self.peek() == "(":
            return self.call(first)
        if token.is_name:
            return self.node("name", first, text=token.text)
        return self.node("number" if integer(token.text) is not None else "opaque", first, text=token.text)

    def bracketed(self, depth: int) -> Condition:
        """What does not parse is opaque up to its closing bracket, so an edit can put brackets around it."""
        first = self.position
        try:
            inner = self.choice(depth)
            self.take(")")
        except _MalformedError:
            self.position = first - 1
            self.call(first)
            tokens = self.tokens[first : self.position - 1]
            if not tokens or depth > _MAX_DEPTH:
                raise
            return _malformed(tokens)
        return inner

    def call(self, first: int) -> Condition:
        depth = 0
        while depth := depth + {"(": 1, ")": -1}.get(self.take().text, 0):
            pass
        return self.node("opaque", first, text=" ".join(t.text for t in self.tokens[first : self.position]))


@lru_cache(maxsize=4096)
def parse(code: str) -> Condition:
    """Parse a masked condition. What is not a valid condition becomes one opaque node."""
    tokens = tokenize(code)
    parser = _Parser(tokens)
    try:
        condition = parser.choice(0)
        if not parser.peek():
            return condition
    except _MalformedError:
        pass
    return _malformed(parser.tokens)


def _malformed(tokens: list[Token]) -> Condition:
    start, end = (tokens[0].start, tokens[-1].end) if tokens else (0, 0)
    return Condition("opaque", " ".join(token.text for token in tokens), (), start, end)


def integer(literal: str) -> int | None:
    """The value of a C integer literal."""
    match = _INTEGER.fullmatch(literal.replace("'", ""))
    if not match:
        return None
    return int(match[1], 8 if match[1].isdigit() and match[1][0] == "0" else 0)


def evaluate(condition: Condition, macros: Macros) -> int | None:
    kind, text = condition.kind, condition.text
    if kind == "number":
        return value if (value := integer(text)) is not None and value in _SIGNED else None
    if kind == "defined":
        return int(macros[text] is not None) if text in macros else None
    if kind == "name":
        return (macros[text] or 0) if text in macros else {"true": 1, "false": 0}.get(text)
    if kind == "opaque":
        return None
    values = [evaluate(operand, macros) for operand in condition.operands]
    if kind == "()":
        return values[0]
    if kind == "?:":
        return None if values[0] is None else values[1 if values[0] else 2]
    if kind == "&&" and 0 in values:
        return 0
    if kind == "||" and any(values):
        return 1
    if None in values:
        return None
    if kind in ("&&", "||"):
        return int(kind == "&&")
    return _calculated(condition, [value or 0 for value in values])


def _calculated(condition: Condition, values: list[int]) -> int | None:
    """None where the result is undefined, overflows, or turns on a conversion to unsigned."""
    kind = condition.kind
    if (kind in ("/", "%") and not values[1]) or (kind in ("<<", ">>") and values[1] not in range(64)):
        return None
    result = int(_ARITHMETIC[kind](*values))
    literals = (node.text for node in condition.walk() if node.kind == "number")
    if min(result, *values) < 0 and any(
        "u" in each.lower() or (integer(each) or 0) not in _SIGNED for each in literals
    ):
        return None
    return result if result in _SIGNED else None


def truth(condition: Condition, macros: Macros) -> bool | None:
    value = evaluate(condition, macros)
    return None if value is None else bool(value)


def residue(condition: Condition, macros: Macros) -> Condition:
    """What is left of a condition, as a truth value, once `macros` are known.

    Two conditions with equal residues choose the same branch in every such build.
    """
    known = truth(condition, macros)
    if known is not None:
        return Condition("number", str(int(known)))
    kind, operands = condition.kind, condition.operands
    if kind == "()":
        return residue(operands[0], macros)
    if kind == "?:" and (test := truth(operands[0], macros)) is not None:
        return residue(operands[1 if test else 2], macros)
    if kind in ("!", "?:"):
        return Condition(kind, operands=tuple(residue(operand, macros) for operand in operands))
    if kind not in ("&&", "||"):
        return condition
    open_parts = [residue(operand, macros) for operand in operands if truth(operand, macros) is None]
    flat = [inner for part in open_parts for inner in (part.operands if part.kind == kind else [part])]
    return flat[0] if len(flat) == 1 else Condition(kind, operands=tuple(flat))
