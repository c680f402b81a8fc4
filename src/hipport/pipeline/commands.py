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
from hipport.project.discovery import Role, is_gpu_source, is_source, is_within
from hipport.project.globs import Patterns
from hipport.project.project import Project
from hipport.syntax.builds import ROCM_MACROS
from hipport.toolchain.commands import Command, CompilerOptions, Language
from hipport.toolchain.compilers import Compiler
from hipport.toolchain.database import Database, Entry, open_database

_HOST_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++")
_CXX_STANDARD = re.compile(r"-std=\w+\+\+")
_SHARED_FLAG = re.compile(r"(-[IDU]|-isystem|-include|-std=)(.*)", re.DOTALL)
# hipcc allows these without being asked, and a build that needs them asks nvcc.
_NVCC_PERMISSIONS = ("--extended-lambda", "--expt-relaxed-constexpr")
_DEVICE_SYNTAX = re.compile(r"<<<|\b__global__\b")


@dataclass(frozen=True)
class CommandMaker:
    project: Project
    hipcc: Compiler
    options: CompilerOptions

    @cached_property
    def database(self) -> Database | None:
        return open_database(self.options.database, self.project.root)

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
        candidates = [path for path in inside if _is_unit_by_name(path)]
        included = {
            target
            for path in self.workspace.reached_from(candidates)
            for _, targets in self.workspace.includes(path)
            for target in targets
            if target != path
        }
        return [path for path in candidates if path not in included or self._entry(path)]

    def is_cuda_only(self, path: str) -> bool:
        return bool(Patterns(self.project.settings.cuda_only).match(path))

    def is_header(self, path: str) -> bool:
        return is_source(path) and not _is_unit_by_name(path) and not self._entry(path)

    def language(self, path: str) -> Language:
        if _is_hip_by_name(path):
            return Language.HIP
        entry = self._entry(path)
        if entry and entry.language in ("cu", "cuda", "hip"):
            return Language.HIP
        if path.endswith(".c"):
            return Language.C
        # nvcc compiles such a file under `-x cu`.
        has_kernels = path in self.workspace.roles and _DEVICE_SYNTAX.search(
            self.workspace.document(path).code
        )
        return Language.HIP if has_kernels and not entry else Language.CXX

    def command(self, path: str) -> Command:
        file, language, entry = self.project.root / path, self.language(path), self._entry(path)
        if entry and entry.compiler == "nvcc":
            for_hipcc, for_nvcc = _translated(entry.flags), list(entry.flags)
        else:
            for_hipcc = list(entry.flags) if entry else self._inferred_flags(path)
            for_nvcc = [*self._shared_with_nvcc(for_hipcc), *_NVCC_PERMISSIONS]
        flags = (
            *self._rocm_flags(path, language),
            *self.options.flags,
            *for_hipcc,
            *self._overriding_flags(),
        )
        return Command(
            file,
            entry.folder if entry and entry.folder.is_dir() else Path.cwd(),
            language,
            tuple(flag for flag in flags if language is not Language.C or not _CXX_STANDARD.match(flag)),
            (*self._shared_with_nvcc(self.options.flags), *for_nvcc),
            entry.cuda_arch if entry else None,
        )

    def _entry(self, path: str) -> Entry | None:
        return self.database.entry(self.project.root / path) if self.database else None

    def _inferred_flags(self, path: str) -> list[str]:
        folders = include_folders(self.workspace, path) if path in self.workspace.roles else []
        return [f"-I{self.project.root / folder}" for folder in folders]

    def _overriding_flags(self) -> list[str]:
        """The user's folders are searched first, but of two standards the last counts."""
        return [flag for flag in self.options.flags if _CXX_STANDARD.match(flag)]

    def _shared_with_nvcc(self, flags: Sequence[str]) -> list[str]:
        """Those of a clang command that say what the source means, less the ROCm build's own."""
        generated = str(self.project.root / self.project.settings.folder)
        shared = []
        for flag, following in zip(flags, [*flags[1:], ""], strict=False):
            if match := _SHARED_FLAG.fullmatch(flag):
                name, value = match[1], match[2] or following
                if not value.startswith(generated) and value.partition("=")[0] not in ROCM_MACROS:
                    shared.append(f"{name}={value}" if name in ("-isystem", "-include") else name + value)
        return [flag.replace("-std=gnu", "-std=c") for flag in shared]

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


def _is_unit_by_name(path: str) -> bool:
    return _is_hip_by_name(path) or path.lower().endswith(_HOST_SUFFIXES)


def _translated(nvcc_flags: Sequence[str]) -> list[str]:
    result = ["-fgpu-rdc"] if "-rdc=true" in nvcc_flags else []
    for flag, following in zip(nvcc_flags, [*nvcc_flags[1:], ""], strict=False):
        if match := _SHARED_FLAG.fullmatch(flag):
            result += [match[1] + (match[2].removeprefix("=") or following)]
    return result
