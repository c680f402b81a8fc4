"""Works out how to compile a project's files when no build system is at hand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hipport.pipeline.flags import flags as compat_flags
from hipport.pipeline.neighbours import include_folders
from hipport.pipeline.opening import open_workspace
from hipport.pipeline.workspace import Workspace
from hipport.project.discovery import Role, is_gpu_source, is_within
from hipport.project.globs import Patterns
from hipport.project.project import Project
from hipport.toolchain.commands import Command, Language
from hipport.toolchain.compilers import Compiler

_HOST_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++")
_DEVICE_SYNTAX = re.compile(r"<<<|\b__global__\b")


@dataclass(frozen=True)
class CommandMaker:
    project: Project
    hipcc: Compiler
    extra_flags: Sequence[str] = ()
    """For hipcc. Paths in them are relative to the working folder."""

    @cached_property
    def workspace(self) -> Workspace:
        return open_workspace(self.project)[0]

    @cached_property
    def is_converted(self) -> bool:
        settings = self.project.settings
        return (self.project.root / settings.folder / settings.header).is_file()

    def units(self, named: str) -> list[str]:
        """The files at or under `named` that a build compiles by themselves."""
        if not (self.project.root / named).is_dir():
            return [named]
        roles = self.workspace.roles
        inside = sorted(path for path, role in roles.items() if role is Role.OWN and is_within(path, named))
        candidates = [
            path for path in inside if _is_hip_by_name(path) or path.lower().endswith(_HOST_SUFFIXES)
        ]
        included = {
            target
            for path in self.workspace.reached_from(candidates)
            for _, targets in self.workspace.includes(path)
            for target in targets
            if target != path
        }
        return [path for path in candidates if path not in included]

    def is_cuda_only(self, path: str) -> bool:
        return bool(Patterns(self.project.settings.cuda_only).match(path))

    def language(self, path: str) -> Language:
        if _is_hip_by_name(path):
            return Language.HIP
        if path.endswith(".c"):
            return Language.C
        # nvcc compiles such a file under `-x cu`.
        has_kernels = path in self.workspace.roles and _DEVICE_SYNTAX.search(
            self.workspace.document(path).code
        )
        return Language.HIP if has_kernels else Language.CXX

    def command(self, path: str) -> Command:
        root, language = self.project.root, self.language(path)
        folders = include_folders(self.workspace, path) if path in self.workspace.roles else []
        inferred = [f"-I{root / folder}" for folder in folders]
        extra = [
            flag for flag in self.extra_flags if language is not Language.C or not flag.startswith("-std=c++")
        ]
        flags = (*self._rocm_flags(path, language), *extra, *inferred)
        return Command(root / path, Path.cwd(), language, flags, tuple(inferred))

    def _rocm_flags(self, path: str, language: Language) -> list[str]:
        on_host = language is not Language.HIP
        flags = compat_flags(self.project.root / path, host=on_host) if self.is_converted else []
        if on_host:
            beside = Path(self.hipcc.path).resolve().parent.parent / "include"
            flags += [
                "-D__HIP_PLATFORM_AMD__",
                *([f"-idirafter{beside}"] if (beside / "hip").is_dir() else []),
            ]
        return flags


def _is_hip_by_name(path: str) -> bool:
    return is_gpu_source(path) or path.lower().endswith(".hip")
