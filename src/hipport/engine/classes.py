"""A rough index of the classes that a file defines."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import NAME
from hipport.syntax.outline import outline

TEMPLATE_ARGUMENTS = r"<((?:[^<>;{}]|<[^<>;{}]*>)*)>"
_HEAD = r"\w+\s+(?:\w+\([^()]*\)\s*)?(\w+)\s*(?:<[^;{}:]*>\s*)?(?:final\s*)?(:[^;{}]*)?\{"
_LONGEST_TEMPLATE_HEAD = 400


class Class(NamedTuple):
    name: str
    bases: frozenset[str]
    """Every name in the list of bases."""
    has_dependent_base: bool
    brace: int


def template_parameters(head: str) -> set[str]:
    return set(re.findall(r"\w[\s.]+(\w+)\s*(?=[,=>]|$)", head))


@per_document
def classes(document: Document) -> Mapping[str, list[Class]]:
    found: dict[str, list[Class]] = {}
    code, head = document.code, re.compile(_HEAD)
    for keyword in document.occurrences(("struct", "class")):
        if match := head.match(code, keyword.start):
            bases = frozenset(NAME.findall(match[2] or ""))
            before = code[max(0, keyword.start - _LONGEST_TEMPLATE_HEAD) : keyword.start]
            template = re.search(rf"template\s*{TEMPLATE_ARGUMENTS}\s*\Z", before) if bases else None
            is_dependent = template is not None and not bases.isdisjoint(template_parameters(template[1]))
            found.setdefault(match[1], []).append(Class(match[1], bases, is_dependent, match.end() - 1))
    return found


def body_of(document: Document, each: Class) -> Span:
    """Empty for a class inside a function."""
    rough = outline(document)
    closer = None if rough.hides(each.brace) else rough.brackets.partners.get(rough.brackets.at(each.brace))
    return Span(each.brace + 1, rough.brackets.starts[closer] if closer else each.brace + 1)


def member_names(document: Document, each: Class) -> tuple[set[str], set[str]]:
    """The names that stand directly in a class, and those of them that are declared as functions."""
    brackets = outline(document).brackets
    opener, texts = brackets.at(each.brace), brackets.texts
    direct = [
        n for n in range(opener, brackets.partners.get(opener, opener)) if brackets.parents[n] == opener
    ]
    typed = (n for n in direct if texts[n - 1].isidentifier() or texts[n - 1] in ("*", "&", ">"))
    return {texts[n] for n in direct}, {texts[n] for n in typed if texts[n + 1] == "("}
