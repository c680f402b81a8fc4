"""Finds functions that leave out `__host__` or `__device__` where nvcc knows it from a declaration."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import filterfalse
from typing import NamedTuple

from hipport.engine.context import Context, Site
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.syntax.builds import Build
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import NAME, Token
from hipport.syntax.outline import outline
from hipport.syntax.regex import Regex
from hipport.syntax.statements import function_around

_ARGUMENTS = r"<(?:[^<>;{}]|<[^<>;{}]*>)*>"
_AFTER_NAME = (
    rf"\s*(?P<symbol>\(\s*\)(?=\s*\()|[^\w\s(;]{{1,3}}|{_ARGUMENTS})?\s*"
    r"\((?P<parameters>(?:[^;{}()]|\([^;{}()]*\))*)\)(?P<const>\s*const)?(?:\s*(?:noexcept|override))*\s*"
)
_SCOPES_BEFORE_NAME = rf"(?:\b(\w+)\s*(?:{_ARGUMENTS})?\s*::\s*)*~?\Z"
_SPECIALIZATION = Regex(rf"template\s*+<\s*+>[^;{{}}()]*?\b(\w++)\s*+(?:{_ARGUMENTS})?\s*+\(")
_LONGEST_HEAD = 400


class _Function(NamedTuple):
    document: Document
    name: Token
    head: Span
    """What stands before the name."""
    rest: re.Match[str]

    @property
    def head_text(self) -> str:
        return self.document.code[slice(*self.head)]

    @property
    def qualified_name(self) -> re.Match[str]:
        match = re.compile(_SCOPES_BEFORE_NAME).search(self.document.code, *self.head)
        assert match
        return match


class Spaces:
    """Reads the qualifiers of functions, through the project's macros."""

    def __init__(self, document: Document, context: Context, qualifiers: Sequence[str]) -> None:
        self.documents, self._qualifiers = [document, *context.included()], qualifiers

    @cached_property
    def _meanings(self) -> Mapping[str, set[str]]:
        meanings = {name: {name} for name in self._qualifiers}
        bodies = [
            (macro.name, NAME.findall(each.code, *macro.body))
            for each in self.documents
            for macro in each.macros
            if not macro.parameters and each.seen_by(macro.name_start) & Build.CUDA
        ]
        while more := {
            name: found
            for name, words in bodies
            if name not in self._qualifiers
            if (found := {each for word in (name, *words) for each in meanings.get(word, ())})
            and found != meanings.get(name)
        }:
            meanings |= more
        return meanings

    def words(self, function: _Function) -> dict[str, set[str]]:
        """The words in a function's head that stand for qualifiers, with those."""
        words = NAME.finditer(function.document.code, *function.head)
        return {
            word[0]: self._meanings[word[0]]
            for word in words
            if word[0] in self._meanings and not function.document.directive_at(word.start())
        }

    def of(self, function: _Function) -> set[str]:
        return set().union(*self.words(function).values())

    def functions_named(self, name: str) -> Iterator[_Function]:
        return (function for each in self.documents for function in _functions(each, name))


def _functions(document: Document, name: str, ending: str = "[;{:]") -> Iterator[_Function]:
    code, after_name = document.code, re.compile(_AFTER_NAME + ending)
    for token in document.occurrences([name]):
        rest = after_name.match(code, token.end)
        if not rest or document.directive_at(token.start) or document.before(token.start) in (".", "->", "="):
            continue
        floor = max(0, token.start - _LONGEST_HEAD)
        start = max(floor, *(code.rfind(boundary, floor, token.start) + 1 for boundary in ";{}"))
        if function_around(document, token.start) is None:
            yield _Function(document, token, Span(start, token.start), rest)


@per_document
def _prototypes(document: Document) -> frozenset[str]:
    """The device functions that are declared with no body."""
    if "__device__" not in document.names:
        return frozenset()
    prototype = rf"__device__[^;{{}}()=]*?\b(\w++){_AFTER_NAME};"
    return frozenset(match[1] for match in re.finditer(prototype, document.code))


