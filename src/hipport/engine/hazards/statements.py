"""A function's body as a tree of statements."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from hipport.engine.hazards.expressions import closing
from hipport.model import Span
from hipport.syntax.regex import Regex

LOOPS = ("for", "while", "do")
_DEEPEST = 60
_LABELS = Regex(r"(?:\s*(?:case\b(?:[^:;]|::)*+|\w+\s*):(?!:)|\s*\[\[[^\]]*\]\]|\s*_Pragma\s*\([^)]*\))*\s*")
_CONTROL = Regex(r"(if|for|while|switch)\s*(constexpr\s*)?\(")
_ELSE = Regex(r"\s*else\b\s*")
_DO = Regex(r"do\b")
_TRY = Regex(r"try\s*(?=\{)")
_WHILE = Regex(r"\s*while\s*\(")
_MACRO = Regex(r"\w+\s*\(")
_BEFORE_STATEMENT = Regex(r"\s*(?:(\{)|(?:if|for|while|do|switch|return)\b)")
_BARE_MACRO = Regex(r"[A-Z_][A-Z\d_]+\s+(?=(?:if|for|while|do|switch|return)\b)")
_STOP = Regex(r"[;{}(]")
_LAMBDA_BODY = Regex(r"\](?:\s*\w+)*\s*(?:\([^{};]*\)[^{};()]*)?\{")
_JUMP = Regex(r"(?:return|break|continue)\b")
_GOTO = Regex(r"goto\s+(\w+)")
_WORD = Regex(r"\w*")


class Statement:
    """`kind` is "block", "if", "switch", "simple", one of LOOPS, or "macro" for a macro that heads a block.

    An `if` has one test for each of its `else if`s, and one more child than tests if it ends in `else`.
    """

    def __init__(self, code: str, kind: str, start: int) -> None:
        self.code, self.kind, self.start, self.end = code, kind, start, start
        self.labels = ""
        self.is_constexpr = False
        self.tests: list[Span] = []
        self.children: list[Statement] = []
        self.parent: Statement | None = None
        self.closure: tuple[Statement, int] | None = None
        """Of a lambda's body: the statement that holds the lambda, and where its captures end."""

    @property
    def text(self) -> str:
        return self.code[self.start : self.end]

    @property
    def first_word(self) -> str:
        match = _WORD.match(self.code, self.start)
        return match[0] if match else ""

    @property
    def condition(self) -> str:
        """Of a loop or a switch."""
        header = self.code[slice(*self.tests[0])] if self.tests else ""
        return header.split(";")[1] if self.kind == "for" and header.count(";") == 2 else header

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def walk(self) -> Iterator["Statement"]:
        """Itself and all inside it, in source order. The bodies of lambdas are not entered."""
        pending = [self]
        while pending:
            yield (statement := pending.pop())
            pending += reversed(statement.children)

    def outwards(self) -> Iterator["Statement"]:
        statement: Statement | None = self
        while statement:
            yield statement
            statement = statement.parent

    def loop(self) -> "Statement | None":
        return next((each for each in self.outwards() if each.kind in LOOPS), None)

    def at(self, offset: int) -> "Statement":
        """The innermost statement around `offset`. In a lambda, that belongs to a tree of its own."""
        found = self
        while True:
            inner = found.children or found._lambdas
            index = bisect_right(inner, offset, key=lambda each: each.start) - 1
            if index < 0 or not inner[index].holds(offset):
                return found
            found = inner[index]

    @cached_property
    def jumps(self) -> list["Statement"]:
        return [each for each in self.walk() if each.kind == "simple" and _JUMP.match(self.code, each.start)]

    @cached_property
    def labelled(self) -> dict[str, "Statement"]:
        """The children that have a label, by its name."""
        return {label: each for each in self.children for label in re.findall(r"\w+", each.labels)}

    @cached_property
    def last_gotos(self) -> dict[str, "Statement"]:
        """For each label, the last jump to it."""
        return {jump[1]: each for each in self.walk() if (jump := _GOTO.match(self.code, each.start))}

    @cached_property
    def _lambdas(self) -> list["Statement"]:
        bodies, position = [], self.start
        while match := _LAMBDA_BODY.search(self.code, position, self.end):
            end = min(closing(self.code, match.end() - 1), self.end - 1)
            bodies.append(parse(self.code, Span(match.end(), end)))
            bodies[-1].closure = self, match.start()
            position = max(end, match.end())
        return bodies

    def adopt(self, child: "Statement") -> None:
        child.parent, self.end = self, child.end
        self.children.append(child)


