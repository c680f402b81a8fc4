"""The generated folder's README."""

from collections.abc import Iterator, Mapping, Sequence

from hipport.buildsys.files import NEWEST_CMAKE
from hipport.buildsys.glue.versions import TRIED_PYTORCH
from hipport.emit.compiler_flags import dialect_flags, hip_flags, host_flags
from hipport.emit.folder import MANIFEST
from hipport.emit.header import NATIVE_WARP, overrides_in
from hipport.emit.rtc_headers import RTC_HEADERS
from hipport.project.settings import Settings

README = "README.md"
# What a file of the folder contains, if it relies on what its makers do not promise.
_CMAKE_INTERNALS = {
    "macro(project)": "wraps `project()`",
    "macro(enable_language)": "wraps `enable_language()`",
    "variable_watch(CMAKE_HIP_SOURCE": "watches a variable, to make `.cu` a suffix of HIP's",
    "function(try_run)": "wraps `try_run()`",
    "function(cmake_check_compiler_flag": "wraps the internal commands of the Check modules",
    "variable_watch(CMAKE_CURRENT_LIST_DIR": "watches variables, to look into each file that CMake reads",
    "variable_watch(_FindCUDA": "watches a variable, to answer `include(FindCUDA)`",
    "variable_watch(CMAKE_INSTALL": "watches a variable, to adapt the installed package files",
}
_PYTORCH_INTERNALS = {
    "mock.patch": "patches PyTorch's hipify while an extension is set up",
    'setattr(BuildExtension, "build_extensions"': "wraps `BuildExtension.build_extensions`",
}


def render_readme(
    settings: Settings, files: Mapping[str, str], fix_flags: Sequence[str], stops_if_untried: bool
) -> str:
    """`files` are the folder's other files."""
    return f"""\
# Building for AMD GPUs

hipport generated this folder, which lets the project's CUDA sources compile for AMD GPUs with
ROCm 6.4 or later. Commit it: the ROCm build needs this folder, but does not need hipport.
The NVIDIA build compiles none of it. In the commands below, name your own GPUs in place of gfx90a.

{"".join(_ways_to_build(settings, files, fix_flags))}\
`{settings.header}` defines the CUDA names that the project uses in terms of HIP. As in CUDA, a warp
has 32 lanes on every GPU. If a file is written for AMD's own wavefront width, compile it with
`-D{NATIVE_WARP}`.

{"".join(_internals(files, "stops" if stops_if_untried else "warns"))}\
After you change CUDA code or a build file, run `hipport convert` again.
`{MANIFEST}` records what earlier runs converted. `hipport revert` removes the port.
"""


def _ways_to_build(settings: Settings, files: Mapping[str, str], fix_flags: Sequence[str]) -> Iterator[str]:
    folder = settings.folder
    if "hipport.cmake" in files:
        yield f"""\
With CMake 3.24 or later (the top CMakeLists.txt must include `{folder}/hipport.cmake` before `project()`):

    cmake -S . -B build-rocm -D{settings.cmake_option}=ON -DCMAKE_HIP_ARCHITECTURES="gfx90a;gfx1100"
    cmake --build build-rocm

"""
    if "hipport_torch.py" in files:
        yield """\
As a PyTorch extension, with PyTorch for ROCm installed:

    PYTORCH_ROCM_ARCH="gfx90a;gfx1100" pip install --no-build-isolation .

"""
    if "glue/with_rocm.py" in files:
        dialect = dialect_flags(settings.strict_aliasing, settings.fp_contract, fix_flags)
        yield f"""\
With Make, or any build that runs `nvcc` (this needs Python 3.8 or later):

    HIPPORT_ARCH=gfx90a,gfx1100 {folder}/with-rocm make

`glue/nvcc-flags.txt` says what becomes of each of nvcc's flags. To compile a file by hand, add the
project's usual include folders and defines to these commands:

    hipcc {" ".join(hip_flags(folder, settings.header, dialect))} \\
        --offload-arch=gfx90a -c FILE.cu
    c++ {" ".join(host_flags(folder))} -I/opt/rocm/include -c FILE.cpp

"""


def _internals(files: Mapping[str, str], reaction: str) -> Iterator[str]:
    groups = (
        (f"CMake up to {NEWEST_CMAKE}", ".cmake", _CMAKE_INTERNALS),
        (TRIED_PYTORCH, ".py", _PYTORCH_INTERNALS),
    )
    lines = [
        f"- `{name}` {' and '.join(found)} (tried with {versions}).\n"
        for versions, suffixes, signs in groups
        for name, text in sorted(files.items())
        if name.endswith(suffixes) and (found := [what for sign, what in signs.items() if sign in text])
    ]
    if lines:
        yield "The files below rely on other tools' internals. With a CMake or PyTorch that has not been\n"
        yield f"tried, the build {reaction}, unless `HIPPORT_UNTRIED=1` is set in the environment.\n\n"
        yield from (*lines, "\n")
    headers = sorted(each for each in files.items() if each[0] != RTC_HEADERS)
    if overrides := [(name, each) for name, text in headers for each in overrides_in(text)]:
        yield "The files below override parts of HIP's own headers, and were tried with HIP 6.4 and 7.2.\n\n"
        yield from (*(f"- `{name}` {each}\n" for name, each in overrides), "\n")
