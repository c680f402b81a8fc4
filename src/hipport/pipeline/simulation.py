"""`run`: builds a program for the simulator."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from hipport.model import Finding, HipportError, Progress
from hipport.pipeline.compile_commands import CommandMaker
from hipport.pipeline.verify.stale_guards import stale_guards
from hipport.project.discovery import is_source
from hipport.project.lock import locked
from hipport.project.project import Project, open_project
from hipport.simulator.build import Builder, BuildError, Executable
from hipport.simulator.dynamic_build import build_with
from hipport.simulator.loading import loader_command
from hipport.simulator.math_models import model_of
from hipport.simulator.state_folder import prepare_toolchain, state_folder, system_linker
from hipport.simulator.support import require_supported_host, require_supported_llvm
from hipport.toolchain.commands import Command, CompilerOptions
from hipport.toolchain.compiler_runs import open_hipcc, require_known_gpus
from hipport.toolchain.elf import global_names

_LIBRARY = re.compile(r"\.(a|o|so(\.\d+)*)$")


@dataclass(frozen=True)
class Program:
    project: Project
    builder: Builder
    commands: Sequence[Command]
    libraries: Sequence[Path]
    is_converted: bool
    stale_guards: Sequence[Finding]

    @property
    def name(self) -> str:
        return self.commands[0].file.stem

    def built_for(self, arch: str) -> Executable:
        require_known_gpus(self.builder.hipcc, [arch])
        try:
            built = self.builder.build(self.commands, self.libraries, arch)
        except BuildError as error:
            if self.is_converted or "cuda" not in error.messages:
                raise
            raise BuildError(f"{error}; run `hipport convert` first", error.messages) from error
        if any(map(model_of, global_names(built.content, defined=True))):
            return built._replace(content=self._linked_on_this_system(arch))
        return built._replace(loader=loader_command(self.builder, arch))

    def _linked_on_this_system(self, arch: str) -> bytes:
        """As `simulate` would build it, since the models of the math libraries load this system's."""
        root, generated = self.project.root, str(self.project.settings.folder)
        cxx, state = system_linker("a program that calls a math library"), state_folder(root, arch, "-run")
        with locked(state):
            hipcc, use_cache = self.builder.hipcc, self.builder.use_cache
            toolchain = prepare_toolchain(state, hipcc, cxx, arch, use_cache, root, generated, fresh=False)
        return build_with(toolchain, self.commands, self.libraries, self.builder.jobs)


def open_program(paths: Sequence[str], options: CompilerOptions, progress: Progress | None = None) -> Program:
    """`paths` are source files, folders of them, and host libraries."""
    require_supported_host()
    libraries = [path for path in paths if _LIBRARY.search(path)]
    sources = [path for path in paths if path not in libraries]
    if not sources:
        raise HipportError("name at least one source file")
    project = open_project(sources)
    hipcc = open_hipcc(options.hipcc, "`run`")
    require_supported_llvm(hipcc)
    maker = CommandMaker(project, hipcc, options)
    units = [
        path
        for named in project.paths
        for path in maker.units(named)
        if path == named or not maker.is_cuda_only(path)
    ]
    if not units:
        raise HipportError(f"{', '.join(sources)} holds no C, C++, CUDA or HIP file to compile")
    for path in units:
        if not is_source(path) and not path.endswith(".hip"):
            raise HipportError(f"{path} is not a source file; the program's own arguments go after `--`")
    shown_path = cache(partial(_shown_if_own, project))
    return Program(
        project,
        Builder(hipcc, options.use_cache, shown_path, options.jobs, progress),
        [maker.commands(path)[0] for path in dict.fromkeys(units)],
        [Path(path).absolute() for path in libraries],
        maker.is_converted,
        list(stale_guards(maker, units)),
    )


def _shown_if_own(project: Project, name: str) -> str | None:
    file = Path(os.path.realpath(name))
    if not file.is_relative_to(project.root) or file.is_relative_to(project.root / project.settings.folder):
        return None
    return os.path.relpath(file) if file.is_relative_to(Path.cwd()) else str(file)
