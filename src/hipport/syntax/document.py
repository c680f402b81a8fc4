"""One text and everything that is worked out about it, each part on first use."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property

from hipport.model import Span
from hipport.syntax.brackets import Brackets, match_brackets
from hipport.syntax.builds import Build, Builds
from hipport.syntax.directives import Branch, Conditionals, Directive, find_conditionals, find_directives
from hipport.syntax.lexer import NAME, Token, mask
from hipport.syntax.macros import Macro, find_macros


class Document:
    def __init__(self, text: str, builds: Builds, code: str | None = None) -> None:
        """`code` is the masked text. Pass it to hide more than comments and literals."""
        self.text = text
        self.builds = builds
        self.code = mask(text) if code is None else code

    @cached_property
    def directives(self) -> list[Directive]:
        return find_directives(self.code)

    @cached_property
    def conditionals(self) -> Conditionals:
        return find_conditionals(self.directives, self.builds, len(self.code))

    @cached_property
    def macros(self) -> list[Macro]:
        return list(find_macros(self.directives))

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
    def names_by_builds(self) -> dict[Build, set[str]]:
        """The identifiers, grouped by the builds that see them."""
        found: dict[Build, set[str]] = defaultdict(set)
        regions = self.conditionals.regions
        ends = [*(region.start for region in regions[1:]), len(self.code)]
        for (start, branch), end in zip(regions, ends, strict=True):
            found[branch.seen_by if branch else Build.ALL].update(NAME.findall(self.code, start, end))
        return dict(found)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset().union(*self.names_by_builds.values())

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def occurrences(self, names: Collection[str]) -> list[Token]:
        """Every use of one of `names`, in source order."""
        fewer, more = (names, self.names) if len(names) < len(self.names) else (self.names, names)
        uses = (use for name in fewer if name in more for use in self._uses(name))
        return sorted(uses, key=lambda token: token.start)

    def _uses(self, name: str) -> Iterator[Token]:
        start = -1
        while (start := self.code.find(name, start + 1)) >= 0:
            if (match := NAME.match(self.code, start)) and match[0] == name:
                yield Token(name, *match.span())

    def branch_at(self, offset: int) -> Branch | None:
        regions = self.conditionals.regions
        return regions[bisect_right(regions, offset, key=lambda region: region.start) - 1].branch

    def seen_by(self, offset: int) -> Build:
        branch = self.branch_at(offset)
        return branch.seen_by if branch else Build.ALL

    def directive_at(self, offset: int) -> Directive | None:
        index = bisect_right(self.directives, offset, key=lambda directive: directive.start) - 1
        return self.directives[index] if index >= 0 and offset < self.directives[index].end else None

    def directives_in(self, span: Span) -> list[Directive]:
        first, last = (bisect_right(self.directives, at - 1, key=lambda d: d.start) for at in span)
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
        end = offset
        while end and self.code[end - 1].isspace():
            end -= 1
        if end and not self.directive_at(offset) and self.directive_at(end - 1):
            return ""
        match = _LAST_TOKEN.search(self.code, max(0, end - 100), end)
        return match[0] if match else ""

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
        starts = self._line_starts
        return self.text[starts[line - 1] : starts[line] if line < len(starts) else None].rstrip("\r\n")


_LAST_TOKEN = re.compile(r"(?:\b\w+|::|->|##|\S)\Z")
_NEXT_TOKEN = re.compile(r"\s*(\w+|::|##|\S)")
