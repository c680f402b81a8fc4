"""Runs each hazard rule's analysis at the places where its anchors stand."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from hipport.engine.context import Context, Hit
from hipport.model import Span
from hipport.rules.kinds import Lint
from hipport.rules.matchers import Hazard
from hipport.syntax.document import Document, per_document
from hipport.syntax.lexer import Token
from hipport.syntax.preprocessor.directives import Branch, Chain
from hipport.syntax.preprocessor.passes import Build

if TYPE_CHECKING:
    from hipport.engine.hazards.scene import Found, Scene

_MOST_READINGS = 32
_MOST_PLACES = 200
_LONGEST_REST = 1000
_TOO_MANY_READINGS = f"it reads only {_MOST_READINGS} combinations of #if branches"
_TOO_MANY_PLACES = f"a rule looks at only {_MOST_PLACES} places in a function"
_Choice = dict[Chain, Branch]


def find_hazards(document: Document, context: Context) -> list[Hit]:
    rules = {rule: hazard for rule, hazard in context.rules.lints_with(Hazard) if context.applies(rule)}
    closures: dict[frozenset[str], frozenset[str]] = {}
    anchors = {rule: _anchors(document, context, rules[rule], closures) for rule in rules}
    anchored = [
        (rule, token)
        for rule, names in anchors.items()
        if not names.isdisjoint(document.names)
        for token in document.occurrences(names)
        if document.seen_by(token.start) & Build.HIP
        if not rules[rule].through_calls or document.after(token.end) in ("(", "<", ";")
    ]
    if not anchored:
        return []
    # Imported here because a run on a few files may need no analysis at all.
    from hipport.engine.hazards.caps import beyond_limits
    from hipport.engine.hazards.scene import Scene

    leading = frozenset().union(*(names for rule, names in anchors.items() if rules[rule].through_calls))
    analyses = {rule: _analysis(rules[rule]) for rule in dict.fromkeys(rule for rule, _ in anchored)}
    hits: dict[tuple[str, int], Hit] = {}  # A rule speaks once of a line.
    readings = _readings(document, anchored)
    left_out = {
        _TOO_MANY_READINGS: [token for _, members in readings[_MOST_READINGS:] for _, token in members]
    }
    for choice, members in readings[:_MOST_READINGS]:
        scene = Scene(document, context, choice, leading)
        examined, rest = _first_of_each_function(scene, members)
        left_out.setdefault(_TOO_MANY_PLACES, []).extend(rest)
        for limit, token in beyond_limits(scene, [token for _, token in examined]):
            left_out.setdefault(limit, []).append(token)
        for rule, token in examined:
            try:
                for span, name, other in analyses[rule](scene, token):
                    line, _ = document.position(span.start)
                    hits.setdefault((rule.id, line), Hit(rule, span, name, (("$OTHER", other),)))
            except Exception as error:  # A fault in advice must not keep a file from being ported.
                failure = context.rules.lint("analysis-failed")
                hit = Hit(failure, Span(token.start, token.end), rule.id, (("$OTHER", repr(error)),))
                hits.setdefault((rule.id, 0), hit)
    incomplete = context.rules.lint("analysis-incomplete")
    firsts = {limit: min(tokens, key=lambda each: each.start) for limit, tokens in left_out.items() if tokens}
    return [
        *hits.values(),
        *(Hit(incomplete, Span(each.start, each.end), limit) for limit, each in firsts.items()),
    ]


def _first_of_each_function(
    scene: "Scene", members: list[tuple[Lint, Token]]
) -> tuple[list[tuple[Lint, Token]], list[Token]]:
    """Each place is held against the rest of its function, which in generated code would take minutes.

    Returns the places to examine, and the rest.
    """
    examined, rest = [], []
    totals = Counter(rule for rule, _ in members)
    seen: Counter[tuple[Lint, object]] = Counter()
    for rule, token in members:
        key = rule, totals[rule] > _MOST_PLACES and (scene.outline.function_at(token.start) or token)
        seen[key] += 1
        if seen[key] <= _MOST_PLACES:
            examined.append((rule, token))
        else:
            rest.append(token)
    return examined, rest


def _anchors(
    document: Document, context: Context, rule: Hazard, closures: dict[frozenset[str], frozenset[str]]
) -> frozenset[str]:
    if (rule.alongside and rule.alongside.isdisjoint(document.names)) or rule.unless & document.names:
        return frozenset()
    names = rule.anchors
    if rule.anchor_pattern:
        names = names.union(filter(rule.anchor_pattern.search, context.rules.patterned(document.names)))
    if rule.through_calls and names not in closures:
        documents = [document, *context.included()]
        closure = found = names
        while found:
            users = [each for each in documents if not found.isdisjoint(each.names)]
            found = frozenset().union(*(_holders(each, found) for each in users)) - closure
            closure |= found
        closures[names] = closure
    return closures[names] if rule.through_calls else names


def _holders(document: Document, names: frozenset[str]) -> frozenset[str]:
    """The functions and macros that use one of `names`."""
    present = names & document.names
    known = _known_holders(document)
    for name in present - known.keys():
        from hipport.engine.hazards.scene import included_outline, is_kernel

        outline = included_outline(document)
        around = ((outline.function_at(use.start), use.start) for use in document.occurrences([name]))
        known[name] = frozenset(
            each.name for each, start in around if each and each.body.holds(start) and not is_kernel(each)
        )
    return frozenset().union(*(known[name] for name in present)) - {"operator", ""}


@per_document
def _known_holders(document: Document) -> dict[str, frozenset[str]]:
    return {}


def _readings(
    document: Document, anchored: list[tuple[Lint, Token]]
) -> list[tuple[_Choice, list[tuple[Lint, Token]]]]:
    """Choices of `#if` branches that between them show every anchor, since alternatives are no sequence."""
    readings: list[tuple[_Choice, list[tuple[Lint, Token]]]] = []
    for rule, token in anchored:
        branch = document.branch_at(token.start)
        needed = {each.chain: each for each in branch.outwards()} if branch else {}
        for choice, members in readings:
            if all(choice.get(chain, each) is each for chain, each in needed.items()):
                choice.update(needed)
                members.append((rule, token))
                break
        else:
            readings.append((needed, [(rule, token)]))
    return readings


def _analysis(rule: Hazard) -> Callable[["Scene", Token], Iterator["Found"]]:
    if rule.analysis == "statement":
        return lambda scene, anchor: _statement(rule, scene, anchor)
    from hipport.engine.hazards.analyses import REGISTERED

    return REGISTERED.get(rule.analysis, lambda scene, anchor: iter(()))


def _statement(rule: Hazard, scene: "Scene", anchor: Token) -> Iterator["Found"]:
    from hipport.engine.hazards.expressions import statement_start
    from hipport.engine.hazards.scene import Found

    code = scene.document.code
    limit = anchor.end + _LONGEST_REST
    text = code[statement_start(code, anchor.start) : code.find(";", anchor.end, limit) + 1 or limit]
    if scene.document.is_code(anchor.start) and (not rule.find or rule.find.search(" ".join(text.split()))):
        yield Found(Span(anchor.start, anchor.end), anchor.text)
