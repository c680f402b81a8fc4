"""Reads a pattern's text, when its rule is loaded."""

from hipport.model import Span
from hipport.syntax.document import Document
from hipport.syntax.patterns import Template, is_placeholder
from hipport.syntax.replacements import expression_type
from hipport.syntax.significant import DEPTH, is_postfix, significant_tokens

PLACES = ("function", "class", "macro")
"""What `inside` takes besides patterns."""


def read_template(text: str) -> Template:
    """Raises ValueError, which says what the text must be."""
    items = tuple(significant_tokens(Document(text, {}), Span(0, len(text)), False).texts)
    depths = [sum(DEPTH.get(item, 0) for item in items[: end + 1]) for end in range(len(items))]
    if not items or min(depths) < 0 or depths[-1]:
        raise ValueError("must be one C++ expression, statement or part of one, with its brackets closed")
    is_expression = items[0] != "{" and items[-1] != ";" and bool(expression_type(text))
    is_plain = is_placeholder(items[0]) and all(each == "." or each.isidentifier() for each in items[1:])
    tail = "".join(items[1:]) if is_plain and is_expression else None
    is_statement = (
        items[-1] == ";"
        and {"$IT", "$VALUE"}.isdisjoint(items)
        and expression_type(text.rstrip().removesuffix(";")) in ("call_expression", "assignment_expression")
    )
    return Template(items, is_expression, is_expression and is_postfix(items), tail, is_statement)
