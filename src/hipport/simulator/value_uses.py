"""What a function does with a value that it loads. Sound code often loads what does not matter."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hipport.simulator.ir import INSTRUCTION, NAME, split_list
from hipport.simulator.sites import Flag

_LOCAL = re.compile(rf"%{NAME}")
_MOVES = frozenset(
    {
        "phi",
        "bitcast",
        "freeze",
        "extractelement",
        "insertelement",
        "shufflevector",
        "extractvalue",
        "insertvalue",
    }
)
_ACTS = frozenset({"br", "switch", "load", "store", "atomicrmw", "cmpxchg", "call", "ret"})
_ARITHMETIC_CALL = re.compile(r"@llvm\.(?!amdgcn|mem)")
_LONGEST_CHAIN = 8


class _Use(NamedTuple):
    block: str
    result: str
    opcode: str
    operands: str


class ValueUses:
    def __init__(self, blocks: Mapping[str, Sequence[str]], successors: Mapping[str, Sequence[str]]) -> None:
        self._successors = successors
        self._returning = {label for label, lines in blocks.items() if lines[-1].startswith("  ret")}
        self._inevitable: dict[tuple[str, str], bool] = {}
        self._uses: dict[str, list[_Use]] = defaultdict(list)
        for label, lines in blocks.items():
            for parts in filter(None, map(INSTRUCTION.match, lines)):
                use = _Use(label, (parts[1] or "").removesuffix(" = "), parts[2], parts[3])
                for name in _LOCAL.findall(use.operands):
                    self._uses[name].append(use)

    def is_used(self, name: str) -> bool:
        return name in self._uses

    def of_load(self, name: str, block: str, is_typed: bool) -> Flag:
        """`is_typed` says that the source names this very scalar, so it is no padding and no bit-field."""
        found = Flag.DISCARDED
        pending, seen = [(name, block, 0)], {name}
        for value, home, operations in pending:
            for use in self._uses.get(value, ()):
                if use.opcode == "select" and not split_list(use.operands)[0].endswith(f" {value}"):
                    continue  # The optimiser loads early what a condition may then drop.
                if not operations and self._may_not_matter(use, home, is_typed):
                    found &= ~Flag.DISCARDED
                elif not (operations or is_typed) and _stores(use, value):
                    found = Flag.COPIED
                elif _acts(use) or operations == _LONGEST_CHAIN:
                    return Flag.COMPUTED_ON
                elif use.result not in seen:
                    seen.add(use.result)
                    pending.append((use.result, use.block, operations + (use.opcode not in _MOVES)))
        return found

    def may_decide_a_branch(self, name: str) -> bool:
        pending, seen = [(name, 0)], {name}
        for value, operations in pending:
            for use in self._uses.get(value, ()):
                if _acts(use):
                    if use.opcode in ("br", "switch", "call", "ret"):
                        return True
                elif use.result not in seen and operations < _LONGEST_CHAIN:
                    seen.add(use.result)
                    pending.append((use.result, operations + 1))
        return False

    def _may_not_matter(self, use: _Use, home: str, is_typed: bool) -> bool:
        if use.opcode == "ret" or (use.opcode == "and" and not is_typed):
            return True
        return use.opcode != "phi" and not self._always_reaches(home, use.block)

    def _always_reaches(self, start: str, goal: str) -> bool:
        if (start, goal) not in self._inevitable:
            pending, seen = [start], {start, goal}
            while pending and pending[-1] not in self._returning:
                following = set(self._successors[pending.pop()]) - seen
                seen |= following
                pending += following
            self._inevitable[start, goal] = start == goal or not pending
        return self._inevitable[start, goal]


def _stores(use: _Use, value: str) -> bool:
    return use.opcode == "store" and split_list(use.operands)[0].endswith(f" {value}")


def _acts(use: _Use) -> bool:
    return use.opcode in _ACTS and not (use.opcode == "call" and _ARITHMETIC_CALL.search(use.operands))
