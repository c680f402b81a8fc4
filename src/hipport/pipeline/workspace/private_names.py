"""Tells whether a kernel's name is known to one file alone, so that no other file can launch the kernel."""

from collections import Counter
from collections.abc import Iterable

from hipport.project.discovery import is_source
from hipport.rules.languages import language_of
from hipport.syntax.lexer import names_in
from hipport.syntax.regex import Regex

_GPU_CODE = Regex(r"(?i)cuda|cupy|nvrtc|<<<|__global__")
# A captured launch can be given another block, and a prototype's name can be pasted together.
_NAMELESS_LAUNCH = Regex(
    r"KernelNode[GS]etParams|Graph(?:Exec)?NodeSetParams|LibraryEnumerateKernels|ModuleEnumerateFunctions"
    r"|__global__[^;{}]*##[^;{}]*;"
)


def may_launch(path: str) -> bool:
    return is_source(path) or path.endswith((".hip", ".in")) or language_of(path) is not None


class NamesInFiles:
    def __init__(self, files: Iterable[tuple[str, str]]) -> None:
        """Takes paths and texts."""
        self._counts: Counter[str] = Counter()
        self._has_nameless_launch = False
        for path, text in files:
            if is_source(path) or _GPU_CODE.search(text):
                self._counts.update(names_in(text))
                self._has_nameless_launch |= _NAMELESS_LAUNCH.search(text) is not None
        self._mangled = " ".join(word for word in self._counts if word.startswith("_Z"))

    def files_with(self, name: str) -> int:
        """At least as many as can launch the kernel. A launch that does not spell the name counts too."""
        return self._counts[name] + (self._has_nameless_launch or f"{len(name)}{name}" in self._mangled)
