"""Works out what `init` adds. It only ever makes a file or inserts lines."""

import os
import posixpath
import re
import shlex
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from hipport.model import FileChange, HipportError
from hipport.pipeline.convert.compat_folder import read_manifest
from hipport.pipeline.init import team_text
from hipport.pipeline.init.install_source import check_source, installed_source, repository_and_revision
from hipport.project.discovery import with_its_folders
from hipport.project.encoding import decode, encode
from hipport.project.history import remote_addresses, repository_top
from hipport.project.project import Project, open_project
from hipport.project.settings import Settings, has_settings
from hipport.project.writing import read_if_present
from hipport.project.yaml_additions import read_mapping, with_entry, with_item

_HOOKS, _GITLAB, _WORKFLOWS = ".pre-commit-config.yaml", ".gitlab-ci.yml", ".github/workflows"
# GitHub and GitLab evaluate these even inside quotes.
_NOT_TEXT_IN_CI = re.compile(r"\$\{\{|\$\[\[")
_RUNS_CHECK = re.compile(r"(?m)^[^#\n]*?(?:\bhipport check\b(?P<arguments>.*)|\buses:.*/hipport@)")


class Addition(NamedTuple):
    """What becomes of one file. With neither a change nor a problem, it already has what `init` would add."""

    path: str
    what: str
    change: FileChange | None = None
    problem: str = ""
    snippet: str = ""
    """What a person is to add, if there is a problem."""


@dataclass(frozen=True)
class Setup:
    top: Path
    """The top of the repository, to which the paths are relative."""
    additions: Sequence[Addition]
    left_to_do: Sequence[str]


def plan_setup(path: str | None, hosts: Collection[str], source: str | None) -> Setup:
    """With no `hosts`, the repository's files and remotes say which CI it uses."""
    project = _project(path)
    top = repository_top(project.root)
    folder = project.root.relative_to(top).as_posix()
    if source is not None:
        check_source(source)
    source = source or installed_source()
    for text in (folder, source or ""):
        if _NOT_TEXT_IN_CI.search(text) or not text.isprintable():
            raise HipportError(f"{text}: a CI file cannot hold this name as plain text")
    hosts = hosts or _hosts(top)
    hook = _hook(top, folder, source)
    jobs = [
        job(top, folder, source) for host, job in (("github", _github), ("gitlab", _gitlab)) if host in hosts
    ]
    left_to_do = _left_to_do(
        project, top, source, bool(hook.change), [job.path for job in jobs if job.change]
    )
    return Setup(top, [_settings(top, project.root), hook, *jobs], list(left_to_do))


def _project(path: str | None) -> Project:
    """A folder that is named becomes a root, unless that would split a project that is already set up."""
    project = open_project(path or ".")
    named = project.root / project.paths[0]
    if not named.is_dir():
        raise HipportError(f"{path}: not a folder")
    if path is None or has_settings(project.root) or (project.root / project.settings.folder).is_dir():
        return project
    return Project(named, Settings(), (".",))


def _hosts(top: Path) -> list[str]:
    in_use = [host for host, path in (("github", _WORKFLOWS), ("gitlab", _GITLAB)) if (top / path).exists()]
    return in_use or ["gitlab" if "gitlab" in remote_addresses(top).lower() else "github"]


def _settings(top: Path, root: Path) -> Addition:
    path, what = (root / "hipport.toml").relative_to(top).as_posix(), "the settings"
    if has_settings(root):
        return Addition(
            path if (top / path).is_file() else path.removesuffix("hipport.toml") + "pyproject.toml", what
        )
    return _added(top, path, what, team_text.SETTINGS, lambda _: team_text.SETTINGS)


def _added(top: Path, path: str, what: str, snippet: str, add: Callable[[str], str]) -> Addition:
    """`add` gives the file's new text, or raises ValueError."""
    before = read_if_present(top / path)
    try:
        source = decode(path, before or b"")
        if (text := add(source.text)) == source.text:
            return Addition(path, what)
        if Path(os.path.realpath(top / path)) != top / path:
            raise ValueError("it lies behind a symbolic link")
    except ValueError as error:
        return Addition(path, what, problem=str(error), snippet=snippet)
    return Addition(path, what, FileChange(path, before, encode(source, text)))


def _hook(top: Path, folder: str, source: str | None) -> Addition:
    hook = team_text.hook(folder, source)

    def add(text: str) -> str:
        hooks = (each for repo in _mappings(read_mapping(text), "repos") for each in _mappings(repo, "hooks"))
        return text if any(_checks(each, folder) for each in hooks) else with_item(text, "repos", hook)

    return _added(top, _HOOKS, "the commit hook", hook, add)


