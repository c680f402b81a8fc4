"""Compares the generated folder on disk with what it should hold."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from hipport.buildsys.files import cupy_helper, fast_math_flags
from hipport.buildsys.readme import README, render_readme
from hipport.emit import folder
from hipport.emit.compiler_flags import dialect_flags, fix_flags
from hipport.emit.folder import MANIFEST, Author, Manifest
from hipport.emit.header import render_headers
from hipport.emit.needs import Needs, every_helper
from hipport.emit.rtc_headers import render_rtc_headers
from hipport.engine.context import file_finding
from hipport.model import FileChange, Finding, Style
from hipport.pipeline.convert.header_usage import find_ownership
from hipport.pipeline.convert.run_time_kernels import COMPILING_NAMES, CUPY_HELPER
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role
from hipport.project.project import Project
from hipport.project.writing import PARTIAL_FILE, read_if_present
from hipport.rules.ruleset import RuleSet
from hipport.syntax.guard_marks import find_guards
from hipport.syntax.lexer import names_in

_IN_CONFLICT = "has a merge conflict"
_STYLE_NOTE = "This port is in the `{}` style.\n"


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


def style_of(project: Project, workspace: Workspace, manifest: Manifest | None) -> Style:
    """The setting's, or the last run's. If the manifest is lost, the port's other files show that."""
    if style := project.settings.style or (manifest and manifest.style):
        return style
    top = project.root / project.settings.folder
    readme, header = (read_if_present(top / name) or b"" for name in (README, project.settings.header))
    if style := next((each for each in Style if _STYLE_NOTE.format(each).strip().encode() in readme), None):
        return style
    servable = {name for name, rule in workspace.rules.renames.items() if rule.served_by_macros}
    if servable.isdisjoint(re.findall(r"#define (\w+) hipport", header.decode("latin-1"))):
        return Style.GUARDS
    for path in workspace.sources(Role.OWN):
        document = workspace.document(path)
        for guard in find_guards(document):
            cuda, rocm = (names_in(document.code[slice(*span)]) for span in (guard.cuda, guard.rocm))
            if guard.intact and servable & (cuda - rocm):
                return Style.GUARDS
    return Style.HEADER


def render_folder(
    project: Project, workspace: Workspace, needs: Needs, glue: Mapping[str, str], manifest: Manifest
) -> dict[str, bytes]:
    """Every stamped file."""
    settings, stops = project.settings, manifest.stops_if_untried
    helpers = every_helper(workspace.rules) if settings.whole_header else frozenset()
    needs |= Needs(helpers, enabled=workspace.enabled, disabled=workspace.disabled)
    # A kernel that is put together at run time may call a helper that no string names.
    pruned = not settings.whole_header and needs.names.isdisjoint(COMPILING_NAMES)
    owned = find_ownership(workspace, needs)
    files = workspace.recall.call(
        render_headers, needs, owned, workspace.rules, settings.header, pruned, stops
    )
    of_fixes = fix_flags(workspace.rules, workspace.disabled)
    flags = dialect_flags(settings.strict_aliasing, settings.fp_contract, of_fixes)
    files |= render_rtc_headers(
        files, settings.header, flags, fast_math_flags() if settings.fast_math else []
    )
    files |= cupy_helper() if CUPY_HELPER in needs.names else {}
    files |= {
        **glue,
        README: render_readme(settings, {**files, **glue}, of_fixes, stops)
        + _STYLE_NOTE.format(manifest.style),
    }
    return workspace.recall.call(_stamped, list(files.items()))


def _stamped(files: list[tuple[str, str]]) -> dict[str, bytes]:
    return {name: folder.stamped(name, text) for name, text in files}


def _is_current(on_disk: bytes | None, wanted: bytes) -> bool:
    if on_disk is None or folder.is_in_conflict(on_disk):
        return False
    return folder.stamp_of(on_disk) == folder.stamp_of(wanted)


def _is_ours(name: str, on_disk: bytes | None, *versions: Mapping[str, bytes]) -> bool:
    """`versions` are folders as hipport would write them."""
    if on_disk is None or folder.author(name, on_disk) is Author.HIPPORT:
        return True
    return any(folder.differs_only_in_stamp(on_disk, each[name]) for each in versions if name in each)


def updates(
    project: Project,
    on_disk: Mapping[str, bytes],
    wanted: Mapping[str, bytes],
    *unpruned: Mapping[str, bytes],
) -> Iterator[FileChange]:
    """A file that the user wrote or edited is neither replaced nor deleted."""
    for name in sorted(on_disk.keys() | wanted.keys()):
        old, new = on_disk.get(name), wanted.get(name)
        if _is_ours(name, old, wanted, *unpruned) and not (new and _is_current(old, new)):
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
        if _is_current(old, content) or (name == README and not folder.is_in_conflict(old or b"")):
            continue
        if not _is_ours(name, old, wanted):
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
        if folder.is_in_conflict(old or b""):
            state = _IN_CONFLICT
        yield _outdated(path, rules, state)
    if folder.is_in_conflict(on_disk.get(MANIFEST, b"")):
        yield _outdated(f"{project.settings.folder}/{MANIFEST}", rules, _IN_CONFLICT)


def _outdated(path: str, rules: RuleSet, state: str) -> Finding:
    return replace(file_finding(path, rules.lint("generated-file-outdated"), state), pending=True)