def space_sites(document: Document, context: Context, rule: Rewrite) -> Iterator[Site]:
    if document.names.isdisjoint(rule.qualifiers):
        return
    spaces = Spaces(document, context, rule.qualifiers)
    specialized = set(_SPECIALIZATION.findall(document.code)) if "template" in document.names else set()
    declared = {name for each in spaces.documents for name in _prototypes(each)} & document.names
    for name in sorted(specialized | declared):
        by_key = cache(partial(_models, spaces, name))
        for function in _functions(document, name, ending="[{:]"):
            has = spaces.of(function)
            if len(has) > 1:
                continue
            key = (
                _scope(function),
                _commas(function) if _is_specialization(function) else _signature(function),
            )
            models = [other for other in by_key().get(key, ()) if _is_earlier(other, function)]
            wanted = [spaces.of(model) for model in models]
            agree = wanted and all(each == wanted[0] for each in wanted)
            if agree and has < wanted[0] != {rule.qualifiers[0]}:  # The first is the default.
                # The project's own macros are what its host compiler can read.
                lacking = [word for word, meaning in spaces.words(models[0]).items() if meaning - has]
                span = Span(function.qualified_name.start(), function.name.end)
                yield Site(rule, span, name, (" ".join([*lacking, ""]), span), header_can_serve=False)


def _models(spaces: Spaces, name: str) -> Mapping[tuple[str, object], list[_Function]]:
    """Within each scope, the templates by their number of commas, and the prototypes by their signatures."""
    models: dict[tuple[str, object], list[_Function]] = defaultdict(list)
    for function in filterfalse(_is_specialization, spaces.functions_named(name)):
        if "template" in function.head_text:
            models[_scope(function), _commas(function)].append(function)
        if function.rest[0].endswith(";"):
            models[_scope(function), _signature(function)].append(function)
    return models


def _is_earlier(model: _Function, function: _Function) -> bool:
    return model.document is not function.document or model.name.start < function.name.start


def _commas(function: _Function) -> int:
    return function.rest["parameters"].count(",")


def _is_specialization(function: _Function) -> bool:
    return bool(re.search(r"\btemplate\s*<\s*>", function.head_text))


def _scope(function: _Function) -> str:
    """The innermost class or namespace."""
    if qualifier := function.qualified_name[1]:
        return qualifier
    code, brackets = function.document.code, outline(function.document).brackets
    for opener in brackets.around(brackets.at(function.name.start)):
        end = brackets.starts[opener]
        before = code[max(0, end - _LONGEST_HEAD) : end]
        heads = re.findall(
            r"\b(?:struct|class|union|namespace)\s+(?:\w+\([^()]*\)\s*)?(\w+)(?=[^;{}]*\Z)", before
        )
        if heads:
            return str(heads[-1])
    return ""


def _signature(function: _Function) -> tuple[object, ...]:
    """Without the parameters' names and defaults."""
    types = []
    for parameter in function.rest["parameters"].split(","):
        words = re.findall(r"\w+|\S", parameter.partition("=")[0])
        kept = [word for word in words if word not in ("const", "void", "unsigned", "long", "short")]
        types.append(words[:-1] if len(kept) > 1 and words[-1].isidentifier() else words)
    symbol = "".join((function.rest["symbol"] or "").split())
    is_destructor = function.qualified_name[0].endswith("~")
    return (
        symbol,
        is_destructor,
        bool(function.rest["const"]),
        tuple(tuple(each) for each in types if each not in ([], ["void"])),
    )


def scopes_declaring(documents: Sequence[Document], name: str) -> set[str]:
    return {_scope(function) for each in documents for function in _functions(each, name)}


def is_host_only(document: Document, context: Context, name: str) -> bool:
    """The project declares this function, and nowhere with anything that might be a qualifier."""
    functions = list(Spaces(document, context, ()).functions_named(name))
    possible = r"\b(?:__(?:device|global)__|[A-Z][A-Z_]{1,}|__[a-z]+__)\b"
    return bool(functions) and not any(re.search(possible, each.head_text) for each in functions)
