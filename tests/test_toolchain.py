"""What `verify` and `run` do around the compilers, with scripts in their place."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hipport.model import HipportError
from hipport.simulator.order import wave_order
from hipport.toolchain.compiler_runs import Compiler, Job, run_job
from hipport.toolchain.database import Database
from hipport.toolchain.diagnostics import errors_from
from hipport.toolchain.kernels import comparable, plain_name

needs_a_shell = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in compilers are shell scripts")
KERNEL = "__global__ void fill(int* v) { *v = 1; }\n"
# Writes its output, and says that it read the header `second/a.h`.
COPYING_COMPILER = """
while [ $# -gt 0 ]; do
  case $1 in
    -header-include-file) echo second/a.h > "$3" ;;
    -o) cat second/a.h > "$2" ;;
  esac
  shift
done
"""


def stand_in(project, body, llvm=21):
    answers = f'case "$*" in *--version*) echo "clang version {llvm}.0"; exit;; *empty.hip*) exit;; esac'
    project.write({".tools/hipcc": f"#!/bin/sh\n{answers}\n{body}\n".encode()})
    (project.root / ".tools/hipcc").chmod(0o755)
    return str(project.root / ".tools/hipcc")


@pytest.mark.parametrize("command", ["verify", "run"])
def test_without_hipcc_nothing_passes(project, monkeypatch, command):
    project.write({"a.cu": KERNEL})
    monkeypatch.delenv("HIPCC", raising=False)
    monkeypatch.setenv("PATH", str(project.root))
    monkeypatch.setenv("ROCM_PATH", str(project.root))
    if command == "verify" or sys.platform == "linux":
        assert "install ROCm's HIP compiler" in project.run(command, "a.cu", exit_code=2).stderr


@needs_a_shell
@pytest.mark.parametrize(
    ("body", "arguments", "code", "said"),
    [
        ("exit 0", [], 2, "wrote nothing"),
        ('for last; do :; done; echo text > "$last"', [], 2, "no object file"),
        ("exit 1", [], 1, "failed and said nothing"),
        ("echo 'Segmentation fault'; exit 139", [], 1, "does-not-compile hipcc: Segmentation fault"),
        ("exit 0", ["--arch", "sm_80"], 2, "not an AMD GPU architecture"),
        ("exit 0", ["notes"], 2, "nothing to compile"),
        ("exit 0", ["-p", "b.cpp"], 2, "b.cpp: not valid JSON"),
    ],
)
def test_verify_vouches_only_for_what_was_compiled(project, body, arguments, code, said):
    project.write({"a.cu": KERNEL, "b.cpp": "int b;", "notes/c.cpp": "int c;"})
    hipcc = stand_in(project, body)
    assert said in project.run("verify", "--no-nvcc", "--hipcc", hipcc, *arguments, exit_code=code).output


@needs_a_shell
@pytest.mark.parametrize(
    ("option", "said"),
    [("--base=", "--base is empty"), ("--nvcc=.tools/hipcc", "not NVIDIA's nvcc"), ("--flag=@none", "none")],
)
def test_verify_refuses_an_option_that_would_check_less(project, option, said):
    project.write({"a.cu": KERNEL})
    assert said in project.run("verify", "--hipcc", stand_in(project, ""), option, exit_code=2).stderr


@needs_a_shell
def test_the_time_limit_ends_the_compiler_and_its_children(project):
    project.write({"a.cu": KERNEL})
    hipcc = stand_in(project, "(sleep 2; touch survived) & wait")
    result = project.run("verify", "--no-nvcc", "--hipcc", hipcc, "--timeout=1", exit_code=1)
    time.sleep(2)
    assert "compile-time-limit" in result.stdout
    assert not (project.root / "survived").exists()


@needs_a_shell
def test_a_request_to_terminate_ends_the_compiler_too(project):
    project.write({"a.cu": KERNEL})
    hipcc = stand_in(project, "echo $$ > compiler; sleep 0.2; kill $PPID; exec sleep 20")
    ended = subprocess.run([sys.executable, "-m", "hipport", "verify", "--no-nvcc", "--hipcc", hipcc])
    with pytest.raises(ProcessLookupError):
        os.kill(int(project.read("compiler")), 0)
    assert ended.returncode == 143


@pytest.mark.skipif(sys.platform != "linux", reason="other hosts are refused first")
def test_run_refuses_an_llvm_that_it_does_not_know(project):
    project.write({"a.cu": KERNEL})
    said = project.run("run", "a.cu", "--hipcc", stand_in(project, "", llvm=17), exit_code=2).stderr
    assert "has LLVM 17" in said


@needs_a_shell
def test_the_cache_notices_contents_and_new_headers(project, cache_folder):
    project.write({"a.cu": "", "first/other.txt": "", "second/a.h": "one"})
    compiler = Compiler(stand_in(project, COPYING_COMPILER), "1")
    job = Job(compiler, ("-Ifirst", "-Isecond"), project.root, project.root / "a.cu")

    def compile_again():
        outcome = run_job(job, use_cache=True)
        return outcome.output, outcome.cached

    assert [compile_again(), compile_again()] == [(b"one", False), (b"one", True)]
    before = (project.root / "second/a.h").stat()
    project.write({"second/a.h": "two"})
    os.utime(project.root / "second/a.h", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [compile_again(), compile_again()] == [(b"two", False), (b"two", True)]
    project.write({"first/a.h": "found first"})
    assert not compile_again()[1]
    for entry in cache_folder.iterdir():
        entry.write_bytes(entry.read_bytes()[:-3])
    assert compile_again() == (b"two", False)


@needs_a_shell
@pytest.mark.parametrize(
    "written", ["first/second/a.h", "first/optional/table", "on the path/second/a.h", "clang.cfg"]
)
def test_the_cache_notices_what_a_compile_would_now_read(project, monkeypatch, written):
    others = ["first/second/b.h", "first/optional/b.h", "on the path/b.h", "second/a.h", "clang.cfg"]
    project.write({"src/a.cu": "#if __has_include(<optional/table>)\n#endif\n", **dict.fromkeys(others, "")})
    monkeypatch.setenv("CPATH", str(project.root / "on the path"))
    compiler = Compiler(stand_in(project, COPYING_COMPILER), "1")
    job = Job(compiler, ("-Ifirst", "--config=./clang.cfg"), project.root, project.root / "src/a.cu")
    assert [run_job(job, use_cache=True).cached for _ in range(2)] == [False, True]
    project.write({written: "new"})
    assert not run_job(job, use_cache=True).cached


@needs_a_shell
@pytest.mark.parametrize(
    ("ending", "is_kept"),
    [
        ("echo '1 error generated.'; exit 1", True),
        ("echo 'fatal error: file not found'; echo '1 error generated.'; exit 1", False),
        ("kill -9 $$", False),
    ],
)
def test_a_failure_is_cached_only_if_it_would_repeat(project, ending, is_kept):
    project.write({"second/a.h": ""})
    job = Job(Compiler(stand_in(project, COPYING_COMPILER + ending), "1"), (), project.root)
    assert run_job(job, use_cache=True).output is None
    assert run_job(job, use_cache=True).cached == is_kept


def test_a_database_entry_loses_its_outputs_and_gpus(project):
    arguments = (
        "ccache nvcc -I a,b -gencode arch=compute_86,code=sm_86 -arch=sm_100a -dc -MF d -o x.o -G -DN x.cu"
    )
    project.write({"db.json": json.dumps([{"directory": ".", "file": "x.cu", "command": arguments}])})
    (entry,) = Database(project.root / "db.json").entries(project.root.resolve() / "x.cu")
    assert (entry.compiler, entry.cuda_arch) == ("nvcc", "sm_100a")
    assert entry.flags == ("-Ia", "-Ib", "-rdc=true", "-DN")


def test_a_flag_that_is_handed_on_stays_with_its_value(project):
    command = "nvcc -Xptxas -O3 -DA -Xcompiler -g -DB -Xarch_device -O3 -DC -Xcudafe -t -DD -c x.cu"
    project.write({"db.json": json.dumps([{"directory": ".", "file": "x.cu", "command": command}])})
    (entry,) = Database(project.root / "db.json").entries(project.root.resolve() / "x.cu")
    assert entry.flags == ("-DA", "-DB", "-DC", "-Xcudafe", "-t", "-DD")


def test_a_database_entry_may_be_a_line_of_shell(project):
    command = "cd src && env A=1 ccache /bin/nvcc-12.4 -DN -c x.cu && cp x.d y.d"
    project.write({"db.json": json.dumps([{"directory": ".", "file": "src/x.cu", "command": command}])})
    (entry,) = Database(project.root / "db.json").entries(project.root.resolve() / "src/x.cu")
    assert (entry.folder.name, entry.compiler, entry.flags) == ("src", "nvcc", ("-DN",))


@pytest.mark.parametrize(
    "more",
    [{}, {"command": "'"}, {"command": ""}, {"arguments": [1]}, {"command": "nvcc @self"}, {"file": 1}],
)
def test_a_bad_database_is_named(project, more):
    project.write({"db.json": json.dumps([{"directory": ".", "file": "x.cu"} | more]), "self": "@self"})
    with pytest.raises(HipportError, match=r"db\.json: "):
        Database(project.root / "db.json").entries(project.root.resolve() / "x.cu")


def test_an_error_in_a_library_leads_back_to_the_user():
    messages = """In file included from a.cu:2:
