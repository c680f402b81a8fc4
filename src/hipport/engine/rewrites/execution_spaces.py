"""Finds functions that leave out `__host__` or `__device__` where nvcc knows it from a declaration."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import filterfalse
from typing import NamedTuple

from hipport.engine.context import Context, Site
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.syntax.document import Document, per_document
from hipport.syntax.guard_ranges import function_around
from hipport.syntax.lexer import NAME, Token
from hipport.syntax.outline import outline
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.regex import Regex

_ARGUMENTS = r"<(?:[^<>;{}]|<[^<>;{}]*>)*>"
_AFTER_NAME = (
    rf"\s*(?P<symbol>\(\s*\)(?=\s*\()|[^\w\s(;]{{1,3}}|{_ARGUMENTS})?\s*"
    r"\((?P<parameters>(?:[^;{}()]|\([^;{}()]*\))*)\)(?P<const>\s*const)?(?:\s*(?:noexcept|override))*\s*"
)
_SCOPES_BEFORE_NAME = rf"(?:\b(\w+)\s*(?:{_ARGUMENTS})?\s*::\s*)*(?:~|\boperator\s[\w\s:]*)?\Z"
_SPECIALIZATION = Regex(rf"template\s*+<\s*+>[^;{{}}()]*?\b(\w++)\s*+(?:{_ARGUMENTS})?\s*+\(")
_PROTOTYPE = Regex(rf"(?:[^;{{}}()#]|\([^;{{}}()]*\)(?=\s*[\w,>&|]))*?\b(\w++){_AFTER_NAME};")
_DEFINITION = r"(?:[{:]|=\s*default\b)"
_LONGEST_HEAD = 400
_HOST, _DEVICE = "__host__", "__device__"
_Key = tuple[str, object]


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

    def spelled(self, wanted: set[str]) -> list[str]:
        """By a macro of the project's where it has one, since a host compiler may know no other way."""
        macros = sorted(name for name, meaning in self._meanings.items() if meaning == wanted != {name})
        return macros[:1] or [word for word in self._qualifiers if word in wanted]

    @cached_property
    def for_device(self) -> frozenset[str]:
        """`__device__`, and the macros that hold it."""
        return frozenset(name for name, meaning in self._meanings.items() if _DEVICE in meaning)

    @cached_property
    def declared_for_device(self) -> set[str]:
        found = (_prototypes(each)(word) for each in self.documents for word in self.for_device & each.names)
        return set().union(*found)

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
def _prototypes(document: Document) -> Callable[[str], frozenset[str]]:
    """For a qualifier or its macro: the functions that are declared with it, and with no body."""

    def after(word: str) -> frozenset[str]:
        matches = (_PROTOTYPE.match(document.code, token.end) for token in document.occurrences([word]))
        return frozenset(match[1] for match in matches if match)

    return cache(after)


def space_sites(
    document: Document, context: Context, rule: Rewrite, words: tuple[str, ...]
) -> Iterator[Site]:
    """A definition in a header is inline or a template, and may have no qualifier of its own."""
    if not context.has_gpu_suffix and document.names.isdisjoint((*words, "inline", "template")):
        return
    spaces = Spaces(document, context, words)
    if all(each.names.isdisjoint(words) for each in spaces.documents):
        return
    paired = {function.name: function for function in _one_for_each_pass(spaces, document)}
    for function in paired.values():
        if lacking := {_HOST, _DEVICE} - spaces.of(function):
            yield _site(rule, function, spaces.spelled(lacking))
    for function, model in _inheriting(spaces, document, words[0]):
        if function.name not in paired:
            # The project's own macros are what its host compiler can read.
            has = spaces.of(function)
            yield _site(
                rule, function, [word for word, meaning in spaces.words(model).items() if meaning - has]
            )


def _site(rule: Rewrite, function: _Function, words: Sequence[str]) -> Site:
    span = Span(function.qualified_name.start(), function.name.end)
    return Site(rule, span, function.name.text, (" ".join([*words, ""]), span), header_can_serve=False)


