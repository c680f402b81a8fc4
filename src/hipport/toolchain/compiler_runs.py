"""One run of hipcc or nvcc, answered from the cache while nothing that it read has changed."""

import os
import re
import shutil
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import NamedTuple

from hipport.model import HipportError
from hipport.project import cache
from hipport.toolchain.dependencies import (
    SCRATCH_PREFIX,
    Dependencies,
    compiler_variables,
    dependencies,
    digest,
    fingerprint,
)
from hipport.toolchain.processes import call
from hipport.toolchain.rocm_compiler import find_hipcc

SCRATCH = "<scratch>"
"""In a job's arguments, the temporary folder that holds its inputs."""
_HOW_TO_GET_HIPCC = (
    "It is the package `hipcc` in AMD's repositories and in Debian; "
    "a script that runs it in a container will do"
)
SECONDS_TO_ANSWER = 120
_SHARE_A_FOLDER = "set TMPDIR to a folder that the container shares"
_VERDICT = re.compile(r"\d+ errors? (generated|detected)")
_PASSING_TROUBLE = re.compile(r"fatal|No space left|Killed|unable to execute|out of memory|Permission denied")


@dataclass(frozen=True)
class Compiler:
    path: str
    version: str
    """All that it prints for `--version`."""
    is_nvcc: bool = False
    is_host: bool = False
    """The system's compiler for C or C++."""


@dataclass(frozen=True)
class Job:
    compiler: Compiler
    arguments: tuple[str, ...]
    """All but `-o`."""
    folder: Path | None = None
    """Where it runs. None is the scratch folder."""
    source: Path | None = None
    inputs: Mapping[str, bytes] = field(default_factory=dict)
    preprocesses: bool = True


class Outcome(NamedTuple):
    output: bytes | None
    """None if the compiler failed."""
    messages: str
    timed_out: bool = False
    cached: bool = False
    headers: tuple[str, ...] = ()


def open_hipcc(named: str | None, needed_by: str) -> Compiler:
    if named is None:
        return identify(find_hipcc(needed_by, f"name one with --hipcc. {_HOW_TO_GET_HIPCC}"))
    if found := shutil.which(named):
        return identify(found)
    raise HipportError(f"--hipcc {named}: no such program")


def identify(path: str, is_nvcc: bool = False) -> Compiler:
    path = os.path.abspath(path)  # noqa: PTH100 - a link's own name can choose what the compiler does.
    # Without an architecture, hipcc looks for a GPU.
    code, version = call(
        [path, "--version", *([] if is_nvcc else ["--offload-arch=gfx90a"])], Path.cwd(), SECONDS_TO_ANSWER
    )
    if code != 0:
        raise HipportError(f"`{path} --version` failed: {version.strip()[-300:] or 'it printed nothing'}")
    if is_nvcc and "Cuda compil" not in version:
        raise HipportError(f"{path} is not NVIDIA's nvcc; name that with --nvcc, or give --no-nvcc")
    if not is_nvcc and "clang version" not in version:
        raise HipportError(f"{path} is not AMD's clang-based hipcc; if HIP_PLATFORM is set, set it to amd")
    return Compiler(path, version, is_nvcc)


def require_known_gpus(hipcc: Compiler, architectures: Sequence[str]) -> None:
    """A hipcc that cannot compile an empty file would otherwise get the blame put on each of the user's."""
    for arch in architectures:
        if not re.fullmatch(r"gfx\d{2,3}[0-9a-f](:\w+[+-])*", arch):
            raise HipportError(f"{arch!r} is not an AMD GPU architecture, such as gfx90a, gfx942 or gfx1100")
    targets = (f"--offload-arch={arch}" for arch in architectures)
    arguments = (*targets, "-nogpuinc", "--cuda-device-only", "-fsyntax-only", "-x", "hip", "empty.hip")
    with TemporaryDirectory(prefix=SCRATCH_PREFIX) as folder:
        Path(folder, "empty.hip").touch()
        code, messages = call([hipcc.path, *arguments], Path(folder), SECONDS_TO_ANSWER)
    if code != 0:
        reason = next((line for line in messages.splitlines() if "error" in line), messages.strip()[-300:])
        hint = (
            f"; if it runs in a container, {_SHARE_A_FOLDER}"
            if "empty.hip" in reason or "chdir" in reason
            else ""
        )
        raise HipportError(f"{hipcc.path} cannot compile for {' and '.join(architectures)}: {reason}{hint}")


def run_job(job: Job, use_cache: bool, seconds: float | None = None) -> Outcome:
    key = digest(job, fingerprint(Path(job.compiler.path)), compiler_variables())
    if use_cache and (entry := cache.load(key)):
        inputs: Dependencies = entry[0]
        kept: Outcome = entry[1]
        if inputs.are_unchanged():
            return kept._replace(cached=True)
    started = time.time()
    outcome = _compile(job, seconds)
    read = {*map(Path, outcome.headers), *filter(None, [job.source])}
    # A failure is kept only if the compiler reached its verdict, and found every header that it looked for.
    failed_for_good = (
        outcome.headers
        and _VERDICT.search(outcome.messages)
        and not _PASSING_TROUBLE.search(outcome.messages)
    )
    is_worth_keeping = use_cache and (outcome.output is not None or failed_for_good)
    if is_worth_keeping and not any(_changed(file, started) for file in read):
        cache.store(key, (dependencies(read, job.arguments, job.folder), outcome))
    return outcome


def _changed(file: Path, since: float) -> bool:
    with suppress(OSError):
        status = file.stat()
        # A file that is moved into place keeps its old time of modification.
        return any(since < each <= time.time() for each in (status.st_mtime, status.st_ctime))
    return False


def _compile(job: Job, seconds: float | None) -> Outcome:
    with TemporaryDirectory(prefix=SCRATCH_PREFIX) as name:
        scratch = Path(name)
        for input_name, content in job.inputs.items():
            (scratch / input_name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / input_name).write_bytes(content)
        output, listing = scratch / "output", scratch / "headers"
        arguments = [argument.replace(SCRATCH, name) for argument in job.arguments]
        if job.preprocesses:
            arguments += _listing_flags(job.compiler, listing)
        code, messages = call(
            [job.compiler.path, *arguments, "-o", str(output)], job.folder or scratch, seconds
        )
        if code == 0 and not output.is_file():
            raise HipportError(
                f"{job.compiler.path} reported success but wrote nothing in {gettempdir()}; "
                f"if it runs in a container, {_SHARE_A_FOLDER}"
            )
        folder = job.folder or scratch
        headers = {str(folder / header) for header in _listed_headers(job.compiler, listing)}
        return Outcome(
            output.read_bytes() if code == 0 else None,
            messages.replace(name, SCRATCH),
            timed_out=code is None,
            headers=tuple(sorted(each for each in headers if code is not None and not each.startswith(name))),
        )


def _listing_flags(compiler: Compiler, listing: Path) -> list[str]:
    if compiler.is_nvcc or compiler.is_host:
        return ["-MD", "-MF", str(listing)]
    # -MD leaves out what only the device pass reads.
    return ["-Xclang", "-header-include-file", "-Xclang", str(listing), "-Xclang", "-sys-header-deps"]


def _listed_headers(compiler: Compiler, listing: Path) -> list[str]:
    if not listing.is_file():
        return []
    text = listing.read_text("utf-8", "surrogateescape")
    if compiler.is_nvcc or compiler.is_host:
        words = re.findall(r"(?:\\.|[^\s\\])+", text.partition(": ")[2])
        return [re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words]
    return [re.sub(r"\\(.)", r"\1", line) for line in text.splitlines()]
