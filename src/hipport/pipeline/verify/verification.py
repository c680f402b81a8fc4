"""`verify`: compiles and links a converted project with real compilers."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from hipport.model import Finding, HipportError, Plan, Progress, Severity, Style
from hipport.pipeline.compile_commands import CommandMaker
from hipport.pipeline.convert.selection import reported
from hipport.pipeline.verify.asking.answer import Workshop
from hipport.pipeline.verify.asking.recipe import Recipe
from hipport.pipeline.verify.cuda_baseline import Baseline
from hipport.pipeline.verify.file_results import FileResult, error_findings, other_findings, with_excuse
from hipport.pipeline.verify.own_flags import build_findings, find_recipe, link_findings
from hipport.pipeline.verify.stale_guards import stale_guards
from hipport.pipeline.verify.uncompiled import left_out_findings
from hipport.pipeline.verify.units import Unit, UnitChooser
from hipport.pipeline.workspace.load import is_named, nested_paths
from hipport.project.discovery import Role, is_gpu_source, is_within
from hipport.project.history import open_revision
from hipport.project.lock import locked
from hipport.project.project import Project, open_project
from hipport.project.temporary import own_folder
from hipport.simulator.state_folder import plain_name
from hipport.toolchain.commands import CompilerOptions
from hipport.toolchain.compiler_runs import Compiler, open_hipcc, require_known_gpus
from hipport.toolchain.dependencies import SCRATCH_PREFIX, digest
from hipport.toolchain.hip_check import compile_for_amd, is_relocatable, relocatable_object
from hipport.toolchain.host_check import compile_for_host
from hipport.toolchain.linking import Binary, Linker, LinkResult
from hipport.toolchain.processes import in_parallel
from hipport.toolchain.ptx_check import PtxChecker, open_nvcc, require_known_cuda_gpu

_UNCHECKED = (
    "compile-time-limit",
    "not-compiled",
    "ptx-not-compared",
    "shared-memory-exceeded",
    "unreadable-file",
)


@dataclass(frozen=True)
class CudaOptions:
    enabled: bool = True
    nvcc: str | None = None
    arch: str | None = None
    base: str | None = None


@dataclass(frozen=True)
class BuildOptions:
    may_ask: bool = True
    """The project's CMake or make may be run."""
    arguments: tuple[str, ...] = ()
    links: bool = True


@dataclass(frozen=True)
class Verification:
    """Of one project."""

    project: Project
    architectures: Sequence[str]
    hipcc: Compiler
    nvcc: Compiler | None
    baseline: Baseline
    recipe: Recipe
    files: Sequence[FileResult]
    """A file that the build compiles in several ways has a result for each."""
    links: Sequence[LinkResult]
    cuda_only: Sequence[str]
    not_own: Sequence[str]
    """The GPU files in the named folders that are bundled or linked, and were not compiled."""
    findings: Sequence[Finding]
    nested: Sequence[Sequence[str]]
    """The given paths that lie in projects with a root of their own, by project."""


