"""Finds where a constant expression reads a static member through a reference."""

import re
from collections.abc import Iterator

from hipport.sema.symbols import entry_symbols, lookup
from hipport.sema.types import symbols_of, type_of
from hipport.syntax.regex import Regex
from hipport.syntax.unit import Unit

_ACCESS = Regex(r"(?<![\w.>:])(?P<OBJECT>[A-Za-z_]\w*)\s*\.(?=\s*([A-Za-z_]\w*)\b(?!\s*\())")


def static_accesses(unit: Unit, within: re.Match[str]) -> Iterator[re.Match[str]]:
    """Each `OBJECT.` in `within`, where OBJECT is a reference and what follows is a static member.

    If OBJECT's type is a template's parameter, some class must have such a member. Were it not static in the
    class that is meant, nvcc would have refused the expression.
    """
    for access in _ACCESS.finditer(unit.document.code, *within.span()):
        node = unit.node_at(*access.span(1)) if unit.entries(access[2]) else None
        owners = lookup(node) if node else []
        if node and node.parent and owners and all(each.is_reference for each in owners):
            anywhere = (s for entry in unit.entries(access[2]) for s in entry_symbols(unit, entry, access[2]))
            members = symbols_of(node.parent) if type_of(node) else anywhere
            if any("static" in each.specifiers for each in members):
                yield access
