"""The functions of a file, as one build with one choice of `#if` branches reads it."""

import re
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from hipport.engine.hazards.expressions import assigned, flat, groups, items, name_before
from hipport.engine.hazards.statements import Statement, parse
from hipport.model import Edit, Span, apply_edits
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_MOST_UPDATES = 16
_SCOPES = ("struct", "class", "union", "enum", "namespace")
_PLAIN_END = Regex(r"\([^(){}]*+\)\s*+(?:const\s*+)?+(?:noexcept\s*+)?+")
_NOT_A_NAME = Regex(r"__\w+__|__declspec|alignas|decltype|noexcept|requires|throw")
_INITIALISERS = Regex(r"\)\s*(?:noexcept\s*)?:(?!:)")
_AFTER_PARAMETERS = Regex(
    r"(?:\s|&|\(\s*\)|\b(?:const|volatile|noexcept|override|final|try|[A-Z_]\w*[A-Z_])\b)*+(?:->.*|requires.*)?",
    re.DOTALL,
)
_OPERATOR = Regex(r"\boperator\b")
_ASSIGNMENT = Regex(
    r"(?<![\w.])(?<!->)(?:([A-Za-z_]\w*+)\s*+(?:((?:[-+*/%&|^]|<<|>>)?=(?!=)|\+\+|--)|(\{))|(?:\+\+|--)\s*(\w+))"
)
_CONSTRUCTED = Regex(r"(?:int|unsigned|long|auto|_t)\s++(\w++)\s*+\(")
_DEREFERENCE = Regex(r"(?:^|[;{})(=+-]|\belse)\s*\*+\Z")
_PARAMETER_NAME = Regex(r"(\w+)\s*(?:\[[^\]]*\]\s*)*(?:=.*)?\Z", re.DOTALL)


class Assignment(NamedTuple):
    start: int
    operator: str
    value: str


class Function:
    """A function or a macro. `body` is what lies inside its braces."""

    def __init__(self, code: str, name: str, name_start: int, start: int, listed: str, body: Span) -> None:
        self.code, self.name, self.name_start, self.start, self.body = code, name, name_start, start, body
        self.parameter_list = listed

    @property
    def head(self) -> str:
        return self.code[self.start : self.body.start]

    @cached_property
    def text(self) -> str:
        return self.code[self.body.start : self.body.end]

    @cached_property
    def parameters(self) -> list[str]:
        names = (_PARAMETER_NAME.search(each) for each in items(self.parameter_list))
        return [name[1] if name else "" for name in names]

    @cached_property
    def tree(self) -> Statement:
        return parse(self.code, self.body)

    @cached_property
    def assignments(self) -> Mapping[str, list[Assignment]]:
        """To plain variables, in source order."""
        found = defaultdict(list)
        for match in _ASSIGNMENT.finditer(self.code, *self.body):
            if match[3] and match[1] in ("do", "else", "try", "mutable", "const"):
                continue
            before = self.code[max(self.body.start, match.start() - 40) : match.start()].rstrip()
            if before.endswith("*") and _DEREFERENCE.search(before):
                continue
            operator = match[2] or ("=" if match[3] else "++")
            value = assigned(self.code, match.end()) if operator.endswith("=") else ""
            found[match[1] or match[4]].append(Assignment(match.start(), operator, value))
        for match in _CONSTRUCTED.finditer(self.code, *self.body):
            first = Assignment(match.start(1), "=", assigned(self.code, match.end()))
            insort(found[match[1]], first)
        return dict(found)

    def reaching(self, name: str, offset: int) -> list[Assignment]:
        """The last plain assignment before `offset`, and the updates between the two."""
        every = self.assignments.get(name, [])
        end = bisect_left(every, offset, key=lambda each: each.start)
        recent = every[max(0, end - _MOST_UPDATES) : end]
        return recent[max((index for index, each in enumerate(recent) if each.operator == "="), default=0) :]

    def assigned_in(self, statement: Statement) -> set[str]:
        return {
            name for name, every in self.assignments.items() if any(statement.holds(a.start) for a in every)
        }


