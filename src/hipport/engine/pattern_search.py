"""Finds the matches of `pattern` and `typed` rules, for rewrites and lints alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipport.engine.context import Captures
from hipport.engine.predicates import Place, Search
from hipport.model import Span
from hipport.rules.kinds import Lint, Rewrite
from hipport.rules.matchers import Pattern, Typed
from hipport.rules.where import Where
from hipport.syntax.patterns import Match, exact_node, find_matches, match_at

_DECLARING = ("declarator", "declaration", "field_initializer")


class Part(NamedTuple):
    """What to edit or report, which is `$IT`, with the whole match."""

    span: Span
    captures: Captures
    whole: Place


def pattern_parts(search: Search, rule: Lint | Rewrite, matcher: Pattern) -> Iterator[Part]:
    where, templates = rule.where, list(matcher.pattern)
    if not search.context.applies(rule) or not search.holds(where.for_file, Place(Span(0, 0))):
        return iter(())
    if where.namespace:
        templates += [each._replace(items=("$_", "::", *each.items), tail=None) for each in templates]
    choices, near = search.choices(where), where.for_function
    matches = (
        Place(*match)
        for template in templates
        for match in find_matches(
            search.unit,
            template,
            choices,
            wanted=lambda each: search.holds(where, Place(*each)),
            near=lambda each: not near.in_function or search.holds(near, Place(*each)),
        )
    )
    return iter({part.span: part for match in matches for part in _parts(match, matcher.parts)}.values())


def typed_parts(search: Search, rule: Lint | Rewrite, matcher: Typed) -> Iterator[Part]:
    # Imported here because a run on a few files may not need it.
    from hipport.engine.rewrites.typed_operands import typed_operands

    for span, captures in typed_operands(search.unit, matcher, rule.where):
        value = Place(span, captures, judged=("preceded_by",))
        if place := _use_of(search, rule.where, matcher, value) if matcher.used_as else value:
            yield from _parts(place, matcher.parts)


def _use_of(search: Search, where: Where, matcher: Typed, value: Place) -> Place | None:
    def placed(match: Match) -> Place:
        return value._replace(span=match.span, captures={**value.captures, **match.captures})

    outer = (node := exact_node(search.unit, value.span)) and node.parent
    is_declared = (
        outer
        and outer.type.endswith(_DECLARING)
        and node != (outer.field("value") or outer.field("default_value"))
    )
    for each in matcher.used_as:
        template = each._replace(is_expression=False) if is_declared else each
        index, choices = each.items.index("$VALUE"), search.choices(where)
        if match := match_at(
            search.unit, template, choices, index, value.span, lambda m: search.holds(where, placed(m))
        ):
            return placed(match)
    return None


def _parts(whole: Place, names: Sequence[str]) -> Iterator[Part]:
    for span in [whole.captures[name] for name in names] or [whole.span]:
        if isinstance(span, Span):
            yield Part(span, {**whole.captures, "$IT": span}, whole)
