"""Port CUDA projects to AMD GPUs: `apply(plan(["src"]))`."""

from importlib import import_module
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from hipport.pipeline.convert.plan import plan
    from hipport.pipeline.convert.revert import plan_revert
    from hipport.pipeline.flags import flags
    from hipport.project.writing import apply
else:
    _MODULE_OF = {
        "plan": "pipeline.convert.plan",
        "flags": "pipeline.flags",
        "plan_revert": "pipeline.convert.revert",
        "apply": "project.writing",
    }

    def __getattr__(name):
        """The functions load on first use, since a commit hook waits for each import."""
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'hipport' has no attribute {name!r}")
        return getattr(import_module(f"hipport.{_MODULE_OF[name]}"), name)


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
