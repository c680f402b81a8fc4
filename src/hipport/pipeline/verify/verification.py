"""`verify`: compiles a converted project with real compilers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hipport.engine.context import file_finding
from hipport.model import Finding, HipportError, Plan, Progress, Severity, Style
from hipport.pipeline.compile_commands import CommandMaker
from hipport.pipeline.convert.selection import reported
from hipport.pipeline.verify.compile_errors import ErrorExplainer
from hipport.pipeline.verify.cuda_baseline import Baseline
from hipport.pipeline.verify.empty_kernels import kernel_findings
from hipport.pipeline.verify.stale_guards import stale_guards
from hipport.pipeline.verify.uncompiled import left_out_findings
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role, is_gpu_source
from hipport.project.history import open_revision
from hipport.project.project import Project, open_project
from hipport.toolchain.commands import Command, CompilerOptions, Language
from hipport.toolchain.compiler_runs import Compiler, open_hipcc, require_known_gpus
from hipport.toolchain.hip_check import HipResult, compile_for_amd
from hipport.toolchain.processes import in_parallel
from hipport.toolchain.ptx_check import PtxChecker, PtxResult, open_nvcc, require_known_cuda_gpu

_UNCHECKED = ("compile-time-limit", "not-compiled", "ptx-not-compared", "unreadable-file")


@dataclass(frozen=True)
class CudaOptions:
    enabled: bool = True
    nvcc: str | None = None
    arch: str | None = None
    base: str | None = None


class FileResult(NamedTuple):
    path: str
    amd: HipResult
    cuda: PtxResult | None


@dataclass(frozen=True)
class Verification:
    project: Project
    architectures: Sequence[str]
    hipcc: Compiler
    nvcc: Compiler | None
    baseline: Baseline
    database: Path | None
    files: Sequence[FileResult]
    """A file that the build compiles in several ways has a result for each."""
    cuda_only: Sequence[str]
    not_own: Sequence[str]
    """The GPU files in the named folders that are bundled or linked, and were not compiled."""
    findings: Sequence[Finding]


def verify(
    paths: Sequence[str],
    architectures: Sequence[str],
    options: CompilerOptions,
    cuda: CudaOptions,
    seconds: float | None = None,
    progress: Progress | None = None,
) -> Verification:
    project = open_project(paths)
    architectures = list(dict.fromkeys(architectures))
    hipcc = open_hipcc(options.hipcc, "`verify`")
    require_known_gpus(hipcc, architectures)
    nvcc = open_nvcc(cuda.nvcc) if cuda.enabled else None
    if (cuda.base or cuda.arch) and not nvcc:
        option = "--base" if cuda.base else "--cuda-arch"
        raise HipportError(f"{option} needs nvcc to compare with; put it on PATH, or name it with --nvcc")
    if nvcc and cuda.arch:
        require_known_cuda_gpu(nvcc, cuda.arch)
    maker = CommandMaker(project, hipcc, options)
    workspace, use_cache = maker.workspace, options.use_cache
    revision = open_revision(project.root, cuda.base) if cuda.base else None
    baseline = Baseline(project, workspace.rules, revision, cuda.base or "the source without its guards")
    checker = nvcc and PtxChecker(nvcc, project.root, baseline.earlier_files, use_cache, seconds, cuda.arch)

    units_of = {named: _gpu_files(maker, named) for named in project.paths}
    gpu_files = list(dict.fromkeys(path for paths in units_of.values() for path in paths))
    units = [path for path in gpu_files if not maker.is_cuda_only(path)]
    if not units:
        why = "the `cuda-only` setting lists every GPU file" if gpu_files else "there is no GPU file"
        raise HipportError(f"nothing to compile: {why} in {', '.join(paths) or 'this folder'}")

    def check(unit: tuple[str, Command, set[str]]) -> FileResult:
        path, command, may_read = unit
        amd = compile_for_amd(hipcc, command, architectures, use_cache, seconds)
        is_cuda = checker and not path.lower().endswith(".hip")
        return FileResult(path, amd, checker.check(command, may_read) if checker and is_cuda else None)

    work = [
        (path, command, workspace.reached_from([path]))
        for path in units
        for command in maker.commands(path)
        if command.language is Language.HIP
    ]
    files = in_parallel(check, work, options.jobs, progress)
    errors = [(file.path, file.amd.errors) for file in files]
    others = {
        *(finding for file in files for finding in _other_findings(workspace, baseline, file)),
        *left_out_findings(maker, [(file.path, file.amd) for file in files], units_of),
        *maker.unreadable_folders,
        *stale_guards(maker, units),
    }
    findings = {
        *ErrorExplainer(project, workspace, errors).findings(),
        *_as_the_settings_say(project, others),
    }
    database = maker.database.file if maker.database else None
    cuda_only = [path for path in gpu_files if path not in units]
    foreign = set(workspace.sources(Role.BUNDLED, Role.LINK)) - workspace.reached_from(units)
    not_own = sorted(path for path in foreign if is_gpu_source(path) and is_named(project, path))
    return Verification(
        project, architectures, hipcc, nvcc, baseline, database, files, cuda_only, not_own, sorted(findings)
    )


def _as_the_settings_say(project: Project, findings: set[Finding]) -> Iterator[Finding]:
    """A finding can be ignored, but not by `select`, and not if it says that a file went unchecked."""
    unchecked = {each for each in findings if each.rule in _UNCHECKED and each.severity is Severity.ERROR}
    plan = Plan(project.root, project.settings.folder, Style.GUARDS, findings=tuple(findings - unchecked))
    unselective = replace(project, settings=replace(project.settings, select=()))
    yield from (*unchecked, *reported(plan, unselective, with_baseline=False).findings)


def _gpu_files(maker: CommandMaker, named: str) -> list[str]:
    """A header stands for the files that include it."""
    if maker.is_header(named):
        units = [path for path in maker.units(".") if named in maker.workspace.reached_from([path])]
    else:
        units = maker.units(named)
    return [path for path in units if path in maker.workspace.roles and maker.is_gpu_file(path)]


def _other_findings(workspace: Workspace, baseline: Baseline, file: FileResult) -> Iterator[Finding]:
    lint = workspace.rules.lint
    if file.amd.timed_out:
        yield file_finding(file.path, lint("compile-time-limit"), "hipcc")
    yield from (
        file_finding(file.path, lint("device-symbol-undefined"), name) for name in file.amd.undefined[:1]
    )
    yield from kernel_findings(
        workspace, file.path, file.amd.kernels, file.cuda.kernels if file.cuda else None
    )
    if file.cuda:
        yield from baseline.findings(workspace, file.path, file.cuda)
