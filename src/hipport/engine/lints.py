"""Finds the places that lint rules report."""

import re
from collections.abc import Iterator

from hipport.engine.context import Context, Hit
from hipport.engine.own_names import declares_itself
from hipport.engine.predicates import (
    Names,
    captures_hold,
    is_in_function,
    lacks_stand_in,
    with_types_in_sight,
)
from hipport.engine.rewrites.ptx import asm_hits
from hipport.model import Span
from hipport.rules.kinds import ANYWHERE, Audience, Lint
from hipport.rules.languages import word
from hipport.rules.ruleset import RuleSet
from hipport.syntax.declarations import Declared, declared_as
from hipport.syntax.document import Document
from hipport.syntax.patterns import find_matches
from hipport.syntax.preprocessor.conditions import parse, truth
from hipport.syntax.preprocessor.includes import includes
from hipport.syntax.preprocessor.passes import GUARD_MACRO, Build, is_rocm_only


def find_hits(document: Document, context: Context) -> list[Hit]:
    hits: dict[tuple[Lint, str, int], Hit] = {}  # A name that stands twice in a line is reported once.
    for hit in (
        *all_hits(document, context),
        *_typed(document, context),
        *_in_strings(document, context.rules),
    ):
        if _reaches(hit.rule, document.seen_by(hit.span.start)) and context.applies(hit.rule):
            hits.setdefault((hit.rule, hit.name, document.position(hit.span.start)[0]), hit)
    return [hit for hit in hits.values() if not _is_own_name(document, context, hit)]


def _is_own_name(document: Document, context: Context, hit: Hit) -> bool:
    is_missing_name = _reports_missing_name(hit.rule) and hit.name in document.names and not hit.rule.pattern
    return is_missing_name and declares_itself(hit.name, [document, *context.included()])


def guard_macro_hits(document: Document, rules: RuleSet) -> Iterator[Hit]:
    """Places where the NVIDIA build defines, as false, the macro that guards test."""
    for macro in document.macros if GUARD_MACRO in document.names else ():
        is_false = truth(parse(document.code[slice(*macro.body)]), {}) is False
        if macro.name == GUARD_MACRO and is_false and document.seen_by(macro.name_start) & Build.CUDA:
            yield Hit(rules.lint("rocm-macro-defined"), Span(macro.name_start, macro.body.start), macro.name)


def all_hits(document: Document, context: Context) -> Iterator[Hit]:
    """Every match, whichever builds see it."""
    yield from _named(document, context)
    yield from _included(document, context)
    yield from _matched(document, context.rules)
    yield from asm_hits(document, context)
    yield from _symbols(document, context.rules)


def _reaches(rule: Lint, seen_by: Build) -> bool:
    if rule.where.seen_by is Audience.ROCM_ONLY:
        return is_rocm_only(seen_by) and bool(seen_by & Build.HIP)
    if rule.where.seen_by is Audience.CUDA_ONLY:
        return bool(seen_by & Build.CUDA) and not seen_by & Build.HIP_DEVICE
    return bool(
        seen_by & (Build.HIP_DEVICE if rule.asm or rule.where.seen_by is Audience.DEVICE else Build.HIP)
    )


def _reports_missing_name(rule: Lint) -> bool:
    """A lint with predicates is about how a name is used, not about whether it exists."""
    return rule.where == ANYWHERE


def _standing(lints: list[Lint], name: str, rules: RuleSet) -> list[Lint]:
    # A rule that ports a name, such as a user's own, ends the complaint that nothing does.
    return [rule for rule in lints if not (_reports_missing_name(rule) and rules.is_ported(name))]


def _named(document: Document, context: Context) -> Iterator[Hit]:
    every = context.rules.lints_for(document.names)
    lints = {name: found for name in every if (found := _standing(every[name], name, context.rules))}
    names = Names(document, context)
    for token in document.occurrences(lints):
        for rule in lints[token.text]:
            if not document.is_code(token.start) or not (span := names.toolkit_span(token, rule.where)):
                continue
            if stand_in := rule.where.without_stand_in:
                reported = lacks_stand_in(document, token, stand_in)
            elif _reports_missing_name(rule):
                reported = not any(each.seen_by & Build.ROCM for each in context.declarations_of(token.text))
            else:
                reported = declared_as(document, token) not in (Declared.MACRO, Declared.VARIABLE)
            if reported:
                yield Hit(rule, span, token.text)


def _included(document: Document, context: Context) -> Iterator[Hit]:
    for include in includes(document):
        rule = context.rules.include_lint(include.name)
        if rule and not context.rules.forwarding(include.name) and not context.is_own_header(include):
            yield Hit(rule, include.span, include.name)


def _matched(document: Document, rules: RuleSet) -> Iterator[Hit]:
    def text(span: Span) -> str:
        return document.text[span.start : span.end]

    for rule in rules.lints_with("pattern"):
        for span, captures in find_matches(document, rule.pattern):
            if captures_hold(document, rule.where, captures):
                yield Hit(
                    rule, span, text(span), tuple((name, text(part)) for name, part in captures.items())
                )


def _typed(document: Document, context: Context) -> Iterator[Hit]:
    for rule in with_types_in_sight(document, context, context.rules.lints_with("typed")):
        # Imported here because a run on a few files may need neither.
        from hipport.engine.rewrites.typed_operands import typed_operands
        from hipport.engine.variables import Scope

        for span, _ in typed_operands(Scope(document, context.included()), rule):
            yield Hit(rule, span, document.text[slice(*span)])


def _in_strings(document: Document, rules: RuleSet) -> Iterator[Hit]:
    """NVIDIA's libraries by their files' names, and the first kernel unless the file compiles it itself."""
    text, code = document.text, document.code

    def quoted(name: str) -> Iterator[re.Match[str]]:
        for match in word(name).finditer(text):
            line_start = code.rfind("\n", 0, match.start()) + 1
            if code.count('"', line_start, match.start()) % 2:
                yield match

    for library in quoted("library-file") if ".so" in text else ():
        yield Hit(rules.lint("nvidia-library-loaded"), Span(*library.span()), library[0])
    is_hidden = text.count("__global__") > code.count("__global__")
    if is_hidden and not word("run-time-compiler").search(code) and (kernel := next(quoted("kernel"), None)):
        yield Hit(rules.lint("kernels-not-read"), Span(*kernel.span()), "string")


def _symbols(document: Document, rules: RuleSet) -> Iterator[Hit]:
    for rule in rules.lints_with("symbol"):
        for match in re.finditer(re.escape(rule.symbol), document.code):
            if is_in_function(document, match.start(), rule.where):
                yield Hit(rule, Span(*match.span()), rule.symbol)
