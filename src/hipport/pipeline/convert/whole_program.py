"""Tells a program whose GPU memory is all the device's from a project that may be handed any memory."""

from collections.abc import Collection
from dataclasses import replace

from hipport.emit.folder import Manifest
from hipport.emit.needs import Needs
from hipport.pipeline.builds.discover import BuildFiles
from hipport.pipeline.workspace.state import Workspace
from hipport.project.discovery import Role
from hipport.syntax.regex import Regex

WHOLE_PROGRAM = "HIPPORT_WHOLE_PROGRAM"
_FIX = "device-memory-atomics"
_MAIN = Regex(r"\bint\s+main\s*\(")
# These match too much rather than too little: a false match costs only speed.
_TRIES_A_LIBRARY = Regex(r"(?i)(?:^|[/_.-])(?:(?:unit)?test|example|sample|demo|bench|tutorial)")
_OTHER_MEMORY = Regex(
    r"(?i)(?:alloc|[_:])_?managed|managed_?(?:mem|alloc|vec)|universal_|uvm|pinned|pin_memory|unified_?(?:mem|sh)"
    r"|host_?(?:m?alloc|register)|alloc_?host|Location_?Type_?Host|FineGrained|ExtMallocWithFlags"
    r"|Mem(?:Advise|Prefetch)|pageable_?mem|peer_?access|(?:Mem|Pool)SetAccess|IpcOpenMem|MemPoolImport"
    r"|Import(?:ExternalMemory|FromShareable)|nccl|nvshmem|pragma\s+acc\b"
)
# Without one of these, the kernels get their memory from elsewhere, as from `malloc` on Grace Hopper.
_DEVICE_MEMORY = Regex(r"(?:cuda|hip)Malloc|cuMemAlloc|device_(?:vector|malloc|new)|DeviceAllocate|Symbol")
_ALLOCATES_NO_GPU_MEMORY = Regex(
    r"[a-z_]+|(?:sys|linux|bits|hip|thrust|cub|cuda|cooperative_groups|GL|GLFW|nvtx3)/.*"
    r"|(?:assert|complex|ctype|err(?:no|or)?|fenv|float|inttypes|limits|locale|malloc|math|memory|setjmp|signal"
    r"|std(?:arg|bool|def|int|io|lib)|strings?|time|wchar|alloca|dirent|fcntl|getopt|libgen|pthread|sched|unistd"
    r"|omp|[Ww]indows|conio|io|direct|\w*intrin|zlib|png)\.h"
)
_OTHER_CALLERS = Regex(r"PYBIND11_|NB_MODULE|PyMODINIT|mexFunction|JNIEXPORT|dllexport|visibility\s*\(")
_BUILDS_LIBRARY = Regex(
    r"(?i)(?:library|_module)\s*\(|\B--?(?:shared|lib)\b|Extension\s*\(|\.(?:so|a)\s*:|\bar\)?\s+-?[cr]"
    r"|\$[({]AR[)}]|_L?T?LIBRARIES\s*=[^\n]*\.l?a\b"
)
_OTHER_BUILDS = ("pyproject.toml", "setup.py", "Cargo.toml", "go.mod")


def whole_program_needs(
    files: BuildFiles, selected: Collection[str], needs: Needs, earlier: Manifest | None
) -> Needs:
    """Only a run on the whole project says yes for the first time. Every run checks an earlier yes."""
    workspace = files.workspace
    if set(workspace.sources(Role.OWN)).issubset(selected):
        is_asked = "atomicAdd" in needs.names
    else:
        is_asked = earlier is not None and WHOLE_PROGRAM in earlier.needs.names
    is_whole = is_asked and _FIX not in workspace.disabled and _is_whole(files)
    return Needs(frozenset({WHOLE_PROGRAM} if is_whole else ()))


def without_stale_answer(earlier: Manifest, needs: Needs) -> Manifest:
    """Other names may stay in the header when they are no longer used. This one would lose sums."""
    stale = {WHOLE_PROGRAM} - needs.names
    return replace(earlier, needs=replace(earlier.needs, names=earlier.needs.names - stale))


def _is_whole(files: BuildFiles) -> bool:
    workspace = files.workspace
    own, text = workspace.sources(Role.OWN), workspace.text
    # The `main` of an example does not make a program of a library that is all headers.
    core = [path for path in own if not _TRIES_A_LIBRARY.search(path)] or own
    by_hand = (path for path, role in workspace.roles.items() if role is Role.OWN and path.endswith(".hip"))
    sources = [*workspace.sources(Role.OWN, Role.BUNDLED, Role.LINK), *by_hand]
    return (
        not any(path.rpartition("/")[2] in _OTHER_BUILDS for path in workspace.roles)
        and not any(_BUILDS_LIBRARY.search(text(path)) for path in [*files.all, *files.shell_scripts])
        and any(_MAIN.search(text(path)) for path in core)
        and any(_DEVICE_MEMORY.search(text(path)) for path in sources)
        and not any(_OTHER_MEMORY.search(each) or _OTHER_CALLERS.search(each) for each in map(text, sources))
        and not any(_includes_other_library(workspace, path) for path in _checked_in_and_reached(workspace))
    )


def _checked_in_and_reached(workspace: Workspace) -> set[str]:
    reached = workspace.reached_from(workspace.sources(Role.OWN))
    return {path for path in reached if workspace.roles[path] is not Role.IGNORED}


def _includes_other_library(workspace: Workspace, path: str) -> bool:
    """A library that hipport cannot read may hand out managed memory, as MatX does."""
    return any(
        all(workspace.roles[each] is Role.IGNORED for each in targets)
        and not workspace.rules.forwarding(include.name)
        and not _ALLOCATES_NO_GPU_MEMORY.fullmatch(include.name)
        for include, targets in workspace.includes(path)
    )
