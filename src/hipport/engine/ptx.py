"""Translates `asm` statements by the rules' tables of PTX instructions."""

import re
from functools import cache

from hipport.engine.context import Site
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.rules.ruleset import RuleSet
from hipport.syntax.asm import AsmStatement
from hipport.syntax.conditions import integer
from hipport.syntax.document import Document
from hipport.syntax.patterns import PLACEHOLDER

_Pieces = list[str | Span]
_NEEDS_NO_BRACKETS = re.compile(r"[\w.\[\]]+")


def translate(document: Document, statement: AsmStatement, rules: RuleSet) -> Site | None:
    """One expression that does what the statement does, if the rules know every instruction in it."""
    if not statement.literal or not statement.instructions:
        return None
    pieces: _Pieces = []
    for instruction in statement.instructions:
        translation = _translate_instruction(document, statement, instruction, rules)
        if translation is None:
            return None
        rule, expression = translation
        pieces += [", ", *expression] if pieces else expression
    return Site(rule, statement.span, statement.instructions[0], tuple(pieces), header_can_serve=False)


def _translate_instruction(
    document: Document, statement: AsmStatement, instruction: str, rules: RuleSet
) -> tuple[Rewrite, _Pieces] | None:
    for rule in rules.rewrites:
        for form, replacement in rule.ptx.items():
            if match := _form_regex(form).fullmatch(_tight(instruction)):
                operands = {
                    f"${name}": _operand(document, statement, text)
                    for name, text in match.groupdict().items()
                }
                if all(operands.values()):
                    parts = re.split(f"({PLACEHOLDER.pattern})", replacement)
                    return rule, [piece for part in parts for piece in operands.get(part, [part])]
    return None


def _tight(instruction: str) -> str:
    return re.sub(r"\s*,\s*", ",", instruction)


@cache
def _form_regex(form: str) -> re.Pattern[str]:
    """In a form, `{a|b}` is a choice and `$X` is an operand."""
    regex = ""
    for part in re.split(rf"({PLACEHOLDER.pattern}|\{{[^}}]*\}})", _tight(form)):
        if PLACEHOLDER.fullmatch(part):
            name = part.lstrip("$")
            regex += f"(?P={name})" if f"<{name}>" in regex else rf"(?P<{name}>%\d+|-?\w+)"
        elif part.startswith("{"):
            regex += f"(?:{'|'.join(map(re.escape, part[1:-1].split('|')))})"
        else:
            regex += re.escape(part)
    return re.compile(regex)


def _operand(document: Document, statement: AsmStatement, text: str) -> _Pieces:
    if not text.startswith("%"):
        return [text] if integer(text.removeprefix("-")) is not None else []
    if int(text[1:]) >= len(statement.operands):
        return []
    start, end = statement.operands[int(text[1:])].expression
    code = document.code[start:end]
    # A macro's parameter may be any expression.
    if _NEEDS_NO_BRACKETS.fullmatch(code.strip()) and not document.directive_at(start):
        return [Span(start + len(code) - len(code.lstrip()), start + len(code.rstrip()))]
    return ["(", Span(start, end), ")"]
