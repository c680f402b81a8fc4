"""Works out how to compile each of a project's files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from hipport.buildsys.files import TABLES
from hipport.buildsys.glue.nvcc_flags import FlagError, for_clang, translate
from hipport.buildsys.glue.port import is_toolkit_folder
from hipport.buildsys.glue.tables import Tables, read_tables
from hipport.emit.compiler_flags import fix_flags
from hipport.model import Finding, HipportError
from hipport.pipeline.convert.compat_folder import read_manifest
from hipport.pipeline.flags import flags as compat_flags
from hipport.pipeline.workspace.include_graph import include_folders
from hipport.pipeline.workspace.load import open_workspace
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role, is_gpu_source, is_source, is_within
from hipport.project.project import Project
from hipport.syntax.preprocessor.passes import ROCM_MACROS, Build
from hipport.toolchain.commands import Command, CompilerOptions, Language
from hipport.toolchain.compiler_runs import Compiler
from hipport.toolchain.database import Database, Entry, open_database
from hipport.toolchain.python_headers import python_folders

_HOST_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".c++")
_CXX_STANDARD = re.compile(r"-std=\w+\+\+")
_PREPROCESSOR_FLAG = re.compile(r"(-[IDU]|-isystem|-include|-std=)(.*)", re.DOTALL)
# hipcc allows these without being asked, and a build that needs them asks nvcc.
_NVCC_PERMISSIONS = ("--extended-lambda", "--expt-relaxed-constexpr")
_DEVICE_SYNTAX = re.compile(r"<<<|\b__global__\b")


@dataclass(frozen=True)
class CommandMaker:
    project: Project
    hipcc: Compiler
    options: CompilerOptions
    asked: Database | None = None
    """What the project's build has said, which then stands in for a database on disk."""

    @cached_property
    def _opened(self) -> tuple[Workspace, list[Finding]]:
        return open_workspace(self.project)

    @property
    def workspace(self) -> Workspace:
        return self._opened[0]

    @property
    def unreadable_folders(self) -> list[Finding]:
        return self._opened[1]

    @cached_property
    def database(self) -> Database | None:
        return self.asked or open_database(self.options.database, self.project.root)

    @cached_property
    def is_converted(self) -> bool:
        settings = self.project.settings
        return (self.project.root / settings.folder / settings.header).is_file()

    @cached_property
    def _host_as_hip(self) -> frozenset[str]:
        manifest = read_manifest(self.project)
        return manifest.build.host_as_hip if manifest else frozenset()

    def with_database(self, database: Database) -> "CommandMaker":
        maker = replace(self, asked=database)
        vars(maker)["_opened"] = self._opened
        return maker

    @cached_property
    def tables(self) -> Tables:
        return read_tables(TABLES)

    def units(self, named: str) -> list[str]:
        """The files at or under `named` that a build compiles by themselves, CUDA-only ones too."""
        if not (self.project.root / named).is_dir():
            return [named]
        roles = self.workspace.roles
        inside = (path for path in sorted(roles) if is_within(path, named) and _is_unit_by_name(path))
        candidates = [path for path in inside if roles[path] in (Role.OWN, Role.CUDA_ONLY)]
        included = {
            target
            for path in self.workspace.reached_from(candidates)
            for _, targets in self.workspace.includes(path)
            for target in targets
            if target != path
        }
        return [path for path in candidates if path not in included or self.entries(path)]

    def is_cuda_only(self, path: str) -> bool:
        return self.workspace.roles.get(path) is Role.CUDA_ONLY

    def is_header(self, path: str) -> bool:
        return is_source(path) and not _is_unit_by_name(path) and not self.entries(path)

    def is_gpu_file(self, path: str) -> bool:
        return any(self._language(path, entry) is Language.HIP for entry in self._ways(path))

    def _language(self, path: str, entry: Entry | None) -> Language:
        if is_hip_by_name(path) or path in self._host_as_hip or (entry and entry.is_gpu_code):
            return Language.HIP
        if path.endswith(".c") and not (entry and "++" in entry.compiler):
            return Language.C
        if entry or path not in self.workspace.roles:
            return Language.CXX
        # nvcc compiles such a file under `-x cu`.
        has_kernels = _DEVICE_SYNTAX.search(self.workspace.document(path).code) or any(
            is_gpu_source(include.name) and include.seen_by & Build.HIP_DEVICE
            for include, _ in self.workspace.includes(path)
        )
        return Language.HIP if has_kernels else Language.CXX

    def commands(self, path: str) -> list[Command]:
        """One for each set of flags with which the build compiles the file."""
        return list(dict.fromkeys(self.command(path, entry) for entry in self._ways(path)))

    def command(self, path: str, entry: Entry | None) -> Command:
        language = self._language(path, entry)
        folder = entry.folder if entry and entry.folder.is_dir() else Path.cwd()
        of_the_build = self._for_hipcc(entry) if entry else self._inferred_flags(path)
        if entry and entry.compiler == "nvcc":
            # Under with-rocm, the toolkit's headers are the port's.
            generated = self.project.root / self.project.settings.folder
            for_nvcc = [
                flag
                for flag in entry.flags
                if not (named := re.fullmatch(r"(?:-I|-isystem=)(.+)", flag))
                or (folder / named[1]).resolve() != generated
            ]
        else:
            for_nvcc = [*self._for_nvcc(of_the_build, folder), *_NVCC_PERMISSIONS]
        # The user's folders are searched first, and the user's other flags have the last word.
        own_folders = [flag for flag in self.options.flags if flag.startswith("-I") and flag != "-I"]
        own_others = [flag for flag in self.options.flags if flag not in own_folders]

        def whole(of_the_port: Sequence[str], others: Sequence[str], last: Sequence[str]) -> tuple[str, ...]:
            flags = (*of_the_port, *own_folders, *_with_toolkit_last(others, folder), *last)
            return tuple(f for f in flags if language is not Language.C or not _CXX_STANDARD.match(f))

        rocm_flags = self._rocm_flags(path, language)
        on_host = language is not Language.HIP
        has_fixes = on_host and self.is_converted
        for_clang_alone = fix_flags(self.workspace.rules, self.workspace.disabled, host=True) * has_fixes
        command = Command(
            self.project.root / path,
            folder,
            language,
            whole([*rocm_flags, *for_clang_alone], of_the_build, own_others),
            (*own_folders, *for_nvcc, *self._for_nvcc(own_others, folder)),
            entry.cuda_arch if entry else None,
        )
        if not on_host or (entry and entry.compiler == "nvcc"):
            return command
        # The user's other flags are hipcc's.
        portable = [name + value for name, value in filter(None, _preprocessor_flags(own_others))]
        # GCC's warnings, and the symbols that a link needs, depend on the level of optimisation.
        as_built = [*entry.flags, entry.optimisation] if entry else of_the_build
        return replace(
            command,
            host_compiler=entry.program if entry else "cc" if language is Language.C else "c++",
            host_flags=whole(rocm_flags, as_built, portable),
        )

    def entries(self, path: str) -> Sequence[Entry]:
        return self.database.entries(self.project.root / path) if self.database else ()

    def _ways(self, path: str) -> Sequence[Entry | None]:
        return self.entries(path) or (None,)

    def _inferred_flags(self, path: str) -> list[str]:
        if path not in self.workspace.roles:
            return []
        includes = (each for p in self.workspace.reached_from([path]) for each in self.workspace.includes(p))
        outside = {include.name for include, targets in includes if not targets}
        folders = [*include_folders(self.workspace, path), *map(str, python_folders(outside))]
        return [*self._borrowed_flags(path), *(f"-I{self.project.root / folder}" for folder in folders)]

    def _borrowed_flags(self, path: str) -> Iterator[str]:
        """For a file that the build leaves out, the folders and macros of the nearest one that it has."""
        file = self.project.root / path

        def nearness(other: Path) -> tuple[int, bool]:
            return sum(map(file.is_relative_to, other.parents)), other.suffix == file.suffix

        nearest = max(self.asked.sources, key=nearness, default=None) if self.asked else None
        for entry in self.entries(str(nearest))[:1] if nearest else ():
            for name, value in filter(None, _preprocessor_flags(self._for_hipcc(entry))):
                if name != "-include" and (name != "-std=" or "++" in value):
                    yield name + (str(entry.folder / value) if name in ("-I", "-isystem") else value)

    def _for_hipcc(self, entry: Entry) -> list[str]:
        if entry.compiler != "nvcc":
            return list(entry.flags if entry.is_gpu_code else for_clang(entry.flags, self.tables))
        try:
            translation = translate(entry.flags, self.tables, self.project.settings.fast_math)
        except FlagError as error:
            raise HipportError(f"compile_commands.json, in {entry.folder}: {error}") from error
        return translation.arguments

    def _for_nvcc(self, flags: Sequence[str], folder: Path) -> Iterator[str]:
        """Those of a clang command that say what the source means, less the ROCm build's own."""
        generated = self.project.root / self.project.settings.folder
        for name, value in filter(None, _preprocessor_flags(flags)):
            if name == "-std=":
                yield name + value.replace("gnu", "c")
            elif name in ("-D", "-U"):
                yield from [name + value] * (value.partition("=")[0] not in ROCM_MACROS)
            elif not (folder / value).is_relative_to(generated) and not _is_rocm_folder(folder / value):
                yield name + value if name == "-I" else f"{name}={value}"

    def _rocm_flags(self, path: str, language: Language) -> list[str]:
        on_host = language is not Language.HIP
        named = self.project.root / (path if path in self.workspace.roles else "")
        flags = compat_flags(named, host=on_host) if self.is_converted else []
        if on_host:
            beside = Path(self.hipcc.path).resolve().parent.parent / "include"
            flags += ["-D__HIP_PLATFORM_AMD__", *([f"-idirafter{beside}"] if _is_rocm_folder(beside) else [])]
        return flags


def _preprocessor_flags(flags: Sequence[str]) -> Iterator[tuple[str, str] | None]:
    """For each word, its name and value if it starts such a flag."""
    for flag, following in zip(flags, [*flags[1:], ""], strict=False):
        match = _PREPROCESSOR_FLAG.fullmatch(flag)
        yield (match[1], match[2] or following) if match else None


def _with_toolkit_last(flags: Sequence[str], folder: Path) -> Iterator[str]:
    """NVIDIA's Thrust and CUB must not be found before ROCm's."""
    for flag, parts in zip(flags, _preprocessor_flags(flags), strict=True):
        is_toolkit = parts and parts[0] in ("-I", "-isystem") and is_toolkit_folder(str(folder / parts[1]))
        yield flag.replace(parts[0], "-idirafter", 1) if parts and is_toolkit else flag


def _is_rocm_folder(folder: Path) -> bool:
    return (folder / "hip/hip_runtime.h").is_file()


def is_hip_by_name(path: str) -> bool:
    return is_gpu_source(path) or path.lower().endswith(".hip")


def _is_unit_by_name(path: str) -> bool:
    return is_hip_by_name(path) or path.lower().endswith(_HOST_SUFFIXES)
