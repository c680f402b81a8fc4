"""`hipport verify` takes its flags from the project's own build, compiles host files, and links."""

import json

import pytest
from compilers import require

KERNEL = """
    #include "limits_of_build.h"
    #include "version.h"
    __global__ void fill(int* v) { *v = SIZE + LIMIT + VERSION; }
    void launch(int* v) { fill<<<1, 1>>>(v); }
    """
MAIN = """
    #include <cuda_runtime_api.h>
    void launch(int* v);
    int main() { launch(nullptr); return cudaDeviceSynchronize(); }
    """


@pytest.fixture(autouse=True)
def own_temporary_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))


def verify(project, *arguments, exit_code=0):
    """Returns the findings' paths, severities and rules, the details, and all that was printed."""
    require("hipcc")
    options = ("--output-format=json", "--no-nvcc", "--arch=gfx90a")
    result = project.run("verify", *options, *arguments, exit_code=exit_code)
    report = json.loads(result.stdout)
    found = [(each["path"], each["severity"], each["rule"]) for each in report["findings"]]
    return found, report["verify"], result.output


def test_cmake_gives_the_flags_the_generated_headers_and_the_links(project):
    require("cmake")
    project.write(
        {
            "CMakeLists.txt": """
                cmake_minimum_required(VERSION 3.24)
                project(p CXX CUDA)
                configure_file(limits.in ${CMAKE_SOURCE_DIR}/src/limits_of_build.h)
                add_custom_command(OUTPUT version.h
                  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/version.in version.h)
                add_library(fill STATIC src/fill.cu version.h)
                target_compile_definitions(fill PRIVATE SIZE=4)
                target_include_directories(fill PRIVATE ${CMAKE_BINARY_DIR})
                add_executable(app src/main.cpp)
                target_link_libraries(app fill)
                add_executable(viewer EXCLUDE_FROM_ALL src/viewer.cpp)
                """,
            "limits.in": "#define LIMIT 1\n",
            "version.in": "#define VERSION 1\n",
            "src/fill.cu": KERNEL,
            "src/main.cpp": MAIN,
            "src/viewer.cpp": "#include <some_window_library.h>\nint cuda_device;\n",
        }
    )
    project.run("convert")
    before = project.snapshot()
    found, details, said = verify(project)
    assert found == [("src/viewer.cpp", "warning", "not-verified")]
    assert details["builds"] == [{"kind": "cmake", "path": "CMakeLists.txt", "failure": None}]
    assert details["links"] == [{"name": "app", "status": "linked", "reason": None}]
    assert "1 of 2 host files compiled" in said
    assert project.snapshot() == before
    project.write({"verify.json": json.dumps(json.JSONDecoder().raw_decode(said, said.index("{"))[0])})
    described = project.run("describe", "--verify", "verify.json").stdout
    assert "**Compiling: incomplete.**" in described
    assert "\n  - 1 of 1 GPU file compiled for `gfx90a`" in described

    project.edit("CMakeLists.txt", "add_library", 'message(FATAL_ERROR "no MPI")\nadd_library')
    found, _, said = verify(project, exit_code=1)
    assert ("CMakeLists.txt", "warning", "build-not-read") in found
    assert "no MPI (CMakeLists.txt:" in said


def test_make_is_asked_and_host_files_and_links_count(project):
    project.write(
        {
            "Makefile": (
                b"app: main.o util.o lib/libfill.a\n"
                b"\tg++ main.o util.o -Llib -lfill -L/usr/local/cuda/lib64 -lcudart -o $@\n"
                b"lib/libfill.a:\n\t$(MAKE) -C lib\n"
                b"%.o: %.cpp\n\t@echo compiling && g++ `echo -DANSWER=1` -c $< -o $@\n"
            ),
            "lib/Makefile": (
                b"libfill.a: fill.o\n\tar rcs $@ $^\n"
                b"fill.o: fill.cu version.h\n\tnvcc -arch=sm_80 -DSIZE=4 -DLIMIT=1 \\\n\t  -c fill.cu\n"
                b"version.h:\n\techo '#define VERSION 1' > $@\n"
            ),
            "lib/fill.cu": KERNEL,
            "lib/limits_of_build.h": "",
            "main.cpp": MAIN,
            "util.cpp": "#ifdef __clang__\n#error for GCC\n#endif\nint answer = ANSWER;\n",
            "extra/Makefile": b"all:\n\tg++ -c $(wildcard *.cpp)\n",
            "attic/old.cpp": "#include <cuda_runtime_api.h>\nnonsense\n",
        }
    )
    project.run("convert")
    before = project.snapshot()
    found, details, _ = verify(project)
    assert found == [("attic/old.cpp", "warning", "not-verified")]
    assert details["counts"]["links_done"] == 1
    assert project.snapshot() == before

    project.edit("main.cpp", "void launch(int* v)", "void launch(long* v)")
    found, _, said = verify(project, exit_code=1)
    assert ("Makefile", "error", "does-not-link") in found
    assert "`app` does not link: nothing defines `launch(long*)`" in said

    project.edit("main.cpp", "cudaDeviceSynchronize()", "undeclared")
    project.write({"extra/tool.cpp": "int code = cudaNoSuchThing();\n"})
    found, details, _ = verify(project, exit_code=1)
    assert ("main.cpp", "error", "does-not-compile") in found
    assert ("extra/tool.cpp", "error", "does-not-compile") in found
    assert details["links"][0]["status"] == "skipped"


