"""The ways in which a rewrite or a lint finds its places. docs/writing-rules.md has an example of each.

A matcher's fields are its YAML keys. A rule has the matcher if it has the first of them.
"""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from hipport.rules.keys import Header, Name, QualifiedName, RuleId, TypeName
from hipport.syntax.patterns import Template
from hipport.syntax.regex import Regex

LIST_PLACEHOLDERS = {
    "short": "$TYPE $VALUES",
    "elided": "$TYPE $VALUES",
    "leading": "$TYPE $VALUES",
    "zeros": "",
    "launch-size": "$LIST",
    "variable-length": "$NAME $LIST $REST",
    "variable-length-zeros": "$NAME $LIST $REST",
}
FIXES = ("barrier", "block-barrier", "lanes-in-turn", "warps-in-turn", "reconverge", "launch-bounds")


class Pattern(NamedTuple):
    """C++ with placeholders. Any of the alternatives will do."""

    pattern: tuple[Template, ...]
    parts: tuple[str, ...] = ()
    """The placeholders whose code is edited or reported, if not all of the match is."""


class Query(NamedTuple):
    """A tree-sitter query, which is run on the code around each use of the anchors."""

    query: str
    anchors: frozenset[Name]


class Typed(NamedTuple):
    """Values of these types."""

    typed: frozenset[TypeName]
    find: Regex | None = None
    used_as: tuple[Template, ...] = ()
    """Patterns in which the value is `$VALUE`."""
    parts: tuple[str, ...] = ()


class Rename(NamedTuple):
    names: Mapping[Name, QualifiedName]
    always_guard: bool = False
    header_needs: tuple[RuleId, ...] = ()
    device_pass_only: bool = False
    """HIP has the names, and they only mean something else when a GPU runs them."""


class Anchored(NamedTuple):
    """A regular expression that is tried at each use of the anchors."""

    anchors: frozenset[Name]
    find: Regex


class Lists(NamedTuple):
    """Lists in braces, by their kind."""

    lists: Mapping[Annotated[str, "|".join(LIST_PLACEHOLDERS)], str]
    typed: frozenset[TypeName] = frozenset()


class Ptx(NamedTuple):
    ptx: Mapping[str, str]
    ptx_words: Mapping[str, str] = {}
    ptx_choices: Mapping[str, Mapping[str, str]] = {}


class Declarations(NamedTuple):
    """The project's own declarations of functions that HIP has too."""

    declarations: Mapping[str, Regex]
    prefix: str


class Qualifiers(NamedTuple):
    """Definitions that lack the execution space of their declaration."""

    qualifiers: tuple[Name, ...]


class DeductionGuides(NamedTuple):
    """Deduction guides without an execution space, which get both."""

    deduction_guides: bool


class SharedObjects(NamedTuple):
    """`__shared__` variables of a class with a constructor. The expression matches the toolkit's classes."""

    shared_objects: Regex


class InheritedCalls(NamedTuple):
    """Calls of a dependent base's members, which get `this->`."""

    inherited_calls: Regex


class MemberTemplates(NamedTuple):
    """Member templates of a dependent type, which get `template`."""

    member_templates: Regex


class Diagnostic(NamedTuple):
    """The place of one of hipcc's errors."""

    diagnostic: Regex
    find: Regex
    at_error: bool = False


class Gate(NamedTuple):
    """Macros that CUDA code tests in `#if`, with the values that the ROCm build stands in for."""

    macros: Mapping[Name, int]
    hip_macro: str = ""
    """What a condition tests instead. Empty if the header defines the macros themselves."""
    newer: tuple[int, ...] = ()
    """For the macro that names a GPU: the later ones."""
    both_passes: Regex | None = None
    """Matches the code of a branch that the host pass must read too."""

    @property
    def architecture(self) -> bool:
        """The value may be raised or lowered to find a portable branch."""
        return bool(self.newer)


class Conditions(NamedTuple):
    gate: Gate


class SpacedBrackets(NamedTuple):
    brackets: tuple[Annotated[str, r"[^\w\s]{2,}"], ...]


class Names(NamedTuple):
    names: frozenset[Name]


class NamePattern(NamedTuple):
    name_pattern: Regex


class Includes(NamedTuple):
    includes: tuple[Header, ...]


class Asm(NamedTuple):
    """An instruction that no rule translates."""

    asm: Regex
    translated: bool = False
    """It matches only where a rule does translate the statement."""


class MissingReturns(NamedTuple):
    """Functions that return a reference or a class with a destructor, and run off their end."""

    missing_returns: bool


class Globals(NamedTuple):
    """Global variables, aliases and enumerators of these names, in C++ that includes a header of CUDA's."""

    globals: frozenset[Name]


class Symbol(NamedTuple):
    """These very tokens, outside comments and strings."""

    symbol: str


class Hazard(NamedTuple):
    """An analysis, which looks at each use of the anchors."""

    analysis: str
    anchors: frozenset[Name] = frozenset()
    anchor_pattern: Regex | None = None
    through_calls: bool = False
    """The functions and macros that use an anchor are anchors too."""
    alongside: frozenset[Name] = frozenset()
    unless: frozenset[Name] = frozenset()
    find: Regex | None = None
    fixes: Mapping[Annotated[str, "|".join(FIXES)], str] = {}
    """The C++ with which the analysis fixes what it can. It reports the rest."""


RewriteMatcher = (
    Rename
    | Lists
    | Typed
    | Pattern
    | Anchored
    | Ptx
    | Declarations
    | Qualifiers
    | DeductionGuides
    | SharedObjects
    | InheritedCalls
    | MemberTemplates
    | Diagnostic
    | Conditions
    | SpacedBrackets
)
LintMatcher = (
    Names
    | NamePattern
    | Includes
    | Typed
    | Pattern
    | Query
    | Asm
    | MissingReturns
    | Globals
    | Symbol
    | Hazard
)
Replacing = Pattern | Typed | Anchored | Diagnostic | SharedObjects
"""A rewrite with one of these has a `replace`."""
