"""The predicates under a rule's `where`. `engine.predicates` applies them."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated, Any, NamedTuple

from hipport.rules.keys import Name, TypeName
from hipport.syntax.document import memoized
from hipport.syntax.patterns import Choices, Template
from hipport.syntax.regex import Regex


class Audience(StrEnum):
    ROCM = "rocm"
    ROCM_ONLY = "rocm-only"
    CUDA_ONLY = "cuda-only"
    DEVICE = "device"


class _Keys(NamedTuple):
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
    in_file_with: Regex | None = None
    gpu_file: bool = False
    undeclared: bool = False
    own_name: bool = False
    in_function: frozenset[Name] = frozenset()
    type_: frozenset[Annotated[str, r"\w+(::\w+)*\*?|<<<|\[\]"]] = frozenset()
    is_name: bool = False
    is_type: frozenset[Annotated[str, r"\w+(( |::)\w+)*"]] = frozenset()
    matches: tuple[Template, ...] = ()
    inside: tuple[Template, ...] = ()
    not_: "Where | None" = None
    any_: tuple["Where", ...] = ()
    all_: tuple["Where", ...] = ()
    captures: Mapping[str, "Regex | frozenset[str] | Where"] = {}
    """The keys that are placeholders, such as `$N`."""


class Where(_Keys):
    """Predicates, all of which must hold at a match. Each field is a key."""

    def __hash__(self) -> int:
        return hash(tuple(self.captures))

    def __getstate__(self) -> None:
        """What is remembered is not stored."""

    @cached_property
    def memo(self) -> dict[Any, Any]:
        return {}

    @memoized
    def without(self, fields: tuple[str, ...]) -> "Where":
        return self._replace(**{field: self._field_defaults[field] for field in fields})

    @cached_property
    def for_file(self) -> "Where":
        """The predicates that hold everywhere in a file, or nowhere."""
        return Where(alongside=self.alongside, in_file_with=self.in_file_with, gpu_file=self.gpu_file)

    @cached_property
    def for_function(self) -> "Where":
        return Where(in_function=self.in_function)

    @cached_property
    def choices(self) -> Choices:
        """Less the project's aliases of types."""
        return {
            key: first_words(each.is_type) if isinstance(each, Where) else each
            for key, each in self.captures.items()
            if isinstance(each, frozenset) or (isinstance(each, Where) and (each.is_type or each.is_name))
        }


@cache
def first_words(types: frozenset[str]) -> frozenset[str]:
    return frozenset(name.split()[0].rpartition("::")[2] for name in types)


ANYWHERE = Where()
