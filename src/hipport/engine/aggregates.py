"""The members of the project's plain structs, in order."""

from collections.abc import Iterator
from itertools import pairwise

from hipport.engine.variables import Scope, Variable, declared_at
from hipport.model import Span
from hipport.syntax.brackets import Brackets
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex

_NOT_PLAIN = frozenset({"private", "protected", "virtual", "union", "struct", "class", "enum"})
_NOT_DATA = frozenset({"static", "typedef", "using", "friend", "static_assert", "template", "operator"})
_STRUCT = Regex(r"struct([^;{}]*+)\{((?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+)\}\s*(\w*)")
_NOT_MEMBERS = Regex(r"\{[^{}]*+\}|\([^()]*+\)")


def holder_types(scope: Scope, types: set[str]) -> set[str]:
    """`types`, and roughly the structs that have one among their members, however deep."""
    found, new = set(types), types
    while new:
        documents = [each for each in (scope.document, *scope.included) if not each.names.isdisjoint(new)]
        structs = (struct for each in documents for struct in _structs(each))
        new = {name for names, words in structs if not words.isdisjoint(new) for name in names} - found
        found |= new
    return found


@per_document
def _structs(document: Document) -> list[tuple[list[str], frozenset[str]]]:
    """The names of each, and the words in its members' declarations."""
    matches = (_STRUCT.match(document.code, token.start) for token in document.occurrences(["struct"]))
    return [
        (
            [*NAME.findall(match[1])[-1:], *NAME.findall(match[3])],
            frozenset(NAME.findall(_NOT_MEMBERS.sub("", match[2]))),
        )
        for match in matches
        if match and "<" not in match[1]
    ]


def struct_bodies(scope: Scope, name: str) -> list[tuple[Document, int]]:
    """The opening brace of each definition."""
    return [
        (document, brace)
        for document in scope.holding(name)
        if any(name in names for names, _ in _structs(document))
        for token in document.occurrences([name])
        if document.after(token.end) in ("{", ";") and not document.directive_at(token.start)
        for brace in _body(scope.brackets_of(document), token.start)
    ]


def _body(brackets: Brackets, offset: int) -> Iterator[int]:
    def follows_struct(index: int) -> bool:
        if brackets.text(index - 1) == ")":  # An alignment.
            index = brackets.partners.get(index - 1, 0) - 1
        return brackets.text(index - 1) == "struct"

    index = brackets.at(offset)
    if index < 0 or brackets.starts[index] != offset:
        return
    if brackets.text(index + 1) == "{" and follows_struct(index):
        yield index + 1
    elif brackets.text(index - 1) == "}" and (brace := brackets.partners.get(index - 1)):
        is_typedef = "typedef" in brackets.texts[max(0, brace - 7) : brace]
        is_struct = follows_struct(brace) or follows_struct(brace - 1)
        if is_typedef and is_struct and brackets.text(brace - 1) != brackets.texts[index]:
            yield brace


def members_of(scope: Scope, spelled: str) -> list[Variable] | None:
    """None unless the type is an aggregate, defined once, whose every member can be read."""
    name = spelled.rpartition("::")[2]
    bodies = struct_bodies(scope, name)
    if len(bodies) != 1:
        return None
    document, brace = bodies[0]
    brackets = scope.brackets_of(document)
    closer = brackets.partners.get(brace, brace)
    if document.directives_in(Span(brackets.starts[brace], brackets.starts[closer])):
        return None
    members: list[Variable] = []
    for statement in _statements(brackets, brace, closer):
        texts = [brackets.texts[index] for index in statement]
        declared = [found for index in statement if (found := declared_at(brackets, index))]
        is_constructor = (name, "(") in pairwise(texts)
        if is_constructor or not _NOT_PLAIN.isdisjoint(texts[:1]) or "virtual" in texts:
            return None
        is_function = any(brackets.text(each.token + 1) == "(" for each in declared)
        if _NOT_DATA.isdisjoint(texts) and not is_function:
            if not declared:
                return None
            members += declared
    return members


def _statements(brackets: Brackets, brace: int, closer: int) -> Iterator[list[int]]:
    """The tokens of each that stand directly in the braces."""
    statement: list[int] = []
    index = brace + 1
    while index < closer:
        if brackets.texts[index] == ";" or index in brackets.blocks:
            yield from filter(None, [statement])
            statement = []
        else:
            statement.append(index)
        index = max(brackets.partners.get(index, index), index) + 1
