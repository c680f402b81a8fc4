"""Finds the features with which a crate's build script compiles GPU code."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from hipport.buildsys.switches.switch_search import MAIN_SWITCH, is_for_other_platform
from hipport.syntax.regex import Regex

COMPILES_CUDA = Regex(r"\.cuda\(\s*true\s*\)|\bnvcc\b|rustc-link-lib=(?:\w+=)?cu(?:da|blas|fft)|bindgen_cuda")
_FEATURE = Regex(r'(not\s*\(\s*|!\s*cfg!\s*\(\s*)?feature\s*=\s*"([^"]+)"|CARGO_FEATURE_(\w+)')
_STRUCTURE = Regex(r'"(?:\\.|[^"\\])*"|//[^\n]*|[{};]')


def needed_features(declared: Mapping[str, Any], script: str) -> list[str]:
    """Those that the script asks about, if they are named for the GPU or guard its compile."""
    by_variable = {name.upper().replace("-", "_"): name for name in declared}

    def asked_in(text: str, negated_too: bool) -> list[str]:
        found = (match for match in _FEATURE.findall(text) if negated_too or not match[0])
        return [name or by_variable.get(variable, "") for _, name, variable in found]

    site = COMPILES_CUDA.search(script)
    guards = asked_in(" ".join(_heads_around(script, site.start() if site else 0)), negated_too=False)
    named = [name for name in asked_in(script, negated_too=True) if MAIN_SWITCH.fullmatch(name)]
    on = _turned_on_by("default", declared)
    wanted = dict.fromkeys(guards or named[:1])
    return [
        name for name in wanted if name in declared and name not in on and not is_for_other_platform(name)
    ]


def _heads_around(script: str, offset: int) -> Iterator[str]:
    """What stands before each block that holds `offset`, and the statement itself."""
    heads, start = [], 0
    for token in _STRUCTURE.finditer(script, 0, offset):
        if token[0] == "{":
            heads.append(script[start : token.start()])
        elif token[0] == "}":
            del heads[-1:]
        start = token.end() if token[0] in "{};" else start
    yield from (re.sub(r"//.*", "", head) for head in [*heads, script[start:offset]])


def _turned_on_by(feature: str, declared: Mapping[str, Any]) -> set[str]:
    on, pending = set(), [feature]
    while pending:
        if (name := pending.pop()) not in on:
            on.add(name)
            listed = declared.get(name)
            pending += map(str, listed) if isinstance(listed, list) else []
    return on
