"""Compares the generated folder on disk with what it should hold."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from hipport.buildsys.files import cupy_helper, fast_math_flags
from hipport.buildsys.readme import README, render_readme
from hipport.emit import folder
from hipport.emit.compiler_flags import dialect_flags, fix_flags
from hipport.emit.folder import MANIFEST, Author, Manifest
from hipport.emit.header import Needs, render_headers
from hipport.emit.rtc_headers import render_rtc_headers
from hipport.engine.context import file_finding
from hipport.model import FileChange, Finding
from hipport.pipeline.convert.header_usage import find_ownership
from hipport.pipeline.convert.run_time_kernels import CUPY_HELPER
from hipport.pipeline.workspace.state import Workspace
from hipport.project.project import Project
from hipport.project.writing import PARTIAL_FILE, read_if_present
from hipport.rules.ruleset import RuleSet


def read_folder(project: Project) -> dict[str, bytes]:
    """The folder's files, by their path inside it."""
    top = project.root / project.settings.folder
    whole = (file for file in top.rglob("*") if file.is_file() and not PARTIAL_FILE.fullmatch(file.name))
    files = {file.relative_to(top).as_posix(): file for file in whole}
    return {
        name: content
        for name, file in sorted(files.items())
        if (content := read_if_present(file)) is not None
    }


def read_manifest(project: Project) -> Manifest | None:
    file = project.root / project.settings.folder / MANIFEST
    content = read_if_present(file)
    return None if content is None else folder.parse_manifest(str(file), content)


def render_folder(
    project: Project, workspace: Workspace, needs: Needs, glue: Mapping[str, str]
) -> dict[str, bytes]:
    """Every stamped file."""
    settings = project.settings
    needs |= Needs(enabled=workspace.enabled, disabled=workspace.disabled)
    files = render_headers(needs, find_ownership(workspace, needs), workspace.rules, settings.header)
    of_fixes = fix_flags(workspace.rules, workspace.disabled)
    flags = dialect_flags(settings.strict_aliasing, settings.fp_contract, of_fixes)
    files |= render_rtc_headers(
        files, settings.header, flags, fast_math_flags() if settings.fast_math else []
    )
    files |= cupy_helper() if CUPY_HELPER in needs.names else {}
    files |= {**glue, README: render_readme(settings, glue, of_fixes)}
    return {name: folder.stamped(name, text) for name, text in files.items()}


def _is_current(on_disk: bytes | None, wanted: bytes) -> bool:
    return on_disk is not None and folder.stamp_of(on_disk) == folder.stamp_of(wanted)


def _is_ours(name: str, on_disk: bytes | None) -> bool:
    return on_disk is None or folder.author(name, on_disk) is Author.HIPPORT


def updates(
    project: Project, on_disk: Mapping[str, bytes], wanted: Mapping[str, bytes]
) -> Iterator[FileChange]:
    """A file that the user wrote or edited is neither replaced nor deleted."""
    for name in sorted(on_disk.keys() | wanted.keys()):
        old, new = on_disk.get(name), wanted.get(name)
        if _is_ours(name, old) and not (new and _is_current(old, new)):
            yield FileChange(f"{project.settings.folder}/{name}", old, new)


def manifest_update(
    project: Project, on_disk: Mapping[str, bytes], manifest: Manifest | None
) -> list[FileChange]:
    old, new = on_disk.get(MANIFEST), folder.render_manifest(manifest) if manifest else None
    unchanged = (old and old.replace(b"\r\n", b"\n")) == new
    return [] if unchanged else [FileChange(f"{project.settings.folder}/{MANIFEST}", old, new)]


def outdated_files(
    project: Project,
    rules: RuleSet,
    on_disk: Mapping[str, bytes],
    wanted: Mapping[str, bytes],
    missing: list[str],
    glue: Collection[str],
) -> Iterator[Finding]:
    """`missing` are the names that the main header lacks."""
    # The glue's many files count as one, and as none if the whole folder is missing.
    glue_is_reported = not on_disk
    for name, content in wanted.items():
        path, old = f"{project.settings.folder}/{name}", on_disk.get(name)
        if name == README or _is_current(old, content):
            continue
        if not _is_ours(name, old):
            # A forwarding header of the user's own is a choice. An outdated edit of ours is an accident.
            if name == project.settings.header or folder.stamp_of(old or b""):
                yield file_finding(path, rules.lint("generated-file-edited"))
            continue
        if name in glue:
            if glue_is_reported:
                continue
            glue_is_reported = True
        state = "is missing" if old is None else "is out of date"
        if old is not None and missing and name == project.settings.header:
            state = f"lacks {', '.join(missing)}"
        yield replace(file_finding(path, rules.lint("generated-file-outdated"), state), pending=True)
