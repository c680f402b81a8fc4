"""Writes the neutral edits to `#if` conditions. Each leaves the condition as it was for nvcc."""

import re
from collections.abc import Iterator

from hipport.model import Edit, Span, apply_edits
from hipport.syntax.document import Document
from hipport.syntax.lexer import NAME, mask
from hipport.syntax.preprocessor.conditions import Condition, Macros, parse, truth
from hipport.syntax.preprocessor.directives import Directive


def condition_text(document: Document, directive: Directive) -> str:
    """A directive's condition as the user wrote it, or as `#if` would spell an `#ifdef`."""
    if directive.name not in ("if", "elif"):
        return directive.test
    return document.text[slice(*body_span(directive))]


def body_span(directive: Directive) -> Span:
    """The condition without the blanks and comments around it."""
    body, start = directive.body, directive.body_start
    return Span(
        start + len(body) - len(body.lstrip()),
        start + max(len(body.rstrip()), len(body) - len(body.lstrip())),
    )


def directive_edits(document: Document, directive: Directive, condition: str) -> list[Edit]:
    body = body_span(directive)
    gap = "" if body.start > directive.body_start else " "
    keyword = "elif" if directive.name.startswith("el") else "if"
    return [Edit(*directive.name_span, keyword), Edit(*body, gap + condition)]


def parsed(text: str) -> Condition:
    return parse(mask(text))


def forced(text: str, wanted: bool, macro: str) -> str:
    """The condition `text`, made `wanted` wherever `macro` is defined."""
    return _forced(text, parsed(text), wanted, macro, bracketed=True)


def emulating(text: str, actual: Macros, values: Macros, macro: str) -> str:
    """Make `text` come out, where `macro` is defined, as if the `actual` macros also had `values`."""
    return apply_edits(text, _emulate(text, parsed(text), actual, values, macro, bracketed=True))


def _emulate(
    text: str, node: Condition, actual: Macros, values: Macros, macro: str, bracketed: bool
) -> Iterator[Edit]:
    names = {each[0] for each in _macro_uses(text[node.start : node.end])}
    if all(actual.get(name) == values[name] for name in names.intersection(values)):
        return
    now, wanted = truth(node, actual), truth(node, {**actual, **values})
    if now is not None and now == wanted:
        return
    if node.kind == "()" or (None in (now, wanted) and node.kind in ("&&", "||", "!", "?:")):
        for operand in _operands_that_count(node, actual, values):
            yield from _emulate(text, operand, actual, values, macro, bracketed=node.kind == "()")
    elif wanted is not None:
        yield Edit(node.start, node.end, _forced(text, node, wanted, macro, bracketed))
    else:
        # The test also reads a macro whose value is unknown, so the preprocessor has to do the sum.
        original = text[node.start : node.end]
        original = f"({original})" if _is_malformed(node) else original
        choice = f"defined({macro}) ? {_substituted(original, values)} : {original}"
        yield Edit(node.start, node.end, choice if bracketed else f"({choice})")


def _operands_that_count(node: Condition, actual: Macros, values: Macros) -> tuple[Condition, ...]:
    if node.kind == "?:":
        test, then, otherwise = node.operands
        outcome = truth(test, actual)
        if outcome is not None and outcome == truth(test, {**actual, **values}):
            return (then if outcome else otherwise,)
    return node.operands


def _macro_uses(text: str) -> list[re.Match[str]]:
    """A name after `#` is one of GCC's assertions."""
    code = mask(text)
    return [each for each in NAME.finditer(code) if not code[: each.start()].rstrip().endswith("#")]


def _substituted(text: str, values: Macros) -> str:
    tests = [node for node in parsed(text).walk() if node.kind == "defined" and node.text in values]
    text = apply_edits(
        text, [Edit(node.start, node.end, str(int(values[node.text] is not None))) for node in tests]
    )
    uses = [match for match in _macro_uses(text) if match[0] in values]
    return " ".join(
        mask(apply_edits(text, [Edit(*use.span(), str(values[use[0]] or 0)) for use in uses])).split()
    )


def _is_malformed(node: Condition) -> bool:
    """It may still be valid, as `__CUDA_ARCH__ AT_LEAST 800` is once its macros are expanded."""
    return node.kind == "opaque" and parse(f"{node.text} || 0").kind == "opaque"


def _forced(text: str, node: Condition, wanted: bool, macro: str, bracketed: bool) -> str:
    part = text[node.start : node.end]
    if node.kind in ("?:", "&&" if wanted else "||") or _is_malformed(node):
        part = f"({part})"
    part += f" || defined({macro})" if wanted else f" && !defined({macro})"
    return part if bracketed else f"({part})"
