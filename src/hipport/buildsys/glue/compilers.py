"""The stand-ins for nvcc and for host compilers."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from . import port as ports
from .hipcc import flags_for_objects, link_extras, run, run_hipcc
from .nvcc_flags import for_clang, options_in, translate
from .port import Port
from .tables import Library
from .tally import count
from .toolkit import BuildError, find_rocm, real_path
from .words import Word, is_among, is_input, language_of, links, read_words, relinked, texts_of, value_of

_GPU_LISTS = {"--list-gpu-arch": "compute_80", "--list-gpu-code": "sm_80"}
_HOST_COMPILER = re.compile(r"(-ccbin|--compiler-bindir)(=.*)?")
_MPI_WRAPPER = re.compile(r"mpi\w*(cc|CC|cxx|c\+\+|cpc|cpx)([.-].*)?")
_GPU_FACTS = {"compute_cap": "8.0", "name": "AMD GPU", "gpu_name": "AMD GPU", "count": "1", "index": "0"}


def nvidia_smi(arguments: list[str]) -> int:
    """Builds ask it for an architecture, which is then dropped, and many stop if they get none."""
    query = re.search(r"--query-gpu[= ]([\w.,]+)", " ".join(arguments))
    if not query:
        print("GPU 0: AMD GPU (hipport's stand-in for nvidia-smi)")
        return 0
    fields = query[1].split(",")
    if "noheader" not in " ".join(arguments):
        print(", ".join(fields))
    print(", ".join(_GPU_FACTS.get(field, "[N/A]") for field in fields))
    return 0


def nvcc(arguments: list[str], port: Port) -> int:
    arguments = [*_extra("NVCC_PREPEND_FLAGS"), *arguments, *_extra("NVCC_APPEND_FLAGS")]
    translation = translate(arguments, port.tables, port.fast_math)
    dropped = os.environ.get("HIPPORT_DROP_FLAGS", "").split()
    if unknown := [flag for flag in translation.unknown if flag not in dropped]:
        raise BuildError(
            f"nvcc's flag {unknown[0]} has no translation for hipcc; "
            f"to build without it, set HIPPORT_DROP_FLAGS={shlex.quote(unknown[0])}"
        )
    for note in dict.fromkeys(translation.notes):
        print(f"hipport: note: {note}", file=sys.stderr)
    given = [each for each in translation.arguments if each not in dropped]
    if "--version" in given:
        release = port.cuda_version.rpartition(".")[0]
        print("nvcc: hipport's stand-in, which runs hipcc")
        print(f"Cuda compilation tools, release {release}, V{port.cuda_version}")
        return 0
    if lists := [name for flag, name in _GPU_LISTS.items() if flag in given]:
        print(*lists, sep="\n")
        return 0
    if "--help" in given:
        print("This stand-in for nvcc runs hipcc. hipport's nvcc-flags.txt lists the flags.")
        return 0
    # Unlike a host compiler's, nvcc's -x holds for the files before it too.
    words = read_words([*given, *_mpi_flags(arguments)], port)
    language = value_of(words, "-x")
    words = [w._replace(language=language_of(w.name, language, port)) if w.language else w for w in words]
    kinds = (flag.lstrip("-") for flag in arguments if re.fullmatch("--?(ptx|cubin|fatbin)", flag))
    words.append(Word(("--suffix", next(kinds, "o"))))
    if (answers := os.environ.get("HIPPORT_PROBE")) and _is_probe(words):
        return run_hipcc([*words, Word(("-include", answers))], translation.libraries, port)
    return _counted(run_hipcc(words, translation.libraries, port), words, port)


def _mpi_flags(arguments: list[str]) -> list[str]:
    """hipcc has no host compiler, so what MPI's wrapper in `-ccbin` would have added is given to it."""
    pairs = zip(arguments, [*arguments[1:], ""])
    named = (
        flag.partition("=")[2] or following for flag, following in pairs if _HOST_COMPILER.fullmatch(flag)
    )
    wrapper = next((each for each in named if _MPI_WRAPPER.fullmatch(Path(each).name)), None)
    if not wrapper:
        return []
    shown = subprocess.run([wrapper, "-show"], capture_output=True, text=True).stdout
    return [flag for flag in shlex.split(shown) if flag.startswith(("-I", "-L", "-l", "-Wl,", "-pthread"))]


def _is_probe(words: list[Word]) -> bool:
    """A whole program in one file that launches no kernel."""
    inputs = [word for word in words if is_input(word)]
    if len(inputs) != 1 or not inputs[0].language or not links(words) or Word(("-shared",)) in words:
        return False
    file = Path(inputs[0].name)
    return file.is_file() and b"<<<" not in file.read_bytes()


def _counted(status: int, words: list[Word], port: Port) -> int:
    if status == 0:
        count(words, port)
    return status


def _extra(variable: str) -> list[str]:
    return shlex.split(os.environ.get(variable, ""))


def _expanded(arguments: list[str]) -> list[str]:
    """With each response file's words in its place."""
    words = []
    for argument in arguments:
        is_file = argument.startswith("@") and Path(argument[1:]).is_file()
        words += options_in(argument[1:]) if is_file else [argument]
    return words


def host_compiler(name: str, arguments: list[str], port: Port) -> int:
    real = shutil.which(name, path=real_path())
    if real is None:
        raise BuildError(f"{name} is not on PATH")
    libraries: list[Library] = []
    words = [
        each for word in read_words(_expanded(arguments), port) for each in relinked(word, port, libraries)
    ]
    if not any(map(is_input, words)):
        return run([real, *arguments])
    if "++" in name:
        words = [
            w._replace(language="c++") if w.language == "c" and not value_of(words, "-x") else w
            for w in words
        ]
    return _counted(_compile_host_code(real, words, libraries, port), words, port)


def _compile_host_code(real: str, words: list[Word], libraries: list[Library], port: Port) -> int:
    inputs = [word for word in words if is_input(word)]
    rocm = find_rocm()
    needs_hipcc = any(word.language == "hip" for word in inputs) or (
        links(words) and flags_for_objects(words)
    )
    if needs_hipcc or rocm is None:
        # To this compiler, -MD and -MT ask for dependencies, and are not MSVC's flags.
        kept = [w for w in words if is_input(w) or len(w.texts) > 1 or w.name.startswith("-M")]
        flags = [w if w in kept else Word(tuple(for_clang(w.texts, port.tables))) for w in words]
        return run_hipcc([word for word in flags if word.texts], libraries, port)
    if any(word.language and is_among(word.name, port.cuda_only) for word in inputs):
        return run_hipcc(words, libraries, port)
    headers = [] if rocm == Path("/usr") else ["-isystem", str(rocm / "include")]
    linking = link_extras(libraries) if links(words) and libraries else []
    return run([real, *ports.host_flags(port), *texts_of(words), *headers, *linking])
