id: header-unported
kind: lint
summary: A header of the CUDA toolkit that is not ported.
reason: No forwarding header answers it, so the ROCm build cannot find it.
severity: error
includes:
  [cuda/*, nv/*, crt/*, cooperative_groups/*, cuda_awbarrier*, cuda_pipeline*, cuda_fp4.h, cuda_fp6.h,
   cuda_occupancy.h, cuda_egl_interop.h, cuda_vdpau_interop.h, cuda_d3d*, cudaD3D*, cudaEGL.h, cudaGL.h, cudaVDPAU.h,
   cudaTypedefs.h, cublas.h, cublasXt.h, cufftw.h, curand_mtgp32*, cusolverMg.h, cusolverRf.h, cusolverSp_*,
   nvToolsExt*, nvtx3/*, thrust/iterator/offset_iterator.h, thrust/iterator/tabulate_output_iterator.h]
message: "`<$NAME>` has no stand-in in the ROCm build"
help: Include it under `#if !defined(USE_ROCM)`, with ROCm's equivalent in the other branch, or forward it in a rule.
examples:
  match:
    - code: "#include <cuda/barrier>"
      compilers: [nvcc]
  ignore: ["#include <cuda_runtime.h>"]
---
id: nvidia-only-library
kind: lint
summary: A library that exists only for NVIDIA GPUs.
reason: ROCm has no drop-in twin of it.
severity: error
includes:
  [cudnn*, cutlass/*, cute/*, cutensor*, cusparseLt.h, cupti*, cufile.h, cudla.h, npp.h, nppi*, npps*, nppcore.h, nppdefs.h,
   nvml.h, optix*, NvInfer*, nvjpeg*, nvcuvid.h, nvEncodeAPI.h, nvcomp*, nvshmem*, nvJitLink.h, nvvm.h, nvgraph.h, nvsci*]
message: "`<$NAME>` belongs to a library that only NVIDIA GPUs have"
help: Put the code that uses it under `#if !defined(USE_ROCM)`, and give the ROCm build another way.
examples:
  match:
    - code: "#include <cudnn.h>"
      compilers: []
  ignore: ["// #include <cudnn.h>"]
---
id: api-unported
kind: lint
summary: A CUDA name that is not ported.
reason: It belongs to a part of the toolkit, old or platform-specific, for which there is no name table.
severity: error
name-pattern: |
  cuda(?:GL(?:Set|Register|Unregister|Map|Unmap)|D3D\d|EGL|VDPAU|WGL|Graphics(?:D3D|EGL|VDPAU))\w*
  | cudaBindSurfaceToArray | cudaGetSurfaceReference | cudaLaunchDevice\w* | cudaGetParameterBuffer\w*
  | cudaGetCurrentGraphExec | nvtx(?:Domain|Range|Mark|Name|Initialize)\w*
message: "`$NAME` is not ported"
help: Put this use under `#if !defined(USE_ROCM)` and give the ROCm build another way, or supply the name in a rule.
examples:
  match:
    - code: void share(void* device) { cudaD3D9SetDirect3DDevice(device); }
      compilers: []
  ignore: ["void cudaGLMapHelper() {}"]
