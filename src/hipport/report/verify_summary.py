"""The summary of `verify`."""

import re
from collections import Counter
from collections.abc import Iterator

from hipport.pipeline.verify.verification import FileResult, Verification
from hipport.report.findings import tally
from hipport.report.text import Line, counted, listed, shown_path
from hipport.toolchain.compiler_runs import Compiler

_MISSING = "missing-dependency"


def verification_summary(result: Verification) -> Iterator[Line]:
    files = result.files
    paths = {file.path for file in files}
    compiled = paths.difference(file.path for file in files if not file.amd.compiled)
    kernels = sum(
        max(map(len, file.amd.kernels.values()), default=0) for file in files if file.path in compiled
    )
    cached = sum(file.amd.cached for file in files)
    yield [
        (
            f"{len(compiled)} of {counted(len(paths), 'GPU file')} compiled",
            _style(len(compiled) == len(paths)),
        ),
        f" for {listed(result.architectures)} with {_name(result.hipcc)}: ",
        counted(kernels, "kernel"),
        f", {counted(cached, 'result')} from the cache." if cached else ".",
    ]
    yield from _cuda_side(result)
    if result.database:
        yield [f"Flags come from {shown_path(result.database.absolute())}, for the files that it lists."]
    if result.cuda_only:
        yield [f"Left out as CUDA-only: {counted(len(result.cuda_only), 'file')}."]
    if result.not_own:
        yield [f"Left out as bundled, excluded or linked: {counted(len(result.not_own), 'GPU file')}."]
    causes = Counter(finding.rule for finding in result.findings if finding.rule != _MISSING)
    if causes:
        of_the_port = [finding for finding in result.findings if finding.rule != _MISSING]
        yield [(f"{tally(of_the_port)}, by cause:", "bold")]
        yield from ([f"{count:6}  {rule}"] for rule, count in causes.most_common())
    missing = Counter(
        {file.path: name for file in files if (name := _missing_dependency(result, file))}.values()
    )
    if missing:
        yield [(f"Not verified, for want of a dependency: {counted(missing.total(), 'file')}.", "bold")]
        yield from ([f"{count:6}  {header}"] for header, count in missing.most_common())


def _cuda_side(result: Verification) -> Iterator[Line]:
    checked = {file.path for file in result.files if file.cuda}
    if not result.nvcc:
        yield ["The NVIDIA side was not compared, since nvcc was not used."]
    elif checked:
        others = {file.path for file in result.files if file.cuda and not file.cuda.is_same}
        same = sum(map(result.baseline.has, checked - others))
        yield [
            (f"{same} of {counted(len(checked), 'file')} gave the same PTX", _style(same == len(checked))),
            f" as {result.baseline.label} with {_name(result.nvcc)}.",
        ]


def _missing_dependency(result: Verification, file: FileResult) -> str | None:
    headers = (error.missing_header for error in file.amd.errors if error.missing_header)
    reported = [finding.message for finding in result.findings if finding.rule == _MISSING]
    return next((header for header in headers if any(header[:50] in each for each in reported)), None)


def _style(is_good: bool) -> str:
    return "bold green" if is_good else "bold red"


def _name(compiler: Compiler) -> str:
    """amdclang++ tells only its own version, not HIP's."""
    labels = {"HIP version:": "HIP", "release": "nvcc", "clang version": "clang"}
    found = re.search(rf"({'|'.join(labels)}) (\d+\.\d+)", compiler.version)
    return f"{labels[found[1]]} {found[2]}" if found else compiler.path