def test_host_files_get_the_builds_optimisation_and_listed_tests_count(project):
    project.write(
        {
            "Makefile": (
                b"TESTS = listed\nall: a.o name.o\n"
                b"%.o: %.cu\n\tnvcc -c $<\n%.o: %.cpp\n\tg++ -Wall -Werror $(EXTRA) -c $<\n"
                b"check: $(TESTS:%=tests/%) $(patsubst %.cpp,%,$(wildcard bench/*.cpp))\n"
            ),
            "a.cu": "",
            # GCC warns of this only when it optimises.
            "name.cpp": "#include <cstring>\nchar name[8];\nvoid set(char* s) { strncpy(name, s, 8); }\n",
        }
    )
    project.run("convert")
    assert verify(project)[0] == []
    project.write({"tests/listed.cpp": "cublasNoSuchType cuda_thing;\n"})
    project.write({"bench/globbed.cpp": "CUnoSuchType cuda_thing;\n"})
    project.write({"attic/old.cpp": "cudaNoSuchType thing;\n"})
    assert verify(project, "--build-arg=EXTRA=-O2", exit_code=1)[0] == [
        ("attic/old.cpp", "warning", "not-verified"),
        ("bench/globbed.cpp", "error", "does-not-compile"),
        ("name.cpp", "error", "does-not-compile"),
        ("tests/listed.cpp", "error", "does-not-compile"),
    ]


def test_a_link_by_gcc_of_globbed_objects_counts_and_writes_no_files(project):
    listing, link_map = (project.root / name for name in ("main.lst", "app.map"))
    makefile = (
        "app:\n\tmkdir -p obj\n\tnvcc -c a.cu -odir obj\n"
        f"\tgcc --coverage -Wa,-ahl={listing} -c main.c -o obj/main.o\n"
        f"\tgcc --coverage obj/*.o -Xlinker -Map={link_map} -o app\n"
    )
    main = "int f(void);\nint main() { return f(); }\n"
    project.write({"Makefile": makefile.encode(), "a.cu": 'extern "C" int f() { return 0; }', "main.c": main})
    project.run("convert")
    before = project.snapshot()
    assert verify(project)[1]["links"] == [{"name": "app", "status": "linked", "reason": None}]
    assert project.snapshot() == before


def test_a_makefile_that_stops_only_for_rocm_is_an_error(project):
    require("hipcc"), require("nvcc")
    makefile = b"ifeq ($(findstring NVIDIA,$(shell nvcc --version)),)\n$(error not NVIDIA's)\nendif\n"
    project.write({"Makefile": makefile + b"all:\n\tnvcc -c a.cu\n", "a.cu": ""})
    project.run("convert")
    said = project.run("verify", "--arch=gfx90a", exit_code=1).stdout
    assert "error build-fails the build stops for ROCm, though not for CUDA: not NVIDIA's" in said


def test_a_default_target_that_leaves_out_the_gpu_code_is_named(project):
    makefile = b"all: $(patsubst %.cu,%.o,$(wildcard moved/*.cu))\n%.o: %.cu\n\tnvcc -c $<\n"
    project.write({"Makefile": makefile, "a.cu": ""})
    project.run("convert")
    assert ("Makefile", "warning", "build-without-gpu-code") in verify(project)[0]


def test_no_configure_runs_none_of_the_projects_code(project, tmp_path_factory):
    sign = tmp_path_factory.mktemp("sign") / "ran"
    makefile = f"X := $(shell touch {sign})\nall:\n\tnvcc --no-such-flag -c a.cu\n"
    project.write({"mex.cpp": "#include <mex.h>\nint cuda_device;\n"})
    project.write({"Makefile": makefile.encode(), "a.cu": "__global__ void f(int* v) { *v = 1; }\n"})
    project.run("convert")
    found, details, _ = verify(project, "--no-configure")
    assert (found, details["builds"]) == ([("mex.cpp", "warning", "not-verified")], [])
    assert not sign.exists()
    assert ("Makefile", "error", "build-flag-untranslated") in verify(project, exit_code=1)[0]
    assert sign.exists()


def test_spills_and_shared_memory_are_reported_for_each_gpu_and_in_nested_projects(project):
    project.write(
        {
            "hipport.toml": "",
            "spill.cu": """
                __global__ void crowded(volatile float* v) {
                  float kept[160];
                #pragma unroll
                  for (int i = 0; i < 160; ++i) kept[i] = v[threadIdx.x];
                #pragma unroll
                  for (int i = 0; i < 160; ++i) v[threadIdx.x] = kept[i];
                }
                """,
            "inner/hipport.toml": "",
            "inner/tile.cu": """
                __global__ void roomy(int* v) {
                  __shared__ int tile[20000];
                  tile[*v] = 1;
                  __syncthreads();
                  *v = tile[threadIdx.x];
                }
                """,
        }
    )
    project.run("convert")
    found, details, said = verify(project, "--arch=gfx950", "--hipcc", require("hipcc72"), exit_code=1)
    assert found == [
        ("inner/tile.cu", "error", "shared-memory-exceeded"),
        ("spill.cu", "note", "register-spill"),
    ]
    assert 'too much shared memory: 80000 bytes where gfx90a has 65536"' in said
    kernels = details["files"][0]["kernels"]
    assert [each["architecture"] for each in kernels] == ["gfx90a", "gfx950"]
    assert all(each["spilled_registers"] for each in kernels)
