"""Reports the kernels that spill registers, or that have more shared memory than a GPU."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from hipport.engine.context import Hit
from hipport.model import Finding, Span
from hipport.pipeline.verify.empty_kernels import kernel_definitions
from hipport.pipeline.workspace.state import Workspace
from hipport.toolchain.hip_check import HipResult


def resource_findings(workspace: Workspace, unit: str, result: HipResult) -> Iterator[Finding]:
    """The instances of a template share a name, and the worst stands for all."""
    spills: dict[str, dict[str, int]] = defaultdict(dict)
    for arch, kernels in result.kernels.items():
        for name, _, used in kernels:
            # With no scratch memory, they went to other registers, which costs little.
            if used and used.spilled_registers and used.scratch_bytes:
                spills[name][arch] = max(used.spilled_registers, spills[name].get(arch, 0))
    sizes: dict[str, dict[str, str]] = defaultdict(dict)
    for each in sorted(result.oversized):
        sizes[each.kernel][each.arch] = f"{each.size} bytes where {each.arch} has {each.limit}"

    def finding(rule: str, name: str, amounts: str) -> Finding:
        definition = next(kernel_definitions(workspace, unit, name), None)
        path, span = (definition.path, definition.name) if definition else (unit, Span(0, 0))
        found = Hit(workspace.rules.lint(rule), span, name).finding(path, workspace.document(path))
        return replace(found, message=found.message.replace("$AMOUNTS", amounts))

    for name, counts in spills.items():
        # A library's kernel is not the user's to tune.
        if any(name in workspace.document(path).names for path in workspace.reached_from([unit])):
            amounts = ", ".join(f"{count} on {arch}" for arch, count in counts.items())
            yield finding("register-spill", name, amounts)
    for name, texts in sizes.items():
        yield finding("shared-memory-exceeded", name, ", ".join(texts.values()))
