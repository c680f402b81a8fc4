"""What code assumes about the device and its libraries: scratch memory, the width of a warp."""

import re
from collections.abc import Iterator

from hipport.engine.context import quote
from hipport.engine.hazards.expressions import (
    arguments,
    base,
    mentions,
    plain,
    split,
)
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene, expanded, is_device
from hipport.model import Span
from hipport.rules.vocabulary import numbers, word
from hipport.syntax.lexer import Token
from hipport.syntax.preprocessor.directives import Chain
from hipport.syntax.preprocessor.passes import is_rocm_only
from hipport.syntax.regex import Regex

_PLUS = Regex(r"\+")
_DEFINED = Regex(r"(?:#\s*define\s+(\w+)[ \t]+|\b(\w+)\s*=\s*)([^;\n]*)")


@analysis("radix-sort-bits")
def radix_sort_bits(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    if not function or not word("radix-sort").search(function.code, max(0, anchor.start - 60), anchor.start):
        return
    given = arguments(function.code, anchor.end)
    if len(given) < 5:
        return
    arrays = 2 if "Pairs" in anchor.text else 1
    arrays *= 1 if scene.declares(function, base(given[2]), word("double-buffer")) else 2
    is_segmented = "Segmented" in function.code[max(0, anchor.start - 60) : anchor.start]
    first_bit = "".join(given[3 + arrays + 3 * is_segmented :][:1])
    if scene.value(first_bit, function, anchor.start):
        yield Found(Span(anchor.start, anchor.end), anchor.text, quote(first_bit))


@analysis("unaligned-scratch")
def unaligned_scratch(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    called = function and re.compile(r"\s*::\s*\w+").match(function.code, anchor.end)
    if not function or not called:
        return
    scratch = "".join(arguments(function.code, called.end())[:1])
    formula = expanded(function, scratch, anchor.start)
    terms = split(plain(formula), _PLUS)
    if len(terms) > 1 and not word("padded").search(scratch + formula):
        offset = scene.value("+".join(terms[1:]), function, anchor.start)
        if offset is None or offset % numbers()["pitch-alignment"]:
            yield Found(Span(anchor.start, called.end()), quote(plain(scratch)))


@analysis("host-warp-constant")
def host_warp_constant(scene: Scene, anchor: Token) -> Iterator[Found]:
    """A constant that follows a macro which only the device pass has, and that host code may use."""
    document = scene.document
    directive = document.directive_at(anchor.start)
    if not directive:
        start = document.code.rfind(";", 0, anchor.start) + 1
        names = (
            []
            if scene.body_at(anchor.start)
            else re.findall(r"(\w+)\s*=[^=]*\Z", document.code[start : anchor.start])
        )
    elif directive.name == "define":
        names = directive.body.split()[:1]
    else:
        chain = next(
            (
                each
                for each in document.conditionals.chains
                if any(b.directive == directive for b in each.branches)
            ),
            None,
        )
        names = _widths(scene, chain) if chain and scene.is_new("host-warp-constant", chain.start) else []
    for name in names:
        uses = [use.start for use in mentions(scene.outline.code, name)]
        users = [function for start in uses if (function := scene.outline.function_at(start))]
        if not users or not all(is_device(each) and "__host__" not in each.head for each in users):
            yield Found(Span(anchor.start, anchor.end), name, anchor.text)
            return


def _widths(scene: Scene, chain: Chain) -> list[str]:
    if scene.body_at(max(0, len(scene.outline.code[: chain.start].rstrip()) - 1)):
        return []
    found = _DEFINED.findall(scene.document.code, chain.start, chain.end)
    return [macro or name for macro, name, value in found if word("wavefront-width").fullmatch(plain(value))]


@analysis("wavefront-constant")
def wavefront_constant(scene: Scene, anchor: Token) -> Iterator[Found]:
    """An earlier port's own name for the warp's size, set to 64 for ROCm."""
    document = scene.document
    if not scene.is_new("wavefront-constant", 0):
        return
    for branch in (each for chain in document.conditionals.chains for each in chain.branches):
        if is_rocm_only(branch.seen_by) and not any(
            word("device-pass-macro").search(b.directive.body) for b in branch.chain.branches
        ):
            for found in _DEFINED.finditer(document.code, *branch.body):
                group = 1 if found[1] else 2
                is_own = document.branch_at(found.start()) is branch
                if (
                    is_own
                    and word("warp-size-name").search(found[group])
                    and re.fullmatch("64[uU]?", plain(found[3]))
                ):
                    yield Found(Span(*found.span(group)), found[group])
