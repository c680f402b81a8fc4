"""What the search for builds knows of the project, and what it has to report."""

import posixpath
import tomllib
from collections.abc import Mapping
from typing import Any

from hipport.buildsys.switches.switch_search import Switches, Tree
from hipport.model import Finding
from hipport.pipeline.builds.discover import BuildFiles
from hipport.project.discovery import Role
from hipport.syntax.regex import Regex

NAMES_GPU_CODE = Regex(r"(?im)^[^#\n]*?(\bnvcc\b|\.cu\b)")


class Inquiry:
    def __init__(self, files: BuildFiles) -> None:
        self.files, self.text = files, files.text
        self.tree = Tree(
            {p for p, role in files.workspace.roles.items() if role is not Role.IGNORED}, files.text
        )
        self.findings: list[Finding] = []
        self.unsolved: set[str] = set()
        """The builds for which no switch was found that leads to the GPU code."""

    def outermost(self, *names: str) -> list[str]:
        return list(filter(self.files.is_relevant, self.files.outermost(*names)))

    def settle(self, path: str, switches: Switches | None) -> Switches:
        """Takes the result of a search, and keeps a record if it failed."""
        if switches is None:
            self.unsolved.add(path)
        return switches or {}

    def table(self, path: str, *keys: str) -> Mapping[str, Any]:
        """Of a TOML file. The build itself says what is wrong with one that cannot be parsed."""
        try:
            table = tomllib.loads(self.text(path))
        except (tomllib.TOMLDecodeError, RecursionError):
            return {}
        for key in keys:
            table = inner if isinstance(inner := table.get(key), dict) else {}
        return table


def folder_of(path: str) -> str:
    return posixpath.dirname(path) or "."


def definitions(switches: Switches, prefix: str = "") -> tuple[str, ...]:
    return tuple(f"{prefix}{name}={value}" for name, value in switches.items())
