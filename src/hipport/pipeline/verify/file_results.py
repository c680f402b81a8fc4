"""What became of each file, and the findings that follow from it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hipport.engine.context import file_finding
from hipport.model import Finding, Severity
from hipport.pipeline.compile_commands import CommandMaker
from hipport.pipeline.verify.compile_errors import ErrorExplainer, Failure
from hipport.pipeline.verify.cuda_baseline import Baseline
from hipport.pipeline.verify.empty_kernels import kernel_findings
from hipport.pipeline.verify.resources import resource_findings
from hipport.pipeline.verify.units import Unit, is_named_by_a_build, is_of_the_port, is_toolkit_header
from hipport.toolchain.hip_check import HipResult
from hipport.toolchain.ptx_check import PtxResult

_QUOTED = re.compile(r"['‘]([^'’]+)")  # noqa: RUF001
_CUDA_NAME = re.compile(
    r"(?i:cuda)|\b(hip[A-Z_]|cu[A-Z]|CU(_|[a-z])|(?i:(cu|hip)(blas|dnn|fft|rand|solver|sparse)|nv(ml|rtc|tx)|nccl))"
)
_ASSEMBLY = re.compile(r"\basm\b|invalid instruction")


class FileResult(NamedTuple):
    unit: Unit
    amd: HipResult
    cuda: PtxResult | None
    excuse: str = ""
    """Why the port need not be to blame that it does not compile."""

    @property
    def path(self) -> str:
        return self.unit.path


def with_excuse(maker: CommandMaker, file: FileResult) -> FileResult:
    if file.amd.compiled or file.path not in maker.workspace.roles or file.path in maker.project.named:
        return file
    missing = [error.missing_header for error in file.amd.errors if error.missing_header]
    lacks_dependency = any(not is_toolkit_header(maker, name) for name in missing)
    if file.unit.is_optional:
        is_excused = lacks_dependency or not _is_fault_of_the_port(maker, file, bool(missing))
        return file._replace(excuse="the build's default target leaves it out" * is_excused)
    if lacks_dependency and not file.unit.is_gpu_code:
        if not is_of_the_port(maker, file.path):
            return file._replace(excuse="it uses no CUDA")
        if not file.unit.is_listed and not is_named_by_a_build(maker, file.path, anywhere=True):
            return file._replace(excuse="no build file names it")
    return file


def _is_fault_of_the_port(maker: CommandMaker, file: FileResult, lacks_header: bool) -> bool:
    """For a file that the default target leaves out."""
    if not is_named_by_a_build(maker, file.path, anywhere=False):
        return False
    if file.cuda:
        return not file.cuda.earlier_error
    # Its flags are a guess, so only an error about CUDA says something.
    said = "\n".join(error.message for error in file.amd.errors)
    is_about_cuda = _ASSEMBLY.search(said) or any(map(_CUDA_NAME.search, _QUOTED.findall(said)))
    return bool(lacks_header or file.amd.oversized or is_about_cuda)


def error_findings(maker: CommandMaker, files: Sequence[FileResult], anchor: str) -> Iterator[Finding]:
    """`anchor` is where the errors of files outside the project are shown."""
    roles = maker.workspace.roles
    failures = [
        Failure(file.path if file.path in roles else anchor, file.amd.errors, _compiler_name(file))
        for file in files
        if not file.excuse
    ]
    return ErrorExplainer(maker.project, maker.workspace, failures).findings()


def _compiler_name(file: FileResult) -> str:
    return file.amd.compiler.path.rpartition("/")[2] if file.amd.compiler.is_host else "hipcc"


def other_findings(
    maker: CommandMaker, baseline: Baseline, file: FileResult, anchor: str
) -> Iterator[Finding]:
    workspace, lint = maker.workspace, maker.workspace.rules.lint
    path = file.path if file.path in workspace.roles else anchor
    if file.excuse:
        said = next((error.message for error in file.amd.errors), "it exceeds a limit")
        found = file_finding(path, lint("not-verified"), file.excuse)
        yield replace(found, message=found.message.replace("$ERROR", said))
        return
    if file.amd.timed_out:
        yield file_finding(path, lint("compile-time-limit"), _compiler_name(file))
    for name in file.amd.undefined[:1]:
        found = file_finding(path, lint("device-symbol-undefined"), name)
        # With the build's own flags, this is where the build stops.
        yield (
            replace(found, severity=Severity.ERROR)
            if file.unit.is_listed and not file.unit.is_optional
            else found
        )
    yield from resource_findings(workspace, path, file.amd)
    yield from kernel_findings(workspace, path, file.amd.kernels, file.cuda.kernels if file.cuda else None)
    if file.cuda:
        for found in baseline.findings(workspace, path, file.cuda):
            is_guess = file.unit.is_optional and found.rule == "ptx-not-compared"
            yield replace(found, severity=Severity.WARNING) if is_guess else found
