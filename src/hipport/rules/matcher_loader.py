"""Reads the matchers and the `where` of a rewrite or a lint, and refuses what could have no effect."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, get_args

from hipport.ptx.forms import Table
from hipport.rules.analysis_names import ANALYSES
from hipport.rules.fields import Fields
from hipport.rules.keys import keys_of
from hipport.rules.matchers import (
    LIST_PLACEHOLDERS,
    Anchored,
    Asm,
    Conditions,
    Diagnostic,
    Hazard,
    LintMatcher,
    Lists,
    NamePattern,
    Names,
    Pattern,
    Ptx,
    Query,
    Rename,
    RewriteMatcher,
    SharedObjects,
    SpacedBrackets,
    Symbol,
    Typed,
)
from hipport.rules.pattern_loader import PLACES
from hipport.rules.ptx_tables import check_ptx_table
from hipport.rules.records import read_record
from hipport.rules.where import ANYWHERE, Where
from hipport.syntax.patterns import PLACEHOLDER, Template, anchors_of
from hipport.syntax.regex import Regex
from hipport.syntax.tree import query_problem

Matcher = RewriteMatcher | LintMatcher
Problems = Iterator[tuple[str, str]]
"""Keys, each with what is wrong with its value."""
_ONLY_FOR: dict[str, tuple[type, ...]] = {
    "expected": (Typed, Names, NamePattern, Rename, Anchored),
    "declarations-too": (object,),
    "through-reference": (Anchored,),
}
"""These predicates change what a matcher looks for. The others are asked of any match."""
# Rule files have been free to give these to a rewrite of any matcher.
IDLE_KEYS = ("always-guard", "header-needs", "ptx-words", "at-error")


def leading_key(matcher: Any) -> str:
    return keys_of(matcher)[0].name


def read_matchers(union: Any, fields: Fields) -> list[Any]:
    """Those of a union's matchers whose first key the rule has, unless an earlier one has taken that key."""
    found: list[Any] = []
    taken: set[str] = set()
    for kind in get_args(union):
        fields.allow(leading_key(kind))
        if kind in (Asm, NamePattern, Symbol):
            fields.drop_if_empty(leading_key(kind))
        if leading_key(kind) in fields and leading_key(kind) not in taken:
            found.append(read_record(kind, fields))
            taken.update(key.name for key in keys_of(kind))
            if kind is Ptx:
                check_ptx_table(fields, Table(*found[-1]))
            for key, problem in _problems(found[-1]):
                fields.fail(key, problem)
    return found


def upgrade_rewrite(fields: Fields) -> None:
    """Give retired keys their present names."""
    fields.drop_if_empty("find")
    if "dependent" in fields:
        matchers = {"this->": "inherited-calls", "template": "member-templates"}
        if fields.required("replace") not in matchers:
            fields.fail("replace", "a `dependent` rule inserts `this->` or `template`")
        fields.rename("dependent", matchers[fields.required("replace")])


def placeholders_of(matcher: Matcher) -> str:
    """Text that holds those which a match fills."""
    find = matcher.find if isinstance(matcher, Anchored | Diagnostic | Typed) else None
    groups = " ".join(f"${name}" for name in find.compiled.groupindex) if find else ""
    if isinstance(matcher, SharedObjects):
        return "$TYPE $NAME $SIZES $ATTRIBUTES"
    if isinstance(matcher, Typed):
        return f"$VALUE $TYPE $IT {groups} {_in_each(matcher.used_as)}"
    return f"$IT {_in_each(matcher.pattern)}" if isinstance(matcher, Pattern) else groups


def _in_each(templates: Sequence[Template]) -> str:
    return " ".join(set.intersection(*(set(each.items) for each in templates))) if templates else ""


def unfilled(key: str, template: str, filled: str) -> Problems:
    for placeholder in PLACEHOLDER.findall(template):
        if placeholder not in PLACEHOLDER.findall(filled):
            yield key, f"{placeholder} does not appear in the pattern"


