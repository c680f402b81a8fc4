"""The table of nvcc's flags, as Python and as CMake read it."""

import re
import shlex

import pytest
from compilers import in_rocm, run
from support import SHUFFLE

from hipport.buildsys.files import TABLES
from hipport.buildsys.glue.nvcc_flags import FlagError, translate
from hipport.buildsys.glue.tables import read_tables

CASES = {
    "-gencode arch=compute_80,code=[sm_80,compute_80] -arch=sm_80 -Xptxas -O1 -t0 --threads 4 -m64": "",
    "-std=c++14 --std c++20 -O3 -g": "-std=c++17 -std=c++20 -O3 -g",
    "-DA,B -D C=1 -U=D -Ia,b --include-path=c": "-DA -DB -DC=1 -UD -Ia -Ib -Ic",
    r"""'-DA="1\,3"' '-DB="a,b"' '-DC=1\,2' '-Ia b'""": """'-DA="1,3"' '-DB="a,b"' -DC=1,2 '-Ia b'""",
    "-Xcompiler -fPIC,-Wall --compiler-options '-O2 -fopenmp'": "-fPIC -Wall -O2 -fopenmp",
    """-Xcompiler="'-fPIC'" -Xcompiler=-Werror,-flto=auto,-fno-gnu-unique""": "-fPIC",
    "-Xcompiler -ffast-math -Xcompiler -Ofast": "-Xarch_host -ffast-math -Xarch_host -Ofast",
    "-Xcompiler /Zc:preprocessor,/EHsc,/DA=1 -Xcompiler=/openmp:llvm -Od": "-DA=1 -fopenmp",
    "--default-stream per-thread -default-stream=legacy": "-fgpu-default-stream=per-thread",
    "-rdc=true -rdc false --fmad=false -g": "-fgpu-rdc -ffp-contract=off -g",
    "-use_fast_math -Werror all-warnings -Werror -Wall --expt-relaxed-constexpr": "-Wall",
    "-U__CUDA_NO_HALF_OPERATORS__ -include 'a b.h'": "-U__HIP_NO_HALF_OPERATORS__ -include 'a b.h'",
    "-Xcompiler -isystem,/not/there": "-isystem /not/there",
    "-march=native -pthread -lm -lnvidia-ml": "-march=native -pthread -lm",
}


def translated(command, fast_math=False):
    return translate(shlex.split(command), read_tables(TABLES), fast_math)


@pytest.mark.parametrize(("given", "expected"), CASES.items())
def test_python_translates(given, expected):
    result = translated(given)
    assert (result.arguments, result.unknown) == (shlex.split(expected), [])


def test_cmake_translates_alike(project):
    project.write({"a.cu": SHUFFLE, "CMakeLists.txt": "project(p)", "hipport.toml": 'glue = "whole"'})
    project.run("convert", project.root)
    lines = [f"include(hip_compat/glue/{part}.cmake)" for part in ("record", "flags", "sources", "toolkit")]
    lines[:0] = ["cmake_minimum_required(VERSION 3.24)", "set(CMAKE_FIND_PACKAGE_REDIRECTS_DIR .)"]
    lines[:0] = ['set(HIPPORT_RECORD [[{"fast-math": false, "cuda-version": "12.8.0"}]])']
    for given in CASES:
        lines += [f"hipport_nvcc_flags(flags [==[{';'.join(shlex.split(given))}]==])"]
        lines += ['hipport_as_source_options(flags "${flags}")', 'message("${flags}${flags_unknown}")']
    project.write({"try.cmake": "\n".join(lines)})
    printed = run(project.root, *in_rocm("cmake"), "-P", "try.cmake").stderr
    assert printed.splitlines() == [";".join(shlex.split(expected)) for expected in CASES.values()]


def test_libraries_and_fast_math():
    assert translated("-lcudart_static -l cublas,z").arguments == ["-lamdhip64", "-lhipblas", "-lz"]
    assert "fast-math" in translated("--use_fast_math").notes[0]
    opted_in = translated("--use_fast_math", fast_math=True).arguments
    assert "-fgpu-approx-transcendentals" in opted_in
    assert "-ffast-math" not in opted_in


def test_what_cannot_be_translated_is_named(tmp_path):
    assert translated("--optix-ir -c a.cu").unknown == ["--optix-ir"]
    assert translated("--forward-unknown-opts --some-host-flag").unknown == []
    with pytest.raises(FlagError, match="-gencode needs an argument"):
        translated("-gencode")
    (tmp_path / "loop").write_text(f"-optf {tmp_path / 'loop'}")
    with pytest.raises(FlagError, match="include each other"):
        translated(f"-optf {tmp_path / 'loop'}")


def test_every_flag_of_nvcc_has_a_row_or_no_meaning_for_amd(tmp_path):
    listed = re.findall(r"(?m)^(--[\w-]+).*\((-[\w-]+)\)\s*$", run(tmp_path, "nvcc", "--help").stdout)
    rows = read_tables(TABLES).nvcc
    assert len(listed) > 100
    assert {long for long, short in listed if long not in rows or short not in rows} <= {
        *("--cuda", "--optix-ir", "--ltoir", "--fdevice-syntax-only", "--clean-targets", "--run-args"),
        *("--qpp-config", "--compile-as-tools-patch", "--sanitize"),
    }
