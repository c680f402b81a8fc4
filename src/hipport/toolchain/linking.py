"""Repeats a build's links with hipcc, on the objects that were just compiled."""

import re
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from os.path import normpath
from pathlib import Path
from typing import NamedTuple

from hipport.buildsys.glue.nvcc_flags import FlagError, for_clang, link_flags, translate
from hipport.buildsys.glue.tables import Tables
from hipport.buildsys.glue.toolkit import MARKER
from hipport.toolchain.build_steps import BINARY, Link
from hipport.toolchain.compiler_runs import Compiler
from hipport.toolchain.processes import Finished, call

_KEPT = re.compile(r"-Wl,.+|-(shared|r|rdynamic|pthread|fopenmp|nostartfiles|-coverage)|-fsanitize=.+")
_KEPT_WITH_VALUE = ("-Xlinker", "-l", "-L", "-z", "-u")
# These write into the build folder.
_WRITES = re.compile(r"(?:^|,)--?(?:dependency-file|Map|out-implib)\b")
_GCC = re.compile(r"(.*-)?(g?cc|[cg]\+\+)(-[\d.]+)?")
# GCC links a library of its own for each of these, and clang another or none.
_GCC_RUNTIMES = {
    **dict.fromkeys(("--coverage", "-coverage", "-fprofile-arcs", "-fprofile-generate"), "-lgcov"),
    **dict.fromkeys(("-fopenmp", "-fopenacc", "-ftree-parallelize-loops"), "-lgomp"),
}
_LIBRARY_FILE = re.compile(r"lib(.+?)\.(?:a|so)(?:\.\d+)*")
_ABSENT = re.compile(
    r"(?:cannot find|unable to find library|no such file or directory:|cannot open(?: \w+ script file)?)"
    r" '?([^\s':]+)"
)
_UNDEFINED = re.compile(r"undefined reference to `(.+)'|undefined (?:\w+ )?(?:symbol|reference): (.+)")
_WANTS_BACK_END = re.compile(
    r"(?m)^.*/lib(?:hip|roc)\w+\.so[.\d]*: undefined reference.*$"
    r"|^.*undefined reference.*\n>>> referenced by .*/lib(?:hip|roc)\w+\.so.*$"
)
_OTHER_FAULT = re.compile(r"(?m)(multiple definition of `.+?'|duplicate symbol: .+)|error: (.+)")
_MOST_SYMBOLS = 3


class Status(StrEnum):
    LINKED = "linked"
    FAILED = "failed"
    SKIPPED = "skipped"


class LinkResult(NamedTuple):
    link: Link
    status: Status
    reason: str = ""


class Binary(NamedTuple):
    file: Path | None
    """None for what the ROCm build leaves empty."""
    is_relocatable: bool = False


class _NotPossibleError(Exception):
    """The message says what the link lacks."""


