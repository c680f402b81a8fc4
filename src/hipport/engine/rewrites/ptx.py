"""Translates `asm` statements by the rules' tables of PTX instructions.

In a table's forms `{a|b}` is a choice, `{$X:a|b}` a choice that the replacement can use, and any
other `$X` an operand. A `$X` that only the replacement has is a flag, such as the carry, which
lives as long as the statement and must be set before it is read. A statement with no instructions
counts as one `operand.CONSTRAINT` for each operand.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from hipport.engine.context import Site
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.rules.ruleset import RuleSet
from hipport.syntax.asm import AsmStatement
from hipport.syntax.document import Document
from hipport.syntax.guard_ranges import may_be_macro_argument
from hipport.syntax.patterns import PLACEHOLDER
from hipport.syntax.preprocessor.conditions import integer

_Piece = str | int
"""C++ text, or the number of one of the statement's operands."""
_FORM_PART = re.compile(rf"(\{{[^{{}}]*\|[^{{}}]*\}}|{PLACEHOLDER.pattern})")
_REGISTERS = re.compile(r"\.reg ?\.(\w+) (%?\w+(?:,%?\w+)*)")
_PREDICATE = re.compile(r"@(!?)(%?\w+) (.*)")
_FLOAT_BITS = re.compile(r"0[fF]([0-9a-fA-F]{8})|0[dD]([0-9a-fA-F]{16})")
_NEEDS_NO_BRACKETS = re.compile(r"[\w.\[\]]+")


class UntranslatableError(Exception):
    """The argument is the instruction."""


@dataclass
class _Translation:
    statement: AsmStatement
    rules: RuleSet
    used: list[Rewrite] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    """The C++ name of each register and flag that the statement has declared."""
    declarations: list[str] = field(default_factory=list)
    lines: list[tuple[list[_Piece], list[_Piece]]] = field(default_factory=list)
    """Each instruction's `if`, if it has one, and its expression."""


def translate(document: Document, statement: AsmStatement, rules: RuleSet) -> Site | None:
    """C++ that does what the statement does, if the rules know every instruction in it."""
    if not statement.literal:
        return None
    if not statement.instructions:
        operands = enumerate(statement.operands)
        statement = statement._replace(
            instructions=tuple(f"operand.{o.constraint} %{n}" for n, o in operands)
        )
    try:
        translation = _translated(statement, rules)
    except UntranslatableError:
        return None
    if not translation.used:
        return None
    pieces = _assembled(document, translation)
    rule = max(translation.used, key=lambda each: each.warp_model)
    return Site(rule, statement.span, statement.instructions[0], pieces, header_can_serve=False)


def first_unknown_instruction(statement: AsmStatement, rules: RuleSet) -> str | None:
    try:
        _translated(statement, rules)
    except UntranslatableError as error:
        return str(error)
    return None


def _translated(statement: AsmStatement, rules: RuleSet) -> _Translation:
    translation = _Translation(statement, rules)
    for instruction in statement.instructions:
        text = _tight(instruction)
        if registers := _REGISTERS.fullmatch(text):
            _declare(translation, registers[1], registers[2].split(","), instruction)
        elif guard := _PREDICATE.fullmatch(text):
            test = _known(translation, guard[2])
            translation.lines.append(
                ([f"if ({guard[1]}", test, ") "], _expression(translation, guard[3], instruction))
            )
        else:
            translation.lines.append(([], _expression(translation, text, instruction)))
    return translation


def _tight(instruction: str) -> str:
    """No optional blanks, and an offset in every address."""
    text = re.sub(r" ?([,+]) ?|(?<=[{\[]) | (?=[}\]])", lambda match: match[1] or "", instruction)
    return re.sub(r"\[(%?\w+)\]", r"[\1+0]", re.sub(r"^([\w.:]+)(?=[{\[%])", r"\1 ", text))


def _declare(translation: _Translation, kind: str, names: list[str], instruction: str) -> None:
    kinds = (rule.ptx_words[kind] for rule in translation.rules.rewrites if kind in rule.ptx_words)
    if (cpp_type := next(kinds, None)) is None:
        raise UntranslatableError(instruction)
    for name in names:
        # A name may be declared again in a later pair of braces.
        variable = f"ptx_{name.lstrip('%')}" + (
            f"_{len(translation.declarations)}" if name in translation.variables else ""
        )
        translation.variables[name] = variable
        translation.declarations.append(f"{cpp_type} {variable} = 0")


def _expression(translation: _Translation, text: str, instruction: str) -> list[_Piece]:
    for rule in translation.rules.rewrites:
        for form, replacement in rule.ptx.items():
            if not text.startswith(_openings(form)):
                continue
            regex, choices = _compiled(form)
            if not (match := regex.fullmatch(text)):
                continue
            words = match.groupdict().items()
            if all(_operand(translation, word) is not None for name, word in words if name not in choices):
                values = {
                    f"${name}": rule.ptx_words.get(word, word)
                    if name in choices
                    else _known(translation, word)
                    for name, word in words
                }
                translation.used.append(rule)
                values |= _flags(translation, replacement, set(values), instruction)
                return [values.get(part, part) for part in re.split(f"({PLACEHOLDER.pattern})", replacement)]
    raise UntranslatableError(instruction)


