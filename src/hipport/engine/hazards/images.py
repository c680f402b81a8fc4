"""Calls that need texture hardware. One finding speaks for all those in a file."""

from collections.abc import Iterator
from functools import lru_cache

from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene
from hipport.model import Span
from hipport.rules.matchers import Hazard
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token
from hipport.syntax.names import is_member, qualifiers
from hipport.syntax.preprocessor.passes import Build


@analysis("image-instruction")
def image_instruction(scene: Scene, anchor: Token) -> Iterator[Found]:
    if anchor == _first_call(scene):
        yield Found(Span(anchor.start, anchor.end), anchor.text)


@lru_cache(maxsize=1)
def _first_call(scene: Scene) -> Token | None:
    document, context = scene.document, scene.context
    rule = context.rules.lint("texture-hardware").matcher(Hazard)
    # A project that has a function of the same name may still pass the toolkit's handles to the toolkit's.
    has_handles = word("image-handle").search(document.code)
    for token in document.occurrences(rule.anchors if rule else ()):
        is_call = document.after(token.end) in ("(", "<") and document.is_code(token.start)
        is_toolkits = not is_member(document, token) and not qualifiers(document, token)[1]
        is_compiled = is_call and is_toolkits and document.seen_by(token.start) & Build.HIP_DEVICE
        if is_compiled and (has_handles or not context.declarations_of(token.text)):
            return token
    return None
