"""Finds the C++ that a script holds in strings for `load_inline`."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from hipport.buildsys.scripts import Script
from hipport.model import Span

PREAMBLE = "#include <cuda.h>\n#include <cuda_runtime.h>\nat::Tensor tensor;\n"
"""What PyTorch puts before the source, and a name that brings in the shims for its own headers."""
_CODE = re.compile(r"[;{}]|^\s*#\s*(include|define|if)", re.MULTILINE)
_KERNEL = re.compile(r"__global__|__device__|<<<|#\s*include|\bcu(da|blas)[A-Z]")
_SOURCE_FILE = re.compile(r"\.cuh?\b")


class Piece(NamedTuple):
    text: str
    span: Span
    """Of the literal in the script."""


def pieces(script: Script) -> Iterator[Piece]:
    """Every string that looks like C++, since sources are put together in too many ways to follow."""
    pending: list[ast.AST] = [script.tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            continue  # A docstring.
        if isinstance(node, ast.Constant | ast.JoinedStr):
            if _CODE.search(text := _text_of(node)):
                yield Piece(text, script.span(node))
        else:
            pending += ast.iter_child_nodes(node)


def _text_of(node: ast.expr) -> str:
    if isinstance(node, ast.JoinedStr):
        return "".join(_text_of(part) if isinstance(part, ast.Constant) else "value" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def sources_from_elsewhere(script: Script) -> Iterator[Span]:
    """The CUDA sources that are neither in the script's own strings nor in a file that is converted."""
    nodes = list(ast.walk(script.tree))
    imported = {each.asname or each.name for each in nodes if isinstance(each, ast.alias)}
    strings = [_text_of(each) for each in nodes if isinstance(each, ast.Constant)]
    has_source = any(_KERNEL.search(text) or _SOURCE_FILE.search(text) for text in strings)
    for source in script.inline_sources():
        reached = _feeding(source, nodes)
        called = {part for each in reached if isinstance(each, ast.Call) for part in ast.walk(each.func)}
        names = {each.id for each in reached if isinstance(each, ast.Name) and each not in called}
        is_literal = isinstance(source, ast.Constant)
        if names & imported or not (has_source or is_literal):
            yield script.span(source)


def _feeding(source: ast.expr, nodes: list[ast.AST]) -> set[ast.AST]:
    """The parts of `source`, and of all that is assigned to the names in it."""
    assigned: dict[str, list[ast.expr]] = {}
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                assigned.setdefault(getattr(target, "id", ""), []).append(node.value)
    reached: set[ast.AST] = set()
    pending = [source]
    while pending:
        for part in ast.walk(pending.pop()):
            reached.add(part)
            pending += assigned.pop(part.id, []) if isinstance(part, ast.Name) else []
    return reached
