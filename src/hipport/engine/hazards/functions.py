"""Functions that nvcc accepts and clang compiles into something else, or refuses."""

import re
from collections.abc import Iterator

from hipport.engine.hazards.expressions import closing, items, mentions, statement_start
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene, is_kernel
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_TEMPLATE = Regex(r"template\s*<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>")


@analysis("execution-space")
def execution_space(scene: Scene, anchor: Token) -> Iterator[Found]:
    """A definition whose qualifiers differ from those of its prototype in the same file."""
    if not scene.is_new("execution-space", 0):
        return
    outline = scene.outline
    code = outline.code
    for prototype in word("qualified-prototype").finditer(code):
        name, end = prototype["name"], closing(code, prototype.end() - 1)
        definitions = outline.by_name.get(name, [])
        if len(definitions) != 1 or not re.match(r"\s*(?:const\s*)?;", code[end + 1 : end + 20]):
            continue
        [function] = definitions
        start = statement_start(code, prototype.start())
        heads = (code[start : prototype.start("name")], code[function.start : function.name_start])
        if (
            function.code is not code
            or is_kernel(function)
            or any(re.search(r"\b[A-Z_]{2,}\b(?<!__)", head) for head in heads)
        ):
            continue
        same_size = len(items(code[prototype.end() : end])) == len(function.parameters)
        declared = [use for use in mentions(code, name) if not outline.function_at(use.start)]
        spaces = [sorted(set(word("execution-space").findall(head))) for head in heads]
        if same_size and len(declared) == 1 and spaces[0] != spaces[1] and [] != spaces[1] != ["__host__"]:
            yield Found(
                Span(function.name_start, function.name_start + len(name)),
                name,
                scene.line(prototype.start()),
            )
