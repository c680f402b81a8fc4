"""The command that `convert` prints has what it takes to compile the GPU code, or a finding says why not."""

import re

import pytest
from support import source

import hipport

KERNEL = "__global__ void k() {}\n"
COMPILE = "k.o: k.cu\n\tnvcc -c k.cu\n"
PROJECT = "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\n"
CUDA_LIBRARY = "enable_language(CUDA)\nadd_library(p k.cu)\n"
TORCH = "import os, torch\nfrom torch.utils.cpp_extension import CUDAExtension, CUDA_HOME\n"
EXTENSION = "CUDAExtension('p', ['k.cu'])"


def printed(project, files):
    """The commands, without the parts that every one of their kind has."""
    project.write({"k.cu": KERNEL, "main.c": "", **files})
    lines = project.run("convert").output.partition("Build next")[2].splitlines()[1:]
    usual = r"\w+_ARCH=gfx90a (hip_compat/with-rocm )?| -B \S+ -DUSE_HIP=ON \S+"
    usual += r"| -DCMAKE_EXPORT_COMPILE_COMMANDS=ON| && (cmake --build|.*meson compile).*"
    return [re.sub(usual, "", line).strip() for line in lines if not line.startswith("  #")]


def reported(project):
    return [(found.path, found.rule, found.severity) for found in hipport.plan(project.root).findings]


def gated(head, end="endif"):
    return f"{head}\nOBJECTS += k.o\n{end}\nall: main.o $(OBJECTS)\n{COMPILE}"


@pytest.mark.parametrize(
    ("makefile", "command"),
    [
        (COMPILE, "make"),
        ("ifndef CUDA_HOME\n$(error no)\nendif\nifdef OLD\n$(error no)\nendif\n" + COMPILE, "make"),
        (gated("ACCEL = 0\nifeq ($(ACCEL), 1)"), "make ACCEL=1"),
        (gated("GPU ?= 1\nifeq ($(GPU),1)"), "make"),
        (gated('USE_CUDA := no # or yes\nifeq "$(strip $(USE_CUDA))" "yes"'), "make USE_CUDA=yes"),
        (gated("CUDA = 0\nifneq (${CUDA},0)"), "make CUDA=1"),
        ("CU := $(shell ./find-compiler)\nall:\n\t$(CU) k.cu", "make"),
        ("ifeq ($(shell test),)\nRUN = @echo\nendif\nall:\n\t$(RUN) nvcc k.cu", "make"),
        ("all: k.o\n" + "$(A)/" * 60 + "x: y\nk.o: FLAGS = 1\n" + COMPILE, "make"),
        ("all: k.o\n%.o: k.cu %a.o %b.o\n\tnvcc $<", "make"),
        (gated("ifdef WITH_NVIDIA"), "make WITH_NVIDIA=1"),
        (gated("CPU_ONLY = 1\nifndef CPU_ONLY"), "make CPU_ONLY="),
        (gated("NO_GPU = true\nifeq ($(NO_GPU),true)\nelse"), "make NO_GPU=false"),
        (gated("BACKEND ?= cpu\nifeq ($(BACKEND),hip)\nelse ifeq ($(BACKEND),cuda)"), "make BACKEND=cuda"),
        (gated("ifneq (,$(filter cuda all,$(DEVICES)))"), "make DEVICES=cuda"),
        (gated("ifeq ($(GPU),1)\nifdef FAST", "endif\nendif"), "make GPU=1 FAST=1"),
        (gated("ifeq ($(GPU),1)\nHAS = y\nendif\nifdef HAS"), "make GPU=1"),
        (gated("ifneq ($(shell which nvcc 2>/dev/null),)"), "make"),
        (gated("ifeq ($(shell uname),Linux)"), "make"),
        (gated("ifneq ($(wildcard /usr/local/cuda),)\nCUDA = 1\nendif\nifeq ($(CUDA),1)"), "make CUDA=1"),
        (gated("ifeq ($(GPU),1)").replace("\n", "\r\n"), "make GPU=1"),
        ("OBJECTS-$(CUDA) += k.o\nall: $(OBJECTS-1)\n" + COMPILE, "make CUDA=1"),
        ("all: $(if $(GPU),k.o)\n" + COMPILE, "make GPU=1"),
        ("cpu: main.o\ntest: k.o\ncuda: k.o\nclean:\n\trm k.o\n" + COMPILE, "make cuda"),
        ("help:\n\t@echo nvcc k.cu\nsolver: k.cu\n\t$(CUDA_HOME)/bin/nvcc $^ -o $@\n", "make solver"),
        ("cpu: main.o\ngpu:\n\t$(MAKE) k.o\n" + COMPILE, "make gpu"),
        (
            "CC = nvcc\nifdef GPU\nS = $(wildcard *.cu)\nendif\nall: main.o $(S:.cu=.o)\n.cu.o:\n\t$(CC) $<",
            "make GPU=1",
        ),
        (
            "define one\n$(1): $(1).cu\n\tnvcc $$<\nendef\nall: k\n$(foreach n,k,$(eval $(call one,$(n))))",
            "make",
        ),
        ("O = o/k.o\nall: $(O)\n$(O): o/%.o: \\\n %.cu\n\tnvcc -c $<\n", "make"),
    ],
)
def test_a_makefile_gets_its_switch_and_target(project, makefile, command):
    assert printed(project, {"Makefile": makefile.encode()}) == [command]
    assert reported(project) == []


