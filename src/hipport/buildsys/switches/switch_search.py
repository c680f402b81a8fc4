"""Tries a build's switches, the likeliest first, until a trial reaches the GPU code."""

import heapq
import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from fnmatch import fnmatchcase
from functools import cached_property
from typing import NamedTuple

from hipport.project.discovery import is_gpu_source
from hipport.syntax.regex import Regex

UNKNOWN = "\0"
"""Stands in a value for a part that only running the build would tell."""
GOAL = "MAKECMDGOALS"
"""The switch that names make's target."""
NAMES_GPU = Regex(r"(?i)cuda|gpu|nvcc|nvidia")
MAIN_SWITCH = Regex(
    r"(?i)(.*[_-]|use|with|enable|build)?(cuda|gpu|nvcc|nvidia)([_-](support|backend|enabled?))?"
)
"""The name of a switch for all of the GPU code, such as WITH_CUDA. CUDA_TESTS is none."""
_OTHER_PLATFORM = Regex(
    r"(?i)(?<![a-z])(hip|rocm|amd|sycl|opencl|metal|vulkan|win(32|64|dows)?|msvc|mingw|cygwin|darwin|apple"
    r"|osx|macos|android|ios|qnx|os|uname)(?![a-z])"
)
_OWN_HIP_OFF = Regex(r"(?i)(\w+_)?hip (off|0|no|false)")
"""A project's own HIP code may be its default, and take the place of the CUDA code."""
_NAME = Regex(r"\w[\w.-]*")
_SIDE_GOAL = Regex(r"(?i)test|check|bench|run|install|debug|profil|example")
_MOST_SWITCHES = 4
_MOST_STEPS = 60_000
_FEWEST_TRIALS, _MOST_TRIALS = 8, 100


class Switch(NamedTuple):
    name: str
    value: str


class Trial(NamedTuple):
    """What reading a build with some switches set has shown."""

    gpu_code: frozenset[str]
    """What it compiles for the GPU, in any words that tell the parts apart."""
    offered: tuple[Switch, ...]
    """The switches that could change its course."""
    steps: int


Switches = Mapping[str, str]


class Tree:
    """The project's files, by their paths from the root."""

    def __init__(self, paths: Collection[str], text: Callable[[str], str]) -> None:
        self.paths, self.text = paths, text

    @cached_property
    def gpu_sources(self) -> list[str]:
        return sorted(filter(is_gpu_source, self.paths))

    @cached_property
    def file_names(self) -> frozenset[str]:
        return frozenset(map(posixpath.basename, self.paths))

    @cached_property
    def _entries(self) -> dict[str, set[str]]:
        entries: dict[str, set[str]] = defaultdict(set)
        for path in self.paths:
            while path:
                path, _, name = path.rpartition("/")
                if name in entries[path or "."]:
                    break
                entries[path or "."].add(name)
        return dict(entries)

    def glob(self, folder: str, pattern: str) -> list[str]:
        """The files and folders that match, as seen from `folder`."""
        found = [""]
        for part in filter(None, pattern.split("/")):
            found = [
                posixpath.join(above, name)
                for above in found
                for name in self._matching(joined(folder, above), part)
            ]
        return found

    def _matching(self, folder: str, pattern: str) -> list[str]:
        names = self._entries.get(folder, set())
        if not any(sign in pattern for sign in "*?["):
            return [pattern] if pattern in names or pattern in (".", "..") else []
        return sorted(name for name in names if fnmatchcase(name, pattern))


def joined(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def is_for_other_platform(name: str) -> bool:
    return bool(_OTHER_PLATFORM.search(name))


def find_switches(read: Callable[[Switches], Trial]) -> dict[str, str] | None:
    """The switches with which the build compiles GPU code, or None if none were found."""
    try:
        return _search(read)
    except RecursionError:
        return None


def _search(read: Callable[[Switches], Trial]) -> dict[str, str] | None:
    queue: list[tuple[int, int, tuple[Switch, ...]]] = [(0, 0, ())]
    seen: set[frozenset[Switch]] = set()
    steps = trials = 0
    while queue and trials < _MOST_TRIALS and (steps < _MOST_STEPS or trials < _FEWEST_TRIALS):
        cost, _, chosen = heapq.heappop(queue)
        trial = read(dict(chosen))
        if trial.gpu_code:
            return _with_main_switches(read, dict(chosen), trial)
        steps, trials = steps + trial.steps + len(trial.offered) + 1, trials + 1
        for switch in _usable(trial, dict(chosen)) if len(chosen) < _MOST_SWITCHES else ():
            if (wider := frozenset([*chosen, switch])) not in seen:
                seen.add(wider)
                heapq.heappush(queue, (cost + _cost(switch), len(seen), (*chosen, switch)))
    return None


def _usable(trial: Trial, chosen: Switches) -> list[Switch]:
    return [
        switch
        for switch in dict.fromkeys(trial.offered)
        if switch.name not in chosen
        and _NAME.fullmatch(switch.name)
        and UNKNOWN not in switch.value
        and not switch.value.startswith("-")
        and (not is_for_other_platform(" ".join(switch)) or _OWN_HIP_OFF.fullmatch(" ".join(switch)))
    ]


def _is_main(switch: Switch) -> bool:
    if switch.name == GOAL:
        return switch.value == "all"
    return any(map(MAIN_SWITCH.fullmatch, switch))


def _cost(switch: Switch) -> int:
    """A variable goes before a target, which may build only a part."""
    if switch.name == GOAL:
        if _SIDE_GOAL.search(switch.value):
            return 9
        return 3 if _is_main(switch) or NAMES_GPU.search(switch.value) else 6
    return 2 if _is_main(switch) else 3 if NAMES_GPU.search(" ".join(switch)) else 4


def _with_main_switches(
    read: Callable[[Switches], Trial], chosen: dict[str, str], trial: Trial
) -> dict[str, str]:
    """A build may compile a little GPU code anyway, and the rest only when it is asked to."""
    for switch in list(filter(_is_main, _usable(trial, chosen)))[:_FEWEST_TRIALS]:
        wider = {switch.name: switch.value, **chosen}
        if (other := read(wider)).gpu_code > trial.gpu_code:
            chosen, trial = wider, other
    return chosen
