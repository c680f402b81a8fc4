"""Kernels that a program compiles or loads while it runs: through NVRTC, Jitify, CuPy or the driver API."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from hipport.emit.needs import Needs
from hipport.model import Finding, Severity, Span
from hipport.pipeline.builds import inline_sources
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.convert.literals import string_literals
from hipport.pipeline.languages.uses import unsuppressed
from hipport.pipeline.workspace.load import is_named
from hipport.project.discovery import is_source
from hipport.rules.languages import word
from hipport.syntax.document import Document

CUPY_HELPER = "hipport_cupy"
"""Among a port's names, this one brings in the file of that name."""
_COMPILE, _FIX = "nvrtcCompileProgram", "nvrtc-programs"
COMPILING_NAMES = (_COMPILE, CUPY_HELPER)
_DEVICE_MARK = "\n__device__ int piece;"
"""A piece may be only part of a kernel's body, whose device functions count only in device code."""


class RunTimeKernels:
    def __init__(
        self, files: BuildFiles, sources: Sequence[str], names: Collection[str], everywhere: bool = False
    ) -> None:
        """`names` are those that the project uses outside strings."""
        self._files, self._everywhere = files, everywhere
        self._has_nvrtc = _COMPILE in names and _FIX not in files.workspace.disabled
        self._sources = sources if self._has_nvrtc else ()

    @cached_property
    def cupy_scripts(self) -> list[str]:
        files = self._files
        scripts = (
            p for p in files.own if p.endswith(".py") and (self._everywhere or is_named(files.project, p))
        )
        return [p for p in scripts if "cupy" in files.text(p) and word("cupy-kernel").search(files.text(p))]

    @cached_property
    def _strings(self) -> list[tuple[str, str, Span, Sequence[int]]]:
        """Every string that looks like C++, since a kernel is often put together from pieces."""
        found: list[tuple[str, str, Span, Sequence[int]]] = [
            (path, text, Span(origins[0], origins[-1]), origins)
            for path in self._sources
            for text, origins in string_literals(self._files.workspace.document(path))
            if word("piece-of-code").search(text)
        ]
        for path in self.cupy_scripts:
            # Imported here because a parser of Python is slow to load.
            from hipport.pipeline.builds.torch_extensions import pieces_of_script

            found += [(path, *piece, ()) for piece in pieces_of_script(self._files, path)]
        return found

    def needs(self) -> Needs:
        needs = Needs(frozenset([CUPY_HELPER] if self.cupy_scripts else []))
        for path, text, _, _ in self._strings:
            needs |= inline_sources.needs_of(self._files, path, [text + _DEVICE_MARK])
        return needs

    def findings(self) -> Iterator[Finding]:
        for path, text, span, origins in self._strings:
            yield from unsuppressed(self._files.text(path), self._findings_in(path, text, span, origins))

    def _findings_in(self, path: str, text: str, span: Span, origins: Sequence[int]) -> Iterator[Finding]:
        tests = list(word("nvcc-test").finditer(text))
        if tests and Document(text, self._files.workspace.rules.builds).conditionals.unmatched:
            # The rest of the `#if` is in another piece, so the rules for conditions cannot judge it.
            for test in tests:
                start = origins[test.start(1)] if origins else span.start
                why = f"ROCm does not define `{test[1]}`"
                yield self._files.finding(path, "kernel-string", why, Span(start, start + len(test[1])))
        if not word("piece-of-device-code").search(text):
            if not tests and not word("piece-of-kernel-body").search(text):
                return
            text += _DEVICE_MARK
        yield from inline_sources.findings_in(self._files, path, text, span, "kernel-string", origins)

    def lowered(self, finding: Finding) -> Finding:
        """A warning about code that is compiled or loaded at run time is a note where the port serves it."""
        if finding.pending or finding.severity is not Severity.WARNING or not is_source(finding.path):
            return finding
        if finding.rule == "runtime-compilation" and self._has_nvrtc:
            is_served = not finding.path.endswith(".c") and not word("other-jit").search(finding.source_line)
            return self._as(finding, "runtime-compilation-served") if is_served else finding
        if finding.rule == "module-image" and word("loads-any-image").search(finding.source_line):
            return self._as(finding, "module-image-built") if self._builds_images else finding
        return finding

    @cached_property
    def _builds_images(self) -> bool:
        return any(word("builds-image").search(self._files.text(path)) for path in self._files.own)

    def _as(self, finding: Finding, rule: str) -> Finding:
        """It keeps its id, which suppressions and baselines name."""
        note = self._files.workspace.rules.lint(rule)
        return replace(finding, severity=note.severity, message=note.message, help=note.help)
