"""Makes the shared libraries that a running program asks the stand-in for ROCm for."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from hipport.simulator.build import BuildError
from hipport.simulator.driver import RUNTIME_LIBRARY, Toolchain, at_any_address, enter_toolchain
from hipport.simulator.loading import compile_program, serve, shown_if_given
from hipport.simulator.math_models import model_job
from hipport.simulator.retarget import retarget
from hipport.toolchain.processes import call


def main(settings: str, _arguments: Sequence[str]) -> None:
    toolchain = enter_toolchain(settings)
    builder = replace(toolchain.builder(), shown_path=shown_if_given)
    serve(
        {
            "compile": partial(compile_program, builder, toolchain.arch),
            "link": partial(_module, toolchain),
            "model": partial(_model, toolchain),
        }
    )


def _model(toolchain: Toolchain, request: Iterator[str]) -> list[str]:
    """The path of a math library's model."""
    model = next(request)
    library = Path(toolchain.rocm, "lib", f"model-{model}.so")
    if not library.is_file():
        _link(toolchain, toolchain.builder().output_of(model_job(toolchain, model)), library)
    return [str(library)]


def _module(toolchain: Toolchain, request: Iterator[str]) -> list[str]:
    """The id and the path of a module of NVRTC's. The program deletes the file."""
    module_id = f"m{uuid.uuid4().hex[:12]}"
    module = retarget(next(request), module_id, False, toolchain.provided_names(), shown_if_given)
    library = Path(toolchain.rocm, "lib", f"{module_id}.so")
    builder = replace(toolchain.builder(), use_cache=False)
    _link(toolchain, builder.assembled(at_any_address(module) + "\n", pic=True), library)
    return [module_id, str(library)]


def _link(toolchain: Toolchain, content: bytes, library: Path) -> None:
    """In one step, since several programs may ask at once."""
    with TemporaryDirectory(dir=library.parent) as scratch:
        Path(scratch, "part.o").write_bytes(content)
        runtime = str(library.with_name(RUNTIME_LIBRARY))
        command = [toolchain.cxx, "-shared", "-Wl,-z,defs", "part.o", runtime, "-ldl", "-o", "linked"]
        code, messages = call(command, Path(scratch), None)
        if code != 0:
            raise BuildError(f"{toolchain.cxx} cannot link {library.name}", messages)
        Path(scratch, "linked").replace(library)
