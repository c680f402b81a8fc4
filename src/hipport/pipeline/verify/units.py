"""Chooses the files that `verify` compiles, each with its flags."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hipport.pipeline.compile_commands import CommandMaker
from hipport.pipeline.verify.asking.recipe import Recipe
from hipport.pipeline.workspace.load import is_named
from hipport.project.build_files import is_build_file
from hipport.project.discovery import Role, is_source
from hipport.toolchain.commands import Command, Language
from hipport.toolchain.database import Entry

_OF_THE_PORT = re.compile(r"(?i:cuda)|USE_ROCM|\bcu[A-Z]|\bhip[A-Z]")
_COMMENT = re.compile(r"(?m)#.*")


class Unit(NamedTuple):
    path: str
    """From the root, or absolute for a file that the build generates or takes from elsewhere."""
    command: Command
    outputs: tuple[Path, ...]
    """What the build calls the object."""
    is_listed: bool
    """Its flags are the build's."""
    is_optional: bool
    """The build was read, and its default target does not compile the file."""

    @property
    def is_gpu_code(self) -> bool:
        return self.command.language is Language.HIP


@dataclass(frozen=True)
class UnitChooser:
    maker: CommandMaker
    recipe: Recipe

    @cached_property
    def _listed(self) -> list[str]:
        root, roles = self.maker.project.root, self.maker.workspace.roles
        sources = self.maker.database.sources if self.maker.database else []
        paths = {file: file.relative_to(root).as_posix() for file in sources if file.is_relative_to(root)}
        return [paths[file] if paths.get(file) in roles else str(file) for file in sources]

    def files_of(self, named: str) -> list[str]:
        """A header stands for the files that include it."""
        maker = self.maker
        if maker.is_header(named):
            paths = [path for path in maker.units(".") if named in maker.workspace.reached_from([path])]
        else:
            paths = maker.units(named)
        return [path for path in paths if path in maker.workspace.roles and self._is_compiled(path)]

    def _is_compiled(self, path: str) -> bool:
        if self.maker.is_gpu_file(path):
            return True
        is_wanted = self._is_built(path) or path in self.maker.project.named
        return is_source(path) and (is_wanted or is_of_the_port(self.maker, path))

    def _is_built(self, path: str) -> bool:
        return any(entry.output not in self.recipe.optional for entry in self.maker.entries(path))

    def other_files(self) -> Iterator[str]:
        """Bundled and generated files, which are compiled where the links need them."""
        project, roles = self.maker.project, self.maker.workspace.roles
        for path in self._listed if self.recipe.links else ():
            is_asked_for = is_named(project, path) if path in roles else "." in project.named
            if is_asked_for and roles.get(path) not in (Role.OWN, Role.CUDA_ONLY) and self._is_built(path):
                yield path

    def units(self, path: str) -> Iterator[Unit]:
        """One for each set of flags."""
        entries = self.maker.entries(path)
        built = [entry for entry in entries if entry.output not in self.recipe.optional]
        outputs: dict[Command, list[Path]] = {}
        ways: Sequence[Entry | None] = built or entries[:1]
        for entry in ways or [None]:
            made = outputs.setdefault(self.maker.command(path, entry), [])
            made += [entry.output] if entry and entry.output else []
        is_optional = self._is_complete and not built and path not in self.maker.project.named
        return (
            Unit(path, command, tuple(made), bool(entries), is_optional) for command, made in outputs.items()
        )

    @cached_property
    def _is_complete(self) -> bool:
        """A build that stopped half way, or that compiles no GPU file, says nothing of the other files."""
        stopped = any(each.failure and not each.works_for_cuda for each in self.recipe.answers)
        return not stopped and self.builds_gpu_code

    @cached_property
    def builds_gpu_code(self) -> bool:
        return any(self._is_built(path) and self.maker.is_gpu_file(path) for path in self._listed)

    def objects(self, paths: Sequence[str] | None = None) -> list[Path]:
        """Those that the build makes from `paths`, or from all files."""
        entries = (e for path in (self._listed if paths is None else paths) for e in self.maker.entries(path))
        return [entry.output for entry in entries if entry.output]


def is_of_the_port(maker: CommandMaker, path: str) -> bool:
    """It uses CUDA, by itself or in a header."""
    workspace = maker.workspace
    return any(
        _OF_THE_PORT.search(workspace.document(each).code)
        or any(is_toolkit_header(maker, include.name) for include, _ in workspace.includes(each))
        for each in workspace.reached_from([path])
    )


def is_toolkit_header(maker: CommandMaker, name: str) -> bool:
    rules = maker.workspace.rules
    return bool(rules.forwarding(name) or rules.include_lint(name) or name.startswith(("thrust/", "hip/")))


def is_named_by_a_build(maker: CommandMaker, path: str, anywhere: bool) -> bool:
    """So that an option or another target may build it. With no build file, every file counts.

    Its name without a suffix counts, as in a list of tests, and so does a glob. Both count in the file's
    own folder and in a build file that names that folder, or with `anywhere` in any.
    """
    workspace = maker.workspace
    files = [each for each, role in workspace.roles.items() if role is Role.OWN and is_build_file(each)]
    file = PurePosixPath(path)
    name = re.compile(rf"(?<![\w-]){re.escape(file.stem)}({re.escape(file.suffix)}|\.o)\b")
    loosely = re.compile(rf"\*{re.escape(file.suffix)}\b|(?<![\w.-]){re.escape(file.stem)}(?![\w./-])")
    folder = re.compile(rf"(?<![\w.-]){re.escape(file.parent.name)}(?![\w.-])")

    def is_named_in(build_file: str) -> bool:
        text = _COMMENT.sub("", workspace.text(build_file))
        home = PurePosixPath(build_file).parent
        is_near = anywhere or home == file.parent or (home in file.parents and folder.search(text))
        return bool(name.search(text) or (is_near and loosely.search(text)))

    return not files or any(map(is_named_in, files))
