"""Reads the types of variables, members and functions from their declarations.

Where a declaration is out of sight, or two disagree, there is no answer.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipport.model import Span
from hipport.syntax.brackets import NONE, Brackets
from hipport.syntax.declarations import alias_targets
from hipport.syntax.document import Document, per_document
from hipport.syntax.outline import outline
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_DECORATIONS = frozenset({"*", "&", "&&", "const", "volatile", "__restrict__", "__restrict"})
_AFTER_DECLARATOR = frozenset(";,)=[({:>")
_NOT_TYPES = frozenset(
    {"return", "else", "do", "case", "throw", "new", "delete", "sizeof", "goto", "operator", "and", "or"}
    | {"struct", "class", "union", "enum", "namespace", "typename", "using", "not"}
)
_AFTER_PARAMETERS = frozenset({"{", "const", ":", "->", "noexcept", "override", "mutable"})
CONTROL = frozenset({"if", "while", "switch", "for", "constexpr"})
_TEMPLATE_PARAMETER = Regex(r"(?:typename|class)\s+(\w+)\s*[,>=]")
_REACH = 400
"""In tokens. With no bound on a walk, one long statement would take quadratic time."""
_LONGEST_ALIAS_CHAIN = 3


class Variable(NamedTuple):
    type: str
    """As it is spelled, with its namespace. A template's arguments are left out, as in `vector<>`."""
    pointers: int
    sizes: tuple[str, ...]
    """What stands in each pair of square brackets."""
    specifiers: tuple[str, ...]
    """All that stands before the statement's first declarator."""
    token: int

    @property
    def depth(self) -> int:
        return self.pointers + len(self.sizes)


def is_name(brackets: Brackets, index: int) -> bool:
    return brackets.text(index).isidentifier()


def text_of(brackets: Brackets, first: int, last: int) -> str:
    return " ".join(brackets.texts[first : last + 1])


def span_of(brackets: Brackets, first: int, last: int) -> Span:
    return Span(brackets.starts[first], brackets.tokens[last].end)


def items_in(brackets: Brackets, opener: int) -> list[tuple[int, int]]:
    """The first and last token of each item between the commas of a bracket."""
    closer, items, first = brackets.partners.get(opener, opener), [], opener + 1
    index = first
    while index <= closer:
        if index == closer or brackets.texts[index] == ",":
            items += [(first, index - 1)] if first < index else []
            first = index + 1
        index = max(brackets.partners.get(index, index), index) + 1
    return items


def declared_at(brackets: Brackets, index: int, in_list: bool = True) -> Variable | None:
    """What the name at `index` declares, if anything. `in_list` allows the `b` of `int a, b`."""
    if not is_name(brackets, index) or brackets.text(index + 1) not in _AFTER_DECLARATOR:
        return None
    sizes, after = [], index + 1
    while brackets.text(after) == "[" and after in brackets.partners:
        sizes.append(text_of(brackets, after + 1, brackets.partners[after] - 1))
        after = brackets.partners[after] + 1
    last = index - 1
    while brackets.text(last - 1) and brackets.text(last) == "::":  # A member that is defined outside.
        last -= 2
    name_start = last + 1
    while brackets.text(last) in _DECORATIONS:
        last -= 1
    decorations = brackets.texts[last + 1 : name_start]
    shape = decorations.count("*"), tuple(sizes)
    if brackets.text(last) == ",":
        first = _first_declarator(brackets, last) if in_list else None
        return first and Variable(first.type, *shape, first.specifiers, index)
    spelled, start = _type_ending_at(brackets, last)
    while is_name(brackets, start - 1) and brackets.text(start - 1) not in ("return", "else", "case"):
        start -= 1
    if not spelled or "typedef" in brackets.texts[start:last]:
        return None
    if _is_template_parameter(brackets, start):
        return Variable(spelled, *shape, ("constexpr",), index)
    if not {"*", "&", "&&"}.isdisjoint(decorations) and not _may_start_declaration(brackets, start):
        return None
    constant = ("const",) * (decorations[:1] == ["const"])
    return Variable(spelled, *shape, (*brackets.texts[start : last + 1], *constant), index)


