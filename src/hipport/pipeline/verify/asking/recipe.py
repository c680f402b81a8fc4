"""Joins what the builds say into one compile database, with the project's own paths."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hipport.model import Build, BuildKind
from hipport.pipeline.verify.asking.answer import Answer, Workshop
from hipport.pipeline.verify.asking.ask_cmake import ask_cmake
from hipport.pipeline.verify.asking.ask_make import ask_make
from hipport.project.discovery import is_source
from hipport.simulator.project_copy import update_copy
from hipport.toolchain.build_steps import Compile, Link
from hipport.toolchain.database import Database

ASKERS = {BuildKind.CMAKE: ask_cmake, BuildKind.MAKE: ask_make}
_FOLDER_FLAG = re.compile(r"(-I|-isystem=?|--include-path=?|-iquote)(.*)", re.DOTALL)


@dataclass(frozen=True)
class Recipe:
    """How the project is built, as far as that is known."""

    database: Database | None = None
    links: Sequence[Link] = ()
    optional: frozenset[Path] = frozenset()
    """The objects that the default target does not need."""
    answers: Sequence[Answer] = ()
    """Empty if the database was found on disk."""


def ask_builds(shop: Workshop, builds: Sequence[Build], gpu_files: Sequence[str]) -> Recipe:
    """A build is left out if the earlier ones compile all of `gpu_files` in its folder."""
    update_copy(shop.project.root, shop.copy, shop.state / "copied.json")
    for stale in list(_generated(shop)):
        (shop.copy / stale).unlink()
    answers: list[Answer] = []
    wanted = {shop.copy / path for path in gpu_files}
    for build in builds:
        folder = (shop.copy / build.path).parent
        if not answers or any(file.is_relative_to(folder) for file in wanted):
            answers.append(ASKERS[build.kind](shop, build))
            wanted -= {each.source for each in answers[-1].compiles}
    generated = _set_aside(shop)
    records = [_record(shop, each, generated) for answer in answers for each in answer.compiles]
    return Recipe(
        Database(shop.project.root / answers[0].build.path, records) if records else None,
        [link for answer in answers for link in answer.links],
        frozenset().union(*(answer.optional for answer in answers)),
        answers,
    )


def _generated(shop: Workshop) -> Iterator[Path]:
    """The sources that a build has written into the copy, from its top."""
    for folder, subfolders, files in os.walk(shop.copy):
        subfolders[:] = [name for name in subfolders if name != ".git"]
        paths = (Path(folder, name).relative_to(shop.copy) for name in filter(is_source, files))
        yield from (path for path in paths if not os.path.lexists(shop.project.root / path))


def _set_aside(shop: Workshop) -> list[Path]:
    """In a folder of their own, so that their includes lead to the project's files and not to copies."""
    shutil.rmtree(shop.state / "generated", ignore_errors=True)
    paths = [path for path in _generated(shop) if (shop.copy / path).is_file()]
    for path in paths:
        (shop.state / "generated" / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(shop.copy / path, shop.state / "generated" / path)
    return paths


def _record(shop: Workshop, step: Compile, generated: Sequence[Path]) -> dict[str, object]:
    root, aside = shop.project.root, shop.state / "generated"

    def in_project(path: Path) -> Path:
        return Path(os.path.normpath(root / os.path.relpath(path, shop.copy)))

    folder = in_project(step.folder) if step.folder.is_relative_to(shop.copy) else step.folder
    is_copy = step.source.is_relative_to(shop.copy) or not step.source.exists()
    source = in_project(step.source) if is_copy and in_project(step.source).exists() else step.source
    words: list[str] = []
    searched = [in_project(step.source).parent] if step.source.is_relative_to(shop.copy) else []
    remaining = iter(word.replace(str(shop.copy), str(root)) for word in step.words)
    for word in remaining:
        if not (flag := _FOLDER_FLAG.fullmatch(word)):
            words.append(word)
            continue
        value = flag[2] or next(remaining, "")
        for name in value.split(",") if step.words[0].endswith("nvcc") else [value]:
            named = Path(os.path.normpath(folder / name))
            # The stand-in toolkit's headers are the port's, which the real nvcc must not see.
            if named.resolve() not in (top / shop.project.settings.folder for top in (root, shop.copy)):
                words += [f"-I{named}"] if "system" not in flag[1] else ["-isystem", str(named)]
                searched.append(named)
    beside = (aside / each.relative_to(root) for each in searched if each.is_relative_to(root))
    more = [*filter(Path.is_dir, beside), *(aside / path.parent for path in generated)]
    if source.is_relative_to(shop.copy) and (aside / source.relative_to(shop.copy)).is_file():
        source, more = aside / source.relative_to(shop.copy), [searched[0], *more]
    words += [f"-I{each}" for each in dict.fromkeys(more)]
    arguments = [*words, "-c", str(source), "-o", str(step.output)]
    return {"directory": str(folder), "file": str(source), "arguments": arguments}
