"""Tells a program whose GPU memory is all the device's from a project that may be handed any memory."""

from collections.abc import Collection

from hipport.emit.header import Needs
from hipport.pipeline.builds.discover import BuildFiles
from hipport.project.discovery import Role
from hipport.syntax.regex import Regex

WHOLE_PROGRAM = "HIPPORT_WHOLE_PROGRAM"
_FIX = "device-memory-atomics"
_MAIN = Regex(r"\bint\s+main\s*\(")
# These match too much rather than too little: a false match costs only speed.
_OTHER_MEMORY = Regex(
    r"(?i)(?:alloc|[_:])_?managed|managed_?(?:mem|alloc|vec)|universal_|uvm|pinned|pin_memory|unified_?mem"
    r"|host_?(?:m?alloc|register)|alloc_?host|LocationTypeHost|FineGrained|<(?:torch|ATen|rmm|umpire|Kokkos|AMReX)"
)
_OTHER_CALLERS = Regex(r"PYBIND11_|NB_MODULE|PyMODINIT|mexFunction|JNIEXPORT|dllexport|visibility\s*\(")
_BUILDS_LIBRARY = Regex(
    r"(?i)library\s*\(|\B--?(?:shared|lib)\b|Extension\s*\(|\.(?:so|a)\s*:|\bar\)?\s+-?[cr]"
)
_OTHER_BUILDS = ("pyproject.toml", "setup.py", "Cargo.toml", "go.mod")


def whole_program_needs(files: BuildFiles, selected: Collection[str], needs: Needs) -> Needs:
    """Only a run on the whole project can tell. The manifest keeps its answer for runs on single files."""
    workspace = files.workspace
    if "atomicAdd" not in needs.names or _FIX in workspace.disabled:
        return Needs()
    if not set(workspace.sources(Role.OWN)).issubset(selected):
        return Needs()
    sources = workspace.sources(Role.OWN, Role.BUNDLED)
    is_whole = (
        not any(path.rpartition("/")[2] in _OTHER_BUILDS for path in workspace.roles)
        and not any(
            _BUILDS_LIBRARY.search(workspace.text(path)) for path in [*files.all, *files.shell_scripts]
        )
        and any(_MAIN.search(workspace.text(path)) for path in selected)
        and not any(
            _OTHER_MEMORY.search(text) or _OTHER_CALLERS.search(text) for text in map(workspace.text, sources)
        )
    )
    return Needs(frozenset({WHOLE_PROGRAM} if is_whole else ()))
