"""Plans the edits to a PyTorch extension's scripts and packaging."""

import posixpath
from collections.abc import Iterator

from hipport.buildsys import inline, sdist, torch_scripts
from hipport.buildsys.scripts import ADAPTER, Script
from hipport.emit.needs import Needs
from hipport.model import Build, BuildKind, Finding, Span
from hipport.pipeline.builds import inline_sources
from hipport.pipeline.builds.discover import BuildFiles, Wiring, is_other_setup
from hipport.pipeline.workspace.load import is_named
from hipport.project.build_files import SDIST_LIST, SETUP
from hipport.project.discovery import is_within, with_its_folders


def _parsed(files: BuildFiles, path: str, findings: list[Finding]) -> Script | None:
    try:
        return Script(files.text(path))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if is_named(files.project, path):
            part = f"line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else "it"
            findings.append(files.finding(path, "build-too-dynamic", f"Python cannot parse {part}"))
        return None


def pytorch_wiring(files: BuildFiles, candidates: list[str], earlier: frozenset[str]) -> Wiring:
    """`earlier` are the scripts that earlier runs found, and that this one has not read."""
    wiring = Wiring()
    scripts = {path: script for path in candidates if (script := _parsed(files, path, wiring.findings))}
    found = {path for path, script in scripts.items() if script.builder_uses}
    setups = {path: _setup_of(files, path) for path in found | earlier.intersection(files.own)}
    at_run_time = [path for path in setups if _needs_copy(files, path)]
    for path in {path for path in setups.values() if path and files.is_relevant(path)}.difference(candidates):
        if script := _parsed(files, path, wiring.findings):
            scripts[path] = script

    for path, script in sorted(scripts.items()):
        copies = any(setups[each] == path for each in at_run_time) and _holds_folder(files, path)
        uses = [*script.builder_uses, *(script.setup_uses if copies else [])]
        if (new := torch_scripts.wired(script, uses, _folders(files, path))) != script.text:
            wiring.edited[path] = new
        if is_named(files.project, path):
            wiring.findings.extend(_needs_a_person(files, path, script))
        if path in found or path in setups.values() or any(script.unfollowed_mentions()):
            wiring.builds.append(Build(BuildKind.PYTORCH, path))
        if path in setups.values():
            _list_for_sdist(files, path, wiring)
    for path in found.intersection(at_run_time):
        setup = scripts.get(setups[path] or "")
        is_copied = setup and setup.setup_uses and _holds_folder(files, setups[path] or "")
        if is_named(files.project, path) and not is_copied:
            wiring.findings.append(files.finding(path, "build-not-packaged", "a wheel with this script"))
    return wiring


def needs_of_script(files: BuildFiles, path: str) -> Needs:
    script = _parsed(files, path, [])
    if not script or not any(script.inline_sources()):
        return Needs()
    # A piece may be only a kernel's body, and device functions are supplied where there is device code.
    texts = [f"{piece.text}\n__device__" for piece in inline.pieces(script)]
    return inline_sources.needs_of(files, path, [inline.PREAMBLE, *texts])


def pieces_of_script(files: BuildFiles, path: str) -> list[inline.Piece]:
    script = _parsed(files, path, [])
    return list(inline.pieces(script)) if script else []


def _setup_of(files: BuildFiles, path: str) -> str | None:
    """The setup.py that packages a script, unless something else does."""
    if is_other_setup(files, path):
        return path
    for folder in with_its_folders(posixpath.dirname(path)):
        setup, other = (posixpath.normpath(f"{folder}/{name}") for name in (SETUP, "pyproject.toml"))
        if setup in files.own:
            return setup
        if other in files.workspace.roles:
            break
    return None


def _needs_copy(files: BuildFiles, path: str) -> bool:
    """The script is installed with a package, and the generated folder lies outside that."""
    package = files.package_of(path)
    is_setup = posixpath.basename(path) == SETUP
    return package is not None and not is_setup and not is_within(files.project.settings.folder, package)


def _holds_folder(files: BuildFiles, setup: str) -> bool:
    return not files.folder_from(setup).startswith("..")


def _folders(files: BuildFiles, path: str) -> list[str]:
    """The generated folder as seen from a script: in a checkout, and then in a wheel."""
    copy = f"/{files.package_of(path)}/{posixpath.basename(files.project.settings.folder)}"
    in_wheel = [posixpath.relpath(copy, f"/{posixpath.dirname(path)}")] if _needs_copy(files, path) else []
    return [files.folder_from(path), *in_wheel]


def _list_for_sdist(files: BuildFiles, setup: str, wiring: Wiring) -> None:
    path, folder = posixpath.join(posixpath.dirname(setup), SDIST_LIST), files.folder_from(setup)
    if not _holds_folder(files, setup):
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
    for span in script.plain_extensions() if "BuildExtension" in script.text else ():
        yield files.finding(path, "build-plain-extension", quoted(span), span)
    for span in inline.sources_from_elsewhere(script):
        yield files.finding(path, "build-inline-source", "its text is not in this script", span)
    for piece in inline.pieces(script) if any(script.inline_sources()) else ():
        yield from inline_sources.findings_in(files, path, *piece, "build-inline-source")
    for span in script.questions_for_cuda() if script.builder_uses else ():
        yield files.finding(path, "build-asks-for-cuda", quoted(span), span)


def unwired_script(files: BuildFiles, path: str, findings: list[Finding]) -> str:
    script = _parsed(files, path, []) if ADAPTER in files.text(path) else None
    new = torch_scripts.unwired(script) if script else files.text(path)
    if f"def {ADAPTER}(" in new or "hipport_torch" in new:
        findings.append(files.finding(path, "edit-kept", "use of hipport_torch.py"))
    return new
