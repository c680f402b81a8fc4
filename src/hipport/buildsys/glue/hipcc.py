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
from .port import Port
from .tables import Library
from .toolkit import BuildError, architectures, find_hipcc, find_rocm, real_path
from .words import Word, is_among, is_input, links, relinked, texts_of, value_of

_FOR_THE_LINKER = ("-l", "-L", "-Wl,", "-Xlinker", "-shared", "-rdynamic")
_FOR_BOTH = ("-fopenmp", "-pthread", "-g", "-O", "-v", "-static", "-fgpu-rdc", "-pie", "-no-pie", "-m", "-r")
_RELOCATABLE_DEVICE_CODE = (b"__CLANG_OFFLOAD_BUNDLE__hip-", b".llvm.offloading")


def needs_device_link(words: list[Word]) -> bool:
    folders = [word.name[2:] for word in words if word.name.startswith("-L")]
    archives = [Path(f, f"lib{word.name[2:]}.a") for word in words if word.name[:2] == "-l" for f in folders]
    for file in [*archives, *(Path(word.name) for word in words if word.name.endswith((".o", ".a")))]:
        with suppress(OSError, ValueError), file.open("rb") as stream:
            content = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            if any(content.find(sign) >= 0 for sign in _RELOCATABLE_DEVICE_CODE):
                return True
    return False


def link_extras(libraries: list[Library]) -> list[str]:
    rocm = find_rocm()
    flags = [f"-L{rocm}/lib", f"-Wl,-rpath,{rocm}/lib"] if rocm and rocm != Path("/usr") else []
    back_ends = {library.back_end for library in libraries} - {""}
    # A machine that only builds may lack the gigabytes of kernels behind a math library.
    if not all(rocm and any(f.exists() for f in rocm.glob(f"lib*/lib{name}.so")) for name in back_ends):
        flags.append("-Wl,--allow-shlib-undefined")
    return [*flags, "-lamdhip64"]


def run_hipcc(words: list[Word], libraries: list[Library], port: Port) -> int:
    """Each source is compiled by itself, since each has its own language and flags."""
    words = [each for word in words for each in relinked(word, port, libraries)]
    names = {word.name for word in words}
    sources = [word for word in words if word.language]
    output, folder = value_of(words, "-o"), value_of(words, "--output-directory")
    ours = ("-o", "-x", "--output-directory", "--device-link", "--lib", "--run", "--dry-run")
    rest = [word for word in words if word.name not in ours]
    flags = texts_of(
        [word for word in rest if not is_input(word) and not word.name.startswith(_FOR_THE_LINKER)]
    )
    commands = []
    with tempfile.TemporaryDirectory(prefix="hipport-") as scratch:
        if not any(map(is_input, words)):
            raise BuildError("nvcc was given no input files")
        if "--device-link" in names and "--lib" not in names and not (sources and "-shared" in names):
            # The final link does this work, whichever compiler is asked to do it.
            commands.append([*_placeholder(port, with_main=False), "-c", "-o", output or "a_dlink.o"])
        elif not links(words):
            for source in sources:
                in_folder = (
                    str(Path(folder, Path(source.name).stem + ".o")) if folder and "-c" in names else ""
                )
                target = ["-o", output or in_folder] if output or in_folder else []
                commands.append([*_compile(source, flags, port, target), *target])
        else:
            objects = {
                source: f"{scratch}/{n}-{Path(source.name).stem}.o" for n, source in enumerate(sources)
            }
            for source, file in objects.items():
                commands.append([*_compile(source, flags, port, ["-o", file]), "-c", "-o", file])
            inputs = [word for word in rest if is_input(word)]
            if all(is_among(word.name, port.cuda_only) for word in inputs):
                commands[0] = [*_placeholder(port, with_main=True), "-c", "-o", objects[sources[0]]]
            linked = [Word((objects[word],)) if word.language else word for word in rest]
            commands += _link(linked, libraries, output, names)
        for command in commands:
            if "--dry-run" in names:
                print(f"#$ {shlex.join(command)}", file=sys.stderr)
            elif status := run(command):
                return status
    return 0


def _placeholder(port: Port, *, with_main: bool) -> list[str]:
    file = port.folder / "glue" / ("cuda_only_program.cpp" if with_main else "cuda_only.cpp")
    return [find_hipcc(), "-fPIC", "-x", "c++", str(file)]


def _compile(source: Word, flags: list[str], port: Port, target: list[str]) -> list[str]:
    if is_among(source.name, port.cuda_only):
        named = [] if target or "-c" not in flags else ["-o", Path(source.name).stem + ".o"]
        return [*_placeholder(port, with_main=False), *flags, "-w", *named]
    if source.language != "hip":
        if source.language == "c":
            flags = [flag for flag in flags if not re.match(r"-std=\w+\+\+", flag)]
        quiet = "-Wno-unused-command-line-argument"
        return [
            find_hipcc(),
            *ports.host_flags(port),
            quiet,
            *_for_host(flags),
            "-x",
            source.language,
            source.name,
        ]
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
    kept = [
        w
        for w in words
        if is_input(w) or w.name.startswith((*_FOR_THE_LINKER, *_FOR_BOTH, "-Xarch_host", "-z"))
    ]
    relocatable = "-fgpu-rdc" in names or needs_device_link(words)
    device = ["-fgpu-rdc", "--hip-link"] if relocatable else []
    gpus = [f"--offload-arch={gpu}" for gpu in architectures()]
    flags = [text for text in texts_of(kept) if text != "-Xarch_host"]
    extras = [] if "-r" in names else link_extras(libraries)
    yield [
        find_hipcc(),
        "-Wno-unused-command-line-argument",
        *device,
        *gpus,
        *flags,
        *extras,
        "-o",
        output or "a.out",
    ]
    if "--run" in names:
        yield [str(Path(output or "a.out").absolute())]


def run(command: list[str]) -> int:
    if os.environ.get("HIPPORT_VERBOSE"):
        print(shlex.join(command), file=sys.stderr)
    # hipcc runs clang, and clang may run gcc: those must be the real ones.
    return subprocess.run(command, env={**os.environ, "PATH": real_path()}, close_fds=False).returncode
