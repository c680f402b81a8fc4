"""The fixtures' own builds make AMD binaries, and their CUDA builds stay as they were."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from compilers import ARCHITECTURES, in_rocm, missing, require, run
from support import FIXTURES, Project

from hipport.rules.ruleset import builtin_rules

ROCM = ["-DUSE_HIP=ON", f"-DCMAKE_HIP_ARCHITECTURES={';'.join(ARCHITECTURES)}"]
NO_GPU_FILE = "NO GPU FILE"
RELEASE = ["-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]


@pytest.fixture
def copy_of(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def copy(name, folder="my CUDA project"):
        shutil.copytree(FIXTURES / "builds" / name, tmp_path / folder)
        return Project(tmp_path / folder)

    return copy


def converted(project):
    project.run("convert", project.root)
    return project.root


def gpus_in(file):
    return [
        gpu
        for gpu in ("gfx90a", "gfx942", "gfx1100")
        if f"amdgcn-amd-amdhsa--{gpu}".encode() in file.read_bytes()
    ]


def failure(folder, *command):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode
    assert "Traceback" not in result.stderr
    return result.stderr


def test_modern_cmake_builds_installs_and_exports(copy_of):
    root, cmake = converted(copy_of("cmake")), in_rocm("cmake", "hipcc72")
    gpus = "-DCMAKE_HIP_ARCHITECTURES=gfx942;gfx1100"
    configured = run(root, *cmake, "-B", "build", ROCM[0], gpus, *RELEASE)
    assert "--use_fast_math is dropped" in configured.stdout
    assert NO_GPU_FILE not in configured.stderr
    run(root, *cmake, "--build", "build")
    assert gpus_in(root / "build/app/app") == ["gfx942", "gfx1100"]
    commands = (root / "build/compile_commands.json").read_text()
    assert "-fgpu-default-stream=per-thread" in commands
    assert "-ffp-contract=off" in commands
    assert "-DFROM_DIRECTORY" in commands
    assert not re.search(r"-isystem \S*[^-]*(hip_compat|hipport)", commands)
    assert "-flto" not in commands
    assert "tensor_cores.cu" not in commands

    run(root, *cmake, "--install", "build", "--prefix", root / "installed")
    shutil.rmtree(root / "hip_compat")
    no_cuda = "-DCMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit=ON"
    run(root, *cmake, "-S", "user", "-B", "used", gpus, no_cuda, f"-DCMAKE_PREFIX_PATH={root}/installed")
    run(root, *cmake, "--build", "used")
    assert gpus_in(root / "used/user") == ["gfx942", "gfx1100"]


def test_find_cuda_builds(copy_of):
    root, cmake = converted(copy_of("findcuda")), in_rocm("cmake")
    run(root, *cmake, "-B", "build", *ROCM, *RELEASE)
    run(root, *cmake, "--build", "build")
    assert gpus_in(root / "build/legacy") == ARCHITECTURES
    assert b"libhipblas.so" in (root / "build/libdot.so").read_bytes()


def test_cmake_picks_no_gpu_by_itself(copy_of):
    if Path("/dev/kfd").exists():
        pytest.skip("this machine has an AMD GPU")
    root = converted(copy_of("findcuda"))
    assert "No AMD GPU was named or detected" in failure(root, *in_rocm("cmake"), "-B", "build", ROCM[0])


def test_cuda_compile_commands_stay_as_they_were(copy_of):
    require("nvcc")
    project = copy_of("cmake", "project")

    def commands():
        run(project.root, "cmake", "-B", "build", *RELEASE)
        files = [project.root / "build/compile_commands.json", *project.root.glob("build/**/link.txt")]
        return {file: file.read_text() for file in files}

    before = commands()
    converted(project)
    assert commands() == before
    assert "USE_HIP:BOOL=OFF" in project.read("build/CMakeCache.txt")


@pytest.mark.parametrize("inside", [True, False], ids=["beside ROCm 7.2", "with hipcc alone"])
def test_make_builds(copy_of, monkeypatch, inside):
    root = converted(copy_of("make", "it's my project"))
    require("hipcc")
    gpus = ["gfx942"] if inside else ARCHITECTURES
    monkeypatch.setenv("HIPPORT_ARCH", ",".join(gpus))
    env = in_rocm("env", "hipcc72") if inside else ["env"]
    assert NO_GPU_FILE not in run(root, *env, "hip_compat/with-rocm", require("make")).stderr
    assert gpus_in(root / "program") == gpus
    assert b"libhipblas.so" in (root / "program").read_bytes()
    assert not list(root.rglob("__pycache__"))


def test_the_stand_in_compiles_and_links_at_once_and_explains_failures(copy_of, monkeypatch):
    project = copy_of("make")
    project.write({"a 'b'.cu": "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n"})
    root, nvcc = converted(project), [*in_rocm("env"), "hip_compat/with-rocm", "nvcc"]
    monkeypatch.setenv("HIPPORT_ARCH", "gfx90a")
    run(root, *nvcc, "-std=c++17", "a 'b'.cu", "version.c", "-o", "my program")
    assert gpus_in(root / "my program") == ["gfx90a"]
    assert "release 12.8" in run(root, *nvcc, "--version").stdout
    assert "--optix-ir has no translation" in failure(root, *nvcc, "--optix-ir", "lane.cu")
    assert "no-such-program: No such file" in failure(root, *nvcc[:-1], "no-such-program")
    monkeypatch.setenv("HIPPORT_ARCH", "sm_80")
    assert "'sm_80', which is no AMD GPU" in failure(root, *nvcc, "-c", "lane.cu")


PROBING_MAKEFILE = """\
TOOLKIT := /opt/nvidia/cuda-12.1
GPU := $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader)
$(if $(and $(GPU),$(wildcard $(TOOLKIT)/lib64/libcudart.so)),,$(error found no CUDA))
all:
\t$(TOOLKIT)/bin/nvcc -DN=8 -ptx a.cu
\tcmake -B build && $(MAKE) -C build
"""
OLD_LISTS = """\
cmake_minimum_required(VERSION 3.10)
find_package(CUDA REQUIRED)
project(p CXX CUDA)
find_library(RUNTIME cudart REQUIRED)
configure_file(b.cpp.in b.cpp)
set_source_files_properties(${CMAKE_BINARY_DIR}/b.cpp PROPERTIES LANGUAGE CUDA)
add_library(b OBJECT ${CMAKE_BINARY_DIR}/b.cpp)
set_property(TARGET b PROPERTY CUDA_PTX_COMPILATION ON)
add_custom_target(version ALL COMMAND nvcc --version)
"""


def test_builds_that_look_for_the_toolkit_find_the_stand_in(project, monkeypatch):
    sources = {
        "a.cu": "__global__ void k(int* v) { *v = N; }",
        "b.cpp.in": "__global__ void k() { __syncwarp(); }",
    }
    project.write({"Makefile": PROBING_MAKEFILE, "CMakeLists.txt": OLD_LISTS, **sources})
    monkeypatch.setenv("HIPPORT_ARCH", "gfx90a")
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.root / ".git"))
    built = run(converted(project), *in_rocm("env", "hipcc72"), "hip_compat/with-rocm", require("make"))
    assert NO_GPU_FILE not in built.stderr
    assert "hipport's stand-in" in built.stdout
    assert gpus_in(project.root / "a.ptx") == ["gfx90a"]


# Debian's crates in place of a registry's.
CARGO_SETTINGS = """\
source.crates-io.replace-with = "debian"
source.debian.directory = "/usr/share/cargo/registry"
"""


@pytest.mark.parametrize(
    ("name", "tool", "outputs"),
    [
        ("meson", "meson", ["build-rocm/program", "build-rocm/libkernels.so"]),
        ("scikit-build", "pip", ["site/spread/libkernels.so"]),
        ("cargo", "cargo", ["build-rocm/release/spread"]),
        ("go", "go", ["spread"]),
    ],
)
def test_the_printed_command_builds_the_gpu_code(copy_of, monkeypatch, name, tool, outputs):
    shell, project = in_rocm("sh", "hipcc72"), copy_of(name, "project")
    if subprocess.run([*shell, "-c", f"command -v {tool}"], capture_output=True).returncode:
        missing(tool)
    monkeypatch.chdir(project.root)
    command = project.run("convert").output.splitlines()[-1].replace("gfx90a", "gfx942")
    if Path(shell[0]).name != "sh" or Path("/usr/share/cargo/registry").exists():
        project.write({".cargo/config.toml": CARGO_SETTINGS})
    # pip builds with the back end that is installed, and installs into the project.
    monkeypatch.setenv("PIP_NO_BUILD_ISOLATION", "0")
    monkeypatch.setenv("PIP_TARGET", str(project.root / "site"))
    assert NO_GPU_FILE not in run(project.root, *shell, "-c", command).stderr
    assert [gpus_in(project.root / output) for output in outputs] == [["gfx942"]] * len(outputs)


def test_cmake_says_when_it_has_no_gpu_source_and_takes_an_old_project(project):
    lists = """\
        cmake_minimum_required(VERSION 2.8)
        project(p CXX)
        option(WITH_CUDA "" OFF)
        if(WITH_CUDA)
          find_package(CUDA REQUIRED)
          cuda_add_library(p a.cu EXCLUDE_FROM_ALL SHARED OPTIONS -O2)
          get_target_property(type p TYPE)
          message("It is a ${type}")
        endif()
    """
    project.write({"CMakeLists.txt": lists, "a.cu": "__global__ void k() {}\n"})
    configure = project.run("convert").output.splitlines()[-1].partition("&&")[0]
    said = run(project.root, *in_rocm("sh"), "-c", configure).stderr
    assert NO_GPU_FILE not in said
    assert "It is a SHARED_LIBRARY" in said
    assert NO_GPU_FILE in run(project.root, *in_rocm("cmake"), "-DWITH_CUDA=OFF", "build-rocm").stderr


PROBE = """\
#include <cuda_runtime.h>
#include <stdio.h>
int main() {
  int count;
  cudaDeviceProp gpu;
  if (cudaGetDeviceCount(&count) != cudaSuccess || cudaGetDeviceProperties(&gpu, count - 1)) return 1;
  printf("%d%d", gpu.major, gpu.minor);
}
"""
PROBING_LISTS = """\
cmake_minimum_required(VERSION 3.20)
project(p CXX CUDA)
find_package(CUDA REQUIRED)
execute_process(COMMAND ${CMAKE_CUDA_COMPILER} ${CMAKE_SOURCE_DIR}/probe.cpp --run OUTPUT_VARIABLE by_nvcc)
try_run(status built ${CMAKE_BINARY_DIR} ${CMAKE_SOURCE_DIR}/probe.cpp RUN_OUTPUT_VARIABLE by_cmake
  CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=/tmp;${CUDA_INCLUDE_DIRS}" LINK_LIBRARIES ${CUDA_LIBRARIES})
message("Answers: ${by_nvcc} ${by_cmake} ${status}")
file(WRITE ${CMAKE_BINARY_DIR}/download/CMakeLists.txt "cmake_minimum_required(VERSION 2.8)")
add_subdirectory(${CMAKE_BINARY_DIR}/download old)
"""


def test_a_configure_may_ask_for_the_gpu_and_download_an_old_project(project):
    if Path("/dev/kfd").exists():
        pytest.skip("this machine has an AMD GPU")
    project.write({"CMakeLists.txt": PROBING_LISTS, "probe.cpp": PROBE})
    configured = run(converted(project), *in_rocm("cmake", "hipcc72"), "-B", "build", *ROCM)
    assert "Answers: 80 80 0" in configured.stderr


@pytest.fixture
def extension(copy_of, monkeypatch):
    if not importlib.util.find_spec("torch"):
        missing("PyTorch")
    require("hipcc")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")  # For ninja.
    monkeypatch.setenv("PYTORCH_ROCM_ARCH", ";".join(ARCHITECTURES))
    return converted(copy_of("torch"))


def test_pytorch_compiles_ahead_of_time_and_from_a_wheel(extension, tmp_path, monkeypatch):
    as_rocm = [sys.executable, Path(__file__).parent / "as_rocm_pytorch.py", tmp_path / "rocm"]
    run(extension, sys.executable, "setup.py", "sdist", "build", "--build-lib", tmp_path / "site")
    run(extension, *as_rocm, "setup.py", "build_ext")
    objects = {file.name: file for file in extension.glob("build/temp*/ops/cuda/*.o")}
    assert gpus_in(objects["sum_hipified.o"]) == ARCHITECTURES
    # The host file asks the port for the warp's size, and not PyTorch.
    assert b"_ZN2at4cuda9warp_sizeEv" not in objects["lanes_hipified.o"].read_bytes()
    left_for_cuda = run(extension, "g++", "-E", "-P", "ops/cuda/lanes_hipified.cpp").stdout
    assert not left_for_cuda.strip()
    with tarfile.open(extension / "dist/ops-1.tar.gz") as sdist:
        assert "ops-1/hip_compat/glue/project.jsonc" in sdist.getnames()

    shutil.rmtree(extension)
    (tmp_path / "site/first_use.py").write_text("import ops\nops.compile_kernels()\n")
    monkeypatch.setenv("TORCH_EXTENSIONS_DIR", str(tmp_path / "compiled"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    run(tmp_path, *as_rocm, "site/first_use.py")
    assert [gpus_in(file) for file in tmp_path.glob("compiled/**/*.o")] == [ARCHITECTURES]


INLINE_SCRIPT = """\
from torch.utils.cpp_extension import load_inline

source = '''
static_assert(warpSize == 32);
__global__ void k(float* v) { v[0] = __shfl_down_sync(0xffffffff, v[1], 16); }
'''
load_inline("k", "", source, extra_cuda_cflags=["-lineinfo", "-arch=sm_80"], no_implicit_headers=True)
"""
TORCH_LISTS = """\
cmake_minimum_required(VERSION 3.20)
project(p CXX CUDA)
add_library(p OBJECT ops/cuda/lanes.cpp)
target_compile_features(p PRIVATE cxx_std_20)
target_include_directories(p PRIVATE ${TORCH_FOLDERS})
"""


def test_pytorch_compiles_inline_sources_and_through_cmake(extension, tmp_path, monkeypatch):
    project = Project(extension)
    project.write({"inline.py": INLINE_SCRIPT, "CMakeLists.txt": TORCH_LISTS})
    monkeypatch.setenv("TORCH_EXTENSIONS_DIR", str(tmp_path / "compiled"))
    as_rocm = [sys.executable, Path(__file__).parent / "as_rocm_pytorch.py", tmp_path / "rocm"]
    run(converted(project), *as_rocm, "inline.py")
    assert [gpus_in(file) for file in tmp_path.glob("compiled/**/cuda*.o")] == [ARCHITECTURES]

    folders = f"{tmp_path}/rocm/headers;{Path(importlib.util.find_spec('torch').origin).parent}/include"
    run(extension, *in_rocm("cmake"), "-B", "build", *ROCM, "-Werror=dev", f"-DTORCH_FOLDERS={folders}")
    run(extension, *in_rocm("cmake"), "--build", "build")
    [lanes] = extension.glob("build/**/lanes.cpp.o")
    assert b"hipport_warp_size" in lanes.read_bytes()


def test_fast_math_leaves_the_rounding_intrinsics_exact(project, monkeypatch):
    kernel = "__global__ void {}(float* v) {{ v[0] = {}; }}\n"
    exact, fast = (
        kernel.format("exact", "__fdiv_rn(v[1], __fsqrt_rn(v[2]))"),
        kernel.format("fast", "v[1] / v[2]"),
    )
    project.write({"a.cu": exact + fast, "hipport.toml": "fast-math = true"})
    monkeypatch.setenv("HIPPORT_ARCH", "gfx90a")
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.root / ".git"))
    flags = ["--use_fast_math", "-c", "-Xcompiler", "-S,--offload-device-only", "-o", "a.s"]
    run(converted(project), *in_rocm("env"), "hip_compat/with-rocm", "nvcc", *flags, "a.cu")
    exact, fast = project.read("a.s").split("s_endpgm")[:2]
    assert "v_div_fixup_f64" in exact
    assert "v_sqrt_f32" not in exact
    assert "v_div_fixup" not in fast


def test_one_openmp_runtime_serves_both_compilers(project, monkeypatch):
    pragma = "#pragma omp parallel num_threads(3) reduction(max : last)"
    count = f"  int last = 0;\n{pragma}\n  last = omp_get_thread_num();\n"
    project.write(
        {
            "a.cu": f"#include <omp.h>\nint in_cu() {{\n{count}  return last;\n}}\n",
            "b.cpp": f"#include <omp.h>\nint in_cu();\nint main() {{\n{count}return last + in_cu() - 4; }}",
        }
    )
    monkeypatch.setenv("HIPPORT_ARCH", "gfx90a")
    monkeypatch.setenv("XDG_CACHE_HOME", str(project.root / ".git"))
    build = "nvcc -Xcompiler -fopenmp -c a.cu && g++ -fopenmp -c b.cpp && g++ a.o b.o -lgomp && ./a.out"
    run(converted(project), *in_rocm("env", "hipcc72"), "hip_compat/with-rocm", "sh", "-c", build)


def test_hipify_leaves_plain_headers_that_include_each_other(project):
    if not importlib.util.find_spec("torch"):
        missing("PyTorch")
    project.write(
        {
            "k.cu": '#include "math/a.h"\n#include "outer.h"\n',
            "math/a.h": '#pragma once\n#include "b.h"\n',
            "math/b.h": '#pragma once\n#include "a.h"\n',
            "outer.h": '#include "stream.h"\n',
            "stream.h": "#include <ATen/cuda/CUDAContext.h>\n",
        }
    )
    script = (
        "import os\nfrom hipport.buildsys.glue.hipify import only_pytorch_names\n"
        "from torch.utils.hipify.hipify_python import hipify\n"
        "with only_pytorch_names():\n"
        "    hipify(os.getcwd(), output_directory=os.getcwd(), extra_files=[os.path.abspath('k.cu')],"
        " is_pytorch_extension=True, hipify_extra_files_only=True)\n"
    )
    run(project.root, sys.executable, "-c", script)
    copies = sorted(file.name for file in project.root.rglob("*_hipified*"))
    assert copies == ["k_hipified.hip", "outer_hipified.h", "stream_hipified.h"]


def test_a_program_that_resets_the_device_links_with_hipfft_alone(project):
    [example] = builtin_rules().by_id["reset-with-fft"].matching
    lists = """cmake_minimum_required(VERSION 3.24)
project(fft CXX CUDA)
find_package(CUDAToolkit REQUIRED)
add_executable(fft fft.cu)
target_link_libraries(fft CUDA::cufft)
"""
    main = '#include <dlfcn.h>\nint main() { one_pass(8); return !dlsym(nullptr, "puts"); }\n'
    project.write({"CMakeLists.txt": lists, "fft.cu": example.code + main})
    cmake = in_rocm("cmake", "hipcc72")
    run(converted(project), *cmake, "-B", "build", "-DUSE_HIP=ON", "-DCMAKE_HIP_ARCHITECTURES=gfx942")
    run(project.root, *cmake, "--build", "build")
    assert b"rocfft_cleanup" in (project.root / "build/fft").read_bytes()