def _mappings(parent: dict[str, Any], key: str) -> list[dict[str, Any]]:
    items = parent.get(key)
    return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []


def _checks(hook: dict[str, Any], folder: str) -> bool:
    """It is hipport's, and is not kept to some other folder."""
    if not re.search(r"\bhipport[ -](check|convert)\b", f"{hook.get('id')} {hook.get('entry')}"):
        return False
    kernel = "a.cu" if folder == "." else f"{folder}/a.cu"
    files, exclude = str(hook.get("files", "")), str(hook.get("exclude", "^$"))
    with suppress(re.error):
        return bool(re.search(files, kernel) and not re.search(exclude, kernel))
    return True


def _runs_check(top: Path, text: str, folder: str) -> bool:
    """A job checks `folder`, or one around it."""
    for found in _RUNS_CHECK.finditer(text):
        arguments = (found["arguments"] or "").rstrip()
        if "'hipport" in found[0] and arguments.endswith("'"):
            arguments = arguments[:-1].replace("''", "'")
        try:
            words = shlex.split(arguments, comments=True)
        except ValueError:  # The quote that ends a string of YAML.
            words = arguments.rstrip("\"'").split()
        named = {posixpath.normpath(word) for word in words if os.path.isdir(top / word)}  # noqa: PTH112
        if not named or not named.isdisjoint(with_its_folders(folder)):
            return True
    return False


def _github(top: Path, folder: str, source: str | None) -> Addition:
    what = "the GitHub workflow"
    existing = sorted(file for file in (top / _WORKFLOWS).glob("*.y*ml") if file.is_file())
    for file in existing:
        if _runs_check(top, (read_if_present(file) or b"").decode("utf-8", "replace"), folder):
            return Addition(f"{_WORKFLOWS}/{file.name}", what)
    name = _free_name(folder, {file.stem.lower() for file in existing})
    workflow = team_text.github_workflow(name, folder, source)
    return _added(top, f"{_WORKFLOWS}/{name}.yml", what, workflow, lambda text: text or workflow)


def _gitlab(top: Path, folder: str, source: str | None) -> Addition:
    def add(text: str) -> str:
        if _runs_check(top, text, folder):
            return text
        pipeline = read_mapping(text)
        name = _free_name(folder, {str(key).lower() for key in pipeline})
        return with_entry(text, team_text.gitlab_job(name, folder, source, _stage(pipeline)))

    snippet = team_text.gitlab_job(team_text.job_name(folder), folder, source, "test")
    return _added(top, _GITLAB, "the GitLab job", snippet, add)


def _free_name(folder: str, taken: Collection[str]) -> str:
    first = team_text.job_name(folder)
    names = (f"{first}-{number}" if number > 1 else first for number in count(1))
    return next(name for name in names if name.lower() not in taken)


def _stage(pipeline: dict[str, Any]) -> str:
    """One that the pipeline has. Every pipeline has `.pre`, whatever the files that it includes say."""
    stages = pipeline.get("stages", [] if "include" in pipeline else ["test"])
    return "test" if isinstance(stages, list) and "test" in stages else ".pre"


def _left_to_do(
    project: Project, top: Path, source: str | None, has_new_hook: bool, new_jobs: Sequence[str]
) -> Iterator[str]:
    if not (top / ".git").exists():
        yield "Make this folder a git repository, with `git init`."
    manifest = read_manifest(project)
    if manifest is None:
        root = shlex.quote(os.path.relpath(project.root))
        yield f"Port the project, with `hipport convert {root}`. The check fails until then."
    elif "." not in manifest.paths:
        yield (
            f"The port was made for {', '.join(sorted(manifest.paths))}, "
            "and the check covers the whole project. Convert any other CUDA code, or list it in the "
            "`exclude` setting."
        )
    if has_new_hook:
        needs = "" if repository_and_revision(source) else " The hook runs the hipport that is on PATH."
        yield f"Run `pre-commit install` in each clone.{needs}"
    if new_jobs and not source:
        yield (
            f"Tell CI where to get hipport: set the CI variable {team_text.SOURCE_VARIABLE} to "
            f"git+URL@TAG-OR-COMMIT, or write that after `pip install` in {' and '.join(new_jobs)}. "
            "The job fails until then."
        )
    elif new_jobs and source and ("://" not in source or "file://" in source):
        yield f"See that pip finds {source} on the CI machine, from the top of the repository."