@pytest.mark.parametrize(
    ("files", "commands"),
    [
        ({"Makefile": "include mk/*.mk\n", "mk/a.mk": gated("ifeq ($(GPU),1)")}, ["make GPU=1"]),
        (
            {"Makefile": "all: main.o\n", "Makefile.win": COMPILE, "Makefile.gpu": COMPILE},
            ["make -f Makefile.gpu"],
        ),
        ({"Makefile": "html:\n\tdoxygen\n", "my src/Makefile": COMPILE}, ["make -C 'my src'"]),
        ({"Makefile": "all:\n\tcd src && $(MAKE)\n", "src/Makefile": gated("ifdef GPU")}, ["make GPU=1"]),
        ({"Makefile": "all:\n\tfor d in a b; do make -C $$d; done\n", "b/Makefile": COMPILE}, ["make"]),
        ({"Makefile": COMPILE, "CMakeLists.txt": PROJECT + CUDA_LIBRARY}, ["cmake -S .", "make"]),
        ({"Makefile": "all: k.cu\n\tcmake -B b\n", "CMakeLists.txt": PROJECT + CUDA_LIBRARY}, ["cmake -S ."]),
        ({"build.sh": "# nvcc\n$NVCC -O2 \\\n  k.cu\n", "notes.sh": "echo nvcc k.cu"}, ["bash build.sh"]),
        ({"build.py": "run(['nvcc', 'k.cu'])", "bench.py": "run(['nvcc', 'k.cu'])"}, ["python3 build.py"]),
        ({"Makefile": COMPILE, "test.sh": "nvcc k.cu", "build.sh": "nvcc k.cu"}, ["make", "bash build.sh"]),
        (
            {"Makefile": "export CU = nvcc\nall:\n\tmake -C s", "s/Makefile": "all:\n\t$(CU) ../k.cu"},
            ["make"],
        ),
        ({"Makefile": "include $(shell top)/mk/a.mk", "mk/a.mk": gated("ifdef GPU")}, ["make GPU=1"]),
        (
            {"COMPILE_ALL": "nvcc k.cu\n", "BUILDING": "Run nvcc k.cu", "TODO": "nvcc k.cu"},
            ["bash COMPILE_ALL"],
        ),
        ({"go": "#!/usr/bin/env bash\nnvcc k.cu\n", "build": "#!/usr/bin/perl\nnvcc k.cu"}, ["bash go"]),
        ({"tools/build.sh": "nvcc k.cu\n"}, ["bash tools/build.sh"]),
        (
            {"configure.ac": "AC_ARG_WITH([cuda], [--with-cuda=DIR])", "Makefile.am": COMPILE},
            ["""sh -c 'autoreconf -i && ./configure --with-cuda="$CUDA_HOME" && make'"""],
        ),
        (
            {"configure": "case $1 in --enable-gpu) NVCC=nvcc;; esac", "Makefile.in": COMPILE},
            ["sh -c './configure --enable-gpu && make'"],
        ),
        (
            {"SConstruct": "Environment(ENV=os.environ)\nif ARGUMENTS.get('cuda'): build('k.cu')"},
            ["scons cuda=1"],
        ),
    ],
)
def test_each_build_is_named(project, files, commands):
    assert printed(project, files) == commands
    assert reported(project) == []


def cmake_gate(head, condition):
    return f"{PROJECT}{head}\nif({condition})\n{CUDA_LIBRARY}endif()\n"