@dataclass
class Linker:
    hipcc: Compiler
    architectures: Sequence[str]
    tables: Tables
    scratch: Path
    seconds: float | None
    extra_flags: Sequence[str]
    made: dict[Path, Binary]
    """By the name that the build gives each. It starts with the objects."""
    expected: Collection[Path]
    """All objects that the build makes, whether or not they are in `made`."""
    _links: Mapping[Path, Link] = field(default_factory=dict)
    _results: dict[Path, LinkResult] = field(default_factory=dict)

    def link_all(self, links: Sequence[Link]) -> list[LinkResult]:
        """An archive is not a link in itself, so it has no result."""
        joined: dict[Path, Link] = {}
        for link in links:
            # `ar` may be called several times for one archive.
            earlier = joined[link.output].words if link.is_archive and link.output in joined else []
            joined[link.output] = link._replace(
                words=[*earlier, *(w for w in link.words if w not in earlier)]
            )
        self._links = joined
        results = [self._result(link) for link in joined.values()]
        return [each for each in results if not each.link.is_archive and not each.link.is_device_link]

    def _result(self, link: Link) -> LinkResult:
        if link.output not in self._results:
            self._results[link.output] = LinkResult(link, Status.SKIPPED, "it needs itself")
            try:
                self._results[link.output] = self._link(link)
            except (_NotPossibleError, FlagError) as error:
                self._results[link.output] = LinkResult(link, Status.SKIPPED, str(error))
        return self._results[link.output]

    def _link(self, link: Link) -> LinkResult:
        if link.is_device_link:  # The final link does that work.
            self.made[link.output] = Binary(None)
            return LinkResult(link, Status.LINKED)
        if link.program.startswith("mpi"):
            raise _NotPossibleError(f"{link.program} adds libraries of its own")
        words = list(self._arguments(link))
        inputs = [each for each in words if isinstance(each, Binary)]
        is_relocatable = any(each.is_relocatable for each in inputs)
        if not any(each.file for each in inputs):
            self.made[link.output] = Binary(None)
            raise _NotPossibleError("it has no source that the ROCm build compiles")
        output = self.scratch / f"link-{len(self.made)}-{len(self._results)}" / link.output.name
        output.parent.mkdir(exist_ok=True)
        if link.is_archive:
            if not shutil.which("ar"):
                raise _NotPossibleError("`ar` is not installed")
            command = ["ar", "qcs", str(output), *(str(each.file) for each in inputs if each.file)]
        else:
            texts = [each if isinstance(each, str) else str(each.file or "") for each in words]
            command = [self.hipcc.path, "-w", *(f"--offload-arch={arch}" for arch in self.architectures)]
            command += ["-fgpu-rdc", "--hip-link"] * is_relocatable
            command += [*filter(None, texts), *self.extra_flags, *_gcc_runtimes(link)]
            command += ["-lamdhip64", "-o", str(output)]
        code, messages = self._run(command, link.folder if link.folder.is_dir() else self.scratch)
        if code == 0:
            self.made[link.output] = Binary(output, is_relocatable and link.is_archive)
            return LinkResult(link, Status.LINKED)
        if code is None:
            raise _NotPossibleError("the linker ran out of time")
        if absent := _ABSENT.search(messages):
            raise _NotPossibleError(f"hipcc does not find {absent[1]}")
        undefined = list(dict.fromkeys(first or second for first, second in _UNDEFINED.findall(messages)))
        if "main" in undefined and not all(each.file for each in inputs):
            raise _NotPossibleError("its `main` is CUDA-only")
        return LinkResult(link, Status.FAILED, _cause(undefined, messages))

    def _run(self, command: list[str], folder: Path) -> Finished:
        code, messages = call(command, folder, self.seconds)
        # A machine that only builds may lack the gigabytes of kernels behind a math library.
        others, count = _WANTS_BACK_END.subn("", messages)
        if code and count and not _UNDEFINED.search(others):
            return call([*command, "-Wl,--allow-shlib-undefined"], folder, self.seconds)
        return Finished(code, others)

    def _arguments(self, link: Link) -> Iterator[str | Binary]:
        is_nvcc = link.program == "nvcc" and not link.is_archive
        words = iter(
            translate(link.words, self.tables).arguments if is_nvcc else for_clang(link.words, self.tables)
        )
        for word in words:
            if word in _KEPT_WITH_VALUE:
                value = next(words, "")
                if word == "-Xlinker" and _WRITES.search(value):
                    if "=" not in value:  # The file's name follows, behind its own -Xlinker.
                        next(words, ""), next(words, "")
                    continue
                if word not in ("-l", "-L"):
                    yield from (word, value)
                    continue
                word += value
            if word.startswith("-l"):
                yield from self._library(word[2:])
            elif BINARY.fullmatch(word) or Path(normpath(link.folder / word)) in self.expected:
                yield from self._file(Path(normpath(link.folder / word)))
            elif word.startswith("-L"):
                # A stand-in's libraries are empty, and GCC's are for another compiler.
                is_foreign = (link.folder / word[2:] / MARKER).exists() or "/lib/gcc/" in word
                yield from [] if is_foreign else [word]
            elif _KEPT.fullmatch(word) and not _WRITES.search(word):
                yield word

    def _library(self, name: str) -> Iterator[str | Binary]:
        own = [file for file in self._links if name in (_library_name(file), f":{file.name}")]
        if own:
            yield from self._file(min(own, key=lambda file: file.suffix == ".a"))
        else:
            yield from link_flags(name, self.tables, [])

    def _file(self, file: Path) -> Iterator[str | Binary]:
        name = _library_name(file)
        if file in self._links:
            result = self._result(self._links[file])
            if file not in self.made:
                why = result.reason if result.link.is_archive else f"{file.name} was not linked"
                raise _NotPossibleError(why)
        if file in self.made:
            yield self.made[file]
        elif file in self.expected:
            raise _NotPossibleError("not all of its files were compiled")
        elif name and (self._is_of_a_toolkit(name) or name in map(_library_name, self._links)):
            yield from self._library(name)
        elif name and "/lib/gcc/" in str(file):
            yield f"-l{name}"  # CMake names GCC's libgomp by a path that a container lacks.
        elif file.exists():
            yield str(file)
        else:
            raise _NotPossibleError(f"no compile that hipport knows makes {file.name}")

    def _is_of_a_toolkit(self, name: str) -> bool:
        libraries = self.tables.libraries
        return name.removesuffix("_static") in libraries or any(name == e.name for e in libraries.values())


def _gcc_runtimes(link: Link) -> list[str]:
    flags = (word.partition("=")[0] for word in link.words if _GCC.fullmatch(link.program))
    return sorted({_GCC_RUNTIMES[flag] for flag in flags if flag in _GCC_RUNTIMES})


def _library_name(file: Path) -> str | None:
    named = _LIBRARY_FILE.fullmatch(file.name)
    return named and named[1]


def _cause(undefined: Sequence[str], messages: str) -> str:
    if undefined:
        more = f" and {len(undefined) - _MOST_SYMBOLS} more" if len(undefined) > _MOST_SYMBOLS else ""
        return f"nothing defines {', '.join(f'`{name}`' for name in undefined[:_MOST_SYMBOLS])}{more}"
    fault = _OTHER_FAULT.search(messages)
    return fault[1] or fault[2] if fault else messages.strip()[-300:]
