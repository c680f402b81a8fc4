"""The summary of `verify`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from hipport.pipeline.verify.file_results import FileResult
from hipport.pipeline.verify.verification import Verification
from hipport.report.findings import tally
from hipport.report.text import Line, counted, listed, shown_path
from hipport.toolchain.compiler_runs import Compiler
from hipport.toolchain.linking import Status

_MISSING = "missing-dependency"
_MOST_NAMES = 3


def verification_summaries(results: Sequence[Verification]) -> Iterator[Line]:
    for result in results:
        if result is not results[0]:
            yield [(f"In {shown_path(result.project.root)}:", "bold")]
        if result.files or result.findings or result.cuda_only or not result.nested:
            yield from _summary(result)


def fully_compiled(files: Sequence[FileResult]) -> set[str]:
    """In every way that the build compiles them."""
    return {file.path for file in files} - {file.path for file in files if not file.amd.compiled}


def kernel_count(files: Sequence[FileResult]) -> int:
    compiled = fully_compiled(files)
    return sum(max(map(len, f.amd.kernels.values()), default=0) for f in files if f.path in compiled)


def _share(files: Sequence[FileResult], noun: str) -> tuple[str, str]:
    total = len({file.path for file in files})
    is_good = all(file.amd.compiled or file.excuse for file in files)
    return f"{len(fully_compiled(files))} of {counted(total, noun)} compiled", _style(is_good)


def _summary(result: Verification) -> Iterator[Line]:
    files = result.files
    gpu, host = ([file for file in files if file.unit.is_gpu_code is kind] for kind in (True, False))
    cached = sum(file.amd.cached for file in gpu)
    yield [
        _share(gpu, "GPU file"),
        f" for {listed(result.architectures)} with {compiler_name(result.hipcc)}: ",
        counted(kernel_count(gpu), "kernel"),
        f", {counted(cached, 'result')} from the cache." if cached else ".",
    ]
    if host:
        yield [_share(host, "host file"), f"{_host_compilers(host)}."]
    if excused := {file.path for file in files if file.excuse}:
        yield [f"  For {len(excused)} of those that did not compile, the port need not be the cause."]
    yield from _links(result)
    yield from _cuda_side(result)
    yield from _flags(result)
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


def _host_compilers(files: Sequence[FileResult]) -> str:
    names = sorted({compiler_name(file.amd.compiler) for file in files if file.amd.compiler.is_host})
    others = {f.path for f in files if not f.amd.compiler.is_host and f.unit.command.host_compiler}
    said = f" with {listed(names)}" if names else ""
    if not others:
        return said
    return f"{said}{f', and {len(others)} of them' * bool(names)} with hipcc, which alone sees ROCm's headers"


def _links(result: Verification) -> Iterator[Line]:
    if not result.links:
        yield ["Nothing was linked."]
        return
    statuses = Counter(each.status for each in result.links)
    total = (
        f"{len(result.links)} {'program or library' if len(result.links) == 1 else 'programs and libraries'}"
    )
    yield [(f"{statuses[Status.LINKED]} of {total} linked.", _style(not statuses[Status.FAILED]))]
    skipped = defaultdict(list)
    for each in result.links:
        if each.status is Status.SKIPPED:
            skipped[each.reason].append(each.link.output.name)
    for reason, names in skipped.items():
        more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
        yield [f"  Not tried, since {reason}: {', '.join(names[:_MOST_NAMES])}{more}"]


def _flags(result: Verification) -> Iterator[Line]:
    database, root = result.recipe.database, result.project.root
    builds = [shown_path(root / each.build.path) for each in result.recipe.answers if each.compiles]
    sources = builds or [shown_path(each.file.absolute()) for each in filter(None, [database])]
    if len(sources) > _MOST_NAMES:
        sources[_MOST_NAMES:] = [f"{len(sources) - _MOST_NAMES} more"]
    inferred = len({file.path for file in result.files if not file.unit.is_listed})
    if not sources:
        yield ["Flags were inferred from the #include lines, since no build gave them."]
    elif inferred:
        yield [f"Flags come from {listed(sources)}, and were inferred for {counted(inferred, 'other file')}."]
    else:
        yield [f"Flags come from {listed(sources)}."]


def _cuda_side(result: Verification) -> Iterator[Line]:
    checked = {file.path for file in result.files if file.cuda}
    if not result.nvcc:
        yield ["The NVIDIA side was not compared, since nvcc was not used."]
    elif checked:
        others = {file.path for file in result.files if file.cuda and not file.cuda.is_same}
        same = sum(map(result.baseline.has, checked - others))
        yield [
            (f"{same} of {counted(len(checked), 'file')} gave the same PTX", _style(same == len(checked))),
            f" as {result.baseline.label}, using {compiler_name(result.nvcc)}.",
        ]


def _missing_dependency(result: Verification, file: FileResult) -> str | None:
    headers = (error.missing_header for error in file.amd.errors if error.missing_header)
    reported = [finding.message for finding in result.findings if finding.rule == _MISSING]
    return next((header for header in headers if any(header[:50] in each for each in reported)), None)


def _style(is_good: bool) -> str:
    return "bold green" if is_good else "bold red"


def compiler_name(compiler: Compiler) -> str:
    """amdclang++ tells only its own version, not HIP's."""
    if compiler.is_host:
        number = re.search(r"\b(\d+\.\d+)\.\d", compiler.version)
        return Path(compiler.path).name + (f" {number[1]}" if number else "")
    labels = {"HIP version:": "HIP", "release": "nvcc", "clang version": "clang"}
    found = re.search(rf"({'|'.join(labels)}) (\d+\.\d+)", compiler.version)
    return f"{labels[found[1]]} {found[2]}" if found else compiler.path
