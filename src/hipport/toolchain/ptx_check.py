"""Has nvcc compile a file as it is and as it was, to show that the NVIDIA build is unchanged."""

import os
import re
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from hipport.model import HipportError
from hipport.toolchain.commands import Command
from hipport.toolchain.compiler_runs import (
    SCRATCH,
    SECONDS_TO_ANSWER,
    Compiler,
    Job,
    Outcome,
    identify,
    run_job,
)
from hipport.toolchain.diagnostics import Diagnostic, errors_from
from hipport.toolchain.kernels import Kernel, changed_functions, comparable, cuda_kernels
from hipport.toolchain.processes import call

DEFAULT_CUDA_ARCH = "sm_90"
_MIRROR = "earlier"
# A guard moves lines, and the earlier files lie elsewhere. Neither may show in an assertion's text.
_PINNED = {
    "__LINE__": "1",
    "__builtin_LINE()": "1",
    "__FILE__": '""',
    "__builtin_FILE()": '""',
    **dict.fromkeys(("__BASE_FILE__", "__TIME__", "__DATE__", "__TIMESTAMP__"), '""'),
}
_PINS = "".join(f"#undef {name.rstrip('()')}\n#define {name} {value}\n" for name, value in _PINNED.items())
# For a file that cannot do without its line numbers.
_NO_ASSERTIONS = "#undef NDEBUG\n#define NDEBUG\n"
_PATH_FLAG = re.compile(r"(-I|-isystem=|-include=)(.+)", re.DOTALL)

EarlierFiles = Callable[[Collection[str]], Mapping[str, bytes]]
"""Given the project's files that a compile reads, the earlier contents of those that were different."""


class PtxResult(NamedTuple):
    kernels: list[Kernel] | None = None
    """None unless nvcc compiles the file."""
    changed: list[str] | None = None
    """The functions that differ, which are none if only data does. None if the PTX is the same."""
    error: Diagnostic | None = None
    earlier_error: Diagnostic | None = None
    timed_out: bool = False
    edited: tuple[str, ...] = ()
    """The files that it reads, and that were different."""
    not_replaced: str | None = None
    """One of those that the earlier compile read as it is today, which voids the comparison."""

    @property
    def is_same(self) -> bool:
        return (
            self.kernels is not None
            and self.changed is None
            and not (self.earlier_error or self.not_replaced)
        )


def open_nvcc(named: str | None) -> Compiler | None:
    if named and not shutil.which(named):
        raise HipportError(f"--nvcc {named}: no such program")
    homes = (os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), "/usr/local/cuda")
    candidates = [named or "nvcc", *(f"{home}/bin/nvcc" for home in homes if home)]
    found = next(filter(None, map(shutil.which, candidates)), None)
    return identify(found, is_nvcc=True) if found else None


def require_known_cuda_gpu(nvcc: Compiler, arch: str) -> None:
    """Otherwise each file would get a mere warning that it was not compared."""
    arguments = (f"-arch={arch}", "--dryrun", "-ptx", "absent.cu")
    code, messages = call([nvcc.path, *arguments], Path.cwd(), SECONDS_TO_ANSWER)
    if code != 0:
        raise HipportError(f"--cuda-arch {arch}: {messages.strip()[-300:]}")


