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
