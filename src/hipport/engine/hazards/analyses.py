"""Importing this registers every analysis. A run in which no rule has an anchor never does."""

from collections.abc import Iterator

from hipport.engine.hazards import (  # noqa: F401
    bounds,
    callbacks,
    capability,
    collectives,
    fragments,
    launch_bounds,
    linkage,
    numerics,
    shared_size,
    spin_waits,
    spinlocks,
    storage_reuse,
    unset_memory,
    warp_synchronous,
    warp_width,
)
from hipport.engine.hazards.registry import REGISTERED, Found, Request, file_analysis
from hipport.model import Span

__all__ = ["REGISTERED", "Request"]

_LONGEST_STATEMENT = 2000


@file_analysis("statement")
def statement(request: Request) -> Iterator[Found]:
    """The rule's `find` is tried on the text around each anchor, so this works in any macro too."""
    document, find = request.unit.document, request.hazard.find
    for name, start, end in (each for each in request.tokens if document.is_code(each.start)):
        low, high = max(0, start - _LONGEST_STATEMENT), end + _LONGEST_STATEMENT
        first = max(low, *(document.code.rfind(each, low, start) + 1 for each in ";{}"))
        text = document.code[first : document.code.find(";", end, high) + 1 or high]
        if not find or find.search(" ".join(text.split())):
            yield Found(Span(start, end), name)
