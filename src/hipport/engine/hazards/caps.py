"""Finds the functions that are too large in some way for the analyses to read all of them."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from hipport.engine.hazards.scene import Scene
from hipport.rules.vocabulary import word
from hipport.syntax.lexer import Token

_DEEPEST_BLOCK = 60
"""`statements` takes whatever lies deeper for one statement."""
_MOST_SHARED_DECLARATIONS = 50
"""`sizes`, `shared_memory` and `broadcasts` look at no more."""


def beyond_limits(scene: Scene, anchors: Sequence[Token]) -> Iterator[tuple[str, Token]]:
    """Each limit that a function exceeds, in words, with an anchor in that function."""
    functions = {scene.outline.function_at(anchor.start): anchor for anchor in reversed(anchors)}
    for function, anchor in functions.items():
        text = function.text if function else ""
        depths = accumulate(1 if each == "{" else -1 for each in text if each in "{}")
        if text.count("{") > _DEEPEST_BLOCK and max(depths) > _DEEPEST_BLOCK:
            yield f"it reads blocks only {_DEEPEST_BLOCK} deep", anchor
        if len(word("shared").findall(text)) > _MOST_SHARED_DECLARATIONS:
            yield f"it reads only {_MOST_SHARED_DECLARATIONS} shared variables of a function", anchor
