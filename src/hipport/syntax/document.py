"""One text and everything that is worked out about it, each part on first use."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection
from functools import cached_property, wraps
from itertools import accumulate
from operator import attrgetter
from typing import Any, Protocol, TypeVar, TypeVarTuple

from hipport.model import Span
from hipport.syntax.brackets import Brackets, match_brackets
from hipport.syntax.lexer import NAME, Token, mask, names_in
from hipport.syntax.preprocessor.directives import (
    Branch,
    Chain,
    Conditionals,
    Directive,
    find_conditionals,
    find_directives,
)
from hipport.syntax.preprocessor.macros import Macro, find_macros
from hipport.syntax.preprocessor.passes import Build, Builds
from hipport.syntax.regex import Regex

_Answer = TypeVar("_Answer")
_Owner = TypeVar("_Owner", bound="_HasMemo")
_Rest = TypeVarTuple("_Rest")
_MISSING: Any = object()
_START = attrgetter("start")
_SHORT_NAME = 4
"""Such a name is mostly found inside others, so it pays to compile a search for it."""
_MOST_SEARCHES = 100
"""For more names than this, one pass over all identifiers is quicker than a search for each."""


class Document:
    def __init__(self, text: str, builds: Builds, code: str | None = None) -> None:
        """`code` is the masked text. Pass it to hide more than comments and literals."""
        self.text = text
        self.builds = builds
        self.code = mask(text) if code is None else code
        self.memo: dict[Any, Any] = {}
        """For functions that are `memoized`."""
        self._known_uses: dict[str, list[Token]] = {}
        self._known_among: dict[frozenset[str], frozenset[str]] = {}

    @cached_property
    def directives(self) -> list[Directive]:
        return find_directives(self.code)

    @cached_property
    def _directive_starts(self) -> list[int]:
        return [directive.start for directive in self.directives]

    @cached_property
    def conditionals(self) -> Conditionals:
        return find_conditionals(self.directives, self.builds, len(self.code))

    @cached_property
    def macros(self) -> list[Macro]:
        return list(find_macros(self.directives))

    @cached_property
    def include_guard(self) -> Chain | None:
        """The `#ifndef X` around the whole file that starts with a bare `#define X`."""
        if not self.conditionals.chains:
            return None
        chain = self.conditionals.chains[0]
        test, *inner = self.directives_in(Span(chain.start, chain.end))[:2]
        defines_it = [(each.name, each.body.split()) for each in inner] == [
            ("define", [test.wants_undefined])
        ]
        is_last = not self.after(chain.end)
        return chain if defines_it and is_last and len(chain.branches) == 1 else None

    @cached_property
    def macro_inputs(self) -> list[tuple[str, set[str]]]:
        """Each macro, with the names in its body and in the conditions of the chain that defines it."""
        found = []
        for macro in self.macros:
            branch = self.branch_at(macro.name_start)
            tested = branch.chain.tested_names if branch else set()
            found.append((macro.name, tested.union(NAME.findall(self.code, *macro.body))))
        return found

    @cached_property
    def brackets(self) -> Brackets:
        return match_brackets(self.code, self.directives, self.conditionals)

    @cached_property
    def names_by_builds(self) -> dict[Build, frozenset[str]]:
        """The identifiers, grouped by the builds that see them."""
        regions = self.conditionals.regions
        if all(not branch or branch.seen_by is Build.ALL for _, branch in regions):
            return {Build.ALL: self.names}
        parts: dict[Build, list[str]] = defaultdict(list)
        ends = [*(region.start for region in regions[1:]), len(self.code)]
        for (start, branch), end in zip(regions, ends, strict=True):
            parts[branch.seen_by if branch else Build.ALL].append(self.code[start:end])
        return {seen_by: names_in("\n".join(code)) for seen_by, code in parts.items()}

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in(self.code)

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate([len(line) + 1 for line in self.text.split("\n")[:-1]], initial=0))

    @cached_property
    def _lines(self) -> list[str]:
        """So that the findings on one long line share one copy of it."""
        return [line.rstrip("\r") for line in self.text.split("\n")]

    def names_among(self, names: frozenset[str]) -> frozenset[str]:
        """Remembered, since each file that includes this one asks about a rule's names again."""
        if names not in self._known_among:
            self._known_among[names] = self.names & names
        return self._known_among[names]

    def occurrences(self, names: Collection[str]) -> list[Token]:
        """Every use of one of `names`, in source order."""
        # Of two sets or a dictionary's keys, only the smaller is gone through.
        present = self.names & names.keys() if isinstance(names, dict) else self.names.intersection(names)
        if len(present) <= 1:
            return list(self._uses(*present)) if present else []
        if len(present) > _MOST_SEARCHES:
            return [Token(m[0], *m.span()) for m in NAME.finditer(self.code) if m[0] in present]
        return sorted([use for name in present for use in self._uses(name)], key=_START)

    def _uses(self, name: str) -> list[Token]:
        if name not in self._known_uses:
            uses = self._known_uses[name] = []
            code, start = self.code, -1
            if len(name) <= _SHORT_NAME:
                word = re.escape(name)
                uses += (
                    Token(name, *each.span())
                    for each in re.finditer(rf"{word}(?<![\w$]{word})(?![\w$])", code)
                )
            while len(name) > _SHORT_NAME and (start := code.find(name, start + 1)) >= 0:
                if (match := NAME.match(code, start)) and match[0] == name:
                    uses.append(Token(name, start, start + len(name)))
        return self._known_uses[name]

    def branch_at(self, offset: int) -> Branch | None:
        regions = self.conditionals.regions
        return regions[bisect_right(regions, offset, key=_START) - 1].branch

    def seen_by(self, offset: int) -> Build:
        branch = self.branch_at(offset)
        return branch.seen_by if branch else Build.ALL

    def directive_at(self, offset: int) -> Directive | None:
        index = bisect_right(self._directive_starts, offset) - 1
        return self.directives[index] if index >= 0 and offset < self.directives[index].end else None

    def macro_at(self, offset: int) -> Macro | None:
        """The macro whose body holds `offset`."""
        index = bisect_right(self.macros, offset, key=attrgetter("name_start")) - 1
        return self.macros[index] if index >= 0 and self.macros[index].body.holds(offset) else None

    def directives_in(self, span: Span) -> list[Directive]:
        first, last = (bisect_right(self._directive_starts, at - 1) for at in span)
        return self.directives[first:last]

    def is_code(self, offset: int) -> bool:
        """Outside directives, or in a `#define`."""
        directive = self.directive_at(offset)
        return directive is None or directive.name == "define"

    def logical_lines(self, span: Span) -> Span:
        """The whole logical lines that hold `span`, with the last one's line end."""
        end = self.code.find("\n", max(span.end - 1, span.start))
        return Span(self.code.rfind("\n", 0, span.start) + 1, len(self.code) if end < 0 else end + 1)

    def before(self, offset: int) -> str:
        """The name or symbol that precedes `offset`."""
        code, end = self.code, offset
        while end and code[end - 1].isspace():
            start = max(0, end - _WINDOW)
            end = start + len(code[start:end].rstrip())
        if code.find("\n", end, offset) >= 0 and self.directive_at(end - 1) and not self.directive_at(offset):
            return ""
        if code[end - 1 : end] in _SINGLE_SYMBOLS:
            return code[end - 1]
        match = _LAST_TOKEN_REVERSED.match(code[max(0, end - _WINDOW) : end][::-1])
        return match[0][::-1] if match else ""

    def after(self, offset: int) -> str:
        """The name or symbol that follows `offset`."""
        match = _NEXT_TOKEN.match(self.code, offset)
        return match[1] if match else ""

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1]

    def line_text(self, line: int) -> str:
        return self._lines[line - 1]


class _HasMemo(Protocol):
    @property
    def memo(self) -> dict[Any, Any]: ...


def memoized(function: Callable[[_Owner, *_Rest], _Answer]) -> Callable[[_Owner, *_Rest], _Answer]:
    """Like `functools.cache`, but the first argument keeps the answers in its `memo`, so they go with it."""

    @wraps(function)
    def remembered(owner: _Owner, /, *rest: *_Rest) -> _Answer:
        answers: dict[object, _Answer] = owner.memo
        key = (function, owner, *rest)
        if (answer := answers.get(key, _MISSING)) is _MISSING:
            answer = answers[key] = function(owner, *rest)
        return answer

    return remembered


_WINDOW = 200
"""How far to look back at a time: more than the longest name."""
_SINGLE_SYMBOLS = frozenset("()[]{};,.=*&+<")
_LAST_TOKEN_REVERSED = Regex(r"\w+|::|>-|##|\S")
_NEXT_TOKEN = Regex(r"\s*(\w+|::|##|\S)")
