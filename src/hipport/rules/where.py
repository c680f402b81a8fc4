"""The predicates under a rule's `where`. `engine.predicates` applies them."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from hipport.rules.keys import Name, TypeName
from hipport.syntax.regex import Regex


class Audience(StrEnum):
    ROCM = "rocm"
    ROCM_ONLY = "rocm-only"
    CUDA_ONLY = "cuda-only"
    DEVICE = "device"


class Where(NamedTuple):
    """Predicates, all of which must hold at a match. Each field is a key."""

    namespace: str = ""
    seen_by: Audience = Audience.ROCM
    without_stand_in: Regex | None = None
    in_function_with: Regex | None = None
    unless_enabled: str = ""
    unless_disabled: str = ""
    constructed: Regex | None = None
    overloaded_for: Regex | None = None
    native_warp: bool = False
    through_reference: bool = False
    unless_followed_by: Regex | None = None
    preceded_by: Regex | None = None
    expected: frozenset[TypeName] = frozenset()
    alongside: frozenset[Name] = frozenset()
    declarations_too: bool = False
    gpu_file: bool = False
    undeclared: bool = False
    captures: Mapping[str, Regex] = {}
    """The keys that are placeholders, such as `$N`."""


ANYWHERE = Where()
