"""What an analysis may ask about a file and the files that it includes."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from hipport.engine.context import Context
from hipport.engine.hazards.expressions import (
    VARIABLE,
    assigned,
    call_at,
    closing,
    is_mentioned,
    items,
    mentions,
    plain,
    statement_start,
)
from hipport.engine.hazards.outline import Function, Outline
from hipport.model import Span
from hipport.rules.vocabulary import numbers, word
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import NAME
from hipport.syntax.preprocessor.conditions import evaluate, parse
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_Answer = TypeVar("_Answer")
_DEEPEST = 8
_MOST_USES = 40
_LONGEST_EXPANSION = 2000
_SIZEOF = Regex(r"\bsizeof\s*\(([\w\s:*]+)\)")
_SUFFIX = Regex(r"\b(\d\w*?)[uUlL]+\b")
_SCOPES = Regex(r"\b\w+\s*::\s*")
_CONSTANT_HEAD = Regex(r"\b(?:const|constexpr|enum)\b[^;()]*\Z")
_INITIALISER = Regex(r"\s*(?:=(?!=)|\{)")
_DECLARATOR_START = Regex(r"[\w*&>,)]")
_DECLARATOR_END = Regex(r"\s*[;,=\[({)]")
_CALLED = Regex(r"\b(?:(\w++)\s*+(?:<[^;(){}]*>\s*+)?\(|([A-Z_]{3,}+)\b)")
_LAUNCH = Regex(r"<\s*<\s*<")
_LAUNCHED = Regex(r"(\w+)\s*(?:<[^;{}]*>\s*)?\Z")
_LAUNCH_END = Regex(r">\s*>\s*>\s*(?=\()")


class Found(NamedTuple):
    """`name` and `other` fill $NAME and $OTHER in the rule's message."""

    span: Span
    name: str
    other: str = ""


class Launch(NamedTuple):
    kernel: str
    span: Span
    configuration: list[str]
    arguments: list[str]


@per_document
def included_outline(document: Document) -> Outline:
    """As CUDA reads it, since that is the same before and after the file is converted."""
    return Outline(document, Build.CUDA)


class Scene:
    def __init__(
        self, document: Document, context: Context, chosen: Mapping[Chain, Branch], leading: frozenset[str]
    ) -> None:
        self.document, self.context, self._chosen = document, context, chosen
        self.leading = leading
        """The anchors of the rules that look through calls, and the functions and macros that lead to one."""
        self._answers: dict[Hashable, Any] = {}
        self._examined: set[tuple[str, int]] = set()
        self._constants: dict[str, int | None] = {}

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.document, Build.HIP, self._chosen)

    def outlines_with(self, name: str) -> Iterator[Outline]:
        """Of this file, and then of those that it includes, the ones that mention a name."""
        if name in self.document.names:
            yield self.outline
        yield from (included_outline(each) for each in self.context.included() if name in each.names)

    def body_at(self, offset: int) -> Function | None:
        function = self.outline.function_at(offset)
        return function if function and function.body.holds(offset) else None

    def is_new(self, analysis: str, start: int) -> bool:
        """True only once, for an analysis that takes a whole function at a time."""
        known = len(self._examined)
        self._examined.add((analysis, start))
        return len(self._examined) > known

    def line(self, offset: int) -> str:
        return str(self.document.position(offset)[0])

    def definitions(self, name: str) -> list[Function]:
        """The functions and macros of that name in the nearest file that has any."""
        return next((each.by_name[name] for each in self.outlines_with(name) if name in each.by_name), [])

    def reaches(self, text: str, has_it: Callable[[str], object], depth: int = 3) -> bool:
        """`text` has what is looked for, or so has a function or macro that it calls."""
        seen = {"if", "for", "while", "switch", "sizeof", "return"}
        while not has_it(text):
            names = {function or macro for function, macro in _CALLED.findall(text)} - seen
            if not names or (depth := depth - 1) < 0:
                return False
            seen |= names
            called = (function for name in sorted(names) for function in self.definitions(name))
            text = ";".join(function.text for function in called if not is_kernel(function))
        return True

    def once(self, question: Callable[..., _Answer], *arguments: Hashable) -> _Answer:
        """`question(self, *arguments)`, remembered."""
        key = (question, *arguments)
        if key not in self._answers:
            self._answers[key] = question(self, *arguments)
        answer: _Answer = self._answers[key]
        return answer

    def declares(self, function: Function | None, name: str, kind: Regex) -> bool:
        """A declaration of the variable, in `function` or else outside any, has a match before the name."""
        return any(map(kind.search, self.declarations(function, name)))

    def declarations(self, function: Function | None, name: str) -> list[str]:
        """What stands before the name where it is declared, in `function` or else outside any."""
        local = self.once(_local_declarations, function, name) if function else []
        return local or self.once(_global_declarations, name)

    def value(
        self, text: str, function: Function | None = None, offset: int = 0, depth: int = 0
    ) -> int | None:
        """The integer that an expression at `offset` stands for, if the sources say."""
        if depth > _DEEPEST or len(text) > _LONGEST_EXPANSION:
            return None
        text = plain(_SCOPES.sub("", _SIZEOF.sub(_size, text)))
        if re.search(r"[.\[]|->|\w\s*\(", text):
            return None
        known = {}
        for name in set(NAME.findall(text)):
            known[name] = self._variable(name, function, offset, depth + 1)
            if known[name] is None:
                return None
        # Without their suffixes all numbers are signed, so that `~0u` has every bit set whatever its width.
        return evaluate(parse(_SUFFIX.sub(r"\1", text)), known) if text else None

    def _variable(self, name: str, function: Function | None, offset: int, depth: int) -> int | None:
        if function and (every := function.assignments.get(name)):
            only = every[0]
            is_fixed = len(every) == 1 and only.operator == "=" and only.start < offset
            if not is_fixed or re.search(rf"[(,)]\s*&\s*{name}\b", function.text):
                return None
            return self.value(only.value, function, only.start, depth)
        if function and is_mentioned(function.head, name):
            return None
        if name not in self._constants:
            self._constants[name] = numbers().get(name)
            if self._constants[name] is None:
                values = {self.value(text, depth=depth) for text in self._constant_texts(name)}
                self._constants[name] = values.pop() if len(values) == 1 else None
        return self._constants[name]

    def _constant_texts(self, name: str) -> list[str]:
        for outline in self.outlines_with(name):
            texts = [macro.text for macro in outline.macros if macro.name == name and not macro.parameters]
            code = outline.code
            for start, end in mentions(code, name):
                initialiser = _INITIALISER.match(code, end)
                if (
                    initialiser
                    and _CONSTANT_HEAD.search(code, max(0, start - 300), start)
                    and not outline.function_at(start)
                ):
                    texts.append(assigned(code, initialiser.end()))
            if texts:
                return texts
        return []

    @cached_property
    def launches(self) -> list[Launch]:
        code, found = self.outline.code, []
        for opening in _LAUNCH.finditer(code):
            start = max(0, opening.start() - 200, code.rfind(";", 0, opening.start()))
            name, end = (
                _LAUNCHED.search(code, start, opening.start()),
                _LAUNCH_END.search(code, opening.end()),
            )
            if name and end and (call := call_at(code, end.end())):
                span = Span(name.start(), closing(code, end.end()) + 1)
                found.append(Launch(name[1], span, items(code[opening.end() : end.start()]), call[0]))
        return found