@pytest.mark.parametrize(
    ("lists", "options"),
    [
        (cmake_gate('option(WITH_CUDA "GPU code" OFF)', "WITH_CUDA"), " -DWITH_CUDA=ON"),
        (cmake_gate('option(WITH_CUDA "GPU code" ON)\noption(TESTS "")', "WITH_CUDA"), ""),
        (cmake_gate('OPTION(${PROJECT_NAME}_FAST "")', "${p_FAST} AND NOT (WIN32 OR APPLE)"), " -Dp_FAST=ON"),
        (cmake_gate('option(CPU_ONLY "" ON)', "NOT CPU_ONLY"), " -DCPU_ONLY=OFF"),
        (cmake_gate('set(BACKEND cpu CACHE STRING "")', 'BACKEND STREQUAL "cuda"'), " -DBACKEND=cuda"),
        (
            cmake_gate('set(B cpu CACHE STRING "")\nstring(TOUPPER ${B} U)', '"${U}" MATCHES "CUDA"'),
            " -DB=CUDA",
        ),
        (cmake_gate("", "USE_GPU"), " -DUSE_GPU=ON"),
        (cmake_gate("check_language(CUDA)", "CMAKE_CUDA_COMPILER"), ""),
        (
            cmake_gate('option(A "")\ncmake_dependent_option(GPU "" OFF "A;UNIX" OFF)', "GPU"),
            " -DGPU=ON -DA=ON",
        ),
        (
            cmake_gate(
                'my_option(P_CUDA "" OFF)\nif(P_CUDA)\nset(HAVE ON)\nelse()\nset(HAVE 0)\nendif()', "HAVE"
            ),
            " -DP_CUDA=ON",
        ),
        (PROJECT + 'option(CUDA "")\nif(NOT CUDA)\nreturn()\nendif()\n' + CUDA_LIBRARY, " -DCUDA=ON"),
        (
            cmake_gate('project(q CUDA)\nadd_executable(t t.cu)\noption(USE_CUDA "")', "USE_CUDA"),
            " -DUSE_CUDA=ON",
        ),
        (
            PROJECT + CUDA_LIBRARY + 'option(CUDA_TESTS "")\nif(CUDA_TESTS)\nadd_executable(t t.cu)\nendif()',
            "",
        ),
        ('project(p CUDA)\nfile(GLOB S *.cu)\noption(X "")\nif(X)\nadd_library(p ${S})\nendif()', " -DX=ON"),
        ('project(p CUDA)\noption(GPU "")\nadd_library(p main.c $<$<BOOL:${GPU}>:k.cu>)', " -DGPU=ON"),
        ("project(p CUDA)\nset(S k.cu)\nlist(JOIN S , T)\nadd_library(p ${T})", ""),
        (PROJECT.replace("3.20", "2.8.12") + CUDA_LIBRARY, " -DCMAKE_POLICY_VERSION_MINIMUM=3.5"),
        (PROJECT.replace("3.20", "3.1...3.20") + CUDA_LIBRARY, ""),
    ],
)
def test_cmake_gets_the_project_s_option(project, lists, options):
    assert printed(project, {"CMakeLists.txt": lists}) == [f"cmake -S .{options}"]
    assert reported(project) == []


def test_cmake_is_followed_through_modules_functions_and_folders(project):
    files = {
        "CMakeLists.txt": PROJECT
        + "list(APPEND CMAKE_MODULE_PATH ${CMAKE_SOURCE_DIR}/cmake)\ninclude(Options)\nadd_part(gpu)\n",
        "cmake/Options.cmake": 'option(FAST "")\nmacro(add_part d)\nif(FAST)\n'
        "add_subdirectory(${d})\nendif()\nendmacro()",
        "gpu/CMakeLists.txt": "cmake_minimum_required(VERSION 3.0)\n" + CUDA_LIBRARY,
    }
    assert printed(project, files) == ["cmake -S . -DFAST=ON -DCMAKE_POLICY_VERSION_MINIMUM=3.5"]


