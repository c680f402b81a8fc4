"""The four kinds of rule. docs/writing-rules.md describes their YAML."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from hipport.model import Severity
from hipport.syntax.regex import Regex


class Layer(StrEnum):
    """The least that a compiler must understand to read a part of the header."""

    C = "c"
    CXX = "c++"
    HIP = "hip"


class Audience(StrEnum):
    ROCM = "rocm"
    ROCM_ONLY = "rocm-only"
    CUDA_ONLY = "cuda-only"
    DEVICE = "device"


class Example(NamedTuple):
    code: str
    line: int
    becomes: str = ""
    compilers: tuple[str, ...] = ("nvcc", "hipcc")
    alone: bool = False
    """It must be compiled in a file of its own, not inside a namespace among other examples."""


class Where(NamedTuple):
    """Predicates, all of which must hold at a match."""

    namespace: str = ""
    seen_by: Audience = Audience.ROCM
    without_stand_in: Regex | None = None
    in_function_with: Regex | None = None
    unless_enabled: str = ""
    constructed: Regex | None = None
    overloaded_for: Regex | None = None
    native_warp: bool = False
    through_reference: bool = False
    unless_followed_by: Regex | None = None
    preceded_by: Regex | None = None
    expected: frozenset[str] = frozenset()
    alongside: frozenset[str] = frozenset()
    declarations_too: bool = False
    gpu_file: bool = False
    undeclared: bool = False
    captures: Mapping[str, Regex] = {}


ANYWHERE = Where()


@dataclass(frozen=True, eq=False, repr=False)
class Gate:
    """Macros that CUDA code tests in `#if`, with the values that the ROCm build stands in for."""

    macros: Mapping[str, int]
    hip_macro: str
    """What a condition tests instead. Empty if the header defines the macros themselves."""
    newer: tuple[int, ...] = ()
    """For the macro that names a GPU: the later ones."""
    both_passes: Regex | None = None
    """Matches the code of a branch that the host pass must read too."""

    @property
    def architecture(self) -> bool:
        """The value may be raised or lowered to find a portable branch."""
        return bool(self.newer)


class Derivation(NamedTuple):
    """How `hipport audit` derives a table of names from the vendors' headers."""

    table: Path
    cuda_headers: tuple[str, ...]
    hip_headers: tuple[str, ...]
    defines: tuple[str, ...]
    prefixes: Mapping[str, tuple[str, ...]]
    statuses: Mapping[str, str]
    """CUDA's enumerations of status codes, each with HIP's type."""
    no_twin: frozenset[str]
    """Names whose apparent twin is something else, or is not in every supported HIP."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Rule:
    """What all four kinds have."""

    id: str
    file: str
    line: int
    summary: str
    reason: str
    matching: tuple[Example, ...] = ()
    ignored: tuple[Example, ...] = ()
    warp_model: bool = False
    """The rule does not apply to files that are written for the native wavefront."""
    fills_gap: bool = False
    """The rule exists only because HIP lacks its names, so `audit` says when HIP gains them."""

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id}>"

    @property
    def kind(self) -> str:
        return type(self).__name__.lower()

    @property
    def written_names(self) -> Collection[str]:
        """The names that the rule's own text supplies."""
        return ()


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Alias(Rule):
    """Names that the header defines as other names."""

    names: Mapping[str, str]
    layer: Layer = Layer.C
    derived: Derivation | None = None
    curated: frozenset[str] = frozenset()
    """Those of `names` that are written in the rule itself, not in its derived table."""
    missing: frozenset[str] = frozenset()
    """The toolkit's names that have no twin."""

    @property
    def written_names(self) -> Collection[str]:
        return self.curated


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Shim(Rule):
    """Code for the header, and forwarding headers."""

    code: str = ""
    layer: Layer = Layer.HIP
    provides: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    when_declared: tuple[str, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    replaces_bundled: bool = False
    wraps: bool = False
    optional: bool = False
    into: str = ""
    before_hip: bool = False
    device_code: bool = False
    hip_from: tuple[int, int] | None = None
    hip_below: tuple[int, int] | None = None

    @property
    def written_names(self) -> Collection[str]:
        return self.provides


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Rewrite(Rule):
    """An edit. Exactly one matcher says where."""

    names: Mapping[str, str] = field(default_factory=dict)
    pattern: str = ""
    replace: str = ""
    ptx: Mapping[str, str] = field(default_factory=dict)
    ptx_words: Mapping[str, str] = field(default_factory=dict)
    declarations: Mapping[str, Regex] = field(default_factory=dict)
    prefix: str = ""
    qualifiers: tuple[str, ...] = ()
    dependent: Regex | None = None
    diagnostic: Regex | None = None
    anchors: frozenset[str] = frozenset()
    find: Regex | None = None
    typed: frozenset[str] = frozenset()
    lists: Mapping[str, str] = field(default_factory=dict)
    at_error: bool = False
    gate: Gate | None = None
    brackets: tuple[str, ...] = ()
    where: Where = ANYWHERE
    always_guard: bool = False
    header_needs: tuple[str, ...] = ()
    neutral: bool = False

    @property
    def written_names(self) -> Collection[str]:
        return self.names if self.served_by_macros else ()

    @property
    def served_by_macros(self) -> bool:
        """The header can stand in for a guard by defining the names."""
        return bool(self.names) and not self.always_guard and not self.where.namespace


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Lint(Rule):
    """A finding. One with nothing to match on is raised by hipport itself."""

    severity: Severity
    message: str
    help: str
    names: frozenset[str] = frozenset()
    name_pattern: Regex | None = None
    includes: tuple[str, ...] = ()
    pattern: str = ""
    asm: Regex | None = None
    symbol: str = ""
    typed: frozenset[str] = frozenset()
    where: Where = ANYWHERE
    analysis: str = ""
    """One of ANALYSES, which looks at each use of the anchors."""
    anchors: frozenset[str] = frozenset()
    anchor_pattern: Regex | None = None
    through_calls: bool = False
    """The functions and macros that use an anchor are anchors too."""
    alongside: frozenset[str] = frozenset()
    unless: frozenset[str] = frozenset()
    find: Regex | None = None


_ANALYSES_BY_MODULE = {
    "buffers": "atomic-never-zeroed atomic-managed atomic-order destroyed-twice runtime-in-callback",
    "capability": "capability-dispatch capability-minimum",
    "collectives": "divergent-collective partial-warp-collective collective-in-both-arms",
    "copies": "async-pageable",
    "device": "linear-filter texture-pitch radix-sort-bits unaligned-scratch "
    "host-warp-constant wavefront-constant",
    "functions": "missing-return execution-space",
    "run": "statement",
    "shared_memory": "storage-reused shared-never-cleared",
    "sizes": "shared-memory-limit shared-memory-opt-in",
    "tails": "warp-synchronous",
    "waiting": "lane-spinlock warp-spinlock spin-wait",
}
ANALYSES = {name: module for module, names in _ANALYSES_BY_MODULE.items() for name in names.split()}
"""Each with the module of `engine.hazards` that holds it."""