def _size(match: re.Match[str]) -> str:
    name = match[1].split()[-1].rpartition("::")[2] if match[1].strip() else ""
    return str(8 if "*" in match[1] else numbers().get(f"sizeof {name}", match[0]))


def _local_declarations(_: Scene, function: Function, name: str) -> list[str]:
    return [text for _, text in _declarations(function.code, name, Span(function.start, function.body.end))]


def _global_declarations(scene: Scene, name: str) -> list[str]:
    return [
        text
        for outline in scene.outlines_with(name)
        for start, text in _declarations(outline.code, name, Span(0, len(outline.code)))
        if not outline.function_at(start)
    ]


def _declarations(code: str, name: str, within: Span) -> Iterator[tuple[int, str]]:
    """Each place that may declare `name`, with the specifiers and the type in front of it."""
    for start, end in islice(mentions(code, name, within), _MOST_USES):
        if not _DECLARATOR_END.match(code, end):
            continue
        before = code[max(within.start, statement_start(code, start), start - 300) : start]
        if not _DECLARATOR_START.match(before.rstrip()[-1:]):
            continue
        before = re.sub(r"\b(?:__align__|alignas|__attribute__)\s*\([^;]*?\)+", "", before)
        text = re.split(r"[;{}()]", before)[-1]
        last = items(re.sub(r"<[^;]*>", "", text) + "@")
        if len(last) > 1 and not last[-1].strip("*&@ \t\r\n"):  # As in `int a, *name`.
            text = last[0] if len(last[0].split()) > 1 else ""
        elif len(last) > 1:
            text = last[-1][:-1]
        if re.fullmatch(r"\s*[A-Za-z_][^=]*", text) and text.split()[0] not in ("return", "else", "delete"):
            yield start, text


def is_device(function: Function) -> bool:
    return bool(word("device-function").search(function.head))


def is_kernel(function: Function) -> bool:
    return bool(word("kernel").search(function.head))


def expanded(function: Function, text: str, offset: int, depth: int = 0) -> str:
    """With each local variable's last plain assignment in its place."""

    def substitute(name: re.Match[str]) -> str:
        first = next(iter(function.reaching(name[0], offset)), None)
        if not first or first.operator != "=" or len(first.value) > _LONGEST_EXPANSION // 10:
            return name[0]
        return f"({expanded(function, plain(first.value), first.start, depth + 1)})"

    result = VARIABLE.sub(substitute, text) if depth < _DEEPEST // 2 else text
    return result if len(result) < _LONGEST_EXPANSION else text
