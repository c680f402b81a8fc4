"""A port gets the glue that its build files call for, and keeps the entry points that it has."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from earlier_ports import PORTS, files_of
from support import FIXTURES, REPOSITORY, SHUFFLE

from hipport.buildsys.cmake_usage import read_usage
from hipport.buildsys.files import libraries_without_gpu_code, tables
from hipport.buildsys.glue_parts import can_tailor, runs_nvcc, used_parts

LISTS = "cmake_minimum_required(VERSION 3.20)\nproject(p CXX CUDA)\nadd_library(p a.cu)\n"
EVERY_PART = ["find_cuda", "checks", "probes", "torch", "watch"]
GLUE = REPOSITORY / "src/hipport/buildsys"


def folder(project):
    files = project.snapshot().items()
    return {path[11:]: text.decode() for path, text in files if path.startswith("hip_compat/")}


def usage_of(lines):
    texts = {"CMakeLists.txt": LISTS + lines, "src/CMakeLists.txt": "", "cmake/Warnings.cmake": ""}
    return read_usage(texts, ["CMakeLists.txt"], "", libraries_without_gpu_code())


@pytest.fixture
def plain(project):
    project.write({"CMakeLists.txt": LISTS, "a.cu": SHUFFLE})
    project.run("convert")
    return project


@pytest.mark.parametrize("name", ["softmax", "builds/modern"])
def test_a_plain_cmake_project_gets_a_small_folder(project, name):
    shutil.copytree(FIXTURES / name, project.root, dirs_exist_ok=True)
    project.run("convert")
    files = folder(project)
    assert len(files) <= 12
    assert sum(text.count("\n") for text in files.values()) <= 900
    assert not re.search("variable_watch|cuda_add_|hipify|macro.enable_language", files["hipport.cmake"])
    assert "`hipport.cmake` wraps `project()` (tried with CMake" in files["README.md"]


@pytest.mark.parametrize(
    "lines",
    [
        "add_subdirectory(src)\ninclude(Warnings)\ninclude(${PROJECT_SOURCE_DIR}/cmake/Warnings.cmake)",
        "include(CheckLanguage)\ncheck_language(CUDA)\nset(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)",
        'message(STATUS "nvcc is ${CMAKE_CUDA_COMPILER}")  # try_run(torch)',
        "FetchContent_Declare(googletest URL a.zip)\nadd_subdirectory(third_party/fmt)",
        "find_package(CURL)\nfind_package(CUB)\nfind_library(found ${name})\nset(name p-${version})",
        "find_package(CUDA)\ncuda_add_executable(q a.cu OPTIONS -G)",
    ],
)
def test_what_a_single_file_serves(lines):
    assert can_tailor(usage_of(lines), tables())


@pytest.mark.parametrize(
    ("lines", "parts", "needs_nvcc"),
    [
        ("FetchContent_Declare(cutlass URL a.zip)", EVERY_PART, True),
        ("add_subdirectory(extern/kernels)", EVERY_PART, True),
        ("add_subdirectory(../src)", EVERY_PART, True),
        ("include(${computed})", EVERY_PART, True),
        ("add_custom_command(OUTPUT a.ptx COMMAND ${CMAKE_CUDA_COMPILER} a.cu)", ["watch"], True),
        ("find_package(Torch)", ["find_cuda", "torch"], False),
        ("check_compiler_flag(CUDA -G has)", ["checks"], False),
        ("try_run(a b . c.cu)", ["probes"], False),
        ("target_link_libraries(p CUDA::${name})", [], False),
        ("target_link_libraries(p -lcublas)", [], False),
        ("target_compile_options(p PRIVATE $<IF:$<CONFIG:Debug>,-G,-O3>)", [], False),
        ("target_sources(p INTERFACE b.cu)", [], False),
        ("link_directories(${CUDAToolkit_LIBRARY_DIR})", [], False),
        ("target_sources(p ${scope} b.cu)", [], False),
        ("set_property(TARGET p PROPERTY INTERFACE_SOURCES b.cu)", [], False),
        ("target_compile_options(p PRIVATE --${flag})", [], False),
        ("target_compile_options(p PRIVATE $<IF:$<CONFIG:Debug>,${debug},${release}>)", [], False),
        ("target_link_libraries(p cublas${suffix})", [], False),
        ("foreach(each cublas cufft)\ntarget_link_libraries(p -l${each})\nendforeach()", [], False),
        ("foreach(each cublas cufft)\nfind_library(found ${each})\nendforeach()", [], False),
        ("find_package(cuco)", [], False),
    ],
)
def test_what_takes_the_general_glue(lines, parts, needs_nvcc):
    usage = usage_of(lines)
    assert (can_tailor(usage, tables()), used_parts(usage), runs_nvcc(usage)) == (False, parts, needs_nvcc)


def test_no_variable_of_the_general_glue_is_silently_empty_in_the_single_file():
    general = "".join(file.read_text() for file in GLUE.glob("glue/*.cmake"))
    names = set(re.findall(r"set\(((?:CMAKE_CUDA|CUDA|CUDAToolkit)_\w+) ", general))
    # CMake derives these from the package's version, and the flags are set in a loop.
    names = {name for name in names if not re.search("Toolkit_VERSION|CUDA_FLAGS_", name)}
    single = (GLUE / "tailored/body.cmake").read_text()
    assert len(names) > 20
    missing = (name for name in names if f"set({name} " not in single)
    assert [name for name in missing if can_tailor(usage_of(f"set(a ${{{name}}})"), tables())] == []


@pytest.mark.parametrize(
    ("path", "text", "gained"),
    [
        ("CMakeLists.txt", "target_compile_options(p PRIVATE --fmad=false)", "-ffp-contract=off"),
        ("CMakeLists.txt", "target_link_libraries(p CUDA::cufft)", "hipfft"),
        ("cmake/old.cmake", "find_package(CUDA)\ncuda_add_library(q a.cu)", "function(cuda_add_library)"),
        ("CMakePresets.json", '{"CMAKE_CUDA_FLAGS": "-lineinfo"}', "-gline-tables-only"),
        ("CMakePresets.json", '{"X": {\n"value": "--fmad=false"}}', "-ffp-contract=off"),
        ("CMakePresets.json", '{"CMAKE_CUDA_SEPARABLE_COMPILATION": true}', "--hip-link"),
        ("CMakeLists.txt", "add_custom_command(OUTPUT ${made} COMMAND python make.py)", "claim_suffix"),
        ("CMakeLists.txt", "target_sources(p PRIVATE $<$<BOOL:1>:${more}>)", "claim_suffix"),
        ("CMakeLists.txt", "add_library(q STATIC a)", "claim_suffix"),
        ("CMakeLists.txt", "configure_package_config_file(p.in q)\ninstall(FILES q)", "mend_package_file"),
        ("Makefile", "all:\n\tnvcc a.cu\n", "def host_compiler"),
    ],
)
def test_check_fails_when_the_build_gains_what_the_glue_lacks(plain, path, text, gained):
    assert gained not in "".join(folder(plain).values())
    plain.write({path: (plain.read(path) if path == "CMakeLists.txt" else "") + text})
    assert "generated-file-outdated" in plain.run("check", exit_code=1).output
    plain.run("convert")
    assert gained in "".join(folder(plain).values())
    plain.run("check")


def test_a_folder_keeps_its_parts_until_the_setting_takes_them_away(plain):
    small = folder(plain)
    plain.write({"hipport.toml": 'glue = "whole"'})
    plain.run("convert")
    whole = folder(plain)
    assert {f"glue/{part}.cmake" for part in EVERY_PART} | {"glue/with_rocm.py"} <= whole.keys()
    assert all(each in whole["README.md"] for each in ("try_run()", "include(FindCUDA)", "Check modules"))
    plain.write({"hipport.toml": ""})
    plain.run("convert")
    assert folder(plain) == whole
    plain.write({"hipport.toml": 'glue = "needed"'})
    plain.run("convert")
    assert folder(plain) == small


@pytest.mark.parametrize(
    "port", [name for name in PORTS if name.endswith("guards") and "configured" not in name]
)
def test_an_earlier_port_keeps_its_glue_without_its_manifest(project, port):
    project.write(files_of(port, "after"))
    glue = {name for name in folder(project) if name.startswith(("glue/", "with-rocm", "hipport"))}
    (project.root / "hip_compat/manifest.json").unlink()
    project.run("convert")
    assert glue <= folder(project).keys()


def test_the_short_script_hands_over_to_hipport_or_switches_the_option_on(plain, monkeypatch):
    def with_rocm(*command, flags=()):
        script = [sys.executable, *flags, "hip_compat/with-rocm", *command]
        return subprocess.run(script, capture_output=True, text=True, cwd=plain.root)

    monkeypatch.setenv("XDG_CACHE_HOME", str(plain.root / ".git"))
    monkeypatch.setenv("HIPCC", shutil.which("true"))
    assert "release 12.8" in with_rocm("nvcc", "--version").stdout
    monkeypatch.setenv("PATH", os.defpath)
    alone = with_rocm("sh", "-c", "echo $HIPPORT_TOOLKIT; exit 3", flags=["-I", "-S"])
    assert (alone.stdout, alone.returncode) == ("none\n", 3)
    assert "hipport is not installed" in alone.stderr
    assert "only a command that runs CMake" in with_rocm("nvcc", "a.cu", flags=["-I", "-S"]).stderr


def test_a_project_that_wraps_project_is_told(plain):
    plain.write({"cmake/wrap.cmake": "MACRO(Project)\n  _project(${ARGV})\nENDMACRO()\n"})
    said = plain.run("check", exit_code=1).output
    assert "build-wraps-command" in said
    assert "wraps `Project()` itself" in said


def with_pytorch(version):
    script = f"""if 1:
        import runpy, sys
        from types import SimpleNamespace
        sys.modules["torch"] = SimpleNamespace(__version__="{version}", version=SimpleNamespace(hip="6"))
        adapted = runpy.run_path("hip_compat/hipport_torch.py")["adapted"]
        adapted(print), adapted(print)"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    return ended.returncode, ended.stderr.count("HIPPORT_UNTRIED=1")