In file included from /lib/all.h:9:
/lib/sort.h:5:3: error: no matching function
/lib/sort.h:1:1: note: candidate not viable
a.cu:7:4: note: in instantiation of function template specialization 'sort<int>' requested here
/lib/sort.h:6:3: error: again
fatal error: too many errors emitted, stopping now [-ferror-limit=]
"""
    first, second = errors_from(messages, Path("/project"))
    assert [place.line for place in first.places] == [5, 1, 7, 9, 2]
    assert [(place.file.name, place.line) for place in second.places[1:]] == [("all.h", 9), ("a.cu", 2)]


def test_an_error_of_gcc_may_have_no_column():
    messages = "a.h:3: error: ignoring '#pragma x'\ncc1plus: all warnings being treated as errors\n"
    (error,) = errors_from(messages, Path("/project"))
    assert (error.message, error.places[0].line) == ("ignoring '#pragma x'", 3)


@pytest.mark.parametrize(
    ("mangled", "name"),
    [
        ("_Z3sumPi", "sum"),
        ("_ZL3sumPi", "sum"),
        ("_ZN2ns12_GLOBAL__N_14fillIfEEvPT_", "fill"),
        ("plain", "plain"),
    ],
)
def test_a_kernels_plain_name(mangled, name):
    assert plain_name(mangled) == name


def test_ptx_is_compared_without_what_depends_on_the_files_path():
    ptx = "// {0}\nld.global.u32 %r1, [_ZN34_INTERNAL_{0}_4_a_cu_{0}5startE];\nadd.s32 %r2, %r1, {1};"
    assert comparable(ptx.format("0123abcd", 1)) == comparable(ptx.format("99ff00aa", 1))
    assert comparable(ptx.format("0123abcd", 1)) != comparable(ptx.format("0123abcd", 2))


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.integers(1, 7), max_size=3), min_size=8, max_size=8))
def test_a_lane_goes_back_only_to_the_head_of_a_loop_that_it_is_in(edges):
    """Otherwise it could run an iteration ahead of the others, in any graph, reducible or not."""
    successors = {str(block): list(map(str, targets)) for block, targets in enumerate(edges)}
    order = wave_order(successors, "0")
    assert len(set(order)) == len(order)
    for position, (block, ends_loop) in enumerate(order):
        for target in () if ends_loop else successors[block]:
            if order.index((target, False)) <= position:
                assert order.index((target, True)) > position
