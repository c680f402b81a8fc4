"""The kinds of rule. docs/writing-rules.md describes their YAML."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple, TypeVar

from hipport.model import Severity
from hipport.rules.keys import Name
from hipport.rules.matchers import Hazard, LintMatcher, Rename, RewriteMatcher
from hipport.rules.where import ANYWHERE, Where

_Matcher = TypeVar("_Matcher", bound=LintMatcher)


class Layer(StrEnum):
    """The least that a compiler must understand to read a part of the header."""

    C = "c"
    C_ONLY = "c-only"
    CXX = "c++"
    HIP = "hip"


class FixScope(StrEnum):
    """The ports in which a fix is on unless a setting says otherwise."""

    ALL_PORTS = "all-ports"
    NEW_PORTS = "new-ports"
    """Those made since the fix exists. It changes something that an earlier port may rely on."""


class Example(NamedTuple):
    code: str
    line: int
    becomes: str = ""
    compilers: tuple[str, ...] = ("nvcc", "hipcc")
    alone: bool = False
    """It must be compiled in a file of its own, not inside a namespace among other examples."""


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
    """Names whose apparent HIP equivalent is something else."""
    cuda_switches: tuple[str, ...] = ()
    """Macros under which CUDA's headers declare more names."""
    separate_headers: tuple[str, ...] = ()
    """CUDA's headers that cannot be included together with the others."""
    declared_in: tuple[str, ...] = ()
    """The headers, besides those that are read, whose names belong to this table even without a prefix."""
    private: frozenset[str] = frozenset()
    """Names in those headers that are no part of the API, or that other libraries may have too."""
    stubs: Mapping[str, str] = {}
    """The text that stands in for third parties' headers."""


Version = tuple[int, int]


class Change(NamedTuple):
    """A name whose HIP equivalent is not the same in every supported ROCm. Empty text means none."""

    old: str
    last_old: Version
    """The last version that is known to have `old`."""
    new: str


Row = str | Change
"""A name's HIP equivalent. Empty text means that it has none."""


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Rule:
    """What all kinds have."""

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
    """The toolkit's names that have no HIP equivalent."""
    changes: Mapping[str, Change] = field(default_factory=dict)
    """Those of `names` that depend on the version of ROCm."""
    members: Mapping[str, Row] = field(default_factory=dict)
    """The members, such as `cudaDeviceProp.mpsEnabled`, that HIP's struct lacks in some version or in all."""

    @property
    def written_names(self) -> Collection[str]:
        return self.curated

    def target_in(self, name: str, version: Version) -> str:
        """Empty if that version of ROCm has no equivalent."""
        change = self.changes.get(name)
        return (change.old if version <= change.last_old else change.new) if change else self.names[name]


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
    hip_from: Version | None = None
    hip_below: Version | None = None
    fix: FixScope | None = None
    """Set if the shim corrects a behaviour, and so has a switch."""
    triggers: tuple[str, ...] = ()
    """Names whose use brings the shim in, although it does not supply them."""
    only_with: tuple[str, ...] = ()
    """The triggers count only if the project uses one of these names too."""
    not_with: tuple[str, ...] = ()
    """The triggers do not count if the project uses one of these names."""
    flags: tuple[str, ...] = ()
    """For hipcc. Unless the layer is `hip`, they are also for host files that it compiles."""
    replaces: tuple[str, ...] = ()
    """The lints that a fix silences, in all places or in some."""

    @property
    def written_names(self) -> Collection[str]:
        return self.provides


class Terms(NamedTuple):
    """Names whose meaning hipport cannot read from the project's files. Each field is a key."""

    barriers: frozenset[Name] = frozenset()
    """Functions and macros that make the threads of a warp, at least, wait for each other."""
    locks: Mapping[Name, Name] = {}
    """Each function or macro that waits for a lock, with the one that releases it."""
    qualifier_macros: Mapping[Name, Annotated[str, r"(\w+( \w+)*)?"]] = {}


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Vocabulary(Rule):
    terms: Terms


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Rewrite(Rule):
    """An edit."""

    matcher: RewriteMatcher | Hazard
    """Only the fix that comes with a lint has a hazard."""
    replace: str = ""
    where: Where = ANYWHERE
    neutral: bool = False

    @property
    def names(self) -> Mapping[str, str]:
        """What the rule renames."""
        return self.matcher.names if isinstance(self.matcher, Rename) else {}

    @property
    def header_needs(self) -> tuple[str, ...]:
        return self.matcher.header_needs if isinstance(self.matcher, Rename) else ()

    @property
    def device_pass_only(self) -> bool:
        return isinstance(self.matcher, Rename) and self.matcher.device_pass_only

    @property
    def written_names(self) -> Collection[str]:
        return self.names if self.served_by_macros else ()

    @property
    def served_by_macros(self) -> bool:
        """The header can stand in for a guard by defining the names."""
        matcher = self.matcher
        return isinstance(matcher, Rename) and not matcher.always_guard and not self.where.namespace


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Lint(Rule):
    """A finding. One with nothing to match on is raised by hipport itself."""

    severity: Severity
    message: str
    help: str
    matchers: tuple[LintMatcher, ...] = ()
    where: Where = ANYWHERE
    inventory: Path | None = None
    """The file in which `hipport audit` lists all the toolkit's headers."""
    toolkit_headers: frozenset[str] = frozenset()
    """What that file lists. The lint reports those that no other rule deals with."""
    reported_as: str = ""
    """The id of the lint that this one was split from, which users' suppressions and baselines name."""

    @property
    def finding_id(self) -> str:
        return self.reported_as or self.id

    def matcher(self, kind: type[_Matcher]) -> _Matcher | None:
        return next((each for each in self.matchers if isinstance(each, kind)), None)
