"""The CUDA vocabulary that the hazard analyses share, from `rules/hazards/words.toml`."""

import re
import tomllib
from functools import cache
from typing import Any

from hipport.rules.builtin_folder import BUILTIN_FOLDER
from hipport.syntax.regex import Regex


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((BUILTIN_FOLDER / "hazards/words.toml").read_text("utf-8"))


@cache
def word(name: str) -> Regex:
    return Regex(_tables()["words"][name], re.VERBOSE | re.DOTALL)