def _inheriting(spaces: Spaces, document: Document, default: str) -> Iterator[tuple[_Function, _Function]]:
    """Each definition that has fewer qualifiers than its declaration or template, with that."""
    specialized = set(_SPECIALIZATION.findall(document.code)) if "template" in document.names else set()
    for name in sorted(specialized | (spaces.declared_for_device & document.names)):
        by_key = cache(partial(_models, spaces, name))
        for function in _functions(document, name, ending=_DEFINITION):
            has = spaces.of(function)
            if len(has) > 1:
                continue
            found = next(filter(None, map(by_key().get, _keys(function))), ())
            models = [other for other in found if _is_earlier(other, function)]
            wanted = [spaces.of(model) for model in models]
            if wanted and all(each == wanted[0] for each in wanted) and has < wanted[0] != {default}:
                yield function, models[0]


def _keys(definition: _Function) -> list[_Key]:
    """Where to look for its declaration, the surest place first."""
    scope = _scope(definition)
    if _is_specialization(definition):
        return [(scope, _commas(definition))]
    # A member that is defined outside its class is one that the class declares, however it is spelled.
    return [
        (scope, _signature(definition)),
        *[(scope, _shape(definition))] * bool(definition.qualified_name[1]),
    ]


def _models(spaces: Spaces, name: str) -> Mapping[_Key, list[_Function]]:
    """Within each scope, the templates by their number of commas, and the prototypes by their signatures."""
    models: dict[_Key, list[_Function]] = defaultdict(list)
    for function in filterfalse(_is_specialization, spaces.functions_named(name)):
        scope = _scope(function)
        if "template" in function.head_text:
            models[scope, _commas(function)].append(function)
        if function.rest[0].endswith(";"):
            models[scope, _signature(function)].append(function)
            models[scope, _shape(function)].append(function)
    return models


def _one_for_each_pass(spaces: Spaces, document: Document) -> Iterator[_Function]:
    """Functions that a condition declares for the device in its pass, and for the host in the other.

    clang checks kernels in the host pass and host functions in the device pass, so each must serve both.
    """
    for chain in document.conditionals.chains:
        sides = {branch.seen_by & Build.HIP: branch.body for branch in chain.branches}
        if Build.HIP_DEVICE not in sides or Build.HIP_HOST not in sides:
            continue
        device, host = sides[Build.HIP_DEVICE], sides[Build.HIP_HOST]
        if function_around(document, chain.start) is not None:
            continue
        names = set(NAME.findall(document.code, *device)).intersection(NAME.findall(document.code, *host))
        for name in sorted(names - {*spaces.for_device, "__attribute__", "__launch_bounds__"}):
            overloads: dict[_Key, list[_Function]] = defaultdict(list)
            for function in _functions(document, name):
                overloads[_scope(function), _shape(function)].append(function)
            for functions in overloads.values():
                for_host = [each for each in functions if host.holds(each.name.start)]
                for_device = [each for each in functions if device.holds(each.name.start)]
                is_split = for_host and all(spaces.of(each) <= {_HOST} for each in for_host)
                if is_split and for_device and all(spaces.of(each) == {_DEVICE} for each in for_device):
                    yield from (*for_device, *for_host)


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


def _signature(function: _Function) -> tuple[str, bool, bool, tuple[tuple[str, ...], ...]]:
    """Without the parameters' names and defaults."""
    types = []
    for parameter in re.split(r",(?![^<>]*>)", function.rest["parameters"]):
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


def _shape(function: _Function) -> tuple[object, ...]:
    """The signature with only the number of its parameters."""
    *others, types = _signature(function)
    return *others, len(types)


def scopes_declaring(documents: Sequence[Document], name: str) -> set[str]:
    return {_scope(function) for each in documents for function in _functions(each, name)}


def is_host_only(document: Document, context: Context, name: str) -> bool:
    """The project declares this function, and nowhere with anything that might be a qualifier."""
    functions = list(Spaces(document, context, ()).functions_named(name))
    possible = r"\b(?:__(?:device|global)__|[A-Z][A-Z_]{1,}|__[a-z]+__)\b"
    return bool(functions) and not any(re.search(possible, each.head_text) for each in functions)
