"""Compiles and links device code for a running program, which asks through runtime/api_loading.cpp."""

import io
import json
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from hipport.model import HipportError
from hipport.simulator.build import HOST_PASS, Builder, BuildError
from hipport.simulator.ir import unescaped
from hipport.simulator.retarget import retarget
from hipport.toolchain.compiler_runs import SCRATCH, Compiler, Job, run_job
from hipport.toolchain.dependencies import digest
from hipport.toolchain.elf import symbols

_IMAGE_MARK = "; simulated module\n"
_FOR_HIPRTC_ALONE = re.compile(
    r"--hiprtc-no-builtin-header|--(offload-arch|gpu-architecture)=.*|-idirafter.*"
)
_LOWERED = re.compile(r'(?m)^@hipport_lowered_(\d+) = .*?@("[^"]*"|[-\w$.]+)')
_FROM_THE_C_LIBRARY = ("memcpy", "memmove", "memset")


def loader_command(builder: Builder, arch: str) -> str:
    given = json.dumps([builder.hipcc.path, builder.hipcc.version, builder.use_cache, arch])
    return shlex.join([sys.executable, "-m", __spec__.name, given])


def compile_program(builder: Builder, arch: str, rest: Iterator[str]) -> list[str]:
    """The log, the image (empty after an error), and each name expression's lowered name."""
    source = next(rest)
    options, names, texts, expressions = (list(islice(rest, int(next(rest)))) for _ in range(4))
    for number, expression in enumerate(expressions):
        source += f"\n__device__ __attribute__((used)) auto hipport_lowered_{number} = {expression};"
    # A name may climb out of its folder, so the folder is deep.
    folder = "i/n/c/l/u/d/e"
    inputs = {f"{folder}/{name}": _bytes(text) for name, text in zip(names, texts, strict=True)}
    if any(name.count("../") > folder.count("/") for name in names):
        raise HipportError("the name of a header that is given to NVRTC has too many `../`")
    flags = [f"-I{SCRATCH}/{folder}", *(each for each in options if not _FOR_HIPRTC_ALONE.fullmatch(each))]
    flags.append("-Wno-unused-command-line-argument")
    job = builder.device_job(flags, f"{SCRATCH}/program.cu", arch, inputs | {"program.cu": _bytes(source)})
    outcome = run_job(job, builder.use_cache)
    log = re.sub(r"(?m)^failed to execute:.*\n?", "", outcome.messages)
    if outcome.output is None:
        return [log, ""]
    module = _text(outcome.output)
    lowered = {int(number): unescaped(name.strip('"')) for number, name in _LOWERED.findall(module)}
    return [log, _IMAGE_MARK + module, *(lowered.get(number, "") for number in range(len(expressions)))]


def _link(builder: Builder, image: str, program: str, address: str) -> list[str]:
    """The module's id, and an executable to copy to `address`, whose entry registers the module."""
    runtime = {
        each.name: each.address
        for each in symbols(Path(program).read_bytes())
        if each.is_defined and not each.is_local and each.name.startswith("__sim_")
    }
    module_id = f"m{digest(address)[:12]}"
    module = retarget(image, module_id, False, runtime, shown_if_given)
    content = builder.assembled(
        module.replace("define internal void @sim.register", "define void @sim.register")
    )
    known = runtime | {name: runtime[f"__sim_{name}"] for name in _FROM_THE_C_LIBRARY}
    inputs = {
        "module.o": content,
        "runtime.ld": "".join(f"{k} = {v:#x};\n" for k, v in known.items()).encode(),
    }
    flags = (
        "-no-hip-rt",
        "-w",
        "-static",
        "-nostdlib",
        "-Wl,-e,sim.register",
        f"-Wl,-Ttext-segment=0x{address}",
    )
    job = Job(
        builder.hipcc,
        (*HOST_PASS, *flags, "module.o", "-Wl,runtime.ld", "-lgcc"),
        inputs=inputs,
        preprocesses=False,
    )
    linked = run_job(job, builder.use_cache)
    if linked.output is None:
        raise HipportError(f"cannot link the module: {linked.messages[:1000]}")
    return [module_id, _text(linked.output)]


def shown_if_given(name: str) -> str | None:
    """The program's texts have the names that it gave them, and all other headers whole paths."""
    return None if Path(name).is_absolute() else name


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _text(content: bytes) -> str:
    return content.decode("utf-8", "surrogateescape")


def _read(stream: io.BytesIO) -> Iterator[str]:
    while size := stream.readline():
        yield _text(stream.read(int(size)))


def serve(services: Mapping[str, Callable[[Iterator[str]], list[str]]]) -> None:
    """Answers the request on stdin with the service that its first text names."""
    request = _read(io.BytesIO(sys.stdin.buffer.read()))
    try:
        answer = services[next(request)](request)
    except HipportError as error:
        details = f"{error.messages}\n" if isinstance(error, BuildError) else ""
        sys.exit(f"{details}hipport: {error}")
    sys.stdout.buffer.writelines(b"%d\n%s" % (len(each), each) for each in map(_bytes, answer))


def _serve_static_program(arguments: Sequence[str]) -> None:
    hipcc, version, use_cache, arch = json.loads(arguments[0])
    builder = Builder(Compiler(hipcc, version), use_cache, shown_if_given)
    serve({"compile": partial(compile_program, builder, arch), "link": lambda rest: _link(builder, *rest)})


if __name__ == "__main__":
    _serve_static_program(sys.argv[1:])
