"""Makes a folder with ROCm's layout, whose compiler is driver.py and whose libraries are the simulator."""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from hipport.buildsys.glue.rocm import rocm_of
from hipport.simulator.build import HOST_PASS, ROCM_FUNCTION, RUNTIME, Builder, BuildError
from hipport.simulator.driver import RUNTIME_LIBRARY, Toolchain, built_for_mark
from hipport.simulator.math_models import MODEL_SOURCES, MODELS, model_of
from hipport.simulator.support import usual_wave_size
from hipport.toolchain.compiler_runs import SECONDS_TO_ANSWER, Job
from hipport.toolchain.dependencies import SCRATCH_PREFIX
from hipport.toolchain.elf import global_names
from hipport.toolchain.processes import call, in_parallel

_SHARED_LIBRARY_SOURCES = RUNTIME.with_name("shared_library")
_LIBRARIES = ("amdhip64", "hiprtc", "rccl", "roctx64", *(a + b for a in ("hip", "roc") for b in MODELS))
_HEADERS = (
    *("hip/hip_runtime_api.h", "hip/hiprtc.h", "hip/hip_gl_interop.h", "hipfft/hipfftXt.h"),
    *("rccl/rccl.h", "roctracer/roctx.h", *(f"hip{name}/hip{name}.h" for name in MODELS)),
)
_EXPORTS = "{ global: hip*; roc*; nccl*; __hip*; __sim_*; __trunc*; __kmpc_*; _ZN3sim7library*; local: *; };"
_ARGUMENT_REGISTERS = ("rdi", "rsi", "rdx", "rcx", "r8", "r9")
_LOADER = "bin/hipport-loader"
_FOR_CMAKE = """\
if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device INTERFACE IMPORTED GLOBAL)
  get_filename_component(hipport_runtime "${CMAKE_CURRENT_LIST_DIR}/../../libamdhip64.so" ABSOLUTE)
  set_property(TARGET hip-lang::device PROPERTY INTERFACE_LINK_LIBRARIES "${hipport_runtime}")
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
"""


def make_libraries(toolchain: Toolchain) -> None:
    folder = Path(toolchain.rocm, "lib")
    (folder / "cmake/hip-lang").mkdir(parents=True)
    (folder / "cmake/hip-lang/hip-lang-config.cmake").write_text(_FOR_CMAKE)
    _link_runtime(toolchain, folder / RUNTIME_LIBRARY)
    for name in _LIBRARIES:
        (folder / f"lib{name}.so").symlink_to(RUNTIME_LIBRARY)
    headers = Path(toolchain.rocm, "include")
    real = None if toolchain.system_folders else rocm_of(toolchain.hipcc)
    if real and real != Path("/usr"):
        headers.symlink_to(real / "include")
        return
    # All of /usr/include under a second name would come before the C++ library, which breaks that.
    headers.mkdir()
    if real:
        (headers / "hip").symlink_to(real / "include/hip")


def make_compilers(toolchain: Toolchain) -> None:
    settings, folder = Path(toolchain.rocm, "toolchain.json"), Path(toolchain.rocm, "bin")
    settings.write_text(json.dumps(toolchain))
    # Isolated, since pip gives a build another set of Python packages.
    places = [str(Path(each).absolute()) for each in sys.path if each and Path(each) != Path.cwd()]
    folder.mkdir(exist_ok=True)
    for name, module in {"bin/hipcc": "driver", "bin/amdclang++": "driver", _LOADER: "on_demand"}.items():
        code = (
            f"import sys; sys.path[:] = {[str(RUNTIME.parents[2]), *places]!r}; "
            f"from hipport.simulator.{module} import main; sys.exit(main({str(settings)!r}, sys.argv[1:]))"
        )
        script = Path(toolchain.rocm, name)
        script.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, "-I", "-c", code])} "$@"\n')
        script.chmod(0o755)
    _offer_openmp(toolchain)


def _offer_openmp(toolchain: Toolchain) -> None:
    """ROCm's own where that runs here, and otherwise the system's."""
    installed = re.findall(r"(?m)^InstalledDir: (.+)$", toolchain.hipcc_version)
    own = [] if toolchain.system_folders else [f"{each}/../lib/libomp.so" for each in installed]
    asked = (
        call([toolchain.cxx, f"-print-file-name={name}"], Path(), SECONDS_TO_ANSWER).messages.strip()
        for name in ("libomp.so.5", "libomp.so")
    )
    found = next((each for each in map(Path, [*own, *asked]) if each.is_absolute() and each.is_file()), None)
    link = Path(toolchain.rocm, "lib/libomp.so")
    link.unlink(missing_ok=True)
    if found:
        link.symlink_to(found.resolve())


