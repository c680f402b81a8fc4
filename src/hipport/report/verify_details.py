"""What the JSON output of `verify` holds besides its findings."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from hipport.pipeline.verify.file_results import FileResult
from hipport.pipeline.verify.verification import Verification
from hipport.report.verify_summary import compiler_name, fully_compiled, kernel_count
from hipport.toolchain.linking import Status


def verification_details(results: Sequence[Verification], passed: bool) -> dict[str, object]:
    """Paths are from the root of the first, which holds the others."""
    first = results[0]

    def shown(result: Verification, path: str | Path) -> str:
        file = result.project.root / path
        return Path(os.path.relpath(file, root) if file.is_relative_to(root) else file).as_posix()

    root = first.project.root
    counts = [_counts(result) for result in results]
    return {
        "passed": passed,
        "architectures": list(first.architectures),
        "hipcc": compiler_name(first.hipcc),
        "nvcc": first.nvcc and compiler_name(first.nvcc),
        "base": first.baseline.revision and first.baseline.label,
        "counts": {key: sum(each[key] for each in counts) for key in counts[0]},
        "builds": [
            {"kind": kind, "path": shown(result, path), "failure": failure or None}
            for result in results
            for kind, path, failure in _builds(result)
        ],
        "files": [
            {"path": shown(result, file.path), **_file(result, file)}
            for result in results
            for file in result.files
        ],
        "links": [
            {"name": each.link.output.name, "status": each.status, "reason": each.reason or None}
            for result in results
            for each in result.links
        ],
        "cuda_only": [shown(result, path) for result in results for path in result.cuda_only],
        "not_own": [shown(result, path) for result in results for path in result.not_own],
    }


def _counts(result: Verification) -> dict[str, int]:
    gpu, host = ([file for file in result.files if file.unit.is_gpu_code is kind] for kind in (True, False))
    compared = {file.path for file in gpu if file.cuda}
    return {
        "gpu_files": len({file.path for file in gpu}),
        "gpu_files_compiled": len(fully_compiled(gpu)),
        "host_files": len({file.path for file in host}),
        "host_files_compiled": len(fully_compiled(host)),
        "kernels": kernel_count(gpu),
        "ptx_files": len(compared),
        "ptx_files_same": len(compared - {file.path for file in gpu if _ptx(result, file) != "same"}),
        "links": len(result.links),
        "links_done": sum(each.status is Status.LINKED for each in result.links),
    }


def _builds(result: Verification) -> Iterator[tuple[str, str | Path, str]]:
    answers, database = result.recipe.answers, result.recipe.database
    yield from ((each.build.kind.name.lower(), each.build.path, each.failure) for each in answers)
    if database and not any(each.compiles for each in answers):
        yield "database", database.file.absolute(), ""


def _file(result: Verification, file: FileResult) -> dict[str, object]:
    return {
        "kind": "gpu" if file.unit.is_gpu_code else "host",
        "compiler": compiler_name(file.amd.compiler),
        "flags": "build" if file.unit.is_listed else "inferred",
        "optional": file.unit.is_optional,
        "status": "compiled" if file.amd.compiled else "not-verified" if file.excuse else "failed",
        "ptx": _ptx(result, file),
        "kernels": [
            {"name": kernel.name, "architecture": arch, **kernel.resources._asdict()}
            for arch, kernels in file.amd.kernels.items()
            for kernel in kernels
            if kernel.resources
        ],
    }


def _ptx(result: Verification, file: FileResult) -> str | None:
    if not file.cuda:
        return None
    if file.cuda.is_same and result.baseline.has(file.path):
        return "same"
    is_compared = result.baseline.has(file.path) and not (file.cuda.earlier_error or file.cuda.not_replaced)
    return "changed" if is_compared and not file.cuda.timed_out else "not-compared"
