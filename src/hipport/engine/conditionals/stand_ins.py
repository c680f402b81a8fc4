"""Tells whether the ROCm build has something in the place of a name that only the CUDA build sees."""

from collections.abc import Collection

from hipport.model import Span
from hipport.syntax.document import Document
from hipport.syntax.index import index_of
from hipport.syntax.lexer import NAME, Token
from hipport.syntax.preprocessor.passes import ROCM_MACROS, Build
from hipport.syntax.regex import Regex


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
    whole_function = index_of(document).function_at(hidden.chain.start) is None
    differs_by_name = 0 <= missing <= document.code.count(token.text, *hidden.body)
    return differs_by_name and (bool(directive or others) or not whole_function)
