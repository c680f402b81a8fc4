"""Plans the edits to a PyTorch extension's scripts and packaging."""

import posixpath
from collections.abc import Iterator

from hipport.buildsys import pytorch, sdist
from hipport.buildsys.scripts import ADAPTER, Script
from hipport.model import Build, BuildKind, Finding, Span
from hipport.pipeline.build_files import SDIST_LIST, SETUP, BuildFiles, Wiring
from hipport.pipeline.opening import is_named
from hipport.project.discovery import is_within


def _parsed(files: BuildFiles, path: str, findings: list[Finding]) -> Script | None:
    try:
        return Script(files.text(path))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if is_named(files.project, path):
            line = getattr(error, "lineno", None)
            findings.append(
                files.finding(
                    path, "build-too-dynamic", f"Python cannot parse {f'line {line}' if line else 'it'}"
                )
            )
        return None


def pytorch_wiring(files: BuildFiles, candidates: list[str], earlier: frozenset[str]) -> Wiring:
    """`earlier` are the scripts that earlier runs found."""
    wiring = Wiring()
    scripts = {path: script for path in candidates if (script := _parsed(files, path, wiring.findings))}
    found = {path for path, script in scripts.items() if script.builder_uses}
    known = found | earlier.difference(candidates).intersection(files.own)
    at_run_time = [path for path in sorted(known) if files.package_of(path)]
    setups = [path for path in files.own if posixpath.basename(path) == SETUP and not files.package_of(path)]
    setups = [
        path for path in setups if any(is_within(each, posixpath.dirname(path) or ".") for each in known)
    ]
    for path in filter(files.is_relevant, setups):
        if path not in scripts and (script := _parsed(files, path, wiring.findings)):
            scripts[path] = script

    is_packaged = False
    for path, script in sorted(scripts.items()):
        uses, folders = script.builder_uses, [files.folder_from(path)]
        if package := files.package_of(path):
            folders += (
                []
                if is_within(files.project.settings.folder, package)
                else [_installed(files, path, package)]
            )
        elif path in setups and at_run_time and not folders[0].startswith(".."):
            uses = [*uses, *script.setup_uses]
            is_packaged |= bool(script.setup_uses)
        if (new := pytorch.wired(script, uses, folders)) != script.text:
            wiring.edited[path] = new
        if is_named(files.project, path):
            wiring.findings.extend(_needs_a_person(files, path, script))
        if path in found or path in setups or any(script.unfollowed_mentions()):
            wiring.builds.append(Build(BuildKind.PYTORCH, path))
        if path in setups:
            _list_for_sdist(files, path, wiring)
    unseen = any(path not in scripts for path in setups)
    for path in [] if is_packaged or unseen else found.intersection(at_run_time):
        package = files.package_of(path) or ""
        if is_named(files.project, path) and not is_within(files.project.settings.folder, package):
            wiring.findings.append(files.finding(path, "build-not-packaged", "a wheel with this script"))
    return wiring


def _installed(files: BuildFiles, path: str, package: str) -> str:
    """Where a wheel has the generated folder, as seen from the script."""
    name = posixpath.basename(files.project.settings.folder)
    return posixpath.relpath(f"/{package}/{name}", f"/{posixpath.dirname(path)}")


def _list_for_sdist(files: BuildFiles, setup: str, wiring: Wiring) -> None:
    path, folder = posixpath.join(posixpath.dirname(setup), SDIST_LIST), files.folder_from(setup)
    if folder.startswith(".."):
        if is_named(files.project, setup):
            wiring.findings.append(files.finding(setup, "build-not-packaged", "an sdist made from here"))
    elif path in files.own or path not in files.workspace.roles:
        old = files.text(path) if path in files.own else None
        if path not in files.workspace.unreadable and (new := sdist.wired(old, folder)) != old:
            wiring.edited[path] = new


def _needs_a_person(files: BuildFiles, path: str, script: Script) -> Iterator[Finding]:
    def quoted(span: Span) -> str:
        return script.text[span.start : span.end]

    for span in script.unfollowed_mentions():
        yield files.finding(path, "build-too-dynamic", "it looks CUDAExtension up by name", span)
    for span in script.inline_sources():
        yield files.finding(path, "build-inline-source", quoted(span), span)
    for span in script.questions_for_cuda() if script.builder_uses else ():
        yield files.finding(path, "build-asks-for-cuda", quoted(span), span)


def unwired_script(files: BuildFiles, path: str, findings: list[Finding]) -> str:
    script = _parsed(files, path, []) if ADAPTER in files.text(path) else None
    new = pytorch.unwired(script) if script else files.text(path)
    if f"def {ADAPTER}(" in new or "hipport_torch" in new:
        findings.append(files.finding(path, "edit-kept", "use of hipport_torch.py"))
    return new
