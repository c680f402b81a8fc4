"""Adapts PyTorch's extension builders to the port."""

from __future__ import annotations

import functools
import inspect
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import port as ports
from .hipify import COPY_SUFFIX, hide_from_cuda_builds, only_pytorch_names
from .nvcc_flags import for_clang, link_flags, translate
from .port import Port, read_port
from .toolkit import stand_in_toolkit
from .versions import NEWEST_PYTORCH, OLDEST_PYTORCH, TRIED_PYTORCH

_NO_DEVICE_LINK = "relocatable device code is off, since PyTorch links with the host compiler"
_PYTORCH_LIBRARIES = {"-lc10_cuda": "-lc10_hip", "-ltorch_cuda": "-ltorch_hip"}
_HALF_SWITCHES = ("__CUDA_NO_HALF_OPERATORS__", "__CUDA_NO_HALF_CONVERSIONS__")
_PYTORCH_NVCC_FLAGS = ("-D__CUDA_NO_HALF", "-D__CUDA_NO_BFLOAT16", "--expt-relaxed-constexpr")
_FUNCTIONS = (
    ("setuptools", "setup"),
    ("torch.utils.cpp_extension", "load"),
    ("torch.utils.cpp_extension", "load_inline"),
    ("torch.utils.cpp_extension", "_find_cuda_home"),
)


def adapted(original: Any) -> Any:
    """`original` is one of PyTorch's builders, its CUDA_HOME or the finder of that, or `setup`."""
    port, name, torch = read_port(), _name_of(original), sys.modules.get("torch")
    if name == "setup":
        return functools.partial(_setup, original, port)
    if not (torch and torch.version.hip):
        return original
    _require_tried_version(str(getattr(torch, "__version__", "")), port.stops_if_untried)
    if not callable(original):
        return str(stand_in_toolkit(port, with_host_tools=False))
    if name == "_find_cuda_home":
        return lambda: adapted(None)
    if getattr(original, "func", None) in (
        _jit,
        _inline,
        _extension,
    ):  # Adapted by a module that passes it on.
        return original
    return functools.partial({"load": _jit, "load_inline": _inline}.get(name, _extension), original, port)


@functools.lru_cache(maxsize=None)  # A script asks many times, and one warning is enough.
def _require_tried_version(version: str, stops: bool) -> None:
    release = tuple(map(int, re.findall(r"\d+", version)[:2]))
    is_tried = not release or OLDEST_PYTORCH <= release <= NEWEST_PYTORCH
    if is_tried or os.environ.get("HIPPORT_UNTRIED", "0") not in ("", "0"):
        return
    text = (
        f"this glue patches PyTorch's hipify, and was tried with {TRIED_PYTORCH}. This is {version}. "
        "Use one of those, or convert with a newer hipport, or set HIPPORT_UNTRIED=1 in the environment"
    )
    if stops:
        raise RuntimeError(f"hipport: {text} to go on.")
    print(f"hipport: WARNING: {text} to silence this.", file=sys.stderr)


def _name_of(original: Any) -> str:
    """By identity first, since other tools wrap these functions under names of their own."""
    for module, name in _FUNCTIONS:
        if getattr(sys.modules.get(module), name, _name_of) is original:
            return name
    return getattr(original, "__name__", "")


def _extension(build: Any, port: Port, name: str, sources: Iterable[Any], *more: Any, **options: Any) -> Any:
    if more:
        options["include_dirs"], *rest = more
        options.update(zip(("define_macros", "undef_macros", "library_dirs", "libraries"), rest))
    files = _built_sources(sources, port)
    options["include_dirs"], later = _split_folders(options.get("include_dirs"), port)
    if any([options.pop("dlink", False), options.pop("dlink_libraries", None)]):
        _note(_NO_DEVICE_LINK)
    with only_pytorch_names():
        extension = build(name, files, **options)
    hide_from_cuda_builds(files, extension.sources)
    extension.hipport_adapt = functools.partial(_adapt_flags, port, [*_own_flags(port, files), *later])
    _adapt_when_built()
    return extension


