"""No ROCm branch falls behind its CUDA branch unreported, and no guard opens in the NVIDIA build."""

import re
import subprocess

import pytest
from formatters import STYLES, clang_format
from support import SHUFFLE, convert

import hipport

ROCM, CUDA = "hipport::shfl(~0u, v, 0)", "__shfl_sync(~0u, v, 0)"


@pytest.fixture
def ported(project):
    project.write({"lib/a.cuh": SHUFFLE, "k.cu": "#include <a.cuh>\n"})
    project.run("convert")
    return project


def rename(project, path):
    project.write({path: re.sub(r"\bv\b", "value", project.read(path))})


def test_a_guard_is_still_ours_after_a_rename(ported):
    rename(ported, "lib/a.cuh")
    assert ported.findings() == [("lib/a.cuh", 2, "guard-outdated")]
    ported.run("convert")
    assert ported.read("lib/a.cuh") == convert(re.sub(r"\bv\b", "value", SHUFFLE))[0]


def test_revert_takes_out_a_renamed_guard(ported):
    rename(ported, "lib/a.cuh")
    ported.run("revert")
    assert ported.read("lib/a.cuh") == re.sub(r"\bv\b", "value", SHUFFLE)


def test_a_string_that_a_formatter_cuts_changes_nothing():
    text = convert('__device__ void f(int v) {\n  printf("one two %d", __shfl_sync(~0u, v, 0));\n}\n')[0]
    cut = text.replace("one two", 'one "\n  "two', 1)
    assert convert(cut) == (cut, [])
    assert "hipport::shfl(~0u, v, 5)" in convert(cut.replace(CUDA, "__shfl_sync(~0u, v, 5)"))[0]


@pytest.mark.parametrize(
    ("old", "new"), [(ROCM, "own(v)"), (ROCM, "v"), ("(USE_ROCM)", "(USE_ROCM) && FAST")]
)
def test_an_edited_branch_is_quiet_until_its_cuda_branch_changes(old, new):
    text, remaining = convert(convert(SHUFFLE)[0].replace(old, new))
    assert (new in text, remaining) == (True, [])
    assert convert(text) == (text, [])
    text, remaining = convert(text.replace(CUDA, "__shfl_sync(~0u, v, 2)"))
    assert (new in text, remaining) == (True, [("edited-guard-behind", 2)])


def test_the_mark_that_the_warning_offers_settles_it_until_the_next_change(ported):
    ported.edit("lib/a.cuh", ROCM, "own(v)")
    for lane in ("1", "2"):
        ported.write({"lib/a.cuh": re.sub(r"v, \d", f"v, {lane}", ported.read("lib/a.cuh"))})
        [finding] = hipport.plan().findings
        mark = re.search(r"`(// hipport .*?)`", finding.help)[1]
        ported.write({"lib/a.cuh": re.sub("// hipport .*", mark, ported.read("lib/a.cuh"))})
        assert ported.findings() == []


@pytest.mark.parametrize("way", ["exclude", "cuda-only", "moved", "comment"])
def test_a_guard_in_a_file_that_is_no_longer_converted(ported, way):
    path = "third_party/a.cuh" if way == "moved" else "lib/a.cuh"
    text = ported.read("lib/a.cuh") + "// hipport: ignore-file\n" * (way == "comment")
    (ported.root / "lib/a.cuh").unlink()
    ported.write({path: text, "hipport.toml": f"{way} = ['lib']" * (way in ("exclude", "cuda-only"))})
    ported.run("convert")
    assert ported.findings() == []
    ported.edit(path, CUDA, "__shfl_sync(~0u, v, 2)")
    assert ported.findings() == [(path, 2, "skipped-guard-behind")]


FALSE = {
    "include/config.h": "#ifndef USE_ROCM\n#define USE_ROCM 0\n#endif\n",
    "third_party/config.h": "#define USE_ROCM HAVE_HIP\n",
    "Makefile": "k.o:\n\tnvcc -DUSE_ROCM=$(USE_ROCM) -c src/k.cu\n",
    "flags.mk": "DEFINES += FAST=1 USE_ROCM=0\n",
    "cmake/flags.cmake": "add_compile_definitions(\n  USE_ROCM=$<BOOL:${AMD}>)\n",
    "config.h.in": "#cmakedefine01 USE_ROCM\n",
    "config.h.cmake": "#define USE_ROCM @AMD@\n",
    "tools/macros.py": "macros = [('USE_ROCM', '0')]\n",
    "sub/meson.build": "conf.set10('USE_ROCM', amd)\n",
    "configure.ac": "AC_DEFINE([USE_ROCM], [0], [AMD])\n",
}
HARMLESS = {
    "config.h": "#ifdef WITH_HIP\n#define USE_ROCM 1\n#endif\n// #define USE_ROCM 0\n",
    "Makefile": "USE_ROCM=0\nFLAGS += -DUSE_ROCM=1 -DNO_USE_ROCM=0  # or -DUSE_ROCM=0\n",
    "ci.sh": "USE_ROCM=0 pip install .\ncmake -DUSE_ROCM=OFF ..\n",
    "flags.cmake": "option(USE_ROCM x OFF)\nadd_compile_definitions(USE_ROCM)\n",
    "config.h.in": "#cmakedefine USE_ROCM\n",
    "env.py": "amd = os.getenv('USE_ROCM', '0')\nmacros = [('USE_ROCM', None), ('USE_ROCM', '1')]\n",
}


