"""Reads the compiles and links out of the shell commands that a build would run."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hipport.toolchain.compiler_runs import SECONDS_TO_ANSWER
from hipport.toolchain.database import with_option_files, without_launchers
from hipport.toolchain.host_check import HOST_COMPILER
from hipport.toolchain.processes import call

_QUOTED = r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|`[^`]*`|\$\((?:[^()]|\([^()]*\))*\)"""
_SHELL_PIECE = re.compile(
    rf"(?P<cut>\d*[<>]+&?\s*[^\s;&|()]+|(?<!\S)#.*)|{_QUOTED}|(?P<end>[;&|()\n])|.", re.S
)
_KEYWORDS = re.compile(r"\s*(?:(?:if|then|else|do|exec|\{|!)\s+)*")
_NEEDS_A_SHELL = re.compile(r"[`$*]")
_GPU_COMPILER = re.compile(r"nvcc|hipcc[\d.-]*|amdclang(\+\+)?")
_ARCHIVER = re.compile(r"(.*-)?ar(-\d+)?")
_SOURCE = re.compile(r"[^-].*\.(cu|hip|c|cc|cpp|cxx|c\+\+|C)")
BINARY = re.compile(r"[^-].*\.(o|obj|lo|a|so(\.\d+)*)")
_MAKES_NO_OBJECT = frozenset({"-E", "-M", "-MM", "-S", "-fsyntax-only", "--version", "--dryrun"})
_ONLY_COMPILES = re.compile(r"-c|--compile|-d[cw]|--device-[cw]|--?(ptx|cubin|fatbin|optix-ir)")
_NAMES_NO_INPUT = frozenset({"-include", "--pre-include", "-MT", "-MQ", "-MF", "-D", "-soname"})


class Invocation(NamedTuple):
    folder: Path
    words: list[str]


class Compile(NamedTuple):
    folder: Path
    source: Path
    words: list[str]
    """The compiler and its flags, with no input or output."""
    output: Path


class Link(NamedTuple):
    folder: Path
    program: str
    """Its name, with no folder."""
    words: list[str]
    """Flags and inputs, in their order."""
    output: Path

    @property
    def is_archive(self) -> bool:
        return bool(_ARCHIVER.fullmatch(self.program) or {"-lib", "--lib"}.intersection(self.words))

    @property
    def is_device_link(self) -> bool:
        return not {"-dlink", "--device-link"}.isdisjoint(self.words) and not self.is_archive


def invocations(line: str, folder: Path, may_expand: bool) -> Iterator[Invocation]:
    """The calls of compilers and of `ar`. With `may_expand`, the shell works out backquotes and globs."""
    folders = [folder]
    for text, end in _simple_commands(line.replace("\\\n", " ")):
        try:
            words = shlex.split(text)
        except ValueError:
            continue
        if words[:1] == ["cd"] and len(words) > 1:
            folders[-1] = _absolute(folders[-1], words[1])
        elif _is_tool(without_launchers(words)):
            if may_expand and _NEEDS_A_SHELL.search(text):
                words = _expanded(text, folders[-1]) or words
            yield Invocation(folders[-1], without_launchers(words))
        if end == "(":
            folders.append(folders[-1])
        elif end == ")" and len(folders) > 1:
            folders.pop()


def _simple_commands(line: str) -> Iterator[tuple[str, str]]:
    """Each without its redirections, and with the sign that ends it."""
    text = ""
    for piece in _SHELL_PIECE.finditer(f"{line}\n"):
        if piece["end"]:
            yield _KEYWORDS.sub("", text, count=1), piece["end"]
            text = ""
        elif not piece["cut"]:
            text += piece[0]
    yield _KEYWORDS.sub("", text, count=1), ""


def _is_tool(words: Sequence[str]) -> bool:
    name = Path(words[0]).name if words else ""
    return any(kind.fullmatch(name) for kind in (HOST_COMPILER, _GPU_COMPILER, _ARCHIVER))


def _expanded(text: str, folder: Path) -> list[str]:
    script = f"exec 2>/dev/null; printf '%s\\0' {text}"
    code, printed = call(["sh", "-c", script], folder if folder.is_dir() else Path("/"), SECONDS_TO_ANSWER)
    return printed.split("\0")[:-1] if code == 0 else []


def steps_of(invocation: Invocation) -> Iterator[Compile | Link]:
    """A command that compiles and links gives both, joined by objects with made-up names."""
    folder, (program, *arguments) = invocation
    name = Path(program).name
    try:
        arguments = list(with_option_files(arguments, folder))
    except (OSError, ValueError):
        return
    if _ARCHIVER.fullmatch(name):
        files = [_absolute(folder, word) for word in arguments if BINARY.fullmatch(word)]
        if len(files) > 1:
            yield Link(folder, name, [str(file) for file in files[1:]], files[0])
        return
    if not _MAKES_NO_OBJECT.isdisjoint(arguments):
        return
    output, rest = _take_option(arguments, "-o", "--output-file")
    output_folder, rest = _take_option(rest, "-odir", "--output-directory")
    is_input = [before not in _NAMES_NO_INPUT for before in ["", *rest]]
    sources = [word for word, may in zip(rest, is_input, strict=False) if may and _SOURCE.fullmatch(word)]
    flags = [
        word
        for word, may in zip(rest, is_input, strict=False)
        if not (may and (word in sources or BINARY.fullmatch(word)))
    ]
    if any(map(_ONLY_COMPILES.fullmatch, rest)):
        for source in sources:
            made = _absolute(folder, output or str(Path(output_folder, f"{Path(source).stem}.o")))
            yield Compile(folder, _absolute(folder, source), [program, *flags], made)
        return
    linked = _absolute(folder, output or "a.out")
    objects = {source: Path(f"{linked}-{number}.o") for number, source in enumerate(sources)}
    for source, made in objects.items():
        kept = [
            flag for flag in flags if flag not in ("-shared", "--shared", "-lib", "--lib", "-run", "--run")
        ]
        yield Compile(folder, _absolute(folder, source), [program, *kept], made)
    if len(flags) < len(rest):
        yield Link(folder, name, [str(objects.get(word, word)) for word in rest], linked)


def _take_option(arguments: Sequence[str], *names: str) -> tuple[str, list[str]]:
    """Its value, and the other arguments."""
    taken, rest, remaining = "", [], iter(arguments)
    for word in remaining:
        flag, _, value = word.partition("=")
        if flag in names:
            taken = value or next(remaining, "")
        else:
            rest.append(word)
    return taken, rest


def _absolute(folder: Path, name: str) -> Path:
    return Path(os.path.normpath(folder / name))