def _adapt_when_built() -> None:
    """Scripts go on changing an extension's flags until then."""
    from torch.utils.cpp_extension import BuildExtension

    build = BuildExtension.build_extensions

    def build_extensions(command: Any) -> None:
        for extension in command.extensions:
            if adapt := vars(extension).pop("hipport_adapt", None):
                adapt(extension)
        build(command)

    if build.__qualname__ != build_extensions.__qualname__:
        setattr(BuildExtension, "build_extensions", build_extensions)  # noqa: B010 - mypy forbids the plain form.


def _adapt_flags(port: Port, own: list[str], extension: Any) -> None:
    given = extension.extra_compile_args or []
    by_compiler = given if isinstance(given, dict) else {"cxx": given, "nvcc": given}
    cxx = [*own, *_at_least_cxx17(by_compiler.get("cxx", []))]
    nvcc = [*own, *port.hip_flags, *_gpu_flags(by_compiler.get("nvcc", []), port)]
    if "-fgpu-rdc" in nvcc:
        _note(_NO_DEVICE_LINK)
    nvcc = [word for flag in nvcc if flag != "-fgpu-rdc" for word in _safe_from_renaming(flag)]
    extension.extra_compile_args = {"cxx": cxx, "nvcc": nvcc}
    libraries = _link_flags([f"-l{each}" for each in extension.libraries], port)
    extension.libraries = [flag[2:] for flag in libraries]
    extension.extra_link_args = _link_flags(extension.extra_link_args or [], port)


def _jit(build: Any, port: Port, *arguments: Any, **options: Any) -> Any:
    names = inspect.signature(build).parameters if len(arguments) > 2 else ("name", "sources")
    options.update(zip(names, arguments))
    given = options["sources"]
    files = options["sources"] = _built_sources([given] if isinstance(given, str) else given, port)
    if not options.get("with_cuda") and not any(file.endswith((".cu", ".cuh", ".hip")) for file in files):
        return build(**options)
    return _compile_now(build, port, files, options)


def _inline(build: Any, port: Port, *arguments: Any, **options: Any) -> Any:
    options.update(zip(inspect.signature(build).parameters, arguments))
    is_for_gpu = options.get("cuda_sources") or options.get("with_cuda")
    return _compile_now(build, port, [], options) if is_for_gpu else build(**options)


def _compile_now(build: Any, port: Port, files: list[str], options: dict[str, Any]) -> Any:
    options["extra_include_paths"], later = _split_folders(options.get("extra_include_paths"), port)
    # These lists go to a shell as they are. On ROCm hipcc is given both, so the first must suit it too.
    cxx = [*_own_flags(port, files), *later, *_at_least_cxx17(_unquoted(options.get("extra_cflags")))]
    nvcc = [*port.hip_flags, *_gpu_flags(_unquoted(options.get("extra_cuda_cflags")), port)]
    options["extra_cflags"] = _quoted(flag for flag in cxx if list(for_clang([flag], port.tables)) == [flag])
    options["extra_cuda_cflags"] = _quoted(flag for flag in nvcc if flag != "-fgpu-rdc")
    options["extra_ldflags"] = _link_flags(options.get("extra_ldflags") or [], port)
    with only_pytorch_names():
        return build(**options)


def _note(text: str) -> None:
    print(f"hipport: note: {text}", file=sys.stderr)


def _built_sources(sources: Iterable[Any], port: Port) -> list[str]:
    files = [os.fspath(file) for file in sources if Path(file).resolve() not in port.cuda_only]
    return [file for file in files if not Path(file).stem.endswith(COPY_SUFFIX)]


def _own_flags(port: Port, sources: list[str]) -> list[str]:
    """As flags, because PyTorch's hipify would rewrite a header that it found in an include folder."""
    on_gpu = {Path(file).resolve() for file in sources if file.endswith((".cu", ".hip"))}
    is_native = bool(on_gpu) and on_gpu <= port.native_warp
    if on_gpu & port.native_warp and not is_native:
        raise RuntimeError(
            f"{min(on_gpu & port.native_warp)} is listed as native-warp, but PyTorch gives all the files of "
            "an extension the same flags: list them all, or build this file as an extension of its own"
        )
    native = ["-DHIPPORT_NATIVE_WARP"] if is_native else []
    return [*ports.host_flags(port), *native, "-include", str(port.header)]


