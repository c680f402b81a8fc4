"""Port CUDA projects to AMD GPUs: `apply(plan(["src"]))`."""

from hipport.model import (
    Build,
    BuildKind,
    FileChange,
    Finding,
    GpuFile,
    HipportError,
    Means,
    Plan,
    Ported,
    Severity,
    Style,
)
from hipport.pipeline.convert import plan
from hipport.pipeline.flags import flags
from hipport.pipeline.revert import plan_revert
from hipport.project.writing import apply

__all__ = [
    "Build",
    "BuildKind",
    "FileChange",
    "Finding",
    "GpuFile",
    "HipportError",
    "Means",
    "Plan",
    "Ported",
    "Severity",
    "Style",
    "apply",
    "flags",
    "plan",
    "plan_revert",
]
