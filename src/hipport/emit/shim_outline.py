"""Reads a shim's code as a list of declarations, so that the header can leave out the unused ones.

This goes by lines and brackets, and knows only the plain C++ that shims are written in. A declaration that
it cannot name is always kept, and a shim that it cannot follow is kept whole.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hipport.syntax.lexer import NAME, mask, names_in
from hipport.syntax.regex import Regex

_LINE = Regex(r"[^\n]*\n")
_OPENS_NAMESPACE = Regex(r"namespace (\w+) \{")
_DIRECTIVE = Regex(r"(?m)^ *# *(\w+) *(\w*).*")
_DEFINITION = Regex(r"(?m)^#define (HIPPORT_\w+)(?:\(([^)]*)\))?(.*)")
_CALL = Regex(r"\s*(HIPPORT_\w+)\(")
_BRACKET = Regex(r"[(){};,]")
_NOT_A_DECLARATOR = Regex(r"\b(?:__attribute__|alignas|decltype|sizeof) *\(\)|\[\[.*?\]\]")
_ANGLES = Regex(r"<[^<>]*>")
_DECLARED = Regex(
    r"""(?x)\s* (?: template\b\s* )?
    (?: (?:struct|class|union|enum\ class)\s+ (\w+) \s* (?:[{;]|:(?!:))
      | using\s+ (\w+) \s*=
      | (?!(?:using|typedef|enum|struct|class|union|namespace)\b)
        [\w\s:*&]*? [\w*&] [\s*&]+ (\w+) \s* [(=] )"""
)
_MOST_NAMES_FROM_ONE_CALL = 2


class Item(NamedTuple):
    """Whole lines of a shim: a declaration, a directive, an `#if` chain, or a namespace's brace."""

    text: str
    above: str
    """The comments and blank lines before it."""
    code: str
    """Masked, and with what its macros expand to."""
    scope: tuple[str, ...]
    names: tuple[str, ...] = ()
    """What it declares, if that is known and is all that it does."""
    brace: str = ""
    local_macro: str = ""
    """Set for the `#define` and the `#undef` of a macro that the shim uses only itself."""


class _Macro(NamedTuple):
    parameters: list[str]
    body: str


def outline(code: str) -> list[Item] | None:
    code += "\n"
    masked = mask(code)
    removed = {name for kind, name in _DIRECTIVE.findall(masked) if kind == "undef"}
    definitions = [found for found in _DEFINITION.finditer(masked) if found[1] in removed]
    if sorted(found[1] for found in definitions) != sorted(removed):
        return None
    macros = {
        found[1]: _Macro(re.findall(r"[\w.]+", found[2] or ""), code[found.start(3) : found.end(3)])
        for found in definitions
    }
    items: list[Item] = []
    scope: tuple[str, ...] = ()
    above = start = depth = conditions = 0
    is_complete = True
    for line in _LINE.finditer(masked):
        words = line[0].strip()
        if start == line.start() and not words:
            start = line.end()
            continue
        if directive := _DIRECTIVE.match(words):
            if directive[1] == "pragma" and not depth:
                return None
            conditions += directive[1].startswith("if") - (directive[1] == "endif")
        elif start == line.start() and (words == "}" or _OPENS_NAMESPACE.fullmatch(words)):
            if words == "}" and not scope:
                return None
            inner = scope if words == "}" else (*scope, words.split()[1])
            items.append(Item(code[start : line.end()], code[above:start], "", inner, brace=words[-1]))
            scope = scope[:-1] if words == "}" else inner
            above = start = line.end()
            continue
        elif words:
            depth += sum(map(words.count, "({")) - sum(map(words.count, ")}"))
            call = _CALL.match(masked, start)
            is_complete = words[-1] in ";}" or bool(call and call[1] in macros and words[-1] == ")")
        if is_complete and not depth and not conditions:
            item = Item(code[start : line.end()], code[above:start], masked[start : line.end()], scope)
            items += _named(item, macros)
            above = start = line.end()
    return None if scope or start < len(code) or _hides_names(items, macros) else items


def _hides_names(items: Sequence[Item], macros: Mapping[str, _Macro]) -> bool:
    """A macro that was not expanded may put together the name of a helper."""
    code = "".join(item.code for item in items if not item.local_macro)
    if "##" in code:
        return True
    makes_names = any(
        "##" in macro.body or any(f"::{name}" in macro.body for name in macro.parameters)
        for macro in macros.values()
    )
    return makes_names and not macros.keys().isdisjoint(_CALL.findall(code))


def _named(item: Item, macros: Mapping[str, _Macro]) -> Iterator[Item]:
    directives = _DIRECTIVE.findall(item.code)
    if len(directives) == 1 and directives[0][1] in macros and item.code.startswith("#"):
        yield item._replace(local_macro=directives[0][1])
    elif any(kind in ("define", "undef", "include", "error") for kind, _ in directives):
        yield item
    elif directives or not _CALL.match(item.code):
        names = [_declared_name(each) for each in _declarations(_DIRECTIVE.sub("", item.code))]
        yield item._replace(names=tuple(names) if all(names) else ())
    else:
        texts = list(_expanded(item.text, macros))
        names = [_declared_name(mask(text)) for text in texts]
        if not all(names) or len(set(names)) <= _MOST_NAMES_FROM_ONE_CALL:
            code = "\n".join([*_CALL.findall(item.code), *map(mask, texts)])
            yield item._replace(code=code, names=tuple(names) if all(names) else ())
            return
        # Written out, the functions of a family can be kept one by one.
        for number, (text, name) in enumerate(zip(texts, names, strict=True)):
            yield Item(f"{text}\n", "" if number else item.above, mask(text), item.scope, (name,))


def _ends(code: str, start: int = 0) -> Iterator[tuple[re.Match[str], int]]:
    """Each bracket and separator, with the depth of brackets after it."""
    depth = 0
    for found in _BRACKET.finditer(code, start):
        depth += (found[0] in "({") - (found[0] in ")}")
        yield found, depth


def _end_of_declaration(code: str, start: int) -> int:
    for found, depth in _ends(code, start):
        if not depth and found[0] in ";}" and not code.startswith((";", ","), found.end()):
            return found.end()
    return len(code)


def _declarations(code: str) -> Iterator[str]:
    start = 0
    while code[start:].strip():
        end = _end_of_declaration(code, start)
        yield code[start:end]
        start = end


def _declared_name(code: str) -> str:
    """Empty for an operator, a plain enum, a list of variables, a member outside its class, and the like."""
    head, start = "", 0
    for found, depth in _ends(code):
        if depth == 1 and found[0] in "({":
            head += code[start : found.end()]
            if found[0] == "{":
                break
        elif not depth and found[0] == ")":
            start = found.start()
    else:
        head += code[start:]
    if "operator" in names_in(head):
        return ""
    head = _NOT_A_DECLARATOR.sub(" ", head)
    while _ANGLES.search(head):
        head = _ANGLES.sub(" ", head)
    declared = None if "," in head else _DECLARED.match(head)
    return declared[declared.lastindex or 0] if declared else ""


def _expanded(text: str, macros: Mapping[str, _Macro]) -> Iterator[str]:
    """The declarations in `text`, with those that calls of `macros` stand for."""
    code, start = mask(text), 0
    while rest := code[start:].lstrip():
        start = len(code) - len(rest)
        call = _CALL.match(code, start)
        if call and call[1] in macros:
            arguments, end = _arguments(text, code, call.end())
            body = _substituted(macros[call[1]], arguments)
            others = {name: macro for name, macro in macros.items() if name != call[1]}
            yield from _expanded(body, others) if body else [text[start:end]]
        else:
            end = _end_of_declaration(code, start)
            yield text[start:end]
        start = end


def _arguments(text: str, code: str, start: int) -> tuple[list[str], int]:
    arguments = []
    for found, depth in _ends(code, start):
        if depth < 0 or (not depth and found[0] == ","):
            arguments.append(text[start : found.start()].strip())
            start = found.end()
            if depth < 0:
                break
    return arguments, start


def _substituted(macro: _Macro, arguments: list[str]) -> str:
    """Empty if that takes more than putting the arguments in and pasting."""
    if "..." in macro.parameters or len(arguments) != len(macro.parameters):
        return ""
    if re.search(r"""["']|(?<!#)#(?!#)""", macro.body):
        return ""
    values = dict(zip(macro.parameters, arguments, strict=True))
    body = re.sub(r" *\\\n(?:  )?", "\n", macro.body)
    return re.sub(r"\s*##\s*", "", NAME.sub(lambda name: values.get(name[0], name[0]), body))
