"""`hipport run`, and the simulator itself."""

import re
import shutil
import subprocess
import sys

import pytest
from compilers import ARCHITECTURES, require, run, run_built, simulate
from support import FIXTURES

from hipport.pipeline.simulation import open_program
from hipport.toolchain.commands import CompilerOptions

OWN = FIXTURES / "simulator"
LANE_COUNT = """
    #include <hip/hip_runtime.h>
    __global__ void count() {
      const int lanes = __popcll(__ballot(1));
      if (threadIdx.x == 0) printf("start\\nlanes %d\\n", lanes);
    }
    int main(int count_of_arguments, char** arguments) {
      hipDeviceProp_t device;
      if (count_of_arguments == 2 && !hipGetDeviceProperties(&device, 0)) {
        if (*arguments[1] == 'g' && device.warpSize == 32) return hipDeviceEnablePeerAccess(1, 0);
        for (int each; (each = getchar()) != EOF;) putchar(each);
        return 0;
      }
      count<<<1, 64>>>();
      return count_of_arguments - 1;
    }
    """


@pytest.fixture(scope="module")
def faults():
    return open_program([str(OWN / "faults.hip")], CompilerOptions(require("hipcc"))).built_for("gfx90a")


def marked_line(fault):
    lines = (OWN / "faults.hip").read_text().splitlines()
    (number,) = (n for n, line in enumerate(lines, 1) if fault in line.partition("  // ")[2].split())
    return number


@pytest.mark.parametrize(
    ("arch", "device"), [("gfx90a", "gfx90a 9.0 has 64 lanes"), ("gfx1100", "gfx1100 11.0 has 32 lanes")]
)
def test_a_program_of_several_files_uses_the_runtime(arch, device):
    result = simulate(OWN / "features", arch=arch, arguments=["x y"])
    printed = "ab  | 2.50| -7|1099511627776|0xff|z|%|(null)|1 2 3 4"
    expected = [device, f"0: {printed}", f"1: {printed}", "static kernels 1 2, argument x y"]
    assert (result.stdout.splitlines(), result.returncode) == (expected, 7), result.stderr


@pytest.mark.parametrize("arch", ARCHITECTURES)
def test_thrust_and_cub_run(project, arch):
    shutil.copy(OWN / "libraries.cu", project.root)
    project.run("convert")
    result = simulate("libraries.cu", arch=arch)
    assert (result.stdout, result.stderr) == ("PASS\n", "")


@pytest.mark.parametrize(
    ("fault", "code", "message", "kernel"),
    [
        ("null", 139, "error bad-address write of 4 bytes through a null pointer", "store_one"),
        ("host", 139, "error bad-address .* not device memory", "store_one"),
        ("freed", 139, "error bad-address .* has been freed", "store_one"),
        ("reset", 139, "error bad-address .* has been freed", "store_one"),
        ("overrun", 139, "error bad-address .* offset 64 of an allocation of 64 bytes", "write_all"),
        ("overread", 0, "warning read-out-of-bounds .* offset 64", "read_all"),
        ("shared", 139, "error bad-address .* offset 128 of a shared variable", "shared"),
        ("shuffle", 0, "warning inactive-lane lane 8 shuffles from lane 16", "shuffle"),
        ("lock", 123, "error deadlock .* lane 0 of the same wavefront", "lock"),
        ("wait", 123, "error deadlock .* no other thread", "wait"),
        ("wait-host", 125, "error not-modelled .* a wait for the host", "wait"),
        ("wait-stream", 125, "error not-modelled .* a wait for another stream", "wait"),
        ("wait-blocks", 125, "error not-modelled .* a wait for 1 more block", "wait"),
        ("undefined", 134, "error unreachable", "undefined"),
        ("rounding", 125, "error not-modelled .*llvm.set.rounding", "round_up"),
        ("assertion", 134, r"error assertion .*threadIdx.x < 3", "insist"),
        ("trap", 134, "error trap", "trap"),
        ("division", 125, "error not-modelled .* division by zero", "divide"),
        ("assembly", 125, "error not-modelled .*v_not_b32", "assembly"),
        ("intrinsic", 125, "error not-modelled .*llvm.amdgcn.cubeid", "intrinsic"),
    ],
)
def test_a_fault_is_reported_with_its_line_and_kernel(faults, fault, code, message, kernel):
    result = run_built(faults, fault)
    assert result.returncode == code
    place = rf"\S*faults.hip:{marked_line(fault)}:\d+"
    assert re.fullmatch(rf"{place}: {message}.*\n  in kernel {kernel}\(.*\n", result.stderr), result.stderr


