"""with-rocm says when a command has compiled no GPU file, and otherwise looks like the command itself."""

import signal
import subprocess
import sys

import pytest
from compilers import require

MAKEFILE = """\
all: main.o $(if $(GPU),k.o)
main.o: main.c
\tcc -c main.c -o main.o
k.o: k.cu
\tnvcc -c k.cu -o k.o
clean:
\trm -f *.o
"""
# Writes its last argument, which is the output.
COMPILER = '#!/bin/sh\nfor last; do :; done\necho made >"$last"\n'
WITH_ROCM = [sys.executable, "hip_compat/with-rocm"]


@pytest.fixture(autouse=True)
def _converted(project, monkeypatch):
    project.write(
        {"Makefile": MAKEFILE, "k.cu": "__global__ void k() {}\n", "main.c": "int i;\n", "hipcc": COMPILER}
    )
    project.run("convert")
    (project.root / "hipcc").chmod(0o755)
    monkeypatch.setenv("HIPCC", str(project.root / "hipcc"))
    monkeypatch.setenv("HIPPORT_ARCH", "gfx90a")
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.root / ".git"))


def warns(*command):
    return (
        "NO GPU FILE"
        in subprocess.run([*WITH_ROCM, *command], capture_output=True, text=True, check=True).stderr
    )


def test_it_warns_of_a_build_for_the_cpu_alone(project):
    require("make"), require("cc")
    assert warns("make")
    assert warns("make")
    assert not warns("make", "clean")
    assert not warns("true")
    assert not warns("make", "GPU=1")
    assert not warns("make", "GPU=1")
    (project.root / "main.o").unlink()
    assert not warns("make", "GPU=1", "-j1")
    (project.root / "main.o").unlink()
    assert warns("make")


def test_it_has_nothing_to_say_of_a_project_without_gpu_files(project):
    require("make"), require("cc")
    (project.root / "k.cu").unlink()
    project.run("convert")
    assert not warns("make")


@pytest.mark.parametrize(("script", "status"), [("exit 7", 7), ("kill -TERM $$", -15), ("kill -KILL $$", -9)])
def test_it_ends_as_the_command_does(script, status):
    assert subprocess.run([*WITH_ROCM, "sh", "-c", script]).returncode == status


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_it_passes_a_signal_on(number):
    script = f"import signal, sys, time\nsignal.signal({number}, lambda *_: sys.exit(5))\n"
    script += "print(flush=True)\ntime.sleep(60)"
    with subprocess.Popen(
        [*WITH_ROCM, sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(
            number, signal.SIG_DFL
        ),  # A test run in the background ignores SIGINT.
    ) as process:
        process.stdout.readline()
        process.send_signal(number)
    assert process.returncode == 5


def translated(*command):
    built = subprocess.run([*WITH_ROCM, *command], capture_output=True, text=True, check=True)
    return built.stderr.split()


@pytest.mark.parametrize("flags", [["-ccbin", "./mpicxx"], ["--compiler-bindir=./mpicxx"]])
def test_mpi_s_wrapper_as_host_compiler_gives_its_flags(project, monkeypatch, flags):
    monkeypatch.setenv("HIPPORT_VERBOSE", "1")
    project.write({"mpicxx": "#!/bin/sh\necho g++ -I/mpi/include -L/mpi/lib -lmpi\n"})
    (project.root / "mpicxx").chmod(0o755)
    assert {"-I/mpi/include", "-L/mpi/lib", "-lmpi"} <= set(translated("nvcc", *flags, "k.cu"))


def test_clang_s_own_cuda_mode_becomes_hip(project, monkeypatch):
    monkeypatch.setenv("HIPPORT_VERBOSE", "1")
    monkeypatch.setenv("PATH", str(project.root), prepend=":")
    (project.root / "clang++").symlink_to("hipcc")
    words = translated("clang++", "-x", "cuda", "--cuda-gpu-arch=sm_70", "-c", "main.c", "-o", "main.o")
    assert words[words.index("-x") + 1] == "hip"
    assert "--cuda-gpu-arch=sm_70" not in words
