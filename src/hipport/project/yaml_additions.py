"""Adds to a user's YAML file, and leaves its comments, its layout and all that it says as they are."""

import json
import re
from collections.abc import Iterable, Iterator
from textwrap import indent
from typing import Any

import yaml

from hipport.model import Edit, apply_edits

_PLAIN = re.compile(
    r"(?!(?i:y|n|yes|no|on|off|true|false|null)$)[A-Za-z][\w./=@+-]*( [\w./=@+-]+)*", re.ASCII
)
_BLANK_OR_COMMENT = re.compile(r"[ \t]*(#.*)?\s*")


def scalar(text: str) -> str:
    """`text`, which is one line, as YAML."""
    return text if _PLAIN.fullmatch(text) else "'" + text.replace("'", "''") + "'"


def read_mapping(text: str) -> dict[str, Any]:
    """The last document, with every scalar as a string. Raises ValueError, which says what is wrong."""
    try:
        documents = list(
            yaml.load_all(text, yaml.BaseLoader)
        )  # It takes any tag, such as GitLab's !reference.
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise ValueError("it is not valid YAML" + (f" at line {mark.line + 1}" if mark else "")) from error
    except RecursionError as error:
        raise ValueError("it is nested too deep") from error
    if not isinstance(content := (documents[-1] if documents else None) or {}, dict):
        raise ValueError("it is not a YAML mapping")
    return content


def with_entry(text: str, entry: str) -> str:
    """`entry` is a key and its value, in block style. The file does not have that key."""
    return _first_that_reads_as(read_mapping(text) | read_mapping(entry), text, _entry_edits(text, entry))


def with_item(text: str, key: str, item: str) -> str:
    """`item` is a list of one item, in block style. It goes into the list under `key`."""
    content = read_mapping(text)
    if key not in content:
        return with_entry(text, f"{key}:\n{indent(item, '  ')}")
    if not isinstance(items := content[key] or [], list):
        raise ValueError(f"its `{key}` is not a list")
    expected = content | {key: [*items, *yaml.load(item, yaml.BaseLoader)]}
    return _first_that_reads_as(expected, text, _item_edits(text, key, item))


def _first_that_reads_as(expected: dict[str, Any], text: str, edits: Iterable[Edit]) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    for edit in edits:
        result = apply_edits(text, [edit._replace(text=edit.text.replace("\n", newline))])
        try:
            if read_mapping(result) == expected:
                return result
        except ValueError:
            continue
    raise ValueError("hipport found no place in it where an addition would change nothing else")


def _top(text: str) -> yaml.MappingNode | None:
    documents = list(yaml.compose_all(text, yaml.BaseLoader))
    return documents[-1] if documents and isinstance(documents[-1], yaml.MappingNode) else None


def _entry_edits(text: str, entry: str) -> Iterator[Edit]:
    top = _top(text)
    if top is None:
        yield _as_lines(text, len(text), entry)
    elif top.flow_style:
        yield from _in_brackets(top, json.dumps(read_mapping(entry))[1:-1])
    else:
        lines = indent(entry, " " * top.value[0][0].start_mark.column)
        yield _as_lines(text, top.end_mark.index, "\n" + lines)
        yield _as_lines(text, _line_start(text, top.value[0][0].start_mark.index), lines + "\n")


def _item_edits(text: str, key: str, item: str) -> Iterator[Edit]:
    top = _top(text)
    for name, node in (pair for pair in (top.value if top else ()) if pair[0].value == key):
        if not node.value:  # `[]`, or nothing. A comment after it stays on the key's line.
            end = node.end_mark.index
            line_end = text.find("\n", end) + 1 or len(text)
            rest = text[end:line_end].rstrip("\r\n")
            yield Edit(
                name.end_mark.index, line_end, f":{rest}\n{indent(item, ' ' * (name.start_mark.column + 2))}"
            )
        if isinstance(node, yaml.SequenceNode) and node.flow_style:
            yield from _in_brackets(node, json.dumps(yaml.safe_load(item))[1:-1])
        elif node.value:
            dash = text.rfind("-", 0, node.value[0].start_mark.index)
            lines = indent(item, " " * (dash - _line_start(text, dash)))
            end = node.end_mark.index
            end = _line_start(text, end) if end < len(text) else end
            yield _as_lines(text, _before_comments(text, end), lines)
            yield _as_lines(text, end, lines)  # What looked like comments was the end of a block of text.


def _in_brackets(node: yaml.CollectionNode, member: str) -> Iterator[Edit]:
    closer = node.end_mark.index - 1
    yield Edit(closer, closer, ", " + member)
    yield Edit(closer, closer, member)  # The first member, or one after a last comma.


def _as_lines(text: str, offset: int, lines: str) -> Edit:
    return Edit(offset, offset, lines if text.endswith("\n", 0, offset) or not offset else "\n" + lines)


def _line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def _before_comments(text: str, offset: int) -> int:
    """Comments after a list are about what follows it."""
    while offset and _BLANK_OR_COMMENT.fullmatch(text, start := _line_start(text, offset - 1), offset):
        offset = start
    return offset
