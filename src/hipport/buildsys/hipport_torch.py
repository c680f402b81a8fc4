"""What a build script's `_hipport` function calls. glue/pytorch.py does the work."""

import importlib
import importlib.util
import os
import sys
from typing import Any


def adapted(original: Any) -> Any:
    glue = os.path.join(os.path.dirname(os.path.realpath(__file__)), "glue")
    # One process may load the extensions of several projects, each with glue of its own.
    package = f"_hipport_glue_{os.fsencode(glue).hex()}"
    wrote_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        if package not in sys.modules:
            spec = importlib.util.spec_from_file_location(package, os.path.join(glue, "__init__.py"))
            assert spec
            sys.modules[package] = importlib.util.module_from_spec(spec)
        return importlib.import_module(f"{package}.pytorch").adapted(original)
    finally:
        sys.dont_write_bytecode = wrote_bytecode
