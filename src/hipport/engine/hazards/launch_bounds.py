"""Gives `__launch_bounds__` to a kernel that may need many registers, where every launch of it is known.

A bound that is too low makes the launch fail. So unlike `sema.launches`, which serves advice, this takes a
size as known only if no build flag, other file or later statement can change it.
"""

import math
from collections.abc import Iterator
from functools import partial

from hipport.engine.context import Context, Replacement
from hipport.engine.hazards.registry import Found, Request, file_analysis
from hipport.model import Span
from hipport.sema.calls import Function, functions_named
from hipport.sema.constants import value_given
from hipport.sema.dataflow import Mode, accesses_to, arguments_of, call_named, name_of
from hipport.sema.declarators import Role
from hipport.sema.symbols import lookup
from hipport.sema.types import type_of
from hipport.syntax.dialect import PARENTHESES
from hipport.syntax.document import Document, memoized
from hipport.syntax.index import Entry
from hipport.syntax.lexer import names_in
from hipport.syntax.preprocessor.passes import is_shared
from hipport.syntax.regex import Regex
from hipport.syntax.tree import Node
from hipport.syntax.unit import Unit

_LARGEST_USEFUL_BOUND = 512
"""Larger blocks leave a thread no more registers than the default of 1,024 does."""
_SMALLEST_LARGE_ARRAY = 16
_SHORTEST_LONG_CODE = 4000
"""In characters other than blanks, with the functions that it calls."""
_ATTRIBUTE = Regex(r"\[\[[^\]]*\]\]|\b(?:alignas|__align__|__attribute__)\s*\(+[^;]*?\)+")
_DECLARATION = Regex(r"[;{}]\s*(?!return\b|else\b|delete\b)(\w[\w:]*(?:<[^;=()]*>\s*|\s+)\w[^;={}()]*)")
_EXTENTS = Regex(r"(?:\[[^\]]+\]\s*)+")
_LINKAGE_BLOCK = Regex(r'\bextern[\s"C]*\{')
_INSTANTIATION = Regex(r"template\b(?!\s*<)")
_GROUP = Regex(PARENTHESES)
_NOT_TO_BOUND = frozenset(
    {"__launch_bounds__", "__maxnreg__", "amdgpu_flat_work_group_size"}
    | {"extern", "friend", "visibility", "dllexport"}
)


class _UnknownSizeError(Exception):
    pass


@file_analysis("launch-bounds")
def launch_bounds(request: Request) -> Iterator[Found]:
    unit, context = request.unit, request.context
    if "<<<" not in unit.document.code or "inferred-launch-bounds" in context.disabled:
        return
    for entry in unit.index.functions:
        if not entry.body or "__global__" not in unit.qualifiers(entry) or not _is_plain(unit, entry):
            continue
        kernels = functions_named(unit, entry.name)
        if len(kernels) != 1 or not _may_spill(kernels[0]):
            continue
        threads = _largest_launch(context, unit, entry)
        if threads and threads <= _LARGEST_USEFUL_BOUND and context.is_private_name(entry.name):
            name, bound = entry.name_span, f"{request.hazard.fixes['launch-bounds']}({threads}) "
            yield Found(name, entry.name, str(threads), (Replacement(name, (bound, name)),))


def _is_plain(unit: Unit, kernel: Entry) -> bool:
    """It has no bound yet, is not meant for other programs, and has a head that a guard can repeat."""
    document = unit.document
    declared = unit.index.declaring(kernel.name)
    heads = [each for entry in declared for each in names_in(document.code[slice(*entry.head)])]
    return (
        _NOT_TO_BOUND.isdisjoint(
            {*heads}.union(*map(unit.macros.words, unit.macros.names.intersection(heads)))
        )
        and not any(_has_c_linkage(each) for each in declared)
        and not any(_INSTANTIATION.match(document.code, each.span.start) for each in declared)
        and not kernel.qualifier
        and is_shared(document.seen_by(kernel.name_span.start))
        and not document.directives_in(Span(kernel.span.start, kernel.body.start if kernel.body else 0))
    )


def _has_c_linkage(entry: Entry) -> bool:
    document = entry.document
    between = (document.code[start : entry.span.start] for start in _linkage_blocks(document))
    return any(each.count("{") > each.count("}") for each in between)


@memoized
def _linkage_blocks(document: Document) -> list[int]:
    return [match.end() - 1 for match in _LINKAGE_BLOCK.finditer(document.code)]


def _may_spill(kernel: Function) -> bool:
    """Only the compiler knows. Large arrays and long code are the usual causes."""
    reached, length = [kernel], 0
    for function in reached:
        length += len("".join(function.code.split()))
        if length >= _SHORTEST_LONG_CODE or _has_large_array(function.code):
            return True
        called = (
            each for name in sorted(function.called_names) for each in functions_named(kernel.unit, name)
        )
        reached += [each for each in called if each not in reached]
    return False


def _has_large_array(code: str) -> bool:
    """A size that is not a plain number counts as large."""
    declarations = (
        each for each in _DECLARATION.findall(_ATTRIBUTE.sub(" ", code)) if "__shared__" not in each
    )
    for extents in (found for each in declarations for found in _EXTENTS.findall(each)):
        sizes = extents.replace("[", " ").replace("]", " ").split()
        if not all(map(str.isdecimal, sizes)) or math.prod(map(int, sizes)) >= _SMALLEST_LARGE_ARRAY:
            return True
    return False


