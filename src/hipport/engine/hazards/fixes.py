"""Edits that add a statement to a function, or wrap some. Each gives None where that is not safe."""

from collections.abc import Sequence

from hipport.engine.context import Replacement
from hipport.model import Span
from hipport.sema.control_flow import BLOCKS, is_statement
from hipport.syntax.preprocessor.passes import is_shared
from hipport.syntax.tree import Node

_LABELLED = ("case_statement", "labeled_statement")


def before(statement: Node, text: str) -> Replacement | None:
    """Put a statement in front of another, with braces around the two if that is not in a block."""
    parent = statement.parent
    if parent and statement == parent.field("initializer"):
        return before(parent, text)
    while statement.type in _LABELLED:  # A jump to the label must not skip it.
        if not (first := next(filter(is_statement, statement.children), None)):
            return None
        statement = first
    document, span = statement.tree.document, statement.span
    if not parent or not is_statement(statement) or not _stands_alone(statement, statement):
        return None
    if parent.type not in BLOCKS:
        return in_block([statement], first=text)
    separator = "\n" if _starts_line(statement) else " "
    if _follows_pragma(statement):
        previous = _neighbours(statement)[0]
        last = Span(
            previous.span.end - 1, previous.span.end
        )  # Nothing may come between a loop and its pragma.
        is_plain = (
            document.branch_at(last.start) is document.branch_at(span.start)
            and document.code[last.start] in "{};"
        )
        return _checked(statement, Replacement(last, (last, separator + text))) if is_plain else None
    head = _head(statement)
    return _checked(statement, Replacement(head, (text + separator, head)))


def prefixed(statement: Node, macro: str) -> Replacement | None:
    """Put a macro that heads a statement in front of one."""
    head = _head(statement)
    is_possible = _stands_alone(statement, statement) and statement.all_children[0].is_written
    return _checked(statement, Replacement(head, (macro + " ", head))) if is_possible else None


def with_prefixed_body(loop: Node, macro: str) -> Replacement | None:
    """Put a macro that heads a statement after a loop's header."""
    header = _neighbours(loop.fields("body")[0])[0]
    last = header.all_children[-1] if header.type == "condition_clause" else header
    return _checked(loop, Replacement(last.span, (last.span, " " + macro))) if last.is_written else None


def in_block(
    statements: Sequence[Node], head: str = "", first: str = "", then: str = ""
) -> Replacement | None:
    """Put braces around statements that follow each other: `head { first statements } then`."""
    one, last = statements[0], statements[-1]
    document, span = one.tree.document, Span(one.span.start, last.span.end)
    if not _stands_alone(one, last) or _follows_pragma(one) or _gives_value(last):
        return None
    line_break, step = " ", ""
    if _starts_line(one):
        line_break, step = "\n", _indent(one).removeprefix(_indent(one.parent or one)) or "  "
        rest = document.text[span.end : document.logical_lines(Span(span.end - 1, span.end)).end].rstrip()
        span = Span(span.start, span.end + len(rest)) if rest.lstrip().startswith("//") else span
    opening = (line_break + step).join([f"{head} {{".lstrip(), *filter(None, [first]), ""])
    pieces = (opening, span, f"{line_break}}}{line_break}{then}".rstrip())
    # A raw string, or a line that goes on, must not gain blanks.
    can_indent = 'R"' not in (text := document.text[slice(*span)]) and "\\\n" not in text.replace("\r", "")
    return _checked(one, Replacement(span, pieces, step if can_indent else ""))


def _head(statement: Node) -> Span:
    """All of a simple statement, so that other edits in it nest, and else its keyword or brace."""
    first = statement.all_children[0]
    return first.span if not first.raw.is_named and first.type != "return" else statement.span


def _neighbours(node: Node) -> tuple[Node, Node | None]:
    siblings = node.parent.all_children if node.parent else [node]
    index = siblings.index(node)
    return siblings[index - 1], next(iter(siblings[index + 1 :]), None)


def _stands_alone(first: Node, last: Node) -> bool:
    """No macro makes both these statements and what is next to them."""
    following = _neighbours(last)[1]
    ends_alone = not following or last.span.end <= following.span.start
    starts_alone = _neighbours(first)[0].span.end <= first.span.start and not _may_have_header(first)
    return starts_alone and ends_alone and not first.has_error


def _may_have_header(statement: Node) -> bool:
    """A branch of the `#if` before it ends in the middle of a statement, as with `if (lane < 2)`."""
    document, gap = statement.tree.document, Span(_neighbours(statement)[0].span.end, statement.span.start)
    closed = (
        document.branch_at(each.start - 1) for each in document.directives_in(gap) if each.name == "endif"
    )
    bodies = (each.body for branch in closed if branch for each in branch.chain.branches)
    ends = (start + len(code) - 1 for start, end in bodies if (code := document.code[start:end].rstrip()))
    return any(document.code[each] not in ";{}" and not document.directive_at(each) for each in ends)


def _gives_value(statement: Node) -> bool:
    """As the last one of `({ ... })` does."""
    block = statement.parent
    is_expression = (
        block and block.parent and block.parent.type in ("parenthesized_expression", "argument_list")
    )
    return bool(block and is_expression and block.children[-1] == statement)


def _follows_pragma(statement: Node) -> bool:
    """Or a macro that stands for one, and so is not in the tree."""
    document, gap = statement.tree.document, Span(_neighbours(statement)[0].span.end, statement.span.start)
    between = document.code[slice(*gap)]
    return "pragma" in between or (bool(between.strip()) and not document.directives_in(gap))


def _starts_line(node: Node) -> bool:
    text, start = node.tree.document.text, node.span.start
    return not text[text.rfind("\n", 0, start) + 1 : start].strip()


def _indent(node: Node) -> str:
    document = node.tree.document
    line = document.line_text(document.position(node.span.start)[0])
    return line[: len(line) - len(line.lstrip())]


def _checked(node: Node, edit: Replacement) -> Replacement | None:
    """A guard repeats lines, so they must have no directive, and must be code that both builds compile."""
    document = node.tree.document
    is_own = document is node.tree.unit.document and not document.directive_at(edit.span.start)
    can_repeat = is_own and not document.directives_in(document.logical_lines(edit.span))
    return edit if can_repeat and is_shared(document.seen_by(edit.span.start)) else None
