"""What the include graph says about the files that are converted."""

import posixpath
from collections.abc import Iterator, Sequence
from functools import cache

from hipport.engine.context import Hit
from hipport.engine.lints import find_hits
from hipport.model import Finding, GpuFile, Style
from hipport.pipeline.convert.file import convert_file
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role, is_gpu_source, is_source
from hipport.syntax.asm import KEYWORDS
from hipport.syntax.document import Document
from hipport.syntax.preprocessor.passes import Build

# A project's file of one of these names is not what `#include <name>` means.
_C_HEADERS = frozenset(
    f"{name}.h"
    for name in (
        *(
            "assert",
            "complex",
            "ctype",
            "errno",
            "error",
            "float",
            "limits",
            "locale",
            "malloc",
            "math",
            "memory",
        ),
        *("signal", "stdbool", "stddef", "stdint", "stdio", "stdlib", "string", "time", "unistd", "sys/time"),
    )
)


def _undefined_on_rocm(workspace: Workspace) -> set[str]:
    return {name for _, gate in workspace.rules.gates if gate.hip_macro for name in gate.macros}


def _has_device_code(document: Document) -> bool:
    return not document.names.isdisjoint(("__device__", "__global__")) or "<<<" in document.code


def is_host_source(path: str) -> bool:
    return path.lower().endswith((".c", ".cc", ".cpp", ".cxx", ".c++")) and not is_gpu_source(path)


def bundled_code_findings(workspace: Workspace, selected: Sequence[str]) -> Iterator[Finding]:
    """Report includes of bundled code that tests for CUDA, knows nothing of HIP, and will not be edited."""
    macros = _undefined_on_rocm(workspace)

    @cache
    def tested_macro(target: str) -> str | None:
        bundled = [path for path in workspace.reached_from([target]) if workspace.roles[path] is not Role.OWN]
        names = frozenset().union(*(workspace.document(path).names for path in bundled))
        return None if workspace.knows_hip(target) else min(names & macros, default=None)

    @cache
    def read_by_nvcc() -> set[str]:
        return workspace.reached_from(filter(is_gpu_source, workspace.sources(Role.OWN, Role.BUNDLED)))

    def is_host_only(path: str) -> bool:
        """nvcc never reads it, so the NVIDIA build leaves the macros undefined there too."""
        if is_gpu_source(path) or path.lower().endswith(".cuh") or _has_device_code(workspace.document(path)):
            return False
        if path in read_by_nvcc():
            return False
        return is_host_source(path) or any(is_host_source(each) for each, _ in workspace.includers(path))

    @cache
    def missing_name(target: str) -> str | None:
        """One that HIP has no equivalent of."""
        lint = workspace.rules.lint("no-hip-twin")
        for path in sorted(workspace.reached_from([target])):
            document = workspace.document(path)
            lints = workspace.rules.lints_for(document.names).values()
            if workspace.roles[path] is Role.BUNDLED and any(lint in each for each in lints):
                hits = find_hits(document, workspace.context(path))
                if name := next((hit.name for hit in hits if hit.rule is lint), None):
                    return name
        return None

    lint = workspace.rules.lint("bundled-code-unported")
    for path in selected:
        for include, targets in workspace.includes(path):
            bundled = [target for target in targets if workspace.roles[target] is Role.BUNDLED]
            if not bundled or not include.seen_by & Build.HIP:
                continue
            is_wrapped = workspace.rules.forwarding(include.name) and not workspace.is_own_header(
                path, include
            )
            if not is_wrapped and (macro := tested_macro(bundled[0])) and not is_host_only(path):
                yield Hit(lint, include.span, macro).finding(path, workspace.document(path))
            elif not workspace.knows_hip(bundled[0]) and (name := missing_name(bundled[0])):
                hit = Hit(workspace.rules.lint("bundled-name-missing"), include.span, name)
                yield hit.finding(path, workspace.document(path))


def unported_includes(workspace: Workspace, selected: Sequence[str]) -> Iterator[str]:
    """The project's files that `selected` include, and that need edits for which no header can stand in."""
    signs = _undefined_on_rocm(workspace) | KEYWORDS
    for path in sorted(workspace.reached_from(selected).difference(selected)):
        document = workspace.document(path)
        if workspace.roles[path] is Role.OWN and is_source(path) and not signs.isdisjoint(document.names):
            conversion = convert_file(path, document, workspace.context(path), Style.HEADER)
            if any(finding.pending and finding.rule != "guard-outdated" for finding in conversion.findings):
                yield path


def gpu_files(workspace: Workspace, selected: Sequence[str]) -> Iterator[GpuFile]:
    included = {target for path in selected for _, targets in workspace.includes(path) for target in targets}
    of_file = cache(lambda path: set(_search_folders(workspace, path)))
    of_group = cache(lambda group: set().union(*map(of_file, workspace.closures.paths(group))))
    for path in selected:
        if is_gpu_source(path) and path not in included:
            folders: set[str] = set().union(*map(of_group, workspace.closures.groups([path])))
            yield GpuFile(path, tuple(sorted(folders)))


def include_folders(workspace: Workspace, path: str) -> list[str]:
    """The folders through which `path` reaches the project's own headers."""
    reached = workspace.reached_from([path])
    return sorted({folder for each in reached for folder in _search_folders(workspace, each)})


def _search_folders(workspace: Workspace, path: str) -> Iterator[str]:
    for include, targets in workspace.includes(path):
        system = not include.quoted and (
            include.name in _C_HEADERS or "." not in posixpath.basename(include.name)
        )
        if (
            targets
            and not system
            and not workspace.resolver.beside(path, include)
            and ".." not in include.name
        ):
            yield targets[0].removesuffix(include.name).rstrip("/") or "."