class Outline:
    def __init__(
        self, document: Document, build: Build, chosen: Mapping[Chain, Branch] | None = None
    ) -> None:
        """Of a chain that is not in `chosen`, the first branch that `build` may see is read."""
        self._masked, self._macros = document.code, document.macros
        self._hidden = [Span(directive.start, directive.end) for directive in document.directives]
        for chain in document.conditionals.chains:
            kept = (chosen or {}).get(chain) or next((b for b in chain.branches if b.seen_by & build), None)
            self._hidden += [branch.body for branch in chain.branches if branch is not kept]
        self._unseen = {
            macro.name_start for macro in self._macros if not document.seen_by(macro.name_start) & build
        }

    @cached_property
    def code(self) -> str:
        """With blanks for directives, and for the branches that are not read."""
        blanks, position = [], 0
        for start, end in sorted(self._hidden):
            if end > position:
                start, position = max(start, position), end
                blanks.append(Edit(start, end, " " * (end - start)))
        return apply_edits(self._masked, blanks)

    @cached_property
    def functions(self) -> list[Function]:
        return list(_functions(self.code))

    @cached_property
    def macros(self) -> list[Function]:
        return [
            Function(
                self._masked,
                each.name,
                each.name_start,
                each.name_start,
                ",".join(each.parameters),
                each.body,
            )
            for each in self._macros
            if each.name_start not in self._unseen
        ]

    @cached_property
    def by_name(self) -> Mapping[str, list[Function]]:
        found = defaultdict(list)
        for function in (*self.functions, *self.macros):
            found[function.name].append(function)
        return dict(found)

    def function_at(self, offset: int) -> Function | None:
        """The function or macro whose head or body holds `offset`."""
        candidates = self.macros if self.code[offset] != self._masked[offset] else self.functions
        index = bisect_right(candidates, offset, key=lambda function: function.start) - 1
        return candidates[index] if index >= 0 and offset < candidates[index].body.end else None


def _functions(code: str) -> Iterator[Function]:
    start = position = 0
    while (brace := code.find("{", position)) >= 0:
        start = max(start, code.rfind(";", position, brace) + 1, code.rfind("}", position, brace) + 1)
        position = brace + 1
        head = code[start:brace]
        if "(" not in head:
            start = position
            continue
        end = _closing_brace(code, position)
        initialisers = _INITIALISERS.search(head)
        if head.count("(") > head.count(")") or (initialisers and head.rstrip()[-1] not in ")}."):
            position = end + 1  # A default argument, or a member's initialiser.
        elif function := _function(
            code, start, head[: initialisers.start() + 1] if initialisers else head, Span(position, end)
        ):
            yield function
            start = position = end + 1
        else:
            start = position


def _closing_brace(code: str, position: int) -> int:
    depth = 1
    while (end := code.find("}", position)) >= 0:
        depth += code.count("{", position, end) - 1
        if not depth:
            return end
        position = end + 1
    return len(code)


def _function(code: str, start: int, head: str, body: Span) -> Function | None:
    for inside in _parameter_lists(head):
        name = name_before(head, inside.start - 1)
        if _NOT_A_NAME.fullmatch(name):
            continue
        is_plain = _PLAIN_END.fullmatch(head, inside.start - 1)
        if not is_plain and not _AFTER_PARAMETERS.fullmatch(flat(head), min(inside.end + 1, len(head))):
            return None
        if "operator" in head and _OPERATOR.search(head):
            name = "operator"
        elif not name:  # A specialization, or a lambda.
            name = name_before(head, head.rfind("<", 0, inside.start))
        name_start = head.rfind(name, 0, inside.start)
        if name and name_before(head, name_start) in _SCOPES:
            return None
        return Function(code, name, start + name_start, start, head[inside.start : inside.end], body)
    return None


def _parameter_lists(head: str) -> Iterator[Span]:
    """The insides of the outermost parentheses before any `->`, from the last to the first."""
    last = head.rfind("(")
    if "->" not in head and _PLAIN_END.fullmatch(head, last):  # Nearly all heads, and far quicker.
        yield Span(last + 1, head.rindex(")"))
    arrow = flat(head).replace("operator->", "operator  ").find("->")
    for inside in reversed(list(groups(head))):
        if head[inside.start - 1] == "(" and not 0 <= arrow < inside.start:
            yield inside
