"""Finds the places where Python code takes an NVIDIA GPU for granted."""

import ast
from collections.abc import Iterator
from itertools import islice

from hipport.model import Severity
from hipport.pipeline.languages.python_module import Module
from hipport.pipeline.languages.uses import Place, place_of
from hipport.rules.languages import Use, uses_in, word

_Candidate = tuple[ast.expr | ast.stmt, str]
"""A node, with the text that a use's pattern is tried on."""
_COMPILING_RULES = ("runtime-compilation", "nvcc-at-run-time", "nvidia-only-package")
_VERSION_RULE = "python-cuda-version"


def python_places(text: str, own_modules: frozenset[str]) -> list[Place]:
    """`own_modules` hide packages of the same names. Raises what `Script` does."""
    module = Module(text)
    candidates: dict[str, list[_Candidate]] = {
        "import": [each for each in _imports(module) if each[1].partition(".")[0] not in own_modules],
        "value": list(module.reads()),
        "library": list(_libraries(module)),
        "string": list(_strings(module)),
        "command": list(_commands(module)),
        "requirement": list(_requirements(module)),
    }
    places = [
        place
        for use in uses_in("python")
        if use.alongside in text
        for place in islice(_matches(module, use, candidates[use.on]), None if use.every else 1)
    ]
    # Whatever compiles the kernels has a finding already, or is served by the generated header.
    is_served = "load_inline" in text or "hipport_cupy" in text
    if not is_served and not any(place.rule in _COMPILING_RULES for place in places):
        kernels = (node for node, string in candidates["string"] if word("kernel").search(string))
        places += [Place("kernels-not-read", module.span(node), "string") for node in islice(kernels, 1)]
    return places


def _matches(module: Module, use: Use, candidates: list[_Candidate]) -> Iterator[Place]:
    test = use.find.match if use.on == "requirement" else use.find.fullmatch
    matches = ((node, match) for node, text in candidates if (match := test(text)))
    for node, match in sorted(matches, key=lambda each: each[0].lineno):
        if module.knows_rocm(node):
            continue
        if use.on == "value" and not module.matters(node, may_be_none=use.rule == _VERSION_RULE):
            continue
        place = place_of(use, match, module.span(node))
        is_optional = use.on in ("import", "library") and module.failure_is_caught(node)
        yield place._replace(severity=Severity.NOTE) if is_optional else place


def _imports(module: Module) -> Iterator[_Candidate]:
    imported: set[str] = set()
    for node in module.nodes:
        match node:
            case ast.Import(names):
                imported.update(each.name for each in names)
                yield from ((node, each.name) for each in names)
            case ast.ImportFrom(str(package), names, 0):
                imported.add(package)
                yield from ((node, f"{package}.{each.name}") for each in names)
            case ast.Call(function, [ast.Constant(str(name)), *_]):
                if module.meaning(function) in ("importlib.import_module", "__import__"):
                    yield node, name
    packages = {name.partition(".")[0] for name in imported}
    yield from ((node, name) for node, name in module.reads() if name.partition(".")[0] in packages)


def _strings(module: Module) -> Iterator[_Candidate]:
    for node in module.nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            is_docstring = isinstance(module.parents[node], ast.Expr)
            if not is_docstring and not module.is_shown(node):
                yield node, node.value


def _libraries(module: Module) -> Iterator[_Candidate]:
    """A bare name such as "cuda" counts only as a loader's argument, and a file's name wherever it stands."""
    calls = [node for node in module.nodes if isinstance(node, ast.Call)]
    loads = {call for call in calls if word("loader").fullmatch("." + module.meaning(call.func))}
    for node, string in _strings(module) if loads else ():
        if module.parents[node] in loads or "." in string:
            yield node, string


def _commands(module: Module) -> Iterator[_Candidate]:
    """Less those of a build script, for which with-rocm has stand-ins."""
    for node in module.nodes if "setup(" not in module.text else ():
        if isinstance(node, ast.Call) and node.args and word("runner").fullmatch(module.meaning(node.func)):
            parts = (each for each in ast.walk(node.args[0]) if isinstance(each, ast.Constant))
            in_order = sorted(parts, key=lambda each: (each.lineno, each.col_offset))
            yield node, " ".join(str(each.value) for each in in_order)


def _requirements(module: Module) -> Iterator[_Candidate]:
    for node, string in _strings(module) if "setup(" in module.text else ():
        holders = filter(None, map(_name_given_by, module.ancestors(node)))
        if word("requirements").fullmatch(next(holders, "")):
            yield node, string


def _name_given_by(node: ast.AST) -> str | None:
    match node:
        case ast.keyword(name) | ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            return name
        case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend")):
            return name
    return None