@dataclass(frozen=True)
class _Verifier:
    architectures: Sequence[str]
    hipcc: Compiler
    nvcc: Compiler | None
    options: CompilerOptions
    cuda: CudaOptions
    build: BuildOptions
    seconds: float | None
    progress: Progress | None

    def with_nested(self, paths: Sequence[str]) -> Iterator[Verification]:
        project = open_project(paths)
        state = own_folder("verify") / f"{plain_name(project.root)}-{digest(project.root)[:8]}"
        state.mkdir(exist_ok=True)
        with ExitStack() as stack:
            stack.enter_context(locked(state))
            scratch = Path(stack.enter_context(TemporaryDirectory(prefix=SCRATCH_PREFIX)))
            result = self._one(project, state, scratch)
        if not any(state.iterdir()):
            state.rmdir()
        yield result
        for inner in result.nested:
            yield from self.with_nested([str(project.root / path) for path in inner])

    def _one(self, project: Project, state: Path, scratch: Path) -> Verification:
        maker = CommandMaker(project, self.hipcc, self.options)
        workspace, base = maker.workspace, self.cuda.base
        revision = open_revision(project.root, base) if base else None
        baseline = Baseline(project, workspace.rules, revision, base or "the source without its guards")
        shop = Workshop(
            project, state, self.hipcc, self.nvcc, self.architectures, self.build.arguments, self.seconds
        )
        recipe = find_recipe(maker, shop, self.build.may_ask)
        recipe = recipe if self.build.links else replace(recipe, links=())
        maker = maker.with_database(recipe.database) if recipe.answers and recipe.database else maker
        chooser = UnitChooser(maker, recipe)

        files_of = {named: chooser.files_of(named) for named in project.paths}
        chosen = list(dict.fromkeys(path for paths in files_of.values() for path in paths))
        cuda_only = list(filter(maker.is_cuda_only, chosen))
        paths = [path for path in dict.fromkeys([*chosen, *chooser.other_files()]) if path not in cuda_only]
        own = [path for path in paths if path in workspace.roles]
        units = [unit for path in paths for unit in chooser.units(path)]
        compiled, objects = self._compile(maker, baseline, units, scratch if recipe.links else None)
        files = [with_excuse(maker, file) for file in compiled]

        objects |= dict.fromkeys(chooser.objects(workspace.sources(Role.CUDA_ONLY)), Binary(None))
        linker = Linker(
            *(self.hipcc, self.architectures, maker.tables, scratch, self.seconds),
            *([flag for flag in self.options.flags if flag[:2] in ("-l", "-L")], objects),
            frozenset(chooser.objects()),
        )
        links = linker.link_all(recipe.links)

        nested = nested_paths(project, workspace)
        inner = [path for each in nested for path in each]
        here = {n: found for n, found in files_of.items() if not any(is_within(each, n) for each in inner)}
        anchor = next(iter([*(a.build.path for a in recipe.answers), *_top_file(maker), *own]), ".")
        has_gpu_files = any(unit.is_gpu_code for unit in units)
        gpu_results = [(f.path, f.amd) for f in files if f.unit.is_gpu_code and f.path in workspace.roles]
        others = {
            *(finding for file in files for finding in other_findings(maker, baseline, file, anchor)),
            *build_findings(maker, recipe.answers, chooser.builds_gpu_code or not has_gpu_files),
            *link_findings(maker, links, anchor),
            *left_out_findings(maker, gpu_results, here),
            *maker.unreadable_folders,
            *stale_guards(maker, own),
        }
        findings = {*error_findings(maker, files, anchor), *_as_the_settings_say(project, others)}
        foreign = set(workspace.sources(Role.BUNDLED, Role.LINK)) - workspace.reached_from(own)
        not_own = sorted(path for path in foreign if is_gpu_source(path) and is_named(project, path))
        return Verification(
            *(project, self.architectures, self.hipcc, self.nvcc, baseline, recipe, files, links),
            *(cuda_only, not_own, sorted(findings), nested),
        )

    def _compile(
        self, maker: CommandMaker, baseline: Baseline, units: Sequence[Unit], scratch: Path | None
    ) -> tuple[list[FileResult], dict[Path, Binary]]:
        """With `scratch`, the objects are written there."""
        root, roles, use_cache = maker.project.root, maker.workspace.roles, self.options.use_cache
        checker = self.nvcc and PtxChecker(
            self.nvcc, root, baseline.earlier_files, use_cache, self.seconds, self.cuda.arch
        )
        objects: dict[Path, Binary] = {}

        def check(job: tuple[Unit, set[str]]) -> FileResult:
            unit, may_read = job
            command = unit.command
            if unit.is_gpu_code:
                amd = compile_for_amd(self.hipcc, command, self.architectures, use_cache, self.seconds)
            else:
                amd = compile_for_host(self.hipcc, command, root, use_cache, self.seconds)
            if scratch and unit.outputs and (content := amd.content):
                if is_relocatable(command):
                    content = relocatable_object(
                        self.hipcc, command, self.architectures, use_cache, self.seconds
                    )
                file = scratch / f"{command.file.name}-{digest(command)[:8]}.o"
                file.write_bytes(content)
                objects.update(dict.fromkeys(unit.outputs, Binary(file, is_relocatable(command))))
            is_cuda = unit.is_gpu_code and may_read and not unit.path.lower().endswith(".hip")
            cuda = checker.check(command, may_read) if checker and is_cuda else None
            return FileResult(unit, amd._replace(content=b""), cuda)

        work = [(u, maker.workspace.reached_from([u.path]) if u.path in roles else set()) for u in units]
        return in_parallel(check, work, self.options.jobs, self.progress), objects


def verify(
    paths: Sequence[str],
    architectures: Sequence[str],
    options: CompilerOptions,
    cuda: CudaOptions,
    seconds: float | None = None,
    progress: Progress | None = None,
    build: BuildOptions | None = None,
) -> list[Verification]:
    """The first is of the project that holds `paths`, and the others of the projects inside it."""
    open_project(paths)
    architectures = list(dict.fromkeys(architectures))
    hipcc = open_hipcc(options.hipcc, "`verify`")
    require_known_gpus(hipcc, architectures)
    nvcc = open_nvcc(cuda.nvcc) if cuda.enabled else None
    if (cuda.base or cuda.arch) and not nvcc:
        option = "--base" if cuda.base else "--cuda-arch"
        raise HipportError(f"{option} needs nvcc to compare with; put it on PATH, or name it with --nvcc")
    if nvcc and cuda.arch:
        require_known_cuda_gpu(nvcc, cuda.arch)
    verifier = _Verifier(
        architectures, hipcc, nvcc, options, cuda, build or BuildOptions(), seconds, progress
    )
    results = list(verifier.with_nested(paths))
    if not any(result.files for result in results):
        is_listed = any(result.cuda_only for result in results)
        why = "the `cuda-only` setting lists every GPU file" if is_listed else "there is no GPU file"
        raise HipportError(f"nothing to compile: {why} in {', '.join(paths) or 'this folder'}")
    return results


def _top_file(maker: CommandMaker) -> list[str]:
    return ["CMakeLists.txt"] * ("CMakeLists.txt" in maker.workspace.roles)


def _as_the_settings_say(project: Project, findings: set[Finding]) -> Iterator[Finding]:
    """A finding can be ignored, but not by `select`, and not if it says that a file went unchecked."""
    unchecked = {each for each in findings if each.rule in _UNCHECKED and each.severity is Severity.ERROR}
    plan = Plan(project.root, project.settings.folder, Style.GUARDS, findings=tuple(findings - unchecked))
    unselective = replace(project, settings=replace(project.settings, select=()))
    yield from (*unchecked, *reported(plan, unselective, with_baseline=False).findings)