def _link_runtime(toolchain: Toolchain, library: Path) -> None:
    builder = toolchain.builder()
    flags = toolchain.flags(["-fno-semantic-interposition"])
    jobs = [builder.runtime_job(*flags), _additions_job(builder, flags), _declarations_job(builder, flags)]
    *objects, declarations = in_parallel(builder.output_of, jobs, None)
    defined = {name for content in objects for name in global_names(content, defined=True)}
    called = set(re.findall(r"\b(\w+)\s*\(", declarations.decode("latin-1")))
    missing = set(filter(ROCM_FUNCTION.fullmatch, called)) - defined
    files = {f"{number}.o": content for number, content in enumerate(objects)}
    files["program.s"] = "\n".join([*_assembly(toolchain, defined, missing), ""]).encode()
    linking = ["-shared", f"-Wl,-soname,{library.name},-Bsymbolic,-z,defs,--version-script=exports"]
    with TemporaryDirectory(prefix=SCRATCH_PREFIX) as scratch:
        for name, content in (files | {"exports": _EXPORTS.encode()}).items():
            Path(scratch, name).write_bytes(content)
        command = [toolchain.cxx, *linking, *files, "-pthread", "-ldl", "-o", str(library)]
        code, messages = call(command, Path(scratch), None)
    if code != 0:
        raise BuildError(f"{toolchain.cxx} cannot link the simulator", messages)


def _additions_job(builder: Builder, flags: list[str]) -> Job:
    sources = {file.name: file.read_bytes() for file in sorted(_SHARED_LIBRARY_SOURCES.iterdir())}
    headers = {file.name: file.read_bytes() for file in sorted(RUNTIME.glob("*.h"))}
    headers["runtime_services.h"] = (MODEL_SOURCES / "runtime_services.h").read_bytes()
    whole = "".join(f'#include "{name}"\n' for name in sources if name.endswith(".cpp"))
    own = ("-std=c++17", "-O1", "-march=x86-64-v3", "-w", "-D__HIP_PLATFORM_AMD__", "--cuda-host-only")
    inputs = sources | headers | {"additions.cc": whole.encode()}
    return Job(builder.hipcc, (*HOST_PASS, *own, *flags, "-c", "-x", "hip", "additions.cc"), inputs=inputs)


def _declarations_job(builder: Builder, flags: list[str]) -> Job:
    text = "".join(f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in _HEADERS)
    arguments = (*HOST_PASS, *flags, "-w", "--cuda-host-only", "-E", "-P", "-x", "hip", "declarations.cc")
    return Job(builder.hipcc, arguments, inputs={"declarations.cc": text.encode()})


def _assembly(toolchain: Toolchain, defined: set[str], missing: set[str]) -> Iterator[str]:
    """Says which GPU this is, and has each missing ROCm function go to its model or stop the run."""
    arch, loader = toolchain.arch, os.fsencode(shlex.quote(f"{toolchain.rocm}/{_LOADER}"))
    facts = {
        "__sim_wave_size": f".long {usual_wave_size(arch)}",
        "__sim_architecture": f'.asciz "{arch}"',
        "__sim_loader": f".byte {', '.join(map(str, loader))}, 0",
        built_for_mark(arch): ".byte 0",
    }
    yield from ['.section .note.GNU-stack,"",@progbits', ".section .rodata", ".balign 4"]
    for name, value in facts.items():
        yield f".globl {name}; .type {name},@object; {name}: {value}; .size {name}, .-{name}"
    yield ".text"
    yield from _call_of_model()
    for name in sorted(missing):
        yield f".globl {name}; .type {name},@function; {name}:"
        # All streams are alike here, so a function for the per-thread default stream is the plain one.
        if (plain := name.removesuffix("_spt")) in defined:
            yield f"jmp {plain}@PLT"
        elif model := model_of(name):
            yield "lea 1f(%rip), %r10; lea 2f(%rip), %r11; jmp .Lcall_model"
            yield f'1: .asciz "{model}"; 2: .asciz "{name}"'
        else:
            yield f'lea 1f(%rip), %rdi; jmp __sim_not_modelled@PLT; 1: .asciz "{name}"'


def _call_of_model() -> Iterator[str]:
    """Finds the function that r10 and r11 name, and goes on to it with the caller's arguments."""
    yield ".Lcall_model: sub $120, %rsp"
    places = [(f"%{name}", "mov") for name in _ARGUMENT_REGISTERS] + [(f"%xmm{n}", "movq") for n in range(8)]
    yield from (f"{move} {register}, {8 * n}(%rsp)" for n, (register, move) in enumerate(places))
    yield "mov %r10, %rdi; mov %r11, %rsi; call __sim_modelled_function@PLT"
    yield from (f"{move} {8 * n}(%rsp), {register}" for n, (register, move) in enumerate(places))
    yield "add $120, %rsp; jmp *%rax"