def _is_template_parameter(brackets: Brackets, start: int) -> bool:
    if brackets.text(start - 1) not in ("<", ",") or brackets.text(brackets.parents[start]) == "(":
        return False
    return "template" in brackets.texts[max(0, start - _REACH // 4) : start]


def _type_ending_at(brackets: Brackets, last: int) -> tuple[str, int]:
    """Its spelling, empty if no type ends there, and its first token."""
    start, arguments = last, ""
    if brackets.text(last) in (">", ">>"):
        depth, arguments = 0, "<>"
        for start in range(last, max(last - _REACH // 10, 0), -1):
            text = brackets.texts[start]
            depth += text.count(">") - (text == "<")
            if depth == 0 or not (text.isalnum() or text.isidentifier() or text in "<>>,*::"):
                break
        if depth != 0:
            return "", last
        last = start = start - 1
    if not is_name(brackets, last) or brackets.texts[last] in _NOT_TYPES:
        return "", last
    while brackets.text(start - 1) == "::":
        start -= 2 if is_name(brackets, start - 2) else 1
    return "".join(brackets.texts[start : last + 1]).removeprefix("::") + arguments, start


def _may_start_declaration(brackets: Brackets, start: int) -> bool:
    """Elsewhere, `a * b` is a product."""
    parent = brackets.parents[start]
    if brackets.text(parent) != "(":
        in_statements = parent == NONE or parent in brackets.blocks or brackets.text(parent - 1) != "="
        return in_statements and brackets.text(start - 1) in ("", ";", "{", "}", ":", ">", ")", '" "')
    if brackets.text(parent - 1) in CONTROL:
        return brackets.text(parent - 1) == "for" and start == parent + 1
    has_body = brackets.text(brackets.partners.get(parent, NONE) + 1) in _AFTER_PARAMETERS
    follows_type = is_name(brackets, parent - 2) and brackets.text(parent - 2) not in _NOT_TYPES
    return brackets.text(start - 1) in ("(", ",") and (has_body or follows_type)


def _first_declarator(brackets: Brackets, comma: int) -> Variable | None:
    parent, index, found = brackets.parents[comma], comma, None
    if brackets.text(parent) in ("(", "[") and brackets.text(parent - 1) != "for":
        return None
    while index > max(parent, comma - _REACH) and brackets.texts[index] != ";":
        if brackets.partners.get(index) in brackets.blocks:
            break
        found = declared_at(brackets, index, in_list=False) or found
        index = min(brackets.partners.get(index, index), index) - 1
    return found


class Declared(NamedTuple):
    variable: Variable
    scope: range
    """The tokens that see it."""
    is_local: bool


@per_document
def _known(_: Document) -> dict[tuple[str, Brackets], list[Declared]]:
    return {}


def _find_declarations(document: Document, brackets: Brackets, name: str) -> Iterator[Declared]:
    for token in document.occurrences([name]):
        if document.directive_at(token.start) or not document.seen_by(token.start) & Build.HIP:
            continue
        index = brackets.at(token.start)
        if (
            index != NONE
            and brackets.starts[index] == token.start
            and (variable := declared_at(brackets, index))
        ):
            parent = brackets.parents[index]
            is_local = brackets.text(parent) == "(" or function_body_around(brackets, index) != NONE
            yield Declared(variable, range(index, _scope_end(brackets, parent)), is_local)


def _scope_end(brackets: Brackets, parent: int) -> int:
    end = brackets.partners.get(parent, len(brackets.texts))
    if brackets.text(parent) != "(":
        return end
    limit = end + _REACH
    while end < limit and brackets.text(end) not in (";", ""):  # Parameters last to the end of the body.
        if brackets.texts[end] == "{" and brackets.text(brackets.partners.get(end, end) + 1) not in (
            ",",
            "{",
        ):
            return brackets.partners.get(end, end)
        end = max(brackets.partners.get(end, end), end) + 1
    return end


def function_body_around(brackets: Brackets, index: int) -> int:
    """The opening brace of the innermost function or lambda."""
    for brace in brackets.around(index):
        closer = end_of_head(brackets, brace)
        if brackets.texts[brace] == "{" and brackets.text(closer) == ")":
            before = brackets.text(brackets.partners.get(closer, 0) - 1)
            if before not in CONTROL and before not in ("catch", "alignas", "__align__", "__attribute__"):
                return brace
    return NONE


def end_of_head(brackets: Brackets, brace: int) -> int:
    while brackets.text(brace - 1) in _AFTER_PARAMETERS - {"{", ":"}:
        brace -= 1
    return brace - 1


class Scope:
    """A file, and those that it includes."""

    def __init__(self, document: Document, included: Sequence[Document]) -> None:
        self.document, self.included = document, included
        self._holders: dict[str, list[Document]] = {}

    def holding(self, name: str) -> list[Document]:
        if name not in self._holders:
            self._holders[name] = [each for each in (self.document, *self.included) if name in each.names]
        return self._holders[name]

    def brackets_of(self, each: Document) -> Brackets:
        """Nothing inside the functions of another file can be seen from here."""
        return each.brackets if each is self.document else outline(each).brackets

    def declarations_in(self, each: Document, name: str) -> list[Declared]:
        known, brackets = _known(each), self.brackets_of(each)
        if (name, brackets) not in known:
            known[name, brackets] = list(_find_declarations(each, brackets, name))
        return known[name, brackets]

    def shared_declarations(self, name: str) -> Iterator[tuple[Brackets, Variable]]:
        """Those outside functions."""
        for each in self.holding(name):
            for found in self.declarations_in(each, name):
                if not found.is_local:
                    yield self.brackets_of(each), found.variable

    def variable(self, index: int) -> Variable | None:
        """What the name at a token of the file means."""
        brackets = self.document.brackets
        name = brackets.texts[index]
        if brackets.text(index - 1) not in (".", "->", "::"):
            for found in reversed(self.declarations_in(self.document, name)):
                if found.is_local and index in found.scope:
                    return found.variable
        if own := declared_at(brackets, index):
            return own
        candidates = [variable for _, variable in self.shared_declarations(name)]
        return candidates[0] if len({(each.type, each.depth) for each in candidates}) == 1 else None

    def meanings(self, spelled: str, known: frozenset[str]) -> frozenset[str]:
        """The types that a name can stand for, by typedef or macro. Those in `known` are not looked into."""
        found = frozenset([spelled])
        for _ in range(_LONGEST_ALIAS_CHAIN):
            found = frozenset(
                target for name in found for target in (name not in known and self._targets(name)) or [name]
            )
        return found

    def _targets(self, name: str) -> list[str]:
        holders = self.holding(name)
        targets = [target.split()[-1] for target in alias_targets(holders, name)]
        return [] if targets and any(name in _template_parameters(each) for each in holders) else targets


@per_document
def _template_parameters(document: Document) -> frozenset[str]:
    return frozenset(_TEMPLATE_PARAMETER.findall(document.code))
