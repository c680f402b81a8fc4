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
_SUFFIX = Regex(r"\s*(?:[.\[(]|->|\+\+|--)")
_NO_EXPRESSION = Regex(rf"\$\$\$|(?:if|for|while|switch|return|static_assert|{'|'.join(QUALIFIERS)})\b")
_OPERATOR = Regex(r"[-+*/%&|^~!?]|<<|>>|&&|\|\||[=!<>]=")
_ATTRIBUTE = Regex(rf"\b(?:{'|'.join(sorted(ATTRIBUTES))})\s*{PARENTHESES}|\[\[.*?\]\]")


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
        yield from ("(", span, ")") if is_exposed and _is_loose(unit, span, left, right) else (span,)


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
