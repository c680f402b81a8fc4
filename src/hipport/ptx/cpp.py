"""Lays a translation out as one C++ statement, around the expressions of the `asm` statement's operands."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hipport.model import Span
from hipport.ptx.registers import Piece
from hipport.ptx.translation import Translation
from hipport.syntax.asm import AsmStatement
from hipport.syntax.document import Document
from hipport.syntax.guard_ranges import may_be_macro_argument
from hipport.syntax.regex import Regex

Text = list[str | Span]
"""New text, and parts of the original that are kept."""
_NEEDS_NO_BRACKETS = Regex(r"[\w.\[\]]+")
_SIDE_EFFECT = Regex(r"\+\+|--|(?<![=!<>])=(?!=)|<<=|>>=|\w\s*\(")


def as_cpp(document: Document, statement: AsmStatement, translation: Translation) -> Text:
    """One expression if that is enough, and else a block that can stand wherever a statement can."""
    prelude, names = _prelude(document, statement, translation)

    def spelled(pieces: Sequence[Piece]) -> Iterator[str | Span]:
        for piece in pieces:
            if isinstance(piece, str):
                yield piece
            else:
                yield from [names[piece]] if piece in names else _original(document, statement, piece)

    # Among a macro's arguments, a comma outside round brackets would end the argument.
    opening, closing = (["("], [")"]) if may_be_macro_argument(document, statement.span.start) else ([], [])
    lines = translation.lines
    prelude += [[declaration] for declaration in translation.declarations]
    if not prelude and all(line.is_expression and not line.condition for line in lines):
        return [*opening, *[part for line in lines for part in (", ", *spelled(line.code))][1:], *closing]
    body: list[Text] = [[f"__label__ {label}"] for label in translation.labels]
    body += prelude
    for line in lines:
        test = ["if (", *spelled(line.condition), ") "] if line.condition else []
        code = [*opening, *spelled(line.code), *closing] if line.is_expression else spelled(line.code)
        body.append([*test, *code])
    return block(body)


def block(statements: Sequence[Text]) -> Text:
    indented = (
        part.replace("\n", "\n  ") if isinstance(part, str) else part
        for statement in statements
        for part in ("\n", *statement, ";")
    )
    return ["do {", *indented, "\n} while (0)"]


def _prelude(
    document: Document, statement: AsmStatement, translation: Translation
) -> tuple[list[Text], dict[int, str]]:
    """The operands that must be evaluated first, and the names that they then have.

    `asm` evaluates each once, and reads every input before it writes an output: the two may be one variable.
    """
    lines = translation.lines
    uses = Counter(piece for line in lines for piece in (*line.condition, *line.code))
    outputs = sum(operand.is_output and number in uses for number, operand in enumerate(statement.operands))
    writes_early = len(lines) > 1 or (outputs > 1 and not translation.is_one_call)
    prelude: list[Text] = []
    names: dict[int, str] = {}
    for number, operand in enumerate(statement.operands):
        if operand.is_constant:
            continue
        original = _original(document, statement, number)
        # A macro's parameter may be any expression.
        has_effect = _SIDE_EFFECT.search(document.code, *operand.expression) or (
            uses[number] > 1 and document.directive_at(operand.expression.start)
        )
        if not uses[number]:
            prelude += [["(void)", *original]] if has_effect else []
        elif operand.is_output:
            if has_effect and (uses[number] > 1 or any(line.condition for line in lines)):
                names[number] = f"ptx_out{number}"
                prelude.append([f"auto& {names[number]} = ", *original])
        elif writes_early or uses[number] > 1:
            names[number] = f"ptx_in{number}"
            prelude.append([f"const auto {names[number]} = ", *original])
    return prelude, names


def _original(document: Document, statement: AsmStatement, number: int) -> Text:
    start, end = statement.operands[number].expression
    code = document.code[start:end]
    if _NEEDS_NO_BRACKETS.fullmatch(code.strip()) and not document.directive_at(start):
        return [Span(start + len(code) - len(code.lstrip()), start + len(code.rstrip()))]
    return ["(", Span(start, end), ")"]


def by_text(gaps: Sequence[Span], cases: Mapping[tuple[str, ...], Text]) -> Text:
    """A block that picks a translation by what macros put into the `gaps`. Other text fails to compile."""
    given = [part for gap in gaps for part in (' "|" ', gap)][1:]
    known = ", ".join(json.dumps("|".join(parts)) for parts in cases)
    return block(
        [
            ['constexpr int ptx_case = hipport::ptx::position("" ', *given, f", {known})"],
            ['static_assert(ptx_case >= 0, "this PTX has no translation yet; run hipport convert")'],
            *([f"if (ptx_case == {number}) ", *text] for number, text in enumerate(cases.values())),
        ]
    )
