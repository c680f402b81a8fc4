"""The `where` predicates that rewrites and lints share."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import TypeVar

from hipport.engine.context import Context
from hipport.engine.rewrites.collisions import collides
from hipport.model import Span
from hipport.rules.kinds import Lint, Rewrite, Where
from hipport.syntax.declarations import declared_as, follows_type, is_member, namespace_aliases, qualifiers
from hipport.syntax.document import Document
from hipport.syntax.guard_ranges import function_around, function_head
from hipport.syntax.lexer import NAME, Token
from hipport.syntax.preprocessor.passes import ROCM_MACROS, Build
from hipport.syntax.regex import Regex

ANY_NUMBER = "ANY_NUMBER"
"""Stands in a rule's types for a value that is not plainly of the enum in question."""
_GPU_WORDS = ("__device__", "__global__")
_NEARBY = 200
_Rule = TypeVar("_Rule", Lint, Rewrite)


class Names:
    """Decides whether a name in one document is the toolkit's."""

    def __init__(self, document: Document, context: Context) -> None:
        self._document, self._context = document, context
        self._casts: dict[str, dict[int, Token]] = {}

    @cached_property
    def _aliases(self) -> set[tuple[str, str]]:
        return {
            pair for each in (self._document, *self._context.included()) for pair in namespace_aliases(each)
        }

    def _spellings(self, namespace: str) -> set[str]:
        """The names that mean `namespace`, with "" if a using-directive makes it optional."""
        found = {namespace}
        while more := {alias for alias, target in self._aliases if target in found} - found:
            found |= more
        return found

    def _may_be_own(self, name: str) -> bool:
        """The file or its includes declare the name, or open a namespace that may."""
        return any(not alias and target != "std" for alias, target in self._aliases) or any(
            declared_as(each, use) or (follows_type(each, use) and each.before(use.start) not in "*&>")
            for each in (self._document, *self._context.included())
            for use in each.occurrences([name])
        )

    def _mixed_with_number(self, token: Token, where: Where) -> Span | None:
        """The enumerator if it is used as a number. With `constructed`, a cast of a number to the type."""
        # Imported here because few files name these enums.
        from hipport.engine.rewrites.enum_casts import casts_to, is_used_as_number
        from hipport.engine.variables import Scope

        document = self._document
        if not where.constructed:
            return Span(token.start, token.end) if is_used_as_number(document, token) else None
        if token.text not in self._casts:
            scope = Scope(document, self._context.included())
            casts = casts_to(scope, frozenset([token.text]), self._context.rules.aliases)
            found = [
                cast.spelling
                for cast in casts
                if where.constructed.match(f"{cast.type}({document.code[slice(*cast.value)]})")
            ]
            self._casts[token.text] = {each.start: each for each in found}
            # A cast through a typedef lacks the name, so the name's first use speaks for it.
            if aliased := next((each for each in found if each.text != token.text), None):
                self._casts[token.text].setdefault(token.start, aliased)
        spelling = self._casts[token.text].get(token.start)
        return spelling and Span(spelling.start, spelling.end)

    def toolkit_span(self, token: Token, where: Where) -> Span | None:
        """The name with its qualifiers, if it refers to the toolkit's name in `where.namespace`."""
        document = self._document
        if is_member(document, token) and not where.preceded_by:
            return None
        if "##" in (document.before(token.start), document.after(token.end)):
            return None
        if where.unless_followed_by and where.unless_followed_by.match(document.code, token.end):
            return None
        if not is_in_function(document, token.start, where) or not is_preceded(document, token.start, where):
            return None
        if not is_for_file(document, self._context, where) or (
            where.undeclared and self._may_be_own(token.text)
        ):
            return None
        if where.overloaded_for and where.overloaded_for.fullmatch(token.text):
            return Span(token.start, token.end) if collides(document, token, where.overloaded_for) else None
        if ANY_NUMBER in where.expected:
            return self._mixed_with_number(token, where)
        start, scopes = qualifiers(document, token)
        if not where.namespace:
            return None if scopes else Span(start, token.end)
        spellings = self._spellings(where.namespace)
        if scopes:
            return Span(start, token.end) if len(scopes) == 1 and scopes[0] in spellings else None
        if "" not in spellings or document.before(token.start) == "::" or document.after(token.end) != "(":
            return None
        return None if self._context.declarations_of(token.text) else Span(start, token.end)


