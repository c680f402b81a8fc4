"""Finds the kernels that have code for CUDA and none for AMD."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hipport.engine.context import Hit
from hipport.model import Finding, Span
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.passes import Build
from hipport.toolchain.kernels import Kernel


class _Definition(NamedTuple):
    path: str
    document: Document
    name: Span
    body: Span


def kernel_findings(
    workspace: Workspace, unit: str, on_amd: Mapping[str, Sequence[Kernel]], on_cuda: Sequence[Kernel] | None
) -> Iterator[Finding]:
    """Without `on_cuda`, the source has to show what CUDA gets."""
    gpus_where_idle, gpus_where_absent = defaultdict(list), defaultdict(list)
    working = {kernel.name for kernel in on_cuda or () if kernel.has_effect}
    idle_on_cuda = Counter(kernel.name for kernel in on_cuda or () if not kernel.has_effect)
    emptied = set()
    for arch, kernels in sorted(on_amd.items()):
        idle = Counter(kernel.name for kernel in kernels if not kernel.has_effect)
        # Overloads and the instances of a template share a name, so they are counted.
        emptied |= working.intersection(idle - idle_on_cuda)
        for name in idle:
            gpus_where_idle[name].append(arch)
        for name in working.difference(kernel.name for kernel in kernels):
            gpus_where_absent[name].append(arch)

    def finding(rule: str, name: str, gpus: list[str], definition: _Definition | None) -> Finding:
        path, span = (definition.path, definition.name) if definition else (unit, Span(0, 0))
        hit = Hit(workspace.rules.lint(rule), span, name, (("$GPUS", " and ".join(gpus)),))
        return hit.finding(path, workspace.document(path))

    for name, gpus in gpus_where_idle.items():
        definitions = list(kernel_definitions(workspace, unit, name))
        deserted = next(filter(_has_code_for_cuda_alone, definitions), None)
        if name in emptied or (deserted and name not in working):
            yield finding("kernel-empty", name, gpus, deserted or next(iter(definitions), None))
        elif on_cuda is None and definitions and all(map(_has_statements, definitions)):
            yield finding("kernel-does-nothing", name, gpus, definitions[0])
    for name, gpus in gpus_where_absent.items():
        # The libraries' kernels have other names under ROCm.
        if definition := next(kernel_definitions(workspace, unit, name), None):
            yield finding("kernel-missing", name, gpus, definition)


def kernel_definitions(workspace: Workspace, unit: str, name: str) -> Iterator[_Definition]:
    """In the project's own files that `unit` reads."""
    heading = re.compile(
        rf"\b__global__\b[^;{{}}]*?\b({re.escape(name)})\s*(?:<[^;{{}}]*>\s*)?\([^;{{}}]*\{{"
    )
    for path in sorted(workspace.reached_from([unit])):
        document = workspace.document(path)
        if workspace.roles[path] is not Role.OWN or name not in document.names:
            continue
        for match in heading.finditer(document.code):
            body = Span(match.end(), _closing_brace(document.code, match.end()))
            yield _Definition(path, document, Span(*match.span(1)), body)


def _closing_brace(code: str, start: int) -> int:
    depth = 1
    for brace in re.compile("[{}]").finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return start


def _has_statements(definition: _Definition) -> bool:
    return ";" in definition.document.code[slice(*definition.body)]


def _has_code_for_cuda_alone(definition: _Definition) -> bool:
    """A branch of its body is for CUDA only, and AMD GPUs have no branch with statements in its place."""
    document = definition.document
    for chain in document.conditionals.chains:
        if definition.body.holds(chain.start):
            filled = [
                branch.seen_by for branch in chain.branches if ";" in document.code[slice(*branch.body)]
            ]
            if any(each & Build.CUDA for each in filled) and not any(
                each & Build.HIP_DEVICE for each in filled
            ):
                return True
    return False
