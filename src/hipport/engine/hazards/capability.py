"""Tests of the compute capability, followed through variables and functions."""

import re
from collections.abc import Iterator

from hipport.engine.context import quote
from hipport.engine.hazards.expressions import (
    COMPARISON,
    arguments,
    assigned,
    base,
    flat,
    groups,
    object_before,
    plain,
    split,
)
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_CLAUSES = Regex(r"&&|\|\||[?,;]|(?<!:):(?!:)|(?<![=!<>])=(?!=)|\breturn\b")
_ASSIGNED = Regex(r"((?:\w+(?:\.|->))*\w+)\s*=(?!=)")
_STEP = r"\w+(?:\[[^\]]*\]|\([^()]*\))?"
_MEMBER = Regex(rf"(?:\(\*\w+\)|\b{_STEP})(?:(?:\.|->|::){_STEP})*?(?:\.|->)(major|minor)\b(?!\s*=[^=])")
_MAJOR, _MINOR = "__major", "__minor"
# A test matters if it gives AMD's GPUs an answer that these do not get. The first have nothing that AMD's
# lack. Most of what the second added is ported, and their tensor cores are reported where they are used.
_PLAIN_GPUS = ((6, 0), (6, 1))
_NEWER_GPUS = ((7, 0), (7, 5))
_AMD_GPUS = ((9, 0), (9, 4), (10, 3), (11, 0), (12, 0))
_Gpus = tuple[tuple[int, int], ...]


@analysis("capability-dispatch")
def capability_dispatch(scene: Scene, anchor: Token) -> Iterator[Found]:
    if scene.is_new("capability-dispatch", 0):
        yield from _tests_against(scene, _PLAIN_GPUS + _NEWER_GPUS)


@analysis("capability-minimum")
def capability_minimum(scene: Scene, anchor: Token) -> Iterator[Found]:
    if scene.is_new("capability-minimum", 0) and (found := set(_tests_against(scene, _PLAIN_GPUS))):
        yield from sorted(found.difference(_tests_against(scene, _PLAIN_GPUS + _NEWER_GPUS)))


def _tests_against(scene: Scene, gpus: _Gpus) -> Iterator[Found]:
    known: dict[str, str] = {}  # Each variable or function that holds the capability, with its formula.
    for function in scene.outline.functions:
        if word("capability").search(function.text) or any(name in function.text for name in known):
            inherited = dict(known)
            yield from _capability_tests(scene, function, known, gpus)
            for name in set(known) - set(inherited):
                if name != function.name and re.search(
                    rf"\w[\s*&]+{re.escape(name)}\b|,\s*{re.escape(name)}\s*[;=,]",
                    function.head + function.text,
                ):
                    del known[name]  # It is local.


def _capability_tests(
    scene: Scene, function: Function, known: dict[str, str], gpus: _Gpus
) -> Iterator[Found]:
    code = function.code
    for statement in function.tree.walk():
        for span in statement.tests or (
            [Span(statement.start, statement.end)] if statement.kind == "simple" else []
        ):
            original = code[span.start : span.end]
            known.update(_queried(original))
            text = _with_formulas(scene, function, original, known)
            if _MAJOR not in text:
                continue
            if statement.kind == "switch" or any(
                _tells_apart(scene, function, each, span.start, gpus) for each in _comparisons(text)
            ):
                start = span.start + len(original) - len(original.lstrip())
                yield Found(Span(start, span.end), quote(original.rstrip("; \t\r\n")))
                continue
            formulas = [(each[1], assigned(text, each.end())) for each in _ASSIGNED.finditer(flat(text))]
            if statement.first_word == "return":
                formulas.append((function.name, text.removeprefix("return").rstrip(";")))
            known.update(
                (name, f"({value})")
                for name, value in formulas
                if _MAJOR in value
                and _for_gpu(scene, function, value, span.start, _PLAIN_GPUS[0]) is not None
            )


def _queried(text: str) -> Iterator[tuple[str, str]]:
    for query in word("capability-query").finditer(text):
        given = arguments(text, query.end())
        if len(given) > 2 and (attribute := word("capability-attribute").search(given[1])):
            yield base(given[0]), _MAJOR if attribute["major"] else _MINOR
        elif len(given) > 2 and "Capability" in query[0]:
            yield from zip(map(base, given), (_MAJOR, _MINOR), strict=False)


def _with_formulas(scene: Scene, function: Function, text: str, known: dict[str, str]) -> str:
    def member(match: re.Match[str]) -> str:
        owner = object_before(match.string, match.start(1))
        values = "".join(each.value for each in function.assignments.get(owner, ()))
        kind = word("device-properties")
        is_properties = kind.search(f"{owner}( {values}") or scene.declares(function, owner, kind)
        return f"__{match[1]}" if is_properties else match[0]

    if word("capability").search(text):
        text = _MEMBER.sub(member, text)
    for name, formula in known.items():
        if name and name in text:
            text = re.sub(
                rf"(?<![\w.>&]){re.escape(name)}\b(?:\s*\([^()]*\))?(?!\s*=[^=])|(?<=&&){re.escape(name)}\b",
                formula.replace("\\", ""),
                text,
            )
    return text


def _comparisons(text: str, depth: int = 0) -> Iterator[str]:
    for clause in map(plain, split(text, _CLAUSES)) if depth < 10 else ():
        if _MAJOR in clause and COMPARISON.search(flat(clause)) and not _CLAUSES.search(flat(clause)):
            yield clause
        elif _MAJOR in clause:
            inner = (
                [clause]
                if _CLAUSES.search(flat(clause))
                else [clause[slice(*each)] for each in groups(clause)]
            )
            yield from (found for each in inner for found in _comparisons(each, depth + 1))


def _for_gpu(scene: Scene, function: Function, text: str, offset: int, gpu: tuple[int, int]) -> int | None:
    return scene.value(text.replace(_MAJOR, str(gpu[0])).replace(_MINOR, str(gpu[1])), function, offset)


def _tells_apart(scene: Scene, function: Function, test: str, offset: int, gpus: _Gpus) -> bool:
    verdicts = {_for_gpu(scene, function, test, offset, gpu) for gpu in _AMD_GPUS}
    plain_verdicts = {_for_gpu(scene, function, test, offset, gpu) for gpu in gpus}
    return not verdicts <= plain_verdicts