@dataclass(frozen=True)
class PtxChecker:
    nvcc: Compiler
    root: Path
    earlier_files: EarlierFiles
    use_cache: bool
    seconds: float | None
    arch: str | None

    def check(self, command: Command, may_read: Collection[str]) -> PtxResult:
        """`may_read` is a guess at the project's files that it includes, for when nvcc fails."""
        result = self._compare(command, may_read, _PINS)
        failure = result.error or result.earlier_error
        if failure and not failure.missing_header:
            return self._compare(command, may_read, _NO_ASSERTIONS)
        return result

    def _compare(self, command: Command, may_read: Collection[str], prelude: str) -> PtxResult:
        arch = self.arch or command.cuda_arch or DEFAULT_CUDA_ARCH
        arguments = (f"-arch={arch}", "-w", "-include", f"{SCRATCH}/prelude.h", "-ptx", "-x", "cu")
        job = Job(
            self.nvcc,
            (*command.nvcc_flags, *arguments, str(command.file)),
            command.folder,
            command.file,
            {"prelude.h": prelude.encode()},
        )
        now = run_job(job, self.use_cache, self.seconds)
        read = set(filter(None, map(self._in_project, (str(command.file), *now.headers))))
        read.update(may_read if now.output is None else ())
        earlier = self.earlier_files(read)
        if not earlier or now.timed_out:
            return _result(now, now, command.folder)
        contents = {path: (self.root / path).read_bytes() for path in read - earlier.keys()} | dict(earlier)
        then = self._compile_earlier(job, command, arguments, contents | self._links(now.headers, contents))
        not_replaced = min(earlier.keys() & map(self._in_project, then.headers), default=None)
        return _result(now, then, command.folder)._replace(
            edited=tuple(sorted(earlier)), not_replaced=not_replaced
        )

    def _in_project(self, name: str) -> str | None:
        file = Path(os.path.realpath(name))
        return file.relative_to(self.root).as_posix() if file.is_relative_to(self.root) else None

    def _links(self, headers: Sequence[str], contents: Mapping[str, bytes]) -> dict[str, bytes]:
        """The headers that were reached through a symbolic link, under the link's name."""
        return {
            link.relative_to(self.root).as_posix(): contents[target]
            for link in map(Path, map(os.path.normpath, headers))
            if link.is_relative_to(self.root) and (target := self._in_project(str(link)) or "") in contents
        }

    def _compile_earlier(
        self, job: Job, command: Command, arguments: Sequence[str], contents: Mapping[str, bytes]
    ) -> Outcome:
        mirror = {_in_mirror(self.root / path): content for path, content in sorted(contents.items())}
        flags = (*self._mirrored_flags(command, contents), *arguments, _mirrored(command.file))
        job = replace(job, arguments=flags, inputs={**job.inputs, **mirror})
        outcome = run_job(job, self.use_cache, self.seconds)
        if outcome.output is None and errors_from(outcome.messages, command.folder)[0].missing_header:
            # Only as a last resort, since the file's neighbours could hide the system's headers.
            beside = f"-isystem={command.file.parent}"
            return run_job(replace(job, arguments=(*flags, beside)), self.use_cache, self.seconds)
        return outcome

    def _mirrored_flags(self, command: Command, contents: Collection[str]) -> Iterator[str]:
        """The real folders come last, for a header that only the earlier source includes."""
        fallbacks = []
        for flag in command.nvcc_flags:
            match = _PATH_FLAG.fullmatch(flag)
            path = Path(os.path.realpath(command.folder / match[2])) if match else None
            if not match or not path:
                yield flag
            elif not path.is_relative_to(self.root):
                # A folder around the root leads to the project's headers too.
                yield from [match[1] + _mirrored(path)] * self.root.is_relative_to(path)
                yield flag
            elif match[1] == "-include=":
                is_mirrored = path.relative_to(self.root).as_posix() in contents
                yield match[1] + _mirrored(path) if is_mirrored else flag
            else:
                yield match[1] + _mirrored(path)
                fallbacks.append(f"-isystem={path}")
        yield from fallbacks


def _in_mirror(path: Path) -> str:
    return f"{_MIRROR}/{path.relative_to(path.anchor).as_posix()}"


def _mirrored(path: Path) -> str:
    return f"{SCRATCH}/{_in_mirror(path)}"


def _result(now: Outcome, then: Outcome, folder: Path) -> PtxResult:
    if now.timed_out or then.timed_out:
        return PtxResult(timed_out=True)
    error, earlier_error = (
        errors_from(each.messages, folder)[0] if each.output is None else None for each in (now, then)
    )
    after, before = ((each.output or b"").decode("utf-8", "replace") for each in (now, then))
    kernels = None if error else list(cuda_kernels(after))
    before, after = comparable(before), comparable(after)
    differs = not error and not earlier_error and before != after
    return PtxResult(kernels, changed_functions(before, after) if differs else None, error, earlier_error)
