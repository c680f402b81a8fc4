"""Runs a script as if PyTorch were built for ROCm: as_rocm_pytorch.py FOLDER SCRIPT [ARGUMENT]...

The wheel's own builder and hipify do the work. FOLDER gets the HIP headers that only a ROCm wheel has.
Extensions are compiled and not linked, since the wheel lacks the libraries.
"""

import contextlib
import os
import runpy
import shutil
import sys
from pathlib import Path

import setuptools  # noqa: F401 - It supplies distutils.
import torch

GPU_HEADERS = ["c10/cuda", "ATen/cuda"]


def write_hip_headers(tree):
    from torch.utils.hipify import hipify_python

    for folder in GPU_HEADERS:
        shutil.copytree(Path(torch.__file__).parent / "include" / folder, tree / folder)
    (tree / "c10/cuda/impl/cuda_cmake_macros.h").write_text("#define C10_CUDA_BUILD_SHARED_LIBS\n")
    with contextlib.redirect_stdout(sys.stderr):
        hipify_python.hipify(
            str(tree), output_directory=str(tree), hip_clang_launch=True, show_progress=False
        )
    hipify_python.HIPIFY_FINAL_RESULT.clear()


def write_compilers(folder):
    (folder / "bin").mkdir(parents=True, exist_ok=True)
    inside = shutil.which("in-rocm") or ""
    for name, command in {"hipcc": shutil.which("hipcc"), "g++": f"{inside} {shutil.which('g++')}"}.items():
        (folder / "bin" / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (folder / "bin" / name).chmod(0o755)


def main(folder, script, *arguments):
    tree = folder / "headers"
    if not tree.exists():
        write_hip_headers(tree)
    write_compilers(folder)
    os.environ.update(ROCM_HOME=str(folder), CXX=str(folder / "bin/g++"))
    torch.version.hip, torch.version.cuda = "6.4.0", None
    torch.cuda._is_compiled = torch.cuda.is_available = lambda: True

    from distutils.ccompiler import CCompiler

    from setuptools.command.build_ext import build_ext
    from torch.utils import cpp_extension

    paths, run_ninja = cpp_extension.include_paths, cpp_extension._run_ninja_build
    cpp_extension.include_paths = lambda *given, **named: [str(tree), *paths(*given, **named)]
    CCompiler.link_shared_object = build_ext.copy_extensions_to_source = lambda *_, **__: None

    def compile_only(directory, *given, **named):
        rules = Path(directory, "build.ninja")
        rules.write_text(
            rules.read_text().replace("command = $cxx $in $ldflags -o $out", "command = touch $out")
        )
        run_ninja(directory, *given, **named)

    cpp_extension._run_ninja_build = compile_only
    cpp_extension._import_module_from_library = lambda *_: None
    sys.argv = [script, *arguments]
    runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), *sys.argv[2:])
