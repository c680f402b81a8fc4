"""The compiler that a build gets in place of hipcc under `hipport simulate`.

It makes one ordinary object of a GPU file's host code and its simulated device code, so that any archiver and
linker can take it from there.
"""

import json
import mmap
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hipport.buildsys.glue.words import TAKES_ARGUMENT, Word, is_input, texts_of, value_of
from hipport.model import HipportError
from hipport.simulator.build import Builder, BuildError
from hipport.simulator.host_pass import compile_host_code
from hipport.simulator.retarget import retarget, wave_size
from hipport.simulator.support import usual_wave_size
from hipport.simulator.system_headers import visible_source, with_system_headers
from hipport.toolchain.compiler_runs import SCRATCH, Compiler, Job
from hipport.toolchain.database import with_option_files
from hipport.toolchain.dependencies import SCRATCH_PREFIX, digest
from hipport.toolchain.elf import global_names

RUNTIME_LIBRARY = "libhipport-simulator.so"
_LANGUAGES = {".cu": "hip", ".hip": "hip", ".c": "c"} | dict.fromkeys((".cpp", ".cc", ".cxx", ".C"), "c++")
_NO_OBJECT = frozenset(
    {"-E", "-S", "-M", "-MM", "-fsyntax-only", "--offload-device-only", "--cuda-device-only"}
)
_LEFT_OUT = re.compile(r"--(offload-arch|amdgpu-target|cuda-gpu-arch)=.*|--hip-link|-flto.*|-[ox]")
_FOR_THE_LINKER = re.compile(
    r"-[lL].*|-Wl,.*|-Xlinker|-[zuTrs]|-shared|-rdynamic|-(no-)?pie|-static.*|-nostdlib"
)
_FOR_BOTH = re.compile(r"-pthread|-v|-fsanitize=.*")
_FOR_THE_HOST_PASS = re.compile(r"-M(M?D|[PFTQ].*)|-Wp,-M.*|-[cv]")
_REAL_GPU_CODE = (b"__CLANG_OFFLOAD_BUNDLE__hip", b"amdgcn-amd-amdhsa--gfx", b".nv_fatbin", b"__nv_relfatbin")
_NARROW_POINTER = re.compile(r"(?m)= inttoptr (i32 %\S+) to ptr$")
_FROM_THE_RUNTIME = re.compile(r"(?m)^declare (?:hidden|protected)( [^@\n]*@__sim_)")
_PROTECTED = re.compile(r'(?m)^((?:define|declare|@(?:"[^"]*"|\S+) =)(?: \w+)*?) protected ')


class Toolchain(NamedTuple):
    """What `simulate` found once, for every compile of the build."""

    hipcc: str
    hipcc_version: str
    arch: str
    use_cache: bool
    cxx: str
    """This system's compiler, which links."""
    rocm: str
    """The stand-in."""
    root: str
    generated_folder: str
    system_folders: list[str]
    """Those whose headers hipcc must read from `header_copy`, since it is in a container."""
    header_copy: str

    def builder(self) -> Builder:
        shown = cache(partial(_shown, self.root, self.generated_folder))
        return Builder(Compiler(self.hipcc, self.hipcc_version), self.use_cache, shown)

    def provided_names(self) -> frozenset[str]:
        return global_names(Path(self.rocm, "lib", RUNTIME_LIBRARY).read_bytes(), defined=True)

    def flags(self, given: Sequence[str], language: str = "hip") -> list[str]:
        own = ["-fPIC", "-Wno-unused-command-line-argument"]
        return with_system_headers([*given, *own], self.system_folders, self.header_copy, language != "c")


def built_for_mark(arch: str) -> str:
    """A symbol that each object needs and only that GPU's simulator defines, so no other link takes it."""
    return "__hipport_simulate_built_this_for_" + re.sub(r"\W", "_", arch)


def enter_toolchain(settings: str) -> Toolchain:
    """Reads the settings, and takes the stand-ins off this process's PATH."""
    toolchain = Toolchain(*json.loads(Path(settings).read_text()))
    # hipcc and the linker must find real programs.
    folders = os.environ.get("PATH", os.defpath).split(os.pathsep)
    os.environ["PATH"] = os.pathsep.join(
        each
        for each in folders
        if each != f"{toolchain.rocm}/bin" and not Path(each, ".hipport-stand-ins").exists()
    )
    return toolchain


def main(settings: str, arguments: Sequence[str]) -> int:
    toolchain = enter_toolchain(settings)
    try:
        _carry_out(toolchain, list(_words(arguments)))
    except subprocess.CalledProcessError as error:
        return max(error.returncode, 1)
    except (HipportError, OSError, ValueError) as error:
        if isinstance(error, BuildError):
            print(error.messages, file=sys.stderr)
        print(f"hipport simulate: error: {error}", file=sys.stderr)
        return 1
    return 0


