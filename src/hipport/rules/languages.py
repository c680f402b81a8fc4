"""The languages other than C++, and how they use CUDA, from the tables in `rules/languages/`."""

import re
import tomllib
from functools import cache
from typing import Any, NamedTuple

from hipport.model import Severity
from hipport.rules.builtin_folder import BUILTIN_FOLDER
from hipport.syntax.regex import Regex

_FLAGS = re.VERBOSE | re.MULTILINE
_NOTHING = "(?!)"


class Language(NamedTuple):
    name: str
    files: Regex
    example: str
    hidden: Regex
    """Matches a string, or a comment as its group `comment`."""
    sections: Regex | None


class Use(NamedTuple):
    """uses.toml describes the fields."""

    rule: str
    languages: tuple[str, ...]
    find: Regex
    on: str
    alongside: str
    every: bool
    help: str
    severity: Severity | None
    matching: tuple[str, ...]
    ignored: tuple[str, ...]


@cache
def _table(name: str) -> dict[str, Any]:
    return tomllib.loads((BUILTIN_FOLDER / f"languages/{name}.toml").read_text("utf-8"))


@cache
def word(name: str) -> Regex:
    return Regex(_table("languages")["words"][name], _FLAGS)


@cache
def languages() -> dict[str, Language]:
    return {
        name: Language(
            name,
            Regex(each["files"], _FLAGS),
            each["example"],
            Regex(
                f"{each.get('strings', _NOTHING)} | (?P<comment> {each.get('comments', _NOTHING)} )", _FLAGS
            ),
            Regex(each["sections"], _FLAGS) if "sections" in each else None,
        )
        for name, each in _table("languages")["languages"].items()
    }


def language_of(path: str) -> Language | None:
    return next((each for each in languages().values() if each.files.fullmatch(path)), None)


@cache
def uses_in(language: str) -> list[Use]:
    return [
        Use(
            each["rule"],
            tuple(each["languages"]),
            Regex(each["find"], _FLAGS),
            each.get("on", "code"),
            each.get("alongside", ""),
            each.get("every", False),
            each.get("help", ""),
            Severity(each["severity"]) if "severity" in each else None,
            tuple(each["match"]),
            tuple(each["ignore"]),
        )
        for each in _table("uses")["uses"]
        if language in each["languages"]
    ]
