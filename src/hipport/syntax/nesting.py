"""How deeply a file may nest. Work grows faster than the depth does, and no real code comes near."""

from itertools import accumulate

from hipport.model import Span
from hipport.syntax.brackets import NONE
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import owned_guards, without_guards
from hipport.syntax.preprocessor.directives import OPENERS

DEEPEST = 256
"""What the C++ standard recommends that a compiler allow, for brackets and for `#if`s alike."""
_PEELED = 3
"""So many innermost levels are taken off before the count, which leaves few brackets."""
_AS_STEPS = bytes.maketrans(b"([{)]}", b"\x01\x01\x01\xff\xff\xff")
_NOT_BRACKETS = bytes(set(range(256)).difference(b"([{)]}"))


def too_deep(document: Document) -> tuple[Span, str] | None:
    """The first place that lies deeper than `DEEPEST`, and what nests there."""
    depth = 0
    if len(document.directives) > DEEPEST:  # Guards do not count, or a port could cross the limit.
        document = without_guards(document, owned_guards(document))
    for directive in document.directives:
        depth += (directive.name in OPENERS) - (directive.name == "endif")
        if depth > DEEPEST:
            return directive.name_span, "conditional directives"
    # A count is quick, but runs too high where two branches of an `#if` open the same brace.
    steps = document.code.encode("ascii", "ignore").translate(_AS_STEPS, _NOT_BRACKETS)
    for _ in range(_PEELED):
        steps = steps.replace(b"\x01\xff", b"")
    if max(accumulate(memoryview(steps).cast("b"), initial=0)) + _PEELED <= DEEPEST:
        return None
    depths = {NONE: 0}
    for index, parent in enumerate(document.brackets.parents):
        if document.brackets.texts[index] in "([{":
            depths[index] = depths[parent] + 1
            if depths[index] > DEEPEST:
                return Span(*document.brackets.tokens[index][1:]), "brackets"
    return None