def _words(arguments: Sequence[str]) -> Iterator[Word]:
    language, remaining = "none", with_option_files(arguments, Path.cwd())
    for argument in remaining:
        word = Word((argument, next(remaining, "")) if argument in TAKES_ARGUMENT else (argument,))
        if re.fullmatch(r"-[xo].+", argument) and not argument.startswith("-offload"):
            word = Word((argument[:2], argument[2:]))
        if word.name == "-x":
            language = word.texts[1]
        elif is_input(word) and not re.search(r"\.(o|obj|a|so[.\d]*)$", argument):
            by_name = _LANGUAGES.get(Path(argument).suffix, "")
            word = Word(word.texts, by_name if language == "none" else language)
        yield word


def _carry_out(toolchain: Toolchain, words: list[Word]) -> None:
    if toolchain.system_folders:
        copy = toolchain.header_copy
        words = [w._replace(texts=(visible_source(w.name, copy),)) if w.language else w for w in words]
    names, output = {word.name for word in words}, value_of(words, "-o")
    sources = [word for word in words if word.language]
    kept = [word for word in words if not _LEFT_OUT.fullmatch(word.name)]
    flags = [word for word in kept if not is_input(word) and not _FOR_THE_LINKER.fullmatch(word.name)]
    if "-print-targets" in names:
        # This is how CMake finds ROCm.
        print(f"Found HIP installation: {toolchain.rocm}, version of the simulator", file=sys.stderr)
    elif not any(map(is_input, words)) or ("-c" in names and not sources):
        given = texts_of([word for word in words if not word.name.startswith("--offload-arch")])
        _run([toolchain.hipcc, f"--offload-arch={toolchain.arch}", *given])
    elif names & _NO_OBJECT:
        for source in sources:
            _run([*_hipcc(toolchain, source, flags), *(["-o", output] if output else [])])
    elif "-c" in names:
        for source in sources:
            _compile(toolchain, source, flags, Path(output or f"{Path(source.name).stem}.o"))
    else:
        with TemporaryDirectory(prefix=SCRATCH_PREFIX) as scratch:
            objects = {source: Path(scratch, f"{number}.o") for number, source in enumerate(sources)}
            for source, file in objects.items():
                _compile(toolchain, source, flags, file)
            _link(toolchain, [Word((str(objects[w]),)) if w.language else w for w in kept], output or "a.out")


def _hipcc(toolchain: Toolchain, source: Word, flags: list[Word]) -> list[str]:
    given = toolchain.flags(texts_of(flags), source.language)
    return [toolchain.hipcc, f"--offload-arch={toolchain.arch}", *given, "-x", source.language, source.name]


def _host_job(toolchain: Toolchain, source: Word, flags: list[Word], *more: str) -> Job:
    arguments = (*_hipcc(toolchain, source, flags)[1:], *more)
    return Job(toolchain.builder().hipcc, arguments, Path.cwd(), Path(source.name).absolute())


def _compile(toolchain: Toolchain, source: Word, flags: list[Word], output: Path) -> None:
    try:
        if source.language == "hip":
            _compile_gpu_file(toolchain, source, flags, output)
        else:
            compile_host_code(_host_job(toolchain, source, flags), output, toolchain.use_cache)
    except BaseException:
        # The host code alone must not pass for an object that is up to date.
        if output.is_file():
            output.unlink()
        raise
    if toolchain.system_folders:
        _drop_unseen_headers(Path(value_of(flags, "-MF") or output.with_suffix(".d")))


def _compile_gpu_file(toolchain: Toolchain, source: Word, flags: list[Word], output: Path) -> None:
    shared = texts_of([word for word in flags if not _FOR_THE_HOST_PASS.fullmatch(word.name)])
    module_id = "m" + digest(Path(source.name).absolute(), shared)[:12]
    # Both passes must make the same names for a file's static kernels and variables.
    unit = [f"-cuid={module_id}", "-Xclang", f"-cuid={module_id}", "--no-offload-new-driver"]
    # The module's id takes the place of the GPU binary.
    host_only = ["--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang", f"{SCRATCH}/id"]
    job = _host_job(toolchain, source, flags, *unit, *host_only)
    compile_host_code(replace(job, inputs={"id": module_id.encode() + b"\0"}), output, toolchain.use_cache)
    if not output.is_file():  # As with `-o /dev/null`.
        return
    host = output.read_bytes()
    device = _device_object(toolchain, source, [*shared, *unit, "-w"], module_id, host)
    with TemporaryDirectory(prefix=SCRATCH_PREFIX) as scratch:
        Path(scratch, "host.o").write_bytes(host)
        Path(scratch, "device.o").write_bytes(device)
        _run(["ld", "-r", f"{scratch}/host.o", f"{scratch}/device.o", "-o", str(output)])


