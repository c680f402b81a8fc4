"""Carries out a translated command line with hipcc."""

from __future__ import annotations

import mmap
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from . import port as ports
from .port import GLUE, Port
from .tables import Library
from .toolkit import BuildError, architectures, find_hipcc, find_rocm, real_path
from .words import Word, is_among, is_input, links, relinked, texts_of, value_of

_FOR_THE_LINKER = ("-l", "-L", "-Wl,", "-Xlinker", "-shared", "-rdynamic")
_FOR_BOTH = ("-pthread", "-g", "-O", "-v", "-static", "-pie", "-no-pie", "-m", "-r")
_DEALT_WITH_HERE = (
    "-o",
    "-x",
    "--output-directory",
    "--suffix",
    "--device-link",
    "--lib",
    "--run",
    "--dry-run",
)
_QUIET = "-Wno-unused-command-line-argument"
# What clang leaves in an object that it must link itself, and the flag with which it does that.
_SIGNS = {
    b"__CLANG_OFFLOAD_BUNDLE__hip-": "-fgpu-rdc",
    b".llvm.offloading": "-fgpu-rdc",
    b"__kmpc_": "-fopenmp",
}


def flags_for_objects(words: list[Word]) -> set[str]:
    folders = [word.name[2:] for word in words if word.name.startswith("-L")]
    named = [word.name[2:] for word in words if word.name.startswith("-l")]
    archives = [Path(f, name[1:] if name[:1] == ":" else f"lib{name}.a") for name in named for f in folders]
    flags: set[str] = set()
    for file in [*archives, *(Path(word.name) for word in words if word.name.endswith((".o", ".a")))]:
        with suppress(OSError, ValueError), file.open("rb") as stream:
            content = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            flags.update(flag for sign, flag in _SIGNS.items() if content.find(sign) >= 0)
    return flags


def link_extras(libraries: list[Library]) -> list[str]:
    rocm = find_rocm()
    flags = [f"-L{rocm}/lib", f"-Wl,-rpath,{rocm}/lib"] if rocm and rocm != Path("/usr") else []
    back_ends = {library.back_end for library in libraries} - {""}
    # A machine that only builds may lack the gigabytes of kernels behind a math library.
    if not all(rocm and any(f.exists() for f in rocm.glob(f"lib*/lib{name}.so")) for name in back_ends):
        flags.append("-Wl,--allow-shlib-undefined")
    return [*flags, "-lamdhip64"]


def run_hipcc(words: list[Word], libraries: list[Library], port: Port) -> int:
    words = [each for word in words for each in relinked(word, port, libraries)]
    if not any(map(is_input, words)):
        raise BuildError("nvcc was given no input files")
    with tempfile.TemporaryDirectory(prefix="hipport-") as scratch:
        for command in _commands(words, libraries, port, scratch):
            if Word(("--dry-run",)) in words:
                print(f"#$ {shlex.join(command)}", file=sys.stderr)
            elif status := run(command):
                return status
            elif value_of(words, "--suffix") == "ptx" and "-o" in command:
                _write_as_text(Path(command[command.index("-o") + 1]), port)
    return 0


def _write_as_text(file: Path, port: Port) -> None:
    """Programs keep PTX in strings. Where the port's header reads this form, the code object is made text."""
    mark = re.search(rb'#define HIPPORT_PTX_MARK "(.*)"', port.header.read_bytes())
    code = file.read_bytes() if mark and file.is_file() else b""
    if mark and code.startswith((b"\x7fELF", b"__CLANG_OFFLOAD_BUNDLE__", b"CCOB")):
        lines = (code[start : start + 48].hex().encode() for start in range(0, len(code), 48))
        file.write_bytes(b"\n".join([mark[1], *lines, b".end\n"]))


