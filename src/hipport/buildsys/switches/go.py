"""Finds the build tags under which a Go file is compiled on Linux."""

import re
from itertools import combinations

from hipport.buildsys.switches.switch_search import NAMES_GPU
from hipport.syntax.regex import Regex

LINKS_CUDA = Regex(r"#cgo\b[^\n]*(?:cuda|-lcu(?:blas|fft|rand|solver|sparse))")
RUNS_NVCC = Regex(r"(?m)^//go:generate\b.*\bnvcc\b")
_ON_LINUX = frozenset({"linux", "unix", "amd64", "cgo", "gc"})
_NOT_FOR_USERS = Regex(r"windows|darwin|\w*bsd|android|ios|js|wasm|arm(64)?|386|ppc64(le)?|ignore")
_MOST_TAGS = 3


def needed_tags(source: str) -> list[str] | None:
    """None if no tags have the file compiled."""
    alternatives = _constraint(source)
    tags = re.findall(r"[\w.]+", alternatives)
    free = [tag for tag in dict.fromkeys(tags) if not _is_set(tag) and not _NOT_FOR_USERS.fullmatch(tag)]
    free = sorted(free, key=lambda tag: not NAMES_GPU.search(tag))[:10]
    choices = (chosen for count in range(_MOST_TAGS + 1) for chosen in combinations(free, count))
    return next((list(chosen) for chosen in choices if _holds(alternatives, chosen)), None)


def _is_set(tag: str) -> bool:
    return tag in _ON_LINUX or tag.startswith("go1.")


def _constraint(source: str) -> str:
    head = re.split(r"(?m)^package\b", source, maxsplit=1)[0]
    if new := re.search(r"(?m)^//go:build\b(.*)", head):
        return new[1]
    old = re.findall(r"(?m)^//\s*\+build\b(.*)", head)
    return "&&".join(f"({'||'.join(line.replace(',', '&&').split())})" for line in old)


def _holds(constraint: str, chosen: tuple[str, ...]) -> bool:
    text = re.sub(r"[\w.]+", lambda tag: str(int(tag[0] in chosen or _is_set(tag[0]))), constraint)
    text, count = "".join(text.split()), 1
    # Each pass works out the operators that bind most tightly.
    steps = (
        (r"\((\d)\)", r"\1"),
        ("!0", "1"),
        ("!1", "0"),
        (r"(?<!!)(?:0&&\d|1&&0)", "0"),
        (r"(?<!!)1&&1", "1"),
    )
    alternatives = (r"(?<![!&])(?:0\|\|(\d)|(1)\|\|\d)(?!&)", r"\1\2")
    while count:
        count = 0
        for pattern, replacement in (*steps, alternatives):
            text, made = re.subn(pattern, replacement, text)
            count += made
    return text != "0"
