"""Reads compile_commands.json."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from hipport.model import HipportError

_NAME = "compile_commands.json"
_LAUNCHERS = frozenset({"ccache", "sccache", "distcc", "icecc", "env", "nice", "time"})
_ASSIGNMENT = re.compile(r"\w+=")
_OPTION_FILE_FLAGS = ("--options-file", "-optf")
_MOST_NESTED_OPTION_FILES = 16
# What a compile is to make, and for which GPUs. hipport chooses these itself.
_WITH_VALUE = (
    *(
        "-o",
        "--output-file",
        "-odir",
        "--output-directory",
        "-MF",
        "-MT",
        "-MQ",
        "--dependency-output",
        "-x",
        "--x",
    ),
    *(
        "-gencode",
        "--generate-code",
        "-arch",
        "--gpu-architecture",
        "-code",
        "--gpu-code",
        "--keep-dir",
        "-keep-dir",
    ),
    *("--offload-arch", "--cuda-gpu-arch", "--amdgpu-target", "--threads", "-t", "--cuda-path"),
)
_WITHOUT_VALUE = re.compile(
    r"-c|--compile|-M[MDP]?|-MMD|--generate-(nonsystem-)?dependencies.*|--?(ptx|cubin|fatbin|optix-ir|keep|save-temps)"
    r"|-O\w+|-g\d?|-G|--device-debug|-lineinfo|--generate-line-info|-f(color-diagnostics|diagnostics-color.*)|-xcuda|-xhip"
    r"|-Wp,-MM?D,.*|-MF.+|--?save-temps=.*|-Wa,-a\w*=.*|-fopt-info.*"
)
_HANDS_ON = re.compile(r"-X[\w-]+|--(compiler|ptxas|linker|nvlink|archive)-options|-mllvm")
_NVCC_PATH_FLAGS = {
    **dict.fromkeys(("-I", "--include-path"), "-I"),
    **dict.fromkeys(("-isystem", "--system-include"), "-isystem="),
    **dict.fromkeys(("-include", "--pre-include"), "-include="),
}


class Entry(NamedTuple):
    folder: Path
    compiler: str
    """Its name, with no folder, version or suffix."""
    flags: tuple[str, ...]
    """With no input, output, action or GPU."""
    is_gpu_code: bool
    """`-x` names CUDA or HIP, or the compiler is hipcc, which takes C++ files as HIP."""
    cuda_arch: str | None
    """The newest NVIDIA GPU that it compiles for."""
    program: str
    """The compiler as the build names it."""
    output: Path | None
    optimisation: str
    """Its last `-O` flag, or `-O0`."""


class Database:
    def __init__(self, file: Path, records: Any = None) -> None:
        """Without `records`, it reads them from `file`."""
        self.file = file
        self._records: dict[Path, list[Any]] = {}
        try:
            records = json.loads(file.read_bytes()) if records is None else records
            if not isinstance(records, list):
                raise TypeError
            for record in records:
                source = Path(os.path.realpath(file.parent / record["directory"] / record["file"]))
                self._records.setdefault(source, []).append(record)
        except OSError as error:
            raise HipportError(f"{file}: {error.strerror}") from error
        except (ValueError, RecursionError) as error:
            raise HipportError(f"{file}: not valid JSON: {error}") from error
        except (KeyError, TypeError) as error:
            raise HipportError(f"{file}: not a list of entries that have `directory` and `file`") from error

    @property
    def sources(self) -> list[Path]:
        return sorted(self._records)

    @property
    def is_for_rocm(self) -> bool:
        return any("-DUSE_ROCM" in str(records) for records in self._records.values())

    def entries(self, source: Path) -> list[Entry]:
        """One for each way in which the build compiles the file."""
        return [self._read(record, source) for record in self._records.get(source, ())]

    def _read(self, record: Any, source: Path) -> Entry:
        folder = self.file.parent.absolute() / record["directory"]
        try:
            words = record.get("arguments") or shlex.split(str(record["command"]))
            if words[0] == "cd" and words[2] == "&&":
                folder, words = folder / words[1], words[3:]
            words = list(takewhile(lambda word: word != "&&", without_launchers(words)))
            arguments = list(with_option_files(words[1:], folder))
            return _entry(folder, words[0], arguments, source)
        except (AttributeError, IndexError, KeyError, OSError, TypeError, ValueError) as error:
            raise HipportError(f"{self.file}: cannot read the command for {source}: {error}") from error


def open_database(named: Path | None, root: Path) -> Database | None:
    if named:
        return Database(named / _NAME if named.is_dir() else named)
    candidates = [root / _NAME, *sorted(root.glob(f"build*/{_NAME}"))]
    found = [Database(file) for file in candidates if file.is_file()]
    return min(found, key=lambda each: not each.is_for_rocm, default=None)


def without_launchers(words: Sequence[str]) -> list[str]:
    return list(dropwhile(lambda word: Path(word).stem in _LAUNCHERS or _ASSIGNMENT.match(word), words))


def with_option_files(
    words: Sequence[str], folder: Path, depth_left: int = _MOST_NESTED_OPTION_FILES
) -> Iterator[str]:
    if not depth_left:
        raise ValueError("its option files include each other")
    remaining = iter(words)
    for word in remaining:
        flag, _, value = word.partition("=")
        if flag not in _OPTION_FILE_FLAGS and not word.startswith("@"):
            yield word
            continue
        for name in [word[1:]] if word.startswith("@") else (value or next(remaining, "")).split(","):
            yield from with_option_files(
                shlex.split((folder / name).read_text("utf-8")), folder, depth_left - 1
            )


def _entry(folder: Path, program: str, arguments: Sequence[str], source: Path) -> Entry:
    compiler = re.sub(r"-\d+$", "", Path(program).stem)
    flags, language, gpus, output = [], "", [], None
    remaining = iter(arguments)
    for word in remaining:
        flag, _, value = word.partition("=")
        if _HANDS_ON.fullmatch(word):
            value = next(remaining, "")
            flags += [] if _WITHOUT_VALUE.fullmatch(value) else [word, value]
        elif flag in _WITH_VALUE:
            value = value or next(remaining, "")
            language = value if flag in ("-x", "--x") else language
            output = Path(os.path.normpath(folder / value)) if flag in ("-o", "--output-file") else output
            gpus += re.findall(r"(?:sm|compute)_(\d+[af]?)\b", value)
        elif word in ("-dc", "--device-c"):
            flags.append("-rdc=true")
        elif compiler == "nvcc" and flag in _NVCC_PATH_FLAGS:
            flags += (_NVCC_PATH_FLAGS[flag] + each for each in (value or next(remaining, "")).split(","))
        elif not _WITHOUT_VALUE.fullmatch(word) and not _names(word, folder, source):
            flags.append(word)
    newest = max(gpus, key=lambda gpu: int(gpu.rstrip("af")), default=None)
    is_gpu_code = language in ("cu", "cuda", "hip") or (compiler == "hipcc" and not language)
    level = next((word for word in reversed(arguments) if re.fullmatch(r"-O(\d*|[gsz]|fast)", word)), "-O0")
    return Entry(
        folder, compiler, tuple(flags), is_gpu_code, newest and f"sm_{newest}", program, output, level
    )


def _names(word: str, folder: Path, source: Path) -> bool:
    with suppress(ValueError):
        return not word.startswith("-") and Path(os.path.realpath(folder / word)) == source
    return False
