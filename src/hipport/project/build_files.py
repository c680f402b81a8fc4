"""Tells build files by their names."""

import posixpath
import re

from hipport.project.discovery import is_source

CMAKE_LISTS, SETUP, SDIST_LIST = "CMakeLists.txt", "setup.py", "MANIFEST.in"
PYPROJECT = "pyproject.toml"
_MAKEFILE = re.compile(r"(?i)(gnu)?makefile([._-].*)?|.*\.(mk|mak|make|makefile)")
_BUILD_FILES = frozenset(
    {CMAKE_LISTS, SDIST_LIST, PYPROJECT, "meson.build", "meson.options", "meson_options.txt"}
    | {"Cargo.toml", "build.rs", "go.mod", "configure", "configure.ac", "SConstruct", "SConscript"}
)


def is_build_file(path: str) -> bool:
    name = posixpath.basename(path)
    is_script = name.endswith((".py", ".cmake", ".sh"))
    return is_script or name in _BUILD_FILES or is_makefile(name) or is_template(name)


def is_makefile(path: str) -> bool:
    return bool(_MAKEFILE.fullmatch(path.rpartition("/")[2]))


def is_template(path: str) -> bool:
    return path.endswith(".in") and is_source(path.removesuffix(".in"))
