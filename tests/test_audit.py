import re
import subprocess

import pytest
from compilers import require
from support import source

RULE = source("""
    id: toy-api
    kind: alias
    summary: A toy.
    reason: A test.
    derived:
      table: toy.txt
      cuda-headers: [nvtoy.h]
      hip-headers: [amdtoy.h]
      prefixes: {nvToy: amdToy, NV_TOY_: AMD_TOY_}
    names: {nvToyClose: amdToyDestroy}
""")
CUDA = """
    #include <stddef.h>
    typedef struct nvToyState* nvToyHandle;
    enum { NV_TOY_FAST = 1 };
    int nvToyOpen(size_t), nvToyClose(), nvToyRead(const char*), nvToySeek(int, int), nvToyOnlyHere();
    #define nvToyStart nvToyOpen
"""
HIP = """
    typedef void* amdToyHandle_t;
    enum { amdToyFast = 2 };
    int amdToyOpen(long), amdToyStart(long), amdToyDestroy(), amdToyRead(char*), amdToySeek(int);
"""
AUDIT = ["audit", "--cuda-include", "cuda", "--hip-include", "hip"]


@pytest.fixture(autouse=True)
def toy_library(project):
    require("c++")
    project.write({"hipport.toml": "rules = ['toy.yaml']", "toy.yaml": RULE, "toy.txt": ""})
    project.write({"cuda/nvtoy.h": CUDA, "hip/amdtoy.h": HIP})
    project.run(*AUDIT, "--write-tables")


def test_the_table_is_derived_from_the_headers(project):
    assert project.read("toy.txt").splitlines()[1:] == [
        "NV_TOY_FAST amdToyFast",
        "nvToyHandle amdToyHandle_t",
        "nvToyOnlyHere -",
        "nvToyOpen amdToyOpen",
        "nvToyRead amdToyRead",
        "nvToySeek -",
        "nvToyStart amdToyStart",
        "nvToyState -",
    ]
    project.write({"a.cu": "int x = nvToyOpen(1) + nvToyOnlyHere();\n"})
    assert "no-hip-twin `nvToyOnlyHere`" in project.run("convert", "a.cu", exit_code=1).stdout


def test_differences_are_reported(project):
    output = project.run(*AUDIT, "--verbose").stdout
    assert "NV_TOY_FAST is 1, amdToyFast is 2" in output
    assert "amdToyRead does not take a pointer to const" in output
    project.edit("hip/amdtoy.h", "amdToyDestroy", "amdToyOnlyHere")
    output = project.run(*AUDIT, "--verbose", exit_code=1).stdout
    assert "nvToyClose: amdToyDestroy is not declared" in output
    assert "nvToyOnlyHere: amdToyOnlyHere" in output


def test_a_header_that_does_not_parse_stops_the_audit(project):
    project.edit("hip/amdtoy.h", "long", "unknown_t")
    assert "amdtoy.h:3: " in project.run(*AUDIT, exit_code=2).stderr


def test_a_shim_is_reported_once_hip_has_its_function(project):
    assert "no longer" not in project.run(*AUDIT).stdout
    project.write(
        {"hip/hip/amd_detail/new.h": "// __vsub4()\n__device__ inline unsigned __vadd4(int a, int b) {}\n"}
    )
    assert "simd-intrinsics: may no longer be needed for __vadd4, which" in project.run(*AUDIT).stdout


LATER_CUDA = """
    typedef struct nvToyState* nvToyHandle;
    typedef enum nvToyMode_enum { NV_TOY_FAST = 1, NV_TOY_QUICK = 1 } nvToySpeed;
    struct nvToyShape { int width, depthInLayers, tileCount; };
    int nvToyPair(int* dst, int* src), nvToyNew(), nvToyOld(), nvToyOpen_v2(long);
    #if defined(_WIN32)
    int nvToyWindow();
    #endif
"""
BOTH_HIPS = """
    typedef struct amdHidden* amdToyHandle_t;
    enum amdPace { amdToyFast = 2 };
    int amdToyOpen(long), amdToyDestroy(), amdToyPair(int* hSrc, int* hDst);
"""


@pytest.fixture
def several_versions(project):
    for folder, (major, minor), rest in [
        ("hip", (6, 4), "struct amdToyShape { int width; }; int amdToyOld();"),
        ("hip7", (7, 2), "struct amdToyShape { int width, tileCount; }; int amdToyNew();"),
    ]:
        version = f"#define HIP_VERSION_MAJOR {major}\n#define HIP_VERSION_MINOR {minor}\n"
        project.write({f"{folder}/amdtoy.h": BOTH_HIPS + rest, f"{folder}/hip/hip_version.h": version})
    project.write({"cuda/cuda_runtime_api.h": "", "cuda13/nvtoy.h": LATER_CUDA})
    project.write({"cuda13/cuda_runtime_api.h": "#define CUDART_VERSION 13000\n", "toy.txt": ""})
    audit = [*AUDIT, "--cuda-include", "cuda13", "--hip-include", "hip7"]
    project.run(*audit, "--write-tables")
    return audit


def test_the_table_covers_several_versions(project, several_versions):
    assert set(project.read("toy.txt").splitlines()) >= {
        "NV_TOY_QUICK amdToyFast",
        "nvToyMode_enum amdPace",
        "nvToyNew - until 6.4 then amdToyNew",
        "nvToyOld amdToyOld until 6.4 then -",
        "nvToyOnlyHere -",
        "nvToyOpen_v2 amdToyOpen",
        "nvToyShape.depthInLayers -",
        "nvToyShape.tileCount - until 6.4 then tileCount",
        "nvToySpeed amdPace",
        "nvToyState amdHidden",
        "nvToyWindow -",
    }
    output = project.run(*several_versions, "--verbose").stdout
    assert "amdToyPair names its parameters in another order" in output


def test_what_one_rocm_lacks_is_reported_and_stops_its_build(project, several_versions):
    code = "int f(nvToyShape* s) {\n  return nvToyNew() + nvToyOld() + s->tileCount + s->depthInLayers;\n}\n"
    project.write({"a.cu": code})
    output = project.run("convert", "a.cu", exit_code=1).stdout
    assert "warning needs-newer-rocm `nvToyNew`" in output
    assert "error removed-from-rocm `nvToyOld`" in output
    assert "warning needs-newer-rocm `s->tileCount`" in output
    assert "error member-missing `s->depthInLayers`" in output
    project.write(
        {f"{folder}/hip/hip_runtime{part}.h": "" for folder in ("hip", "hip7") for part in ("", "_api")}
    )
    for folder, problem in [
        ("hip", "nvToyNew needs a ROCm later than 6.4"),
        ("hip7", "nvToyOld needs ROCm 6.4"),
    ]:
        command = ["c++", "-E", "-I", folder, "-include", "hip_compat/cuda_to_hip.h", "-x", "c++", "a.cu"]
        errors = re.findall("error: (.*)", subprocess.run(command, capture_output=True, text=True).stderr)
        assert [error[: len(problem)] for error in errors] == [problem]
