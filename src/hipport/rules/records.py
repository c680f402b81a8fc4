"""Reads a named tuple from YAML, and describes it in JSON schema, by the types of its fields."""

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from hipport.rules.fields import FLAG, SCALAR, Fields, Shape
from hipport.rules.keys import keys_of
from hipport.rules.pattern_loader import read_template
from hipport.rules.where import Where
from hipport.syntax.patterns import Template
from hipport.syntax.regex import Regex

_Record = TypeVar("_Record")
_NUMBER = re.compile(r"\d{1,9}")


def read_record(record: Callable[..., _Record], fields: Fields, **given: Any) -> _Record:
    """`given` has the fields that the caller has read itself."""
    values = dict(given)
    for key in keys_of(record):
        if key.field not in given:
            fields.allow(key.name)
            value = _value(_without_none(key.type), fields, key.name) if key.name in fields else None
            if value not in (None, ""):
                values[key.field] = value
            elif key.required:
                fields.fail(key.name, f"`{key.name}` is missing")
    return record(**values)


def _value(hint: Any, fields: Fields, key: str) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if arguments[:1] == (Template,):
        try:
            return tuple(map(read_template, fields.text_or_texts(key)))
        except ValueError as error:
            fields.fail(key, f"`{key}` {error}")
    if origin in (tuple, frozenset):
        convert = int if arguments[0] is int else str
        return origin(map(convert, fields.texts(key, _spelling(arguments[0]))))
    if origin is Mapping and (arguments[1] is Regex or get_origin(arguments[1]) is Mapping):
        section = fields.section(key)
        return {name: value for name in section if (value := _value(arguments[1], section, name)) is not None}
    if origin is Mapping:
        table = fields.table(key, *map(_spelling, arguments))
        return {name: int(text) for name, text in table.items()} if arguments[1] is int else table
    if hint is bool:
        return fields.flag(key)
    if hint is Regex:
        return fields.regex(key)
    if hint is str:
        return fields.text(key).strip()
    if issubclass(hint, StrEnum):
        return fields.choice(key, next(iter(hint)))
    section = fields.section(key)
    record = read_record(hint, section)
    section.finish()
    return record


def properties_of(record: Any) -> dict[str, Shape]:
    return {key.name: _shape(_without_none(key.type)) for key in keys_of(record) if key.name != "captures"}


def required_of(record: Any) -> list[str]:
    return [key.name for key in keys_of(record) if key.required]


def _shape(hint: Any) -> Shape:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Where:
        return {"$ref": "#/definitions/where"}
    if arguments[:1] == (Template,):
        return {"type": ["string", "array"], "items": SCALAR}
    if origin in (tuple, frozenset):
        return {"type": "array", "items": _shape(arguments[0])}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": _shape(arguments[1])}
    if hint is bool:
        return FLAG
    if origin is Annotated or hint in (str, int, Regex):
        return SCALAR
    if issubclass(hint, StrEnum):
        return {"enum": list(hint)}
    return {
        "type": "object",
        "properties": properties_of(hint),
        "required": required_of(hint),
        "additionalProperties": False,
    }


def _without_none(hint: Any) -> Any:
    is_optional = get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint)
    return get_args(hint)[0] if is_optional else hint


def _spelling(hint: Any) -> re.Pattern[str] | None:
    if get_origin(hint) is Annotated:
        return re.compile(get_args(hint)[1])
    return _NUMBER if hint is int else None
