"""The stand-ins for nvcc and for host compilers."""

from __future__ import annotations

import os
import shlex
import shutil
import sys
from pathlib import Path

from . import port as ports
from .hipcc import flags_for_objects, link_extras, run, run_hipcc
from .nvcc_flags import for_clang, translate
from .port import Port
from .tables import Library
from .toolkit import BuildError, find_rocm, real_path
from .words import Word, is_among, is_input, language_of, links, read_words, relinked, texts_of, value_of


def nvcc(arguments: list[str], port: Port) -> int:
    translation = translate(
        [*_extra("NVCC_PREPEND_FLAGS"), *arguments, *_extra("NVCC_APPEND_FLAGS")], port.tables, port.fast_math
    )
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
    if "--help" in given:
        print(f"This stand-in for nvcc runs hipcc. {port.folder / 'glue/nvcc-flags.txt'} lists the flags.")
        return 0
    # Unlike a host compiler's, nvcc's -x holds for the files before it too.
    words = read_words(given, port)
    language = value_of(words, "-x")
    words = [w._replace(language=language_of(w.name, language, port)) if w.language else w for w in words]
    return run_hipcc(words, translation.libraries, port)


def _extra(variable: str) -> list[str]:
    return shlex.split(os.environ.get(variable, ""))


def host_compiler(name: str, arguments: list[str], port: Port) -> int:
    real = shutil.which(name, path=real_path())
    if real is None:
        raise BuildError(f"{name} is not on PATH")
    libraries: list[Library] = []
    words = [each for word in read_words(arguments, port) for each in relinked(word, port, libraries)]
    inputs = [word for word in words if is_input(word)]
    if not inputs:
        return run([real, *arguments])
    if "++" in name:
        words = [
            w._replace(language="c++") if w.language == "c" and not value_of(words, "-x") else w
            for w in words
        ]
    rocm = find_rocm()
    needs_hipcc = any(word.language == "hip" for word in inputs) or (
        links(words) and flags_for_objects(words)
    )
    if needs_hipcc or rocm is None:
        flags = [
            w if is_input(w) or len(w.texts) > 1 else Word(tuple(for_clang(w.texts, port.tables)))
            for w in words
        ]
        return run_hipcc([word for word in flags if word.texts], libraries, port)
    if any(word.language and is_among(word.name, port.cuda_only) for word in inputs):
        return run_hipcc(words, libraries, port)
    headers = [] if rocm == Path("/usr") else ["-isystem", str(rocm / "include")]
    linking = link_extras(libraries) if links(words) and libraries else []
    return run([real, *ports.host_flags(port), *texts_of(words), *headers, *linking])
