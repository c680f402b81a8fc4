"""The JSON schema of a rule: what the loader asks of the built-in ones, so the two cannot drift apart."""

from typing import Any

from hipport.rules.fields import SCALAR, Shape, read_documents
from hipport.rules.loader import read_rule, rule_files
from hipport.rules.ruleset import BUILTIN_FOLDER

_REQUIRED = ["id", "kind", "summary", "reason"]


def rule_schema() -> dict[str, Any]:
    shapes: dict[str, Shape] = {}
    for file in rule_files(BUILTIN_FOLDER):
        for fields in read_documents(file):
            fields.shape = shapes.setdefault(fields.text("kind"), {})
            read_rule(fields)
    shapes["lint"]["required"] = ["severity", "message", "help"]
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "hipport rule",
        "type": "object",
        "required": _REQUIRED,
        "properties": {"kind": {"enum": sorted(shapes)}},
        "allOf": [
            {"if": {"properties": {"kind": {"const": kind}}}, "then": _finished(shape)}
            for kind, shape in sorted(shapes.items())
        ],
    }


def _finished(shape: Shape) -> Shape:
    if "items" in shape:
        return shape | {"items": _finished(shape["items"])}
    if "properties" not in shape:
        return shape
    if "additionalProperties" not in shape:  # Nothing checks its keys, so they are the user's to choose.
        return {"type": "object", "additionalProperties": SCALAR}
    keys = {key: _finished(value) for key, value in shape["properties"].items() if not key.startswith("$")}
    return {"type": "object"} | shape | {"properties": keys, "patternProperties": {r"^\$[$A-Z]": SCALAR}}
