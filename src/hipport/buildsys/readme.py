"""The generated folder's README."""

from collections.abc import Collection, Sequence

from hipport.emit.compiler_flags import dialect_flags, hip_flags, host_flags
from hipport.emit.folder import MANIFEST
from hipport.emit.header import NATIVE_WARP
from hipport.project.settings import Settings

README = "README.md"


def render_readme(settings: Settings, names: Collection[str], fix_flags: Sequence[str]) -> str:
    """`names` are the folder's other files."""
    folder = settings.folder
    dialect = dialect_flags(settings.strict_aliasing, settings.fp_contract, fix_flags)
    for_hip = hip_flags(folder, settings.header, dialect)
    cmake = f"""\
With CMake 3.24 or later, once the top CMakeLists.txt includes `{folder}/hipport.cmake` before `project()`:

    cmake -S . -B build-rocm -D{settings.cmake_option}=ON -DCMAKE_HIP_ARCHITECTURES="gfx90a;gfx1100"
    cmake --build build-rocm

"""
    pytorch = """\
As a PyTorch extension, with PyTorch for ROCm installed:

    PYTORCH_ROCM_ARCH="gfx90a;gfx1100" pip install --no-build-isolation .

"""
    ways = (cmake if "hipport.cmake" in names else "") + (pytorch if "hipport_torch.py" in names else "")
    return f"""\
# Building for AMD GPUs

This folder lets the project's CUDA sources compile with HIP 6.4 or later. Commit it: the ROCm build
needs it and does not need hipport. It changes nothing in the NVIDIA build. Name your own GPUs below.

{ways}With Make, or any build that runs `nvcc` (this needs Python 3.8 or later):

    HIPPORT_ARCH=gfx90a,gfx1100 {folder}/with-rocm make

By hand, with the project's usual include folders and defines:

    hipcc {" ".join(for_hip)} \\
        --offload-arch=gfx90a -c FILE.cu
    c++ {" ".join(host_flags(folder))} -I/opt/rocm/include -c FILE.cpp

A warp has 32 lanes here on every GPU, as in CUDA: a 64-lane wavefront runs two warps. Compile a
file that is written for the native wavefront with `-D{NATIVE_WARP}`.

| File | What it is |
|---|---|
| `{settings.header}` | The CUDA names that the project uses, in terms of HIP |
| Headers with CUDA's file names | Answer the project's `#include`s of the CUDA toolkit |
| `glue/` | What the builds above share. `nvcc-flags.txt` says what becomes of each of nvcc's flags. |
| `{MANIFEST}` | What has been converted, for hipport's next run |

After you change CUDA code, run `hipport convert` again. `hipport revert` takes the port out.
"""
