"""A function's text with the project's macros written out, to follow steps that they hide."""

from bisect import bisect_right
from typing import NamedTuple

from hipport.engine.hazards.expressions import call_at
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.scene import Scene
from hipport.model import Span
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex

_MACRO_CALL = Regex(r"(?:[;{})]|\belse)\s*+([A-Z_]\w++)(?=\s*\()")
_NEEDLESS_PARENTHESES = Regex(r"(?<![\w)>])\((\w+)\)(?!\s*\w)")
_LONGEST_RESULT = 50_000


class _Use(NamedTuple):
    written_out: Span
    name: Span
    end: int


class Inlined(NamedTuple):
    function: Function
    origin: int
    uses: list[_Use]

    def source_of(self, span: Span) -> Span:
        """Where a part of `function` stands in the file: at the macro's name, if it came from one."""
        index = bisect_right(self.uses, span.start, key=lambda use: use.written_out.start) - 1
        if index >= 0 and self.uses[index].written_out.holds(span.start):
            return self.uses[index].name
        shift = self.uses[index].end - self.uses[index].written_out.end if index >= 0 else self.origin
        return Span(span.start + shift, span.end + shift)


def with_element_macros(scene: Scene, function: Function) -> Inlined:
    """Writes out each macro that begins a statement and subscripts something. Those within it stay calls."""
    code, text, position, uses = function.code, "", function.start, []
    for use in _MACRO_CALL.finditer(code, max(0, function.body.start - 1), function.body.end):
        if use.start(1) < position or len(text) > _LONGEST_RESULT:
            continue
        macro = scene.once(_element_macro, use[1])
        call = macro and macro is not function and call_at(code, use.end())
        if not macro or not call or len(call[0]) != len(macro.parameters) or call[1] > function.body.end:
            continue
        text += code[position : use.start(1)]
        start, position = len(text), call[1]
        text += _substituted(macro, call[0])
        uses.append(_Use(Span(start, len(text)), Span(*use.span(1)), position))
    if not uses:
        return Inlined(function, 0, [])
    text += code[position : function.body.end]
    name_start, body = function.name_start - function.start, Span(len(function.head), len(text))
    copy = Function(text, function.name, name_start, 0, function.parameter_list, body)
    return Inlined(copy, function.start, uses)


def _element_macro(scene: Scene, name: str) -> Function | None:
    outline = next((each for each in scene.outlines_with(name) if name in each.by_name), None)
    found = outline.by_name[name] if outline else []
    return (
        found[0]
        if outline and len(found) == 1 and "[" in found[0].text and found[0] in outline.macros
        else None
    )


def _substituted(macro: Function, arguments: list[str]) -> str:
    values = dict(zip(macro.parameters, arguments, strict=True))
    text = NAME.sub(lambda name: values.get(name[0], name[0]), macro.text)
    return _NEEDLESS_PARENTHESES.sub(r"\1", text.replace("\\", " "))