@pytest.mark.parametrize(
    ("fault", "options", "code", "expected"),
    [
        ("function", {}, 125, "does not model hipIpcGetMemHandle"),
        ("name", {}, 125, "the name and text of error 705"),
        ("capture", {}, 125, "default stream during a stream capture"),
        ("room", {}, 139, "uses 65664 bytes of shared memory"),
        ("recursion", {}, 125, "KiB of stack"),
        ("bounds", {}, 1, "launch bounds allow 64"),
        ("copy", {}, 1, "past the end of an allocation"),
        ("direction", {}, 1, "neither pointer is the device's"),
        ("endless", {"seconds": 1}, 124, "error time-limit"),
        ("shuffle", {"strict": True}, 122, "error inactive-lane"),
        ("fresh", {}, 0, "^abababab$"),
        ("fresh", {"zero_fill": True}, 0, "^0$"),
        ("race", {}, 0, "^1$"),
        ("race", {"reverse_waves": True}, 0, "^0$"),
        ("crash", {}, 134, "^$"),
    ],
)
def test_how_a_run_ends(faults, fault, options, code, expected):
    result = run_built(faults, fault, **options)
    assert result.returncode == code
    assert re.search(expected, result.stdout + result.stderr)


def test_the_command_passes_arguments_on_and_compares_widths(project, capfd):
    require("hipcc")
    project.write({"a b/$(lanes).hip": LANE_COUNT})
    project.run("run", "a b/$(lanes).hip", "--arch", "gfx1100", "--", "--help", "2", "3", exit_code=3)
    assert capfd.readouterr().out == "start\nlanes 32\n"
    assert project.run("run", "a b", "--compare", exit_code=1).stdout.splitlines() == [
        "--- gfx90a (64 lanes)",
        "+++ gfx1100 (32 lanes)",
        "@@ -1,2 +1,2 @@",
        " start",
        "-lanes 64",
        "+lanes 32",
    ]
    assert "print the same" in project.run("run", "a b", "--compare", "--ignore", "^lanes").stderr
    assert (
        "were not compared" in project.run("run", "a b", "--compare", "--", "give up", exit_code=125).stderr
    )
    command = [sys.executable, "-m", "hipport", "run", "a b", "--compare", "--", "echo"]
    text = "more than a pipe holds\n" * 10000
    echoed = subprocess.run(command, input=text, capture_output=True, text=True)
    assert (echoed.returncode, echoed.stdout) == (0, text)


def test_device_code_in_another_file_needs_rdc(project):
    require("hipcc")
    project.write(
        {
            "a.hip": """
                #include <hip/hip_runtime.h>
                __device__ int twice(int);
                __global__ void show() { printf("%d\\n", twice(21)); }
                int main() { show<<<1, 1>>>(); }
                """,
            "b.hip": "__attribute__((device)) int twice(int x) { return 2 * x; }",
        }
    )
    assert re.search("lacks .*twice.* --rdc", project.run("run", ".", exit_code=2).stderr)
    assert simulate(".", flags=["-fgpu-rdc"]).stdout == "42\n"


def test_a_kernel_in_an_object_file_is_not_passed_over(project):
    project.write({"a.hip": LANE_COUNT.replace("main", "other"), "main.c": "int main() { return 0; }"})
    run(project.root, "hipcc", "--offload-arch=gfx90a", "-c", "a.hip", "-o", "a.o")
    result = simulate("main.c", "a.o")
    assert (result.returncode, "compiled for a real GPU" in result.stderr) == (125, True)


def test_a_program_that_is_not_converted_gets_the_compilers_words_and_a_hint(project):
    require("hipcc")
    project.write({"a.cu": "#include <cuda_runtime.h>\n"})
    said = project.run("run", "a.cu", exit_code=2).stderr
    assert "a.cu:1:10: fatal error" in said
    assert said.endswith("error: hipcc cannot compile a.cu; run `hipport convert` first\n")


def test_an_edit_that_the_rocm_branch_lacks_is_warned_of(project):
    require("hipcc")
    project.write({"a.cu": "__device__ void f() {\n  __syncwarp(1);\n}\nint main() {}\n"})
    project.run("convert")
    project.edit("a.cu", "__syncwarp(1)", "__syncwarp(3)")
    assert "a.cu:2: warning the ROCm branch is older" in project.run("run", "a.cu").stderr
