import ast

import pytest
from support import REPOSITORY

SOURCE = REPOSITORY / "src/hipport"
LAYERS = [
    "model",
    "syntax",
    "ptx",
    "rules",
    "sema",
    "engine",
    "emit",
    "project",
    "buildsys",
    "toolchain",
    "simulator",
    "pipeline",
    "report",
    "cli",
]
ONLY_IMPORTER = {
    "tree_sitter": "syntax",
    "yaml": "rules project",
    "clang": "toolchain",
    "rich": "report",
    "click": "cli",
}


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_go_one_way(layer):
    nodes = [
        node for file in (SOURCE / layer).rglob("*.py") for node in ast.walk(ast.parse(file.read_text()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    own = {module.split(".")[1] for module in modules if module.startswith("hipport.")}
    assert own
    assert own <= set(LAYERS[: LAYERS.index(layer) + 1])
    assert all(layer in ONLY_IMPORTER.get(module.split(".")[0], layer).split() for module in modules)


def test_no_two_modules_share_a_name():
    names = [file.stem for file in SOURCE.rglob("*.py") if file.stem != "__init__"]
    assert sorted(name for name in names if names.count(name) > 1) == []
