"""Matches instructions against the forms in a rule's `ptx` table. docs/ptx.md describes how to write one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from hipport.syntax.patterns import PLACEHOLDER
from hipport.syntax.regex import Regex

_CHOICE = r"\{\$\w+:[^{}]*\}|\{[^{}]*\|[^{}]*\}"
_PART = Regex(rf"({_CHOICE}|\{{\$\$\$\w+\}}|, ?\$\w+\?|{PLACEHOLDER.pattern}|\.)")
_HEAD = Regex(rf"(?:{_CHOICE}|\S)*")
_NAMED_CHOICE = Regex(r"\{(\$\w+):(.*)\}")
_VALUE = r"-?\d[\w.]*|!?[%$\w]+(?:\.[xyzwrgba]\b)?"
# Qualifiers may come in any order, but those within one of these groups mean something by their position.
_POSITIONAL = Regex(
    r"(?P<type>(?:[usbf]|bf|tf)\d+(?:x\d+)?|u?e\dm\d(?:x\d)?|pred)|(?P<layout>row|col)"
    r"|(?P<space>(?:global|shared|local|const|param)(?:::\w+)?)"
)


@dataclass(frozen=True, eq=False)
class Table:
    forms: Mapping[str, str]
    """Each form with its C++."""
    words: Mapping[str, str] = field(default_factory=dict)
    """The C++ for the words that a choice written in a form can take."""
    choices: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Choices that several forms use, each with the C++ for its alternatives."""


class Match(NamedTuple):
    replacement: str
    chosen: Mapping[str, str]
    """The C++ for each choice that has a placeholder."""
    operands: Mapping[str, str]
    """The PTX for each other placeholder. That of a `$$$` one has commas between its values."""


class _Choice(NamedTuple):
    placeholder: str
    alternatives: Mapping[str, str]


class _Spelling(NamedTuple):
    """One way to write one place in a form's name."""

    text: str
    chosen: Mapping[str, str]


def matches(table: Table, opcode: str, qualifiers: Sequence[str], operands: str) -> Iterator[Match]:
    """In the table's order. In `operands` there are no blanks, and every address has an offset."""
    if opcode not in _forms_by_opcode(table):
        return
    for form, in_name in _forms_named(table, (opcode, *qualifiers)):
        regex, choices = _operand_pattern(table, form)
        if match := regex.fullmatch(operands):
            found = {_placeholder_of(group): text for group, text in match.groupdict().items()}
            chosen = in_name | {
                each.placeholder: _cpp_for(each, found.pop(each.placeholder)) for each in choices
            }
            yield Match(table.forms[form], chosen, found)


def check_form(table: Table, form: str) -> None:
    """Raises ValueError if the form can match nothing."""
    head, operands = _halves(form)
    for part in _PART.compiled.split(head):
        if PLACEHOLDER.fullmatch(part) and part not in table.choices:
            raise ValueError(f"{part} stands in an instruction's name, but is not among `ptx-choices`")
    named = [
        part for part in _PART.compiled.split(operands)[1::2] if part != "." and not re.match(r"\{[^$]", part)
    ]
    names = [PLACEHOLDER.findall(part)[0].lstrip("$") for part in named if PLACEHOLDER.search(part)]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise ValueError(f"${repeated} stands for two operands of `{form}`")
    for part in _PART.compiled.split(form):
        _choice(table, part)


def _halves(form: str) -> tuple[str, str]:
    head = _HEAD.match(form)
    assert head
    return head[0], form[head.end() :].strip()


def _choice(table: Table, part: str) -> _Choice | None:
    if part in table.choices:
        return _Choice(part, table.choices[part])
    if not re.fullmatch(_CHOICE, part):
        return None
    named = _NAMED_CHOICE.fullmatch(part)
    placeholder, listed = named.groups() if named else ("", part[1:-1])
    if not PLACEHOLDER.fullmatch(listed):
        return _Choice(placeholder, {word: table.words.get(word, word) for word in listed.split("|")})
    if listed not in table.choices:
        raise ValueError(f"{listed} is not among `ptx-choices`")
    return _Choice(placeholder, table.choices[listed])


