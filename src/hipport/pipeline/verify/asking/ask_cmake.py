"""Configures a CMake project, and makes the sources that it generates."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hipport.buildsys.files import TABLES
from hipport.buildsys.glue.rocm import rocm_of
from hipport.buildsys.glue.tables import read_tables
from hipport.buildsys.glue.toolkit import MARKER
from hipport.model import Build
from hipport.pipeline.verify.asking.answer import NO_RULE, Answer, Workshop
from hipport.toolchain.build_steps import Compile, Invocation, steps_of
from hipport.toolchain.cmake_folder import CMakeFolder
from hipport.toolchain.dependencies import digest

_COMMON = ("--fresh", "-G", "Unix Makefiles", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", "-DCMAKE_UNITY_BUILD=OFF")
_ERROR = re.compile(
    r"CMake Error(?: at (.+?:\d+) \(\w+\))?[^:\n]*:\s*(.+?)(?:\n\n|\nCall Stack|\Z)", re.DOTALL
)
_GENERATED = re.compile(r"(?m)^.+\.dir/depend: .")
_HIP_LANG = """\
if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device INTERFACE IMPORTED GLOBAL)
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
"""


def ask_cmake(shop: Workshop, build: Build) -> Answer:
    if absent := next((name for name in ("cmake", "make") if not shutil.which(name)), None):
        return Answer(build, failure=f"{absent} is not installed")
    gpus = f"-DCMAKE_HIP_ARCHITECTURES={';'.join(shop.architectures)}"
    option = shop.project.settings.cmake_option
    answer = _configure(shop, build, "rocm", [f"-D{option}=ON", gpus, *_rocm_options(shop)])
    if answer.failure and shop.nvcc:
        # If the NVIDIA build stops too, the cause is this machine's and not the port's.
        options = [f"-D{option}=OFF", f"-DCMAKE_CUDA_COMPILER={shop.nvcc.path}"]
        for_cuda = _configure(shop, build, "cuda", options)
        if not for_cuda.failure:
            return replace(for_cuda, links=(), failure=answer.failure, works_for_cuda=True)
    return answer


def _configure(shop: Workshop, build: Build, side: str, options: Sequence[str]) -> Answer:
    source = (shop.copy / build.path).parent
    folder = shop.state / f"{side}-{digest(build.path, shop.arguments)[:8]}"
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").unlink(missing_ok=True)
    given = [*options, *build.arguments, *(each for each in shop.arguments if each.startswith("-"))]
    worked, messages = shop.run(["cmake", "-S", str(source), "-B", str(folder), *_COMMON, *given], folder)
    if not worked:
        error = _ERROR.search(messages)
        said = f"{error[2]} ({error[1]})" if error and error[1] else error[2] if error else messages[-300:]
        return Answer(build, failure=" ".join(said.replace(f"{shop.copy}/", "").split()))
    made, compiles = CMakeFolder(folder), list(_compiles(folder))
    _generate_sources(shop, made)
    return Answer(build, compiles, list(made.links()), made.optional(each.output for each in compiles))


def _compiles(folder: Path) -> Iterator[Compile]:
    file = folder / "compile_commands.json"
    records = json.loads(file.read_text("utf-8", "surrogateescape")) if file.is_file() else []
    for record in records:
        # A source with a suffix of its own is known only from its record.
        words = ["source.c" if word == record["file"] else word for word in shlex.split(record["command"])]
        steps = steps_of(Invocation(Path(record["directory"]), words))
        if not re.search(r"(?i)\.(f\w*|s|asm|rc|ispc|swift)$|/cmake_pch\.", record["file"]):
            yield from (s._replace(source=Path(record["file"])) for s in steps if isinstance(s, Compile))


def _generate_sources(shop: Workshop, made: CMakeFolder) -> None:
    """Runs the custom steps that compiles wait for. One that fails shows as a missing header."""
    folder = made.path
    compiled = [each for each in made.default_targets if (folder / each / "flags.make").is_file()]
    for needed in dict.fromkeys(each for target in compiled for each in made.needs.get(target, ())):
        if needed not in compiled:
            shop.run(["make", "-f", "CMakeFiles/Makefile2", f"{needed}/all"], folder)
    for target in compiled:
        if _GENERATED.search(made.text(f"{target}/build.make")):
            command = ["make", "-k", "-f", f"{target}/build.make", f"{target}/depend"]
            # A generator may be one of the project's own programs.
            if tools := NO_RULE.findall(shop.run(command, folder)[1]):
                shop.run(["make", "-k", *(Path(tool).name for tool in tools)], folder)
                shop.run(command, folder)


def _rocm_options(shop: Workshop) -> list[str]:
    """CMake needs ROCm's own package. Where only hipcc can see that, a folder of its layout stands in."""
    real = rocm_of(shop.hipcc.path)
    installed = re.search(r"(?m)^InstalledDir: (.+)$", shop.hipcc.version)
    clang = Path(installed[1].strip(), "clang++") if installed else None
    if real and clang and clang.is_file() and any(real.glob("lib*/**/hip-lang/hip-lang-config.cmake")):
        return [f"-DCMAKE_HIP_COMPILER={os.path.normpath(clang)}", f"-DCMAKE_HIP_COMPILER_ROCM_ROOT={real}"]
    rocm = shop.state / "rocm"
    libraries = {each.name for each in read_tables(TABLES).libraries.values() if each.name}
    files = {
        "bin/amdclang++": f'#!/bin/sh\nexec {shlex.quote(shop.hipcc.path)} "$@"\n',
        "lib/cmake/hip-lang/hip-lang-config.cmake": _HIP_LANG,
        f"include/{MARKER}": "",
        f"lib/{MARKER}": "",
        **{f"lib/lib{name}.so": "/* To a linker, this is an empty script. */\n" for name in libraries},
    }
    for name, text in files.items():
        (rocm / name).parent.mkdir(parents=True, exist_ok=True)
        (rocm / name).write_bytes(os.fsencode(text))
    (rocm / "bin/amdclang++").chmod(0o755)
    # CMake's own test program lies where a container does not see it.
    known = ("-DCMAKE_HIP_ABI_COMPILED=TRUE", f"-DCMAKE_HIP_COMPILER_ROCM_ROOT={rocm}")
    return [f"-DCMAKE_HIP_COMPILER={rocm}/bin/amdclang++", *known]
