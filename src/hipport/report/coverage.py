"""Says what a run did not cover, going by the findings that name such gaps."""

from collections.abc import Iterator

from hipport.model import Plan
from hipport.report.text import Line, shown_path

_MOST_PATHS = 4
GAPS = {
    "Files that were not converted": (
        *("unreadable-file", "nested-too-deep", "ambiguous-text", "unmatched-conditional", "internal-error"),
        *("safety-check", "kernels-not-read", "file-not-understood", "build-source-template"),
    ),
    "Kernels in skipped folders": (
        "bundled-kernels",
        "submodule-kernels",
        "ignored-kernels",
        "linked-kernels",
    ),
    "Submodules that are not checked out": ("submodule-missing",),
    "CUDA in other languages": (
        *("python-cuda-version", "python-capability", "nvidia-only-package", "nvidia-library-loaded"),
        *("embedded-c-calls-cuda", "cuda-binding", "cuda-fortran", "openacc"),
    ),
    "Code that is compiled or loaded at run time": (
        *("runtime-compilation", "nvcc-at-run-time", "build-inline-source"),
        *("module-image", "nvidia-device-code"),
    ),
    "Builds that are not wired": (
        *("build-unserved", "build-too-dynamic", "build-plain-extension", "build-has-hip"),
        *("build-fixed-nvcc", "build-own-path", "build-switch-unknown"),
    ),
    "Builds that the printed command does not finish": ("build-stops", "build-flag-untranslated"),
    "GPU files that no build compiles": ("build-omits-file", "build-target-excluded"),
    "Analyses that gave up": ("analysis-failed", "analysis-incomplete"),
}
"""Each kind of gap, with the rules that report it."""


def not_covered(plan: Plan) -> Iterator[Line]:
    gaps = {
        kind: paths
        for kind, rules in GAPS.items()
        if (paths := list(dict.fromkeys(each.path for each in plan.remaining if each.rule in rules)))
    }
    if gaps:
        yield [("Not covered:", "bold yellow")]
    for kind, paths in gaps.items():
        shown = ", ".join(shown_path(plan.root / path) for path in paths[:_MOST_PATHS])
        yield [f"  {kind}: {shown}", f" and {len(paths) - _MOST_PATHS} more" if paths[_MOST_PATHS:] else ""]