def _split_folders(folders: Iterable[Any] | None, port: Port) -> tuple[list[str], list[str]]:
    """Those for PyTorch, and flags for bundled libraries, which must come after the forwarding headers."""
    libraries = [file.relative_to(port.folder) for file in port.folder.glob("*/**/*.h*")]
    libraries.append(Path("glm/glm.hpp"))  # hipify would copy it without its .inl files.
    kept, flags = [], []
    for folder in map(os.fspath, folders or []):
        path = Path(folder).resolve()
        if ports.is_toolkit_folder(folder):
            flags += ["-idirafter", str(path)]
        elif any((path / header).is_file() for header in libraries):
            flags.append(f"-I{path}")
        elif path != port.folder:
            kept.append(folder)
    return kept, flags


def _at_least_cxx17(flags: Iterable[str]) -> list[str]:
    return ["-std=c++17" if flag in ("-std=c++11", "-std=c++14") else flag for flag in flags]


def _changes_to_common_flags() -> list[str]:
    """A script may edit the list that PyTorch gives nvcc for every file. On ROCm, PyTorch ignores it."""
    from torch.utils import cpp_extension

    common = getattr(cpp_extension, "COMMON_NVCC_FLAGS", None)
    if common is None:
        return []
    removed = [f"-U{switch}" for switch in _HALF_SWITCHES if f"-D{switch}" not in common]
    return removed + [flag for flag in common if not flag.startswith(_PYTORCH_NVCC_FLAGS)]


def _gpu_flags(flags: Iterable[str], port: Port) -> list[str]:
    flags = [*_changes_to_common_flags(), *flags]
    if os.environ.get("PYTORCH_ROCM_ARCH"):  # PyTorch ignores it beside a script's own choice of GPUs.
        flags = [flag for flag in flags if flag != "--offload-arch=native"]
    translation = translate(flags, port.tables, port.fast_math)
    for note in dict.fromkeys(translation.notes):
        _note(note)
    for flag in translation.unknown:
        _note(f"nvcc's flag {flag} has no translation, so hipcc is given it as it is")
    return [*_half_headers(port), *_at_least_cxx17(translation.arguments)]


def _half_headers(port: Port) -> list[str]:
    """On CUDA, PyTorch's headers include these. On ROCm they go straight to HIP's, past the port's."""
    files = (port.folder / name for name in ("cuda_fp16.h", "cuda_bf16.h"))
    return [word for file in files if file.is_file() for word in ("-include", str(file))]


def _safe_from_renaming(flag: str) -> list[str]:
    """PyTorch turns CUDA into HIP in a word that starts with a dash, and the sources keep their macros."""
    return [flag[:2], flag[2:]] if flag[:2] in ("-D", "-U") and "CUDA" in flag.partition("=")[0] else [flag]


def _link_flags(flags: Iterable[str], port: Port) -> list[str]:
    return [
        new
        for flag in (_PYTORCH_LIBRARIES.get(each, each) for each in flags)
        for new in (link_flags(flag[2:], port.tables, []) if flag[:2] == "-l" else [flag])
    ]


def _unquoted(flags: Iterable[str] | None) -> list[str]:
    return list(flags or []) if os.name == "nt" else shlex.split(" ".join(flags or []))


def _quoted(flags: Iterable[str]) -> list[str]:
    return list(flags) if os.name == "nt" else [shlex.quote(flag).replace("$", "$$") for flag in flags]


def _setup(setup: Any, port: Port, **options: Any) -> Any:
    """A wheel that compiles on first use needs the folder, wherever that wheel is built."""
    from setuptools.command.build_py import build_py

    commands = options.get("cmdclass", {})
    base: Any = commands.get("build_py", build_py)

    class BuildWithFolder(base):  # type: ignore[misc]
        def run(self) -> None:
            super().run()
            for package in port.jit_packages:
                if Path(self.build_lib, package).is_dir():
                    copy = Path(self.build_lib, package, port.folder.name)
                    shutil.copytree(port.folder, copy, dirs_exist_ok=True)

    return setup(**{**options, "cmdclass": {**commands, "build_py": BuildWithFolder}})
