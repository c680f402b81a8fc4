"""Puts the one `include()` into a CMakeLists.txt, and takes it out again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipport.buildsys.lines import line_start, newline_of, without_lines
from hipport.model import Span

_TOKEN = re.compile(
    r"""\#?\[(=*)\[.*?(?:\]\1\]|\Z) | \#[^\n]* | "(?:\\.|[^"\\])*"? | [()] | (?:\\.|[^\s()\#"\\])+""",
    re.VERBOSE | re.DOTALL,
)
_WRAPPED = ("project", "enable_language", "try_run")
_OPENERS = frozenset({"if", "foreach", "while", "function", "macro", "block"})
# cmake-format may put the argument on a line of its own, and wrap the comment at any word.
_GAP = r"(?:[ \t]|\r?\n[ \t]*#)+"
_OUR_WORDS = _GAP.join([":", r"-D\w+=ON", "builds", "for", "AMD", "GPUs"])
_OUR_LINE = (
    r"(?i:[ \t]*include[ \t]*)\(\s*[^\n]*/hipport\.cmake\"?\s*\)"
    rf"(?:[ \t]*# hipport\b(?:{_OUR_WORDS})?|\s*# hipport{_OUR_WORDS})[^\r\n]*"
)


class Command(NamedTuple):
    name: str
    """In lower case."""
    arguments: tuple[str, ...]
    start: int
    end: int
    nesting: int


def commands(text: str) -> Iterator[Command]:
    name, start, brackets, nesting = "", 0, 0, 0
    arguments: list[str] = []
    for token in _TOKEN.finditer(text):
        word = token[0]
        if word.startswith("#"):
            continue
        if word == "(":
            arguments += [word] if brackets else []
            brackets += 1
        elif word == ")" and brackets == 1:
            is_closer = name.startswith("end") and name[3:] in _OPENERS
            yield Command(name, tuple(arguments), start, token.end(), nesting)
            brackets, nesting = 0, nesting + (name in _OPENERS) - is_closer
        elif word == ")":
            arguments += [word] if brackets else []
            brackets = max(brackets - 1, 0)
        elif brackets:
            arguments.append(word)
        else:
            name, start, arguments = word.lower(), token.start(), []


def is_project(text: str) -> bool:
    """It can be configured by itself, and is not just a part of another CMakeLists.txt."""
    return any(command.name in ("project", "cmake_minimum_required") for command in commands(text))


def includes_glue(text: str) -> bool:
    return any(
        each.name == "include" and "hipport.cmake" in "".join(each.arguments) for each in commands(text)
    )


def own_use_of(text: str, option: str) -> int | None:
    """Where the project declares or tests `option` itself."""
    mention = re.compile(rf'"?(\$\{{)?{option}\}}?"?')
    deciding = (
        each
        for each in commands(text)
        if each.name in ("if", "elseif", "set") or each.name.endswith("option")
    )
    return next((each.start for each in deciding if any(map(mention.fullmatch, each.arguments))), None)


def own_wrapper(text: str) -> Command | None:
    """Where the project defines a command of CMake's that the glue wraps too."""
    if not re.search(r"(?i)(macro|function)\s*\(\s*\W?(project|enable_language|try_run)\b", text):
        return None
    defining = (each for each in commands(text) if each.name in ("macro", "function") and each.arguments)
    return next((each for each in defining if each.arguments[0].strip('"').lower() in _WRAPPED), None)


def language_test(text: str) -> Span | None:
    """Where the enabled languages are read into a variable whose name the glue cannot know."""
    if "ENABLED_LANGUAGES" not in text:
        return None
    reads = (each for each in commands(text) if "ENABLED_LANGUAGES" in each.arguments)
    return next((Span(each.start, each.end) for each in reads if "$" in each.arguments[0]), None)


def wired(text: str, folder: str, option: str) -> str:
    """`folder` is the generated folder's path from this file. An include of the user's own is enough."""
    include = f'include("${{CMAKE_CURRENT_LIST_DIR}}/{folder}/hipport.cmake")'
    line = f"{include}  # hipport: -D{option}=ON builds for AMD GPUs"
    if ours := re.search(rf"(?m)^{_OUR_LINE}", text):
        return (
            text
            if f"/{folder}/hipport.cmake" in ours[0]
            else text[: ours.start()] + line + text[ours.end() :]
        )
    if includes_glue(text):
        return text
    offset = _place(text)
    return text[:offset] + line + newline_of(text) + text[offset:]


def _place(text: str) -> int:
    """As early as may be, since what comes before project() can ask for CUDA too."""
    first = next(commands(text))
    line_end = text.find("\n", first.end) + 1
    after_it = text[first.end : line_end].strip()
    stands_alone = line_end and (not after_it or re.fullmatch(r"#(?!\[=*\[).*", after_it))
    if first.name == "cmake_minimum_required" and stands_alone:
        return line_end
    start = line_start(text, first.start)
    # What stands before it on its line is the end of a bracket comment.
    return 0 if text[start : first.start].strip() else start


def unwired(text: str) -> str:
    return without_lines(text, _OUR_LINE)
