"""Reads the targets and links out of the makefiles that CMake has written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hipport.toolchain.build_steps import Link, invocations, steps_of

_DEPENDENCY = re.compile(r"(?m)^(?:(.+)/)?all: (.+)/all$")
_TOP = ""


@dataclass(frozen=True)
class CMakeFolder:
    """A target is named by its folder, such as `src/CMakeFiles/app.dir`. Other generators give none."""

    path: Path

    def text(self, name: str) -> str:
        file = self.path / name
        return file.read_text("utf-8", "surrogateescape") if file.is_file() else ""

    @cached_property
    def needs(self) -> Mapping[str, list[str]]:
        needs = defaultdict(list)
        for target, needed in _DEPENDENCY.findall(self.text("CMakeFiles/Makefile2").replace("\\ ", " ")):
            needs[target].append(needed)
        return needs

    @cached_property
    def default_targets(self) -> list[str]:
        reached = [_TOP]
        for target in reached:
            reached += [each for each in dict.fromkeys(self.needs.get(target, ())) if each not in reached]
        return [each for each in reached if each.endswith(".dir")]

    def optional(self, objects: Iterable[Path]) -> frozenset[Path]:
        """Those that the default target does not need."""
        folders = {self.path / target for target in self.default_targets}
        return frozenset(each for each in objects if self.needs and folders.isdisjoint(each.parents))

    def links(self) -> Iterator[Link]:
        """Of the default target."""
        for target in sorted(self.default_targets):
            for line in self.text(f"{target}/link.txt").splitlines():
                calls = invocations(line, (self.path / target).parents[1], may_expand=False)
                yield from (step for each in calls for step in steps_of(each) if isinstance(step, Link))