def preprocessed(text, *flags):
    return subprocess.run(
        ["cpp", "-P", *flags], input=text, text=True, capture_output=True, check=True
    ).stdout


@pytest.mark.parametrize("path", FALSE)
def test_use_rocm_defined_as_zero_anywhere_opens_no_guard(project, path):
    project.write({path: FALSE[path], "src/k.cu": SHUFFLE})
    assert "rocm-macro-defined" in project.run("convert", "src").output
    text = project.read("src/k.cu")
    assert preprocessed(text, "-DUSE_ROCM=0") == preprocessed(SHUFFLE)
    assert ROCM in preprocessed(text, "-DUSE_ROCM=0", "-D__HIP_PLATFORM_AMD__")


def test_other_mentions_of_use_rocm_change_nothing(project):
    project.write({**HARMLESS, "src/k.cu": SHUFFLE})
    project.run("convert", "src")
    assert project.read("src/k.cu") == convert(SHUFFLE)[0]


def test_a_port_whose_project_later_defines_use_rocm_as_zero(ported):
    edited = convert(SHUFFLE)[0].replace(ROCM, "own(v)")
    ported.write({"b.cu": edited, "config.h": "#define USE_ROCM 0\n"})
    assert "lib/a.cuh:2:1: error rocm-test-always-true" in ported.run("convert", "b.cu", exit_code=1).output
    ported.run("convert")
    assert ported.read("b.cu") == edited.replace("USE_ROCM", "__HIP_PLATFORM_AMD__")
    assert ported.findings() == [("config.h", 1, "rocm-macro-defined")]
    ported.write({"c.h": "#if FAST && !defined(USE_ROCM)\n#endif\n"})
    assert ("c.h", 1, "rocm-test-always-true") in ported.findings()
    ported.run("revert")
    assert ported.read("lib/a.cuh") == SHUFFLE


def test_conditions_are_edited_with_the_same_macro_as_guards(project):
    ptx = 'asm("wgmma.fence.sync.aligned;");'
    text = f"__device__ void f(int* v) {{\n#if CUDA_VERSION >= 11000\n{ptx}\n#else\n*v = 0;\n#endif\n}}\n"
    project.write({"a.cu": text, "config.h": "#define USE_ROCM 0\n"})
    project.run("convert")
    assert "11000 && !defined(__HIP_PLATFORM_AMD__)" in project.read("a.cu")


SUPPRESSED = """\
__global__ void a(int* lock) {
  while (atomicExch(lock, 1)) {}  // hipport: ignore[lane-spinlock] launched with one thread
  atomicExch(lock, 0);
}
__global__ void b(int* lock, int* tries) {
  while (atomicExch(lock, 1)) ++*tries;  // hipport: ignore[lane-spinlock] launched with one thread
  atomicExch(lock, 0);
}
__global__ void c(int* lock, int* tries) {
  while (atomicExch(lock, 1)) { ++*tries; }  // hipport: ignore[lane-spinlock] launched with one thread
  atomicExch(lock, 0);
}
__global__ void d(int* values_of_this_block) {
  // hipport: ignore[divergent-collective] the other lanes do not matter
  if (threadIdx.x < 3) *values_of_this_block = __shfl_xor_sync(~0u, *values_of_this_block, 1);
}
"""


@pytest.mark.parametrize("style", STYLES)
def test_suppressions_survive_clang_format(tmp_path, style):
    (file := tmp_path / "a.cu").write_text(SUPPRESSED)
    clang_format([file], style)
    assert convert(file.read_text())[1] == []  # One that covered nothing would be reported as unused.


def test_a_suppression_that_is_wrapped_among_its_rules():
    text = SUPPRESSED.replace("ignore[lane-spinlock]", "\n  // ignore[\n  // lane-spinlock]", 1)
    assert convert(text)[1] == []