def parse(code: str, inside: Span, depth: int = 0) -> Statement:
    """The statements in `inside`, as one block."""
    block = Statement(code, "block", inside.start)
    while (child := _statement(code, block.end, inside.end, depth)).start < inside.end:
        block.adopt(child)
    block.end = inside.end
    return block


def _statement(code: str, position: int, end: int, depth: int) -> Statement:
    position = min(position, end)
    labels = _LABELS.match(code, position, end)
    assert labels
    statement = _unlabelled(code, labels.end(), end, depth + 1)
    statement.labels, statement.end = labels[0].strip(), min(statement.end, end)
    return statement


def _unlabelled(code: str, start: int, end: int, depth: int) -> Statement:
    if depth > _DEEPEST:
        return _simple(code, start, end)
    if skipped := _TRY.match(code, start, end) or _BARE_MACRO.match(code, start, end):
        start = skipped.end()
    if code.startswith("{", start, end):
        block = parse(code, Span(start + 1, min(closing(code, start), end)), depth)
        block.start, block.end = start, block.end + 1
        return block
    if control := _CONTROL.match(code, start, end):
        return _controlled(code, control, end, depth)
    if keyword := _DO.match(code, start, end):
        loop = Statement(code, "do", start)
        loop.adopt(_statement(code, keyword.end(), end, depth))
        if tail := _WHILE.match(code, loop.end, end):
            loop.tests.append(Span(tail.end(), closing(code, tail.end() - 1)))
            loop.end = _simple(code, loop.tests[0].end + 1, end).end
        return loop
    if macro := _MACRO.match(code, start, end):
        after = closing(code, macro.end() - 1) + 1
        if follower := _BEFORE_STATEMENT.match(code, after, end):  # No semicolon, so it is a macro.
            statement = Statement(code, "macro" if follower[1] else "simple", start)
            statement.end = after
            if follower[1]:
                statement.adopt(_statement(code, after, end, depth))
            return statement
    return _simple(code, start, end)


def _controlled(code: str, control: re.Match[str], end: int, depth: int) -> Statement:
    statement = Statement(code, control[1], control.start())
    statement.is_constexpr = bool(control[2])
    while True:
        test = Span(control.end(), closing(code, control.end() - 1))
        statement.tests.append(test)
        statement.adopt(_statement(code, test.end + 1, end, depth))
        otherwise = _ELSE.match(code, statement.end, end) if statement.kind == "if" else None
        if not otherwise:
            return statement
        following = _CONTROL.match(code, otherwise.end(), end)
        if not following or following[1] != "if":
            statement.adopt(_statement(code, otherwise.end(), end, depth))
            return statement
        control = following


def _simple(code: str, start: int, end: int) -> Statement:
    statement = Statement(code, "simple", start)
    position = start
    while (stop := _STOP.search(code, position, end)) and stop[0] in "({":
        position = closing(code, stop.start()) + 1
    statement.end = stop.end() if stop else end
    return statement


def goto_loop(statement: Statement) -> Statement | None:
    """What a `goto` back to a label repeats, as a `do` loop, if `statement` is part of that."""
    for block in (each for each in statement.outwards() if each.kind == "block"):
        for label, first in reversed(block.labelled.items()):
            jump = block.last_gotos.get(label)
            if jump and first.start <= statement.start < jump.end:
                loop = Statement(block.code, "do", first.start)
                loop.children = [each for each in block.children if first.start <= each.start <= jump.start]
                loop.end = loop.children[-1].end
                around = (each for each in jump.outwards() if loop.holds(each.start))
                loop.tests = [test for each in around for test in each.tests]
                return loop
    return None


def leaves(statement: Statement) -> bool:
    """It ends in a jump, so what follows it does not run next."""
    while statement.kind == "block" and statement.children:
        statement = statement.children[-1]
    return statement.first_word in ("return", "continue", "break", "throw", "goto", "exit")


def can_follow(earlier: Statement, later: Statement) -> bool:
    """They are not alternatives, and no jump that comes with `earlier` skips `later`."""
    if later.start < earlier.start:
        return False
    for each in earlier.outwards():
        if each.holds(later.start):
            in_arm = not any(test.holds(earlier.start) for test in each.tests) and each is not earlier
            if each.kind == "if":
                return not in_arm or each is later
            between = (child for child in each.children if earlier.start <= child.start < later.start)
            return not any(leaves(child) and not child.holds(later.start) for child in between)
        if leaves(each):
            return False
    return False
