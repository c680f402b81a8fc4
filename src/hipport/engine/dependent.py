"""Finds the dependent names that nvcc resolves unasked, where that takes no knowledge of types.

`convert --semantic` finds the rest.
"""

import re
from collections.abc import Iterator, Sequence

from hipport.engine.classes import (
    TEMPLATE_ARGUMENTS,
    Class,
    body_of,
    classes,
    member_names,
    template_parameters,
)
from hipport.engine.context import Context, Site
from hipport.engine.spaces import scopes_declaring
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.syntax.document import Document
from hipport.syntax.lexer import NAME, Token
from hipport.syntax.statements import function_around, function_head

_REACH = 4000
"""How far back a variable's declaration is looked for."""
_LONGEST_TYPE = 400
_TYPE_AT_END = rf"\b(\w++(?:\s*{TEMPLATE_ARGUMENTS})?)[\s&*]++(?:const\s++)?\Z"
_QUALIFYING = (".", "->", "::", "template")


def is_template(name: str, documents: Sequence[Document]) -> bool:
    declaration = re.compile(rf"template\s*<[^;{{}}]*>[^;{{}}]*?\b{name}\s*[(={{:]")
    return any(name in each.names and declaration.search(each.code) for each in documents)


def dependent_sites(document: Document, context: Context, rule: Rewrite) -> Iterator[Site]:
    if "template" not in document.names:
        return
    finder = _inherited_calls if rule.replace == "this->" else _member_templates
    for token in finder(document, context):
        if rule.dependent and rule.dependent.fullmatch(token.text) and not document.directive_at(token.start):
            text = rule.replace + " " * rule.replace.isidentifier() + token.text
            yield Site(rule, Span(token.start, token.end), token.text, (text,), header_can_serve=False)


def _member_templates(document: Document, context: Context) -> Iterator[Token]:
    """As in `Cast<T>::from<N>(x)`, or in `row.at<N>()` after `Row<T> row`."""
    for match in re.finditer(r"[.>](?:(?<=\.)|(?<=->)|\s*::)\s*(\w+)\s*<[^;{}()&|]*>\s*\(", document.code):
        head = re.search(rf"template\s*{TEMPLATE_ARGUMENTS}", function_head(document, match.start()))
        if not head:
            continue
        before = document.code[max(0, match.start() - _REACH) : match.start() + 1]
        used = template_parameters(head[1]).intersection(NAME.findall(_type_before(before)))
        if used and is_template(match[1], [document, *context.included()]):
            yield Token(match[1], *match.span(1))


def _type_before(code: str) -> str:
    """What tells whether the class or the variable at the end of `code` depends on a parameter."""
    end = code[-200:]
    if not end.endswith((".", "->")):
        arguments = re.search(TEMPLATE_ARGUMENTS + r"\Z", end)
        return arguments[1] if arguments else ""
    variable = re.search(r"(?<![\w.>:])(\w+)(?:\[[^\[\]]*\])*\s*(?:\.|->)\Z", end)
    if not variable:
        return ""
    for use in reversed(list(re.finditer(rf"{variable[1]}\s*[=;,)({{\[]", code))):
        start = max(0, use.start() - _LONGEST_TYPE, code.rfind(";", 0, use.start()))
        if declared := re.compile(_TYPE_AT_END).search(code, start, use.start()):
            return declared[1]
    return ""


def _inherited_calls(document: Document, context: Context) -> Iterator[Token]:
    for derived in (each for group in classes(document).values() for each in group):
        if not derived.has_dependent_base:
            continue
        documents = [document, *context.included()]
        inherited = {name for pair in _ancestors(derived, documents) for name in member_names(*pair)[1]}
        for token in document.occurrences(inherited - member_names(document, derived)[0]):
            if document.after(token.end) != "(" or document.before(token.start) in _QUALIFYING:
                continue
            is_own = not context.rules.is_ported(token.text)
            if is_own and _has_this(document, derived, token) and _is_only_a_member(token.text, documents):
                yield token


def _is_only_a_member(name: str, documents: Sequence[Document]) -> bool:
    """A macro, or a function outside any class, would be found first."""
    holders = [each for each in documents if name in each.names]
    if any(macro.name == name for each in holders for macro in each.macros):
        return False
    return all(any(scope in classes(each) for each in holders) for scope in scopes_declaring(holders, name))


def _ancestors(derived: Class, documents: Sequence[Document]) -> list[tuple[Document, Class]]:
    found: list[tuple[Document, Class]] = []
    wanted, seen = set(derived.bases), {derived.name}
    while wanted := wanted - seen:
        seen |= wanted
        for holder in documents:
            found += [
                (holder, each) for name in wanted & holder.names for each in classes(holder).get(name, ())
            ]
        wanted = {base for _, each in found for base in each.bases}
    return found


def _has_this(document: Document, derived: Class, token: Token) -> bool:
    """The name is used in a member function of `derived` that is not static, and is no parameter."""
    function, head = function_around(document, token.start), function_head(document, token.start)
    if function is None or {"static", "friend", token.text}.intersection(head.split()):
        return False
    body = body_of(document, derived)
    if body.holds(token.start):
        inner = (each for group in classes(document).values() for each in group if body.holds(each.brace))
        return not any(body_of(document, each).holds(token.start) for each in inner)
    is_static = re.search(rf"static\b[^;{{}}]*\b{function}\s*\(", document.code[slice(*body)])
    return not is_static and bool(re.search(rf"\b{derived.name} <[^()]*> :: (?:operator|~|\w+ \()", head))
