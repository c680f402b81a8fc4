"""`convert --semantic`: compiles the port in a scratch folder, and repairs what the rules know how to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hipport.emit.compiler_flags import dialect_flags, hip_flags
from hipport.emit.guards import amend_pinned_guards, place_guards
from hipport.emit.header import NATIVE_WARP
from hipport.emit.safety import first_cuda_difference
from hipport.engine.context import Context, Hit, Site, file_finding
from hipport.engine.rewrite import find_sites
from hipport.engine.rewrites.repairs import repair_for
from hipport.model import Edit, FileChange, Finding, GpuFile, Means, Plan, Ported, Span, Style, apply_edits
from hipport.pipeline.convert import compat_folder
from hipport.pipeline.workspace.load import open_workspace
from hipport.pipeline.workspace.state import Workspace
from hipport.project.encoding import encode
from hipport.project.project import Project
from hipport.project.writing import read_if_present
from hipport.syntax.document import Document
from hipport.syntax.guard_marks import Guard, owned_guards, without_guards
from hipport.syntax.preprocessor.passes import is_shared
from hipport.toolchain.processes import in_parallel
from hipport.toolchain.rocm_compiler import CompilerError, errors_in, find_hipcc

Overlay = Mapping[str, bytes]
"""Contents that stand in for those on disk."""
_Errors = dict[GpuFile, list[CompilerError]]
_MOST_ROUNDS = 8


def repaired(project: Project, plan_with: Callable[[Overlay], Plan]) -> Plan:
    """One error can hide the next, so this goes round until a round repairs nothing."""
    hipcc = find_hipcc()
    first = plan = plan_with({})
    overlay: dict[str, bytes] = {}
    ported = Counter({(each.rule, each.means): each.count for each in first.ported})
    failing: Sequence[GpuFile] = first.gpu_files
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        overlay |= {
            change.path: change.after for change in plan.changes if change.path in plan.files and change.after
        }
        workspace, _ = open_workspace(project, overlay)
        errors = _compile(hipcc, project, workspace, plan, failing)
        failing = [file for file in failing if errors[file]]
        repairs = dict(_repairs(workspace, plan, errors, ported)) if rounds_left else {}
        if not repairs:
            break
        overlay |= repairs
        plan = plan_with(overlay)
    sources = [
        FileChange(path, read_if_present(project.root / path), content)
        for path, content in sorted(overlay.items())
    ]
    pending = [finding for finding in first.findings if finding.pending]
    return replace(
        plan,
        changes=(*(change for change in plan.changes if change.path not in plan.files), *sources),
        findings=tuple(sorted({*pending, *plan.remaining, *_unrepaired(workspace, errors)})),
        ported=tuple(sorted(Ported(rule, means, count) for (rule, means), count in ported.items())),
    )


def _compile(
    hipcc: str, project: Project, workspace: Workspace, plan: Plan, files: Sequence[GpuFile]
) -> _Errors:
    """The errors' files are relative to the root, if they lie in it."""
    settings = project.settings
    contents = {
        f"{plan.folder}/{name}": content for name, content in compat_folder.read_folder(project).items()
    }
    contents |= {change.path: change.after for change in plan.changes if change.after is not None}
    for path in workspace.reached_from(file.path for file in files):
        contents[path] = encode(workspace.source(path), workspace.source(path).text)
    common = hip_flags(plan.folder, f"{plan.folder}/{settings.header}", dialect_flags(True, "default"))

    def check(file: GpuFile) -> list[CompilerError]:
        native = [f"-D{NATIVE_WARP}"] if workspace.is_native_warp(file.path) else []
        flags = [
            *common,
            *native,
            *settings.semantic_flags,
            *(f"-I{folder}" for folder in file.include_folders),
        ]
        return list(map(relative, errors_in(hipcc, scratch, f"./{file.path}", flags)))

    def relative(error: CompilerError) -> CompilerError:
        file = error.file.relative_to(scratch) if error.file.is_relative_to(scratch) else error.file
        return error._replace(file=file, notes=tuple(map(relative, error.notes)))

    with TemporaryDirectory(prefix="hipport-") as name:
        scratch = Path(name).resolve()
        for path, content in contents.items():
            (scratch / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / path).write_bytes(content)
        return dict(zip(files, in_parallel(check, files, None), strict=True))