def test_an_untried_pytorch_stops_a_new_port_until_the_switch_is_set(project, monkeypatch):
    shutil.copytree(FIXTURES / "builds/torch", project.root, dirs_exist_ok=True)
    project.run("convert")
    assert "`glue/hipify.py` patches PyTorch's hipify" in project.read("hip_compat/README.md")
    assert [with_pytorch(each) for each in ("2.4.0+rocm6.1", "2.10.0a0")] == [(0, 0)] * 2
    assert [with_pytorch(each) for each in ("2.3.1", "2.99.0")] == [(1, 1)] * 2
    monkeypatch.setenv("HIPPORT_UNTRIED", "1")
    assert with_pytorch("2.3.1") == (0, 0)


def test_an_upgraded_port_only_warns_of_untried_versions(project):
    project.write(files_of("0.1-torch-guards", "after"))
    project.write({"CMakeLists.txt": LISTS, "a.cu": "#include <cuda_bf16.h>\n__nv_bfloat16 x;\n"})
    for _ in ("with the manifest", "and without it"):
        project.run("convert")
        text = "".join(folder(project).values())
        assert set(re.findall(r'(#.*) "Tried only', text)) == {"#pragma message"}
        assert 'message(WARNING "hipport: this glue wraps' in text
        assert with_pytorch("2.3.1") == (0, 1)
        (project.root / "hip_compat/manifest.json").unlink()
