"""Reads the text form of LLVM IR, as clang prints it."""

import posixpath
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

NAME = r'(?:"[^"]*"|[-\w.$]+)'
INSTRUCTION = re.compile(rf"\s*(%{NAME} = )?(?:(?:tail|musttail|notail) )?(\w+) ?(.*)")
"""Its result, as in "%5 = ", its opcode and the rest."""
_BRACKET_OR_COMMA = re.compile(r'"[^"]*"|[][(){}<>,]')
_DEFINITION = re.compile(r"^(define [^\n]*)\n(.*?)^}$", re.MULTILINE | re.DOTALL)
_METADATA = re.compile(r"^!(\d+) = (.*)$", re.MULTILINE)


class Function(NamedTuple):
    header: str
    body: str

    @property
    def name(self) -> str:
        return symbol_in(self.header)

    @property
    def is_kernel(self) -> bool:
        return " amdgpu_kernel " in self.header


class Frame(NamedTuple):
    """A place in the source, and the function that it lies in."""

    file: str
    line: int
    column: int
    function: str


def functions(text: str) -> Iterator[Function]:
    return (Function(*match.groups()) for match in _DEFINITION.finditer(text))


def without_functions(text: str) -> str:
    return _DEFINITION.sub("", text)


def symbol_in(line: str) -> str:
    """The first global name in `line`, with no `@` or quotes."""
    match = re.search(rf"@({NAME})", line)
    return match[1].strip('"') if match else ""


def split_list(text: str) -> list[str]:
    """Split at the commas outside brackets, up to the first closing bracket that has no partner."""
    items, start, depth, end = [], 0, 0, len(text)
    for match in _BRACKET_OR_COMMA.finditer(text):
        depth += (match[0] in "([{<") - (match[0] in ")]}>")
        if depth < 0:
            end = match.start()
            break
        if match[0] == "," and depth == 0:
            items.append(text[start : match.start()])
            start = match.end()
    return [item.strip() for item in [*items, text[start:end]] if item.strip()]


def parameters(header: str) -> list[str]:
    return split_list(re.split(rf"@{NAME}\(", header, maxsplit=1)[1])


def leading_type(text: str) -> str:
    if simple := re.match(rf"ptr addrspace\(\d+\)|%{NAME}|\w+", text):
        return simple[0]
    depth = 0
    for match in _BRACKET_OR_COMMA.finditer(text):
        depth += (match[0] in "([{<") - (match[0] in ")]}>")
        if depth == 0:
            return text[: match.end()]
    return text


def trailing_type(text: str) -> str:
    """As a call's return type stands after its flags and attributes."""
    return str(re.findall(rf"<[^>]*>|\{{[^}}]*\}}|ptr addrspace\(\d+\)|%{NAME}|\w+", text)[-1])


def without_attributes(argument: str) -> str:
    """The type and value of a call's argument."""
    kind = leading_type(argument)
    value = re.search(
        rf"(?:getelementptr|addrspacecast|bitcast|inttoptr|ptrtoint|splat) .*|<.*|[%@]?{NAME}$",
        argument[len(kind) :],
    )
    return f"{kind} {value[0]}" if value else argument


def size_of(kind: str, integer: str = "i64") -> str:
    """As a constant of the type `integer`."""
    return f"{integer} ptrtoint (ptr getelementptr ({kind}, ptr null, i32 1) to {integer})"


def string_constant(name: str, text: str) -> str:
    content = text.encode("utf-8", "surrogateescape") + b"\0"
    escaped = "".join(f"\\{byte:02X}" for byte in content)
    return f'{name} = constant [{len(content)} x i8] c"{escaped}"'


def unescaped(literal: str) -> str:
    content = re.sub(rb"\\(\\|[0-9A-F]{2})", _escaped_byte, literal.encode("utf-8", "surrogateescape"))
    return content.decode("utf-8", "surrogateescape")


def _escaped_byte(match: re.Match[bytes]) -> bytes:
    return match[1] if match[1] == b"\\" else bytes([int(match[1], 16)])


class Metadata:
    """A module's numbered metadata, which holds its line tables."""

    def __init__(self, text: str) -> None:
        self.nodes = dict(_METADATA.findall(text))
        self._frames = cache(self._read_frames)

    def frames(self, line: str) -> tuple[Frame, ...]:
        """Where an instruction or function comes from, then each call that it was inlined at."""
        attached = re.search(r"!dbg !(\d+)", line)
        return self._frames(attached[1]) if attached else ()

    def _field(self, node: str, name: str) -> str:
        match = re.search(rf'[( ]{name}: (?:"([^"]*)"|!?(\w+))', self.nodes.get(node, ""))
        return unescaped(match[1] or match[2] or "") if match else ""

    def _read_frames(self, node: str) -> tuple[Frame, ...]:
        scope = self._field(node, "scope") if "!DILocation(" in self.nodes[node] else node
        file = self._field(scope, "file")
        while scope and "!DISubprogram(" not in self.nodes[scope]:
            scope = self._field(scope, "scope")
        frame = Frame(
            posixpath.normpath(posixpath.join(self._field(file, "directory"), self._field(file, "filename"))),
            int(self._field(node, "line") or 0),
            int(self._field(node, "column") or 1),
            self._field(scope, "name"),
        )
        caller = self._field(node, "inlinedAt")
        return (frame, *(self._frames(caller) if caller else ()))
