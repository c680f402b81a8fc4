"""The tokens that a pattern compares.

Attributes, directives, a global `::` and idle parentheses do not count.
"""

from collections.abc import Sequence
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import ATTRIBUTES
from hipport.syntax.lexer import Token, tokenize
from hipport.syntax.regex import Regex

DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
OPENERS = frozenset({"(", "[", "{", ",", "=", ";", "return"})
CLOSERS = frozenset({")", "]", "}", ",", ";"})
"""No operator can reach past one of these into the expression between them."""
_BEFORE_OPERAND = frozenset({"return", "case", "else", "do", "throw"})


class Tokens(NamedTuple):
    texts: list[str]
    starts: list[int]
    ends: list[int]
    idle: list[tuple[range, Span]]
    """The parentheses that were dropped, inner ones first: the tokens that they hold, and their span."""

    def span(self, at: range, *, outer: bool = False) -> Span:
        """With the parentheses that it would cut through, and if `outer` with those directly around it."""
        if not at:
            return Span(0, 0)
        start, end = self.starts[at.start], self.ends[at.stop - 1]
        for inside, pair in self.idle:
            if at.start <= inside.start and inside.stop <= at.stop and (outer or inside != at):
                start, end = min(start, pair.start), max(end, pair.end)
        return Span(start, end)


def plain_text(document: Document, span: Span) -> str:
    """The code less all that does not count, with blanks only between words."""
    if (text := document.text[slice(*span)]).isidentifier():
        return text
    texts = significant_tokens(document, span, True).texts
    return "".join(
        " " * (_is_word(before) and _is_word(text)) + text
        for before, text in zip(["", *texts], texts, strict=False)
    )


def is_spelled(document: Document, span: Span, spelling: Regex) -> bool:
    return bool(
        spelling.fullmatch(document.text[slice(*span)]) or spelling.fullmatch(plain_text(document, span))
    )


def top_level(texts: Sequence[str]) -> set[str]:
    """The tokens outside brackets."""
    found, depth = set(), 0
    for text in texts:
        if not (depth := depth + DEPTH.get(text, 0)) and text not in DEPTH:
            found.add(text)
    return found


def is_postfix(texts: Sequence[str]) -> bool:
    """A name or a literal, with any calls, subscripts and members. Or else all in parentheses."""
    outside = top_level(texts) - {".", "->", "::"}
    is_cast = texts[0] == "(" and bool(outside) and not {".", "->"} & top_level(texts)
    return not is_cast and all(_is_word(text) and text not in ("sizeof", "new", "throw") for text in outside)


def _is_word(text: str) -> bool:
    return text[:1].isalnum() or text[:1] in ("_", "$", '"', "'") or text[1:2].isdigit()


@memoized
def significant_tokens(document: Document, window: Span, in_macro: bool) -> Tokens:
    written = tokenize(document.code, *window)
    if not in_macro and (document.directives_in(window) or document.directive_at(window.start)):
        written = [token for token in written if not document.directive_at(token.start)]
    kept: list[Token] = []
    openers: list[int] = []
    idle: list[tuple[Span, Span]] = []
    for position, token in enumerate(written):
        text, start, end = token
        if text in ("<<", ">>"):  # So that `> >` is `>>`, and `<< <` a launch.
            kept += [Token(text[0], start, start + 1), Token(text[0], start + 1, end)]
        elif text[-1] in "\"'":
            kept.append(Token(document.text[start:end], start, end))
        elif kept and kept[-1].text == "::" and not (len(kept) > 1 and _ends_operand(kept[-2].text)):
            kept[-1] = Token(text, kept[-1].start, end)
        else:
            kept.append(Token(text.replace("'", ""), start, end) if "'" in text else token)
        if text in "([{":
            openers.append(len(kept) - 1)
        elif text in ")]}" and openers:
            opener = openers.pop()
            before = kept[opener - 1].text if opener else ""
            inside = [each.text for each in kept[opener + 1 : -1]] if text == ")" else []
            if before in ATTRIBUTES or (text == "]" and kept[opener + 1].text == "["):
                del kept[opener - (text == ")") :]
            elif inside and _is_idle(
                before, inside, written[position + 1].text if position + 1 < len(written) else ""
            ):
                idle.append((Span(kept[opener + 1].start, kept[-2].end), Span(kept[opener].start, end)))
                del kept[-1], kept[opener]
    starts, ends = [each.start for each in kept], [each.end for each in kept]
    first, last = ({offset: at for at, offset in enumerate(each)} if idle else {} for each in (starts, ends))
    pairs = [(range(first[a], last[b] + 1), pair) for (a, b), pair in idle if a in first and b in last]
    return Tokens([each.text for each in kept], starts, ends, pairs)


def _ends_operand(text: str) -> bool:
    return (_is_word(text) and text not in _BEFORE_OPERAND) or text == ">"


def _is_idle(before: str, inside: Sequence[str], after: str) -> bool:
    """The parentheses make no call and no cast, and change no precedence."""
    if _ends_operand(before) or before in (")", "]", "}") or _is_word(after) or after in ("(", "{", "!", "~"):
        return False
    return is_postfix(inside) or (
        (before or ";") in OPENERS and (after or ";") in CLOSERS and "," not in top_level(inside)
    )