@pytest.mark.parametrize(
    ("option", "condition", "arguments"),
    [
        ("type: 'boolean', value: false", "get_option('x')", " -Dx=true"),
        ("type : 'boolean'", "get_option('x') and host_machine.system() != 'windows'", ""),
        ("type: 'feature', value: 'disabled'", "get_option('x').allowed()", " -Dx=enabled"),
        (
            "type: 'feature', value: 'disabled'",
            "dependency('cuda', required: get_option('x')).found()",
            " -Dx=enabled",
        ),
        ("type: 'combo',\n  choices: ['cpu', 'cuda']", "get_option('x') == 'cuda'", " -Dx=cuda"),
        ("type: 'array', value: ['cpu']", "'cuda' in get_option('x')", " -Dx=cuda"),
    ],
)
def test_meson_gets_the_project_s_option(project, option, condition, arguments):
    files = {
        "meson.build": f"project('p', 'cpp')\non = {condition}\n"
        "if not on\n  a = b ? 1 : 2\nelse\n  subdir('gpu')\nendif\n",
        "gpu/meson.build": "add_languages('cuda')\nforeach f : ['../k.cu']\n  library('p', f)\nendforeach\n",
        "meson_options.txt": f"option('x', {option})\n",
    }
    assert printed(project, files) == [f"meson setup build-rocm{arguments}"]


@pytest.mark.parametrize(
    ("script", "environment"),
    [
        (f"if CUDA_HOME: {EXTENSION}", ""),
        (f"if 'CUDA_PATH' in os.environ: print(os.environ['CUDA_PATH'])\n{EXTENSION}", ""),
        (
            f"if torch.cuda.is_available() or os.getenv('FORCE_CUDA', '0') == '1': {EXTENSION}",
            "FORCE_CUDA=1 ",
        ),
        (
            f"on = os.environ.get('WITH_GPU', 'off').lower() in ['on', 'yes']\nif on: {EXTENSION}",
            "WITH_GPU=on ",
        ),
        (
            "kinds = ['cpu', 'cuda'] if torch.cuda.is_available() else ['cpu']\n"
            "if os.getenv('NO_TESTS'): pass\nif os.getenv('FORCE_CUDA') == '1': kinds = ['cuda', 'cpu']\n"
            f"for kind in kinds: {EXTENSION} if kind == 'cuda' else None",
            "FORCE_CUDA=1 ",
        ),
        (
            "files = []\nif torch.cuda.is_available() or os.getenv('GPU'): files += glob('*.cu')\n"
            "CUDAExtension('p', files)",
            "GPU=1 ",
        ),
        (f"if torch.cuda.is_available(): print('cuda')\nfor _ in 'ab': {EXTENSION}", ""),
        (f"if 'GPU' in os.environ: {EXTENSION}", "GPU=1 "),
        (f"if not int(os.getenv('SKIP_CUDA', '0')): {EXTENSION}", ""),
        (
            f"def on(name):\n  return os.getenv(name) == 'TRUE'\ndef all():\n  if not on('OPS'): return []\n"
            f"  return [{EXTENSION}]\nif __name__ == '__main__': print(all())",
            "OPS=TRUE ",
        ),
    ],
)
def test_a_setup_script_gets_its_variable(project, script, environment):
    assert printed(project, {"setup.py": TORCH + script}) == [
        f"{environment}pip install --no-build-isolation ."
    ]
    assert reported(project) == []


@pytest.mark.parametrize(
    ("files", "command"),
    [
        (
            {"pyproject.toml": "[build-system]\nbuild-backend='scikit_build_core.build'\nrequires=['torch']"},
            "pip install --no-build-isolation --config-settings=cmake.define.GPU=ON .",
        ),
        (
            {"setup.py": "import skbuild", "pyproject.toml": "[build-system]\nrequires=['torch >= 2']"},
            "CMAKE_ARGS=-DGPU=ON pip install --no-build-isolation .",
        ),
        (
            {"setup.py": "import skbuild", "a.cmake": "find_package(Torch REQUIRED)"},
            "CMAKE_ARGS=-DGPU=ON pip install --no-build-isolation .",
        ),
        ({"setup.py": "from skbuild import setup\nsetup()"}, "CMAKE_ARGS=-DGPU=ON pip install ."),
        ({"setup.py": "import os\nif os.getenv('CUDA'): run('cmake', '-DGPU=ON')"}, "CUDA=1 pip install ."),
    ],
)
def test_a_package_passes_the_option_on_to_cmake(project, files, command):
    files = {"CMakeLists.txt": cmake_gate('option(GPU "")', "GPU"), **files}
    assert printed(project, files) == [command, "cmake -S . -DGPU=ON"]