def _flags(translation: _Translation, replacement: str, known: set[str], instruction: str) -> dict[str, str]:
    flags = [name for name in PLACEHOLDER.findall(replacement) if name not in known]
    for name in flags:
        if name not in translation.variables:
            if f"{name} = " not in replacement:
                raise UntranslatableError(instruction)  # Another statement sets it.
            translation.variables[name] = f"ptx_{name[1:].lower()}_flag"
            translation.declarations.append(f"bool {translation.variables[name]} = false")
    return {name: translation.variables[name] for name in flags}


@cache
def _openings(form: str) -> tuple[str, ...]:
    """Every instruction of this form starts with one of these. Testing that saves compiling most forms."""
    literal, *rest = _FORM_PART.split(form)
    if literal or not rest[0].startswith("{"):
        return (literal.partition(" ")[0],)
    return tuple(re.sub(r"^\$\w+:", "", rest[0][1:-1]).split("|"))


@cache
def _compiled(form: str) -> tuple[re.Pattern[str], frozenset[str]]:
    """A form's regular expression, and which of its groups are choices."""
    regex, choices = "", set()
    for position, part in enumerate(_FORM_PART.split(re.sub(r", ", ",", form))):
        if position % 2 == 0:
            regex += re.escape(part)
        elif named := re.fullmatch(r"\{\$(\w+):(.*)\}", part):
            choices.add(named[1])
            regex += f"(?P<{named[1]}>{'|'.join(map(re.escape, named[2].split('|')))})"
        elif part.startswith("{"):
            regex += f"(?:{'|'.join(map(re.escape, part[1:-1].split('|')))})"
        else:
            regex += rf"(?P<{part[1:]}>[-%]?[\w.]+)"
    return re.compile(regex), frozenset(choices)


def _known(translation: _Translation, text: str) -> _Piece:
    if (operand := _operand(translation, text)) is None:
        raise UntranslatableError(text)
    return operand


def _operand(translation: _Translation, text: str) -> _Piece | None:
    if text in translation.variables:
        return translation.variables[text]
    if re.fullmatch(r"%\d{1,4}", text) and int(text[1:]) < len(translation.statement.operands):
        return int(text[1:])
    if bits := _FLOAT_BITS.fullmatch(text):
        return f"0x{bits[1]}u" if bits[1] else f"0x{bits[2]}ull"
    if integer(text.removeprefix("-")) is not None or re.fullmatch(r"-?\d+\.\d*", text):
        return text
    return None


def _assembled(document: Document, translation: _Translation) -> tuple[str | Span, ...]:
    """One expression if that is enough, and else a block that can stand wherever a statement can."""
    operands = translation.statement.operands
    uses = Counter(
        piece for test, line in translation.lines for piece in (*test, *line) if isinstance(piece, int)
    )
    inputs = [number for number in sorted(uses) if not operands[number].constraint.startswith(("=", "+"))]
    # PTX reads each input once, before it writes any output, and the two may be the same variable.
    copied = (
        inputs
        if len(translation.lines) > 1 or len(uses) - len(inputs) > 1
        else [n for n in inputs if uses[n] > 1]
    )

    def original(number: int) -> list[str | Span]:
        start, end = operands[number].expression
        code = document.code[start:end]
        # A macro's parameter may be any expression.
        if _NEEDS_NO_BRACKETS.fullmatch(code.strip()) and not document.directive_at(start):
            return [Span(start + len(code) - len(code.lstrip()), start + len(code.rstrip()))]
        return ["(", Span(start, end), ")"]

    def spelled(piece: _Piece) -> list[str | Span]:
        return (
            [piece] if isinstance(piece, str) else [f"ptx_in{piece}"] if piece in copied else original(piece)
        )

    statements: list[list[str | Span]] = [
        [f"const auto ptx_in{number} = ", *original(number)] for number in copied
    ]
    statements += [[declaration] for declaration in translation.declarations]
    # Among a macro's arguments, a comma outside round brackets would end the argument.
    opening, closing = (
        (["("], [")"]) if may_be_macro_argument(document, translation.statement.span.start) else ([], [])
    )
    if not statements and not any(test for test, _ in translation.lines):
        parts = [part for _, line in translation.lines for piece in (", ", *line) for part in spelled(piece)]
        return (*opening, *parts[1:], *closing)
    for test, line in translation.lines:
        statements.append([part for piece in (*test, *opening, *line, *closing) for part in spelled(piece)])
    return (
        "do {",
        *(part for statement in statements for part in ("\n  ", *statement, ";")),
        "\n} while (0)",
    )
