"""Finds the dependent names that nvcc resolves unasked, where that takes no knowledge of types.

`convert --semantic` finds the rest.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipport.engine.context import Context, Site
from hipport.engine.spaces import scopes_declaring
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import NAME, Token
from hipport.syntax.outline import outline
from hipport.syntax.statements import function_around, function_head

_ARGUMENTS = r"<((?:[^<>;{}]|<[^<>;{}]*>)*)>"
_TEMPLATE_HEAD = rf"template\s*{_ARGUMENTS}\s*"
_CLASS = rf"(?:{_TEMPLATE_HEAD})?(?:struct|class)\s+(\w+)\s*(?:<[^;{{}}:]*>\s*)?(?:final\s*)?(:[^;{{}}]*)?\{{"


class _Class(NamedTuple):
    document: Document
    name: str
    bases: frozenset[str]
    has_dependent_base: bool
    brace: int

    @property
    def body(self) -> Span:
        brackets = outline(self.document).brackets
        closer = brackets.partners.get(brackets.at(self.brace))
        return Span(self.brace, brackets.starts[closer] if closer else self.brace)

    @property
    def names(self) -> set[str]:
        """Those outside its functions' bodies and parameters."""
        brackets = outline(self.document).brackets
        opener = brackets.at(self.brace)
        inside = range(opener, brackets.partners.get(opener, opener))
        return {brackets.texts[index] for index in inside if brackets.parents[index] == opener}


def _parameters(template_head: str) -> set[str]:
    return set(re.findall(r"\w[\s.]+(\w+)\s*(?=[,=>]|$)", template_head))


@per_document
def _classes(document: Document) -> list[_Class]:
    found = []
    for match in re.finditer(_CLASS, document.code):
        bases = frozenset(NAME.findall(match[3] or ""))
        is_dependent = not bases.isdisjoint(_parameters(match[1] or ""))
        found.append(_Class(document, match[2], bases, is_dependent, match.end() - 1))
    return found


def is_template(name: str, documents: Sequence[Document]) -> bool:
    declaration = re.compile(rf"\btemplate\s*<[^;{{}}]*>[^;{{}}]*?\b{name}\s*[(={{:]")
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
    """As in `Cast<T>::from<N>(x)`."""
    for match in re.finditer(r">\s*::\s*(\w+)\s*<[^;{}()]*>\s*\(", document.code):
        before = document.code[max(0, match.start() - 200) : match.start() + 1]
        arguments = re.search(_ARGUMENTS + r"\Z", before)
        head = re.search(_TEMPLATE_HEAD, function_head(document, match.start()))
        is_dependent = arguments and head and _parameters(head[1]).intersection(NAME.findall(arguments[1]))
        if is_dependent and is_template(match[1], [document, *context.included()]):
            yield Token(match[1], *match.span(1))


def _inherited_calls(document: Document, context: Context) -> Iterator[Token]:
    if not re.search(r":\s*(?:public\s+|protected\s+|private\s+)?[\w:]+\s*<[^;{}()]*>\s*[{,]", document.code):
        return
    for derived in (each for each in _classes(document) if each.has_dependent_base):
        documents = [document, *context.included()]
        ancestors = _ancestors(derived, documents)
        inherited = {name for each in ancestors for name in each.names} - derived.names
        for token in document.occurrences(inherited):
            if document.after(token.end) != "(" or document.before(token.start) in (
                ".",
                "->",
                "::",
                "template",
            ):
                continue
            if _has_this(derived, token) and not context.rules.is_ported(token.text):
                # A function outside any class would be found first.
                classes = {
                    each.name for other in documents if token.text in other.names for each in _classes(other)
                }
                scopes = scopes_declaring(documents, token.text)
                if scopes <= classes and not scopes.isdisjoint(each.name for each in ancestors):
                    yield token


def _ancestors(derived: _Class, documents: Sequence[Document]) -> list[_Class]:
    found: list[_Class] = []
    wanted, seen = set(derived.bases), {derived.name}
    while wanted := wanted - seen:
        seen |= wanted
        holders = (each for each in documents if not each.names.isdisjoint(wanted))
        found += [each for holder in holders for each in _classes(holder) if each.name in wanted]
        wanted = {base for each in found for base in each.bases}
    return found


def _has_this(derived: _Class, token: Token) -> bool:
    """The name is used in a member function of `derived` that is not static, and is no parameter."""
    document = derived.document
    function, head = function_around(document, token.start), function_head(document, token.start)
    if function is None or {"static", "friend", token.text}.intersection(head.split()):
        return False
    if derived.body.holds(token.start):
        return not any(
            derived.brace < each.brace and each.body.holds(token.start) for each in _classes(document)
        )
    is_static = re.search(rf"\bstatic\b[^;{{}}]*\b{function}\s*\(", document.code[slice(*derived.body)])
    return not is_static and bool(re.search(rf"\b{derived.name} <[^()]*> :: (?:operator|~|\w+ \()", head))