def is_in_function(document: Document, offset: int, where: Where) -> bool:
    if not where.in_function_with:
        return True
    return not document.directive_at(offset) and bool(
        where.in_function_with.search(function_head(document, offset))
    )


def is_preceded(document: Document, offset: int, where: Where) -> bool:
    return not where.preceded_by or bool(
        where.preceded_by.search(document.code, max(0, offset - _NEARBY), offset)
    )


def is_for_file(document: Document, context: Context, where: Where) -> bool:
    if where.alongside and where.alongside.isdisjoint(document.names):
        return False
    # A host compiler takes much that clang does not, so some rules leave its files alone.
    return not where.gpu_file or _is_gpu_file(document, context)


def _is_gpu_file(document: Document, context: Context) -> bool:
    return context.has_gpu_suffix or not document.names.isdisjoint(_GPU_WORDS)


def with_types_in_sight(document: Document, context: Context, rules: Sequence[_Rule]) -> list[_Rule]:
    """The `typed` and `lists` rules that are worth reading any declaration for."""
    wanted = [rule for rule in rules if context.applies(rule) and is_for_file(document, context, rule.where)]
    names = _type_names(tuple(wanted))
    # Most host files have nothing to do with these types, and finding a file's includes takes time.
    looks_far = _is_gpu_file(document, context) or any(rule.where.alongside for rule in wanted)
    documents = (document, *context.included()) if looks_far else (document,)
    present = frozenset().union(*(each.names_among(names) for each in documents))
    return [rule for rule in wanted if not rule.typed or not present.isdisjoint(_type_names((rule,)))]


@cache
def _type_names(rules: tuple[Lint | Rewrite, ...]) -> frozenset[str]:
    return frozenset(name.rstrip("*") for rule in rules for name in rule.typed)


def captures_hold(document: Document, where: Where, captures: Mapping[str, Span]) -> bool:
    return all(
        regex.fullmatch(document.text[slice(*captures[name])]) for name, regex in where.captures.items()
    )


def lacks_stand_in(document: Document, token: Token, stand_in: Regex) -> bool:
    """The ROCm build has nothing that matches `stand_in` in this name's place."""

    def holds_stand_in(span: Span, apart_from: Collection[str] = ()) -> bool:
        return any(
            stand_in.search(name) for name in NAME.findall(document.code, *span) if name not in apart_from
        )

    directive = document.directive_at(token.start)
    if directive and not document.code[directive.body_start : token.start].strip():
        return not holds_stand_in(Span(token.end, directive.end))  # A macro of that very name.
    branch = document.branch_at(token.start)
    if branch is None or branch.seen_by & Build.HIP_DEVICE:
        return False
    hidden = [each for each in branch.outwards() if not each.chosen_by & Build.HIP_DEVICE][-1]
    others = [other for other in hidden.chain.branches if other.chosen_by & Build.HIP_DEVICE]
    # A name that both branches have, such as that of the macro which they define, stands in for nothing.
    shared = set(NAME.findall(document.code, *hidden.body)) - {token.text}
    if any(holds_stand_in(other.body, shared) for other in others) or ROCM_MACROS.isdisjoint(
        hidden.chain.tested_names
    ):
        return False
    # A branch that differs in more than this name is another algorithm, and may do without it.
    statements = [document.code.count(";", *each.body) for each in (hidden, *others)]
    missing = statements[0] - sum(statements[1:])
    whole_function = function_around(document, hidden.chain.start) is None
    differs_by_name = 0 <= missing <= document.code.count(token.text, *hidden.body)
    return differs_by_name and (bool(directive or others) or not whole_function)