@pytest.mark.parametrize(
    ("option", "is_known"),
    [
        ("'-DGPU=ON'", True),
        ("'-DGPU:BOOL=1'", True),
        ("'-DGPU=OFF'", False),
        ("'-DGPU={}'.format(int('--gpu' in sys.argv))", False),
    ],
)
def test_a_script_that_names_cmake_s_option_need_not_turn_it_on(project, option, is_known):
    script = f"import sys\nrun('cmake', {option})"
    commands = printed(project, {"CMakeLists.txt": cmake_gate('option(GPU "")', "GPU"), "setup.py": script})
    assert commands[0] == ("pip install ." if is_known else "cmake -S . -DGPU=ON")
    assert reported(project) == ([] if is_known else [("setup.py", "build-switch-unknown", "note")])


def test_a_script_with_its_own_builder_is_not_taken_for_pytorch_s(project):
    script = "# After cpp_extension.\nfrom setuptools import Extension\nclass BuildExtension: cc = 'nvcc'\n"
    assert printed(project, {"setup.py": script + "Extension('p', ['k.cu'])"}) == ["pip install ."]
    assert reported(project) == []


def test_a_setup_script_of_another_name_is_a_build_of_its_own(project):
    other = f"{TORCH}from setuptools import setup\nsetup(ext_modules=[{EXTENSION}])\n"
    files = {
        "setup.py": "import os\nos.system('sh etc/steps.sh')\n",
        "etc/steps.sh": "cmake -B b && cmake --build b\n",
        "CMakeLists.txt": PROJECT + CUDA_LIBRARY,
        "setup_old.py": other,
        "ops/setup_gpu.py": other,
    }
    assert printed(project, files) == [
        "pip install .",
        "cmake -S .",
        "(cd ./ops && python3 setup_gpu.py build_ext --inplace)",
        "python3 setup_old.py build_ext --inplace",
    ]


def test_an_extension_that_pyproject_builds_has_a_command(project):
    files = {"build.py": TORCH + EXTENSION, "pyproject.toml": '[tool.poetry.build]\nscript = "build.py"\n'}
    assert printed(project, files) == ["pip install --no-build-isolation ."]


@pytest.mark.parametrize(
    ("features", "script", "arguments"),
    [
        ("fast = []", '#[cfg(feature = "fast")]\nfn main() { {} COMPILE }', " --features fast"),
        (
            "use-gpu = []",
            'if env::var("CARGO_FEATURE_USE_GPU").is_err() { return; } COMPILE',
            " --features use-gpu",
        ),
        ('default = ["all"]\nall = ["cuda"]\ncuda = []', 'if cfg!(feature = "cuda") { COMPILE }', ""),
        ("mkl = []", 'if cfg!(feature = "mkl") { a(); } if !cfg!(feature = "mkl") { COMPILE }', ""),
    ],
)
def test_cargo_gets_its_feature(project, features, script, arguments):
    script = script.replace("COMPILE", 'cc::Build::new().cuda(true).file("k.cu");')
    files = {"Cargo.toml": f"[features]\n{features}\n", "build.rs": script}
    assert printed(project, files) == [f"cargo build --release{arguments} --target-dir build-rocm"]


@pytest.mark.parametrize(
    ("constraint", "tags"),
    [
        ("", ""),
        ("//go:build !nocuda && cgo", ""),
        ("//go:build (windows || linux) && !(cpu || !gpu)", " -tags gpu"),
        ("// +build darwin linux,cuda,big", " -tags cuda,big"),
    ],
)
def test_go_gets_its_tags(project, constraint, tags):
    text = f'{constraint}\n\npackage p\n\n// #cgo LDFLAGS: -lcudart\nimport "C"\n'
    assert printed(project, {"go.mod": "module p\n", "p/p.go": text}) == [f"go build{tags} ./..."]


