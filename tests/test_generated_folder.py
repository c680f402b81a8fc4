import json
import re

import pytest
from support import SHUFFLE

FREE = "void release(void* p) { cudaFree(p); }\n"
ALLOCATE = "#include <cuda.h>\nvoid grab(void** p) { cudaMalloc(p, 4); }\n"


def test_header_holds_only_what_is_used(project):
    project.write({"a.cu": FREE + '// cudaMalloc\nconst char* s = "cudaMemset";\nvoid cudaOwn();\n'})
    project.run("convert")
    assert [line for line in project.header.splitlines() if "#define cuda" in line] == [
        "#define cudaFree hipFree"
    ]
    assert "namespace hipport {\n" not in project.header


def test_a_partial_run_only_adds_and_a_full_run_prunes(project):
    project.write({"a.cu": FREE, "b.cu": ALLOCATE, "c.cu": ""})
    project.run("convert", "a.cu")
    project.run("convert", "b.cu")
    project.write({"b.cu": ""})
    project.run("convert", "a.cu", "b.cu")
    assert "cudaFree" in project.header
    assert "cudaMalloc" in project.header
    project.run("check")
    project.run("convert")
    assert "cudaMalloc" not in project.header
    assert "hip_compat/cuda.h" not in project.snapshot()


def test_check_names_what_the_header_lacks(project):
    project.write({"a.cu": FREE})
    project.run("convert")
    project.write({"b.cu": ALLOCATE})
    project.run("check", "a.cu")
    assert "lacks cudaMalloc" in project.run("check", "b.cu", exit_code=1).stdout


def test_a_lost_manifest_drops_nothing(project):
    project.write({"a.cu": FREE, "b.cu": ALLOCATE})
    project.run("convert")
    header = project.header
    (project.root / "hip_compat/manifest.json").unlink()
    project.run("convert", "a.cu")
    assert project.header == header


@pytest.mark.parametrize(
    ("content", "cause"),
    [("<<<<<<< ours", "not hipport's manifest"), ('{"hipport-format": 2}', "newer hipport")],
)
def test_an_unreadable_manifest_stops_the_run(project, content, cause):
    project.write({"a.cu": FREE, "hip_compat/manifest.json": content})
    assert cause in project.run("convert", exit_code=2).stderr


def test_manifest_format(project):
    project.write({"src/a.cu": ALLOCATE})
    project.run("convert", "src")
    manifest = json.loads(project.read("hip_compat/manifest.json"))
    assert "compute-capability" in manifest.pop("initial-fixes")
    assert manifest == {
        "hipport-format": 1,
        "style": "guards",
        "paths": ["src"],
        "headers": ["cuda.h"],
        "names": ["cudaMalloc"],
    }


def test_pasted_names_are_supplied(project):
    project.write(
        {"call.h": "#define CALL(f) check(cuda##f)\n", "a.cu": '#include "call.h"\nCALL(Free(p));\n'}
    )
    project.run("convert", "a.cu")
    assert "#define cudaFree " in project.header
    assert "cudaMalloc" not in project.header


@pytest.mark.parametrize(
    "text",
    [
        "#define CALL(f) MY_CONCAT(cuda, f)\nCALL(Free)(p);\n",
        "#define both(a, b) a ## b\nboth(cuda, Free)(p);\n",
        "#define VENDOR cuda\nBOOST_PP_CAT(VENDOR, Free)(p);\n",
    ],
)
def test_and_those_that_a_general_macro_joins(project, text):
    project.write({"a.cu": text})
    project.run("convert")
    assert "#define cudaFree " in project.header
    assert "cudaMalloc" not in project.header


def test_users_files_in_the_folder_survive(project):
    project.write({"a.cu": ALLOCATE, "hip_compat/cuda.h": "// mine\n", "hip_compat/notes.txt": "mine\n"})
    before = project.snapshot()
    project.run("convert")
    project.run("check")
    project.run("revert")
    assert project.snapshot() == before


def test_an_edited_header_is_not_overwritten(project):
    project.write({"a.cu": FREE})
    project.run("convert")
    project.edit("hip_compat/cuda_to_hip.h", "#define cudaFree", "// Mine.\n#define cudaFree")
    edited = project.header
    project.run("check")
    project.write({"b.cu": ALLOCATE})
    assert "generated-file-edited" in project.run("convert", exit_code=1).stdout
    assert project.header == edited


