"""Has make print what it would run, and makes the sources that it generates."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hipport.model import Build
from hipport.pipeline.verify.asking.answer import NO_RULE, Answer, Workshop
from hipport.project.discovery import is_source
from hipport.toolchain.build_steps import Compile, Link, invocations, steps_of

_DRY_RUN = ("--dry-run", "--always-make", "--keep-going", "--print-directory", "--debug=b", "-j1")
_FOLDER = re.compile(r"\S*make(?:\[\d+\])?: (Entering|Leaving) directory ['`](.*)'")
_TARGET = re.compile(r"\s*Must remake target ['`](.*)'\.")
_DONE = re.compile(r"\s*Successfully remade target file ")
_STOP = re.compile(r"(?m)^.*\*\*\* (.*)$|^with-rocm: error: (.*)$")
_MOVES_OBJECTS = re.compile(r"\b(rm|mv|cp)\s[^;&|]*\.o\b")
_FILE_NAME = re.compile(r"[\w./+-]+\.\w+")


class _Line(NamedTuple):
    folder: Path
    target: str
    text: str


def ask_make(shop: Workshop, build: Build) -> Answer:
    if not shutil.which("make"):
        return Answer(build, failure="make is not installed")
    with_rocm = [sys.executable, str(shop.project.root / shop.project.settings.folder / "with-rocm"), "make"]
    variables = dict(each.partition("=")[::2] for each in build.environment)
    answer = _dry_run(shop, build, with_rocm, variables)
    if answer.failure and shop.nvcc:
        # If the NVIDIA build stops too, the cause is this machine's and not the port's.
        path = os.pathsep.join([str(Path(shop.nvcc.path).parent), *os.get_exec_path()])
        for_cuda = _dry_run(shop, build, ["make"], {**variables, "PATH": path})
        if not for_cuda.failure:
            return replace(for_cuda, links=(), failure=answer.failure, works_for_cuda=True)
    return answer


def _dry_run(shop: Workshop, build: Build, make: list[str], variables: Mapping[str, str]) -> Answer:
    makefile = shop.copy / build.path
    given = [*build.arguments, *(each for each in shop.arguments if not each.startswith("-D"))]
    top = [*make, "-f", makefile.name]
    worked, printed = shop.run([*top, *_DRY_RUN, *given], makefile.parent, variables)
    steps, generators = _read(printed, makefile.parent)
    # One make may wait for a library that another only pretended to build.
    awaited = {Path(name).name for name in NO_RULE.findall(printed)}
    if files := [s.output for s in steps if s.output.name in awaited and s.output.is_relative_to(shop.copy)]:
        for file in files:
            file.parent.mkdir(parents=True, exist_ok=True)
            if not os.path.lexists(file):
                file.touch()
        worked, printed = shop.run([*top, *_DRY_RUN, *given], makefile.parent, variables)
        steps, generators = _read(printed, makefile.parent)
    settings = [each for each in given if "=" in each]
    for folder, target in generators:
        shop.run([*(top if folder == makefile.parent else make), *settings, target], folder, variables)
    stop = None if worked else _STOP.search(printed)
    said = stop[1] or stop[2] if stop else printed[-300:]
    return Answer(
        build,
        [step for step in steps if isinstance(step, Compile)],
        [step for step in steps if isinstance(step, Link)],
        failure="" if worked else " ".join(said.replace(f"{shop.copy}/", "").split()),
    )


def _read(printed: str, top: Path) -> tuple[list[Compile | Link], list[tuple[Path, str]]]:
    """The steps, and the targets that generate sources, each with its folder."""
    steps: list[Compile | Link] = []
    generators = []
    knows_objects = True
    for line in _lines(printed, top):
        found = [s for call in invocations(line.text, line.folder, may_expand=True) for s in steps_of(call)]
        knows_objects &= not ((steps or found) and _MOVES_OBJECTS.search(line.text))
        for step in found:
            steps.append(_globbed(step, steps) if knows_objects and isinstance(step, Link) else step)
        if line.target and not found and _names_absent_source(line):
            generators.append((line.folder, line.target))
    return steps, list(dict.fromkeys(generators))


def _globbed(link: Link, earlier: list[Compile | Link]) -> Link:
    """In a dry run, the shell finds nothing for `*.o`."""

    def matches(word: str) -> list[str]:
        pattern = os.path.normpath(link.folder / word)
        return sorted({str(step.output) for step in earlier if step.output.match(pattern)})

    words = ((matches(word) if "*" in word else []) or [word] for word in link.words)
    return link._replace(words=[each for found in words for each in found])


def _lines(printed: str, top: Path) -> Iterator[_Line]:
    folders, target = [top], ""
    for text in printed.replace("\\\n", " ").splitlines():
        if moved := _FOLDER.fullmatch(text):
            folders = [*folders, Path(moved[2])] if moved[1] == "Entering" else folders[:-1] or [top]
        elif remade := _TARGET.fullmatch(text):
            target = remade[1]
        elif _DONE.match(text):
            target = ""
        else:
            yield _Line(folders[-1], target, text)


def _names_absent_source(line: _Line) -> bool:
    """The target is one, or its recipe writes one by redirection."""
    written = [name for part in line.text.split(">")[1:] for name in _FILE_NAME.findall(part)[:1]]
    absent = (name for name in (line.target, *written) if not (line.folder / name).exists())
    return line.folder.is_dir() and any(map(is_source, absent))
