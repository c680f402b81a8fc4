"""Finds a project's declarations of functions that clash under HIP: with HIP's own, or with each other."""

import re
from collections.abc import Iterator

from hipport.engine.rewrites.candidates import is_alias
from hipport.model import Span
from hipport.rules.matchers import Declarations
from hipport.sema.symbols import parameters_of
from hipport.sema.types import named_type, symbol_type
from hipport.syntax.dialect import ATTRIBUTE
from hipport.syntax.document import memoized
from hipport.syntax.index import Entry, Kind, index_of, macro_index
from hipport.syntax.lexer import Token, names_in
from hipport.syntax.preprocessor.macros import Macro
from hipport.syntax.preprocessor.passes import Build
from hipport.syntax.preprocessor.readings import reading_at
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Form
from hipport.syntax.unit import Unit

_FIRST_TYPE = Regex(r"\s*[(<]\s*(?:\[\[[^]]*\]\]\s*)?(?:const\s+)?(\w+)\s*([*&]*)\s*\w*\s*([,)>])")
_MOST_VARIANTS = 3


def clashing_names(unit: Unit, matcher: Declarations) -> Iterator[tuple[Span, str]]:
    """The names of the functions that match, each with how it is called in a message."""
    document = unit.document
    for token in document.occurrences(matcher.declarations):
        macro = document.macro_at(token.start)
        function = (macro_index(document, macro) if macro else unit.index).at(token.start)
        if not function or not function.parameters or not function.name_span.holds(token.start):
            continue
        if (
            not document.before(function.name_span.start).strip(";{}")
            or matcher.prefix in document.code[slice(*function.head)]
        ):
            continue  # A call in a macro, or one that is marked already.
        signatures = _signatures(unit, function, token)
        clashes = matcher.declarations[token.text].match
        if any(map(clashes, signatures)) or (macro and any(map(clashes, _stamped(unit, macro, token.text)))):
            yield Span(function.name_span.start, token.end), function.name


def _signatures(unit: Unit, function: Entry, name: Token) -> Iterator[str]:
    """What follows the name: as written, and then with its types resolved in each way that `#if`s allow."""
    assert function.parameters
    code = function.document.code
    yield ATTRIBUTE.sub("", code[name.end : function.parameters.end])
    own = names_in(" ".join(code[slice(*span)] for each in function.outwards() for span in each.templates))
    if not any(is_alias(unit, word) for word in names_in(code[slice(*function.parameters)]) - own):
        return
    kinds = [symbol_type(unit, each) for each in parameters_of(unit, function) or ()]
    for variant in range(_MOST_VARIANTS):
        chosen = [each.options[variant % len(each.options)] if each.options else each for each in kinds]
        listed = ", ".join("?" if each.definition else f"{each} " for each in chosen)
        yield f"{code[name.end : function.parameters.start]}({listed})"


@memoized
def _stamped(unit: Unit, macro: Macro, name: str) -> list[str]:
    """What follows the name in each declaration that a use of the macro makes."""
    users = unit.macros.leading_to(frozenset([macro.name]))
    calls = [each for user in users for each in unit.entries(user) if each.kind is Kind.MACRO_CALL]
    trees = (
        unit.parse(each.span, Form.DECLARATIONS, document=each.document, expanded=True) for each in calls
    )
    return [
        rest for tree in trees for rest in " ".join(tree.code.split()).replace("* =", "*=").split(name)[1:]
    ]


def overloads_with(unit: Unit, offset: int, types: Regex) -> bool:
    """A declaration's first type is at `offset`, and another of its name has one of `types` there instead.

    If its own is one of `types` too, that must be all that either has, and the other must come first.
    """
    document = unit.document
    entry = index_of(document).at(offset)
    ours = entry and entry.name and _FIRST_TYPE.match(document.code, entry.name_span.end)
    if not entry or not ours or ours.start(1) != offset:
        return False
    reading, our_type = reading_at(document, offset), _resolved(unit, ours)
    only_parameter = types.fullmatch(our_type)
    for other in unit.index.declaring(entry.name):
        theirs = _FIRST_TYPE.match(document.code, other.name_span.end)
        is_compiled_too = reading._replace(build=Build.ROCM).allows(document, other.span.start)
        if (
            theirs
            and _resolved(unit, theirs) != our_type
            and types.match(_resolved(unit, theirs))
            and other.scope == entry.scope
            and is_compiled_too
        ):
            is_same_otherwise = theirs.group(2, 3) == ours.group(2, 3) and ours[3] != ","
            if not only_parameter or (is_same_otherwise and other.span < entry.span):
                return True
    return False


def _resolved(unit: Unit, first: re.Match[str]) -> str:
    tree = unit.parse(Span(*first.span(1)), Form.TYPE) if is_alias(unit, first[1]) else None
    kind = tree and named_type(tree.root)
    return kind.name if kind and not kind.shape and not kind.definition else first[1]
