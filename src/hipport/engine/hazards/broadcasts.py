"""Values that one thread leaves in shared memory, and that the others read with no barrier between."""

from collections.abc import Iterator
from itertools import islice

from hipport.engine.hazards.expressions import mentions
from hipport.engine.hazards.lanes import Crowd, Spread, lanes_of
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.scene import Found, Scene
from hipport.engine.hazards.statements import can_follow
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.syntax.regex import Regex

_DECLARED = Regex(r"(\w++)\s*+(?:\[[^\]]*+\]\s*+)*+(?:,|\Z)")
_ACCESS = Regex(r"((?:\s*+\[[^\[\]]*+\])*+)(\s*+=(?!=))?")
_MOST_TRIED = 50


def unordered_broadcasts(scene: Scene, function: Function) -> Iterator[Found]:
    code = function.code
    for declaration in islice(word("shared-declaration").finditer(code, *function.body), _MOST_TRIED):
        for name in _DECLARED.findall(declaration[1])[:_MOST_TRIED]:
            stores: dict[str, int] = {}
            for use in islice(mentions(code, name, Span(declaration.end(), function.body.end)), _MOST_TRIED):
                access = _ACCESS.match(code, use.end)
                assert access
                element = "".join(access[1].split())
                if access[2]:
                    stores[element] = use.start
                elif element in stores and _is_racing(scene, function, stores[element], use.start, element):
                    yield Found(Span(use.start, access.end()), name)
                    break


def _is_racing(scene: Scene, function: Function, store: int, read: int, element: str) -> bool:
    between = function.code[store:read]
    if word("ordering").search(between):
        return False
    lanes, earlier, later = lanes_of(scene, function), function.tree.at(store), function.tree.at(read)
    return (
        lanes.crowd(earlier, store) is not Crowd.MANY
        and lanes.crowd(later, read) is Crowd.MANY
        and lanes.spread(element.replace("][", ",").strip("[]"), read) is not Spread.LANES
        and can_follow(earlier, later)
        and not scene.reaches(between, word("ordering").search)
    )