def _largest_launch(context: Context, unit: Unit, kernel: Entry) -> int | None:
    """None unless each use of the name, in any `#if` branch, declares the kernel or launches it."""
    document = unit.document
    if any("##" in unit.macros.words(each) for each in unit.macros.names & document.names):
        return None  # The name may be pasted together.
    declared = {each.name_span.start for each in unit.index.declaring(kernel.name) if each.parameters}
    later = document.directives_in(Span(min(declared), len(document.code)))
    if any(each.name == "include" for each in later) or len(unit.holding(kernel.name)) > 1:
        return None  # What is included may launch it, and may be a file that the build generates.
    uses = [each for each in document.occurrences([kernel.name]) if each.start not in declared]
    try:
        return max(
            (_threads(context, _block_at(unit, kernel.name, each.start)) for each in uses), default=None
        )
    except _UnknownSizeError:
        return None


def _block_at(unit: Unit, name: str, offset: int) -> Node:
    tree = None if unit.document.directive_at(offset) else unit.tree_at(offset)
    names = (
        [each for each in tree.named(name) if each.span.start == offset] if tree and tree.is_complete else []
    )
    call = call_named(names[0]) if names else None
    if not call or not call.launch or len(call.launch.configuration) < 2:
        raise _UnknownSizeError
    macros = unit.macros
    around = (name_of(each) for each in call.ancestors() if each.type == "call_expression")
    if unit.document.directives_in(call.span) or any("=" in macros.words(each) for each in around):
        raise _UnknownSizeError  # A macro around the launch may declare a name that hides another.
    grid, block = call.launch.configuration[:2]
    used = (word for name in names_in(_GROUP.sub("", grid.text)) for word in macros.words(name))
    bodies = (_GROUP.sub("", each.text) for word in used for each in macros.definitions(word))
    if any("," in each or "__VA_ARGS__" in each for each in bodies):
        raise _UnknownSizeError  # The macro may stand for the grid and the block.
    return block


def _threads(context: Context, block: Node) -> int:
    block = block.unwrapped
    if block.type == "call_expression" and name_of(block) == "dim3":
        return math.prod(_number(context, each) for each in arguments_of(block))
    if block.type != "identifier" or not type_of(block).is_one_of(["dim3"]):
        return _number(context, block)
    value = _only_value(context, block)
    is_list = value.type in ("argument_list", "initializer_list", "parameter_list")
    return math.prod(_threads(context, each) for each in (value.children if is_list else [value]))


def _number(context: Context, node: Node) -> int:
    value = value_given(node, partial(_checked_name, context))
    if value is None or value <= 0:
        raise _UnknownSizeError
    return value


def _checked_name(context: Context, node: Node) -> int | None:
    """Gives the value of a variable, and leaves the rest to the evaluator."""
    if node.type == "sizeof_expression":
        raise _UnknownSizeError
    if node.type not in ("identifier", "qualified_identifier", "type_identifier", "call_expression"):
        return None
    _require_unconditional(context, node)
    is_variable = node.type == "identifier" and any(each.role is Role.VARIABLE for each in lookup(node))
    return _number(context, _only_value(context, node)) if is_variable else None


def _require_unconditional(context: Context, node: Node) -> None:
    """A name in or under an `#if`, or in a generated header, may mean something else in another build."""
    unit, name = node.tree.unit, name_of(node) or node.text
    names = unit.macros.words(name) | {name} if name in unit.macros.names else frozenset({name})
    declarations = (each.declaration for each in lookup(node) if each.declaration)
    if any(each.tree.document.directives_in(each.span) for each in declarations):
        raise _UnknownSizeError
    if any(context.is_configured(each) for each in sorted(names) if len(unit.holding(each)) > 1):
        raise _UnknownSizeError
    for document in unit.mentioning(names):
        for use in document.occurrences(names):
            branch, directive = document.branch_at(use.start), document.directive_at(use.start)
            if (branch and branch.chain is not document.include_guard) or (
                directive and directive.name != "define"
            ):
                raise _UnknownSizeError


def _only_value(context: Context, variable: Node) -> Node:
    """The initialiser of a variable that is constant, or is local and only read."""
    _require_unconditional(context, variable)
    symbols = lookup(variable)
    if len(symbols) != 1 or symbols[0].role is not Role.VARIABLE or not (value := symbols[0].value):
        raise _UnknownSizeError
    declaration, declarator = symbols[0].declaration, symbols[0].declarator
    is_member = not declaration or declaration.type == "field_declaration"
    if is_member or not declarator or "&" in declarator.text.partition(variable.text)[0]:
        raise _UnknownSizeError
    if "const" in type_of(variable).qualifiers:
        return value
    uses = [each.name for each in accesses_to(variable) if each.mode is not Mode.DECLARE]
    # `Tuner tuner(threads);` parses as a prototype, with the variable as a type.
    uses += [each for each in variable.tree.named(variable.text) if each.type == "type_identifier"]
    macros = variable.tree.unit.macros
    is_in_macro = any(
        variable.text in macros.words(each) for each in macros.names & variable.tree.document.names
    )
    if value.tree is not variable.tree or is_in_macro or not all(map(_only_reads, uses)):
        raise _UnknownSizeError
    return value


def _only_reads(use: Node) -> bool:
    """An argument of any other call may be a reference."""
    while (outer := use.parent) and outer.type in (
        "field_expression",
        "parenthesized_expression",
        "parameter_declaration",
    ):
        use = outer
    if not outer:
        return False
    if outer.type == "binary_expression":
        return outer.field_text("operator") not in (
            ">>",
            "&",
            "|",
        )  # Streams and option parsers overload these.
    owner = outer.parent
    if outer.type not in ("argument_list", "parameter_list") or not owner:
        return False
    is_launch = outer.text.startswith("<") or owner.launch is not None
    if is_launch or name_of(owner) == "dim3":
        return True
    is_object = owner.type.endswith("declarator") and owner.text[0] not in "&*("
    return is_object and owner.parent is not None and owner.parent.field_text("type") == "dim3"
