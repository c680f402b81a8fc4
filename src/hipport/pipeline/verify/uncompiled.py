"""Finds the device code that `verify` was asked about, and that no compile has read."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from hipport.engine.context import file_finding
from hipport.model import Finding, Severity
from hipport.pipeline.compile_commands import CommandMaker, is_hip_by_name
from hipport.pipeline.workspace.load import is_named
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role, is_source
from hipport.syntax.preprocessor.passes import Build
from hipport.toolchain.hip_check import HipResult

_KERNEL = re.compile(r"\b__global__\b[^;{}#]*\{")


def left_out_findings(
    maker: CommandMaker, results: Collection[tuple[str, HipResult]], units_of: Mapping[str, Collection[str]]
) -> Iterator[Finding]:
    """`units_of` has the files that each named path stands for."""
    project, workspace = maker.project, maker.workspace
    lint = workspace.rules.lint("not-compiled")
    asked_about = [
        path
        for path, role in workspace.roles.items()
        if (path in project.named or (role is Role.OWN and is_named(project, path)))
        and role is not Role.CUDA_ONLY
        and (is_source(path) or is_hip_by_name(path))
    ]
    unread = set(asked_about) - _read(project.root, workspace, results)
    with_kernels = {path for path in unread if _has_kernels(workspace, path)}
    if with_kernels - project.named:
        with_kernels -= _for_cuda_alone(workspace) - project.named
    for path in with_kernels:
        finding = file_finding(path, lint, "no GPU file that was compiled includes it")
        yield replace(finding, severity=Severity.ERROR) if path in project.named else finding
    for named, units in units_of.items():
        if not units and named not in with_kernels:
            yield file_finding(named, lint, "it stands for no file of the port")


def _read(root: Path, workspace: Workspace, results: Collection[tuple[str, HipResult]]) -> set[str]:
    """A compile that failed has its own finding, which covers all that it might have read."""
    headers = {header for _, result in results for header in result.headers}
    files = (Path(os.path.realpath(header)) for header in headers)
    return {
        *(path for path, _ in results),
        *(file.relative_to(root).as_posix() for file in files if file.is_relative_to(root)),
        *workspace.reached_from(path for path, result in results if not result.compiled),
    }


def _has_kernels(workspace: Workspace, path: str) -> bool:
    if is_hip_by_name(path):
        return True
    document = workspace.document(path)
    return "__global__" in document.names and any(
        document.seen_by(match.start()) & Build.HIP for match in _KERNEL.finditer(document.code)
    )


def _for_cuda_alone(workspace: Workspace) -> set[str]:
    """What CUDA-only files and branches include."""
    in_branches = (
        target
        for path in workspace.sources(Role.OWN)
        for include, targets in workspace.includes(path)
        if include.seen_by & Build.CUDA and not include.seen_by & Build.HIP
        for target in targets
    )
    return workspace.reached_from([*workspace.sources(Role.CUDA_ONLY), *in_branches])
