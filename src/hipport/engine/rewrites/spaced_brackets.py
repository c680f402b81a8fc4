"""Closes up brackets that are written with spaces in them, such as `<< <` and `>> >`."""

import re
from collections.abc import Iterator

from hipport.engine.predicates import Place, Search
from hipport.model import Edit, Span
from hipport.rules.kinds import Rewrite
from hipport.syntax.preprocessor.passes import Build


def close_up(search: Search, rule: Rewrite, brackets: tuple[str, ...]) -> Iterator[Edit]:
    """The closing bracket is the first one outside round brackets that an argument list follows."""
    document, code = search.document, search.document.code
    opening, closing = (r"\s*".join(map(re.escape, bracket)) for bracket in brackets)
    closing_before_arguments = re.compile(rf"({closing})(?=\s*\()|[()\[\]{{}};]")
    for opener in re.finditer(opening, code):
        # `operator<< <T>` names a template.
        if document.before(opener.start()) == "operator" or not document.seen_by(opener.start()) & Build.HIP:
            continue
        if not search.accepts(rule, Place(Span(*opener.span()))):
            continue
        closer = _closer(code, opener.end(), closing_before_arguments, re.compile(closing))
        for match, bracket in zip((opener, closer), brackets, strict=True):
            if match and match[0] != bracket:
                # Line ends and comments stay, after the bracket.
                between = "".join(
                    character
                    for character, masked in zip(
                        document.text[match.start() : match.end()], match[0], strict=True
                    )
                    if masked.isspace()
                )
                yield Edit(match.start(), match.end(), bracket + (between if between.strip(" \t") else ""))


def _closer(
    code: str, start: int, before_arguments: re.Pattern[str], bare: re.Pattern[str]
) -> re.Match[str] | None:
    depth = 0
    for match in before_arguments.finditer(code, start):
        if match[1] and depth == 0:
            return match
        if match[0] in ("(", "[", "{"):
            depth += 1
        elif match[0] == ";" or (not match[1] and (depth := depth - 1) < 0):
            break
    # A macro may hold the brackets and leave the arguments to its caller.
    line_end = code.find("\n", start) % (len(code) + 1)
    return next(reversed(list(bare.finditer(code, start, line_end))), None)
