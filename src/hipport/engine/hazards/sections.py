"""What keeps statements from going into braces that the lanes run in turn."""

from collections.abc import Sequence

from hipport.engine.hazards.barriers import cub_class
from hipport.model import Span
from hipport.rules.vocabulary import word
from hipport.sema.calls import Function, functions_named
from hipport.sema.declarators import declared_by
from hipport.syntax.lexer import names_in
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node, Tree

_JUMPS = frozenset({"break", "continue", "goto"})
_ASM = Regex(r'\b(?:asm|__asm__)\b(?:"[^"]*"|[^;"])*')


def hides_hazard(section: Sequence[Node], meeting: Regex) -> bool:
    """A definition of a macro that is not the one in the tree may jump, or meet other lanes."""
    hidden = _other_definitions(section[0].tree, Span(section[0].span.start, section[-1].span.end))
    return not _JUMPS.isdisjoint(hidden) or any(map(meeting.fullmatch, hidden))


def loses_name(section: Sequence[Node]) -> bool:
    """Later code that depends on an `#if` names what these statements declare."""
    tree, last = section[0].tree, section[-1]
    rest = Span(last.span.end, (last.parent or last).span.end)
    hidden = _other_definitions(tree, rest)
    if directives := tree.document.directives_in(rest):
        written = names_in(tree.document.code[directives[0].start : directives[-1].end])
        hidden = hidden.union(written, *map(tree.unit.macros.words, written))
    return any(symbol.name in hidden for each in section for symbol in declared_by(each))


def always_returns(statement: Node) -> bool:
    """With a value."""
    if statement.type == "if_statement":
        arms = [*statement.fields("consequence"), *statement.fields("alternative")]
        return len(arms) == 2 and all(map(always_returns, arms))
    if statement.type in ("compound_statement", "else_clause"):
        return any(map(always_returns, statement.children[-1:]))
    return statement.type == "return_statement" and bool(statement.children)


def has_hidden_meeting(function: Function, statement: Node, *, by_warps: bool) -> bool:
    """A barrier or collective that is written in assembly, or is a member of one of CUB's classes."""
    calls = (each for each in function.calls_matching(word("cub-member")) if statement.holds(each))
    if any(kind and (not by_warps or kind.startswith("Block")) for kind in map(cub_class, calls)):
        return True
    pending = list(names_in(statement.text) & function.called_names)
    seen, texts = set(pending), [function.document.text[slice(*statement.span)]]
    while pending:
        for helper in functions_named(function.unit, pending.pop()):
            texts.append(helper.document.text[slice(*helper.span)])
            pending += helper.called_names - seen
            seen |= helper.called_names
    statements = (each for text in texts for each in _ASM.findall(text))
    meetings = filter(word("meeting-asm").search, statements)
    return any(not by_warps or "bar" in each for each in meetings)


def may_wait(function: Function, statement: Node) -> bool:
    """For other threads, which would be waiting for their turn."""
    if any(statement.holds(each) and cub_class(each) for each in function.calls_matching(word("cub-member"))):
        return True
    texts = [(statement.text, function.document.text[slice(*statement.span)])]
    pending = list(names_in(statement.text) & function.called_names)
    seen = set(pending)
    while pending:
        helpers = functions_named(function.unit, name := pending.pop())
        if not helpers and word("barrier-name").search(name) and not name.startswith("__threadfence"):
            return True
        for helper in helpers:
            texts.append((helper.code, helper.document.text[slice(*helper.span)]))
            pending += helper.called_names - seen
            seen |= helper.called_names
    return any(word("open-loop").search(code) or word("meeting-asm").search(text) for code, text in texts)


def _other_definitions(tree: Tree, span: Span) -> frozenset[str]:
    """The tokens of the macros there that have more than one definition."""
    macros, written = tree.unit.macros, names_in(tree.document.code[slice(*span)])
    used = written.union(*map(macros.words, written)) & macros.names
    return frozenset().union(*(macros.words(each) for each in used if len(macros.definitions(each)) > 1))
