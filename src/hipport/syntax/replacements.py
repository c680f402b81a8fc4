"""Fills in a pattern's replacement, with parentheses wherever an operator would bind differently."""

import re
from collections.abc import Iterator, Mapping

from hipport.model import Span
from hipport.syntax.dialect import PARENTHESES, QUALIFIERS
from hipport.syntax.index import ATTRIBUTES
from hipport.syntax.lexer import mask, split_tokens
from hipport.syntax.patterns import PLACEHOLDER, exact_node
from hipport.syntax.regex import Regex
from hipport.syntax.significant import CLOSERS, OPENERS, is_postfix, top_level
from hipport.syntax.tree import parse_text
from hipport.syntax.unit import Unit

_LOOSE = Regex("(binary|unary|conditional|assignment|cast|comma|pointer|update|sizeof|new|delete)_expression")
_HEADED = (
    "if_statement",
    "else_clause",
    "for_statement",
    "for_range_loop",
    "while_statement",
    "do_statement",
)
_SUFFIX = Regex(r"\s*(?:[.\[(]|->|\+\+|--)")
_NO_EXPRESSION = Regex(rf"\$\$\$|(?:if|for|while|switch|return|static_assert|{'|'.join(QUALIFIERS)})\b")
_OPERATOR = Regex(r"[-+*/%&|^~!?]|<<|>>|&&|\|\||[=!<>]=")
_ATTRIBUTE = Regex(rf"\b(?:{'|'.join(sorted(ATTRIBUTES))})\s*{PARENTHESES}|\[\[.*?\]\]")


class Operand(Span):
    """A placeholder's code that stands beside an operator, with no parentheses of the replacement's."""

    __slots__ = ()


def as_operand(text: str) -> str:
    """For the text that another rule has put in the place of an `Operand`."""
    return f"({text})" if _LOOSE.fullmatch(expression_type(text.strip())) else text


def expression_type(text: str) -> str:
    """The text's node type as an expression, such as `binary_expression`. Empty if it is none."""
    code = re.sub(r"\$\$\$\w*", "$RUN", mask(text)).strip()
    root = parse_text(f"auto v=({code});")
    node = root.named_descendant_for_byte_range(len("auto v=("), len("auto v=(") + len(code))
    is_whole = node and not root.has_error and node.end_byte - node.start_byte == len(code)
    return node.type if node and is_whole and not _NO_EXPRESSION.match(text) else ""


def filled(
    unit: Unit, replacement: str, place: Span, captures: Mapping[str, str | Span]
) -> Iterator[str | Span]:
    document = unit.document
    spans = {name: each for name, each in captures.items() if isinstance(each, Span)}
    replacement = PLACEHOLDER.sub(
        lambda name: name[0] if name[0] in spans else str(captures[name[0]]), replacement
    )
    macro = document.macro_at(place.start)
    before, after = document.before(place.start), document.after(place.end)
    if macro and not document.code[place.end : macro.body.end].strip():
        after = ""
    used = [span for name, span in spans.items() if name in PLACEHOLDER.findall(replacement)]
    for attribute in _ATTRIBUTE.finditer(document.code, *place):  # The pattern has looked past these.
        if not any(span.holds(attribute.start()) for span in used):
            yield from (Span(*attribute.span()), " ")
    for name, span in spans.items():
        if span.start == span.end:  # An empty run takes its comma with it.
            run = re.escape(name) + r"(?![A-Z0-9])"
            replacement = re.sub(rf",\s*{run}|{run}\s*,\s*", "", replacement)
    replacement = _as_one_statement(unit, replacement, place)
    stands_alone = (before in OPENERS or before == "}") and after in CLOSERS
    kind = (
        expression_type(replacement)
        if not stands_alone or "," in top_level(split_tokens(replacement)[0])
        else ""
    )
    is_safe_cast = kind == "cast_expression" and not _SUFFIX.match(document.code, place.end)
    if _LOOSE.fullmatch(kind) and not is_safe_cast and exact_node(unit, place):
        replacement = f"({replacement})"
    parts = re.split(f"({PLACEHOLDER.pattern})", replacement)
    for index, part in enumerate(parts):
        if part not in spans:
            yield part
            continue
        left = [before, *split_tokens("".join(parts[:index]))[0]][-1]
        right = [*split_tokens("".join(parts[index + 1 :]))[0], after][0]
        is_exposed = not part.startswith("$$$") and not (left in OPENERS and right in CLOSERS)
        span = spans[part]
        if is_exposed and _is_loose(unit, span, left, right):
            yield from ("(", span, ")")
        else:
            yield Operand(*span) if is_exposed else span


def _as_one_statement(unit: Unit, replacement: str, place: Span) -> str:
    """The body of an `if` or a loop stays one statement, if it is deleted or becomes several."""
    document, tokens = unit.document, split_tokens(mask(replacement))[0]
    if document.before(place.start) not in (")", "else", "do"):
        return replacement
    node = exact_node(unit, place) if document.code[place.end - 1] in ";}" else None
    if node and node.type.endswith("_statement") and node.parent and node.parent.type in _HEADED:
        is_simple = tokens and tokens[0] != "if" and top_level(tokens[:-1]).isdisjoint(";")
        return replacement if is_simple else f"{{ {replacement} }}".replace("{  }", "{}")
    is_expression = document.after(place.end) == ";" and ";" in top_level(tokens[:-1])
    if is_expression and (node := exact_node(unit, place)) and node.type.endswith("_expression"):
        return f"do {{ {replacement.removesuffix(';')}; }} while (0)"
    return replacement


def _is_loose(unit: Unit, span: Span, left: str, right: str) -> bool:
    """An operator beside the code might take a part of it. What a macro stands for is not known."""
    texts, macro = split_tokens(unit.document.code, *span)[0], unit.document.macro_at(span.start)
    if len(texts) == 1:
        bodies = (expression_type(each.text) for each in unit.macros.definitions(texts[0]))
        is_operand = _OPERATOR.fullmatch(left) or _OPERATOR.fullmatch(right)
        return bool(is_operand) and (
            bool(macro and texts[0] in macro.parameters) or any(map(_LOOSE.fullmatch, bodies))
        )
    return not is_postfix(texts) and (
        not (node := exact_node(unit, span)) or bool(_LOOSE.fullmatch(node.type))
    )
