"""The JSON schema of a rule, from the same declarations as the loader, so the two cannot drift apart.

Matchers and predicates declare their keys. The others are those that the loader asks of the built-in rules.
"""

from typing import Any, get_args

from hipport.rules.builtin_folder import BUILTIN_FOLDER
from hipport.rules.fields import SCALAR, Shape, read_documents
from hipport.rules.kinds import Terms
from hipport.rules.loader import read_rule, rule_files
from hipport.rules.matcher_loader import leading_key
from hipport.rules.matchers import LintMatcher, Replacing, RewriteMatcher
from hipport.rules.records import properties_of, required_of
from hipport.rules.where import Where

_REQUIRED = ["id", "kind", "summary", "reason"]


def rule_schema() -> dict[str, Any]:
    asked: dict[str, Shape] = {}
    for file in rule_files(BUILTIN_FOLDER):
        for fields in read_documents(file):
            fields.shape = asked.setdefault(fields.text("kind"), {})
            read_rule(fields)
    shapes = {kind: _finished(shape) for kind, shape in asked.items()}
    _add_matchers(shapes["rewrite"], RewriteMatcher, "dependent", replacing=get_args(Replacing))
    _add_matchers(shapes["lint"], LintMatcher, "builtin")
    shapes["vocabulary"]["properties"] |= properties_of(Terms)
    shapes["lint"]["required"] = ["severity", "message", "help"]
    capture = {"anyOf": [SCALAR, {"type": "array", "items": SCALAR}, {"$ref": "#/definitions/where"}]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "hipport rule",
        "type": "object",
        "required": _REQUIRED,
        "properties": {"kind": {"enum": sorted(shapes)}},
        "allOf": [
            {"if": {"properties": {"kind": {"const": kind}}}, "then": shape}
            for kind, shape in sorted(shapes.items())
        ],
        "definitions": {
            "where": {
                "type": "object",
                "properties": properties_of(Where),
                "patternProperties": {r"^\$[$A-Z]": capture},
                "additionalProperties": False,
            }
        },
    }


def _add_matchers(shape: Shape, union: Any, other_key: str, replacing: tuple[type, ...] = ()) -> None:
    """A rule has a matcher's first key, and then all that this matcher requires; or it has `other_key`."""
    shape["properties"] |= {"where": {"$ref": "#/definitions/where"}, other_key: SCALAR}
    shape["anyOf"] = [{"required": [other_key]}]
    for matcher in get_args(union):
        shape["properties"] |= properties_of(matcher)
        required = required_of(matcher) + ["replace"] * (matcher in replacing)
        shape["anyOf"].append({"title": leading_key(matcher), "required": required})


def _finished(shape: Shape) -> Shape:
    if "items" in shape:
        return shape | {"items": _finished(shape["items"])}
    if "properties" not in shape:
        return shape
    if "additionalProperties" not in shape:  # Nothing checks its keys, so they are the user's to choose.
        return {"type": "object", "additionalProperties": SCALAR}
    keys = {key: _finished(value) for key, value in shape["properties"].items()}
    return {"type": "object"} | shape | {"properties": keys}
