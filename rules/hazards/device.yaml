id: capability-dispatch
kind: lint
summary: Host code chooses a path by compute capability.
reason: AMD GPUs report 9.0 and more, so they are taken for NVIDIA's newest.
severity: warning
analysis: capability-dispatch
anchors: [major, cudaDevAttrComputeCapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, cuDeviceComputeCapability]
where: {unless-enabled: compute-capability}
message: AMD GPUs report a compute capability of 9.0 or more, so this test takes them for a recent NVIDIA GPU
help: List `compute-capability` under the `enable` setting, or choose the portable path under `#if defined(USE_ROCM)`.
examples:
  match:
    - |
      bool has_tf32(const cudaDeviceProp& gpu) { return gpu.major >= 8; }
  ignore:
    - |
      struct FileVersion { int major, minor; };
      bool is_readable(FileVersion version) { return version.major < 9; }
    - |
      bool has_shuffles(const cudaDeviceProp& gpu) { return gpu.major >= 3; }
---
id: capability-minimum
kind: lint
summary: Host code asks for compute capability 7.
reason: Every AMD GPU passes. The port supplies most of what came with 7.0, but not independent thread scheduling.
severity: note
analysis: capability-minimum
anchors: [major, cudaDevAttrComputeCapabilityMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, cuDeviceComputeCapability]
message: AMD GPUs count as new enough here, though they lack NVIDIA's independent thread scheduling
help: If the test is for that, choose the other path under `#if defined(USE_ROCM)`.
examples:
  match: ["bool has_match(const cudaDeviceProp& gpu) { return gpu.major >= 7; }"]
  ignore: ["bool has_tf32(const cudaDeviceProp& gpu) { return gpu.major >= 8; }"]
---
id: pitch-alignment
kind: lint
summary: Row strides follow the device's pitch alignment.
reason: That is 256 bytes on AMD GPUs and 32 on NVIDIA's, so the same image gets wider rows.
severity: note
analysis: statement
anchors: [texturePitchAlignment, cudaDevAttrTexturePitchAlignment, CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT]
find: \A(?!.*(?:printf|cout))
where: {unless-enabled: nvidia-alignment}
message: "`$NAME` is 256 on AMD GPUs and 32 on NVIDIA's, so strides that follow it grow"
help: If other code counts on NVIDIA's layout, list `nvidia-alignment` under the `enable` setting.
examples:
  match: ["size_t row_alignment(const cudaDeviceProp& gpu) { return gpu.texturePitchAlignment; }"]
  ignore: ['void show(const cudaDeviceProp& gpu) { printf("%zu", gpu.texturePitchAlignment); }']
---
id: module-image
kind: lint
summary: The program loads device code that was compiled beforehand.
reason: PTX, cubins and fatbins are NVIDIA's formats, so the load fails.
severity: warning
pattern: $NAME($$$)
where:
  $NAME:
    [cuModuleLoad, cuModuleLoadData, cuModuleLoadDataEx, cuModuleLoadFatBinary, cuLibraryLoadData, cuLibraryLoadFromFile,
     cudaLibraryLoadData, cudaLibraryLoadFromFile, cuLinkAddFile, cuLinkAddData]
  not:
    alongside: [nvrtcCompileProgram, nvrtcGetPTX, nvrtcGetCUBIN]
message: on AMD GPUs `$NAME` needs an AMD code object, and fails on PTX, a cubin or a fatbin
help: In the ROCm build, make the image with `hipcc --genco` and load that.
examples:
  match:
    - code: |
        #include <cuda.h>
        CUresult load(CUmodule* module) { return cuModuleLoad(module, "kernel.ptx"); }
      compilers: [nvcc]
  ignore:
    - void load(nvrtcProgram program, CUmodule* module, char* image) { nvrtcGetPTX(program, image); cuModuleLoadData(module, image); }
---
id: tensor-core
kind: lint
summary: Tensor-core instructions that have no translation.
reason: >
  These are the instructions of Hopper and later GPUs, sparse products, and wmma written in PTX.
  nvcuda::wmma, the dense forms of mma, ldmatrix, stmatrix and movmatrix are ported.
severity: error
asm: (?:^|(?<=[\s:])) (?:w?mma|wgmma|tcgen05|ldmatrix|stmatrix|movmatrix) \. \w+
message: "`$NAME` is for NVIDIA's tensor cores, in a form that is not ported"
help: Put this under `#if !defined(USE_ROCM)`, and give the ROCm build a version with nvcuda::wmma, a dense `mma.sync` or plain C++.
examples:
  match:
    - code: |
        __device__ void fence() { asm volatile("wgmma.fence.sync.aligned;"); }
      compilers: []
    - code: |
        __device__ void sparse(unsigned* c, unsigned a, unsigned b, unsigned where) {
          asm("mma.sp::ordered_metadata.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%2}, {%3,%3}, {%0,%1}, %4, 0;"
              : "+r"(c[0]), "+r"(c[1]) : "r"(a), "r"(b), "r"(where));
        }
      compilers: [nvcc]
  ignore:
    - "#include <mma.h>"
    - int mma(int a, int b, int c);
