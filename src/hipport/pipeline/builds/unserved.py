"""Reports the builds that hipport cannot wire, and the GPU files that no known build compiles."""

import fnmatch
import posixpath
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from hipport.buildsys.files import TABLES
from hipport.model import Build, Finding, Severity, Span
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.workspace.load import is_named
from hipport.project.discovery import Role, is_gpu_source
from hipport.project.globs import Patterns
from hipport.syntax.regex import Regex

# A glob, or a name that is put together, may stand for any GPU file.
_ANY_GPU_FILE = Regex(
    r"""[*})"']\.cu\b|\*\.\W|\*["')\s]|\*\.c[*u]|aux_source_directory|["']cu["']|\s\.cu\b"""
)


class _System(NamedTuple):
    name: str
    files: Regex
    sign: Regex
    remedy: str


@cache
def _systems() -> list[_System]:
    rows = tomllib.loads((TABLES / "unserved.toml").read_text("utf-8"))["build"]
    return [
        _System(
            row["name"],
            Regex("|".join(map(fnmatch.translate, row["files"]))),
            Regex(row["sign"]),
            row["remedy"],
        )
        for row in rows
    ]


def coverage_findings(files: BuildFiles, builds: Sequence[Build]) -> Iterator[Finding]:
    sources = files.workspace.sources(Role.OWN)
    gpu_files = [path for path in sources if is_gpu_source(path) and is_named(files.project, path)]
    served = (build.path for build in builds)
    omitted = _not_named_in(files, [*files.own, *served], gpu_files) if builds else gpu_files
    if not omitted and set(sources).issuperset(files.project.paths):
        return  # As in most runs of a commit hook, which need not wait for the search.
    unserved = list(_unserved_builds(files))
    reported: set[str] = set()
    for path, system, span in unserved:
        if system.name in reported or not is_named(files.project, path):
            continue
        reported.add(system.name)
        paths = [each for each, other, _ in unserved if other is system]
        is_only_build = not builds or len(_not_named_in(files, paths, omitted)) < len(omitted)
        yield replace(
            files.finding(path, "build-unserved", system.name, span),
            severity=Severity.WARNING if is_only_build else Severity.NOTE,
            help=system.remedy.replace("$FOLDER", files.project.settings.folder),
        )
    # With no other, the printed command compiles the files by hand.
    if any(build.has_command for build in builds):
        yield from _omitted_files(files, _not_named_in(files, [path for path, _, _ in unserved], omitted))


def _unserved_builds(files: BuildFiles) -> Iterator[tuple[str, _System, Span]]:
    any_name = re.compile("|".join(system.files.pattern for system in _systems()))
    exclude = Patterns((*files.project.settings.exclude, *files.project.settings.cuda_only))
    own = (path for path, role in files.workspace.roles.items() if role is Role.OWN)
    candidates = [path for path in own if any_name.match(path.rpartition("/")[2]) and not exclude.match(path)]
    names = {path: posixpath.basename(path) for path in candidates}
    names |= {path: "script.sh" for path in files.shell_scripts if path not in names}
    for path in sorted(names, key=lambda path: (path.count("/"), path)):
        for system in _systems():
            if system.files.match(names[path]) and (found := system.sign.search(files.text(path))):
                yield path, system, Span(*found.span())
                break


def _not_named_in(files: BuildFiles, build_files: Sequence[str], sources: list[str]) -> list[str]:
    """Names are compared without folder and suffix, since a makefile often names only the object."""
    words: set[str] = set()
    for path in build_files if sources else ():
        text = files.text(path)
        if ".cu" in text and _ANY_GPU_FILE.search(text):
            return []
        words.update(re.findall(r"\w+", text))
    return [
        path for path in sources if not words.issuperset(re.findall(r"\w+", posixpath.basename(path))[:-1])
    ]


def _omitted_files(files: BuildFiles, omitted: list[str]) -> Iterator[Finding]:
    """One finding for each folder."""
    workspace = files.workspace
    includers = (p for p in workspace.sources(Role.OWN) if omitted and is_named(files.project, p))
    included = {target for path in includers for _, targets in workspace.includes(path) for target in targets}
    by_folder: dict[str, list[str]] = defaultdict(list)
    for path in omitted:
        if path not in included:
            by_folder[posixpath.dirname(path)].append(path)
    for first, *others in by_folder.values():
        more = f" or {len(others)} more in its folder" if others else ""
        yield files.finding(first, "build-omits-file", f"this file{more}")
