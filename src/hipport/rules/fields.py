"""Reads typed values from YAML nodes, and names the file and line of any that is wrong.

Nodes are read as plain strings: YAML's own typing would change `0xffffffff`, `6.10` and `NULL`.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import yaml

from hipport.model import HipportError
from hipport.syntax.regex import Regex

_Choice = TypeVar("_Choice", bound=StrEnum)
Shape = dict[str, Any]
"""A JSON schema."""
SCALAR: Shape = {"type": ["string", "number", "boolean"]}
FLAG: Shape = {"enum": [True, False, "true", "false"]}
_BLANK_BETWEEN_WORDS = re.compile(r"\\.|\[(?:\\.|[^\]])*\]|#.*|(\w) +(?=\w)")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_documents(file: Path) -> Iterator["Fields"]:
    try:
        nodes = list(yaml.compose_all(file.read_bytes(), Loader=_LOADER))
    except OSError as error:
        raise HipportError(f"{file}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise HipportError(f"{file}:{line}: not valid YAML: {error.problem}") from error
    except yaml.YAMLError as error:
        raise HipportError(f"{file}: not valid YAML: {str(error).splitlines()[0]}") from error
    return (Fields(file, node) for node in nodes if node.value != "")


class Fields:
    """One YAML mapping. `finish` rejects the keys that nothing asked for."""

    def __init__(self, file: Path, node: yaml.Node, shape: Shape | None = None) -> None:
        self.file = file
        self.shape: Shape = {} if shape is None else shape
        """What has been asked of this mapping."""
        self.line: int = node.start_mark.line + 1
        self._asked: set[str] = set()
        self._pairs: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        if not isinstance(node, yaml.MappingNode):
            self._fail_at(node, "expected `key: value` pairs")
        for key, value in node.value:
            if self._scalar(key) in self._pairs:
                self._fail_at(key, f"`{key.value}` appears twice")
            self._pairs[key.value] = key, value

    def __contains__(self, key: str) -> bool:
        return key in self._pairs

    def __iter__(self) -> Iterator[str]:
        return iter(self._pairs)

    def allow(self, key: str) -> None:
        """Count a key as known without reading it."""
        self._asked.add(key)

    def drop_if_empty(self, key: str) -> None:
        """Count a key with no text as absent."""
        if key in self and self._pairs[key][1].value == "":
            del self._pairs[key]

    def rename(self, old: str, new: str) -> None:
        self._pairs[new] = self._pairs.pop(old)

    def fail(self, key: str, problem: str) -> NoReturn:
        if key in self:
            self._fail_at(self._pairs[key][0], problem)
        raise HipportError(f"{self.file}:{self.line}: {problem}")

    def _fail_at(self, node: yaml.Node, problem: str) -> NoReturn:
        raise HipportError(f"{self.file}:{node.start_mark.line + 1}: {problem}")

    def _scalar(self, node: yaml.Node) -> str:
        if not isinstance(node.value, str):
            self._fail_at(node, "expected text, not a list or mapping")
        return node.value

    def _note(self, key: str, shape: Shape) -> Shape:
        # A copy, since a key that is text in one rule may be a mapping in the next.
        noted: Shape = self.shape.setdefault("properties", {}).setdefault(key, dict(shape))
        return noted

    def _node(self, key: str) -> yaml.Node | None:
        self._asked.add(key)
        return self._pairs[key][1] if key in self else None

    def _items(self, key: str) -> list[yaml.Node]:
        node = self._node(key)
        if node is not None and not isinstance(node, yaml.SequenceNode):
            self.fail(key, f"`{key}` must be a list")
        return node.value if node else []

    def text(self, key: str) -> str:
        self._note(key, SCALAR)
        node = self._node(key)
        return self._scalar(node) if node else ""

    def required(self, key: str) -> str:
        return self.text(key).strip() or self.fail(key, f"`{key}` is missing")

    def flag(self, key: str) -> bool:
        self._note(key, FLAG)
        if self.text(key) not in ("", "true", "false"):
            self.fail(key, f"`{key}` must be true or false")
        return self.text(key) == "true"

    def choice(self, key: str, default: _Choice) -> _Choice:
        options = type(default)
        self._note(key, {"enum": list(options)})
        try:
            return options(self.text(key) or default)
        except ValueError:
            self.fail(key, f"`{key}` must be one of: {', '.join(options)}")

    def regex(self, key: str) -> Regex | None:
        """In verbose mode, except that a blank between two words stands for any blanks."""
        spaced = _BLANK_BETWEEN_WORDS.sub(lambda m: rf"{m[1]}\s*" if m[1] else m[0], self.text(key))
        with suppress(re.error):  # Not in a look-behind, which must keep its fixed width.
            return Regex(re.compile(spaced, re.VERBOSE).pattern, re.VERBOSE) if spaced else None
        try:
            return Regex(re.compile(self.text(key), re.VERBOSE).pattern, re.VERBOSE)
        except re.error as error:
            self.fail(key, f"`{key}` is not a regular expression: {error}")

    def texts(self, key: str, shape: re.Pattern[str] | None = None) -> tuple[str, ...]:
        self._note(key, {"type": "array", "items": SCALAR})
        return tuple(self._shaped(node, shape) for node in self._items(key))

    def text_or_texts(self, key: str) -> tuple[str, ...]:
        return self.texts(key) if self.is_list(key) else (self.text(key),)

    def is_list(self, key: str) -> bool:
        return isinstance(self._node(key), yaml.SequenceNode)

    def is_section(self, key: str) -> bool:
        return isinstance(self._node(key), yaml.MappingNode)

    def table(self, key: str, keys: re.Pattern[str] | None, values: re.Pattern[str] | None) -> dict[str, str]:
        pairs = self.section(key)._pairs.values()
        return {self._shaped(name, keys): self._shaped(value, values) for name, value in pairs}

    def _shaped(self, node: yaml.Node, shape: re.Pattern[str] | None) -> str:
        text = self._scalar(node)
        if shape and not shape.fullmatch(text):
            self._fail_at(node, f"`{text}` is not allowed here: it must match {shape.pattern}")
        return text

    def section(self, key: str) -> "Fields":
        node = self._node(key) or yaml.MappingNode("", [], _mark(self.line))
        return Fields(self.file, node, self._note(key, {"properties": {}}))

    def sections(self, key: str, shorthand: str) -> list["Fields"]:
        """A list of mappings, in which plain text stands for `{shorthand: text}`."""
        shape = self._note(key, {"type": "array", "items": {"type": ["object", "string"]}})["items"]
        return [
            Fields(self.file, _wrap(shorthand, node) if isinstance(node, yaml.ScalarNode) else node, shape)
            for node in self._items(key)
        ]

    def finish(self) -> None:
        self.shape["additionalProperties"] = False
        for key in self:
            if key not in self._asked:
                guesses = get_close_matches(key, self._asked, n=1)
                self.fail(
                    key, f"unknown key `{key}`" + (f"; did you mean `{guesses[0]}`?" if guesses else "")
                )


def _mark(line: int) -> yaml.Mark:
    return yaml.Mark("", 0, line - 1, 0, None, 0)


def _wrap(key: str, value: yaml.Node) -> yaml.Node:
    return yaml.MappingNode("", [(yaml.ScalarNode("", key, value.start_mark), value)], value.start_mark)
