"""How much shared memory a block asks for, against what AMD GPUs have."""

import re
from collections.abc import Iterator

from hipport.engine.hazards.expressions import (
    closing,
    items,
    mentions,
    name_before,
    open_brackets,
    statement_start,
)
from hipport.engine.hazards.outline import Function
from hipport.engine.hazards.registry import analysis
from hipport.engine.hazards.scene import Found, Scene
from hipport.model import Span
from hipport.rules.vocabulary import numbers, word
from hipport.sema.symbols import entry_symbols
from hipport.syntax.lexer import Token
from hipport.syntax.regex import Regex

_DECLARATOR = Regex(r"(?P<type>[\w\s:]*?)(?P<pointer>\*[\s*]*)?\b\w+(?P<lengths>(?:\s*\[[^\]]*\])*)")
_LENGTH = Regex(r"\[([^\]]*)\]")
_POINTER_BYTES = 8
_DEEPEST = 4
_MOST_DECLARATIONS = 50
_LONGEST_DECLARATION = 1000


@analysis("shared-memory-limit")
def shared_memory_limit(scene: Scene, anchor: Token) -> Iterator[Found]:
    limit = numbers()["shared-memory-bytes"]
    is_declaration = word("shared").fullmatch(anchor.text)
    for span, size in _declared(scene, anchor) if is_declaration else _asked_for(scene, anchor):
        if size is not None and size > limit:
            yield Found(span, str(size))


@analysis("shared-memory-opt-in")
def shared_memory_opt_in(scene: Scene, anchor: Token) -> Iterator[Found]:
    function = scene.body_at(anchor.start)
    if function and not word("shared-memory-query").search(scene.document.code):
        yield from (Found(span, anchor.text) for span, size in _asked_for(scene, anchor) if size is None)


def _asked_for(scene: Scene, attribute: Token) -> Iterator[tuple[Span, int | None]]:
    """The bytes that an attribute allows a kernel's launches, and those that the kernel declares."""
    code = scene.document.code
    opener = open_brackets(code, max(0, code.rfind(";", 0, attribute.start)), attribute.start)[-1:]
    given = items(code[opener[0] + 1 : closing(code, opener[0])]) if opener else []
    if len(given) > 2 and given[1].endswith(attribute.text) and "Set" in name_before(code, opener[0]):
        size = scene.value(given[2], scene.body_at(attribute.start), attribute.start)
        kernels = scene.definitions(name_before(given[0], len(given[0])))
        fixed = min((_fixed_bytes(scene, each, each.body.end) for each in kernels), default=0)
        yield Span(attribute.start, attribute.end), size and size + fixed


def _declared(scene: Scene, anchor: Token) -> Iterator[tuple[Span, int | None]]:
    """The bytes in use after a declaration, or those that each launch gives to one with no size."""
    code, function = scene.document.code, scene.body_at(anchor.start)
    text = _declaration_at(code, anchor.start)
    if all(map(str.strip, _LENGTH.findall(text))):
        earlier = _fixed_bytes(scene, function, anchor.start) if function else 0
        if earlier <= numbers()["shared-memory-bytes"]:  # Or an earlier one has been reported.
            yield Span(anchor.start, anchor.end), earlier + _bytes(scene, text, function, anchor.start)
    elif function and not word("shared-memory-attribute").search(code):
        for launch in scene.launches:
            if launch.kernel == function.name and len(launch.configuration) > 2:
                start = launch.span.start
                yield launch.span, scene.value(launch.configuration[2], scene.body_at(start), start)


def _fixed_bytes(scene: Scene, function: Function, end: int) -> int:
    """Of the declarations before `end`. Those in inner blocks may exclude each other, and do not count."""
    return sum(size for start, size in scene.once(_outermost_declarations, function) if start < end)


def _outermost_declarations(scene: Scene, function: Function) -> list[tuple[int, int]]:
    code = function.code
    starts = [each.start() for each in word("shared").finditer(code, *function.body)][:_MOST_DECLARATIONS]
    return [
        (start, _bytes(scene, _declaration_at(code, start), function, start))
        for start in starts
        if code.count("{", function.body.start, start) == code.count("}", function.body.start, start)
    ]


def _declaration_at(code: str, offset: int) -> str:
    end = code.find(";", offset, offset + _LONGEST_DECLARATION)
    start = max(statement_start(code, offset), code.rfind("\n", 0, offset))
    return code[start:end] if end >= 0 else ""


def _bytes(scene: Scene, declaration: str, function: Function | None, offset: int, depth: int = 0) -> int:
    """At least this many. What cannot be worked out counts as the least that it could be."""
    parts = [_DECLARATOR.fullmatch(each) for each in items(word("specifier").sub(" ", declaration))]
    if not parts or not parts[0]:
        return 0
    element, total = (
        scene.once(_element_bytes, name_before(parts[0]["type"], len(parts[0]["type"])), depth),
        0,
    )
    for part in filter(None, parts):
        size = _POINTER_BYTES if part["pointer"] else element
        for length in _LENGTH.findall(part["lengths"]):
            size *= scene.value(length, function, offset) or 0
        total += size
    return total


def _element_bytes(scene: Scene, name: str, depth: int) -> int:
    # A single letter is a template's parameter.
    if (known := numbers().get(f"sizeof {name}")) or len(name) < 2 or depth > _DEEPEST:
        return known or 1
    documents = [each for each in (scene.document, *scene.context.included()) if name in each.names]
    unit = scene.context.unit(scene.document)
    symbols = (each for entry in unit.entries(name) for each in entry_symbols(unit, entry, name))
    targets = [t for each in symbols if each.declaration and (t := each.declaration.field_text("type"))]
    targets += [each.text for each in unit.macros.definitions(name) if each.text.strip().isidentifier()]
    sizes = [_element_bytes(scene, target.split()[-1], depth + 1) for target in targets]
    for code in (each.code for each in documents):
        for use in mentions(code, name):
            opening = re.match(r"\s*\{", code[use.end : use.end + 40])
            if opening and name_before(code, use.start) == "struct":
                brace = use.end + opening.end() - 1
                members = code[brace + 1 : closing(code, brace)]
                plain = (
                    [] if "{" in members else [each for each in members.split(";") if "static" not in each]
                )
                sizes.append(sum(_bytes(scene, each, None, 0, depth + 1) for each in plain))
    return min(sizes, default=1) or 1