@pytest.mark.parametrize(
    ("path", "text", "rule"),
    [
        ("Makefile", gated("ifeq ($(shell uname),Darwin)"), "build-switch-unknown"),
        (
            "Makefile",
            "A = $(A) $(A)\ninclude Makefile\nall: $(A\nendif\nelse\n$(NVCC",
            "build-switch-unknown",
        ),
        ("CMakeLists.txt", cmake_gate("set(USE_CUDA OFF)", "USE_CUDA"), "build-switch-unknown"),
        (
            "meson.build",
            "project('p')\nif false\nlibrary('p', 'k.cu')\nendif\nendif\n)'",
            "build-switch-unknown",
        ),
        ("setup.py", f"{TORCH}if torch.cuda.is_available(): {EXTENSION}", "build-needs-gpu"),
        (
            "setup.py",
            f"{TORCH}if torch.cuda.is_available(): kinds.append('cuda')\nfor k in kinds: {EXTENSION}",
            "build-needs-gpu",
        ),
        ("CMakeLists.txt", PROJECT + "file(GLOB S *.c)  # Not *.cu", "build-switch-unknown"),
        (
            "setup.py",
            f"{TORCH}import subprocess\nsubprocess.run(['nvcc', '-V'])\n{EXTENSION}",
            "build-asks-for-cuda",
        ),
        ("setup.py", f"{TORCH}home = os.environ['CUDA_HOME']\n{EXTENSION}", "build-asks-for-cuda"),
        ("build.sh", "CUDA=/usr/local/cuda\n${CUDA}/bin/nvcc k.cu", "build-fixed-nvcc"),
        ("build.sh", "cd . && /opt/cuda/bin/nvcc k.cu", "build-fixed-nvcc"),
        ("Makefile", "ifndef ARCH\n  $(error Set ARCH)\nendif\n" + COMPILE, "build-needs-variable"),
        ("Makefile", "ifeq ($(strip $(SM)),)\n$(error Set SM)\nendif\n" + COMPILE, "build-needs-variable"),
        ("compile", "/usr/local/cuda/bin/nvcc k.cu", "build-fixed-nvcc"),
        ("setup.py", f"{TORCH}assert torch.cuda.device_count() > 0\n{EXTENSION}", "build-needs-gpu"),
        ("setup.py", f"{TORCH}import sys\nif '--cuda' in sys.argv: {EXTENSION}", "build-switch-unknown"),
        ("SConstruct", "Environment().Command('k.o', 'k.cu', 'nvcc -c k.cu')", "build-own-path"),
    ],
)
def test_a_command_that_may_miss_the_gpu_code_is_reported(project, path, text, rule):
    assert len(printed(project, {path: text})) == 1
    assert (path, rule, "warning") in reported(project)


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("vs/p.vcxproj", '<CudaCompile Include="..\\k.cu" />'.encode("utf-16"), "MSBuild"),
        ("BUILD.bazel", 'cuda_library(name = "k")', "Bazel"),
        ("xmake.lua", 'add_files("*.cu")', "xmake"),
        ("premake5.lua", "files { 'k.cu' }", "Premake"),
        ("p.pro", "CUDA_SOURCES += k.cu", "qmake"),
        ("compile.m", "% mexcuda\nmexcuda k.cu", "mexcuda"),
        ("build.bat", "nvcc.exe -O2 k.cu", "Windows"),
        ("run.sh", "nvc++ -cuda k.cu", "HPC"),
        ("NVC_COMPILE", 'CXX="/opt/hpc_sdk/bin/nvc++"\n$CXX -cuda k.cu', "HPC"),
        ("pack.sh", "fatbinary --create=k.fatbin", "device binaries"),
        ("job.sbatch", "nvc++ -cuda k.cu", "HPC"),
        ("binding.gyp", "'action': ['nvcc']", "does not know"),
    ],
)
def test_a_build_that_cannot_be_wired_is_named(project, path, text, name):
    printed(project, {path: text})
    [finding] = hipport.plan(project.root).findings
    assert (finding.path, finding.rule, finding.severity) == (path, "build-unserved", "warning")
    assert name in finding.message
    printed(project, {"Makefile": COMPILE})
    assert reported(project) == [(path, "build-unserved", "note")]


def test_an_unserved_build_of_other_gpu_files_stays_a_warning(project):
    printed(
        project,
        {"Makefile": COMPILE, "win/gui.cu": KERNEL, "win/p.vcxproj": '<CudaCompile Include="gui.cu"/>'},
    )
    assert reported(project) == [("win/p.vcxproj", "build-unserved", "warning")]


def test_gpu_files_that_no_build_compiles_are_named(project):
    files = {"old/one.cu": KERNEL, "old/two.cu": KERNEL, "part.cu": KERNEL, "k.cu": '#include "part.cu"\n'}
    printed(project, {"Makefile": COMPILE, "docs/BUILD": "cc_library()", **files})
    assert reported(project) == [("old/one.cu", "build-omits-file", "note")]
    project.write({"Makefile": source("all: $(wildcard */*.cu)\n\tnvcc $^\n")})
    assert reported(project) == []
