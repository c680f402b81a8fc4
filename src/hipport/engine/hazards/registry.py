"""The analyses, by the names that rules give as their `analysis`."""

from collections.abc import Callable, Iterator

from hipport.engine.hazards.scene import Found, Scene
from hipport.rules.analysis_names import AnalysisName
from hipport.syntax.lexer import Token

Analysis = Callable[[Scene, Token], Iterator[Found]]
REGISTERED: dict[str, Analysis] = {}


def analysis(name: AnalysisName) -> Callable[[Analysis], Analysis]:
    def register(function: Analysis) -> Analysis:
        REGISTERED[name] = function
        return function

    return register