def _offset(document: Document, line: int, column: int) -> int:
    before = document.line_text(line).encode("utf-8", "surrogateescape")[: column - 1]
    return document.line_start(line) + len(before.decode("utf-8", "surrogateescape"))


def _repairs(
    workspace: Workspace, plan: Plan, errors: _Errors, ported: Counter[tuple[str, Means]]
) -> Iterator[tuple[str, bytes]]:
    by_file: dict[str, set[CompilerError]] = defaultdict(set)
    for error in (error for found in errors.values() for error in found):
        for place in (error, *_causes(workspace, error)):
            by_file[place.file.as_posix()].add(place._replace(notes=()))
    for path in sorted(by_file.keys() & set(plan.files)):
        document, context = workspace.document(path), workspace.context(path)
        guards = owned_guards(document)
        view = without_guards(document, guards)
        places = (
            (_in_cuda_branch(document, guards, error), error.message) for error in sorted(by_file[path])
        )
        found = (repair_for(view, offset, message, context) for offset, message in places)
        unique = list({site.span: site for site in found if site}.values())
        sites = [site for site in unique if is_shared(view.seen_by(site.span.start))]
        # Each kind of edit moves the other sites, so those wait for the next round.
        if neutral := [site for site in sites if site.rule.neutral]:
            text = apply_edits(
                document.text, [Edit(*site.span, _spaced(site.rule.replace)) for site in neutral]
            )
            ported.update((site.rule.id, Means.NEUTRAL_EDIT) for site in neutral)
        else:
            edits = _guard_edits(view, guards, sites, context, plan.style)
            text = apply_edits(document.text, edits or amend_pinned_guards(document, unique))
            if text == document.text or first_cuda_difference(document, Document(text, document.builds), []):
                continue
            ported.update((site.rule.id, Means.GUARD) for site in (sites if edits else unique))
        yield path, encode(workspace.source(path), text)


def _causes(workspace: Workspace, error: CompilerError) -> Iterator[CompilerError]:
    """The other places where a repair may belong: in a macro's body, or at one of two ambiguous functions."""
    message = error.message
    for note in error.notes:
        if note.message.startswith("expanded from macro"):
            yield note._replace(message=message)
        elif note.message.startswith("candidate") and "is ambiguous" in error.message:
            yield note._replace(message=(message := f"a candidate where the {error.message}"))
        else:
            message = ""  # The macros in the next notes are not where the error is.
    # Of an error in a macro's argument, clang does not name the macro.
    if (path := error.file.as_posix()) in workspace.roles:
        document = workspace.document(path)
        offset, brackets = _offset(document, error.line, error.column), document.brackets
        called = {brackets.text(opener - 1) for opener in brackets.around(brackets.at(offset))}
        for other in sorted(workspace.reached_from([path])):
            header = workspace.document(other)
            for macro in (each for each in header.macros if each.name in called):
                yield CompilerError(Path(other), *header.position(macro.body.start), error.message)


def _spaced(insertion: str) -> str:
    return insertion + " " * insertion.isidentifier()


def _in_cuda_branch(document: Document, guards: Sequence[Guard], error: CompilerError) -> int:
    """The error's place, moved out of a guard's ROCm branch to the lines that it is made from."""
    offset = _offset(document, error.line, error.column)
    for guard in guards:
        if guard.rocm.holds(offset):
            line = (
                error.line - document.position(guard.rocm.start)[0] + document.position(guard.cuda.start)[0]
            )
            return min(_offset(document, line, error.column), guard.cuda.end - 1)
    return offset


def _guard_edits(
    view: Document, guards: Sequence[Guard], repairs: list[Site], context: Context, style: Style
) -> list[Edit]:
    sites = sorted([*repairs, *find_sites(view, context)], key=lambda site: (site.span.start, -site.span.end))
    return [change.edit for change in place_guards(view, guards, sites, style, context.guard_macro()).changes]


def _unrepaired(workspace: Workspace, errors: _Errors) -> Iterator[Finding]:
    lint = workspace.rules.lint("compile-error")
    for file, found in errors.items():
        for error in found[:1]:
            path, captures = error.file.as_posix(), (("$ERROR", error.message),)
            if path in workspace.roles:
                document = workspace.document(path)
                offset = _offset(document, error.line, error.column)
                yield Hit(lint, Span(offset, offset), "", captures).finding(path, document)
            else:
                yield replace(
                    file_finding(file.path, lint), message=f"hipcc rejects this file: {error.message}"
                )