def _problems(matcher: Matcher) -> Problems:
    match matcher:
        case Typed() if any("$VALUE" not in each.items for each in matcher.used_as):
            yield "used-as", "each pattern under `used-as` must hold $VALUE"
        case Typed() if matcher.used_as and matcher.find:
            yield "find", "give `used-as` or `find`, not both"
        case Pattern(templates, parts) | Typed(used_as=templates, parts=parts):
            for part in parts:
                if not PLACEHOLDER.fullmatch(part) or part not in _in_each(templates).split():
                    yield "parts", f"`{part}` is not a placeholder of the pattern"
        case Query(query):
            if problem := query_problem(query) or ("it has no @hit" if "@hit" not in query else ""):
                yield "query", f"`query` is not valid: {problem}"
        case Lists(lists):
            for kind, replacement in lists.items():
                yield from unfilled("lists", replacement, LIST_PLACEHOLDERS[kind])
        case SpacedBrackets(brackets) if len(brackets) != 2:
            yield "brackets", "`brackets` must list an opening and a closing bracket"
        case Hazard() if matcher.analysis not in ANALYSES:
            yield "analysis", f"`analysis` must be one of: {', '.join(sorted(ANALYSES))}"
        case Hazard() if not matcher.anchors and not matcher.anchor_pattern:
            yield "analysis", "an analysis needs `anchors` or `anchor-pattern`"
        case Hazard() if matcher.find and matcher.analysis != "statement":
            yield "find", "of the analyses, only `statement` takes `find`"


def read_where(fields: Fields, matchers: Sequence[Matcher]) -> Where:
    filled = " ".join(map(placeholders_of, matchers))
    templates = [each for matcher in matchers if isinstance(matcher, Pattern) for each in matcher.pattern]
    uses = [each for matcher in matchers if isinstance(matcher, Typed) for each in matcher.used_as]
    filled += "".join(f" {item}" for each in (*templates, *uses) for item in each.items)
    by_name = all(isinstance(each, Names | NamePattern | Rename | Anchored) for each in matchers)
    where = _predicates(fields, filled, matchers)
    is_typed = any(isinstance(each, Typed) for each in matchers)
    if where.expected and not is_typed and where.expected != {"ANY_NUMBER"}:
        fields.fail("expected", "a rule on names can only expect ANY_NUMBER")
    if where.constructed and not (by_name and where.expected) and "$TYPE" not in PLACEHOLDER.findall(filled):
        fields.fail("constructed", "`constructed` needs the placeholder $TYPE")
    for template in templates:
        if not anchors_of(template, where.choices):
            fields.fail("pattern", "`pattern` must hold at least one name that is not a placeholder")
    return where


def _predicates(fields: Fields, filled: str, matchers: Sequence[Matcher] | None = None) -> Where:
    """`matchers` are those of the rule, unless this lies within another predicate."""
    for key in list(filter(PLACEHOLDER.fullmatch, fields)):
        fields.drop_if_empty(key)
    where = read_record(Where, fields, captures={}, not_=None, any_=(), all_=())
    filled += "".join(f" {item}" for each in (*where.inside, *where.matches) for item in each.items)
    where = where._replace(
        captures={key: _capture(fields, key, filled) for key in fields if PLACEHOLDER.fullmatch(key)},
        not_=_predicates(fields.section("not"), filled)
        if fields.is_section("not") or "not" in fields
        else None,
        any_=tuple(_predicates(each, filled) for each in fields.sections("any", "matches")),
        all_=tuple(_predicates(each, filled) for each in fields.sections("all", "matches")),
    )
    fields.finish()
    idle = {key.name for key in keys_of(Where) if getattr(where, key.field) == getattr(ANYWHERE, key.field)}
    for key in (each for each in fields if each not in idle):
        for _, problem in unfilled(key, key, filled):
            fields.fail(key, problem)
        if matchers is None and key in _ONLY_FOR:
            fields.fail(key, f"`{key}` must stand directly under `where`")
        usable = (isinstance(each, _ONLY_FOR.get(key, object)) for each in matchers or ())
        if matchers and (not any(usable) or isinstance(matchers[0], Conditions)):
            fields.fail(key, f"`{key}` does not apply to a `{leading_key(type(matchers[0]))}` rule")
    for each in where.inside:
        is_word = len(each.items) == 1
        if (
            each.items[0] not in PLACES
            if is_word
            else not ("$IT" in each.items or anchors_of(each, where.choices))
        ):
            fields.fail(
                "inside", f"`inside` takes {', '.join(PLACES)}, or a pattern with $IT or a name in it"
            )
    return where


def _capture(fields: Fields, key: str, filled: str) -> Regex | frozenset[str] | Where:
    if fields.is_section(key):
        return _predicates(fields.section(key), filled)
    if fields.is_list(key):
        return frozenset(fields.texts(key, re.compile(r"\w+|[^\w\s]+"))) or fields.fail(
            key, f"{key} lists no name"
        )
    return fields.regex(key) or fields.fail(key, f"{key} is empty")
