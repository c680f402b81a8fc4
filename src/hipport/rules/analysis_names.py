"""What a rule may give as its `analysis`. The code is in `engine.hazards`, which loads only when needed."""

from typing import Literal, get_args

AnalysisName = Literal[
    "atomic-never-zeroed",
    "atomic-order",
    "capability-dispatch",
    "capability-minimum",
    "collective-in-both-arms",
    "device-read-unset",
    "divergent-collective",
    "execution-space",
    "fragment-storage",
    "host-warp-constant",
    "lane-spinlock",
    "launch-bounds",
    "load-before-bounds",
    "partial-warp-collective",
    "radix-sort-bits",
    "runtime-in-callback",
    "shared-memory-limit",
    "shared-memory-opt-in",
    "shared-never-cleared",
    "shared-object-kept",
    "shared-overrun",
    "shared-read-unset",
    "spin-wait",
    "statement",
    "static-device-variable",
    "storage-reused",
    "unaligned-scratch",
    "warp-spinlock",
    "warp-synchronous",
    "wavefront-constant",
]
RETIRED: frozenset[str] = frozenset(
    [
        "async-pageable",
        "atomic-managed",
        "destroyed-twice",
        "missing-return",
        "image-instruction",
        "linear-filter",
        "texture-pitch",
    ]
)
"""The port now makes their faults harmless. A rule that names one still loads, and finds nothing."""
ANALYSES: frozenset[str] = RETIRED.union(get_args(AnalysisName))
