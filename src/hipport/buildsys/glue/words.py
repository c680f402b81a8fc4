"""Reads a command line in the spelling of GCC and clang."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from . import port as ports
from .nvcc_flags import link_flags
from .port import Port
from .tables import Library
from .toolkit import BuildError

TAKES_ARGUMENT = frozenset(
    {
        "-o",
        "-x",
        "-I",
        "-L",
        "-D",
        "-U",
        "-l",
        "-MF",
        "-MT",
        "-MQ",
        "-include",
        "-imacros",
        "-isystem",
        "-iquote",
    }
    | {"-idirafter", "-Xlinker", "-Xarch_host", "-Xarch_device", "-Xclang", "-Xpreprocessor", "-mllvm", "-z"}
    | {"-isysroot", "-target", "-T", "-u", "--param", "--output-directory"}
)
_LANGUAGES = {
    **dict.fromkeys((".cu", ".hip"), "hip"),
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".c++", ".C"), "c++"),
    ".c": "c",
}
_STOPS_BEFORE_LINKING = frozenset({"-c", "-E", "-S", "-M", "-MM", "-fsyntax-only"})


class Word(NamedTuple):
    """A flag with its argument, or an input file."""

    texts: tuple[str, ...]
    language: str = ""
    """Of a source file."""

    @property
    def name(self) -> str:
        return self.texts[0]


def read_words(arguments: list[str], port: Port) -> list[Word]:
    words, language, remaining = [], "", iter(arguments)
    for argument in remaining:
        if argument in TAKES_ARGUMENT:
            value = next(remaining, None)
            if value is None:
                raise BuildError(f"{argument} needs an argument")
            word = Word((argument + value,) if argument in ("-I", "-L", "-l") else (argument, value))
        else:
            word = Word(
                ("-x", argument[2:]) if re.fullmatch(r"-x(c|c\+\+|cuda|none)", argument) else (argument,)
            )
        language = word.texts[1] if word.name == "-x" else language
        folder = word.texts[1] if word.name == "-isystem" else word.name[2:] if word.name[:2] == "-I" else ""
        if folder and ports.is_toolkit_folder(folder):
            word = Word(("-idirafter", folder))
        elif is_input(word):
            word = Word(word.texts, language_of(word.name, language, port))
        words.append(word)
    return words


def is_input(word: Word) -> bool:
    return word.name == "-" or not word.name.startswith("-")


def is_among(file: str, files: set[Path]) -> bool:
    return Path(file).resolve() in files


def language_of(file: str, given: str, port: Port) -> str:
    if re.search(r"\.(o|obj|a|lib|so[.\d]*)$", file):
        return ""
    if is_among(file, port.host_as_hip):
        return "hip"
    if given == "cuda":
        return "hip"
    return given if given and given != "none" else _LANGUAGES.get(Path(file).suffix, "")


def relinked(word: Word, port: Port, libraries: list[Library]) -> Iterator[Word]:
    """`word`, with ROCm's library in place of CUDA's, whether that is named by -l or by its path."""
    text = word.texts[-1] if word.name == "-Xlinker" else re.sub(r"^-Wl,(?=[^,]+$)", "", word.name)
    named = re.fullmatch(r"-l([^:].*)|(?:-l:|[^-].*/)lib([^/]+?)\.(?:a|so[.\d]*)", text)
    name = named and (named[1] or named[2])
    flags = link_flags(name, port.tables, libraries) if name else None
    if flags is None or flags == [f"-l{name}"]:
        yield word
    else:
        yield from (Word((flag,)) for flag in flags)


def texts_of(words: list[Word]) -> list[str]:
    return [text for word in words for text in word.texts]


def value_of(words: list[Word], flag: str) -> str:
    return next((word.texts[1] for word in reversed(words) if word.name == flag), "")


def links(words: list[Word]) -> bool:
    return _STOPS_BEFORE_LINKING.isdisjoint(word.name for word in words)
