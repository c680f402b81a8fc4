"""Matches C++ patterns, in which `$X` is one node of the tree and `$$$XS` is any run of tokens.

A match grows outwards from one place, token by token. The tree is asked last, and only what the tokens cannot
tell, so most functions are never parsed.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.dialect import QUALIFIERS
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import ATTRIBUTES, Kind
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex
from hipport.syntax.significant import CLOSERS, DEPTH, OPENERS, Tokens, significant_tokens, top_level
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

PLACEHOLDER = Regex(r"\$(?:\$\$)?[A-Z](?:_?[A-Z0-9])*")
ANONYMOUS = ("$_", "$$$")
Choices = Mapping[str, frozenset[str]]
"""The placeholders that stand for one of a few names, or for any name if they list none."""
_Ranges = dict[int, range]
"""The tokens that the placeholders have taken, by their places in the pattern."""
_LINE = 100
_JOINERS = (".", "->", "::", "##")
_NEXT = Regex(r"[\s)]*+(\w+|\[\[|::|->|\+\+|--|[-+=!]=|\S)")
_WORD = Regex(r"[\w\"']")
_LAUNCH = Regex(r"<(?=\s*<\s*<)")


class Template(NamedTuple):
    """A pattern, as `rules.pattern_loader` has read it."""

    items: tuple[str, ...]
    """Tokens and placeholders."""
    is_expression: bool
    is_postfix: bool
    """It is a name with calls, subscripts and members, so no operator beside it can split it."""
    tail: str | None
    """For a pattern as plain as `$IT.x`, what follows its first item: a shortcut for the commonest names."""
    is_statement: bool = False
    """It is a call or an assignment with its semicolon, and so is not the end of a longer statement."""


class Match(NamedTuple):
    span: Span
    captures: dict[str, Span]


Wanted = Callable[[Match], object]


def is_placeholder(item: str) -> bool:
    """Any other word with a `$` in it is a name, as it is for the compilers."""
    return item[0] == "$" and (item in ANONYMOUS or bool(PLACEHOLDER.fullmatch(item)))


def anchors_of(template: Template, choices: Choices) -> dict[int, frozenset[str]]:
    """The items by which a pattern can be looked up, with their spellings. `$X + 1` has none."""
    return dict(_anchors(template.items, tuple(choices.items())))


@lru_cache(maxsize=512)
def _anchors(
    items: tuple[str, ...], listed: tuple[tuple[str, frozenset[str]], ...]
) -> dict[int, frozenset[str]]:
    choices = dict(listed)
    names = {
        at: choices.get(item) or frozenset([item] * bool(NAME.fullmatch(item)))
        for at, item in enumerate(items)
    }
    named = {at: each for at, each in names.items() if any(map(NAME.fullmatch, each))}
    # A qualifier may be spelled as any macro, so it is the last resort.
    plain = {at: each for at, each in named.items() if QUALIFIERS.isdisjoint(each)}
    return plain or named or {at: frozenset() for at in range(len(items)) if items[at : at + 3] == ("<",) * 3}


def find_matches(
    unit: Unit, template: Template, choices: Choices, wanted: Wanted, near: Wanted = bool
) -> Iterator[Match]:
    """`near` can rule out the place of an anchor, before any work is done there."""
    document, anchors = unit.document, anchors_of(template, choices)
    for index, names in anchors.items():
        if not QUALIFIERS.isdisjoint(names):
            anchors[index] = _with_macros(unit, names)
        if names and not document.names_among(anchors[index]):
            return
    uses = {index: _uses(document, names) for index, names in anchors.items()}
    index = min(uses, key=lambda each: len(uses[each]))
    for span in uses[index]:
        if (template.tail is not None or near(Match(span, {}))) and (
            match := match_at(unit, template, choices, index, span, wanted)
        ):
            yield match


@memoized
def _with_macros(unit: Unit, qualifiers: frozenset[str]) -> frozenset[str]:
    macros = unit.macros.leading_to(qualifiers) if any(map(unit.holding, qualifiers)) else frozenset()
    return qualifiers | {each for each in macros & unit.document.names if unit.meaning(each) & qualifiers}


@memoized
def _uses(document: Document, names: frozenset[str]) -> list[Span]:
    tokens = (each[1:] for each in document.occurrences(names))
    spans = tokens if names else (each.span() for each in _LAUNCH.finditer(document.code))
    return [Span(start, end) for start, end in spans if document.is_code(start)]


def match_at(
    unit: Unit, template: Template, choices: Choices, index: int, span: Span, wanted: Wanted
) -> Match | None:
    """The first `wanted` match whose item at `index` is the code in `span`. With -1, it starts there."""
    document, code, items = unit.document, unit.document.code, template.items
    if span.start == span.end:
        return None
    if index == 0 and template.tail is not None and code.startswith(template.tail, span.end):
        match = Match(Span(span.start, span.end + len(template.tail)), {items[0]: span})
        if not code[match.span.end : match.span.end + 1].isidentifier():
            return match if document.before(span.start) not in _JOINERS and wanted(match) else None
    if index >= 0 and not _may_follow(document, items[index + 1 :], choices, span.end):
        return None
    whole = macro.body if (macro := document.macro_at(span.start)) else Span(0, len(code))
    reach = 0
    while macro or not document.directive_at(span.start):  # One statement is nearly always enough.
        start = max(code.rfind(";", whole.start, max(0, span.start - reach)), whole.start)
        window = Span(start, code.find(";", span.end + reach, whole.end) + 1 or whole.end)
        matcher = _Matcher(unit, template, choices, significant_tokens(document, window, bool(macro)))
        if (found := matcher.first(index, span, wanted)) or not matcher.ran_out or window == whole:
            return found
        reach = reach * 4 + _LINE
    return None


def _may_follow(document: Document, items: tuple[str, ...], choices: Choices, offset: int) -> bool:
    """A glance at the next tokens and the rest of the statement, which rules out most places."""
    code, at = document.code, offset
    for item in takewhile(lambda item: item in choices or not ("$" in item or item in ",)"), items[:3]):
        if not (token := _NEXT.match(code, at)) or token[1] in ATTRIBUTES or token[1] in ("[[", "#", "::"):
            break
        text, at, names = token[1], token.end(), choices.get(item, [item])
        is_word = not names or any(each[0].isalnum() or each[0] in "_\"'" for each in names)
        if is_word and text == "(":
            break
        if not (_WORD.match(text) if is_word else any(each.startswith(text) for each in names)):
            return False
        if not text.isidentifier() and item != text:
            break
    rest = code[offset : code.find(";", offset) + 1 or None]
    ahead = (item for item in takewhile(";".__ne__, items) if item[0] not in "$,_\"'0123456789")
    return "{" in rest or rest.count("(") > rest.count(")") or all(item in rest for item in ahead)


def exact_node(unit: Unit, span: Span) -> Node | None:
    """The smallest node that is written as just this span. Code that does not parse is noted in `gaps`."""
    node = unit.node_at(span.start)
    if not node and (macro := unit.document.macro_at(span.start)):
        unit.gaps.setdefault(macro.body, "hipport cannot parse this macro")
    while node and (node.span.start > span.start or node.span.end < span.end):
        node = node.parent
    return node if node and node.span == span else None


class _Matcher:
    def __init__(self, unit: Unit, template: Template, choices: Choices, tokens: Tokens) -> None:
        self._unit, self._template, self._choices, self._tokens = unit, template, choices, tokens
        self._items, self._texts = template.items, tokens.texts
        self.ran_out = False
        """A match might have gone on beyond the tokens at hand."""

    def first(self, index: int, span: Span, wanted: Wanted) -> Match | None:
        tokens, items = self._tokens, self._items
        first = bisect_left(tokens.ends, span.start + 1)
        pinned = range(first, bisect_left(tokens.starts, span.end) if index >= 0 else first)
        for after, right in (
            self._extend(index + 1, pinned.stop, 1, {index: pinned}) if pinned or index < 0 else ()
        ):
            for before, found in self._extend(index - 1, first - 1, -1, right):
                whole, named = (
                    range(before + 1, after),
                    [at for at in found if at >= 0 and PLACEHOLDER.match(items[at])],
                )
                match = Match(
                    tokens.span(whole), {items[at]: tokens.span(found[at], outer=True) for at in named}
                )
                nodes = (
                    found[at]
                    for at in found
                    if at != index and items[at][:3] != "$$$" and items[at] not in self._choices
                )
                if wanted(match) and all(map(self._is_node, nodes)) and self._is_whole(whole):
                    return match
        return None

    def _extend(self, index: int, at: int, step: int, found: _Ranges) -> Iterator[tuple[int, _Ranges]]:
        """Match the items from `index` on, forwards or backwards. Gives the first token that is left over."""
        items = self._items
        while 0 <= index < len(items) and not is_placeholder(items[index]):
            text = self._text(at)
            if text == items[index] or (
                items[index] in QUALIFIERS and self._unit.meaning(text) == {items[index]}
            ):
                at += step
            elif items[index] != "," or not self._is_beside_empty_run(index, at, step, found):
                return
            index += step
        if not 0 <= index < len(items):
            yield at, found
            return
        repeats = (
            []
            if items[index] in ANONYMOUS
            else [found[i] for i in found if i >= 0 and items[i] == items[index]]
        )
        for count in self._lengths(index, at, step):
            taken = range(at, at + count) if step > 0 else range(at - count + 1, at + 1)
            if all(self._part(each) == self._part(taken) for each in repeats):
                yield from self._extend(index + step, at + step * count, step, found | {index: taken})

    def _is_beside_empty_run(self, comma: int, at: int, step: int, found: _Ranges) -> bool:
        is_run_ahead = "".join(self._items[comma + step : comma + step + 1]).startswith("$$$")
        is_after_nothing = comma - step in found and not found[comma - step]
        return is_after_nothing or (is_run_ahead and DEPTH.get(self._text(at)) == -step)

    def _lengths(self, index: int, at: int, step: int) -> list[int]:
        """How many tokens a placeholder may take: whole brackets, and no statement's end but in a block."""
        items, text, is_expression = self._items, self._text(at), self._template.is_expression
        if (names := self._choices.get(items[index])) is not None:
            is_macro = not QUALIFIERS.isdisjoint(names) and not self._unit.meaning(text).isdisjoint(names)
            return [1] if text in names or is_macro or (not names and text.isidentifier()) else []
        is_run = items[index].startswith("$$$")
        in_block = is_run and sum(DEPTH.get(each, 0) for each in items[:index]) > 0
        is_statement = not is_run and not is_expression and items[index + 1 :][:1] in ((), ("else",))
        lengths, depth, count = [0] * is_run, 0, 0
        takes_commas = is_run or self._text(at - 2) in ("if", "while", "switch")
        while text := self._text(at + step * count):
            takes_commas |= not depth and text in "<>"  # Those of a template's arguments.
            if text == "," and not depth and not takes_commas:
                break
            if is_run and not in_block and not depth and text in ";{}":
                break
            depth, count = depth + DEPTH.get(text, 0) * step, count + 1
            if depth < 0 or (depth == 0 and not in_block and text == ";"):
                lengths += [count] * (is_statement and text == ";")
                break
            lengths += [count] * (depth == 0)
        return lengths if is_expression or 0 <= index + step < len(items) else lengths[::-1]

    def _text(self, at: int) -> str:
        self.ran_out |= not 0 <= at < len(self._texts)
        return self._texts[at] if 0 <= at < len(self._texts) else ""

    def _part(self, at: range) -> list[str]:
        return self._texts[at.start : at.stop]

    def _is_node(self, at: range) -> bool:
        texts = self._part(at)
        if len(texts) == 1:
            return texts[0][-1].isalnum() or texts[0][-1] in "_\"'" or texts[0][0].isdigit()
        is_item = self._text(at.start - 1) in OPENERS and self._text(at.stop) in CLOSERS
        outside = top_level(texts)
        if is_item and outside.isdisjoint(";<>"):  # Then a comma is one between arguments or values.
            return "," not in outside or self._text(at.start - 2) in ("if", "while", "switch")
        return bool(exact_node(self._unit, self._tokens.span(at)))

    def _is_whole(self, at: range) -> bool:
        """The match is no part of a longer name. If the pattern is an expression, so is the match."""
        unit, template, span = self._unit, self._template, self._tokens.span(at)
        before = self._texts[at.start - 1] if at.start else ""
        if not at or (before in _JOINERS and self._items[0] != "$$$"):
            return False
        if template.is_statement:
            node = exact_node(unit, span)
            return node.type == "expression_statement" if node else before in ("", ";", "{", "}")
        if not template.is_expression or (template.is_postfix and self._items[-1] not in (")", "}")):
            return True
        entry = None if unit.document.directive_at(span.start) else unit.index.at(span.start)
        if entry and entry.span.start == span.start:  # A macro's call, unless it declares a constructor.
            return (
                template.is_postfix
                and not entry.body
                and not (entry.parent and entry.parent.kind is Kind.CLASS)
            )
        if template.is_postfix and unit.tree_at(span.start) and not unit.node_at(span.start):
            return not before.isidentifier() or before in ("return", "else", "do")
        node = exact_node(unit, span)
        return bool(node and node.type.endswith(("expression", "identifier")))