def test_a_checkout_with_crlf_changes_nothing(project):
    project.write({"a.cu": SHUFFLE + ALLOCATE})
    project.run("convert")
    project.write({name: content.replace(b"\n", b"\r\n") for name, content in project.snapshot().items()})
    before = project.snapshot()
    project.run("convert")
    assert project.snapshot() == before


def test_forwarding_headers_do_not_shadow_the_projects_own(project):
    project.write(
        {
            "include/math_constants.h": "",
            "include/lib/cuda.h": "",
            "a.cu": '#include "math_constants.h"\n#include <cuda.h>\n#include <cub/../../../escape.cuh>\n',
        }
    )
    project.run("convert")
    assert {name for name in project.snapshot() if name.endswith("h") and "include/" not in name} == {
        "hip_compat/cuda.h",
        "hip_compat/cuda_to_hip.h",
    }
    assert "#include_next <cuda.h>" in project.read("hip_compat/cuda.h")


def test_an_own_function_with_a_toolkit_name_is_not_renamed(project):
    project.write({"a.cu": FREE, "pool.cpp": "namespace pool { void cudaFree(Block b) {} }\n"})
    project.run("convert", "a.cu")
    assert "#define cudaFree" not in project.header
    assert "auto cudaFree(" in project.header


def test_the_folder_stays_until_the_last_converted_path_is_reverted(project):
    project.write({"one/a.cu": SHUFFLE, "two/b.cu": FREE, "never/c.cu": ALLOCATE})
    before = project.snapshot()
    project.run("convert", "one", "two")
    project.run("revert", "one")
    assert "cudaFree" in project.header
    project.run("revert", "two")
    assert project.snapshot() == before
    assert not (project.root / "hip_compat").exists()


def test_a_project_without_cuda_gets_no_folder(project):
    project.write({"a.cpp": "int main() {}\n"})
    project.run("convert")
    assert list(project.snapshot()) == ["a.cpp"]


def test_optional_shims_are_there_only_when_enabled(project):
    project.write({"a.cu": ALLOCATE})
    project.run("convert")
    assert "zeroed" not in project.header
    project.write({"hipport.toml": "enable = ['zero-filled-memory']"})
    project.run("check", exit_code=1)
    project.run("convert")
    assert "#define hipMalloc hipport_zeroed_malloc" in project.header
    project.write({"hipport.toml": "enable = ['syncwarp']"})
    assert re.search("it can list .*nvidia-alignment", project.run("check", exit_code=2).stderr)


@pytest.mark.parametrize(("test", "wrapped"), [("__CUDACC__", True), ("__HIP__", False)])
def test_a_bundled_glm_is_wrapped_only_if_it_knows_nothing_of_hip(project, test, wrapped):
    project.write({"a.cu": "#include <glm/glm.hpp>\n", "external/glm/glm.hpp": f"#ifdef {test}\n#endif\n"})
    project.run("convert")
    project.run("check", "--strict")
    assert ("hip_compat/glm/glm.hpp" in project.snapshot()) is wrapped


def test_a_macro_of_the_project_is_not_redefined(project):
    own = "#ifndef USE_BLAS\n#define cublasHandle_t int\n#endif\n"
    project.write({"a.cpp": own + "#include <cuda.h>\ncublasHandle_t h;\n"})
    project.run("convert")
    assert "#if !defined(cublasHandle_t)\n#define cublasHandle_t hipblasHandle_t\n#endif" in project.header


def test_a_kernel_in_a_cpp_file_is_enough_for_a_folder(project):
    project.write({"a.cpp": "__global__ void clear(int* v) { *v = 0; }\n"})
    project.run("convert")
    assert "hip/hip_runtime.h" in project.header


def test_a_named_header_that_needs_the_port_only_once_converted_is_recorded_at_once(project):
    lane = '__device__ int lane(int v) {\n  asm("mov.u32 %0, %%laneid;" : "=r"(v));\n  return v;\n}\n'
    project.write({"lane.h": lane})
    project.run("convert", "lane.h")
    first = project.snapshot()
    project.run("convert", "lane.h")
    assert project.snapshot() == first
