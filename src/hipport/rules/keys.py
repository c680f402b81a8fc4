"""The types with which a record declares its YAML keys. The loader and the JSON schema both read them."""

from functools import cache
from typing import Annotated, Any, NamedTuple, get_type_hints

Name = Annotated[str, r"[A-Za-z_]\w*"]
QualifiedName = Annotated[str, r"[A-Za-z_]\w*(::\w+)*"]
RuleId = Annotated[str, r"[a-z][a-z0-9]*(-[a-z0-9]+)*"]
Header = Annotated[str, r"(?!.*\.\.)[\w*][\w./*+-]*"]
TypeName = Annotated[str, r"\w+\*?|<<<|\[\]"]


class Key(NamedTuple):
    name: str
    field: str
    type: Any
    required: bool


@cache
def keys_of(record: Any) -> tuple[Key, ...]:
    """The fields of a named tuple: `always_guard` is the key `always-guard`, and `not_` is `not`."""
    return tuple(
        Key(field.rstrip("_").replace("_", "-"), field, hint, field not in record._field_defaults)
        for field, hint in get_type_hints(record, include_extras=True).items()
    )
