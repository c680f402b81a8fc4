"""Tells the project's own code from copies of other projects, in folders such as `external`.

Only the names of files decide, so a checkout and an archive of it give the same answer.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from hipport.rules.ruleset import BUILTIN_FOLDER

GPU_SUFFIXES = (".cu", ".cu.cc", ".cu.cpp")


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    table = tomllib.loads((BUILTIN_FOLDER / "core/folders.toml").read_text("utf-8"))
    return {kind: re.compile(pattern, re.VERBOSE | re.IGNORECASE) for kind, pattern in table.items()}


@cache
def is_called(name: str, *kinds: str) -> bool:
    """Whether a name is of one of the kinds in `rules/core/folders.toml`."""
    return any(_patterns()[kind].fullmatch(name) for kind in kinds)


def holds_packages(name: str) -> bool:
    return is_called(name, "third-party", "dependencies", "downloads")


def is_known_library(name: str) -> bool:
    return is_called(name, "portable-libraries", "nvidia-libraries")


def is_sample(path: str) -> bool:
    """`path` is relative to a package, and lies among its tests, examples or the like."""
    return any(is_called(name, "samples") for name in path.split("/")[:-1])


def bundled_files(paths: Iterable[str]) -> dict[str, str]:
    """Those of `paths` that are copies of others' code, each with the folder of its package."""
    return dict(_bundled_below("", list(paths), in_package=False))


def _bundled_below(prefix: str, paths: list[str], in_package: bool) -> Iterator[tuple[str, str]]:
    """`paths` are relative to `prefix`, which is the root or a package of the project's own."""
    packages: dict[tuple[str, str], list[str]] = defaultdict(list)
    for path in paths:
        *folders, _ = parts = path.split("/")
        for index, name in enumerate(folders):
            if in_package and is_known_library(name):
                yield prefix + path, prefix + "/".join(folders[: index + 1])
                break
            if holds_packages(name):
                end = min(index + 2, len(folders))
                packages[name, "/".join(folders[:end])].append("/".join(parts[end:]))
                break
    for (parent, folder), files in packages.items():
        package = prefix + folder
        nested = dict(_bundled_below(f"{package}/", files, in_package=True))
        rest = [file for file in files if f"{package}/{file}" not in nested]
        if _is_own(parent, folder.rpartition("/")[2], rest):
            yield from nested.items()
        else:
            yield from ((f"{package}/{file}", package) for file in files)


def _is_own(parent: str, name: str, files: list[str]) -> bool:
    """Of the package `name` in the folder `parent`. Files that lie loose in `parent` go by its name."""
    if is_called(parent, "downloads") or is_known_library(name):
        return False
    has_licence = any(is_called(file, "licence") for file in files if "/" not in file)
    offered = [file for file in files if not is_sample(file)]
    has_gpu_source = any(file.lower().endswith(GPU_SUFFIXES) for file in offered)
    if is_called(parent, "third-party"):
        return has_gpu_source and not has_licence and name != parent
    # A project that compiles a copy's kernels as its own has forked it, and the licence stays with a fork.
    return has_gpu_source or (not has_licence and any(file.lower().endswith(".cuh") for file in offered))
