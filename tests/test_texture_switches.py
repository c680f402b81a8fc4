"""Which projects get the port's textures, which keep HIP's, and what is reported."""

import pytest

FILTERED = """
    cudaError_t smooth(cudaTextureObject_t* made, cudaResourceDesc* source, cudaTextureDesc* how, int width) {
      how->filterMode = cudaFilterModeLinear;
      source->res.pitch2D.pitchInBytes = width * sizeof(float);
      return cudaCreateTextureObject(made, source, how, nullptr);
    }
    __global__ void blur(cudaTextureObject_t from, cudaSurfaceObject_t to) {
      surf2DLayeredwrite(tex2D<float>(from, 0, 0), to, 0, 0, 1, cudaBoundaryModeClamp);
    }
"""
RETIRED = "texture-hardware, texture-linear-filter, texture-pitch, layered-surface, surface-clamp"


def converted(project, files):
    project.write(files)
    project.run("convert")
    return sorted(rule for _, _, rule in project.findings())


def test_a_project_without_textures_gets_none_of_their_code(project):
    plain = """
        cudaError_t send(cudaMemcpy3DParms* box, cudaDeviceProp* gpu, nvrtcProgram program, CUdeviceptr* at) {
          cudaGetDeviceProperties(gpu, 0), nvrtcCompileProgram(program, 0, nullptr), cuMemAlloc(at, 4);
          return cudaMemcpy3D(box);
        }
    """
    converted(project, {"a.cu": plain})
    for sign in ("hipport_array", "void hipport_texture_limits", "texels", "_TEXTURES"):
        assert sign not in project.header


def test_textures_need_no_person(project):
    assert converted(project, {"a.cu": FILTERED}) == []
    assert "#define HIPPORT_SOFTWARE_TEXTURES" in project.header
    assert "#define HIPPORT_HARDWARE_TEXTURES" not in project.header


def test_with_the_switch_off_the_faults_of_hips_textures_are_reported(project):
    files = {"a.cu": FILTERED, "hipport.toml": "disable = ['software-textures', 'hardware-filter']"}
    assert converted(project, files) == ["layered-surface", "surface-clamp", "texture-linear-filter"]
    assert "#define HIPPORT_SOFTWARE_TEXTURES" not in project.header
    assert "#define HIPPORT_HARDWARE_FILTER" not in project.header


@pytest.mark.parametrize(
    ("use", "finding"),
    [
        (
            "#if defined(USE_ROCM)\nvoid show(CUtexObject t) { draw((hipTextureObject_t)t); }\n#endif",
            "texture-hardware",
        ),
        (
            "void build(hiprtcProgram p, CUtexObject t) { hiprtcCompileProgram(p, 0, 0); }",
            "texture-compiled-at-run-time",
        ),
    ],
)
def test_a_port_that_counts_on_hips_objects_keeps_them(project, use, finding):
    assert finding in converted(project, {"a.cu": FILTERED, "b.cpp": use})
    assert "#define HIPPORT_HARDWARE_TEXTURES" in project.header


@pytest.mark.parametrize(
    ("handle", "keeps_hips"), [("cudaTextureObject_t", False), ("hipTextureObject_t", True)]
)
def test_a_kernel_in_a_string_decides_as_any_other(project, handle, keeps_hips):
    compiling = f"""
        #include <nvrtc.h>
        const char* kernel = "__global__ void k({handle} t, int* v) {{ *v = tex1Dfetch<int>(t, 0); }}";
        void build(nvrtcProgram* p) {{
          nvrtcCreateProgram(p, kernel, "k", 0, 0, 0), nvrtcCompileProgram(*p, 0, 0);
        }}
        void make(cudaTextureObject_t* t) {{ cudaCreateTextureObject(t, 0, 0, 0); }}
    """
    converted(project, {"a.cpp": compiling})
    assert "[texture-fetches]" in project.header
    assert ("#define HIPPORT_HARDWARE_TEXTURES" in project.header) is keeps_hips


def test_the_ids_of_earlier_findings_stay_valid(project):
    settings = f"ignore = {RETIRED.split(', ')}\nseverity = {{texture-pitch = 'error'}}"
    project.write({"a.cu": f"    // hipport: ignore-file[{RETIRED}]{FILTERED}"})
    project.run("convert")
    assert project.run("check", "--strict").stdout == ""
    project.write({"hipport.toml": settings})
    assert project.run("check", "--strict").stdout == ""
