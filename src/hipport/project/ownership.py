"""Tells the project's own code from copies of other projects, in folders such as `external`.

Only the files decide, so a checkout and an archive of it give the same answer.
"""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from hipport.rules.builtin_folder import BUILTIN_FOLDER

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
    return is_called(name, "third-party", "dependencies", "parts", "downloads")


def is_known_library(name: str) -> bool:
    return is_called(name, "portable-libraries", "nvidia-libraries")


def is_sample(path: str) -> bool:
    """`path` is relative to a package, and lies among its tests, examples or the like."""
    return any(is_called(name, "samples") for name in path.split("/")[:-1])


def bundled_files(paths: Iterable[str], text: Callable[[str], str]) -> dict[str, str]:
    """Those of `paths` that are copies of others' code, each with the folder of its package."""
    return dict(_bundled_below("", list(paths), text))


def _bundled_below(prefix: str, paths: list[str], text: Callable[[str], str]) -> Iterator[tuple[str, str]]:
    """`paths` are relative to `prefix`, which is the root or a package."""
    packages: dict[tuple[str, str], list[str]] = defaultdict(list)
    for path in paths:
        *folders, _ = parts = path.split("/")
        for index, name in enumerate(folders):
            if prefix and is_known_library(name):
                yield prefix + path, prefix + "/".join(folders[: index + 1])
                break
            if holds_packages(name):
                end = min(index + 2, len(folders))
                packages[name, prefix + "/".join(folders[:end])].append("/".join(parts[end:]))
                break
    for (parent, package), files in packages.items():
        nested = dict(_bundled_below(f"{package}/", files, text))
        if _is_own(parent, package, [file for file in files if f"{package}/{file}" not in nested], text):
            yield from nested.items()
        else:
            yield from ((f"{package}/{file}", package) for file in files)


def _is_own(parent: str, package: str, files: list[str], text: Callable[[str], str]) -> bool:
    """`parent` names the folder that holds the package. Files that lie loose in it count as one package."""
    name = package.rpartition("/")[2]
    if is_called(parent, "downloads") or is_known_library(name):
        return False
    offered = [file for file in files if not is_sample(file)]
    gpu_sources = [file for file in offered if file.lower().endswith(GPU_SUFFIXES)]
    if is_called(parent, "parts") and gpu_sources:
        return True  # Even with a licence, which stays with a fork.
    if any(is_called(file, "licence") for file in files if "/" not in file):
        return False
    if is_called(parent, "third-party"):
        notices = (_patterns()["notice"].search(text(f"{package}/{file}")) for file in gpu_sources)
        return bool(gpu_sources) and name != parent and not any(notices)
    return bool(gpu_sources) or any(file.lower().endswith(".cuh") for file in offered)
