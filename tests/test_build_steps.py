"""The compiles and links are found in the shell commands that make prints."""

from pathlib import Path

import pytest

from hipport.toolchain.build_steps import Compile, Link, invocations, steps_of
from hipport.toolchain.kernels import comparable

TOP = Path("/p")


def steps(line):
    return [step for call in invocations(line, TOP, may_expand=False) for step in steps_of(call)]


@pytest.mark.parametrize(
    "line",
    [
        "cd src && ccache nvcc '-DA=a;b' -c k.cu -o k.o",
        "(cd other; true); cd src; X=1 nvcc -DA=a\\;b -c k.cu 2>&1 | tee log",
        'if true; then cd src; nvcc -DA="a;b" -c k.cu > log; fi # g++ -c other.cpp',
    ],
)
def test_a_compile_is_found_among_other_commands(line):
    assert steps(line) == [Compile(TOP / "src", TOP / "src/k.cu", ["nvcc", "-DA=a;b", "-c"], TOP / "src/k.o")]


@pytest.mark.parametrize("line", ["echo nvcc -c k.cu", "g++ -MM a.cpp", "nvcc --version", "nvcc 'k.cu"])
def test_what_makes_no_object_is_passed_over(line):
    assert steps(line) == []


def test_one_command_may_compile_and_link():
    compiled, linked = steps("nvcc -include all.cu k.cu a.o -lm -o app")
    assert (compiled.source, compiled.words) == (TOP / "k.cu", ["nvcc", "-include", "all.cu", "-lm"])
    assert linked == Link(
        TOP, "nvcc", ["-include", "all.cu", str(compiled.output), "a.o", "-lm"], TOP / "app"
    )


@pytest.mark.parametrize("form", ["_ZZN{}6mirrorEPiE4tile", "_ZN{}plERKi", "_ZTVN{}5ShapeE", "_ZNK{}1A1fEv"])
def test_no_name_keeps_the_hash_of_its_files_path(form):
    first, second = (form.format(f"26_GLOBAL__N__{hashed}_4_a_cu") for hashed in ("0123abc", "99ff00a"))
    assert comparable(f".shared .b8 {first}[4];") == comparable(f".shared .b8 {second}[4];")
