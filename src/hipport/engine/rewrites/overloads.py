"""Finds a project's declarations of functions that HIP declares too."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain

from hipport.engine.context import Context, Site
from hipport.model import Span
from hipport.rules.kinds import Rewrite
from hipport.rules.matchers import Declarations
from hipport.syntax.declarations import alias_targets, follows_type
from hipport.syntax.document import Document
from hipport.syntax.guard_ranges import function_around
from hipport.syntax.lexer import NAME
from hipport.syntax.regex import Regex

_UP_TO_PARAMETERS_END = Regex(r"[^(){};]*\([^(){};]*\)")
_MOST_VARIANTS = 3
_LONGEST_ALIAS_CHAIN = 3


def declaration_sites(
    document: Document, context: Context, rules: Iterable[tuple[Rewrite, Declarations]]
) -> Iterator[Site]:
    aliases = cache(lambda name: alias_targets((document, *context.included()), name))
    for rule, matcher in rules:
        for token in document.occurrences(matcher.declarations):
            signature = _UP_TO_PARAMETERS_END.match(document.code, token.end)
            if not signature or not document.is_code(token.start) or not follows_type(document, token):
                continue
            readings = _readings(signature[0], aliases)
            if document.before(token.start) == matcher.prefix or not any(
                map(matcher.declarations[token.text].match, readings)
            ):
                continue
            if document.directive_at(token.start) or function_around(document, token.start) is None:
                name = token.text + signature[0].partition("(")[0]
                yield Site(
                    rule, Span(token.start, token.end), name, (f"{matcher.prefix} {token.text}",), False
                )


def is_overloaded_for(document: Document, offset: int, other_type: Regex) -> bool:
    """A first parameter starts at `offset`, and a function of the same name here takes `other_type` first."""
    opening = r"\s*\(\s*(?:const\s+)?"
    name = re.search(rf"(\w+){opening}\Z", document.code[max(0, offset - 100) : offset])
    others = re.finditer(rf"\b{name[1]}{opening}", document.code) if name else ()
    return any(other_type.match(document.code, other.end()) for other in others)


def _readings(signature: str, targets_of: Callable[[str], list[str]]) -> Iterator[str]:
    """The signature as written, then with its type aliases resolved in each way that `#if`s allow."""
    yield signature
    aliases: dict[str, list[str]] = {}
    wanted = set(NAME.findall(signature))
    for _ in range(_LONGEST_ALIAS_CHAIN):
        found = {name: targets_of(name) for name in wanted if targets_of(name)}
        aliases |= found
        wanted = set(NAME.findall(" ".join(chain(*found.values())))) - aliases.keys()
    for variant in range(_MOST_VARIANTS if aliases else 0):
        yield _resolved(
            signature, {name: options[variant % len(options)] for name, options in aliases.items()}
        )


def _resolved(text: str, targets: dict[str, str]) -> str:
    for _ in range(_LONGEST_ALIAS_CHAIN):
        text = NAME.sub(lambda name: targets.get(name[0], name[0]), text)
    return text