def _commands(words: list[Word], libraries: list[Library], port: Port, scratch: str) -> Iterator[list[str]]:
    """Each source is compiled by itself, since each has its own language and flags."""
    names = {word.name for word in words}
    sources = [word for word in words if word.language]
    output, folder = value_of(words, "-o"), value_of(words, "--output-directory")
    rest = [word for word in words if word.name not in _DEALT_WITH_HERE]
    flags = texts_of([w for w in rest if not is_input(w) and not w.name.startswith(_FOR_THE_LINKER)])
    if "--device-link" in names and names.isdisjoint(("--lib", "-shared")):
        # The final link does this work, whichever compiler is asked to do it.
        yield [*_placeholder(port, with_main=False), "-c", "-o", output or "a_dlink.o"]
    elif not links(words):
        for source in sources:
            made = str(Path(folder, f"{Path(source.name).stem}.{value_of(words, '--suffix') or 'o'}"))
            file = output or (made if "-c" in names else "")
            target = ["-MT", made] if folder and names & {"-M", "-MM"} and "-MT" not in names else []
            yield [*_compile(source, flags, port), *target, *(["-o", file] if file else [])]
    else:
        objects = {source: f"{scratch}/{n}-{Path(source.name).stem}.o" for n, source in enumerate(sources)}
        is_cuda_only = all(is_among(word.name, port.cuda_only) for word in rest if is_input(word))
        for source, file in objects.items():
            is_program = is_cuda_only and source is sources[0]
            compiler = _placeholder(port, with_main=True) if is_program else _compile(source, flags, port)
            yield [*compiler, "-c", "-o", file]
        yield from _link([Word((objects[w],)) if w.language else w for w in rest], libraries, output, names)


def _placeholder(port: Port, *, with_main: bool) -> list[str]:
    file = GLUE / ("cuda_only_program.cpp" if with_main else "cuda_only.cpp")
    return [find_hipcc(), "-fPIC", "-x", "c++", str(file)]


def _compile(source: Word, flags: list[str], port: Port) -> list[str]:
    if is_among(source.name, port.cuda_only):
        return [*_placeholder(port, with_main=False), *flags, "-w"]
    if source.language != "hip":
        if source.language == "c":
            flags = [flag for flag in flags if not re.match(r"-std=\w+\+\+", flag)]
        own = [*ports.host_flags(port), *port.clang_host_flags, _QUIET]
        return [find_hipcc(), *own, *_for_host(flags), "-x", source.language, source.name]
    native = ["-DHIPPORT_NATIVE_WARP"] if is_among(source.name, port.native_warp) else []
    gpus = architectures()[:1] if "-E" in flags else architectures()
    # nvcc optimises device code at every -O level, unless it is given -G.
    optimised = [] if ("-Xarch_device", "-O0") in zip(flags, flags[1:]) else ["-Xarch_device", "-O3"]
    own = [*ports.hip_flags(port), *native, *(f"--offload-arch={gpu}" for gpu in gpus)]
    return [find_hipcc(), *own, *flags, *optimised, "-x", "hip", source.name]


def _for_host(flags: list[str]) -> Iterator[str]:
    remaining = iter(flags)
    for flag in remaining:
        if flag == "-Xarch_device":
            next(remaining, None)
        elif flag == "-fgpu-default-stream=per-thread":
            yield "-DHIP_API_PER_THREAD_DEFAULT_STREAM"
        elif flag != "-Xarch_host" and not flag.startswith("--offload-"):
            yield flag


def _link(words: list[Word], libraries: list[Library], output: str, names: set[str]) -> Iterator[list[str]]:
    if "--lib" in names:
        yield ["ar", "rcs", output or "a.a", *(word.name for word in words if is_input(word))]
        return
    needed = flags_for_objects(words) | (names & set(_SIGNS.values()))
    wanted = (*_FOR_THE_LINKER, *_FOR_BOTH, "-Xarch_host", "-z")
    flags = texts_of([word for word in words if is_input(word) or word.name.startswith(wanted)])
    # clang's OpenMP runtime serves GCC's objects too. With both, each would count its own threads.
    flags = [
        flag for flag in flags if flag != "-Xarch_host" and not (flag == "-lgomp" and "-fopenmp" in needed)
    ]
    own = [_QUIET, *sorted(needed), *(["--hip-link"] if "-fgpu-rdc" in needed else [])]
    gpus = [f"--offload-arch={gpu}" for gpu in architectures()]
    extras = [] if "-r" in names else link_extras(libraries)
    yield [find_hipcc(), *own, *gpus, *flags, *extras, "-o", output or "a.out"]
    if "--run" in names:
        yield [str(Path(output or "a.out").absolute())]


def run(command: list[str]) -> int:
    if os.environ.get("HIPPORT_VERBOSE"):
        print(shlex.join(command), file=sys.stderr)
    # hipcc runs clang, and clang may run gcc: those must be the real ones.
    return subprocess.run(command, env={**os.environ, "PATH": real_path()}, close_fds=False).returncode