@cache
def _forms_by_opcode(table: Table) -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for form in table.forms:
        for opcode in {spelling.text.partition(".")[0] for spelling in _places(table, form)[0]}:
            forms.setdefault(opcode, []).append(form)
    return forms


@cache
def _forms_named(table: Table, words: tuple[str, ...]) -> list[tuple[str, dict[str, str]]]:
    found = ((form, _assign(_places(table, form), words)) for form in _forms_by_opcode(table)[words[0]])
    return [(form, chosen) for form, chosen in found if chosen is not None]


@cache
def _places(table: Table, form: str) -> list[list[_Spelling]]:
    """The form's name, cut before each dot: the opcode, and then a place for each qualifier."""
    places = [[_Spelling("", {})]]
    for part in filter(None, _PART.compiled.split(_halves(form)[0])):
        placeholder, alternatives = _choice(table, part) or _Choice("", {part: ""})
        if all(text.startswith(".") for text in alternatives if text):
            places.append([_Spelling("", {})])
        places[-1] = [
            _Spelling(start.text + text, {**start.chosen, placeholder: cpp} if placeholder else start.chosen)
            for start in places[-1]
            for text, cpp in alternatives.items()
        ]
    return places


def _assign(places: Sequence[Sequence[_Spelling]], words: tuple[str, ...]) -> dict[str, str] | None:
    """The choices by which the places take up all the words, if there are any."""
    if not places:
        return None if words else {}
    for spelling in places[0]:
        rest = _without(words, spelling.text)
        if rest is not None and (chosen := _assign(places[1:], rest)) is not None:
            return {**spelling.chosen, **chosen}
    return None


def _without(words: tuple[str, ...], spelling: str) -> tuple[str, ...] | None:
    opcode, *qualifiers = spelling.split(".")
    if opcode:
        if words[:1] != (opcode,):
            return None
        words = words[1:]
    for word in qualifiers:
        if word not in words:
            return None
        at = words.index(word)
        if _group(word) and _group(word) in map(_group, words[:at]):
            return None
        words = words[:at] + words[at + 1 :]
    return words


@cache
def _group(word: str) -> str | None:
    match = _POSITIONAL.fullmatch(word)
    return match.lastgroup if match else None


@cache
def _operand_pattern(table: Table, form: str) -> tuple[re.Pattern[str], list[_Choice]]:
    regex, choices = "", []
    for part in _PART.compiled.split(_halves(form)[1]):
        if choice := _choice(table, part):
            name = f"P<{choice.placeholder[1:]}>" if choice.placeholder else ":"
            regex += f"(?{name}{'|'.join(map(_alternative_pattern, choice.alternatives))})"
            choices += [choice] if choice.placeholder else []
        elif part.startswith("{$$$"):
            regex += rf"\{{?(?P<_{part[4:-1]}>(?<=\{{)[^{{}}]+(?=\}})|(?<!\{{)(?:{_VALUE}))\}}?"
        elif part.endswith("?"):
            regex += rf"(?:,(?:{_VALUE}))?"
        elif PLACEHOLDER.fullmatch(part):
            regex += f"(?P<{part.lstrip('$')}>{_VALUE})"
        else:
            regex += re.escape(part.replace(" ", ""))
    return re.compile(regex), choices


def _placeholder_of(group: str) -> str:
    return f"$$${group[1:]}" if group.startswith("_") else f"${group}"


def _alternative_pattern(text: str) -> str:
    """A `#` stands for digits."""
    return r"(\d+)".join(map(re.escape, text.replace(", ", ",").split("#")))


def _cpp_for(choice: _Choice, text: str) -> str:
    found = (
        (re.fullmatch(_alternative_pattern(each), text), cpp) for each, cpp in choice.alternatives.items()
    )
    return next(cpp.replace("#", match[1]) if match.groups() else cpp for match, cpp in found if match)