def _device_object(
    toolchain: Toolchain, source: Word, flags: list[str], module_id: str, host: bytes
) -> bytes:
    builder = toolchain.builder()
    job = builder.device_job(toolchain.flags(flags), source.name, toolchain.arch, {})
    file = Path(source.name).absolute()
    module = builder.output_of(replace(job, source=file)).decode("utf-8", "surrogateescape")
    if wave_size(module) not in (None, usual_wave_size(toolchain.arch)):
        raise HipportError(
            f"{source.name} is compiled for another wavefront than {toolchain.arch} usually has"
        )
    is_relocatable = [each for each in flags if each in ("-fgpu-rdc", "-fno-gpu-rdc")][-1:] == ["-fgpu-rdc"]
    module = retarget(module, module_id, is_relocatable, toolchain.provided_names(), builder.shown_path)
    # Under -fgpu-rdc the host code leaves these for the linker to define.
    handles = (name for name in global_names(host, defined=False) if name.startswith("__hip_gpubin_handle"))
    mark = built_for_mark(toolchain.arch)
    lines = [
        at_any_address(module),
        *(f"@{name} = hidden global ptr null" for name in sorted(handles)),
        f"@{mark} = external global i8",
        f"@sim.mark = internal global ptr @{mark}",
    ]
    return builder.assembled("\n".join([*lines, ""]), pic=True)


def at_any_address(module: str) -> str:
    """For a shared library: it lies beyond 32-bit pointers to shared memory, and apart from the runtime."""
    module = _NARROW_POINTER.sub(r"= call ptr @__sim_shared_address(\1, ptr @sim.sites)", module)
    module = _FROM_THE_RUNTIME.sub(r"declare\1", module)
    return _PROTECTED.sub(r"\1 hidden ", module) + "declare ptr @__sim_shared_address(i32, ptr)"


def _drop_unseen_headers(rules: Path) -> None:
    """make would stop at a header that only the container has, and Ninja would never be done."""

    def if_here(named: re.Match[str]) -> str:
        return named[0] if Path(re.sub(r"\\([ #])|\$(\$)", r"\1\2", named[0])).exists() else ""

    if rules.is_file():
        text = os.fsdecode(rules.read_bytes())
        rules.write_bytes(os.fsencode(re.sub(r"(?<=[^\\] )/(?:\\[ #]|[^\s\\:])+(?=\s)", if_here, text)))


def _link(toolchain: Toolchain, words: list[Word], output: str) -> None:
    contents = {word.name: _signs_in(Path(word.name)) for word in words if is_input(word)}
    for name, signs in contents.items():
        if signs & set(_REAL_GPU_CODE):
            raise HipportError(f"{name} was compiled for a real GPU; remove it, so that it is built again")
    given = [
        w for w in words if is_input(w) or _FOR_THE_LINKER.fullmatch(w.name) or _FOR_BOTH.fullmatch(w.name)
    ]
    names, libraries = {word.name for word in words}, f"{toolchain.rocm}/lib"
    own = [f"-Wl,-rpath,{libraries}", "-lamdhip64", "-pthread"]
    if any(b"__kmpc_" in signs for signs in contents.values()) or names & {"-fopenmp", "-fopenmp=libomp"}:
        if not Path(libraries, "libomp.so").exists():
            raise HipportError("code that hipcc compiles with OpenMP needs LLVM's libomp; install that")
        # It serves GCC's objects too. With both libraries, each would count its own threads.
        given, own = [word for word in given if word.name != "-lgomp"], [*own, "-lomp"]
    _run([toolchain.cxx, f"-L{libraries}", *texts_of(given), *([] if "-r" in names else own), "-o", output])


def _signs_in(file: Path) -> set[bytes]:
    if file.suffix in (".o", ".a", ".obj"):
        with suppress(OSError, ValueError), file.open("rb") as stream:
            content = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            return {sign for sign in (*_REAL_GPU_CODE, b"__kmpc_") if content.find(sign) >= 0}
    return set()


def _run(command: list[str]) -> None:
    # Open files stay open, since make's job server is among them.
    subprocess.run(command, check=True, close_fds=False)


def _shown(root: str, generated_folder: str, name: str) -> str | None:
    """From the root, so that a place in the project's copy reads as the same place in the project."""
    file = Path(os.path.realpath(name))
    is_own = file.is_relative_to(root) and not file.is_relative_to(Path(root, generated_folder))
    return str(file.relative_to(root)) if is_own else None
