"""Finds the headers that an extension module gets from Python and its packages."""

import sysconfig
from collections.abc import Collection, Iterator
from importlib.util import find_spec
from pathlib import Path

_PACKAGES = {"pybind11": ("include",), "nanobind": ("include",), "numpy": ("_core/include", "core/include")}


def python_folders(included: Collection[str]) -> Iterator[Path]:
    """Those of hipport's own Python, as far as these `#include` names ask for them."""
    packages = sorted(_PACKAGES.keys() & {name.partition("/")[0] for name in included})
    if packages or "Python.h" in included:
        yield Path(sysconfig.get_path("include"))
    for package in packages:
        if (found := find_spec(package)) and found.origin:
            yield from filter(Path.is_dir, (Path(found.origin).parent / each for each in _PACKAGES[package]))
